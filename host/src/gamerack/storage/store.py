"""store.sqlite3: what a game keeps for itself. Its version is the game's own."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from threading import Lock
from typing import Any, TypeVar

from gamerack.api import Refused, Shelf
from gamerack.language import tr, tr_in
from gamerack.storage.database import DamagedError, Database, Design, UnwritableError, version_of
from gamerack.storage.folder import Folder

FILE_NAME = "store.sqlite3"
_LAST_CHARACTER = "\U0010ffff"

Answer = TypeVar("Answer")
Check = Callable[[str, Any], Any]


class _Shelf:
    """The store in one transaction. What it finds damaged it leaves out, and notes in `damaged`."""

    def __init__(self, connection: Connection, check: Check | None = None) -> None:
        self._connection, self._check = connection, check
        self.damaged: set[str] = set()

    def get(self, key: str, default: Any = None) -> Any:
        return self._values(key, "key = ?", key).get(key, default)

    def put(self, key: str, value: Any) -> None:
        if value is None:
            self._connection.execute("DELETE FROM shelf WHERE key = ?", (key,))
        else:
            text = json.dumps(value, separators=(",", ":"))
            self._connection.execute("REPLACE INTO shelf VALUES (?, ?)", (key, text))

    def starting(self, prefix: str, last: int | None = None) -> dict[str, Any]:
        where = "key BETWEEN ? AND ? ORDER BY key DESC LIMIT ?"
        bounds = prefix, prefix + _LAST_CHARACTER, -1 if last is None else last
        found = self._values(prefix, where, *bounds)
        return dict(reversed(found.items()))

    def _values(self, prefix: str, where: str, *parameters: object) -> dict[str, Any]:
        found = {}
        # If the column's type is damaged, SQLite stores a sound number as a number.
        query = f"SELECT key, CAST(value AS TEXT) FROM shelf WHERE {where}"
        for key, text in self._connection.execute(query, parameters):
            if not (isinstance(key, str) and key.startswith(prefix)):
                raise DamagedError(tr("a key is out of its place"))
            if (value := self._checked(key, text)) is not None:
                found[key] = value
        return found

    def _checked(self, key: str, text: Any) -> Any:
        try:
            value = json.loads(text)
            sound = self._check(key, value) if self._check else value
            if sound == value:
                return value
        except (ValueError, TypeError, LookupError, AttributeError, Refused):
            sound = None
        self.damaged.add(key)
        return sound


class Store:
    """A game's own store, for any thread. Where it cannot be written, it carries on in memory."""

    def __init__(
        self, folder: Folder, steps: Sequence[Callable[[Shelf], object]], check: Check | None = None
    ) -> None:
        version = len(steps) + 1

        def migrate(connection: Connection) -> None:
            for step in steps[version_of(connection) - 1 :]:
                step(_Shelf(connection))
            connection.execute(f"PRAGMA user_version = {version}")

        design = Design(FILE_NAME, version, _create, migrate, {"shelf": tr_in("rescued", "items")})
        self._database, self._folder, self._check = Database(folder, design), folder, check
        self._in_memory: Connection | None = None
        self._turn = Lock()

    def read(self, work: Callable[[Shelf], Answer]) -> Answer:
        if self._in_memory:
            return self.write(work)
        answer, damaged = self._database.read(partial(self._do, work, mend=False))
        if damaged:  # read again under the write lock, as another run may have changed them
            with suppress(Refused):
                self.write(partial(_suspect, damaged))
        return answer

    def write(self, work: Callable[[Shelf], Answer]) -> Answer:
        with self._turn:
            if self._in_memory is None:
                try:
                    return self._database.write(partial(self._do, work, mend=True))[0]
                except UnwritableError:
                    copy = sqlite3.connect(":memory:", check_same_thread=False)
                    copy.executescript(self._database.read(lambda db: "".join(db.iterdump())))
                    self._in_memory = copy
            with self._in_memory:
                return self._do(work, self._in_memory, mend=True)[0]

    def _do(
        self, work: Callable[[Shelf], Answer], connection: Connection, mend: bool
    ) -> tuple[Answer, list[str]]:
        """Run some work, and return its answer and the keys of the damaged values that it met."""
        shelf = _Shelf(connection, self._check)
        answer, damaged = work(shelf), list(shelf.damaged)
        if damaged:
            self._folder.notice(
                tr("A damaged part of your progress was dropped from {file}.", file=FILE_NAME)
            )
        if damaged and mend:
            for key in damaged:  # the work may have replaced it since
                shelf.put(key, shelf.get(key))
            if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise DamagedError(tr("its index does not match its values"))  # so they would stay
        return answer, damaged


def _suspect(keys: list[str], shelf: Shelf) -> None:
    """Have some values mended, even if a damaged index no longer leads to them by their keys."""
    assert isinstance(shelf, _Shelf)
    shelf.damaged.update(keys)


def _create(connection: Connection, version: int) -> None:
    connection.execute("CREATE TABLE shelf (key TEXT PRIMARY KEY, value TEXT NOT NULL)")
    connection.execute(f"PRAGMA user_version = {version}")
