"""Find the cells that something lies over, by their being unlike the rest of the board."""

import numpy as np

from gamerack_minesweeper.pictures.glyphs import (
    BOMB,
    CROSS,
    FLAG,
    QUESTION,
    ZERO,
)
from gamerack_minesweeper.pictures.grounds import nearest
from gamerack_minesweeper.pictures.kinds import PLAIN, UNREAD, Ints, numbers_of
from gamerack_minesweeper.pictures.looks import (
    MIDDLE,
    are_alike,
    distances,
)
from gamerack_minesweeper.pictures.neighbours import Bools, counts_around
from gamerack_minesweeper.pictures.patches import Floats

_RARE, _MOST_RARE = 4, 1000  # cells in a group, and such cells on a board
_STRANGE = 20  # a difference between looks, in levels of 255
_LOOSELY = 0.5


def are_strange(kinds: Ints, groups: Ints, looks: Floats, grounds: Floats) -> Bools:
    """Find the plain cells whose like is nowhere else on the board: something lies over them."""
    plain, strange = np.isin(kinds, PLAIN), np.zeros(kinds.shape, bool)
    rare = (
        plain & ~np.isin(kinds, [QUESTION, ZERO]) & (np.bincount(groups.ravel())[groups] <= _RARE)
    )
    if rare.any() and rare.sum() < _MOST_RARE:
        middles, drawn = looks[:, :, MIDDLE], ~plain & ~np.isin(kinds, UNREAD)
        is_far = abs(np.argwhere(rare)[:, None] - np.argwhere(plain)).max(axis=-1) > 1
        has_a_twin = (is_far & (distances(middles[rare], middles[plain]) < _STRANGE)).any(axis=1)
        bare = grounds[drawn][:, -1:].repeat(MIDDLE.sum(), axis=1)  # as if nothing were drawn
        strange[rare] = ~has_a_twin & ~(distances(middles[rare], bare) < _STRANGE).any(axis=1)
    return strange


def under_something(kinds: Ints, unread: Bools, looks: Floats, grounds: Floats) -> Bools:
    """Find plain cells that are unlike all the rest, and so are a part of a button or a dialog."""
    plain, digits = np.isin(kinds, PLAIN), numbers_of(kinds) > 0
    is_beside = counts_around(unread) > 0
    patterns = looks.std(axis=2).max(axis=-1)
    has_borders = digits.any() and np.median(grounds[digits].std(axis=1).max(axis=-1)) > 5
    suspects = plain & (is_beside | (patterns < 1.5) & has_borders & unread.any())
    known = ~unread & ~suspects | plain & ~is_beside & (counts_around(digits) > 0)
    covered: Bools = suspects & (nearest(grounds, suspects, known) > _STRANGE)
    return covered


def misfits_among(kinds: Ints, is_alone: Bools, looks: Floats) -> Bools:
    """Find each lone digit or flag that is much unlike the others of its kind."""
    misfits = np.zeros_like(is_alone)
    for kind in set(kinds[is_alone].tolist()) - {*PLAIN, *UNREAD, CROSS, BOMB}:
        same = kinds == kind
        if same.sum() > (1 if kind == FLAG else 2):
            lone, middles = same & is_alone, looks[:, :, MIDDLE]
            misfits[lone] = are_alike(middles[lone], middles[same], _LOOSELY).sum(axis=1) == 1
    return misfits
