"""Where the player says that the board is, in a picture in which it was not found."""

import re
from typing import NamedTuple

from gamerack.api import Refused
from gamerack_minesweeper.board.grid import MIN_SIDE, Grid
from gamerack_minesweeper.board.shape import checked_grid
from gamerack_minesweeper.language import narrowed, tr

_SMALLEST_CELL = 4  # pixels


class NoBoardError(Refused):
    def __init__(self) -> None:
        super().__init__(tr("no Minesweeper board with a number on it was found in the picture"))


class Corners(NamedTuple):
    """The outer edges of the cells, in pixels from the picture's top left."""

    left: int
    top: int
    right: int
    bottom: int
    grid: Grid | None = None  # if the player has counted the columns and rows


def parse_corners(text: str) -> Corners:
    """Read `LEFT,TOP,RIGHT,BOTTOM[,WxH]`. Raises ValueError, with a message for the player."""
    number = "([0-9]{1,6})"
    if not (
        match := re.fullmatch(
            f"{number},{number},{number},{number}(?:,{number}x{number})?", narrowed(text).lower()
        )
    ):
        raise ValueError(
            tr(
                "the corners are the left, top, right and bottom in pixels, and perhaps the "
                "columns and rows, such as 12,55,492,311 or 12,55,492,311,30x16"
            )
        )
    left, top, right, bottom, width, height = map(int, match.groups(str(MIN_SIDE)))
    grid = checked_grid(width, height)
    if min((right - left) / width, (bottom - top) / height) < _SMALLEST_CELL:
        raise ValueError(
            tr("the corners leave no room for {width}x{height} cells", width=width, height=height)
        )
    return Corners(left, top, right, bottom, grid if match[5] else None)
