"""Tell flags, shown bombs and blanks by where they lie, as programs draw them in any way at all.

A player flags cells beside the numbers. A lost game shows every bomb, so that each number is met.
"""

import numpy as np
from numpy.typing import NDArray

from gamerack_minesweeper.pictures.looks import MIDDLE, families_of
from gamerack_minesweeper.pictures.neighbours import Bools, areas_of, counts_around
from gamerack_minesweeper.pictures.patches import Floats

Strings = NDArray[np.str_]
_LONG_RIM = 6  # numbers
_RED = 45  # levels of 255, above both green and blue


def with_flags(read: Strings, unsure: Bools, signed: Bools, looks: Floats) -> tuple[Strings, Bools]:
    """Give the marks with any likelier flags and bombs, and those of them that are guesses."""
    marks = read.copy()
    numbers = _numbers(marks)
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
    # Once no safe cell is left to compare them with, a sign or a colour may mean a bomb or a flag.
    hidden = marks == "H"
    if hidden.any() and (counts_around(hidden) == numbers)[numbers > 0].all():
        red, *others = np.median(looks[hidden][:, MIDDLE], axis=0).T
        if np.quantile(red - np.maximum(*others), 0.9) > _RED:
            marks[hidden] = "M"
        return marks, (marks != read) | hidden & signed
    return marks, marks != read


def with_crosses(marks: Strings, crosses: Bools) -> tuple[Strings, Bools]:
    """Doubt crosses unless they are a few wrong flags among bombs. They may be the bombs."""
    bombs = marks == "M"
    if crosses.sum() <= bombs.sum():  # a lone one may be the bomb that was hit
        is_over = (counts_around(bombs | crosses) > _numbers(marks)) & np.char.isdigit(marks)
        return marks, crosses & (counts_around(is_over) == 0) & (crosses.sum() == 1)
    return np.where(crosses & _meet_the_numbers(crosses | bombs, marks), "M", marks), crosses


def with_blanks(marks: Strings, unsure: Bools) -> tuple[Strings, Bools]:
    """Find openings that passed for hidden: areas whose numbers have their bombs already."""
    bombs, numbers = counts_around(np.isin(marks, ["F", "M"])), _numbers(marks)
    blanks = np.zeros(marks.shape, bool)
    has_blanks = (marks[~unsure] == "0").sum() > 2
    for area in () if has_blanks else areas_of(marks == "H"):
        is_met = (bombs >= numbers)[(counts_around(area) > 0) & (numbers > 0)]
        if is_met.sum() >= max(_LONG_RIM, 0.75 * is_met.size) and (bombs[area] > 0).mean() < 0.2:
            blanks |= area
    doubted = marks == "H" if blanks.any() else blanks
    return np.where(blanks, "0", marks), doubted


def _meet_the_numbers(bombs: Bools, marks: Strings) -> bool:
    numbers = _numbers(marks)
    return bool((counts_around(bombs) == numbers)[numbers > 0].sum() > 0.9 * (numbers > 0).sum())


def _numbers(marks: Strings) -> NDArray[np.int_]:
    return np.where(np.char.isdigit(marks), marks, "0").astype(int)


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
