"""Trace a certain cell back to what the player can see, and to what they have shown they know.

The odds say which cells are certain, but not why. So the patterns are played on a fresh board, the
simplest kind first, until one of the cells in question falls. Then only the arguments that it leans
on are kept. A flag that is provably right is known from the start, and needs no proof.
"""

from collections.abc import Container, Iterable, Iterator, Set
from contextlib import suppress

from gamerack_minesweeper.board.grid import Cell, Grid
from gamerack_minesweeper.solver.explaining import counting
from gamerack_minesweeper.solver.explaining.chains import chains
from gamerack_minesweeper.solver.explaining.groups import in_order, proving_group
from gamerack_minesweeper.solver.explaining.patterns import one_number, pairs_and_walls
from gamerack_minesweeper.solver.explaining.steps import (
    Argument,
    Bound,
    Explanation,
    Inference,
    Pattern,
    Reason,
    clues_of,
)
from gamerack_minesweeper.solver.explaining.suppositions import by_supposing
from gamerack_minesweeper.solver.odds.sweep import Budget, TooHardError
from gamerack_minesweeper.solver.reasoning.reasoner import NO_CELLS, Reasoner

_SHORT_CHAIN, _LONG_CHAIN = 4, 10
_STEPS = 200_000  # for counting, and again for supposing
_MOST_SUPPOSED = 6  # cells tried as the start of a supposition
_MOST_FULL_STEPS = 3  # more are told as one
_WINDOWS = (4, 12)
_LEVELS = {
    Pattern.FULL: 0,
    Pattern.SATISFIED: 0,
    Pattern.ONE_ONE: 1,
    Pattern.CHAIN: 3,
    Pattern.COUNT: 3,
}
_TWO_NUMBERS = 2


def explain(
    known: Reasoner, flags: Container[Cell], goals: Set[Cell], near: Cell | None = None
) -> Explanation:
    """Return the simplest proof of one of `goals`, and of those the nearest.

    `known` must have decided all that is certain, the goals included.
    """
    found = _ProofSearch(known, known.afresh(), flags, goals, near).search()
    assert found  # with the whole board in view, the last resort cannot fail
    return found


def explain_nearby(
    known: Reasoner, flags: Container[Cell], goals: Set[Cell], near: Cell
) -> Explanation:
    """Explain on a vast board, looking far from the nearest goal only if that is needed."""
    grid = known.grid
    close = [cell for cell in window(grid, near, _WINDOWS[-1]) if cell in goals]
    middle = nearest(grid, close or goals, near)
    for reach in _WINDOWS:
        board = known.afresh(cell for cell in window(grid, middle, reach) if cell in known.numbers)
        in_view = {cell for cell in board.undecided if cell in goals}
        if found := _ProofSearch(known, board, flags, in_view, near).search(reach == _WINDOWS[-1]):
            return found
    return explain(known, flags, goals, near)


def window(grid: Grid, middle: Cell, reach: int) -> list[Cell]:
    row, column = grid.row_column(middle)
    rows = range(max(row - reach, 0), min(row + reach + 1, grid.height))
    columns = range(max(column - reach, 0), min(column + reach + 1, grid.width))
    return [start + x for start in (grid.cell(y, 0) for y in rows) for x in columns]


def distance(grid: Grid, one: Cell, other: Cell) -> int:
    (row, column), (other_row, other_column) = grid.row_column(one), grid.row_column(other)
    return max(abs(row - other_row), abs(column - other_column))


def nearest(grid: Grid, cells: Iterable[Cell], to: Cell) -> Cell:
    return min(cells, key=lambda cell: (distance(grid, cell, to), cell))


class _ProofSearch:
    def __init__(
        self,
        known: Reasoner,
        board: Reasoner,
        flags: Container[Cell],
        goals: Set[Cell],
        near: Cell | None,
    ) -> None:
        self._known, self._board, self._goals, self._near = known, board, goals, near
        self._history: list[tuple[Argument, int]] = []  # with the length at the start of its round
        self._proven_by: dict[Cell, int] = {}
        right = [cell for cell in board.undecided if cell in flags and cell in known.bombs]
        board.assume([cell for cell in right if cell not in goals], are_bombs=True)

    def search(self, at_any_length: bool = True) -> Explanation | None:
        while self._goals:
            found = self._simple() or (self._hard() if at_any_length else [])
            if not found:
                break
            start = len(self._history)
            self._accept(found)
            reaching = [
                self._traced(at)
                for at in range(start, len(self._history))
                if any(not step.decides.isdisjoint(self._goals) for step in self._history[at][0])
            ]
            if reaching:
                return _merged(min(reaching, key=self._effort))
        return None

    def _simple(self) -> list[Argument]:
        board = self._board
        return (
            [one_number(found) for found in board.by_one()]
            or pairs_and_walls(board.by_two(), board.clues, board.grid.stride)
            or [counting.counted((), total) for _ in board.by_total() if (total := self._total())]
        )

    def _hard(self) -> list[Argument]:
        board = self._board
        starts = board.walk(
            number for cell in sorted(self._goals) for number in board.numbers_at(cell)
        )
        return (
            chains(board, starts, _SHORT_CHAIN)
            or self._by_counting()
            or chains(board, starts, _LONG_CHAIN)
            or self._by_group()
        )

    def _total(self) -> Bound | None:
        left = self._board.bombs_left
        return None if left is None else Bound(frozenset(self._board.undecided), left, left)

    def _by_counting(self) -> list[Argument]:
        board = self._board
        if len(board.clues) <= counting.MOST_NUMBERS and (total := self._total()):
            with suppress(TooHardError):
                clues = [board.clues[number] for number in in_order(board)]
                return counting.by_counting(clues, total, Budget(_STEPS, board.check))
        return []

    def _by_group(self) -> list[Argument]:
        board = self._board
        found = proving_group(board, set(self._goals))
        if not found:
            return []
        group, proven = found
        clues = tuple(board.clues[number] for number in group.numbers)
        total = self._total() if group.with_total else None
        are_bombs = min(proven) in self._known.bombs
        if len(clues) <= counting.MOST_NUMBERS:
            with suppress(TooHardError):
                cells = frozenset(sorted(proven)[:_MOST_SUPPOSED])
                if steps := by_supposing(
                    clues, total, cells, are_bombs, Budget(_STEPS, board.check)
                ):
                    return [steps]
        step = Inference(
            Reason.COUNTED, Pattern.COUNT if total else Pattern.CHAIN, clues, total=total
        )
        cells = frozenset(proven)
        return [(step._replace(bombs=cells) if are_bombs else step._replace(safe=cells),)]

    def _accept(self, found: list[Argument]) -> None:
        start = len(self._history)
        safe: list[Cell] = []
        bombs: list[Cell] = []
        for at, argument in enumerate(found, start):
            self._history.append((argument, start))
            for step in argument:
                if not step.supposed:
                    safe += step.safe
                    bombs += step.bombs
                    for cell in step.decides:
                        self._proven_by.setdefault(cell, at)
        self._board.assume(safe, are_bombs=False)
        self._board.assume(bombs, are_bombs=True)

    def _traced(self, last: int) -> Explanation:
        """Put an argument after the earlier ones that it leans on, directly or not."""
        needed, waiting = {last}, [last]
        while waiting:
            argument, round_start = self._history[waiting.pop()]
            sources = {self._proven_by.get(cell, last) for cell in self._leans_on(argument)}
            found = {at for at in sources if at < round_start} - needed
            needed |= found
            waiting += found
        return Explanation(tuple(self._history[at][0] for at in sorted(needed)))

    def _leans_on(self, argument: Argument) -> Iterator[Cell]:
        last = argument[-1]
        for clue in clues_of(argument):
            only_bombs = last.reason is Reason.SATISFIED
            yield from clue.counted if only_bombs else self._board.around(clue.number)
        if last.total:
            yield from self._board.bombs
            if last.reason is not Reason.NO_MORE:
                yield from self._board.safe

    def _effort(self, explanation: Explanation) -> tuple[int, bool, int, int]:
        """Rank an explanation.

        Simple comes before near. Among proofs that need groundwork, a step is two cells away.
        """
        last = explanation.arguments[-1]
        cells = [cell for step in last for cell in step.decides if cell in self._goals]
        grid, near = self._board.grid, self._near
        away = 0 if near is None else min(distance(grid, cell, near) for cell in cells)
        level, count = _LEVELS.get(explanation.pattern, _TWO_NUMBERS), len(explanation.arguments)
        return level, count > 1, away + 2 * count, len(explanation.steps)


def _merged(explanation: Explanation) -> Explanation:
    """Tell the many plain bombs that a proof may begin with as one step."""
    arguments = explanation.arguments
    plain = next(
        (at for at, one in enumerate(arguments[:-1]) if one[-1].reason is not Reason.FULL),
        len(arguments) - 1,
    )
    if plain <= _MOST_FULL_STEPS:
        return explanation
    steps = [argument[0] for argument in arguments[:plain]]
    bombs = NO_CELLS.union(*(step.bombs for step in steps))
    clues = tuple(step.clues[0] for step in steps)
    return Explanation(
        ((Inference(Reason.MANY_FULL, Pattern.FULL, clues, bombs=bombs),), *arguments[plain:])
    )
