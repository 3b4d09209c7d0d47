"""Games played by following hints, and what the checker makes of their reasons."""

from collections.abc import Iterator
from random import Random

from gamerack_minesweeper.board.grid import Grid, cells_of, first_cell
from gamerack_minesweeper.board.position import Position, position_of
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.scatter import Deal, kept_clear, scatter
from gamerack_minesweeper.solver.explaining.hints import Hint, HintKind, hint
from support import checker


def opened(grid: Grid, bombs: int, cells: int) -> int:
    return grid.flood(cells, grid.full & ~grid.grow(bombs))


def follow_hints(grid: Grid, bombs: int, flags: int = 0) -> Iterator[tuple[Position, Hint]]:
    """Play from the centre to a win. A guess is replaced by a lucky one."""
    revealed = opened(grid, bombs, 1 << grid.centre)
    while revealed | bombs != grid.full:
        position = position_of(grid, bombs, revealed, flags & ~revealed)
        given = hint(position)
        yield position, given
        assert given.target
        if given.kind is HintKind.BOMB:
            assert not given.target & (flags | ~bombs)
            flags |= given.target
        elif given.kind is HintKind.WRONG_FLAG:
            assert not given.target & (bombs | ~position.flags)
            flags ^= given.target
        elif given.kind is HintKind.SAFE:
            assert not given.target & (bombs | flags | revealed)
            revealed |= opened(grid, bombs, given.target)
        else:
            revealed |= opened(grid, bombs, 1 << first_cell(position.hidden & ~bombs))


def hinted_games(shape: Shape, games: int, flags: int = 0) -> Iterator[tuple[Position, Hint]]:
    """Every hint of some seeded games, which start with `flags` flags placed at random."""
    for seed in range(games):
        random = Random(seed)
        bombs = scatter(shape, kept_clear(shape, Deal.OPENING, shape.grid.centre), random)
        yield from follow_hints(shape.grid, bombs, scatter(shape._replace(bombs=flags), 0, random))


def proven_by(position: Position, numbers: int, premises: int, with_total: bool) -> tuple[int, int]:
    """The safe cells and the bombs that follow from `numbers` alone, if `premises` are bombs."""
    grid = position.grid
    known = checker.cells_in(grid.rows(premises))
    unknown = checker.cells_in(grid.rows(position.hidden)) - known
    demands = []
    for number in cells_of(numbers):
        near = checker.around(grid.row_column(number))
        demands.append((frozenset(near & unknown), position.number(number) - len(near & known)))
    total = position.bomb_total - len(known) if with_total else None
    masks = [0, 0]
    for cell, is_bomb in checker.certain([d for d in demands if d[0]], unknown, total).items():
        masks[is_bomb] |= 1 << grid.cell(*cell)
    return masks[False], masks[True]
