"""The lessons in their order, and which of them are done."""

from typing import NamedTuple

from gamerack.api import Shelf
from gamerack_minesweeper.coach.lessons import basics, harder, pairs
from gamerack_minesweeper.coach.lessons.parts import Lesson, LessonPart
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.drill import Drill

LESSONS = (
    *(basics.NUMBERS, basics.FLAGS, basics.CHORDS),
    *(pairs.ONE_ONE, pairs.ONE_TWO, pairs.ONE_TWO_ONE, pairs.ONE_TWO_TWO_ONE),
    *(harder.CHAINS, harder.COUNTING, harder.GUESSING, harder.FEWER_CLICKS),
)


class Stage(NamedTuple):
    name: str
    lessons: tuple[Lesson, ...]
    goal: str  # the game that ends it
    about_the_goal: str
    can_do: str  # once it is done


STAGES = (
    Stage(
        tr("First steps"),
        LESSONS[:3],
        tr("A first win"),
        tr("A small game with no guess"),
        tr("You can find bombs and safe cells, one number at a time."),
    ),
    Stage(
        tr("Two numbers together"),
        LESSONS[3:7],
        tr("Intermediate"),
        tr("Win one game"),
        tr("You can read the patterns that most games turn on."),
    ),
    Stage(
        tr("The whole board"),
        LESSONS[7:10],
        tr("Expert"),
        tr("Win one game"),
        tr("You can find a safe cell wherever there is one, and guess well where there is none."),
    ),
    Stage(
        tr("Speed"),
        LESSONS[10:],
        tr("Your own goal"),
        tr("Five wins at a level set it"),
        tr("You can tell when a chord pays."),
    ),
)
BY_KEY = {lesson.key: lesson for lesson in LESSONS}
PUZZLES_IN_A_LESSON = 3
_KEY = "lessons"


def number_of(lesson: Lesson) -> int:
    return LESSONS.index(lesson) + 1


def lesson_on(skill: str) -> Lesson:
    return next(lesson for lesson in LESSONS if lesson.skill == skill)


def part_of(drill: Drill) -> LessonPart:
    """Give the board of its lesson that a taught drill was made from."""
    return BY_KEY[drill.lesson].parts[drill.part]


def after(lesson: Lesson) -> Lesson | None:
    return next(iter(LESSONS[number_of(lesson) :]), None)


def lessons_done(shelf: Shelf) -> list[Lesson]:
    keys = shelf.get(_KEY, [])
    return [lesson for lesson in LESSONS if lesson.key in keys]


def mark_done(shelf: Shelf, lesson: Lesson) -> None:
    shelf.put(_KEY, sorted({*shelf.get(_KEY, []), lesson.key}))


def sound_part(stored: list[object]) -> list[str]:
    return [key for key in stored if isinstance(key, str)]
