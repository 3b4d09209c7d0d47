"""All that decides how the board looks at one moment."""

from collections.abc import Sequence
from math import hypot
from time import monotonic
from typing import NamedTuple

from gamerack.api import Pointer
from gamerack_minesweeper.board.grid import Grid, Mask, mask_of
from gamerack_minesweeper.coach.pencil import Marks
from gamerack_minesweeper.qt.drawing.colours import BoardColours
from gamerack_minesweeper.qt.drawing.layout import Layout
from gamerack_minesweeper.rules.display import Display

FLOOD_SECONDS = 0.22
END_SECONDS = 0.55
_LIFT = 0.4  # the share of the whole that one cover takes to go


class Ripple:
    """The animation in which covers lift off cells, in a ring that spreads from the move."""

    def __init__(self, grid: Grid, cells: int, origin: int, seconds: float) -> None:
        self._grid = grid
        self.cells = cells
        self.progress = 0.0
        self._row, self._column = grid.row_column(origin)
        self._reach = min(hypot(grid.width, grid.height) / 2, 20)
        self._seconds = seconds
        self._started = monotonic()

    def advance(self) -> bool:
        """Move on to the present moment. Returns False once it is over."""
        self.progress = (monotonic() - self._started) / self._seconds
        return self.progress < 1

    def covers(self, rows: range, columns: range) -> tuple[int, list[tuple[int, float]]]:
        """Find the cells in view that are still covered, and how much is left of each lifting
        cover.

        The cell that was played shows at once.
        """
        grid = self._grid
        front = self.progress / (1 - _LIFT) * self._reach
        covered = self.cells & ~(1 << grid.cell(self._row, self._column))
        lifting = []
        reached = []
        for row in rows:
            if abs(row - self._row) > front < self._reach:
                continue
            waiting = covered >> grid.cell(row, 0) & (1 << grid.stride) - 1
            for column in columns:
                distance = min(hypot(row - self._row, column - self._column), self._reach)
                if distance < front and waiting >> column & 1:
                    reached.append(grid.cell(row, column))
                    left = 1 - (front - distance) / self._reach * (1 - _LIFT) / _LIFT
                    lifting += [(reached[-1], left)] if left > 0 else []
        return covered ^ mask_of(reached), lifting


class Frame(NamedTuple):
    layout: Layout
    shown: Display
    overlay: object
    colours: BoardColours
    pressed: int
    cursor: int | None
    ripple: Ripple | None
    surround: str = "white"  # the window's colour
    dimmed: Mask = 0
    banner: bool = False
    trail: Sequence[Pointer] = ()
    studied: int | None = None  # the number that is pointed at
    pencil: Marks | None = None
