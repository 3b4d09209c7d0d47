"""Tell flags from shown bombs by where they lie, as programs draw both in any way at all.

A player flags cells beside the numbers. A lost game shows every bomb, so that each number is met.
"""

import numpy as np
from numpy.typing import NDArray

from gamerack_minesweeper.pictures.looks import MIDDLE, families_of
from gamerack_minesweeper.pictures.neighbours import Bools, counts_around
from gamerack_minesweeper.pictures.patches import Floats

Strings = NDArray[np.str_]


def with_flags(read: Strings, unsure: Bools, looks: Floats) -> tuple[Strings, Bools]:
    """Give the marks with any likelier flags and bombs, and those of them that are guesses."""
    marks = read.copy()
    numbers = np.where(np.char.isdigit(marks), marks, "0").astype(int)
    beside = counts_around(numbers > 0) > 0
    if not numbers.any():
        return marks, marks != read
    painted = _painted(marks, unsure, numbers, looks)
    marks[painted] = "F"
    drawn = np.isin(marks, ["F", "M"])
    inner = np.pad(numbers[1:-1, 1:-1] > 0, 1)  # the rest may have bombs out of sight
    are_all_shown = (counts_around(drawn) >= numbers)[inner].sum() >= 0.9 * inner.sum()
    bombs, guessed = marks == "M", (marks == "F") & (unsure | painted)
    # A player who had flagged every bomb would have opened the cells that those flags free.
    is_left_open = ((marks == "H") & beside).sum() > 4 and guessed.sum() > max(2, drawn.sum() / 2)
    if not are_all_shown and bombs.sum() > 2 and beside[bombs].all():
        marks[bombs] = "F"
    elif are_all_shown and (is_left_open or (guessed & ~beside).sum() > 2):
        marks[guessed] = "M"
    elif are_all_shown and not bombs.any() and (drawn & ~beside).sum() > 2:
        marks[drawn] = "M"  # no player flags so many cells of which nothing is known
        return marks, painted
    # Once no safe cell is left to compare them with, red cells may as well be bombs or flags.
    hidden = marks == "H"
    if hidden.any() and (counts_around(hidden) == numbers)[numbers > 0].all():
        red, *others = np.median(looks[hidden][:, MIDDLE], axis=(0, 1))
        return marks, (marks != read) | hidden & (red > 1.8 * max(others))
    return marks, marks != read


def _painted(marks: Strings, unsure: Bools, numbers: NDArray[np.int_], looks: Floats) -> Bools:
    """Find hidden cells with a colour or a sign of their own, which could all be bombs."""
    hidden: Bools = (marks == "H") & ~unsure
    if (marks[~unsure] == "F").any():
        return np.zeros_like(hidden)
    far = counts_around(numbers > 0) == 0
    found = (
        same
        for same in families_of(hidden, looks)
        if 1 < same.sum() < hidden.sum()
        and not far[same].all()
        and (counts_around(same | (marks == "M")) <= numbers)[numbers > 0].all()
    )
    # If either of two looks could be the flags, it is the one that keeps beside the numbers.
    return min(found, key=lambda one: (far[one].mean(), -one.sum()), default=np.zeros_like(hidden))
