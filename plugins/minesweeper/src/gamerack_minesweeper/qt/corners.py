"""A dialog in which the player marks the board, in a picture in which it was not found."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLabel,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from gamerack_minesweeper.board.grid import MAX_SIDE, MIN_SIDE
from gamerack_minesweeper.language import tr, tr_in
from gamerack_minesweeper.qt.drawing.colours import UNSURE

_LARGEST = QSize(900, 420)


class _Picture(QWidget):
    """The picture with the grid over it. A drag marks two opposite corners."""

    dragged = Signal(QRectF)

    def __init__(self, image: QImage) -> None:
        super().__init__()
        self._image, self._from = image, QPointF()
        self._box, self._cells = QRectF(), (1, 1)
        self.setFixedSize(image.size().scaled(_LARGEST, Qt.AspectRatioMode.KeepAspectRatio))
        self._scale = self.width() / image.width()
        self.setCursor(Qt.CursorShape.CrossCursor)

    def show_grid(self, box: QRectF, columns: int, rows: int) -> None:
        self._box, self._cells = box, (columns, rows)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._from = event.position() / self._scale

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.dragged.emit(QRectF(self._from, event.position() / self._scale).normalized())

    def paintEvent(self, event: QPaintEvent) -> None:
        box, (columns, rows) = self._box, self._cells
        xs = (box.left() + box.width() * at / columns for at in range(columns + 1))
        ys = (box.top() + box.height() * at / rows for at in range(rows + 1))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.rect(), self._image)
            painter.scale(self._scale, self._scale)
            painter.setPen(QPen(QColor(UNSURE), 1.5 / self._scale))
            painter.drawLines([QLineF(x, box.top(), x, box.bottom()) for x in xs])
            painter.drawLines([QLineF(box.left(), y, box.right(), y) for y in ys])


class CornersDialog(QDialog):
    marked = Signal(str)  # as `corners=` takes them

    def __init__(self, image: QImage, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Mark the board"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._picture, form = _Picture(image), QGridLayout()
        width, height = image.width(), image.height()
        self._boxes: list[QSpinBox] = []
        for label, low, high, value in (
            (tr_in("distance in pixels", "Left"), 0, width, 0),
            (tr_in("distance in pixels", "Top"), 0, height, 0),
            (tr_in("distance in pixels", "Right"), 0, width, width),
            (tr_in("distance in pixels", "Bottom"), 0, height, height),
            (tr("Columns"), MIN_SIDE, MAX_SIDE, 9),
            (tr("Rows"), MIN_SIDE, MAX_SIDE, 9),
        ):
            box = QSpinBox(minimum=low, maximum=high, value=value)
            box.setAccessibleName(label)
            box.valueChanged.connect(self._show_grid)
            form.addWidget(QLabel(label), 0, len(self._boxes))
            form.addWidget(box, 1, len(self._boxes))
            self._boxes.append(box)
        task = QLabel(
            tr(
                "Drag from one corner of the cells to the opposite corner. "
                "Then set the columns and rows, until the lines run between the cells."
            ),
            wordWrap=True,
        )
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self._finish)
        buttons.rejected.connect(self.reject)
        self._picture.dragged.connect(self._take)
        layout = QVBoxLayout(self)
        layout.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        layout.addWidget(task)
        layout.addWidget(self._picture, alignment=Qt.AlignmentFlag.AlignCenter)
        layout.addLayout(form)
        layout.addWidget(buttons)
        self._show_grid()

    def _take(self, box: QRectF) -> None:
        for one, value in zip(
            self._boxes, (box.left(), box.top(), box.right(), box.bottom()), strict=False
        ):
            one.setValue(round(value))

    def _show_grid(self) -> None:
        left, top, right, bottom, columns, rows = (one.value() for one in self._boxes)
        self._picture.show_grid(QRectF(left, top, right - left, bottom - top), columns, rows)

    def _finish(self) -> None:
        self.accept()
        self.marked.emit("{},{},{},{},{}x{}".format(*(one.value() for one in self._boxes)))
