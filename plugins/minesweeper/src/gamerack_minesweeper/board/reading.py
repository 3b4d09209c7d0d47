"""A position as it was read from a file, a grid or a picture, with what is in doubt about it.

It may be a crop: only a part of its board, beyond whose open sides nothing is known.
"""

import re
from enum import StrEnum
from functools import reduce
from operator import or_
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell, Grid, Mask, counts_within, has
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.board.shape import checked_shape
from gamerack_minesweeper.language import narrowed, tr


class Side(StrEnum):
    LEFT = "left"
    TOP = "top"
    RIGHT = "right"
    BOTTOM = "bottom"

    @property
    def opposite(self) -> "Side":
        return list(Side)[list(Side).index(self) - 2]


Sides = frozenset[Side]
ALL_SIDES: Sides = frozenset(Side)
NO_SIDES: Sides = frozenset()
_FEWEST_ALIKE = 8  # numbers, by which two pictures are known for one game
_FEW_UNSURE, _MOST_UNSURE = 7, 0.4  # cells, and a share of the numbers
_MOST_OF_ALL = 0.75  # of the cells; with more unsure, the grid itself is in doubt


class Snag(StrEnum):
    """Why what was read from a picture cannot be answered."""

    PART = "part"  # there are more cells in sight than were read
    UNSURE = "unsure"
    NO_BOARD = "no-board"


def parse_sides(text: str) -> Sides:
    """Read `left,top`, `all` or `none`. Raises ValueError, with a message for the player."""
    words = re.findall(r"[^\s,+]+", narrowed(text).lower())
    if words in (["all"], ["none"]):
        return ALL_SIDES if words == ["all"] else NO_SIDES
    if not words or not ALL_SIDES.issuperset(words):
        # Translators: all, none, left, top, right and bottom are typed, and stay English
        raise ValueError(tr("the open sides are all, none, or some of left, top, right and bottom"))
    return frozenset(map(Side, words))


def in_order(sides: Sides) -> list[Side]:
    return [side for side in Side if side in sides]


def sides_text(sides: Sides) -> str:
    return ",".join(in_order(sides)) or "none"


class Surround(Grid):
    """A crop with one more line of cells past each open side. Its own cells keep their names."""

    __slots__ = ("_left", "_top", "crop")

    def __init__(self, crop: Grid, sides: Sides) -> None:
        self.crop, self._left, self._top = crop, int(Side.LEFT in sides), int(Side.TOP in sides)
        super().__init__(
            crop.width + self._left + (Side.RIGHT in sides),
            crop.height + self._top + (Side.BOTTOM in sides),
        )

    def outward(self, cells: Mask) -> Mask:
        """Turn a mask of the crop into one of this grid."""
        rows = ["0" * self.width] * self._top + [
            "0" * self._left + row for row in self.crop.rows(cells)
        ]
        return self.from_rows(row.ljust(self.width, "0") for row in rows)

    def inward(self, cell: Cell) -> Cell | None:
        """Give the crop's own cell, or None for one that is past a side."""
        row, column = self.row_column(cell)
        row, column = row - self._top, column - self._left
        is_inside = 0 <= row < self.crop.height and 0 <= column < self.crop.width
        return self.crop.cell(row, column) if is_inside else None

    def around(self, position: Position) -> Position:
        """Give the crop's position on this grid. Its bomb total is unknown."""
        ones, twos, fours, eights = map(self.outward, position.numbers)
        revealed, flags = self.outward(position.revealed), self.outward(position.flags)
        return Position(self, 0, revealed, (ones, twos, fours, eights), flags)

    def name(self, cell: Cell) -> str:
        row, column = self.row_column(cell)
        row, column = row - self._top, column - self._left
        near_row, near_column = (
            min(max(row, 0), self.crop.height - 1),
            min(max(column, 0), self.crop.width - 1),
        )
        near = self.crop.name(self.crop.cell(near_row, near_column))
        if row != near_row and column != near_column:
            # Translators: this and the like stand in sentences for a cell's name, such as A1
            return tr("the cell off the corner {cell}", cell=near)
        if row < near_row:
            return tr("the cell above {cell}", cell=near)
        if row > near_row:
            return tr("the cell below {cell}", cell=near)
        if column < near_column:
            return tr("the cell left of {cell}", cell=near)
        if column > near_column:
            return tr("the cell right of {cell}", cell=near)
        return near


class Reading(NamedTuple):
    position: Position  # its bomb total is 0 if that is unknown
    shown_bombs: Mask = 0  # as after a loss; the position counts them among its hidden cells
    open: Sides = NO_SIDES
    unsure: Mask = 0  # cells that may have been misread
    alike: tuple[Mask, ...] = ()  # cells that look like an unsure one, and are corrected with it
    photo: bytes = b""  # the board's part of the picture that it was read from, as a JPEG
    margin: int = 0  # how far the photo reaches past the board, in cells
    doubtful: Sides = NO_SIDES  # the open sides at which the board may well end
    box: tuple[int, ...] = ()  # the left, top, right and bottom of the cells, in the picture
    pick: tuple[int, int] = (1, 1)  # which of the picture's boards it is, and of how many
    known_snag: Snag | None = None  # as the reader found it; see `snag`

    @property
    def grid(self) -> Grid:
        return self.position.grid

    @property
    def has_odds(self) -> bool:
        """Whether the bombs can be counted. A total says nothing about a part of the board."""
        return bool(self.position.bomb_total) and not self.open

    @property
    def next_pick(self) -> int:
        """The picture's next board. After the last comes the first."""
        which, boards = self.pick
        return which % boards + 1

    @property
    def snag(self) -> Snag | None:
        """Why there is no answer, if there is none. Where much is unsure, so is the rest."""
        position = self.position
        numbered = reduce(or_, position.numbers)
        beside = self.grid.grow(numbered) & position.hidden & ~position.flags
        unsure = self.unsure & (numbered | beside)
        is_much = unsure.bit_count() > max(
            _FEW_UNSURE, _MOST_UNSURE * (numbered | unsure).bit_count()
        )
        cells = self.grid.width * self.grid.height
        is_much |= self.unsure.bit_count() > max(_FEW_UNSURE, _MOST_OF_ALL * cells)
        return self.known_snag or (Snag.UNSURE if is_much else None)

    def edited_with(self, cell: Cell) -> Mask:
        """Give a cell, and those that look like it and so are corrected with it."""
        return next((group for group in self.alike if has(group, cell)), 1 << cell)

    def with_total(self, total: int) -> "Reading":
        """Give it a bomb total, or 0 for none. Raises ValueError if that does not fit."""
        if total and not self.open:
            checked_shape(self.grid.width, self.grid.height, total)
        return self._replace(position=self.position._replace(bomb_total=total))

    def with_open(self, sides: Sides, settled: Sides = ALL_SIDES) -> "Reading":
        """Give it these open sides, and leave no doubt about the `settled` ones."""
        return self._replace(open=sides, doubtful=self.doubtful & sides - settled)

    def with_walls(self, sides: Sides) -> "Reading":
        return self.with_open(self.open - sides, sides)

    def carrying_on(self, earlier: "Reading") -> "Reading":
        """Keep the walls and the total of an earlier picture, if its numbers show the same game."""
        old, new = earlier.without_unsure().position, self.without_unsure().position
        if not (self.photo and earlier.photo) or old.grid is not new.grid:
            return self
        both = old.revealed & new.revealed
        numbers = counts_within(old.numbers, both)
        fewer = min(one.revealed.bit_count() for one in (old, new))
        is_telling = reduce(or_, numbers).bit_count() >= _FEWEST_ALIKE and both.bit_count() == fewer
        if not is_telling or numbers != counts_within(new.numbers, both):
            return self
        settled = ALL_SIDES - earlier.doubtful
        sides = self.open - settled | earlier.open & settled
        return self.with_open(sides, settled).with_total(old.bomb_total)

    def without_unsure(self) -> "Reading":
        """Take every unsure cell for a hidden one, so that nothing is proven from it."""
        position, sure = self.position, ~self.unsure
        revealed = position.revealed & sure
        position = position._replace(
            revealed=revealed,
            numbers=counts_within(position.numbers, revealed),
            flags=position.flags & sure,
        )
        return self._replace(position=position, shown_bombs=self.shown_bombs & sure)
