"""Deal boards of a given grade.

Simple and tricky boards are common enough to draw, or else to repair. Deep ones are rare, so they
are built a stop at a time. What logic has done up to a stop depends only on the numbers shown, so
the bombs that no number touches yet can be drawn again, as often as it takes for the next stop to
be one that deeper logic gets past. Every board is graded from its first cell before it is dealt.
"""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from random import Random

from gamerack.api import Refused
from gamerack_minesweeper.board.grid import Cell, Mask
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.carving import carved
from gamerack_minesweeper.dealing.grades import certain, has_grade, stops_for_deep
from gamerack_minesweeper.dealing.no_guess import must_need_a_guess, pass_counter
from gamerack_minesweeper.dealing.rehearsal import Rehearsal, Spend
from gamerack_minesweeper.dealing.repair import mended, repaired
from gamerack_minesweeper.dealing.scatter import Deal, Logic, kept_clear, sample, scatter
from gamerack_minesweeper.dealing.uniform import safe_by_search
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel
from gamerack_minesweeper.solver.odds.sweep import Budget, TooHardError

_STEPS_PER_CELL = 12_000
_MOST_STEPS = 6_000_000
_PASSES_PER_DRAW = 30
_DRAWS = 600  # before repairing takes over
_MOST_CELLS_TO_DRAW = 480
_TRIES_FOR_A_STOP = 25
_TRIES_TO_FINISH = 6
_ROOM_PER_STOP = 45  # untouched cells


class GradeError(Refused):
    """No board of that grade was found."""


def deal_graded(
    shape: Shape, logic: Logic, first: Cell, random: Random, check: Check = never_cancel
) -> Mask:
    grid, clear = shape.grid, kept_clear(shape, Deal.NO_GUESS, first)
    spend = pass_counter(grid, Budget(min(_STEPS_PER_CELL * grid.area, _MOST_STEPS), check))
    if logic is Logic.DEEP:
        boards = _built(shape, first, clear, random, spend)
    else:
        boards = _drawn_then_repaired(shape, first, clear, random, spend, logic is Logic.TRICKY)
    if not _is_hopeless(shape, logic, first):
        with suppress(TooHardError):
            return next(bombs for bombs in boards if has_grade(grid, bombs, first, logic, spend))
        if logic is Logic.SIMPLE and (bombs := carved(shape, first, random, check)):
            return bombs
    raise GradeError(_not_found(logic, shape=str(shape), cell=grid.name(first)))


def _not_found(logic: Logic, **values: str) -> str:
    if logic is Logic.SIMPLE:
        # Translators: {shape} is such as 9x9x10, and {cell} is the first cell that was played
        return tr(
            "No simple {shape} board was found from {cell}. Try another logic or board.", **values
        )
    if logic is Logic.TRICKY:
        return tr(
            "No tricky {shape} board was found from {cell}. Try another logic or board.", **values
        )
    return tr("No deep {shape} board was found from {cell}. Try another logic or board.", **values)


def _is_hopeless(shape: Shape, logic: Logic, first: Cell) -> bool:
    """Return whether there are plainly too few bombs, or too few safe cells, for the grade."""
    grid = shape.grid
    opens_whole = grid.area - shape.bombs in (1, grid.grow(1 << first).bit_count())
    is_walked_around = shape.bombs == 1 and min(shape.width, shape.height) > 3
    if logic is not Logic.SIMPLE and (opens_whole or is_walked_around):
        return True
    too_few_to_stop = logic is Logic.DEEP and shape.bombs < stops_for_deep(grid)
    return too_few_to_stop or must_need_a_guess(shape, first)


def _drawn_then_repaired(
    shape: Shape, first: Cell, clear: Mask, random: Random, spend: Spend, pairs: bool
) -> Iterator[Mask]:
    while True:
        for _ in range(_DRAWS if shape.grid.area <= _MOST_CELLS_TO_DRAW else 0):
            spend(_PASSES_PER_DRAW)
            yield scatter(shape, clear, random)
        yield repaired(shape, first, clear, random, spend, pairs)


def _built(shape: Shape, first: Cell, clear: Mask, random: Random, spend: Spend) -> Iterator[Mask]:
    wanted = stops_for_deep(shape.grid)
    while True:
        stop: tuple[Rehearsal, Mask] | None = (
            Rehearsal(shape.grid, scatter(shape, clear, random), first, spend),
            0,
        )
        for to_come in reversed(range(wanted)):
            stop = stop and _next_stop(*stop, clear, to_come * _ROOM_PER_STOP, random)
        if stop and (bombs := _finished(*stop, clear, random)):
            yield bombs


def _played_on(game: Rehearsal, proven: Mask, clear: Mask, random: Random) -> Rehearsal:
    """Play on from a stop, with the untouched bombs drawn again."""
    game.spend(_PASSES_PER_DRAW)
    trial, free = copy(game), _untouched(game, proven | clear)
    trial.bombs = game.bombs & ~free | sample(free, (game.bombs & free).bit_count(), random)
    trial.decide(proven)
    trial.play()
    return trial


def _untouched(game: Rehearsal, known: Mask) -> Mask:
    return game.undecided & ~game.grid.grow(game.revealed) & ~known


def _next_stop(
    game: Rehearsal, proven: Mask, clear: Mask, room: int, random: Random
) -> tuple[Rehearsal, Mask] | None:
    """Return the game at that stop, and what deeper logic proves there."""
    for _ in range(_TRIES_FOR_A_STOP):
        trial = _played_on(game, proven, clear, random)
        if (
            not trial.cleared
            and _untouched(trial, 0).bit_count() >= room
            and safe_by_search(trial) != 0
        ):
            found = certain(trial)
            if found.safe:
                return trial, (found.safe | found.bombs) & trial.undecided
    return None


def _finished(game: Rehearsal, proven: Mask, clear: Mask, random: Random) -> Mask | None:
    for _ in range(_TRIES_TO_FINISH):
        trial = _played_on(game, proven, clear, random)
        if trial.cleared:
            return trial.bombs
    return mended(trial, clear, random)
