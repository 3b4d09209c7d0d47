"""A sheet that takes over the window, under the tabs of its place."""

from functools import partial

from PySide6.QtGui import QAccessible, QResizeEvent
from PySide6.QtWidgets import QTextEdit, QWidget

from gamerack.api import CardBlock, FactsBlock, Sheet, TextBlock, Tone, printable
from gamerack.core.commands import Builtin, Callback
from gamerack.core.control.controller import Controller
from gamerack.core.control.places import Stop
from gamerack.core.pages.text import item_in_words
from gamerack.language import tr
from gamerack.qt import widgets
from gamerack.qt.places.panel import WorkSign
from gamerack.qt.places.play import back_button
from gamerack.qt.sheets.text import SheetContext
from gamerack.qt.sheets.view import Blocks, Columns, chooser
from gamerack.qt.speech import announce, give_role, pass_over_labels, set_words
from gamerack.qt.theme import HEADING, SPACE
from gamerack.qt.widgets import Flow, Segments, button, column, holding, label, reachable

_WIDEST = 1400


class PageView(QWidget):
    """Follows one stop. It lasts as long as that does, and so do its scrolling and its filters."""

    def __init__(self, controller: Controller, stop: Stop, body: QWidget | None = None) -> None:
        super().__init__()
        give_role(self, QAccessible.Role.Grouping)  # so that its name is heard on the way in
        self._controller, self.stop = controller, stop
        self._sheet: Sheet | None = None
        self._title, self._tabs = reachable(label(scale=HEADING)), column()
        self._shown_tabs: tuple[list[Callback], int] = [], 0
        self._tab_bar: QWidget | None = None
        self._shown_buttons: object = None
        context = SheetContext.of(controller, stop.sheet.title if stop.sheet else "")
        self._blocks, self._aside = Blocks(context), Blocks(context._replace(is_narrow=True))
        self.area = widgets.scrolling(body or Columns([self._blocks, self._aside], [11, 4]))
        pass_over_labels(self.area)
        self._buttons, self._said = Flow(), reachable(label(style="strong", wrap=True))
        self.work = WorkSign(controller.worker, controller.cancel)
        top = Flow(
            back_button(controller),
            holding(column(self._title, self._tabs, spacing=0)),
            holding(self._buttons),
            spacing=SPACE,
            last_to_the_right=True,
        )
        self._layout = column(top, self._said, self.work, self.area, spacing=SPACE, grow=self.area)
        self.setLayout(self._layout)
        self._body = body
        self.setFocusProxy(self.area)
        self._aside.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        spare = max(self.width() - _WIDEST, 0) // 2
        self._layout.setContentsMargins(spare, 0, spare, 0)

    def follow(self) -> bool:
        """Draw the stop as it is now. Returns whether the keys need somewhere to begin."""
        stop, controller = self.stop, self._controller
        sheet = stop.sheet or Sheet(title=stop.place.label)
        tabs, at = controller.places.tabs(stop, controller.open)
        title = tabs[at].label if tabs else sheet.title
        self._title.setText(printable(title))
        self._title.setVisible(not tabs)
        # Translators: spoken on arriving at a page, as in "Progress: Expert".
        whole = tr("{label}: {value}", label=stop.place.label, value=title)
        widgets.named(self, whole if stop.page and title != stop.place.label else title)
        self._show_tabs(tabs, at)
        set_words(self._said, "\n".join(controller.said))
        self._said.setVisible(bool(controller.said))
        self._show_buttons(sheet)
        old, self._sheet = self._sheet, stop.sheet
        if stop.sheet is not old:
            focused = self.window().focusWidget()
            was_shown = focused and self.isAncestorOf(focused) and focused.isVisible()
            self._blocks.show_blocks(sheet.blocks)
            self._aside.show_blocks(sheet.aside)
            if was_shown and not focused.isVisible():  # Qt has passed it to whatever came next
                self.area.setFocus()
            self._aside.setVisible(bool(sheet.aside))
        # If it has only grown, the player may be using it.
        is_new = not (old and old.blocks[:1] == sheet.blocks[:1]) or self.area.hasFocus()
        return bool(self._body or (stop.sheet and is_new))

    def _show_buttons(self, sheet: Sheet) -> None:
        way_back = self._controller.way_back()
        if (wanted := (way_back, sheet.buttons, bool(sheet.blocks))) == self._shown_buttons:
            return
        self._shown_buttons = wanted
        widgets.empty(self._buttons)
        cards = (one for one in sheet.blocks if isinstance(one, CardBlock))
        has_a_lead = any(one.tone is Tone.STRONG for one in cards)
        for at, one in enumerate(filter(None, [way_back, *sheet.buttons])):
            style = "" if at or (has_a_lead and not way_back) else "primary"
            style = "link" if self.stop.page is Builtin.STATISTICS else style
            self._buttons.addWidget(button(one.label, partial(self._follow, at), style))

    def _follow(self, at: int) -> None:
        """Follow a button as it is now: one with the same label may lead to another board."""
        sheet = self._sheet or Sheet(title="")
        self._controller.follow([*filter(None, [self._controller.way_back()]), *sheet.buttons][at])

    def _show_tabs(self, tabs: list[Callback], at: int) -> None:
        (old, was), self._shown_tabs = self._shown_tabs, (tabs, at)
        if tabs != old:
            widgets.empty(self._tabs)
            self._tab_bar = None
            if tabs:
                labels = [one.label for one in tabs]
                self._tab_bar = chooser(self.stop.place.label, labels, at, self._turn)
                self._tabs.addWidget(self._tab_bar)
        elif at != was and isinstance(self._tab_bar, Segments):
            self._tab_bar.show_chosen(at)

    def _turn(self, at: int) -> None:
        self._shown_tabs[0][at].call()

    def take_the_keys(self) -> None:
        """Put the focus where a player at the keyboard would begin, unless it is on the tabs."""
        tabs = self._tab_bar
        is_on_the_tabs = tabs and tabs.isAncestorOf(self.window().focusWidget() or self)
        if is_on_the_tabs or not self.isVisible():
            return
        parts = [one for one in self.findChildren(QWidget) if one.isVisibleTo(self)]
        lists = (one for one in parts if one.inherits("QTableView") or isinstance(one, QTextEdit))
        mains = (one for one in parts if one.objectName() == "primary")
        rest = tabs.group.checkedButton() if isinstance(tabs, Segments) else tabs or self._title
        (first := self._body or next(lists, None) or next(mains, None) or rest or self).setFocus()
        for head in (self._sheet.blocks if self._sheet else ())[:2]:  # it is far from the focus
            if isinstance(head, FactsBlock):
                announce(self, " ".join(map(item_in_words, head.items)))
            elif isinstance(head, TextBlock) and self.stop.page is Builtin.STATISTICS:
                announce(self, head.text)
        if isinstance(first, QTextEdit):  # Orca says nothing on coming to one
            announce(self, f"{self.accessibleName()}\n{first.textCursor().block().text()}")
