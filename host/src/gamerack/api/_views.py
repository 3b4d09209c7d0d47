"""What a player meets: a game's actions and its two views, and what the host offers them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, Protocol

from gamerack.api._rules import Context, Pointer, Replay, State, Status, Step
from gamerack.api._sheets import Sheet, Suggestion
from gamerack.api._value import Value


class File(Value):
    """A file for the host to write: whole or not at all, and not if the action is cancelled."""

    path: Path
    content: bytes
    replaces: bool = True


class Reply(Value):
    """What an action has the host do."""

    message: str = ""
    detail: str = ""
    overlay: object = None
    move: str | None = None
    setup: str | None = None
    assists: bool = False
    file: File | None = None
    steps: Sequence[Step] = ()
    draws: bool = False
    assisted_by: str = ""
    sheet: Sheet | None = None
    replay: Replay | None = None
    suggestions: Sequence[Suggestion] = ()
    spoken: str = ""
    then: Suggestion | None = None


class Action(Value, Generic[State]):
    """Something that a player can ask for besides a move, in the console by its `word`."""

    word: str
    summary: str
    run: Callable[[State, str, Context], Reply]
    argument: str = ""
    label: str = ""
    key: str = ""
    icon: Path | None = None
    numbered: bool = False
    option: bool = False
    stays: bool = False
    warning: str = ""
    with_levels: bool = False
    in_viewer: bool = False


class Scene(Value, Generic[State]):
    """What a view is to show."""

    state: State
    status: Status
    preferences: Mapping[str, Any]
    overlay: object = None
    colour: bool = False
    dark: bool = False
    animate: bool = False
    trail: Sequence[Pointer] = ()
    narration: str = ""
    time_ms: int = 0
    pencil: Any = None


class ConsoleView(Value, Generic[State]):
    """The game as text."""

    draw: Callable[[Scene[State]], str]
    usage: str
    parse: Callable[[State, str], Sequence[str]] | None = None
    narrate: Callable[[State, str, State], str] | None = None
    arrows: bool = False
    changes: Callable[[State, State], str] | None = None
    introduce: Callable[[State], str] | None = None


class Table(Protocol):
    """The host, as a game's widget sees it."""

    @property
    def folder(self) -> Path:
        """The game's data folder, which may not exist."""

    @property
    def playable(self) -> bool:
        """False in the replay viewer, where requests are ignored."""

    def play(self, request: str) -> None:
        """Interpret and apply a request. The outcome arrives through `View.show_scene`."""

    def perform(
        self, word: str, argument: str = "", then: Callable[[Reply], None] | None = None
    ) -> None:
        """Run one of the game's actions, and pass its reply to `then`."""

    def play_again(self) -> None:
        """Start a new game if this one is over, unless it has only just ended."""

    def watch(self, path: Path) -> None:
        """Open a replay file in the viewer."""

    def say(self, message: str) -> None:
        """Show a message, and have a screen reader speak it."""

    def announce(self, text: str) -> None:
        """Have a screen reader speak this, and show nothing."""

    def trace(self, x: int, y: int, buttons: int) -> None:
        """Note where the pointer is, for the replay. Call it before any `play` that follows."""


class View(Protocol[State]):
    """A QWidget with this method.

    Its QActions join the Game menu, or the tools if data() is an icon's Path.
    """

    def show_scene(self, scene: Scene[State]) -> None: ...
