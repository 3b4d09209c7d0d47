"""A sheet's blocks as widgets, one above another; and the blocks that hold others."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import assert_never

from PySide6 import QtWidgets
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from gamerack import api
from gamerack.api import Block, FactsBlock, TextStyle
from gamerack.api._tiles import width_of
from gamerack.qt.sheets.text import Facts, SheetContext, paragraph
from gamerack.qt.theme import CAPTION, GAP, HEADING, PADDING, SPACE, TITLE
from gamerack.qt.widgets import (
    Flow,
    Segments,
    button,
    column,
    empty,
    holding,
    label,
    named,
    reachable,
    row,
)

_LONGEST_SEGMENTS = 64  # in characters; longer choices get a drop-down list
_NARROWEST_COLUMN, _NARROWEST_LEAD = 220, 580


class Blocks(QWidget):
    """Shows some blocks. When they change, it keeps the widget of each that is still the same."""

    def __init__(self, owner: SheetContext, blocks: Sequence[Block] = ()) -> None:
        super().__init__()
        self._owner = owner
        self._shown: list[tuple[Block, QWidget]] = []
        self.lines = column(spacing=round(GAP * owner.scale) if owner.in_card else SPACE)
        self.lines.addStretch(0)
        self.setLayout(self.lines)
        self.show_blocks(blocks)

    def scale_to(self, scale: float) -> None:
        """Give the text another size. That empties it, as no widget can be kept."""
        if scale != self._owner.scale:
            self._owner = self._owner._replace(scale=scale)
            self.lines.setSpacing(round(GAP * scale))
            self.show_blocks(())

    def show_blocks(self, blocks: Sequence[Block]) -> None:
        old, self._shown = self._shown, []
        for _, gone in old[len(blocks) :]:
            self._remove(gone)
        for at, block in enumerate(blocks):
            was, widget = old[at] if at < len(old) else (None, None)
            if isinstance(block, FactsBlock) and isinstance(widget, Facts) and widget.fits(block):
                widget.show_items(block.items)  # live figures change with every click
            elif isinstance(block, api.ChoiceBlock) and isinstance(widget, Choice):
                widget.show_block(block)
            elif widget is None or block != was:
                if widget:  # first, or the places of those below would be out by one
                    self._remove(widget)
                widget = widget_of(block, self._owner)
                self.lines.insertWidget(at, widget, stretch=expands(widget))
            self._shown.append((block, widget))
        policy = self.sizePolicy()
        grows = any(expands(widget) for _, widget in self._shown)
        self.lines.setStretch(len(self._shown), not grows)
        policy.setVerticalPolicy(policy.Policy.Expanding if grows else policy.Policy.Preferred)
        self.setSizePolicy(policy)

    def _remove(self, widget: QWidget) -> None:
        self.lines.removeWidget(widget)
        widget.hide()
        widget.deleteLater()


def widget_of(block: Block, owner: SheetContext) -> QWidget:
    match block:
        case api.TextBlock(style=TextStyle.PLAIN | TextStyle.LEAD | TextStyle.QUIET):
            return paragraph(block, owner.scale)
        case FactsBlock():
            return Facts(block.items, owner)
        case api.CardBlock():
            return _card(block, owner)
        case api.ChoiceBlock():
            return Choice(block, owner)
        case api.ColumnsBlock() if owner.is_narrow:
            return Blocks(owner, block.blocks)
        case api.ColumnsBlock():
            return Columns([widget_of(one, owner) for one in block.blocks])
    from gamerack.qt.sheets import blocks, chart, table  # which a first screen can spare

    match block:
        case api.TextBlock(style=TextStyle.MARKDOWN):
            made: QWidget = blocks.Markdown(block.text)
        case api.TextBlock():
            made = blocks.text_to_copy(block.text)
        case api.ListBlock():
            made = blocks.ItemList(block, owner)
        case api.PathBlock():
            made = blocks.path(block, owner.follow)
        case api.TableBlock():
            made = table.table_widget(block, owner)
        case api.ChartBlock():
            made = chart.Chart(block)
        case api.CalendarBlock():
            made = blocks.Calendar(block, owner.follow)
        case api.PictureBlock():
            made = blocks.picture(block, owner)
        case _:
            assert_never(block)
    return made if owner.in_card else _sized_like(made, _on_a_card(column(made)))


def expands(widget: QWidget) -> bool:
    return widget.sizePolicy().verticalPolicy() is QSizePolicy.Policy.Expanding


def _on_a_card(layout: QBoxLayout) -> QWidget:
    layout.setContentsMargins(PADDING, SPACE + 2, PADDING, SPACE + 2)
    return holding(layout, "card")


def _sized_like(inner: QWidget, outer: QWidget) -> QWidget:
    outer.setSizePolicy(outer.sizePolicy().horizontalPolicy(), inner.sizePolicy().verticalPolicy())
    return outer


def _card(block: api.CardBlock, owner: SheetContext) -> QWidget:
    """Make a card. A strong one leads its page, with its picture and its button at its sides."""
    leads, inner = block.tone is api.Tone.STRONG, owner._replace(in_card=True)
    is_wide = leads and not owner.is_narrow
    pictures = [one for one in block.blocks[:1] if is_wide and isinstance(one, api.PictureBlock)]
    title = reachable(label(block.title, scale=HEADING if is_wide else TITLE, wrap=True))
    body = Blocks(inner, block.blocks[len(pictures) :])
    top, caption = row(title, grow=title), label(block.caption, "muted", CAPTION)
    words = column(top, body, spacing=GAP // 2, grow=body if expands(body) else None)
    if owner.heading is None:  # a choice above it has its title
        title.hide()
    if block.caption:
        words.insertWidget(0, caption) if leads or owner.is_narrow else top.addWidget(caption)
    buttons = [
        button(one.label, partial(owner.follow, one), "primary" if leads and not at else "")
        for at, one in enumerate(block.buttons)
    ]
    if is_wide:
        from gamerack.qt.sheets.blocks import picture

        middle = column(None, words, None)
        left = [picture(one, inner, captioned=False) for one in pictures]
        parts = row(*left, middle, spacing=PADDING, grow=middle), row(*buttons)
        return _on_a_card(column(Columns([holding(one) for one in parts], [1, 0], _NARROWEST_LEAD)))
    if buttons:
        words.addSpacing(GAP // 2)
        words.addStretch()
        words.addLayout(Flow(*buttons, even=owner.is_narrow))
    return _sized_like(body, holding(words) if owner.in_card else _on_a_card(words))


class Columns(QWidget):
    """Stands widgets side by side; or under the `least` width, one above another."""

    def __init__(
        self, parts: Sequence[QWidget], shares: Sequence[int] = (), least: int = 0
    ) -> None:
        super().__init__()
        self._layout = row(*parts, spacing=SPACE)
        self._shares = shares or [1] * len(parts)
        self._least = least or _NARROWEST_COLUMN * sum(self._shares) // min(self._shares, default=1)
        self.setLayout(self._layout)
        self._arrange(is_wide=True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(is_wide=self.width() >= self._least)

    def _arrange(self, is_wide: bool) -> None:
        ways = QBoxLayout.Direction
        self._layout.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
        for at, share in enumerate(self._shares):
            self._layout.setStretch(at, share * is_wide)


def chooser(title: str, labels: Sequence[str], at: int, picked: Callable[[int], object]) -> QWidget:
    """Make the control for a choice: segments, or a drop-down list if they would be too long."""
    if len(labels) == 1:
        return reachable(label(labels[0], scale=TITLE))
    if sum(map(width_of, labels)) <= _LONGEST_SEGMENTS:
        segments = Segments(title, labels, picked)
        segments.show_chosen(at)
        return segments
    box = named(QtWidgets.QComboBox(), title)
    box.addItems([api.printable(text) for text in labels])
    box.setCurrentIndex(at)
    box.currentIndexChanged.connect(picked)
    return box


class Choice(QWidget):
    """Shows one option. Given more options, it keeps the widgets of the one in view."""

    def __init__(self, block: api.ChoiceBlock, owner: SheetContext) -> None:
        super().__init__()
        is_a_card = not owner.in_card and all(
            len(one) == 1 and getattr(one[0], "title", "") == name
            for name, one in block.options.items()
        )  # then the choice is the title of what it shows
        self._owner, self._top = owner, Flow()
        self._content = Blocks(owner._replace(in_card=True, heading=None) if is_a_card else owner)
        spacing = GAP if is_a_card else SPACE
        layout = column(self._top, self._content, spacing=spacing, grow=self._content)
        self.setLayout(column(_on_a_card(layout)) if is_a_card else layout)
        self._labels: list[str] = []
        self.show_block(block)

    def show_block(self, block: api.ChoiceBlock) -> None:
        self.block, labels = block, list(block.options)
        chosen = self._owner.chosen.get(block.title, block.chosen)
        at = labels.index(chosen) if chosen in labels else 0
        if labels != self._labels:
            self._labels = labels
            empty(self._top)
            self._top.addWidget(chooser(block.title, labels, at, self._pick))
        self._show(at)

    def _pick(self, at: int) -> None:
        self._owner.chosen[self.block.title] = self._labels[at]
        self._show(at)

    def _show(self, at: int) -> None:
        self._content.show_blocks(self.block.options[self._labels[at]])
        _sized_like(self._content, self)
