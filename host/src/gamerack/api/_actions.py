"""What a player can ask of a game besides a move, and how the game answers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic

from gamerack.api._rules import Context, State, Step
from gamerack.api._value import Value


class File(Value):
    """A file for the host to write: whole or not at all, and not if the action is cancelled."""

    path: Path
    content: bytes
    replaces: bool = False
    """The action has seen that what is there is of the same kind. Otherwise that is left alone."""


class Reply(Value):
    """What an action has the host do."""

    message: str = ""
    detail: str = ""
    """More text, which the console prints and the window leaves to `Table.perform`'s `then`."""
    overlay: object = None
    """Handed to the views until the next move or command."""
    move: str | None = None
    """A move to apply, even to a finished game."""
    setup: str | None = None
    """Starts a new game."""
    assists: bool = False
    file: File | None = None
    """Written first. If that fails, nothing else in the reply happens."""
    steps: Sequence[Step] = ()
    """The reasoning behind the message: a page each in the window, a line each in the console."""
    draws: bool = False
    """The console shows the overlay too, through `ConsoleView.draw`, below the words."""
    assisted_by: str = ""
    """With `assists`: words that follow "assisted by". By default, the action's name."""


class Action(Value, Generic[State]):
    """Something that a player can ask for besides a move, in the console by its `word`."""

    word: str
    summary: str
    run: Callable[[State, str, Context], Reply]
    """Takes the state, the text after the word, and the context. May be slow, or refuse."""
    argument: str = ""
    """What follows the word, for the help. Without it, nothing may."""
    label: str = ""
    """Puts the action in the window's Game menu."""
    key: str = ""
    """Its shortcut in the window, such as "Alt+P"."""
    icon: Path | None = None
    """Puts the action on the window's toolbar."""
    numbered: bool = False
    """Puts the label on the console's menu line, which has room for two, as 4 and 5."""
    option: bool = False
    """`--word ARGUMENT` on the command line runs the action as play begins."""
    stays: bool = False
    """The player can leave it on, also in the viewer: it then runs again for each new state."""
    warning: str = ""
    """For an action that assists when a player may not expect it to: the window asks first."""
    with_levels: bool = False
    """It starts a game of its own kind, so the window offers it beside the levels."""
    in_viewer: bool = False
    """The viewer offers it too, for the state in view. It is to start a game."""
