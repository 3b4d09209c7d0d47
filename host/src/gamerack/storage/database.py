"""hall-of-fame.sqlite3: its schema, and transactions that survive a bad file."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TypeVar

from gamerack.storage.folder import Folder

FILE_NAME = "hall-of-fame.sqlite3"
VERSION = 1
LOCK_PATIENCE_SECONDS = 5.0

_SCHEMA = (
    # An ending is one finish of a game. Undo and actions can give a game several.
    "CREATE TABLE replays (ending TEXT PRIMARY KEY, record TEXT NOT NULL)",
    """CREATE TABLE games (
        game TEXT PRIMARY KEY, ending TEXT NOT NULL, finished_at TEXT NOT NULL,
        hall TEXT NOT NULL, result TEXT NOT NULL, time_ms INTEGER NOT NULL, score INTEGER,
        moves INTEGER NOT NULL, assisted INTEGER NOT NULL, name TEXT NOT NULL,
        figures TEXT NOT NULL, settled INTEGER NOT NULL)""",
    """CREATE TABLE entries (
        ending TEXT PRIMARY KEY, game TEXT NOT NULL, finished_at TEXT NOT NULL,
        hall TEXT NOT NULL, assisted INTEGER NOT NULL, rank INTEGER NOT NULL,
        time_ms INTEGER NOT NULL, score INTEGER, name TEXT NOT NULL,
        cleared INTEGER NOT NULL DEFAULT 0)""",
    "CREATE INDEX best_first ON entries (cleared, hall, assisted, rank)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA user_version = {VERSION}",
)

Answer = TypeVar("Answer")


class UnavailableError(Exception):
    """The database cannot be used just now, and the player has been told why."""


class _DamagedError(Exception):
    pass


class Database:
    """Each transaction opens the file afresh, so it may be replaced or removed between them."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._path = folder.path / FILE_NAME

    def read(self, work: Callable[[sqlite3.Connection], Answer]) -> Answer:
        """Creates nothing: where there is no database, `work` sees an empty one."""
        return self._attempt(work, writes=False)

    def write(self, work: Callable[[sqlite3.Connection], Answer]) -> Answer:
        with suppress(OSError):  # connecting then fails
            self._folder.path.mkdir(parents=True, exist_ok=True)
        return self._attempt(work, writes=True)

    def _attempt(self, work: Callable[[sqlite3.Connection], Answer], writes: bool) -> Answer:
        for _ in range(2):
            identity = self._identity()
            try:
                if writes or identity:
                    return self._transaction(str(self._path), work, writes)
                return self._transaction(":memory:", work, writes=True)
            except (sqlite3.Error, _DamagedError) as error:
                if not _is_damage(error):
                    self._explain(error)
                    break
                with self._folder.writing(), self._folder.exclusive():
                    if self._identity() == identity:  # else another process has dealt with it
                        self._folder.set_aside(self._path, str(error))
        raise UnavailableError

    def _transaction(
        self, where: str, work: Callable[[sqlite3.Connection], Answer], writes: bool
    ) -> Answer:
        connection = sqlite3.connect(where, timeout=LOCK_PATIENCE_SECONDS, isolation_level=None)
        with closing(connection):
            connection.text_factory = lambda data: data.decode(errors="replace")
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            [version] = connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                self._folder.notice(
                    f"{FILE_NAME} is from a newer Gamerack, and is left as it is. "
                    "Update Gamerack to use the hall and the statistics."
                )
                raise UnavailableError
            if version < VERSION:
                if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                    raise _DamagedError("it is not a hall of fame")
                if not writes:
                    return self._transaction(":memory:", work, writes=True)
                for statement in _SCHEMA:
                    connection.execute(statement)
            answer = work(connection)
            connection.execute("COMMIT")
            return answer

    def _identity(self) -> int | None:
        try:
            return self._path.stat().st_ino or 1
        except OSError:
            return None

    def _explain(self, error: Exception) -> None:
        if _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            self._folder.notice(
                f"{FILE_NAME} is locked by another program. Results will be added once it is free."
            )
        else:
            self._folder.cannot_write(error)


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _is_damage(error: Exception) -> bool:
    # SQLITE_ERROR from our fixed statements means that a table or column is missing.
    damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return isinstance(error, _DamagedError) or _code(error) in damage
