"""Make puzzles, by cutting pieces out of games that the solver plays.

A piece is cut from around the frontier, and played on with everything simpler than the pattern. It
is a puzzle if the pattern is then the only way on, and reaches all that is provable. In a guessing
puzzle no cell is safe, and some cells are clearly the best guess.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Mask, first_cell, mask_of
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.coach.puzzles.cutouts import Cutout, Rectangle, rectangle_around
from gamerack_minesweeper.coach.puzzles.depths import DEEPEST, DEPTH, provable
from gamerack_minesweeper.coach.skills import GUESS
from gamerack_minesweeper.dealing.scatter import Deal, kept_clear, sample, scatter
from gamerack_minesweeper.solver.explaining.hints import Advice, Proof, hint
from gamerack_minesweeper.solver.explaining.patterns import pairs_and_walls
from gamerack_minesweeper.solver.explaining.steps import HARDNESS, Pattern, clues_of
from gamerack_minesweeper.solver.odds.chances import odds
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel
from gamerack_minesweeper.solver.reasoning.reasoner import Reasoner

# The rating of each pattern's plainest puzzle. Size, length and known bombs add up to SPAN.
PLAINEST: dict[str, int] = {
    Pattern.SATISFIED: 500,
    Pattern.FULL: 550,
    Pattern.ONE_ONE: 750,
    Pattern.ONE_TWO_ONE: 800,
    Pattern.ONE_TWO: 850,
    Pattern.ONE_TWO_TWO_ONE: 900,
    GUESS: 700,
    Pattern.COUNT: 1100,
    Pattern.CHAIN: 1150,
}
SPAN = 400
_GAME = Shape(20, 16, 66)  # as dense as Expert
_SIZES = ((5, 4), (6, 4), (6, 5), (7, 5), (8, 5), (8, 6), (9, 6), (9, 7))
# These are slow to find, and slower on the smallest boards, so the first that is found is taken.
_SMALLEST = {Pattern.ONE_TWO_ONE: 2, Pattern.ONE_TWO_TWO_ONE: 3, Pattern.CHAIN: 2}
_PAIRS = (DEPTH[Pattern.ONE_ONE], DEPTH[Pattern.ONE_TWO])
_CUTS_PER_PLACE = 3
_MOST_TO_FIND = 8
_MOST_STEPS = 8
_CLOSE_ENOUGH = 60
_CLEAR_GAP = 0.06  # from the best cells to the next
_ALIKE = 0.02  # among the best
_GUESSING_SIZES = _SIZES[:3]
_FEWEST_CELLS, _MOST_CELLS = 5, 16  # to choose from
_CANDIDATES = 3


class Puzzle(NamedTuple):
    pattern: str  # a skill's key
    cutout: Cutout
    safe: Mask
    bombs: Mask  # those that are provable, and not flagged
    rating: int = 0
    best: Mask = 0  # the guesses that solve a guessing puzzle

    @property
    def is_flagging(self) -> bool:
        return not self.safe or (self.pattern == Pattern.FULL and bool(self.bombs))


def puzzle_near(pattern: Pattern, rating: float, random: Random, check: Check) -> Puzzle:
    share = (rating - PLAINEST[pattern]) / SPAN
    smallest = _SMALLEST.get(pattern, 0)
    size = _SIZES[min(max(round(share * len(_SIZES)), smallest), len(_SIZES) - 1)]
    found: list[Puzzle] = []
    for puzzle in islice(puzzles(pattern, random, check, size), 1 if smallest else _CANDIDATES):
        found.append(puzzle)
        if abs(puzzle.rating - rating) <= _CLOSE_ENOUGH:
            break
    return min(found, key=lambda puzzle: abs(puzzle.rating - rating))


def puzzles(
    pattern: Pattern,
    random: Random,
    check: Check = never_cancel,
    size: tuple[int, int] | None = None,
) -> Iterator[Puzzle]:
    """Yield puzzles without end: one from each game, as a second could be much the same."""
    while True:
        check()
        cut = _pieces(pattern, size or _SIZES[_below(len(_SIZES), random)], random)
        found = (as_puzzle(piece, pattern, check) for piece in cut)
        yield from islice(filter(_is_pleasant, filter(None, found)), 1)


def _pieces(pattern: Pattern, size: tuple[int, int], random: Random) -> Iterator[Cutout]:
    """Yield pieces of one game, cut where the pattern is likely to be needed."""
    for game, places in _places(pattern, random):
        for place in places * _CUTS_PER_PLACE:
            yield game.cut(_box(game, place, *size, random)).opened()


def as_puzzle(cutout: Cutout, pattern: Pattern, check: Check) -> Puzzle | None:
    """Play a cutout on until nothing simpler than the pattern is left, if that makes a puzzle."""
    if not cutout.bombs or not cutout.revealed:
        return None
    depth = DEPTH[pattern]
    cutout = _played_out(cutout, depth - 1 if depth else DEPTH[Pattern.SATISFIED], check)
    cutout = cutout if depth else cutout._replace(flags=0)
    position = cutout.position
    found = provable(position, depth, check)
    if not (found.safe if depth else found.bombs):
        return None
    if depth in _PAIRS and max(found.pairs, key=HARDNESS.__getitem__) is not pattern:
        return None
    if depth < DEEPEST and found[:2] != provable(position, DEEPEST, check)[:2]:
        return None
    puzzle = Puzzle(pattern, cutout, found.safe, found.bombs & ~cutout.flags)
    if not depth:
        return _rated(puzzle, steps=1, reduced=False)
    proof = hint(position, check=check)
    assert isinstance(proof, Proof)
    explanation = proof.explanation
    if explanation.pattern is not pattern or len(explanation.steps) > _MOST_STEPS:
        return None
    reduced = depth > 1 and any(clue.counted for clue in clues_of(explanation.hardest))
    return _rated(puzzle, len(explanation.steps), reduced)


def _played_out(cutout: Cutout, depth: int, check: Check) -> Cutout:
    """Reveal all that logic up to this depth reveals, and flag the bombs that it finds."""
    while True:
        check()
        position = cutout.position
        found = provable(position, min(depth, DEPTH[Pattern.SATISFIED]))
        if not found.safe and depth > DEPTH[Pattern.SATISFIED]:
            found = provable(position, depth, check)
        if not found.safe:
            return cutout._replace(flags=found.bombs)
        cutout = cutout.opened(found.safe)


def _rated(puzzle: Puzzle, steps: int, reduced: bool) -> Puzzle:
    to_find = (puzzle.safe or puzzle.bombs).bit_count()
    extra = (
        5 * (puzzle.cutout.grid.area - 20) + 12 * (to_find - 1) + 20 * (steps - 1) + 60 * reduced
    )
    return puzzle._replace(rating=PLAINEST[puzzle.pattern] + min(max(extra, 0), SPAN))


def _is_pleasant(puzzle: Puzzle) -> bool:
    """Return whether a puzzle has not too much to click, and has cells that must not be clicked."""
    cutout = puzzle.cutout
    goal = puzzle.safe or puzzle.bombs
    others = cutout.grid.full & ~(cutout.revealed | cutout.flags | goal)
    roomy = 4 * cutout.revealed.bit_count() >= cutout.grid.area
    return goal.bit_count() <= _MOST_TO_FIND and others.bit_count() >= 2 and roomy


def _places(pattern: Pattern, random: Random) -> Iterator[tuple[Cutout, list[Mask]]]:
    """Yield the positions of one game, each with some cells that are worth cutting around."""
    grid, depth = _GAME.grid, DEPTH[pattern]
    first = first_cell(sample(grid.full, 1, random))
    bombs = scatter(_GAME, kept_clear(_GAME, Deal.OPENING, first), random)
    game = Cutout(grid, bombs, 0).opened(1 << first)
    while edge := grid.grow(game.revealed) & ~(game.revealed | bombs):
        position = game.position
        safe, known, _ = provable(position, DEPTH[Pattern.SATISFIED])
        if depth in _PAIRS and not safe:
            reasoner = Reasoner.of(position, never_cancel, 0, known)
            arguments = pairs_and_walls(reasoner.by_two(), reasoner.clues, grid.stride)
            lines = [clues_of(one) for one in arguments if one[-1].pattern is pattern]
            yield game, [mask_of(clue.number for clue in line) for line in lines]
            safe = mask_of(cell for one in arguments for step in one for cell in step.safe)
        elif depth not in _PAIRS and (pattern is Pattern.SATISFIED or not safe):
            yield game, [sample(safe or edge, 1, random) for _ in range(2)]
        game = game.opened(safe or sample(edge, 1, random))


def _box(game: Cutout, place: Mask, width: int, height: int, random: Random) -> Rectangle:
    inner = rectangle_around(game.grid, place).grown((1, 1, 1, 1), game.grid)

    def span(start: int, stop: int, size: int, limit: int) -> tuple[int, int]:
        size = max(size, stop - start)
        begin = min(max(start - _below(size - (stop - start) + 1, random), 0), limit - size)
        return begin, begin + size

    top, bottom = span(inner.top, inner.bottom, height, game.grid.height)
    left, right = span(inner.left, inner.right, width, game.grid.width)
    return Rectangle(top, left, bottom, right)


def _below(limit: int, random: Random) -> int:
    return int(random.random() * limit)


def guessing_puzzles(random: Random, check: Check = never_cancel) -> Iterator[Puzzle]:
    """Yield guessing puzzles without end, one from each game."""
    while True:
        check()
        size = _GUESSING_SIZES[_below(len(_GUESSING_SIZES), random)]
        found = (_as_a_guess(piece, check) for piece in _pieces(Pattern.COUNT, size, random))
        yield from islice(filter(None, found), 1)


def guessing_puzzle_near(rating: float, random: Random, check: Check) -> Puzzle:
    found = islice(guessing_puzzles(random, check), _CANDIDATES)
    return min(found, key=lambda puzzle: abs(puzzle.rating - rating))


def _as_a_guess(cutout: Cutout, check: Check) -> Puzzle | None:
    if not cutout.bombs or not cutout.revealed:
        return None
    cutout = _played_out(cutout, DEEPEST, check)
    found = odds(cutout.position, check)
    chances = {cell: chance for cell, chance in found.chances.items() if chance < 1}
    if not _FEWEST_CELLS <= len(chances) <= _MOST_CELLS:
        return None
    lowest = min(chances.values())
    best = {cell for cell, chance in chances.items() if chance <= lowest + _ALIKE}
    if 2 * len(best) > len(chances):  # then a cell picked blindly would mostly do
        return None
    gap = min(chances[cell] for cell in chances.keys() - best) - max(map(chances.__getitem__, best))
    if gap < _CLEAR_GAP:
        return None
    advice = hint(cutout.position, check=check)
    if not (isinstance(advice, Advice) and advice.cell in best):
        return None
    rating = PLAINEST[GUESS] + min(round(SPAN * _CLEAR_GAP / gap), SPAN)  # a close call is harder
    return Puzzle(GUESS, cutout, 0, 0, rating, mask_of(best))
