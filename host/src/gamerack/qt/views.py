"""How Qt meets the core: its event loop as a scheduler, and a game's widget with its `Table`."""

import gc
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from gamerack.api import Game, Reply, Table, View, printable
from gamerack.core.control.controller import Controller
from gamerack.qt.speech import announce, as_board

_AFTER_PAINTING = -2  # Qt posts its repaints with a priority of -1


class GameTable:
    """Passes what a widget asks to the controller. A replay or a picture has none."""

    def __init__(
        self, owner: QWidget, folder: Path, say: Callable[[str], None], to: Controller | None = None
    ) -> None:
        self._owner, self._controller, self._say = owner, to, say
        self.folder, self.playable = folder, to is not None

    def say(self, message: str) -> None:
        self._say(message)

    def announce(self, text: str) -> None:
        announce(self._owner, printable(text))

    def play(self, request: str) -> None:
        if self._controller:
            self._controller.play(request)

    def perform(
        self, word: str, argument: str = "", then: Callable[[Reply], None] | None = None
    ) -> None:
        if self._controller:
            self._controller.perform(word, argument, then or (lambda _: None))

    def play_again(self) -> None:
        if self._controller:
            self._controller.play_again()

    def watch(self, path: Path) -> None:
        if self._controller:
            self._controller.watch_file(path)

    def trace(self, x: int, y: int, buttons: int) -> None:
        if self._controller:
            self._controller.run.play.trace(x, y, buttons)


def make_view(game: Game[Any], table: Table) -> tuple[View[Any], QWidget]:
    """Make the game's widget, and return it as both of the things that it is."""
    view: Any = game.widget and game.widget(table)
    if game.grid and not game.widget:
        from gamerack.qt.grid import GridWidget

        view = GridWidget(game.grid, table)
    if not (hasattr(view, "show_scene") and issubclass(type(view), QWidget)):
        raise TypeError("Game.widget must return a QWidget with a show_scene method")
    as_board(view)
    # Python counts objects, not megabytes, so it would let closed views and their pictures pile up.
    view.destroyed.connect(lambda: QTimer.singleShot(0, gc.collect))
    return view, view


class QtScheduler(QObject):
    """Its calls stop when its parent is deleted."""

    uses_threads = True

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self._calls: deque[Callable[[], object]] = deque()

    def soon(self, call: Callable[[], object]) -> None:
        self._calls.append(call)
        with suppress(RuntimeError):  # the window has gone
            QCoreApplication.postEvent(self, QEvent(QEvent.Type.User), _AFTER_PAINTING)

    def later(self, ms: int, call: Callable[[], object]) -> None:
        QTimer.singleShot(ms, self, call)

    def customEvent(self, event: QEvent) -> None:
        self._calls.popleft()()
