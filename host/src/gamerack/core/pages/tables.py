"""Sort and filter a table's rows, however many, without holding up the front end's thread."""

import re
import sqlite3
from array import array
from collections.abc import Sequence
from contextlib import suppress
from threading import Lock
from weakref import finalize

from gamerack.api import Row, TableBlock
from gamerack.core.worker import Check, Task

LONG_TABLE = 20  # a table with more rows than this can be sorted and filtered
_ROWS_AT_ONCE = 200


class SortedRows:
    """A table's rows, in the order and under the filter that the player has chosen.

    Python's own sort would stop every other thread until it was done. SQLite's does not, so the
    rows' keys are copied into a database in memory when they are first needed.
    """

    def __init__(self, table: TableBlock) -> None:
        self.table = table
        self.column: int | None = None
        self.descending, self.filter = False, ""
        self._order: Sequence[int] = range(len(table.rows))
        self._database: sqlite3.Connection | None = None
        self._copied, self._turn = 0, Lock()

    def __len__(self) -> int:
        return len(self._order)

    def __getitem__(self, at: int) -> Row:
        return self.table.rows[self._order[at]]

    @property
    def is_long(self) -> bool:
        return len(self.table.rows) > LONG_TABLE and bool(self.table.headings)

    def sort_by(self, column: int) -> Task[None]:
        """Make the task that sorts by a column; or the other way, if it is sorted by that now."""
        self.column, self.descending = column, column == self.column and not self.descending
        return self.filter_by(self.filter)

    def filter_by(self, text: str) -> Task[None]:
        """Make the task that keeps only the rows that have each of these words in some cell.

        A word such as `time<60` compares the first column whose heading starts so.
        """
        self.filter, tests = text, [self._test(word) for word in text.casefold().split()]
        where, words = " AND ".join(["1", *(sql for sql, _ in tests)]), [one for _, one in tests]
        key = "at" if self.column is None else f"key{self.column}"
        way = "DESC" if self.descending else "ASC"
        query = f"SELECT at FROM rows WHERE {where} ORDER BY {key} IS NULL, {key} {way}"

        def work(check: Check) -> Sequence[int]:
            with self._turn:
                return array("l", (at for [at] in self._filled(check).execute(query, words)))

        return Task(work, lambda order: setattr(self, "_order", order))

    def _test(self, word: str) -> tuple[str, object]:
        """Turn a word of a filter into a condition and its value."""
        if found := re.fullmatch(r"(.+?)([<>]=?|=)(-?[0-9][0-9.-]{0,20})", word):
            name, sign, value = found.groups()
            for at, heading in enumerate(self.table.headings):
                if heading.casefold().startswith(name):
                    with suppress(ValueError):
                        return f"key{at} {sign} ?", float(value)
                    return f"key{at} {sign} ?", value  # such as a date
        return "instr(text, ?)", word

    def _filled(self, check: Check) -> sqlite3.Connection:
        """Return the database, with every row in it. Work that was cancelled is carried on."""
        rows, columns = self.table.rows, range(len(self.table.headings))
        if self._database is None:
            self._database = sqlite3.connect(":memory:", check_same_thread=False)
            finalize(self, self._database.close)
            keys = ", ".join(f"key{at}" for at in columns)
            self._database.execute(f"CREATE TABLE rows (at, text, {keys})")
        while self._copied < len(rows):
            check()
            batch = range(self._copied, min(self._copied + _ROWS_AT_ONCE, len(rows)))
            values = [_values(at, rows[at], len(columns)) for at in batch]
            insert = f"INSERT INTO rows VALUES (?, ?{', ?' * len(columns)})"
            self._database.executemany(insert, values)
            self._copied = batch.stop
        return self._database


def _values(at: int, row: Row, columns: int) -> list[object]:
    keys = [key.casefold() if isinstance(key, str) else key for key in row.keys or row.cells]
    return [at, "\n".join(row.cells).casefold(), *[*keys, *[None] * columns][:columns]]
