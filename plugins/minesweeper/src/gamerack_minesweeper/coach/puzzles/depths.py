"""What each depth of logic can prove in a position, with no new number shown."""

from typing import NamedTuple

from gamerack_minesweeper.board.grid import Mask, mask_of
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.solver.explaining.patterns import pairs_and_walls
from gamerack_minesweeper.solver.explaining.steps import Pattern
from gamerack_minesweeper.solver.odds import layouts
from gamerack_minesweeper.solver.odds.chances import odds
from gamerack_minesweeper.solver.odds.frontier import Check, apply_numbers, never_cancel
from gamerack_minesweeper.solver.odds.sweep import Budget
from gamerack_minesweeper.solver.reasoning.reasoner import Reasoner
from gamerack_minesweeper.solver.reasoning.survey import Part

# A wall is two 1-2s, so logic alone does not set it above one.
DEPTH = {
    Pattern.FULL: 0,
    Pattern.SATISFIED: 1,
    Pattern.ONE_ONE: 2,
    Pattern.ONE_TWO: 3,
    Pattern.ONE_TWO_ONE: 3,
    Pattern.ONE_TWO_TWO_ONE: 3,
    Pattern.CHAIN: 4,
    Pattern.COUNT: 5,
}
DEEPEST = DEPTH[Pattern.COUNT]


class Certainties(NamedTuple):
    safe: Mask
    bombs: Mask
    pairs: frozenset[Pattern] = frozenset()  # the patterns of two numbers that it took


def provable(position: Position, depth: int, check: Check = never_cancel) -> Certainties:
    if depth == DEEPEST:
        found = odds(position, check)
        return Certainties(found.safe, found.bombs)
    known = apply_numbers(position, 0, 0)
    if depth <= DEPTH[Pattern.FULL]:
        return Certainties(0, known[1] if depth == DEPTH[Pattern.FULL] else 0)
    while (more := apply_numbers(position, *known)) != known:
        check()
        known = more
    if depth == DEPTH[Pattern.SATISFIED]:
        return Certainties(*known)
    reasoner = Reasoner.of(position, check, *known)
    pairs = _by_pairs(reasoner, only_equal=depth == DEPTH[Pattern.ONE_ONE])
    if depth == DEPTH[Pattern.CHAIN]:
        by_all_numbers(reasoner)
    return Certainties(mask_of(reasoner.safe), mask_of(reasoner.bombs), pairs)


def _by_pairs(reasoner: Reasoner, only_equal: bool) -> frozenset[Pattern]:
    used: set[Pattern] = set()
    while True:
        if not (found := reasoner.by_one()):
            found = [one for one in reasoner.by_two() if not (only_equal and one.bombs)]
            arguments = pairs_and_walls(found, reasoner.clues, reasoner.grid.stride)
            used.update(argument[-1].pattern for argument in arguments)
        if not found:
            return frozenset(used)
        reasoner.accept(found)


def by_all_numbers(reasoner: Reasoner) -> None:
    parts, waiting = [], set(reasoner.clues)
    while waiting:
        numbers = reasoner.walk([min(waiting)])
        waiting.difference_update(numbers)
        clues = [reasoner.clues[number] for number in numbers]
        parts.append(Part(clues, reasoner, Budget(layouts.SWEEP_STEPS, reasoner.check)))
    for part in parts:
        if part.counted:
            part.weigh([1] * (part.spread + 1))
            reasoner.assume(part.safe, are_bombs=False)
            reasoner.assume(part.bombs, are_bombs=True)
