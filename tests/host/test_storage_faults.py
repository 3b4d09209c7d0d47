"""Files that are damaged, newer, locked or cannot be written."""

import re
import sqlite3
from contextlib import closing

import pytest

from gamerack.storage import database
from support.command import call, play

WIN = ("5", "A2", "Ada")
SEEDED = ["--seed", 1]  # or now and then a first click clears the board
RUBBISH = bytes(range(256)) * 20


@pytest.fixture
def folder(data, board):
    """A data folder with one win and a saved game."""
    play(*WIN)
    play("B2", options=board())
    return data / "minesweeper"


def only(folder, pattern):
    [path] = folder.glob(pattern)
    return path


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "hall-of-fame.sqlite3", isolation_level=None)) as db:
        db.execute(statement)


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        ("*.sqlite3", lambda _: RUBBISH),
        ("*.sqlite3", lambda whole: whole[: len(whole) // 3]),
        ("*.sqlite3", lambda whole: whole[:4096] + RUBBISH[:4096] * (len(whole) // 4096 - 1)),
        ("*.ini", lambda _: RUBBISH),
        ("*.ini", lambda whole: bytes(len(whole))),
        ("*.jsonl", lambda _: RUBBISH),
        ("*.jsonl", lambda whole: whole[:40]),
        ("*.jsonl", lambda whole: whole.replace(b'"move"', b"move")),
        ("*.jsonl", lambda whole: whole.replace(b"reveal B2", b"reveal Z9")),
    ],
)
def test_a_damaged_file_is_set_aside_and_play_goes_on(folder, pattern, damage):
    path = only(folder, pattern)
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    ran = play("resume", "2", *WIN, "3")
    assert f"{path.name} is damaged" in ran.err and "1. Ada" in ran.out
    assert only(folder, "*.damaged-*").read_bytes() == damaged
    assert not play("resume", "3").err


def test_a_second_damaged_file_never_replaces_the_first(folder):
    for _ in range(2):
        (folder / "preferences.ini").write_bytes(RUBBISH)
        play()
    assert len(list(folder.glob("*.damaged-*"))) == 2


def test_a_half_written_last_move_is_dropped_and_the_rest_resumes(folder):
    with only(folder, "*.jsonl").open("ab") as file:
        file.write(b'[12, "move", "rev')
    ran = play("resume")
    assert ran.rows[1] == "-1--" and not ran.err


def test_files_from_a_newer_version_are_left_untouched(folder, board):
    sql(folder, "PRAGMA user_version = 99")
    for pattern, old in (("*.ini", b"version = 2"), ("*.jsonl", b'"version": 5')):
        path = only(folder, pattern)
        path.write_bytes(path.read_bytes().replace(old, old[:-1] + b"99"))
    before = {path: path.read_bytes() for path in folder.iterdir()}
    ran = play("resume", "7", "j", "5", "A2", "3", "0", "2", "D4")
    assert ran.err.count("newer Gamerack") == 3 and "WELL DONE" in ran.out
    assert {path: path.read_bytes() for path in before} == before
    assert call("minesweeper", "stats", "--json")[:2] == (1, "")


def test_a_locked_database_is_not_damaged_and_the_result_waits(folder, monkeypatch):
    monkeypatch.setattr("gamerack.storage.database.LOCK_PATIENCE_SECONDS", 0.01)
    with closing(sqlite3.connect(folder / "hall-of-fame.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        ran = play("5", "A2", "3")
    assert "locked" in ran.err and not list(folder.glob("*.damaged-*"))
    assert "2. Ada" in play("3").out and not list(folder.glob("waiting-*"))


def test_a_folder_that_cannot_be_made_gives_one_warning(tmp_path):
    (tmp_path / "file").touch()
    lines = ["7", "j", "D4", "5", "A2", "3", "stats", "0", "2", "D4"]
    ran = play(*lines, options=["--data-dir", tmp_path / "file" / "data"])
    assert len(ran.err.splitlines()) == 1 and "Cannot save" in ran.err and "WELL DONE" in ran.out
    assert ran.counters == "Moves: 1   Flags: 0/99"


def test_an_oversized_preferences_file_is_refused_and_left(write_preferences):
    path = write_preferences("# padding\n" * 30_000)
    assert "over the limit of 256 KB" in play("7", "b").err and path.stat().st_size == 300_000


@pytest.fixture
def many_wins(data):
    """The bytes of a database of 60 wins, whose tables span several pages."""
    play(*["D4", "5", "A2", "2"] * 59, "D4", *WIN, options=SEEDED)
    return (data / "minesweeper/hall-of-fame.sqlite3").read_bytes()


def test_whichever_page_is_damaged_the_rest_is_rescued(data, many_wins):
    folder = data / "minesweeper"
    path, hall = folder / "hall-of-fame.sqlite3", play("3").out.partition("Hall of fame")[2]
    halls = whole_lists = 0
    pages = range(4096, len(many_wins), 4096)
    for start in pages:
        damaged = many_wins[:start] + RUBBISH[:4096] + many_wins[start + 4096 :]
        path.write_bytes(damaged)
        call("minesweeper", "replay", "--json")
        ran = play("stats", "0", "restore", "3")
        halls += ran.out.endswith(hall)
        whole_lists += "Played: 60" in ran.out
        assert not play("D4", *WIN, "stats", "3", options=SEEDED).err.count("cannot")
        for aside in folder.glob("*.damaged-*"):
            assert aside.read_bytes()[start : start + 4096] == RUBBISH[:4096]
            aside.unlink()
    # The entries fill one page, and the games four and the page that points to them.
    assert halls == len(pages) - 1 and whole_lists >= len(pages) - 5


def test_a_damaged_page_among_the_replays_costs_only_those_replays(data, many_wins):
    start = many_wins.rindex(b'{"format"') // 4096 * 4096
    damaged = many_wins[:start] + RUBBISH[:4096] + many_wins[start + 4096 :]
    (data / "minesweeper/hall-of-fame.sqlite3").write_bytes(damaged)
    ran = play("D4", *WIN, "stats", options=SEEDED)
    assert re.search(r"Rescued from it: games: 60, hall entries: \d+, replays: 5\d\.", ran.err)
    assert "Played: 61" in ran.out and only(data / "minesweeper", "*.damaged-*")


def test_ctrl_c_while_a_result_waits_on_a_locked_database_is_a_quiet_exit(folder, monkeypatch):
    def interrupt_once(error):
        monkeypatch.setattr(database, "_is_lock", is_lock)
        raise KeyboardInterrupt

    is_lock, before = database._is_lock, call("minesweeper", "stats", "--json").out.count("\n")
    with closing(sqlite3.connect(folder / "hall-of-fame.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr(database, "_is_lock", interrupt_once)
        ran = call("minesweeper", "--console", lines=["5", "A2"])
    assert (ran.status, ran.err) == (130, "") and not (folder / "errors.log").exists()
    assert call("minesweeper", "stats", "--json").out.count("\n") == before + 1
