"""Find what follows from a board's clues, and from how few of them, with a SAT solver.

The solver's layouts only rule sets of clues out, so no answer depends on which ones it returns.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from gamerack_variants.board import Board, broken, is_lawful, terms_of
from gamerack_variants.rules.rule import Clause
from gamerack_variants.shape import each, mask

_ENDGAME = 14  # hidden cells. With more, the bomb total is slow to reason from and seldom helps.
_CONFLICTS = 300  # for a question that is only a short cut
_SLICE = 5000  # conflicts between checks for a cancellation


class Step(NamedTuple):
    """Some clues, by their indexes, and the cells that follow from them."""

    clues: int
    cells: int


class Prover:
    """In its methods, `known` is the cells that are decided, and `clues` those that may be used."""

    def __init__(self, board: Board, check: Callable[[], None]) -> None:
        from pysat.solvers import Minicard

        self.board, self._check, self._solver = board, check, Minicard()
        self._area = area = board.shape.area
        # A cell's variable is true for a bomb. After those, each clue has a switch.
        self._truth = [cell + 1 if board.bombs >> cell & 1 else -cell - 1 for cell in range(area)]
        self._phases = [*self._truth, *(-self._switch(at) for at in board.clues)]
        self._total = 1 << max(board.clues)
        self._rivals: list[list[tuple[int, int]]] = [[] for _ in range(area)]
        self._add(terms_of(board.level).clauses)
        spare = self._switch(max(board.clues))
        for at, clue in board.clues.items():
            cells, ways = [cell + 1 for cell in (*each(clue.cells), *each(clue.doubled))], []
            for count in (one for one in clue.counts if one <= len(cells)):
                ways.append(spare := spare + 1)
                self._at_most(cells, count, spare)
                self._at_most([-one for one in cells], len(cells) - count, spare)
            self._solver.add_clause([-self._switch(at), *ways])
            self._phases += [-way for way in ways]

    def at_hand(self, known: int) -> int:
        """Give the clues in sight, less the bomb total until near the end."""
        is_early = self._area - known.bit_count() > _ENDGAME
        return self.board.clues_in_sight(known) & ~(self._total * is_early)

    def follows(self, known: int, clues: int, cell: int) -> bool:
        if any(not cost & clues for cost in self._costs(known, cell)):
            return False
        return self._rival(known, clues, cell) is None

    def proof(
        self, known: int, clues: int, cell: int, most: int, least: bool = False
    ) -> int | None:
        """Find at most so many clues from which a cell follows; with `least`, the first set."""
        while True:
            costs = sorted({one & clues for one in self._costs(known, cell)}, key=int.bit_count)
            covers = _covers(costs, most)
            tried = min(covers, key=_order, default=None) if least else next(covers, None)
            if tried is None or not self._refute(known, clues, cell, tried):
                return tried

    def next_step(self, known: int, most: int, among: int = -1) -> Step | None:
        """Find the step that needs the fewest clues. Among those, revealing a cell comes first."""
        board, hidden = self.board, self.board.shape.full & ~known & among
        clues = self.at_hand(known)
        cells = [*each(hidden & board.safe), *each(hidden & board.bombs)]
        cells = [cell for cell in cells if self.proof(known, clues, cell, most) is not None]
        for size in range(most + 1):
            for cell in cells:
                if (used := self.proof(known, clues, cell, size, least=True)) is not None:
                    return Step(used, mask(one for one in cells if self.follows(known, used, one)))
        return None

    def reach(
        self, known: int, clues: int, most: int | None, goal: int = 0, fully: bool = False
    ) -> int:
        """Take steps of at most so many clues, or of any number, until the goal or all is known."""
        board = self.board
        while (goal or board.safe) & ~known:
            hidden = board.shape.full & ~known
            seen, found = clues & (board.clues_in_sight if fully else self.at_hand)(known), 0
            for clue in board.clues_at(seen):
                found |= (
                    sum(clue.settles(known & board.bombs, hidden)) if clue.cells & hidden else 0
                )
            if not (found := found or self.first(known, seen, most)):
                break
            known |= found
        return known

    def first(self, known: int, clues: int, most: int | None) -> int:
        """Give one cell that follows from at most so many clues, as a mask; or else none."""
        for cell in each(self.board.shape.full & ~known):
            if most is None:
                if self.follows(known, clues, cell):
                    return 1 << cell
            elif self.proof(known, clues, cell, most) is not None:
                return 1 << cell
        return 0

    def layout(self, safe: int, bombs: int, clues: int) -> int | None:
        """Find a layout that fits these cells and clues, without leaning to the true one."""
        given = [*(-cell - 1 for cell in each(safe)), *(cell + 1 for cell in each(bombs))]
        phases = [-abs(one) if one % 3 else abs(one) for one in range(1, self._area + 1)]
        return self._fit(given, clues, [*phases, *self._phases[self._area :]])

    def _costs(self, known: int, cell: int) -> list[int]:
        """List the clues that are broken by each layout found so far in which a cell is wrong."""
        return [cost for changed, cost in self._rivals[cell] if not changed & known]

    def _refute(self, known: int, clues: int, cell: int, tried: int) -> bool:
        """Find a layout that fits the clues tried, and many others, in which the cell is wrong."""
        while clues != tried:
            if self._rival(known, clues, cell, _CONFLICTS) is not None:
                return True
            core = self._solver.get_core() if self._solver.get_status() is False else None
            blamed = mask(one - self._area - 1 for one in core or () if one > self._area) & ~tried
            if core is not None and not blamed:
                return False
            clues = clues & ~(1 << blamed.bit_length() - 1) if blamed else tried
        return self._rival(known, tried, cell) is not None

    def _rival(self, known: int, clues: int, cell: int, conflicts: int = 0) -> int | None:
        truth, board = self._truth, self.board
        given = [*(truth[one] for one in each(known)), -truth[cell]]
        if (layout := self._fit(given, clues, self._phases, conflicts)) is not None:
            changed = layout ^ board.bombs
            cost = mask(
                at
                for at, clue in board.clues.items()
                if clue.cells & changed and clue.count(layout) not in clue.counts
            )
            for one in each(changed):
                self._rivals[one].append((changed, cost))
        return layout

    def _fit(
        self, given: list[int], clues: int, phases: list[int], conflicts: int = 0
    ) -> int | None:
        """Find a layout. The solver is slow to count a whole board, so try to even it out first."""
        board, others = self.board, clues & ~self._total
        layout = self._solve([*given, *map(self._switch, each(others))], phases, conflicts)
        if layout is None or others == clues or layout.bit_count() == board.bombs.bit_count():
            return layout
        free = layout if layout.bit_count() > board.bombs.bit_count() else board.shape.full ^ layout
        for clue in board.clues_at(others):
            free &= ~clue.cells
        for cell in each(free & ~mask(abs(one) - 1 for one in given)):
            layout ^= is_lawful(board.level, layout ^ 1 << cell) << cell
            if layout.bit_count() == board.bombs.bit_count():
                return layout
        return self._solve([*given, *map(self._switch, each(clues))], phases, conflicts)

    def _solve(self, given: list[int], phases: list[int], conflicts: int = 0) -> int | None:
        solver = self._solver
        while True:
            self._check()
            solver.set_phases(phases)
            solver.conf_budget(conflicts or _SLICE)
            if (fits := solver.solve_limited(given)) is None and not conflicts:
                total = self._switch(max(self.board.clues))
                given = [self._sums if one == total else one for one in given]
                continue
            if not fits:
                return None
            layout = sum(1 << one - 1 for one in solver.get_model()[: self._area] if one > 0)
            if not (clauses := broken(self.board.level, layout)):
                return layout
            self._add(clauses)

    @cached_property
    def _sums(self) -> int:
        """A switch for the bomb total as running sums. As one count, a proof can take minutes."""
        from pysat.card import CardEnc, EncType

        width, switch = self.board.shape.width, self._solver.nof_vars() + 1
        cells = sorted(range(self._area), key=lambda at: (at // width // 2, at % width))
        total = self.board.bombs.bit_count()
        sums = CardEnc.equals([at + 1 for at in cells], total, switch, encoding=EncType.seqcounter)
        for clause in sums.clauses:
            self._solver.add_clause([-switch, *clause])
        return int(switch)

    def _switch(self, clue: int) -> int:
        return self._area + 1 + clue

    def _add(self, clauses: list[Clause]) -> None:
        for bombs, safe in clauses:
            self._solver.add_clause(
                [*(at + 1 for at in each(bombs)), *(-at - 1 for at in each(safe))]
            )

    def _at_most(self, literals: list[int], count: int, switch: int) -> None:
        """Bound how many literals are true while a switch is on, which takes up the slack."""
        if slack := len(literals) - count:
            self._solver.add_atmost([*literals, *[switch] * slack], len(literals))


def _covers(costs: list[int], most: int, taken: int = 0) -> Iterator[int]:
    """Give sets of at most so many clues with one from each cost, the smallest among them."""
    if not costs:
        yield taken
        return
    apart = spent = 0
    for cost in costs:
        if not cost & spent:
            apart, spent = apart + 1, spent | cost
    for clue in each(costs[0]) if apart <= most else ():
        bit = 1 << clue
        yield from _covers([one for one in costs if not one & bit], most - 1, taken | bit)
        costs = [one & ~bit for one in costs]


def _order(clues: int) -> tuple[int, int]:
    return clues.bit_count(), clues
