"""A replay as other programs keep one: the bombs, and what the mouse did.

Its events are played through our rules, and its clicks are counted as its program counts them.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from random import Random
from typing import NamedTuple

from gamerack.api import Context, Outcome, Pointer, Refused, Replay, decode_text
from gamerack_minesweeper.board.grid import UNITS, Cell, has
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import checked_shape
from gamerack_minesweeper.dealing.moving import Guesses
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.language import plural
from gamerack_minesweeper.rules.moves import apply
from gamerack_minesweeper.rules.notation import setup_text, start
from gamerack_minesweeper.rules.requests import interpret
from gamerack_minesweeper.rules.state import State, Terms, WinBy

LEFT, RIGHT, MIDDLE = 1, 2, 4
_BUTTONS = {"l": LEFT, "r": RIGHT, "m": MIDDLE}
_MOST_EVENTS = 500_000
_TRAIL_MS = 10
_FARTHEST = 8000  # no board reaches this
_Point = tuple[int, int, int, int]  # a Pointer; there are thousands, and a plain tuple is quicker
_KNOWN_OR_CHEAT = (1, 2)
_DEALS = {4: Deal.OPENING, 5: Deal.NO_GUESS, 6: Deal.NO_GUESS}
_GUESSES = {7: Guesses.STRICT, 8: Guesses.FAIR, 9: Guesses.FAIR, 10: Guesses.FAIR}
_MOST_CELLS_KEPT = 2500  # a larger board's states would fill the memory
_CONTEXT = Context(random=Random(0), preferences={})


class MouseEvent(NamedTuple):
    ms: int
    action: str  # as EVF and RAWVF name them, such as lc and lr for the left press and release
    x: int
    y: int


class Video(NamedTuple):
    board: Board
    events: list[MouseEvent]
    time_ms: int | None = None
    marks: bool = False  # a second right click makes a question mark
    ended_us: int = 0  # since 1970
    player: str = ""
    click_chords: bool = False  # a left click on a number chords
    mode: int = 0  # as EVF numbers them
    is_unfair: bool = False  # its program says so of a finished game


def check_length(events: list[MouseEvent]) -> None:
    if len(events) > _MOST_EVENTS:
        why = plural("it has over {count} event", "it has over {count} events", _MOST_EVENTS)
        raise ValueError(why)


def player_name(stored: bytes) -> str:
    """Decode a name, which each program saves in its player's own code page."""
    try:
        return decode_text(stored).strip()
    except Refused:  # a damaged name must not cost the game
        return ""


def game_of(video: Video) -> tuple[Replay, list[State]]:
    """Turn a video's mouse events into moves. Unless its board is large, its states come too.

    Raises ValueError. Files misstate question marks, so the way that ends the game is taken.
    """
    game = _Game(video)
    if game.state.outcome is not Outcome.WON and game.unflagged:
        other = _Game(video._replace(marks=not video.marks))
        game = max(game, other, key=lambda one: one.fit)
    return game.replay(), game.states()


class _Game:
    def __init__(self, video: Video) -> None:
        self._video, self._board, self._marks = video, video.board, video.marks
        shape = checked_shape(*video.board.shape)
        deal, guesses = _DEALS.get(video.mode, Deal.SAFE), _GUESSES.get(video.mode, Guesses.CHANCE)
        deal = deal if guesses is Guesses.CHANCE else Deal.OPENING
        self._terms = Terms(shape, deal, WinBy.CLEARING, guesses, flood="stops")
        self.state = start(setup_text(self._terms, video.board, given=True))
        self.unflagged = False
        self._states = [self.state] if shape.grid.area <= _MOST_CELLS_KEPT else []
        self._moves: list[tuple[int, str]] = []
        self._idle: list[tuple[int, str]] = []
        self._trail: list[_Point] = []
        self._started_ms = self._held = 0
        self._chording = self._spent = self._stray = False
        for event in video.events:
            if self.state.outcome is not Outcome.PLAYING:
                break
            if event.action != "mv":
                self._follow(event)
            buttons = LEFT | RIGHT if self._chording else 0 if self._spent else self._held
            self._trail.append((event.ms, event.x, event.y, buttons))

    @property
    def fit(self) -> tuple[bool, bool, int]:
        outcome = self.state.outcome
        return outcome is Outcome.WON, outcome is Outcome.LOST, len(self._trail)

    def states(self) -> list[State]:
        """List the states, on a board that has the starting cell, as the replay's setup has."""
        return [one._replace(dealt=self._board) for one in self._states]

    def replay(self) -> Replay:
        video, zero = self._video, self._started_ms
        last = (self._moves[-1][0] if self._moves else 0) - zero
        time_ms = max(last if video.time_ms is None else video.time_ms, 0)

        def clock(ms: int) -> int:
            return ms - zero if zero <= ms <= zero + time_ms else time_ms * (ms > zero)

        known = 0 < video.ended_us < 10**16
        is_helped = video.mode in _KNOWN_OR_CHEAT or video.is_unfair
        return Replay(
            assists=[(0, "cheat")] if is_helped else [],
            setup=setup_text(self._terms, self._board, given=True),
            moves=[(clock(ms), move) for ms, move in self._moves],
            time_ms=time_ms,
            idled=[(clock(ms), request) for ms, request in self._idle],
            trail=[
                Pointer(clock(ms), x, y, buttons) for ms, x, y, buttons in _thinned(self._trail)
            ],
            finished_at=datetime.fromtimestamp(video.ended_us // 10**6, UTC).isoformat()
            if known
            else "",
            player=video.player,
        )

    def _follow(self, event: MouseEvent) -> None:
        action, grid = event.action, self._board.grid
        row, column = event.y // UNITS, event.x // UNITS
        on_board = 0 <= row < grid.height and 0 <= column < grid.width
        cell = grid.cell(row, column) if on_board else None
        if action in _BUTTONS:  # a change of state, where the file does not say which way
            action += "r" if self._held & _BUTTONS[action] else "c"
        if action == "mt":
            self._marks = not self._marks
        elif action == "pf":  # a flag placed before the clock started
            self._ask("flag", cell, event.ms)
        elif action in ("lc", "rc", "mc", "cc", "sc"):
            self._press(action, cell, event.ms)
        elif action in ("lr", "rr", "mr"):
            self._release(_BUTTONS[action[0]], cell, event.ms)

    def _press(self, action: str, cell: Cell | None, ms: int) -> None:
        before = self._held
        self._held |= {"cc": LEFT | RIGHT, "sc": LEFT}.get(action) or _BUTTONS[action[0]]
        if action == "sc" or (self._held & LEFT and self._held & RIGHT):
            self._chording, self._spent = True, False
        elif action == "rc" and not before & RIGHT:
            self._stray = cell is None or has(self.state.revealed, cell)
            self._ask("cycle" if self._marks else "flag", cell, ms)

    def _release(self, button: int, cell: Cell | None, ms: int) -> None:
        was_down, self._held = self._held & button, self._held & ~button
        if button == MIDDLE or (self._chording and was_down):
            if button != MIDDLE:
                if self._stray and self._idle:  # that right press was only the start of this
                    self._idle.pop()
                self._chording, self._spent = False, True
            if cell is not None:
                self._ask("chord", cell, ms)
        elif button == LEFT and not self._spent and (was_down or not self.state.revealed):
            self._ask("play" if self._video.click_chords else "reveal", cell, ms)
        self._stray = self._stray and button == MIDDLE
        self._spent = self._spent and bool(self._held & LEFT)

    def _ask(self, verb: str, cell: Cell | None, ms: int) -> None:
        before = self.state
        request = verb if cell is None else f"{verb} {before.grid.name(cell)}"
        move = cell is not None and interpret(before, request, _CONTEXT)
        if not move:
            self._idle += [(ms, request)] if before.revealed or before.flags else []
            return
        if not (before.revealed or before.flags):
            self._idle.clear()
        self.state = apply(before, move)
        self._states += [self.state] if self._states else []
        self.unflagged |= self.state.flag_count < before.flag_count
        self._moves.append((ms, move))
        if not before.revealed and move.startswith("reveal"):
            self._started_ms = ms
            if self.state.revealed:  # these programs keep the first reveal safe
                self._board = self._board._replace(start=cell)


def _thinned(trail: list[_Point]) -> Iterator[_Point]:
    last_ms, last_buttons = 0, -1
    for ms, x, y, buttons in trail:
        if buttons != last_buttons or ms - last_ms >= _TRAIL_MS:
            if abs(x) > _FARTHEST or abs(y) > _FARTHEST:
                x, y = (min(max(value, -_FARTHEST), _FARTHEST) for value in (x, y))
            last_ms, last_buttons = ms, buttons
            yield ms, x, y, buttons
