"""preferences.ini: the options that a player has, and those chosen.

[File] notes the options that the game has offered so far, which tells a new one from one that the
player removed. The choices that all games share are in shared.json; a line for one moves there.
"""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace

from gamerack.api import Option, Refused, Section, decode_text, printable
from gamerack.api._text import encoding_of
from gamerack.game.choices import RESERVED_SECTIONS, Choices, option_called, too_long, with_value
from gamerack.game.versions import NewerFormatError, Versions
from gamerack.language import plural, tr
from gamerack.storage import ini
from gamerack.storage.files import write_whole
from gamerack.storage.folder import Folder
from gamerack.storage.json_files import SharedFile

FILE_NAME = "preferences.ini"
MAX_BYTES = 256 * 1024
MAX_NAME_LENGTH, MAX_OPTIONS = 60, 100
_MAX_WARNINGS = 10
_OFFERED = "offered in "
_Faults = list[tuple[int, str]]  # each with the number of its line
_INTRODUCTION = """\
# Add, remove and reorder options as you like: one "name = value" to a line.
# [Selected] holds the current choices. Your comments are kept. Leave [File] as it is.
"""


class PreferencesFile:
    """The one reader and writer of a game's settings. `shared` are those that all games share."""

    def __init__(
        self, folder: Folder, schema: Sequence[Section], shared: Sequence[Section] = ()
    ) -> None:
        self._folder, self._schema, self._shared = folder, schema, shared
        self._own = [section for section in schema if section not in shared]
        self._path, self._shared_file = folder.path / FILE_NAME, SharedFile(folder.root)
        # A step takes the text, and changes it through `ini`, which keeps the player's own lines.
        self._versions = Versions([self._without_copies])
        self._encoding = "utf-8"

    def load(self) -> Choices:
        """Read the choices. A shared one comes from shared.json, unless this file has its line."""
        text = self._with_new_options(self._read() or "")
        shared = {one.name: self._shared_file.text(one.name) for one in self._shared}
        choices, warnings = read_choices(text, self._schema, shared)
        for warning in warnings[:_MAX_WARNINGS]:
            self._folder.notice(warning)
        if more := len(warnings[_MAX_WARNINGS:]):
            self._folder.notice(
                plural(
                    "{file}: ignoring {count} more line.",
                    "{file}: ignoring {count} more lines.",
                    more,
                    file=FILE_NAME,
                )
            )
        return choices

    def update(self) -> None:
        """Write the file if there is none, or if the game has new options or a line must move."""
        text = self._read()
        if text is not None and (self._with_new_options(text) != text or self._moving(text)):
            self.save(Choices.defaults([]), ())

    def save(self, choices: Choices, changed: Container[str]) -> None:
        """Write only the changed sections, so that another open game's choices stand."""
        picks = {name: option.name for name, option in choices.chosen.items() if name in changed}
        shared = {one.name: picks[one.name] for one in self._shared if one.name in picks}
        with self._folder.writing(), self._folder.exclusive():
            text = self._read()
            moving = self._moving(text or "")
            is_shared = self._shared_file.update(moving | shared)
            if text is None:
                return
            text = self._with_new_options(text)
            selected = {_key(one.name): one for one in _selected(text)}
            for section in choices.sections:
                line = selected.get(_key(section.name))
                gone = line and all(_key(one.name) != _key(line.value) for one in section.options)
                if gone or section.name in changed:
                    text = _with_choice(text, section, choices.chosen[section.name])
            if is_shared:
                text = _without_choices(text, self._moving(text))
            write_whole(self._path, self._encoded(text))

    def _read(self) -> str | None:
        """Read the text. It is empty if there is no file, and None if it must not be written."""
        if (data := self._folder.read(self._path, MAX_BYTES)) is None:
            return None
        try:
            text = decode_text(data)
            lines = ini.parse(text)
            if lines and not lines[-1].section:
                raise Refused(tr("it has no [section]"))
        except Refused as error:
            return "" if self._folder.set_aside(self._path, str(error)) else None
        self._encoding = encoding_of(data) or "utf-8"
        stated = (one for one in lines if (one.section, ini.key(one.name)) == ("file", "version"))
        version = max((int(one.value) for one in stated if one.value.isdecimal()), default=1)
        if lines and version != self._versions.current:
            try:
                text = self._with_new_options(self._versions.upgraded(text, version))
            except NewerFormatError as error:
                self._folder.leave_alone(self._path, error)
                return None
            self._folder.migrate(self._path, version, data, self._encoded(text))
        return text

    def _encoded(self, text: str) -> bytes:
        """Keep the player's encoding, so that their comments survive even a wrong guess at it."""
        try:
            return text.encode(self._encoding)
        except UnicodeEncodeError:
            return text.encode()

    def _without_copies(self, text: str) -> str:
        """Make version 2. Version 1 had copies of the shared choices, noted in shared.json."""
        game, noted = self._folder.path.name, self._shared_file.text
        copies = {
            one.name: noted(f"{one.name} in {game}") or one.options[0].name for one in self._shared
        }
        return _without_choices(text, dict(self._moving(text).items() & copies.items()))

    def _moving(self, text: str) -> dict[str, str]:
        """Find the shared choices that have a line in some text."""
        found = _select(Choices.defaults(self._shared), ini.parse(text), [])
        return {name: option.name for name, option in found.items()}

    def _with_new_options(self, text: str) -> str:
        """Add each option that the game has not offered before, and note them all in [File]."""
        text = text if text.strip() else _fresh_text(self._own)
        text = ini.with_entry(text, "File", "version", str(self._versions.current))
        lines = ini.parse(text)
        noted = {_key(one.name): one.value for one in lines if one.section == "file"}
        listed = {one.section for one in lines if one.name}
        for section in (one for one in self._own if _key(one.name) in listed):
            note, names = _OFFERED + printable(section.name), list(map(_noted, section.options))
            offered = noted[_key(note)].split(", ") if _key(note) in noted else names
            for at, name in enumerate(names):
                text = text if name in offered else _with_option(text, section, at)
            if (value := ", ".join(dict.fromkeys(offered + names))) != noted.get(_key(note)):
                text = ini.with_entry(text, "File", note, value)
        return text


def _noted(option: Option) -> str:
    return re.sub(r"""[,"']""", "", _key(option.name))


def _with_option(text: str, section: Section, at: int) -> str:
    """List one of a section's options, after those that come before it in the game's own order."""
    lines = [line for line in ini.parse(text) if line.section == _key(section.name)]
    *earlier, new = (_key(option.name) for option in section.options[: at + 1])
    if any(_key(line.name) == new for line in lines):
        return text
    after = [lines[0], *(line for line in lines if _key(line.name) in earlier)][-1]
    (raw := text.split("\n")).insert(after.number, _option_text(section.options[at]))
    return "\n".join(raw)


def _selected(text: str) -> list[ini.Line]:
    return [line for line in ini.parse(text) if line.section == "selected" and line.name]


def _without_choices(text: str, sections: Iterable[str]) -> str:
    keys = set(map(_key, sections))
    return ini.without(text, (line for line in _selected(text) if _key(line.name) in keys))


def read_choices(
    text: str, schema: Sequence[Section], shared: Mapping[str, str]
) -> tuple[Choices, list[str]]:
    """Read the choices in some text, with a warning for each line that had to be ignored."""
    by_key = {_key(section.name): section for section in schema}
    lines = ini.parse(text)
    faults: _Faults = []
    listed: dict[str, dict[str, Option]] = {}
    for line in lines:
        section = by_key.get(line.section)
        if section is None:
            if not line.name and line.section not in RESERVED_SECTIONS:
                why = tr("this game has no section [{name}]", name=line.section[:60])
                faults.append((line.number, why))
        elif line.name:
            try:
                option = _option(section, line, len(listed.get(section.name, ())))
            except Refused as error:
                faults.append((line.number, str(error)))
            else:
                listed.setdefault(section.name, {})[_key(option.name)] = option
    sections = [
        replace(section, options=tuple(listed[section.name].values()))
        if section.name in listed
        else section
        for section in schema
    ]
    choices = Choices.defaults(sections)
    picks = {name: one for name, pick in shared.items() if (one := choices.option(name, pick))}
    return choices.choose(picks | _select(choices, lines, faults)), [
        tr("{file} line {line}: {cause}; ignoring it.", file=FILE_NAME, line=at, cause=fault)
        for at, fault in sorted(faults)
    ]


def _key(name: str) -> str:
    return ini.key(printable(name))


def _option(section: Section, line: ini.Line, before: int) -> Option:
    if len(line.name) > MAX_NAME_LENGTH:
        raise Refused(too_long(MAX_NAME_LENGTH))
    if before >= max(MAX_OPTIONS, len(section.options)):
        raise Refused(tr("the section has too many options (the limit is {limit})", limit=before))
    known = next((one for one in section.options if _key(one.name) == _key(line.name)), None)
    if known and not (section.parse and line.value and line.value.lower() != known.value.lower()):
        return known
    if not section.parse:
        names = ", ".join(option.name for option in section.options)
        raise Refused(tr('"{name}" is not one of {options}', name=line.name, options=names))
    return with_value(section, known or Option(name=printable(line.name).lower()), line.value)


def _select(choices: Choices, lines: list[ini.Line], faults: _Faults) -> dict[str, Option]:
    by_key = {_key(section.name): section for section in choices.sections}
    picks = {}
    for line in lines:
        if line.section != "selected" or not line.name:
            continue
        section = by_key.get(_key(line.name))
        if section is None:
            why = tr('this game has no setting "{name}"', name=line.name[:60])
            faults.append((line.number, why))
            continue
        options = {_key(option.name): option for option in section.options}
        if pick := options.get(_key(line.value)) or option_called(section, line.value):
            picks[section.name] = pick
        else:
            why = tr('{section} has no option "{name}"', section=section.name, name=line.value[:60])
            faults.append((line.number, why))
    return picks


def _option_text(option: Option) -> str:
    return ini.entry_text(printable(option.name), printable(option.value))


def _section_text(section: Section) -> str:
    return "\n".join(["", f"[{printable(section.name)}]", *map(_option_text, section.options), ""])


def _fresh_text(schema: Sequence[Section]) -> str:
    text = _INTRODUCTION + "".join(_section_text(one) for one in schema if not one.display)
    for section in schema:
        text = _with_choice(text, section, section.options[0])
    return text


def _with_choice(text: str, section: Section, option: Option) -> str:
    section_name, option_name = printable(section.name), printable(option.name)
    if option.asks:
        if not any(line.section == _key(section.name) and line.name for line in ini.parse(text)):
            text = text.rstrip("\n") + "\n" + _section_text(section)
        text = ini.with_entry(text, section_name, option_name, option.value)
    return ini.with_entry(text, "Selected", section_name, option_name)
