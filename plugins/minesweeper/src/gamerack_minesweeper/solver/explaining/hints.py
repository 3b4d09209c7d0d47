"""The simplest way to a cell that can be revealed, or else the best guess.

A flag is only an opinion, so it serves as a premise only where the numbers prove it right. One that
is provably wrong comes before everything else, as it misleads the player in all that follows.
"""

from collections.abc import Callable
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell, Mask, cells_of, mask_of
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.solver.explaining.proofs import explain, nearest, window
from gamerack_minesweeper.solver.explaining.steps import Explanation
from gamerack_minesweeper.solver.guessing.guess import Guess, Merit, best_guess, may_be_best
from gamerack_minesweeper.solver.odds.chances import Odds
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel
from gamerack_minesweeper.solver.reasoning.reasoner import Cells, Reasoner
from gamerack_minesweeper.solver.reasoning.survey import Survey
from gamerack_minesweeper.solver.reasoning.waiting import DeadEnd, dead_end

_NEARBY = 6


class Proof(NamedTuple):
    explanation: Explanation
    cells: Cells  # to reveal
    are_flagged: bool
    are_bombs: bool = False  # so they are to flag


class Advice(NamedTuple):
    """The guess to make when nothing is certain."""

    cell: Cell
    risk: float
    lowest_risk: float
    merit: Merit
    dead_end: DeadEnd | None
    exact: bool
    complete: bool  # False if part of the board was too tangled to say that nothing is certain


def hint(
    position: Position, near: Cell | None = None, check: Check = never_cancel, shown_bombs: Mask = 0
) -> Proof | Advice | None:
    """Find a proof of a safe cell, or else the best guess.

    None if only bombs are left. The position must be possible.
    """
    reasoner = Reasoner.of(position, check)
    reasoner.assume(cells_of(shown_bombs), are_bombs=True)
    survey = Survey(reasoner)
    survey.refresh()
    if not reasoner.safe:
        return advise(survey, lambda: position, near) if reasoner.undecided else None
    flags = set(cells_of(position.flags | shown_bombs))
    wrong = reasoner.safe & flags
    explanation = explain(reasoner, flags, wrong or reasoner.safe, near)
    return Proof(explanation, explanation.safe & wrong if wrong else explanation.safe, bool(wrong))


def advise(survey: Survey, position: Callable[[], Position], near: Cell | None = None) -> Advice:
    """Choose the best guess. Hints and reviews both ask here, so that they agree.

    On a vast board, where one guess is followed by many more, it does not look ahead.
    """
    reasoner = survey.reasoner
    if survey.is_vast:
        guess = Guess(safest_cell(survey, near), Merit.NONE)
    else:
        guess = best_guess(position(), _odds(survey), reasoner.check)
    cell, lowest = guess.cell, survey.lowest_risk()[0]
    return Advice(
        cell,
        survey.risk(cell),
        lowest,
        guess.merit,
        dead_end(survey, cell),
        survey.exact,
        not survey.tangles,
    )


def is_advised(survey: Survey, position: Position, cell: Cell) -> bool:
    """Return whether `advise` would name a cell that is far from the safest.

    Not for vast boards.
    """
    found, check = _odds(survey), survey.reasoner.check
    if not may_be_best(position, found, cell, check):
        return False
    return best_guess(position, found, check).cell == cell


def _odds(survey: Survey) -> Odds:
    reasoner = survey.reasoner
    chances = dict.fromkeys(reasoner.undecided, survey.density) | dict.fromkeys(reasoner.bombs, 1.0)
    for part in survey.parts:
        chances |= part.chances
    return Odds(chances, 0, mask_of(reasoner.bombs), survey.exact)


def safest_cell(survey: Survey, near: Cell | None) -> Cell:
    """Find the safest undecided cell. Of those that no number touches, it is one that is near."""
    cell = survey.lowest_risk()[1]
    if cell is not None:
        return cell
    reasoner, grid, start = survey.reasoner, survey.reasoner.grid, near or 0
    around = reasoner.undecided.intersection(window(grid, start, _NEARBY))
    free = [one for one in around if not reasoner.numbers_at(one)]
    if free:
        return nearest(grid, free, start)
    return next(one for one in reasoner.undecided if not reasoner.numbers_at(one))
