"""The chance of a bomb under each hidden cell.

Every layout of bombs that fits the numbers and the bomb total is equally likely, so a cell's chance
is the share of those layouts that have a bomb there. `frontier` splits the position into regions,
`sweep` or `wide` counts each, and `layouts` joins the counts. Past a work limit, `estimate` answers
instead. Flags play no part.
"""

from dataclasses import dataclass

from gamerack_minesweeper.board.grid import Mask, cells_of, mask_of
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.solver.odds.estimate import estimate
from gamerack_minesweeper.solver.odds.fitting import layout_fits
from gamerack_minesweeper.solver.odds.frontier import (
    Check,
    Frontier,
    ImpossibleError,
    Share,
    frontier_of,
    never_cancel,
)
from gamerack_minesweeper.solver.odds.layouts import (
    MOST_SPREAD,
    CountedRegion,
    count_regions,
    free_weights,
    join,
    spare_bombs,
    spread_of,
    total_fault,
)

__all__ = ["ImpossibleError", "Odds", "odds", "odds_if_possible"]


@dataclass(frozen=True)
class Odds:
    chances: dict[int, float]  # for every hidden cell, in reading order
    safe: Mask  # proven, even when not exact
    bombs: int  # likewise
    exact: bool


def odds(position: Position, check: Check = never_cancel, known_bombs: Mask = 0) -> Odds:
    """Work out each hidden cell's chance of a bomb.

    Raises ImpossibleError if it finds that no layout fits, and whatever `check` raises to cancel.
    An estimate takes it on trust that one does, as in a game; or else use `odds_if_possible`.

    `known_bombs` are hidden cells that the player has been shown, or has proven, to be bombs.
    """
    frontier = frontier_of(position, known_bombs, check)
    return _odds(position, frontier, count_regions(position, frontier, check), check)


def odds_if_possible(position: Position, check: Check, known_bombs: Mask = 0) -> Odds | None:
    """Work out the odds as `odds` does, but give None unless some layout is known to fit."""
    frontier = frontier_of(position, known_bombs, check)
    regions = count_regions(position, frontier, check)
    found = _odds(position, frontier, regions, check)
    return found if found.exact or layout_fits(position, frontier, regions, check) else None


def _odds(
    position: Position, frontier: Frontier, regions: list[CountedRegion], check: Check
) -> Odds:
    exact = len(regions) == len(frontier.regions) and spread_of(regions) <= MOST_SPREAD
    shares = (_exact_shares if exact else estimate)(position, frontier, regions, check)

    chances = dict.fromkeys(cells_of(position.hidden), 0.0)
    chances.update(dict.fromkeys(cells_of(frontier.bombs), 1.0))
    safe: list[int] = []
    bombs: list[int] = []
    for cells, part, total in shares:
        check()
        if not part:
            safe += cells
            continue
        if part == total:
            bombs += cells
        chances.update(dict.fromkeys(cells, part / total))
    return Odds(chances, frontier.safe | mask_of(safe), frontier.bombs | mask_of(bombs), exact)


def _exact_shares(
    position: Position, frontier: Frontier, regions: list[CountedRegion], check: Check
) -> list[Share]:
    free, spread = frontier.free.bit_count(), spread_of(regions)
    spare = spare_bombs(position, frontier, regions)
    varying = [region for region in regions if len(region.counts) > 1]
    joined = join(varying, free_weights(free, spare, spread), spare, check)
    if not joined.total:
        fewest = position.bomb_total - spare
        raise total_fault(position, fewest, fewest + spread + free)
    shares = [Share(tuple(cells_of(frontier.free)), joined.free_part, joined.total * free)]
    outsides = iter(joined.outsides)
    for region in regions:
        shares += region.shares(next(outsides) if len(region.counts) > 1 else [1], check)
    return shares
