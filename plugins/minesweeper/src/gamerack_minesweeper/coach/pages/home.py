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
from gamerack_minesweeper.coach.pages.insights import read_older
from gamerack_minesweeper.coach.pages.weeks import answer, weeks_blocks
from gamerack_minesweeper.coach.puzzles.ratings import FIRST_RATING
from gamerack_minesweeper.coach.training.next_step import Profile, lesson_button, next_step
from gamerack_minesweeper.images import icon
from gamerack_minesweeper.language import plural, tr

_SKILLS = tr(
    "Skills. A rating starts from {rating}, and moves with each puzzle.", rating=FIRST_RATING
)


def home_sheet(standing: Profile, unread: int = 0) -> Sheet:
    """Make the page. `unread` counts the older games that are still to be studied."""
    step = next_step(standing)
    skills = ListBlock(title=_SKILLS, items=[_skill(standing, one) for one in course.LESSONS])
    speed_text = [TextBlock(text=" ".join(standing.insights.speed))] * bool(standing.insights.speed)
    pages: dict[str, list[Block]] = {
        tr("Skills"): [skills],
        tr("Am I getting better?"): [*weeks_blocks(standing.weeks), *speed_text],
    }
    return Sheet(
        title=tr("Coach"),
        icon=icon("coach"),
        blocks=[
            TextBlock(text=step.headline, style=TextStyle.LEAD),
            TextBlock(text=step.evidence, style=TextStyle.QUIET),
            ListBlock(title=tr("Today"), items=_today(standing)),
            ChoiceBlock(title=tr("Show"), options=pages),
        ],
        buttons=[
            step.button,
            Suggestion(label=tr("Insights"), word="insights"),
            Suggestion(label=tr("History"), word="history"),
            *read_older(unread),
        ],
        console_text=home_text(standing),
    )


def home_text(standing: Profile) -> str:
    """Write the page as sentences, which suit a screen reader as well as the console."""
    step = next_step(standing)
    lines = [
        tr("Coach"),
        step.headline,
        step.evidence,
        # Translators: {button} is a button's label, such as "Solve puzzles".
        tr("{button}: type {command}.", button=step.button.label, command=step.command),
    ]
    lines.append(tr("Today"))
    for one in _today(standing):
        if one.opens:
            lines.append(f"  {one.text} {_how_to_open(one.opens.word)}")
    lines.append(tr("Skills"))
    for lesson in course.LESSONS:
        parts = [f"{course.number_of(lesson)}. {lesson.title}."]
        parts += [tr("Lesson done.")] if lesson in standing.lessons_done else []
        if trend := _trend(standing, lesson):
            rating, change = trend[-1], f"{trend[-1] - trend[0]:+}"
            # Translators: {change} is such as +25.
            parts.append(tr("Rating {rating} ({change} lately).", rating=rating, change=change))
        parts += [_how_to_open(f"puzzle {lesson.skill}")] if _has_puzzles(lesson) else []
        lines.append(f"  {' '.join(parts)}")
    # Translators: the second "lesson" is typed, and stays English.
    lines.append(tr("For a lesson, type lesson and its number."))
    return "\n".join(
        [
            *lines,
            tr("Am I getting better?"),
            *(f"  {one}" for one in (*answer(standing.weeks), *standing.insights.speed)),
        ]
    )


def _how_to_open(command: str) -> str:
    return tr("Type {command}.", command=command)


def _today(standing: Profile) -> list[Item]:
    days, due = standing.days, len(standing.due)
    waiting = plural(
        "{count} of your mistakes is waiting.", "{count} of your mistakes are waiting.", due
    )
    puzzles = (
        waiting
        if due
        else tr("None of your mistakes is waiting. A set has five puzzles, at your level.")
    )
    return [
        Item(
            label=tr("Puzzles"), text=puzzles, opens=Suggestion(label=tr("Puzzles"), word="puzzle")
        ),
        Item(
            label=tr("Daily board"),
            text=days.headline,
            opens=Suggestion(label=tr("Daily board"), word="days"),
        ),
    ]


def _skill(standing: Profile, lesson: Lesson) -> Item:
    number, is_done, trend = (
        course.number_of(lesson),
        lesson in standing.lessons_done,
        _trend(standing, lesson),
    )
    buttons = [lesson_button(lesson, tr("Lesson") + " \N{CHECK MARK}" * is_done)]
    if _has_puzzles(lesson):
        buttons.append(Suggestion(label=tr("Puzzles"), word="puzzle", argument=lesson.skill))
    elif lesson is harder.FEWER_CLICKS:
        buttons.append(Suggestion(label=tr("Drills"), word="drill"))
    return Item(
        label=f"{number}. {lesson.title}",
        text=lesson.about,
        value=str(trend[-1]) if trend else "",
        trend=trend,
        buttons=buttons,
    )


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
