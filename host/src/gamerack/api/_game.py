"""The hook, and the description of a game that it returns."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any, Generic, Self

import pluggy

from gamerack.api._grid import Grid
from gamerack.api._history import Played
from gamerack.api._preferences import Level, Section
from gamerack.api._rules import Context, Measure, Refused, Rules, Shelf, State
from gamerack.api._sheets import Sheet, Suggestion
from gamerack.api._value import Value
from gamerack.api._views import Action, ConsoleView, Scene, Table, View
from gamerack.language import tr

API_VERSION = 4

hookimpl = pluggy.HookimplMarker("gamerack")
"""Marks a plugin's `gamerack_game() -> Game`."""


class Ranking(StrEnum):
    TIME = "time"
    SCORE = "score"
    MOVES = "moves"


class Command(Value):
    """A subcommand: `gamerack GAME name ...`. Its functions are called only when it is chosen."""

    name: str
    summary: str
    configure: Callable[[ArgumentParser], None]
    run: Callable[[Namespace], int]


class Place(Value):
    """A place on the window's rail. Its pages are the sheets of the actions with these words."""

    name: str
    label: str = ""
    icon: Path | None = None
    pages: Sequence[str] = ()
    actions: Sequence[str] = ()


class Game(Value, Generic[State]):
    """All that the host knows of a game."""

    api_version: int
    name: str
    summary: str
    rules: Rules[State]
    console: ConsoleView[State]
    widget: Callable[[Table], View[State]] | None = None
    icon: Path | None = None
    help: str = ""
    preferences: Sequence[Section] = ()
    ranking: Ranking = Ranking.TIME
    actions: Sequence[Action[State]] = ()
    commands: Sequence[Command] = ()
    levels: Sequence[Level] = ()
    order: int = 100
    grid: Grid[State] | None = None
    tests_memory: bool = False
    measures: Sequence[Measure] = ()
    welcome: Suggestion | None = None
    store_steps: Sequence[Callable[[Shelf], Sequence[Played] | None]] = ()
    check_stored: Callable[[str, Any], Any] | None = None
    beside: Callable[[Scene[State]], Sheet | None] | None = None
    reminder: Callable[[Context], Suggestion | None] | None = None
    intro: Sheet | None = None
    places: Sequence[Place] = ()
    presets: Mapping[str, Sequence[Level]] | None = None
    advice: Callable[[Sequence[Played], Context], Iterator[Sheet]] | None = None

    def __new__(cls, *_: Any, **fields: Any) -> Self:
        # Before __init__, which would stumble over a newer API's fields with a vaguer error.
        wanted = fields.get("api_version")
        if isinstance(wanted, int) and wanted > API_VERSION:
            raise Refused(
                tr(
                    "it needs a newer Gamerack: plugin API {wanted}, and this one has {version}",
                    wanted=wanted,
                    version=API_VERSION,
                )
            )
        return super().__new__(cls)
