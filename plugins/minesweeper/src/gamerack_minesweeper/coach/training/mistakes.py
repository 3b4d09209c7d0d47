"""Cut the moment of a mistake out of its game, and make a puzzle of it."""

from itertools import product
from typing import NamedTuple

from gamerack_minesweeper.board.grid import mask_of
from gamerack_minesweeper.coach.training.puzzles import Puzzle, as_puzzle
from gamerack_minesweeper.coach.training.reach import RUNG, TOP, reach
from gamerack_minesweeper.coach.training.scraps import Scrap, box_around
from gamerack_minesweeper.rules.state import State
from gamerack_minesweeper.solver.explaining.steps import Explanation, Pattern, clues_of

_WIDEST_MARGIN = 3
_MARGINS = sorted(product((2, 1, 3), repeat=4), key=lambda sides: sum((n - 2) ** 2 for n in sides))
_MOST_CUTS = 40
_MOST_CELLS = 2500


class Moment(NamedTuple):
    pattern: Pattern
    picture: str  # of a scrap, with its focus on the proof


def moment_of(state: State, proof: Explanation) -> Moment | None:
    """None if it would take more of a vast board than anyone would want as a puzzle."""
    grid, steps = state.grid, (*proof.hardest, *proof.arguments[-1])
    decided = mask_of(cell for step in steps for cell in step.decides)
    focus = decided | mask_of(clue.number for clue in clues_of(steps))
    needed = focus | mask_of(number for step in proof.steps for number in step.numbers)
    if any(step.total for step in proof.steps):
        needed = grid.full
    box = box_around(grid, needed).grown([_WIDEST_MARGIN] * 4, grid)
    if (box.bottom - box.top) * (box.right - box.left) > _MOST_CELLS:
        return None
    scrap = Scrap(grid, state.bombs, state.revealed, 0, focus)
    return Moment(proof.pattern, scrap.cut(box).picture)


def puzzle_of(moment: Moment) -> Puzzle:
    """The cleanest cut in which the same cells are still there to be proven."""
    whole, pattern = Scrap.of(moment.picture), moment.pattern
    grid = whole.grid
    inner = box_around(grid, whole.focus)
    if pattern is Pattern.COUNT:  # then all that is still open to question belongs in it
        known = reach(whole.position, RUNG[Pattern.SATISFIED])
        inner = box_around(grid, whole.focus | grid.full & ~(whole.revealed | known.bombs))
    boxes = list(dict.fromkeys(inner.grown(margins, grid) for margins in _MARGINS))[:_MOST_CUTS]
    cuts = [whole.cut(box).opened() for box in boxes]
    for cut in cuts:
        if (puzzle := as_puzzle(cut, pattern)) and _is_about_the_focus(puzzle):
            return puzzle
    rough = [_as_it_stands(cut, pattern) for cut in cuts if cut.bombs]
    fair = [one for one in rough if _is_about_the_focus(one)]
    if fair:
        return min(fair, key=lambda one: (not _within_reach(one), one.safe.bit_count()))
    return _as_it_stands(_with_the_rim_covered(whole), pattern)


def _is_about_the_focus(puzzle: Puzzle) -> bool:
    """And it can be got wrong."""
    scrap, flagging = puzzle.scrap, puzzle.is_flagging
    goal = puzzle.bombs if flagging else puzzle.safe
    others = scrap.grid.full & ~(scrap.revealed | scrap.flags | goal)
    return bool((goal if flagging else goal | puzzle.bombs) & scrap.focus and others)


def _as_it_stands(scrap: Scrap, pattern: Pattern) -> Puzzle:
    position = scrap.position
    flags = reach(position, RUNG[Pattern.FULL]).bombs & ~scrap.focus
    safe, bombs, _ = reach(position, TOP)
    return Puzzle(pattern, scrap._replace(flags=flags), safe, bombs & ~flags)


def _within_reach(puzzle: Puzzle) -> bool:
    rung = max(RUNG[puzzle.pattern], RUNG[Pattern.SATISFIED])
    return reach(puzzle.scrap.position, rung).safe == puzzle.safe


def _with_the_rim_covered(scrap: Scrap) -> Scrap:
    """Cutting can leave a blank beside hidden cells. Opening those could open the answer too."""
    grid = scrap.grid
    blanks = grid.blanks(scrap.bombs) & grid.grow(grid.full ^ scrap.revealed)
    return scrap._replace(revealed=scrap.revealed & ~blanks)
