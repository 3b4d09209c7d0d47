"""Weigh all the layouts that fit a position, by joining its regions through the bomb total.

Each region knows its number of layouts for each number of bombs. Whatever bombs the regions leave
go to the free cells, in a binomial number of ways. Only the ratios of those binomials matter, and
they are small integers even where the binomials have thousands of digits. A region that always
holds the same number of bombs is independent of all else, and is left out of the join. Everything
is an integer until the last division, so a cell is proven safe only by a count of exactly zero.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import gcd
from operator import mul
from random import Random
from typing import NamedTuple, Protocol

from gamerack_minesweeper.board.grid import first_cell
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.solver.odds.frontier import (
    Box,
    Check,
    Frontier,
    ImpossibleError,
    Share,
    number_at,
)
from gamerack_minesweeper.solver.odds.sweep import (
    PLAIN_WAYS,
    WAYS_WITH_BOMB,
    Budget,
    DeadEndError,
    Sweep,
    TooHardError,
    Ways,
    pick,
    pick_cells,
    sweep_of,
)
from gamerack_minesweeper.solver.odds.wide import WideRegion, is_wide

SWEEP_STEPS = 2_000_000
MOST_SPREAD = 400  # between the fewest and the most bombs that the frontier can hold


class CountedRegion(Protocol):
    """A region whose layouts have been counted."""

    @property
    def counts(self) -> list[int]:
        """Its layouts with `fewest` bombs, with one more, and so on."""

    @property
    def fewest(self) -> int: ...

    @property
    def cells(self) -> list[int]: ...

    def shares(self, outside: list[int], check: Check) -> Iterator[Share]:
        """Yield each box's share of the layouts.

        `outside` has the ways to fill the rest of the board, for each of `counts`.
        """

    def layout(self, extra: int, random: Random) -> list[int]:
        """Return the bombs of one of its layouts with `fewest + extra`, drawn uniformly."""


class Region(NamedTuple):
    sweep: Sweep
    ways: list[Ways]
    reached: list[list[int]]

    @property
    def counts(self) -> list[int]:
        return self.reached[-1]

    @property
    def fewest(self) -> int:
        return self.sweep.fewest

    @property
    def cells(self) -> list[int]:
        return [cell for layer in self.sweep.layers for cell in layer.cells]

    def shares(self, outside: list[int], check: Check) -> Iterator[Share]:
        total = dot(self.counts, outside)
        rests = self.sweep.backwards(self.ways, self.reached, outside, check)
        for layer, rest in zip(self.sweep.layers, rests, strict=True):
            yield Share(layer.cells, dot(rest, WAYS_WITH_BOMB[len(layer.cells)]), total)

    def layout(self, extra: int, random: Random) -> list[int]:
        bombs, state = [], extra
        for (cells, links, _), reached in zip(
            self.sweep.layers[::-1], self.reached[-2::-1], strict=True
        ):
            ways, into = PLAIN_WAYS[len(cells)], [link for link in links if link[2] == state]
            state, count, _ = into[pick([reached[at] * ways[n] for at, n, _ in into], random)]
            bombs += pick_cells(cells, count, random)
        return bombs


class Join(NamedTuple):
    outsides: list[list[int]]  # for each region and bomb count, the ways to fill all the rest
    total: int
    free_part: int  # the free cells' bombs, summed over all `total` layouts


def dot(these: Ways, those: Ways) -> int:
    total: int = sum(map(mul, these, those))
    return total


def region_of(sweep: Sweep, ways: list[Ways], check: Check) -> Region:
    return Region(sweep, ways, sweep.forwards(ways, check))


def count_thin(boxes: list[Box], needs: dict[int, int], budget: Budget) -> Region:
    sweep = sweep_of(boxes, needs, budget)
    return region_of(sweep, sweep.plain_ways, budget.check)


def count_region(
    boxes: list[Box], needs: dict[int, int], stride: int, budget: Budget
) -> CountedRegion:
    """Count one region's layouts. Raises as `sweep_of` does."""
    if is_wide(boxes):
        return WideRegion(boxes, needs, stride, budget)
    return count_thin(boxes, needs, budget)


def count_regions(position: Position, frontier: Frontier, check: Check) -> list[CountedRegion]:
    """Return the regions that can be counted within the work limit, smallest first."""
    budget = Budget(SWEEP_STEPS, check)
    regions = []
    with dead_ends_named(position):
        for boxes in sorted(frontier.regions, key=len):
            try:
                regions.append(count_region(boxes, frontier.needs, position.grid.stride, budget))
            except TooHardError:
                continue
    return regions


@contextmanager
def dead_ends_named(position: Position) -> Iterator[None]:
    """Turn a DeadEndError into the ImpossibleError that names its number."""
    try:
        yield
    except DeadEndError as error:
        number = number_at(position, error.number)
        # Translators: follows "This position is impossible:".
        fault = tr("the {value} at {cell} contradicts the numbers near it", **number)
        raise ImpossibleError(fault, error.number) from None


def spread_of(regions: Sequence[CountedRegion]) -> int:
    return sum([len(region.counts) - 1 for region in regions])


def total_fault(position: Position, fewest: int, most: int) -> ImpossibleError:
    """Make the error for a bomb total that is not from `fewest` to `most`, as the numbers need."""
    grid, total = position.grid, position.bomb_total
    numbers = grid.grow(position.hidden) & position.revealed
    cell = first_cell(numbers or grid.full)
    values = {"total": total, "cell": grid.name(cell)}
    if total < fewest:
        # Translators: follows "This position is impossible:". "From A1 on" is in reading order.
        fault = tr(
            "the bomb total is {total}, but the cells from {cell} on need at least {fewest}",
            fewest=fewest,
            **values,
        )
    elif total > most:
        # Translators: follows "This position is impossible:".
        fault = tr(
            "the bomb total is {total}, but the cells from {cell} on leave room for at most {most}",
            most=most,
            **values,
        )
    else:
        # Translators: follows "This position is impossible:".
        fault = tr(
            "the bomb total is {total}, but the cells from {cell} on allow only other totals",
            **values,
        )
    return ImpossibleError(fault, cell)


def free_weights(free: int, bombs: int, spread: int) -> list[int]:
    """Weigh the ways to put `bombs`, one fewer ... `spread` fewer in `free` cells."""
    weights = [0] * (spread + 1)
    most, fewest = min(bombs, free), max(bombs - spread, 0)
    if fewest > most:
        return weights
    weight = 1
    for placed in range(most, fewest, -1):
        weight *= free - placed + 1
    for placed in range(most, fewest - 1, -1):
        weights[bombs - placed] = weight
        weight = weight * placed // (free - placed + 1)
    common = gcd(*weights)
    return [weight // common for weight in weights]


def fold(weights: list[int], regions: Sequence[CountedRegion], check: Check) -> list[int]:
    """Sum these regions out of the weights, given a weight for each bomb count."""
    for region in regions:
        check()
        counts = region.counts
        size = len(counts)
        weights = [
            sum(map(mul, counts, weights[start : start + size]))
            for start in range(len(weights) - size + 1)
        ]
    return weights


def join(regions: Sequence[CountedRegion], weights: list[int], spare: int, check: Check) -> Join:
    """Join regions that, with the free cells, share `spare` bombs beyond their fewest."""
    if not regions:
        return Join([], weights[0], weights[0] * spare)
    outsides = _outsides(regions, weights, check)
    total = dot(regions[0].counts, outsides[0])
    taken = sum(
        [
            extra * region.counts[extra] * outside[extra]
            for region, outside in zip(regions, outsides, strict=True)
            for extra in range(1, len(outside))
        ]
    )
    return Join(outsides, total, total * spare - taken)


def _outsides(
    regions: Sequence[CountedRegion], weights: list[int], check: Check
) -> list[list[int]]:
    if len(regions) == 1:
        return [weights]
    front, back = regions[: len(regions) // 2], regions[len(regions) // 2 :]
    return [
        *_outsides(front, fold(weights, back, check), check),
        *_outsides(back, fold(weights, front, check), check),
    ]


def spare_bombs(position: Position, frontier: Frontier, regions: Sequence[CountedRegion]) -> int:
    """Return the bombs left once the known ones are placed, and each region has its fewest."""
    fewest = sum([region.fewest for region in regions])
    return position.bomb_total - frontier.bombs.bit_count() - fewest
