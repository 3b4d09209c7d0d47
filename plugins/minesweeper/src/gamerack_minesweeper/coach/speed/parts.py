"""The parts of a win's time, and which of them a player could best make up.

The time for each 3BV is the clicks for each 3BV, times the travel and the pauses for each click.
"""

from collections.abc import Sequence
from enum import StrEnum
from statistics import median
from typing import NamedTuple

from gamerack.api import Outcome, Replay, Suggestion, change
from gamerack_minesweeper.board.layout import bbbv
from gamerack_minesweeper.coach.speed.stretches import clicks_of, time_spent
from gamerack_minesweeper.coach.verdicts import LARGEST_JUDGED
from gamerack_minesweeper.language import number, tr
from gamerack_minesweeper.rules.state import State

FEWEST_WINS = 20
_WORTH_SAYING = 0.01  # of a game's time
LESS_TRAVEL = tr(
    "Finish the cells near the pointer before you cross the board. "
    "A win's review of speed draws your longest detour."
)


class Part(StrEnum):
    CLICKS = "clicks"
    TRAVEL = "travel"
    PAUSES = "pauses"


class Pace(NamedTuple):
    """One win. The times are in milliseconds."""

    time: int
    bbbv: int
    clicks: int
    moving: int
    looking: int

    def rate(self, part: Part) -> float:
        """Give the clicks for each 3BV, or the travel or the pauses from one click to the next."""
        if part is Part.CLICKS:
            return self.clicks / self.bbbv
        return (self.moving if part is Part.TRAVEL else self.looking) / max(self.clicks - 1, 1)


class Gap(NamedTuple):
    """How one part of some games falls behind that of others."""

    part: Part
    rate: float
    better: float
    ms: float  # that closing it would save in a game


class Advice(NamedTuple):
    gaps: list[Gap]  # the widest first
    part: Part | None  # that of the widest, if chance does not explain it
    wins: int
    is_of_late: bool = False  # older wins were left out, as the player's speed has changed


def pace_of(replay: Replay, states: Sequence[State]) -> Pace | None:
    """Measure a win. A game that is too large, or took no time, has no pace."""
    final = states[-1]
    if final.outcome is not Outcome.WON or not replay.time_ms or final.grid.area > LARGEST_JUDGED:
        return None
    clicks = clicks_of(replay, states)
    spent, work = time_spent(replay, clicks), bbbv(final.grid, final.bombs, final.grid.full)
    return Pace(replay.time_ms, work, len(clicks), spent.moving, spent.looking) if clicks else None


def gaps(paces: Sequence[Pace], better: Sequence[Pace]) -> list[Gap]:
    """Compare the usual game of some with that of others, part by part. The widest gap is first."""
    clicks, click_ms = (
        median(one.clicks for one in paces),
        median(one.time / one.clicks for one in paces),
    )
    found = []
    for part in Part:
        rate, other = (median(one.rate(part) for one in some) for some in (paces, better))
        ms = (
            (1 - other / rate) * clicks * click_ms
            if part is Part.CLICKS
            else (rate - other) * (clicks - 1)
        )
        found += [Gap(part, rate, other, ms)] if rate or other else []
    return sorted(found, key=lambda one: -one.ms)


def advice(paces: Sequence[Pace]) -> Advice | None:
    """Compare a player's usual win with their best quarter. The wins are given oldest first."""
    if 2 * len(paces) < FEWEST_WINS:
        return None
    given = len(paces)
    # The best quarter of a player who is improving is only their latest games.
    while len(paces) >= 2 * FEWEST_WINS and change([one.time / one.bbbv for one in paces]):
        paces = paces[len(paces) // 2 :]
    ordered = sorted(paces, key=lambda one: one.time / one.bbbv)
    widest, *_ = found = gaps(ordered, ordered[: len(ordered) // 4])
    rises = change([one.rate(widest.part) for one in ordered], looks=len(Part))
    is_sure = rises and rises[1] > rises[0] and is_worth_saying(widest.ms, ordered[0])
    return Advice(found, widest.part if is_sure else None, len(paces), len(paces) < given)


def is_worth_saying(ms: float, game: Pace) -> bool:
    return ms >= max(_WORTH_SAYING * game.time, 50)


def drill_button(advice: Advice) -> Suggestion | None:
    """Offer the drill for some advice. Travel has none, as a drill is too small to cross."""
    if advice.part in (None, Part.TRAVEL):
        return None
    return Suggestion(label=tr("Drill this"), word="drill", argument=str(advice.part))


def headline(advice: Advice) -> str:
    time = number(advice.gaps[0].ms / 1000, 1)
    # Translators: {time} always has a decimal, such as 2.5.
    return {
        Part.CLICKS: tr("Fewer clicks would save you {time} seconds a game.", time=time),
        Part.TRAVEL: tr("Less pointer travel would save you {time} seconds a game.", time=time),
        Part.PAUSES: tr("Shorter pauses would save you {time} seconds a game.", time=time),
        None: tr("No one habit sets your best games apart yet."),
    }[advice.part]
