"""Tell flags, shown bombs and blanks by where they lie, as programs draw them in any way at all.

A player flags cells beside the numbers. A lost game shows every bomb, so that each number is met.
"""

import numpy as np
from numpy.typing import NDArray

from gamerack_minesweeper.pictures.glyphs import EMPTY, QUESTION, SIGN
from gamerack_minesweeper.pictures.grounds import nearest
from gamerack_minesweeper.pictures.kinds import Ints
from gamerack_minesweeper.pictures.looks import MIDDLE, families_of
from gamerack_minesweeper.pictures.neighbours import Bools, areas_of, beside_full, counts_around
from gamerack_minesweeper.pictures.patches import Floats

Strings = NDArray[np.str_]
_LONG_RIM = 6  # numbers
_RED = 45  # levels of 255, above both green and blue


def with_flags(read: Strings, unsure: Bools, kinds: Ints, looks: Floats) -> tuple[Strings, Bools]:
    """Give the marks with any likelier flags and bombs, and those of them that are guesses."""
    numbers = _numbers(read)
    beside = counts_around(numbers > 0) > 0
    if not numbers.any():
        return read, np.zeros_like(unsure)
    marks = _with_icons(read, unsure, kinds, looks)
    drawn = np.isin(marks, ["F", "M"])
    inner = np.pad(numbers[1:-1, 1:-1] > 0, 1)  # the rest may have bombs out of sight
    bombs, guessed = marks == "M", (marks == "F") & (unsure | (marks != read))
    # The bomb that was hit may have a colour of its own, and so be missing.
    least = 0.7 if (guessed & ~beside).sum() > 3 else 0.9
    are_all_shown = (counts_around(drawn) >= numbers)[inner].sum() >= least * inner.sum()
    # A player who had flagged every bomb would have opened the cells that those flags free.
    is_left_open = ((marks == "H") & beside).sum() > 4 and guessed.sum() > max(2, drawn.sum() / 2)
    if not are_all_shown and bombs.sum() > 2 and beside[bombs].all():
        marks[bombs] = "F"
    elif are_all_shown and (is_left_open or (guessed & ~beside).sum() > 2):
        marks[guessed] = "M"
    elif are_all_shown and not bombs.any() and (drawn & ~beside).sum() > 2:
        marks[drawn] = "M"  # no player flags so many cells of which nothing is known
        return marks, drawn & (read != "F")
    # Once no safe cell is left to compare them with, a sign or a colour may mean a bomb or a flag.
    hidden = marks == "H"
    if not (hidden | (marks == "F")).any() and len(families_of(marks == "M", looks)) == 1:
        return marks, (marks != read) | (marks == "M")  # a lost game has one that was hit
    if hidden.any() and (counts_around(hidden) == numbers)[numbers > 0].all():
        red, *others = np.median(looks[hidden][:, MIDDLE], axis=0).T
        if np.quantile(red - np.maximum(*others), 0.9) > _RED:
            marks[hidden] = "M"
        return marks, (marks != read) | hidden & (kinds == SIGN)
    return marks, marks != read


def _with_icons(read: Strings, unsure: Bools, kinds: Ints, looks: Floats) -> Strings:
    """Take a colour or an icon that is not known for a flag, or for a bomb if there are flags."""
    marks, hidden = read.copy(), ~unsure & (read == "H")
    asked = unsure & (read == "H") & ((kinds != EMPTY) | hidden.any())
    to_hidden = nearest(looks, asked, hidden)
    for mark in "FM":  # one icon may pass for a flag or a bomb in some cells only
        marks[asked & (nearest(looks, asked, read == mark) < np.minimum(to_hidden / 2, 25))] = mark
    is_strange = unsure & (marks == "0") & (kinds != EMPTY)
    may_be = ((marks == "H") | is_strange) & (kinds != QUESTION)
    painted = _painted(marks, may_be, _numbers(marks), looks)
    if not (marks[~unsure] == "F").any():
        marks[painted] = "F"
    elif painted.sum() > 2 and _meet_the_numbers(painted | np.isin(marks, ["F", "M"]), marks):
        marks[painted] = "M"
    return marks


def with_the_hit(marks: Strings, odd: Bools) -> Strings:
    """Take the one odd hidden cell for the bomb that was hit, if the others are shown."""
    odd, numbers = odd & (marks == "H"), _numbers(marks)
    fits = (counts_around(odd | (marks == "M")) <= numbers)[numbers > 0].all()
    return np.where(odd & (odd.sum() == 1) & ((marks == "M").sum() > 2) & fits, "M", marks)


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


def _painted(marks: Strings, may_be: Bools, numbers: NDArray[np.int_], looks: Floats) -> Bools:
    """Find cells with a colour or a sign of their own, which could all be bombs."""
    covered = np.isin(marks, ["H", "F", "M"])
    far = counts_around(numbers > 0) == 0
    is_a_bomb = covered & beside_full(numbers, counts_around(covered))
    found = (
        same
        for same in families_of(may_be, looks)
        if same.sum() < (may_be | (marks == "H")).sum()
        and (same.sum() > 1 or is_a_bomb[same].all())
        and not far[same].all()
        and (counts_around(same | (marks == "M")) <= numbers)[numbers > 0].all()
    )
    # If either of two looks could be the flags, it is the one that keeps beside the numbers.
    return min(
        found,
        key=lambda one: (one.sum() == 1, far[one].mean(), -one.sum()),
        default=np.zeros_like(may_be),
    )
