"""The list of lessons, with those that are done."""

from gamerack.api import ColumnsBlock, Context, Item, ListBlock, PictureBlock, Sheet, Tone
from gamerack_minesweeper.coach.lessons.course import LESSONS
from gamerack_minesweeper.coach.lessons.parts import sketch_of
from gamerack_minesweeper.coach.training.lessons import first_undone, lessons_done, start_part
from gamerack_minesweeper.coach.training.next_step import lesson_button
from gamerack_minesweeper.language import plural, tr, tr_in
from gamerack_minesweeper.rules.drill import start

_DONE = tr_in("lesson", "Done")


def lessons_sheet(context: Context) -> Sheet:
    done, items, lines = lessons_done(context), [], []
    for number, lesson in enumerate(LESSONS, 1):
        title, is_done = f"{number}. {lesson.title}", lesson in done
        value, tone = (f"\N{CHECK MARK} {_DONE}", Tone.GOOD) if is_done else ("", Tone.PLAIN)
        opens = lesson_button(lesson, title)
        items.append(Item(label=title, text=lesson.about, value=value, tone=tone, opens=opens))
        if is_done:
            # Translators: a lesson's title, and what it teaches.
            lines.append(tr("{title}: {about}. Done.", title=title, about=lesson.about))
        else:
            # Translators: a lesson's title, and what it teaches.
            lines.append(tr("{title}: {about}.", title=title, about=lesson.about))
    following = first_undone(done)
    picture = PictureBlock(
        state=start(start_part(following, 0, context).setup or ""),
        overlay=sketch_of(following.parts[0], len(following.parts[0].slides) - 1),
        title=tr("Next: {lesson}", lesson=following.title),
    )
    listing = ListBlock(items=items, current=LESSONS.index(following))
    # Translators: lesson is typed, and stays English.
    ending = tr("Type lesson and a number.")
    return Sheet(
        title=plural(
            "Lessons: {count} of {total} done",
            "Lessons: {count} of {total} done",
            len(done),
            total=len(LESSONS),
        ),
        blocks=[ColumnsBlock(blocks=[listing, picture])],
        buttons=[lesson_button(following)],
        console_text="\n".join([tr("Lessons"), *(f"  {line}" for line in lines), ending]),
    )
