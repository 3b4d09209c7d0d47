"""Choose the cell to reveal next.

The safest cell is often not the best: it may tell nothing, and leave a worse guess behind it. In
order, the choice is a proven safe cell; the perfect play of a small endgame; a 50/50 that can never
be avoided; or the cell with the best score. The score is the chance of surviving both this move and
the next, raised a little for the chance that the next needs no guess, and for risk that a 50/50 has
already spent. Cells that can show only one number are passed over. Past a work limit, the best cell
found so far is taken.
"""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from itertools import islice
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell, cells_of, first_cell
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.solver.guessing.endgame import endgame_cell
from gamerack_minesweeper.solver.guessing.fifty_fifty import fifty_fifties
from gamerack_minesweeper.solver.guessing.lookahead import Lookahead, PossibleNumber
from gamerack_minesweeper.solver.odds.chances import Odds
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel
from gamerack_minesweeper.solver.odds.sweep import TooHardError

_MOST_CANDIDATES = 40
_PROGRESS_BONUS = 0.052
_SPENT_RISK_BONUS = 0.9
_RUNNER_UP_WEIGHT = 0.2  # a second good guess in reserve is worth something


class Merit(Enum):
    """What speaks for a guess, besides its odds."""

    NONE = auto()
    ENDGAME = auto()  # it wins most often, counting all the guesses to come
    FIFTY_FIFTY = auto()  # it is safe, or else in a 50/50 that can never be avoided
    HEADS_OFF = auto()  # it may prevent a 50/50
    TELLS_MORE = auto()


class Guess(NamedTuple):
    cell: Cell
    merit: Merit


def best_cell(position: Position, odds: Odds, check: Check = never_cancel) -> Cell:
    """Return the cell that autoplay reveals next. Some hidden cell must not be a proven bomb."""
    return first_cell(odds.safe) if odds.safe else best_guess(position, odds, check).cell


def best_guess(position: Position, odds: Odds, check: Check) -> Guess:
    safest = min(cells_of(position.hidden ^ odds.bombs), key=odds.chances.__getitem__)
    best = Guess(safest, Merit.NONE)
    if odds.exact:
        with suppress(TooHardError):
            for better in _better_guesses(Lookahead(position, odds, check)):
                best = better
    return best


def may_be_best(position: Position, odds: Odds, cell: Cell, check: Check) -> bool:
    """Return False once anything beats `cell`, which is much sooner than the best is found."""
    with suppress(TooHardError):
        ahead = Lookahead(position, odds, check)
        return endgame_cell(ahead, rival=cell) == cell or any(
            guess.cell == cell for guess in _by_score(ahead, rival=cell)
        )
    return True


def _better_guesses(ahead: Lookahead) -> Iterator[Guess]:
    """Yield guesses, each better than the one before."""
    if (cell := endgame_cell(ahead)) is not None:
        yield Guess(cell, Merit.ENDGAME)
    else:
        yield from _by_score(ahead)


def _by_score(ahead: Lookahead, rival: Cell | None = None) -> Iterator[Guess]:
    """Yield guesses by their scores. Given a `rival`, it stops once that cell is beaten."""
    chances = ahead.odds.chances
    spent: dict[int, float] = {}
    for cells, tellers, loss in fifty_fifties(ahead):
        if unavoidable := [cell for cell in cells if chances[cell] == loss]:
            if rival is None or rival in unavoidable:
                yield Guess(max(unavoidable, key=partial(_promise, ahead)), Merit.FIFTY_FIFTY)
            return
        for cell in cells + tellers:
            spent[cell] = spent.get(cell, 0) + loss
    safeties = {
        cell: 1 - chances[cell] + _SPENT_RISK_BONUS * spent.get(cell, 0)
        for cell in _candidates(ahead)
    }
    best = 0.0
    for cell in sorted(safeties, key=safeties.__getitem__, reverse=True)[:_MOST_CANDIDATES]:
        if safeties.get(cell if rival is None else rival, 0) * (1 + _PROGRESS_BONUS) <= best:
            return
        score = safeties[cell] * _promise(ahead, cell)
        if score > best:
            best = score
            yield Guess(cell, Merit.HEADS_OFF if cell in spent else Merit.TELLS_MORE)


def _candidates(ahead: Lookahead) -> Iterator[int]:
    """Yield the frontier, the free cells next to it, and the farther one that is likeliest to be
    blank.

    Cells with fewer unknown neighbours come first, as their number tells more.
    """
    grid = ahead.position.grid
    near = grid.grow(ahead.unknown ^ ahead.free) & ahead.unknown
    far = ahead.unknown ^ near
    counts = grid.counts(ahead.unknown)
    for neighbours in range(9):
        cells = ahead.unknown
        for place, digits in enumerate(counts):
            cells &= digits if neighbours >> place & 1 else ~digits
        yield from cells_of(cells & near)
        if cells & far:
            yield first_cell(cells & far)
            if neighbours >= 3:  # one with fewer than a corner's may well tell nothing
                far = 0


def _promise(ahead: Lookahead, cell: Cell) -> float:
    """Estimate how well the game goes on if `cell` is safe; zero if it can tell nothing."""
    outcomes = ahead.outcomes(cell)
    if len(outcomes) == 1:
        return 0
    survival = progress = 0.0
    for outcome in outcomes:
        lowest, runner_up = _next_risks(ahead, cell, outcome)
        if lowest:
            lowest += _RUNNER_UP_WEIGHT * (runner_up - lowest)
        else:
            progress += outcome.chance
        survival += outcome.chance * (1 - lowest)
    return survival * (1 + _PROGRESS_BONUS * progress)


def _next_risks(ahead: Lookahead, revealed: int, outcome: PossibleNumber) -> tuple[float, float]:
    """Return the two lowest risks among the cells that could then tell something."""
    settled = {revealed}.union(*[cells for risk, cells in outcome.risks if risk in (0, 1)])
    telling = (
        risk
        for risk, cells in outcome.risks
        if risk < 1
        for cell in cells
        if (risk or not settled.issuperset(ahead.around(cell))) and not ahead.is_dead(cell)
    )
    risks = list(islice(telling, 2)) or [0.0]
    return risks[0], risks[-1]
