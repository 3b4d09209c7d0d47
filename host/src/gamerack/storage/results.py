"""Finished games: the halls, the statistics and the replays.

A result that the database cannot take yet waits in a file of its own.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from gamerack.api import Attempt, Outcome, Played
from gamerack.game.play import never, unique_id
from gamerack.game.record import MAX_BYTES
from gamerack.game.versions import Versions
from gamerack.language import tr
from gamerack.storage import tables
from gamerack.storage.database import Database, UnavailableError, UnwritableError
from gamerack.storage.folder import Folder
from gamerack.storage.json_files import Fields, JsonFile, SharedFile, first_attempts
from gamerack.storage.saved import SavedGames
from gamerack.storage.tables import Entry, FiguresOf, Placing, Result

Answer = TypeVar("Answer")

_WAITING = "waiting-result-*.json"


class Results:
    """Stores and reads results, on any thread. All but `store` raise UnavailableError."""

    def __init__(self, folder: Folder, figures_of: FiguresOf) -> None:
        self._folder, self._figures_of = folder, figures_of
        self.database = Database(folder, tables.design(figures_of))
        self._shared = SharedFile(folder.root)

    def store(self, result: Result) -> tuple[bool, Placing | None]:
        """Store a result, or else have it wait in a file. Returns if it is safe, and its place."""
        try:
            self._store_waiting()
            name = self._name()
            return True, self.database.write(lambda db: tables.store(db, result, name))
        except UnavailableError as error:
            safe = self._put_to_wait(result)
            # An unwritable folder has had its one warning, and a player who is leaving needs none.
            if not (isinstance(error, UnwritableError) or self.database.hurried):
                kept = tr("Results are kept, and will be added later.")
                self._folder.notice(f"{error} {kept}")
            return safe, None

    def rename(self, game: str, ending: str, name: str) -> None:
        def work(connection: Connection) -> None:
            connection.execute("UPDATE entries SET name = ? WHERE ending = ?", (name, ending))
            update = "UPDATE games SET name = ? WHERE game = ? AND ending = ?"
            connection.execute(update, (name, game, ending))
            connection.execute("REPLACE INTO settings VALUES ('last name', ?)", (name,))

        self.database.write(work)
        self._shared.update({"name": name})

    def set_cleared(self, cleared: bool) -> int:
        """Hide every hall's entries, or bring them back. Returns how many."""
        update = "UPDATE entries SET cleared = ? WHERE cleared != ?"
        return self.database.write(lambda db: db.execute(update, (cleared, cleared)).rowcount)

    def top(self, hall: str) -> tuple[list[Entry], list[Entry]]:
        """Read a hall's main list and its assisted one."""
        return self._read(lambda db: (tables.top(db, hall, False), tables.top(db, hall, True)))

    def halls(self) -> list[str]:
        # Hop along the index from hall to hall; DISTINCT would read every entry.
        query = """WITH RECURSIVE halls(found) AS (
            SELECT min(hall) FROM entries WHERE cleared = 0 UNION ALL
            SELECT (SELECT min(hall) FROM entries WHERE cleared = 0 AND hall > found)
            FROM halls WHERE found NOTNULL)
            SELECT found FROM halls WHERE found NOTNULL"""
        return self._column(query)

    def games(
        self,
        halls: Sequence[str] | None = None,
        last: int | None = None,
        check: Callable[[], None] = never,
    ) -> list[Played]:
        """Read the games, oldest first, with other people's: all of them, or of some halls."""
        where = "" if halls is None else f"WHERE hall IN ({', '.join('?' * len(halls))})"
        query = f"{where} ORDER BY finished_at DESC, rowid DESC LIMIT ?"

        def work(connection: Connection) -> list[Played]:
            found = []
            for game in tables.games(connection, query, [*(halls or ()), last or -1]):
                check()
                found.append(game)
            return found[::-1]

        return self._read(work)

    def played_halls(self) -> dict[str, int]:
        """Count the player's own games in each hall that has any. The latest of theirs is first."""
        query = """SELECT hall, sum(is_mine) FROM games GROUP BY hall
            ORDER BY max(is_mine) DESC, max(finished_at) DESC, max(rowid) DESC"""
        return self._read(lambda db: {str(hall): count for hall, count in db.execute(query)})

    def imported_bests(self) -> dict[str, int]:
        """Give the best time of the player's clean imported wins, by their halls."""
        query = """SELECT CAST(hall AS TEXT), min(CAST(time_ms AS INTEGER)) FROM games
            WHERE source != '' AND is_mine AND result = 'won' AND NOT assisted GROUP BY hall"""
        return self._read(lambda db: dict(db.execute(query)))

    def labels(self) -> dict[str, str]:
        return self._read(lambda db: tables.read_labels(db, self._figures_of))

    def lacking(self, key: str) -> list[str]:
        """List the clean wins from before a figure was stored."""
        query = """SELECT game FROM games WHERE result = 'won' AND NOT assisted
            AND NOT instr(figures, ?)"""
        return self._column(query, f"{json.dumps(key)}:")

    def add(self, games: Sequence[tuple[Played, str]]) -> None:
        """Store imported games, each with its record if it has one."""

        def work(connection: Connection) -> None:
            for game, record in games:
                tables.add(connection, game, record)

        self.database.write(work)

    def players(self, mine: Mapping[str, bool]) -> dict[str, bool]:
        """Say of each name on an imported game whether it is the player's, after these changes."""
        update = "UPDATE games SET is_mine = ?2 WHERE name = ?1 AND source != ''"
        if mine:
            self.database.write(lambda db: db.executemany(update, mine.items()))
        query = """SELECT name, max(is_mine) FROM games WHERE source != '' AND name != ''
            GROUP BY name ORDER BY count(*) DESC"""
        found = self._read(lambda db: {str(name): bool(one) for name, one in db.execute(query)})
        if list(mine.values()) == [True] and len(found) > 1 and not self._name():
            self._shared.update({"name": next(iter(mine))})  # they have picked out their own
        return found

    def record(self, ending: str | None = None) -> tuple[str, str, str] | None:
        """Read when an ending was, its record, and who played it if it was imported.

        By default it is that of the last game played here.
        """
        last = "? IS NULL AND coalesce(source, '') = '' ORDER BY replays.rowid DESC LIMIT 1"
        query = f"""SELECT finished_at, record, CASE WHEN source != '' THEN name END
            FROM replays LEFT JOIN games
            ON game = substr(replays.ending, 1, instr(replays.ending, ':') - 1)
            WHERE {last if ending is None else "replays.ending = ?"}"""
        found = self._read(lambda db: db.execute(query, (ending,)).fetchone())
        return (str(found[0] or ""), str(found[1]), str(found[2] or "")) if found else None

    def set_figures(self, figures: Mapping[str, Mapping[str, float | None]]) -> None:
        """Replace the figures of some games, which are given by id."""
        rows = [(json.dumps(one), game) for game, one in figures.items()]
        update = "UPDATE games SET figures = ? WHERE game = ?"
        self.database.write(lambda db: db.executemany(update, rows))

    def finished_since(self, game: str) -> list[str]:
        """List the ids of the games after one, newest first; all, if there is no such game."""
        query = """SELECT game FROM games WHERE result != 'abandoned' AND settled AND source = ''
            AND rowid > coalesce((SELECT rowid FROM games WHERE game = ?), 0) ORDER BY rowid DESC"""
        return self._column(query, game)

    def first_ending(self, game: str) -> str:
        """Find the ending that a game is counted by. It is empty for an unknown game."""
        return "".join(self._column("SELECT ending FROM games WHERE game = ?", game))

    def lost_then_won(self) -> list[str]:
        """List the games that count as lost, and yet have a place in a hall of wins."""
        query = """SELECT game FROM games WHERE result = 'lost'
            AND game IN (SELECT game FROM entries WHERE score ISNULL OR rank != -score)"""
        return self._column(query)

    def attempts(self) -> dict[str, Attempt]:
        query = "SELECT result, time_ms, assisted FROM games WHERE game = ?"
        firsts, saved = first_attempts(self._folder), SavedGames(self._folder).attempts()

        def attempt(connection: Connection, key: str) -> Attempt:
            for result, ms, assisted in connection.execute(query, (firsts[key],)):
                if result in (Outcome.WON, Outcome.LOST, Outcome.DRAWN) and isinstance(ms, int):
                    return Attempt(outcome=Outcome(result), time_ms=ms, assisted=bool(assisted))
            return Attempt(can_resume=key in saved)

        return self._read(lambda db: {key: attempt(db, key) for key in firsts})

    def best_score(self, hall: str) -> int:
        """Read the highest score in a hall; 0 if that cannot be done just now."""
        with suppress(UnavailableError):
            return max((one.score or 0 for entries in self.top(hall) for one in entries), default=0)
        return 0

    def _name(self) -> str:
        """Find the player's name, from any game. Empty leaves it to this game's own database."""
        return self._shared.text("name")[: tables.MAX_NAME_LENGTH].strip()

    def _column(self, query: str, *parameters: object) -> list[str]:
        return self._read(lambda db: [str(value) for [value] in db.execute(query, parameters)])

    def _read(self, work: Callable[[Connection], Answer]) -> Answer:
        with suppress(UnavailableError):
            self._store_waiting()
        return self.database.read(work)

    def _store_waiting(self) -> None:
        def work(connection: Connection) -> None:
            for result, path in waiting:
                if path.exists():  # else another process stored it, and may have replaced it since
                    tables.store(connection, result, name)

        found = ((self._waiting_file(path.name).read(None), path) for path in self._waiting_paths())
        waiting = [(result, path) for result, path in found if result]
        waiting.sort(key=lambda pair: pair[0].finished_at)
        if waiting:
            name = self._name()
            self.database.write(work)
        for _, path in waiting:
            with suppress(OSError):
                path.unlink()

    def _put_to_wait(self, result: Result) -> bool:
        """Write the result to a new file. Returns False if even that failed."""
        with self._folder.writing():
            # The time has only seconds, and results of one game must be stored in their order.
            name = _WAITING.replace("*", f"{len(self._waiting_paths()):06}-{unique_id()}")
            self._waiting_file(name).write({"result": result._asdict()})
            return True
        return False

    def _waiting_file(self, name: str) -> JsonFile[Result | None]:
        versions = Versions([partial(_figures_by_key, self._figures_of)])
        return JsonFile(self._folder, name, _result, versions, MAX_BYTES)

    def _waiting_paths(self) -> list[Path]:
        with suppress(OSError):
            return sorted(self._folder.path.glob(_WAITING))
        return []


def _result(fields: Fields) -> Result:
    import msgspec

    result = msgspec.convert(list(Result(**fields["result"])), Result)
    if any(isinstance(value, int) and abs(value) >= 2**63 for value in result):
        raise ValueError("SQLite cannot hold so large a number")
    return result


def _figures_by_key(figures_of: FiguresOf, fields: Fields) -> Fields:
    """Make version 2 of a result. Version 1 had its figures under their labels."""
    result, stored = fields["result"], fields["result"]["figures"]
    known = tables.keys_by_label(stored, figures_of(result["record"])) if stored else {}
    labels = {known.get(label, label): label for label in stored}
    figures = {key: stored[label] for key, label in labels.items()}
    return {"result": result | {"figures": figures, "labels": labels}}
