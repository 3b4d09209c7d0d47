"""What a game's rules are given, and what they give back."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar

from gamerack.api._memory import Memory, Replay
from gamerack.api._value import Value

if TYPE_CHECKING:
    from datetime import date

State = TypeVar("State")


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


class Attempt(Value):
    """How a first attempt stands. One that was left unfinished is still playing."""

    outcome: Outcome = Outcome.PLAYING
    time_ms: int = 0
    assisted: bool = False


def _today() -> date:
    from datetime import date

    return date.today()


def _unavailable() -> NoReturn:
    raise Refused("That needs a game in progress, or its data folder.")


class Context(Value):
    """What the impure steps may use."""

    random: Random
    """Derived from the game's seed and the move number, so undo cannot redraw."""
    preferences: Mapping[str, Any]
    """The choice in each section, by the section's name."""
    check: Callable[[], None] = lambda: None
    """Call this every few milliseconds of slow work. It raises once the work is cancelled."""
    spoken: bool = False
    """The player hears the console, so wants sentences and no grid."""
    in_console: bool = False
    """The player types commands, and has no window."""
    has_cursor: bool = False
    """The player moves about the board with keys: in the window, or the full-screen terminal."""
    overlay: object = None
    """What the window is showing from the last action, if no move has come since."""
    progress: Callable[[float], None] = lambda share: None
    """A review or an action calls this with the share of its work that is done, from 0 to 1."""
    today: Callable[[], date] = _today
    """The player's local date."""
    attempts: Callable[[], Mapping[str, Attempt]] = lambda: {}
    """The player's first attempt at each `Status.once`. It may be slow, or refuse."""
    memory: Callable[[], Memory] = _unavailable
    """The game's own store, and its finished games."""
    replay: Callable[[], Replay] = _unavailable
    """For an action: the game that it was asked for in."""


class Suggestion(Value):
    """Something to do next: a button in the window, a line in the console. It runs an action."""

    label: str
    word: str
    argument: str = ""


class Sound(StrEnum):
    """What a move sounds like. A win and a loss have sounds of their own."""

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
    """A section's name and an option's: the window shows it only with that choice."""


class Status(Value):
    """All that the host needs to know about a state."""

    outcome: Outcome = Outcome.PLAYING
    plays_on: bool = False
    """The game is won, and moves are still welcome."""
    started: bool | None = None
    """Whether the clock should have started. By default it starts with the first move."""
    moves: int | None = None
    """By default, the number of moves applied."""
    score: int | None = None
    counters: Sequence[Counter] = ()
    message: str = ""
    """Shown when it changes, such as the words for a win."""
    assisted: bool = False
    assisted_by: str = ""
    """Why, in words that follow "assisted by"."""
    of_the_move: bool = False
    """The message tells of the last move, so it is given again even if it has not changed."""
    practice: bool = False
    """From the start: the game is not saved, counts in no statistics, and abandons nothing."""
    once: str = ""
    """From the start: only the first game touched under this key counts. The rest are practice."""
    suggestions: Sequence[Suggestion] = ()
    commented: bool = False
    """`Rules.comment` has something to say of this state."""
    next_request: str = ""
    """The host plays it after `next_ms`, or at once if the player moves first."""
    next_ms: int = 1000

    @property
    def over(self) -> bool:
        return self.outcome is not Outcome.PLAYING and not self.plays_on


class Figure(Value):
    """A fact about a whole game. With a label, it is also shown at the end and in statistics."""

    key: str
    value: float
    label: str = ""
    help: str = ""
    """What it means, for its tooltip."""


class Best(StrEnum):
    LOWEST = "lowest"
    HIGHEST = "highest"


class Measure(Value):
    """A figure that players keep track of. It is stored and shown even if it has no label."""

    key: str
    label: str
    best: Best | None = None
    """Which way makes a personal best, among the wins that have this figure."""
    listed: bool = False
    """It has a column in the window's hall and recent games."""
    is_time: bool = False
    """It is in milliseconds."""


class Step(Value):
    """One sentence of an explanation, and what to draw while it is shown."""

    text: str
    overlay: object = None


class Note(Value):
    """A remark on `Replay.moves[index]`, shown with `overlay` on the state before that move."""

    index: int
    text: str
    marked: bool = False
    """Worth the player's attention: listed in the review, and marked on the slider."""
    overlay: object = None
    steps: Sequence[Step] = ()
    """The reasoning behind the text, for the player to step through."""
    label: str = ""
    """A word or two that heads it in the viewer's list."""
    fault: bool = False
    """It tells of a mistake, so it stands out from the other marked notes."""
    suggestions: Sequence[Suggestion] = ()


class Review(Value):
    """A sentence on the whole game, and notes on its moves."""

    summary: str
    notes: Sequence[Note] = ()
    detail: str = ""
    """More on the whole game."""
    focus: int | None = None
    """The index of the move that decided the game. By default, that of the last marked note."""
    facts: Mapping[str, Any] | None = None
    """Keys that `replay --json --review` adds."""


class Rules(Value, Generic[State]):
    """A game is a setup and a list of moves, all strings; a state is never changed.

    Chance is spent in `new` and `interpret`, and recorded in the strings that they return.
    The other functions are pure. Setups and moves are stored, so must keep their meaning.
    """

    new: Callable[[Context], str]
    """The setup of a new game. Raises Refused if the preferences make none."""
    start: Callable[[str], State]
    """The state that a setup begins with."""
    interpret: Callable[[State, str, Context], str | None]
    """The move that a request makes, or None if it changes nothing. May be slow, or refuse."""
    apply: Callable[[State, str], State]
    status: Callable[[State], Status]
    hall: Callable[[State], str] | None = None
    """The hall's stored name, from the starting state. By default it lists the preferences."""
    restart: Callable[[State], str] | None = None
    """The setup for playing this game again. By default, the same setup and seed."""
    lasting: Callable[[str], str | None] | None = None
    """The part of a move that undo must leave in place, such as a deal, as a move of its own."""
    figures: Callable[[State, Replay], Sequence[Figure]] | None = None
    """Facts about a game, given its last state."""
    review: Callable[[Replay, Context], Review] | None = None
    """Judges a game. May be slow."""
    read_replay: Callable[[Path], Replay] | None = None
    """Reads another program's replay file, or raises Refused."""
    hall_label: Callable[[str], str] | None = None
    """What the window calls a hall, given its stored name."""
    progress: Callable[[State], str] | None = None
    """How far a saved game has come, in a few words. By default, its moves and score."""
    describe: Callable[[State], str] | None = None
    """A starting state in a few words, for the preferences and levels. By default, its hall."""
    verdict: Callable[[State, str, Context], Note | None] | None = None
    """Why a game was lost, from its last move and the state before it. May be slow."""
    sound: Callable[[State, State], Sound] | None = None
    """From the states before and after a move. By default, a tap."""
    debrief: Callable[[Replay, Context], str] | None = None
    """Hears once how a practice game ended, and gives a remark. It is never cancelled."""
    comment: Callable[[State, Context], Note] | None = None
    """On each state whose status is `commented`. It appears by itself, and may be slow."""
    live_figures: Callable[[State, Replay], Sequence[Figure]] | None = None
    """Facts about a game in progress, which must give nothing away."""
    replay_writers: Mapping[str, Callable[[Replay], bytes]] | None = None
    """Other programs' formats, by the file name's ending, such as ".evf". Each may refuse."""
