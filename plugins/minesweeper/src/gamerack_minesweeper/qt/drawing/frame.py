"""All that decides how the board looks at one moment."""

from collections.abc import Sequence
from typing import NamedTuple

from gamerack.api import Pointer
from gamerack_minesweeper.board.grid import Mask
from gamerack_minesweeper.qt.drawing.colours import BoardColours
from gamerack_minesweeper.qt.drawing.layout import Layout
from gamerack_minesweeper.qt.drawing.ripple import Ripple
from gamerack_minesweeper.rules.display import Display


class Frame(NamedTuple):
    layout: Layout
    shown: Display
    overlay: object
    colours: BoardColours
    pressed: int
    cursor: int | None
    ripple: Ripple | None
    surround: str = "white"  # the window's colour
    dimmed: Mask = 0
    banner: bool = False
    trail: Sequence[Pointer] = ()
    studied: int | None = None  # the number that is pointed at, in a drill
