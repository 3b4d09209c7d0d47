"""The record of a game: what is saved, kept for replays, and exported.

It is JSON Lines, so that a move costs one appended line: a header, then an event per line.
"""

import json
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from gamerack.api import Refused
from gamerack.game.versions import Versions
from gamerack.language import tr

FORMAT = "gamerack-game"
# A step takes the parsed lines, header first.
# Later versions only add: in 2, an assist may name its action; 3 has the pointer's trail;
# in 4, an idle request may say what it was; 5 has pencil marks.
VERSIONS: Versions[list[Any]] = Versions([list, list, list, list])
MAX_BYTES = 10**9  # more than a game that fits in memory can come to
_MAX_MS = 10**12


class Kind(StrEnum):
    """What an event is. The values are stored."""

    MOVE = "move"
    UNDO = "undo"
    REDO = "redo"
    ASSIST = "assist"
    IDLE = "idle"  # a request that changed nothing
    CLOCK = "clock"  # only the time: a pause, or leaving
    TRAIL = "trail"
    PENCIL = "pencil"  # a request that changed the pencil marks; with none, they were cleared
    RUB = "rub"  # takes back the last change to them
    END = "end"  # closes an exported file


_BARE_KINDS = {kind.value: kind for kind in Kind if kind not in (Kind.MOVE, Kind.TRAIL)}


class Header(NamedTuple):
    game: str
    id: str
    seed: str
    hall: str
    setup: str


class Event(NamedTuple):
    ms: int
    kind: Kind
    move: str = ""  # or the word of the action that assisted, a request, or a packed trail


class Record(NamedTuple):
    header: Header
    events: list[Event]

    def text(self) -> str:
        return header_line(self.header) + event_lines(self.events)


def header_line(header: Header, **more: str) -> str:
    """Write the first line. `more` are fields that a reader is free to ignore."""
    fields = header._asdict() | {key: value for key, value in more.items() if value}
    return json.dumps({"format": FORMAT, "version": VERSIONS.current, **fields}) + "\n"


def event_lines(events: Iterable[Event]) -> str:
    return "".join(json.dumps(event if event.move else event[:2]) + "\n" for event in events)


def is_record(data: bytes) -> bool:
    """Tell one of our files by its start, in any Unicode encoding."""
    return f'"{FORMAT}"'.encode() in data[:400].replace(b"\0", b"")


def parse_record(text: str) -> Record:
    """Read a record of any version. Raises Refused with the cause."""
    if not text.strip():
        raise Refused(tr("it is empty"))
    version = version_of(text)
    # One line at a time, as a long game's lines would all be garbage to collect at once.
    lines: Iterator[tuple[int, object]] = (
        (at, _json(line)) for at, line in enumerate(text.split("\n"), 1) if line.strip()
    )
    if version != VERSIONS.current:
        lines = enumerate(VERSIONS.upgraded([line for _, line in lines], version), 1)
    return Record(_header(next(lines)[1]), [_event(*line) for line in lines])


def version_of(text: str) -> int:
    fields = _json(text.lstrip().partition("\n")[0])
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise Refused(tr("its first line is damaged, or it is not a Gamerack game"))
    version = fields.get("version")
    if not isinstance(version, int) or version < 1:
        raise Refused(tr("its first line is damaged"))
    return version


def _json(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _header(fields: Any) -> Header:
    values = [fields.get(name) for name in Header._fields]
    if not all(_is_text(value) for value in values):
        raise Refused(tr("its first line is damaged"))
    return Header._make(values)


def _event(number: int, value: object) -> Event:
    match value:
        case [
            int(ms),
            str(Kind.MOVE | Kind.ASSIST | Kind.TRAIL | Kind.IDLE | Kind.PENCIL) as kind,
            str(move),
        ] if 0 <= ms < _MAX_MS and move and _is_text(move):
            return Event(ms, Kind(kind), move)
        case [int(ms), str(kind)] if 0 <= ms < _MAX_MS and kind in _BARE_KINDS:
            return Event(ms, _BARE_KINDS[kind])
    raise Refused(tr("line {line} is damaged or cut short", line=number))


def _is_text(value: object) -> bool:
    """Return whether this is text that can be stored. JSON can spell half a surrogate pair."""
    return isinstance(value, str) and value.encode(errors="ignore").decode() == value
