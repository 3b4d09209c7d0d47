"""The odds of a game in progress, kept up to date by recounting only what has changed.

A reasoner's undecided cells fall into *parts*, linked within by numbers and to each other only by
the bomb total. A part keeps its count until one of its numbers changes, so a move costs the same on
any size of board. Joining the parts through the total is exact, but grows with the square of the
frontier. On a vast board it is also needless: with so many cells to absorb a bomb more or less,
each extra bomb in a part costs the same factor, which the density of the untouched cells gives.
Those odds are marked as not exact, but what they prove is still proof.
"""

from collections.abc import Iterable, Sequence
from math import fsum
from operator import mul

from gamerack_minesweeper.board.grid import Cell
from gamerack_minesweeper.solver.odds import layouts
from gamerack_minesweeper.solver.odds.estimate import weights_at
from gamerack_minesweeper.solver.odds.frontier import regions_of
from gamerack_minesweeper.solver.odds.layouts import CountedRegion, count_region, free_weights, join
from gamerack_minesweeper.solver.odds.sweep import Budget, TooHardError
from gamerack_minesweeper.solver.reasoning.reasoner import Clue, Reasoner

VAST = 800  # safe cells left; more than on any standard board
_MOST_SPREAD_IF_VAST = 48
_DRIFT = 0.003  # of the density, before the parts are weighed again
_BISECTIONS = 14


class Part:
    """Cells that numbers link. If too tangled to count, `counted` is None and chances are rough."""

    def __init__(self, clues: Sequence[Clue], reasoner: Reasoner, budget: Budget) -> None:
        self.clues = clues
        self.cells = sorted({cell for clue in clues for cell in clue.cells})
        self.chances: dict[Cell, float] = {}
        self.safest = (1.0, 0)
        self.safe: list[Cell] = []
        self.bombs: list[Cell] = []
        self.counted: CountedRegion | None = None
        self.spread = 0  # between its fewest bombs and its most
        self.extra = 0.0  # the bombs beyond its fewest that it holds on average
        self.fixed = False  # it holds one number of bombs, whatever the rest of the board does
        self._check = reasoner.check
        needs, grid = {clue.number: clue.need for clue in clues}, reasoner.grid
        try:
            [boxes] = regions_of(self.cells, needs, grid.steps, reasoner.check)
            self.counted = count_region(boxes, needs, grid.stride, budget)
        except TooHardError:
            for clue in clues:
                for cell in clue.cells:
                    self.chances[cell] = max(self.chances.get(cell, 0), clue.need / len(clue.cells))
            self._note_the_safest()
        else:
            self.spread = len(self.counted.counts) - 1

    def weigh(self, outside: list[int]) -> None:
        """Work out this part's chances.

        `outside` has a weight for each number of bombs that it can hold.
        """
        assert self.counted
        weights = list(map(mul, self.counted.counts, outside))
        self.extra = _mean_index(weights)
        self.fixed = len(weights) - weights.count(0) == 1
        self.safe, self.bombs = [], []
        for cells, part, total in self.counted.shares(outside, self._check):
            self.chances.update(dict.fromkeys(cells, part / total))
            if part in (0, total):
                (self.bombs if part else self.safe).extend(cells)
        self._note_the_safest()

    def extra_at(self, density: float) -> float:
        assert self.counted
        return _mean_index(list(map(mul, self.counted.counts, weights_at(density, self.counted))))

    def _note_the_safest(self) -> None:
        self.safest = min([(chance, cell) for cell, chance in self.chances.items()])


def _mean_index(weights: list[int]) -> float:
    return sum([index * weight for index, weight in enumerate(weights)]) / sum(weights)


class Survey:
    """The odds in one game. After `refresh`, its reasoner knows all that is certain."""

    def __init__(self, reasoner: Reasoner) -> None:
        self.reasoner = reasoner
        self.exact = True
        self.density = 0.0  # the chance of a bomb in a cell that no number touches
        self.parts: dict[Part, None] = {}  # a set that keeps its order
        self.varying: dict[Part, None] = {}
        self.tangles = 0
        self._part_of: dict[Cell, Part] = {}  # by number
        self._touched = self._fewest = self._spread = 0

    @property
    def free(self) -> int:
        """How many undecided cells no number touches."""
        return len(self.reasoner.undecided) - self._touched

    @property
    def is_vast(self) -> bool:
        reasoner = self.reasoner
        return len(reasoner.undecided) + len(reasoner.safe) - (reasoner.bombs_left or 0) > VAST

    @property
    def spare(self) -> int:
        """The bombs left once each part has its fewest."""
        return (self.reasoner.bombs_left or 0) - self._fewest

    def part_at(self, cell: Cell) -> Part | None:
        numbers = self.reasoner.numbers_at(cell)
        return self._part_of[numbers[0]] if numbers else None

    def risk(self, cell: Cell) -> float:
        if cell not in self.reasoner.undecided:
            return float(cell in self.reasoner.bombs)
        part = self.part_at(cell)
        return part.chances[cell] if part else self.density

    def lowest_risk(self) -> tuple[float, Cell | None]:
        """Find the lowest risk of an undecided cell, and that cell: None for an untouched one."""
        risk, cell = min([part.safest for part in self.parts], default=(1.0, 0))
        return (self.density, None) if self.free and self.density < risk else (risk, cell)

    def refresh(self) -> None:
        reasoner = self.reasoner
        budget = Budget(layouts.SWEEP_STEPS, reasoner.check)
        while True:
            while reasoner.advance():
                pass
            weighed = self._weigh(self._recount(budget))
            undecided = len(reasoner.undecided)
            if self.exact and self.free and self.density in (0, 1):
                free = [cell for cell in reasoner.undecided if not reasoner.numbers_at(cell)]
                reasoner.assume(free, are_bombs=bool(self.density))
            for part in weighed:
                reasoner.assume(part.safe, are_bombs=False)
                reasoner.assume(part.bombs, are_bombs=True)
            if len(reasoner.undecided) == undecided:
                return

    def _recount(self, budget: Budget) -> list[Part]:
        reasoner = self.reasoner
        starts = []
        for number in reasoner.changed:
            if part := self._part_of.get(number):
                starts += [clue.number for clue in part.clues]
                self._tally(part, -1)
            starts.append(number)
        reasoner.changed.clear()
        groups, seen = [], set()
        for start in sorted(starts):
            if start in reasoner.clues and start not in seen:
                groups.append(reasoner.walk([start]))
                seen.update(groups[-1])
        fresh = []
        for numbers in sorted(groups, key=len):
            for number in numbers:
                if joined := self._part_of.get(number):  # a new number has linked it to others
                    self._tally(joined, -1)
            fresh.append(Part([reasoner.clues[number] for number in numbers], reasoner, budget))
            self._tally(fresh[-1], 1)
        return fresh

    def _tally(self, part: Part, sign: int) -> None:
        """Add the part, or take it away."""
        self._touched += sign * len(part.cells)
        self._spread += sign * part.spread
        self._fewest += sign * part.counted.fewest if part.counted else 0
        self.tangles += sign * (part.counted is None)
        if sign > 0:
            self.parts[part] = None
            if part.spread:
                self.varying[part] = None
            self._part_of.update(dict.fromkeys([clue.number for clue in part.clues], part))
        else:
            del self.parts[part]
            self.varying.pop(part, None)
            for clue in part.clues:
                del self._part_of[clue.number]

    def _weigh(self, fresh: list[Part]) -> Iterable[Part]:
        """Weigh the parts against each other, and return those whose chances are new."""
        for part in fresh:
            if part.counted and not part.spread:
                part.weigh([1])
        spare, spread = self.spare, self._spread
        # Only near its bounds can the total prove anything.
        slack = _MOST_SPREAD_IF_VAST < spare < spread + self.free - _MOST_SPREAD_IF_VAST
        most = _MOST_SPREAD_IF_VAST if self.is_vast and slack else layouts.MOST_SPREAD
        was_exact, self.exact = self.exact, not self.tangles and spread <= most
        if self.exact:
            self._join(spare)
            return [*fresh, *self.varying]
        stale = [part for part in fresh if part.spread]
        for part in stale:
            part.extra = part.extra_at(self.density)
        tangled = [part for part in self.parts if not part.counted] if self.tangles else []
        loose = self.free + sum([len(part.cells) for part in tangled])
        held = fsum([part.extra for part in self.varying]) + loose * self.density
        if was_exact or abs(held - spare) > _DRIFT * (loose + spread) + 0.5:
            self.density, stale = self._density_for(spare, loose), list(self.varying)
        for part in stale:
            assert part.counted
            part.weigh(weights_at(self.density, part.counted))
        return [*fresh, *stale]

    def _join(self, spare: int) -> None:
        regions = [part.counted for part in self.varying if part.counted]
        weights = free_weights(self.free, spare, self._spread)
        joined = join(regions, weights, spare, self.reasoner.check)
        self.density = joined.free_part / (joined.total * self.free) if self.free else 0
        for part, outside in zip(self.varying, joined.outsides, strict=True):
            part.weigh(outside)

    def _density_for(self, spare: int, loose: int) -> float:
        low, high = 0.0, 1.0
        for _ in range(_BISECTIONS):
            middle = (low + high) / 2
            held = fsum([part.extra_at(middle) for part in self.varying]) + loose * middle
            low, high = (middle, high) if held < spare else (low, middle)
        return (low + high) / 2
