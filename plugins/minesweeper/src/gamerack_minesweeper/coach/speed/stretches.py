"""Share out a game's time among looking, moving and wasted clicks.

A stretch runs from one click to the next, and belongs to the click that ends it.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import pairwise
from math import hypot
from statistics import median
from typing import NamedTuple

from gamerack.api import Pointer, Replay
from gamerack_minesweeper.board.grid import UNITS, Cell, cells_of, mask_of
from gamerack_minesweeper.language import number, tr
from gamerack_minesweeper.rules.figures import first_counted, idle_clicks
from gamerack_minesweeper.rules.state import State

_TRAVELLING = 2 * UNITS / 1000  # two cells a second; anything slower is a drift
_SHORTEST_LEG_MS = 50  # over less, a tremor would pass for travel
_LONGEST_STEP_MS = 150  # with no point for longer, the pointer was still


class Click(NamedTuple):
    ms: int
    verb: str  # a move's; or for a click that did nothing, reveal, flag or chord
    number: int  # the index of its move, or else of the next
    states: Sequence[State]  # the whole game's; a large one's are too many for each to hold its own
    cell: Cell = 0
    flags: tuple[Cell, ...] = ()  # that it placed, or as a chord used
    has_lost: bool = False
    is_idle: bool = False

    @property
    def before(self) -> State:
        return self.states[self.number]

    @property
    def after(self) -> State:
        return self.states[self.number + (not self.is_idle)]


class TimeSpent(NamedTuple):
    looking: int
    moving: int
    wasted: int


def clicks_of(replay: Replay, states: Sequence[State]) -> list[Click]:
    """List a game's clicks, with those that did nothing. `states` are from `all_states`."""
    made = []
    for at, (before, after) in enumerate(pairwise(states)):
        (ms, move), cell, flags = replay.moves[at], after.last or 0, 0
        if (verb := move.partition(" ")[0]) == "chord":
            flags = before.grid.neighbours(cell) & before.flags
        elif verb in ("flag", "fill"):
            flags = after.flags ^ before.flags
        made.append(Click(ms, verb, at, states, cell, tuple(cells_of(flags)), bool(after.exploded)))
    times, idle = [click.ms for click in made], []
    for ms, verb in sorted(idle_clicks(replay)) if made else ():
        following = min(max(bisect_left(times, ms), 1), len(made) - 1)
        idle.append(Click(ms, verb, following, states, is_idle=True))
    clicks = merge(
        idle, made[first_counted(replay) :], key=lambda click: (click.number, not click.is_idle)
    )
    return [click for click in clicks if click.verb not in ("deal", "cheat", "stop")]


def chords_using(clicks: Sequence[Click]) -> dict[int, list[int]]:
    """For each click that placed a flag, list the chords that used it. Both go by their places."""
    standing: dict[Cell, int] = {}
    used: dict[int, list[int]] = {}
    for at, click in enumerate(clicks):
        if click.verb in ("flag", "fill") and not click.is_idle:
            standing |= dict.fromkeys(click.flags, at)
            used[at] = []
        elif click.verb == "chord" and not click.is_idle:
            for placed in {standing[cell] for cell in click.flags}:
                used[placed].append(at)
    return used


def wasted_clicks(clicks: Sequence[Click]) -> set[int]:
    """Find the clicks that did nothing, took a flag back, or placed one that no chord used.

    In a lost game, a right flag might have been used yet.
    """
    final = clicks[-1].after
    spared = final.bombs if final.exploded else 0
    unused = {
        at
        for at, chords in chords_using(clicks).items()
        if not chords and mask_of(clicks[at].flags) & ~spared
    }
    undoing = ("clear", "question")
    return unused | {at for at, one in enumerate(clicks) if one.is_idle or one.verb in undoing}


def stretches(clicks: Sequence[Click], time_ms: int) -> list[tuple[int, int]]:
    """List when each click's stretch began and ended."""
    ends = [0]
    for click in clicks:
        ends.append(min(max(click.ms, ends[-1]), time_ms))
    return list(pairwise(ends))


def time_spent(replay: Replay, clicks: Sequence[Click]) -> TimeSpent:
    if not clicks:
        return TimeSpent(replay.time_ms, 0, 0)
    wasted, legs, at = wasted_clicks(clicks), list(_travel(replay.trail)), 0
    lost, moving, spans = 0, 0, stretches(clicks, replay.time_ms)
    most = round(median([end - begin for begin, end in spans[1:]] or [0]))
    for place, (begin, end) in enumerate(spans):
        if place in wasted:  # a long wait before a wasted click was spent looking
            lost += (waste := min(end - begin, most))
            end -= waste
        while at < len(legs) and legs[at][0] < end:
            moving += max(min(legs[at][1], end) - max(legs[at][0], begin), 0)
            if legs[at][1] > end:
                break
            at += 1
    return TimeSpent(replay.time_ms - moving - lost, moving, lost)


def _travel(trail: Sequence[Pointer]) -> Iterator[tuple[int, int]]:
    """Yield the spans of time in which the pointer travelled."""
    first = trail[0] if trail else None
    for last, point in pairwise(trail):
        if first and point.ms - last.ms > _LONGEST_STEP_MS:
            yield from _leg(first, last)
            first = point
        elif first and point.ms - first.ms >= _SHORTEST_LEG_MS:
            yield from _leg(first, point)
            first = point


def _leg(start: Pointer, end: Pointer) -> list[tuple[int, int]]:
    is_travel = hypot(end.x - start.x, end.y - start.y) >= _TRAVELLING * max(
        end.ms - start.ms, _SHORTEST_LEG_MS
    )
    return [(start.ms, end.ms)] * is_travel


def in_seconds(ms: float, decimals: int = 1) -> str:
    figure = number(ms / 1000, decimals, grouped=False)
    # Translators: a time such as 12.5 s. It fills other sentences, so abbreviate the unit.
    return tr("{seconds} s", seconds=figure)
