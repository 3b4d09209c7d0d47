"""EVF, Metasweeper's format: versions 3 and 4 and sets of games are read here, and 4 is written."""

import struct
from collections.abc import Iterator
from enum import IntEnum, IntFlag
from typing import Any

from gamerack_minesweeper.board.grid import UNITS
from gamerack_minesweeper.board.layout import bbbv, bits_of, board_of_bits
from gamerack_minesweeper.board.shape import checked_grid
from gamerack_minesweeper.formats.replays.video import MouseEvent, Video, check_length, player_name
from gamerack_minesweeper.language import plural, tr

VERSIONS = (3, 4)
_SET_VERSION = b"\0"
_MOST_GAMES = 5000
_ACTIONS = ("", "mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m")
_PAUSE, _NO_MARKS = 255, 0x80
_GAME_EVENTS, _BOARD_EVENTS, _NUMBER, _STRING = range(81, 100), range(100, 200), 200, 201
_SOFTWARE = b"Gamerack"


class Summary(IntFlag):
    COMPLETED = 0x80
    OFFICIAL = 0x40
    FAIR = 0x20
    NO_FLAGS = 0x10
    TRANSCODED = 0x08


class Mode(IntEnum):
    STANDARD = 0
    KNOWN_BOARD = 1  # upk
    CHEAT = 2
    OPENING = 4  # win7
    NO_GUESS = 5  # competitive solvable
    STRICT = 7  # weak solvable
    FAIR = 8  # to be solvable


class _Reader:
    """Takes numbers and strings from the front of some bytes."""

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    @property
    def is_done(self) -> bool:
        return self._at >= len(self._data)

    def take(self, count: int) -> bytes:
        self._at += count
        if self._at > len(self._data):
            raise ValueError(tr("it cannot be read as EVF: it is cut short, or damaged"))
        return self._data[self._at - count : self._at]

    def numbers(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f">{layout}", self.take(struct.calcsize(f">{layout}")))

    def number(self, size: int) -> int:
        return int.from_bytes(self.take(size))

    def string(self) -> bytes:
        end = self._data.find(0, self._at)
        return self.take((len(self._data) if end < 0 else end) - self._at + 1)[:-1]


def read_evf(data: bytes) -> Video:
    """Read an EVF replay. Raises ValueError with the cause."""
    reader = _Reader(data)
    version, summary, settings, height, width, bombs, side, mode, _ = reader.numbers("BBBBBHBHH")
    grid, time_ms = checked_grid(width, height), reader.number(version)
    if version == 3:
        software, player, *_, ended, _, _ = [reader.string() for _ in range(8)]
        ended_us = int(ended) if ended.isdigit() and len(ended) < 20 else 0
    else:
        *_, ended_us = reader.numbers("HQQ")
        count = 6 if summary & Summary.TRANSCODED else 4
        software, *_, player, _, _ = [reader.string() for _ in range(count)]
        reader.take(reader.number(2))
    board = board_of_bits(grid, reader.take(-(-grid.area // 8)))
    if board.bombs.bit_count() != bombs or not side:
        raise ValueError(tr("it cannot be read as EVF: its header does not fit its board"))
    events = []
    for ms, code, x, y in (_events_3 if version == 3 else _events_4)(reader):
        if code >= len(_ACTIONS):
            raise ValueError(
                tr("it cannot be read as EVF: it has an event of unknown kind {code}", code=code)
            )
        events.append(MouseEvent(ms, _ACTIONS[code], x * UNITS // side, y * UNITS // side))
        check_length(events)
    # Metasweeper has no question marks, and does not set the bit that says so.
    marks = not settings & _NO_MARKS and not software.startswith("元".encode())
    is_unfair = bool(summary & Summary.COMPLETED and not summary & Summary.FAIR)
    name = player_name(player)
    return Video(board, events, time_ms, marks, ended_us, name, mode=mode, is_unfair=is_unfair)


def _events_3(reader: _Reader) -> Iterator[tuple[int, ...]]:
    while (code := reader.number(1)) not in (0, 255):
        yield reader.number(3), code, *reader.numbers("HH")


def _events_4(reader: _Reader) -> Iterator[tuple[int, ...]]:
    for _ in range(reader.number(2)):
        reader.string()
    ms = x = y = 0
    while code := reader.number(1):
        ms += reader.number(2 if code == _PAUSE else 1)
        if code in _BOARD_EVENTS:
            reader.take(2)
        elif code == _NUMBER:
            reader.take(10)
        elif code == _STRING:
            reader.take(2)
            reader.string()
        elif code != _PAUSE and code not in _GAME_EVENTS:
            right, down = reader.numbers("hh")
            x, y = x + right, y + down
            yield ms, code, x, y


def write_evf(video: Video, summary: Summary, mode: Mode) -> bytes:
    """Write an EVF replay. It claims no checksum, country or device."""
    board, time_ms = video.board, video.time_ms or 0
    grid = board.grid
    header = struct.pack(
        ">BBBBBHBHHI2sQQ",
        *(4, summary, 0 if video.marks else _NO_MARKS),
        *(grid.height, grid.width, board.bombs.bit_count(), UNITS, mode),
        *(bbbv(grid, board.bombs, grid.full), time_ms, b"XX"),
        *(max(video.ended_us - 1000 * time_ms, 0), video.ended_us),
    )
    names = b"\0".join([_SOFTWARE, video.player.encode(errors="replace")])
    data = bytearray(header + names + bytes(3 + 2) + bits_of(board) + bytes(2))
    last = MouseEvent(0, "", 0, 0)
    for event in video.events:
        wait = event.ms - last.ms
        while wait > 255:
            data += struct.pack(">BH", _PAUSE, pause := min(wait, 0xFFFF))
            wait -= pause
        code = _ACTIONS.index(event.action)
        data += struct.pack(">BBhh", code, wait, event.x - last.x, event.y - last.y)
        last = event
    return bytes(data + bytes(1 + 2))


def files_in_a_set(data: bytes, is_claimed: bool) -> list[bytes]:
    """Split an EVFS set into its EVF files. Other data gives none.

    A set has a version and a checksum's size, then the files with their names. The first EVF began
    with the same byte, so damage is an error only if the name says EVFS.
    """
    if not data.startswith(_SET_VERSION):
        return []
    reader, files = _Reader(data[1:]), list[bytes]()
    try:
        checksum_size = reader.number(2)
        while not reader.is_done and len(files) <= _MOST_GAMES:
            reader.string()
            file = reader.take(reader.number(4))
            reader.take(checksum_size)
            if not file or file[0] > max(VERSIONS):
                raise ValueError("it is no EVF")
            files.append(file)
    except ValueError:
        if is_claimed or files:
            # Translators: {game} is the game's number in the file
            why = tr(
                "it cannot be read as EVFS: game {game} is cut short, or damaged",
                game=len(files) + 1,
            )
            raise ValueError(why) from None
    if len(files) > _MOST_GAMES:
        raise ValueError(
            plural("it holds over {count} game", "it holds over {count} games", _MOST_GAMES)
        )
    if is_claimed and not files:
        raise ValueError(tr("it is a set with no games in it"))
    return files
