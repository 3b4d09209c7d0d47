"""Figures in large type: a sheet's facts, a finished game's figures, and the counters."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QWidget

from gamerack.api import Counter, Item, printable
from gamerack.core.pages.text import width_of
from gamerack.core.wording import counter_in_words
from gamerack.language import tr, tr_in
from gamerack.qt.widgets import Picture, column, empty, enlarged, holding, label, row, tooltip


class _Figure(QLabel):
    """A figure that changes. While it has the focus its name does not, or each would be spoken."""

    def __init__(self, scale: float) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, alignment=Qt.AlignmentFlag.AlignCenter)
        enlarged(self, scale).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._words, self._room = "", 0

    def show_figure(self, text: str, words: str) -> None:
        if printable(words) == self._words:
            return
        self._words = printable(words)
        # A fixed size spares the window a new layout for every move.
        if width_of(text) > self._room:
            self._room, metrics = max(width_of(text), 3), self.fontMetrics()
            width = max(metrics.horizontalAdvance(one) for one in (text, "0" * self._room))
            self.setFixedSize(width + 2, metrics.height())
        self.setText(printable(text))
        if not self.hasFocus():
            self.setAccessibleName(self._words)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.setAccessibleName(self._words)
        super().focusOutEvent(event)


class Facts(QFrame):
    """Shows each figure above its label, in so many columns, or else in one row."""

    def __init__(self, scale: float, columns: int = 0, style: str = "card") -> None:
        super().__init__()
        self.setObjectName(style)
        self._scale, self._columns = scale, columns
        self.grid = QGridLayout(self)
        self.grid.setHorizontalSpacing(22)
        self.cells: list[QWidget] = []
        self._figures: dict[str, _Figure] = {}

    def show_items(self, items: Sequence[Item]) -> None:
        for item, figure in zip(items, self._figures_for(items), strict=True):
            # Translators: spoken for a figure that has no value yet.
            spoken = tr_in("a figure", "none") if item.value == "-" else item.value
            figure.show_figure(item.value, tr("{label}: {value}", label=item.label, value=spoken))

    def show_counters(self, counters: Sequence[Counter]) -> None:
        for counter, figure in zip(counters, self._figures_for(counters), strict=True):
            figure.show_figure(counter.text, counter_in_words(counter))

    def _figures_for(self, facts: Sequence[Item | Counter]) -> list[_Figure]:
        """Give a figure for each fact, and lay them out afresh if the labels have changed."""
        labels = [f"{at} {fact.label}" for at, fact in enumerate(facts)]
        if labels != list(self._figures):
            empty(self.grid)
            self._figures = {name: _Figure(self._scale) for name in labels}
            self.cells = list(map(_cell, facts, self._figures.values()))
            for at, cell in enumerate(self.cells):
                self.grid.addWidget(cell, *divmod(at, self._columns or len(facts)))
        return list(self._figures.values())


def _cell(item: Item | Counter, figure: _Figure) -> QWidget:
    if isinstance(item, Counter):
        return _chip(item, figure)
    figure.setAccessibleDescription(printable(item.text))
    name = row(None, label(item.label, "muted"), None, spacing=0)
    cell = holding(column(row(figure), name, spacing=0))
    cell.setToolTip(tooltip(item.text))
    return cell


def _chip(counter: Counter, figure: _Figure) -> QWidget:
    sign = Picture(counter.icon) if counter.icon else label(counter.label, "muted")
    for part in (sign, figure):  # on the frame, a screen reader would say it as well
        part.setToolTip(tooltip(counter.label))
    figure.setAccessibleDescription(" ")  # or the tooltip would stand in for it
    return holding(row(sign, figure, spacing=4, margins=(8, 5)), "card")
