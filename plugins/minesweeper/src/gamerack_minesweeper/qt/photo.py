"""The player's own picture beside the analysis board, with the answer drawn on it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from gamerack_minesweeper.board.grid import Cell, cells_of
from gamerack_minesweeper.board.reading import Reading
from gamerack_minesweeper.coach.overlays import Chances, Sketch
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.qt.drawing.colours import UNSURE
from gamerack_minesweeper.qt.drawing.marks import paint_bomb, paint_guess, paint_safe

_MARGIN = 8
_SHADE = QColor(0, 0, 0, 70)


class Photo(QWidget):
    hovered = Signal(object)  # the cell under the pointer, or None
    clicked = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._seen: Reading | None = None
        self._overlay: object = None
        self._inks: Sequence[str] = ()
        self._pixmap, self._board = QPixmap(), QRect()
        self._pointed: Cell | None = None
        self.setMouseTracking(True)
        self.setAccessibleName(tr("The picture that was read"))

    def show_photo(self, seen: Reading | None, overlay: object, inks: Sequence[str]) -> None:
        """`inks` are the colours that the board gives a proof's numbers."""
        if seen and seen.photo != (self._seen and self._seen.photo):
            self._pixmap, self._pointed = QPixmap(), None
            self._pixmap.loadFromData(seen.photo)
        self._seen, self._overlay, self._inks = seen, overlay, inks
        self.setVisible(bool(seen and seen.photo))
        self.update()

    def match(self, board: QRect) -> None:
        """Be drawn with cells no larger than they are in this box."""
        self._board = board
        self.update()

    def point_at(self, cell: Cell | None) -> None:
        if cell != self._pointed:
            self._pointed = cell
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if seen := self._seen:
            box = self._box(seen)
            place = (event.position() - box.topLeft()) * (seen.grid.width + 2 * seen.margin)
            row, column = (int(at // box.width()) - seen.margin for at in (place.y(), place.x()))
            is_inside = 0 <= row < seen.grid.height and 0 <= column < seen.grid.width
            self.hovered.emit(seen.grid.cell(row, column) if is_inside else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if event.button() is Qt.MouseButton.LeftButton:
            self.clicked.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Keep it from the board, to which it would pass."""

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)

    def _box(self, seen: Reading) -> QRectF:
        room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        cells = QSizeF(seen.grid.width + 2 * seen.margin, seen.grid.height + 2 * seen.margin)
        side = min(
            room.width() / cells.width(),
            room.height() / cells.height(),
            self._board.width() / seen.grid.width,
        )
        box = QRectF(QPointF(), cells * max(side, 1))
        box.moveCenter(QRectF(room).center())
        return box

    def paintEvent(self, event: QPaintEvent) -> None:
        if (seen := self._seen) is None:
            return
        box = self._box(seen)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing
            )
            painter.drawPixmap(box, self._pixmap, QRectF(self._pixmap.rect()))
            rim = seen.margin * box.width() / (seen.grid.width + 2 * seen.margin)
            self._paint_marks(painter, seen, box, box.adjusted(rim, rim, -rim, -rim))

    def _paint_marks(self, painter: QPainter, seen: Reading, whole: QRectF, read: QRectF) -> None:
        side, overlay = read.width() / seen.grid.width, self._overlay

        def box_of(cell: Cell) -> QRectF:
            row, column = seen.grid.row_column(cell)
            return QRectF(read.x() + column * side, read.y() + row * side, side, side)

        unread = QPainterPath()
        unread.addRect(whole)
        unread.addRect(read)
        painter.fillPath(unread, _SHADE)
        for cell in cells_of(seen.unsure):
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(UNSURE), 2, Qt.PenStyle.DotLine))
            painter.drawRect(box_of(cell))
        if isinstance(overlay, Sketch):
            for cell in overlay.safe:
                paint_safe(painter, box_of(cell), 1.15)
            for cell in overlay.bombs | overlay.known_bombs if overlay.shades else ():
                paint_bomb(painter, box_of(cell), 0.8)
            for shade in overlay.shades:
                if shade.number is not None:
                    _ring(painter, box_of(shade.number), self._inks[shade.colour % len(self._inks)])
            for cell, risk in overlay.risks:
                paint_guess(painter, box_of(cell), risk)
            if overlay.played is not None:
                _ring(painter, box_of(overlay.played), UNSURE)
        if isinstance(overlay, Chances):
            for cell in cells_of(overlay.odds.safe):
                paint_safe(painter, box_of(cell), 1.15)
            if overlay.best is not None:
                paint_guess(painter, box_of(overlay.best), overlay.odds.chances[overlay.best])
        if self._pointed is not None:
            _ring(painter, box_of(self._pointed), "black")


def _ring(painter: QPainter, box: QRectF, colour: str) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (QPen(QColor("white"), 5), QPen(QColor(colour), 3)):  # to show on any picture
        painter.setPen(pen)
        painter.drawRect(box)
