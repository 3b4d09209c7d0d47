"""What a game's rules are given, what they give back, and what they may remember."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from enum import StrEnum
from pathlib import Path
from random import Random
from typing import Any, Generic, NamedTuple, NoReturn, Protocol, TypeVar

from gamerack.api._history import Played
from gamerack.api._sheets import Sheet, Suggestion
from gamerack.api._value import Value
from gamerack.language import tr

Answer = TypeVar("Answer")
State = TypeVar("State")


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

    def history(self, hall: str = "", last: int | None = None) -> Sequence[Played]:
        """List the player's games, oldest first: all, or those at a hall's level."""

    def add(self, games: Sequence[tuple[Played, Replay | None]]) -> None:
        """Copy games into the history. An id that is there with its replay is left as it is."""

    def players(self, mine: Mapping[str, bool] | None = None) -> Mapping[str, bool]:
        """Say of each name on an imported game whether it is the player's, after any changes."""

    def games_in(self, path: Path) -> Sequence[Replay]:
        """Load the games in a file: an export, a database, or what `read_replays` reads."""

    def unfinished(self) -> Iterable[tuple[str, Replay]]:
        """Give each unfinished game that could still set a record, after its key."""

    def note_shown(self, once: str) -> None:
        """Note that a board was shown outside its game: by its `Status.once`, or by such a key."""


class Offer(Value):
    """A way out of a refusal: a new game from `setup`, in which `request` is then played."""

    label: str
    setup: str
    request: str = ""


class Refused(Exception):
    """Bad input, or a request that cannot be met. The player sees the message; nothing changes."""

    def __init__(self, message: str, *, offers: Sequence[Offer] = ()) -> None:
        super().__init__(message)
        self.offers = tuple(offers)


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


class Attempt(Value):
    """How a first attempt stands. One that was left unfinished is still playing."""

    outcome: Outcome = Outcome.PLAYING
    time_ms: int = 0
    assisted: bool = False
    can_resume: bool = False


def _unavailable() -> NoReturn:
    raise Refused(tr("That needs a game in progress, or its data folder."))


class Context(Value):
    """What the impure steps may use."""

    random: Random
    preferences: Mapping[str, Any]
    check: Callable[[], None] = lambda: None
    spoken: bool = False
    in_console: bool = False
    has_cursor: bool = False
    overlay: object = None
    pencil: Any = None
    progress: Callable[[float], None] = lambda share: None
    today: Callable[[], date] = lambda: date.today()
    attempts: Callable[[], Mapping[str, Attempt]] = lambda: {}
    memory: Callable[[], Memory] = _unavailable
    replay: Callable[[], Replay] = _unavailable


class Sound(StrEnum):
    """What a move sounds like. The end of a game has a sound of its own."""

    TAP = "tap"
    MARK = "mark"
    SWEEP = "sweep"


class Counter(Value):
    """Shown beside the moves and the clock."""

    label: str
    text: str
    icon: Path | None = None
    in_console: bool = True
    when: tuple[str, str] | None = None
    spoken: str = ""


class Status(Value):
    """All that the host needs to know about a state."""

    outcome: Outcome = Outcome.PLAYING
    plays_on: bool = False
    started: bool | None = None
    moves: int | None = None
    score: int | None = None
    counters: Sequence[Counter] = ()
    message: str = ""
    assisted: bool = False
    assisted_by: str = ""
    of_the_move: bool = False
    practice: bool = False
    once: str = ""
    suggestions: Sequence[Suggestion] = ()
    commented: bool = False
    next_request: str = ""
    next_ms: int = 1000
    opponent_request: str = ""

    @property
    def over(self) -> bool:
        return self.outcome is not Outcome.PLAYING and not self.plays_on


class Figure(Value):
    """A fact about a whole game. With a label, it is also shown at the end and in statistics."""

    key: str
    value: float
    label: str = ""
    help: str = ""


class Best(StrEnum):
    LOWEST = "lowest"
    HIGHEST = "highest"


class Measure(Value):
    """A figure that players keep track of. It is stored and shown even if it has no label."""

    key: str
    label: str
    best: Best | None = None
    listed: bool = False
    is_time: bool = False
    words: Sequence[str] = ()


class Step(Value):
    """One sentence of an explanation, and what to draw while it is shown."""

    text: str
    overlay: object = None
    spoken: str = ""


class Note(Value):
    """A remark on `Replay.moves[index]`, shown with `overlay` on the state before that move."""

    index: int
    text: str
    marked: bool = False
    overlay: object = None
    steps: Sequence[Step] = ()
    label: str = ""
    fault: bool = False
    suggestions: Sequence[Suggestion] = ()
    heading: str = ""
    spoken: str = ""


class Review(Value):
    """A sentence on the whole game, and notes on its moves."""

    summary: str
    notes: Sequence[Note] = ()
    detail: str = ""
    focus: int | None = None
    facts: Mapping[str, Any] | None = None
    sheet: Sheet | None = None
    overlay: object = None
    others: Sequence[Review] = ()


class Rules(Value, Generic[State]):
    """A game is a setup and a list of moves, all strings; a state is never changed.

    Chance is spent in `new` and `interpret`, and recorded in the strings that they return.
    The other functions are pure. Setups and moves are stored, so must keep their meaning.
    """

    new: Callable[[Context], str]
    start: Callable[[str], State]
    interpret: Callable[[State, str, Context], str | None]
    apply: Callable[[State, str], State]
    status: Callable[[State], Status]
    hall: Callable[[State], str] | None = None
    restart: Callable[[State], str] | None = None
    lasting: Callable[[str], str | None] | None = None
    figures: Callable[[State, Replay], Sequence[Figure]] | None = None
    review: Callable[[Replay, Context], Review] | None = None
    hall_label: Callable[[str], str] | None = None
    progress: Callable[[State], str] | None = None
    describe: Callable[[State], str] | None = None
    verdict: Callable[[State, str, Context], Note | None] | None = None
    sound: Callable[[State, State], Sound] | None = None
    debrief: Callable[[Replay, Context], str] | None = None
    comment: Callable[[State, Context], Note] | None = None
    live_figures: Callable[[State, Replay], Sequence[Figure]] | None = None
    replay_writers: Mapping[str, Callable[[Replay], bytes]] | None = None
    read_replays: Callable[[Path], Sequence[Replay]] | None = None
    pencil: Callable[[State, Any, str], Step | None] | None = None
    level: Callable[[str], str] | None = None
