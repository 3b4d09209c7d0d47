"""Lay the bombs for any kind of deal."""

from collections.abc import Callable
from random import Random

from gamerack_minesweeper.board.grid import Cell
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.scatter import Deal, kept_clear, scatter


def lay_bombs(
    shape: Shape, deal: Deal, first: Cell, random: Random, check: Callable[[], None] = lambda: None
) -> int:
    """The bombs for a first reveal at `first`. A no-guess deal may raise NoGuessError."""
    if deal is Deal.NO_GUESS:
        from gamerack_minesweeper.dealing.no_guess import deal_no_guess

        return deal_no_guess(shape, first, random, check)
    return scatter(shape, kept_clear(shape, deal, first), random)
