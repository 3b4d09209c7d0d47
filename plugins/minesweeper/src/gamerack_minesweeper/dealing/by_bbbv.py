"""Deal a board whose 3BV is in a range."""

import re
from collections.abc import Callable

from gamerack.api import Refused
from gamerack_minesweeper.board.grid import Grid, Mask
from gamerack_minesweeper.board.layout import bbbv
from gamerack_minesweeper.language import narrowed, tr

_CELLS_TRIED, _TRIES_OF_A_SLOW_DEAL = 15_000_000, 300


def parse_range(text: str) -> range:
    found = re.fullmatch(r"\s*([0-9]{1,6})(?:\s*[-\u2013 ]\s*([0-9]{1,6}))?\s*", narrowed(text))
    if not (found and (wanted := range(int(found[1]), int(found[2] or found[1]) + 1))):
        raise Refused(tr("Give the lowest and the highest 3BV, such as 120-150."))
    return wanted


def deal_within(wanted: range, grid: Grid, lay: Callable[[], Mask], is_slow: bool) -> Mask:
    """Deal until a board fits, so that each such board is as likely as it was."""
    seen = set()
    for _ in range(
        min(_CELLS_TRIED // (grid.area + 100), _TRIES_OF_A_SLOW_DEAL if is_slow else 10**9)
    ):
        if (work := bbbv(grid, bombs := lay(), grid.full)) in wanted:
            return bombs
        seen.add(work)
    raise Refused(
        tr(
            "That 3BV is too rare on this board. Those that were dealt ran from {low} to {high}.",
            low=min(seen),
            high=max(seen),
        )
    )
