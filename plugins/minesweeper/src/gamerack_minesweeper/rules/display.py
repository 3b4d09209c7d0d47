"""What a board shows, whether it is a game, a drill or a position. Every view draws from this."""

from enum import StrEnum
from typing import NamedTuple

from gamerack.api import Outcome
from gamerack_minesweeper.board.grid import Cell, Counts, Grid, Mask, count_at, has
from gamerack_minesweeper.rules.state import State

_BITS_TO_BYTES = bytes.maketrans(b"01", b"\0\1")


class Face(StrEnum):
    """What a cell can show besides its number."""

    HIDDEN = "-"
    QUESTION = "?"
    FLAG = "@"
    BOMB = "B"
    EXPLODED = "*"
    WRONG_FLAG = "x"
    TICKED = "o"


class Display(NamedTuple):
    grid: Grid
    numbers: Counts
    faces: dict[str, Mask]  # the cells that show each face; every other cell shows its number
    revealed: Mask
    flags: Mask
    outcome: Outcome = Outcome.PLAYING
    start: Cell | None = None  # the cell to begin at
    unseen: Mask = 0  # the cells that show only because the game is lost
    unsure: Mask = 0  # the cells that may have been misread from a picture

    @property
    def exploded(self) -> Mask:
        return self.faces.get(Face.EXPLODED, 0)

    @property
    def blanks(self) -> Mask:
        """The revealed cells that touch no bomb."""
        ones, twos, fours, eights = self.numbers
        return self.revealed & ~(ones | twos | fours | eights)

    @property
    def finished_numbers(self) -> Mask:
        """The numbers that have just their flags around them, and no other hidden cell."""
        grid, differ = self.grid, 0
        for flagged, number in zip(grid.counts(self.flags), self.numbers, strict=True):
            differ |= flagged ^ number
        unfinished = grid.grow(grid.full ^ (self.revealed | self.flags))
        return self.revealed & ~(differ | unfinished | self.blanks)

    def face(self, cell: Cell) -> str:
        """Give what one cell shows: a Face, or a digit."""
        shown = (face for face, cells in self.faces.items() if has(cells, cell))
        return next(shown, None) or str(count_at(self.numbers, cell))

    def rows(self, rows: range | None = None) -> list[str]:
        """Give some rows, or all of them, with a Face or a digit for each cell."""
        grid, rows = self.grid, range(self.grid.height) if rows is None else rows
        skipped, size = rows.start * grid.stride, len(rows) * grid.stride
        numbered = everything = (1 << size) - 1
        total = 0
        for face, mask in self.faces.items():
            if mask := mask >> skipped & everything:
                numbered ^= mask
                total += _spread(mask) * ord(face)
        total += _spread(numbered) * ord("0")
        for power, plane in enumerate(self.numbers):
            total += _spread(plane >> skipped & numbered) << power
        text = total.to_bytes(size, "little").decode()
        return [text[at : at + grid.width] for at in range(0, size, grid.stride)]


def game_display(state: State, peek: bool = False) -> Display:
    """Show a game. A lost one shows every cell, as a peek does."""
    bombs, flags, unseen = state.bombs, state.flags, 0
    faces: dict[str, Mask]
    if state.outcome is Outcome.LOST:
        unseen, others = state.grid.full ^ state.revealed, bombs ^ state.exploded
        faces = {Face.EXPLODED: state.exploded, Face.BOMB: others, Face.WRONG_FLAG: flags & ~bombs}
    elif peek or state.outcome is Outcome.WON:
        faces = {Face.BOMB if peek else Face.FLAG: bombs}
    else:
        hidden = state.grid.full ^ (state.revealed | flags | state.questions)
        faces = {Face.HIDDEN: hidden, Face.FLAG: flags, Face.QUESTION: state.questions}
    return Display(
        state.grid, state.numbers, faces, state.revealed, flags, state.outcome, state.start, unseen
    )


def _spread(mask: Mask) -> int:
    """Give each bit a byte, so that all the cells' characters can be summed at once."""
    return int.from_bytes(format(mask, "b").encode().translate(_BITS_TO_BYTES))
