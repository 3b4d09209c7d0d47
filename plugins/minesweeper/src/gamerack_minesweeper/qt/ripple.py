"""The one animation: covers lift off cells in a ring that spreads from where the move was."""

from math import hypot
from time import monotonic

from gamerack_minesweeper.grid import Grid

FLOOD_SECONDS = 0.22
END_SECONDS = 0.55
_LIFT = 0.4  # the share of the whole that one cover takes to go


class Ripple:
    def __init__(self, grid: Grid, cells: int, origin: int, seconds: float) -> None:
        self.cells = cells
        self.progress = 0.0
        self._row, self._column = grid.row_column(origin)
        self._reach = min(hypot(grid.width, grid.height) / 2, 20)
        self._seconds = seconds
        self._started = monotonic()

    def advance(self) -> bool:
        """False once it is over."""
        self.progress = (monotonic() - self._started) / self._seconds
        return self.progress < 1

    def cover(self, row: int, column: int) -> float:
        """How much of a cell's cover is left, from 1 to 0. The cell played shows at once."""
        distance = hypot(row - self._row, column - self._column)
        if not distance:
            return 0
        left = 1 - (self.progress - (1 - _LIFT) * min(distance / self._reach, 1)) / _LIFT
        return 1 if left > 1 else max(left, 0)
