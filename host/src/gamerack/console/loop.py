"""The console: read a line, pass it to the controller, and print what comes of it."""

from collections.abc import Callable, Mapping
from functools import partial

from gamerack.api import Sheet, Suggestion
from gamerack.console import TRAITS, preferences, questions, screen
from gamerack.console.progress import Progress
from gamerack.console.terminal import Terminal
from gamerack.core.commands import Do
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import Change, Explanation, FrontEnd, Prompt
from gamerack.core.control.viewer import Viewer
from gamerack.core.pages.review import marked_notes, review_sheet
from gamerack.core.pages.text import sheet_text
from gamerack.core.run.run import Launch, Options, Run
from gamerack.core.tasks import Immediate
from gamerack.core.wording import assistance_text, suggestion_text
from gamerack.game.play import Play
from gamerack.language import tr


class Console(FrontEnd):
    """Prints each thing once, in the order in which the controller tells it."""

    traits = TRAITS

    def __init__(self, terminal: Terminal, launch: Launch) -> None:
        self._terminal = terminal
        self._scheduler = Immediate(lambda ms: terminal.wait(0 if self._run.spoken else ms))
        self.controller = Controller(launch, self, self._scheduler)
        self._run: Run = self.controller.run
        self._progress = Progress(self._run.spoken)
        self._questions: list[Callable[[], str | None]] = []  # each may give a line to do next
        self._next_line: str | None = None
        self._beside: Sheet | None = None
        self._running, self._told_of_tui = True, False

    def converse(self, options: Options = ()) -> int:
        """Play until the player quits or the input ends. Returns the exit status."""
        self.controller.start(options)
        try:
            self._finish_line(self.controller.suggestions)
            while self._running:
                line, self._next_line = self._next_line, None
                line = line or self._terminal.read("> ", self._run.game.console.arrows)
                if line is None:
                    break
                self.do(line)
        finally:
            self.controller.close()
            for notice in self._run.folder.take_notices():
                self.warn(notice)
        return 1 if self.controller.faulted else 0

    def do(self, line: str) -> None:
        run = self._run
        state, reason = run.play.state, run.play.assisted_by

        def suggestions() -> list[Suggestion]:
            offered = [*self.controller.explanation.suggestions, *run.play.status.suggestions]
            return offered if run.play.state is not state and run.play.status.over else []

        self._progress = Progress(run.spoken)
        self.controller.type_line(line)
        if self._terminal.interactive and run.play.assisted_by not in ("", reason):
            self.tell(screen.with_a_stop(assistance_text(run.play)))
        self._finish_line(suggestions)

    def _finish_line(self, suggestions: Callable[[], list[Suggestion]]) -> None:
        self._scheduler.run()
        while self._questions:
            self._next_line = self._questions.pop(0)()
            self._scheduler.run()
        self.controller.attempt(self._print_beside)
        self.tell("\n".join(map(suggestion_text, suggestions())))

    def own_commands(self) -> Mapping[Do, Callable[[], object]]:
        return {
            Do.STATUS: lambda: self.tell(screen.status_text(self._run, self._terminal.interactive)),
            Do.PREFERENCES: partial(preferences.ask_preferences, self._terminal, self.controller),
            Do.QUIT: partial(setattr, self, "_running", False),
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
        text = screen.screen(run, self.controller.scene(colour=terminal.colour and not run.spoken))
        terminal.show(text)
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
        self.tell(sheet.console_text or sheet_text(sheet, self._run))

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
            if note == 0 and any(one.steps for one in marked_notes(viewer.review)):
                # Translators: "review" is typed, and stays English. Brackets show the numbers.
                self.tell(tr("Type review and a number in brackets for the reasoning."))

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
