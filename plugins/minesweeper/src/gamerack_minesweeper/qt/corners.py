"""The whole picture in the board's place, for the player to mark where the cells are in it."""

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QFocusEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QSpinBox, QVBoxLayout, QWidget

from gamerack_minesweeper.board.grid import MAX_SIDE, MIN_SIDE
from gamerack_minesweeper.language import tr, tr_in
from gamerack_minesweeper.qt.drawing.colours import UNSURE

_SHORTEST_DRAG = 16  # pixels on the screen


class _Number(QSpinBox):
    """A click selects all of it, or a typed digit would be added to "Auto" and refused."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self.selectAll)


class _Picture(QWidget):
    """The picture with a box over it. A drag marks two opposite corners."""

    dragged = Signal(QRectF)
    dropped = Signal()

    def __init__(self, image: QImage) -> None:
        super().__init__()
        self._image, self._from, self._box = image, QPointF(), QRectF()
        self.setAccessibleName(tr("The whole picture"))
        self.setCursor(Qt.CursorShape.CrossCursor)

    @property
    def _scale(self) -> float:
        return min(self.width() / self._image.width(), self.height() / self._image.height(), 3)

    @property
    def _origin(self) -> QPointF:
        return QRectF(self.rect()).center() - QRectF(self._image.rect()).center() * self._scale

    def show_box(self, box: QRectF) -> None:
        self._box = box
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._from = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        ends = ((one - self._origin) / self._scale for one in (self._from, event.position()))
        self.dragged.emit(QRectF(next(ends), next(ends)).normalized())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        way = event.position() - self._from
        if min(abs(way.x()), abs(way.y())) >= _SHORTEST_DRAG:
            self.dropped.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(self._origin)
            painter.scale(self._scale, self._scale)
            painter.drawImage(0, 0, self._image)
            for colour, width in (("white", 5), (UNSURE, 3)):
                painter.setPen(QPen(QColor(colour), width / self._scale))
                painter.drawRect(self._box)


class CornerMarker(QWidget):
    """It covers its parent until it is closed."""

    marked = Signal(str)  # as `corners=` takes them

    def __init__(self, image: QImage, box: tuple[int, ...], parent: QWidget) -> None:
        super().__init__(parent)
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._picture, form = _Picture(image), QGridLayout()
        width, height = image.width(), image.height()
        left, top, right, bottom = box or (0, 0, width, height)
        self._boxes: list[QSpinBox] = []
        for label, low, high, value in (
            (tr_in("distance in pixels", "Left"), 0, width, left),
            (tr_in("distance in pixels", "Top"), 0, height, top),
            (tr_in("distance in pixels", "Right"), 0, width, right),
            (tr_in("distance in pixels", "Bottom"), 0, height, bottom),
            (tr("Columns"), MIN_SIDE - 1, MAX_SIDE, 0),
            (tr("Rows"), MIN_SIDE - 1, MAX_SIDE, 0),
        ):
            field = _Number(minimum=low, maximum=high, value=value)
            field.setAccessibleName(label)
            # Translators: stands for a number of columns or rows that the program will count
            field.setSpecialValueText(tr("Auto") if low else "")
            field.valueChanged.connect(self._show_box)
            row, column = divmod(len(self._boxes), 4)
            form.addWidget(QLabel(label), 2 * row, column)
            form.addWidget(field, 2 * row + 1, column)
            self._boxes.append(field)
        read, cancel = QPushButton(tr("Read")), QPushButton(tr("Cancel"))
        for column, button, run in ((2, read, self._finish), (3, cancel, self.close)):
            form.addWidget(button, 3, column)
            button.clicked.connect(run)
        self._picture.dragged.connect(self._take)
        self._picture.dropped.connect(self._finish)
        layout = QVBoxLayout(self)
        advice = QLabel(tr("Drag from one corner of the cells to the opposite corner."))
        advice.setWordWrap(True)
        layout.addWidget(advice)
        layout.addWidget(self._picture, stretch=1)
        layout.addLayout(form)
        self.setFocusProxy(read)  # a field would take Ctrl+V
        self._show_box()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keep every key from the board below."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        elif event.key() == Qt.Key.Key_Escape:
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isAncestorOf(self.window().focusWidget()) and (board := self.parentWidget()):
            board.setFocus()

    def _take(self, box: QRectF) -> None:
        ends = box.left(), box.top(), box.right(), box.bottom()
        for one, value in zip(self._boxes, ends, strict=False):
            one.setValue(round(value))

    def _show_box(self) -> None:
        left, top, right, bottom, *_ = (one.value() for one in self._boxes)
        self._picture.show_box(QRectF(left, top, right - left, bottom - top))

    def _finish(self) -> None:
        *box, columns, rows = (one.value() for one in self._boxes)
        width, height = max(box[2] - box[0], 1), max(box[3] - box[1], 1)
        if rows >= MIN_SIDE > columns:  # cells are square, so one count gives the other
            columns = round(rows * width / height)
        elif columns >= MIN_SIDE > rows:
            rows = round(columns * height / width)
        size = [f"{columns}x{rows}"] * (min(columns, rows) >= MIN_SIDE)
        self.marked.emit(",".join([*map(str, box), *size]))
