"""What surrounds the board in a game's window: its header, footer, side panel and menus."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QBoxLayout, QMainWindow, QMenu, QMenuBar, QSizePolicy, QWidget

from gamerack.api import Action
from gamerack.core.commands import Builtin, Callback, shortcuts_for
from gamerack.core.control.chooser import MenuEntry
from gamerack.core.control.controller import Controller
from gamerack.core.wording import icon_path
from gamerack.language import tr, tr_in
from gamerack.plugins.discovery import HOST_KEYS, action_keys, key_clashes, plain_key
from gamerack.qt import theme
from gamerack.qt.bars import Facts, MessageBar, Stepper, Suggestions
from gamerack.qt.widgets import (
    Tool,
    add_action,
    button,
    column,
    native_name,
    no_mnemonic,
    reachable,
    row,
    tooltip,
)

if TYPE_CHECKING:
    from gamerack.qt.sheets.view import Panel

_LONGEST_LEVEL = 34  # in characters
_LEFT = Qt.AlignmentFlag.AlignLeft
_BUTTONS = {
    Builtin.RESUME: tr("Resume saved game"),
    Builtin.RESTART: tr("Try again"),
    Builtin.UNDO: tr("Undo"),
    # Translators: a button: look back over this game.
    Builtin.REVIEW: tr_in("button", "Review"),
}
_SCALE, _LARGE_SCALE = 1.5, 2.1
_LARGE_WINDOW = 1500, 850
_GAME_MENU = (
    (Builtin.NEW, Builtin.RESTART, Builtin.RESUME, Builtin.SAVED_GAMES, Builtin.PAUSE),
    (Builtin.UNDO, Builtin.REDO),  # and then the game's own actions
    (Builtin.HALL, Builtin.STATISTICS, Builtin.REVIEW, Builtin.RECENT_GAMES, Builtin.OPEN_REPLAY),
    (Builtin.HELP, Builtin.OTHER_GAMES, Builtin.QUIT),
)
_RAIL = (Builtin.UNDO, Builtin.REDO, None, Builtin.HALL, Builtin.STATISTICS, Builtin.HELP)


class Header(QWidget):
    def __init__(
        self,
        actions: Mapping[Builtin, QAction],
        levels: QMenu | None,
        others: Sequence[tuple[QAction, Path]],
    ) -> None:
        super().__init__()
        # Translators: a new game.
        self._new = reachable(button(tr("New"), actions[Builtin.NEW].trigger, "primary"))
        self.level = reachable(button("", lambda: None, "level"))
        self.counters = Facts(scale=1.2, style="")
        self.counters.grid.setSpacing(6)
        self.counters.grid.setContentsMargins(0, 0, 0, 0)
        self.pause = Tool(actions[Builtin.PAUSE], icon_path("pause"))
        self._others = [
            (reachable(button(one.text(), one.trigger, "header")), icon) for one, icon in others
        ]
        beside = (one for one, _ in self._others)
        self.setLayout(
            row(self._new, self.level, *beside, None, self.counters, None, self.pause, spacing=6)
        )
        self.level.setVisible(levels is not None)
        if levels:
            self.level.setMenu(levels)

    def retheme(self) -> None:
        self._new.setIcon(theme.line_icon(icon_path("new"), theme.colours().on_accent))
        for one, icon in self._others:
            one.setIcon(theme.line_icon(icon, theme.colours().accent))

    def show_level(self, text: str) -> None:
        short = text[: _LONGEST_LEVEL - 1] + "\N{HORIZONTAL ELLIPSIS}"
        self.level.setText(no_mnemonic(short if len(text) > _LONGEST_LEVEL else text))
        self.level.setAccessibleName(name := tr("Level: {level}", level=text))
        self.level.setToolTip(tooltip(name))


class Footer(QWidget):
    """Keeps one height, so that the board never moves under the player's hand."""

    def __init__(
        self, controller: Controller, messages: MessageBar, actions: Mapping[Builtin, QAction]
    ) -> None:
        super().__init__()
        self._controller = controller
        self._stepper = Stepper(
            actions[Builtin.PREVIOUS_STEP], actions[Builtin.NEXT_STEP], controller.follow
        )
        self._commands, self._next = Suggestions(controller.follow), Suggestions(controller.follow)
        self.figures = _Figures()
        self._messages = messages
        self._above = row(messages, self._stepper, grow=messages)
        self._below = row(self.figures, self._commands, self._next, grow=self.figures)
        self.setLayout(column(self._above, self._below, spacing=2, grow=self._above))
        self.arrange(1)

    def arrange(self, scale: float) -> None:
        """Lie below the board; or, in larger type, stand upright in the panel beside it."""
        upright, direction = scale > 1, QBoxLayout.Direction
        self._above.setDirection(direction.TopToBottom if upright else direction.LeftToRight)
        self._above.setAlignment(self._stepper, _LEFT if upright else Qt.AlignmentFlag(0))
        self._below.setContentsMargins(0, 8 * upright, 0, 0)
        self._messages.set_scale(scale)
        self.setMinimumHeight(0 if upright else self.fontMetrics().lineSpacing() * 5 + 10)

    def follow(self) -> None:
        controller = self._controller
        commands = [
            Callback(label=_BUTTONS[do], call=partial(controller.do, do))
            for do in controller.next_commands()
        ]
        self._commands.offer(commands, "small")
        self._next.offer(controller.suggestions(), "quiet" if controller.run.welcome else "next")
        self._stepper.show_place(controller.explanation)
        self.figures.show_items(controller.figures)
        self.figures.fit()


class _Figures(Facts):
    """Shows as many figures as there is room for."""

    def __init__(self) -> None:
        super().__init__(scale=1.05, style="")
        self.grid.setContentsMargins(4, 0, 0, 0)
        self.grid.setSpacing(12)
        self.grid.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def fit(self) -> None:
        right = 4
        for cell in self.cells:
            right += cell.sizeHint().width() + self.grid.horizontalSpacing()
            cell.setVisible(right - self.grid.horizontalSpacing() <= self.width())


class SidePlace:
    """The footer joins a game's own sheet, so that all the words are in one place."""

    def __init__(
        self, controller: Controller, footer: Footer, row: QBoxLayout, column: QBoxLayout
    ) -> None:
        self._controller, self._footer, self._row, self._column = controller, footer, row, column
        self.panel: Panel | None = None

    @property
    def natural_width(self) -> int:
        """The panel's width in a window that is not large."""
        return round(self.panel.width() * min(_SCALE / self.panel.scale, 1)) if self.panel else 0

    def follow(self, window: QWidget) -> None:
        sheet, scale = self._controller.beside(), 1.0
        if self._controller.own_sheet():
            is_large = window.width() >= _LARGE_WINDOW[0] and window.height() >= _LARGE_WINDOW[1]
            scale = _LARGE_SCALE if is_large else _SCALE
        if self.panel and (sheet is None or self.panel.scale != scale):
            self._remove(self.panel)
        if sheet:
            self.panel = self.panel or self._add(scale)
            self.panel.show_sheet(sheet)

    def _add(self, scale: float) -> "Panel":
        from gamerack.qt.sheets.view import Panel  # with every sheet's widgets

        panel = Panel(self._controller, scale)
        self._row.insertWidget(1 if scale > 1 else -1, panel)
        if scale > 1:
            self._footer.arrange(scale)
            panel.hold(self._footer)
        panel.show()
        return panel

    def _remove(self, panel: "Panel") -> None:
        if panel.isAncestorOf(self._footer):
            self._footer.arrange(1)
            self._column.addWidget(self._footer)
        self._row.removeWidget(panel)
        panel.hide()
        panel.deleteLater()
        self.panel = None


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
        menu = _add_menu(bar, tr_in("menu bar", "&Game"))
        for group in _GAME_MENU:
            menu.addSeparator()
            menu.addActions([self.host[do] for do in group])
            if Builtin.UNDO in group:
                own = (word for word in self.own if not (levels and actions[word].with_levels))
                menu.addActions([self.own[word] for word in own])
            if Builtin.UNDO in group and view.actions():
                _add_menu(menu, no_mnemonic(tr_in("menu", "Board"))).addActions(view.actions())
        if levels:
            menu.insertMenu(self.host[Builtin.RESUME], levels)
        preferences = [self.host[Builtin.PREFERENCES], self.host[Builtin.FULL_SCREEN]]
        _add_menu(bar, tr_in("menu bar", "Pr&eferences")).addActions(preferences)
        for title, key in zip(bar.actions(), map(QKeySequence.mnemonic, ("&G", "&E")), strict=True):
            if QKeySequence.mnemonic(title.text()) != key:  # Russian has no such letter to mark
                QShortcut(key, bar, partial(bar.setActiveAction, title))
        return bar

    def _rail(self, view: QWidget) -> QBoxLayout:
        icons = [(one, one.data()) for one in view.actions()]
        icons += [(one, self._by_word[word].icon) for word, one in self.own.items()]
        shown = (one for one in icons if one not in self.beside_level)
        own = (Tool(action, icon) for action, icon in shown if isinstance(icon, Path))
        hosts = {do: do and Tool(self.host[do], icon_path(do.name.lower())) for do in _RAIL}
        self.record_tools = [
            tool for do in (Builtin.HALL, Builtin.STATISTICS) if (tool := hosts[do])
        ]
        return column(*own, *hosts.values(), spacing=2)


def _add_menu(parent: QMenu | QMenuBar, title: str) -> QMenu:
    """Add a menu. For one that Qt made itself, PySide would load every kind of widget."""
    parent.addMenu(menu := QMenu(title, parent))
    return menu


def _free(key: str) -> list[str]:
    """Give a game's key, unless the host has it: Qt fires neither of two actions that share one."""
    return [key] if key and plain_key(key) not in HOST_KEYS else []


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
