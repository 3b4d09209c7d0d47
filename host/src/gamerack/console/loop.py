"""The console: read a line, pass it to the controller, and print what comes of it."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from threading import Event, Thread
from typing import Any

from gamerack.api import Ranking, Scene, Sheet, Suggestion, printable
from gamerack.console import TRAITS, questions
from gamerack.console.questions import with_a_stop
from gamerack.console.terminal import Progress, Terminal
from gamerack.core.commands import Builtin, menu_line
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import Change, Explanation, FrontEnd, Prompt
from gamerack.core.control.viewer import Viewer, marked_notes, review_sheet
from gamerack.core.pages.text import sheet_text
from gamerack.core.run.run import Launch, Options, Run
from gamerack.core.wording import (
    assistance_text,
    counters_line,
    hall_label,
    plain_lines,
    suggestion_text,
)
from gamerack.core.worker import ImmediateScheduler
from gamerack.game.play import Play
from gamerack.language import tr

_LINES_BY_EAR = 20  # a listener cannot skim, however tall the terminal is


class Console(FrontEnd):
    """Prints each thing once, in the order in which the controller tells it."""

    traits = TRAITS

    def __init__(self, terminal: Terminal, launch: Launch) -> None:
        self._terminal = terminal
        self._scheduler = ImmediateScheduler(
            lambda ms: terminal.wait(0 if self._run.spoken else ms)
        )
        self.controller = Controller(launch, self, self._scheduler)
        self._run: Run = self.controller.run
        self._progress = Progress(self._run.spoken)
        self._questions: list[Callable[[], str | None]] = []  # each may give a line to do next
        self._beside: Sheet | None = None
        self._running, self._told_of_tui, self._says_menu = True, False, True

    def converse(self, options: Options = ()) -> int:
        """Play until the player quits or the input ends. Returns the exit status."""
        self.controller.start(options)
        try:
            self.finish_line(self.controller.suggestions)
            while self._running and (line := self._read()) is not None:
                self.do(line)
        finally:
            self.controller.close()
            for notice in self._run.folder.take_notices():
                self.warn(notice)
        return 1 if self.controller.fault else 0

    def _read(self) -> str | None:
        """Read a line. While this thread waits for it, another keeps the saved clock up to date."""
        typed = Event()

        def tick() -> None:
            while not typed.wait(1):
                self.controller.tick()

        (ticker := Thread(target=tick, daemon=True)).start()
        try:
            return self._terminal.read("> ", self._run.game.console.arrows)
        finally:
            typed.set()
            ticker.join()

    def do(self, line: str) -> None:
        run = self._run
        state, reason = run.play.state, run.play.assisted_by

        def suggestions() -> list[Suggestion]:
            offered = [*self.controller.explanation.suggestions, *run.play.status.suggestions]
            return offered if run.play.state is not state and run.play.status.over else []

        self._progress = Progress(run.spoken)
        self.controller.type_line(line)
        if self._terminal.interactive and run.play.assisted_by not in ("", reason):
            self.tell(with_a_stop(assistance_text(run.play)))
        self.finish_line(suggestions)

    def finish_line(self, suggestions: Callable[[], list[Suggestion]] = list) -> None:
        """Wait for what a line began, and ask its questions. An answer may be the next line."""
        next_line = None
        self._scheduler.run()
        while self._questions:
            next_line = self._questions.pop(0)()
            self._scheduler.run()
        self.controller.attempt(self._print_beside)
        self.tell("\n".join(map(suggestion_text, suggestions())))
        if next_line:
            self.do(next_line)

    def lines_in_view(self) -> int:
        if not self._terminal.interactive:
            return 0
        return _LINES_BY_EAR if self._run.spoken else os.get_terminal_size().lines

    def own_commands(self) -> Mapping[Builtin, Callable[[], object]]:
        return {
            Builtin.STATUS: lambda: self.tell(status_text(self._run, self._terminal.interactive)),
            Builtin.PREFERENCES: partial(
                questions.ask_preferences, self._terminal, self.controller
            ),
            Builtin.QUIT: partial(setattr, self, "_running", False),
        }

    def draw(self, change: Change, narration: str = "") -> None:
        run, terminal = self._run, self._terminal
        narrates = run.spoken and run.game.console.narrate
        if change is Change.WORDS or (narrates and change in (Change.MOVE, Change.NO_MOVE)):
            return
        must_hide = change is Change.PAUSE if run.play.paused else run.game.tests_memory
        if must_hide and not run.spoken:
            terminal.clear(scrollback=not run.play.paused)
        if run.play.paused:
            self.tell(TRAITS.paused)
            return
        scene = self.controller.scene(colour=terminal.colour and not run.spoken)
        terminal.show(text := screen(run, scene, self._says_menu or not run.spoken))
        self._says_menu = not terminal.interactive  # a listener needs it once
        if not (self._told_of_tui or run.spoken or terminal.fits(text)):
            self._told_of_tui = True
            command = f"gamerack {run.plugin.key} --tui"
            self.tell(
                tr("The board is too wide for this terminal. Try: {command}", command=command)
            )

    def tell(self, text: str) -> None:
        self._terminal.say(text)

    def warn(self, text: str) -> None:
        self._terminal.warn(text)

    def announce(self, text: str) -> None:
        self.tell(text if self._run.spoken else "")

    def explain(self, explanation: Explanation, state: object = None) -> None:
        steps = (
            f"  {(self._run.spoken and step.spoken) or step.text}" for step in explanation.steps
        )
        self.tell("\n".join(filter(None, [explanation.detail, explanation.claim.text, *steps])))
        if explanation.draws and not self._run.spoken:
            state = self._run.play.state if state is None else state
            overlay, colour = explanation.overlay, self._terminal.colour
            scene = self._run.scene(state, overlay=overlay, colour=colour)
            self._terminal.show(self._run.game.console.draw(scene).rstrip("\n"))

    def open_page(self, sheet: Sheet) -> None:
        self.tell(sheet_text(sheet, self._run))

    def open_viewer(self, play: Play, note: int | None = None) -> None:
        def show_work() -> None:
            # Translators: work in progress; a percentage follows.
            self._progress.show(tr("Reviewing"), viewer.worker.percent)

        viewer = Viewer(self._run, play, self._scheduler, lambda: None, show_work)
        viewer.start(note)
        if viewer.said:
            self.tell(viewer.said)
        elif note:
            self.explain(viewer.explanation._replace(draws=True), viewer.state)
            self.tell("\n".join(map(suggestion_text, viewer.explanation.suggestions)))
        else:
            self.open_page(review_sheet(play, viewer.review))
            proven = [at for at, one in enumerate(marked_notes(viewer.review), 1) if one.steps]
            if note == 0 and proven:
                # Translators: "review" is typed, and stays English.
                how = tr("For the reasoning behind note {at}, type review {at}.", at=proven[0])
                self.tell(how)

    def offer(self, question: Sheet, decline: str) -> None:
        self._questions.append(partial(questions.choose, self._terminal, self.controller, question))

    def ask(self, prompt: Prompt) -> None:
        self._questions.append(partial(questions.ask, self._terminal, self._run.game, prompt))

    def show_work(self) -> None:
        # Translators: work in progress; a percentage follows.
        self._progress.show(tr("Working"), self.controller.worker.percent)

    def _print_beside(self) -> None:
        sheet, before = self.controller.beside(), self._beside
        self._beside = sheet
        if sheet and sheet != before:
            self.open_page(sheet)


def screen(run: Run, scene: Scene[Any], with_menu: bool = True) -> str:
    view = run.game.console
    if run.spoken and view.narrate:
        hall = hall_label(run.game, run.hall)
        name, board = printable(tr("{game}: {level}.", game=run.plugin.name, level=hall)), []
        describe = run.game.rules.describe
        if view.introduce and not (describe and describe(scene.state) == hall):  # it says the size
            first, *board = plain_lines(view.introduce(scene.state)).split("\n")
            name = printable(f"{name} {with_a_stop(first)}")
    else:
        name = f"\x1b[1m{run.plugin.name}\x1b[0m" if scene.colour else run.plugin.name
        board = [view.draw(scene).rstrip("\n")]
    return "\n".join([name, _counters_line(run), *board, *[menu_line(run.game)] * with_menu])


def status_text(run: Run, for_a_person: bool) -> str:
    """Answer `status`. A program at the other end of a pipe gets the one line that it expects."""
    lines = [_counters_line(run)]
    if for_a_person and run.game.ranking is Ranking.SCORE:
        best = run.results.best_score(run.hall)
        lines.append(tr("Best score: {score}.", score=max(best, run.play.status.score or 0)))
    if for_a_person and (standing := assistance_text(run.play)):
        lines.append(with_a_stop(standing))
    return "\n".join(lines)


def _counters_line(run: Run) -> str:
    if run.spoken:
        return run.counters_sentence()
    return counters_line(run.counters(), "   ")
