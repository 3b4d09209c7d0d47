"""The protocol through which the host's calls, the actions and the views reach a mode."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar

from gamerack.api import Context, Figure, Note, Refused, Replay, Reply, Review, Sheet, Status, Step
from gamerack_minesweeper.coach import spoken
from gamerack_minesweeper.coach.pencil import VERBS, Marks, pencilled
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.display import Display
from gamerack_minesweeper.rules.preferences import NUMBER_NEEDS, is_on
from gamerack_minesweeper.rules.state import AnyState, Rival, State

if TYPE_CHECKING:
    from gamerack_minesweeper.board.reading import Reading
    from gamerack_minesweeper.rules.drill import Drill

S = TypeVar("S", bound=AnyState)


class Mode(Protocol[S]):
    """A state, with all that depends on its kind. A mode overrides only the defaults that it must.

    A method that has the name of a field of `Rules` or `ConsoleView` does what that field asks.
    """

    prefix: ClassVar[str]  # of its setups
    state_type: ClassVar[type[AnyState]]
    names_cells: ClassVar[bool] = False  # its words do, so the window always shows coordinates
    state: S

    def __init__(self, state: S) -> None:
        self.state = state

    # The rules

    @staticmethod
    @abstractmethod
    def start(setup: str) -> S: ...

    @abstractmethod
    def restart(self) -> str: ...

    @abstractmethod
    def interpret(self, request: str, context: Context) -> str | None: ...

    @abstractmethod
    def apply(self, move: str) -> S: ...

    @abstractmethod
    def status(self) -> Status: ...

    @abstractmethod
    def hall(self) -> str: ...

    def pencil(self, marks: Marks | None, request: str) -> Step | None:
        is_for_it = request.partition(" ")[0] in ("", *VERBS) and not self.edited
        return pencilled(self.display(), marks or Marks(), request) if is_for_it else None

    def figures(self, replay: Replay) -> Sequence[Figure]:
        return ()

    def live_figures(self, replay: Replay) -> Sequence[Figure]:
        return ()

    # The coach

    @abstractmethod
    def review(self, replay: Replay, context: Context) -> Review:
        """Review a replay that starts from this state."""

    def debrief(self, replay: Replay, context: Context) -> str:
        """Score a finished replay that starts from this state, and say how it went."""
        return ""

    def verdict(self, move: str, context: Context) -> Note | None:
        return None

    def comment(self, context: Context) -> Note:
        return Note(index=0, text="")

    def beside(self, time_ms: int) -> Sheet | None:
        return None

    # The actions

    @abstractmethod
    def game(self) -> State:
        """Give the game whose bombs lie under the board, or raise Refused."""

    @abstractmethod
    def hint(self, context: Context, in_full: bool) -> Reply: ...

    @abstractmethod
    def odds(self, context: Context) -> Reply: ...

    @abstractmethod
    def cheat(self, context: Context) -> Reply: ...

    def go_on(self, context: Context) -> Reply:
        """Start whatever follows this board in a lesson or a set of puzzles."""
        # Translators: "lessons" and "puzzle" after "Type" are typed, and stay English.
        raise Refused(tr("That is for lessons and puzzles. Type lessons or puzzle to start one."))

    def why(self, context: Context) -> Reply:
        """Explain why the last move was right or wrong."""
        raise Refused(
            tr("That explains your last move in a lesson or a puzzle. In a game, type review.")
        )

    def analyze(self, text: str, context: Context) -> Reply | None:
        """Answer `analyze` on this board itself. With None, it opens an analysis board."""
        return None

    # The views

    @abstractmethod
    def display(self, overlay: object = None) -> Display:
        """Give what the cells show, beneath this overlay if there is one."""

    def shows_needs(self, preferences: Mapping[str, Any]) -> bool:
        """Return whether pointing at a number tells what it still needs."""
        return is_on(preferences, NUMBER_NEEDS)

    def marks(self) -> object:
        """Give the overlay to draw when the scene has none."""
        return None

    def way_on(self) -> str:
        """Give the word that Enter or a click runs in place of a move, if there is one."""
        return ""

    def parse_word(self, word: str) -> str | None:
        """Give the request for a typed word that only this mode knows."""
        return None

    @abstractmethod
    def narrate(self, request: str, after: S) -> str: ...

    def introduce(self) -> str:
        return spoken.introduce(self.state)

    def changes(self, after: S) -> str:
        return spoken.changes(self.display(), type(self)(after).display())

    @property
    def drill(self) -> "Drill | None":
        """The lesson's board or the puzzle that is being solved."""
        return None

    @property
    def edited(self) -> "Reading | None":
        """The position that is being edited."""
        return None

    @property
    def rival(self) -> Rival | None:
        """The game that the player is racing."""
        return None

    @property
    def daily(self) -> str:
        """The date of the daily board that is being played."""
        return ""
