"""Tell hidden cells from blank ones, neither of which has anything drawn on it.

No look is assumed for either. The numbers show that some cells must be hidden, and the rest are
compared with those, and with the ground that the digits stand on.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamerack_minesweeper.pictures.looks import distances
from gamerack_minesweeper.pictures.neighbours import Bools, areas_of, beside_full, counts_around
from gamerack_minesweeper.pictures.patches import Floats

_NOISE = 2.0  # a difference between looks that means nothing, in levels of 255
_UNLIKE = 11.0  # and one that no two cells of the same kind have
_MOST_COMPARED = 300
_FEWEST_OF_A_LOOK, _LONG_RIM = 3, 6  # cells; and numbers around blanks
_ENOUGH_VOTES = 0.15  # of the cells around an area


class Clues(NamedTuple):
    """What is drawn on the cells."""

    plain: Bools  # nothing, or a sign that may stand for hidden or for blank
    empty: Bools
    zeros: Bools
    numbers: NDArray[np.int_]
    marked: Bools  # with a flag or a bomb, which no blank can touch
    beyond: NDArray[np.int_]  # how many of its neighbours are past an open side


def hidden_among(clues: Clues, grounds: Floats) -> tuple[Bools, Bools]:
    """Give the plain cells that are hidden, and those about which there is doubt."""
    plain, marked = clues.plain, clues.marked
    to_digits = nearest(grounds, plain, clues.numbers > 0)
    hidden, undecided = _needed(clues, grounds, to_digits)
    if (clues.zeros & ~hidden).sum() > 2:  # a program that prints its zeros has no other blanks
        hidden |= plain & ~clues.zeros
        undecided = [area for area in undecided if not hidden[area].any()]
    to_hidden = nearest(grounds, plain & ~hidden, hidden if hidden.any() else marked)
    is_learned = bool(hidden.any())
    if is_learned and np.median(to_digits[hidden]) < _NOISE:
        to_digits = np.maximum(to_digits, 2 * _NOISE)  # as in a terminal, all have one ground
    blank, doubted = np.zeros_like(plain), np.zeros_like(plain)
    # The plainest blanks go first, and show what a blank looks like.
    plainness = (to_hidden + _NOISE) / (to_digits + _UNLIKE)
    undecided.sort(key=lambda area: -min(area.sum(), 9) * float(np.median(plainness[area])))
    is_met = clues.numbers <= counts_around(marked)
    for area in undecided:
        like_hidden = float(np.median(to_hidden[area])) + _NOISE
        to_blanks = np.minimum(to_digits, nearest(grounds, area, blank))
        like_blank = float(np.median(to_blanks[area])) + _NOISE
        around = (counts_around(area) > 0) & ~area
        is_amid_blanks = (around & blank).any() and not (around & (hidden | marked)).any()
        is_needed = _share_needing(area, clues, blank) > _ENOUGH_VOTES
        is_unlike_hidden = like_hidden > max(4 * _NOISE, like_blank / 2.5)
        # Some programs colour the ground of a digit, or print a sign for a blank, or ring one.
        may_be_blank, is_a_guess = not is_needed and (area.sum() > 3 or is_amid_blanks), False
        if not is_learned:  # then only the numbers can tell, and in a crop they may not
            is_explained = is_met[around].sum() > 0.7 * around.sum()
            is_a_guess = is_unlike_hidden and like_blank > _UNLIKE and not is_needed
            is_a_guess &= not (is_explained and may_be_blank)
            is_unlike_hidden = is_explained or (is_unlike_hidden and around.sum() > 3)
            like_hidden = min(like_hidden, _UNLIKE + _NOISE)
        if clues.zeros[area].all():
            like_blank, is_a_guess = 0, False
        elif may_be_blank and is_unlike_hidden:
            like_blank, like_hidden = min(like_blank, 2.5 * _NOISE), max(like_hidden, 4 * _NOISE)
        (blank if like_blank < like_hidden else hidden)[area] = True
        doubted[area] = is_a_guess or 0.7 < like_blank / like_hidden < 1.4
    # Where hidden cells have a look of their own, what has a digit's ground is hardly one of them.
    if (hidden & clues.empty & (to_digits > 2 * _UNLIKE)).sum() > 2 and not clues.zeros.any():
        doubted |= hidden & (to_digits < _UNLIKE / 2)
    return hidden, doubted | clashes(hidden, clues) | unneeded(hidden, clues)


def unneeded(hidden: Bools, clues: Clues) -> Bools:
    """Where no blanks were found, find the hidden areas that few numbers need, as blanks are."""
    found, blank = np.zeros_like(hidden), clues.plain & ~hidden
    in_sight = clues._replace(beyond=0 * clues.beyond)
    for area in () if (blank | clues.zeros).sum() > 2 else areas_of(hidden):
        rim = ((counts_around(area) > 0) & ~area).sum()
        found[area] = rim >= _LONG_RIM and _share_needing(area, in_sight, blank) < 0.25
    return found


def by_two_looks(hidden: Bools, clues: Clues, looks: Floats) -> Bools | None:
    """Give the hidden cells anew, if taking one look for hidden and one for blank fits far better.

    Some programs stand their digits on a hidden cell's ground, or on one that no blank has.
    """
    if clues.zeros.any() or not (halves := _halves(clues.plain, looks)):
        return None
    faults, anew = min(((_faults(one, clues), one) for one in halves), key=lambda pair: pair[0])
    rim = ((counts_around(clues.plain & ~anew) > 0) & (clues.numbers > 0)).sum()
    is_better = _faults(hidden, clues) > 3 * faults + 2 or hidden[clues.plain].mean() > 0.95
    return anew if is_better and rim >= max(_LONG_RIM, 3 * faults) else None


def _halves(cells: Bools, looks: Floats) -> list[Bools]:
    """Part some cells into two looks that are well apart, or give nothing."""
    if cells.sum() < 2 * _FEWEST_OF_A_LOOK:
        return []
    listed = looks[cells]
    apart = distances(listed, np.median(listed, axis=0, keepdims=True))[:, 0]
    is_other = apart > np.sort(apart)[-_FEWEST_OF_A_LOOK] / 2
    for _ in range(3):
        if not _FEWEST_OF_A_LOOK <= is_other.sum() <= len(listed) - _FEWEST_OF_A_LOOK:
            return []
        centres = np.stack([np.median(listed[one], axis=0) for one in (~is_other, is_other)])
        is_other = (to_centres := distances(listed, centres)).argmin(axis=1) == 1
    near, far = np.sort(to_centres, axis=1).T
    if np.median(far) < 2 * np.median(near) + 2 * _NOISE:
        return []
    other = np.zeros_like(cells)
    other[cells] = is_other
    return [other, cells & ~other]


def clashes(hidden: Bools, clues: Clues) -> Bools:
    """Find where a blank touches a covered cell. One is misread, unless no areas are opened."""
    blank, covered = clues.plain & ~hidden, hidden | clues.marked
    found: Bools = covered & (counts_around(blank & ~clues.zeros) > 0)
    return found | blank & (counts_around(covered) > 0)


def _faults(hidden: Bools, clues: Clues) -> int:
    """Count the blanks that touch a covered cell, and the numbers with no room for their bombs."""
    blank = clues.plain & ~hidden
    room = counts_around((clues.numbers == 0) & ~blank) + clues.beyond
    return int((blank & (counts_around(hidden | clues.marked) > 0) | (clues.numbers > room)).sum())


def blanks_among(hidden: Bools, clues: Clues, looks: Floats) -> Bools:
    """Find blanks that passed for hidden, by their sign or by touching a hidden cell's corner.

    They have a look of their own, no side in common with a hidden cell, and no number needs them.
    """
    apart = np.zeros(hidden.shape, np.float32)
    if hidden.any():
        apart[hidden] = distances(looks[hidden][:1], looks[hidden])[0]
    for far in (_UNLIKE, _UNLIKE / 2):
        for some in (hidden & (apart < far), apart >= far):
            rest = np.pad(hidden & ~some | clues.marked, 1)
            is_beside = rest[:-2, 1:-1] | rest[2:, 1:-1] | rest[1:-1, :-2] | rest[1:-1, 2:]
            room = counts_around(rest[1:-1, 1:-1]) + clues.beyond
            is_apart = is_beside[some].sum() < 0.15 * min(some.sum(), rest.sum())
            if 2 < some.sum() < hidden.sum() and is_apart and (clues.numbers <= room).all():
                return some
    return np.zeros_like(hidden)


def _needed(clues: Clues, grounds: Floats, to_digits: Floats) -> tuple[Bools, list[Bools]]:
    """Give the cells that must be hidden to hold the numbers' bombs, and the other plain areas."""
    plain, empty, zeros, numbers, _, beyond = clues
    digits = numbers > 0
    forced = plain & beside_full(numbers, counts_around(~digits) + beyond)
    # A digit that was missed would join a blank area to a hidden one, so areas are parted by look.
    is_like_digits = (to_digits < _UNLIKE) & (
        3 * (to_digits + _NOISE) < nearest(grounds, plain, forced)
    )
    has_two_looks = (to_digits[empty] > 2 * _UNLIKE).sum() > 2 and not zeros.any()
    is_like_digits = is_like_digits & forced.any() | (to_digits < _UNLIKE / 2) & has_two_looks
    apart = plain & ~forced & (is_like_digits | zeros)
    hidden, undecided = np.zeros_like(plain), []
    for area in (*areas_of(plain & ~apart), *areas_of(apart)):
        # One misread cell must not turn a whole area that looks blank.
        share = 0.5 if apart[area].any() else _ENOUGH_VOTES * (np.median(to_digits[area]) < _UNLIKE)
        if _share_needing(area, clues, np.zeros_like(plain)) > share:
            hidden |= area
        else:
            undecided.append(area)
    return hidden, undecided


def _share_needing(area: Bools, clues: Clues, blank: Bools) -> float:
    """Give the share of the cells around an area that could not be so if it were blank."""
    numbers, around = clues.numbers, counts_around(area)
    room = counts_around((numbers == 0) & ~blank) + clues.beyond
    votes = (numbers > 0) & (numbers <= room) & (numbers > room - around) | clues.marked
    return float(votes[(around > 0) & ~area].sum() / max(((around > 0) & ~area).sum(), 1))


def nearest(grounds: Floats, cells: Bools, others: Bools) -> Floats:
    """Give, at each of `cells`, how unlike it is to the likest of `others`."""
    found = np.full(cells.shape, 255, np.float32)
    if cells.any() and others.any():
        compared = grounds[others][:: int(others.sum()) // _MOST_COMPARED + 1]
        found[cells] = distances(grounds[cells], compared).min(axis=1)
    return found
