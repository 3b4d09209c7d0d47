"""The simplest next step, with a reason that the player can check.

A flag is only an opinion, so it serves as a premise only where the numbers prove it right. Any
other bomb that a reason would need becomes the hint itself. A flag that is provably wrong comes
before everything else, as it misleads the player in all that follows. Otherwise the simplest rule
that applies is used, and among its deductions a safe cell is preferred, then a bomb that leads to
one. Every hint decides a cell anew, so following hints always gets somewhere.
"""

from enum import StrEnum
from typing import NamedTuple

from gamerack_minesweeper.board.grid import cells_of, has, mask_of
from gamerack_minesweeper.board.position import Position, whole_percent
from gamerack_minesweeper.solver.explaining.deductions import Deduction, Reasoner
from gamerack_minesweeper.solver.explaining.groups import group_proof
from gamerack_minesweeper.solver.explaining.proofs import (
    evidence_of,
    proof,
    reasoned_odds,
    simple_proof,
    simplest,
)
from gamerack_minesweeper.solver.explaining.wording import name_cells, reason, tell
from gamerack_minesweeper.solver.guessing.guess import best_cell
from gamerack_minesweeper.solver.odds.chances import Odds
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel


class HintKind(StrEnum):
    SAFE = "safe"
    BOMB = "bomb"
    WRONG_FLAG = "wrong flag"
    GUESS = "guess"


class Hint(NamedTuple):
    text: str
    kind: HintKind
    target: int  # the cells that the claim is about
    evidence: int = 0  # the numbers that prove it
    premises: int = 0  # the flags, all provably right, that it leans on
    uses_total: bool = False


def hint(position: Position, check: Check = never_cancel) -> Hint:
    """A hint for a game in progress. Raises whatever `check` raises to cancel."""
    found = reasoned_odds(position, check)
    reasoner = Reasoner(position, check)
    reasoner.assume(cells_of(position.flags & found.bombs), are_bombs=True)
    if wrong := position.flags & found.safe:
        step = proof(reasoner, set(cells_of(wrong)), False, check)[0]
        return _explained(position, step, towards_wrong_flag=True)
    if found.safe or found.bombs & ~position.flags:
        return _explained(
            position, _simplest_step(reasoner, found, check), towards_wrong_flag=False
        )
    return _guess(position, found, check)


def _simplest_step(reasoner: Reasoner, found: Odds, check: Check) -> Deduction:
    safe = set(cells_of(found.safe))
    steps = reasoner.advance()
    if not steps:
        return group_proof(reasoner, safe, set(cells_of(found.bombs)) - reasoner.bombs, check)
    if clearing := [step for step in steps if not step.are_bombs]:
        return simplest(clearing)
    useful = simple_proof(reasoner, safe)
    return useful[0] if useful and useful[0] in steps else simplest(steps)


def _explained(position: Position, step: Deduction, towards_wrong_flag: bool) -> Hint:
    target = mask_of(step.cells)
    if wrong := target & position.flags:
        kind, target, cells = HintKind.WRONG_FLAG, wrong, list(cells_of(wrong))
        claim = "flag on {} is" if len(cells) == 1 else "flags on {} are"
        text = f"The {claim.format(name_cells(position, cells))} wrong: {reason(position, step)}"
    else:
        kind, text = HintKind.BOMB if step.are_bombs else HintKind.SAFE, tell(position, step)
        if towards_wrong_flag:
            text += " This will help to show that a flag is wrong."
        elif step.are_bombs and position.flags.bit_count() >= position.bomb_total:
            # Where flags are limited, the player must free one before this hint can be followed.
            text += " With that there are more flags than bombs, so one of them is wrong."
    premises = mask_of(step.known_bombs)
    return Hint(text, kind, target, evidence_of([step]), premises, step.rule.uses_total)


def _guess(position: Position, found: Odds, check: Check) -> Hint:
    cell = best_cell(position, found, check)
    percent = whole_percent(found.chances[cell])
    text = "Nothing is certain." if found.exact else "Nothing certain was found."
    text += f" The best guess is {position.grid.name(cell)}, where the chance of a bomb is "
    text += f"{percent}%." if found.exact else f"about {percent}%."
    if has(position.flags, cell):
        text += " Its flag is not proven."
    return Hint(text, HintKind.GUESS, 1 << cell)
