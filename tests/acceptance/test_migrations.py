"""A migration is atomic, keeps the old file, and survives a kill and a crowd."""

import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from gamerack.game import record
from gamerack.game.versions import Versions
from gamerack.storage import database, tables
from gamerack.storage.folder import Folder
from gamerack.storage.json_files import JsonFile
from support.command import call, play, run

OLD = Path(__file__).with_name("stored") / "version-1"
DATABASE = "minesweeper/hall-of-fame.sqlite3"


@pytest.fixture(autouse=True)
def version_1(data):
    shutil.copytree(OLD, data)


def query(path, statement):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(statement).fetchall()


def dump(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        return list(connection.iterdump())


def assert_migrated(data):
    assert query(data / DATABASE, "PRAGMA user_version") == [(tables.VERSIONS.current,)]
    assert dump(data / f"{DATABASE}.version-1") == dump(OLD / DATABASE)
    for table in ("entries", "replays"):
        everything = f"SELECT * FROM {table}"
        assert query(data / DATABASE, everything) == query(OLD / DATABASE, everything)
    assert len(query(data / DATABASE, "SELECT * FROM games")) == 4


def test_the_database_is_migrated_and_its_figures_go_under_their_keys(data):
    said = call("minesweeper", "stats").out
    assert "Median win   3BV: 2   3BV/s: 2.11   Clicks: 2   Efficiency %: 100" in said
    assert_migrated(data)
    [(figures,)] = query(data / DATABASE, "SELECT figures FROM games LIMIT 1")
    assert list(json.loads(figures)) == ["bbbv", "bbbv_per_second", "clicks", "efficiency"]


def test_a_waiting_result_is_migrated(data):
    [waiting] = (data / "2048").glob("waiting-*")
    content = json.loads(waiting.read_text())
    [(stored,)] = query(OLD / "2048/hall-of-fame.sqlite3", "SELECT record FROM replays")
    content["result"] |= {"result": "won", "record": stored, "figures": {"Highest tile": 256}}
    waiting.write_text(json.dumps(content))
    assert "Median win   Highest tile: 256" in call("2048", "stats").out
    rows = query(data / "2048/hall-of-fame.sqlite3", "SELECT figures FROM games")
    assert all(list(json.loads(figures)) == ["highest_tile"] for [figures] in rows)
    assert json.loads(Path(f"{waiting}.version-1").read_text()) == content


KILLED_AT = """
import os, sqlite3, sys
from gamerack.cli.arguments import main
left, connect = [int(sys.argv[1])], sqlite3.connect

def count(*_):
    left[0] -= 1
    if not left[0]:
        os._exit(9)

def counting(*args, **options):
    connection = connect(*args, **options)
    connection.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the file
    connection.set_trace_callback(count)
    return connection

sqlite3.connect = counting
sys.addaudithook(lambda event, _: event in ("os.rename", "os.chmod") and count())
main(["minesweeper", "stats"])
"""


@pytest.mark.long
def test_a_kill_at_any_step_of_a_migration_loses_nothing(data):
    for step in range(1, 100):
        shutil.rmtree(data)
        shutil.copytree(OLD, data)
        killed = subprocess.run([sys.executable, "-c", KILLED_AT, str(step)], capture_output=True)
        assert not play("stats").err and not list(data.glob("*/.*.draft*"))
        assert_migrated(data)
        if killed.returncode == 0:
            break
    assert 10 < step < 99


def test_many_processes_starting_at_once_migrate_once(data):
    with ThreadPoolExecutor(6) as pool:
        runs = list(pool.map(lambda _: run("minesweeper", "stats", "--json"), range(6)))
    assert len(set(runs)) == 1 and runs[0].status == 0 and not runs[0].err
    assert_migrated(data)


def test_an_old_database_that_cannot_be_copied_is_read_and_left_as_it_is(data, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert len(call("minesweeper", "stats", "--json").out.splitlines()) == 4
    assert (data / DATABASE).read_bytes() == (OLD / DATABASE).read_bytes()


def test_the_preferences_are_migrated_once_and_keep_the_old_file_and_its_comments(data):
    path = data / "minesweeper/preferences.ini"
    old = path.read_text().replace("large = 12\n", "# mine\n")
    path.write_text(old)
    ran, new = play("7"), path.read_text()
    assert ran.counters.endswith("0/9") and "large" not in ran.out
    assert "version = 2" in new and "# mine" in new and "Theme" not in new
    assert play("7") == ran and path.read_text() == new
    assert Path(f"{path}.version-1").read_text() == old


def test_a_later_step_for_a_json_file(data):
    versions = Versions([lambda fields: {"boards": list(fields["sizes"])}])
    file = JsonFile(Folder(data / "minesweeper"), "window.json", dict, versions)
    for _ in range(2):
        assert file.read({}) == {"boards": ["544x428"]}
    assert (data / "minesweeper/window.json.version-1").exists()


def test_a_later_step_for_records_reaches_saved_stored_and_exported_games(data, monkeypatch):
    def slower(lines):
        return [lines[0], *([ms + 60_000, *rest] for ms, *rest in lines[1:])]

    monkeypatch.setattr(record, "VERSIONS", Versions([slower]))
    for source in ([], [data / "exported.gamerack"]):
        assert json.loads(call("minesweeper", "replay", *source, "--json").out)["time_ms"] >= 60_000
    for _ in range(2):
        assert "Flags: 1/9  1:00" in play("resume").out
    assert len(list(data.glob("minesweeper/saved-*.version-1"))) == 1


def test_a_migration_leaves_a_file_that_another_process_has_changed_since_it_was_read(data):
    path, folder = data / "window.json", Folder(data)
    path.write_text("migrated, and changed since")
    folder.migrate(path, 1, b"old", "migrated")
    assert path.read_text() == "migrated, and changed since" and not list(data.glob("*.version-1"))
    folder.migrate(path, 1, path.read_bytes(), "newer")
    assert path.read_text() == "newer" and len(list(data.glob("*.version-1"))) == 1


def test_a_database_that_was_migrated_while_this_process_waited_is_not_migrated_again(
    data, monkeypatch
):
    def connect(where):
        opened.append(where)
        if len(opened) == 2:  # it has seen the old version, and is about to take the write lock
            assert run("minesweeper", "stats").status == 0
        return real(where)

    real, opened = database._connect, []
    monkeypatch.setattr(database, "_connect", connect)
    ran = call("minesweeper", "stats", "--json")
    assert (ran.status, ran.err, len(ran.out.splitlines())) == (0, "", 4)
    assert_migrated(data)
