"""The widgets of the simpler blocks: Markdown, a picture, a list, a path and a calendar."""

import calendar
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from PySide6 import QtWidgets
from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QPaintEvent,
    QPen,
    QTextCursor,
    QTextDocument,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QGridLayout, QLabel, QProgressBar, QPushButton, QWidget

from gamerack import language
from gamerack.api import (
    CalendarBlock,
    Item,
    ListBlock,
    PathBlock,
    PictureBlock,
    Suggestion,
    Tone,
    printable,
)
from gamerack.core.pages.text import item_in_words
from gamerack.core.wording import icon_path
from gamerack.language import tr
from gamerack.qt import theme, widgets
from gamerack.qt.sheets.chart import Trend
from gamerack.qt.sheets.text import SheetContext
from gamerack.qt.speech import announce
from gamerack.qt.views import GameTable, make_view
from gamerack.qt.widgets import button, column, holding, label, named, reachable, row, tooltip

_PICTURE_SIZE, _SMALL_PICTURE = QSize(260, 190), QSize(160, 116)
_DISC, _NARROWEST_STEP = 44, 104
_GOLD = "#ffc53d", "#1c2336"  # and its ink


def text_to_copy(text: str) -> QWidget:
    def copy() -> None:
        QGuiApplication.clipboard().setText(text)
        copier.setText(tr("Copied"))
        announce(copier, tr("Copied"))

    line = QtWidgets.QLineEdit(printable(text), readOnly=True, cursorPosition=0)
    # Translators: a verb.
    copier = button(tr("Copy"), copy)
    return holding(row(named(line, tr("Text")), copier, grow=line))


def picture(block: PictureBlock, owner: SheetContext, captioned: bool = True) -> QWidget:
    widget, run = named(QWidget(), block.title), owner.run
    view, board = make_view(run.game, GameTable(widget, run.folder.path, lambda _: None))
    board.setFixedSize(_PICTURE_SIZE if captioned else _SMALL_PICTURE)
    board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    board.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    palette = board.palette()
    palette.setColor(palette.ColorRole.Window, QColor(theme.colours().card))
    board.setPalette(palette)
    view.show_scene(run.scene(block.state, overlay=block.overlay, dark=theme.is_dark()))
    caption = label(block.title, "muted", wrap=True)
    caption.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    widget.setLayout(column(row(board), *([caption, None] if captioned else []), spacing=2))
    return widget


class Markdown(QtWidgets.QTextEdit):
    """A page of text. It has a caret, by which a screen reader goes through its lines."""

    def __init__(self, markdown: str) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        by = Qt.TextInteractionFlag
        self.setTextInteractionFlags(by.TextSelectableByMouse | by.TextSelectableByKeyboard)
        widgets.enlarged(self, theme.LARGE, bold=False)
        # Translators: spoken for a page of text.
        named(self, tr("Text")).setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for modifier in ("Ctrl+", "Alt+", "Shift+"):
            native = widgets.native_name(f"{modifier}A").removesuffix("A")
            markdown = markdown.replace(modifier, native)
        document, features = self.document(), QTextDocument.MarkdownFeature
        document.setMarkdown(markdown, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                look = frame.format()
                look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 99))
                look.setBorder(0)
                look.setBorderCollapse(False)
                look.setCellPadding(5)
                look.setCellSpacing(0)
                look.setTopMargin(8)
                frame.setFormat(look)
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self._row = -1  # of a table, that the caret is in
        self.cursorPositionChanged.connect(self._say_the_row)

    def _say_the_row(self) -> None:
        """Say the rest of a table's row, as the caret goes down its first column alone."""
        table = (caret := self.textCursor()).currentTable()
        before, self._row = self._row, table.cellAt(caret).row() if table else -1
        if table and self._row != before:
            cells = (table.cellAt(self._row, at) for at in range(1, table.columns()))
            announce(self, "\n".join(one.firstCursorPosition().block().text() for one in cells))

    def sizeHint(self) -> QSize:
        return QSize(720, 100)


class ItemList(QWidget):
    """An item is one line; but in a narrow list, its bar and its text go on lines below."""

    def __init__(self, block: ListBlock, owner: SheetContext) -> None:
        super().__init__()
        grid, is_narrow = QGridLayout(self), owner.is_narrow
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(theme.GAP // 2 if is_narrow else theme.GAP)
        grid.setHorizontalSpacing(theme.SPACE)
        if block.title and owner.heading is not None:
            grid.addWidget(label(block.title, scale=theme.TITLE, wrap=True), 0, 0, 1, -1)
        for item in block.items:
            line = grid.rowCount()
            opens = item.opens and partial(owner.follow, item.opens)
            head = button(item.label, opens, "item") if opens else reachable(_Line(item.label))
            grid.addWidget(named(head, item_in_words(item)), line, 0)
            bar = None if item.share is None else _bar(item)
            for at, part in ((2, bar), (1, _Line(item.text, "muted") if item.text else None)):
                if part and is_narrow:
                    grid.addWidget(part, grid.rowCount(), 0, 1, -1)
                elif part:
                    grid.addWidget(part, line, at)
            grid.addWidget(label(item.value, item.tone), line, 3, Qt.AlignmentFlag.AlignRight)
            if item.trend:
                grid.addWidget(Trend(item.trend), line, 4)
            for at, one in enumerate(item.buttons, 5):
                more = button(one.label, partial(owner.follow, one), "link")
                more.setAccessibleDescription(printable(item.label))
                grid.addWidget(more, line, at)
        has_bars = any(item.share is not None for item in block.items)
        grid.setColumnStretch(0 if is_narrow else 2 if has_bars else 1, 1)
        grid.setRowStretch(grid.rowCount(), 1)


class _Line(QLabel):
    """Text that asks for one line, and wraps if the page cannot be so wide."""

    def __init__(self, text: str, style: str = "") -> None:
        super().__init__(printable(text), textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName(style)

    def sizeHint(self) -> QSize:
        return self.fontMetrics().size(0, self.text()) + QSize(2, 0)


def _bar(item: Item) -> QProgressBar:
    bar = QProgressBar(maximum=1000, textVisible=False)
    bar.setObjectName("share")
    bar.setValue(round(1000 * min(item.share or 0, 1)))
    bar.setProperty("tone", item.tone.value)
    return bar


def path(block: PathBlock, follow: Callable[[Suggestion], None]) -> QWidget:
    items = [*block.items, *filter(None, [block.goal])]
    steps = [
        _Step(one, at > 0, at + 1 < len(items), one is block.goal) for at, one in enumerate(items)
    ]
    for step, item in zip(steps, items, strict=True):
        step.clicked.connect(lambda _=False, opens=item.opens: follow(opens) if opens else None)
    return holding(widgets.Flow(*steps, spacing=0, even=True))


class _Step(QPushButton):
    """A disc on a path, with its words below, and the path's line to either side."""

    def __init__(self, item: Item, has_before: bool, has_after: bool, is_a_goal: bool) -> None:
        super().__init__(autoDefault=True)
        self._item, self._reach, self._is_a_goal = item, (-has_before, has_after), is_a_goal
        named(self, item_in_words(item)).setCursor(Qt.CursorShape.PointingHandCursor)
        words = (
            widgets.enlarged(label(item.label, wrap=True), 1),
            label(item.text, "muted", theme.CAPTION, True),
        )
        for one in words:
            one.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(lines := column(*words, None, spacing=2))
        lines.setContentsMargins(4, _DISC + 14, 4, 0)
        self.setSizePolicy(words[0].sizePolicy())

    def sizeHint(self) -> QSize:
        return QSize(_NARROWEST_STEP, _DISC)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, centre = theme.colours(), QPointF(self.width() / 2, _DISC / 2 + 5)
        fills = {Tone.GOOD: (look.good, "done"), Tone.STRONG: (look.accent, "play")}
        fill, sign = fills.get(self._item.tone, (look.well, ""))
        is_lit = sign == "play" or self.underMouse()
        ring = look.text if self.hasFocus() else look.tint if is_lit else ""
        ink = look.on_accent
        if self._is_a_goal and self._item.tone is not Tone.STRONG:
            fill, ink = _GOLD if sign else (look.well, look.muted)
        sign = "star" if self._is_a_goal else sign
        with widgets.painting(self) as painter:
            painter.setPen(QPen(QColor(look.line), 2))
            left, right = (centre + QPointF(way * centre.x(), 0) for way in self._reach)
            painter.drawLine(left, right)
            painter.setPen(QPen(QColor(ring), 5) if ring else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(fill))
            painter.drawEllipse(centre, _DISC / 2 + 2 * bool(ring), _DISC / 2 + 2 * bool(ring))
            if sign:
                box = QRect(0, 0, theme.ICON_SIZE, theme.ICON_SIZE)
                box.moveCenter(centre.toPoint())
                theme.line_icon(icon_path(sign), ink).paint(painter, box)


class Calendar(QWidget):
    def __init__(self, block: CalendarBlock, follow: Callable[[Suggestion], None]) -> None:
        super().__init__()
        self._block, self._follow, self._month = block, follow, block.today.replace(day=1)
        self._title, self._days = label(scale=theme.TITLE), QGridLayout()
        self._days.setSpacing(3)
        earlier = named(button("\u2039", partial(self._turn, -1)), tr("Earlier month"))
        self._later = named(button("\u203a", partial(self._turn, 31)), tr("Later month"))
        self.setLayout(column(row(earlier, None, self._title, None, self._later), self._days))
        self._turn(0)

    def _turn(self, days: int) -> None:
        self._month = month = (self._month + timedelta(days=days)).replace(day=1)
        self._title.setText(language.day(month, "%B %Y", "yMMMM"))
        self._later.setEnabled(month < self._block.today.replace(day=1))
        widgets.empty(self._days)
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
