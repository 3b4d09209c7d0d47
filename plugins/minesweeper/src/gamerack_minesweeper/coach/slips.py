"""Tell a slip of the hand, or a fast player's first clicks, from a mistake."""

from bisect import bisect_right
from itertools import pairwise, takewhile

from gamerack.api import Outcome, Replay
from gamerack_minesweeper.board.grid import UNITS, Cell, Grid, cells_of, has
from gamerack_minesweeper.coach.puzzles.depths import DEPTH, provable
from gamerack_minesweeper.coach.walkthrough import Turn
from gamerack_minesweeper.solver.explaining.steps import Pattern
from gamerack_minesweeper.solver.explaining.verdicts import Kind, Verdict

_QUICK_RUN, _QUICK_MS = 3, range(30, 450)  # so many clicks, each so long after the last
_OPENING_MS, _MOST_QUICK = 3000, 100  # no more quick clicks fit in that time
_FALSE_START_MS, _FALSE_START_MOVES, _LARGE = 2000, 10, 200  # the last is in cells
_LEFT = 1


def is_an_opening_click(turn: Turn, replay: Replay) -> bool:
    """Say whether a move only hunts for an opening, as a fast player does without reading."""
    before, (ms, _) = turn.before, replay.moves[turn.number]
    if ms >= _OPENING_MS:
        return False
    is_still_shut = before.grid.area >= _LARGE and not before.revealed & before.blanks
    return (is_still_shut and ms > 0) or turn.number < _quick_reveals(replay)


def _quick_reveals(replay: Replay) -> int:
    reveals = takewhile(lambda one: one[1].startswith("reveal"), replay.moves[:_MOST_QUICK])
    times = [ms for ms, _ in reveals if ms < _OPENING_MS]
    quick = len(list(takewhile(lambda pair: pair[1] - pair[0] in _QUICK_MS, pairwise(times))))
    return quick + 1 if quick >= _QUICK_RUN else 0


def is_a_false_start(grid: Grid, lost_at_ms: int, moves: int) -> bool:
    """Say whether a large board was lost in the first clicks, which only hunt for an opening."""
    return 0 < lost_at_ms < _FALSE_START_MS and moves <= _FALSE_START_MOVES and grid.area >= _LARGE


def is_a_slip(turn: Turn, verdict: Verdict, replay: Replay) -> bool:
    return meant_cell(turn, verdict, replay) is not None


def meant_cell(turn: Turn, verdict: Verdict, replay: Replay) -> Cell | None:
    """Find the safe cell that the pointer was meant for, if a game's last reveal was a slip."""
    is_fatal = turn.verb == "reveal" and turn.after.outcome is Outcome.LOST
    if not (is_fatal and replay.trail and verdict.kind in (Kind.NEEDLESS, Kind.BLUNDER)):
        return None
    grid, times = turn.before.grid, [ms for ms, _ in replay.moves[-_QUICK_RUN - 1 :]]
    pressed = _pressed_at(turn, replay, times[-2] if times[1:] else 0)
    if pressed not in (None, turn.cell) and pressed in turn.judge.reasoner.safe:
        return pressed
    if len(times) <= _QUICK_RUN or any(b - a not in _QUICK_MS for a, b in pairwise(times)):
        return None
    plain = provable(turn.before.position, DEPTH[Pattern.SATISFIED]).safe
    beside = (
        one
        for one in cells_of(grid.neighbours(turn.cell))
        if abs(one - turn.cell) in (1, grid.stride)
    )
    return next((one for one in beside if has(plain, one)), None)


def _pressed_at(turn: Turn, replay: Replay, since_ms: int) -> Cell | None:
    """Find the cell on which the last press of the left button began."""
    grid, trail = turn.before.grid, replay.trail
    first = max(bisect_right(trail, since_ms, key=lambda one: one.ms) - 2, 0)
    presses = [now for was, now in pairwise(trail[first:]) if now.buttons & ~was.buttons & _LEFT]
    if not presses:
        return None
    row, column = presses[-1].y // UNITS, presses[-1].x // UNITS
    return grid.cell(row, column) if 0 <= row < grid.height and 0 <= column < grid.width else None
