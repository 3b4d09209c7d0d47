"""Reason as a player does, simplest rule first, and remember why each cell was decided.

Each number keeps its undecided cells and the bombs that it still needs among them. One number
decides them when it needs none or all. Two decide the cells that they do not share when one needs
so many more than the other that all its own cells must be bombs; the shared cells then satisfy the
other. The bomb total decides everything when it needs none or all. A number is looked at again only
after one of its cells has changed, so following a whole game costs time in proportion to its cells.
"""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell, cells_of, counts_by_cell
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.solver.odds.frontier import Check


class Rule(Enum):
    ONE_NUMBER = auto()
    TWO_NUMBERS = auto()
    TOTAL = auto()  # with the few numbers, if any, that plainly use it up
    GROUP = auto()
    GROUP_AND_TOTAL = auto()

    @property
    def uses_total(self) -> bool:
        return self in (Rule.TOTAL, Rule.GROUP_AND_TOTAL)


class Clue(NamedTuple):
    """The revealed cell `number` still needs `need` bombs among `cells`."""

    number: int
    need: int
    cells: frozenset[int]


class Deduction(NamedTuple):
    rule: Rule
    cells: frozenset[int]
    are_bombs: bool
    clues: tuple[Clue, ...]  # of two, the first is the one whose own cells are bombs
    known_bombs: frozenset[int]  # hidden cells, decided earlier, that the clues take into account
    known_safe: frozenset[int]


class Reasoner:
    """What has been deduced in a position, and in the later ones that it is shown."""

    def __init__(self, position: Position, check: Check) -> None:
        self._steps = position.grid.steps
        self._check = check
        self.position = position
        self.undecided = set(cells_of(position.hidden))
        self.safe: set[int] = set()  # still hidden
        self.bombs: set[int] = set()
        self.clues: dict[int, Clue] = {}
        self.history: list[Deduction] = []
        self._unread: set[int] = set()  # numbers that changed since they were tried alone
        self._unpaired: set[int] = set()
        self._read(position.revealed & position.grid.grow(position.hidden))

    @property
    def bombs_left(self) -> int:
        return self.position.bomb_total - len(self.bombs)

    def follow(self, position: Position) -> bool:
        """Move on to `position`, if it shows all that the last one did; say whether it does."""
        last = self.position
        if (
            (position.grid, position.bomb_total) != (last.grid, last.bomb_total)
            or position.revealed & last.revealed != last.revealed
            or tuple([digits & last.revealed for digits in position.numbers]) != last.numbers
        ):
            return False
        opened = position.revealed ^ last.revealed
        cells = list(cells_of(opened))
        self.assume(cells, are_bombs=False)
        self.safe.difference_update(cells)
        self.history.clear()
        self.position = position
        self._read(opened)
        return True

    def assume(self, cells: Iterable[int], are_bombs: bool) -> None:
        """Take `cells` as proven, with no reason to give."""
        for cell in cells:
            if cell not in self.undecided:
                continue
            self._check()
            self.undecided.remove(cell)
            (self.bombs if are_bombs else self.safe).add(cell)
            for number in self.numbers_at(cell):
                _, need, around = self.clues.pop(number)
                self._keep(Clue(number, need - are_bombs, around - {cell}))

    def accept(self, deduction: Deduction) -> None:
        if not deduction.cells.isdisjoint(self.undecided):
            self.history.append(deduction)
            self.assume(deduction.cells, deduction.are_bombs)

    def advance(self) -> list[Deduction]:
        """Make and return every deduction of the simplest kind there is; none leans on another."""
        found = list(self._by_one()) or list(self._by_two()) or list(self._by_total())
        for deduction in found:
            self.accept(deduction)
        return found

    def numbers_at(self, cell: Cell) -> list[int]:
        return [cell + step for step in self._steps if cell + step in self.clues]

    def linked(self, number: int) -> set[int]:
        """The other numbers that share an undecided cell with `number`."""
        cells = self.clues[number].cells
        return {other for cell in cells for other in self.numbers_at(cell)} - {number}

    def deduction(
        self, rule: Rule, cells: Iterable[int], are_bombs: bool, *clues: Clue
    ) -> Deduction:
        around = frozenset([clue.number + step for clue in clues for step in self._steps])
        bombs = frozenset(self.bombs) if rule.uses_total else around & self.bombs
        if rule is Rule.GROUP_AND_TOTAL or (rule is Rule.TOTAL and are_bombs):
            safe = frozenset(self.safe)
        else:
            safe = around & self.safe if are_bombs or rule is not Rule.ONE_NUMBER else frozenset()
        return Deduction(rule, frozenset(cells), are_bombs, clues, bombs, safe)

    def _read(self, numbers: int) -> None:
        for number, count in counts_by_cell(self.position.numbers, numbers).items():
            self._check()
            around = frozenset([number + step for step in self._steps])
            self._keep(Clue(number, count - len(around & self.bombs), around & self.undecided))

    def _keep(self, clue: Clue) -> None:
        if clue.cells:
            self.clues[clue.number] = clue
            self._unread.add(clue.number)
            self._unpaired.add(clue.number)

    def _take(self, numbers: set[int]) -> list[Clue]:
        clues = [self.clues[number] for number in sorted(numbers) if number in self.clues]
        numbers.clear()
        return clues

    def _by_one(self) -> Iterator[Deduction]:
        for clue in self._take(self._unread):
            self._check()
            if clue.need in (0, len(clue.cells)):
                yield self.deduction(Rule.ONE_NUMBER, clue.cells, clue.need > 0, clue)

    def _by_two(self) -> Iterator[Deduction]:
        done = set()
        for clue in self._take(self._unpaired):
            self._check()
            done.add(clue.number)
            for number in sorted(self.linked(clue.number) - done):
                for more, less in (clue, self.clues[number]), (self.clues[number], clue):
                    bombs = more.cells - less.cells
                    if more.need - less.need != len(bombs):
                        continue
                    if safe := less.cells - more.cells:
                        yield self.deduction(Rule.TWO_NUMBERS, safe, False, more, less)
                    if bombs:
                        yield self.deduction(Rule.TWO_NUMBERS, bombs, True, more, less)

    def _by_total(self) -> Iterator[Deduction]:
        if self.undecided and self.bombs_left in (0, len(self.undecided)):
            yield self.deduction(Rule.TOTAL, self.undecided, self.bombs_left > 0)
