"""The widgets of the simpler blocks: text, a list and a calendar."""

import calendar
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication, QTextDocument, QTextLength, QTextTable
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QTextBrowser,
    QWidget,
)

from gamerack import language
from gamerack.api import CalendarBlock, Item, ListBlock, Suggestion, TextBlock, TextStyle, printable
from gamerack.core.pages.text import item_in_words
from gamerack.core.run.run import Run
from gamerack.core.worker import Worker
from gamerack.language import tr
from gamerack.qt.sheets.chart import Trend
from gamerack.qt.speech import announce
from gamerack.qt.widgets import (
    button,
    column,
    empty,
    enlarged,
    holding,
    label,
    named,
    native_name,
    reachable,
    row,
    tooltip,
)


@dataclass
class SheetContext:
    """What the widgets of one sheet share."""

    run: Run
    worker: Worker
    follow: Callable[[Suggestion], None]
    is_narrow: bool = False  # it stands beside the board
    scale: float = 1  # of its text
    row_selected: Callable[[Suggestion | None], None] = lambda opens: None
    changed: Callable[[], None] = lambda: None  # a choice has brought other blocks into view
    selected_table: object = None  # only one table at a time shows a selection
    chosen: dict[str, str] = field(default_factory=dict)  # by each choice's title


def text_widget(block: TextBlock, scale: float) -> QWidget:
    if block.style is TextStyle.MARKDOWN:
        return _Markdown(block.text)
    quiet, lead = block.style is TextStyle.QUIET, block.style is TextStyle.LEAD
    words = reachable(label(block.text, "muted" if quiet else block.tone.value, wrap=True))
    enlarged(words, scale**0.5 if quiet else scale * (1.2 if lead else 1), bold=lead)
    words.setAccessibleName(printable(block.spoken))
    if block.style is not TextStyle.TO_COPY:
        return words

    def copy() -> None:
        QGuiApplication.clipboard().setText(block.text)
        copier.setText(tr("Copied"))
        announce(copier, tr("Copied"))

    # Translators: a verb.
    copier = button(tr("Copy"), copy, "small")
    return holding(row(words, copier, grow=words))


class _Markdown(QTextBrowser):
    def __init__(self, markdown: str) -> None:
        super().__init__(openLinks=False)
        # Translators: spoken for a page of text.
        named(self, tr("Text")).setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for modifier in ("Ctrl+", "Alt+", "Shift+"):
            markdown = markdown.replace(modifier, native_name(f"{modifier}A").removesuffix("A"))
        document, features = self.document(), QTextDocument.MarkdownFeature
        document.setMarkdown(markdown, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                look = frame.format()
                look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 99))
                look.setBorder(0)
                look.setBorderCollapse(False)
                look.setCellPadding(3)
                look.setCellSpacing(0)
                look.setTopMargin(8)
                frame.setFormat(look)

    def sizeHint(self) -> QSize:
        return QSize(720, 380)


class ItemList(QFrame):
    """An item is one line; but in a narrow list, its text goes on a line below."""

    def __init__(
        self, block: ListBlock, follow: Callable[[Suggestion], None], is_narrow: bool
    ) -> None:
        super().__init__()
        self.setObjectName("card")
        grid = QGridLayout(self)
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(9)
        if block.title:
            grid.addWidget(_Line(block.title), 0, 0, 1, -1)
        for item in block.items:
            line = grid.rowCount()
            opens = item.opens and partial(follow, item.opens)
            head = button(item.label, opens, "item") if opens else reachable(label(item.label))
            grid.addWidget(named(head, item_in_words(item)), line, 0)
            if item.text and is_narrow:
                grid.addWidget(label(item.text, "muted", wrap=True), line + 1, 0, 1, -1)
            elif item.text:
                grid.addWidget(_Line(item.text), line, 1)
            if item.share is not None:
                grid.addWidget(_bar(item), line, 2)
            grid.addWidget(label(item.value, item.tone), line, 3, Qt.AlignmentFlag.AlignRight)
            if item.trend:
                grid.addWidget(Trend(item.trend), line, 4)
            for at, one in enumerate(item.buttons, 5):
                more = button(one.label, partial(follow, one), "item")
                more.setAccessibleDescription(printable(item.label))
                grid.addWidget(more, line, at)
        grid.setColumnStretch(2 if any(item.share is not None for item in block.items) else 1, 1)
        grid.setRowStretch(grid.rowCount(), 1)


class _Line(QLabel):
    """Quiet text that asks for one line, and wraps if the page cannot be so wide."""

    def __init__(self, text: str) -> None:
        super().__init__(printable(text), textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName("muted")

    def sizeHint(self) -> QSize:
        return self.fontMetrics().size(0, self.text()) + QSize(2, 0)


def _bar(item: Item) -> QProgressBar:
    bar = QProgressBar(maximum=1000, textVisible=False)
    bar.setObjectName("share")
    bar.setValue(round(1000 * min(item.share or 0, 1)))
    bar.setProperty("tone", item.tone.value)
    return bar


class Calendar(QWidget):
    def __init__(self, block: CalendarBlock, follow: Callable[[Suggestion], None]) -> None:
        super().__init__()
        self._block, self._follow, self._month = block, follow, block.today.replace(day=1)
        self._title, self._days = label(), QGridLayout()
        self._days.setSpacing(3)
        earlier = named(button("\u2039", partial(self._turn, -1)), tr("Earlier month"))
        self._later = named(button("\u203a", partial(self._turn, 31)), tr("Later month"))
        self.setLayout(column(row(earlier, None, self._title, None, self._later), self._days))
        self._turn(0)

    def _turn(self, days: int) -> None:
        self._month = month = (self._month + timedelta(days=days)).replace(day=1)
        self._title.setText(language.day(month, "%B %Y", "yMMMM"))
        self._later.setEnabled(month < self._block.today.replace(day=1))
        empty(self._days)
        dates = list(calendar.Calendar().itermonthdates(month.year, month.month))
        for at, day in enumerate(dates[:7]):
            name = language.day(day, "%a", "E")
            self._days.addWidget(label(name, "muted"), 0, at, Qt.AlignmentFlag.AlignCenter)
        for at, day in enumerate(dates):
            if day.month == month.month:
                self._days.addWidget(self._day(day), 1 + at // 7, at % 7)

    def _day(self, day: date) -> QPushButton:
        item = self._block.day(day)
        made = named(button(item.label, lambda: item.opens and self._follow(item.opens)), item.text)
        made.setToolTip(tooltip(item.text))
        made.setEnabled(day <= self._block.today)
        made.setProperty("day", item.tone.value)
        font = made.font()
        font.setUnderline(day == self._block.today)
        made.setFont(font)
        return made
