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
    """Choosing this option asks the player for its value."""
    label: str = ""
    """What the window calls it, in place of the stored name and value."""
    help: str = ""
    """A line on what choosing it does."""
    fields: Sequence[Field] = ()
    """With `asks`: the window asks for these numbers, and not for text."""
    suggestions: Sequence[str] = ()
    """With `asks`: values to offer."""
    switch: bool = False
    """Offer it as a switch beside the levels. Off is the section's first option."""


class Section(Value):
    """One choice among options, of which the first is the default.

    The game receives the chosen option's value (through `parse`), or its name if it has none.
    """

    name: str
    options: Sequence[Option]
    parse: Callable[[str], object] | None = None
    """Reads a value, or raises ValueError saying why not. With it, players may add options."""
    keeps: bool = False
    """Keep the choice when a console answer has no letter for it, instead of taking the first."""
    overrides: Sequence[str] = ()
    """Sections that every option but the first overrides. Picking in one resets this section."""
    display: bool = False
    """A display setting: it has no letters, and applies at once without a new game."""
    in_console: bool = False
    """This display setting matters in the console, so `set` offers it."""
    label: str = ""
    """What the window calls it, in place of the stored name."""
    page: Page | None = None
    """By default the game's page, or for a display setting the appearance page."""
    with_levels: bool = False
    """Offer its options beside the levels."""
    spills: bool = False
    """It does not count toward the 26 letters. Past z it has none, and `set` reaches it."""


class Level(Value):
    """A named way to play, which one click or word chooses."""

    name: str
    """What follows `level` in the console."""
    label: str
    choices: Mapping[str, str]
    """The option that it takes in each of some sections, by their names."""
    sections: Sequence[str] = ()
    """Other sections that shape this level, and are offered with it."""
    key: str = ""
    """Its shortcut in the window."""
