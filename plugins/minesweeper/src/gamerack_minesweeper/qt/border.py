"""What stands around an analysis board: a switch on each side, and the picture that was read."""

from functools import partial

from PySide6.QtCore import QEvent, QLineF, QMargins, QObject, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton, QWidget

from gamerack.api import Table
from gamerack_minesweeper.board.grid import Cell, Grid
from gamerack_minesweeper.board.reading import Reading, Side, sides_text
from gamerack_minesweeper.language import tr, tr_in
from gamerack_minesweeper.qt.canvas import Canvas
from gamerack_minesweeper.qt.drawing.colours import UNSURE

_MARGIN = 8
THICKNESS = 20
# Translators: one short word along a side, past which the board may go on
_OPEN = tr_in("side", "open")
# Translators: one short word along a side at which the board ends
_WALL = tr_in("side", "wall")
_NAMES = {
    Side.LEFT: tr("The board goes on past the left side"),
    Side.TOP: tr("The board goes on past the top"),
    Side.RIGHT: tr("The board goes on past the right side"),
    Side.BOTTOM: tr("The board goes on past the bottom"),
}


class Photo(QWidget):
    """The picture that a position was read from, to check it against."""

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


class SideSwitch(QAbstractButton):
    """The strip along a side, which says whether it is a wall, and switches that."""

    def __init__(self, side: Side, parent: QWidget) -> None:
        super().__init__(parent)
        self._side = side
        self.setCheckable(True)
        self.setAccessibleName(_NAMES[side])
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def nextCheckState(self) -> None:
        """Stay as it is: the position decides."""

    def show_open(self, is_open: bool) -> None:
        self.setChecked(is_open)
        self.setToolTip(
            tr("The board may go on past this side. Click if it ends here.")
            if is_open
            else tr("The board ends here. Click if it goes on past this side.")
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        is_upright, palette = self._side in (Side.LEFT, Side.RIGHT), self.palette()
        length, word = (
            self.height() if is_upright else self.width(),
            _OPEN if self.isChecked() else _WALL,
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(QRectF(self.rect()).center())
            painter.rotate(-90 * is_upright)
            colour = (
                palette.link()
                if self.hasFocus() or self.underMouse()
                else palette.placeholderText()
            ).color()
            gap = painter.fontMetrics().horizontalAdvance(word) / 2 + 6
            line = QPen(colour, 1.5, Qt.PenStyle.DashLine) if self.isChecked() else QPen(colour, 4)
            painter.setPen(line)
            for way in (-1, 1) if length / 2 > gap + 4 else ():
                painter.drawLine(QLineF(way * gap, 0, way * (length / 2 - 3), 0))
            box = QRectF(-gap, -THICKNESS / 2, 2 * gap, THICKNESS)
            painter.setPen(colour)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, word)
            if self.hasFocus():
                painter.drawRoundedRect(box.adjusted(2, 1, -2, -1), 4, 4)


class AnalysisBorder(QObject):
    def __init__(self, canvas: Canvas, table: Table) -> None:
        super().__init__(canvas)
        self._canvas, self._table = canvas, table
        self._seen: Reading | None = None
        self._photo = Photo(canvas)
        self._switches = {side: SideSwitch(side, canvas) for side in Side}
        for side, switch in self._switches.items():
            switch.setEnabled(table.playable)
            switch.clicked.connect(partial(self._switch, side))
        canvas.installEventFilter(self)
        canvas.laid_out.connect(self._place)

    def show(self, seen: Reading | None) -> None:
        """Stand around this position; with None, leave the board by itself."""
        self._seen = seen
        self._photo.show_photo(seen.photo if seen else b"")
        for side, switch in self._switches.items():
            switch.setVisible(seen is not None)
            switch.show_open(seen is not None and side in seen.open)
        self._make_room()

    def point_at(self, cell: Cell | None) -> None:
        self._photo.point_at(self._canvas.state.grid, cell)

    def size_with(self, board: QSize) -> QSize:
        """Give the size that suits a board of this size and all that is around it."""
        if self._seen is None:
            return board
        whole = board + QSize(2 * THICKNESS, 2 * THICKNESS)
        if not self._seen.photo:
            return whole
        return QSize(2 * whole.width(), whole.height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._make_room()
        return False

    def _switch(self, side: Side) -> None:
        if self._seen:
            self._table.play(f"open {sides_text(self._seen.open ^ {side})}")

    def _make_room(self) -> None:
        margins, seen = QMargins(*[THICKNESS * (self._seen is not None)] * 4), self._seen
        if seen and seen.photo:
            width, height, grid = self._canvas.width(), self._canvas.height(), seen.grid
            across, down = width / grid.width, height / grid.height
            is_beside = min(across / 2, down) >= min(across, down / 2)
            half = QRect(0, 0, width // 2, height) if is_beside else QRect(0, 0, width, height // 2)
            margins += (
                QMargins(half.width(), 0, 0, 0) if is_beside else QMargins(0, half.height(), 0, 0)
            )
            self._photo.setGeometry(half)
        if margins != self._canvas.viewportMargins():
            self._canvas.setViewportMargins(margins)
        self._place()

    def _place(self) -> None:
        canvas, layout = self._canvas, self._canvas.frame.layout
        board = layout.logical(layout.visible).translated(canvas.viewport().pos())
        left, top, width, height = board.x(), board.y(), board.width(), board.height()
        places = {
            Side.LEFT: QRect(left - canvas.gutter - THICKNESS, top, THICKNESS, height),
            Side.TOP: QRect(left, top - canvas.gutter - THICKNESS, width, THICKNESS),
            Side.RIGHT: QRect(left + width, top, THICKNESS, height),
            Side.BOTTOM: QRect(left, top + height, width, THICKNESS),
        }
        for side, switch in self._switches.items():
            switch.setGeometry(places[side])
        self._photo.match(board)
