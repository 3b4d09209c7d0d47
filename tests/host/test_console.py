"""The host's console commands: the hall, pause, saved games and statistics."""

import csv
import json
import re

import pytest

from gamerack.console.loop import Console
from gamerack.console.terminal import Terminal
from gamerack.core.run.run import Launch
from gamerack.game.play import Timeline
from gamerack.plugins import discovery
from gamerack.storage.tables import MAX_NAME_LENGTH
from support.command import WIN, Ran, call, play, run as run_process

CHEAT_WIN = ("5", "A2")


def names(ran):
    return re.findall(r"^  \d\. (.*?) +\d+:\d\d\.\d", ran.out, re.MULTILINE)


def exported():
    return [json.loads(line) for line in call("minesweeper", "stats", "--json").out.splitlines()]


@pytest.fixture
def win_in(data, request, now, monkeypatch, capsys, write_preferences):
    """Wins an unassisted game in so many milliseconds, and returns what the console then said."""
    write_preferences("[Selected]\nStandard Board = expert")
    terminal = Terminal()
    console = Console(terminal, Launch(discovery.find("minesweeper"), data))
    run = console.controller.run
    request.addfinalizer(console.controller.close)

    def win(ms, name=""):
        monkeypatch.setattr(terminal, "ask", lambda question: print(question) or name)
        console.do("2")
        console.do("A1")
        now.ms += ms
        state = run.play.state
        safe = [cell for cell in range(496) if (state.grid.full ^ state.bombs) >> cell & 1]
        console.do(" ".join(map(state.grid.name, safe)))
        console.do("3")
        return Ran(0, *capsys.readouterr())

    return win


def test_the_hall_ranks_by_milliseconds_then_name_and_tells_the_time_to_beat(win_in):
    for ms, name in [(3_665_099, "Slow"), (2001, "Zed"), (2002, "Al"), (2001, "bea")]:
        win_in(ms, name)
    fifth = win_in(900)
    assert "Your name [bea]?" in fifth.out and "Assisted" not in fifth.out
    assert names(fifth) == ["bea", "bea", "Zed", "Al", "Slow"]
    sixth = win_in(4_000_000)
    assert "66:40.0 misses the top 5: you had to beat 61:05.0." in sixth.out
    assert "Your name" not in sixth.out and len(exported()) == 6


def test_an_assisted_win_goes_below_the_main_five(win_in):
    win_in(5000, "Fair")
    ran = play(*CHEAT_WIN, "Helped", "3")
    assert re.search(r"1\. Fair.*\nAssisted\n  1\. Helped", ran.out)


def test_an_empty_answer_a_digit_or_the_end_of_input_keep_the_offered_name():
    play(*CHEAT_WIN)
    assert names(play(*CHEAT_WIN, "3")) == ["Anonymous"] * 2
    play(*CHEAT_WIN, "  Ada   L ", *CHEAT_WIN, "")
    assert sorted(names(play("3"))) == ["Ada L", "Ada L", "Anonymous", "Anonymous"]


def test_a_name_past_the_limit_is_asked_for_again():
    ran = play(*CHEAT_WIN, "x" * (MAX_NAME_LENGTH + 1), "Ada", "3")
    assert "at most 40 characters" in ran.out and names(ran) == ["Ada"]


def test_each_board_deal_and_win_rule_has_its_own_hall():
    play(*CHEAT_WIN, "Ada")
    for letters in ("b", "n", "lq"):
        assert "No entries yet" in play("7", letters, "3").out
    assert names(play("7", "p", "3")) == ["Ada"]


def test_every_hall_with_an_entry_is_listed_once(start_run):
    for letters in ("a", "b", "c", "b"):
        play("7", letters, *CHEAT_WIN)
    shapes = [hall.partition(",")[0] for hall in start_run().run.results.halls()]
    assert shapes == ["10x10x12", "12x12x18", "8x8x8"]


def test_zero_is_hidden_clears_the_halls_and_restore_undoes_it_in_a_later_run():
    ran = play(*CHEAT_WIN, "Ada", "?", "0", "3")
    assert not names(ran) and ran.out.count("restore") == 1 and len(exported()) == 1
    assert sorted(names(play(*CHEAT_WIN, "Bob", "restore", "3"))) == ["Ada", "Bob"]


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "-2", "+2"])
def test_a_name_is_no_formula_in_a_spreadsheet(name):
    play(*CHEAT_WIN, name)
    [header, row] = csv.reader(call("minesweeper", "stats", "--csv").out.splitlines())
    assert ",".join(header) == "finished_at,hall,result,time_ms,score,moves,assisted,name"
    assert row[-1] == f"'{name}" and exported()[0]["name"] == name


def test_typed_text_cannot_steer_the_terminal():
    evil = "\x1b]0;x\x07\x9b2J\u202e\u2028<b>"
    ran = play(evil, f"set {evil}", f"look {evil}", "7", evil, "cancel", *CHEAT_WIN, evil, "3")
    assert all(char.isprintable() or char == "\n" for char in ran.out) and "<b>" in names(ran)[0]


def test_any_script_works_where_the_terminal_is_not_utf8(tmp_path):
    folder = ["--data-dir", tmp_path / "データ folder"]
    run_process("minesweeper", "--console", *folder, lines=[*CHEAT_WIN, "李雷", *CHEAT_WIN, "Zoë"])
    plain = run_process(
        "minesweeper", "--console", *folder, lines=["3"], env={"PYTHONIOENCODING": "ascii"}
    )
    assert plain.status == 0 and sorted(names(plain)) == ["??", "Zo?"]
    lines = run_process("minesweeper", "--console", *folder, lines=["3"]).out.splitlines()[-2:]
    assert abs(len(lines[0]) - len(lines[1])) == 2  # aligned: each of the two takes two columns
    export = run_process(
        "minesweeper", "stats", "--csv", *folder, env={"PYTHONIOENCODING": "ascii"}
    )
    assert "李雷" in export.out


def test_a_pause_hides_the_board_and_refuses_moves(board):
    ran = play("B2", "pause", "", "C2", "4", "hint", "look B2", "undo", "pause", options=board())
    assert len(ran.screens) == 3 and ran.screens[1] == ran.screens[2] and "B2:" not in ran.out


def test_the_clock_runs_from_the_first_reveal_to_the_end_but_not_in_a_pause(start_run, now):
    run = start_run()

    def after_a_second(step):
        step()
        now.ms += 1000
        return run.play.clock.ms

    run.new_game("4x4x3 opening clearing given 60001")
    steps = [
        lambda: run.move("flag D4"),
        lambda: run.move("reveal B2"),
        lambda: run.type("pause"),
        lambda: run.type("pause"),
        lambda: run.move("reveal A1"),
        lambda: run.type("undo"),
    ]
    assert [after_a_second(step) for step in steps] == [0, 1000, 1000, 2000, 2000, 3000]


def test_undo_and_redo_survive_a_save(board):
    before = play("B2", ".A1", "undo", options=board()).screens
    assert play("resume", "redo", "undo").screens[1:] == [before[1], before[2], before[1]]


def test_statistics_count_each_game_once_as_it_first_ended(board):
    play(
        "A1",
        "undo",
        *WIN,
        "Ada",
        "1",
        "B2",
        "1",
        "1",
        *WIN,
        "",
        "1",
        "B2",
        "7",
        "",
        options=board(),
    )
    assert [game["result"] for game in exported()] == ["lost", "abandoned", "won", "abandoned"]
    assert "Played: 4   Won: 1   Win rate: 25%   Streak: 0\nBest streak: 1" in play("stats").out


def test_statistics_keep_assisted_games_apart(win_in):
    for ms in (1000, 9000, 2000):
        win_in(ms)
    play(*CHEAT_WIN)
    fair, assisted = re.findall("Played.*\n.*", call("minesweeper", "stats").out)
    assert fair.endswith("Streak: 3\nBest streak: 3   Best: 0:01.0   Median: 0:02.0")
    assert assisted.startswith("Played: 1 ")


def test_a_line_past_the_limit_is_skipped(board):
    ran = play("B2 " * 400_000, "C2", options=board())
    assert "over the limit" in ran.out and ran.rows[1:3] == ["----", "-1--"]


def test_undo_works_across_checkpoints():
    class Counting:
        start = int

        def apply(state, move):
            return state + int(move)

    timeline = Timeline(Counting, "0")
    for step in (1, 1000):
        for _ in range(200):
            timeline.push(0, str(step), timeline.state + step)
        for _ in range(100):
            timeline.pop()
    assert timeline.state == 100_100
    assert [timeline.state_after(count) for count in (0, 64, 128, 192)] == [0, 64, 28_100, 92_100]


def test_a_win_is_stored_before_it_is_printed(data, request, monkeypatch):
    terminal, stored_when_told = Terminal(), []
    console = Console(terminal, Launch(discovery.find("minesweeper"), data))
    run = console.controller.run
    request.addfinalizer(console.controller.close)

    def say(text):
        if "WELL DONE" in text:
            stored_when_told.append(len(run.results.games()))

    monkeypatch.setattr(terminal, "say", say)
    monkeypatch.setattr(terminal, "ask", lambda question: "")
    for line in CHEAT_WIN:
        console.do(line)
    assert stored_when_told == [1]
