"""Read a line, do what it says, and show the result."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from gamerack.api import Action, Offer, Refused, Reply
from gamerack.cli.launch import Options
from gamerack.cli.process import output_has_failed
from gamerack.console import screen
from gamerack.console.terminal import Terminal
from gamerack.core.run import Run
from gamerack.game.choices import LETTERS, SPOKEN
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
        self._running = True
        self._next_line: str | None = None
        self._status_message = ""
        self.faulted = False
        self._numbered = screen.numbered_actions(self._game)
        self._actions = {action.word: action for action in self._game.actions} | self._numbered
        self._commands: dict[str, Callable[[], None]] = {
            "": self._show,
            "0": self._clear_halls,
            "1": lambda: self._change(run.restart),
            "2": lambda: self._change(run.new_game),
            "3": self._hall,
            "6": self._quit,
            "7": self._preferences,
            "?": self._help,
            "exit": self._quit,
            "help": self._help,
            "pause": self._pause,
            "quit": self._quit,
            "redo": lambda: self._change(run.redo),
            "restore": self._restore_halls,
            "resume": lambda: self._change(run.resume),
            "review": self._review,
            "stats": self._statistics,
            "status": lambda: terminal.say(screen.counters_line(run)),
            "undo": lambda: self._change(run.undo),
        }

    def converse(self, opening_replies: Sequence[Reply] = ()) -> None:
        self.tell_notices()
        self._show(f"{self._game.console.usage} Type ? for help.")
        for reply in opening_replies:
            self._terminal.say(reply.message)
        if self._run.kept:
            self._terminal.say("You have a saved game: type resume to go back to it.")
        while self._running:
            line, self._next_line = self._next_line, None
            if line is None:
                line = self._terminal.read("> ", self._game.console.arrows)
            if line is None:
                return
            self.do(line)

    def do(self, line: str) -> None:
        try:
            self._dispatch(line)
        except Refused as error:
            self._terminal.say(str(error))
            self._offer(error.offers)
        except Exception as error:
            if output_has_failed(error):
                raise
            self.faulted = True
            self._terminal.warn(self._run.folder.log_fault(self._run.plugin.name, error))
        self._tell_endings()
        self.tell_notices()

    def tell_notices(self) -> None:
        for notice in self._run.folder.take_notices():
            self._terminal.warn(notice)

    def _dispatch(self, line: str) -> None:
        self._run.overlay = None
        word, argument, *_ = [*line.split(maxsplit=1), "", ""]
        action = self._actions.get(word.lower())
        if command := self._commands.get(line.lower()):
            command()
        elif word.lower() == "set":
            self._set(argument)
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
        self._terminal.show(screen.screen(self._run, colour))

    def _change(self, change: Callable[[], None]) -> None:
        change()
        self._show()

    def _play(self, line: str) -> None:
        run, view = self._run, self._game.console
        if run.play.paused:
            raise Refused(_PAUSED)
        requests = run.requests_in(line)
        narrate = view.narrate if run.spoken else None
        said: list[str] = []
        offers: Sequence[Offer] = ()
        for request in requests:
            before = run.play.state
            if narrate and run.play.status.over:
                said.append("The game is over. Type 2 for a new one.")
                break
            try:
                run.commit(run.interpret(request))
            except Refused as error:
                if not view.parse:  # then this is where a malformed line is found out
                    raise
                said.append(str(error))
                if offers := error.offers:
                    break
            else:
                if narrate:
                    said.append(narrate(before, request, run.play.state))
        if not narrate:
            self._print_screen()
        if run.play.status.message != self._status_message:
            self._status_message = run.play.status.message
            said.append(self._status_message)
        self._terminal.say("\n".join(filter(None, said)))
        self._offer(offers)

    def _offer(self, offers: Sequence[Offer]) -> None:
        if not offers:
            return
        lettered = dict(zip(LETTERS, offers, strict=False))
        self._terminal.say("\n".join(f"({key}) {offer.label}" for key, offer in lettered.items()))
        answer = self._terminal.ask("Your choice (or cancel)?") or "cancel"
        if offer := lettered.get(answer.lower()):
            self._run.new_game(offer.setup)
            if offer.request:
                self._run.commit(self._run.interpret(offer.request))
            self._show()
        elif answer.lower() != "cancel":
            self._next_line = answer

    def _perform(self, action: Action[Any], argument: str) -> None:
        reply = self._run.consult(action, argument)
        self._run.accept(reply)
        if action.numbered or reply.move or reply.setup:
            self._show(reply.detail, reply.message)
        else:
            self._terminal.say("\n".join(filter(None, [reply.detail, reply.message])))

    def _tell_endings(self) -> None:
        for ending in self._run.take_endings():
            self._terminal.say("\n".join(ending.remarks))
            if ending.offered_name is not None:
                from gamerack.console.hall import ask_name

                digits = {word for word in [*self._commands, *self._numbered] if word.isdigit()}
                self._next_line = ask_name(self._terminal, self._run, ending, digits)

    def _hall(self) -> None:
        from gamerack.console.hall import hall_text

        self._terminal.say(hall_text(self._run, self._run.play.record.header.hall))

    def _clear_halls(self) -> None:
        if self._run.results.set_cleared(True) is not None:
            self._terminal.say("The halls are cleared. Type restore to bring them back.")

    def _restore_halls(self) -> None:
        count = self._run.results.set_cleared(False)
        if count is not None:
            self._terminal.say("The halls are restored." if count else "Nothing to restore.")

    def _preferences(self) -> None:
        from gamerack.console.preferences import ask_preferences

        self._show("" if ask_preferences(self._terminal, self._run) else "Nothing changed.")

    def _set(self, words: str) -> None:
        from gamerack.console.preferences import change_setting

        self._terminal.say(change_setting(self._run, words))
        if SPOKEN.name.lower() in words.lower():
            self._run.spoken = self._run.preferences[SPOKEN.name] == "on"

    def _pause(self) -> None:
        self._run.pause(not self._run.play.paused)
        if self._run.play.paused and not self._run.spoken:
            self._terminal.clear()
        self._show()

    def _review(self) -> None:
        from gamerack.core.replays import review_text

        play = self._run.play
        self._run.prepare_review()
        self._terminal.say(review_text(play, self._run.review(play)))

    def _statistics(self) -> None:
        from gamerack.core.statistics import statistics_text

        self._terminal.say(statistics_text(self._run.results.games(), self._game.ranking))

    def _help(self) -> None:
        self._terminal.say(screen.help_text(self._game))

    def _quit(self) -> None:
        self._running = False
