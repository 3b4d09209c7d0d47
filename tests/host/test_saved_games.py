"""No game is lost by an ordinary action."""

import json
import os
import re
from contextlib import ExitStack
from pathlib import Path
from queue import SimpleQueue
from threading import get_ident
from types import SimpleNamespace

import pytest

from gamerack.storage.saved import OLDER
from gamerack_minesweeper.board.grid import cells_of
from support.command import WIN, Talk, call, play
from support.plugins import tally

PLAYS_ON = """
fields.update(ranking=Ranking.SCORE)
def interpret(state, request, context):
    if not request.isdecimal():
        raise Refused("Type a number.")
    return request
def status(state):
    won = Outcome.WON if state >= 20 else Outcome.PLAYING
    return Status(outcome=won, plays_on=state >= 20, score=state)
"""


def exported(*keys, game="minesweeper"):
    rows = map(json.loads, call(game, "stats", "--json").out.splitlines())
    return [tuple(row[key] for key in keys) if len(keys) > 1 else row[keys[0]] for row in rows]


def listed(ran):
    return re.findall(r"^ +\d+\. (.*?)  +(.*?)  +\d+:(\d\d)", ran.out, re.MULTILINE)


@pytest.fixture
def leave_games(start_run, now):
    """Leaves a game for each of so many seconds, in one run."""

    def leave(*seconds):
        run = start_run()
        for length in seconds:
            run.new_game("4x4x3 opening clearing given 60001")
            run.move("reveal B2")
            now.ms += 1000 * length
        run.new_game()
        run.close()

    return leave


def test_a_won_game_that_was_played_on_outlives_a_later_run(install):
    install("tally", tally(PLAYS_ON))
    play("21", "266000", game="tally")
    assert exported("result", "score", game="tally") == [("won", 266_021)]
    play("1", "12", game="tally")
    ran = play("3", "resume list", "resume 2", game="tally")
    assert "1. Anonymous   266021" in ran.out and "2. Anonymous" not in ran.out
    assert [line[:2] for line in listed(ran)] == [
        ("Standard", "score 12, 1 move"),
        ("Standard", "score 266021, 2 moves"),
    ]
    assert "Total 266021" in ran.screens[-1]


def test_leaving_a_won_game_counts_its_last_score_once_and_keeps_its_name(install):
    install("tally", tally(PLAYS_ON))
    ran = play("21", "100", "2", "Ada", "resume", "1000", game="tally")
    assert "121 makes the top five" in ran.out
    assert exported("result", "score", "name", game="tally") == [("won", 1121, "Ada")]


@pytest.mark.parametrize("leaving", [["2"], ["7", ""], ["board 4x4:u8003"]])
def test_a_game_left_for_another_is_kept_and_counts_at_once(board, leaving):
    ran = play("B2", ".A1", *leaving, "stats", "resume", options=board())
    assert "Played: 1   Won: 0" in ran.out and ran.rows[:2] == ["@---", "-1--"]
    assert exported("result") == ["abandoned"]
    play("resume", *WIN)
    assert exported("result", "moves") == [("won", 3)]
    assert "no saved game" in play("resume").out


def test_a_restarted_game_is_not_kept(board):
    assert "no saved game" in play("B2", "1", "resume", options=board()).out
    assert exported("result") == ["abandoned"]


def test_the_offer_stands_for_the_whole_run_and_then_comes_the_game_left_last(board):
    first = play("B2", ".A1", options=board())
    for lines in ([], [".A1"], ["5", "A2"], ["7", "o"]):
        assert "type resume" in play(*lines).out
    ran = play("C2", "2", "resume", "resume", options=board())
    assert ran.screens[-2] == first.screens[-1] and ran.screens[-1] == ran.screens[1]


def test_a_game_from_an_earlier_run_counts_once_another_is_started(board):
    play("B2", options=board())
    play(".A1", "3")
    assert exported("result") == []
    for _ in range(2):
        play("A1", options=board())
    assert exported("result") == ["abandoned", "lost", "lost"]


def test_the_list_gives_level_progress_and_age(board, data, now):
    play("B2", options=board())
    [path] = (data / "minesweeper").glob("saved-*")
    os.utime(path, (path.stat().st_mtime - 7300,) * 2)
    ran = play("7", "jm", "H15", "2", "Resume  List", "resume 3", "resume x", "resume 2")
    assert re.search(r"1\. Expert, no-guess +\d+% cleared +0:00  just now", ran.out)
    assert re.search(r"2\. 4x4, 3 bombs +7% cleared, assisted +0:00  2 hours ago", ran.out)
    assert "no saved game 3" in ran.out and "a number from that list" in ran.out
    assert ran.rows[1] == "-1--"


def test_no_started_game_is_deleted_and_the_oldest_can_be_resumed(leave_games, data):
    leave_games(*range(1, 26))
    ran = play("resume list")
    assert [int(line[2]) for line in listed(ran)] == list(range(25, 5, -1))
    assert "Older games: type resume list 21." in ran.out
    ran = play("resume list 21", "resume list 26", "resume 25", "status")
    assert [int(line[2]) for line in listed(ran)] == [5, 4, 3, 2, 1] and "  25. 4x4" in ran.out
    assert "Older games" not in ran.out and "no saved game 26" in ran.out
    assert ran.rows[1] == "-1--" and "0:01" in ran.out.splitlines()[-1]
    assert len(exported("result")) == len(list(data.rglob("saved-*"))) == 25


def test_older_games_stay_in_order_after_the_latest_are_all_finished(leave_games):
    leave_games(*range(1, 13))
    play(*["resume 1", "A1"] * 10)
    leave_games(*range(13, 25))
    assert [int(line[2]) for line in listed(play("resume list"))] == [*range(24, 12, -1), 2, 1]


def test_an_unstarted_board_does_not_come_before_a_game(leave_games):
    leave_games(1, 2)
    play(".A1")
    assert [int(line[2]) for line in listed(play("resume list"))] == [2, 1]


def test_marks_on_an_unstarted_board_are_kept_if_nothing_else_is():
    play(".A1")
    play(".A2")
    ran = play("resume list", "resume")
    assert len(listed(ran)) == 1 and ran.rows[0] == "-@------" and not exported("result")


def test_a_flag_in_one_open_run_leaves_the_other_runs_game_alone(board):
    with ExitStack() as stack:
        one = stack.enter_context(Talk("minesweeper", "--console", *board()))
        two = stack.enter_context(Talk("minesweeper", "--console"))
        one.ask("B2"), two.ask()
        one.finish()
        two.ask(".A1")
        two.finish()
    assert play("resume").rows[1] == "-1--"


def test_a_clock_set_back_before_a_kill_changes_nothing(board, data):
    play("B2", options=board())
    [older] = (data / "minesweeper").glob("saved-*")
    os.utime(older, (2**31 - 1,) * 2)
    with Talk("minesweeper", "--console", *board()) as talk:
        talk.ask("C2")
    ran = play("resume", "resume")
    assert "C:  -  1" in ran.screens[1] and ran.rows[1] == "-1--"


def test_a_result_that_a_kill_kept_from_being_stored_is_stored_by_the_next_run(start_run):
    run = start_run()
    run.run.archive._store = lambda task: None
    run.type("cheat", "A2")
    assert not exported("result")
    assert "1. Anonymous" in play("3").out and "no saved game" in play("resume").out
    assert exported("result") == ["won"]


def test_a_finished_games_file_stays_until_its_result_is_safe(data, board, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("gamerack.storage.results.Results.store", lambda *_: (False, None))
        play(*WIN, options=board())
        play()  # which tries again, and fails again
    assert len(list(data.glob("*/saved-game-*"))) == 1 and not exported("result")
    play()
    assert exported("result") == ["won"] and not list(data.glob("*/saved-game-*"))


def test_a_fault_in_the_figures_does_not_cost_the_result(install):
    install("tally", tally("import functools; Rules = functools.partial(Rules, figures=divmod)"))
    assert "TypeError" in play(*["add"] * 20, game="tally").err
    assert exported("result", game="tally") == ["won"]


def test_waiting_for_an_earlier_game_to_be_counted_costs_this_one_no_time(
    board, start_run, now, monkeypatch
):
    def slowly(*_):
        now.ms += 5000
        return SimpleNamespace(safe=False)

    play("B2", options=board())
    monkeypatch.setattr("gamerack.core.records.archive.end_game", slowly)
    run = start_run()
    run.move("reveal D4")
    assert now.ms >= 5000 and run.play.clock.ms == 0


def won_or_lost():
    rows = map(json.loads, call("minesweeper", "stats", "--json").out.splitlines())
    return [(row["result"], row["assisted"]) for row in rows if row["result"] != "abandoned"]


@pytest.fixture
def two_runs(start_run, write_preferences):
    """Two runs that are both offered one unassisted game, and the lines that lose and win it."""
    write_preferences("[Selected]\nStandard Board = expert")
    first = start_run()
    first.type("H15")
    first.close()
    state = first.play.state
    bombs, safe = (
        [*map(state.grid.name, cells_of(one))]
        for one in (state.bombs, state.grid.full ^ state.bombs)
    )
    return start_run(), start_run(), bombs[0], " ".join(safe)


def test_the_second_run_to_take_a_saved_game_is_assisted(two_runs):
    one, two, lose, win = two_runs
    one.type("resume", lose)
    two.type("resume", win)
    assert won_or_lost() == [("lost", False), ("won", True)]


def test_the_first_to_take_it_is_clean_until_the_second_shows_something(two_runs):
    one, two, _, win = two_runs
    one.type("resume")
    two.type("resume")
    one.type(win)
    assert won_or_lost() == [("won", False)]


@pytest.mark.parametrize("route", [["4"], ["1", "4"], ["2", "resume", "id"]])
def test_what_the_second_is_shown_assists_the_first(two_runs, route):
    one, two, _, win = two_runs
    one.type("resume")
    two.type("resume", *route)
    one.type(win)
    assert won_or_lost() == [("won", True)]


def test_a_launch_and_a_first_move_never_list_the_older_games(leave_games, start_run, monkeypatch):
    leave_games(*range(1, 14))
    listed, scandir = set(), os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.add(Path(path).name) or scandir(path))
    start_run().move("reveal D4")
    assert "minesweeper" in listed and OLDER not in listed


def test_moves_reach_the_disk_soon_and_off_the_thread_that_plays(start_run, data, monkeypatch):
    run, flushes = start_run(), SimpleQueue()
    run.new_game("4x4x3 opening clearing given 60001")
    monkeypatch.setattr("gamerack.storage.saved._FLUSH_SECONDS", 0.05)
    monkeypatch.setattr(os, "fsync", lambda fd: flushes.put((get_ident(), os.fstat(fd))))
    for move in ("reveal B2", "flag A1"):
        run.move(move)
        [path] = data.glob("*/saved-*")
        flushed = iter(lambda: flushes.get(timeout=30), None)  # earlier tests' files too
        thread, file = next(one for one in flushed if os.path.samestat(one[1], path.stat()))
        assert thread != get_ident() and file.st_size == path.stat().st_size


def test_a_game_of_a_million_clicks_that_did_nothing_opens(board, data):
    play("B2", "B2", options=board())
    [path] = data.glob("*/saved-*")
    [idle] = (line for line in path.read_text().splitlines(True) if '"idle"' in line)
    with path.open("a") as file:
        file.write(idle.replace('"idle"', '"idle"' + " " * 2000) * 14_000)  # as long, and quicker
    ran = play("resume")
    assert not ran.err and ran.rows[1] == "-1--"


@pytest.mark.parametrize(("ms", "is_told"), [(2000, False), (60_000, True)])
def test_a_long_game_that_is_replaced_says_where_it_went(start_run, now, ms, is_told):
    run = start_run()
    run.type("level expert", "H15")
    now.ms += ms
    run.type("new")
    assert any("under Saved games" in one for one in run.lines) == is_told
