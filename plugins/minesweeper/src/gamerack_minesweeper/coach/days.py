"""The daily board as a player has it: today's state, the streak, and the days gone by."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from gamerack.api import Attempt, Context, Outcome, Refused, Reply
from gamerack_minesweeper import language
from gamerack_minesweeper.dealing.daily import WEEK, daily_board
from gamerack_minesweeper.dealing.scatter import Deal, Logic
from gamerack_minesweeper.language import narrowed, plural, tr, tr_in
from gamerack_minesweeper.rules.notation import setup_text
from gamerack_minesweeper.rules.state import Terms, WinBy

# For English only. `%A` would follow the system's locale, and not the player's language.
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class Days(NamedTuple):
    today: date
    attempts: Mapping[str, Attempt]  # by date

    def outcome(self, day: date) -> Outcome | None:
        attempt = self.attempts.get(day.isoformat())
        return attempt.outcome if attempt else None

    @property
    def streak(self) -> int:
        """Days won in a row. Today breaks it only once it is lost."""
        pending = self.outcome(self.today) in (None, Outcome.PLAYING)
        last = self.today - timedelta(days=pending)
        return next(n for n in count() if self.outcome(last - timedelta(days=n)) is not Outcome.WON)

    def state(self, day: date) -> str:
        attempt = self.attempts.get(day.isoformat())
        if attempt is None:
            # Translators: how a day's board stands, after a colon.
            return tr_in("daily board", "not played")
        if attempt.outcome is Outcome.LOST:
            return tr_in("daily board", "lost")
        if attempt.outcome is not Outcome.WON:
            return tr_in("daily board", "not finished")
        minutes, seconds = divmod(attempt.time_ms // 1000, 60)
        time = f"{minutes}:{seconds:02}"
        if attempt.assisted:
            return tr_in("daily board", "won in {time}, with help", time=time)
        return tr_in("daily board", "won in {time}", time=time)

    @property
    def headline(self) -> str:
        # Translators: {board} is such as "a simple 9x9", and {state} such as "not played".
        return plural(
            "Today's board, {board}: {state}. Streak: {count} day.",
            "Today's board, {board}: {state}. Streak: {count} days.",
            self.streak,
            count=self.streak,
            board=about(self.today),
            state=self.state(self.today),
        )

    @property
    def to_share(self) -> str:
        """A line on how today's board went, which gives none of it away. Empty until it is over."""
        if self.outcome(self.today) in (None, Outcome.PLAYING):
            return ""
        values = {"date": language.day(self.today), "state": self.state(self.today)}
        if self.streak > 1:
            # Translators: a line to share. {state} is such as "won in 1:05". {days} is a number.
            return tr(
                "Gamerack Minesweeper daily {date}: {state}, streak {days}",
                days=self.streak,
                **values,
            )
        # Translators: a line to share. {state} is such as "won in 1:05".
        return tr("Gamerack Minesweeper daily {date}: {state}", **values)


def about(day: date) -> str:
    shape, logic = WEEK[day.weekday()]
    size = f"{shape.width}x{shape.height}"
    return {
        # Translators: a board, by its grade of logic. It fills {board} in sentences, uninflected.
        Logic.SIMPLE: tr("a simple {size}", size=size),
        # Translators: a board, by its grade of logic. It fills {board} in sentences, uninflected.
        Logic.TRICKY: tr("a tricky {size}", size=size),
        # Translators: a board, by its grade of logic. It fills {board} in sentences, uninflected.
        Logic.DEEP: tr("a deep {size}", size=size),
    }[logic]


def with_weekday(day: date) -> str:
    return language.day(day, f"{_WEEKDAYS[day.weekday()]} {day}", "yMEd")


def _date_in(text: str) -> date:
    """Read a date as ISO writes it, or as the player's screens do. Raises ValueError."""
    numbers = re.findall("[0-9]+", text)
    if language.CATALOGUE.language == "en" or len(numbers) != 3 or max(map(len, numbers)) != 4:
        return date.fromisoformat(text)
    if len(numbers[0]) != 4:  # the year is last, and a sample tells which of the others is the day
        sample = language.day(date(2000, 11, 22))
        day_first = sample.index("22") < sample.index("11")
        numbers = numbers[::-1] if day_first else [numbers[2], *numbers[:2]]
    year, month, day = map(int, numbers)
    return date(year, month, day)


def parse_day(text: str, today: date) -> date:
    try:
        day = _date_in(narrowed(text).strip())
    except ValueError:
        refusal = tr(
            '"{text}" is not a date; write it as {example}.', text=text[:40], example=today
        )
        raise Refused(refusal) from None
    if day > today:
        raise Refused(tr("The board of {date} is not out yet.", date=language.day(day)))
    return day


def play(text: str, context: Context, playing: str) -> Reply:
    """Start the board of a date, or today's. `playing` is the date of the one in play, if any."""
    today = context.today()
    day = parse_day(text, today) if text else today
    attempt = context.attempts().get(day.isoformat())
    goes_on = bool(attempt and attempt.can_resume)
    if attempt and day == today and playing == day.isoformat():
        raise Refused(tr("You are playing today's board now."))
    if goes_on:
        counts = tr("You are back in your first attempt, which counts.")
    elif day != today:
        counts = tr("A past day is practice.")
    elif attempt:
        counts = tr("Your first attempt is the one that counts, so this is practice.")
    else:
        counts = tr("This first attempt counts.")
    shape, logic = WEEK[day.weekday()]
    terms = Terms(shape, Deal.NO_GUESS, WinBy.CLEARING, logic=logic, daily=day.isoformat())
    is_practice = not goes_on and (attempt is not None or day != today)
    # Translators: {date} has its weekday. {board} is such as "a simple 9x9".
    told = tr("The board of {date} is {board}.", date=with_weekday(day), board=about(day))
    return Reply(
        message=f"{told} {counts}",
        setup=setup_text(terms, daily_board(day, context.check), given=is_practice),
    )
