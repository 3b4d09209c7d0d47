"""The statistics of each hall, with its results plotted over time."""

from collections.abc import Callable, Sequence
from itertools import chain, count
from math import ceil, floor
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QRadioButton, QWidget

from gamerack.api import Best, Game, Measure, Ranking, printable
from gamerack.core.records.statistics import Summaries, Summary
from gamerack.core.wording import figures_text, hall_label, local_date, measure_text
from gamerack.game.clock import clock_text
from gamerack.qt.dialogs.game_lists import RESULT_HEADINGS, hall_chooser
from gamerack.qt.sizing import fit_to_screen
from gamerack.qt.speech import reachable
from gamerack.qt.theme import colours, icon_path
from gamerack.qt.widgets import Sheet, button, card, label, named, row

_MOST_TICKS = 5
_ROUND_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800)


def ticks(values: Sequence[float], is_time: bool) -> list[float]:
    """Round values that span these, and zero."""
    low, high = min(*values, 0), max(*values, 0)
    whole = all(value == int(value) for value in values)
    decimal = (digit * 10**power for power in count(0 if whole else -2) for digit in (1, 2, 5))
    seconds = chain(_ROUND_SECONDS, (3600 * hours for hours in decimal))
    steps = (1000 * step for step in seconds) if is_time else decimal
    step = next(step for step in steps if step * _MOST_TICKS >= high - low)
    return [step * at for at in range(floor(low / step), max(ceil(high / step), 1) + 1)]


class Plot(QFrame):
    """A dot for each result, in order, and a line for the best so far if there is a best."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self._measure = Measure(key="", label="")
        self.points: Sequence[tuple[str, float]] = ()
        self.setMinimumHeight(190)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_results(self, measure: Measure, results: Sequence[tuple[str, float]]) -> None:
        self._measure, self.points = measure, results
        latest = ", ".join(measure_text(measure, value) for _, value in self.points[-5:])
        self.setAccessibleName(
            f"Plot of {len(self.points)} results. The latest: {latest or 'none'}"
        )
        self.update()

    def _tick_text(self, value: float) -> str:
        return clock_text(round(value)) if self._measure.is_time else f"{round(value, 2):,.10g}"

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours().muted))
            if self.points:
                self._paint_results(painter)
            else:
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignCenter, "No results to plot yet"
                )

    def _paint_results(self, painter: QPainter) -> None:
        align = Qt.AlignmentFlag
        values = [value for _, value in self.points]
        marks = ticks(values, self._measure.is_time)
        bottom, span = marks[0], marks[-1] - marks[0]
        margin = max(map(self.fontMetrics().horizontalAdvance, map(self._tick_text, marks))) + 20
        area = QRectF(self.rect()).adjusted(margin, 18, -18, -32)
        for mark in marks:
            y = area.bottom() - (mark - bottom) / span * area.height()
            painter.setPen(QColor(colours().line))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(QColor(colours().muted))
            scale = QRectF(0, y - 10, margin - 8, 20)
            painter.drawText(scale, align.AlignRight | align.AlignVCenter, self._tick_text(mark))
        axis = QRectF(area.left(), area.bottom() + 6, area.width(), 20)
        painter.drawText(axis, align.AlignLeft, local_date(self.points[0][0]))
        painter.drawText(
            axis, align.AlignHCenter, "dots: results; line: best so far" * bool(self._measure.best)
        )
        painter.drawText(axis, align.AlignRight, local_date(self.points[-1][0]))

        def place(index: int, value: float) -> QPointF:
            x = area.left() + area.width() * (index + 0.5) / len(values)
            return QPointF(x, area.bottom() - area.height() * (value - bottom) / span)

        better: Callable[[float, float], float] = max if self._measure.best is Best.HIGHEST else min
        best, line = values[0], []
        for index, value in enumerate(values):
            line.append(place(index, best))
            best = better(best, value)
            line.append(place(index, best))
        painter.setPen(QPen(QColor(colours().muted), 1.5))
        painter.drawPolyline(line if self._measure.best else [])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours().accent))
        radius = 4 if len(values) < 80 else 2.5
        for index, value in enumerate(values):
            painter.drawEllipse(place(index, value), radius, radius)


def _measures(game: Game[Any], summaries: Summaries) -> list[Measure]:
    """The result, then each figure that some win has."""
    both = [summary for pair in summaries.values() for summary in pair]
    named_ = {key: Measure(key=key, label=text) for one in both for key, text in one.labels.items()}
    named_ |= {measure.key: measure for measure in game.measures}
    by_time = game.ranking is Ranking.TIME
    best = Best.HIGHEST if game.ranking is Ranking.SCORE else Best.LOWEST
    result = Measure(key="", label=RESULT_HEADINGS[game.ranking], best=best, is_time=by_time)
    return [result, *(named_[key] for key in named_ if any(key in one.histories for one in both))]


class StatisticsDialog(Sheet):
    def __init__(self, parent: QWidget, game: Game[Any], hall: str, summaries: Summaries) -> None:
        super().__init__(parent, "Statistics", icon_path("statistics"))
        self._ranking = game.ranking
        self._halls = {hall: (Summary(), Summary())} | summaries
        self.chooser = hall_chooser({name: hall_label(game, name) for name in self._halls})
        unassisted = QRadioButton("Unassisted")
        unassisted.setChecked(True)
        self.assisted = QRadioButton("Assisted")
        top = row(self.chooser, unassisted, self.assisted)
        top.setStretch(0, 1)
        self.body.addLayout(top)
        facts = card()
        grid = QGridLayout(facts)
        self.facts = {}
        for column, name in enumerate(Summary().facts(self._ranking)):
            self.facts[name] = reachable(label(scale=1.4))
            grid.addWidget(self.facts[name], 0, column, Qt.AlignmentFlag.AlignHCenter)
            grid.addWidget(label(name, "muted"), 1, column, Qt.AlignmentFlag.AlignHCenter)
        self.plot = Plot()
        self._measures = _measures(game, summaries)
        self.plotted = named(QComboBox(), "Figure to plot")
        self.plotted.addItems([printable(one.label) for one in self._measures])
        self.plotted.setVisible(len(self._measures) > 1)
        self.plotted.currentIndexChanged.connect(self._fill)
        self._figures = reachable(label(style="muted", wrap=True))
        self.body.addWidget(facts)
        self.body.addWidget(self.plot, stretch=1)
        self.body.addLayout(below := row(self._figures, self.plotted))
        below.setStretch(0, 1)
        self.add_buttons([button("Close", self.reject, primary=True)])
        self.assisted.setChecked([bool(one.played) for one in self._halls[hall]] == [False, True])
        self.chooser.currentIndexChanged.connect(self._fill)
        self.assisted.toggled.connect(self._fill)
        self._fill()
        fit_to_screen(self, QSize(640, 480))

    def _fill(self) -> None:
        summary = self._halls[self.chooser.currentData()][self.assisted.isChecked()]
        for name, fact in summary.facts(self._ranking).items():
            self.facts[name].setText(fact)
            self.facts[name].setAccessibleName(f"{name}: {'none' if fact == '-' else fact}")
        measure = self._measures[at := self.plotted.currentIndex()]
        self.plot.show_results(
            measure, summary.histories.get(measure.key, ()) if at else summary.latest
        )
        figures = figures_text(summary.figures)
        self._figures.setText(figures and f"Median win   {figures}")
        self._figures.setEnabled(bool(figures))  # so that Tab passes it by
