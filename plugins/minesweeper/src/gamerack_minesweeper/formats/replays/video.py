"""A replay as other programs keep one: the bombs, and what the mouse did."""

from typing import NamedTuple

from gamerack.api import Refused, decode_text
from gamerack_minesweeper.board.layout import Board

MOST_EVENTS = 500_000


class MouseEvent(NamedTuple):
    ms: int
    action: str  # as EVF and RAWVF name them, such as lc and lr for the left press and release
    x: int
    y: int


class Video(NamedTuple):
    board: Board
    events: list[MouseEvent]
    time_ms: int | None = None
    marks: bool = False  # a second right click makes a question mark
    ended_us: int = 0  # since 1970
    player: str = ""
    click_chords: bool = False  # a left click on a number chords


def player_name(stored: bytes) -> str:
    """Decode a name, which each program saves in its player's own code page."""
    try:
        return decode_text(stored).strip()
    except Refused:  # a damaged name must not cost the game
        return ""
