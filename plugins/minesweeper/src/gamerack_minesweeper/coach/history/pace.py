"""Where the time of a player's wins goes, and which part of it they could best make up.

The time for each 3BV is the clicks for each 3BV, times the travel and the pauses for each click.
In the game's store, `paced:ID` holds a win's `Pace`.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import partial
from statistics import median
from typing import NamedTuple

from gamerack.api import Context, Outcome, Played, Refused, Replay, Shelf, change
from gamerack_minesweeper.board.layout import bbbv
from gamerack_minesweeper.coach.speed.stretches import clicks_of, time_spent
from gamerack_minesweeper.coach.verdicts import LARGEST_JUDGED
from gamerack_minesweeper.coach.walkthrough import all_states
from gamerack_minesweeper.rules.figures import NO_FLAGS, uses_flags
from gamerack_minesweeper.rules.state import State

FEWEST_WINS, LATEST = 20, 200
_KEY = "paced:"
_WORTH_SAYING = 0.01  # of a game's time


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


def pace_of(replay: Replay, states: Sequence[State]) -> Pace | None:
    """Measure a win. A game that is too large, or took no time, has no pace."""
    final = states[-1]
    if final.outcome is not Outcome.WON or not replay.time_ms or final.grid.area > LARGEST_JUDGED:
        return None
    clicks = clicks_of(replay, states)
    spent, work = time_spent(replay, clicks), bbbv(final.grid, final.bombs, final.grid.full)
    return Pace(replay.time_ms, work, len(clicks), spent.moving, spent.looking) if clicks else None


def clean_wins(games: Sequence[Played]) -> list[Played]:
    return [one for one in games if one.result == "won" and not one.assisted and one.time_ms]


def is_without_flags(game: Played) -> bool:
    return bool(game.figures.get(NO_FLAGS.key))


def alike(games: Sequence[Played], without_flags: bool | None = None) -> list[Played]:
    """Choose the latest wins of one style: by default, that of most of the last twenty.

    There are none unless the level has twenty wins, and half as many in that style.
    """
    wins = clean_wins(games)
    if without_flags is None:
        without_flags = 2 * sum(map(is_without_flags, wins[-FEWEST_WINS:])) > FEWEST_WINS
    same = [one for one in wins if is_without_flags(one) == without_flags][-LATEST:]
    return same if min(len(wins), 2 * len(same)) >= FEWEST_WINS else []


def paces_of(games: Sequence[Played], context: Context) -> list[Pace]:
    """Read some wins' paces, measuring any that have not been."""
    memory, fresh = context.memory(), dict[str, Pace | None]()
    known = memory.read(lambda shelf: {one.id: shelf.get(_KEY + one.id) for one in games})
    try:
        for id in (id for id, stored in known.items() if stored is None):
            with suppress(Refused):
                replay = memory.game(id)
                known[id] = fresh[id] = pace_of(replay, all_states(replay, context.check))
    finally:
        if fresh:
            memory.write(partial(keep, fresh))
    return [Pace(*one) for one in known.values() if one]


def keep(paces: Mapping[str, Pace | None], shelf: Shelf) -> None:
    for id, pace in paces.items():
        shelf.put(_KEY + id, pace or [])


def check(stored: list[int]) -> None:
    if stored and not (min(Pace(*stored)[:3]) > 0 <= min(stored) and max(stored) < 10**12):
        raise ValueError("it is not the pace of a win")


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
            else (rate - other) * clicks
        )
        found += [Gap(part, rate, other, ms)] if rate or other else []
    return sorted(found, key=lambda one: -one.ms)


def advice(paces: Sequence[Pace]) -> Advice | None:
    """Compare a player's usual win with their best quarter."""
    if 2 * len(paces) < FEWEST_WINS:
        return None
    ordered = sorted(paces, key=lambda one: one.time / one.bbbv)
    widest, *_ = found = gaps(ordered, ordered[: len(ordered) // 4])
    rises = change([one.rate(widest.part) for one in ordered], looks=len(Part))
    is_sure = rises and rises[1] > rises[0] and is_worth_saying(widest.ms, ordered[0])
    return Advice(found, widest.part if is_sure else None, len(paces))


def is_worth_saying(ms: float, game: Pace) -> bool:
    return ms >= max(_WORTH_SAYING * game.time, 50)


def usual_for(replay: Replay, hall: str, context: Context) -> list[Pace]:
    """Give the wins to compare a game with: none, if it is someone else's."""
    with suppress(Refused):
        memory = context.memory()
        if not replay.player or memory.players().get(replay.player):
            games, style = memory.history(hall, last=50 * LATEST), not uses_flags(replay)
            # An old game is compared with those up to its own day.
            then = [one for one in games if one.finished_at <= (replay.finished_at or "9")]
            return paces_of((alike(then, style) or alike(games, style))[-LATEST // 4 :], context)
    return []
