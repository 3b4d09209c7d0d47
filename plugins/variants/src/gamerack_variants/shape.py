"""A board's size. Its cells are numbered row by row, and a set of them is a bit mask."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gamerack.api import cell_name

Offsets = Iterable[tuple[int, int]]
AROUND = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x]


class Shape(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def full(self) -> int:
        return (1 << self.area) - 1

    def place(self, cell: int) -> tuple[int, int]:
        return divmod(cell, self.width)

    def name(self, cell: int) -> str:
        return cell_name(*self.place(cell))

    def names(self, cells: int) -> list[str]:
        return [self.name(cell) for cell in each(cells)]

    def near(self, cell: int, offsets: Offsets, wraps: bool = False) -> int:
        """Give the cells that lie so many rows and columns from one, and are on the board."""
        row, column = self.place(cell)
        return mask(
            (row + down) % self.height * self.width + (column + right) % self.width
            for down, right in offsets
            if wraps or (0 <= row + down < self.height and 0 <= column + right < self.width)
        )

    def everywhere(self, figure: list[tuple[int, int]]) -> Iterator[int]:
        """Give the cells of a figure, in each place where all of it fits."""
        placed = (self.near(cell, figure) for cell in range(self.area))
        return (cells for cells in placed if cells.bit_count() == len(figure))


def mask(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in set(cells))


def each(cells: int) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest
