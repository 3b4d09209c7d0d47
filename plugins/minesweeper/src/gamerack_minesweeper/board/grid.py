"""The geometry of a board, and the bit tricks that treat all its cells at once.

A *cell* is a bit's index, and a *mask* is a set of cells in one integer. Each row is followed by
one unused bit, so a shift by one never wraps into the next row.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import compress

from gamerack_minesweeper.language import narrowed, tr

MIN_SIDE = 2
MAX_SIDE = 255
UNITS = 16  # of a pointer's place, to a cell

Cell = int
Mask = int
# A number for every cell: four masks, holding the ones, twos, fours and eights.
Counts = tuple[Mask, Mask, Mask, Mask]

_CELL_NAME = re.compile("([A-Za-z]{1,3})([0-9]{1,6})")
_DIGITS_TO_BYTES = bytes.maketrans(b"01", b"\0\1")


class Grid:
    """A board's shape. Get one from `grid_of`, so that equal shapes are one object."""

    __slots__ = ("area", "full", "height", "steps", "stride", "width")

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.area = width * height
        self.stride = stride = width + 1
        # From a cell to each neighbour. Some lead off the board, to indexes that are no cell.
        self.steps = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)
        self.full = int(("0" + "1" * width) * height, 2)

    def __repr__(self) -> str:
        return f"grid_of({self.width}, {self.height})"

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        return grid_of, (self.width, self.height)

    @property
    def centre(self) -> Cell:
        return self.cell(self.height // 2, self.width // 2)

    def cell(self, row: int, column: int) -> Cell:
        return row * self.stride + column

    def row_column(self, cell: Cell) -> tuple[int, int]:
        return divmod(cell, self.stride)

    def name(self, cell: Cell) -> str:
        row, column = self.row_column(cell)
        return f"{row_name(row)}{column + 1}"

    def parse(self, name: str) -> Cell:
        """Return the cell called `name`. Raises ValueError, with a message for the player."""
        name = narrowed(name)
        if not (parts := _CELL_NAME.fullmatch(name)):
            if name[:1].isalpha() and not name.isascii():  # it may look just like a cell
                why = tr('"{text}" is not a cell; use Latin letters, as A1.', text=name[:40])
                raise ValueError(why)
            raise ValueError(
                tr('"{text}" is not a cell; give a row letter and a column, as A1.', text=name[:40])
            )
        row, column = row_number(parts[1]), int(parts[2]) - 1
        if not (row < self.height and 0 <= column < self.width):
            last = self.name(self.full.bit_length() - 1)
            raise ValueError(
                tr(
                    "{cell} is off the board, which runs from A1 to {last}.",
                    cell=name.upper(),
                    last=last,
                )
            )
        return self.cell(row, column)

    def grow(self, mask: Mask) -> Mask:
        """Add every cell that touches `mask` to it."""
        wide = mask | mask << 1 | mask >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.full

    def neighbours(self, cell: Cell) -> Mask:
        return self.grow(1 << cell) ^ 1 << cell

    def blanks(self, bombs: Mask) -> Mask:
        """Return the safe cells that touch no bomb."""
        return self.full ^ self.grow(bombs)

    def counts(self, mask: Mask) -> Counts:
        """Return how many cells of `mask` each cell touches, not counting itself."""
        stride, full = self.stride, self.full
        left, right = mask << 1, mask >> 1
        # Two-bit sums along a row: without the middle cell, and with it for the rows either side.
        beside1, beside2 = left ^ right, left & right
        row1, row2 = beside1 ^ mask, beside2 | beside1 & mask
        above1, above2, below1, below2 = (
            row1 << stride,
            row2 << stride,
            row1 >> stride,
            row2 >> stride,
        )
        odd1, odd2 = above1 ^ below1, above2 ^ below2
        carry = above1 & below1 | odd1 & beside1
        twos = odd2 ^ beside2
        fours = above2 & below2 | odd2 & beside2
        more_fours = twos & carry
        return (
            (odd1 ^ beside1) & full,
            (twos ^ carry) & full,
            (fours ^ more_fours) & full,
            fours & more_fours & full,
        )

    def connected(self, seeds: Mask, within: Mask) -> Mask:
        """Return the cells of `within` that a walk through `within` reaches from `seeds`."""
        reached = seeds & within
        while reached:
            grown = self.grow(reached) & within
            if grown == reached:
                break
            reached = _run(_run(grown, within, 1), within, self.stride)
        return reached

    def flood(self, cells: Mask, blanks: Mask) -> Mask:
        """Find all that revealing `cells` opens. `blanks` are the safe cells that show zero."""
        return cells | self.grow(self.connected(cells, blanks))

    def rows(self, mask: Mask) -> list[str]:
        """Write `mask` as a string of 0 and 1 for each row."""
        digits = format(mask, f"0{self.stride * self.height}b")[::-1]
        return [digits[at : at + self.width] for at in range(0, len(digits), self.stride)]

    def from_rows(self, rows: Iterable[str]) -> Mask:
        """Read a mask from a string of 0 and 1 for each row."""
        return int("0".join(rows)[::-1], 2)


@cache
def grid_of(width: int, height: int) -> Grid:
    return Grid(width, height)


def _run(mask: Mask, within: Mask, step: int) -> Mask:
    """Extend `mask` both ways along one axis while inside `within`, doubling the reach."""
    forward = backward = within
    while True:
        grown = mask | mask << step & forward | mask >> step & backward
        if grown == mask:
            return mask
        mask = grown
        forward &= forward << step
        backward &= backward >> step
        step *= 2


def has(mask: Mask, cell: Cell) -> bool:
    return bool(mask >> cell & 1)


def cells_of(mask: Mask) -> Iterator[Cell]:
    """Yield the cells of `mask`, in reading order."""
    if mask.bit_count() > 48:  # peeling bits copies the whole integer each time
        digits = bin(mask)[:1:-1].encode().translate(_DIGITS_TO_BYTES)
        yield from compress(range(len(digits)), digits)
        return
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def first_cell(mask: Mask) -> Cell:
    return (mask & -mask).bit_length() - 1


def mask_of(cells: Iterable[Cell]) -> Mask:
    packed = bytearray()
    for cell in cells:
        if cell >> 3 >= len(packed):
            packed.extend(bytes((cell >> 3) + 64 - len(packed)))
        packed[cell >> 3] |= 1 << (cell & 7)
    return int.from_bytes(packed, "little")


def count_at(counts: Counts, cell: Cell) -> int:
    ones, twos, fours, eights = counts
    return (
        (ones >> cell & 1)
        | (twos >> cell & 1) << 1
        | (fours >> cell & 1) << 2
        | (eights >> cell & 1) << 3
    )


def counts_within(counts: Counts, mask: Mask) -> Counts:
    """Make the counts zero outside `mask`."""
    ones, twos, fours, eights = counts
    return ones & mask, twos & mask, fours & mask, eights & mask


def counts_by_cell(counts: Counts, mask: Mask) -> dict[Cell, int]:
    """Read the count at each cell of `mask`, without shifting the whole board for every one."""
    found = dict.fromkeys(cells_of(mask), 0)
    for place, digits in enumerate(counts):
        for cell in cells_of(digits & mask):
            found[cell] += 1 << place
    return found


def row_name(row: int) -> str:
    """Name a row: A, B ... Z, AA, AB and so on."""
    letter = chr(ord("A") + row % 26)
    return letter if row < 26 else row_name(row // 26 - 1) + letter


def row_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
