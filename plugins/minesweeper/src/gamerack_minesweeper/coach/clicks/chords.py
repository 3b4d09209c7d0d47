"""A board as the chords that could be played on it.

A way to clear a board is settled by which numbers it chords. It costs a click for each chord, one
for each bomb beside any chord, one to start each group of chords that reveal one another, and one
for each target that no chord reveals. A target is a unit of 3BV: an opening, or a lone number.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell, cells_of
from gamerack_minesweeper.board.layout import Board

Cells = frozenset[Cell]


class Chord(NamedTuple):
    bombs: Cells  # to flag first
    targets: Cells  # that it reveals, each by a cell that a click would reveal it from
    near: Cells  # the safe cells beside it, and itself
    openings: Cells  # those among its targets


class ChordMap:
    """What a board's numbers and openings are, as sets, whose cost does not grow with the board."""

    def __init__(self, board: Board, check: Callable[[], None]) -> None:
        grid, blanks = board.grid, board.grid.blanks(board.bombs)
        self._steps = grid.steps
        self.bombs, self.safe = set(cells_of(board.bombs)), set(cells_of(grid.full ^ board.bombs))
        self.opening_of: dict[Cell, Cell] = {}  # for each blank
        self.opened_by: dict[Cell, set[Cell]] = {}  # for each opening, with its rim
        left = set(cells_of(blanks))
        for first in cells_of(blanks):
            if first in left:
                self._find_opening(first, left)
        self.lone = set(cells_of(grid.full & ~board.bombs & ~grid.grow(blanks)))
        self.chords: dict[Cell, Chord] = {}
        for cell in sorted(self.safe - self.opening_of.keys()):
            check()
            self.chords[cell] = self._chord(cell)

    @property
    def targets(self) -> list[Cell]:
        return [*self.opened_by, *sorted(self.lone)]

    def around(self, cell: Cell) -> set[Cell]:
        return {cell + step for step in self._steps}

    def revealed_by(self, cell: Cell, among: set[Cell]) -> set[Cell]:
        """Find which of some numbers show once this one is chorded."""
        chord = self.chords[cell]
        return (among & chord.near).union(*(among & self.opened_by[one] for one in chord.openings))

    def _find_opening(self, first: Cell, left: set[Cell]) -> None:
        self.opened_by[first] = opened = {first}
        blanks = [first]
        left.remove(first)
        for blank in blanks:
            self.opening_of[blank], around = first, self.around(blank) & self.safe
            opened |= around
            blanks += around & left
            left -= around

    def _chord(self, cell: Cell) -> Chord:
        around = self.around(cell)
        near = frozenset(around & self.safe | {cell})
        openings = frozenset(self.opening_of[one] for one in near if one in self.opening_of)
        return Chord(frozenset(around & self.bombs), near & self.lone | openings, near, openings)


def worth_trying(chord_map: ChordMap, cells: Iterable[Cell]) -> dict[Cell, set[Cell]]:
    """Leave out the chords that some shortest way does without. Give each the others it reveals."""
    kept, chords = set(cells), chord_map.chords
    reveals = {cell: chord_map.revealed_by(cell, kept) for cell in sorted(kept)}

    def is_outdone(cell: Cell) -> bool:
        ours, others = chords[cell], reveals[cell] - {cell}
        if any(
            chords[one].bombs <= ours.bombs
            and ours.targets <= chords[one].targets
            and others <= reveals[one]
            for one in others
        ):
            return True
        # It joins nothing that is not joined already, and its targets cost no more than it does.
        return len(ours.targets) <= 2 and all(
            others <= reveals[one] and len(ours.targets - chords[one].targets) <= 1
            for one in others
        )

    count = 0
    while count != len(reveals):
        count = len(reveals)
        for cell in list(reveals):
            if is_outdone(cell):
                for other in reveals.pop(cell) - {cell}:
                    reveals[other].remove(cell)
    return reveals
