"""Guessing puzzles: positions with no safe cell, in which some cells are clearly the best guess."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from gamerack_minesweeper.board.grid import mask_of
from gamerack_minesweeper.coach.puzzles.cutouts import Cutout
from gamerack_minesweeper.coach.puzzles.depths import DEEPEST
from gamerack_minesweeper.coach.puzzles.patterns import PLAINEST, SPAN, Puzzle, pieces, played_out
from gamerack_minesweeper.coach.skills import GUESS
from gamerack_minesweeper.solver.explaining.hints import Advice, hint
from gamerack_minesweeper.solver.explaining.steps import Pattern
from gamerack_minesweeper.solver.odds.chances import odds
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel

_CLEAR_GAP = 0.06  # from the best cells to the next
_ALIKE = 0.02  # among the best
_SIZES = ((5, 4), (6, 4), (6, 5))
_FEWEST_CELLS, _MOST_CELLS = 5, 16  # to choose from
_CANDIDATES = 3


def guessing_puzzles(random: Random, check: Check = never_cancel) -> Iterator[Puzzle]:
    """Yield puzzles without end, one from each game."""
    while True:
        check()
        size = _SIZES[int(random.random() * len(_SIZES))]
        yield from islice(filter(None, map(_as_puzzle, pieces(Pattern.COUNT, size, random))), 1)


def guessing_puzzle_near(rating: float, random: Random, check: Check) -> Puzzle:
    found = islice(guessing_puzzles(random, check), _CANDIDATES)
    return min(found, key=lambda puzzle: abs(puzzle.rating - rating))


def _as_puzzle(cutout: Cutout) -> Puzzle | None:
    if not cutout.bombs or not cutout.revealed:
        return None
    cutout = played_out(cutout, DEEPEST)
    found = odds(cutout.position)
    chances = {cell: chance for cell, chance in found.chances.items() if chance < 1}
    if not _FEWEST_CELLS <= len(chances) <= _MOST_CELLS:
        return None
    lowest = min(chances.values())
    best = {cell for cell, chance in chances.items() if chance <= lowest + _ALIKE}
    if 2 * len(best) > len(chances):  # then a cell picked blindly would mostly do
        return None
    gap = min(chances[cell] for cell in chances.keys() - best) - max(map(chances.__getitem__, best))
    if gap < _CLEAR_GAP:
        return None
    advice = hint(cutout.position)
    if not (isinstance(advice, Advice) and advice.cell in best):
        return None
    rating = PLAINEST[GUESS] + min(round(SPAN * _CLEAR_GAP / gap), SPAN)  # a close call is harder
    return Puzzle(GUESS, cutout, 0, 0, rating, mask_of(best))
