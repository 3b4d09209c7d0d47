"""Every console command, in any order, against a plain model."""

import io
import json
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from gamerack.console.loop import Console, screen
from gamerack.console.terminal import Terminal
from gamerack.core.run.run import Launch
from gamerack.plugins import discovery
from support.command import Ran, call
from support.model import Model, name

SIDE = 4
PLUGIN = discovery.find("minesweeper")
CELLS = st.tuples(st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))
LOOKS = [
    "",
    "3",
    "0",
    "restore",
    "?",
    "stats",
    "resume list",
    "status",
    "set",
    "look A1",
    "row B",
    "frontier",
    "x",
]


class Game:
    """The model of one game: its boards so far, and what the host adds to them."""

    def __init__(self, model):
        self.past, self.future = [model], []
        self.settled = self.paused = self.moved = False


class Rack(RuleBasedStateMachine):
    """Deals are blind, so the model can be told the bombs as each game begins."""

    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        path = Path(self.folder.name, "minesweeper/preferences.ini")
        path.parent.mkdir()
        path.write_text(f"[Standard Board]\nsmall = {SIDE}x{SIDE}x2\n[Selected]\nDeal = blind")
        self.clock = patch("gamerack.game.clock.monotonic_ns", lambda: 0)  # so the oldest goes
        self.clock.start()
        self.kept, self.interrupted, self.uncounted = [], [], []  # the latest first
        self.by_flags, self.results, self.runs = False, {}, 0
        self.open()

    def open(self):
        self.runs += 1
        launch = Launch(PLUGIN, Path(self.folder.name), seed=self.runs)
        self.terminal = Terminal()
        self.console = Console(self.terminal, launch)
        self.run = self.console.controller.run
        self.game = self.dealt()
        self.offered = next((one for one in self.kept if one in self.interrupted), None)

    def dealt(self):
        state = self.run.play.state
        cells = Model(SIDE, SIDE, ()).cells
        bombs = {cell for cell in cells if state.bombs >> state.grid.cell(*cell) & 1}
        return Game(Model(SIDE, SIDE, bombs, self.by_flags))

    def type(self, line, answer=""):
        self.terminal.ask = lambda _: answer
        with redirect_stdout(io.StringIO()):
            self.console.do(line)
        assert not self.console.controller.fault

    def count(self, game, result, settled):
        if not game.settled:
            self.results.pop(game, None)
            self.results[game], game.settled = result, settled

    def count_earlier_runs(self):
        for game in reversed(self.kept):
            if game in self.uncounted:
                self.count(game, "abandoned", settled=False)
        self.uncounted = []

    def become(self, model):
        self.game.past.append(model)
        self.game.moved = True
        self.count_earlier_runs()
        if model.over:
            self.count(self.game, "won" if model.won else "lost", settled=True)

    def keep(self):
        self.game.paused = False
        self.kept.insert(0, self.game)

    def leave_for(self, game, keep=True):
        if self.game.moved and not self.game.past[-1].over:
            self.count(self.game, "abandoned", settled=not keep)
            if keep:
                self.keep()
        self.game = game

    @rule(cell=CELLS, flag=st.booleans())
    def move(self, cell, flag):
        self.type("." * flag + name(cell))
        before = self.game.past[-1]
        after = before.flag(cell) if flag else before.play(cell)
        if after is not before and not self.game.paused:
            self.game.future.clear()
            self.become(after)

    @rule()
    def cheat(self):
        self.type("5")
        if not self.game.paused:
            self.game.future.clear()
            self.become(self.game.past[-1].cheat())

    @rule()
    def undo(self):
        self.type("undo")
        if len(self.game.past) > 1 and not self.game.paused:
            self.game.future.append(self.game.past.pop())

    @rule()
    def redo(self):
        self.type("redo")
        if self.game.future and not self.game.paused:
            self.become(self.game.future.pop())

    @rule()
    def pause(self):
        self.type("pause")
        self.game.paused = not self.game.paused and not self.game.past[-1].over

    @rule(line=st.sampled_from([*LOOKS, "4", "hint", "odds", "id", "review"]))
    def look(self, line):
        self.type(line)
        self.type("")

    @rule()
    def restart(self):
        self.type("1")
        self.leave_for(Game(self.game.past[0]), keep=False)

    @rule()
    def new(self):
        self.type("2")
        self.leave_for(self.dealt())

    @rule(by_flags=st.booleans())
    def choose(self, by_flags):
        self.type("7", answer="m" if by_flags else "l")
        self.by_flags = by_flags
        self.leave_for(self.dealt())

    @rule()
    def quit_and_return(self):
        self.console.controller.close()
        if self.game.moved and not self.game.past[-1].over:
            self.keep()
            self.interrupted.append(self.game)
            self.uncounted.append(self.game)
        self.open()

    @rule(number=st.integers(0, 3))
    def resume(self, number):
        self.type(f"resume {number or ''}")
        if self.kept and number <= len(self.kept):
            game = self.kept[number - 1] if number else self.offered or self.kept[0]
            for games in (self.kept, self.interrupted, self.uncounted):
                if game in games:
                    games.remove(game)
            self.offered = None if game is self.offered else self.offered
            self.leave_for(game)
            self.count_earlier_runs()

    @invariant()
    def the_screen_is_the_models(self):
        shown = Ran(0, screen(self.run, self.run.scene(self.run.play.state)), "")
        model = self.game.past[-1]
        assert (shown.rows, shown.counters) == (model.rows, model.counters)
        assert self.run.play.clock.running == (not model.over and not self.game.paused)
        assert (self.run.archive.offered is None) == (self.offered is None)
        assert len(list(self.run.archive.kept())) == len(self.kept)

    def teardown(self):
        self.console.controller.close()
        exported = call("minesweeper", "stats", "--json", "--data-dir", self.folder.name).out
        self.folder.cleanup()
        self.clock.stop()
        assert [json.loads(line)["result"] for line in exported.splitlines()] == [
            *self.results.values()
        ]


TestEveryCommand = Rack.TestCase
TestEveryCommand.settings = settings(max_examples=50, stateful_step_count=60)
