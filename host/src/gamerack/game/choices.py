"""A player's choices over a preference schema."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gamerack.api import Option, Refused, Section, printable
from gamerack.language import (
    ENGLISH,
    PSEUDO,
    language_code,
    narrowed,
    plural,
    run_language,
    tr,
    tr_in,
)

LETTERS = "abcdefghijklmnopqrstuvwxyz"
MAX_VALUE_LENGTH = 60
STANDARD_HALL, IMPORTED_HALL = "Standard", "Imported"  # the names of halls are stored
RESERVED_SECTIONS = frozenset({"selected", "file"})


class Choices(NamedTuple):
    sections: tuple[Section, ...]
    chosen: Mapping[str, Option]  # by section name

    @classmethod
    def defaults(cls, sections: Sequence[Section]) -> "Choices":
        return cls(tuple(sections), {section.name: section.options[0] for section in sections})

    @property
    def lettered(self) -> list[Section]:
        return [section for section in self.sections if not section.display]

    def letters(self) -> dict[str, tuple[Section, Option]]:
        """Give the options their console letters. A section has them for all, or for none."""
        options: list[tuple[Section, Option]] = []
        for section in self.lettered:
            if len(options) + len(section.options) > len(LETTERS):
                break
            options += [(section, option) for option in section.options]
        return dict(zip(LETTERS, options, strict=False))

    def without_letters(self) -> list[Section]:
        named = {section.name for section, _ in self.letters().values()}
        return [section for section in self.lettered if section.name not in named]

    def section(self, name: str) -> Section:
        return next(section for section in self.sections if section.name == name)

    def option(self, section: str, name: str) -> Option | None:
        """Find an option. None if the player has taken it out of their file."""
        return next((one for one in self.section(section).options if one.name == name), None)

    def choose(self, picks: Mapping[str, Option]) -> "Choices":
        """Choose these options. One that has a new value replaces its namesake."""
        sections = tuple(_with_option(one, picks.get(one.name)) for one in self.sections)
        return Choices(sections, {**self.chosen, **picks})

    def pick(self, section: Section, option: Option) -> "Choices":
        """Choose an option, and reset each section that would override it."""
        over = (one for one in self.sections if section.name in one.overrides)
        return self.choose({one.name: one.options[0] for one in over} | {section.name: option})

    def changed_from(self, other: "Choices") -> set[str]:
        return {name for name, option in self.chosen.items() if option != other.chosen[name]}

    def values(self) -> dict[str, Any]:
        """Give the values that the game receives."""
        return {one.name: _value(one, self.chosen[one.name]) for one in self.sections}

    def hall_name(self) -> str:
        """Name the hall by the choices, for a game that does not name its own."""
        picks = [(section.name, self.chosen[section.name]) for section in self.lettered]
        return (
            ", ".join(f"{name} {pick.value or pick.name}" for name, pick in picks) or STANDARD_HALL
        )


def host_hall_label(sections: Sequence[Section], name: str) -> str:
    """Put the stored name of a hall that the host named into the player's language."""
    if name == STANDARD_HALL:
        # Translators: the name of the one hall of fame of a game that has no settings.
        return tr_in("hall", "Standard")
    if name == IMPORTED_HALL:
        # Translators: stands for the board of a game that was read from another program's file.
        return tr_in("hall", "Imported")
    lettered = [section for section in sections if not section.display]
    pattern = ", ".join(f"{re.escape(section.name)} (.+)" for section in lettered)
    if not (name and (found := re.fullmatch(pattern, name))):
        return name
    parts = []
    for section, pick in zip(lettered, found.groups(), strict=True):
        # A value that the player is asked for has no name of its own.
        labels = {
            one.value or one.name: one.label or one.name for one in section.options if not one.asks
        }
        parts.append(f"{section_label(section)} {labels.get(pick) or pick}")
    return ", ".join(parts)


def option_called(section: Section, text: str) -> Option | None:
    """Find an option by its name, label or value; a language, by any usual form of its tag."""
    code = language_code(text) if section.name == "Language" else ""
    options = section.options
    known = {name.casefold(): one for one in options for name in (one.value, one.label, one.name)}
    names = filter(None, (text, code, code.partition("_")[0]))
    return next((known[name] for name in map(str.casefold, names) if name in known), None)


def with_value(section: Section, option: Option, value: str) -> Option:
    """Give an option a value that the player typed. Raises Refused with the cause."""
    value = (narrowed(value) if section.parse else value).strip()  # free text may be a name
    try:
        if len(value) > MAX_VALUE_LENGTH:
            raise ValueError(too_long(MAX_VALUE_LENGTH))
        if not value:
            raise ValueError(tr("it needs a value"))
        if section.parse:
            section.parse(value)
    except ValueError as error:
        shown = f"{option.name} = {value[:MAX_VALUE_LENGTH]}"
        raise Refused(printable(f'"{shown}": {error}')) from None
    return replace(option, value=printable(value))


def too_long(limit: int) -> str:
    return plural(
        "it may have at most {count} character", "it may have at most {count} characters", limit
    )


def option_text(option: Option, name: str | None = None) -> str:
    name = option.name if name is None else name
    return printable(f"{name} = {option.value}" if option.value else name)


def option_label(option: Option) -> str:
    return printable(option.label or (option.name if option.asks else option_text(option)))


def section_label(section: Section) -> str:
    return printable(section.label or section.name)


def console_name(one: Section | Option) -> str:
    """Give a setting as the console lists it: by the name that is typed, if that is readable."""
    is_english = run_language().partition("_")[0] == ENGLISH and run_language() != PSEUDO
    return printable(one.name if is_english else one.label or one.name)


def _with_option(section: Section, pick: Option | None) -> Section:
    options = tuple(pick if pick and one.name == pick.name else one for one in section.options)
    return replace(section, options=options) if pick else section


def _value(section: Section, option: Option) -> object:
    if not option.value:
        return option.name
    return section.parse(option.value) if section.parse else option.value
