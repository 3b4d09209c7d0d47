"""How far a player has come along the course, and a word for each thing that is new.

In the game's store, `firsts` lists what has been done once: `goal:N`, `used:PATTERN`, `won:LEVEL`,
and `past:LESSON:N` for each of a lesson's boards, from 0.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from statistics import median
from typing import NamedTuple

from gamerack.api import Context, Played, Refused, Shelf
from gamerack_minesweeper.coach.history import studies
from gamerack_minesweeper.coach.history.pace import clean_wins
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.coach.lessons import course
from gamerack_minesweeper.coach.lessons.course import LESSONS, STAGES
from gamerack_minesweeper.coach.lessons.parts import Lesson
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.status import shape_of
from gamerack_minesweeper.solver.explaining.steps import Pattern

GOALS = 3  # the last stage has no end
_KEY = "firsts"
_AREAS = (200, 400)  # from which a board is as large as Intermediate, and as Expert
_SHOWN_AT = {2: LESSONS[:3], 3: LESSONS[:10]}  # the lessons that a win of that size stands for
_USES_TO_SHOW, _MISSES_ALLOWED = 5, 0.25
_WINS_FOR_A_GOAL, _GOAL = 5, 0.9


def past(lesson: Lesson, board: int) -> str:
    """Give the entry of `firsts` for one of a lesson's boards."""
    return f"past:{lesson.key}:{board}"


class Standing(NamedTuple):
    lessons: list[Lesson]  # that were taken, or shown in games
    goals: set[int]  # that were met, from 1
    firsts: set[str]
    taken: Sequence[Lesson] = ()
    shown: Collection[str] = ()  # the patterns that were found often enough in games

    @property
    def shown_firsts(self) -> set[str]:
        """What the games stand for. It is kept, so that a verdict need not wait to read them."""
        return {f"used:{one.skill}" for one in self.lessons if one not in self.taken}

    @property
    def skills(self) -> set[str]:
        """The skills that have been taught or used."""
        used = {one.removeprefix("used:") for one in self.firsts if one.startswith("used:")}
        return {Pattern.SATISFIED, *used, *(one.skill for one in self.lessons)}

    def has_met(self, skill: str) -> bool:
        """Say whether a skill's lesson has been done or begun, or the skill used in a game."""
        lesson = course.lesson_on(skill)
        is_taught = lesson in self.lessons or self.part_reached(lesson) > 0
        return is_taught or f"used:{skill}" in self.firsts

    def part_reached(self, lesson: Lesson) -> int:
        """Give the board at which an unfinished lesson goes on."""
        boards = range(len(lesson.parts) - 1) if lesson not in self.taken else ()
        return max((at + 1 for at in boards if past(lesson, at) in self.firsts), default=0)

    @property
    def stages_done(self) -> list[int]:
        return [
            at
            for at, stage in enumerate(STAGES, 1)
            if (at in self.goals or at > GOALS)
            and all(one in self.lessons for one in stage.lessons)
        ]

    @property
    def next(self) -> Lesson | int | None:
        """The first lesson that is not done, or the number of a goal that comes before it."""
        for at, stage in enumerate(STAGES, 1):
            if lesson := next((one for one in stage.lessons if one not in self.lessons), None):
                return lesson
            if at <= GOALS and at not in self.goals:
                return at
        return None


def read_standing(context: Context, in_games: bool = True) -> Standing:
    """Read where the player stands, if that can be done. What they showed `in_games` is slower."""
    games: Sequence[Played] = []
    with suppress(Refused):
        games = studies.latest(context.memory()) if in_games else []
    with suppress(Refused):
        return context.memory().read(lambda shelf: standing_of(games, shelf))
    return Standing([], set(), set())


def standing_of(games: Sequence[Played], shelf: Shelf) -> Standing:
    firsts, taken = set(shelf.get(_KEY, [])), course.lessons_done(shelf)
    largest = max((goal_of(one.hall) for one in clean_wins(games)), default=0)
    met = Tally.sum(tally for _, tally in studies.read(games, shelf)).patterns
    shown = {
        pattern
        for pattern, one in met.items()
        if one.seen - one.missed >= _USES_TO_SHOW and one.missed <= _MISSES_ALLOWED * one.seen
    }
    lessons = [
        one
        for one in LESSONS
        if one in (*taken, *_SHOWN_AT.get(largest, ())) or (one.key in shown and not one.game)
    ]
    highest = max([largest, *(at for at in range(GOALS + 1) if f"goal:{at}" in firsts)])
    return Standing(lessons, set(range(1, highest + 1)), firsts, taken, shown)


def goal_of(hall: str) -> int:
    """Number the goal that a win meets: 2 on a board as large as Intermediate, and 3 as Expert."""
    shape = shape_of(hall)
    return 1 + sum(shape.grid.area >= one for one in _AREAS) if shape else 0


def keep_what_is_shown(context: Context) -> Standing:
    """Read where the player stands, and store the skills that their games have shown."""
    standing = read_standing(context)
    with suppress(Refused):
        _note(context, standing)
    return standing


def advance(
    context: Context, lesson: Lesson | None = None, firsts: Collection[str] = ()
) -> list[str]:
    """Note a lesson or some firsts, and say which stages that has finished."""
    before = read_standing(context)
    _note(context, before, lesson, firsts)
    done = read_standing(context).stages_done
    if len(done) == len(STAGES) > len(before.stages_done):
        return [tr("You have finished the whole course. Well done!")]
    return [
        told
        for at in done
        if at not in before.stages_done
        for told in (tr("Stage {number} is done.", number=at), STAGES[at - 1].can_do)
    ]


def _note(
    context: Context, before: Standing, lesson: Lesson | None = None, firsts: Collection[str] = ()
) -> None:
    firsts = {*firsts, *before.shown_firsts}

    def note(shelf: Shelf) -> None:
        shelf.put(_KEY, sorted({*shelf.get(_KEY, []), *firsts}) or None)
        if lesson:
            course.mark_done(shelf, lesson)

    if lesson or not before.firsts.issuperset(firsts):
        context.memory().write(note)


def speed_goal(games: Sequence[Played]) -> tuple[int, bool] | None:
    """Set a time to beat at a level, a tenth under the usual; and say if the first such was met."""
    times = [one.time_ms for one in clean_wins(games)]
    if len(times) < _WINS_FOR_A_GOAL:
        return None
    first, latest = (_GOAL * median(some) for some in (times[:_WINS_FOR_A_GOAL], times[-20:]))
    return round(latest), min(times[_WINS_FOR_A_GOAL:], default=first) < first
