"""The list of lessons, with those that are done, and how full each one's skill is."""

from gamerack.api import Block, Item, ListBlock, Sheet, Suggestion, TextBlock, TextStyle, Tone
from gamerack_minesweeper.coach.lessons import course, harder
from gamerack_minesweeper.coach.lessons.course import LESSONS, number_of
from gamerack_minesweeper.coach.lessons.parts import Lesson
from gamerack_minesweeper.coach.puzzles.ratings import FIRST_RATING, FULL
from gamerack_minesweeper.coach.training.next_step import Profile, lesson_button
from gamerack_minesweeper.language import plural, tr, tr_in

# Translators: the second "lesson" is typed, and stays English.
HOW_TO_TAKE_A_LESSON = tr("For a lesson, type lesson and its number.")
_DONE = tr_in("lesson", "Done")


def lessons_sheet(profile: Profile | None, has_cursor: bool, with_ratings: bool) -> Sheet:
    """Make the page. Where the store cannot be read, there is no profile."""
    done = profile.standing.lessons if profile else []
    following = next((one for one in LESSONS if one not in done), None)
    items = [_item(one, one in done, profile, has_cursor, with_ratings) for one in LESSONS]
    blocks: list[Block] = [ListBlock(items=items, current=following and LESSONS.index(following))]
    buttons = [
        lesson_button(following)
        if following
        else Suggestion(label=tr("Solve puzzles"), word="puzzle")
    ]
    if with_ratings:
        told = tr("A rating starts from {rating}, and moves with each puzzle.", rating=FIRST_RATING)
        blocks.append(TextBlock(text=told, style=TextStyle.QUIET))
    elif profile and any(one.puzzles for one in profile.ratings.values()):
        buttons.append(Suggestion(label=tr("Show the ratings"), word="lessons", argument="ratings"))
    blocks += [] if has_cursor else [TextBlock(text=HOW_TO_TAKE_A_LESSON)]
    title = plural(
        "Lessons: {count} of {total} done",
        "Lessons: {count} of {total} done",
        len(done),
        total=len(LESSONS),
    )
    return Sheet(title=title, blocks=blocks, buttons=buttons)


def _item(
    lesson: Lesson, is_done: bool, profile: Profile | None, has_cursor: bool, with_ratings: bool
) -> Item:
    ratings = _ratings(profile, lesson) if profile and with_ratings else []
    solved = (
        profile.solved[lesson.skill] if profile and course.lesson_on(lesson.skill) is lesson else 0
    )
    title, practice = f"{number_of(lesson)}. {lesson.title}", []
    if course.lesson_on(lesson.skill) is lesson:
        practice = [Suggestion(label=tr("Puzzles"), word="puzzle", argument=lesson.skill)]
    elif lesson is harder.FEWER_CLICKS:
        practice = [Suggestion(label=tr("Drills"), word="drill")]
    rating = [tr("Rating {rating}", rating=ratings[-1])] if ratings else []
    return Item(
        label=title,
        text=lesson.about,
        value=", ".join([*[_DONE] * is_done, *rating]),
        share=min(solved / FULL, 1) if solved and not with_ratings else None,
        trend=ratings,
        tone=Tone.GOOD if is_done else Tone.PLAIN,
        opens=lesson_button(lesson, title) if has_cursor else None,
        buttons=practice if has_cursor else [],
    )


def _ratings(profile: Profile, lesson: Lesson) -> list[int]:
    """List a skill's latest ratings. Chording is a way to move, so it has none of its own."""
    (points, count), tries = profile.ratings[lesson.skill], profile.tries[lesson.skill]
    if not count or course.lesson_on(lesson.skill) is not lesson:
        return []
    logged = [one.points for one in tries] or [round(points)]
    return logged if len(logged) > 1 and count > len(logged) else [FIRST_RATING, *logged]
