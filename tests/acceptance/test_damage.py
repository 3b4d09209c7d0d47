"""A flipped bit in any stored file: the player is told once, and what can be read is kept."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from random import Random

import pytest

from gamerack.storage.folder import Folder
from gamerack.storage.json_files import window_size
from support.command import call, play

HALL, STORE = "minesweeper/hall-of-fame.sqlite3", "minesweeper/store.sqlite3"
KINDS = [
    *(HALL, STORE, "shared.json", "minesweeper/preferences.ini", "minesweeper/attempts.json"),
    *("minesweeper/window.json", "minesweeper/shown.json", "minesweeper/saved-game-*"),
    "minesweeper/waiting-result-*",
]
# A run that reads all there is, and writes to all of it.
TOUR = [
    *("3", "stats", "bests", "recent", "recent 1", "days", "resume list", "lessons", "insights"),
    *("puzzle", "A1", "puzzle full", "daily", "level beginner", "5", "A2", ""),
    *("coach", "history", "watch 1", "drill"),
]
FIRST_PAGE = 4096


@pytest.fixture
def played(today):
    """A data folder with something in every kind of file, and the day on which it was written."""
    today.now = date(2026, 12, 25)
    return Path(__file__).with_name("stored") / "version-6"


def tour(data):
    ran = call("minesweeper", "--console", "--seed", 1, "--data-dir", data, lines=TOUR)
    window_size(folder := Folder(data / "minesweeper"), 0)
    assert ran.status == 0 and not list(data.rglob("errors.log")), ran.err
    return ran.err + "".join(folder.take_notices())


def games_in(path):
    """The rows that SQLite alone can still read."""
    found = set()
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
        for rowid in range(1, 30):
            with suppress(sqlite3.Error, UnicodeDecodeError):
                found.update(connection.execute("SELECT * FROM games WHERE rowid = ?", (rowid,)))
    return {(row[0], *row[2:8]) for row in found}


def flip(path, random):
    """Flip a bit in a byte that is in use: most of a small database is empty."""
    content = bytearray(path.read_bytes())
    used = [at for at, byte in enumerate(content) if byte or at % FIRST_PAGE < 16 or at < 100]
    page = random.choice(sorted({at // FIRST_PAGE for at in used}))
    at = random.choice([at for at in used if at // FIRST_PAGE == page])
    content[at] ^= 1 << random.randrange(8)
    path.write_bytes(content)
    return at


@pytest.mark.parametrize("flips", [3, pytest.param(200, marks=pytest.mark.long)])
@pytest.mark.parametrize("kind", KINDS)
def test_a_flipped_bit_causes_no_fault_and_is_told_of_once(played, tmp_path, kind, flips):
    whole = games_in(played / HALL)
    for seed in range(flips):
        data = shutil.copytree(played, tmp_path / str(seed))
        at = flip(min(data.glob(kind)), Random(f"{kind} {seed}"))
        readable = whole if kind != HALL or at < FIRST_PAGE else whole & games_in(data / HALL)
        # Damage in a part that the first run had no need of is met by the second.
        told_again = tour(data) if tour(data) or tour(data) else ""
        # A file that says it is newer must be left as it is, and preferences are the player's own.
        is_kept_as_it_is = "newer Gamerack" in told_again or kind.endswith(".ini")
        assert is_kept_as_it_is or not told_again, (seed, at)
        assert "newer Gamerack" in told_again or readable <= games_in(data / HALL), (seed, at)
        shutil.rmtree(data)


def test_a_list_of_tables_that_is_not_text_is_set_aside_and_rescued(played, tmp_path):
    data = shutil.copytree(played, tmp_path / "copy")
    (data / HALL).write_bytes(
        (data / HALL).read_bytes().replace(b"CREATE TABLE", b"CRE\xffTE TABLE")
    )
    assert "Rescued from it: games: 7, hall entries" in tour(data) and not tour(data)
    assert games_in(played / HALL) <= games_in(data / HALL)


def test_a_damaged_type_of_column_spoils_no_value(played, tmp_path):
    data = shutil.copytree(played, tmp_path / "copy")
    (data / STORE).write_bytes((data / STORE).read_bytes().replace(b"value TEXT", b"value TGXT"))
    assert not tour(data) + tour(data)


@pytest.mark.parametrize("table", ["games", "entries"])
def test_a_row_of_the_wrong_kind_costs_only_itself(played, tmp_path, table):
    data = shutil.copytree(played, tmp_path / "copy")
    play("level intermediate", options=["--data-dir", data])
    with closing(sqlite3.connect(data / HALL)) as connection, connection:
        connection.execute(f"UPDATE {table} SET time_ms = 'soon' WHERE rowid = 1")
    assert "a value of the wrong kind" in tour(data) and not tour(data)
    assert len(games_in(played / HALL) - games_in(data / HALL)) == (table == "games")


@pytest.mark.parametrize(("old", "new"), [('"full"', '"fudl"'), ("-", "*"), ("stability", "x")])
def test_a_damaged_rating_or_card_is_dropped_and_nothing_else(played, tmp_path, old, new):
    data = shutil.copytree(played, tmp_path / "copy")
    with closing(sqlite3.connect(data / STORE)) as connection, connection:
        connection.execute("""UPDATE shelf SET value = '{"full":[950,1],"1-2":[1000,2]}'
            WHERE key = 'ratings'""")
        keys = "key = 'ratings'" if "full" in old else "key LIKE 'mistake:%'"
        connection.execute(
            f"UPDATE shelf SET value = replace(value, ?, ?) WHERE {keys}", (old, new)
        )
    assert tour(data).count("A damaged part of your progress was dropped") == 1 and not tour(data)
    with closing(sqlite3.connect(data / STORE)) as connection:
        [ratings] = connection.execute("SELECT value FROM shelf WHERE key = 'ratings'").fetchone()
    assert json.loads(ratings)["1-2"] == [1000, 2] and "fudl" not in ratings


def test_a_stored_name_keeps_to_the_limit(data):
    data.mkdir()
    (data / "shared.json").write_text(json.dumps({"version": 1, "name": "x" * 5000}))
    assert f"Your name [{'x' * 40}]?" in play("5", "A2", "").out
