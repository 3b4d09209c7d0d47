"""Every graded board has its grade, and the daily board is the same for everyone."""

import re
from datetime import date, timedelta
from hashlib import sha256
from random import Random

import pytest

from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.board.shape import parse_shape
from gamerack_minesweeper.coach.review import hardness
from gamerack_minesweeper.dealing.daily import WEEK, daily_board
from gamerack_minesweeper.dealing.graded import deal_graded
from gamerack_minesweeper.dealing.scatter import Logic
from gamerack_minesweeper.formats.boards import read_board
from gamerack_minesweeper.rules.notation import start
from support import checker
from support.command import call, play

CLASSIC = [f"{side}x{side}x{side * side // per}" for side in (8, 10, 12) for per in (8, 6, 4)]
GRADES = [Logic.SIMPLE, Logic.TRICKY, Logic.DEEP]
MONDAY = date(2026, 12, 21)


@pytest.mark.parametrize("logic", GRADES)
@pytest.mark.parametrize("size", [*CLASSIC, "beginner", "intermediate", "expert", "30x20x130"])
def test_every_graded_board_has_its_grade(size, logic):
    grid, random = parse_shape(size).grid, Random(size)
    for first in (0, grid.centre, random.choice(list(cells_of(grid.full)))):
        bombs = deal_graded(parse_shape(size), logic, first, random)
        assert bombs.bit_count() == parse_shape(size).bombs and not bombs & grid.grow(1 << first)
        assert checker.has_grade(grid.rows(bombs), grid.row_column(first), logic)


def test_deep_boards_are_as_evenly_strewn_as_ordinary_ones():
    shape, random = parse_shape("expert"), Random(0)
    grid = shape.grid
    far = grid.full & ~grid.grow(grid.grow(grid.grow(grid.grow(grid.grow(grid.grow(1))))))
    boards = [deal_graded(shape, Logic.DEEP, 0, random) for _ in range(12)]
    density = sum((bombs & far).bit_count() for bombs in boards) / 12 / far.bit_count()
    assert abs(density - 99 / 476) < 0.012


def test_a_grade_that_cannot_be_met_is_refused_with_an_offer():
    ran = call("minesweeper", "deal", "4x4x1", "--logic", "deep")
    assert ran.status == 1 and "No deep 4x4x1 board" in ran.err and not ran.out
    ran = play("level custom 5x5x2 deep", "level custom 4x4x1", "A1", "a", "3")
    assert (
        "(a) Play a no-guess board of any logic" in ran.out
        and "deep logic" not in ran.out.partition("Hall of fame")[2]
    )


def test_a_grade_has_its_own_hall_and_the_review_names_it():
    ran = play("7", "ox", "3", "D4", "4", "5", "A2", "", "review", options=["--seed", 1])
    assert "Hall of fame: 8x8, 8 bombs, deep logic" in ran.out
    assert re.search(r"The board was deep: in \d places?, two numbers at a time", ran.out)


def test_a_released_file_with_26_options_of_its_own_opens_whole(write_preferences):
    sizes = "".join(f"size{size} = {size}\n" for size in range(8, 20))
    write_preferences(f"[Board Size]\n{sizes}[Selected]\nBoard Size = size19")
    ran = play("7", "cancel", "set", "set guesses strict", "3")
    assert not ran.err and "(l) SIZE19" in ran.out and "(z) flags" in ran.out
    assert "no letters left for Guesses or Logic" in ran.out and "Guesses is chance." in ran.out
    assert "19x19, 45 bombs, strict guesses" in ran.out


def test_a_year_of_daily_boards_never_changes():
    boards = [daily_board(date(2027, 1, 1) + timedelta(days=n)) for n in range(365)]
    text = "".join(f"{board.shape} {board.bombs:x} {board.start}\n" for board in boards)
    assert sha256(text.encode()).hexdigest()[:16] == "1a0d629c12ecfb37"


@pytest.mark.parametrize("weekday", range(7))
def test_each_daily_board_has_its_days_grade(weekday):
    board = daily_board(MONDAY + timedelta(days=weekday))
    start = board.grid.row_column(board.start)
    assert checker.has_grade(board.grid.rows(board.bombs), start, WEEK[weekday][1])


def test_deal_prints_a_past_days_board_and_refuses_the_others():
    today = date.today()
    past = call("minesweeper", "deal", "daily", "--date", today - timedelta(days=1))
    assert read_board(past.out.encode()) == daily_board(today - timedelta(days=1))
    for day in (today, today + timedelta(days=1), "soon"):
        assert call("minesweeper", "deal", "daily", "--date", day)[:2] == (1, "")
    assert call("minesweeper", "deal", "daily").status == 2


def test_an_edited_replay_that_starts_on_a_bomb_has_no_grade():
    assert hardness(start("2x6x3 opening flags given 01202 A2"), lambda: None) == ""
