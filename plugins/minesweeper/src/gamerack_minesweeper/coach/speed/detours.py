"""Find the stretch of a game in which the pointer went furthest out of its way."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from math import dist

from gamerack.api import Note, Replay
from gamerack_minesweeper.board.grid import UNITS
from gamerack_minesweeper.coach.overlays import Detour, Spot
from gamerack_minesweeper.coach.speed.stretches import Click
from gamerack_minesweeper.coach.walkthrough import hesitations
from gamerack_minesweeper.language import number, tr

_CLICKS, _STUCK_MS = 5, 2500
_LEAST_CELLS, _LEAST_SHARE = 4, 0.4  # that the short way must save


def stalls_in(replay: Replay) -> dict[int, int]:
    """Give the waits in which the player was stuck, by the move that ended each."""
    return {at: ms for at, ms in hesitations(replay).items() if ms >= _STUCK_MS}


def detour_notes(replay: Replay, clicks: Sequence[Click]) -> list[Note]:
    """Give a note that draws the worst stretch beside straight lines through the same clicks."""
    trail, made = replay.trail, [one for one in clicks if not one.is_idle]
    times, ways = [one.ms for one in trail], []
    for at in range(len(made) - _CLICKS + 1 if trail else 0):
        some = made[at : at + _CLICKS]
        if any(later.ms - one.ms >= _STUCK_MS for one, later in pairwise(some)):
            continue  # it wandered while the player thought
        points = trail[bisect_left(times, some[0].ms) : bisect_right(times, some[-1].ms)]
        taken, short = [(one.x, one.y) for one in points], [_middle(one) for one in some]
        ways.append((_length(taken) - _length(short), some[-1].number, Detour(taken, short)))
    saved, index, detour = max(ways, default=(0, 0, Detour([], [])))
    if saved < max(_LEAST_CELLS, _LEAST_SHARE * _length(detour.taken)):
        return []
    taken_cells, short_cells = (number(round(_length(one))) for one in detour)
    # Translators: both values are numbers of cells, so use a form that needs no plural.
    text = tr(
        "Over these five clicks, the pointer crossed {taken} cells. Straight lines cross {short}.",
        taken=taken_cells,
        short=short_cells,
    )
    return [
        Note(index=index, text=text, marked=True, overlay=detour, label=tr("Detour"), fault=True)
    ]


def _middle(click: Click) -> Spot:
    row, column = click.after.grid.row_column(click.cell)
    return column * UNITS + UNITS // 2, row * UNITS + UNITS // 2


def _length(path: Sequence[Spot]) -> float:
    return sum(dist(*pair) for pair in pairwise(path)) / UNITS
