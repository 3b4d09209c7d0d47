"""A slow, plain and complete logician, which shares no code with the solver.

A cell here is (row, column), and a demand is a set of cells with the number of bombs among them.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

Cell = tuple[int, int]
Demand = tuple[frozenset[Cell], int]


def cells_in(rows: list[str]) -> set[Cell]:
    """The cells that show 1 in rows of 0 and 1."""
    return {(r, c) for r, row in enumerate(rows) for c, digit in enumerate(row) if digit == "1"}


def around(cell: Cell) -> set[Cell]:
    return {(cell[0] + r, cell[1] + c) for r in (-1, 0, 1) for c in (-1, 0, 1)} - {cell}


def clears(rows: list[str], first: Cell) -> bool:
    """Whether logic alone reveals every safe cell of the board whose bombs `rows` show as 1."""
    bombs = cells_in(rows)
    unknown = {(r, c) for r in range(len(rows)) for c in range(len(rows[0]))} - {first}
    found: set[Cell] = set()
    numbers = {first}
    while unknown - bombs:
        numbers = {cell for cell in numbers if around(cell) & unknown}
        demands = [
            (
                frozenset(around(cell) & unknown),
                len(around(cell) & bombs) - len(around(cell) & found),
            )
            for cell in sorted(numbers)
        ]
        decided = (
            by_one(demands) or by_two(demands) or certain(demands, unknown, len(bombs) - len(found))
        )
        if not decided:
            return False
        for cell, is_bomb in decided.items():
            assert is_bomb == (cell in bombs)
            unknown.remove(cell)
            (found if is_bomb else numbers).add(cell)
    return True


class Sight(NamedTuple):
    """What a player sees."""

    numbers: dict[Cell, int]
    hidden: set[Cell]
    total: int

    def follows(
        self, numbers: Iterable[Cell], known: dict[Cell, bool], with_total: bool
    ) -> dict[Cell, bool]:
        """What these numbers prove, given whether each of some cells is a bomb."""
        unknown = self.hidden - known.keys()
        left = self.total - sum(known.values())
        return certain(self._demands(numbers, known), unknown, left if with_total else None)

    def certain(self) -> dict[Cell, bool]:
        known: dict[Cell, bool] = {}
        edge = [cell for cell in self.numbers if around(cell) & self.hidden]
        while found := by_one(self._demands(edge, known)):
            known |= found
        return known | self.follows(edge, known, with_total=True)

    def safe_by_pairs(self) -> bool:
        """Whether one or two numbers at a time come to a safe cell."""
        known: dict[Cell, bool] = {}
        while found := by_one(demands := self._demands(self.numbers, known)) or by_two(demands):
            known |= found
        return not all(known.values())

    def _demands(self, numbers: Iterable[Cell], known: dict[Cell, bool]) -> list[Demand]:
        demands = []
        for number in sorted(numbers):
            near = around(number) & self.hidden
            need = self.numbers[number] - sum(known.get(cell, False) for cell in near)
            demands.append((frozenset(cell for cell in near if cell not in known), need))
        return [demand for demand in demands if demand[0]]


def by_one(demands: list[Demand]) -> dict[Cell, bool]:
    return {cell: need > 0 for cells, need in demands if need in (0, len(cells)) for cell in cells}


def by_two(demands: list[Demand]) -> dict[Cell, bool]:
    decided: dict[Cell, bool] = {}
    for cells, need in demands:
        for others, other_need in demands:
            if cells & others and need - other_need == len(cells - others):
                decided |= dict.fromkeys(cells - others, True) | dict.fromkeys(
                    others - cells, False
                )
    return decided


def certain(demands: list[Demand], unknown: set[Cell], total: int | None) -> dict[Cell, bool]:
    """Whether each certain cell is a bomb. `total` bombs are in `unknown`, unless it is None."""
    parts = [(cells, list(_layouts(part, set(), set()))) for cells, part in _apart(demands)]
    loose = unknown.difference(*(cells for cells, _ in parts))
    sizes = [{len(layout) for layout in layouts} for _, layouts in parts]
    decided: dict[Cell, bool] = {}
    for index, (cells, layouts) in enumerate(parts):
        if total is not None:
            rest = _sums([*sizes[:index], *sizes[index + 1 :], range(len(loose) + 1)])
            layouts = [layout for layout in layouts if total - len(layout) in rest]
        assert layouts
        decided |= dict.fromkeys(cells.difference(*layouts), False)
        decided |= dict.fromkeys(cells.intersection(*layouts), True)
    if total is not None:
        left = {total - used for used in _sums(sizes) if 0 <= total - used <= len(loose)}
        if left in ({0}, {len(loose)}):
            decided |= dict.fromkeys(loose, left != {0})
    return decided


def _apart(demands: list[Demand]) -> Iterator[tuple[set[Cell], list[Demand]]]:
    waiting = list(demands)
    while waiting:
        part = [waiting.pop()]
        cells = set(part[0][0])
        while touching := [demand for demand in waiting if demand[0] & cells]:
            nearest = min(touching, key=lambda demand: len(demand[0] - cells))
            waiting.remove(nearest)
            part.append(nearest)
            cells |= nearest[0]
        yield cells, part


def _layouts(demands: list[Demand], bombs: set[Cell], safe: set[Cell]) -> Iterator[set[Cell]]:
    if not demands:
        yield bombs
        return
    cells, need = demands[0]
    untried = cells - bombs - safe
    if not 0 <= need - len(cells & bombs) <= len(untried):
        return
    if untried:
        cell = min(untried)
        yield from _layouts(demands, bombs | {cell}, safe)
        yield from _layouts(demands, bombs, safe | {cell})
    else:
        yield from _layouts(demands[1:], bombs, safe)


def _sums(choices: Iterable[Iterable[int]]) -> set[int]:
    sums = {0}
    for choice in choices:
        sums = {total + amount for total in sums for amount in choice}
    return sums
