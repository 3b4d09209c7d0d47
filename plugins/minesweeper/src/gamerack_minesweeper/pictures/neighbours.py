"""Look around every cell of a board at once."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Place = tuple[int, int]


def counts_around(cells: Bools) -> NDArray[np.int_]:
    """Count the chosen cells among the eight around each cell."""
    padded, (height, width) = np.pad(cells.astype(int), 1), cells.shape
    blocks = [padded[y : y + height, x : x + width] for y, x in product(range(3), repeat=2)]
    counts: NDArray[np.int_] = np.sum(blocks, axis=0) - cells
    return counts


def beside_full(numbers: NDArray[np.int_], room: NDArray[np.int_]) -> Bools:
    """Find the cells beside a number that needs all of its `room` for bombs."""
    return counts_around((numbers > 0) & (numbers == room)) > 0


def areas_of(cells: Bools) -> Iterator[Bools]:
    """Give each set of the chosen cells that touch one another."""
    left: set[Place] = {(row, column) for row, column in np.argwhere(cells).tolist()}
    while left:
        found = [min(left)]
        left.remove(found[0])
        for row, column in found:
            touching = left.intersection(
                product(range(row - 1, row + 2), range(column - 1, column + 2))
            )
            left -= touching
            found += touching
        area = np.zeros_like(cells)
        area[tuple(zip(*found, strict=True))] = True
        yield area
