"""The list of lessons, with those that are done."""

from gamerack.api import (
    Block,
    ColumnsBlock,
    Context,
    Item,
    ListBlock,
    PictureBlock,
    Sheet,
    TextBlock,
    Tone,
)
from gamerack_minesweeper.coach.lessons.course import LESSONS, number_of
from gamerack_minesweeper.coach.lessons.parts import Lesson, sketch_of
from gamerack_minesweeper.coach.training.lessons import first_undone, lessons_done, start_part
from gamerack_minesweeper.coach.training.next_step import lesson_button
from gamerack_minesweeper.language import plural, tr, tr_in
from gamerack_minesweeper.rules.drill import start

# Translators: the second "lesson" is typed, and stays English.
HOW_TO_TAKE_A_LESSON = tr("For a lesson, type lesson and its number.")
_DONE = tr_in("lesson", "Done")


def lessons_sheet(context: Context) -> Sheet:
    done = lessons_done(context)
    following = first_undone(done)
    items = [_item(lesson, lesson in done, context.has_cursor) for lesson in LESSONS]
    listing = ListBlock(items=items, current=LESSONS.index(following))
    blocks: list[Block] = [listing, TextBlock(text=HOW_TO_TAKE_A_LESSON)]
    if context.has_cursor:
        picture = PictureBlock(
            state=start(start_part(following, 0, context).setup or ""),
            overlay=sketch_of(following.parts[0], len(following.parts[0].slides) - 1),
            title=tr("Next: {lesson}", lesson=following.title),
        )
        blocks = [ColumnsBlock(blocks=[listing, picture])]
    title = plural(
        "Lessons: {count} of {total} done",
        "Lessons: {count} of {total} done",
        len(done),
        total=len(LESSONS),
    )
    return Sheet(title=title, blocks=blocks, buttons=[lesson_button(following)])


def _item(lesson: Lesson, is_done: bool, has_cursor: bool) -> Item:
    title = f"{number_of(lesson)}. {lesson.title}"
    mark = f"\N{CHECK MARK} {_DONE}" if has_cursor else _DONE
    return Item(
        label=title,
        text=lesson.about,
        value=mark if is_done else "",
        tone=Tone.GOOD if is_done else Tone.PLAIN,
        opens=lesson_button(lesson, title) if has_cursor else None,
    )
