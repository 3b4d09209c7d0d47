"""The window as a real process: its start, its silence and its end."""

import os
import signal
import sys

import pytest

from support.command import WIN, play, run
from support.display import HAS_X, shown, wait_for, x_display, xdotool
from support.plugins import tally

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are X11's ways to fail")
needs_x = pytest.mark.skipif(not HAS_X, reason="Xvfb or xdotool is not installed")
NO_DISPLAY = dict.fromkeys(["DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE"])


@pytest.fixture
def env(data):
    with x_display() as environment:
        yield environment


@needs_x
def test_a_real_window_is_played_and_prints_nothing(env, board, data):
    with shown(env, *board()) as (game, window):
        xdotool(env, "mousemove", "--window", window, 200, 150, "click", 3, "click", 3)
        xdotool(env, "key", "Prior", "End", "space", "Next", "Home", "space")
        wait_for(lambda: "Anonymous" in play("3", options=board()).out)
        xdotool(env, "key", "alt+q")
        assert game.communicate(timeout=60) == (b"", b"") and game.returncode == 0
    assert not (data / "minesweeper/errors.log").exists()


@needs_x
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_ends_the_window_and_keeps_the_game(env, board, data, ending):
    number = getattr(signal, ending)
    with shown(env, *board()) as (game, _):
        xdotool(env, "key", "space")
        wait_for(lambda: any(path.stat().st_size for path in data.glob("*/saved-game-*")))
        game.send_signal(number)
        assert game.communicate(timeout=60) == (b"", b"")
        assert game.returncode == (-number if ending == "SIGKILL" else 128 + number)
    assert play("resume").rows[2] == "--2-"


CLUMSY = """
def widget(table):
    from PySide6.QtWidgets import QWidget
    class Clumsy(QWidget):
        def show_scene(self, scene): pass
        def paintEvent(self, event): raise LookupError("no brush")
        def keyPressEvent(self, event):
            if event.text() == "x": raise KeyError("no such key")
            if event.text() == "a": table.play("add")
    return Clumsy()
"""


@needs_x
def test_a_widget_that_raises_is_logged_and_the_window_survives(env, install, data):
    install("tally", tally(CLUMSY))
    with shown(env | {"PYTHONPATH": os.environ["PYTHONPATH"]}, name="Tally") as (game, _):
        xdotool(env, "key", "x", "a")
        wait_for(lambda: list(data.glob("*/saved-game-*")))
        xdotool(env, "key", "alt+q")
        assert game.communicate(timeout=60) == (b"", b"") and game.returncode == 0
    log = (data / "tally/errors.log").read_text()
    assert "no brush" in log and "no such key" in log
    assert play("resume", game="tally").counters == "Moves: 1"


@needs_x
def test_the_replay_command_opens_the_viewer(env, board):
    play(*WIN, options=board())
    with shown(env, "replay") as (game, window):
        assert xdotool(env, "getwindowname", window) == "Minesweeper\n"
        xdotool(env, "key", "Right", "Escape", "alt+q")
        assert game.communicate(timeout=60) == (b"", b"") and game.returncode == 0


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({}, "no display"),
        ({"QT_QPA_PLATFORM": "bogus"}, '"bogus"'),
        pytest.param({"DISPLAY": "not a display"}, "cannot connect", marks=needs_x),
    ],
)
def test_with_no_window_one_line_says_why_and_the_console_starts(board, setting, cause):
    ran = run("minesweeper", *board(), lines=WIN, env=NO_DISPLAY | setting)
    assert ran.status == 0 and "WELL DONE" in ran.out
    assert len(ran.err.splitlines()) == 1 and cause in ran.err


@needs_x
@pytest.mark.parametrize("library", ["libxcb-cursor.so.0", "libEGL.so.1"])
def test_a_library_that_cannot_load_is_named(env, tmp_path, library):
    (tmp_path / library).write_text("not a library")
    ran = run("minesweeper", env=env | {"LD_LIBRARY_PATH": str(tmp_path)})
    assert ran.status == 0 and ran.screens and len(ran.err.splitlines()) == 1 and library in ran.err


def test_what_a_plugin_warns_of_is_seen_in_window_mode(install):
    pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)
    noisy = """
plain_widget = widget
def widget(table):
    import warnings
    from PySide6.QtCore import QCoreApplication, QTimer
    warnings.warn("mind the gap")
    QTimer.singleShot(0, QCoreApplication.quit)
    return plain_widget(table)
"""
    install("tally", tally(noisy))
    ran = run("tally")
    assert ran.status == 0 and "mind the gap" in ran.err
