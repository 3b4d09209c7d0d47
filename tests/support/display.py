"""A real X server, for what the offscreen platform cannot show."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

from support.command import GAMERACK

HAS_X = bool(shutil.which("Xvfb") and shutil.which("xdotool"))


@contextmanager
def x_display(*options, size="1920x1080"):
    """The environment for programs on a new virtual screen."""
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-noreset",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        f"{size}x24",
    ]
    with subprocess.Popen(
        [*command, *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        try:
            number = int(server.stdout.readline())
            yield os.environ | {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


def xdotool(env, *words):
    return subprocess.check_output(["xdotool", *map(str, words)], env=env, text=True, timeout=60)


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def shown(env, *args, name="Minesweeper"):
    command = [GAMERACK, name, *args]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as game:
        try:
            found = xdotool(env, "search", "--sync", "--onlyvisible", "--name", f"^{name}")
            xdotool(env, "windowfocus", "--sync", found.split()[0])
            yield game, found.split()[0]
        finally:
            game.kill()


@contextmanager
def running(command, env, **options):
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
    with subprocess.Popen(command, env=env, **options) as process:
        try:
            yield process
        finally:
            process.kill()
