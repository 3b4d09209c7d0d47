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
from gamerack_minesweeper.coach.speed.stretches import in_seconds
from gamerack_minesweeper.coach.training.coached import COACHED_GAME
from gamerack_minesweeper.coach.training.lessons import start_part
from gamerack_minesweeper.coach.training.next_step import (
    Profile,
    goal_button,
    lesson_button,
    next_step,
)
from gamerack_minesweeper.coach.training.path import GOALS, Standing
from gamerack_minesweeper.coach.training.wording import PUZZLES_IN_A_SET
from gamerack_minesweeper.language import plural, tr, tr_in
from gamerack_minesweeper.rules.drill import start


def home_sheet(profile: Profile, context: Context) -> Sheet:
    step = next_step(profile)
    following = profile.standing.next if step.button.word == "lesson" else None
    picture = (
        [_picture(following, context)]
        if isinstance(following, Lesson) and not context.in_console
        else []
    )
    lead = CardBlock(
        caption=tr("Next for you"),
        title=step.headline,
        blocks=[*picture, TextBlock(text=step.evidence, style=TextStyle.QUIET)],
        buttons=[step.button],
        tone=Tone.STRONG,
    )
    stages = [_stage(profile, at, context) for at in range(1, len(course.STAGES) + 1)]
    if profile.standing.next is None:
        told = tr("You have finished the whole course. Well done!")
        stages.insert(0, TextBlock(text=told, style=TextStyle.LEAD, tone=Tone.GOOD))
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


def _stage(profile: Profile, at: int, context: Context) -> Block:
    stage, standing, has_cursor = course.STAGES[at - 1], profile.standing, context.has_cursor

    def item(label: str, text: str, is_done: bool, is_next: bool, opens: Suggestion | None) -> Item:
        tone = Tone.GOOD if is_done else Tone.STRONG if is_next else Tone.PLAIN
        states = {Tone.GOOD: tr_in("lesson", "Done"), Tone.STRONG: tr_in("lesson", "Next")}
        return Item(label=label, text=text, value=states.get(tone, ""), tone=tone, opens=opens)

    items = [
        item(
            one.title if has_cursor else f"{course.number_of(one)}. {one.title}",
            _about(one, standing),
            one in standing.lessons,
            one is standing.next,
            lesson_button(one) if has_cursor else None,
        )
        for one in stage.lessons
    ]
    if at <= GOALS:
        goal = item(
            stage.goal,
            stage.about_the_goal,
            at in standing.goals,
            standing.next == at,
            goal_button(at),
        )
    else:
        text, is_met = stage.about_the_goal, False
        if profile.goal:
            text, is_met = (
                tr("Make {time} your usual time", time=in_seconds(profile.goal[0])),
                profile.goal[1],
            )
        goal = item(stage.goal, text, is_met, False, Suggestion(label=tr("Drills"), word="drill"))
    steps = [*items, *[goal] * (at <= GOALS)]  # the last goal moves on for ever
    done = sum(one.tone is Tone.GOOD for one in steps)
    # Translators: how many of a stage's steps are done.
    caption = tr("{done} of {total} done", done=done, total=len(steps))
    can_do = [TextBlock(text=stage.can_do, tone=Tone.GOOD)] * (
        at in standing.stages_done and any(one in standing.taken for one in stage.lessons)
    )
    if context.in_console:  # above its title, it would seem to be of the stage before
        caption, can_do = "", [TextBlock(text=caption), *can_do]
    title = tr("Stage {number}: {title}", number=at, title=stage.name)
    return CardBlock(
        title=title, caption=caption, blocks=[*can_do, PathBlock(items=items, goal=goal)]
    )


def _about(lesson: Lesson, standing: Standing) -> str:
    if lesson not in standing.lessons and standing.part_reached(lesson):
        return tr("You have begun this")
    if lesson in standing.taken or lesson not in standing.lessons:
        return lesson.about
    # Translators: under a lesson's name. A win on a large board lets the player skip it.
    return tr("Shown in your games") if lesson.key in standing.shown else tr("Skipped after a win")


def _today(profile: Profile) -> list[Block]:
    due = min(len(profile.due), PUZZLES_IN_A_SET)  # a backlog would only dishearten
    waiting = plural(
        "The next set begins with {count} puzzle from your own games.",
        "The next set begins with {count} puzzles from your own games.",
        due,
    )
    puzzles = waiting if due else tr("A set has five puzzles, on what you have learned.")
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
            (
                "",
                tr("Coached game"),
                tr("The coach stops you before a guess or a bomb, and shows you why."),
                COACHED_GAME,
            ),
        )
    ]
