"""Start Qt without letting it print, and without letting it take the process down."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from PySide6.QtCore import QLibraryInfo, QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from gamerack.language import ENGLISH, HOST, tr

FallBack = Callable[[str], NoReturn]


@contextmanager
def quiet_application(fall_back: FallBack) -> Iterator[QApplication]:
    """Start Qt. If its platform fails it aborts, so the fallback starts from its last message.

    That costs nothing when all is well, where trying Qt in a child would double the launch time.
    """
    heard: list[str] = []
    # The libraries under Qt (xcb, fontconfig, Mesa) write to the descriptor directly.
    stderr = os.dup(2)

    def listen(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        heard.append(message)
        if kind == QtMsgType.QtFatalMsg:
            os.dup2(stderr, 2)
            fall_back(_diagnosis(heard))

    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    # What a game prints or warns of is for its author, so Python keeps the real stream.
    ours, sys.stderr = sys.stderr, os.fdopen(os.dup(stderr), "w", 1, errors="replace")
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
            from gamerack.qt.translator import translate_qt

            translate_qt(app, HOST.language)
        yield app
    finally:
        real, sys.stderr = sys.stderr, ours
        with suppress(OSError):
            real.close()
        os.dup2(stderr, 2)
        os.close(stderr)


def _diagnosis(heard: list[str]) -> str:
    said = " ".join(heard)
    wayland = os.environ.get("WAYLAND_DISPLAY", "")
    if "wl_display" in said and wayland and not os.environ.get("DISPLAY"):
        return tr(
            'Qt cannot connect to Wayland at "{name}" (for a window, correct WAYLAND_DISPLAY)',
            name=wayland,
        )
    if "could not connect to display" in said:
        display = os.environ.get("DISPLAY", "")
        return tr(
            'Qt cannot connect to the display "{name}" (for a window, correct DISPLAY)',
            name=display,
        )
    if library := _missing_library():
        package = library.replace(".so.", "")
        return tr(
            "Qt cannot start without {library} (for a window, install it: {package} on Debian)",
            library=library,
            package=package,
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
