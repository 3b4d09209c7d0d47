"""Finished games: the halls, the statistics and the replays."""

import json
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from gamerack.api import printable
from gamerack.game.play import unique_id
from gamerack.storage.database import Database, UnavailableError
from gamerack.storage.files import write_whole
from gamerack.storage.folder import Folder

HALL_SIZE = 5
FIRST_NAME = "Anonymous"
_WAITING = "waiting-result-*.json"
_WAITING_VERSION = 1

Answer = TypeVar("Answer")


class Result(NamedTuple):
    game: str
    ending: str
    finished_at: str
    hall: str
    result: str  # won, lost or abandoned
    time_ms: int
    score: int | None
    moves: int
    assisted: bool
    figures: dict[str, float]
    settled: bool  # False while a won game is played on
    rank: int | None  # the lowest is the best; None if the game is not for the hall
    record: str


class Entry(NamedTuple):
    ending: str
    name: str
    time_ms: int
    score: int | None
    finished_at: str


class Placing(NamedTuple):
    name: str  # what the entry is stored under
    to_beat: Entry | None  # the last of the hall, if the result missed it


class GameRow(NamedTuple):
    finished_at: str
    hall: str
    result: str
    time_ms: int
    score: int | None
    moves: int
    assisted: int
    name: str
    ending: str
    figures: str  # JSON


class Results:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._database = Database(folder)

    def store(self, result: Result) -> Placing | None:
        """If the database cannot take it now, the result waits in a file of its own."""
        try:
            self._store_waiting()
            return self._database.write(lambda connection: _store(connection, result))
        except UnavailableError:
            with self._folder.writing():
                name = _WAITING.replace("*", unique_id())
                fields = {"version": _WAITING_VERSION, "result": result._asdict()}
                write_whole(self._folder.path / name, json.dumps(fields))
            return None

    def rename(self, game: str, ending: str, name: str) -> bool:
        def work(connection: Connection) -> bool:
            connection.execute("UPDATE entries SET name = ? WHERE ending = ?", (name, ending))
            connection.execute(
                "UPDATE games SET name = ? WHERE game = ? AND ending = ?", (name, game, ending)
            )
            connection.execute("REPLACE INTO settings VALUES ('last name', ?)", (name,))
            return True

        return self._write(work, False)

    def set_cleared(self, cleared: bool) -> int | None:
        """Hide every hall's entries, or bring them back. Returns how many, or None on failure."""
        update = "UPDATE entries SET cleared = ?1 WHERE cleared != ?1"
        return self._write(lambda connection: connection.execute(update, (cleared,)).rowcount, None)

    def top(self, hall: str) -> tuple[list[Entry], list[Entry]]:
        """The main list and the assisted one."""
        empty: list[Entry] = []
        return self._read(
            lambda connection: (_top(connection, hall, False), _top(connection, hall, True)),
            (empty, empty),
        )

    def halls(self) -> list[str]:
        # Hop along the index from hall to hall; DISTINCT would read every entry.
        query = """WITH RECURSIVE halls(found) AS (
            SELECT min(hall) FROM entries WHERE cleared = 0 UNION ALL
            SELECT (SELECT min(hall) FROM entries WHERE cleared = 0 AND hall > found)
            FROM halls WHERE found NOTNULL)
            SELECT found FROM halls WHERE found NOTNULL"""
        return self._read(lambda connection: [hall for [hall] in connection.execute(query)], [])

    def games(self, latest: int = -1) -> list[GameRow]:
        """All the games, or the latest so many; oldest first."""
        query = f"SELECT {', '.join(GameRow._fields)} FROM games ORDER BY rowid DESC LIMIT ?"

        def work(connection: Connection) -> list[GameRow]:
            return [GameRow._make(row) for row in connection.execute(query, (latest,))][::-1]

        return self._read(work, [])

    def record(self, ending: str | None = None) -> str | None:
        """The record of an ending, by default the last."""
        query = "SELECT record FROM replays " + (
            "WHERE ending = ?" if ending else "WHERE ? IS NULL ORDER BY rowid DESC LIMIT 1"
        )
        row = self._read(lambda connection: connection.execute(query, (ending,)).fetchone(), None)
        return str(row[0]) if row else None

    def _read(self, work: Callable[[Connection], Answer], otherwise: Answer) -> Answer:
        with suppress(UnavailableError):
            self._store_waiting()
        try:
            return self._database.read(work)
        except UnavailableError:
            return otherwise

    def _write(self, work: Callable[[Connection], Answer], otherwise: Answer) -> Answer:
        try:
            return self._database.write(work)
        except UnavailableError:
            return otherwise

    def _store_waiting(self) -> None:
        waiting = []
        with suppress(OSError):
            for path in list(self._folder.path.glob(_WAITING)):
                try:
                    fields = json.loads(path.read_bytes())
                    if fields["version"] == _WAITING_VERSION:
                        waiting.append((Result(**fields["result"]), path))
                except (ValueError, KeyError, TypeError) as error:
                    self._folder.set_aside(path, str(error))
        if not waiting:
            return
        waiting.sort(key=lambda pair: pair[0].finished_at)
        self._database.write(lambda connection: [_store(connection, one) for one, _ in waiting])
        for _, path in waiting:
            with suppress(OSError):
                path.unlink()


def _store(connection: Connection, result: Result) -> Placing | None:
    """Storing a result twice is harmless, so it can be retried after a crash."""
    placing = None if result.rank is None else _place(connection, result)
    fields = result._asdict() | {
        "figures": json.dumps(result.figures),
        "name": placing.name if placing and not placing.to_beat else "",
    }
    # A game counts once, as it first ended: a loss that is undone stays a loss.
    connection.execute("DELETE FROM games WHERE game = :game AND NOT settled", fields)
    connection.execute(
        """INSERT OR IGNORE INTO games VALUES (:game, :ending, :finished_at, :hall, :result,
            :time_ms, :score, :moves, :assisted, :name, :figures, :settled)""",
        fields,
    )
    if result.record:
        connection.execute("INSERT OR IGNORE INTO replays VALUES (:ending, :record)", fields)
    return placing


def _place(connection: Connection, result: Result) -> Placing | None:
    row = connection.execute("SELECT value FROM settings WHERE name = 'last name'").fetchone()
    name = printable(row[0]) if row else FIRST_NAME
    fields = result._asdict() | {"name": name}
    if result.rank is not None and result.rank < 0:  # only scores rank below zero
        # Undoing the end of a scored game, again and again, must not fill the hall.
        same = "FROM entries WHERE game = :game AND assisted = :assisted AND NOT cleared"
        if connection.execute(f"SELECT 1 {same} AND rank < :rank", fields).fetchone():
            return None
        connection.execute(f"DELETE {same}", fields)
    connection.execute(
        """INSERT OR IGNORE INTO entries VALUES (:ending, :game, :finished_at, :hall, :assisted,
            :rank, :time_ms, :score, :name, 0)""",
        fields,
    )
    top = _top(connection, result.hall, result.assisted)
    if any(entry.ending == result.ending for entry in top):
        return Placing(name, None)
    connection.execute("DELETE FROM entries WHERE ending = :ending AND NOT cleared", fields)
    return Placing(name, top[-1]) if top else None


def _top(connection: Connection, hall: str, assisted: bool) -> list[Entry]:
    rows = connection.execute(
        f"""SELECT {", ".join(Entry._fields)} FROM entries
            WHERE cleared = 0 AND hall = ? AND assisted = ?
            ORDER BY rank, name COLLATE NOCASE, rowid LIMIT {HALL_SIZE}""",
        (hall, assisted),
    )
    return [Entry(*row) for row in rows]
