"""A sheet's blocks as widgets, one above another."""

from collections.abc import Sequence
from typing import assert_never

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QComboBox, QSizePolicy, QTabBar, QWidget

from gamerack import api
from gamerack.api import Block, printable
from gamerack.core.pages.text import width_of
from gamerack.qt import theme
from gamerack.qt.facts import Facts
from gamerack.qt.sheets.calendar import Calendar
from gamerack.qt.sheets.chart import Chart
from gamerack.qt.sheets.lists import ItemList
from gamerack.qt.sheets.owner import Owner
from gamerack.qt.sheets.table import table_widget
from gamerack.qt.sheets.text import text_widget
from gamerack.qt.views import GameTable, make_view
from gamerack.qt.widgets import column, holding, label, named, no_mnemonic, row

_PICTURE_SIZE = QSize(260, 190)
_LONGEST_TABS = 36  # in characters; longer choices get a drop-down list


class Blocks(QWidget):
    """Shows some blocks. When they change, it keeps the widget of each that is still the same."""

    def __init__(self, owner: Owner, blocks: Sequence[Block] = ()) -> None:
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


def _widget(block: Block, owner: Owner) -> QWidget:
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


def _columns(block: api.ColumnsBlock, owner: Owner) -> QWidget:
    if owner.is_narrow:
        return Blocks(owner, block.blocks)
    layout = row()
    for one in block.blocks:
        layout.addWidget(_widget(one, owner), stretch=not isinstance(one, api.PictureBlock))
    return holding(layout)


def _picture(block: api.PictureBlock, owner: Owner) -> QWidget:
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


def _choice(block: api.ChoiceBlock, owner: Owner) -> QWidget:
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
