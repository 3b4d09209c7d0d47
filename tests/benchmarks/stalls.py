"""The longest that the window's event loop stalls during slow work, and memory after many viewers.

Run: python tests/benchmarks/stalls.py
"""

import gc
import os
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication
from scale import PLUGIN, folder_with, moves_of_a_large_game

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from gamerack.core.commands import Do
from gamerack.core.records.replays import game_so_far
from gamerack.core.run import Run
from gamerack.qt.app import Rack
from support.display import x_display

ROUNDS = 5


def idle(ms):
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


class Bench:
    def __init__(self, data):
        self.rack = Rack(data, None)
        self.window = self.rack.show_game(Run(PLUGIN, data))
        self.window.resize(1180, 740)
        idle(300)

    def do(self, what):
        self.window.menus.host[what].trigger()

    def repaint_ms(self):
        started = time.perf_counter()
        self.window.repaint()
        return (time.perf_counter() - started) * 1000

    def stalls_ms(self, begin):
        """The longest gaps between ticks of a 1 ms timer: while working, and to show the result."""
        loop, gaps, last = QEventLoop(), ([], []), [time.perf_counter()]

        def tick():
            now, done = time.perf_counter(), not self.window.worker.busy
            gaps[done].append((now - last[0]) * 1000)
            last[0] = now
            if len(gaps[True]) > 50:
                loop.quit()

        timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer, timeout=tick)
        timer.start()
        begin()
        loop.exec()
        timer.stop()
        return max(gaps[False], default=0), max(gaps[True])

    def report(self, name, begin, prepare=lambda: None):
        rounds = []
        for _ in range(ROUNDS):
            prepare()
            self.stalls_ms(lambda: None)
            working, showing = self.stalls_ms(begin)
            self.window.dialogs.close_all()
            idle(100)
            rounds.append((working, showing, median(self.repaint_ms() for _ in range(9))))
        working, showing, repaint = map(median, zip(*rounds, strict=True))
        print(
            f"{name}: {working:.1f} ms while working ({working / repaint:.1f}x), "
            f"{showing:.1f} ms to show it ({showing / repaint:.1f}x); repaint {repaint:.1f} ms"
        )


def locked_database(data):
    folder_with(data, 100)
    bench = Bench(data)
    run = bench.window.run
    with closing(sqlite3.connect(data / "minesweeper/hall-of-fame.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")

        def one_from_a_win():
            bench.window.change(lambda: run.new_game("30x16x99 opening clearing"))
            bench.window.perform("cheat")

        bench.report("A win, database locked", lambda: bench.window.play("play A2"), one_from_a_win)
        bench.report("The hall, database locked", lambda: bench.do(Do.HALL))
    bench.window.close()


def many_games(data):
    folder_with(data, 100_000)
    bench = Bench(data)
    bench.window.change(lambda: bench.window.run.new_game("30x16x99 opening clearing"))
    bench.report("Statistics of 100,000 games", lambda: bench.do(Do.STATISTICS))
    bench.window.close()


def large_game(data):
    moves = moves_of_a_large_game(data)
    for _ in range(38_000):
        next(moves)
    moves.close()
    gc.collect()
    bench = Bench(data)
    window, run = bench.window, bench.window.run

    def leave():
        window.change(lambda: run.new_game("255x255x13400 opening clearing"))

    bench.report("Resume 38,000 moves of 255x255", lambda: bench.do(Do.RESUME), leave)
    source = game_so_far(run.play).now()
    bench.report(
        "Play on from there", lambda: window.load(lambda: run.play_on(source, 38_000)), leave
    )
    window.close()


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def memory(data):
    bench = Bench(data)
    bench.window.change(lambda: bench.window.run.new_game("30x16x99 opening clearing"))
    bench.window.play("play H15")

    def review():
        bench.do(Do.REVIEW)
        while bench.window.dialogs.current is None or bench.window.dialogs.current.worker.busy:
            idle(5)
        bench.window.dialogs.close_all()

    def window():
        bench.rack.show_picker()
        bench.rack.show_game(Run(PLUGIN, data))
        idle(5)

    for name, step in (("reviews", review), ("windows", window)):
        sizes = []
        for count in range(1, 201):
            step()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            idle(1)
            if count in (1, 100, 200):
                sizes.append(f"{resident_mb():.0f} MB after {count}")
        print(f"Memory, {name}: {', '.join(sizes)}")
    bench.rack.window.close()


def main():
    with TemporaryDirectory() as folder, x_display() as env:
        os.environ.update(env)
        gc.set_threshold(100_000)  # as the program does
        sys.setswitchinterval(0.0005)
        app = QApplication([])
        app.setStyle("Fusion")
        for trial in (memory, locked_database, many_games, large_game):
            trial(Path(folder, trial.__name__))
        app.shutdown()


if __name__ == "__main__":
    main()
