"""Deal a board of an exact grade, which needs each of its rules.

A deal uses only `random.random()` and what follows from clues, so a seed repeats it anywhere.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import comb
from random import Random

from gamerack.api import Refused
from gamerack_variants.board import Board, is_lawful, terms_of
from gamerack_variants.language import tr
from gamerack_variants.level import GRADES, Level
from gamerack_variants.prover import Prover, Step
from gamerack_variants.shape import each, mask

_TRIES, _FUSSY_TRIES = 2000, 30
_MOST_OPEN = 0.28  # of the safe cells, while fussy; then a half
_BLANKS = {"easy": 0.1, "medium": 0.4, "hard": 0.5}  # the share that begin as "?"
_HARD_STEPS = {"easy": 0, "medium": 2, "hard": 1}  # to look for, which a lower grade cannot take
_CHOICES = 30


def deal(level: Level, random: Random, check: Callable[[], None]) -> Board:
    for attempt in range(_TRIES):
        board = _with_every_number(level, _layout(level, random), random)
        most_open = board.safe.bit_count() * (_MOST_OPEN if attempt < _FUSSY_TRIES else 0.5)
        made = _graded(Prover(board, check), random, int(most_open))
        if made and _needs_its_rules(made, check):
            return made
    raise Refused(
        tr("No board was found for {level}. Try another size or grade.", level=level.label)
    )


def steps_of(board: Board, check: Callable[[], None]) -> Iterator[Step]:
    """Give the simplest step each time, until every safe cell is open."""
    prover, known = Prover(board, check), board.open
    while board.safe & ~known and (step := prover.next_step(known, GRADES[board.level.grade])):
        yield step
        known |= step.cells


def _shuffled(cells: int, random: Random) -> list[int]:
    return sorted(each(cells), key=lambda _: random.random())


def _layout(level: Level, random: Random) -> int:
    """Add bombs to an empty board, or take them from a full one, while the rules allow."""
    full, wanted = level.shape.full, round(level.shape.area * level.rules[-1].density)
    start = layout = full if is_lawful(level, full) else 0
    for cell in _shuffled(full, random) * 2:
        is_new = not (layout ^ start) >> cell & 1
        if is_new and layout.bit_count() != wanted and is_lawful(level, layout ^ 1 << cell):
            layout ^= 1 << cell
    return layout


def _with_every_number(level: Level, bombs: int, random: Random) -> Board:
    terms, numbers = terms_of(level), {}
    for cell in each(level.shape.full & ~bombs):
        near = terms.counted[cell] & bombs
        truth = near.bit_count() + (near & terms.doubled).bit_count()
        shown = [truth + error for error in terms.errors if truth + error >= 0]
        numbers[cell] = shown[int(random.random() * len(shown))]
    return Board(level, bombs, numbers, 0)


def _graded(prover: Prover, random: Random, most_open: int) -> Board | None:
    """Choose the open cells and the numbers that give a layout its grade, if that comes off."""
    board, most = prover.board, GRADES[prover.board.level.grade]
    opened, blank = _solve_with_help(prover, random, most_open)
    start = mask(opened)
    for cell in opened[:-1]:  # a later one may have made it needless
        if prover.reach(start ^ 1 << cell, ~blank, most, goal=1 << cell) >> cell & 1:
            start ^= 1 << cell
    if not opened or start.bit_count() > most_open:
        return None
    if most > GRADES["easy"] and not board.safe & ~prover.reach(
        start, ~blank, most - 2, fully=True
    ):
        return None
    numbers = {cell: one for cell, one in board.numbers.items() if not blank >> cell & 1}
    return replace(board, numbers=numbers, open=start)


def _solve_with_help(prover: Prover, random: Random, most_open: int) -> tuple[list[int], int]:
    """Solve from nothing. When stuck, give a "?" its number, or else open a cell at the start.

    Until the hard steps are found, prefer help that gives no easier one. Return the cells that
    were opened, or none if no step was hard; and those that still show "?".
    """
    board, grade = prover.board, prover.board.level.grade
    most, wanted = GRADES[grade], _HARD_STEPS[grade]
    blank = mask(one for one in each(board.safe) if random.random() < _BLANKS[grade])
    known, opened = 0, list[int]()
    while board.safe & ~(known := prover.reach(known, ~blank, most - 2 * bool(wanted))):
        clues = prover.at_hand(known) & ~blank
        if wanted and (found := prover.first(known, clues, most)):
            known, wanted = known | found, wanted - 1
            continue
        helps = _helps(board, known, blank, random)
        may_open = wanted == _HARD_STEPS[grade] and len(opened) < most_open * most / 5
        subtle = (
            cell
            for cell in helps[: _CHOICES * bool(wanted)]
            if (may_open or known >> cell & 1)
            and not any(board.clues[cell].settles(known & board.bombs, ~known & ~(1 << cell)))
            and not prover.first(known | 1 << cell, clues | 1 << cell, most - 2)
        )
        cell = next(subtle, helps[0])
        opened += [] if known >> cell & 1 else [cell]
        blank, known = blank & ~(1 << cell), known | 1 << cell
    return [] if wanted and wanted == _HARD_STEPS[grade] else opened, blank


def _helps(board: Board, known: int, blank: int, random: Random) -> list[int]:
    """List the cells whose numbers might get a stuck player going, the likeliest first."""
    hidden, edge = board.shape.full & ~known, 0
    for clue in board.clues_at(board.safe & known & ~blank):
        edge |= clue.cells & hidden

    def cost(cell: int) -> tuple[bool, bool, float]:
        clue, rest = board.clues[cell], hidden & ~(1 << cell)
        room = clue.count(rest)
        fillings = sum(comb(room, one) for one in clue.needs(known & board.bombs, rest))
        return (
            not room,
            not known >> cell & 1,
            fillings / 1.5 ** ((clue.cells & rest).bit_count() + (clue.cells & edge).bit_count()),
        )

    return sorted(_shuffled(board.safe & (blank | hidden), random), key=cost)


def _needs_its_rules(board: Board, check: Callable[[], None]) -> bool:
    """Say whether no rule could be done without, with every clue that it has no part in."""
    for key in set(board.level.keys) - {"plain"}:
        other = replace(board, level=board.level.without(key))
        same = {
            cell: one
            for cell, one in board.numbers.items()
            if other.clues[cell] == board.clues[cell]
        }
        if not board.safe & ~Prover(replace(other, numbers=same), check).reach(
            board.open, -1, None, fully=True
        ):
            return False
    return True
