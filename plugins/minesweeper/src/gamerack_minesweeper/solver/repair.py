"""Make a board solvable by moving bombs where logic gets stuck.

A stuck cell on the frontier trades places with a distant cell of the other kind. While the distant
cell is undecided too, the play so far stands (see `rehearsal`), and goes on from where it stopped.
Near the end there may be no such cell, and a wall of proven bombs can only be breached by moving
one of them. Then the board is played again from the first cell, and the trade is kept unless it
did harm. Either way a board is returned only when one unbroken play has cleared it.

Taking a bomb off the frontier helps most, but doing only that would sweep the bombs into the last
corner to be solved. So while the unexplored cells are denser than the board, the frontier gains a
bomb instead, unless that has lately led nowhere.
"""

from random import Random

from gamerack_minesweeper.grid import cells_of, mask_of
from gamerack_minesweeper.scatter import scatter
from gamerack_minesweeper.shape import Shape
from gamerack_minesweeper.solver.rehearsal import Rehearsal, Spend

# A long frontier is stuck in many places, and mending them together saves passes over the board.
_FRONTIER_CELLS_PER_TRADE = 16
_PASSES_PER_ROUND = 24  # choosing a round's trades takes about as long as this many passes
_HARMLESS_CELLS = 8  # a breached wall may leave a few more cells undecided, to be mended next
# Counted in rounds since the play last got further than ever.
_PATIENCE_FOR_EVENNESS = 4
_PATIENCE_FOR_BOARD = 40


def repaired(shape: Shape, first: int, clear: int, random: Random, spend: Spend) -> int:
    """Bombs outside `clear` that need no guess from `first`. Tries until `spend` raises."""
    while True:
        if bombs := _mend_new_board(shape, first, clear, random, spend):
            return bombs


def _mend_new_board(
    shape: Shape, first: int, clear: int, random: Random, spend: Spend
) -> int | None:
    spend(_PASSES_PER_ROUND)
    game = Rehearsal(shape.grid, scatter(shape, clear, random), first, spend)
    game.play()
    fewest, setbacks = game.undecided.bit_count(), 0
    while not game.cleared:
        if setbacks == _PATIENCE_FOR_BOARD:
            return None
        spend(_PASSES_PER_ROUND)
        traded = _trades(game, clear, random, keep_even=setbacks < _PATIENCE_FOR_EVENNESS)
        if traded & ~game.undecided:
            replay = Rehearsal(shape.grid, game.bombs ^ traded, first, spend)
            replay.play()
            if replay.cleared or replay.undecided.bit_count() <= fewest + _HARMLESS_CELLS:
                game = replay
        else:
            game.bombs ^= traded
            game.play()
        left = game.undecided.bit_count()
        fewest, setbacks = (left, 0) if left < fewest else (fewest, setbacks + 1)
    return game.bombs


def _trades(game: Rehearsal, clear: int, random: Random, keep_even: bool) -> int:
    """Equally many bombs and safe cells, whose exchange may let `game` go on."""
    grid, bombs, undecided = game.grid, game.bombs, game.undecided
    in_sight = grid.grow(game.revealed) & ~clear
    frontier = undecided & in_sight
    unexplored = undecided & ~frontier
    if frontier:
        fair_share = bombs.bit_count() * unexplored.bit_count() / grid.area
        add = keep_even and (unexplored & bombs).bit_count() > fair_share
        count = 1 + frontier.bit_count() // _FRONTIER_CELLS_PER_TRADE
        stuck = _sample(frontier & (~bombs if add else bombs), count, random)
    else:
        stuck = _sample(grid.grow(unexplored) & in_sight & bombs, 1, random)
    other_kind = ~bombs if stuck & bombs else bombs
    for source in unexplored, undecided & ~grid.grow(grid.grow(stuck)), grid.full & ~clear:
        if partners := _sample(source & other_kind, stuck.bit_count(), random):
            return partners | _sample(stuck, partners.bit_count(), random)
    return 0


def _sample(mask: int, count: int, random: Random) -> int:
    """`count` cells of `mask`, or all if it has no more."""
    if mask.bit_count() <= count:
        return mask
    cells = list(cells_of(mask))
    for place in range(count):
        pick = place + int(random.random() * (len(cells) - place))
        cells[place], cells[pick] = cells[pick], cells[place]
    return mask_of(cells[:count])
