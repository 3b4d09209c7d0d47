"""A game at one moment."""

from bisect import bisect_right
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from gamerack.api import Outcome, Pointer
from gamerack_minesweeper.board.grid import Cell, Counts, Grid, Mask, count_at, counts_within, has
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.moving import Guesses
from gamerack_minesweeper.dealing.scatter import Deal, Logic

COACHED, GOAL = "coached", "goal"
_TRAIL_MS = 500


class AnyState(Protocol):
    """What is on the board in any mode."""

    @property
    def grid(self) -> Grid: ...

    @property
    def position(self) -> Position: ...


class WinBy(StrEnum):
    CLEARING = "clearing"
    FLAGS = "flags"


class GuessKind(StrEnum):
    """What a fair or strict game made of a reveal. The values are stored."""

    NONE = ""
    FORCED = "forced"
    NEEDLESS = "needless"


class Help(StrEnum):
    """The words of the actions that help. A game's assists are stored under them."""

    NUDGE = "nudge"
    HINT = "hint"
    ODDS = "odds"
    PEEK = "peek"
    CHEAT = "cheat"


class Terms(NamedTuple):
    """The shape and the rules that a game is played by. They make up the name of its hall."""

    shape: Shape
    deal: Deal
    win_by: WinBy
    guesses: Guesses = Guesses.CHANCE
    logic: Logic = Logic.ANY
    daily: str = ""  # the date, for a daily board
    flood: str = ""  # "stops" at flags, as in the programs whose replays we read
    practice: str = ""  # the range of 3BV that it was dealt for
    course: str = ""  # the key of the lesson that it closes, `COACHED`, or `GOAL` and a number


class Rival(NamedTuple):
    """The finished game that a race is run against."""

    name: str
    times: tuple[int, ...]  # when it had solved each count of 3BV, from none to all
    path: tuple[Pointer, ...]

    def trail_at(self, ms: int) -> Sequence[Pointer]:
        """Give the end of its pointer's path at this time."""
        start, stop = (
            bisect_right(self.path, at, key=lambda one: one.ms) for at in (ms - _TRAIL_MS, ms)
        )
        return self.path[max(min(start, stop - 1), 0) : stop]


class State(NamedTuple):
    terms: Terms
    dealt: Board | None = None  # the real board, once it is laid
    given: bool = False  # the player could know the board beforehand
    bombs: Mask = 0  # those in play, which Cheat replaces
    numbers: Counts = (0, 0, 0, 0)
    blanks: Mask = 0
    bomb_total: int = 0
    revealed: Mask = 0
    flags: Mask = 0
    flag_count: int = 0  # kept, as counting a large board's bits takes longer than a move
    questions: Mask = 0
    exploded: Mask = 0
    blamed: Mask = 0  # the wrong flags that made a chord lose
    moves: int = 0
    last: Cell | None = None  # where the player last played
    outcome: Outcome = Outcome.PLAYING
    guess: GuessKind = GuessKind.NONE  # the last move's
    rival: Rival | None = None  # in a race
    is_stopped: bool = False  # the coach has just stopped a move at `last`

    @property
    def grid(self) -> Grid:
        return self.terms.shape.grid

    @property
    def position(self) -> Position:
        numbers = counts_within(self.numbers, self.revealed)
        return Position(self.grid, self.bomb_total, self.revealed, numbers, self.flags)

    @property
    def start(self) -> int | None:
        """The cell to begin at, until it is open."""
        if not self.dealt or self.dealt.start is None or self.outcome is not Outcome.PLAYING:
            return None
        is_cheat = self.dealt.bombs != self.bombs
        return None if is_cheat or has(self.revealed, self.dealt.start) else self.dealt.start

    @property
    def bombs_may_move(self) -> bool:
        real = self.dealt is not None and self.dealt.bombs == self.bombs  # not Cheat's
        return self.terms.guesses is not Guesses.CHANCE and real and not self.given

    def number(self, cell: Cell) -> int:
        return count_at(self.numbers, cell)

    def with_bombs(self, bombs: Mask) -> "State":
        return self._replace(
            bombs=bombs,
            numbers=self.grid.counts(bombs),
            blanks=self.grid.blanks(bombs),
            bomb_total=bombs.bit_count(),
        )
