"""Cut a mistake out of its game, and make a puzzle of it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count, product
from typing import NamedTuple

from gamerack_minesweeper.board.grid import mask_of
from gamerack_minesweeper.coach.puzzles.cutouts import Cutout, rectangle_around
from gamerack_minesweeper.coach.puzzles.depths import DEEPEST, DEPTH, provable
from gamerack_minesweeper.coach.puzzles.patterns import Puzzle, as_puzzle
from gamerack_minesweeper.rules.state import State
from gamerack_minesweeper.solver.explaining.steps import Explanation, Pattern, clues_of
from gamerack_minesweeper.solver.odds.frontier import Check

_WIDEST_MARGIN = 3
_MARGINS = sorted(product((2, 1, 3), repeat=4), key=lambda sides: sum((n - 2) ** 2 for n in sides))
_MOST_CUTS = 40
_STEPS = 50_000  # a hard proof can take as many for each cut
_MOST_CELLS = 2500


class Mistake(NamedTuple):
    pattern: Pattern
    picture: str  # of a cutout, with its focus on the proof


def mistake_in(state: State, proof: Explanation) -> Mistake | None:
    """Cut a proof out of its game. None if that would take too much of a vast board."""
    grid, steps = state.grid, (*proof.hardest, *proof.arguments[-1])
    decided = mask_of(cell for step in steps for cell in step.decides)
    focus = decided | mask_of(clue.number for clue in clues_of(steps))
    needed = focus | mask_of(number for step in proof.steps for number in step.numbers)
    if any(step.total for step in proof.steps):
        needed = grid.full
    box = rectangle_around(grid, needed).grown([_WIDEST_MARGIN] * 4, grid)
    if box.area > _MOST_CELLS:
        return None
    cutout = Cutout(grid, state.bombs, state.revealed, 0, focus)
    return Mistake(proof.pattern, cutout.cut(box).picture)


def puzzle_of(mistake: Mistake, check: Check) -> Puzzle:
    """Make a puzzle of a mistake, from the cleanest cut in which the same cells can be proven."""
    whole, pattern = Cutout.of(mistake.picture), mistake.pattern
    grid = whole.grid
    inner = rectangle_around(grid, whole.focus)
    if pattern is Pattern.COUNT:  # then all that is still open to question belongs in it
        known = provable(whole.position, DEPTH[Pattern.SATISFIED])
        inner = rectangle_around(grid, whole.focus | grid.full & ~(whole.revealed | known.bombs))
    boxes = list(dict.fromkeys(inner.grown(margins, grid) for margins in _MARGINS))
    most = min(_MOST_CUTS, 1 + _MOST_CELLS // inner.area)  # a large cut is slow to count
    cuts = [whole.cut(box).opened() for box in boxes[:most]]
    if clean := next(_made(as_puzzle, cuts, pattern, check), None):
        return clean
    if fair := list(_made(_as_it_stands, cuts, pattern, check)):
        fair.sort(key=lambda one: one.safe.bit_count())
        plain = (one for one in fair if _no_deeper(one, check) == one)
        return next(plain, None) or _no_deeper(fair[0], check)
    return _no_deeper(_as_it_stands(_with_the_rim_covered(whole), pattern, check), check)


class _TooLongError(Exception):
    """Unlike TooHardError, which the solver takes for its own, this stops all work."""


def _made(
    make: Callable[[Cutout, Pattern, Check], Puzzle | None],
    cuts: list[Cutout],
    pattern: Pattern,
    check: Check,
) -> Iterator[Puzzle]:
    """Yield the puzzles about the mistake that cuts make, within one work limit for them all."""
    steps = count()

    def step() -> None:
        check()
        if next(steps) > _STEPS:
            raise _TooLongError

    with suppress(_TooLongError):
        for cut in cuts:
            if cut.bombs and (puzzle := make(cut, pattern, step)) and _is_about_the_focus(puzzle):
                yield puzzle


def _is_about_the_focus(puzzle: Puzzle) -> bool:
    """Return whether a puzzle asks for the cells of the mistake, and can be got wrong."""
    cutout, flagging = puzzle.cutout, puzzle.is_flagging
    goal = puzzle.bombs if flagging else puzzle.safe
    others = cutout.grid.full & ~(cutout.revealed | cutout.flags | goal)
    return bool((goal if flagging else goal | puzzle.bombs) & cutout.focus and others)


def _as_it_stands(cutout: Cutout, pattern: Pattern, check: Check) -> Puzzle:
    position = cutout.position
    flags = provable(position, DEPTH[Pattern.FULL]).bombs & ~cutout.focus
    safe, bombs, _ = provable(position, DEEPEST, check)
    return Puzzle(pattern, cutout._replace(flags=flags), safe, bombs & ~flags)


def _no_deeper(puzzle: Puzzle, check: Check) -> Puzzle:
    """Ask only for the cells that the mistake's own pattern finds, as others may be untaught."""
    depth = max(DEPTH[Pattern(puzzle.pattern)], DEPTH[Pattern.SATISFIED])
    found = provable(puzzle.cutout.position, depth, check)
    if puzzle.is_flagging and (bombs := found.bombs & puzzle.bombs) & puzzle.cutout.focus:
        puzzle = puzzle._replace(bombs=bombs)
    return puzzle._replace(safe=found.safe or puzzle.safe)


def _with_the_rim_covered(cutout: Cutout) -> Cutout:
    """Cover each blank that cutting left beside hidden cells, as it could open the answer."""
    grid = cutout.grid
    blanks = grid.blanks(cutout.bombs) & grid.grow(grid.full ^ cutout.revealed)
    return cutout._replace(revealed=cutout.revealed & ~blanks)
