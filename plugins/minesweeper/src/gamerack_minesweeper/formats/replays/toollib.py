"""AVF, RMV, MVF and the first versions of EVF, which ms_toollib reads.

It aborts the whole process on some bad files, so it only ever runs in a worker.
"""

import sys
from importlib import import_module

from gamerack.api import Refused
from gamerack_minesweeper.board.grid import UNITS
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import checked_grid
from gamerack_minesweeper.formats.replays.video import MouseEvent, Video, player_name

_MEMORY_LIMIT = 2 * 1024**3
_TOOLLIB_TRIES = ("utf-8", "gb18030", "cp1252")
_MOVES_MS = 25  # some programs note the pointer a thousand times a second


def read_video(data: bytes, kind: str) -> Video:
    """Read a file in the format named. Raises Refused if its board is not one that we play."""
    _limit_resources()
    video = getattr(import_module("ms_toollib"), f"{kind.title()}Video")(raw_data=list(data))
    video.parse()
    video.analyse()
    events, kept_ms, side = [], -_MOVES_MS, video.pix_size
    for event in video.events:
        if (inner := event.event).is_mouse():
            mouse, ms = inner.unwrap_mouse(), round(event.time * 1000)
            if (action := mouse.mouse) != "mv" or ms - kept_ms >= _MOVES_MS:
                x, y = mouse.x * UNITS // side, mouse.y * UNITS // side
                events.append(MouseEvent(kept_ms := ms, action, x, y))
    rows = ["".join("1" if cell == -1 else "0" for cell in row) for row in video.board]
    try:
        grid = checked_grid(len(rows[0]) if rows else 0, len(rows))
    except ValueError as error:
        raise Refused(str(error)) from None
    board, player = Board(grid, grid.from_rows(rows)), _player(video.player_identifier, data)
    return Video(board, events, video.rtime_ms, False, video.end_time, player, mode=video.mode)


def _player(guess: str, data: bytes) -> str:
    """Find the bytes of which ms_toollib made a name, and decode those: it guesses badly."""
    for encoding in _TOOLLIB_TRIES:
        # The five bytes that cp1252 lacks stand for themselves.
        letters = (one.encode(encoding, "ignore") or bytes([ord(one) % 256]) for one in guess)
        if (stored := b"".join(letters)) in data:
            return player_name(stored)
    return guess


def _limit_resources() -> None:
    if sys.platform == "linux":
        import resource

        # A damaged length field can ask for any amount of memory.
        if resource.getrlimit(resource.RLIMIT_AS)[0] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_LIMIT, _MEMORY_LIMIT))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
