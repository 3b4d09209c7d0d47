"""The hook, and the description of a game that it returns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self

import pluggy

from gamerack.api._actions import Action
from gamerack.api._grid import Grid
from gamerack.api._memory import Shelf
from gamerack.api._preferences import Level, Section
from gamerack.api._rules import Measure, Refused, Rules, State, Suggestion
from gamerack.api._value import Value
from gamerack.api._views import ConsoleView, Table, View

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

API_VERSION = 2

hookimpl = pluggy.HookimplMarker("gamerack")
"""Marks a plugin's `gamerack_game() -> Game`."""


class Ranking(StrEnum):
    TIME = "time"
    """Wins, the fastest first."""
    SCORE = "score"
    """Finished games, the highest score first."""
    MOVES = "moves"
    """Wins, the fewest moves first, and of those the fastest."""


class Command(Value):
    """A subcommand: `gamerack GAME name ...`. Its functions are called only when it is chosen."""

    name: str
    summary: str
    configure: Callable[[ArgumentParser], None]
    run: Callable[[Namespace], int]
    """Returns the exit status, or raises Refused. The namespace has `seed` and `context`."""


class Game(Value, Generic[State]):
    """All that the host knows of a game."""

    api_version: int
    """The API_VERSION that the plugin was written for, as a literal number."""
    name: str
    summary: str
    rules: Rules[State]
    console: ConsoleView[State]
    widget: Callable[[Table], View] | None = None
    """Import Qt inside this function, so that the console never does."""
    icon: Path | None = None
    help: str = ""
    """The rules and controls for F1, in Markdown."""
    preferences: Sequence[Section] = ()
    ranking: Ranking = Ranking.TIME
    actions: Sequence[Action[State]] = ()
    commands: Sequence[Command] = ()
    levels: Sequence[Level] = ()
    order: int = 100
    """Until one has been played, the window's picker leads with the lowest."""
    grid: Grid[State] | None = None
    """With it, the game needs no widget of its own."""
    tests_memory: bool = False
    """Its past gives it away: terminals wipe earlier screens, and the viewer assists."""
    measures: Sequence[Measure] = ()
    welcome: Suggestion | None = None
    """Offered once, the first time that the game is opened."""
    store_steps: Sequence[Callable[[Shelf], None]] = ()
    """The first turns version 1 of its store into version 2, and so on."""

    def __new__(cls, *_: Any, **fields: Any) -> Self:
        # Before __init__, which would stumble over a newer API's fields with a vaguer error.
        wanted = fields.get("api_version")
        if isinstance(wanted, int) and wanted > API_VERSION:
            raise Refused(
                f"it needs a newer Gamerack: plugin API {wanted}, and this one has {API_VERSION}"
            )
        return super().__new__(cls)
