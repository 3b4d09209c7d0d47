"""Trace a certain cell back to what the player can see.

The odds say which cells are certain, but not why. So the simple rules are run until one of the
cells in question falls, with a group of numbers as the last resort, and then only the deductions
that it leans on are kept. The first of those leans on nothing but what the reasoner began with.
"""

from dataclasses import replace

from gamerack_minesweeper.board.grid import cells_of, mask_of
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.solver.explaining.deductions import Deduction, Reasoner
from gamerack_minesweeper.solver.explaining.groups import group_proof
from gamerack_minesweeper.solver.odds.chances import Odds, odds
from gamerack_minesweeper.solver.odds.frontier import Check


def reasoned_odds(position: Position, check: Check) -> Odds:
    """The odds, which include all that the simple rules prove even when they are not exact."""
    found = odds(position, check)
    if found.exact:
        return found
    reasoner = Reasoner(position, check)
    learn(reasoner, found)
    while reasoner.advance():
        pass
    chances = found.chances | dict.fromkeys(reasoner.safe, 0.0) | dict.fromkeys(reasoner.bombs, 1.0)
    return replace(
        found, chances=chances, safe=mask_of(reasoner.safe), bombs=mask_of(reasoner.bombs)
    )


def learn(reasoner: Reasoner, found: Odds) -> None:
    reasoner.assume(cells_of(found.safe), are_bombs=False)
    reasoner.assume(cells_of(found.bombs), are_bombs=True)


def simple_proof(reasoner: Reasoner, goals: set[int]) -> list[Deduction]:
    """The steps to one of `goals` by the simple rules, or no steps if those do not get there."""
    while found := reasoner.advance():
        if reaching := [step for step in found if not goals.isdisjoint(step.cells)]:
            return _steps_to(simplest(reaching), reasoner.history)
    return []


def proof(reasoner: Reasoner, goals: set[int], are_bombs: bool, check: Check) -> list[Deduction]:
    """The steps to one of `goals`, which must be certain and not yet decided."""
    if steps := simple_proof(reasoner, goals):
        return steps
    safe, bombs = (set[int](), goals) if are_bombs else (goals, set[int]())
    return _steps_to(group_proof(reasoner, safe, bombs, check), reasoner.history)


def simplest(deductions: list[Deduction]) -> Deduction:
    """The one with the least to keep in mind."""
    return min(deductions, key=lambda step: len(step.known_bombs) + len(step.known_safe))


def evidence_of(steps: list[Deduction]) -> int:
    return mask_of(clue.number for step in steps for clue in step.clues)


def _steps_to(last: Deduction, history: list[Deduction]) -> list[Deduction]:
    """`last`, after those of `history` that it leans on, directly or not."""
    first_proof: dict[int, int] = {}
    for index, step in enumerate(history):
        for cell in step.cells:
            first_proof.setdefault(cell, index)
    wanted = set(last.known_bombs | last.known_safe)
    steps = [last]
    for index in reversed(range(len(history))):
        step = history[index]
        if any(cell in wanted and first_proof[cell] == index for cell in step.cells):
            wanted |= step.known_bombs | step.known_safe
            steps.append(step)
    return steps[::-1]
