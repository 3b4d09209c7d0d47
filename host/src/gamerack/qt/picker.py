"""Pick a game in a window."""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from gamerack.core.run.settings import THEME
from gamerack.core.wording import hall_label, icon_path
from gamerack.game.clock import clock_text
from gamerack.language import tr
from gamerack.plugins import discovery
from gamerack.plugins.discovery import Plugin
from gamerack.qt import theme
from gamerack.qt.sizing import fit_to_screen
from gamerack.qt.widgets import Picture, button, column, holding, label, named, row, scrolling
from gamerack.storage.folder import Folder
from gamerack.storage.json_files import SharedFile
from gamerack.storage.saved import SavedGames

_CARD_HEIGHT = 96


class Picker(QWidget):
    picked = Signal(object)

    def __init__(self, data: Path) -> None:
        super().__init__()
        shared = SharedFile(Folder(data))
        theme.apply_theme(shared.text(THEME.name) or THEME.options[0].name)
        self.setWindowTitle("Gamerack")
        self.setWindowIcon(theme.app_icon())
        (plugins, broken), last = discovery.load_all(), shared.text("last game")
        plugins.sort(key=lambda plugin: (plugin.key != last, plugin.game.order))
        self.cards = {one.key: self._card(one, _saved_game(one, data)) for one in plugins}
        errors = (label(str(one), "error", wrap=True) for one in broken)
        cards = scrolling(holding(column(*self.cards.values(), *errors, None, spacing=10)))
        message = tr("Pick a game.") if plugins else tr("No games are installed.")
        self.message = label(message, "muted", wrap=True)
        title = row(Picture(icon_path("gamerack"), 40), label("Gamerack", scale=2))
        self.setLayout(column(title, self.message, cards, spacing=12, margins=(24, 20), grow=cards))
        fit_to_screen(self, QSize(520, 130 + (_CARD_HEIGHT + 10) * len(plugins) + 50 * len(broken)))

    def _card(self, plugin: Plugin, saved: str) -> QPushButton:
        card, summary = button("", partial(self.picked.emit, plugin)), plugin.summary
        if not plugin.has_window:
            summary += " " + tr("Run {command} in a terminal.", command="gamerack " + plugin.key)
            card.setEnabled(sys.stdin.isatty())
        card.setAutoDefault(True)
        card.setAccessibleDescription(f"{summary} {saved}".strip())
        card.setFixedHeight(_CARD_HEIGHT)
        words = [label(plugin.name, scale=1.4), label(summary, "muted", wrap=True)]
        words += [label(saved, "accent")] if saved else []
        icon = Picture(plugin.game.icon or icon_path("gamerack"), 64)
        card.setLayout(
            row(icon, column(None, *words, None, spacing=2), spacing=16, margins=(16, 8))
        )
        return named(card, plugin.name)


def _saved_game(plugin: Plugin, data: Path) -> str:
    """Describe the saved game that would be offered on starting this plugin, if there is one."""
    saved = SavedGames(Folder(data / plugin.key))
    if (offered := saved.interrupted(saved.slots())) is None:
        return ""
    header, events = offered.record
    played = clock_text(events[-1].ms if events else 0)
    with suppress(Exception):  # a fault in one game must not keep the player from the others
        level = hall_label(plugin.game, header.hall)
        # Translators: {time} is how long it was played, such as 1:05.
        return tr("Saved game: {level}, played {time}", level=level, time=played)
    return tr("Saved game")
