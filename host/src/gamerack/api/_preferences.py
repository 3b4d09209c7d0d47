"""The preference schema."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum

from gamerack.api._value import Value


class Page(StrEnum):
    """Where a section stands in the preferences dialog."""

    GAME = "game"
    CONTROLS = "controls"
    APPEARANCE = "appearance"


class Field(Value):
    """One of the whole numbers that make up a value, joined by "x"."""

    label: str
    low: int
    high: int


class Option(Value):
    """A line of preferences.ini: `name = value`, or a bare name."""

    name: str
    value: str = ""
    asks: bool = False
    label: str = ""
    help: str = ""
    fields: Sequence[Field] = ()
    suggestions: Sequence[str] = ()
    switch: bool = False


class Section(Value):
    """One choice among options, of which the first is the default.

    The game receives the chosen option's value (through `parse`), or its name if it has none.
    """

    name: str
    options: Sequence[Option]
    parse: Callable[[str], object] | None = None
    keeps: bool = False
    overrides: Sequence[str] = ()
    display: bool = False
    in_console: bool = False
    label: str = ""
    page: Page | None = None
    with_levels: bool = False
    spills: bool = False


class Level(Value):
    """A named way to play, which one click or word chooses."""

    name: str
    label: str
    choices: Mapping[str, str]
    sections: Sequence[str] = ()
    key: str = ""
    help: str = ""
