"""Find where the board ends, by growing it a line at a time from where digits were seen."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from gamerack_minesweeper.board.grid import MAX_SIDE
from gamerack_minesweeper.board.reading import Side
from gamerack_minesweeper.pictures.glyphs import (
    DIGITS,
    EMPTY,
    KINDS,
    chances_of,
)
from gamerack_minesweeper.pictures.lines import (
    Cells,
    goes_on,
    is_a_ruler,
    share_showing,
)
from gamerack_minesweeper.pictures.looks import (
    MIDDLE,
    looks_of,
)
from gamerack_minesweeper.pictures.magnifying import legible_patches
from gamerack_minesweeper.pictures.patches import (
    SIDE,
    TURNS,
    Axis,
    Lattice,
)
from gamerack_minesweeper.pictures.placing import Candidate

_COMPARED = 6  # how many of the board's last lines a new one is compared with
_MOST_COVERED = 3  # lines in a row, under a button or a banner


class Extent(NamedTuple):
    board: Lattice
    is_partial: bool  # more cells are in sight past a side


class _Board:
    """The block of a lattice's cells that is known to be the board."""

    def __init__(self, image: Image.Image, found: Candidate, box: tuple[float, ...]) -> None:
        self._image, self._lattice, self.is_partial = image, found.lattice, False
        across, down = (
            _within(axis, low, high, axis.whole(length, is_bare))
            for axis, low, high, length, is_bare in zip(
                found.lattice, box[:2], box[2:], image.size, (_is_flush(image), False), strict=True
            )
        )
        self._limits = {
            Side.TOP: down.start,
            Side.BOTTOM: down.stop,
            Side.LEFT: across.start,
            Side.RIGHT: across.stop,
        }
        shape = found.lattice.down.cells, found.lattice.across.cells
        self._patches = np.empty((*shape, SIDE, SIDE, 3), np.float32)
        self._looks = np.empty((*shape, len(MIDDLE), 3), np.float32)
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

    def _further(self, side: Side, lines: int = 1) -> int:
        return self.ends[side] + (lines if side in (Side.BOTTOM, Side.RIGHT) else -lines)

    def _room(self, side: Side) -> int:
        """Count the lines that could still be added on a side."""
        size = abs(self.ends[side] - self.ends[side.opposite])
        way = self._further(side) - self.ends[side]
        return max(min((self._limits[side] - self.ends[side]) * way, MAX_SIDE - size), 0)

    def grow(self, side: Side) -> bool:
        if grows := self._room(side) > 0 and goes_on(self._last_lines(side)):
            self.ends[side] = self._further(side)
        return grows

    def spread(self) -> bool:
        """Grow the sides in turn, each until it meets a line that is not made of cells."""
        before, growing = dict(self.ends), list(Side)
        while growing:
            growing = list(filter(self.grow, growing))
        return self.ends != before

    def step_out(self) -> bool:
        """Take in the empty cells around a lone digit, as it has none like them to go by."""
        before = dict(self.ends)
        if max(axis.cells for axis in self.lattice(before)) < 3:
            for side in filter(self._room, Side):
                if (self._last_lines(side).kinds[-1] == EMPTY).all():
                    self.ends[side] = self._further(side)
        return self.ends != before

    def leap(self, side: Side) -> bool:
        """Take in the lines that something lies over, if some of their cells still show."""
        cells = self._last_lines(side, ahead := min(self._room(side), _MOST_COVERED))
        shares = [share_showing(cells, -back) for back in range(ahead, 0, -1)]
        if grows := bool(shares) and shares[0] > 0 and (max(shares) >= 0.5 or shares[0] > 0.35):
            self.ends[side] = self._further(side)
        elif shares and max(shares) >= 0.5:
            self.is_partial = True
        return grows

    def trim(self, side: Side) -> None:
        """Judge the last line again, as it may have been taken when it was too short to tell."""
        last = self.ends[side]
        if abs(last - self.ends[side.opposite]) > 2:
            self.ends[side] = 2 * last - self._further(side)
            if not self.grow(side):
                self.leap(side)

    def stop_at_rulers(self) -> None:
        """Where the first digits took in a line of labels, keep the side with more digits."""
        for first, last in ((Side.TOP, Side.BOTTOM), (Side.LEFT, Side.RIGHT)):
            ends = self.ends
            block = self._chances[
                ends[Side.TOP] : ends[Side.BOTTOM], ends[Side.LEFT] : ends[Side.RIGHT]
            ]
            lines = block.argmax(axis=-1) if first is Side.TOP else block.argmax(axis=-1).T
            digits = ((lines >= DIGITS.start) & (lines < DIGITS.stop)).sum(axis=1)
            at = next((at for at, line in enumerate(lines) if is_a_ruler(line)), None)
            if at is None or lines.shape[1] < 7 or len(lines) < 3:
                continue
            is_after = at == 0 or digits[at + 1 :].sum() > digits[:at].sum()
            side, end = (first, ends[first] + at + 1) if is_after else (last, ends[first] + at)
            ends[side] = self._limits[side] = end

    def _last_lines(self, side: Side, ahead: int = 1) -> Cells:
        """Give the board's last lines on a side, and some beyond them."""
        ends = self.ends | {side: self._further(side, ahead)}
        block = np.s_[ends[Side.TOP] : ends[Side.BOTTOM], ends[Side.LEFT] : ends[Side.RIGHT]]
        if (unread := np.argwhere(~self._chances[block].any(axis=-1))).size:
            (top, left), (bottom, right) = (
                one + np.array([ends[Side.TOP], ends[Side.LEFT]])
                for one in (unread.min(0), unread.max(0) + 1)
            )
            patches = legible_patches(
                self._image,
                self.lattice(
                    {Side.TOP: top, Side.BOTTOM: bottom, Side.LEFT: left, Side.RIGHT: right}
                ),
            )
            self._patches[top:bottom, left:right] = patches
            self._looks[top:bottom, left:right] = looks_of(patches)
            self._chances[top:bottom, left:right] = chances_of(patches)
        turns, last = TURNS[side], np.s_[-_COMPARED - ahead :]
        patches = np.rot90(np.rot90(self._patches[block], turns)[last], turns, (2, 3))
        chances, looks = (np.rot90(one[block], turns)[last] for one in (self._chances, self._looks))
        return Cells(patches, chances, looks, ahead)


def extent_of(image: Image.Image, found: Candidate, within: tuple[float, ...] | None) -> Extent:
    board = _Board(image, found, within or (0, 0, *image.size))
    while board.spread() or any(map(board.leap, Side)) or board.step_out():
        board.is_partial = False
    board.stop_at_rulers()
    for side in Side:
        board.trim(side)
    return Extent(board.lattice(board.ends), board.is_partial)


def _is_flush(image: Image.Image) -> bool:
    """Say whether nothing is drawn on the left edge, as where a terminal's lines begin."""
    edge = np.asarray(image.crop((0, 0, 1, image.height)), np.int16)
    return bool((abs(edge[2:] - edge[:-2]).max(axis=-1) > 12).sum() < 3)


def _within(axis: Axis, low: float, high: float, whole: slice) -> slice:
    """Give the whole cells whose middles are between two places."""
    first, stop = (round((end - axis.start) / axis.pitch) for end in (low, high))
    return slice(max(whole.start, first), min(whole.stop, stop))


def _huddle(seeds: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Keep the seeds around the most central one, as a counter's digits may be among the rest."""
    places = np.array(seeds)
    apart = abs(places[:, None] - places).max(axis=-1)
    near = apart[(apart <= 2).sum(axis=1).argmax()] <= 2
    for _ in seeds:
        near = (apart[near] <= 1).any(axis=0)
    return [seed for seed, is_near in zip(seeds, near, strict=True) if is_near]
