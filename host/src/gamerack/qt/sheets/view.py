"""A sheet's blocks as widgets, one above another; and as a panel beside the board."""

from collections.abc import Sequence
from typing import assert_never

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QComboBox, QFrame, QSizePolicy, QTabBar, QWidget

from gamerack import api
from gamerack.api import Block, Sheet, TextBlock, printable
from gamerack.core.control.controller import Controller
from gamerack.core.pages.text import width_of
from gamerack.qt import theme
from gamerack.qt.bars import Facts, Suggestions
from gamerack.qt.sheets.blocks import Calendar, ItemList, SheetContext, text_widget
from gamerack.qt.sheets.chart import Chart
from gamerack.qt.sheets.table import table_widget
from gamerack.qt.speech import announce
from gamerack.qt.views import GameTable, make_view
from gamerack.qt.widgets import column, holding, label, named, no_mnemonic, row, scrolling

_PICTURE_SIZE = QSize(260, 190)
_LONGEST_TABS = 36  # in characters; longer choices get a drop-down list
_WIDTH, _WIDTH_FOR_TEXT = 270, 240  # the second is for each unit of the text's scale


class Blocks(QWidget):
    """Shows some blocks. When they change, it keeps the widget of each that is still the same."""

    def __init__(self, owner: SheetContext, blocks: Sequence[Block] = ()) -> None:
        super().__init__()
        self._owner = owner
        self._shown: list[tuple[Block, QWidget]] = []
        self._layout = column(None)
        self.setLayout(self._layout)
        self.show_blocks(blocks)

    def show_blocks(self, blocks: Sequence[Block]) -> None:
        old, self._shown = self._shown, []
        for at, block in enumerate(blocks):
            was, widget = old[at] if at < len(old) else (None, None)
            if isinstance(block, api.FactsBlock) and isinstance(widget, Facts):
                widget.show_items(block.items)  # live figures change with every click
            elif widget is None or block != was:
                widget = _widget(block, self._owner)
                # Tabs at the end take the spare room, so that nothing above them moves.
                ends_in_tabs = isinstance(block, api.ChoiceBlock) and at == len(blocks) - 1
                self._layout.insertWidget(at, widget, stretch=ends_in_tabs or _expands(widget))
                widget.show()  # now, so that it counts in the size of its dialog
            self._shown.append((block, widget))
        for widget in {one for _, one in old} - {one for _, one in self._shown}:
            self._layout.removeWidget(widget)
            widget.hide()
            widget.deleteLater()
        expands = any(_expands(widget) for _, widget in self._shown)
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Preferred, policy.Expanding if expands else policy.Preferred)


def _widget(block: Block, owner: SheetContext) -> QWidget:
    match block:
        case api.TextBlock():
            return text_widget(block, owner.scale)
        case api.FactsBlock():
            facts = Facts(scale=1.4, columns=2 if owner.is_narrow else 0)
            facts.show_items(block.items)
            return facts
        case api.ListBlock():
            return ItemList(block, owner.follow, owner.is_narrow)
        case api.TableBlock():
            return table_widget(block, owner)
        case api.ChartBlock():
            return Chart(block)
        case api.CalendarBlock():
            return Calendar(block, owner.follow)
        case api.PictureBlock():
            return _picture(block, owner)
        case api.ChoiceBlock():
            return _choice(block, owner)
        case api.ColumnsBlock():
            return _columns(block, owner)
        case _:
            assert_never(block)


def _expands(widget: QWidget) -> bool:
    return widget.sizePolicy().verticalPolicy() is QSizePolicy.Policy.Expanding


def _columns(block: api.ColumnsBlock, owner: SheetContext) -> QWidget:
    if owner.is_narrow:
        return Blocks(owner, block.blocks)
    layout = row()
    for one in block.blocks:
        layout.addWidget(_widget(one, owner), stretch=not isinstance(one, api.PictureBlock))
    return holding(layout)


def _picture(block: api.PictureBlock, owner: SheetContext) -> QWidget:
    widget, run = named(QWidget(), block.title), owner.run
    view, board = make_view(run.game, GameTable(widget, run, lambda _: None))
    board.setFixedSize(_PICTURE_SIZE)
    board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    board.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    view.show_scene(run.scene(block.state, overlay=block.overlay, dark=theme.is_dark()))
    caption = label(block.title, "muted", wrap=True)
    caption.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    widget.setLayout(column(row(board), caption, None, spacing=2))
    return widget


def _choice(block: api.ChoiceBlock, owner: SheetContext) -> QWidget:
    labels, content = list(block.options), Blocks(owner)

    def show(at: int) -> None:
        owner.chosen[block.title], owner.selected_table = labels[at], None
        owner.row_selected(None)
        content.show_blocks(block.options[labels[at]])
        widget.setSizePolicy(content.sizePolicy())

    chooser: QTabBar | QComboBox
    if len(labels) > 1 and sum(map(width_of, labels)) <= _LONGEST_TABS:
        chooser = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        for text in labels:
            chooser.addTab(no_mnemonic(text))
        changed = chooser.currentChanged
    else:
        chooser = QComboBox(minimumContentsLength=1)
        chooser.addItems([printable(text) for text in labels])
        changed = chooser.currentIndexChanged
    widget = holding(column(named(chooser, block.title), content))
    chosen = owner.chosen.get(block.title, block.chosen)
    chooser.setCurrentIndex(labels.index(chosen) if chosen in labels else 0)
    show(chooser.currentIndex())
    changed.connect(show)
    changed.connect(lambda _: owner.changed())
    return widget


class Panel(QFrame):
    """A click on it leaves the keys with the board. With a `scale`, it is meant to be read."""

    def __init__(self, controller: Controller, scale: float) -> None:
        super().__init__()
        self.scale = scale
        self.setFixedWidth(round(_WIDTH_FOR_TEXT * scale) if scale > 1 else _WIDTH)
        self._title = label(scale=1.3 * scale**0.5, wrap=True)
        self._blocks = Blocks(
            SheetContext(
                controller.run, controller.worker, controller.follow, is_narrow=True, scale=scale
            )
        )
        self._buttons = Suggestions(controller.follow)
        self._below = column(self._blocks, spacing=round(12 * scale))
        content = holding(layout := column(self._below))
        if scale > 1:  # the words stay together at the top, however tall the window is
            layout.addStretch(1)
        self.setLayout(column(self._title, scrolling(content), self._buttons, margins=(4, 6)))
        self._texts: list[str] = []

    def hold(self, widget: QWidget) -> None:
        """Show a widget of the window's own below the sheet's blocks."""
        self._below.addWidget(widget)

    def show_sheet(self, sheet: Sheet) -> None:
        self._title.setText(printable(sheet.title))
        self._title.setVisible(bool(sheet.title))
        self._blocks.show_blocks(sheet.blocks)
        self._buttons.offer(sheet.buttons, "primary")
        texts = [one.spoken or one.text for one in sheet.blocks if isinstance(one, TextBlock)]
        if self.scale > 1:
            announce(self.window(), "\n".join(one for one in texts if one not in self._texts))
        self._texts = texts
