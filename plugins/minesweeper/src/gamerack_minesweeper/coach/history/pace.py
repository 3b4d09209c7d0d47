"""How fast a player wins at each level, and which of their habits costs the most time.

In the game's store, `pace:LEVEL` holds the first wins and the latest, each as its date and a
`Pace`.
"""

from collections.abc import Sequence
from statistics import fmean, median
from typing import Any, NamedTuple

from gamerack.api import Replay, Shelf
from gamerack_minesweeper.board.layout import bbbv
from gamerack_minesweeper.coach.speed.savings import Saving, badly_chorded
from gamerack_minesweeper.coach.speed.stretches import (
    Click,
    in_seconds,
    stretches,
    time_spent,
    wasted_clicks,
)
from gamerack_minesweeper.coach.walkthrough import usual_gap
from gamerack_minesweeper.language import number, percent, plural, tr
from gamerack_minesweeper.rules.status import hall_label

FEWEST_WINS = 5
_KEPT = 50  # at each end
_SLOW = 3  # times the usual gap between moves


class Pace(NamedTuple):
    """One win. The times are in milliseconds."""

    time: int
    bbbv: int
    clicks: int
    looking: int
    moving: int
    wasted: int
    lost_clicks: int  # that better chording would have saved
    slow: int  # beyond the usual, in the moves that were slow


Wins = Sequence[tuple[str, Pace]]  # with their dates, the earliest first


def pace_of(replay: Replay, clicks: Sequence[Click], savings: Sequence[Saving]) -> Pace:
    final, usual, wasted = clicks[-1].after, usual_gap(replay), wasted_clicks(clicks)
    gaps = (
        end - begin
        for at, (begin, end) in enumerate(stretches(clicks, replay.time_ms))
        if at not in wasted
    )
    return Pace(
        replay.time_ms,
        bbbv(final.grid, final.bombs, final.grid.full),
        len(clicks),
        *time_spent(replay, clicks),
        sum(one.clicks for one in badly_chorded(savings)),
        round(sum(gap - usual for gap in gaps if gap > _SLOW * usual)),
    )


def add(shelf: Shelf, level: str, when: str, pace: Pace) -> None:
    key = f"pace:{level}"
    wins = sorted([*wins_in(shelf.get(key, [])), (when, pace)])
    del wins[_KEPT:-_KEPT]
    shelf.put(key, wins)


def wins_in(stored: list[Any]) -> list[tuple[str, Pace]]:
    """Read a level's wins. Raises ValueError or TypeError if they are damaged."""
    wins = [(when, Pace(*pace)) for when, pace in stored]
    if not all(isinstance(when, str) and min(pace[:3]) > 0 <= min(pace) for when, pace in wins):
        raise ValueError("it is not the pace of a win")
    return wins


def read(shelf: Shelf) -> dict[str, Wins]:
    return {key.removeprefix("pace:"): wins_in(one) for key, one in shelf.starting("pace:").items()}


def usual(shelf: Shelf, level: str) -> float | None:
    """Give the player's usual 3BV a second at a level, if they have won enough there."""
    latest = wins_in(shelf.get(f"pace:{level}", []))[-_KEPT:]
    speeds = [1000 * pace.bbbv / pace.time for _, pace in latest]
    return median(speeds) if len(speeds) >= FEWEST_WINS else None


def main_level(levels: dict[str, Wins]) -> str | None:
    """Find the level at which the player has spent most time winning lately."""
    enough = [level for level, wins in levels.items() if len(wins) >= FEWEST_WINS and "x" in level]
    return max(
        enough, key=lambda one: sum(pace.time for _, pace in levels[one][-_KEPT:]), default=None
    )


def advice(level: str, wins: Wins) -> str:
    """Say what would save the most seconds."""
    latest, name = [pace for _, pace in wins[-_KEPT:]], hall_label(level)
    costs = {
        "wasted": fmean(one.wasted for one in latest),
        "chords": fmean(one.lost_clicks * one.time / one.clicks for one in latest),
        "slow": fmean(one.slow for one in latest),
    }
    worst = max(costs, key=costs.__getitem__)
    values = {"time": in_seconds(costs[worst]), "level": name}
    return {
        # Translators: {level} is a level's name, uninflected.
        "wasted": tr(
            "You mostly win, so work on speed. Wasted clicks cost you about {time} a game on "
            "{level}.",
            **values,
        ),
        # Translators: {level} is a level's name, uninflected.
        "chords": tr(
            "You mostly win, so work on speed. Better chording would save you about {time} a game "
            "on {level}.",
            **values,
        ),
        # Translators: {level} is a level's name, uninflected.
        "slow": tr(
            "You mostly win, so work on speed. Your slowest moves cost you about {time} a game on "
            "{level}.",
            **values,
        ),
    }[worst]


def change(level: str, wins: Wins) -> list[str]:
    """Say how the first wins differ from the latest. Empty if there are too few."""
    if (count := min(len(wins) // 2, _KEPT)) < FEWEST_WINS:
        return []
    ends = [
        Pace(*map(sum, zip(*(pace for _, pace in half), strict=True)))
        for half in (wins[:count], wins[-count:])
    ]
    then, now = (in_seconds(one.time / count) for one in ends)
    rate_then, rate_now = (number(1000 * one.clicks / one.time, 2, grouped=False) for one in ends)
    work_then, work_now = (percent(one.bbbv / one.clicks) for one in ends)

    def change_in(part: str) -> dict[str, str]:
        before, after = (in_seconds(getattr(one, part) / count) for one in ends)
        return {"then": before, "now": after}

    return [
        # Translators: {level} is a level's name, uninflected. {then} and {now} are times.
        plural(
            "On {level}, your first {count} win took {then} on average, and your latest {now}.",
            "On {level}, your first {count} wins took {then} on average, and your latest {now}.",
            count,
            level=hall_label(level),
            then=then,
            now=now,
        ),
        tr(
            "Clicks a second went from {rate_then} to {rate_now}, "
            "and efficiency from {percent_then} to {percent_now}.",
            rate_then=rate_then,
            rate_now=rate_now,
            percent_then=work_then,
            percent_now=work_now,
        ),
        tr("The time spent looking for moves went from {then} to {now}.", **change_in("looking")),
        tr("The time spent moving the pointer went from {then} to {now}.", **change_in("moving")),
        tr("The time lost to wasted clicks went from {then} to {now}.", **change_in("wasted")),
    ]
