"""Find where the board ends, by growing it a line at a time from where digits were seen."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gamerack_minesweeper.board.grid import MAX_SIDE
from gamerack_minesweeper.board.reading import Side
from gamerack_minesweeper.pictures.glyphs import (
    BOMB,
    COVERED,
    DIGITS,
    DOT,
    EMPTY,
    FLAG,
    JUNK,
    KINDS,
    QUESTION,
    SIGN,
    ZERO,
    chances_of,
)
from gamerack_minesweeper.pictures.lattices import Candidate
from gamerack_minesweeper.pictures.looks import (
    MIDDLE,
    are_alike,
    distances,
    looks_of,
    seams_by_depth,
)
from gamerack_minesweeper.pictures.neighbours import Bools, counts_around
from gamerack_minesweeper.pictures.patches import (
    CELL,
    RIM,
    SIDE,
    TURNS,
    Axis,
    Floats,
    Lattice,
    patches_of,
)

_SEAM = 3.5  # the faintest line between cells that counts, in levels of 255
_COMPARED = 6  # how many of the board's last lines a new one is compared with
_MOST_COVERED = 3  # lines in a row, under a button or a banner


class Extent(NamedTuple):
    board: Lattice
    is_partial: bool  # more cells are in sight past a side


class _Cells(NamedTuple):
    """A block of cells, turned so that the side in question is at the bottom."""

    patches: Floats
    chances: Floats
    looks: Floats  # each as it stands in the picture, since they are only compared
    ahead: int  # how many of the lines are past the board

    @property
    def kinds(self) -> NDArray[np.intp]:
        kinds: NDArray[np.intp] = self.chances.argmax(axis=-1)
        return kinds


class _Board:
    """The block of a lattice's cells that is known to be the board."""

    def __init__(self, image: Image.Image, found: Candidate, box: tuple[float, ...]) -> None:
        self._image, self._lattice, self.is_partial = image, found.lattice, False
        across, down = (
            _within(axis, low, high, length)
            for axis, low, high, length in zip(
                found.lattice, box[:2], box[2:], image.size, strict=True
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
        if grows := self._room(side) > 0 and _goes_on(self._last_lines(side)):
            self.ends[side] = self._further(side)
        return grows

    def spread(self) -> bool:
        """Grow the sides in turn, each until it meets a line that is not made of cells."""
        before, growing = dict(self.ends), list(Side)
        while growing:
            growing = list(filter(self.grow, growing))
        return self.ends != before

    def leap(self, side: Side) -> bool:
        """Take in the lines that something lies over, if some of their cells still show."""
        cells = self._last_lines(side, ahead := min(self._room(side), _MOST_COVERED))
        shares = [_share_showing(cells, -back) for back in range(ahead, 0, -1)]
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
            _ = self.grow(side) or self.leap(side)

    def stop_at_rulers(self) -> None:
        """Where the first digits took in a line of labels, keep the side with more digits."""
        for first, last in ((Side.TOP, Side.BOTTOM), (Side.LEFT, Side.RIGHT)):
            ends = self.ends
            block = self._chances[
                ends[Side.TOP] : ends[Side.BOTTOM], ends[Side.LEFT] : ends[Side.RIGHT]
            ]
            lines = block.argmax(axis=-1) if first is Side.TOP else block.argmax(axis=-1).T
            digits = ((lines >= DIGITS.start) & (lines < DIGITS.stop)).sum(axis=1)
            at = next((at for at, line in enumerate(lines) if _is_a_ruler(line)), None)
            if at is None or lines.shape[1] < 7 or len(lines) < 3:
                continue
            is_after = digits[at + 1 :].sum() > digits[:at].sum()
            side, end = (first, ends[first] + at + 1) if is_after else (last, ends[first] + at)
            ends[side] = self._limits[side] = end

    def has_digits_past(self, side: Side) -> bool:
        if not self._room(side):
            return False
        cells = self._last_lines(side)
        digits = cells.chances[-1, :, DIGITS].max(axis=1) > 0.8
        return bool(digits.sum() > 1 and not (_is_a_ruler(cells.kinds[-1]) or _is_cut(cells, -1)))

    def _last_lines(self, side: Side, ahead: int = 1) -> _Cells:
        """Give the board's last lines on a side, and some beyond them."""
        ends = self.ends | {side: self._further(side, ahead)}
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
            self._looks[top:bottom, left:right] = looks_of(patches)
            self._chances[top:bottom, left:right] = chances_of(patches)
        turns, last = TURNS[side], np.s_[-_COMPARED - ahead :]
        patches = np.rot90(np.rot90(self._patches[block], turns)[last], turns, (2, 3))
        chances, looks = (np.rot90(one[block], turns)[last] for one in (self._chances, self._looks))
        return _Cells(patches, chances, looks, ahead)


def extent_of(image: Image.Image, found: Candidate, within: tuple[float, ...] | None) -> Extent:
    board = _Board(image, found, within or (0, 0, *image.size))
    while board.spread() or any(map(board.leap, Side)):
        board.is_partial = False
    board.stop_at_rulers()
    for side in Side:
        board.trim(side)
    is_amid_digits = sum(map(board.has_digits_past, Side)) > 1
    return Extent(board.lattice(board.ends), board.is_partial or is_amid_digits)


def _within(axis: Axis, low: float, high: float, length: int) -> slice:
    """Give the whole cells whose middles are between two places."""
    whole = axis.whole(length)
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


def _goes_on(cells: _Cells) -> bool:
    """Say whether the last line is made of cells, like those before it."""
    line, kinds, looks = cells.chances[-1], cells.kinds[-1], cells.looks
    if _is_a_ruler(kinds) or (kinds == JUNK).mean() > 0.5 or _is_cut(cells, -1):
        return False
    if _known(cells, -1).mean() > 0.7:
        return True
    digits = line[:, DIGITS].max(axis=1) > 0.8
    drawn = digits | (line[:, FLAG] + line[:, BOMB] + line[:, QUESTION] > 0.8)
    if not digits.any() and _is_a_rule(cells.patches):
        return False
    familiar, repeats = _familiar(looks), _repeats(looks[-1])
    signs = np.isin(kinds, [ZERO, QUESTION, DOT, SIGN]) & repeats
    seamed = _seamed(cells.patches[:, :, RIM + 5 : -RIM - 5], 6)
    # Letters beside a board pass for doubtful digits, but have no borders between them.
    odd = (kinds == JUNK) | ~seamed & (line.max(axis=1) < 0.8)
    if digits.sum() >= max(2, len(line) / 6) and odd.mean() < 0.25:
        return True
    if _is_chequered(looks[-1]) and familiar.any():
        return True
    is_lined = np.median(_seams(cells.patches[:-1, :, RIM + 5 : -RIM - 5])) > 8 * _SEAM
    is_text = np.isin(kinds, [COVERED, JUNK]).mean() > 0.2
    if seamed.mean() > 0.5 or (not (is_lined or is_text) and (drawn & familiar | signs).any()):
        repeated = seamed & (kinds == EMPTY) & repeats
        if (drawn | familiar | repeated | signs).mean() >= 0.65:
            return True
    return (kinds == EMPTY).mean() > 0.85 and _plain_goes_on(cells, CELL - 5)


def _known(cells: _Cells, line: int) -> Bools:
    """Find the cells of a line that are just like some of the board's."""
    board = cells.looks[: -cells.ahead].reshape(-1, *cells.looks.shape[2:])
    # A plain page is like any plain cell, so those do not count.
    is_patterned = _seams(cells.patches[line, :, RIM + 5 : -RIM - 5]) > _SEAM
    is_patterned |= cells.kinds[line] != EMPTY
    known: Bools = are_alike(cells.looks[line], board, tolerance=0.22).any(axis=1) & is_patterned
    return known


def _share_showing(cells: _Cells, line: int) -> float:
    """Give the share of a line that shows cells, if there are several. Digits count in full."""
    known = _known(cells, line)
    if known.sum() < 2 or _is_a_ruler(cells.kinds[line]) or _is_cut(cells, line):
        return 0
    if (
        line == -cells.ahead
        and (known & (cells.chances[line, :, DIGITS].max(axis=1) > 0.9)).sum() > 1
    ):
        return 1
    return float(known.mean())


def _is_cut(cells: _Cells, line: int) -> bool:
    """Say whether a page or a bar hides the far part of a line, so that its seams stop short."""
    if cells.patches.shape[1] < 3:
        return False
    near, far = (cells.patches[:, :, RIM + depth, RIM:-RIM] for depth in (5, CELL - 5))
    seams, usual = seams_by_depth(far[line]), float(seams_by_depth(near[line]))
    if seams >= usual / 4:
        return False
    usual = min(usual, float(np.median(seams_by_depth(far[: -cells.ahead]))))
    is_even = np.quantile(abs(far[line] - np.median(far[line], axis=(0, 1))).max(axis=-1), 0.8) < 12
    return bool(usual > 2 * _SEAM and is_even and seams < usual / 4)


def _is_chequered(looks: Floats) -> bool:
    """Say whether a line's cells are lighter and darker by turns, however faintly."""
    changes = np.diff(np.median(looks.mean(axis=-1), axis=-1))
    by_turns = changes * (-1) ** np.arange(len(changes))
    return len(changes) > 3 and max((by_turns > 1.5).mean(), (by_turns < -1.5).mean()) > 0.8


def _is_a_ruler(kinds: NDArray[np.intp]) -> bool:
    """Say whether a line numbers the rows or the columns."""
    text, run = "".join(KINDS[kind] for kind in kinds), min(max(len(kinds) - 2, 4), 7)
    runs = ("012345678"[at : at + run] for at in range(10 - run))
    return any(one in text or one in text[::-1] for one in runs)


def _is_a_rule(patches: Floats) -> bool:
    """Say whether the last line is a terminal's frame: a thin stroke along cells that have none."""
    inner = patches[-3:, :, RIM + 3 : -RIM - 3, RIM:-RIM]
    grounds = np.median(inner[:, :, ::4, ::4], axis=(2, 3), keepdims=True)
    ink = abs(inner - grounds).max(axis=-1) > 30
    lengths = np.median(ink.any(axis=2).mean(axis=-1), axis=1)
    is_thin = np.median((ink[-1].mean(axis=-1) > 0.5).sum(axis=-1)) <= 4
    return bool(is_thin and lengths[-1] > 0.78 and 0.1 < lengths[:-1].max() < lengths[-1] - 0.1)


def _plain_goes_on(cells: _Cells, depth: int) -> bool:
    """Judge a line with no borders in it, which may be the window's ground or borderless cells."""
    looks = cells.looks
    is_flat = looks[:-1, :, MIDDLE].std(axis=2).max(axis=-1) < _SEAM
    is_flat &= _seams(cells.patches[:-1, :, RIM + 5 : -RIM - 5]) < 8 * _SEAM
    flat = looks[:-1][is_flat & (cells.kinds[:-1] == EMPTY)]
    if len(flat) < np.isin(cells.kinds[:-1], [ZERO, DOT, SIGN]).sum() / 2:
        return False  # a terminal that prints a sign on each cell
    colours = np.median(flat, axis=1, keepdims=True), np.median(looks[-1], axis=1, keepdims=True)
    if not len(flat) or np.median(distances(*colours).min(axis=0)) > 2 * _SEAM:
        return False  # no cell of the board has its colour, so it is a page
    middles = cells.patches[-2:, :, :, RIM + 8 : -RIM - 8].mean(axis=3)
    before, beyond = middles[0, :, SIDE // 2 : -RIM], middles[1, :, RIM : RIM + depth]
    is_empty = cells.kinds[-2] == EMPTY
    if is_empty.any():  # each must run on into the next cell, with no border between them
        change = np.ptp(np.concatenate([before, beyond], axis=1), axis=1).max(axis=-1)
        # A page often has the colour of a blank cell, but seldom that of a hidden one.
        digits = np.median(
            looks[:-1][cells.chances[:-1, :, DIGITS].max(axis=-1) > 0.8], axis=1, keepdims=True
        )
        is_blank = (distances(digits, colours[1]) < 2 * _SEAM).any()
        return bool((change[is_empty] < 2 * _SEAM).mean() > (0.9 if is_blank else 0.6))
    numbers = np.where(cells.kinds[:-1] < DIGITS.stop, cells.kinds[:-1], 0)
    starved = (numbers > counts_around(numbers == 0))[-1, 1:-1]
    is_borderless = np.quantile(np.ptp(flat, axis=1).max(axis=-1), 0.1) < 2 * _SEAM
    return bool(
        starved.any()
        and is_borderless
        and np.ptp(beyond[:, min(3, depth - 1) :], axis=(0, 1)).max() < 4 * _SEAM
    )


def _familiar(looks: Floats) -> Bools:
    """Say of each cell of the last line whether it is like one in the lines before."""
    before = looks[:-1].reshape(-1, *looks.shape[2:])
    familiar: Bools = np.any(are_alike(looks[-1], before), axis=1)
    return familiar


def _seams(strips: Floats) -> Floats:
    """Measure how much each cell changes near its left and right ends, where no label reaches."""
    ends = np.delete(strips.mean(axis=-3), np.s_[RIM + 5 : -RIM - 5], axis=-2)
    seams: Floats = np.ptp(ends, axis=-2).max(axis=-1)
    return seams


def _seamed(strips: Floats, fainter: int) -> Bools:
    """Say of each cell of the last line whether a border shows between it and those beside it.

    A border may be this many times fainter than those of the line before.
    """
    before, last = _seams(strips[-2:])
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
