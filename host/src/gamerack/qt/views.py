"""Make a game's widget, and the scenes that it shows."""

from typing import Any

from PySide6.QtWidgets import QWidget

from gamerack.api import Scene, Status, Table, View
from gamerack.core.run import Run
from gamerack.game.choices import ANIMATIONS
from gamerack.qt import theme


def make_view(run: Run, table: Table) -> tuple[View, QWidget]:
    """The game's widget, as both of the things that it is."""
    view: Any = run.game.widget(table) if run.game.widget else None
    if not (hasattr(view, "show_scene") and issubclass(type(view), QWidget)):
        raise TypeError("Game.widget must return a QWidget with a show_scene method")
    return view, view


def make_scene(run: Run, state: Any, status: Status, overlay: object, stepped: bool) -> Scene[Any]:
    return Scene(
        state=state,
        status=status,
        preferences=run.preferences,
        overlay=overlay,
        dark=theme.colours() is theme.DARK,
        animate=stepped and run.preferences[ANIMATIONS.name] == "on",
    )
