"""Personal bests and further figures, beside the released lines."""

import json
import shutil
import sqlite3
from contextlib import closing
from operator import attrgetter
from pathlib import Path

from gamerack.core.control.panel import figures_of
from gamerack.core.records.results import personal_bests
from support.command import call, play

BOARD = "4x4x3 safe clearing dealt 60001 A4"


def win(run, now, ms, *requests):
    run.new_game(BOARD)
    for request in ("reveal A4", *requests):
        run.move(request)
    now.ms += ms
    run.move("reveal D1")
    return run.finished[-1]


def bests(run):
    found = personal_bests(run.run.game, run.memory.history(run.run.hall))
    return {label: text for _, label, text in found}


def test_each_record_has_its_own_game_and_is_announced_when_beaten(start_run, now):
    run = start_run()
    assert win(run, now, 4000).records == ""
    assert win(run, now, 1234, "flag A1").records == "New best: 3BV/s 1.621 (was 0.500)."
    assert win(run, now, 3000).records == "New best: Time without flags 0:03.000 (was 0:04.000)."
    assert bests(run) == {
        "Time": "0:01.234",
        "Time without flags": "0:03.000",
        "3BV/s": "1.621",
        "Efficiency %": "100",
    }
    assert "Time without flags  0:03.000" in call("minesweeper", "stats", "--figures").out
    assert "without flags" not in call("minesweeper", "stats").out


def test_wins_that_lack_a_figure_get_it_from_their_replays(start_run, now, data):
    run = start_run()
    win(run, now, 2000)
    with closing(sqlite3.connect(data / "minesweeper/hall-of-fame.sqlite3")) as hall, hall:
        hall.execute("""UPDATE games SET figures = '{"bbbv": 2}'""")
    assert "without flags 0:01.000 (was 0:02.000)" in win(run, now, 1000).records


def test_the_first_releases_games_count_and_exports_gain_figures_only_when_asked(data):
    shutil.copytree(Path(__file__).parents[1] / "acceptance/stored/version-1", data)
    with closing(sqlite3.connect(data / "minesweeper/hall-of-fame.sqlite3")) as hall, hall:
        hall.execute("UPDATE games SET assisted = 0")  # they were played on given boards
    plain = call("minesweeper", "stats", "--csv").out
    assert "Time without flags  0:00." in call("minesweeper", "stats", "--figures").out
    assert "win by flags\n  " in play("bests").out
    first = json.loads(call("minesweeper", "stats", "--json", "--figures").out.splitlines()[0])
    assert first["bbbv"] == 2 and first["time_ms"] == 946
    fuller = call("minesweeper", "stats", "--csv", "--figures").out
    assert (
        fuller.startswith(plain.partition("\n")[0] + ",bbbv,") and "time_without_flags_ms" in fuller
    )
    assert call("minesweeper", "stats", "--csv").out == plain


def test_a_loss_has_its_estimated_time(start_run, now):
    run = start_run()
    run.new_game(BOARD)
    run.move("reveal A4")
    now.ms += 1500
    run.move("reveal A1")
    assert attrgetter("label", "value")(figures_of(run.controller)[-1]) == (
        "Est. time",
        "0:03.000",
    )


def test_the_console_has_the_live_figures_and_the_sitting(board):
    said = play("A4", "A1", "1", "A4", "A4", "figures", options=board()).out
    assert "Cleared %: 69   Clicks: 2   Clicks/s: 0   Wasted clicks: 1" in said
    assert "This sitting: 0 won of 1\n  lost  0:00." in said
