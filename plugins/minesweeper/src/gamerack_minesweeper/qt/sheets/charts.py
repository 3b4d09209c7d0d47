"""Two small charts. Each has its figures written beside it, so neither needs an axis."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget


class Bar(QWidget):
    def __init__(self, share: float, colour: str = "") -> None:
        super().__init__()
        self._share, self._colour = share, colour
        self.setMinimumSize(50, 12)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        track = QRectF(0, self.height() / 2 - 5, self.width(), 10)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.palette().mid())
            painter.drawRoundedRect(track, 3, 3)
            if self._share:
                track.setWidth(max(track.width() * self._share, 4))
                painter.setBrush(QColor(self._colour or self.palette().highlight().color()))
                painter.drawRoundedRect(track, 3, 3)


class Trend(QWidget):
    """From the earliest games to the latest, up from zero. None is a period with no figure."""

    def __init__(self, values: Sequence[float | None], words: str) -> None:
        super().__init__()
        self._values = values
        self.setFixedSize(64, 20)
        self.setAccessibleName(words)
        self.setToolTip(words)

    def paintEvent(self, event: QPaintEvent) -> None:
        known = [(at, value) for at, value in enumerate(self._values) if value is not None]
        if len(known) < 2:
            return
        area = QRectF(self.rect()).adjusted(4, 4, -4, -4)
        top, step = max(value for _, value in known) or 1, area.width() / (len(self._values) - 1)
        points = [
            QPointF(area.left() + at * step, area.bottom() - area.height() * value / top)
            for at, value in known
        ]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().highlight(), 1.6))
            painter.drawPolyline(points)
            painter.setBrush(self.palette().highlight())
            painter.drawEllipse(points[-1], 2, 2)
