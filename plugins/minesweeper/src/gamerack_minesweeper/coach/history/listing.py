"""One list of every game: the player's own, and those imported from other programs.

In the game's store, `listed:IDENTITY` holds a game's `Entry`.
"""

from hashlib import sha256
from typing import Any, NamedTuple

from gamerack.api import Outcome, Replay, Shelf
from gamerack_minesweeper.board.layout import bbbv
from gamerack_minesweeper.rules.figures import count_clicks
from gamerack_minesweeper.rules.moves import apply
from gamerack_minesweeper.rules.notation import start
from gamerack_minesweeper.rules.state import State

_PREFIX = "listed:"
_FINEST_MS = 10  # AVF keeps no finer time


class Entry(NamedTuple):
    when: str
    level: str
    won: bool
    time_ms: int
    bbbv: int
    solved: int
    clicks: int
    used_flags: bool
    assisted: bool
    source: str  # a stored game's id, or a file's path
    place: int = -1  # in that file; -1 for a stored game

    @property
    def is_imported(self) -> bool:
        return self.place >= 0

    @property
    def speed(self) -> float:
        return 1000 * self.solved / self.time_ms if self.time_ms else 0


def identified(replay: Replay) -> tuple[str, State]:
    """Name a game by what every format keeps: its bombs, its first and last reveals, and its time.

    Flags and idle clicks are left out, as formats differ in those. Its last state comes too.
    """
    state, reveals = start(replay.setup), []
    for ms, move in replay.moves:
        state = apply(state, move)
        if move.startswith(("reveal", "chord")):
            reveals.append((ms, state.last))
    (began, first), (ended, last) = (reveals[0], reveals[-1]) if reveals else ((0, 0), (0, 0))
    masks = (f"{mask:x}" for mask in (state.bombs, state.revealed))
    facts = (state.terms.shape, *masks, first, last, (ended - began) // _FINEST_MS)
    return sha256(" ".join(map(str, facts)).encode()).hexdigest()[:20], state


def entry_of(replay: Replay, final: State, when: str, source: str, place: int = -1) -> Entry:
    grid, won = final.grid, final.outcome is Outcome.WON
    whole = bbbv(grid, final.bombs, grid.full) if final.bombs else 0
    solved = whole if won else bbbv(grid, final.bombs, final.revealed)
    used_flags = any(move.startswith(("flag", "fill")) for _, move in replay.moves)
    figures = replay.time_ms, whole, solved, count_clicks(replay)
    assisted = replay.assisted and place < 0
    return Entry(when, str(final.terms.shape), won, *figures, used_flags, assisted, source, place)


def add(shelf: Shelf, identity: str, entry: Entry) -> None:
    """List a game. A file of one that is stored here adds nothing."""
    known = shelf.get(_PREFIX + identity)
    if not (known and entry.is_imported and not Entry(*known).is_imported):
        shelf.put(_PREFIX + identity, entry)


def entry_for(game: Replay, shelf: Shelf) -> Entry | None:
    stored = shelf.get(_PREFIX + identified(game)[0])
    return Entry(*stored) if stored else None


def entries(shelf: Shelf) -> list[Entry]:
    """List every game, the latest first."""
    return sorted((Entry(*one) for one in shelf.starting(_PREFIX).values()), reverse=True)


def check(stored: list[Any]) -> None:
    entry = Entry(*stored)
    if not all(map(isinstance, entry, Entry.__annotations__.values())) or min(entry[3:7]) < 0:
        raise ValueError("it is not a game's entry")
