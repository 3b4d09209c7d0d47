"""A chart: dots and lines over a scale of round values. The pointer or the arrows pick one."""

from collections.abc import Sequence
from itertools import chain, count
from math import ceil, floor

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QSizePolicy

from gamerack.api import ChartBlock, Series, printable
from gamerack.core.pages.text import chart_in_words, chart_value
from gamerack.core.wording import figure_text
from gamerack.game.clock import clock_text
from gamerack.language import tr
from gamerack.qt.speech import announce
from gamerack.qt.theme import colours
from gamerack.qt.widgets import named, painting

_MOST_TICKS = 4
_FLATNESS = 0.2  # a scale spans at least this share of its top, so that a small change looks small
_ROUND_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800)
_ALIGN, _FAR = Qt.AlignmentFlag, 10**9
_STEPS: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Home: -_FAR,
    Qt.Key.Key_End: _FAR,
}


def _span(values: Sequence[float]) -> tuple[float, float]:
    low, high = min(values), max(values)
    margin = max(abs(high) * _FLATNESS - (high - low), 0) / 2
    return low - margin, high + margin


def ticks(values: Sequence[float], is_time: bool) -> list[float]:
    """Choose round values that span these."""
    (low, high), whole = _span(values), all(value == int(value) for value in values)
    decimal = (digit * 10**power for power in count(0 if whole else -2) for digit in (1, 2, 5))
    seconds = chain(_ROUND_SECONDS, (3600 * hours for hours in decimal))
    steps = (1000 * step for step in seconds) if is_time else decimal
    step = next(step for step in steps if step * _MOST_TICKS >= high - low)
    first = floor(low / step)
    return [step * at for at in range(first, max(ceil(high / step), first + 1) + 1)]


class Chart(QFrame):
    def __init__(self, block: ChartBlock) -> None:
        super().__init__()
        self.block, self._area = block, QRectF()
        self._count = max((len(one.values) for one in block.series), default=0)
        self.picked: int | None = None
        named(self, chart_in_words(block)).setMinimumHeight(150)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(330, 160)

    def readings(self, at: int) -> list[str]:
        """Say what the chart has at one place."""
        block = self.block
        name = [block.labels[at]] if len(block.labels) == self._count else []
        return name + [
            tr("{label}: {value}", label=one.label, value=chart_value(block, value))
            for one in block.series
            for value in one.values[at : at + 1]
            if value is not None
        ]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - self._area.left()) / (self._area.width() or 1)
        self._pick(int(share * self._count))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and self.picked is not None:
            self._pick(self.picked + _STEPS[event.key()])
            announce(self, "\n".join(self.readings(self.picked)))
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._pick(_FAR if self.hasFocus() else None)
        return super().event(event)

    def _pick(self, at: int | None) -> None:
        self.picked = None if at is None or not self._count else min(max(at, 0), self._count - 1)
        self.update()

    def _x(self, at: int) -> float:
        return self._area.left() + self._area.width() * (at + 0.5) / self._count

    def paintEvent(self, event: QPaintEvent) -> None:
        values = [value for one in self.block.series for value in one.values if value is not None]
        with painting(self) as painter:
            painter.setPen(QColor(colours().muted))
            if not values:
                nothing = tr("There is nothing to plot yet.")
                painter.drawText(self.rect(), _ALIGN.AlignCenter, nothing)
                return
            marks = ticks(values, self.block.is_time)
            self._paint_scale(painter, marks)
            self._paint_labels(painter)
            self._paint_legend(painter)
            for series in self.block.series:
                _paint_series(painter, series, self._area, marks[0], marks[-1])
            if self.picked is not None:
                self._paint_reading(painter, self.picked)

    def _paint_scale(self, painter: QPainter, marks: list[float]) -> None:
        is_time, line = self.block.is_time, self.fontMetrics().height()
        texts = [clock_text(round(one)) if is_time else figure_text(one, 2, True) for one in marks]
        margin = max(map(self.fontMetrics().horizontalAdvance, texts)) + 8
        self._area = area = QRectF(self.rect()).adjusted(margin, 2 * line, -1, -line - 6)
        for at, text in enumerate(texts):
            y = area.bottom() - at / (len(marks) - 1) * area.height()
            painter.setPen(QColor(colours().line))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(QColor(colours().muted))
            painter.drawText(QRectF(0, y - line / 2, margin - 8, line), _ALIGN.AlignRight, text)

    def _paint_labels(self, painter: QPainter) -> None:
        """Name the two ends, and as many places between them as have labels and room."""
        labels, area, metrics = self.block.labels, self._area, self.fontMetrics()
        axis = QRectF(area.left(), area.bottom() + 6, area.width(), metrics.height())
        if not labels:
            return
        if labels[0] == labels[-1]:
            painter.drawText(axis, _ALIGN.AlignHCenter, printable(labels[0]))
            return
        painter.drawText(axis, _ALIGN.AlignLeft, printable(labels[0]))
        painter.drawText(axis, _ALIGN.AlignRight, printable(labels[-1]))
        gaps = int(area.width() / (2 * metrics.horizontalAdvance(labels[-1]) + 40))
        gaps = gaps if len(labels) == self._count > 8 else 0
        places = {round(self._count * at / gaps) for at in range(1, gaps)}
        for text, at in {labels[at]: at for at in places if at < self._count}.items():
            if text not in (labels[0], labels[-1]):
                box = axis.translated(self._x(at) - axis.center().x(), 0)
                painter.drawText(box, _ALIGN.AlignHCenter, printable(text))

    def _paint_legend(self, painter: QPainter) -> None:
        line, look = QRectF(self.rect()), colours()
        painter.drawText(line, _ALIGN.AlignLeft, printable(self.block.title))
        for series in reversed(self.block.series):
            text = printable(f"{chr(0x2014) if series.joined else chr(0x25CF)} {series.label}")
            painter.setPen(QColor(look.of(series.tone, look.accent)))
            painter.drawText(line, _ALIGN.AlignRight, text)
            line.setRight(line.right() - self.fontMetrics().horizontalAdvance(text) - 14)

    def _paint_reading(self, painter: QPainter, at: int) -> None:
        area, x, text = self._area, self._x(at), "\n".join(map(printable, self.readings(at)))
        painter.setPen(QColor(colours().text))
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
        box = painter.boundingRect(area, 0, text).adjusted(0, 0, 16, 10)
        box.moveLeft(x + 8 if x < area.center().x() else max(x - 8 - box.width(), 0))
        painter.setBrush(QColor(colours().text))
        painter.drawRoundedRect(box, 6, 6)
        painter.setPen(QColor(colours().card))
        painter.drawText(box.translated(8, 5), 0, text)


class Trend(QFrame):
    """A small line from the earliest value to the latest."""

    def __init__(self, values: Sequence[float | None]) -> None:
        super().__init__()
        self._series = Series(label="", values=values, joined=True)
        self.setFixedSize(56, 20)

    def paintEvent(self, event: QPaintEvent) -> None:
        low, high = _span([value for value in self._series.values if value is not None] or [0])
        with painting(self) as painter:
            area = QRectF(self.rect()).adjusted(0, 3, 0, -3)
            _paint_series(painter, self._series, area, low, high + 1e-9)


def _paint_series(painter: QPainter, series: Series, area: QRectF, low: float, high: float) -> None:
    step, scale = area.width() / max(len(series.values), 1), area.height() / (high - low)
    points = [
        QPointF(area.left() + step * (at + 0.5), area.bottom() - scale * (value - low))
        for at, value in enumerate(series.values)
        if value is not None
    ]
    colour = QColor(colours().of(series.tone, colours().accent))
    colour.setAlphaF(1 if series.joined else 0.55)
    is_a_line = series.joined and len(points) > 1
    width = 2.2 if is_a_line else 8 if len(points) < 80 else 5
    painter.setPen(QPen(colour, width, c=Qt.PenCapStyle.RoundCap))
    (painter.drawPolyline if is_a_line else painter.drawPoints)(points)
