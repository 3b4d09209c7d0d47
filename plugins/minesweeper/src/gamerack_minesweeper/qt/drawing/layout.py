"""Where the cells are on the screen. All of it is in device pixels, so that tiles stay crisp."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF

from gamerack_minesweeper.board.grid import Cell, Grid

GUTTER = 22  # for the row letters and column numbers; like the sizes below, in logical pixels
SMALLEST_FIT = 15
SCROLLING_SIDE = 26
SMALLEST_SIDE = 10
LARGEST_SIDE = 200


def natural_side(grid: Grid) -> int:
    return max(SCROLLING_SIDE, min(58, 600 // grid.height, 1080 // grid.width))


class Layout(NamedTuple):
    grid: Grid
    ratio: float
    side: int
    left: int  # of the first column, which may be scrolled out of view
    top: int
    visible: QRect  # the part of the grid that is in view

    def rect(self, cell: Cell) -> QRect:
        row, column = self.grid.row_column(cell)
        return QRect(self.left + column * self.side, self.top + row * self.side, *[self.side] * 2)

    def logical(self, area: QRect) -> QRect:
        """Return the widget's pixels that cover `area`."""
        scaled = [value / self.ratio for value in (area.x(), area.y(), area.width(), area.height())]
        return QRectF(*scaled).toAlignedRect()

    def device(self, area: QRect) -> QRect:
        scaled = [value * self.ratio for value in (area.x(), area.y(), area.width(), area.height())]
        return QRectF(*scaled).toAlignedRect()

    def cell_at(self, point: QPointF) -> int | None:
        x, y = int(point.x() * self.ratio // 1), int(point.y() * self.ratio // 1)
        if not self.visible.contains(x, y):
            return None
        return self.grid.cell((y - self.top) // self.side, (x - self.left) // self.side)

    def span(self, area: QRect) -> tuple[range, range]:
        """Return the rows and the columns that show within `area`."""
        area = area.intersected(self.visible)
        if area.isEmpty():
            return range(0), range(0)
        side, left, top = self.side, self.left, self.top
        return (
            range((area.top() - top) // side, (area.bottom() - top) // side + 1),
            range((area.left() - left) // side, (area.right() - left) // side + 1),
        )


def lay_out(
    grid: Grid, ratio: float, side: int, room: tuple[int, int], scroll: tuple[int, int], gutter: int
) -> Layout:
    """Centre the grid in `room`, beside its gutters; where it does not fit, scroll it."""
    gutter = round(gutter * ratio)
    starts, shown = [], []
    for cells, length in zip((grid.width, grid.height), room, strict=True):
        shown.append(max(0, min(cells * side, length - gutter)))
        starts.append(gutter + (length - gutter - shown[-1]) // 2)
    visible = QRect(starts[0], starts[1], shown[0], shown[1])
    return Layout(grid, ratio, side, starts[0] - scroll[0], starts[1] - scroll[1], visible)
