"""Let the rules of the game choose among the readings of doubtful cells."""

import numpy as np

from gamerack_minesweeper.pictures.glyphs import (
    BOMB,
    CROSS,
    FLAG,
    ZERO,
)
from gamerack_minesweeper.pictures.kinds import PLAIN, UNREAD, Ints, likeliest, numbers_of
from gamerack_minesweeper.pictures.neighbours import Bools, beside_full, counts_around
from gamerack_minesweeper.pictures.patches import Floats

SURE_ALONE = 0.93  # for a cell that looks like no other
_MANY = 5  # cells in a group
_MOST_SETTLED = 40
_WORTH_TRYING = 0.03  # the least chance at which another reading of a group is tried


def faults_of(kinds: Ints, hidden: Bools, beyond: Ints) -> Bools:
    """Find the numbers that have too few cells for their bombs, or too many bombs."""
    numbers, covered = numbers_of(kinds), np.isin(kinds, [FLAG, BOMB, CROSS, *UNREAD])
    room = counts_around(hidden | covered) + beyond
    bombs = (kinds == BOMB) | (hidden | covered) & beside_full(numbers, room)
    faults: Bools = (numbers > 0) & ((numbers > room) | (numbers < counts_around(bombs)))
    return faults


def _strain(kinds: Ints, hidden: Bools, beyond: Ints) -> int:
    """Count the faults, and what is odd: flags beside a blank, or more of them than a number."""
    numbers, marked = numbers_of(kinds), np.isin(kinds, [FLAG, BOMB])
    is_by_a_blank = counts_around(np.isin(kinds, PLAIN) & ~hidden) > 0
    odd = marked & is_by_a_blank | (numbers > 0) & (numbers < counts_around(marked))
    return int((faults_of(kinds, hidden, beyond) | odd).sum())


def settled(chances: Floats, groups: Ints, hidden: Bools, beyond: Ints) -> tuple[Ints, Bools]:
    """Take each group's likeliest kind, unless another one breaks fewer rules.

    Also gives the large groups that the rules confirm, as their other readings break more.
    """
    kinds, confirmed = likeliest(chances), np.zeros_like(hidden)
    best_odds = chances.max(axis=-1)
    # Flags and bombs are too intricate to group by their pixels once a picture is worn.
    is_marked = np.isin(kinds, [FLAG, BOMB]) & (best_odds > 0.5) & (best_odds < SURE_ALONE)
    groups = np.where(is_marked, groups.size + kinds, groups)
    strain, sizes = _strain(kinds, hidden, beyond), np.bincount(groups.ravel())
    doubtful = set(groups[(best_odds < SURE_ALONE) & ~np.isin(kinds, PLAIN + UNREAD)])
    for group in sorted(doubtful, key=lambda group: -sizes[group])[:_MOST_SETTLED]:
        members = groups == group
        odds, own = chances[members].mean(axis=0), int(kinds[members][0])
        strains = {own: strain}
        for kind in np.argsort(-odds)[:4].tolist():
            if kind != own and odds[kind] > _WORTH_TRYING and kind not in PLAIN + UNREAD:
                strains[kind] = _strain(np.where(members, kind, kinds), hidden, beyond)
        if own in (FLAG, BOMB) and odds[own] > 0.6:  # the numbers cannot tell these apart
            strains = {kind: one for kind, one in strains.items() if kind == own or kind < ZERO}
        best = min(strains, key=strains.__getitem__)
        kinds, strain = np.where(members, best, kinds), strains.pop(best)
        is_clear = (
            all(other > strain + 1 for other in strains.values()) and strain <= sizes[group] / 10
        )
        confirmed[members] = is_clear and sizes[group] >= _MANY and odds[best] > 0.45
    return kinds, confirmed
