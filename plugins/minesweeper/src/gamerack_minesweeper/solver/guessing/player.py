"""Play a whole game.

The player sees only positions; a referee holds the bombs and reveals what it chooses. It takes
the cheapest step that finds a safe cell: each number alone, on the whole board at once; then the
exact odds; and only then a guess.
"""

from collections.abc import Callable

from gamerack_minesweeper.board.grid import Grid
from gamerack_minesweeper.board.position import Position, position_of
from gamerack_minesweeper.solver.guessing.guess import best_cell
from gamerack_minesweeper.solver.odds.chances import Odds, odds
from gamerack_minesweeper.solver.odds.frontier import apply_numbers

Guesser = Callable[[Position, Odds], int]


class Player:
    """Chooses the reveals of one game, and remembers the bombs that it has proven."""

    def __init__(self, guess: Guesser = best_cell) -> None:
        self._guess = guess
        self._bombs = 0

    def choose(self, position: Position) -> int:
        """Return the cells to reveal next: some that are proven safe, or one guess."""
        safe, self._bombs = apply_numbers(position, 0, self._bombs)
        if not safe:
            safe, self._bombs = apply_numbers(position, 0, self._bombs)
        if safe:
            return safe
        found = odds(position, known_bombs=self._bombs)
        self._bombs = found.bombs
        return found.safe or 1 << self._guess(position, found)


def wins(player: Player, grid: Grid, bombs: int, first: int) -> bool:
    """Return whether `player` clears this board, starting at `first`.

    Only this referee sees the bombs.
    """
    blanks = grid.blanks(bombs)
    revealed, chosen = 0, 1 << first
    while not chosen & bombs:
        revealed |= grid.flood(chosen, blanks)
        if revealed | bombs == grid.full:
            return True
        chosen = player.choose(position_of(grid, bombs, revealed))
    return False
