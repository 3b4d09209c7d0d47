"""Make a game's widget, and see that it is freed."""

import gc
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gamerack.api import Game, Table, View
from gamerack.qt.speech import as_board


def make_view(game: Game[Any], table: Table) -> tuple[View, QWidget]:
    """The game's widget, as both of the things that it is."""
    view: Any = game.widget(table) if game.widget else None
    if game.grid and not game.widget:
        from gamerack.qt.kit.widget import GridWidget

        view = GridWidget(game, game.grid, table)
    if not (hasattr(view, "show_scene") and issubclass(type(view), QWidget)):
        raise TypeError("Game.widget must return a QWidget with a show_scene method")
    as_board(view)
    view.destroyed.connect(_collect_soon)
    return view, view


def _collect_soon() -> None:
    """Qt frees the widget, but a game's Python objects hold each other, and their pictures.

    Python counts objects, not megabytes, so left to itself it would let hundreds of those pile up.
    """
    QTimer.singleShot(0, gc.collect)
