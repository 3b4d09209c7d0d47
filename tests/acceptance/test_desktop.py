"""A Linux desktop: its menu, its keyboard layouts, and Wayland."""

import configparser
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

from support.command import GAMERACK, call, play, run
from support.display import HAS_X, running, shown, wait_for, x_display, xdotool

linux = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's ways")
# X11's codes for the keys that a US keyboard marks so.
W, A, S, D, F = 25, 38, 39, 40, 41


def needs(program):
    return pytest.mark.skipif(not (HAS_X and shutil.which(program)), reason=f"no X or {program}")


@linux
def test_the_launcher_comes_and_goes_and_its_command_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    assert "in your menu" in call("--install-launcher").out
    entry = configparser.ConfigParser(interpolation=None)
    assert entry.read(tmp_path / "share/applications/gamerack.desktop")
    fields = entry["Desktop Entry"]
    assert "minesweeper;" in fields["Keywords"] and list(tmp_path.rglob(f"{fields['Icon']}.svg"))
    assert b"Minesweeper" in subprocess.check_output([*shlex.split(fields["Exec"]), "--list"])
    assert "out of your menu" in call("--remove-launcher").out
    assert not [path for path in (tmp_path / "share").rglob("*") if path.is_file()]
    assert "was not in" in call("--remove-launcher").out


@linux
@pytest.mark.skipif(not shutil.which("desktop-file-validate"), reason="no desktop-file-utils")
@pytest.mark.parametrize("python", ["/usr/bin/python3", '/my "100%" $games\\é/python'])
def test_the_launcher_is_valid(tmp_path, monkeypatch, python):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", python)
    call("--install-launcher")
    command = ["desktop-file-validate", tmp_path / "applications/gamerack.desktop"]
    assert subprocess.check_output(command) == b""


@linux
@pytest.mark.skipif(not shutil.which("gio"), reason="no gio")
@pytest.mark.parametrize("name", ["my games", "100% $é"])
def test_glib_starts_the_launcher(tmp_path, monkeypatch, name):
    (python := tmp_path / name).write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/ran\n')
    python.chmod(0o755)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(python))
    call("--install-launcher")
    subprocess.run(["gio", "launch", tmp_path / "applications/gamerack.desktop"], check=True)
    given = "-P -X no_console -m gamerack\n"
    wait_for(lambda: (ran := tmp_path / "ran").exists() and ran.read_text() == given)


@needs("setxkbmap")
@pytest.mark.parametrize("layout", ["fr", "ru"])
def test_letter_keys_work_in_other_layouts(layout, board, data):
    def moves(game):
        return sum(path.read_text().count('"move"') for path in data.glob(f"{game}/saved-game-*"))

    with x_display() as env:
        subprocess.run(["setxkbmap", layout], env=env, check=True)
        with shown(env, "--seed", "1", name="2048"):
            xdotool(env, "key", W, A, S, D)
            wait_for(lambda: moves("2048") == 4)
        with shown(env, *board()):
            xdotool(env, "key", "Up", "Left", "space", "Up", F)
            wait_for(lambda: moves("minesweeper") == 2)
    expected = play("wasd", game="2048", options=["--seed", 1, "--data-dir", data / "other"])
    assert play("resume", game="2048").screens[-1] == expected.screens[-1]
    assert play("resume").rows[0] == "-@--"


@needs("weston")
def test_on_wayland_it_has_its_own_id_and_minimising_pauses(tmp_path_factory, board, data):
    def saved_game():
        return "".join(path.read_text() for path in data.glob("*/saved-game-*"))

    home = tmp_path_factory.mktemp("run")
    with ExitStack() as stack, (home / "talk").open("w") as talk:
        screen = stack.enter_context(x_display()) | {"XDG_RUNTIME_DIR": str(home)}
        weston = [
            "weston",
            "--no-config",
            "--use-pixman",
            "--width=1200",
            "--height=900",
            "--socket=wayland-test",
        ]
        stack.enter_context(running(weston, screen | {"WAYLAND_DEBUG": "server"}, stderr=talk))
        wait_for((home / "wayland-test").exists)
        env = {key: screen[key] for key in screen.keys() - {"DISPLAY", "QT_QPA_PLATFORM"}}
        env["WAYLAND_DISPLAY"] = "wayland-test"
        stack.enter_context(running([GAMERACK, "minesweeper", *board()], env))
        wait_for(lambda: 'set_app_id("gamerack")' in (home / "talk").read_text())
        wait_for(lambda: re.search(r"wl_keyboard@\d+\.enter", (home / "talk").read_text()))
        xdotool(screen, "key", "space")
        wait_for(lambda: '"move"' in saved_game())  # which the worker makes, in its own time
        xdotool(screen, "key", "super+shift+m")  # maximise
        wait_for(lambda: re.search(r"set_window_geometry\(.*1200", (home / "talk").read_text()))
        assert '"clock"' not in saved_game()
        # Weston's pointer moves by differences, so bring the two together in a corner.
        xdotool(screen, "mousemove", 1199, 899, "sleep", 0.1, "mousemove", 0, 0, "sleep", 0.1)
        xdotool(screen, "mousemove", 1137, 47, "sleep", 0.2, "click", 1)
        wait_for(lambda: '"clock"' in saved_game())  # which a pause writes


@needs("weston")
def test_a_stale_wayland_display_is_named(tmp_path):
    env = dict.fromkeys(["DISPLAY", "QT_QPA_PLATFORM"]) | {"XDG_RUNTIME_DIR": str(tmp_path)}
    ran = run("minesweeper", env=env | {"WAYLAND_DISPLAY": "wayland-gone"})
    assert ran.screens and len(ran.err.splitlines()) == 1 and "correct WAYLAND_DISPLAY" in ran.err
