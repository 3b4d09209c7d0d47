"""Every console command, in any order, against a plain model."""

import io
import json
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from gamerack.console.loop import Console
from gamerack.console.screen import screen
from gamerack.console.terminal import Terminal
from gamerack.core.run import Run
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
        self.counted = self.paused = self.moved = False


class Rack(RuleBasedStateMachine):
    """Deals are blind, so the model can be told the bombs as each game begins."""

    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        path = Path(self.folder.name, "minesweeper/preferences.ini")
        path.parent.mkdir()
        path.write_text(f"[Standard Board]\nsmall = {SIDE}x{SIDE}x2\n[Selected]\nDeal = blind")
        self.kept, self.by_flags, self.results, self.runs = None, False, [], 0
        self.open()

    def open(self):
        self.runs += 1
        self.run = Run(PLUGIN, Path(self.folder.name), seed=self.runs)
        self.terminal = Terminal()
        self.console = Console(self.terminal, self.run)
        self.game = self.dealt()

    def dealt(self):
        state = self.run.play.state
        cells = Model(SIDE, SIDE, ()).cells
        bombs = {cell for cell in cells if state.bombs >> state.grid.cell(*cell) & 1}
        return Game(Model(SIDE, SIDE, bombs, self.by_flags))

    def type(self, line, answer=""):
        self.terminal.ask = lambda _: answer
        with redirect_stdout(io.StringIO()):
            self.console.do(line)
        assert not self.console.faulted

    def count(self, result):
        if not self.game.counted:
            self.results.append(result)
        self.game.counted = True

    def become(self, model):
        self.game.past.append(model)
        self.game.moved = True
        if model.over:
            self.count("won" if model.won else "lost")

    def leave_for(self, game):
        if self.game.moved:
            self.count("abandoned")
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
        self.leave_for(Game(self.game.past[0]))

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
        self.run.close()
        if self.game.moved and not self.game.past[-1].over:
            self.kept, self.game.paused = self.game, False
        self.open()

    @rule()
    def resume(self):
        self.type("resume")
        if self.kept:
            self.leave_for(self.kept)
            self.kept = None

    @invariant()
    def the_screen_is_the_models(self):
        shown, model = Ran(0, screen(self.run, colour=False), ""), self.game.past[-1]
        assert (shown.rows, shown.counters) == (model.rows, model.counters)
        assert self.run.play.clock.running == (not model.over and not self.game.paused)
        assert (self.run.kept is None) == (self.kept is None)

    def teardown(self):
        self.run.close()
        exported = call("minesweeper", "stats", "--json", "--data-dir", self.folder.name).out
        self.folder.cleanup()
        assert [json.loads(line)["result"] for line in exported.splitlines()] == self.results


TestEveryCommand = Rack.TestCase
TestEveryCommand.settings = settings(max_examples=50, stateful_step_count=60)
