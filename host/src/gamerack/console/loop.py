"""Read a line, do what it says, and show the result."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from gamerack.api import Action, Offer, Refused, Reply, Suggestion
from gamerack.console import screen
from gamerack.console.explaining import tell_reply, tell_review
from gamerack.console.progress import showing_progress
from gamerack.console.terminal import Terminal
from gamerack.core.assistance import standing_text
from gamerack.core.commands import Argument, Do, commands_for, numbered_actions, typed_command
from gamerack.core.run import Options, Run
from gamerack.core.troubles import output_has_failed, trouble
from gamerack.core.wording import figures_text, suggestion_text
from gamerack.game.choices import LETTERS, SPOKEN
from gamerack.game.play import never
from gamerack.plugins.discovery import Plugin

_PAUSED = "Paused. Type pause to carry on."


def run_console(
    plugin: Plugin, data: Path, seed: int | None, spoken: bool, options: Options = ()
) -> int:
    run = Run(plugin, data, seed)
    run.spoken = spoken or run.preferences[SPOKEN.name] == "on"
    console = Console(Terminal(), run)
    try:
        console.converse(run.open(options))
    finally:
        run.close()
        console.tell_notices()
    return 1 if console.faulted else 0


class Console:
    def __init__(self, terminal: Terminal, run: Run) -> None:
        self._terminal = terminal
        self._run = run
        self._game = run.game
        run.in_console = True
        self._running = True
        self._told_of_tui = False
        self._next_line: str | None = None
        self._status_message = ""
        self._after_the_verdict: Sequence[Suggestion] = ()
        self.faulted = False
        self._numbered = numbered_actions(self._game)
        self._actions = {action.word: action for action in self._game.actions} | self._numbered
        self._commands = commands_for(self._game)
        self.handlers: dict[Do, Callable[..., None]] = {
            Do.NEW: lambda: self._change(run.new_game),
            Do.RESTART: lambda: self._change(run.restart),
            Do.LEVEL: self._level,
            Do.RESUME: lambda: self._change(run.resume().now),
            Do.SAVED_GAMES: self._saved_games,
            Do.RESUME_ONE: self._resume_one,
            Do.PAUSE: self._pause,
            Do.UNDO: partial(self._step, run.undo, "Undone"),
            Do.REDO: partial(self._step, run.redo, "Redone"),
            Do.STATUS: lambda: terminal.say(screen.status_text(run, terminal.interactive)),
            Do.HALL: self._hall,
            Do.CLEAR_HALLS: self._clear_halls,
            Do.RESTORE_HALLS: self._restore_halls,
            Do.STATISTICS: self._statistics,
            Do.BESTS: self._bests,
            Do.SITTING: self._sitting,
            Do.REVIEW: partial(tell_review, terminal, run),
            Do.REVIEW_NOTE: partial(tell_review, terminal, run),
            Do.SET: self._set,
            Do.HELP: self._help,
            Do.QUIT: self._quit,
            Do.PREFERENCES: self._preferences,
        }

    def converse(self, opening_replies: Sequence[Reply] = ()) -> None:
        self.tell_notices()
        self._show(f"{self._game.console.usage} Type ? for help.")
        for reply in opening_replies:
            self._terminal.say(reply.message)
        if self._run.keeper.offered:
            self._terminal.say("You have a saved game: type resume to go back to it.")
        self._suggest(self._run.suggestions)
        while self._running:
            line, self._next_line = self._next_line, None
            if line is None:
                line = self._terminal.read("> ", self._game.console.arrows)
            if line is None:
                return
            self.do(line)

    def do(self, line: str) -> None:
        state, reason = self._run.play.state, self._run.assisted_by
        self._attempt(lambda: self._dispatch(line))
        self._attempt(self._take_steps)
        if self._run.play.state is not state:
            self._attempt(self._follow_up)
        if self._terminal.interactive and self._run.assisted_by not in ("", reason):
            self._terminal.say(f"{standing_text(self._run.play, self._run.assisted_by)}.")
        self._terminal.say("\n".join(self._run.take_remarks()))
        self._tell_endings()
        status = self._run.play.status
        if self._run.play.state is not state and status.over:
            self._suggest([*self._after_the_verdict, *status.suggestions])
        self._after_the_verdict = ()
        self.tell_notices()

    def _suggest(self, suggestions: Sequence[Suggestion]) -> None:
        self._terminal.say("\n".join(map(suggestion_text, suggestions)))

    def tell_notices(self) -> None:
        for notice in self._run.folder.take_notices():
            self._terminal.warn(notice)

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
        except Exception as error:
            if output_has_failed(error):
                raise
            message, offers, is_fault = trouble(error, self._run.plugin, self._run.folder)
            self.faulted |= is_fault
            (self._terminal.warn if is_fault else self._terminal.say)(message)
            self._offer(offers)

    def _dispatch(self, line: str) -> None:
        self._run.dismiss()
        word, argument, *_ = [*line.split(maxsplit=1), "", ""]
        action = self._actions.get(word.lower())
        command, rest = typed_command(self._commands, line) or (None, "")
        if not line:
            self._show()
        elif command and not (command.yields and self._run.is_a_move(line)):
            self.handlers[command.do](*([] if command.argument is Argument.NONE else [rest]))
        elif action and action.stays and argument.lower() in ("on", "off"):
            self._switch(action, argument.lower() == "on")
        elif action and (action.argument or not argument):
            self._perform(action, argument)
        else:
            self._play(line)

    def _show(self, *messages: str) -> None:
        if self._run.play.paused:
            self._terminal.say(_PAUSED)
            return
        self._print_screen()
        self._status_message = self._run.play.status.message
        for message in (*messages, self._status_message):
            self._terminal.say(message)

    def _print_screen(self) -> None:
        colour = self._terminal.colour and not self._run.spoken
        if self._game.tests_memory and not self._run.spoken:
            self._terminal.clear(scrollback=True)
        self._terminal.show(text := screen.screen(self._run, colour))
        if not (self._told_of_tui or self._run.spoken or self._terminal.fits(text)):
            self._told_of_tui = True
            command = f"gamerack {self._run.plugin.key} --tui"
            self._terminal.say(f"The board is too wide for this terminal. Try: {command}")

    def _change(self, change: Callable[[], object]) -> None:
        change()
        self._show()

    def _step(self, step: Callable[[], None], word: str) -> None:
        before = self._run.play.state
        step()
        self._show(self._run.change_sentence(word, before) if self._run.spoken else "")

    def _play(self, line: str) -> None:
        run, view = self._run, self._game.console
        if run.play.paused:
            raise Refused(_PAUSED)
        requests = run.requests_in(line)
        narrate = view.narrate if run.spoken else None
        said: list[str] = []
        first = run.play.state
        offers: Sequence[Offer] = ()
        for request in requests:
            if run.step_due:  # what it would undo must be seen first
                self._show_move(said, first)
                self._take_steps()
                said, first = [], run.play.state
            before = run.play.state
            if narrate and run.play.status.over:
                said.append("The game is over. Type 2 for a new one.")
                break
            try:
                run.move(request).now()
            except Refused as error:
                if not view.parse:  # then this is where a malformed line is found out
                    raise
                said.append(str(error))
                if offers := error.offers:
                    break
            else:
                if narrate:
                    said.append(narrate(before, request, run.play.state))
        self._show_move(said, first)
        self._offer(offers)

    def _take_steps(self) -> None:
        run = self._run
        while request := run.step_due:
            self._terminal.wait(0 if run.spoken else run.play.status.next_ms)
            before, narrate = run.play.state, run.spoken and self._game.console.narrate
            if not run.step().now():
                return
            self._show_move([narrate(before, request, run.play.state)] if narrate else [], before)

    def _show_move(self, said: list[str], first: object) -> None:
        run = self._run
        if not (run.spoken and self._game.console.narrate):
            self._print_screen()
        status = run.play.status
        if status.message != self._status_message or (
            status.of_the_move and run.play.state is not first
        ):
            self._status_message = run.play.status.message
            said.append(self._status_message)
        self._terminal.say("\n".join(filter(None, said)))

    def _offer(self, offers: Sequence[Offer]) -> None:
        if not offers:
            return
        lettered = dict(zip(LETTERS, offers, strict=False))
        self._terminal.say("\n".join(f"({key}) {offer.label}" for key, offer in lettered.items()))
        answer = self._terminal.ask("Your choice (or cancel)?") or "cancel"
        if offer := lettered.get(answer.lower()):
            self._attempt(lambda: self._change(lambda: self._run.take_offer(offer).now()))
        elif answer.lower() != "cancel":
            self._next_line = answer

    def _perform(self, action: Action[Any], argument: str) -> None:
        waiting = self._run.keeper.offered
        with showing_progress("Working", self._run.spoken) as progress:
            reply = self._run.action(action, argument, progress).now()
        if action.numbered or reply.move or reply.setup:
            self._show(reply.detail, reply.message)
            if reply.setup and self._run.play.practice and waiting is not self._run.keeper.offered:
                self._terminal.say("Your game is kept: type resume to go back to it.")
        else:
            tell_reply(self._terminal, self._run, reply)

    def _switch(self, action: Action[Any], on: bool) -> None:
        if on:
            self._perform(action, "")
        self._run.lens = action if on else None
        then = f"It follows each move until you type {action.word} off." if on else "It is off."
        self._terminal.say(then)

    def _follow_up(self) -> None:
        """After the board has changed."""
        if (verdict := self._run.verdict()) and (note := verdict.now()):
            self._terminal.say("\n  ".join([note.text, *(step.text for step in note.steps)]))
            self._after_the_verdict = note.suggestions
        lens = self._run.lens
        if lens and (reply := self._run.look_again(lens).now()):
            tell_reply(self._terminal, self._run, reply)
        self._run.dismiss()

    def _tell_endings(self) -> None:
        for ending in self._run.take_endings():
            best = "A personal best!" if ending.is_personal_best else ""
            extras = [
                f"{one.label}: {one.text}" for one in ending.extras if ending.result.result != "won"
            ]
            remarks = [figures_text(ending.figures), *extras, ending.remark, best, ending.records]
            self._terminal.say("\n".join(filter(None, remarks)))
            if ending.offered_name is not None:
                from gamerack.console.hall import ask_name

                digits = {*self._numbered, *(one.digit for one in self._commands if one.digit)}
                self._next_line = ask_name(self._terminal, self._run, ending, digits)

    def _hall(self) -> None:
        from gamerack.core.reports import hall_text

        self._terminal.say(hall_text(self._run, self._run.play.record.header.hall))

    def _clear_halls(self) -> None:
        self._run.results.set_cleared(True)
        self._terminal.say("The halls are cleared. Type restore to bring them back.")

    def _restore_halls(self) -> None:
        count = self._run.results.set_cleared(False)
        self._terminal.say("The halls are restored." if count else "Nothing to restore.")

    def _preferences(self) -> None:
        from gamerack.console.preferences import ask_preferences

        self._show("" if ask_preferences(self._terminal, self._run) else "Nothing changed.")

    def _set(self, words: str) -> None:
        from gamerack.console.preferences import change_setting

        before = self._run.play
        told = change_setting(self._run, words)
        if self._run.play is before:
            self._terminal.say(told)
        else:
            self._show(told)

    def _level(self, text: str) -> None:
        from gamerack.core import levels

        if not text.replace(",", ""):
            self._terminal.say(levels.levels_text(self._run))
            return
        self._run.set_choices(levels.typed_level(self._run, text), new_game=True)
        self._show(f"Level: {levels.level_text(self._run)}.")

    def _saved_games(self) -> None:
        from gamerack.core.records.saved_games import NONE_SAVED, listing

        lines = [
            f"  {number}. {one.level}: {one.progress}, played {one.played}, left {one.age}."
            for number, one in enumerate(listing(self._game, self._run.keeper, never), 1)
        ]
        if not lines:
            raise Refused(NONE_SAVED)
        self._terminal.say("\n".join(["Saved games", *lines, "Type resume and a number."]))

    def _resume_one(self, number: str) -> None:
        if not (number.isdecimal() and len(number) < 9):
            raise Refused("Type resume, resume list, or resume and a number from that list.")
        self._change(self._run.resume(int(number)).now)

    def _pause(self) -> None:
        self._run.pause(not self._run.play.paused)
        if self._run.play.paused and not self._run.spoken:
            self._terminal.clear()
        self._show()

    def _statistics(self) -> None:
        from gamerack.core.records.statistics import statistics_text

        self._terminal.say(statistics_text(self._run.results, self._game.ranking))

    def _bests(self) -> None:
        from gamerack.core.reports import bests_report

        self._terminal.say(bests_report(self._run))

    def _sitting(self) -> None:
        from gamerack.core.reports import sitting_report

        self._terminal.say(sitting_report(self._run))

    def _help(self) -> None:
        self._terminal.say(screen.help_text(self._game))

    def _quit(self) -> None:
        self._running = False
