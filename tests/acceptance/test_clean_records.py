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
from gamerack.cli.subcommands import commands_of
from gamerack.core.commands import PHRASES, numbered_actions
from gamerack.game.record import parse_record
from gamerack.plugins import discovery
from gamerack_minesweeper.board.grid import cells_of, mask_of
from gamerack_minesweeper.coach.overlays import Chances, Peek, Sketch
from gamerack_minesweeper.dealing.daily import daily_board
from gamerack_minesweeper.formats.boards import read_board
from gamerack_minesweeper.formats.positions import mine_text
from gamerack_minesweeper.modes.dispatch import display_of
from gamerack_minesweeper.rules.state import State
from support.command import call, play
from support.headless import CONSOLE, FULL_SCREEN, WINDOW, Headless
from support.photos import HalfPlayed

HELP = ["4", "5", "hint", "nudge", "odds", "id", "share link", "review", "analyze", "undo", "redo"]
HELP += ["peek", "cheat", "save {mine} force", "practise", "shortest"]
# A friend has sent today's daily board, as a {board} and as a {replay} in a {folder}. {screen} is
# the player's own game, as they see it. The value is the board whose secrets the route tells.
ROUTES = {
    "race {replay}": "friend's",
    "history {folder}; watch 1": "",
    "insights {folder}; puzzle": "",
    "board {board}; 4": "",
    "analyze {screen}": "own",
    "board {screen}": "own",
    "$ replay {replay} --review": "friend's",
    "$ clicks {replay}": "friend's",
    "$ clicks {board}": "friend's",
    "$ analyze {screen}": "own",
}
OTHER = ["2", "new", "restart", "pause", "recent 1", "resume 2", "resume list", "days", "3", "0"]
OTHER += ["coached", "goal 1", "player", "bbbv 5-30"]
OTHER += ["learn", "progress"]
OTHER += ["puzzle", "coach", "lessons", "lesson 1", "next", "why", "drill", "level", "restore"]
OTHER += ["positions", "pencil", "erase"]
OTHER += ["look B2", "row B", "column 2", "frontier", "status", "figures", "stats", "bests", "set"]
OTHER += ["help", "?", "$ stats", "$ progress", "$ insights", "$ puzzles --pattern full"]
OTHER += ["$ autoplay 4x4x2 --games 1 --jobs 1"]
IN_STEP = ["daily", "1", "$ deal", "quit", "exit", "6", "7"]  # the last is a new game, as 2 is
EVERYTHING = -1
REPLAYS = ("game.evf", "game.gamerack")
board_of = cache(daily_board)


def sent_by_a_friend(folder, day, name):
    """Win a day's board in another data folder, and export it."""
    (sent := folder / "sent").mkdir(parents=True)
    board, there = board_of(day), ("--data-dir", folder / "data")
    cells = [board.start, *cells_of(board.grid.full & ~board.bombs)]
    moves = " ".join(map(board.grid.name, cells))
    play("daily", moves, "", f"save {folder / 'board.txt'}", options=there)
    assert call("minesweeper", "replay", "--export", sent / name, *there).status == 0
    return {"folder": sent, "replay": sent / name, "board": folder / "board.txt"}


class Player:
    def __init__(self, seed, data, today):
        self.random, self.data, self.today = Random(seed), data, today
        self.runs = [self.open(), self.open()]
        self.seen = defaultdict(int)  # by a board's bombs
        self.tainted = {}  # by a game's id, how many events it had by then
        self.given_up = set()
        self.friends = {}  # what was sent, by date

    def open(self):
        return Headless(
            "minesweeper", self.data, traits=self.random.choice([WINDOW, FULL_SCREEN, CONSOLE])
        )

    def step(self):
        at = self.random.randrange(2)
        run, choose = self.runs[at], self.random.choice
        yesterday = self.today.now - timedelta(days=1)
        match choose("rrrrrwwwlfddyssssqqq1hhooovpnnxx"):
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
                self.type(run, "1")
            case "h":
                self.do(run, choose(HELP))
            case "o":
                self.do(run, choose(OTHER))
            case "x":
                self.route(run, choose(list(ROUTES)))
            case "v" if run.viewer:
                run.controller.play_on(run.viewer.play, len(run.viewer.moves) // 2)
                run.settle()
            case "p":
                printed = call("minesweeper", "deal", "daily", "--date", yesterday).out
                self.seen[read_board(printed.encode()).bombs] = EVERYTHING
            case "n":
                self.today.now += timedelta(days=1 if self.today.now.weekday() < 2 else 5)

    def route(self, run, route):
        state = self.random.choice(self.runs).play.state
        is_a_game = isinstance(state, State) and state.outcome is Outcome.PLAYING and state.revealed
        if "{screen}" in route:
            if not is_a_game:
                return
            self.files()["screen"].write_text(mine_text(state.position))
        before = run.play
        for line in route.split("; "):
            self.do(run, line)
        if ROUTES[route] and (route[0] == "$" or run.play is not before):
            board = state.dealt if ROUTES[route] == "own" else board_of(self.today.now)
            self.seen[board.bombs] = EVERYTHING

    def files(self):
        folder, day = self.data.with_name(f"{self.data.name}-{self.today.now}"), self.today.now
        if day not in self.friends:
            self.friends[day] = sent_by_a_friend(folder, day, self.random.choice(REPLAYS))
        return self.friends[day] | {"screen": folder / "screen.mine", "mine": folder / "mine.txt"}

    def do(self, run, line):
        words = [word.format(**self.files()) if "{" in word else word for word in line.split()]
        if words[0] == "$":
            call("minesweeper", *words[1:])
        else:
            self.type(run, " ".join(words))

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
        if line in ("1", "restart") and run.play.started:
            self.given_up.add(run.play.once)
        said = run.type(line)
        if run.choice and run.choice.buttons:
            run.follow(run.choice.buttons[0])
            run.choice, said = None, "\n".join(run.said[-3:])
        if run.page and line in HELP:
            said += str(run.page)
        self.look(run.play.state, run.controller.scene().overlay, said)
        if run.viewer is not viewer:
            self.look(run.viewer.play.state, Peek())
        if "Saved the board" in said or line == "shortest":
            self.look(before, Peek() if run.viewer is not viewer or "Saved" in said else None)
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
        results = self.runs[0].run.results
        games = [one for one in results.games() if one.result == "won" and not one.source]
        won = [(*results.first_ending(one.id).split(":")[:2], one.assisted) for one in games]
        return Counter(
            (int(events) > self.tainted.get(game, inf), bool(assisted))
            for game, events, assisted in won
        )


@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 24), marks=pytest.mark.long)])
def test_no_win_on_a_board_that_was_seen_is_clean_and_no_attempt_is_lost(
    seeds, tmp_path, today, monkeypatch
):
    wins, monday = Counter(), today.now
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


def test_the_player_knows_every_command():
    plugin = discovery.find("minesweeper")
    lines = [line for one in (*HELP, *ROUTES, *OTHER, *IN_STEP) for line in one.split("; ")]
    known = {" ".join(line.split()[: 2 if line[0] == "$" else 1]) for line in lines}
    words = {one.word for one in plugin.game.actions} | {one.form.split()[0] for one in PHRASES}
    subcommands = {f"$ {name}" for name in commands_of(plugin)}
    assert known == words | subcommands | set(numbered_actions(plugin.game))


@pytest.mark.parametrize("name", REPLAYS)
@pytest.mark.parametrize("route", [one for one in ROUTES if "{screen}" not in one])
def test_a_daily_board_that_someone_sent_sets_no_clean_record(route, name, data, today, tmp_path):
    player = Player(0, data, today)
    player.friends[today.now] = sent_by_a_friend(tmp_path / "friend", today.now, name)
    player.route(run := player.runs[0], route)
    run.type("daily")
    player.move(run, "r"), player.move(run, "w")
    assert run.play.status.outcome == "won" and run.play.assisted and not run.play.practice


def test_a_command_notes_todays_board_before_there_is_a_data_folder(data, today, tmp_path):
    sent = sent_by_a_friend(tmp_path / "friend", today.now, "game.evf")
    call("minesweeper", "clicks", sent["board"])
    run = Headless("minesweeper", data)
    run.type("daily")
    assert run.play.assisted_by == "seeing this board elsewhere"


@pytest.fixture
def half_played(start_run, tmp_path):
    """A clean game with some thirty numbers open, and a file of its position."""
    run = start_run()
    game = HalfPlayed(1)
    run.new_game(f"16x12x36 opening clearing dealt {game.board.bombs:x}")
    run.type(" ".join(map(game.board.grid.name, game.reveals)))
    (path := tmp_path / "screen.mine").write_text(mine_text(run.play.state.position))
    assert not run.play.assisted and not run.play.status.over
    return run, path


def is_assisted_when_resumed(run):
    run.type("resume")
    assert run.play.move_count > 5
    return run.play.assisted


def test_a_screen_asks_before_it_analyses_the_numbers_of_an_unfinished_game(half_played):
    run, path = half_played
    game = run.play
    run.type(f"analyze {path}")
    assert run.play is game and "counts as assisted" in run.choice.blocks[0].text
    run.type("2")
    assert not is_assisted_when_resumed(run)
    run.type(f"analyze {path}")
    run.follow(run.choice.buttons[0])
    assert is_assisted_when_resumed(run)


def test_a_game_that_another_run_analysed_says_so_at_its_end(half_played):
    run, path = half_played
    call("minesweeper", "analyze", path)
    state = run.play.state
    for cell in cells_of(state.position.hidden & ~state.bombs):
        if run.play.state.position.hidden >> cell & 1:
            run.move(f"reveal {state.grid.name(cell)}")
    assert "This game counts as assisted, as its board was shown elsewhere." in run.lines


@pytest.mark.parametrize(("changed", "assists"), [(0, True), (1, True), (30, False)])
def test_a_position_is_known_in_spite_of_a_misread_number(half_played, changed, assists):
    run, path = half_played
    run.type("2")
    shape, rows = path.read_text().split("\n", 1)
    path.write_text(f"{shape}\n{rows.replace('1', 'H', 3).replace('1', '2', changed)}")
    call("minesweeper", "analyze", path)
    assert is_assisted_when_resumed(run) == assists


def test_typing_a_games_numbers_on_the_analysis_board_assists_it(start_run):
    run = start_run(traits=CONSOLE)
    for setup in ("4x4x3 opening clearing dealt 60001", "4x4x3 opening clearing dealt 20003"):
        run.new_game(setup)
        run.type("B2")
    run.type("analyze new", "analyze 4x4x3", "B2=1", "resume")
    assert not run.play.assisted  # its B2 is a 2
    run.type("resume")
    assert run.play.assisted


def test_a_screen_asks_before_it_opens_todays_board_from_a_file(start_run, today, tmp_path):
    sent, run = sent_by_a_friend(tmp_path / "friend", today.now, "game.evf"), start_run()
    run.type(f"board {sent['board']}")
    assert "This is a daily board" in run.choice.blocks[0].text
    run.type("daily")
    assert run.play.once and not run.play.assisted


def test_a_screen_asks_before_a_restart_ends_the_days_attempt(start_run, today):
    run, board = start_run(), board_of(today.now)
    run.type("daily", board.grid.name(board.start), "restart")
    assert run.play.is_first_attempt and run.play.started
    run.follow(run.choice.buttons[0])
    assert run.play.practice


def test_a_screen_asks_before_a_review_assists(half_played):
    run, _ = half_played
    run.type("review")
    assert not (run.viewer or run.play.assisted)
    run.follow(run.choice.buttons[0])
    assert run.viewer and run.play.assisted_by == "the review"


def test_a_crash_gives_no_thinking_time_back(now, half_played, data):
    run, _ = half_played
    now.ms += 25_000
    run.controller.tick()
    [saved] = data.glob("*/saved-*")
    assert parse_record(saved.read_text()).events[-1].ms == 25_000
