"""What each key, click and typed line does."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gamerack.api import Action, Refused, Review, Scene, Suggestion
from gamerack.api._grid import request_at
from gamerack.core import reports, scenes
from gamerack.core.commands import (
    Argument,
    Command,
    Do,
    commands_for,
    numbered_actions,
    typed_command,
)
from gamerack.core.records.replays import game_so_far
from gamerack.core.records.statistics import statistics_text
from gamerack.game.play import Play
from gamerack.plugins.requirements import plain_key
from gamerack.tui import choosing
from gamerack.tui.board import Board
from gamerack.tui.reviewing import Reviewing
from gamerack.tui.session import Session
from gamerack.tui.sheets import Entry, Menu, Pager, Prompt

_FAR = 10_000
_ARROWS = {"k": "up", "j": "down", "h": "left", "l": "right"}
STEPS = {
    **{"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)},
    **{"pageup": (-10, 0), "pagedown": (10, 0), "home": (0, -_FAR), "end": (0, _FAR)},
}
_BOARD_KEYS = """\
  Arrows, h j k l   Move; also Home, End, Page Up and Page Down
  Space, Enter      Play the cell; or click it
  f                 Its other move, such as a flag; or right-click it
"""


class Controls:
    def __init__(self, session: Session, leave: Callable[[], None]) -> None:
        run = self._run = session.run
        self._session = session
        self.board = Board(run.game.grid) if run.game.grid else None
        self.reviewing: Reviewing | None = None
        self.handlers: dict[Do, Callable[..., object]] = {
            Do.NEW: partial(session.change, run.new_game),
            Do.RESTART: partial(session.change, run.restart),
            Do.LEVEL: partial(choosing.choose_level, session),
            Do.RESUME: partial(session.load, run.resume),
            Do.SAVED_GAMES: partial(choosing.show_saved_games, session),
            Do.RESUME_ONE: lambda _: choosing.show_saved_games(session),
            Do.PAUSE: partial(session.change, lambda: run.pause(not run.play.paused)),
            Do.UNDO: partial(session.change, run.undo),
            Do.REDO: partial(session.change, run.redo),
            Do.STATUS: lambda: setattr(session, "said", scenes.counters_sentence(run)),
            Do.HALL: lambda: session.page(
                partial(reports.hall_text, run, run.play.record.header.hall)
            ),
            Do.STATISTICS: lambda: session.page(
                partial(statistics_text, run.results, run.game.ranking)
            ),
            Do.BESTS: partial(session.page, partial(reports.bests_report, run)),
            Do.SITTING: lambda: setattr(session, "sheet", Pager(reports.sitting_report(run))),
            Do.REVIEW: self._review,
            Do.REVIEW_NOTE: lambda _: self._review(),
            Do.NEXT_STEP: partial(self._turn, 1),
            Do.PREVIOUS_STEP: partial(self._turn, -1),
            Do.SET: lambda _: choosing.show_preferences(session),
            Do.PREFERENCES: partial(choosing.show_preferences, session),
            Do.HELP: self._help,
            Do.QUIT: leave,
        }
        self._commands = [one for one in commands_for(run.game) if one.do in self.handlers]
        self._letters = {one.letter: one for one in self._commands if one.letter}
        self._action_keys = {key_of(one): one for one in run.game.actions if one.label and one.key}

    @property
    def scene(self) -> Scene[Any]:
        return scenes.scene(
            self._run, self.reviewing.moment if self.reviewing else None, colour=True
        )

    @property
    def suggestion(self) -> Suggestion | None:
        """The one that Enter takes."""
        if self.reviewing:
            return next(iter(self.reviewing.showing.suggestions), None)
        run = self._run
        over = run.play.status.over
        return next(iter([*run.showing.suggestions, *run.play.status.suggestions] * over), None)

    def catch_up(self) -> None:
        """Keys can come faster than frames, so the board may have changed since it was drawn."""
        if self.board:
            self.board.follow(self.scene)

    def press(self, key: str) -> None:
        self.catch_up()
        session, sheet = self._session, self._session.sheet
        if sheet and not (key == ":" and isinstance(sheet, Pager)):
            self._on_sheet(partial(sheet.press, key))
        elif key == "enter" and (suggestion := self.suggestion):
            about, self.reviewing = self.reviewing.watched if self.reviewing else None, None
            session.take(suggestion, about)
        elif self.reviewing:
            self._in_review(self.reviewing, _ARROWS.get(key, key))
        elif key == "escape":
            session.cancel()
        elif key == ":" or (key == "enter" and not self.board):
            session.sheet = Prompt(":", self.type_line)
        elif key in self._action_keys:
            session.activate(self._action_keys[key])
        elif self._on_the_board(key):
            return
        elif key == "m":
            self._menu()
        elif command := self._letters.get({"ctrl+z": "u", "f2": "n", "f1": "?"}.get(key, key)):
            self._do(command)

    def click(self, line: int, column: int, other: bool) -> None:
        """The line is counted from the top of the board, or of the sheet."""
        self.catch_up()
        if sheet := self._session.sheet:
            self._on_sheet(partial(sheet.click, line))
        elif self.board and not self.reviewing and (place := self.board.place_at(line, column)):
            self.board.cursor = place
            self._play_cursor(self.board, other)

    def paste(self, text: str) -> None:
        if not isinstance(self._session.sheet, Prompt):
            self._session.sheet = Prompt(":", self.type_line)
        self._session.sheet.paste(text)

    def type_line(self, line: str) -> None:
        """As in the console."""
        run, (word, argument, *_) = self._run, [*line.split(maxsplit=1), "", ""]
        actions = {one.word: one for one in run.game.actions} | numbered_actions(run.game)
        command, rest = typed_command(self._commands, line) or (None, "")
        if command and not (command.yields and run.is_a_move(line)):
            self._do(command, rest)
        elif (action := actions.get(word.lower())) and action.stays and argument == "off":
            self._session.cancel()
        elif action and (action.argument or not argument or action.stays):
            self._session.perform(action, "" if action.stays else argument)
        elif line:
            for request in run.requests_in(line):
                self._session.play(request)

    def _on_sheet(self, act: Callable[[], bool]) -> None:
        """What a sheet does may open another."""
        session, sheet, stays = self._session, self._session.sheet, False
        try:
            stays = act()
        finally:
            if not stays and session.sheet is sheet:
                session.sheet = None

    def _on_the_board(self, key: str) -> bool:
        run, direction = self._run, _ARROWS.get(key, key)
        if self.board is None:
            slides = run.game.console.arrows and direction in _ARROWS.values()
            if slides or (len(key) == 1 and key.isalnum() and key != "q" and run.is_a_move(key)):
                for request in run.requests_in(direction if slides else key):
                    self._session.play(request)
                return True
            return False
        if direction in STEPS:
            self.board.move(*STEPS[direction])
        elif key in (" ", "enter", "f"):
            self._play_cursor(self.board, other=key == "f")
        return direction in STEPS or key in (" ", "enter", "f")

    def _play_cursor(self, board: Board, other: bool) -> None:
        run = self._run
        if run.play.paused:
            raise Refused("The game is paused: p carries on.")
        assert run.game.grid
        tile = run.game.grid.tile(run.play.state, *board.cursor)
        request = tile.other_request if other else request_at(tile, *board.cursor)
        if request and not run.play.status.over:
            self._session.play(request)

    def _do(self, command: Command, argument: str = "") -> None:
        self.handlers[command.do](*([] if command.argument is Argument.NONE else [argument]))

    def _turn(self, by: int) -> None:
        self._run.showing = self._run.showing.turned(by)

    def _in_review(self, reviewing: Reviewing, key: str) -> None:
        if key in ("escape", "q", "v"):
            self.reviewing = None
        elif key in (".", ","):
            reviewing.showing = reviewing.showing.turned(1 if key == "." else -1)
        elif key in STEPS or key == " ":
            reviewing.go(sum(STEPS.get(key, (1,))))

    def _review(self) -> None:
        run, session = self._run, self._session
        run.prepare_review()

        def judge(play: Play) -> None:
            def show(review: Review | None) -> None:
                self.reviewing = Reviewing(play, review)

            session.look_up(run.review(play, session.note_progress), show)

        session.look_up(game_so_far(run.play), judge)

    def _entries(self) -> list[Entry]:
        hosts = [
            Entry(one.label or one.words[0].title(), partial(self._do, one), one.letter)
            for one in self._commands
            if one.letter or one.do in (Do.SAVED_GAMES, Do.BESTS)
        ]
        own = [
            Entry(one.label, partial(self._session.activate, one), key_of(one).title())
            for one in self._run.game.actions
            if one.label
        ]
        return [
            one._replace(label=one.label.removesuffix("\N{HORIZONTAL ELLIPSIS}"))
            for one in own + hosts
        ]

    def _menu(self) -> None:
        self._session.sheet = Menu(self._run.plugin.name, self._entries())

    def _help(self) -> None:
        game = self._run.game
        keys = "".join(f"  {one.key:18}{one.label}\n" for one in self._entries() if one.key)
        words = "".join(
            f"  {f'{one.word} {one.argument}':18}{one.summary}\n" for one in game.actions
        )
        self._session.sheet = Pager(
            f"{game.summary}\n\n{_BOARD_KEYS if self.board else ''}{keys}"
            f"  m                 A menu of all these\n\n"
            f"After a colon, type a move or any of the console's commands.\n{words}"
        )


def key_of(action: Action[Any]) -> str:
    """A plain letter is its capital, which leaves the small ones to the host."""
    key = plain_key(action.key or "")
    return key.upper() if len(key) == 1 else key
