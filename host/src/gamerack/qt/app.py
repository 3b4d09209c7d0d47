"""Start Qt, quietly and in the player's language, and run its window."""

import os
import re
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from PySide6.QtCore import (
    QCoreApplication,
    QLibraryInfo,
    QLocale,
    QMessageLogContext,
    QSocketNotifier,
    QtMsgType,
    QTranslator,
    qInstallMessageHandler,
)
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from gamerack.api import Refused
from gamerack.core.commands import Builtin
from gamerack.core.control.places import PLAY
from gamerack.core.errors import faults_logged, handling_signals
from gamerack.core.run.run import Launch, Options, Run
from gamerack.core.run.settings import THEME
from gamerack.game.play import Play
from gamerack.language import ENGLISH, HOST, run_language, tr
from gamerack.plugins.discovery import Plugin, load_all
from gamerack.qt import theme
from gamerack.qt.screen import GameScreen
from gamerack.qt.window import Window
from gamerack.storage.folder import Folder
from gamerack.storage.json_files import SharedFile

if TYPE_CHECKING:
    from gamerack.qt.places.picker import Picker

# Python's default lets the worker hold up each of the window's many short steps for 5 ms.
_SWITCH_INTERVAL_SECONDS = 0.0005
FallBack = Callable[[str], NoReturn]
_MNEMONIC = r" ?\(&\w\)|(?<!&)&(?=\w)"  # the first is how Chinese writes one


class Rack:
    """Shows one game at a time, or the picker, in the one window."""

    def __init__(self, data: Path, seed: int | None) -> None:
        self._data, self._seed, self._installed = data, seed, cache(load_all)
        self.window: Window | None = None
        self.game: GameScreen | None = None
        self.console_game: Plugin | None = None
        self.report: Callable[[BaseException], object] = lambda _: None

    def show_picker(self) -> None:
        shared = SharedFile(Folder(self._data))
        theme.apply_theme(shared.text(THEME.name) or THEME.options[0].name)
        picker = self._picker(None)
        self.report = lambda error: picker.message.setText(str(error))
        folder = Folder(self._data / (shared.text("last game") or "_"))
        self._show(picker.alone(), folder, "Gamerack", None)

    def show_game(self, plugin: Plugin, options: Options = ()) -> GameScreen:
        game = GameScreen(Launch(plugin, self._data, self._seed), self._picker)
        game.controller.start(options)
        self.game, self.report = game, game.controller.report
        window = self._show(game, game.run.folder, plugin.name, plugin.game.icon)
        game.room_wanted.connect(window.grow)
        return game

    def show_replay(self, plugin: Plugin, game: Play) -> None:
        self.show_game(plugin).controller.places.watch(game)

    def _picker(self, run: Run | None) -> "Picker":
        from gamerack.qt.places.picker import Picker

        return Picker(self._installed(), self._data, self._pick, self._hand_over, run)

    def _pick(self, plugin: Plugin, resumes: bool = True) -> None:
        if self.game and plugin.key == self.game.run.plugin.key:
            self.game.controller.visit(PLAY)
        elif self.window and not plugin.has_window:
            self.console_game = plugin
            self.window.close()
        else:
            try:
                with faults_logged(plugin, self._data):
                    game = self.show_game(plugin)
                if resumes and game.run.archive.offered:  # its card showed that game
                    game.controller.do(Builtin.RESUME)
            except Refused as error:
                self.report(error)

    def _hand_over(self, plugin: Plugin, drop: QDropEvent) -> None:
        self._pick(plugin, resumes=False)
        if self.game and plugin.key == self.game.run.plugin.key:
            self.game.dropEvent(drop)

    def _show(self, screen: QWidget, folder: Folder, title: str, icon: Path | None) -> Window:
        window = self.window = self.window or Window(folder)
        window.setWindowTitle(title)
        window.setWindowIcon(theme.app_icon(icon))
        window.hold(screen)
        window.show()
        return window


def run_window(rack: Rack, show: Callable[[], object], fall_back: FallBack) -> int:
    """Start Qt, show the window, and return the exit status once it has closed."""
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


@contextmanager
def quiet_application(fall_back: FallBack) -> Iterator[QApplication]:
    """Start Qt. If its platform fails it aborts, so the fallback starts from its last message.

    That costs nothing when all is well, where trying Qt in a child would double the launch time.
    """
    heard: list[str] = []
    # The libraries under Qt (xcb, fontconfig, Mesa) write to the descriptor directly.
    # What a game prints or warns of is for its author, so Python keeps the real stream.
    stderr = os.fdopen(os.dup(2), "w", 1, errors="replace")

    def listen(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        heard.append(message)
        if kind == QtMsgType.QtFatalMsg:
            os.dup2(stderr.fileno(), 2)
            fall_back(_diagnosis(heard))

    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    ours, sys.stderr = sys.stderr, stderr
    try:
        qInstallMessageHandler(listen)
        app = QApplication(["gamerack", "-style", "Fusion"])
        if not app.screens():
            # Translators: follows "Qt cannot start:".
            listen(QtMsgType.QtFatalMsg, QMessageLogContext(), tr("it found no screen"))
        qInstallMessageHandler(lambda *_: None)
        app.setApplicationName("Gamerack")
        app.setDesktopFileName("gamerack")  # on Wayland, the id that finds our icon
        if HOST.language != ENGLISH:
            translate_qt(app, run_language())
        yield app
    finally:
        sys.stderr = ours
        os.dup2(stderr.fileno(), 2)
        with suppress(OSError):
            stderr.close()


def _diagnosis(heard: list[str]) -> str:
    said = " ".join(heard)
    wayland = os.environ.get("WAYLAND_DISPLAY", "")
    if "wl_display" in said and wayland and not os.environ.get("DISPLAY"):
        return tr(
            'Qt cannot connect to Wayland at "{name}" (for a window, correct WAYLAND_DISPLAY)',
            name=wayland,
        )
    if "could not connect to display" in said:
        return tr(
            'Qt cannot connect to the display "{name}" (for a window, correct DISPLAY)',
            name=os.environ.get("DISPLAY", ""),
        )
    if library := _missing_library():
        return tr(
            "Qt cannot start without {library} (for a window, install it: {package} on Debian)",
            library=library,
            package=library.replace(".so.", ""),
        )
    if platform := os.environ.get("QT_QPA_PLATFORM"):
        return tr(
            'Qt cannot start its platform "{name}" (for a window, unset QT_QPA_PLATFORM)',
            name=platform,
        )
    return tr(
        "Qt cannot start: {cause} (for a window, check Qt's libraries)",
        cause=heard[0].splitlines()[0],
    )


def _missing_library() -> str:
    """Ask the loader which library X11's plugin lacks, as Qt blames xcb-cursor for any."""
    import ctypes

    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms/libqxcb.so")
    if plugin.exists() and "xcb" in (os.environ.get("QT_QPA_PLATFORM") or "xcb"):
        try:
            ctypes.CDLL(str(plugin))
        except OSError as error:
            return Path(str(error).partition(":")[0]).name
    return ""


def translate_qt(app: QCoreApplication, language: str) -> None:
    QLocale.setDefault(QLocale(language))
    translator, folder = _Translator(app), QLibraryInfo.LibraryPath.TranslationsPath
    if translator.load(f"qtbase_{language}", QLibraryInfo.path(folder)):
        app.installTranslator(translator)


class _Translator(QTranslator):
    """Leaves the names of keys alone, and drops mnemonics, which could take one of the Alt keys."""

    def translate(
        self, context: str, source: str, disambiguation: str | None = None, n: int = -1
    ) -> str | None:
        if context == "QShortcut":
            return None
        text = super().translate(context, source, disambiguation, n)
        return re.sub(_MNEMONIC, "", text) if text else None
