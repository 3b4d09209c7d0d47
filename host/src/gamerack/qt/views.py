"""Make a game's widget."""

from typing import Any

from PySide6.QtWidgets import QWidget

from gamerack.api import Game, Table, View


def make_view(game: Game[Any], table: Table) -> tuple[View, QWidget]:
    """The game's widget, as both of the things that it is."""
    view: Any = game.widget(table) if game.widget else None
    if not (hasattr(view, "show_scene") and issubclass(type(view), QWidget)):
        raise TypeError("Game.widget must return a QWidget with a show_scene method")
    return view, view
