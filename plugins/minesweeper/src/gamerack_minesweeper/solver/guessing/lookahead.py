"""Ask what the odds would be if a cell were revealed, or if some cells held bombs.

A supposition changes no region's graph, only the ways to fill the boxes it touches, so it costs a
pass over graphs that already exist. To treat every number that a cell might show in one pass, each
bomb next to the cell multiplies a layout's weight by a huge power of two. Every count then comes
out as a row of bit fields, the nth counting the layouts in which the cell shows n.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell, cells_of
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.solver.odds.chances import Odds
from gamerack_minesweeper.solver.odds.frontier import Check, frontier_of
from gamerack_minesweeper.solver.odds.layouts import (
    Region,
    count_thin,
    dot,
    fold,
    free_weights,
    join,
    region_of,
    spare_bombs,
    spread_of,
)
from gamerack_minesweeper.solver.odds.sweep import WAYS_WITH_BOMB, Budget, Ways, loose_cells

LOOKAHEAD_STEPS = 1_500_000
_COUNTING_STEPS = 300_000  # a larger graph would use up the lookahead in a pass or two

Cells = tuple[int, ...]


class PossibleNumber(NamedTuple):
    """One number that a cell may show."""

    chance: float  # given that the cell is safe
    risks: list[tuple[float, Cells]]  # the chance of a bomb in other cells then, lowest first


class _Supposition(NamedTuple):
    plain: list[Region]  # those that matter: touched, or linked to the rest by the bomb total
    touched: dict[int, set[int]]  # the layers touched, by index into `plain`
    left_out: list[int]  # by index into all the regions
    free: int
    weights: list[int]


class Lookahead:
    """A position with no safe cell, counted once. Methods raise TooHardError past the limit."""

    def __init__(self, position: Position, odds: Odds, check: Check) -> None:
        self.position = position
        self.odds = odds
        self.check = check
        self.unknown = position.hidden ^ odds.bombs
        frontier = frontier_of(position, odds.bombs, check)
        self.free = frontier.free
        counting = Budget(_COUNTING_STEPS, check)
        smallest_first = sorted(frontier.regions, key=len)
        self.regions = [count_thin(boxes, frontier.needs, counting) for boxes in smallest_first]
        self.spare = spare_bombs(position, frontier, self.regions)
        self.places = {
            cell: (index, depth)
            for index, region in enumerate(self.regions)
            for depth, layer in enumerate(region.sweep.layers)
            for cell in layer.cells
        }
        self._budget = Budget(LOOKAHEAD_STEPS, check)
        self._links = [
            sum([len(layer.links) for layer in region.sweep.layers]) for region in self.regions
        ]
        self._some_free = tuple(islice(cells_of(self.free), 11))  # two outlast any neighbourhood
        self._dead: dict[int, bool] = {}

    def around(self, cell: Cell) -> Cells:
        """Return the neighbours of `cell` that may or may not hold a bomb."""
        return tuple(cells_of(self.position.grid.neighbours(cell) & self.unknown))

    def chance_of(self, bombs: Cells, safe: Cells) -> float:
        """Return the chance that all of `bombs` hold one, and none of `safe`."""
        supposed = self._suppose(bombs + safe)
        regions = self._reweigh(supposed, safe, bombs, (), 0)
        part, total = (
            fold(supposed.weights, these, self.check)[0] for these in (regions, supposed.plain)
        )
        return part / total

    def is_dead(self, cell: Cell) -> bool:
        """Return whether `cell` can show only one number, so that revealing it tells nothing."""
        if cell not in self._dead:
            around = self.around(cell)
            supposed = self._suppose((cell, *around))
            field = _field_bits(supposed)
            regions = self._reweigh(supposed, (cell,), (), around, field)
            [total] = fold(supposed.weights, regions, self.check)
            self._dead[cell] = len(list(_fields(total, field))) == 1
        return self._dead[cell]

    def outcomes(self, cell: Cell) -> list[PossibleNumber]:
        """Return what revealing `cell` may lead to.

        Two cells stand for all the free ones beyond it.
        """
        around = self.around(cell)
        supposed = self._suppose((cell, *around))
        field = _field_bits(supposed)
        regions = self._reweigh(supposed, (cell,), (), around, field)
        joined = join(regions, supposed.weights, self.spare, self.check)
        parts: list[tuple[int, Cells]] = []
        for index, region in enumerate(regions):
            sweep, touched = region.sweep, supposed.touched.get(index, ())
            rests = sweep.backwards(region.ways, region.reached, joined.outsides[index], self.check)
            for depth, (cells, _, _) in enumerate(sweep.layers):
                if depth in touched:
                    parts += _split_box(cells, rests[depth], cell, around, field)
                else:
                    parts.append((dot(rests[depth], WAYS_WITH_BOMB[len(cells)]), cells))
        unchanged = [
            (self.odds.chances[layer.cells[0]], layer.cells)
            for index in supposed.left_out
            for layer in self.regions[index].sweep.layers
        ]
        far = tuple([other for other in self._some_free if other != cell and other not in around])
        totals, ones = dict(_fields(joined.total, field)), (1 << field) - 1
        self._dead[cell] = len(totals) == 1
        whole = sum(totals.values())
        outcomes = []
        for shift, total in totals.items():
            risks = [((part >> shift & ones) / total, cells) for part, cells in parts] + unchanged
            if far:
                risk = (joined.free_part >> shift & ones) / (total * supposed.free)
                risks.append((risk, far[:2]))
            outcomes.append(PossibleNumber(total / whole, sorted(risks)))
        return outcomes

    def _suppose(self, cells: Cells) -> _Supposition:
        """Pick the regions that a supposition about `cells` affects; free ones become a region."""
        depths: dict[int, set[int]] = {}
        for cell in cells:
            if place := self.places.get(cell):
                depths.setdefault(place[0], set()).add(place[1])
        plain: list[Region] = []
        touched, left_out, links = {}, [], 0
        for index, region in enumerate(self.regions):
            if index in depths:
                touched[len(plain)] = depths[index]
            elif len(region.counts) == 1:
                left_out.append(index)
                continue
            plain.append(region)
            links += self._links[index]
        loose = tuple([cell for cell in cells if cell not in self.places])
        if loose:
            sweep = loose_cells(loose)
            touched[len(plain)] = {0}
            plain.append(region_of(sweep, sweep.plain_ways, self.check))
        spread, free = spread_of(plain), self.free.bit_count() - len(loose)
        # A wider spread also makes every integer longer.
        self._budget.spend((links + spread * spread) * (1 + spread // 16) + len(self.places))
        return _Supposition(plain, touched, left_out, free, free_weights(free, self.spare, spread))

    def _reweigh(
        self, supposed: _Supposition, safe: Cells, bombs: Cells, watched: Cells, field: int
    ) -> list[Region]:
        regions = list(supposed.plain)
        for index, depths in supposed.touched.items():
            sweep, ways = regions[index].sweep, list(regions[index].ways)
            for depth in depths:
                cells = sweep.layers[depth].cells
                forced, near = _among(cells, bombs), _among(cells, watched)
                others = len(cells) - forced - near - _among(cells, safe)
                ways[depth] = _ways(len(cells), forced, near, others, field)
            regions[index] = region_of(sweep, ways, self.check)
        return regions


def _among(cells: Cells, chosen: Iterable[int]) -> int:
    return len(set(cells).intersection(chosen)) if chosen else 0


def _field_bits(supposed: _Supposition) -> int:
    """Find the width of any count: all layouts at the greatest weight, times the free cells."""
    most = max(supposed.weights) * (supposed.free + 1)
    for region in supposed.plain:
        most *= sum(region.counts)
    return (most.bit_length() // 16 + 1) * 16  # few sizes, so that `_ways` is seldom redone


def _fields(row: int, field: int) -> Iterator[tuple[int, int]]:
    """Yield the shift and the value of each field that is not zero."""
    for shift in range(0, row.bit_length(), field):
        if value := row >> shift & (1 << field) - 1:
            yield shift, value


@lru_cache(maxsize=2048)
def _ways(size: int, forced: int, watched: int, others: int, field: int) -> Ways:
    """Count the ways to fill a box with `forced` bombs, and any in `watched` and `others`."""
    ways = [0] * (size + 1)
    ways[forced] = 1
    for shift in [0] * others + [field] * watched:
        for bombs in range(size, 0, -1):
            ways[bombs] += ways[bombs - 1] << shift
    return ways


def _split_box(
    cells: Cells, rest: list[int], revealed: int, around: Cells, field: int
) -> Iterator[tuple[int, Cells]]:
    """Yield the layouts with a bomb on one cell, for a box's cells near `revealed`, and others."""
    near = tuple([cell for cell in cells if cell in around])
    far = tuple([cell for cell in cells if cell != revealed and cell not in around])
    if near:
        yield dot(rest, _ways(len(cells), 1, len(near) - 1, len(far), field)) << field, near
    if far:
        yield dot(rest, _ways(len(cells), 1, len(near), len(far) - 1, field)), far
