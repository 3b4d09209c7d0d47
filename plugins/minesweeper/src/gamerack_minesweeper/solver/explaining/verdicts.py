"""Judge each reveal of a game by what could be seen before it.

Most reveals follow from the simple rules, and what is proven stays proven as more is revealed. So
one reasoner follows the game, and thinks only as far as the reveal in hand needs. The odds are
brought up to date only when it falls short: for a guess, or for a cell that takes more numbers.
"""

from collections.abc import Callable, Container, Sequence, Set
from enum import StrEnum
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.solver.explaining.hints import is_advised, safest_cell
from gamerack_minesweeper.solver.explaining.proofs import explain, explain_nearby
from gamerack_minesweeper.solver.explaining.steps import Explanation
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel
from gamerack_minesweeper.solver.reasoning.reasoner import Reasoner
from gamerack_minesweeper.solver.reasoning.survey import Survey
from gamerack_minesweeper.solver.reasoning.waiting import DeadEnd, dead_end

SOUND_MARGIN = 0.1  # above the safest cell's risk
_ROUNDING = 1e-9
_FEW_NUMBERS = 600  # few enough to look at them all for each proof


class Kind(StrEnum):
    """How good a reveal was. The values are stored, and printed in JSON."""

    CERTAIN = "certain"
    SOUND = "sound"
    POOR = "poor"
    NEEDLESS = "needless"
    BLUNDER = "blunder"


class Verdict(NamedTuple):
    kind: Kind
    cell: Cell  # of a chord's cells, the riskiest
    risk: float = 0.0  # 1.0 only for a blunder
    exact: bool = True
    dead_end: DeadEnd | None = None
    advised: bool = False  # it is sound only because the hint would have advised it
    unsure: bool = False  # it is sound only because the position is too tangled to judge
    protected: bool = False  # it was forced, in a game where that made it safe
    better: Cell | None = None  # for a poor guess, the safest cell
    better_risk: float = 0.0
    proof: Explanation | None = None  # that a blunder was a bomb, or that another cell was safe


class Judge:
    """Judges the reveals of one game. Show its reasoner the numbers that each reveal opens."""

    def __init__(self, position: Position, check: Check = never_cancel) -> None:
        self.reasoner = Reasoner.of(position, check)
        self.survey = Survey(self.reasoner)

    def verdict(
        self, cells: Sequence[Cell], flags: Container[Cell], position: Callable[[], Position]
    ) -> Verdict:
        """Judge revealing these hidden cells. The position is seldom needed, and costly to make."""
        reasoner, survey = self.reasoner, self.survey
        while not (certain := reasoner.safe.issuperset(cells)) and reasoner.advance():
            pass
        if not certain:
            survey.refresh()
        if certain or reasoner.safe.issuperset(cells):
            return Verdict(Kind.CERTAIN, cells[0])
        cell = max(cells, key=survey.risk)
        if cell in reasoner.bombs:
            return Verdict(Kind.BLUNDER, cell, 1.0, proof=self.proof({cell}, flags, cell))
        sound = Verdict(Kind.SOUND, cell, survey.risk(cell), survey.exact, dead_end(survey, cell))
        if sound.dead_end:
            return sound
        if reasoner.safe:
            return sound._replace(kind=Kind.NEEDLESS, proof=self.proof(reasoner.safe, flags, cell))
        lowest = survey.lowest_risk()[0]
        if sound.risk <= lowest + SOUND_MARGIN + _ROUNDING:
            return sound
        if survey.tangles:
            return sound._replace(unsure=True)
        if not survey.is_vast and is_advised(survey, position(), cell):
            return sound._replace(advised=True)
        return sound._replace(kind=Kind.POOR, better=safest_cell(survey, cell), better_risk=lowest)

    def proof(self, goals: Set[Cell], flags: Container[Cell], near: Cell) -> Explanation:
        """Prove one of `goals`, which must be certain. The survey must be fresh."""
        whole = len(self.reasoner.numbers) <= _FEW_NUMBERS and not self.survey.is_vast
        return (explain if whole else explain_nearby)(self.reasoner, flags, goals, near)
