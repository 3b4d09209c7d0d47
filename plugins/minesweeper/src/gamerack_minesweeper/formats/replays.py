"""Other programs' replays (AVF, RMV, MVF, EVF), played through our own rules."""

import json
import subprocess
import sys
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from gamerack.api import Context, Outcome, Refused, Replay
from gamerack_minesweeper.board.grid import Grid
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import checked_grid, checked_shape
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.rules.moves import apply
from gamerack_minesweeper.rules.notation import setup_text, start
from gamerack_minesweeper.rules.requests import interpret
from gamerack_minesweeper.rules.state import Terms, WinBy

KINDS = ("avf", "rmv", "mvf", "evf")
MAX_BYTES = 8 * 1024 * 1024
_TIME_LIMIT_SECONDS = 30

MouseEvent = tuple[int, str, int, int]  # milliseconds, what the button did, row, column


def read_replay(path: Path) -> Replay:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise Refused(f"it is over the limit of {MAX_BYTES // 1024:,} KB")
    claimed = path.suffix.lower().lstrip(".")
    kinds = _likely_kinds(data, claimed)
    if not kinds:
        raise Refused("it is not a replay: we read our own, AVF, RMV, MVF and EVF")
    if find_spec("ms_toollib") is None:
        raise Refused(
            'reading it needs the extra "replays": in Gamerack\'s folder, run '
            'pip install ".[replays]" (or: pip install ms-toollib)'
        )
    for kind in kinds:
        if (video := _ask_child(kind, data)) is not None:
            try:
                return _play_through(video)
            except ValueError as error:
                raise Refused(str(error)) from None
    raise Refused(
        f"it cannot be read as {kinds[0].upper()}: it is cut short, damaged, "
        "or in a version or format that is not supported"
    )


def _likely_kinds(data: bytes, claimed: str) -> list[str]:
    """By content first, then by the name's ending."""
    signs = {
        "rmv": data.startswith(b"*rmv"),
        "mvf": data.startswith(b"\x11\x4d"),
        "avf": b"RealTime" in data or b"Minesweeper Arbiter" in data,
    }
    kinds = [kind for kind, seen in signs.items() if seen]
    kinds += ["evf"] if not kinds and data[:1] < b"\x08" else []  # it opens with its version
    kinds += [claimed] if claimed in KINDS else []
    return list(dict.fromkeys(kinds))


def _ask_child(kind: str, data: bytes) -> dict[str, Any] | None:
    command = [sys.executable, "-P", str(Path(__file__).with_name("replay_child.py")), kind]
    try:
        with TemporaryDirectory() as scratch:  # as it dies, ms_toollib drops a crash.log
            child = subprocess.run(
                command, input=data, capture_output=True, timeout=_TIME_LIMIT_SECONDS, cwd=scratch
            )
        video: dict[str, Any] = json.loads(child.stdout)
    except (subprocess.TimeoutExpired, ValueError):
        return None
    return video


def _play_through(video: dict[str, Any]) -> Replay:
    rows = video["rows"]
    grid = checked_grid(len(rows[0]) if rows else 0, len(rows))
    board = Board(grid, grid.from_rows(rows))
    terms = Terms(checked_shape(*board.shape), Deal.SAFE, WinBy.CLEARING)
    state = start(setup_text(terms, board, given=True))
    context = Context(random=Random(0), preferences={})
    moves: list[tuple[int, str]] = []
    idle, wasted = 0, False
    for ms, verb, cell in _requests(grid, video["events"]):
        if state.outcome is not Outcome.PLAYING:
            break
        if verb == "join":  # a right press that did nothing was the start of a chord, not a click
            idle -= wasted
            wasted = False
            continue
        move = interpret(state, f"{verb} {grid.name(cell)}", context)
        wasted = move is None and verb == "flag"
        if move is None:
            idle += 1
            continue
        before, state = state, apply(state, move)
        if state.revealed and not before.revealed:
            board = board._replace(start=cell)  # these programs keep the first reveal safe
        moves.append((max(ms, 0), move))
    time_ms = max([video["time_ms"], 0])
    moves = [(min(ms, time_ms), move) for ms, move in moves]
    setup = setup_text(terms, board, given=True)
    ended = _date(video.get("ended_us"))
    return Replay(setup=setup, moves=moves, time_ms=time_ms, idle_requests=idle, finished_at=ended)


def _date(microseconds: object) -> str:
    if isinstance(microseconds, int) and 0 < microseconds < 10**16:
        return datetime.fromtimestamp(microseconds // 10**6, UTC).isoformat()
    return ""


def _requests(grid: Grid, events: Iterable[MouseEvent]) -> Iterator[tuple[int, str, int]]:
    """What the buttons asked for, by the classic rules: a left click on a number does nothing."""
    held: set[str] = set()
    chording = spent = False
    for ms, action, row, column in events:
        if action in ("l", "r", "m"):  # a change of state, where the file does not say which way
            action += "r" if action in held else "c"
        verb = None
        if action == "pf":  # a flag placed before the clock started
            verb = "flag"
        elif action in ("lc", "rc", "mc", "cc"):
            held |= {"l", "r"} if action == "cc" else {action[0]}
            chording, spent = held != {"l"} and held != {"r"}, False
            verb = "flag" if held == {"r"} else "join" if action == "lc" and chording else None
        elif action in ("lr", "rr", "mr"):
            held.discard(action[0])
            if chording:
                verb, chording, spent = "chord", False, True
            elif action == "lr" and not spent:
                verb = "reveal"
            spent = spent and bool(held)
        if verb and 0 <= row < grid.height and 0 <= column < grid.width:
            yield ms, verb, grid.cell(row, column)
