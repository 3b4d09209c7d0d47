"""Draw random boards until one needs no guess.

The result is uniform only if no good board is ever turned down, so the test must be complete, and
it is cheapest first. A third of Expert boards hold a 50/50 that no number will ever tell apart,
which a few shifts find. The rest are played by the quick rules of `rehearsal`. Where those stop, a
safe cell is certain unless a *look-alike* exists: another layout, with a bomb on that cell, that
shows the same numbers. One is sought by changing that cell of the true layout, then a neighbour of
each number that this upsets, and so on, which seldom goes far. The unexplored cells make up the
bomb total. When they cannot, or the search grows long, the exact odds decide.
"""

from functools import lru_cache
from random import Random

from gamerack_minesweeper.board.grid import Cell, Grid, cells_of
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.grades import certain
from gamerack_minesweeper.dealing.rehearsal import Rehearsal, Spend

_MOST_SEARCH_STEPS = 400
# What other work costs, in passes over the board.
_PASSES_PER_DRAW = 16
_PASSES_PER_SEARCH = 8


def drawn(shape: Shape, first: Cell, clear: int, random: Random, spend: Spend) -> int:
    """Draw bombs outside `clear` that need no guess from `first`. Tries until `spend` raises."""
    grid, fraction = shape.grid, random.random
    places = [1 << cell for cell in cells_of(grid.full & ~clear)]
    room = len(places)
    while True:
        # As uniform as `scatter`, and quicker over many draws: a repeated cell is drawn again.
        spend(_PASSES_PER_DRAW)
        bombs = 0
        while missing := shape.bombs - bombs.bit_count():
            spend(1)
            for _ in range(missing):
                bombs |= places[int(fraction() * room)]
        if needs_no_guess(grid, bombs, first, spend):
            return bombs


def needs_no_guess(grid: Grid, bombs: int, first: Cell, spend: Spend) -> bool:
    """Return whether the numbers and the bomb total clear the board once `first` is revealed."""
    if _has_coin_toss(grid, bombs, first):
        return False
    game = Rehearsal(grid, bombs, first, spend)
    while True:
        game.play()
        if game.cleared:
            return True
        safe = safe_by_search(game)
        if safe is None:
            safe = certain(game).safe
        if not safe:
            return False
        game.decide(safe)


def _has_coin_toss(grid: Grid, bombs: int, first: Cell) -> bool:
    """Return whether a bomb could trade places with the cell beside it, and change no number."""
    safe = grid.full ^ bombs
    hidden = safe ^ 1 << first
    for along, across in (1, grid.stride), (grid.stride, 1):
        pairs = bombs & hidden >> along | hidden & bombs >> along
        numbered = safe | safe << across | safe >> across
        if pairs & ~(numbered << along | numbered >> 2 * along):
            return True
    return False


def safe_by_search(game: Rehearsal) -> int | None:
    """Find some cells that are certainly safe: 0 if none, and None if the search cannot tell."""
    bombs = game.bombs
    frontier = game.undecided & game.grid.grow(game.revealed)
    unexplored = game.undecided ^ frontier
    spare_bombs, spare_safe = (unexplored & bombs).bit_count(), (unexplored & ~bombs).bit_count()
    # Unexplored cells can trade places among themselves, unless all are safe.
    total_matters = bool(spare_safe and not spare_bombs)
    untried = frontier & ~bombs
    while untried:
        game.spend(_PASSES_PER_SEARCH)
        cell = untried.bit_length() - 1
        changed = _look_alike(game, cell)
        if changed is None:
            return None
        if not changed:
            return 1 << cell
        gained = changed.bit_count() - 2 * (changed & bombs).bit_count()
        total_matters |= not -spare_safe <= gained <= spare_bombs
        untried &= ~changed
    return None if total_matters else 0


def _look_alike(game: Rehearsal, cell: Cell) -> int | None:
    """Find cells that can change with `cell` and upset no number: 0 if none, None if unsure."""
    around, revealed, bombs = _neighbours(game.grid), game.revealed, game.bombs
    # The cells changed, those that may yet change, and the numbers to look at.
    tries = [(1 << cell, game.undecided ^ 1 << cell, around[cell] & revealed)]
    for _ in range(_MOST_SEARCH_STEPS):
        if not tries:
            return 0
        changed, free, numbers = tries.pop()
        while numbers:
            number = numbers.bit_length() - 1
            cells = around[number]
            touched = changed & cells
            if gained := touched.bit_count() - 2 * (touched & bombs).bit_count():
                break
            numbers ^= 1 << number
        else:
            return changed
        remedies = cells & free & (bombs if gained > 0 else ~bombs)
        while remedies:
            other = remedies.bit_length() - 1
            remedy = 1 << other
            remedies ^= remedy
            # The remedies still to come are tried first, so this try can leave them as they are.
            tries.append(
                (changed | remedy, free ^ remedy ^ remedies, numbers | around[other] & revealed)
            )
    return None


@lru_cache(maxsize=4)
def _neighbours(grid: Grid) -> list[int]:
    return [grid.grow(1 << cell) & ~(1 << cell) for cell in range(grid.full.bit_length())]
