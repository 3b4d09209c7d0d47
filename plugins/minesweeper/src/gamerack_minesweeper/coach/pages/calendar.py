"""The daily board's page: today's state, the streak, and a calendar of the days gone by."""

from datetime import date, timedelta
from functools import partial

from gamerack.api import (
    Block,
    CalendarBlock,
    Item,
    ListBlock,
    Outcome,
    Sheet,
    Suggestion,
    TextBlock,
    TextStyle,
    Tone,
)
from gamerack_minesweeper.coach.days import Days, about, with_weekday
from gamerack_minesweeper.language import tr

_DAYS_LISTED = 14
_LOOKS: dict[Outcome | None, tuple[str, Tone]] = {
    Outcome.WON: ("\N{CHECK MARK}", Tone.GOOD),
    Outcome.LOST: ("\N{MULTIPLICATION X}", Tone.BAD),
    Outcome.PLAYING: ("\N{HORIZONTAL ELLIPSIS}", Tone.PLAIN),
    None: ("", Tone.PLAIN),
}


def calendar_sheet(days: Days, has_cursor: bool) -> Sheet:
    note = tr("Boards get harder from Monday to Sunday. A past day is practice.")
    blocks: list[Block] = [
        TextBlock(text=days.headline),
        *([TextBlock(text=days.to_share, style=TextStyle.TO_COPY)] if days.to_share else []),
        CalendarBlock(today=days.today, day=partial(_day, days)) if has_cursor else _played(days),
        TextBlock(text=note, style=TextStyle.QUIET),
    ]
    if not has_cursor:
        yesterday = days.today - timedelta(days=1)
        how = tr("For a past day, type daily and its date, such as {date}.", date=yesterday)
        blocks.append(TextBlock(text=how))
    # Translators: a button: today's board.
    label = tr("Play today's")
    if attempt := days.attempts.get(days.today.isoformat()):
        # Translators: a button: today's board.
        label = tr("Go on with today's") if attempt.can_resume else tr("Practise today's")
    return Sheet(
        title=tr("Daily board"), blocks=blocks, buttons=[Suggestion(label=label, word="daily")]
    )


def _played(days: Days) -> Block:
    """List the latest days that were played, for the console, where a whole calendar is long."""
    past = (days.today - timedelta(days=back) for back in range(1, _DAYS_LISTED))
    played = filter(days.outcome, past)
    return ListBlock(items=[Item(label=with_weekday(day), value=days.state(day)) for day in played])


def _day(days: Days, day: date) -> Item:
    mark, tone = _LOOKS[days.outcome(day)]
    return Item(
        label=f"{day.day}{mark}",
        # Translators: {board} is such as "a simple 9x9", and {state} such as "not played".
        text=tr(
            "{date}, {board}: {state}",
            date=with_weekday(day),
            board=about(day),
            state=days.state(day),
        ),
        tone=tone,
        opens=Suggestion(label=tr("Play"), word="daily", argument=day.isoformat()),
    )
