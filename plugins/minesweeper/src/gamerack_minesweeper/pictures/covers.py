"""Find the cells that are unlike the rest of the board, as where something lies over them."""

import numpy as np

from gamerack_minesweeper.pictures.glyphs import (
    BOMB,
    CROSS,
    FLAG,
)
from gamerack_minesweeper.pictures.grounds import nearest
from gamerack_minesweeper.pictures.kinds import PLAIN, UNREAD, Ints, numbers_of
from gamerack_minesweeper.pictures.looks import (
    MIDDLE,
    are_alike,
    families_of,
)
from gamerack_minesweeper.pictures.neighbours import Bools, areas_of, counts_around
from gamerack_minesweeper.pictures.patches import Floats

_STRANGE = 20  # a difference between looks, in levels of 255
_LOOSELY = 0.5
_FEW = 3  # cells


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


def odd_among(cells: Bools, looks: Floats, proven: Bools | None = None) -> Bools:
    """Find the hidden cells, or the blanks, that do not have the look of the rest.

    All are odd if those that the numbers have `proven` to be so are not of the commonest look.
    """
    if not (families := families_of(cells, looks)):
        return cells
    if proven is not None and (cells & proven).sum() > _FEW and not (families[0] & proven).any():
        return cells
    usual, squares = families[0], np.indices(cells.shape).sum(axis=0) % 2
    if np.ptp(squares[usual]) == 0:  # a chequerboard has a second look, on its other squares
        others = (one for one in families if (squares[one] != squares[usual][0]).all())
        usual = usual | next(others, usual)
    # Where another look is nearly as common, either may be the wrong one.
    has_a_rival = any(2 * (one & ~usual).sum() > usual.sum() for one in families)
    return cells if has_a_rival else cells & ~usual


def clashing(cells: Bools, others: Bools) -> Bools:
    """Find the areas of which much borders on cells that they cannot: then all may be misread."""
    found = np.zeros_like(cells)
    if (others & (counts_around(cells) > 0)).sum() > _FEW:
        for area in areas_of(cells):
            around = (counts_around(area) > 0) & ~area
            found[area] = (around & others).sum() > max(_FEW, around.sum() / 5)
    return found
