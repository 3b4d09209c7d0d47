"""A board's columns, rows and bomb total, written WxHxM."""

import re
from typing import NamedTuple

from gamerack_minesweeper.board.grid import MAX_SIDE, MIN_SIDE, Grid, grid_of
from gamerack_minesweeper.language import narrowed, plural, tr

STANDARD_SHAPES = {"beginner": "8x8x10", "intermediate": "16x16x40", "expert": "30x16x99"}


class Shape(NamedTuple):
    width: int
    height: int
    bombs: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}x{self.bombs}"

    @property
    def grid(self) -> Grid:
        return grid_of(self.width, self.height)


def checked_grid(width: int, height: int) -> Grid:
    """Make a grid. Raises ValueError, with a message for the player, if a side is out of range."""
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise ValueError(
            tr(
                "a board's sides must be from {low} to {high}, not {width}x{height}",
                low=MIN_SIDE,
                high=MAX_SIDE,
                width=width,
                height=height,
            )
        )
    return grid_of(width, height)


def checked_shape(width: int, height: int, bombs: int) -> Shape:
    """Make a shape. Raises ValueError, with a message for the player, if no game fits it."""
    most = checked_grid(width, height).area - 1
    if not 1 <= bombs <= most:
        raise ValueError(
            plural(
                "a {width}x{height} board takes 1 to {count} bomb, not {given}",
                "a {width}x{height} board takes 1 to {count} bombs, not {given}",
                most,
                width=width,
                height=height,
                count=most,
                given=bombs,
            )
        )
    return Shape(width, height, bombs)


def parse_shape(text: str) -> Shape:
    text = narrowed(text).strip().lower()
    by = "[x\N{MULTIPLICATION SIGN}\N{CYRILLIC SMALL LETTER HA}]"
    numbers = by.join([r"\s*([0-9]{1,9})\s*"] * 3)
    match = re.fullmatch(numbers, STANDARD_SHAPES.get(text, text))
    if not match:
        raise ValueError(tr("a board is columns x rows x bombs, such as 20x20x65"))
    return checked_shape(*map(int, match.groups()))
