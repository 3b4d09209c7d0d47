"""Start each part of a lesson: its own boards, then its puzzles, and perhaps a real game."""

from contextlib import suppress

from gamerack.api import Context, Refused, Reply
from gamerack_minesweeper.board.grid import Mask, mask_of
from gamerack_minesweeper.board.shape import parse_shape
from gamerack_minesweeper.coach.lessons import basics, course
from gamerack_minesweeper.coach.lessons.course import BY_KEY, LESSONS
from gamerack_minesweeper.coach.lessons.parts import Lesson, LessonPart
from gamerack_minesweeper.coach.puzzles.patterns import PLAINEST
from gamerack_minesweeper.coach.training.puzzles import begin, drill_for, puzzle_at, start_puzzle
from gamerack_minesweeper.dealing.scatter import Deal, Logic
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.drill import Aim, Drill, Results
from gamerack_minesweeper.rules.notation import setup_text
from gamerack_minesweeper.rules.state import AnyState, Terms, WinBy
from gamerack_minesweeper.solver.explaining.verdicts import SOUND_MARGIN
from gamerack_minesweeper.solver.odds.chances import odds


def start_lesson(_: AnyState, text: str, context: Context) -> Reply:
    if not text:
        return start_part(first_undone(lessons_done(context)), 0, context)
    named = BY_KEY | {str(course.number_of(lesson)): lesson for lesson in LESSONS}
    if (lesson := named.get(text.strip().lower())) is None:
        given, last = text[:40], len(LESSONS)
        raise Refused(
            tr('There is no lesson "{text}"; they run from 1 to {last}.', text=given, last=last)
        )
    return start_part(lesson, 0, context)


def lessons_done(context: Context) -> list[Lesson]:
    with suppress(Refused):  # lessons are no less use without their ticks
        return context.memory().read(course.lessons_done)
    return []


def first_undone(done: list[Lesson]) -> Lesson:
    return next((lesson for lesson in LESSONS if lesson not in done), LESSONS[0])


def start_part(lesson: Lesson, at: int, context: Context, earlier: Results = ()) -> Reply:
    """Start one of a lesson's own boards; or past those, the plainest puzzle of its skill."""
    if at < len(lesson.parts):
        part = lesson.parts[at]
        return begin(part.cutout, Drill(part.aim, _goal(part), lesson=lesson.key, part=at), context)
    puzzle = puzzle_at(lesson.skill, PLAINEST[lesson.skill], context)
    drill = drill_for(puzzle, asked=True)._replace(lesson=lesson.key, part=at, earlier=earlier)
    knows_flags = lesson is not basics.NUMBERS
    return begin(puzzle.cutout if knows_flags else puzzle.cutout._replace(flags=0), drill, context)


def start_game(lesson: Lesson, context: Context) -> Reply:
    start = tr(
        "This is a real game, and it never needs a guess. Start anywhere: the first cell is safe."
    )
    if context.has_cursor:
        # Translators: H is a key, the same in every language.
        stuck = tr("If you are stuck, press H.")
    else:
        stuck = tr("If you are stuck, type hint.")
    return Reply(setup=setup_text(_terms(lesson)), message=f"{start} {stuck}")


def start_after(lesson: Lesson, context: Context) -> Reply:
    """Start the next lesson; or after the last, a set of puzzles."""
    following = course.after(lesson)
    return start_part(following, 0, context) if following else start_puzzle("", context)


def lesson_played(terms: Terms) -> Lesson | None:
    """Find the lesson that ends in a game on these terms."""
    return next((lesson for lesson in LESSONS if lesson.game and terms == _terms(lesson)), None)


def _terms(lesson: Lesson) -> Terms:
    return Terms(parse_shape(lesson.game), Deal.NO_GUESS, WinBy.CLEARING, logic=Logic.SIMPLE)


def _goal(part: LessonPart) -> Mask:
    found = odds(part.cutout.position)
    if part.aim is Aim.GUESS:
        worst = min(found.chances.values()) + SOUND_MARGIN
        return mask_of(cell for cell, chance in found.chances.items() if chance <= worst)
    return {Aim.REVEAL: found.safe, Aim.FLAG: found.bombs}.get(part.aim, 0)
