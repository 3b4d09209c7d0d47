"""The daily board's first attempt: it counts, it is never lost, and no copy goes unnoticed."""

import json
from datetime import date, timedelta

import pytest

from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.dealing.daily import daily_board
from gamerack_minesweeper.modes.dispatch import display_of
from support.command import call, play

MONDAY = date(2026, 12, 21)
BOARD = daily_board(MONDAY)
START, BOMB = BOARD.grid.name(BOARD.start), BOARD.grid.name(next(iter(cells_of(BOARD.bombs))))


def winning(day):
    board = daily_board(day)
    return " ".join(map(board.grid.name, [board.start, *cells_of(board.grid.full ^ board.bombs)]))


def exported():
    rows = map(json.loads, call("minesweeper", "stats", "--json").out.splitlines())
    return [(row["result"], row["assisted"]) for row in rows]


def test_the_first_attempt_counts_and_later_ones_and_past_days_are_practice(today):
    play("daily")  # only looking at it is no attempt
    ran = play("daily", winning(MONDAY), "Ada", "3", "daily", winning(MONDAY), "1", winning(MONDAY))
    assert "This first attempt counts." in ran.out and "so this is practice" in ran.out
    assert "simple logic\n  1. Ada" in ran.out and ran.out.count("Your name") == 1
    past = MONDAY - timedelta(days=1)
    assert "not out yet" in play(f"daily {past}", winning(past), "daily 2030-01-01").out
    assert exported() == [("won", False)]


def test_practice_abandons_nothing_and_is_not_saved(today, board):
    start = daily_board(past := MONDAY - timedelta(days=7))
    play("B2", f"daily {past}", start.grid.name(start.start), options=board())
    ran = play("resume list", "resume")
    assert exported() == [] and "2. " not in ran.out and ran.rows[1] == "-1--"


@pytest.mark.parametrize("route", [("1", "4", "daily"), (START, "2", "daily", "4", "resume")])
def test_a_peek_follows_the_board(today, route):
    play("daily", *route, "daily", winning(MONDAY))
    assert ("won", True) in exported() and ("won", False) not in exported()


@pytest.mark.parametrize(
    "route",
    [(f".{BOMB}", "2"), ("hint",), (START, *["2", "D4", ".A1"] * 12, "2"), (START, "lesson 1")],
)
def test_daily_goes_back_to_an_unfinished_attempt(today, route, data):
    play("daily", *route)
    play("D4", ".A1", "2", "D4")
    assert "You are back in your first attempt" in play("daily", winning(MONDAY)).out
    assert ("won", route == ("hint",)) in exported()


def test_an_attempt_is_still_the_only_game_on_its_board_the_day_after(today):
    play("daily", START)
    today.now += timedelta(days=1)
    assert "You are back in" in play(f"daily {MONDAY}", winning(MONDAY)).out
    assert exported() == [("won", False)]


def test_printing_the_board_the_day_after_assists_its_attempt(today):
    play("daily", START)
    today.now += timedelta(days=1)
    call("minesweeper", "deal", "daily", "--date", MONDAY)
    play(f"daily {MONDAY}", winning(MONDAY))
    assert exported() == [("won", True)]


def test_watching_someone_elses_attempt_assists_the_players(today, tmp_path):
    elsewhere, theirs = ["--data-dir", tmp_path / "elsewhere"], tmp_path / "theirs.gamerack"
    play("daily", winning(MONDAY), options=elsewhere)
    call("minesweeper", "replay", "--export", theirs, *elsewhere)
    play("daily", START)
    call("minesweeper", "replay", theirs, "--review")
    play("daily", winning(MONDAY))
    assert exported() == [("won", True)]


def test_a_second_run_cannot_open_the_attempt_and_its_own_copy_assists_it(today, start_run):
    one, two, three = start_run(), start_run(), start_run()
    two.type("daily")
    one.type("daily", START)
    assert "open in another Gamerack" in three.type("daily") and not three.play.once
    two.type("4")
    one.type(winning(MONDAY))
    assert two.play.practice and exported() == [("won", True)]


def test_any_other_first_reveal_is_refused(today):
    ran = play("daily", BOMB, winning(MONDAY))
    assert f"Start at {START}, the marked cell." in ran.out and exported() == [("won", False)]


def test_restart_changes_nothing_before_the_first_reveal_and_abandons_after_it(today):
    ran = play("daily", f".{BOMB}", "1")
    assert ran.counters == "Moves: 0   Flags: 1/10" and exported() == []
    assert "so this is practice" in play("daily", START, "1", "2", "daily").out
    assert exported() == [("abandoned", False)]


def test_a_calendar_that_is_open_past_midnight_plays_the_new_day(today, start_run):
    run = start_run()
    run.type("days")
    today.now += timedelta(days=1)
    run.follow(run.page.buttons[0])
    assert run.play.once == "2026-12-22" and not run.play.practice


def test_a_starting_cell_keeps_its_mark_until_it_is_open(start_run, board):
    run = start_run()
    _, path = board("# start: A4\n*...\n....\n....\n..**\n")
    run.type(f"board {path}", "B2")
    assert display_of(run.play.state).start == run.play.state.grid.parse("A4")
    run.type("A4")
    assert display_of(run.play.state).start is None


def test_the_streak_counts_days_won_in_a_row_and_the_line_to_share_spoils_nothing(today):
    for day in (0, 2, 3):
        today.now = MONDAY + timedelta(days=day)
        play("daily", winning(today.now))
    said = play("days").out.splitlines()
    headline, to_share, *played, _, how, button = said[said.index("Daily board") + 1 :]
    assert headline.endswith("won in 0:00. Streak: 2 days.")
    assert to_share == "Gamerack Minesweeper daily 2026-12-24: won in 0:00, streak 2"
    assert played == ["  Wednesday 2026-12-23  won in 0:00", "  Monday 2026-12-21     won in 0:00"]
    assert "such as 2026-12-23" in how and button == "Practise today's: type daily."
    today.now += timedelta(days=1)
    assert "a tricky 16x16: not played. Streak: 2 days." in play("days").out


def test_a_loss_that_is_undone_and_then_won_is_told_of_no_streak(today):
    board = daily_board(MONDAY)
    start, bomb = map(board.grid.name, (board.start, board.bombs.bit_length() - 1))
    said = play("daily", start, bomb, "undo", winning(MONDAY), "", "days").out
    assert "WELL DONE" in said and "Your streak" not in said and "lost. Streak: 0 days" in said
