"""Launch time and memory, beside their baselines; and what an idle window does. Linux, with Xvfb.

Run: python tests/benchmarks/launch.py
"""

import mmap
import os
import re
import shutil
import signal
import struct
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from support.command import GAMERACK
from support.display import x_display, xdotool

ROUNDS = 21
# What any plugin host with text in its window must do, before one line of its own.
LEAST_HOST = """
import argparse, importlib.metadata, platformdirs, pluggy
importlib.metadata.entry_points(group="gamerack.games")
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow
app = QApplication([]); window = QMainWindow(); window.resize(560, 620)
window.setCentralWidget(QLabel("0:00", alignment=Qt.AlignmentFlag.AlignCenter))
window.show(); app.exec()
"""
BARE_CONSOLE = """
import argparse, configparser, importlib.metadata, platformdirs, pluggy, sqlite3
print(list(importlib.metadata.entry_points(group="gamerack.games")), "7)Prefs", flush=True)
"""


def console_ms(command, env=None):
    """From starting the process to the menu line of its first screen."""
    started = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=env, **pipes) as process:
        next(line for line in process.stdout if b"7)Prefs" in line)
        return (time.perf_counter() - started) * 1000


def status_field(pid, name):
    tasks = Path(f"/proc/{pid}/task").glob("*/status")
    return [int(re.search(rf"^{name}:\s+(\d+)", task.read_text(), re.M)[1]) for task in tasks]


class Screen:
    """Xvfb's frame buffer: the one way to time any program to its first visible frame."""

    def __init__(self, folder):
        with Path(folder, "Xvfb_screen0").open("rb") as file:
            self._pixels = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        header = struct.unpack(">25I", self._pixels[:100])
        self._spot = header[0] + header[19] * 12 + 200 * header[12] + 200 * 4

    def wait_until(self, lit):
        while any(self._pixels[self._spot : self._spot + 3]) != lit:
            time.sleep(0.001)


def window_cost(command, env, screen):
    """Milliseconds to a painted window, and peak resident megabytes."""
    screen.wait_until(lit=False)
    started = time.perf_counter()
    with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as process:
        screen.wait_until(lit=True)
        ms = (time.perf_counter() - started) * 1000
        time.sleep(0.3)
        megabytes = status_field(process.pid, "VmHWM")[0] / 1024
        process.send_signal(signal.SIGKILL)
    return ms, megabytes


def idle_wakeups(env, screen, seconds=5):
    def count():
        time.sleep(1.5)
        before = sum(status_field(process.pid, "voluntary_ctxt_switches"))
        time.sleep(seconds)
        return (sum(status_field(process.pid, "voluntary_ctxt_switches")) - before) / seconds

    screen.wait_until(lit=False)
    with subprocess.Popen([GAMERACK, "minesweeper", "--seed", "1"], env=env) as process:
        screen.wait_until(lit=True)
        stopped = count()
        xdotool(env, "mousemove", 450, 300, "click", 1)
        running = count()
        process.terminate()
    return stopped, running


def main():
    with TemporaryDirectory() as folder, x_display("-fbdir", folder, "-br") as env:
        env |= {"XDG_DATA_HOME": folder, "HOME": folder, "GSETTINGS_BACKEND": "memory"}
        env.pop("GAMERACK_DATA_DIR", None)
        env |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1"}
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        ours, bare = [GAMERACK, "minesweeper", "--console"], [sys.executable, "-c", BARE_CONSOLE]
        times = [(console_ms(ours, env), console_ms(bare, env)) for _ in range(2 * ROUNDS)]
        ours_ms, bare_ms = map(median, zip(*times, strict=True))
        print(f"Console: {ours_ms:.0f} ms, bare Python {bare_ms:.0f} ms: {ours_ms / bare_ms:.2f}x")

        windows = {
            "The least host": [sys.executable, "-c", LEAST_HOST],
            "Gamerack": [GAMERACK, "minesweeper"],
        }
        if gnome := shutil.which("gnome-mines", path=f"{os.defpath}:/usr/games"):
            windows["GNOME Mines"] = [gnome, "--small"]
        screen, costs = Screen(folder), {name: [] for name in windows}
        for _ in range(ROUNDS):
            for name, command in windows.items():
                costs[name].append(window_cost(command, env, screen))
        medians = {name: [median(one) for one in zip(*costs[name], strict=True)] for name in costs}
        base_ms, base_mb = medians["The least host"]
        for name, (ms, mb) in medians.items():
            print(f"{name}: {ms:.0f} ms ({ms / base_ms:.2f}x), {mb:.0f} MB ({mb / base_mb:.2f}x)")
        print(
            "Idle wake-ups a second: {} with the clock stopped, {} running".format(
                *idle_wakeups(env, screen)
            )
        )


if __name__ == "__main__":
    main()
