"""The coach's own page: one next step, today's work, the skills, and how they have changed."""

from gamerack.api import (
    Block,
    ChoiceBlock,
    Item,
    ListBlock,
    Sheet,
    Suggestion,
    TextBlock,
    TextStyle,
)
from gamerack_minesweeper.coach.lessons import course, harder
from gamerack_minesweeper.coach.lessons.parts import Lesson
from gamerack_minesweeper.coach.pages.insights import read_older, speed_blocks
from gamerack_minesweeper.coach.pages.lessons import HOW_TO_TAKE_A_LESSON
from gamerack_minesweeper.coach.pages.weeks import weeks_blocks
from gamerack_minesweeper.coach.puzzles.ratings import FIRST_RATING
from gamerack_minesweeper.coach.training.next_step import Profile, lesson_button, next_step
from gamerack_minesweeper.images import icon
from gamerack_minesweeper.language import plural, tr

_SKILLS = tr(
    "Skills. A rating starts from {rating}, and moves with each puzzle.", rating=FIRST_RATING
)


def home_sheet(standing: Profile, has_cursor: bool, unread: int = 0) -> Sheet:
    """Make the page. `unread` counts the older games that are still to be studied."""
    step = next_step(standing)
    skills = [_skill(standing, one, has_cursor) for one in course.LESSONS]
    change = speed_blocks(standing.insights, has_cursor)
    answer, *pictures = weeks_blocks(standing.weeks)
    pages: dict[str, list[Block]] = {
        tr("Skills"): [ListBlock(title=_SKILLS, items=skills)]
        if has_cursor
        else [ListBlock(items=skills), TextBlock(text=HOW_TO_TAKE_A_LESSON)],
        tr("Am I getting better?"): [answer, *(pictures if has_cursor else []), *change],
    }
    return Sheet(
        title=tr("Coach"),
        icon=icon("coach"),
        blocks=[
            TextBlock(text=step.headline, style=TextStyle.LEAD),
            TextBlock(text=step.evidence, style=TextStyle.QUIET),
            ListBlock(title=tr("Today"), items=_today(standing, has_cursor)),
            ChoiceBlock(title=tr("Show"), options=pages),
        ],
        buttons=[
            step.button,
            Suggestion(label=tr("Insights"), word="insights"),
            Suggestion(label=tr("History"), word="history"),
            *read_older(unread),
        ],
    )


def _today(standing: Profile, has_cursor: bool) -> list[Item]:
    days, due = standing.days, len(standing.due)
    waiting = plural(
        "{count} of your mistakes is waiting.", "{count} of your mistakes are waiting.", due
    )
    puzzles = (
        waiting
        if due
        else tr("None of your mistakes is waiting. A set has five puzzles, at your level.")
    )
    work = [(tr("Puzzles"), puzzles, "puzzle"), (tr("Daily board"), days.headline, "days")]
    # The console names each in saying what to type.
    return [
        Item(label=label if has_cursor else "", text=text, opens=Suggestion(label=label, word=word))
        for label, text, word in work
    ]


def _skill(standing: Profile, lesson: Lesson, has_cursor: bool) -> Item:
    label = f"{course.number_of(lesson)}. {lesson.title}"
    is_done, trend = lesson in standing.lessons_done, _trend(standing, lesson)
    practice = None
    if _has_puzzles(lesson):
        practice = Suggestion(label=tr("Puzzles"), word="puzzle", argument=lesson.skill)
    elif lesson is harder.FEWER_CLICKS:
        practice = Suggestion(label=tr("Drills"), word="drill")
    if has_cursor:
        take = lesson_button(lesson, tr("Lesson") + " \N{CHECK MARK}" * is_done)
        rating, buttons = str(trend[-1]) if trend else "", [take, *filter(None, [practice])]
        return Item(label=label, text=lesson.about, value=rating, trend=trend, buttons=buttons)
    told = [tr("Lesson done.") if is_done else tr("Lesson not done yet.")]
    if trend:
        change = f"{trend[-1] - trend[0]:+}"
        # Translators: {change} is such as +25.
        told.append(tr("Rating {rating} ({change} lately).", rating=trend[-1], change=change))
    return Item(label=label, text=" ".join(told), opens=practice)


def _has_puzzles(lesson: Lesson) -> bool:
    """Return whether a skill is a lesson's own. Chording is a way to move, and has no logic."""
    return course.lesson_on(lesson.skill) is lesson


def _trend(standing: Profile, lesson: Lesson) -> list[int]:
    """List a skill's latest ratings. Empty if it has had no puzzle."""
    (points, count), tries = standing.ratings[lesson.skill], standing.tries[lesson.skill]
    if not count or not _has_puzzles(lesson):
        return []
    logged = [one.points for one in tries] or [round(points)]
    return logged if len(logged) > 1 and count > len(logged) else [FIRST_RATING, *logged]
