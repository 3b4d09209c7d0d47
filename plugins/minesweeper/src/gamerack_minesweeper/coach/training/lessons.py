"""Start each part of a lesson: its own boards, then its puzzles, and perhaps a real game."""

from contextlib import suppress

from gamerack.api import Context, Refused, Reply, Suggestion
from gamerack_minesweeper.board.grid import Mask, mask_of
from gamerack_minesweeper.board.shape import parse_shape
from gamerack_minesweeper.coach.lessons import basics, course
from gamerack_minesweeper.coach.lessons.course import BY_KEY, LESSONS
from gamerack_minesweeper.coach.lessons.parts import Lesson, LessonPart
from gamerack_minesweeper.coach.puzzles.patterns import PLAINEST
from gamerack_minesweeper.coach.training.path import GOALS, advance, past, read_standing
from gamerack_minesweeper.coach.training.puzzles import begin, drill_for, puzzle_at
from gamerack_minesweeper.dealing.scatter import Deal, Logic
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.drill import Aim, Drill, Results
from gamerack_minesweeper.rules.notation import setup_text
from gamerack_minesweeper.rules.state import GOAL, AnyState, Terms, WinBy
from gamerack_minesweeper.solver.explaining.verdicts import SOUND_MARGIN
from gamerack_minesweeper.solver.odds.chances import odds

SHORT, ON = " short", " on"
_GOAL_GAMES = {
    "1": (basics.CHORDS.game, Logic.SIMPLE),
    "2": ("16x16x40", Logic.TRICKY),
    "3": ("30x16x99", Logic.ANY),
}


def start_lesson(_: AnyState, text: str, context: Context) -> Reply:
    """Start a lesson, by default the path's next step. "short" is only its first two boards.

    On a screen, or with "on", it goes on from where it was left.
    """
    if not text:
        return start_step(read_standing(context).next, context)
    named = BY_KEY | {str(course.number_of(lesson)): lesson for lesson in LESSONS}
    asked = text.strip().lower()
    name = asked.removesuffix(SHORT).removesuffix(ON)
    if (lesson := named.get(name.strip())) is None:
        given, last = text[:40], len(LESSONS)
        raise Refused(
            tr('There is no lesson "{text}"; they run from 1 to {last}.', text=given, last=last)
        )
    if asked.endswith(SHORT):
        return start_part(lesson, 0, context, is_short=True)
    if context.has_cursor or asked.endswith(ON):
        return start_step(lesson, context)
    return start_part(lesson, 0, context)


def start_step(step: Lesson | int | None, context: Context) -> Reply:
    """Start a lesson or a stage's game; or at the end of the path, show it."""
    if step is None:
        return Reply(then=Suggestion(label="", word="coach"))
    if isinstance(step, int):
        return start_goal(str(step), context)
    return start_part(step, read_standing(context, in_games=False).part_reached(step), context)


def start_part(
    lesson: Lesson, at: int, context: Context, earlier: Results = (), is_short: bool = False
) -> Reply:
    """Start one of a lesson's own boards; or past those, the plainest puzzle of its skill."""
    if at < len(lesson.parts):
        if at:
            with suppress(Refused):  # then only the place is lost
                advance(context, firsts=[past(lesson, at - 1)])
        part = lesson.parts[at]
        drill = Drill(part.aim, _goal(part), lesson=lesson.key, part=at, is_short=is_short)
        return begin(part.cutout, drill, context)
    puzzle = puzzle_at(lesson.skill, PLAINEST[lesson.skill], context)
    drill = drill_for(puzzle, asked=True)._replace(lesson=lesson.key, part=at, earlier=earlier)
    knows_flags = lesson is not basics.NUMBERS
    return begin(puzzle.cutout if knows_flags else puzzle.cutout._replace(flags=0), drill, context)


def start_game(lesson: Lesson, context: Context) -> Reply:
    return _game(lesson.game, Logic.SIMPLE, lesson.key, context)


def start_goal(text: str, context: Context) -> Reply:
    """Start the game that ends a stage. It needs only what has been taught by then."""
    if text not in _GOAL_GAMES:
        # Translators: goal is typed, and stays English.
        raise Refused(tr("Type goal and the number of a stage, from 1 to 3."))
    return _game(*_GOAL_GAMES[text], f"{GOAL}{text}", context)


def _game(shape: str, logic: Logic, name: str, context: Context) -> Reply:
    start = tr(
        "Now a whole board, which never needs a guess. Start anywhere: the first cell is safe."
    )
    if context.has_cursor:
        # Translators: H is a key, the same in every language.
        stuck = tr("If you are stuck, press H.")
    else:
        stuck = tr("If you are stuck, type hint.")
    kept = [] if name.startswith(GOAL) else [tr("This game is not kept if you quit.")]
    terms = Terms(parse_shape(shape), Deal.NO_GUESS, WinBy.CLEARING, logic=logic, course=name)
    return Reply(setup=setup_text(terms), message=" ".join([start, stuck, *kept]))


def start_after(lesson: Lesson | None, context: Context) -> Reply:
    """Go on from a lesson, or with None from a stage's game. A lesson leads to the one after it."""
    standing = read_standing(context)
    for at, stage in enumerate(course.STAGES[:GOALS], 1):
        if lesson is stage.lessons[-1] and at not in standing.goals:
            return start_goal(str(at), context)
    return start_step(course.after(lesson) if lesson else standing.next, context)


def _goal(part: LessonPart) -> Mask:
    found = odds(part.cutout.position)
    if part.aim is Aim.GUESS:
        worst = min(found.chances.values()) + SOUND_MARGIN
        return mask_of(cell for cell, chance in found.chances.items() if chance <= worst)
    return {Aim.REVEAL: found.safe, Aim.FLAG: found.bombs}.get(part.aim, 0)
