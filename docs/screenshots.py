"""Play real games in the real window, and save the pictures that the docs show.

The player is a script. Its boards and its choices are seeded, and it sets the clock and the date,
so that weeks of games take a minute.

Run: python docs/screenshots.py [hint] [progress] [lesson] [screenshot]
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count
from math import dist
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from gamerack.api import Outcome
from gamerack.plugins import discovery
from gamerack.qt.app import Rack
from gamerack.qt.screen import GameScreen
from gamerack_minesweeper.board.grid import Cell, cells_of
from gamerack_minesweeper.rules.moves import chord_targets
from gamerack_minesweeper.solver.explaining.hints import Proof, hint

IMAGES = Path(__file__).with_name("images")
LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
RACKS: list[Rack] = []  # each owns its window
GAMES_A_WEEK = 20
# Week by week: how often the player guesses at a pattern, and how long a simple move takes, in ms.
WEEKS = ((0.9, 1900), (0.8, 1600), (0.6, 1400), (0.4, 1100), (0.25, 900), (0.15, 750))


def opened(data: Path, choices: str = "") -> GameScreen:
    (data / "minesweeper").mkdir(parents=True)
    preferences = data / "minesweeper" / "preferences.ini"
    preferences.write_text(f"[Selected]\n{choices}", encoding="utf-8")
    plugin = discovery.find("minesweeper")
    assert plugin
    RACKS.append(Rack(data, None))
    game = RACKS[-1].show_game(plugin)
    game.window().setFixedSize(1200, 700)
    return game


def settle(game: GameScreen) -> None:
    QApplication.processEvents()
    while game.controller.worker.busy:
        time.sleep(0.002)  # qWait would keep the worker from running
        QApplication.processEvents()


def save(widget: QWidget, path: Path, seconds: float = 1) -> None:
    """Save a picture, once slow work and animations have had time to end."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(0.02)
        QApplication.processEvents()
    widget.window().grab().save(str(path))


class Player:
    """Plays by the hints' logic, on a clock that moves only as it thinks and moves the mouse."""

    def __init__(self, seed: int) -> None:
        self.random, self.ms, self.began = Random(seed), 0, datetime.now(UTC)
        self.slips, self.pace_ms, self.uses_mouse = 0.0, 500, False
        self._pointer = QPoint()

    def now(self, zone: object) -> datetime:
        return self.began + timedelta(milliseconds=self.ms)

    def play_game(self, game: GameScreen, stop: str = "") -> None:
        """Play until the game ends, or until a hint has the pattern `stop`."""
        self.click(game, "reveal", game.run.play.state.grid.centre)
        while not game.run.play.status.over:
            state = game.run.play.state
            found = hint(state.position, state.last)
            if not isinstance(found, Proof):
                self.click(game, "reveal", found.cell, thought=5)
                continue
            pattern = found.explanation.pattern
            if pattern == stop and state.moves > 25:
                return
            is_simple = pattern in ("satisfied", "full")
            if not is_simple and self.random.random() < self.slips:
                edge = state.grid.grow(state.revealed) & state.position.hidden & ~state.flags
                self.click(game, "reveal", self.random.choice(list(cells_of(edge))), thought=4)
            else:
                self._follow(game, found, thought=1 if is_simple else 5)

    def _follow(self, game: GameScreen, proof: Proof, thought: int) -> None:
        for cell in sorted(proof.explanation.bombs - set(cells_of(game.run.play.state.flags))):
            self.click(game, "flag", cell, thought)
        state, cell = game.run.play.state, min(proof.cells)
        for number in cells_of(state.grid.grow(1 << cell) & state.revealed):
            opens = chord_targets(state, number)
            if opens.bit_count() > 1 and self.random.random() < 0.8:
                return self.click(game, "chord", number, thought)
        return self.click(game, "reveal", cell, thought)

    def click(self, game: GameScreen, verb: str, cell: Cell, thought: int = 1) -> None:
        self.ms += round(self.pace_ms * thought * self.random.lognormvariate(-0.3, 0.4))
        if self.uses_mouse:
            self._move_to(game, cell)
            button = RIGHT if verb == "flag" else LEFT
            QTest.mouseClick(game.window().windowHandle(), button, pos=self._pointer)
        else:
            game.table.play(f"{verb} {game.run.play.state.grid.name(cell)}")
        settle(game)

    def _move_to(self, game: GameScreen, cell: Cell) -> None:
        board, start = game.board, self._pointer
        layout = board.frame.layout
        end = board.viewport().mapTo(game, layout.logical(layout.rect(cell)).center())
        steps = 3 + round(dist(start.toTuple(), end.toTuple()) / 25)
        for step in range(steps + 1):
            self._pointer = start + (end - start) * (step / steps)
            QTest.mouseMove(game.window().windowHandle(), self._pointer)
            self.ms += 30


@contextmanager
def playing(seed: int) -> Iterator[Player]:
    """Give the host a player's clock, and seeded boards. `--seed` would mark them as assisted."""
    player, numbers = Player(seed), count()
    with ExitStack() as stack:
        for name, value in {
            "gamerack.game.clock.monotonic_ns": lambda: player.ms * 1_000_000,
            "gamerack.core.records.results.datetime": player,
            "gamerack.core.run.run.unique_id": lambda: f"{seed:08x}{next(numbers):08x}",
        }.items():
            stack.enter_context(patch(name, value))
        yield player


def new_game(game: GameScreen) -> None:
    game.controller.type_line("2")
    settle(game)


def draw_hint(data: Path) -> None:
    with playing(4) as player:
        game = opened(data, "Standard Board = expert\nDeal = no-guess")
        player.play_game(game, stop="1-2")
        while game.run.play.state.moves > 50:  # leave much of the board still to do
            new_game(game)
            player.play_game(game, stop="1-2")
        game.table.perform("hint")
        save(game, IMAGES / "hint.png")
        game.window().close()


def draw_progress(data: Path) -> None:
    """Play some weeks of games, and save Progress and the review of one more win."""
    with playing(1) as player:
        game, today = opened(data, "Standard Board = intermediate\nFigures = on"), player.began
        game.window().hide()
        for week, (player.slips, player.pace_ms) in enumerate(WEEKS, 1):
            player.began, player.ms = today - timedelta(weeks=len(WEEKS) - week, hours=1), 0
            for _ in range(GAMES_A_WEEK):
                player.play_game(game)
                new_game(game)
        game.window().show()
        game.controller.type_line("stats")
        settle(game)
        save(game, IMAGES / "progress.png")
        game.controller.places.to_the_board()

        player.uses_mouse, player.pace_ms = True, 420
        player.random.seed(2)
        while game.run.play.status.outcome is not Outcome.WON:
            new_game(game)
            player.play_game(game)
        game.controller.type_line("review")
        settle(game)
        save(game, IMAGES / "speed.png", seconds=4)
        game.window().close()


def draw_lesson(data: Path) -> None:
    game = opened(data, "Theme = dark")
    game.table.perform("lesson", "6")
    for _ in range(2):
        settle(game)
        game.table.perform("next")
    settle(game)
    save(game, IMAGES / "lesson.png")
    game.window().close()


def draw_screenshot(data: Path) -> None:
    with playing(9) as player:
        game = opened(data / "asked", "Standard Board = beginner\nSkin = classic")
        player.click(game, "reveal", game.run.play.state.grid.centre)
        save(game, asked := data / "asked.png")
        game.window().close()
    game = opened(data / "read")
    game.table.perform("analyze", str(asked))
    settle(game)
    save(game, IMAGES / "screenshot.png")
    game.window().close()


PICTURES = {
    "hint": draw_hint,
    "progress": draw_progress,
    "lesson": draw_lesson,
    "screenshot": draw_screenshot,
}


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication([])
    app.setStyle("Fusion")
    with TemporaryDirectory() as folder:
        for name in sys.argv[1:] or PICTURES:
            PICTURES[name](Path(folder, name))


if __name__ == "__main__":
    main()
