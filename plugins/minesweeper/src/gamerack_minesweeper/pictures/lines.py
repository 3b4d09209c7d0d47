"""Judge whether the line past a board's last one is more of its cells."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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
)
from gamerack_minesweeper.pictures.looks import (
    MIDDLE,
    are_alike,
    distances,
    seams_by_depth,
)
from gamerack_minesweeper.pictures.neighbours import Bools, counts_around
from gamerack_minesweeper.pictures.patches import (
    CELL,
    RIM,
    SIDE,
    Floats,
)

_SEAM = 3.5  # the faintest line between cells that counts, in levels of 255


class Cells(NamedTuple):
    """A block of cells, turned so that the side in question is at the bottom."""

    patches: Floats
    chances: Floats
    looks: Floats  # each as it stands in the picture, since they are only compared
    ahead: int  # how many of the lines are past the board

    @property
    def kinds(self) -> NDArray[np.intp]:
        kinds: NDArray[np.intp] = self.chances.argmax(axis=-1)
        return kinds


def goes_on(cells: Cells) -> bool:
    """Say whether the last line is made of cells, like those before it."""
    line, kinds, looks = cells.chances[-1], cells.kinds[-1], cells.looks
    known, digits = _known(cells, -1), line[:, DIGITS].max(axis=1) > 0.8
    if is_a_ruler(kinds) or (kinds == JUNK).mean() > 0.5:
        return False
    if _is_cut(cells, -1) and not (known.all() and digits.any()):
        return False
    # No counter or label has just the look of a digit of the board, with nothing else in its line.
    if known.mean() > 0.7 or ((known & digits).any() and (known | (kinds == EMPTY)).all()):
        return True
    drawn = digits | (line[:, FLAG] + line[:, BOMB] + line[:, QUESTION] > 0.8)
    if not digits.any() and _is_a_stroke(cells.patches):
        return False
    familiar, repeats = _familiar(looks), _repeats(looks[-1])
    signs = np.isin(kinds, [ZERO, QUESTION, DOT, SIGN]) & repeats
    seamed = _seamed(cells.patches)
    # Letters beside a board pass for doubtful digits, but have no borders between them.
    odd = (kinds == JUNK) | ~seamed & (line.max(axis=1) < 0.8)
    if digits.sum() >= max(2, len(line) / 6) and odd.mean() < 0.25:
        return True
    if _is_chequered(looks[-1]) and familiar.any():
        return True
    is_lined = np.median(_seams(cells.patches[:-1])) > 8 * _SEAM
    is_text = np.isin(kinds, [COVERED, JUNK]).mean() > 0.2
    if seamed.mean() > 0.5 or (not (is_lined or is_text) and (drawn & familiar | signs).any()):
        repeated = seamed & (kinds == EMPTY) & repeats
        if (drawn | familiar | repeated | signs).mean() >= 0.65:
            return True
    return (kinds == EMPTY).mean() > 0.85 and _plain_goes_on(cells)


def _known(cells: Cells, line: int) -> Bools:
    """Find the cells of a line that are just like some of the board's."""
    board = cells.looks[: -cells.ahead].reshape(-1, *cells.looks.shape[2:])
    # A plain page is like any plain cell, so those do not count.
    is_patterned = _seams(cells.patches[line]) > _SEAM
    is_patterned |= cells.kinds[line] != EMPTY
    known: Bools = are_alike(cells.looks[line], board, tolerance=0.22).any(axis=1) & is_patterned
    return known


def share_showing(cells: Cells, line: int) -> float:
    """Give the share of a line that shows cells, if there are several. Digits count in full."""
    known = _known(cells, line)
    if known.sum() < 2 or is_a_ruler(cells.kinds[line]) or _is_cut(cells, line):
        return 0
    if (
        line == -cells.ahead
        and (known & (cells.chances[line, :, DIGITS].max(axis=1) > 0.9)).sum() > 1
    ):
        return 1
    return float(known.mean())


def _is_cut(cells: Cells, line: int) -> bool:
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


def is_a_ruler(kinds: NDArray[np.intp]) -> bool:
    """Say whether a line numbers the rows or the columns."""
    text, run = "".join(KINDS[kind] for kind in kinds), min(max(len(kinds) - 2, 4), 7)
    runs = ("012345678"[at : at + run] for at in range(10 - run))
    return any(one in text or one in text[::-1] for one in runs)


def _is_a_stroke(patches: Floats) -> bool:
    """Say whether the last line is a terminal's frame: a thin stroke along cells that have none."""
    inner = patches[-3:, :, RIM + 3 : -RIM - 3, RIM:-RIM]
    if inner.shape[1] > 1 and np.quantile(seams_by_depth(inner[-1].swapaxes(0, 1)), 0.25) > _SEAM:
        return False  # borders cross all of the line, so the stroke is the edge of its tiles
    grounds = np.median(inner[:, :, ::4, ::4], axis=(2, 3), keepdims=True)
    ink = abs(inner - grounds).max(axis=-1) > 30
    lengths = np.median(ink.any(axis=2).mean(axis=-1), axis=1)
    is_thin = np.median((ink[-1].mean(axis=-1) > 0.5).sum(axis=-1)) <= 4
    return bool(is_thin and lengths[-1] > 0.78 and 0.1 < lengths[:-1].max() < lengths[-1] - 0.1)


def _plain_goes_on(cells: Cells) -> bool:
    """Judge a line with no borders in it, which may be the window's ground or borderless cells."""
    looks = cells.looks
    is_flat = looks[:-1, :, MIDDLE].std(axis=2).max(axis=-1) < _SEAM
    is_flat &= _seams(cells.patches[:-1]) < 8 * _SEAM
    flat = looks[:-1][is_flat & (cells.kinds[:-1] == EMPTY)]
    if len(flat) < np.isin(cells.kinds[:-1], [ZERO, DOT, SIGN]).sum() / 2:
        return False  # a terminal that prints a sign on each cell
    colours = np.median(flat, axis=1, keepdims=True), np.median(looks[-1], axis=1, keepdims=True)
    if not len(flat) or np.median(distances(*colours).min(axis=0)) > 2 * _SEAM:
        return False  # no cell of the board has its colour, so it is a page
    middles = cells.patches[-2:, :, :, RIM + 8 : -RIM - 8].mean(axis=3)
    before, beyond = middles[0, :, SIDE // 2 : -RIM], middles[1, :, RIM : -RIM - 5]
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
        starved.any() and is_borderless and np.ptp(beyond[:, 3:], axis=(0, 1)).max() < 4 * _SEAM
    )


def _familiar(looks: Floats) -> Bools:
    """Say of each cell of the last line whether it is like one in the lines before."""
    before = looks[:-1].reshape(-1, *looks.shape[2:])
    familiar: Bools = np.any(are_alike(looks[-1], before), axis=1)
    return familiar


def _seams(patches: Floats) -> Floats:
    """Measure how much each cell changes near its left and right ends, where no label reaches."""
    strips = patches[..., RIM + 5 : -RIM - 5, :, :]
    ends = np.delete(strips.mean(axis=-3), np.s_[RIM + 5 : -RIM - 5], axis=-2)
    seams: Floats = np.ptp(ends, axis=-2).max(axis=-1)
    return seams


def _seamed(patches: Floats) -> Bools:
    """Say of each cell of the last line whether a border shows between it and those beside it.

    A border may be several times fainter than those of the line before.
    """
    before, last = _seams(patches[-2:])
    seamed: Bools = last > max(_SEAM, min(float(np.median(before)), 60) / 6)
    return seamed


def _repeats(looks: Floats) -> Bools:
    """Say of each cell of a line whether it is like two others near it, as on a chequerboard."""
    places = np.arange(len(looks))
    apart = abs(places[:, None] - places)
    repeats: Bools = (are_alike(looks, looks) & (apart > 0) & (apart < 5)).sum(axis=1) >= min(
        len(looks) // 3, 2
    )
    return repeats
