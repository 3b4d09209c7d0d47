"""One of our games as EVF: a click for each move, along the path that the pointer took."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import datetime
from heapq import merge
from typing import NamedTuple

from gamerack.api import Outcome, Refused, Replay
from gamerack_minesweeper.board.grid import UNITS, Cell, first_cell, has
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.dealing.moving import Guesses
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.formats.replays.evf import Mode, Summary, write_evf
from gamerack_minesweeper.formats.replays.video import RIGHT, MouseEvent, Video
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.figures import first_counted, idle_clicks
from gamerack_minesweeper.rules.moves import apply
from gamerack_minesweeper.rules.notation import is_a_game, start
from gamerack_minesweeper.rules.state import State

_LONGEST_MS = 2**32 - 1
_BUTTON_EVENTS = {
    "reveal": (("lc",), ("lr",)),
    "chord": (("lc", "rc"), ("lr", "rr")),
    "mark": ((), ("rc", "rr")),
}
_MODES = {Deal.OPENING: Mode.OPENING, Deal.NO_GUESS: Mode.NO_GUESS}


class _Click(NamedTuple):
    ms: int
    kind: str
    cell: Cell


def evf_of(replay: Replay) -> bytes:
    marks = any(move.startswith("question") for _, move in replay.moves)
    clicks, final = _clicks(replay, marks)
    ended = datetime.fromisoformat(replay.finished_at).timestamp() if replay.finished_at else 0
    events = list(_events(clicks, replay, final))
    board, ended_us = Board(final.grid, final.bombs), max(int(ended * 10**6), 0)
    video = Video(board, events, replay.time_ms, marks, ended_us, replay.player)
    mode, summary = _mode(replay, final), Summary(0)
    if final.outcome is Outcome.WON:
        summary |= Summary.COMPLETED
        if not (replay.assisted or final.given):
            summary |= Summary.FAIR | (Summary.OFFICIAL if mode is Mode.STANDARD else 0)
    if not any(click.kind == "mark" for click in clicks):
        summary |= Summary.NO_FLAGS
    return write_evf(video, summary, mode)


def _mode(replay: Replay, final: State) -> Mode:
    """Choose the game's mode.

    EVF has room for one. Moved bombs come first, as its fair bit tells of any help.
    """
    if final.terms.guesses is not Guesses.CHANCE and not final.given:
        return Mode.FAIR if final.terms.guesses is Guesses.FAIR else Mode.STRICT
    if final.given and not any(word for _, word in replay.assists):
        return Mode.KNOWN_BOARD
    return Mode.CHEAT if replay.assisted else _MODES.get(final.terms.deal, Mode.STANDARD)


def _clicks(replay: Replay, marks: bool) -> tuple[list[_Click], State]:
    if not is_a_game(replay.setup):
        raise _cannot(tr("EVF cannot hold a game that begins with cells revealed."))
    state, clicks, counted = start(replay.setup), [], first_counted(replay)
    for at, (ms, move) in enumerate(replay.moves):
        before, state = state, apply(state, move)
        verb = move.split()[0]
        if reason := _unsayable(verb, before, state, marks):
            raise _cannot(reason)
        click = _Click(ms, verb if verb in _BUTTON_EVENTS else "mark", state.last or 0)
        if verb not in ("deal", "stop") and (at >= counted or marks):
            clicks.append(click)
    if not (state.revealed or state.exploded):
        raise _cannot(tr("EVF cannot hold a game with no reveal."))
    if state.outcome is Outcome.WON and state.revealed | state.bombs != state.grid.full:
        raise _cannot(tr("EVF cannot hold a win by flags."))
    if replay.time_ms > _LONGEST_MS:
        raise _cannot(tr("EVF cannot hold a game that long."))
    return _with_idle_clicks(clicks, replay, first_cell(state.bombs)), state


def _unsayable(verb: str, before: State, after: State, marks: bool) -> str:
    if verb == "cheat":
        return tr("EVF cannot hold a game that used Cheat.")
    if verb == "fill":
        return tr("EVF cannot hold a click that places several flags.")
    if before.flags & after.revealed:
        return tr("EVF cannot hold an opening that runs over a flag, as other programs stop there.")
    cell = after.last or 0
    skips_a_mark = verb == "clear" and has(before.flags, cell)
    if marks and (skips_a_mark or (verb == "flag" and has(before.questions, cell))):
        return tr("EVF cannot hold a game with question marks both on and off.")
    return ""


def _cannot(reason: str) -> Refused:
    # Translators: it follows "EVF cannot hold ..."
    instead = tr("A .gamerack file can.")
    return Refused(f"{reason} {instead}")


def _with_idle_clicks(clicks: list[_Click], replay: Replay, bomb: Cell) -> list[_Click]:
    """Add the clicks that did nothing.

    Each is on a cell where it does nothing, after the first reveal and before the end.
    """
    first = next(at for at, click in enumerate(clicks) if click.kind == "reveal")
    if first == len(clicks) - 1:
        return clicks
    begin, end = clicks[first].ms, clicks[-1].ms
    idle = [_Click(min(max(ms, begin), end), kind, -1) for ms, kind in sorted(idle_clicks(replay))]
    opened, all_ = clicks[first].cell, clicks[: first + 1]
    for click in merge(clicks[first + 1 : -1], idle, key=lambda one: one.ms):
        if click.cell >= 0:
            opened = click.cell if click.kind in ("reveal", "chord") else opened
        elif click.kind == "chord":  # which does nothing on a bomb, whether it is flagged or not
            click = click._replace(cell=bomb)
        else:
            click = click._replace(cell=opened, kind="mark" if click.kind == "flag" else "reveal")
        all_.append(click)
    return [*all_, clicks[-1]]


def _events(clicks: list[_Click], replay: Replay, final: State) -> Iterator[MouseEvent]:
    grid, trail = final.grid, replay.trail
    times = [pointer.ms for pointer in trail]
    outside = grid.width * UNITS, grid.height * UNITS
    # The first event can be at most 255 ms in, and cannot be a wait.
    zero, done, last_ms = max(clicks[0].ms - 255, 0), bisect_right(times, clicks[0].ms), 0
    for click in clicks:
        row, column = grid.row_column(click.cell)
        path, done = trail[done : (stop := bisect_right(times, click.ms))], max(stop, done)
        x, y = column * UNITS + UNITS // 2, row * UNITS + UNITS // 2
        if path and (path[-1].y // UNITS, path[-1].x // UNITS) == (row, column):
            x, y = path[-1].x, path[-1].y
        presses, releases = _BUTTON_EVENTS[click.kind]
        for pointer in path:
            inside = 0 <= pointer.x < outside[0] and 0 <= pointer.y < outside[1]
            place = (pointer.x, pointer.y) if inside else outside
            last_ms = max(pointer.ms - zero, last_ms)
            yield MouseEvent(last_ms, "mv", *place)
            if presses and inside and pointer.buttons & ~RIGHT:
                yield from (MouseEvent(last_ms, action, *place) for action in presses)
                presses = ()
        last_ms = max(click.ms - zero, last_ms)
        yield from (MouseEvent(last_ms, action, x, y) for action in (*presses, *releases))
