"""The window's actions: their names, keys and places in the menus and on the toolbar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QVBoxLayout, QWidget

from gamerack.qt.theme import icon_path
from gamerack.qt.widgets import Tool, no_mnemonic

if TYPE_CHECKING:
    from gamerack.qt.window import GameWindow


def add_action(
    owner: QWidget, menu: QMenu | None, text: str, then: Callable[[], object], *keys: str
) -> QAction:
    action = QAction(no_mnemonic(text), owner)
    action.setShortcuts([QKeySequence(key) for key in keys if key])
    if any(key.startswith("Alt+") for key in keys):
        action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)  # in dialogs too
    action.triggered.connect(lambda: then())
    owner.addAction(action)
    if menu:
        menu.addAction(action)
    return action


class Menus:
    def __init__(self, window: "GameWindow", view: QWidget) -> None:
        run, dialogs = window.run, window.dialogs
        # R, N, H, P, C, Q and F are the Alt keys, so the mnemonics are G and E.
        menu = window.menuBar().addMenu("&Game")
        add = partial(add_action, window, menu)
        self.new = add("New", partial(window.change, run.new_game), "Alt+N", "F2")
        add("Restart", partial(window.change, run.restart), "Alt+R")
        self.resume = add("Resume saved game", partial(window.change, run.resume), "Ctrl+R")
        self.pause = add("Pause", window.toggle_pause, "P", "Pause")
        menu.addSeparator()
        self.undo = add("Undo", partial(window.change, run.undo), "Ctrl+Z")
        self.redo = add("Redo", partial(window.change, run.redo), "Ctrl+Shift+Z", "Ctrl+Y")
        tools: list[tuple[QAction, Path]] = [
            (action, action.data()) for action in view.actions() if isinstance(action.data(), Path)
        ]
        for own in run.game.actions:
            if own.label:
                action = add(own.label, partial(window.perform, own.word), own.key)
                tools += [(action, own.icon)] if own.icon else []
        if view.actions():
            menu.addMenu("Board").addActions(view.actions())
            window.addActions(view.actions())
        menu.addSeparator()
        hall = add("Hall of fame", dialogs.show_hall, "Alt+H")
        statistics = add("Statistics", dialogs.show_statistics, "Ctrl+T")
        self.review = add("Review this game", dialogs.show_review, "Ctrl+E")
        add("Recent games", dialogs.show_recent_games, "Ctrl+L")
        add("Open a replay\N{HORIZONTAL ELLIPSIS}", dialogs.choose_replay)
        menu.addSeparator()
        rules = add("Rules and controls", dialogs.show_help, "F1")
        add("Other games", window.other_games_wanted.emit, "Ctrl+G")
        add("Quit", window.close, "Alt+Q", "Ctrl+Q")

        add = partial(add_action, window, window.menuBar().addMenu("Pr&eferences"))
        add("Preferences\N{HORIZONTAL ELLIPSIS}", dialogs.show_preferences, "Alt+F")
        add("Full screen", window.toggle_full_screen, "F11")
        add_action(window, None, "Cancel", window.cancel, "Esc")

        self.rail = QVBoxLayout()
        self.rail.setSpacing(2)
        for action, icon in [
            *tools,
            (self.undo, icon_path("undo")),
            (self.redo, icon_path("redo")),
        ]:
            self.rail.addWidget(Tool(action, icon))
        self.rail.addStretch()
        for action, name in ((hall, "hall"), (statistics, "statistics"), (rules, "help")):
            self.rail.addWidget(Tool(action, icon_path(name)))
