"""Find where the board ends, by growing it a line at a time from where digits were seen."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gamerack_minesweeper.board.grid import MAX_SIDE
from gamerack_minesweeper.board.reading import Side
from gamerack_minesweeper.pictures.glyphs import (
    BOMB,
    DIGITS,
    EMPTY,
    FLAG,
    JUNK,
    KINDS,
    QUESTION,
    chances_of,
)
from gamerack_minesweeper.pictures.lattices import Candidate
from gamerack_minesweeper.pictures.looks import are_alike, looks_of
from gamerack_minesweeper.pictures.neighbours import Bools, counts_around
from gamerack_minesweeper.pictures.patches import CELL, RIM, SIDE, Floats, Lattice, patches_of

# How many quarter turns bring each side to the bottom, where the work is always done.
_TURNS = {Side.BOTTOM: 0, Side.LEFT: 1, Side.TOP: 2, Side.RIGHT: 3}
_SEAM = 3.5  # the faintest line between cells that counts, in levels of 255
_COMPARED = 6  # how many of the board's last lines a new one is compared with


class Extent(NamedTuple):
    board: Lattice
    open: frozenset[Side]


class _Cells(NamedTuple):
    """A block of cells, turned so that the side in question is at the bottom."""

    patches: Floats
    chances: Floats

    @property
    def kinds(self) -> NDArray[np.intp]:
        kinds: NDArray[np.intp] = self.chances.argmax(axis=-1)
        return kinds


class _Board:
    """The block of a lattice's cells that is known to be the board."""

    def __init__(self, image: Image.Image, found: Candidate) -> None:
        self._image, self._lattice = image, found.lattice
        across, down = (
            axis.whole(side) for axis, side in zip(found.lattice, image.size, strict=True)
        )
        self._limits = {
            Side.TOP: down.start,
            Side.BOTTOM: down.stop,
            Side.LEFT: across.start,
            Side.RIGHT: across.stop,
        }
        shape = found.lattice.down.cells, found.lattice.across.cells
        self._patches = np.empty((*shape, SIDE, SIDE, 3), np.float32)
        self._chances = np.zeros((*shape, len(KINDS)), np.float32)
        rows, columns = zip(*_huddle(found.seeds), strict=True)
        self.ends: dict[Side, int] = {
            Side.TOP: min(rows),
            Side.BOTTOM: max(rows) + 1,
            Side.LEFT: min(columns),
            Side.RIGHT: max(columns) + 1,
        }

    def lattice(self, ends: dict[Side, int]) -> Lattice:
        across, down = self._lattice
        return Lattice(
            across.part(ends[Side.LEFT], ends[Side.RIGHT]),
            down.part(ends[Side.TOP], ends[Side.BOTTOM]),
        )

    def _further(self, side: Side) -> int:
        return self.ends[side] + (1 if side in (Side.BOTTOM, Side.RIGHT) else -1)

    def grow(self, side: Side) -> bool:
        if (
            self.ends[side] == self._limits[side]
            or abs(self.ends[side] - self.ends[side.opposite]) == MAX_SIDE
        ):
            return False
        if grows := _goes_on(self._last_lines(side)):
            self.ends[side] = self._further(side)
        return grows

    def trim(self, side: Side) -> None:
        """Judge the last line again, as it may have been taken when it was too short to tell."""
        last = self.ends[side]
        if abs(last - self.ends[side.opposite]) > 2:
            self.ends[side] = 2 * last - self._further(side)
            self.grow(side)

    def is_open(self, side: Side) -> bool:
        """Say whether the board may go on: whether no edge is seen just beyond this side."""
        axis = self._lattice.down if side in (Side.TOP, Side.BOTTOM) else self._lattice.across
        length = self._image.height if side in (Side.TOP, Side.BOTTOM) else self._image.width
        place = axis.start + axis.pitch * self.ends[side]
        room = (length - place if side in (Side.BOTTOM, Side.RIGHT) else place) / axis.pitch
        depth = min(int(room * CELL), CELL // 2)
        return depth < 4 or _strip_goes_on(self._last_lines(side), depth)

    def _last_lines(self, side: Side) -> _Cells:
        """Give the board's last lines on a side, and the one beyond them."""
        ends = self.ends | {side: self._further(side)}
        block = np.s_[ends[Side.TOP] : ends[Side.BOTTOM], ends[Side.LEFT] : ends[Side.RIGHT]]
        if (unread := np.argwhere(~self._chances[block].any(axis=-1))).size:
            (top, left), (bottom, right) = (
                one + np.array([ends[Side.TOP], ends[Side.LEFT]])
                for one in (unread.min(0), unread.max(0) + 1)
            )
            patches = patches_of(
                self._image,
                self.lattice(
                    {Side.TOP: top, Side.BOTTOM: bottom, Side.LEFT: left, Side.RIGHT: right}
                ),
            )
            self._patches[top:bottom, left:right] = patches
            self._chances[top:bottom, left:right] = chances_of(patches)
        turns, last = _TURNS[side], np.s_[-_COMPARED - 1 :]
        patches = np.rot90(np.rot90(self._patches[block], turns)[last], turns, (2, 3))
        return _Cells(patches, np.rot90(self._chances[block], turns)[last])


def extent_of(image: Image.Image, found: Candidate) -> Extent:
    board = _Board(image, found)
    while [side for side in Side if board.grow(side)]:
        pass
    for side in Side:
        board.trim(side)
    return Extent(board.lattice(board.ends), frozenset(filter(board.is_open, Side)))


def _huddle(seeds: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Keep the seeds around the most central one, as a counter's digits may be among the rest."""
    places = np.array(seeds)
    apart = abs(places[:, None] - places).max(axis=-1)
    near = apart[(apart <= 2).sum(axis=1).argmax()] <= 2
    for _ in seeds:
        near = (apart[near] <= 1).any(axis=0)
    return [seed for seed, is_near in zip(seeds, near, strict=True) if is_near]


def _goes_on(cells: _Cells) -> bool:
    """Say whether the last line is made of cells, like those before it."""
    line, kinds, looks = cells.chances[-1], cells.kinds[-1], looks_of(cells.patches)
    digits = line[:, DIGITS].max(axis=1) > 0.8
    drawn = digits | (line[:, FLAG] + line[:, BOMB] + line[:, QUESTION] > 0.8)
    if _is_a_ruler(kinds):
        return False
    seamed = _seamed(cells.patches[:, :, RIM + 4 : -RIM - 4], 6)
    # Letters beside a board pass for doubtful digits, but have no borders between them.
    odd = (kinds == JUNK) | ~seamed & (line.max(axis=1) < 0.8)
    if digits.sum() >= max(2, len(line) / 6) and odd.mean() < 0.25:
        return True
    if seamed.mean() > 0.5 or (drawn & _familiar(looks)).any():
        repeated = seamed & (kinds == EMPTY) & _repeats(looks[-1])
        if (drawn | _familiar(looks) | repeated).mean() >= 0.65:
            return True
    return (kinds == EMPTY).mean() > 0.85 and _plain_goes_on(cells, CELL - 4)


def _is_a_ruler(kinds: NDArray[np.intp]) -> bool:
    """Say whether a line numbers the rows or the columns."""
    text = "".join(KINDS[kind] for kind in kinds)
    return any(run in text or run in text[::-1] for run in ("123456", "234567"))


def _strip_goes_on(cells: _Cells, depth: int) -> bool:
    """Say whether the first few pixels of the last line could be the tops of cells."""
    # An edge is the same all along. Whatever is not is left open, as a false wall proves too much.
    bands = [(max(depth // 2, 2), depth), *[(3, 5)] * (depth > 5)]
    strips = (cells.patches[:, :, RIM + near : RIM + far] for near, far in bands)
    return all(_seamed(strip, 6).mean() > 0.25 for strip in strips) or _plain_goes_on(cells, depth)


def _plain_goes_on(cells: _Cells, depth: int) -> bool:
    """Judge a line with no borders in it, which may be the window's ground or borderless cells."""
    middles = cells.patches[-2:, :, :, RIM + 6 : -RIM - 6].mean(axis=3)
    before, beyond = middles[0, :, SIDE // 2 : -RIM], middles[1, :, RIM : RIM + depth]
    is_empty = cells.kinds[-2] == EMPTY
    if is_empty.any():  # each must run on into the next cell, with no border between them
        change = np.ptp(np.concatenate([before, beyond], axis=1), axis=1).max(axis=-1)
        return bool((change[is_empty] < 2 * _SEAM).mean() > 0.85)
    numbers = np.where(cells.kinds[:-1] < DIGITS.stop, cells.kinds[:-1], 0)
    starved = (numbers > counts_around(numbers == 0))[-1, 1:-1]
    return bool(
        starved.any() and np.ptp(beyond[:, min(3, depth - 1) :], axis=(0, 1)).max() < 4 * _SEAM
    )


def _familiar(looks: Floats) -> Bools:
    """Say of each cell of the last line whether it is like one in the lines before."""
    before = looks[:-1].reshape(-1, *looks.shape[2:])
    familiar: Bools = np.any(are_alike(looks[-1], before), axis=1)
    return familiar


def _seamed(strips: Floats, fainter: int) -> Bools:
    """Say of each cell of the last line whether a border shows between it and those beside it.

    A border may be this many times fainter than those of the line before.
    """
    ends = np.delete(strips[-2:].mean(axis=2), np.s_[RIM + 4 : -RIM - 4], axis=2)  # not a label
    before, last = np.ptp(ends, axis=2).max(axis=-1)
    seamed: Bools = last > max(_SEAM, min(float(np.median(before)), 60) / fainter)
    return seamed


def _repeats(looks: Floats) -> Bools:
    """Say of each cell of a line whether it is like two others near it, as on a chequerboard."""
    places = np.arange(len(looks))
    apart = abs(places[:, None] - places)
    repeats: Bools = (are_alike(looks, looks) & (apart > 0) & (apart < 5)).sum(axis=1) >= min(
        len(looks) // 3, 2
    )
    return repeats
