"""A model player tries every route to a board, in two runs, and notes all that it is shown.

It knows nothing of how the host decides. A game is tainted if, when it makes a move, the player has
been shown a cell of that board which the game itself has not opened.
"""

import re
from collections import Counter, defaultdict
from datetime import timedelta
from functools import cache
from math import inf
from random import Random

import pytest

from gamerack.api import Outcome
from gamerack_minesweeper.board.grid import cells_of, mask_of
from gamerack_minesweeper.coach.overlays import Chances, Peek, Sketch
from gamerack_minesweeper.dealing.daily import daily_board
from gamerack_minesweeper.formats.boards import read_board
from gamerack_minesweeper.modes.dispatch import display_of
from gamerack_minesweeper.rules.state import State
from support.command import call
from support.headless import CONSOLE, FULL_SCREEN, WINDOW, Headless

HELP = ["4", "5", "hint", "nudge", "odds", "id", "share link", "review", "analyze", "undo", "redo"]
OTHER = ["2", "pause", "recent 1", "resume 2", "resume list", "puzzle", "practise", "days", "3"]
EVERYTHING = -1


class Player:
    def __init__(self, seed, data, today):
        self.random, self.data, self.today = Random(seed), data, today
        self.runs = [self.open(), self.open()]
        self.seen = defaultdict(int)  # by a board's bombs
        self.tainted = {}  # by a game's id, how many events it had by then
        self.given_up = set()

    def open(self):
        return Headless(
            "minesweeper", self.data, traits=self.random.choice([WINDOW, FULL_SCREEN, CONSOLE])
        )

    def step(self):
        at = self.random.randrange(2)
        run, choose = self.runs[at], self.random.choice
        yesterday = self.today.now - timedelta(days=1)
        match choose("rrrrrwwlfddyssssqqq1hhoovpn"):
            case "r" | "w" | "l" | "f" as kind:
                self.move(run, kind)
            case "d":
                self.type(run, "daily")
            case "y":
                self.type(run, f"daily {yesterday}")
            case "s":
                self.type(run, "resume")
            case "q":
                run.close()
                self.runs[at] = self.open()
            case "1":
                self.given_up |= {run.play.once} if run.play.started else set()
                self.type(run, "1")
            case "h":
                self.type(run, choose(HELP))
            case "o":
                self.type(run, choose(OTHER))
            case "v" if run.viewer:
                run.controller.play_on(run.viewer.play, len(run.viewer.moves) // 2)
                run.settle()
            case "p":
                printed = call("minesweeper", "deal", "daily", "--date", yesterday).out
                self.seen[read_board(printed.encode()).bombs] = EVERYTHING
            case "n":
                self.today.now += timedelta(days=1 if self.today.now.weekday() < 2 else 5)

    def move(self, run, kind):
        state = run.play.state
        if not isinstance(state, State) or state.outcome is not Outcome.PLAYING:
            self.type(run, "2")
            return
        grid, hidden = state.grid, state.grid.full & ~(state.revealed | state.flags)
        if not state.revealed and kind != "f":
            cells = [grid.centre if state.start is None else state.start]
        else:
            cells = list(cells_of(hidden & (state.bombs if kind in "lf" else ~state.bombs))) or [0]
            cells = cells if kind == "w" else [self.random.choice(cells)]
        if state.dealt and self.seen[state.dealt.bombs] & grid.full & ~self.known_to(state):
            self.tainted.setdefault(run.play.record.header.id, len(run.play.record.events))
        self.type(run, " ".join("." * (kind == "f") + grid.name(cell) for cell in cells))

    def known_to(self, state):
        return state.revealed | (0 if state.start is None else 1 << state.start)

    def type(self, run, line):
        before, viewer = run.play.state, run.viewer
        said = run.type(line)
        if run.choice and run.choice.title == "Count this game as assisted?":
            run.follow(run.choice.buttons[0])
            run.choice, said = None, "\n".join(run.said[-3:])
        if run.page and line in HELP:
            said += str(run.page)
        self.look(run.play.state, run.controller.scene().overlay, said)
        if run.viewer is not viewer:
            self.look(run.viewer.play.state, Peek())
        if line == "analyze" and run.play.state is not before and before.position.revealed:
            self.look(before, Peek())

    def look(self, state, overlay, said=""):
        if not (isinstance(state, State) and state.dealt):
            return
        shown = display_of(state)
        cells = shown.revealed | shown.unseen
        if isinstance(overlay, Sketch):
            cells |= mask_of(overlay.safe | overlay.bombs)
        is_whole = isinstance(overlay, Peek | Chances) or re.search(r"[,&]m=?\w{8}", said)
        self.seen[state.dealt.bombs] |= (
            EVERYTHING if is_whole or state.outcome is Outcome.WON else cells
        )

    def check_attempts(self):
        for day, attempt in self.runs[0].run.results.attempts().items():
            assert (
                attempt.outcome is not Outcome.PLAYING or attempt.can_resume or day in self.given_up
            )

    def wins(self):
        """Count the wins by whether each is tainted, and whether it is assisted."""
        for run in self.runs:
            run.close()
        games = self.runs[0].run.results.over_games(lambda games, _: list(games))
        won = [(*one.ending.split(":")[:2], one.assisted) for one in games if one.result == "won"]
        return Counter(
            (int(events) > self.tainted.get(game, inf), bool(assisted))
            for game, events, assisted in won
        )


@pytest.mark.parametrize("seeds", [range(6), pytest.param(range(6, 36), marks=pytest.mark.long)])
def test_no_win_on_a_board_that_was_seen_is_clean_and_no_attempt_is_lost(
    seeds, tmp_path, today, monkeypatch
):
    wins, monday, board_of = Counter(), today.now, cache(daily_board)
    for module in ("coach.days", "commands.deal"):
        monkeypatch.setattr(
            f"gamerack_minesweeper.{module}.daily_board", lambda day, *_: board_of(day)
        )
    for seed in seeds:
        monkeypatch.setenv("GAMERACK_DATA_DIR", str(data := tmp_path / str(seed)))
        ids = Random(seed)
        for module in ("core.run.run", "core.records.archive"):  # so that the deals repeat
            monkeypatch.setattr(
                f"gamerack.{module}.unique_id", lambda ids=ids: ids.randbytes(12).hex()
            )
        today.now = monday
        player = Player(seed, data, today)
        for _ in range(200):
            player.step()
            player.check_attempts()
        wins += player.wins()
        assert not wins[True, False], f"seed {seed}"
    print(wins)
    assert wins[True, True] and wins[False, False]  # both kinds did come up
