"""The longest that the window's event loop stalls during slow work, and memory after many viewers.

Run: python tests/benchmarks/stalls.py [memory] [places] [locked_database] [many_games] [large_game]
"""

import gc
import os
import sqlite3
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget
from scale import PLUGIN, folder_with, moves_of_a_large_game

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from gamerack.core.commands import Builtin
from gamerack.core.records.replays import game_so_far
from gamerack.qt.app import Rack
from gamerack.qt.sheets.table import TableView
from support.display import x_display

ROUNDS = 5


def idle(ms):
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


class Bench:
    def __init__(self, data):
        self.rack = Rack(data, None)
        self.game = self.rack.show_game(PLUGIN)
        self.window, self.controller = self.rack.window, self.game.controller
        self.window.resize(1180, 740)
        idle(300)

    def do(self, what):
        self.controller.do(what)

    def back(self):
        self.game.front.close()
        self.controller.places.to_the_board()

    def start(self, setup):
        self.game.run.new_game(setup)
        self.controller.show_again()

    def repaint_ms(self):
        """A full repaint of the window in front. Its own repaint() skips a board or a table."""
        front = self.game.front.dialog or self.window
        for widget in front.findChildren(QWidget):
            if widget.window() is front:
                widget.update()
        started = time.perf_counter()
        front.repaint()
        return (time.perf_counter() - started) * 1000

    def stalls_ms(self, begin):
        """The longest gaps between ticks of a 1 ms timer: while working, and to show the result."""
        loop, gaps, last = QEventLoop(), ([], []), [time.perf_counter()]

        def tick():
            now, done = time.perf_counter(), not self.controller.worker.is_waited_for
            gaps[done].append((now - last[0]) * 1000)
            last[0] = now
            if len(gaps[True]) > 50:
                loop.quit()

        timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer, timeout=tick)
        timer.start()
        QTimer.singleShot(0, begin)
        loop.exec()
        timer.stop()
        return max(gaps[False], default=0), max(gaps[True])

    def report(self, name, begin, prepare=lambda: None):
        rounds = []
        for _ in range(ROUNDS):
            prepare()
            self.stalls_ms(lambda: None)
            started = time.perf_counter()
            working, showing = self.stalls_ms(begin)
            took = time.perf_counter() - started - 0.05
            idle(100)
            rounds.append((took, working, showing, median(self.repaint_ms() for _ in range(9))))
            self.back()
        took, working, showing, repaint = map(median, zip(*rounds, strict=True))
        print(
            f"{name}: {working:.1f} ms while working ({working / repaint:.1f}x), "
            f"{showing:.1f} ms to show it ({showing / repaint:.1f}x); repaint {repaint:.1f} ms; "
            f"{took:.2f} s in all"
        )


def places(data):
    folder_with(data, 100)
    bench = Bench(data)
    bench.start("30x16x99 opening clearing")
    play, *others = bench.controller.places.rail
    for place in others:
        bench.report(f"To {place.label}", partial(bench.controller.visit, place))
    bench.report(
        "Back to Play", partial(bench.controller.visit, play), lambda: bench.do(Builtin.HELP)
    )
    bench.window.close()


def locked_database(data):
    folder_with(data, 100)
    bench = Bench(data)
    with closing(sqlite3.connect(data / "minesweeper/hall-of-fame.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")

        def one_from_a_win():
            bench.start("30x16x99 opening clearing")
            bench.game.table.perform("cheat")

        bench.report(
            "A win, database locked", lambda: bench.game.table.play("play A2"), one_from_a_win
        )
        bench.report("The hall, database locked", lambda: bench.do(Builtin.HALL))
    bench.window.close()


def many_games(data):
    for count in (1000, 100_000):
        folder_with(data / str(count), count)
        progress(Bench(data / str(count)), count)


def progress(bench, count):
    def open_table(then=lambda: None):
        bench.stalls_ms(lambda: bench.do(Builtin.STATISTICS))
        bench.stalls_ms(then)

    def sort():
        bench.game.view.findChild(TableView).horizontalHeader().sectionClicked.emit(2)

    def type_filter(text="won time<60"):
        fields = bench.game.view.findChildren(QLineEdit)
        (field,) = (one for one in fields if one.isVisible() and one.accessibleName() == "Filter")
        field.setText(text)

    bench.report(f"Open Progress, with {count:,} games", lambda: bench.do(Builtin.STATISTICS))
    bench.report("Sort them", sort, open_table)
    # The page keeps its filter, and the same text again would be no work.
    bench.report("Filter them", type_filter, lambda: open_table(lambda: type_filter("")))
    bench.report("Leave", bench.back, open_table)
    bench.window.close()


def large_game(data):
    moves = moves_of_a_large_game(data)
    for _ in range(38_000):
        next(moves)
    moves.close()
    gc.collect()
    bench = Bench(data)
    window, run = bench.window, bench.game.run

    def leave():
        bench.start("255x255x13400 opening clearing")

    bench.report("Resume 38,000 moves of 255x255", lambda: bench.do(Builtin.RESUME), leave)
    source = game_so_far(run.play)(lambda: None)
    bench.report("Play on from there", lambda: bench.controller.play_on(source, 38_000), leave)
    window.close()


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def memory(data):
    bench = Bench(data)
    bench.start("30x16x99 opening clearing")
    bench.game.table.play("play H15")
    bench.game.controller.type_line("hint")  # or each review would ask first
    idle(200)

    def review():
        bench.do(Builtin.REVIEW)
        while bench.game.view is None or bench.game.view.viewer.worker.busy:
            idle(5)
        bench.back()

    def window():
        bench.rack.show_game(PLUGIN)
        idle(5)

    for name, step in (("reviews", review), ("changes of game", window)):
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
        for trial in (memory, places, locked_database, many_games, large_game):
            if trial.__name__ in sys.argv or not sys.argv[1:]:
                trial(Path(folder, trial.__name__))
        app.shutdown()


if __name__ == "__main__":
    main()
