"""Transactions that survive a file that is locked, old, newer, damaged or cannot be written."""

import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

from gamerack.api import Refused, printable
from gamerack.language import tr
from gamerack.storage.files import cause, drafting, locked
from gamerack.storage.folder import Folder, copy_name, damaged_name, set_aside_text

LOCK_PATIENCE_SECONDS = 5.0
_ONE_TRY_SECONDS = 0.2
# Translators: how a database is damaged, in brackets.
_GARBLED = tr("its list of tables is garbled")  # so that even SQLite's message about it is not text
Answer = TypeVar("Answer")
Work = Callable[[Connection], Answer]
_SINGLE_STEPS = 5000  # more rows than a few bad pages hold
_LAST_ROWID = 2**40
_PAGE_COUNT = slice(28, 32)  # in the file's header; zero has SQLite go by the file's size
_UNREADABLE = (sqlite3.Error, UnicodeDecodeError)  # the second is a message that quotes the damage


class Design(NamedTuple):
    file_name: str
    version: int
    create: Callable[[Connection, int], None]  # the empty tables of some version
    migrate: Callable[[Connection], None]
    rescued: Mapping[str, str]  # what each table's rows are called


class DamagedError(Exception):
    """A database holds something that it cannot have been given."""


def version_of(connection: Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


class UnavailableError(Refused):
    """The database cannot be used just now. The message says why."""


class UnwritableError(UnavailableError):
    """The folder is read-only or full."""


class Database:
    """Runs `work` in a transaction, on any thread, opening the file afresh. It may run twice."""

    def __init__(self, folder: Folder, design: Design) -> None:
        self._folder, self._design, self._name = folder, design, design.file_name
        self._path = folder.path / self._name
        self._still_locked = False
        self.hurried = False  # if set, it waits for no lock, as the program is ending

    def read(self, work: Work[Answer]) -> Answer:
        """Read, and create no database: where there is none, `work` sees an empty one."""
        return self._attempt(work, writes=False)

    def write(self, work: Work[Answer]) -> Answer:
        with suppress(OSError):  # connecting then fails
            self._folder.path.mkdir(parents=True, exist_ok=True)
        return self._attempt(work, writes=True)

    def _attempt(self, work: Work[Answer], writes: bool) -> Answer:
        # One long wait is enough to know that the lock is not another Gamerack's short one.
        deadline = time.monotonic() + (0 if self._still_locked else LOCK_PATIENCE_SECONDS)
        repaired = False
        while True:
            identity = self._identity()
            try:
                answer = self._on_file(work, writes) if writes or identity else self._on_copy(work)
            except (sqlite3.Error, OSError, DamagedError, UnicodeDecodeError) as error:
                if _is_lock(error):
                    if time.monotonic() < deadline and not self.hurried:
                        continue
                    self._still_locked = True
                    message = tr("{file} is locked by another program.", file=self._name)
                    raise UnavailableError(message) from None
                if not _is_damage(error):
                    raise self._unwritable(error) from None
                why = _GARBLED if isinstance(error, UnicodeDecodeError) else str(error)
                if repaired:
                    message = tr("{file} is damaged ({damage}).", file=self._name, damage=why)
                    raise UnavailableError(printable(message)) from None
                repaired = True
                self._repair(identity, why)
            else:
                self._still_locked = False
                return answer

    def _on_file(self, work: Work[Answer], writes: bool) -> Answer:
        with _connect(self._path) as connection:
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            version = version_of(connection)
            if version > self._design.version:
                why = tr("{file} is from a newer Gamerack; update to use it.", file=self._name)
                raise UnavailableError(why)
            if version < 1 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise DamagedError(tr("it does not hold what it should"))
            if version < 1 and not writes:
                return self._on_copy(work)
            if writes or version == self._design.version:
                self._bring_up_to_date(connection, version)
                answer = work(connection)
                connection.execute("COMMIT")
                return answer
        try:
            return self._on_file(work, writes=True)
        except (sqlite3.Error, OSError) as error:
            if _is_lock(error) or _is_damage(error):
                raise
        return self._on_copy(work, of_the_file=True)  # an old one that is read-only still reads

    def _bring_up_to_date(self, connection: Connection, version: int) -> None:
        """Create or migrate the tables. Under the write lock, a kill rolls all of it back."""
        if version < 1:
            self._design.create(connection, self._design.version)
        elif version < self._design.version:
            with drafting(copy_name(self._path, version)) as draft, _connect(draft) as copy:
                self._back_up(copy)
            self._design.migrate(connection)

    def _back_up(self, copy: Connection) -> None:
        with _connect(self._path) as old:
            old.backup(copy)

    def _on_copy(self, work: Work[Answer], of_the_file: bool = False) -> Answer:
        with _connect(":memory:") as connection:
            if of_the_file:
                self._back_up(connection)
                self._design.migrate(connection)
            else:
                self._design.create(connection, self._design.version)
            return work(connection)

    def _repair(self, identity: int | None, why: str) -> None:
        """Set the file aside, and put in its place all that could be read from it."""
        aside = damaged_name(self._path)
        try:
            with locked(self._folder.path / ".lock-repair"):
                if self._identity() != identity:  # another process has dealt with it
                    return
                with drafting(self._path) as draft:
                    with _connect(self._path) as damaged, _connect(draft) as fresh:
                        counts = rescue(self._path, damaged, fresh, self._design)
                    with drafting(aside) as copy:
                        shutil.copyfile(self._path, copy)
        except (OSError, sqlite3.Error) as error:
            message = tr(
                "{file} is damaged ({damage}), and cannot be repaired: {cause}.",
                file=self._name,
                damage=why,
                cause=cause(error),
            )
            raise UnavailableError(message) from None
        names = self._design.rescued
        saved = ", ".join(f"{names[one]}: {counts[one]}" for one in names if counts.get(one))
        told = set_aside_text(self._path, why, aside)
        # Translators: "it" is a damaged file, and {counts} is like "games: 3, replays: 2".
        rescued = tr("Rescued from it: {counts}.", counts=saved)
        self._folder.notice(f"{told} {rescued}" if saved else told)

    def _unwritable(self, error: Exception) -> UnwritableError:
        self._folder.cannot_write(error)
        message = tr("{file} cannot be used: {cause}.", file=self._name, cause=cause(error))
        return UnwritableError(printable(message))

    def _identity(self) -> int | None:
        try:
            return self._path.stat().st_ino or 1
        except OSError:
            return None


def _connect(where: Path | str) -> closing[Connection]:
    timeout = min(_ONE_TRY_SECONDS, LOCK_PATIENCE_SECONDS)
    connection = sqlite3.connect(where, timeout=timeout, isolation_level=None)
    connection.text_factory = lambda data: data.decode(errors="replace")
    return closing(connection)


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _is_lock(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def _is_damage(error: Exception) -> bool:
    # SQLITE_ERROR from our fixed statements means that a table or column is missing, and
    # SQLITE_CONSTRAINT that a table is not as we made it.
    damage = (
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
        sqlite3.SQLITE_ERROR,
        sqlite3.SQLITE_CONSTRAINT,
    )
    return isinstance(error, DamagedError | UnicodeDecodeError) or _code(error) in damage


def rescue(path: Path, damaged: Connection, fresh: Connection, design: Design) -> dict[str, int]:
    """Fill the empty `fresh` with what can be read of a damaged file. Returns the rows' counts."""
    version = design.version
    with suppress(*_UNREADABLE):
        damaged.execute("PRAGMA writable_schema = ON")  # or a file cut short is refused whole
        version = found if 1 <= (found := version_of(damaged)) <= version else version
    design.create(fresh, version)
    tables = fresh.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    with _with_a_new_first_page(path, fresh) as mended:
        fresh.execute("BEGIN")
        counts = {
            table: _copy(table, damaged, fresh) or _copy(table, mended, fresh) for [table] in tables
        }
        fresh.execute("COMMIT")
    return counts


@contextmanager
def _with_a_new_first_page(path: Path, empty: Connection) -> Iterator[Connection]:
    """Open a copy whose header and list of tables are sound, since damage there hides every row."""
    [page_size] = empty.execute("PRAGMA page_size").fetchone()
    with TemporaryDirectory() as scratch:
        with _connect(copy := Path(scratch, "copy")) as sound:
            empty.backup(sound)  # not every SQLite has `serialize`
        page = bytearray(copy.read_bytes()[:page_size])
        page[_PAGE_COUNT] = bytes(4)
        with shutil.copyfile(path, copy).open("r+b") as file:
            file.write(page)
        with _connect(copy) as connection:
            with suppress(*_UNREADABLE):
                connection.execute("PRAGMA writable_schema = ON")
            yield connection


def _copy(table: str, source: Connection, fresh: Connection) -> int:
    columns = fresh.execute(f"PRAGMA table_info({table})").fetchall()
    kinds = [int | None if kind == "INTEGER" else str | None for _, _, kind, *_ in columns]
    rows = _readable_rows(source, table, ", ".join(column[1] for column in columns))
    sound = (row for row in rows if all(map(isinstance, row, kinds)))
    insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})"
    return fresh.executemany(insert, sound).rowcount


def _readable_rows(connection: Connection, table: str, columns: str) -> Iterator[list[Any]]:
    """Yield each row that can be read. A scan would end at the first bad page, so this steps on."""
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    rowid = failures = 0
    while rowid < _LAST_ROWID:
        try:
            found = connection.execute(query, (rowid,)).fetchone()
        except _UNREADABLE:
            failures += 1
            rowid += 1 if failures < _SINGLE_STEPS else failures - _SINGLE_STEPS + rowid // 100
            continue
        if found is None:
            return
        yield found[1:]
        rowid, failures = max(found[0], rowid) + 1, 0
