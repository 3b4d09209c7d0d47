"""Judge each reveal of a game by what could be seen before it.

Most reveals follow from the simple rules, and what is proven stays proven as more is revealed. So
one reasoner follows the game, and thinks only as far as the reveal in hand needs. The odds are
counted only when it falls short: for a guess, or for a cell that takes a group of numbers. A reason
is worked out afresh and without flags, so that it is the simplest one there and stands by itself.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell, cells_of, has
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.solver.explaining.deductions import Reasoner
from gamerack_minesweeper.solver.explaining.proofs import evidence_of, learn, proof, reasoned_odds
from gamerack_minesweeper.solver.explaining.wording import tell_steps
from gamerack_minesweeper.solver.odds.chances import Odds
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel


class VerdictKind(StrEnum):
    CERTAIN = "certain"
    FORCED = "forced"  # no cell was certainly safe
    NEEDLESS = "needless"


class Verdict(NamedTuple):
    kind: VerdictKind
    cell: Cell  # of a chord's cells, the riskiest
    chance: float = 0.0  # of a bomb; 1.0 only if it was certain
    alternative: int | None = None  # a cell of the lowest odds, which may be `cell` itself
    alternative_chance: float = 0.0
    reason: str = ""  # why `cell` was certainly a bomb, or else why `alternative` was safe
    evidence: int = 0  # the numbers behind `reason`
    exact: bool = True


def judge(
    reveals: Iterable[tuple[Position, int]], check: Check = never_cancel
) -> Iterator[Verdict]:
    """A verdict for each position and the mask of hidden cells that was asked to open in it."""
    reasoner = None
    for position, asked in reveals:
        check()
        if reasoner is None or not reasoner.follow(position):
            reasoner = Reasoner(position, check)
        cells = list(cells_of(asked))
        while not reasoner.safe.issuperset(cells) and reasoner.advance():
            pass
        if reasoner.safe.issuperset(cells):
            yield Verdict(VerdictKind.CERTAIN, cells[0])
            continue
        found = reasoned_odds(position, check)
        learn(reasoner, found)
        if reasoner.safe.issuperset(cells):
            yield Verdict(VerdictKind.CERTAIN, cells[0])
        else:
            yield _risk(position, max(cells, key=found.chances.__getitem__), found, check)


def _risk(position: Position, cell: Cell, found: Odds, check: Check) -> Verdict:
    chances = found.chances
    safe = set(cells_of(found.safe))
    steps = proof(Reasoner(position, check), safe, False, check) if safe else []
    best = min(steps[-1].cells) if safe else min([cell, *chances], key=chances.__getitem__)
    if has(found.bombs, cell):
        steps = proof(Reasoner(position, check), {cell}, True, check)
    kind = VerdictKind.NEEDLESS if safe else VerdictKind.FORCED
    reason = tell_steps(position, steps)
    return Verdict(
        kind, cell, chances[cell], best, chances[best], reason, evidence_of(steps), found.exact
    )
