"""What each of the network's kinds means on a board."""

import numpy as np
from numpy.typing import NDArray

from gamerack_minesweeper.pictures.glyphs import (
    COVERED,
    DIGITS,
    DOT,
    EMPTY,
    JUNK,
    QUESTION,
    SIGN,
    ZERO,
)
from gamerack_minesweeper.pictures.patches import Floats

Ints = NDArray[np.int_]
MARKS = np.array([*"0123456780FMF000HH"])  # for each kind, unless it is found to be hidden
PLAIN = [EMPTY, ZERO, QUESTION, DOT, SIGN]  # programs use each of these for hidden or for blank
UNREAD = [COVERED, JUNK]


def likeliest(chances: Floats) -> Ints:
    """Give each cell's kind. What may show through a cover is better than nothing."""
    weights = np.where(np.isin(np.arange(len(MARKS)), UNREAD), 0.25, 1)
    kinds: Ints = (chances * weights).argmax(axis=-1)
    return kinds


def numbers_of(kinds: Ints) -> Ints:
    return np.where(kinds < DIGITS.stop, kinds, 0)
