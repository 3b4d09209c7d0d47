"""What stands around an analysis board: a switch on each side, and the picture that was read."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QLineF, QMargins, QObject, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QPushButton, QWidget

from gamerack.api import Table
from gamerack_minesweeper.board.grid import Cell
from gamerack_minesweeper.board.reading import Reading, Side
from gamerack_minesweeper.language import tr, tr_in
from gamerack_minesweeper.qt.canvas import Canvas
from gamerack_minesweeper.qt.corners import CornerMarker
from gamerack_minesweeper.qt.photo import Photo

THICKNESS = 20
_SMALL_CELL = 24  # pixels; under that, the picture can be enlarged
# Translators: a few short words along a side, past which the board may go on
_OPEN = tr_in("side", "may go on")
# Translators: one short word along a side at which the board ends
_WALL = tr_in("side", "wall")
_NAMES = {
    Side.LEFT: tr("The board goes on past the left side"),
    Side.TOP: tr("The board goes on past the top"),
    Side.RIGHT: tr("The board goes on past the right side"),
    Side.BOTTOM: tr("The board goes on past the bottom"),
}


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
        self._overlay: object = None
        self._photo = Photo(canvas)
        self.hovered, self.clicked = self._photo.hovered, self._photo.clicked
        self._marker: CornerMarker | None = None
        self._switches = {side: SideSwitch(side, canvas) for side in Side}
        for side, switch in self._switches.items():
            switch.setEnabled(table.playable)
            switch.clicked.connect(partial(self._switch, side))
        self._enlarge = QPushButton(canvas)
        self._enlarge.setCheckable(True)
        self._enlarge.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._enlarge.toggled.connect(self._make_room)
        canvas.installEventFilter(self)
        canvas.laid_out.connect(self._place)

    def show(self, seen: Reading | None, overlay: object) -> None:
        """Stand around this position; with None, leave the board by itself."""
        if seen is not self._seen:
            self._stop_marking()
        is_the_next = seen and self._seen and seen.photo and seen.photo != self._seen.photo
        is_changed = seen is not self._seen or overlay is not self._overlay
        is_awaited = self._overlay is None and seen is self._seen  # a new picture's answer
        is_pointed_at = seen and self._photo.underMouse()  # then the next key is for a cell there
        stays_large = is_the_next or is_awaited or is_pointed_at
        if is_changed and not stays_large:  # the board must show the change
            self._enlarge.setChecked(False)
        self._seen, self._overlay = seen, overlay
        self._photo.show_photo(seen, overlay, self._canvas.frame.colours.shades)
        for side, switch in self._switches.items():
            switch.setVisible(seen is not None)
            switch.show_open(seen is not None and side in seen.open)
        self._make_room()

    def mark(self, image: QImage, read: Callable[[str], None]) -> None:
        """Show the whole picture, with the part that was read, for the player to mark another."""
        self._stop_marking()
        self._enlarge.setChecked(False)
        self._marker = marker = CornerMarker(
            image, self._seen.box if self._seen else (), self._canvas
        )
        marker.marked.connect(read)
        marker.setGeometry(self._canvas.rect())
        marker.show()
        marker.setFocus()

    def _stop_marking(self) -> None:
        if marker := self._marker:
            self._marker = None
            marker.close()
            marker.deleteLater()

    def point_at(self, cell: Cell | None) -> None:
        self._photo.point_at(cell)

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
            if self._marker:
                self._marker.setGeometry(self._canvas.rect())
        return False

    def _switch(self, side: Side) -> None:
        if self._seen:
            self._table.play(f"{'edge' if side in self._seen.open else 'more'} {side}")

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
            self._photo.setGeometry(self._canvas.rect() if self._enlarge.isChecked() else half)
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
        self._place_photo(board)

    def _place_photo(self, board: QRect) -> None:
        """Match the picture to the board; or if the player has enlarged it, cover the board."""
        seen, photo, button = self._seen, self._photo, self._enlarge
        is_large = button.isChecked()
        photo.match(photo.rect() if is_large else board)
        photo.setAutoFillBackground(is_large)
        if is_large:
            photo.raise_()
            button.raise_()
        is_small = bool(seen and seen.photo and board.width() < _SMALL_CELL * seen.grid.width)
        button.setVisible(is_small or is_large)
        # Translators: buttons, which change the size of the player's screenshot.
        button.setText(tr("Shrink") if is_large else tr("Enlarge"))
        button.adjustSize()
        button.move(photo.width() - button.width(), 0)
