"""Pick a game in the window."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QPushButton, QWidget

from gamerack.core.run.run import Run
from gamerack.core.run.settings import HIDE_CLOCK
from gamerack.core.wording import hall_label, icon_path
from gamerack.game.clock import clock_text
from gamerack.language import tr
from gamerack.plugins.discovery import Found, Plugin
from gamerack.qt.speech import announce
from gamerack.qt.theme import HEADING, LARGE, PADDING, SPACE
from gamerack.qt.views import GameTable, make_view
from gamerack.qt.widgets import Picture, button, column, holding, label, named, row, scrolling
from gamerack.storage.folder import Folder
from gamerack.storage.json_files import SharedFile
from gamerack.storage.saved import SavedGames

_CARD_HEIGHT, _WIDEST = 112, 720


class Picker(QWidget):
    """A card for each game, always in one order. `run` is that of the game in the window.

    What is pasted or dropped here goes to `hand_over`, with the first game whose board takes it.
    """

    def __init__(
        self,
        found: Found,
        data: Path,
        pick: Callable[[Plugin], None],
        hand_over: Callable[[Plugin, QDropEvent], None],
        run: Run | None,
    ) -> None:
        super().__init__()
        (plugins, broken), last = found, SharedFile(Folder(data)).text("last game")
        plugins.sort(key=lambda plugin: plugin.game.order)
        self._plugins, self._data, self._hand_over = plugins, data, hand_over
        self.setAcceptDrops(True)
        self.cards = {one.key: _card(one, _left_off(one, data, run), pick) for one in plugins}
        self.message = label(
            tr("Pick a game.") if plugins else tr("No games are installed."), "muted", LARGE, True
        )
        errors = (label(str(one), "error", wrap=True) for one in broken)
        cards = holding(column(self.message, *self.cards.values(), *errors, None, spacing=SPACE))
        cards.setMaximumWidth(_WIDEST)
        self.setLayout(row(None, cards, None, grow=cards))
        if first := self.cards.get(last, next(iter(self.cards.values()), None)):
            self.setFocusProxy(first)

    def alone(self) -> QWidget:
        """Make the screen that shows the picker before any game is open."""
        title = row(None, Picture(icon_path("gamerack"), 40), label("Gamerack", scale=2), None)
        screen = holding(
            column(title, scrolling(self), spacing=PADDING, margins=(PADDING, 2 * PADDING))
        )
        screen.setFocusProxy(self)
        return screen

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._open(QGuiApplication.clipboard().mimeData() or QMimeData())
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self._open(event.mimeData())

    def _open(self, content: QMimeData) -> None:
        held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        drag = QDragEnterEvent(QPoint(), Qt.DropAction.CopyAction, content, *held)
        if plugin := next((one for one in self._plugins if self._takes(one, drag)), None):
            self._hand_over(plugin, QDropEvent(QPoint(), drag.dropAction(), content, *held))
        else:
            self.message.setText(tr("None of these games can open that."))
            announce(self, self.message.text())

    def _takes(self, plugin: Plugin, drag: QDragEnterEvent) -> bool:
        """Offer a drag to a board of the game's that is never shown."""
        drag.ignore()
        with suppress(Exception):  # as it has no board, or a fault, which picking it will tell
            table = GameTable(self, self._data / plugin.key, lambda _: None)
            _, board = make_view(plugin.game, table)
            board.deleteLater()
            board.dragEnterEvent(drag)
        return drag.isAccepted()


def _card(plugin: Plugin, saved: str, pick: Callable[[Plugin], None]) -> QPushButton:
    card, summary = button("", partial(pick, plugin)), plugin.summary
    if not plugin.has_window:
        summary += " " + tr("Run {command} in a terminal.", command="gamerack " + plugin.key)
        card.setEnabled(sys.stdin.isatty())
    card.setAccessibleDescription(f"{summary}\n{saved}".strip())
    card.setMinimumHeight(_CARD_HEIGHT)
    words = [label(plugin.name, scale=HEADING), label(summary, "muted", wrap=True)]
    words += [label(saved, "accent", wrap=True)] if saved else []
    icon = Picture(plugin.game.icon or icon_path("gamerack"), 64)
    text = column(None, *words, None, spacing=2)
    card.setLayout(row(icon, text, spacing=PADDING, margins=(PADDING, 4), grow=text))
    return named(card, plugin.name)


def _left_off(plugin: Plugin, data: Path, run: Run | None) -> str:
    """Describe the game that picking this plugin would go back to, if there is one."""
    is_open = run and plugin.key == run.plugin.key
    if run and is_open and run.play.is_worth_saving and not run.play.status.over:
        if run.settings.is_on(HIDE_CLOCK):
            return tr("Saved game")
        return _saved_game(plugin, run.hall, run.play.clock.ms)
    saved = SavedGames(Folder(data / plugin.key))
    if (offered := saved.interrupted(saved.slots())) is None:
        return ""
    header, events = offered.record
    return _saved_game(plugin, header.hall, events[-1].ms if events else 0)


def _saved_game(plugin: Plugin, hall: str, ms: int) -> str:
    with suppress(Exception):  # a fault in one game must not keep the player from the others
        level = hall_label(plugin.game, hall)
        # Translators: {time} is how long it was played, such as 1:05.
        return tr("Saved game: {level}, played {time}", level=level, time=clock_text(ms))
    return tr("Saved game")
