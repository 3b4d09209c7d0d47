"""An Elo rating for each skill, and the choice of puzzles that suit them.

A puzzle is an opponent of fixed strength. Solving it quickly wins more points than solving it
slowly, and the first few puzzles of a pattern move its rating further than later ones.
"""

from collections.abc import Container, Mapping
from math import exp, log10
from random import Random
from typing import Any, NamedTuple

from gamerack.api import Shelf
from gamerack_minesweeper.coach.puzzles.patterns import PLAINEST, SPAN
from gamerack_minesweeper.coach.skills import SKILLS
from gamerack_minesweeper.solver.explaining.steps import Pattern

FIRST_RATING = 900
SOLVE_RATE = 0.8
_EDGE = 400 * log10(SOLVE_RATE / (1 - SOLVE_RATE))  # over a puzzle, to solve it that often
_FIRST_K, _LAST_K, _SETTLING = 160, 48, 10
_SLOWEST, _QUICKEST = 0.5, 1.5  # what speed can make of a win's points
_FALLOFF = 40  # how quickly a pattern is dropped as its puzzles stop suiting
_HIGHEST = 5000  # far beyond what the hardest puzzle can give
FULL = 15  # solved puzzles fill a skill
_KEY, _LOG, _SOLVED = "ratings", "tries:", "solved:"
_LOGGED, _PROVISIONAL = 20, 4


class Rating(NamedTuple):
    points: float
    puzzles: int


class Try(NamedTuple):
    """One puzzle, as the log of a skill has it."""

    points: int  # the rating after it
    solved: bool


Ratings = Mapping[str, Rating]


def read(shelf: Shelf) -> dict[str, Rating]:
    stored = shelf.get(_KEY, {})
    return {skill: Rating(*stored.get(skill, (FIRST_RATING, 0))) for skill in SKILLS}


def latest_tries(shelf: Shelf, skill: str) -> list[Try]:
    return [Try(*one) for one in shelf.get(f"{_LOG}{skill}", [])]


def solved(shelf: Shelf, skill: str) -> int:
    """Count a skill's solved puzzles. That only ever grows, so it is what a learner is shown."""
    logged = sum(one.solved for one in latest_tries(shelf, skill))  # from before it was counted
    return int(shelf.get(f"{_SOLVED}{skill}", logged))


def fill(shelf: Shelf, skill: str, is_solved: bool) -> int:
    shelf.put(f"{_SOLVED}{skill}", count := solved(shelf, skill) + is_solved)
    return count


def suited(ratings: Ratings, skill: str) -> float:
    """Give the rating of a puzzle that suits. Until a skill has settled, the best stands for it."""
    rating = ratings[skill] if ratings[skill].puzzles >= _PROVISIONAL else max(ratings.values())
    return rating.points - _EDGE


def choose_pattern(ratings: Ratings, known: Container[str], random: Random) -> Pattern:
    def weight(pattern: Pattern) -> float:
        wanted, plainest = suited(ratings, pattern), PLAINEST[pattern]
        too_easy = 0 if plainest >= PLAINEST[Pattern.COUNT] else wanted - plainest - SPAN / 2
        return exp(-min(max(plainest - wanted, too_easy / 3, 0) / _FALLOFF, 30))

    patterns = [one for one in Pattern if one in known]
    return random.choices(patterns, [weight(one) for one in patterns])[0]


def par_ms(puzzle_rating: int, cells: int) -> float:
    return 2000 + 1500 * cells + 25 * max(puzzle_rating - min(PLAINEST.values()), 0)


def record(
    shelf: Shelf, skill: str, puzzle_rating: int, solved: bool, pace: float
) -> tuple[int, int]:
    """Move a rating for one puzzle, and return it before and after. `pace` is par over the time."""
    points, count = read(shelf)[skill]
    expected = 1 / (1 + 10 ** ((puzzle_rating - points) / 400))
    k = _LAST_K + (_FIRST_K - _LAST_K) * exp(-count / _SETTLING)
    speed = min(max(pace**0.5, _SLOWEST), _QUICKEST)
    after = points + k * ((1 - expected) * speed if solved else -expected)
    shelf.put(_KEY, shelf.get(_KEY, {}) | {str(skill): [round(after, 2), count + 1]})
    shelf.put(f"{_LOG}{skill}", [*latest_tries(shelf, skill), Try(round(after), solved)][-_LOGGED:])
    return round(points), round(after)


def sound_part(stored: dict[str, Any]) -> dict[str, Any]:
    """Leave out each stored rating that cannot be one."""

    def is_sound(value: object) -> bool:
        match value:
            case [int(points) | float(points), int(puzzles)]:
                return abs(points) < _HIGHEST and 0 <= puzzles < 10**9
        return False

    return {key: value for key, value in stored.items() if key in SKILLS and is_sound(value)}


def sound_tries(stored: list[Any]) -> list[Any]:
    return [[points, solved] for points, solved in stored if type(points) is int]
