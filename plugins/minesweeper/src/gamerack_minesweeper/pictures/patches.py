"""Cut a picture into a small square patch for each cell of a lattice."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gamerack_minesweeper.board.reading import Side

Floats = NDArray[np.float32]

CELL, RIM = 26, 3  # in a patch's pixels: the cell, and how much of its neighbours is around it
SIDE = CELL + 2 * RIM
INKED = slice(RIM + 4, -RIM - 4)  # where a digit is drawn, clear of the borders
# How many quarter turns bring each side to the bottom, where the work on a side is always done.
TURNS = {Side.BOTTOM: 0, Side.LEFT: 1, Side.TOP: 2, Side.RIGHT: 3}
_CUT = 0.13  # the share of a cell that may be missing, as a tight crop takes its border
_BARE_CUT = 0.35


class Axis(NamedTuple):
    """Cells in one direction, in the picture's pixels."""

    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.start + self.pitch * self.cells

    def whole(self, length: float, is_bare: bool = False) -> slice:
        """Give the cells that a picture of this length does not cut.

        Where its first edge `is_bare`, only the space beside a character can have been cut.
        """
        first = int(np.ceil(-self.start / self.pitch - (_BARE_CUT if is_bare else _CUT)))
        return slice(max(first, 0), min(int((length - self.start) / self.pitch + _CUT), self.cells))

    def part(self, first: int, stop: int) -> "Axis":
        return Axis(self.start + first * self.pitch, self.pitch, stop - first)


class Lattice(NamedTuple):
    across: Axis
    down: Axis

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.across.start, self.down.start, self.across.end, self.down.end

    def widened(self, lines: int) -> "Lattice":
        return Lattice(*(one.part(-lines, one.cells + lines) for one in self))

    def without(self, lines: Mapping[Side, int]) -> "Lattice":
        across, down = self
        return Lattice(
            across.part(lines[Side.LEFT], across.cells - lines[Side.RIGHT]),
            down.part(lines[Side.TOP], down.cells - lines[Side.BOTTOM]),
        )

    def rooms(self, size: tuple[int, int]) -> dict[Side, float]:
        """Give how far a picture of this size goes on past each side, in cells."""
        (across, down), (width, height) = self, size
        return {
            Side.LEFT: across.start / across.pitch,
            Side.TOP: down.start / down.pitch,
            Side.RIGHT: (width - across.end) / across.pitch,
            Side.BOTTOM: (height - down.end) / down.pitch,
        }


def scaled(image: Image.Image, lattice: Lattice, rim: int) -> NDArray[np.uint8]:
    """Give the cells at CELL pixels each, with a rim. The picture's edge is repeated beyond it."""
    boxes, sizes, pads = [], [], []
    for axis, length in zip(lattice, image.size, strict=True):
        scale, count = CELL / axis.pitch, axis.cells * CELL + 2 * rim
        low = axis.start - rim / scale
        before = min(max(int(np.ceil(-low * scale)), 0), count - 1)
        stop = max(min(int((length - low) * scale), count), before + 1)
        boxes.append(np.clip([low + before / scale, low + stop / scale], 0, length))
        sizes.append(stop - before)
        pads.append((before, count - stop))
    (left, right), (top, bottom) = boxes
    part = image.resize((sizes[0], sizes[1]), Image.Resampling.BILINEAR, (left, top, right, bottom))
    return np.pad(np.asarray(part), (pads[1], pads[0], (0, 0)), mode="edge")


def patches_of(image: Image.Image, lattice: Lattice) -> Floats:
    """Give an array by row, column, y, x and colour."""
    whole = scaled(image, lattice, RIM)
    windows = np.lib.stride_tricks.sliding_window_view(whole, (SIDE, SIDE), (0, 1))
    return np.moveaxis(windows[::CELL, ::CELL], 2, -1).astype(np.float32)


def patches_at(image: Image.Image, lattice: Lattice, cells: list[tuple[int, int]]) -> Floats:
    """Give a list of patches, for some rows and columns."""
    (across, down), rim, listed = lattice, RIM / CELL, []
    for y, x in cells:
        left, top = across.start + (x - rim) * across.pitch, down.start + (y - rim) * down.pitch
        box = left, top, left + across.pitch * SIDE / CELL, top + down.pitch * SIDE / CELL
        if min(left, top, image.width - box[2], image.height - box[3]) >= 0:
            listed.append(image.resize((SIDE, SIDE), Image.Resampling.BILINEAR, box).tobytes())
        else:
            one = Lattice(across.part(x, x + 1), down.part(y, y + 1))
            listed.append(scaled(image, one, RIM).tobytes())
    return np.frombuffer(b"".join(listed), np.uint8).reshape(-1, SIDE, SIDE, 3).astype(np.float32)


def ink_of(
    pixels: NDArray[np.uint8], lattice: Lattice, cells: NDArray[np.intp]
) -> tuple[Floats, list[tuple[int, ...]]]:
    """Measure quickly how uneven some cells' middles are. Also gives their rough colours."""
    count = int(np.clip(lattice.across.pitch / 8, 6, 20))  # a vast cell may have a small digit
    within, (height, width, _) = np.linspace(0.32, 0.68, count), pixels.shape

    def levels(down: int, across: int) -> NDArray[np.int16]:
        ys, xs = (
            (axis.start + axis.pitch * (places[:, None] + step + within))
            .astype(int)
            .clip(0, side - 1)
            for axis, places, step, side in zip(
                lattice[::-1], cells.T, (down, across), (height, width), strict=True
            )
        )
        found: NDArray[np.uint8] = pixels.reshape(-1, 3).take(ys.T[:, None] * width + xs.T, axis=0)
        return np.moveaxis(found.reshape(-1, len(cells), 3), 2, 1).astype(np.int16, order="C")

    own = levels(0, 0)
    # A tile's own pattern is no ink, and its neighbours have that too.
    unlike = sum(
        abs(levels(*step) - own).max(axis=(0, 1)) for step in ((0, 1), (0, -1), (1, 0), (-1, 0))
    )
    ink: Floats = np.minimum(np.ptp(own, axis=0).max(axis=0), unlike / 2).astype(np.float32)
    return ink, list(map(tuple, (own.mean(axis=0).T // 24).astype(int).tolist()))
