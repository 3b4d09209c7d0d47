"""Decide the mark of each cell, and let the rules of the game check and settle the reading."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamerack_minesweeper.board.reading import Side
from gamerack_minesweeper.pictures.flags import with_flags
from gamerack_minesweeper.pictures.glyphs import (
    BOMB,
    COVERED,
    CROSS,
    DIGITS,
    DOT,
    EMPTY,
    FLAG,
    JUNK,
    QUESTION,
    SIGN,
    ZERO,
    chances_of,
)
from gamerack_minesweeper.pictures.grounds import Clues, hidden_among, nearest
from gamerack_minesweeper.pictures.looks import (
    MIDDLE,
    are_alike,
    distances,
    grounds_of,
    groups_of,
    looks_of,
)
from gamerack_minesweeper.pictures.neighbours import Bools, counts_around
from gamerack_minesweeper.pictures.patches import RIM, Floats

Ints = NDArray[np.int_]

_SURE, _SURE_ALONE = 0.85, 0.93  # for a cell that looks like others, and for one that does not
_MOST_ASKED = 6  # of a group
_RARE, _MOST_RARE = 4, 1000
_STRANGE, _LOOSELY = 20, 0.5
_MOST_SETTLED = 40
_WORTH_TRYING = 0.03  # the least chance at which another reading of a group is tried
_MARKS = np.array([*"0123456780FMF000HH"])  # for each kind, unless it is found to be hidden
_PLAIN = [EMPTY, ZERO, QUESTION, DOT, SIGN]  # programs use each of these for hidden or for blank
_UNREAD = [COVERED, JUNK]
# For each two kinds, whether it is all one which of them a cell is.
_SAME = (_MARKS[:, None] == _MARKS).astype(np.float32)


class Marks(NamedTuple):
    marks: NDArray[np.str_]  # as in a .mine file
    unsure: Bools
    groups: Ints  # cells with the same number look the same
    signed: Bools  # hidden or blank, with a dot or the like on it


def marks_of(patches: Floats, open_sides: frozenset[Side]) -> Marks:
    shape, looks = patches.shape[:2], looks_of(patches)
    groups = groups_of(looks.reshape(-1, *looks.shape[2:]))
    chances = _pooled(patches.reshape(-1, *patches.shape[2:]), groups).reshape(*shape, -1)
    groups, beyond, grounds = groups.reshape(shape), _beyond(shape, open_sides), grounds_of(looks)
    chances[_is_texture(chances, looks)] = np.arange(chances.shape[-1]) == EMPTY
    chances = _weighed_by_ink(chances, patches)
    chances[_are_strange(_likeliest(chances), groups, looks, grounds)] = (
        np.arange(len(_MARKS)) == COVERED
    )
    first = _likeliest(chances)
    hidden, doubted = _hidden(first, beyond, grounds)
    chances = _weighed_by_ground(chances, hidden, grounds)
    kinds, confirmed = _settled(chances, groups, hidden, beyond)
    if (kinds != first).any():
        hidden, doubted = _hidden(kinds, beyond, grounds)
    sureness = np.take_along_axis(chances @ _SAME, kinds[..., None], axis=-1)[..., 0]
    is_alone = np.bincount(groups.ravel())[groups] == 1
    is_sure = confirmed | (sureness >= np.where(is_alone & (kinds != EMPTY), _SURE_ALONE, _SURE))
    unread = np.isin(kinds, _UNREAD)
    blank = np.isin(kinds, _PLAIN) & ~hidden
    covered = _under_something(kinds, unread, looks, grounds)
    marks = np.where(hidden | covered, "H", _MARKS[kinds])
    is_amid_blanks = (counts_around(blank & ~covered) > 0) & (
        counts_around(hidden | (marks == "F")) == 0
    )
    marks[unread & is_amid_blanks] = "0"
    unsure = doubted | ~is_sure | unread | covered | _faults(kinds, hidden, beyond)
    marks, before = with_flags(marks, unsure, looks), marks
    unsure |= marks != before
    signed = np.isin(kinds, [DOT, SIGN])  # too small to be grouped by their pixels
    groups = np.where(signed, groups.size + kinds, groups)
    return Marks(marks, unsure | _misfits(kinds, is_alone, looks), groups, signed)


def _pooled(patches: Floats, groups: Ints) -> Floats:
    """Give each cell the chances of a few of its group, which noise in one cell cannot sway."""
    order, sizes = np.argsort(groups, kind="stable"), np.bincount(groups)
    ranks = np.arange(len(groups)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    asked = order[ranks % (sizes[groups[order]] // _MOST_ASKED + 1) == 0]
    sums = np.zeros((len(sizes), len(_MARKS)), np.float32)
    np.add.at(sums, groups[asked], chances_of(patches[asked]))
    sums[sizes > 3, COVERED:] *= 0.1  # a blemish is seldom the same so many times
    means: Floats = sums / sums.sum(axis=1, keepdims=True)
    return means[groups]


def _likeliest(chances: Floats) -> Ints:
    """Give each cell's kind. What may show through a cover is better than nothing."""
    kinds: Ints = (chances * np.where(np.isin(np.arange(len(_MARKS)), _UNREAD), 0.25, 1)).argmax(
        axis=-1
    )
    return kinds


def _are_strange(kinds: Ints, groups: Ints, looks: Floats, grounds: Floats) -> Bools:
    """Find the plain cells whose like is nowhere else on the board: something lies over them."""
    plain, strange = np.isin(kinds, _PLAIN), np.zeros(kinds.shape, bool)
    rare = (
        plain & ~np.isin(kinds, [QUESTION, ZERO]) & (np.bincount(groups.ravel())[groups] <= _RARE)
    )
    if rare.any() and rare.sum() < _MOST_RARE:
        middles, drawn = looks[:, :, MIDDLE], ~plain & ~np.isin(kinds, _UNREAD)
        is_far = abs(np.argwhere(rare)[:, None] - np.argwhere(plain)).max(axis=-1) > 1
        has_a_twin = (is_far & (distances(middles[rare], middles[plain]) < _STRANGE)).any(axis=1)
        bare = grounds[drawn][:, -1:].repeat(MIDDLE.sum(), axis=1)  # as if nothing were drawn
        strange[rare] = ~has_a_twin & ~(distances(middles[rare], bare) < _STRANGE).any(axis=1)
    return strange


def _under_something(kinds: Ints, unread: Bools, looks: Floats, grounds: Floats) -> Bools:
    """Find plain cells that are unlike all the rest, and so are a part of a button or a dialog."""
    plain, digits = np.isin(kinds, _PLAIN), _numbers(kinds) > 0
    is_beside = counts_around(unread) > 0
    patterns = looks.std(axis=2).max(axis=-1)
    has_borders = digits.any() and np.median(grounds[digits].std(axis=1).max(axis=-1)) > 5
    suspects = plain & (is_beside | (patterns < 1.5) & has_borders & unread.any())
    known = ~unread & ~suspects | plain & ~is_beside & (counts_around(digits) > 0)
    covered: Bools = suspects & (nearest(grounds, suspects, known) > _STRANGE)
    return covered


def _misfits(kinds: Ints, is_alone: Bools, looks: Floats) -> Bools:
    """Find each lone digit or flag that is much unlike the others of its kind."""
    misfits = np.zeros_like(is_alone)
    for kind in set(kinds[is_alone].tolist()) - {*_PLAIN, *_UNREAD, CROSS, BOMB}:
        same = kinds == kind
        if same.sum() > 2:
            lone, middles = same & is_alone, looks[:, :, MIDDLE]
            misfits[lone] = are_alike(middles[lone], middles[same], _LOOSELY).sum(axis=1) == 1
    return misfits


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
    ink = patches[:, :, RIM + 4 : -RIM - 4, RIM + 4 : -RIM - 4].std(axis=(2, 3)).max(axis=-1)
    if not (digits := chances[..., DIGITS].max(axis=-1) > _SURE).any():
        return chances
    weighed = chances.copy()
    weighed[ink < np.median(ink[digits]) / 3, EMPTY] *= 20
    weighed /= weighed.sum(axis=-1, keepdims=True)
    return weighed


def _numbers(kinds: Ints) -> Ints:
    return np.where(kinds < DIGITS.stop, kinds, 0)


def _hidden(kinds: Ints, beyond: Ints, grounds: Floats) -> tuple[Bools, Bools]:
    marked = np.isin(kinds, [FLAG, CROSS, BOMB])
    clues = Clues(
        np.isin(kinds, _PLAIN), kinds == EMPTY, kinds == ZERO, _numbers(kinds), marked, beyond
    )
    return hidden_among(clues, _signed(grounds, kinds))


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
    digits = _numbers(chances.argmax(axis=-1)) > 0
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


def _faults(kinds: Ints, hidden: Bools, beyond: Ints) -> Bools:
    """Find the numbers that have too few cells for their bombs, or too many bombs."""
    numbers, covered = _numbers(kinds), np.isin(kinds, [FLAG, BOMB, CROSS, *_UNREAD])
    room = counts_around(hidden | covered) + beyond
    is_full = (numbers > 0) & (numbers == room)
    bombs = (kinds == BOMB) | (hidden | covered) & (counts_around(is_full) > 0)
    faults: Bools = (numbers > 0) & ((numbers > room) | (numbers < counts_around(bombs)))
    return faults


def _strain(kinds: Ints, hidden: Bools, beyond: Ints) -> int:
    """Count the faults, and what is odd: flags beside a blank, or more of them than a number."""
    numbers, marked = _numbers(kinds), np.isin(kinds, [FLAG, BOMB])
    is_by_a_blank = counts_around(np.isin(kinds, _PLAIN) & ~hidden) > 0
    odd = marked & is_by_a_blank | (numbers > 0) & (numbers < counts_around(marked))
    return int((_faults(kinds, hidden, beyond) | odd).sum())


def _settled(chances: Floats, groups: Ints, hidden: Bools, beyond: Ints) -> tuple[Ints, Bools]:
    """Take each group's likeliest kind, unless another one breaks fewer rules.

    Also gives the large groups that the rules confirm, as their other readings break more.
    """
    kinds, confirmed = _likeliest(chances), np.zeros_like(hidden)
    best_odds = chances.max(axis=-1)
    # Flags and bombs are too intricate to group by their pixels once a picture is worn.
    is_marked = np.isin(kinds, [FLAG, BOMB]) & (best_odds > 0.5) & (best_odds < _SURE_ALONE)
    groups = np.where(is_marked, groups.size + kinds, groups)
    strain, sizes = _strain(kinds, hidden, beyond), np.bincount(groups.ravel())
    doubtful = set(groups[(best_odds < _SURE_ALONE) & ~np.isin(kinds, _PLAIN + _UNREAD)])
    for group in sorted(doubtful, key=lambda group: -sizes[group])[:_MOST_SETTLED]:
        members = groups == group
        odds, own = chances[members].mean(axis=0), int(kinds[members][0])
        strains = {own: strain}
        for kind in np.argsort(-odds)[:4].tolist():
            if kind != own and odds[kind] > _WORTH_TRYING and kind not in _PLAIN + _UNREAD:
                strains[kind] = _strain(np.where(members, kind, kinds), hidden, beyond)
        if own in (FLAG, BOMB) and odds[own] > 0.6:  # the numbers cannot tell these apart
            strains = {kind: one for kind, one in strains.items() if kind == own or kind < ZERO}
        best = min(strains, key=strains.__getitem__)
        kinds, strain = np.where(members, best, kinds), strains.pop(best)
        is_clear = (
            all(other > strain + 1 for other in strains.values()) and strain <= sizes[group] / 10
        )
        confirmed[members] = is_clear and sizes[group] > _RARE and odds[best] > 0.45
    return kinds, confirmed
