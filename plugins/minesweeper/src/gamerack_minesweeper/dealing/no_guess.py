"""Deal boards that logic alone clears from the first cell.

Up to Expert's size and density, `draw` picks uniformly among the boards that need no guess, so
they feel like ordinary ones. Larger or denser boards almost never come out that way by chance, so
`repair` mends them. On a board no larger than Expert, each method also stands in when the other
reaches its work limit: drawing fails on very narrow boards, and repair on some tiny ones.

Where both fail, `carving` builds a board. It comes last so that no seed's board ever changes. A
request that it cannot meet either is refused, with a lower bomb count that it has just met.
"""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from gamerack.api import Refused
from gamerack_minesweeper.board.grid import Cell, Grid
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.carving import carved
from gamerack_minesweeper.dealing.rehearsal import Spend
from gamerack_minesweeper.dealing.repair import repaired
from gamerack_minesweeper.dealing.scatter import Deal, kept_clear
from gamerack_minesweeper.dealing.uniform import drawn
from gamerack_minesweeper.language import plural, tr
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel
from gamerack_minesweeper.solver.odds.sweep import Budget, TooHardError

_EXPERT = Shape(30, 16, 99)

# A pass over the board costs one step, and one more for each `_CELLS_PER_STEP` cells.
_CELLS_PER_STEP = 2_000
_STEPS_PER_CELL = 2_000
_MOST_STEPS = 1_000_000

_COUNTS_TO_TRY = 4


class NoGuessError(Refused):
    """No board was found. `workable` is a bomb count that does work, or 0 if none was found."""

    def __init__(self, message: str, workable: int = 0) -> None:
        super().__init__(message)
        self.workable = workable


def _not_found(shape: Shape, first: Cell, workable: int) -> NoGuessError:
    width, height, bombs = shape
    # Translators: {cell} is the first cell that was played
    failure = plural(
        "No {width}x{height} board with {count} bomb was found that needs no guess from {cell}.",
        "No {width}x{height} board with {count} bombs was found that needs no guess from {cell}.",
        bombs,
        count=bombs,
        width=width,
        height=height,
        cell=shape.grid.name(first),
    )
    if workable:
        advice = plural(
            "Try {count} bomb, or another kind of deal.",
            "Try {count} bombs, or another kind of deal.",
            workable,
            count=workable,
        )
    else:
        advice = tr("Try a larger board, or another kind of deal.")
    return NoGuessError(f"{failure} {advice}", workable)


def deal_no_guess(shape: Shape, first: Cell, random: Random, check: Check = never_cancel) -> int:
    """Deal bombs that logic finds from an opening at `first`.

    Raises NoGuessError if none turn up.
    """
    steps = min(_STEPS_PER_CELL * shape.grid.area, _MOST_STEPS)
    if not must_need_a_guess(shape, first) and (
        bombs := _search(shape, first, random, steps, check) or carved(shape, first, random, check)
    ):
        return bombs
    raise _not_found(shape, first, _workable(shape, first, random, check))


def must_need_a_guess(shape: Shape, first: Cell) -> bool:
    """Return whether it is plain, with no search, that every such board needs a guess."""
    opening, safe = shape.grid.grow(1 << first).bit_count(), shape.grid.area - shape.bombs
    if safe < opening:  # then the first number proves a safe cell only by showing every bomb
        return safe > 1 and (shape.bombs >= opening or opening == shape.grid.area)
    # Across so narrow a board, a bomb without one beside it is a 50/50.
    return min(shape.width, shape.height) == 2 and shape.bombs % 2 == 1


def _search(shape: Shape, first: Cell, random: Random, steps: int, check: Check) -> int | None:
    area = shape.grid.area
    methods: list[Callable[[Shape, Cell, int, Random, Spend], int]]
    if area > _EXPERT.grid.area:
        methods = [repaired]
    elif shape.bombs * _EXPERT.grid.area <= _EXPERT.bombs * area:
        methods = [drawn, repaired]
    else:
        methods = [repaired, drawn]
    clear = kept_clear(shape, Deal.NO_GUESS, first)
    for method in methods:
        spend = pass_counter(shape.grid, Budget(steps // len(methods), check))
        with suppress(TooHardError):
            return method(shape, first, clear, random, spend)
    return None


def pass_counter(grid: Grid, budget: Budget) -> Spend:
    steps = 1 + grid.area // _CELLS_PER_STEP
    return budget.spend if steps == 1 else lambda passes: budget.spend(passes * steps)


def _workable(shape: Shape, first: Cell, random: Random, check: Check) -> int:
    most = min(shape.bombs - 1, shape.grid.area - shape.grid.grow(1 << first).bit_count())
    for bombs in range(most, 0, -1)[:_COUNTS_TO_TRY]:
        trial = shape._replace(bombs=bombs)
        if not must_need_a_guess(trial, first) and carved(trial, first, random, check):
            return bombs
    return 0
