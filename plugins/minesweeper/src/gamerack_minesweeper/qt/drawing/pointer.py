"""A replay's pointer: its trail, its presses, and the cells that it holds down."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gamerack.api import Outcome, Pointer
from gamerack_minesweeper.board.grid import UNITS, Mask, has
from gamerack_minesweeper.qt.drawing.colours import BOMB, GUESS, INK
from gamerack_minesweeper.qt.drawing.layout import Layout
from gamerack_minesweeper.rules.display import Display

_RIGHT = 2
_ARROW = ((0, 0), (0, 17), (4.2, 13), (7, 19.5), (9.8, 18.3), (7, 12), (12.5, 12))


def held_down(shown: Display, pointer: Pointer) -> Mask:
    grid, row, column = shown.grid, pointer.y // UNITS, pointer.x // UNITS
    on_board = 0 <= row < grid.height and 0 <= column < grid.width
    if not (on_board and pointer.buttons & ~_RIGHT) or shown.outcome is not Outcome.PLAYING:
        return 0
    cell = grid.cell(row, column)
    chords = pointer.buttons > _RIGHT or has(shown.revealed, cell)
    return (grid.grow(1 << cell) if chords else 1 << cell) & ~(shown.revealed | shown.flags)


def paint_pointer(painter: QPainter, layout: Layout, trail: Sequence[Pointer]) -> None:
    def place(pointer: Pointer) -> QPointF:
        return (
            QPointF(layout.left, layout.top) + QPointF(pointer.x, pointer.y) * layout.side / UNITS
        )

    unit = layout.ratio
    for at, (one, next_) in enumerate(pairwise(trail), 1):
        painter.setOpacity(0.25 + 0.75 * at / len(trail))
        for colour, width in ((INK, 4), (GUESS, 2.4)):
            painter.setPen(QPen(QColor(colour), width * unit, c=Qt.PenCapStyle.FlatCap))
            painter.drawLine(place(one), place(next_))
        if next_.buttons and not one.buttons:
            painter.setPen(QPen(QColor(INK), unit))
            painter.setBrush(QColor(BOMB if next_.buttons == _RIGHT else "white"))
            painter.drawEllipse(place(next_), 4.5 * unit, 4.5 * unit)
    painter.setOpacity(1)
    painter.setPen(QPen(QColor(INK), 1.3 * unit))
    painter.setBrush(QColor("white"))
    painter.drawPolygon([place(trail[-1]) + QPointF(x, y) * unit for x, y in _ARROW])
