"""The actions that open the coach's pages."""

from contextlib import suppress

from gamerack.api import Context, Refused, Reply
from gamerack_minesweeper.coach.days import Days
from gamerack_minesweeper.coach.history import studies
from gamerack_minesweeper.coach.pages.calendar import calendar_sheet
from gamerack_minesweeper.coach.pages.home import home_sheet
from gamerack_minesweeper.coach.pages.lessons import lessons_sheet
from gamerack_minesweeper.coach.training.next_step import read_profile
from gamerack_minesweeper.rules.state import AnyState

_STUDIED_FIRST = 20  # games, before a screen shows anything


def show_days(_: AnyState, __: str, context: Context) -> Reply:
    return Reply(
        sheet=calendar_sheet(Days(context.today(), context.attempts()), context.has_cursor)
    )


def show_home(_: AnyState, __: str, context: Context) -> Reply:
    studies.catch_up(context, _STUDIED_FIRST if context.has_cursor else None)
    return Reply(sheet=home_sheet(read_profile(context), context))


def show_lessons(_: AnyState, text: str, context: Context) -> Reply:
    with suppress(Refused):  # lessons are no less use without their ticks
        return Reply(sheet=lessons_sheet(read_profile(context), context.has_cursor, bool(text)))
    return Reply(sheet=lessons_sheet(None, context.has_cursor, False))
