"""Run the windows: the picker, a game, or a replay."""

import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication, QWidget

from gamerack.api import Refused
from gamerack.core.errors import faults_logged
from gamerack.core.run.run import Launch, Options, Run
from gamerack.core.run.settings import THEME
from gamerack.core.signals import handling_signals
from gamerack.game.play import Play
from gamerack.plugins.discovery import Plugin
from gamerack.qt import TRAITS, theme
from gamerack.qt.startup import FallBack, quiet_application
from gamerack.qt.window import GameWindow

# Python's default lets the worker hold up each of the window's many short steps for 5 ms.
_SWITCH_INTERVAL_SECONDS = 0.0005


class Rack:
    """Shows one window at a time."""

    def __init__(self, data: Path, seed: int | None) -> None:
        self._data, self._seed = data, seed
        self.window: QWidget | None = None
        self.console_game: Plugin | None = None
        self.report: Callable[[BaseException], object] = lambda _: None

    def show_picker(self) -> None:
        from gamerack.qt.picker import Picker

        picker = Picker(self._data)

        def start(plugin: Plugin) -> None:
            if not plugin.has_window:
                self.console_game = plugin
                picker.close()
                return
            try:
                with faults_logged(plugin, self._data):
                    self.show_game(plugin)
            except Refused as error:
                picker.message.setText(str(error))

        picker.picked.connect(start)
        self.report = lambda error: picker.message.setText(str(error))
        self._show(picker)

    def show_game(self, plugin: Plugin, options: Options = ()) -> GameWindow:
        window = GameWindow(Launch(plugin, self._data, self._seed))
        window.controller.start(options)
        window.other_games_wanted.connect(self.show_picker)
        self.report = window.controller.report
        self._show(window)
        return window

    def show_replay(self, plugin: Plugin, game: Play) -> None:
        from gamerack.qt.viewer import ViewerDialog

        run = Run(Launch(plugin, self._data), TRAITS)
        theme.apply_theme(run.settings.chosen(THEME))
        dialog = ViewerDialog(None, run, game, None, lambda: self.show_game(plugin).controller)
        self.report = dialog.viewer.report
        self._show(dialog)

    def _show(self, window: QWidget) -> None:
        old, self.window = self.window, window
        window.show()  # first, or closing the last window would end the program
        if old:
            old.close()
            old.deleteLater()


def run_window(rack: Rack, show: Callable[[], object], fall_back: FallBack) -> int:
    """Start Qt, show the first window, and return the exit status once the last has closed."""
    with quiet_application(fall_back) as app, _signals_end(app):
        sys.setswitchinterval(_SWITCH_INTERVAL_SECONDS)
        # Qt hands over what a game's widget raises in a slot or an event handler.
        sys.excepthook = lambda _, error, __: rack.report(error)
        try:
            show()
            return app.exec()
        finally:
            sys.excepthook = sys.__excepthook__
            if rack.window:
                rack.window.close()


@contextmanager
def _signals_end(app: QApplication) -> Iterator[None]:
    """Have signals end Qt's loop. Python alone would not see one until it next ran."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
    notifier.activated.connect(lambda: app.exit(128 + reader.recv(1)[0]))
    signal.set_wakeup_fd(writer.fileno())
    with reader, writer, handling_signals(lambda _: None):
        try:
            yield
        finally:
            signal.set_wakeup_fd(-1)
            notifier.setEnabled(False)
