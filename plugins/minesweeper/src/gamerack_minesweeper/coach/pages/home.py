"""The Learn place's first page: one next step, the course as a path, and today's work."""

from gamerack.api import (
    Block,
    CardBlock,
    Context,
    Item,
    PathBlock,
    PictureBlock,
    Sheet,
    Suggestion,
    TextBlock,
    TextStyle,
    Tone,
)
from gamerack_minesweeper.coach.lessons import course
from gamerack_minesweeper.coach.lessons.parts import Lesson, sketch_of
from gamerack_minesweeper.coach.pages.lessons import HOW_TO_TAKE_A_LESSON
from gamerack_minesweeper.coach.training.lessons import start_part
from gamerack_minesweeper.coach.training.next_step import Profile, lesson_button, next_step
from gamerack_minesweeper.language import plural, tr, tr_in
from gamerack_minesweeper.rules.drill import start


def home_sheet(profile: Profile, context: Context) -> Sheet:
    step = next_step(profile)
    following = (
        course.LESSONS[int(step.button.argument) - 1] if step.button.word == "lesson" else None
    )
    picture = [_picture(following, context)] if following and not context.in_console else []
    lead = CardBlock(
        caption=tr("Next for you"),
        title=step.headline,
        blocks=[*picture, TextBlock(text=step.evidence, style=TextStyle.QUIET)],
        buttons=[step.button],
        tone=Tone.STRONG,
    )
    stages = [
        _stage(profile, at, following, context.has_cursor) for at in range(len(course.STAGES))
    ]
    how = [] if context.has_cursor else [TextBlock(text=HOW_TO_TAKE_A_LESSON)]
    return Sheet(
        title=tr_in("place", "Learn"),
        blocks=[lead, *stages, *how],
        aside=_today(profile),
    )


def _picture(lesson: Lesson, context: Context) -> Block:
    state = start(start_part(lesson, 0, context).setup or "")
    overlay = sketch_of(lesson.parts[0], len(lesson.parts[0].slides) - 1)
    return PictureBlock(state=state, overlay=overlay, title=lesson.title)


def _stage(profile: Profile, at: int, following: Lesson | None, has_cursor: bool) -> Block:
    (name, lessons), items = course.STAGES[at], []
    for lesson in lessons:
        tone, state = Tone.PLAIN, ""
        if lesson in profile.lessons_done:
            tone, state = Tone.GOOD, tr_in("lesson", "Done")
        elif lesson is following:
            tone, state = Tone.STRONG, tr_in("lesson", "Next")
        label = lesson.title if has_cursor else f"{course.number_of(lesson)}. {lesson.title}"
        opens = lesson_button(lesson) if has_cursor else None
        items.append(Item(label=label, text=lesson.about, value=state, tone=tone, opens=opens))
    done = sum(one.tone is Tone.GOOD for one in items)
    # Translators: how many of a stage's lessons are done.
    caption = tr("{done} of {total} done", done=done, total=len(items))
    return CardBlock(title=name, caption=caption, blocks=[PathBlock(items=items)])


def _today(profile: Profile) -> list[Block]:
    due = len(profile.due)
    waiting = plural(
        "{count} of your mistakes is waiting.", "{count} of your mistakes are waiting.", due
    )
    puzzles = waiting if due else tr("A set has five puzzles, at your level.")
    return [
        CardBlock(
            caption=caption,
            title=title,
            blocks=[TextBlock(text=text, style=TextStyle.QUIET)],
            buttons=[button],
        )
        for caption, title, text, button in (
            (
                tr("Today"),
                tr("Daily board"),
                profile.days.headline,
                Suggestion(label=tr("Play"), word="daily"),
            ),
            ("", tr("Puzzles"), puzzles, Suggestion(label=tr("Practise"), word="puzzle")),
        )
    ]
