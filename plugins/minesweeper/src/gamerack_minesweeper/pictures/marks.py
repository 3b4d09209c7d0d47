"""Decide the mark of each cell, and let the rules of the game check and settle the reading."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamerack_minesweeper.board.reading import Side
from gamerack_minesweeper.pictures.covers import clashing, misfits_among, odd_among, under_something
from gamerack_minesweeper.pictures.flags import with_blanks, with_crosses, with_flags, with_the_hit
from gamerack_minesweeper.pictures.glyphs import (
    BOMB,
    COVERED,
    CROSS,
    DIGITS,
    DOT,
    EMPTY,
    FLAG,
    QUESTION,
    SIGN,
    ZERO,
    chances_of,
)
from gamerack_minesweeper.pictures.grounds import (
    Clues,
    blanks_among,
    by_two_looks,
    clashes,
    hidden_among,
)
from gamerack_minesweeper.pictures.kinds import MARKS, PLAIN, UNREAD, Ints, likeliest, numbers_of
from gamerack_minesweeper.pictures.looks import (
    distances,
    grounds_of,
    groups_of,
    looks_of,
)
from gamerack_minesweeper.pictures.neighbours import Bools, beside_full, counts_around
from gamerack_minesweeper.pictures.patches import INKED, Floats
from gamerack_minesweeper.pictures.settling import SURE_ALONE, faults_of, settled

_SURE, _SURE_FLAG = 0.85, 0.98
_MOST_ASKED = 6  # of a group
_TINY = 9  # the height of a digit, in a patch's pixels
# For each two kinds, whether it is all one which of them a cell is.
_SAME = (MARKS[:, None] == MARKS).astype(np.float32)


class Marks(NamedTuple):
    marks: NDArray[np.str_]  # as in a .mine file
    unsure: Bools
    groups: Ints  # cells with the same number look the same
    signed: Bools  # hidden or blank, with a dot or the like on it
    odd: Bools  # hidden or blank, but unlike the others or out of place

    @property
    def digits(self) -> Bools:
        return np.isin(self.marks, [*"12345678"])


def marks_of(patches: Floats, open_sides: frozenset[Side]) -> Marks:
    shape, looks = patches.shape[:2], looks_of(patches)
    groups = groups_of(looks.reshape(-1, *looks.shape[2:]))
    groups = _parted(listed := patches.reshape(-1, *patches.shape[2:]), groups)
    chances = _pooled(listed, groups).reshape(*shape, -1)
    groups, beyond, grounds = groups.reshape(shape), _beyond(shape, open_sides), grounds_of(looks)
    chances[_is_texture(chances, looks)] = np.arange(chances.shape[-1]) == EMPTY
    chances = _weighed_by_ink(chances, patches)
    chances = _weighed_by_numbers(chances)
    first = likeliest(chances)
    hidden, doubted = _hidden(first, beyond, grounds, looks)
    chances = _weighed_by_ground(chances, hidden, grounds)
    kinds, confirmed = settled(chances, groups, hidden, beyond)
    if (kinds != first).any():
        hidden, doubted = _hidden(kinds, beyond, grounds, looks)
    sureness = np.take_along_axis(chances @ _SAME, kinds[..., None], axis=-1)[..., 0]
    is_alone = np.bincount(groups.ravel())[groups] == 1
    is_sure = confirmed | (sureness >= np.where(is_alone & (kinds != EMPTY), SURE_ALONE, _SURE))
    if (patterned := hidden & (kinds == SIGN)).sum() > max(hidden.size / 3, 12):
        is_sure |= patterned & ~is_alone  # so many are the tiles' own pattern
    if (kinds == FLAG).sum() == 1:  # with no other to compare it with, it may be a scribble
        is_sure &= (kinds != FLAG) | (sureness > _SURE_FLAG)
    unread = np.isin(kinds, UNREAD)
    blank = np.isin(kinds, PLAIN) & ~hidden
    covered = under_something(kinds, unread, looks, grounds)
    marks = np.where(hidden | covered, "H", MARKS[kinds])
    is_amid_blanks = (counts_around(blank & ~covered) > 0) & (
        counts_around(hidden | (marks == "F")) == 0
    )
    marks[unread & is_amid_blanks] = "0"
    unsure = doubted | ~is_sure | unread | covered | faults_of(kinds, hidden, beyond)
    marks, guessed = with_flags(marks, unsure, kinds, looks)
    unsure |= guessed
    clear = ~unread & ~covered
    numbers = numbers_of(kinds)
    needed = beside_full(numbers, counts_around(numbers == 0) + beyond)
    odd = odd_among(clear & (marks == "H"), looks, needed)
    odd |= odd_among(clear & (marks == "0"), looks)
    blank &= (kinds != ZERO) & ~guessed
    odd |= clashing(hidden, blank) | clashing(blank, hidden)
    marks, guessed = with_crosses(with_the_hit(marks, odd), kinds == CROSS)
    marks, opened = with_blanks(marks, unsure)
    unsure |= guessed | opened
    signed = np.isin(kinds, [DOT, SIGN])  # too small to be grouped by their pixels
    groups = np.where(signed, groups.size + kinds, groups)
    return Marks(marks, unsure | misfits_among(kinds, is_alone, looks), groups, signed, odd)


def _parted(patches: Floats, groups: Ints) -> Ints:
    """Ask about each cell with a tiny digit, since a 2 and a 3 of that size look the same."""
    middles = patches[np.unique(groups, return_index=True)[1], INKED, INKED]
    ink = abs(middles - np.median(middles, axis=(1, 2), keepdims=True)).max(axis=-1)
    peaks = ink.max(axis=(1, 2))
    heights = (ink > peaks[:, None, None] / 3).any(axis=2).sum(axis=1)
    asked = np.flatnonzero(((peaks > 15) & (heights <= _TINY))[groups])
    if not asked.size:
        return groups
    chances, digits = chances_of(patches[asked])[:, DIGITS], np.zeros_like(groups)
    digits[asked] = np.where(chances.max(axis=1) > 0.5, chances.argmax(axis=1) + 1, 0)
    parted: Ints = np.unique(groups * 9 + digits, return_inverse=True)[1]
    return parted


def _pooled(patches: Floats, groups: Ints) -> Floats:
    """Give each cell the chances of a few of its group, which noise in one cell cannot sway."""
    order, sizes = np.argsort(groups, kind="stable"), np.bincount(groups)
    ranks = np.arange(len(groups)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    asked = order[ranks % (sizes[groups[order]] // _MOST_ASKED + 1) == 0]
    sums = np.zeros((len(sizes), len(MARKS)), np.float32)
    np.add.at(sums, groups[asked], chances_of(patches[asked]))
    sums[sizes > 3, COVERED:] *= 0.1  # a blemish is seldom the same so many times
    means: Floats = sums / sums.sum(axis=1, keepdims=True)
    return means[groups]


def _is_texture(chances: Floats, looks: Floats) -> Bools:
    """Find the cells that may be empty and look like one beside them: that is gloss, not ink."""
    maybe, twins = chances[..., EMPTY] > 0.15, np.zeros(chances.shape[:2], bool)
    for one, other in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        apart = np.sqrt(((looks[one] - looks[other]) ** 2).mean(axis=(2, 3)))
        same = maybe[one] & maybe[other] & (apart < 8)
        twins[one] |= same
        twins[other] |= same
    return twins


def _weighed_by_ink(chances: Floats, patches: Floats) -> Floats:
    """Take a doubtful mark that is far fainter than the digits for noise, as JPEG leaves."""
    ink = patches[:, :, INKED, INKED].std(axis=(2, 3)).max(axis=-1)
    if not (digits := chances[..., DIGITS].max(axis=-1) > _SURE).any():
        return chances
    weighed = chances.copy()
    weighed[ink < np.median(ink[digits]) / 3, EMPTY] *= 20
    weighed /= weighed.sum(axis=-1, keepdims=True)
    return weighed


def _weighed_by_numbers(chances: Floats) -> Floats:
    """Take what looks like a bomb or a flag for a mere sign, if the numbers have no room for it."""
    kinds, weighed = likeliest(chances), chances.copy()
    numbers = numbers_of(kinds)
    for drawn in (kinds == BOMB, kinds == FLAG, kinds == CROSS):
        beside = counts_around(drawn)[numbers > 0]
        if (beside > numbers[numbers > 0]).sum() > max(4, np.count_nonzero(beside) / 3):
            weighed[drawn] = np.arange(chances.shape[-1]) == SIGN
    return weighed


def _hidden(kinds: Ints, beyond: Ints, grounds: Floats, looks: Floats) -> tuple[Bools, Bools]:
    marked = np.isin(kinds, [FLAG, CROSS, BOMB])
    clues = Clues(
        np.isin(kinds, PLAIN), kinds == EMPTY, kinds == ZERO, numbers_of(kinds), marked, beyond
    )
    hidden, doubted = hidden_among(clues, _signed(grounds, kinds))
    if (anew := by_two_looks(hidden, clues, looks)) is not None:
        return anew, clashes(anew, clues)
    blanks = blanks_among(hidden, clues, looks)
    return hidden & ~blanks, doubted | blanks


def _signed(grounds: Floats, kinds: Ints) -> Floats:
    """Add each plain cell's sign to its ground, as that is a part of its look."""
    signs = np.stack([kinds == ZERO, kinds == DOT, np.isin(kinds, [QUESTION, SIGN])], axis=-1)
    return np.concatenate(
        [grounds, np.repeat(signs[:, :, None] * np.float32(200), 8, axis=2)], axis=2
    )


def _beyond(shape: tuple[int, ...], open_sides: frozenset[Side]) -> Ints:
    """Count each cell's neighbours that lie past an open side."""
    top, bottom, left, right = (
        int(side in open_sides) for side in (Side.TOP, Side.BOTTOM, Side.LEFT, Side.RIGHT)
    )
    outside = np.pad(np.zeros(shape, bool), ((top, bottom), (left, right)), constant_values=True)
    return counts_around(outside)[top : top + shape[0], left : left + shape[1]]


def _weighed_by_ground(chances: Floats, hidden: Bools, grounds: Floats) -> Floats:
    """Doubt a digit that stands on a hidden cell's ground, as it is more likely a flag."""
    digits = numbers_of(chances.argmax(axis=-1)) > 0
    if not (hidden.any() and digits.any()):
        return chances
    usual = np.median(grounds[digits], axis=0, keepdims=True)
    to_hidden = distances(grounds[digits], grounds[hidden][:300]).min(axis=1)
    if np.median(to_hidden) < 8:  # the grounds are too alike to go by
        return chances
    misplaced = np.zeros_like(digits)
    misplaced[digits] = 3 * (to_hidden + 2) < distances(grounds[digits], usual)[:, 0]
    weighed = chances.copy()
    weighed[misplaced, FLAG] += 2
    weighed /= weighed.sum(axis=-1, keepdims=True)
    return weighed
