"""Find the fewest clicks that reveal some safe cells, by the numbers that show already."""

from functools import cache
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Mask, cells_of, first_cell
from gamerack_minesweeper.board.position import Position


class Clicks(NamedTuple):
    """The cells to flag, then the numbers to chord, and the cells to reveal one by one."""

    flags: Mask = 0
    chords: Mask = 0
    singles: Mask = 0

    @property
    def total(self) -> int:
        return sum(map(int.bit_count, self))


def fewest_in_sight(position: Position, goal: Mask, bombs: Mask) -> Clicks:
    """Find a shortest way. A number is chorded only if it opens nothing outside the goal."""
    grid, stray = position.grid, position.hidden & ~goal & ~bombs
    numbers = position.revealed & ~grid.grow(stray)

    @cache
    def best(left: Mask, unflagged: Mask) -> Clicks:
        if not left:
            return Clicks()
        cell = first_cell(left)
        rest = onward(left ^ 1 << cell, unflagged)
        ways = [rest._replace(singles=rest.singles | 1 << cell)]
        for number in cells_of(grid.neighbours(cell) & numbers):
            around = grid.neighbours(number)
            rest = onward(left & ~around, unflagged & ~around)
            flags = rest.flags | unflagged & around
            ways.append(Clicks(flags, rest.chords | 1 << number, rest.singles))
        return min(ways, key=lambda one: one.total)

    def onward(left: Mask, unflagged: Mask) -> Clicks:
        """Forget the bombs that no longer matter, so that more ways meet in the cache."""
        return best(left, unflagged & grid.grow(grid.grow(left) & numbers))

    return onward(goal, bombs & ~position.flags)
