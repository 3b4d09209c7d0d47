"""What earlier versions stored must open whole. Never change the files, or what is expected."""

import json
import re
import shutil
from pathlib import Path

import pytest

from gamerack.storage.folder import Folder
from gamerack.storage.json_files import first_attempts, was_shown, window_size
from support.command import call, play


@pytest.fixture(autouse=True)
def stored(data, request):
    """Copy the folder that the first two words of the test's name stand for."""
    name = "-".join(request.node.name.split("_")[1:3])
    shutil.copytree(Path(__file__).with_name("stored") / name, data)


def games(game, *keys):
    rows = map(json.loads, call(game, "stats", "--json").out.splitlines())
    return [tuple(row[key] for key in keys) for row in rows]


def test_version_1_minesweeper(data):
    assert games("minesweeper", "result", "time_ms", "name") == [
        ("won", 946, "Zoë 李"),
        ("lost", 0, ""),
        ("abandoned", 7, ""),
        ("won", 0, "Cleared"),
    ]
    ran = play("resume", "redo", "3", "restore", "3", "7")
    assert not ran.err and "(k) CUSTOM = 9x7x9" in ran.out and "(q) FLAGS" in ran.out
    assert ran.counters == "Moves: 1   Flags: 2/9" and ran.rows[:2] == ["@@-1   1-", "1221   1-"]
    assert ran.out.count(". Player") == 2 and ran.out.count(". Cleared") == 1
    assert "Zoë 李   0:00.9" in play("7", "p", "board 4x4:u8003", "3").out
    assert window_size(Folder(data / "minesweeper"), sides=300) == (1000, 600, False)


def test_version_1_replays(data):
    stored = call("minesweeper", "replay", "--json").out
    assert stored == call("minesweeper", "replay", data / "exported.gamerack", "--json").out
    assert json.loads(stored).items() >= {"won": True, "moves": 2, "width": 9, "height": 7}.items()
    assert json.loads(call("2048", "replay", "--json").out)["score"] == 2092


def test_version_1_2048_with_a_result_that_was_waiting():
    assert games("2048", "hall", "result", "score") == [
        ("4x4, goal 2048", "lost", 2092),
        ("5x5, goal 2048", "abandoned", 4),
    ]
    ran = play("resume", game="2048")
    assert not ran.err and ran.counters == "Moves: 4   Score: 4   Goal: 2048"
    assert "|       |       |       |   2   |   4   |" in ran.screens[-1]
    assert "1. Player     2092" in play("7", "a", "3", game="2048").out


def test_version_2_with_saved_games_and_results_that_were_waiting():
    results = ["won", "abandoned", "abandoned", "lost", "abandoned", "won"]
    assert games("minesweeper", "result") == [(result,) for result in results]
    ran = play("stats", "resume list", "resume", "3")
    assert not ran.err and "Median win   3BV: 2   3BV/s: 333.53   Clicks: 3" in ran.out
    assert re.search(r"3\. Expert +13% cleared", ran.out) and ran.rows[3] == "-1--"
    assert "2. Zoë 李   0:05.0" in ran.out


def test_version_3_with_named_assists_a_store_and_a_daily_attempt(data):
    ran = play("lessons", "resume")
    assert not ran.err and ran.out.count("  Done  ") == 1
    assert ran.counters == "Moves: 1   Flags: 0/3"
    found = json.loads(call("minesweeper", "insights", "--json").out)
    assert (found["games"], found["losses"]["blunder"]) == (2, 1)
    assert "is from your own game" in play("puzzle").out
    assert list(first_attempts(Folder(data / "minesweeper"))) == ["2026-12-25"]


def test_version_4_with_a_pointers_trail_and_records(data, start_run):
    run = start_run()
    [stored] = run.memory.games()
    assert [one[1:] for one in run.memory.game(stored).trail] == [(8, 8, 0), (9, 56, 1), (9, 56, 0)]
    assert re.search("Efficiency % +100", call("minesweeper", "stats", "--figures").out)
    run.type("resume")
    assert len(run.play.replay().trail) == 1


def test_version_5_with_a_daily_board_that_a_copy_has_shown(data):
    assert was_shown(folder := Folder(data / "minesweeper"), "2026-12-24")
    assert not was_shown(folder, "2026-12-23") and not folder.take_notices()


def test_version_6_with_idle_requests_and_the_coachs_weeks_pace_and_history(start_run):
    run = start_run()
    assert [request for _, request in run.memory.game(run.memory.games()[0]).idled] == ["flag A1"]
    assert len(run.memory.read(lambda shelf: shelf.starting("tries:"))) == 1
    assert len(run.memory.history()) == 8 and not run.run.folder.take_notices()
    assert json.loads(call("minesweeper", "insights", "--json").out)["games"] == 7


def test_version_7_with_a_saved_game_a_lesson_done_and_an_imported_history(start_run):
    assert games("minesweeper", "result", "moves", "name") == [("won", 2, "Zoë")]
    progress = json.loads(call("minesweeper", "progress", "--json").out)
    assert (progress["lessons_done"], progress["ratings"]) == (["numbers"], {"1-2": 1010})
    ran = play("resume", "history", "7")
    assert not ran.err and ran.counters == "Moves: 1   Flags: 1/40"
    assert ran.out.count("imported") == 3 and "(i) INTERMEDIATE = 16x16x40" in ran.out
    assert "(a) SMALL = 8  (b) medium = 10  (c) huge = 20\n" in ran.out
    assert play("resume", game="2048").counters == "Moves: 3   Score: 12   Goal: 2048"
    for game in ("2048", "minesweeper", "2048"):
        values = start_run(game).run.settings.values()
        assert (values["Theme"], values["Language"]) == ("dark", "es")


def test_version_8_with_older_games_and_preferences_that_note_their_options(data, start_run):
    ran = play("resume list", "resume 11", "7")
    assert not ran.err and "  11. 14x14, 24 bombs" in ran.out and "Moves: 1 " in ran.counters
    assert "(a) small = 8  (b) medium = 10  (c) VAST = 14\n" in ran.out
    assert "моё большое поле" in (data / "minesweeper/preferences.ini").read_text("cp1251")
    assert start_run().run.settings.values()["Theme"] == "dark"


def test_version_9_with_imported_games_of_two_players_and_their_studies(start_run):
    run = start_run()
    assert run.memory.players() == {"Zoë": True, "Bo": False}
    assert [bool(one.source) for one in run.memory.history()] == [True, True, False]
    assert len(run.memory.read(lambda shelf: shelf.starting("study:"))) == 3
    run.type("watch 2")
    assert run.viewer.play.player == "Bo" and not run.run.folder.take_notices()


def test_moved_bombs_lie_where_the_second_release_put_them():
    assert play("resume", "4").rows == [
        "12111B1 ",
        "B4B1222 ",
        "BB312B2 ",
        "4B2 2B31",
        "B331324B",
        "2B3B2B3B",
        "13B32121",
        " 2B2    ",
    ]
    finished = json.loads(call("minesweeper", "replay", "--json").out)
    assert (finished["won"], finished["moves"], finished["bbbv"]) == (True, 28, 26)


def test_variants_1_with_a_worked_board_a_win_and_a_saved_game():
    assert games("variants", "hall", "result", "name")[-1] == ("plain 5x5 easy", "won", "Zoë")
    ran = play("resume", "path", game="variants")
    assert not ran.err and "C  -   3   4   3   4   --" in ran.out
    assert "Won at Easy" in ran.out and "learn plain" not in ran.out.split("The path")[-1]


def test_version_10_with_pencil_marks_that_were_cleared_and_taken_back():
    ran = play("resume", "undo")
    assert not ran.err and " A: b? s?  -  -" in ran.out and " A: b?  -  -  -" in ran.screens[-1]
