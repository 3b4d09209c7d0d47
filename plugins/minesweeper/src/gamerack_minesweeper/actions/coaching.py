"""The actions that open the coach's pages."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from gamerack.api import CardBlock, Context, Refused, Reply, printable
from gamerack_minesweeper.coach.days import Days
from gamerack_minesweeper.coach.history import listing, totals, weeks
from gamerack_minesweeper.coach.history.looking_back import bring_in, look_back
from gamerack_minesweeper.coach.history.replay_files import replay_files
from gamerack_minesweeper.coach.pages.calendar import calendar_sheet
from gamerack_minesweeper.coach.pages.history import history_sheet
from gamerack_minesweeper.coach.pages.home import home_sheet
from gamerack_minesweeper.coach.pages.insights import insights_sheet
from gamerack_minesweeper.coach.pages.lessons import lessons_sheet
from gamerack_minesweeper.coach.pages.weeks import weeks_blocks
from gamerack_minesweeper.coach.training.next_step import read_profile
from gamerack_minesweeper.formats.boards import unquoted
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.state import AnyState

_MOST_NOTES = 5


def show_days(_: AnyState, __: str, context: Context) -> Reply:
    return Reply(
        sheet=calendar_sheet(Days(context.today(), context.attempts()), context.has_cursor)
    )


def show_home(_: AnyState, __: str, context: Context) -> Reply:
    unread = look_back("", context).unread
    return Reply(sheet=home_sheet(read_profile(context), context, unread))


def show_lessons(_: AnyState, __: str, context: Context) -> Reply:
    with suppress(Refused):  # lessons are no less use without their ticks
        return Reply(sheet=lessons_sheet(read_profile(context), context.has_cursor))
    return Reply(sheet=lessons_sheet(None, context.has_cursor))


def show_insights(_: AnyState, text: str, context: Context) -> Reply:
    found = look_back(text, context)
    answer, *pictures = weeks_blocks(context.memory().read(weeks.weeks_to_compare))
    better = CardBlock(
        title=tr("Am I getting better?"), blocks=[answer, *pictures * context.has_cursor]
    )
    sheet = insights_sheet(found, context.has_cursor)
    return Reply(sheet=replace(sheet, blocks=[*sheet.blocks, better]))


def show_history(_: AnyState, text: str, context: Context) -> Reply:
    """List every game. A folder's are listed now, and studied when the coach is next used."""
    notes: list[str] = []
    if text:
        bring_in(replay_files([unquoted(text)]), False, context, notes)
    totals.identify_stored_games(context)
    entries = context.memory().read(listing.entries)
    return Reply(sheet=history_sheet(entries, notes[:_MOST_NOTES], context.has_cursor))


def watch(_: AnyState, text: str, context: Context) -> Reply:
    memory, number = context.memory(), int(text) if text.isdecimal() and len(text) < 9 else 0
    if not 0 < number <= len(entries := memory.read(listing.entries)):
        raise Refused(
            # Translators: history and watch are typed, and stay English
            tr("Type history to list your games, then watch and a number from that list.")
        )
    if not (entry := entries[number - 1]).is_imported:
        return Reply(replay=memory.game(entry.source))
    for game in memory.games_in(Path(entry.source))[entry.place :][:1]:
        if memory.read(partial(listing.entry_for, game)) == entry:
            return Reply(replay=game)
    raise Refused(printable(tr("{file} no longer holds that game.", file=entry.source)))
