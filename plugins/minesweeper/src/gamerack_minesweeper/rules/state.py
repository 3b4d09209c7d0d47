"""A game at one moment, and what each of its cells shows."""

from enum import StrEnum
from typing import NamedTuple

from gamerack.api import Outcome
from gamerack_minesweeper.board.grid import (
    Cell,
    Counts,
    Grid,
    Mask,
    cells_of,
    count_at,
    counts_within,
    has,
)
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.board.words import listed
from gamerack_minesweeper.dealing.moving import Guesses
from gamerack_minesweeper.dealing.scatter import Deal, Logic


class WinBy(StrEnum):
    CLEARING = "clearing"
    FLAGS = "flags"


class Guess(StrEnum):
    """What a fair or strict game made of a reveal. The values are stored."""

    NONE = ""
    FORCED = "forced"
    NEEDLESS = "needless"


class Terms(NamedTuple):
    """What is agreed before a game; it names the hall."""

    shape: Shape
    deal: Deal
    win_by: WinBy
    guesses: Guesses = Guesses.CHANCE
    logic: Logic = Logic.ANY
    daily: str = ""  # the date, for a daily board
    flood: str = ""  # "stops" at flags, as in the programs whose replays we read


class Aim(StrEnum):
    """What finishes a drill."""

    REVEAL = "reveal"  # every cell of its goal; no new number shows until then
    FLAG = "flag"  # likewise
    GUESS = "guess"  # any one cell of its goal
    CLEAR = "clear"  # the whole board, as in a game, but with no guess
    CHORD = "chord"  # likewise, by chords alone


class Drill(NamedTuple):
    """What makes a board a puzzle, or a part of a lesson."""

    aim: Aim
    goal: Mask
    title: str
    task: str
    praise: str
    next_label: str
    source: str  # what the coach is to credit it to
    again: bool = False  # it has been restarted
    setup: str = ""  # to restart from

    @property
    def is_lesson(self) -> bool:
        return self.source.startswith("lesson")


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
    guess: Guess = Guess.NONE  # the last move's
    drill: Drill | None = None
    editing: bool = False  # an analysis board: it has numbers, no bombs, and perhaps no total
    ticked: Mask = 0  # in a drill, the cells that were rightly revealed and do not show yet

    @property
    def grid(self) -> Grid:
        return self.terms.shape.grid

    @property
    def position(self) -> Position:
        numbers = counts_within(self.numbers, self.revealed)
        return Position(self.grid, self.bomb_total, self.revealed, numbers, self.flags)

    @property
    def start(self) -> int | None:
        """The cell to begin at, while that is still news."""
        fresh = not self.revealed and self.outcome is Outcome.PLAYING
        return self.dealt.start if self.dealt and fresh else None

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


class Face(StrEnum):
    """What a cell can show besides its number."""

    HIDDEN = "-"
    QUESTION = "?"
    FLAG = "@"
    BOMB = "B"
    EXPLODED = "*"
    WRONG_FLAG = "x"
    TICKED = "o"


def faces(state: State, peek: bool = False) -> dict[str, int]:
    """The cells that show each face. Every other cell shows its number."""
    bombs, flags = state.bombs, state.flags
    if state.editing:  # `exploded` holds the bombs that its position shows
        hidden = state.grid.full & ~(state.revealed | flags | state.exploded)
        return {Face.HIDDEN: hidden, Face.FLAG: flags, Face.BOMB: state.exploded}
    if state.drill and not peek:
        return _drill_faces(state)
    if state.outcome is Outcome.LOST:
        return {
            Face.EXPLODED: state.exploded,
            Face.BOMB: bombs ^ state.exploded,
            Face.WRONG_FLAG: flags & ~bombs,
        }
    if peek:
        return {Face.BOMB: bombs}
    if state.outcome is Outcome.WON:
        return {Face.FLAG: bombs}
    hidden = state.grid.full ^ (state.revealed | flags | state.questions)
    return {Face.HIDDEN: hidden, Face.FLAG: flags, Face.QUESTION: state.questions}


def _drill_faces(state: State) -> dict[str, int]:
    """Its bombs are one layout among many, so they show only as the answer to a wrong move."""
    lost = state.outcome is Outcome.LOST
    shown: dict[str, int] = {}
    left = state.grid.full ^ state.revealed
    for face, cells in (
        (Face.EXPLODED, state.exploded if lost else 0),
        (Face.WRONG_FLAG, state.flags & ~state.bombs if lost else 0),
        (Face.FLAG, state.flags),
        (Face.BOMB, state.bombs if lost else 0),
        (Face.TICKED, state.ticked),
        (Face.QUESTION, state.questions),
        (Face.HIDDEN, left),
    ):
        shown[face], left = cells & left, left & ~cells
    return shown


def finished_numbers(state: State) -> Mask:
    """Those that have just their flags around them, and no other hidden cell."""
    grid, differ = state.grid, 0
    for flagged, number in zip(grid.counts(state.flags), state.numbers, strict=True):
        differ |= flagged ^ number
    open_ = grid.grow(grid.full ^ (state.revealed | state.flags))
    return state.revealed & ~(differ | open_ | state.blanks)


def face_at(state: State, shown: dict[str, int], cell: Cell) -> str:
    """A Face, or a digit."""
    return next((face for face, mask in shown.items() if has(mask, cell)), None) or str(
        state.number(cell)
    )


_BITS_TO_BYTES = bytes.maketrans(b"01", b"\0\1")


def face_rows(state: State, shown: dict[str, int], rows: range) -> list[str]:
    """For each of `rows`, a Face or a digit for each cell."""
    grid = state.grid
    skipped, size = rows.start * grid.stride, len(rows) * grid.stride
    everything = (1 << size) - 1

    def spread(mask: Mask) -> int:
        """A byte for each bit, so that all the cells' characters can be summed at once."""
        return int.from_bytes(format(mask, "b").encode().translate(_BITS_TO_BYTES))

    numbered = everything
    total = 0
    for face, mask in shown.items():
        if mask := mask >> skipped & everything:
            numbered ^= mask
            total += spread(mask) * ord(face)
    total += spread(numbered) * ord("0")
    for power, plane in enumerate(state.numbers):
        total += spread(plane >> skipped & numbered) << power
    text = total.to_bytes(size, "little").decode()
    return [text[at : at + grid.width] for at in range(0, size, grid.stride)]


def names(grid: Grid, mask: Mask) -> str:
    """Cells in a sentence: "A1, B2 and C3"."""
    return listed([grid.name(cell) for cell in cells_of(mask)])
