"""The widgets of text and of figures, and what all the widgets of one sheet share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLabel, QWidget

from gamerack.api import FactsBlock, Item, Suggestion, TextBlock, TextStyle, printable
from gamerack.api._tiles import width_of
from gamerack.core.control.controller import Controller
from gamerack.core.run.run import Run
from gamerack.core.worker import Worker
from gamerack.language import tr, tr_in
from gamerack.qt.theme import CAPTION, GAP, HEADING, PADDING, SPACE, TITLE
from gamerack.qt.widgets import Flow, column, enlarged, holding, label, reachable, tooltip

_NARROWEST_FACT = 100


class SheetContext(NamedTuple):
    run: Run
    worker: Worker
    follow: Callable[[Suggestion], None]
    chosen: dict[str, str]  # by each choice's title
    heading: str | None = ""  # of the page, which a table need not repeat; None if it is its own
    is_narrow: bool = False  # it stands beside the board, or beside a page
    in_card: bool = False  # so its blocks need no cards of their own
    scale: float = 1  # of its text

    @classmethod
    def of(cls, controller: Controller, heading: str = "") -> "SheetContext":
        return cls(controller.run, controller.worker, controller.follow, {}, heading)


def paragraph(block: TextBlock, scale: float) -> QWidget:
    quiet, lead = block.style is TextStyle.QUIET, block.style is TextStyle.LEAD
    words = reachable(label(block.text, "muted" if quiet else block.tone.value, wrap=True))
    words.setAccessibleName(printable(block.spoken))
    return enlarged(words, scale**0.6 if quiet else max(scale, TITLE if lead else 1), bold=lead)


class Figure(QLabel):
    """A figure that changes. While it has the focus its name does not, or each would be spoken."""

    def __init__(self, scale: float) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        reachable(enlarged(self, scale))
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


class Facts(QWidget):
    """Shows each figure above its label. On a page, each has a card."""

    def __init__(self, items: Sequence[Item], owner: SheetContext) -> None:
        super().__init__()
        self._labels, flat = [item.label for item in items], owner.in_card
        self._figures = [Figure(TITLE * owner.scale if flat else HEADING) for _ in items]
        self.setLayout(flow := Flow(spacing=GAP if flat else SPACE, even=True))
        for item, figure in zip(items, self._figures, strict=True):
            figure.setAccessibleDescription(printable(item.text))
            name = enlarged(label(item.label, "muted"), CAPTION * owner.scale**0.5, bold=False)
            lines = column(figure, name, spacing=0, margins=(0, 0) if flat else (PADDING, SPACE))
            cell = holding(lines, "" if flat else "card")
            lines.addStrut(round(_NARROWEST_FACT * owner.scale**0.5) if owner.is_narrow else 0)
            cell.setToolTip(tooltip(item.text))
            flow.addWidget(cell)
        self.show_items(items)

    def fits(self, block: FactsBlock) -> bool:
        return self._labels == [item.label for item in block.items]

    def show_items(self, items: Sequence[Item]) -> None:
        for item, figure in zip(items, self._figures, strict=True):
            # Translators: spoken for a figure that has no value yet.
            spoken = tr_in("a figure", "none") if item.value == "-" else item.value
            figure.show_figure(item.value, tr("{label}: {value}", label=item.label, value=spoken))
