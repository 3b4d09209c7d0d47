"""Draw the frontier's bombs afresh, uniformly among all the layouts that fit what can be seen.

First each part of the frontier gets its number of bombs, in proportion to the layouts of the whole
board that have it; then it gets one of its own layouts with that number. Along a vast frontier the
numbers are instead drawn apart from each other, and kept with a chance that makes up exactly for
the untouched cells, which must take the rest.
"""

from math import exp, lgamma, log
from operator import mul
from random import Random

from gamerack_minesweeper.board.grid import Cell, Mask, cells_of, has, mask_of
from gamerack_minesweeper.solver.odds import layouts
from gamerack_minesweeper.solver.odds.estimate import weights_at
from gamerack_minesweeper.solver.odds.frontier import regions_of
from gamerack_minesweeper.solver.odds.layouts import CountedRegion, fold, free_weights, spread_of
from gamerack_minesweeper.solver.odds.sweep import Budget, DeadEndError, TooHardError, pick
from gamerack_minesweeper.solver.reasoning.survey import Survey

MOST_IN_TURN = layouts.MOST_SPREAD
_MOST_TRIES = 2000
_REACHES = (1, 2, 3, 4)
_TRIES_NEARBY = 20
_STEPS_NEARBY = 300_000


def frontier_bombs(survey: Survey, random: Random) -> list[Cell] | None:
    """Draw bombs for the frontier, with those that are proven. None past the work limit."""
    if survey.tangles:
        return None
    varying = [part.counted for part in survey.varying if part.counted]
    small = spread_of(varying) <= MOST_IN_TURN
    extras = (_in_turn if small else _apart)(varying, survey, random)
    if extras is None:
        return None
    fixed = [(part.counted, 0) for part in survey.parts if part.counted and not part.spread]
    drawn = (
        region.layout(extra, random)
        for region, extra in [*fixed, *zip(varying, extras, strict=True)]
    )
    return [*survey.reasoner.bombs, *(cell for bombs in drawn for cell in bombs)]


def _in_turn(regions: list[CountedRegion], survey: Survey, random: Random) -> list[int]:
    rests = [free_weights(survey.free, survey.spare, spread_of(regions))]
    for region in regions[:0:-1]:
        rests.append(fold(rests[-1], [region], survey.reasoner.check))
    extras: list[int] = []
    for region in regions:
        extras.append(pick(list(map(mul, region.counts, rests.pop()[sum(extras) :])), random))
    return extras


def _apart(regions: list[CountedRegion], survey: Survey, random: Random) -> list[int] | None:
    free, tables = survey.free, [weights_at(survey.density, region) for region in regions]
    log_odds = log(tables[0][1]) - log(tables[0][0])  # of the density, as the weights round it
    weights = [
        list(map(mul, one.counts, table)) for one, table in zip(regions, tables, strict=True)
    ]

    def log_ways(bombs: int) -> float:
        return bombs * log_odds - lgamma(bombs + 1) - lgamma(free - bombs + 1)

    likeliest = log_ways(min(int((free + 1) / (1 + exp(-log_odds))), free))
    for _ in range(_MOST_TRIES):
        survey.reasoner.check()
        extras = [pick(one, random) for one in weights]
        rest = survey.spare - sum(extras)
        if 0 <= rest <= free and random.random() < exp(log_ways(rest) - likeliest):
            return extras
    return None


def cleared_nearby(survey: Survey, bombs: Mask, free: Mask, random: Random) -> Mask | None:
    """Find the cells to change to fit the survey, moving only bombs nearby.

    For past the work limit.
    """
    reasoner, grid = survey.reasoner, survey.reasoner.grid
    forced = [one for one in reasoner.safe if has(bombs, one)] + [
        one for one in reasoner.bombs if not has(bombs, one)
    ]
    changed = near = sum(1 << one for one in forced) & ~free
    for _ in _REACHES:
        near = grid.grow(grid.grow(near))
        cells = [one for one in cells_of(near & ~free) if one in reasoner.undecided]
        loose = set(cells)
        needs = {
            clue.number: clue.need - sum(has(bombs, one) for one in clue.cells - loose)
            for clue in reasoner.clues.values()
            if not loose.isdisjoint(clue.cells)
        }
        if not all(
            0 <= need <= len(reasoner.clues[at].cells & loose) for at, need in needs.items()
        ):
            continue
        budget = Budget(_STEPS_NEARBY, reasoner.check)
        try:
            parts = regions_of(cells, needs, grid.steps, reasoner.check)
            regions = [layouts.count_region(boxes, needs, grid.stride, budget) for boxes in parts]
        except DeadEndError:
            continue
        except TooHardError:
            break
        for _ in range(_TRIES_NEARBY):
            laid = mask_of(
                one
                for region in regions
                for one in region.layout(pick(region.counts, random), random)
            )
            change = changed | laid ^ bombs & mask_of(cells)
            if 0 <= bombs.bit_count() - ((bombs ^ change) & ~free).bit_count() <= free.bit_count():
                return change
    return None
