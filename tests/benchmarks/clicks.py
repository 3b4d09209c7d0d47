"""From a click to its painted frame, in a real window under Xvfb.

Run: python tests/benchmarks/clicks.py
"""

import os
import sys
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from gamerack.api import Option
from gamerack.plugins import discovery
from gamerack.qt.app import Rack
from gamerack_minesweeper.board.grid import cells_of, has
from gamerack_minesweeper.qt.canvas import Canvas
from gamerack_minesweeper.solver.odds.chances import odds
from support.display import x_display
from support.window import LEFT, PLAIN, RIGHT

CLICKS = 2000
HALF_A_FRAME_MS = 1000 / 60 / 2


class Bench:
    def __init__(self, data):
        self.game = (rack := Rack(data, 1)).show_game(discovery.find("minesweeper"))
        self.run, self.controller = self.game.run, self.game.controller
        self.window, self.board = rack.window, self.game.board
        self.painted = None
        QTest.qWaitForWindowExposed(self.window)

    def start(self, setup):
        self.run.new_game(setup)
        self.controller.show_again()
        while self.controller.worker.busy:
            QTest.qWait(5)
        self.game.front.close()
        self.window.resize(1180, 740)  # the same window for every board
        QTest.qWait(60)

    def click_ms(self, cell, button):
        """From the event that acts until its frame is painted and sent to the X server."""
        layout, top = self.board.frame.layout, self.window.windowHandle()
        point = self.board.viewport().mapTo(self.window, layout.logical(layout.rect(cell)).center())
        if button == LEFT:
            QTest.mousePress(top, button, PLAIN, point)
            QApplication.processEvents()
        before, self.painted = self.run.play.state, None
        started = time.perf_counter()
        (QTest.mouseRelease if button == LEFT else QTest.mousePress)(top, button, PLAIN, point)
        while PAINTED[0] is before:
            QApplication.processEvents()
        ended = self.painted or time.perf_counter()
        if button == RIGHT:
            QTest.mouseRelease(top, button, PLAIN, point)
        return (ended - started) * 1000

    def play_ms(self, shape, floods):
        """Clicks on the cells in view, in random order, over as many games as it takes."""
        random, times = Random(1), []
        while len(times) < CLICKS:
            self.start(f"{shape} opening clearing")
            self.click_ms(self.board.state.grid.cell(8, 8), LEFT)
            rows, columns = self.board.frame.layout.span(self.board.frame.layout.visible)
            grid = self.board.state.grid
            cells = [grid.cell(row, column) for row in rows[:-1] for column in columns[:-1]]
            for cell in random.sample(cells, len(cells)):
                state = self.run.play.state
                if not state.revealed >> cell & 1 and (floods or not state.blanks >> cell & 1):
                    times.append(self.click_ms(cell, RIGHT if state.bombs >> cell & 1 else LEFT))
        return times

    def moving_ms(self):
        """Forced guesses on a bomb, in fair games that logic has played up to there."""
        random, times = Random(1), []
        while len(times) < CLICKS // 5:
            self.start("30x16x99 opening clearing guesses=fair")
            self.click_ms(self.run.play.state.grid.centre, LEFT)
            while not self.run.play.status.over:
                state = self.run.play.state
                found = odds(state.position)
                bombs = list(cells_of(state.bombs & ~found.bombs))
                for cell in cells_of(found.safe):
                    if not has(self.run.play.state.revealed, cell):
                        self.run.commit(f"reveal {state.grid.name(cell)}")
                if not found.safe:
                    self.controller.show_again()
                    QApplication.processEvents()
                    times.append(self.click_ms(random.choice(bombs), LEFT))
        return times

    def flood_ms(self, animations):
        """The whole board opens, and so the game is won; the frame comes before it is stored."""
        game, choices = self.game, self.run.settings.choices
        self.controller.choose(choices.choose({"Animations": Option(name=animations)}), False)

        def after_the_board():
            if PAINTED[0] is self.run.play.state:
                self.painted = self.painted or time.perf_counter()
            type(game)._draw_standing(game)

        game._draw_standing = after_the_board
        floods, repaints = [], []
        for _ in range(21):
            self.start("255x255x1 opening clearing given 1")
            started = time.perf_counter()
            self.window.repaint()
            repaints.append((time.perf_counter() - started) * 1000)
            floods.append(self.click_ms(self.board.state.grid.cell(10, 10), LEFT))
        del game._draw_standing
        return median(floods), median(repaints)


PAINTED = [None]


def note_paints():
    paint = Canvas.paintEvent

    def noting(canvas, event):
        paint(canvas, event)
        PAINTED[0] = canvas.state

    Canvas.paintEvent = noting


def main():
    with TemporaryDirectory() as folder, x_display() as env:
        os.environ.update(env)
        app = QApplication([])
        app.setStyle("Fusion")
        note_paints()
        bench = Bench(Path(folder))
        worst = {}
        for name, shape, floods in (
            ("Expert", "30x16x99", True),
            ("Expert, floods aside", "30x16x99", False),
            ("255x255, floods aside", "255x255x13400", False),
        ):
            times = bench.play_ms(shape, floods)
            worst[name] = quantiles(times, n=100)[98]
            print(f"{name}: median {median(times):.2f} ms, 99th percentile {worst[name]:.2f} ms")
        expert, calm, large = worst.values()
        print(f"Expert: {expert / HALF_A_FRAME_MS:.2f}x half a frame")
        print(f"255x255: {large / calm:.2f}x Expert")
        times = bench.moving_ms()
        slowest = quantiles(times, n=100)[98]
        print(
            f"Expert, bombs moved: median {median(times):.2f} ms, 99th percentile {slowest:.2f} ms"
        )
        for animations in ("on", "off"):
            flood, repaint = bench.flood_ms(animations)
            print(
                f"Whole flood, animations {animations}: {flood:.1f} ms, "
                f"full repaint {repaint:.1f} ms: {flood / repaint:.2f}x"
            )
        bench.window.close()
        app.shutdown()


if __name__ == "__main__":
    main()
