"""The host's commands and a game's own actions, as menus, shortcuts and toolbar buttons."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QMainWindow, QMenu, QMenuBar, QWidget

from gamerack.api import Action
from gamerack.core.commands import Do, shortcuts_for
from gamerack.core.control.controller import Controller
from gamerack.core.wording import icon_path
from gamerack.language import tr, tr_in
from gamerack.plugins.requirements import HOST_KEYS, action_keys, key_clashes, plain_key
from gamerack.qt.widgets import Tool, add_action, column, native_name, no_mnemonic, with_mnemonic

_GAME_MENU = (
    (Do.NEW, Do.RESTART, Do.RESUME, Do.SAVED_GAMES, Do.PAUSE),
    (Do.UNDO, Do.REDO),  # and then the game's own actions
    (Do.HALL, Do.STATISTICS, Do.REVIEW, Do.RECENT_GAMES, Do.OPEN_REPLAY),
    (Do.HELP, Do.OTHER_GAMES, Do.QUIT),
)
_RAIL = (Do.UNDO, Do.REDO, None, Do.HALL, Do.STATISTICS, Do.HELP)


class Menus:
    """A window's actions. `keys` lists the shortcuts that work; `clashes` those that had to go."""

    def __init__(
        self, window: QMainWindow, controller: Controller, view: QWidget, levels: QMenu | None
    ) -> None:
        self._window, self._controller, game = window, controller, controller.run.game
        self._by_word = {one.word: one for one in game.actions}
        keys = [(one.text(), key.toString()) for one in view.actions() for key in one.shortcuts()]
        self.view_clashes = key_clashes(keys)
        self.clashes = key_clashes(action_keys(game)) + self.view_clashes
        board_keys = game.grid.key_labels if game.grid and not game.widget else None
        self.keys = {label: key for key, label in (board_keys or {}).items()}
        self.host = {
            do: self._add(one.label, partial(controller.do, do), *one.keys)
            for do, one in shortcuts_for(game, (key for _, key in keys)).items()
        }
        choose = partial(controller.attempt, controller.choose_level)
        for level in game.levels:
            self._add(level.label, partial(choose, level), *_free(level.key))
        self.own = {one.word: self._add_own(one) for one in game.actions if one.label}
        for action in view.actions():
            action.setShortcuts([key for key in action.shortcuts() if _free(key.toString())])
        window.addActions(view.actions())
        window.setMenuBar(self._bar(view, levels))
        self.beside_level = [
            (self.own[one.word], one.icon)
            for one in game.actions
            if one.with_levels and one.icon and one.label
        ]
        self.record_tools: list[Tool] = []
        self.rail = self._rail(view)

    def _add(self, label: str, then: Callable[[], object], *keys: str) -> QAction:
        if keys:
            self.keys[label] = ", ".join(map(native_name, keys))
        return add_action(self._window, label, then, *keys)

    def _add_own(self, own: Action[Any]) -> QAction:
        def activate() -> None:
            action.setChecked(self._controller.left_on is own)  # until the game has answered
            self._controller.attempt(self._controller.activate, own)

        action = self._add(own.label, activate, *_free(own.key))
        action.setCheckable(own.stays)
        return action

    def _bar(self, view: QWidget, levels: QMenu | None) -> QMenuBar:
        # R, N, H, P, C, Q and F are the Alt keys, so the mnemonics are G and E.
        bar, actions = QMenuBar(), self._by_word
        menu = _add_menu(bar, with_mnemonic(tr_in("menu", "Game"), "G"))
        for group in _GAME_MENU:
            menu.addSeparator()
            menu.addActions([self.host[do] for do in group])
            if Do.UNDO in group:
                own = (word for word in self.own if not (levels and actions[word].with_levels))
                menu.addActions([self.own[word] for word in own])
            if Do.UNDO in group and view.actions():
                _add_menu(menu, no_mnemonic(tr_in("menu", "Board"))).addActions(view.actions())
        if levels:
            menu.insertMenu(self.host[Do.RESUME], levels)
        preferences = [self.host[Do.PREFERENCES], self.host[Do.FULL_SCREEN]]
        _add_menu(bar, with_mnemonic(tr("Preferences"), "E")).addActions(preferences)
        return bar

    def _rail(self, view: QWidget) -> QBoxLayout:
        icons = [(one, one.data()) for one in view.actions()]
        icons += [(one, self._by_word[word].icon) for word, one in self.own.items()]
        shown = (one for one in icons if one not in self.beside_level)
        own = (Tool(action, icon) for action, icon in shown if isinstance(icon, Path))
        hosts = {do: do and Tool(self.host[do], icon_path(do.name.lower())) for do in _RAIL}
        self.record_tools = [tool for do in (Do.HALL, Do.STATISTICS) if (tool := hosts[do])]
        return column(*own, *hosts.values(), spacing=2)


def _add_menu(parent: QMenu | QMenuBar, title: str) -> QMenu:
    """Add a menu. For one that Qt made itself, PySide would load every kind of widget."""
    parent.addMenu(menu := QMenu(title, parent))
    return menu


def _free(key: str) -> list[str]:
    """Give a game's key, unless the host has it: Qt fires neither of two actions that share one."""
    return [key] if key and plain_key(key) not in HOST_KEYS else []
