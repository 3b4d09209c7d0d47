"""A player's choices over a preference schema."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gamerack.api import Option, Refused, Section, printable

LETTERS = "abcdefghijklmnopqrstuvwxyz"
MAX_VALUE_LENGTH = 60
RESERVED_SECTIONS = frozenset({"selected", "file"})


def _display(name: str, *options: str, in_console: bool = False) -> Section:
    listed = tuple(Option(name=option) for option in options)
    return Section(name=name, options=listed, display=True, in_console=in_console)


THEME = _display("Theme", "system", "light", "dark")
ANIMATIONS = _display("Animations", "on", "off")
SPOKEN = _display("Spoken", "off", "on", in_console=True)
HOST_SECTIONS = (THEME, ANIMATIONS, SPOKEN)


class Choices(NamedTuple):
    sections: tuple[Section, ...]
    chosen: Mapping[str, Option]  # by section name

    @classmethod
    def defaults(cls, sections: Sequence[Section]) -> "Choices":
        return cls(tuple(sections), {section.name: section.options[0] for section in sections})

    @property
    def lettered(self) -> list[Section]:
        return [section for section in self.sections if not section.display]

    def choose(self, picks: Mapping[str, Option]) -> "Choices":
        """With these options chosen. One that has a new value replaces its namesake."""
        sections = tuple(
            _with_option(section, picks[section.name]) if section.name in picks else section
            for section in self.sections
        )
        return Choices(sections, {**self.chosen, **picks})

    def changed_from(self, other: "Choices") -> set[str]:
        return {name for name, option in self.chosen.items() if option != other.chosen[name]}

    def values(self) -> dict[str, Any]:
        """What the game receives."""
        return {
            section.name: _value(section, self.chosen[section.name]) for section in self.sections
        }

    def hall_name(self) -> str:
        """For a game that does not name its own halls."""
        picks = [(section.name, self.chosen[section.name]) for section in self.lettered]
        return ", ".join(f"{name} {pick.value or pick.name}" for name, pick in picks) or "Standard"


def with_value(section: Section, option: Option, value: str) -> Option:
    """`option` with a value that the player gave. Raises Refused with the cause."""
    value = value.strip()
    try:
        if len(value) > MAX_VALUE_LENGTH:
            raise ValueError(f"a value has at most {MAX_VALUE_LENGTH} characters")
        if not value:
            raise ValueError("it needs a value")
        if section.parse:
            section.parse(value)
    except ValueError as error:
        shown = f"{option.name} = {value[:MAX_VALUE_LENGTH]}"
        raise Refused(printable(f'"{shown}": {error}')) from None
    return replace(option, value=printable(value))


def option_text(option: Option, name: str | None = None) -> str:
    name = option.name if name is None else name
    return printable(f"{name} = {option.value}" if option.value else name)


def _with_option(section: Section, pick: Option) -> Section:
    options = tuple(pick if option.name == pick.name else option for option in section.options)
    return replace(section, options=options)


def _value(section: Section, option: Option) -> object:
    if not option.value:
        return option.name
    return section.parse(option.value) if section.parse else option.value
