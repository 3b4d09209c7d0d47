"""A slow, plain and complete logician, which shares no code with the solver.

A cell here is (row, column), and a demand is a set of cells with the number of bombs among them.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

Cell = tuple[int, int]
Cells = frozenset[Cell]
Demand = tuple[Cells, int]
Outlook = tuple[Cells, Cells]
"""The cells that are a bomb in any of some layouts, and those that are in all."""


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

    def some_safe(self, known: dict[Cell, bool]) -> dict[Cell, bool]:
        """`known`, and more, until some cell is safe or all that is certain is there."""
        edge = [cell for cell in self.numbers if around(cell) & self.hidden - known.keys()]
        while all(known.values()):
            demands = self._demands(edge, known)
            if not (found := by_one(demands) or by_two(demands)):
                return known | self.follows(edge, known, with_total=True)
            known = known | found
        return known

    def safe_by_pairs(self) -> bool:
        """Whether one or two numbers at a time come to a safe cell."""
        known: dict[Cell, bool] = {}
        while found := by_one(demands := self._demands(self.numbers, known)) or by_two(demands):
            known |= found
        return not all(known.values())

    def by_rules(self, *rules: str) -> dict[Cell, bool]:
        """All that these rules decide together: any of full, satisfied, 1-1 and 1-2."""
        known: dict[Cell, bool] = {}
        while True:
            demands, found = self._demands(self.numbers, known), {}
            for cells, need in demands:
                if ("full" in rules and need == len(cells)) or ("satisfied" in rules and not need):
                    found |= dict.fromkeys(cells, need > 0)
                for others, other_need in demands:
                    own = cells - others
                    fits = cells & others and need - other_need == len(own)
                    if fits and ("1-2" if own else "1-1") in rules:
                        found |= dict.fromkeys(own, True) | dict.fromkeys(others - cells, False)
            if not found:
                return known
            known |= found

    def has_wall(self, needs: tuple[int, ...], flags: set[Cell]) -> bool:
        """Whether numbers with these needs stand in a line."""
        lacking = {at: value - len(around(at) & flags) for at, value in self.numbers.items()}
        return any(
            tuple(lacking.get((r + down * n, c + (1 - down) * n)) for n in range(len(needs)))
            == needs
            for r, c in lacking
            for down in (0, 1)
        )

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
    about: dict[Cell, list[Demand]] = {}
    for demand in demands:
        for cell in demand[0]:
            about.setdefault(cell, []).append(demand)
    decided: dict[Cell, bool] = {}
    for cells, need in demands:
        for others, other_need in {other for cell in cells for other in about[cell]}:
            if need - other_need == len(cells - others):
                decided |= dict.fromkeys(cells - others, True)
                decided |= dict.fromkeys(others - cells, False)
    return decided


def certain(demands: list[Demand], unknown: set[Cell], total: int | None) -> dict[Cell, bool]:
    """Whether each certain cell is a bomb. `total` bombs are in `unknown`, unless it is None."""
    parts = [(cells, _outlooks(part)) for cells, part in _apart(demands)]
    loose = unknown.difference(*(cells for cells, _ in parts))
    sizes = [set(outlooks) for _, outlooks in parts]
    decided: dict[Cell, bool] = {}
    for index, (cells, outlooks) in enumerate(parts):
        if total is not None:
            rest = _sums([*sizes[:index], *sizes[index + 1 :], range(len(loose) + 1)])
            outlooks = {size: one for size, one in outlooks.items() if total - size in rest}
        assert outlooks
        decided |= dict.fromkeys(cells.difference(*(ever for ever, _ in outlooks.values())), False)
        decided |= dict.fromkeys(cells.intersection(*(all_ for _, all_ in outlooks.values())), True)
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


def _outlooks(demands: list[Demand]) -> dict[int, Outlook]:
    """The layouts that meet these demands, by their number of bombs.

    Layouts that agree on the cells which later demands mention are carried on as one.
    """
    layouts: dict[tuple[Cells, int], Outlook] = {(frozenset(), 0): (frozenset(), frozenset())}
    tried: Cells = frozenset()
    for index, (cells, need) in enumerate(demands):
        fresh, tried = cells - tried, tried | cells
        later = {cell for others, _ in demands[index + 1 :] for cell in others}
        earlier, layouts = layouts, {}
        for (bombs, size), (ever, always) in earlier.items():
            lacking = need - len(bombs & cells)
            for more in combinations(fresh, lacking) if lacking >= 0 else ():
                key = (bombs.union(more) & later, size + lacking)
                one = (ever.union(more), always.union(more))
                other = layouts.get(key, one)
                layouts[key] = (one[0] | other[0], one[1] & other[1])
    return {size: outlook for (_, size), outlook in layouts.items()}


def _sums(choices: Iterable[Iterable[int]]) -> set[int]:
    sums = {0}
    for choice in choices:
        sums = {total + amount for total in sums for amount in choice}
    return sums


def stops(rows: list[str], first: Cell, pairs: bool) -> int | None:
    """How often simple logic stops, with all that is provably safe revealed at each stop."""
    bombs = cells_in(rows)
    cells = {(r, c) for r in range(len(rows)) for c in range(len(rows[0]))}
    shown, found, count = {first}, set(), 0
    while (unknown := cells - shown - found) - bombs and unknown & bombs:
        edge = sorted(shown.intersection(near for cell in unknown for near in around(cell)))
        demands = [
            (frozenset(around(at) & unknown), len(around(at) & bombs - found)) for at in edge
        ]
        decided = by_one(demands) or (by_two(demands) if pairs else {})
        if not decided:
            count += 1
            proven = certain(demands, unknown, len(bombs - found))
            decided = {cell: False for cell, is_bomb in proven.items() if not is_bomb}
        if not decided:
            return None
        for cell, is_bomb in decided.items():
            (found if is_bomb else shown).add(cell)
    return count


def has_grade(rows: list[str], first: Cell, grade: str) -> bool:
    if grade == "deep":
        area = len(rows) * len(rows[0])
        return (stops(rows, first, pairs=True) or 0) >= 1 + (area > 160) + (area > 320)
    simple = stops(rows, first, pairs=False) == 0
    return simple if grade == "simple" else not simple and stops(rows, first, pairs=True) == 0
