"""A game's actions in the window: their keys, and which stand in the menus or among the tools."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from gamerack.api import Action
from gamerack.core.commands import Builtin, shortcuts_for
from gamerack.core.control.controller import Controller
from gamerack.core.run.settings import FOLD
from gamerack.core.wording import icon_path
from gamerack.language import tr, tr_in
from gamerack.plugins.discovery import HOST_KEYS, action_keys, key_clashes, plain_key
from gamerack.qt.widgets import add_action, native_name

_GAME_MENU = (
    (Builtin.NEW, Builtin.RESTART, Builtin.LEVEL, Builtin.SAVED_GAMES),
    (Builtin.UNDO, Builtin.REDO),  # and then the game's own actions
    (Builtin.REVIEW, Builtin.HALL),
    (Builtin.OTHER_GAMES, Builtin.QUIT),
)
_PREFERENCES_MENU = (Builtin.PREFERENCES, Builtin.FOLD, Builtin.FULL_SCREEN)
_FOR_THE_BOARD = (Builtin.PAUSE, Builtin.NEXT_STEP, Builtin.PREVIOUS_STEP)


class Menus:
    """`keys` lists the shortcuts that work, and `clashes` those that had to go.

    The keys of the actions `for_the_board` work only in the widget that those are added to.
    """

    def __init__(self, screen: QWidget, controller: Controller, view: QWidget) -> None:
        self._screen, self._controller, game = screen, controller, controller.run.game
        keys = [(one.text(), key.toString()) for one in view.actions() for key in one.shortcuts()]
        self.view_clashes = key_clashes(keys)
        self.clashes = key_clashes(action_keys(game)) + self.view_clashes
        board_keys = game.grid.key_labels if game.grid and not game.widget else None
        self.keys = {label: key for key, label in (board_keys or {}).items()}
        if game.grid and game.grid.drag and not game.widget:
            self.keys[tr("Stretch over several cells; or drag")] = tr("Shift and the arrows")
        self.host = {
            do: self._add(one.label, partial(controller.do, do), *one.keys)
            for do, one in shortcuts_for(game, (key for _, key in keys)).items()
        }
        self.host[Builtin.FOLD].setCheckable(True)
        choose = partial(controller.attempt, controller.choose_level)
        for level in game.levels:
            self._add(level.label, partial(choose, level), *_free(level.key))
        self.own = {one.word: (one, self._add_own(one)) for one in game.actions if one.label}
        for action in view.actions():
            action.setShortcuts([key for key in action.shortcuts() if _free(key.toString())])
            if action.shortcuts():
                self.keys[action.text()] = ", ".join(map(native_name, action.shortcuts()))
        elsewhere = {word for place in game.places for word in (*place.pages, *place.actions)}
        here = [
            (action, one.icon)
            for one, action in self.own.values()
            if not (one.word in elsewhere or one.with_levels)
        ]
        here += [(action, action.data()) for action in view.actions()]
        self.tools = [(action, icon) for action, icon in here if isinstance(icon, Path)]
        listed = [
            one
            for one, icon in here
            if not isinstance(icon, Path) and one.priority() is not QAction.Priority.LowPriority
        ]
        self.for_the_board = [
            *view.actions(),
            *(one for one, _ in self.tools),
            *map(self.host.__getitem__, _FOR_THE_BOARD),
        ]
        for action in self.for_the_board:
            screen.removeAction(action)
        screen.addActions([one for one in view.actions() if one.objectName()])  # pages use these
        self.tools += [
            (self.host[do], icon_path(do.name.lower())) for do in (Builtin.UNDO, Builtin.PAUSE)
        ]
        self.bar = self._bar(listed)

    def follow(self) -> None:
        """Enable and tick the actions, as the game and the place now are."""
        controller, host, play = self._controller, self.host, self._controller.run.play
        host[Builtin.UNDO].setEnabled(controller.can_undo)
        host[Builtin.REDO].setEnabled(play.can_redo)
        host[Builtin.PAUSE].setEnabled(not (play.status.over or controller.is_untimed))
        host[Builtin.FOLD].setChecked(controller.run.settings.is_on(FOLD))
        is_watching = bool(controller.places.here and controller.places.here.replay)
        for one, action in self.own.values():
            if one.stays or one.in_viewer:
                action.setChecked(controller.left_on is one)
                action.setEnabled(not is_watching)  # the viewer has their keys

    def _add(self, label: str, then: Callable[[], object], *keys: str) -> QAction:
        if keys:
            self.keys[label] = ", ".join(map(native_name, keys))
        return add_action(self._screen, label, then, *keys)

    def _add_own(self, own: Action[Any]) -> QAction:
        def activate() -> None:
            action.setChecked(self._controller.left_on is own)  # until the game has answered
            self._controller.attempt(self._controller.activate, own)

        action = self._add(own.label, activate, *_free(own.key))
        action.setCheckable(own.stays)
        return action

    def _bar(self, own: list[QAction]) -> QMenuBar:
        # R, N, H, P, C, Q and F are the Alt keys, so the mnemonics are G and E.
        bar = QMenuBar(nativeMenuBar=False)  # a native one has no corner
        menu = _add_menu(bar, tr_in("menu bar", "&Game"))
        for group in _GAME_MENU:
            menu.addSeparator()
            menu.addActions([self.host[do] for do in group if do in self.host])
            menu.addActions(own if Builtin.UNDO in group else [])
        menu = _add_menu(bar, tr_in("menu bar", "Pr&eferences"))
        menu.addActions([self.host[do] for do in _PREFERENCES_MENU])
        for title, key in zip(bar.actions(), map(QKeySequence.mnemonic, ("&G", "&E")), strict=True):
            if QKeySequence.mnemonic(title.text()) != key:  # Russian has no such letter to mark
                QShortcut(key, bar, partial(bar.setActiveAction, title))
        return bar


def _add_menu(parent: QMenuBar, title: str) -> QMenu:
    """Add a menu. For one that Qt made itself, PySide would load every kind of widget."""
    parent.addMenu(menu := QMenu(title, parent))
    return menu


def _free(key: str) -> list[str]:
    """Give a game's key, unless the host has it: Qt fires neither of two actions that share one."""
    return [key] if key and plain_key(key) not in HOST_KEYS else []
