"""What a game may remember, and look back on."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from gamerack.api._value import Value

Answer = TypeVar("Answer")


class Pointer(NamedTuple):
    """Where the pointer was, in the game's own units."""

    ms: int
    x: int
    y: int
    buttons: int = 0


class Replay(Value):
    """A game as it stands, without the moves that were undone."""

    setup: str
    moves: Sequence[tuple[int, str]]
    time_ms: int
    assists: Sequence[tuple[int, str]] = ()
    finished_at: str = ""
    assisted: bool = False
    trail: Sequence[Pointer] = ()
    player: str = ""
    idled: Sequence[tuple[int, str]] = ()


class Shelf(Protocol):
    """A game's store, during one transaction. Values are whatever JSON can hold."""

    def get(self, key: str, default: Any = None) -> Any: ...

    def put(self, key: str, value: Any) -> None:
        """Store a value under a key. None removes the key."""

    def starting(self, prefix: str, last: int | None = None) -> Mapping[str, Any]:
        """Return the keys with this prefix, in order; or only so many of the last."""


class Memory(Protocol):
    """All of it may be slow, or refuse."""

    def read(self, work: Callable[[Shelf], Answer]) -> Answer:
        """Run `work` on the store, and return its answer."""

    def write(self, work: Callable[[Shelf], Answer]) -> Answer:
        """Run `work`, and store all that it puts or none of it. It may be run twice."""

    def games(self, since: str = "") -> Sequence[str]:
        """Return the ids of the finished games, newest first, that came after the one given."""

    def game(self, id: str) -> Replay:
        """Load a finished game, as it first ended."""

    def games_in(self, path: Path) -> Sequence[Replay]:
        """Load the games in a file: an export, or whatever `Rules.read_replays` reads."""

    def note_shown(self, once: str) -> None:
        """Note that the board with this `Status.once` was shown outside a game, as by a command."""
