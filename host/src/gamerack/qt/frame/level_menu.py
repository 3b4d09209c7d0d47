"""The menu of a game's levels, and of the choices that go with them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from gamerack.core.control.chooser import MenuEntry
from gamerack.core.control.controller import Controller
from gamerack.language import tr
from gamerack.qt.widgets import add_action, native_name, no_mnemonic, tooltip


class LevelMenu(QMenu):
    """Fills itself as it opens, since the choices may have changed."""

    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(no_mnemonic(tr("Level")), parent)
        self._controller = controller
        self.setObjectName("levels")
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        for made in self.findChildren(QMenu) + self.findChildren(QActionGroup):
            made.deleteLater()
        self.clear()
        for at, entries in enumerate(self._controller.level_menu()):
            self._add(self, entries, one_of=at == 0)
            self.addSeparator()

    def _add(self, menu: QMenu, entries: Sequence[MenuEntry], one_of: bool) -> None:
        """Add entries, as one choice or each by itself. A key is only shown: the window has it."""
        menu.setToolTipsVisible(True)
        group = QActionGroup(menu)
        for entry in entries:
            if entry.entries:
                submenu = menu.addMenu(no_mnemonic("    " * one_of + entry.label))
                self._add(submenu, entry.entries, one_of=True)
                continue
            text = entry.label
            if menu is not self and entry.help:  # a tooltip alone would be missed
                text = tr("{label}: {value}", label=entry.label, value=entry.help)
            action = add_action(menu, text, partial(self._controller.attempt, entry.call))
            action.setText(f"{action.text()}\t{native_name(entry.key)}".rstrip())
            action.setCheckable(entry.chosen is not None)
            action.setChecked(bool(entry.chosen))
            action.setToolTip(tooltip(entry.help))
            if one_of:
                group.addAction(action)
