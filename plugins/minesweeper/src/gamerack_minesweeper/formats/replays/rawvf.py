"""RAWVF: `Key: value` lines, then `Board:` and its rows, then `Events:` and a line for each."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from gamerack_minesweeper.board.grid import UNITS
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import checked_grid
from gamerack_minesweeper.formats.replays.video import MouseEvent, Video, check_length, player_name
from gamerack_minesweeper.language import plural, tr

_MOUSE = ("lc", "lr", "rc", "rr", "mc", "mr", "mv", "sc", "mt")
_PLAYER = rb"(?i)(?:^|[\r\n]) *player *:([^\r\n]*)"
_TIMED = re.compile(r"(-?[0-9]{1,7}(?:[.,][0-9]{1,9})?)\s+([a-z]+)\s*(.{0,80})")
_WHERE = re.compile(
    r"(?:(-?[0-9]{1,9})\s+(-?[0-9]{1,9}))?\s*(?:\(\s*(-?[0-9]{1,9})[\s,]+(-?[0-9]{1,9})\s*\))?"
)


def looks_like_rawvf(text: str) -> bool:
    head = text[:20_000]
    keys = ("width", "height", "(?:mines|board)")
    return all(re.search(rf"(?im)^\W{{0,9}}{key}\s?:", head) for key in keys)


def read_rawvf(text: str, data: bytes = b"") -> Video:
    """Read a RAWVF replay, given as text and as saved. Raises ValueError, naming the bad line."""
    fields: dict[str, str] = {}
    rows: list[tuple[int, str]] = []
    events: list[MouseEvent] = []
    part, side = "", UNITS
    for number, line in enumerate(text.lower().split("\n"), 1):
        line = line.strip()
        key, colon, value = (word.strip() for word in line[:400].partition(":"))
        if not line or line.startswith("#"):
            continue
        if colon and key in ("board", "events") and not value:
            part, side = key, _whole(fields, "squaresize", UNITS) or UNITS
        elif part == "board" and not (rows and _TIMED.match(line)):  # "Events:" may be left out
            rows.append((number, "".join(line.split())))
        elif part:
            part = "events"
            if event := _event(line, number, side, events[-1] if events else None):
                events.append(event)
            check_length(events)
        elif colon:
            fields[key] = value
    if fields.get("level") == "marathon":
        raise ValueError(tr("it is a marathon of several boards, and we read one at a time"))
    board = _board(fields, rows)
    if not events:
        # Translators: "Events:" is in the file, and stays
        raise ValueError(tr('it has no mouse events after an "Events:" line: it may be cut short'))
    return Video(
        board,
        events,
        marks="on" in (fields.get("marks"), fields.get("questionmarks")),
        ended_us=_time_us(fields.get("timestamp", "")),
        player=_player(text, data),
        click_chords=fields.get("superclick") == "on",
        is_unfair=fields.get("mode") in ("upk", "cheat"),
    )


def _player(text: str, data: bytes) -> str:
    """Decode the name by itself where it can be: among so much ASCII, its code page is unclear."""
    line = re.search(_PLAYER, data[:20_000]) or re.search(_PLAYER, text[:20_000].encode())
    return player_name(line[1])[:200] if line else ""


def _time_us(stamp: str) -> int:
    """Read a time in ISO form, or in Arbiter's, day first. Zero is one that is not known."""
    with suppress(ValueError, OverflowError):
        if arbiters := re.match(r"[0-9]+\.[0-9]+\.[0-9]{4}\.[0-9]+:[0-9]+:[0-9]+", stamp):
            moment = datetime.strptime(arbiters[0], "%d.%m.%Y.%H:%M:%S")
        else:
            moment = datetime.fromisoformat(stamp.upper())
        return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()) * 10**6
    return 0


def _whole(fields: dict[str, str], key: str, default: int | None = None) -> int:
    value = fields.get(key, "" if default is None else str(default))
    if not re.fullmatch("[0-9]{1,9}", value):
        raise ValueError(
            tr('its "{key}:" line is missing, or is not a whole number', key=key.title())
        )
    return int(value)


def _board(fields: dict[str, str], rows: list[tuple[int, str]]) -> Board:
    grid = checked_grid(_whole(fields, "width"), _whole(fields, "height"))
    for number, row in rows[: grid.height]:
        if len(row) != grid.width or row.strip("*.012345678"):
            raise ValueError(
                plural(
                    "line {line} is not a row of {count} cell, each * or 0",
                    "line {line} is not a row of {count} cells, each * or 0",
                    grid.width,
                    line=number,
                )
            )
    if len(rows) != grid.height:
        raise ValueError(
            # Translators: Height is a word in the file, and stays
            plural(
                "its board has {count} row, and its Height is {stated}",
                "its board has {count} rows, and its Height is {stated}",
                len(rows),
                count=len(rows),
                stated=grid.height,
            )
        )
    bombs = grid.from_rows(re.sub("[^*]", "0", row).replace("*", "1") for _, row in rows)
    if bombs.bit_count() != (stated := _whole(fields, "mines", bombs.bit_count())):
        raise ValueError(
            # Translators: Mines is a word in the file, and stays
            plural(
                "its board has {count} bomb, and its Mines is {stated}",
                "its board has {count} bombs, and its Mines is {stated}",
                bombs.bit_count(),
                count=bombs.bit_count(),
                stated=stated,
            )
        )
    return Board(grid, bombs)


def _event(line: str, number: int, side: int, last: MouseEvent | None) -> MouseEvent | None:
    """Read one mouse event.

    None for a line about the board or the game, which the mouse events imply.
    """
    timed = _TIMED.match(line)
    if not timed or timed[2] not in _MOUSE:
        if (line[0].isdigit() and not timed) or (timed and "(" in timed[3]):
            raise ValueError(tr("line {line} is not an event, or is cut short", line=number))
        return None
    ms = max(round(1000 * float(timed[1].replace(",", "."))), last.ms if last else -(10**10))
    where = _WHERE.match(timed[3])
    if where and where[3]:
        x, y = (int(value) * UNITS // side for value in where.group(3, 4))
    elif where and where[1]:
        x, y = (int(value) * UNITS - UNITS // 2 for value in where.group(1, 2))
    elif timed[2] == "mt":
        x, y = (last.x, last.y) if last else (0, 0)
    else:
        raise ValueError(tr("line {line} does not say where the pointer was", line=number))
    return MouseEvent(ms, timed[2], x, y)
