"""Check a reading by the rules of the game, and doubt what cannot be true: the walls first."""

from gamerack_minesweeper.board.grid import Cell
from gamerack_minesweeper.board.reading import ALL_SIDES, NO_SIDES, Reading, Surround
from gamerack_minesweeper.solver.odds.frontier import (
    Check,
    ImpossibleError,
    frontier_of,
    never_cancel,
)
from gamerack_minesweeper.solver.odds.layouts import count_regions

_MOST_CONTRADICTIONS = 12


def checked(seen: Reading, check: Check) -> Reading:
    """Give a reading whose sure cells and walls can all be true."""
    as_read = seen._replace(unsure=0)  # even an unsure number can show up a false wall
    if _fault(as_read.with_walls(seen.doubtful), check) is None:
        return seen
    loose = as_read._replace(open=ALL_SIDES)
    if _fault(loose, check) is None and _fault(as_read, check) is not None:
        # Either a wall is false or a number beside it is, so neither is relied on.
        doubted = _doubting_numbers(seen, check)
        return doubted._replace(open=ALL_SIDES, doubtful=seen.doubtful | ALL_SIDES - seen.open)
    seen = _doubting_numbers(seen, check)
    is_a_crop = _fault(seen.with_walls(seen.doubtful), check) is not None
    return seen._replace(doubtful=NO_SIDES) if is_a_crop else seen


def could_be_whole(seen: Reading) -> bool:
    return _fault(seen.with_walls(ALL_SIDES), never_cancel) is None


def _fault(seen: Reading, check: Check) -> Cell | None:
    """Give a cell near which the sure cells cannot all be true, if there is one."""
    around, sure = Surround(seen.grid, seen.open), seen.without_unsure()
    position = around.around(sure.position)
    try:
        count_regions(
            position, frontier_of(position, around.outward(sure.shown_bombs), check), check
        )
    except ImpossibleError as error:
        return around.inward(error.cell) or 0
    return None


def _doubting_numbers(seen: Reading, check: Check) -> Reading:
    """Wherever the numbers are not possible together, mark the ones near it as unsure."""
    grid, telling, doubted = seen.grid, seen.position.revealed | seen.shown_bombs, seen.unsure
    for _ in range(_MOST_CONTRADICTIONS):
        if (cell := _fault(seen._replace(unsure=doubted), check)) is None:
            return seen._replace(unsure=doubted)
        doubted |= grid.grow(grid.grow(1 << cell)) & telling
    return seen._replace(unsure=seen.unsure | telling)
