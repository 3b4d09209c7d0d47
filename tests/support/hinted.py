"""Games played by following hints, and a check of each step that shares no code with the solver."""

from random import Random

from gamerack_minesweeper.board.grid import first_cell, mask_of
from gamerack_minesweeper.board.position import position_of
from gamerack_minesweeper.coach.hints import as_json
from gamerack_minesweeper.dealing.scatter import Deal, kept_clear, scatter
from gamerack_minesweeper.solver.explaining.hints import hint
from support import checker


def opened(grid, bombs, cells):
    return grid.flood(cells, grid.full & ~grid.grow(bombs))


def told(position, near=None):
    """The hint, as `analyze --hint --json` gives it."""
    return as_json(position, hint(position, near and position.grid.parse(near)))


def follow_hints(grid, bombs, flagging, flags=0):
    """Play from the centre to a win. A guess that would lose is replaced by a lucky one."""
    revealed = opened(grid, bombs, 1 << grid.centre)
    while revealed | bombs != grid.full:
        position = position_of(grid, bombs, revealed, flags & ~revealed)
        given = told(position)
        yield position, given
        cells = mask_of(map(grid.parse, given["safe"] or [given["best"]]))
        if cells & bombs:
            assert given["pattern"] == "guess"
            cells = 1 << first_cell(position.hidden & ~bombs)
        revealed |= opened(grid, bombs, cells)
        flags |= mask_of(map(grid.parse, given["bombs"])) if flagging else 0


def hinted_games(shape, seeds, flagging, flags=0):
    """Every hint of some seeded games, which start with `flags` flags placed at random."""
    for seed in seeds:
        random = Random(seed)
        bombs = scatter(shape, kept_clear(shape, Deal.OPENING, shape.grid.centre), random)
        strewn = scatter(shape._replace(bombs=flags), 0, random)
        yield from follow_hints(shape.grid, bombs, flagging, strewn)


def sight_of(position):
    grid = position.grid
    revealed, hidden, flags = (
        checker.cells_in(grid.rows(mask))
        for mask in (position.revealed, position.hidden, position.flags)
    )
    numbers = {cell: position.number(grid.cell(*cell)) for cell in revealed}
    return checker.Sight(numbers, hidden, position.bomb_total), flags


def check_steps(position, given):
    """Each step follows from the numbers that it names, the steps before it, and right flags."""

    def cells(names):
        return {position.grid.row_column(position.grid.parse(name)) for name in names}

    sight, flags = sight_of(position)
    known = (
        {cell: True for cell, is_bomb in sight.certain().items() if is_bomb and cell in flags}
        if flags
        else {}
    )
    decided = {}
    for step in given["steps"]:
        claims = dict.fromkeys(cells(step["safe"]), False) | dict.fromkeys(
            cells(step["bombs"]), True
        )
        assert 0 < len(step["text"]) <= 140
        if claims:
            follows = sight.follows(cells(step["numbers"]), known | decided, step["total"])
            assert claims.items() <= (follows | decided).items(), step
            assert not claims.keys() & known.keys(), "it proves a bomb that was flagged"
        decided |= claims
    assert {cell for cell in decided if not decided[cell]} == cells(given["safe"])
    assert {cell for cell in decided if decided[cell]} == cells(given["bombs"])
