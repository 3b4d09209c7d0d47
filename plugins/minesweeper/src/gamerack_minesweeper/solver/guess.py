"""Choose the cell to reveal next."""

from gamerack_minesweeper.grid import first_cell
from gamerack_minesweeper.position import Position
from gamerack_minesweeper.solver.frontier import Check, never_cancel
from gamerack_minesweeper.solver.odds import Odds


def best_cell(position: Position, odds: Odds, check: Check = never_cancel) -> int:
    """The cell that autoplay reveals next. Some hidden cell must not be a proven bomb."""
    if odds.safe:
        return first_cell(odds.safe)
    return min(odds.chances, key=odds.chances.__getitem__)
