"""Decide the mark of each cell, and let the rules of the game check and settle the reading."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamerack_minesweeper.board.reading import Side
from gamerack_minesweeper.pictures.glyphs import (
    BOMB,
    DIGITS,
    EMPTY,
    FLAG,
    JUNK,
    QUESTION,
    chances_of,
)
from gamerack_minesweeper.pictures.grounds import hidden_among
from gamerack_minesweeper.pictures.looks import distances, grounds_of, groups_of, looks_of, pooled
from gamerack_minesweeper.pictures.neighbours import Bools, counts_around
from gamerack_minesweeper.pictures.patches import RIM, Floats

Ints = NDArray[np.int_]

_SURE = 0.85
_WORTH_TRYING = 0.02  # the least chance at which another reading of a group is tried
_MARKS = np.array([*"012345678FMHH"])  # for each kind; a question mark is a hidden cell


class Marks(NamedTuple):
    marks: NDArray[np.str_]  # as in a .mine file
    unsure: Bools
    groups: Ints  # cells with the same number look the same


def marks_of(patches: Floats, open_sides: frozenset[Side]) -> Marks:
    shape, looks = patches.shape[:2], looks_of(patches)
    listed = looks.reshape(-1, *looks.shape[2:])
    groups = groups_of(listed)
    chances = pooled(chances_of(patches).reshape(len(groups), -1), groups).reshape(*shape, -1)
    groups, beyond = groups.reshape(shape), _beyond(shape, open_sides)
    chances[_is_texture(chances, looks)] = np.arange(chances.shape[-1]) == EMPTY
    chances = _weighed_by_ink(chances, patches)
    kinds = chances.argmax(axis=-1)
    hidden, _ = _hidden(kinds, beyond, looks)
    chances = _weighed_by_ground(chances, hidden, looks)
    kinds = _settled(chances, groups, hidden, beyond)
    hidden, doubted = _hidden(kinds, beyond, looks)
    is_sure = np.take_along_axis(chances, kinds[..., None], axis=-1)[..., 0] >= _SURE
    # A bomb counts as evidence, so what only might be one is left hidden.
    marks = np.where(hidden | (kinds == BOMB) & ~is_sure, "H", _MARKS[kinds])
    unsure = doubted | ~is_sure | (kinds == JUNK) | _faults(kinds, hidden, beyond)
    return Marks(marks, unsure, groups)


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


def _hidden(kinds: Ints, beyond: Ints, looks: Floats) -> tuple[Bools, Bools]:
    return hidden_among(
        kinds == EMPTY, _numbers(kinds), np.isin(kinds, [FLAG, QUESTION]), beyond, looks
    )


def _beyond(shape: tuple[int, ...], open_sides: frozenset[Side]) -> Ints:
    """Count each cell's neighbours that lie past an open side."""
    top, bottom, left, right = (
        int(side in open_sides) for side in (Side.TOP, Side.BOTTOM, Side.LEFT, Side.RIGHT)
    )
    outside = np.pad(np.zeros(shape, bool), ((top, bottom), (left, right)), constant_values=True)
    return counts_around(outside)[top : top + shape[0], left : left + shape[1]]


def _weighed_by_ground(chances: Floats, hidden: Bools, looks: Floats) -> Floats:
    """Doubt a digit that stands on a hidden cell's ground, as it is more likely a flag."""
    grounds, digits = grounds_of(looks), _numbers(chances.argmax(axis=-1)) > 0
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
    numbers, covered = _numbers(kinds), kinds >= DIGITS.stop
    room = counts_around(hidden | covered) + beyond
    is_full = (numbers > 0) & (numbers == room)
    bombs = (kinds == BOMB) | (hidden | covered) & (counts_around(is_full) > 0)
    faults: Bools = (numbers > 0) & ((numbers > room) | (numbers < counts_around(bombs)))
    return faults


def _settled(chances: Floats, groups: Ints, hidden: Bools, beyond: Ints) -> Ints:
    """Take each group's likeliest kind, unless another one breaks fewer rules."""
    kinds: Ints = chances.argmax(axis=-1)
    faults = _faults(kinds, hidden, beyond).sum()
    doubtful = np.unique(groups[(chances.max(axis=-1) < 1 - _WORTH_TRYING) & (kinds != EMPTY)])
    for group in doubtful[:100]:
        members = groups == group
        odds = chances[members].mean(axis=0)
        for kind in np.argsort(-odds)[1:4]:
            if faults and odds[kind] > _WORTH_TRYING and kind not in (EMPTY, JUNK):
                tried = np.where(members, kind, kinds)
                if (fewer := _faults(tried, hidden, beyond).sum()) < faults:
                    kinds, faults = tried, fewer
    return kinds
