"""The record of a game: what is saved, kept for replays, and exported.

It is JSON Lines, so that a move costs one appended line: a header, then an event per line.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from gamerack.api import Refused

FORMAT = "gamerack-game"
VERSION = 1
MAX_BYTES = 16 * 1024 * 1024
_MAX_MS = 10**12


class NewerFormatError(Refused):
    """Written by a later version, so it must be left as it is."""


class Kind(StrEnum):
    """What an event is. The values are stored."""

    MOVE = "move"
    UNDO = "undo"
    REDO = "redo"
    ASSIST = "assist"
    IDLE = "idle"  # a request that changed nothing
    CLOCK = "clock"  # only the time: a pause, or leaving
    END = "end"  # closes an exported file


_BARE_KINDS = {kind.value: kind for kind in Kind if kind is not Kind.MOVE}


class Header(NamedTuple):
    game: str
    id: str
    seed: str
    hall: str
    setup: str


class Event(NamedTuple):
    ms: int
    kind: Kind
    move: str = ""


class Record(NamedTuple):
    header: Header
    events: list[Event]


def event_lines(events: Iterable[Event]) -> str:
    import json

    return "".join(json.dumps(event if event.move else event[:2]) + "\n" for event in events)


def record_text(record: Record) -> str:
    import json

    header = {"format": FORMAT, "version": VERSION, **record.header._asdict()}
    return json.dumps(header) + "\n" + event_lines(record.events)


def is_record(text: str) -> bool:
    return text.lstrip().startswith("{") and FORMAT in text[:80]


def parse_record(text: str) -> Record:
    """Raises Refused with the cause."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise Refused("it is empty")
    return Record(_header(lines[0][1]), [_event(*line) for line in lines[1:]])


def _json(line: str) -> object:
    import json

    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _header(line: str) -> Header:
    fields = _json(line)
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise Refused("its first line is damaged, or it is not a Gamerack game")
    version = fields.get("version")
    if isinstance(version, int) and version > VERSION:
        raise NewerFormatError(f"it is from a newer Gamerack (format {version})")
    values = [fields.get(name) for name in Header._fields]
    if version != VERSION or not all(_is_text(value) for value in values):
        raise Refused("its first line is damaged")
    return Header._make(values)


def _event(number: int, line: str) -> Event:
    match _json(line):
        case [int(ms), Kind.MOVE, str(move)] if 0 <= ms < _MAX_MS and move and _is_text(move):
            return Event(ms, Kind.MOVE, move)
        case [int(ms), str(kind)] if 0 <= ms < _MAX_MS and kind in _BARE_KINDS:
            return Event(ms, _BARE_KINDS[kind])
    raise Refused(f"line {number} is damaged or cut short")


def _is_text(value: object) -> bool:
    """JSON can spell half a surrogate pair, which cannot be stored or shown."""
    return isinstance(value, str) and value.encode(errors="ignore").decode() == value
