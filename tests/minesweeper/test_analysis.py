"""The analysis board, in the console."""

import json
from pathlib import Path

import pytest

from support.command import call, play

WALL = ["analyze new", "size=5x3", "A2=121"]


def last_words(ran):
    return ran.out.rpartition("7)Prefs\n")[2]


def test_with_no_total_it_says_what_holds_regardless():
    ran = play(*WALL)
    assert ran.rows == ["-121-", "-----", "-----"] and ran.counters.endswith("Flags: 0/?")
    assert last_words(ran).startswith("Whatever the bomb total, A1, A5, B1, B3 and B5 are safe.")
    assert "prove no cell safe. Give the bomb total" in last_words(play("analyze new", "A1"))


def test_with_a_total_it_gives_the_odds_and_follows_each_edit_and_undo():
    said = last_words(play(*WALL, "bombs=3"))
    assert " C: 20% 20% 20% 20% 20%" in said and "It is a 1-2-1" in said
    assert last_words(play(*WALL, "bombs=3", "A3=-", "undo")) == said
    spoken = play(*WALL, "bombs=3", ".B2", options=["--spoken"]).out
    assert "B2: flag.\n" in spoken and "Every other hidden cell: 20%." in spoken


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("A3=4", "impossible: the 4 at A3"),
        ("bombs=1", "impossible: the bomb total is 1"),
        ("A4=1111", "runs off the board"),
        ("bombs=15", "takes 1 to 14 bombs"),
        ("size=1x999", "sides must be from 2 to 255"),
        ("A1=9", "is not an edit"),
        ("4", "has no bombs laid"),
    ],
)
def test_what_cannot_be_is_named(edit, cause):
    assert cause in play(*WALL, edit).out


def test_taking_it_from_a_game_in_progress_assists_that_game_alone(write_preferences):
    write_preferences("[Selected]\nStandard Board = custom\n[Standard Board]\ncustom = 3x3x7\n")
    ran = play("B2", "analyze", "resume", "2")
    assert ran.screens[2].split("\n")[2:] == ran.screens[1].split("\n")[2:]
    play("analyze", "2", "B2", "analyze new", "resume", "2")
    games = map(json.loads, call("minesweeper", "stats", "--json").out.splitlines())
    assert [game["assisted"] for game in games] == [True, False]


def test_it_opens_files_and_gives_its_position_back(tmp_path):
    view = Path(__file__).with_name("inputs") / "board.board"
    ran = play(f"analyze {view}", "id")
    assert ran.rows == ["   1-", "  12-", "111--", "-----"] and "5x4x3\n0001H\n" in ran.out
    (path := tmp_path / "one.mine").write_text("3x2x1\n1HH\nHHH\n")
    assert "It is a position, which analyze opens." in play(f"board {path}").out
