"""Everything that a game plugin may use. Import from here, not from the submodules."""

from gamerack.api._actions import Action, File, Reply
from gamerack.api._game import API_VERSION, Command, Game, Ranking, hookimpl
from gamerack.api._grid import Grid, Tile, cell_name
from gamerack.api._memory import Memory, Pointer, Replay, Shelf
from gamerack.api._preferences import Field, Level, Option, Page, Section
from gamerack.api._rules import (
    Attempt,
    Best,
    Context,
    Counter,
    Figure,
    Measure,
    Note,
    Offer,
    Outcome,
    Refused,
    Review,
    Rules,
    Sound,
    Status,
    Step,
    Suggestion,
)
from gamerack.api._text import decode_text, printable
from gamerack.api._views import ConsoleView, Scene, Table, View

__all__ = [
    "API_VERSION",
    "Action",
    "Attempt",
    "Best",
    "Command",
    "ConsoleView",
    "Context",
    "Counter",
    "Field",
    "Figure",
    "File",
    "Game",
    "Grid",
    "Level",
    "Measure",
    "Memory",
    "Note",
    "Offer",
    "Option",
    "Outcome",
    "Page",
    "Pointer",
    "Ranking",
    "Refused",
    "Replay",
    "Reply",
    "Review",
    "Rules",
    "Scene",
    "Section",
    "Shelf",
    "Sound",
    "Status",
    "Step",
    "Suggestion",
    "Table",
    "Tile",
    "View",
    "cell_name",
    "decode_text",
    "hookimpl",
    "printable",
]
