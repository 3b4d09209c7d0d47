"""Sort and filter a table's rows, however many, without holding up the front end's thread."""

import re
from abc import abstractmethod
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from heapq import merge
from operator import eq, ge, gt, le, lt
from typing import Any

from gamerack.api import Refused, Row, TableBlock, printable
from gamerack.core.worker import Check, Task
from gamerack.language import narrowed, plural, tr

LONG_TABLE = 20  # a table with more rows than this can be sorted and filtered
_SORTED_AT_ONCE = 4096  # one long sort would hold up every other thread
_MOST_WORDS = 20
_SIGNS = {
    "<": lt,
    "<=": le,
    ">": gt,
    ">=": ge,
    "=": eq,
}
_DATES = (
    r"(?P<year>\d{4})([-./](?P<month>\d\d?)([-./](?P<day>\d\d?))?)?",
    r"((?P<day>\d\d?)[-./])?(?P<month>\d\d?)[-./](?P<year>\d{4})",
)
Key = float | str | None


class LazyRows(Sequence[Row]):
    """Rows that are made only when they are wanted, and can be compared without being made."""

    @abstractmethod
    def key(self, at: int, column: int) -> Key: ...

    @abstractmethod
    def order(self, at: int, column: int) -> Key:
        """Give the key to sort by, where a row's own would put it in a misleading place."""

    @abstractmethod
    def words(self, at: int) -> str:
        """Give the text of a row that is not figures."""


class SortedRows:
    """A table's rows, in the order and under the filter that the player has chosen."""

    def __init__(self, table: TableBlock) -> None:
        self.table = table
        self.column: int | None = None
        self.descending, self.filter = False, ""
        self._order: Sequence[int] = range(len(table.rows))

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

        A word such as `time<60` compares the first column whose heading starts so. The task
        refuses one that it cannot understand.
        """
        self.filter, column, descending = text, self.column, self.descending

        def work(check: Check) -> Sequence[int]:
            words = re.sub(r"\s*([<>]=?|=)\s*", r"\1", narrowed(text)).casefold().split()
            if len(words) > _MOST_WORDS:
                raise Refused(
                    plural(
                        "A filter has at most {count} word.",
                        "A filter has at most {count} words.",
                        _MOST_WORDS,
                    )
                )
            kept = array("l", range(len(self.table.rows)))
            for test in [self._test(word) for word in words]:
                kept = array("l", filter(test, _checked(kept, check)))
            return kept if column is None else self._sorted(kept, column, descending, check)

        return Task(work, lambda order: setattr(self, "_order", order))

    def _sorted(
        self, kept: Sequence[int], column: int, descending: bool, check: Check
    ) -> Sequence[int]:
        keys: dict[int, Any] = {at: self._key(at, column, True) for at in _checked(kept, check)}
        if len({isinstance(one, str) for one in keys.values() if one is not None}) > 1:
            keys = {
                at: one if one is None else (isinstance(one, str), one) for at, one in keys.items()
            }
        known, key = [at for at in kept if keys[at] is not None], keys.__getitem__
        pieces = [
            sorted(known[at : at + _SORTED_AT_ONCE], key=key, reverse=descending)
            for at in range(0, len(known), _SORTED_AT_ONCE)
        ]
        order = array("l", merge(*pieces, key=key, reverse=descending))
        return order + array("l", (at for at in kept if keys[at] is None))

    def _key(self, at: int, column: int, to_sort: bool = False) -> Key:
        if isinstance(rows := self.table.rows, LazyRows):
            key = rows.order(at, column) if to_sort else rows.key(at, column)
        else:
            key = next(iter((rows[at].keys or rows[at].cells)[column:]), None)
        return key.casefold() if isinstance(key, str) else key

    def _test(self, word: str) -> Callable[[int], bool]:
        rows = self.table.rows
        if found := re.fullmatch(r"([^<>=]+)([<>]=?|=)(.*)", word):
            return self._limit(*found.groups())
        if isinstance(rows, LazyRows) and not re.search(r"\d", word):
            begins = re.compile(f"(?<![a-z]){re.escape(word)}").search  # nf is not in unfinished
            return lambda at: bool(begins(rows.words(at).casefold()))
        return lambda at: word in "\n".join(rows[at].cells).casefold()

    def _limit(self, name: str, sign: str, text: str) -> Callable[[int], bool]:
        """Make the test of a limit. A key is cut to the precision in which that was typed."""
        headings = [one.casefold().replace(" ", "") for one in self.table.headings]
        named = [at for at, one in enumerate(headings) if one.startswith(name)]
        if not named:
            raise Refused(printable(tr('No column is called "{name}".', name=name[:40])))
        column, holds = min(named, key=lambda at: headings[at] != name), _SIGNS[sign]
        keys = (self._key(at, column) for at in range(len(self.table.rows)))
        sample = next((one for one in keys if one is not None), 0)
        is_a_date = isinstance(sample, str) and re.match(r"\d{4}-\d\d-", sample)
        if isinstance(sample, str) and (is_a_date or not sample[:1].isdecimal()):
            start = _date(text) if is_a_date else text
            return lambda at: holds(str(self._key(at, column))[: len(start)], start)
        if (figure := _figure(text)) is None:
            raise Refused(tr("A limit needs a number, such as 60 or 1:30."))
        scale = 10 ** min(len(text.rstrip("%").replace(",", ".").partition(".")[2]), 6)

        def test(at: int) -> bool:
            key = self._key(at, column)
            if (value := _figure(key) if isinstance(key, str) else key) is None:
                return False
            cut = (value * scale + 1e-6) // 1 / scale if sign == "=" else value
            return bool(holds(cut, figure))

        return test


def _checked(places: Sequence[int], check: Check) -> Iterator[int]:
    for at in places:
        check()
        yield at


def _figure(text: str) -> float | None:
    if found := re.fullmatch(r"(?:(\d{1,9}):)?(-?\d{1,15}(?:[.,]\d*)?)%?", text):
        return 60 * int(found[1] or 0) + float(found[2].replace(",", "."))
    return None


def _date(text: str) -> str:
    """Read a year, a month or a day, as the start of a date's key."""
    # With slashes, 03/04 is in March for some people, and in April for others.
    is_ambiguous = re.fullmatch(r"(0?[1-9]|1[0-2])/(?!\1/)(0?[1-9]|1[0-2])/\d{4}", text)
    for found in filter(None, (re.fullmatch(one, text) for one in _DATES if not is_ambiguous)):
        parts = [int(one) for one in found.group("year", "month", "day") if one]
        with suppress(ValueError):
            return date(*[*parts, 1, 1][:3]).isoformat()[: 1 + 3 * len(parts)]
    raise Refused(tr("Write a date with its year first, such as 2026, 2026-03 or 2026-03-31."))
