"""The picture that a position was read from, to check it against."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from gamerack_minesweeper.board.grid import Cell, Grid
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.qt.drawing.colours import UNSURE

_MARGIN = 8


class Photo(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._jpeg, self._pixmap = b"", QPixmap()
        self._board = QRect()
        self._pointed: QRectF | None = None  # as shares of the picture
        self.setAccessibleName(tr("The picture that was read"))

    def show_photo(self, jpeg: bytes) -> None:
        if jpeg != self._jpeg:
            self._jpeg, self._pixmap, self._pointed = jpeg, QPixmap(), None
            self._pixmap.loadFromData(jpeg)
            self.update()
        self.setVisible(bool(jpeg))

    def match(self, board: QRect) -> None:
        """Be drawn as large as the board, and in line with it."""
        self._board = board
        self.update()

    def point_at(self, grid: Grid, cell: Cell | None) -> None:
        row, column = grid.row_column(cell or 0)
        box = QRectF(column / grid.width, row / grid.height, 1 / grid.width, 1 / grid.height)
        if (pointed := None if cell is None else box) != self._pointed:
            self._pointed = pointed
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        size = self._pixmap.size().scaled(
            room.size().boundedTo(self._board.size()), Qt.AspectRatioMode.KeepAspectRatio
        )
        box = QRect(room.topLeft(), size)
        box.moveCenter(room.center())
        if self._board.left() > room.right() and size == self._board.size():
            box.moveTop(self._board.top())
        elif size == self._board.size():
            box.moveLeft(self._board.left())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(box, self._pixmap)
            if (at := self._pointed) is not None:
                left, top = box.x() + at.x() * box.width(), box.y() + at.y() * box.height()
                for pen in (QPen(QColor("white"), 5), QPen(QColor(UNSURE), 3)):
                    painter.setPen(pen)
                    painter.drawRect(
                        QRectF(left, top, at.width() * box.width(), at.height() * box.height())
                    )
