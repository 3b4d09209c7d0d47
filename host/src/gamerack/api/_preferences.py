"""The preference schema."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gamerack.api._value import Value


class Option(Value):
    """A line of preferences.ini: `name = value`, or a bare name."""

    name: str
    value: str = ""
    asks: bool = False
    """Choosing this option asks the player for its value."""
    label: str = ""
    """What the window calls it, in place of the stored name and value."""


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
