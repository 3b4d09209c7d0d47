"""Guesses that waiting could never help, since no number to come can bear on them.

In a *50/50*, two sets of cells trade their bombs, and every other cell that could show a number
touches as many of one set as of the other. In a *walled-in part*, no other cell that could be
revealed touches the part at all, and the bomb total cannot tell anything either.
"""

from collections import Counter
from enum import Enum, auto

from gamerack_minesweeper.board.grid import Cell, has
from gamerack_minesweeper.solver.odds import layouts
from gamerack_minesweeper.solver.odds.frontier import regions_of
from gamerack_minesweeper.solver.odds.sweep import Budget, TooHardError
from gamerack_minesweeper.solver.reasoning.reasoner import NO_CELLS, Clue, Reasoner
from gamerack_minesweeper.solver.reasoning.survey import Part, Survey

# The total fixes the bombs in all that is left of any board, which does not make that walled in.
_MOST_CELLS_FIXED_BY_TOTAL = 8


class DeadEnd(Enum):
    FIFTY_FIFTY = auto()
    WALLED_IN = auto()


def dead_end(survey: Survey, cell: Cell) -> DeadEnd | None:
    """Say why waiting could never help with this undecided cell, if that is so."""
    if _is_fifty_fifty(survey, cell):
        return DeadEnd.FIFTY_FIFTY
    return DeadEnd.WALLED_IN if _is_walled_in(survey, cell) else None


def _is_walled_in(survey: Survey, start: Cell) -> bool:
    reasoner = survey.reasoner
    # Cells that are safe elsewhere are all that would make a guess in the last few cells needless.
    few = bool(reasoner.safe) and len(reasoner.undecided) <= _MOST_CELLS_FIXED_BY_TOTAL
    cells, seen, parts, by_numbers = [start], {start}, set(), True
    for cell in cells:
        part, near = survey.part_at(cell), reasoner.around(cell)
        by_numbers = by_numbers and part is not None and part.fixed and not part.spread
        if not (by_numbers or few) or not reasoner.safe.isdisjoint(near):
            return False
        if part and part not in parts:
            parts.add(part)
            near += part.cells
        found = reasoner.undecided.intersection(near) - seen
        cells += found
        seen |= found
    if by_numbers:
        return True
    rest = [survey.part_at(cell) for cell in reasoner.undecided - seen]
    return all(part and part.fixed for part in rest)


def _is_fifty_fifty(survey: Survey, cell: Cell) -> bool:
    reasoner, part = survey.reasoner, survey.part_at(cell)
    if survey.risk(cell) != 0.5:
        return False
    if part is None:  # then only the total can pair it, with the one other cell that is untouched
        if survey.free != 2 or survey.varying:
            return False
        free = {other for other in reasoner.undecided if not reasoner.numbers_at(other)}
        return _cannot_be_told(reasoner, {cell}, free - {cell})
    try:
        if_bomb, if_safe = (_settled(reasoner, part, cell, is_bomb) for is_bomb in (True, False))
    except TooHardError:
        return False
    trading = [other for other in if_bomb if if_safe.get(other, if_bomb[other]) != if_bomb[other]]
    one = {other for other in trading if if_bomb[other]}
    return _cannot_be_told(reasoner, one, set(trading) - one)


def _cannot_be_told(reasoner: Reasoner, one: set[Cell], other: set[Cell]) -> bool:
    touches = Counter(near for cell in one for near in reasoner.around(cell))
    touches.subtract(near for cell in other for near in reasoner.around(cell))
    tellers = {cell for cell, more in touches.items() if more} - one - other - reasoner.bombs
    on_board = (cell >= 0 and has(reasoner.grid.full, cell) for cell in tellers)
    return len(one) == len(other) and not any(on_board)


def _settled(reasoner: Reasoner, part: Part, cell: Cell, is_bomb: bool) -> dict[Cell, bool]:
    """Return whether each cell that would then be certain is a bomb."""
    given = (NO_CELLS, frozenset([cell])) if is_bomb else (frozenset([cell]), NO_CELLS)
    clues: list[Clue] = [clue.given(*given) for clue in part.clues]
    needs = {clue.number: clue.need for clue in clues}
    grid, budget = reasoner.grid, Budget(layouts.SWEEP_STEPS, reasoner.check)
    settled = {cell: is_bomb}
    others = [other for other in part.cells if other != cell]
    for boxes in regions_of(others, needs, grid.steps, reasoner.check):
        region = layouts.count_region(boxes, needs, grid.stride, budget)
        for cells, share, total in region.shares([1] * len(region.counts), reasoner.check):
            if share in (0, total):
                settled.update(dict.fromkeys(cells, bool(share)))
    return settled
