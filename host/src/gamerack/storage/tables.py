"""hall-of-fame.sqlite3: its rows, how a result goes into them, and each version's tables.

A new file is made as version 1, and takes every later step.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

from gamerack.api import Figure, Played, Ranking, printable
from gamerack.game.versions import Versions
from gamerack.language import tr, tr_in
from gamerack.storage.database import DamagedError, Design, version_of

HALL_SIZE = 5
RANK_PER_MOVE = 10**12  # more milliseconds than any game has
MAX_NAME_LENGTH = 40
FIRST_NAME = "Anonymous"  # it is stored so, and translated when it is shown
FILE_NAME = "hall-of-fame.sqlite3"
_TRIES_FOR_A_KEY, _READ_AT_ONCE = 20, 200

_VERSION_1 = (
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
)


FiguresOf = Callable[[str], Sequence[Figure]]
"""From a game's record to those of its figures that have labels. Only the game knows them."""

_LATEST_WIN_WITH = """SELECT record FROM games JOIN replays USING (ending)
    WHERE result = 'won' AND instr(figures, ?) ORDER BY games.rowid DESC LIMIT 1"""

Upgrade = tuple[Connection, FiguresOf]  # the connection is inside a transaction


class Result(NamedTuple):
    game: str
    ending: str
    finished_at: str
    hall: str
    result: str  # won, lost, drawn or abandoned
    time_ms: int
    score: int | None
    moves: int
    assisted: bool
    figures: dict[str, float | None]  # by key; None for a record's figure that this game lacks
    labels: dict[str, str]  # of the figures, by key
    settled: bool  # False while the game can go on, so that a later result replaces this one
    rank: int | None  # the lowest is the best; None if the game is not for the hall
    record: str


class Entry(NamedTuple):
    ending: str
    name: str
    time_ms: int
    score: int | None
    finished_at: str
    rank: int
    figures: str  # JSON

    @property
    def moves(self) -> int:
        """The moves of the game, in a hall that goes by moves."""
        return self.rank // RANK_PER_MOVE


class Placing(NamedTuple):
    name: str  # what the entry is stored under
    to_beat: Entry | None  # the last of the hall, if the result missed it
    place: int = 0  # from 1, if it did not


def ranked(game: Played | Result, ranking: Ranking) -> int:
    """Give the value that a hall goes by: the time, the score or the moves."""
    if ranking is Ranking.TIME:
        return game.time_ms
    return game.moves if ranking is Ranking.MOVES else game.score or 0


def store(connection: Connection, result: Result, name: str) -> Placing | None:
    """Store a result. Doing so twice is harmless, so it can be retried after a crash.

    A new hall entry goes under `name`, or else the last one used in this game.
    """
    fields = result._asdict() | {"figures": json.dumps(result.figures)}
    query = "SELECT ending FROM games WHERE game = :game AND NOT settled"
    [fields["replaced"]] = connection.execute(query, fields).fetchone() or [None]
    placing = None if result.rank is None else _place(connection, fields, name)
    fields["name"] = placing.name if placing and not placing.to_beat else ""
    # A game counts once, as it first ended: a loss that is undone stays a loss.
    connection.execute("DELETE FROM games WHERE game = :game AND NOT settled", fields)
    connection.execute(
        """DELETE FROM replays WHERE ending = :replaced
            AND NOT EXISTS (SELECT 1 FROM entries WHERE ending = :replaced)""",
        fields,
    )
    connection.execute(
        """INSERT OR IGNORE INTO games VALUES (:game, :ending, :finished_at, :hall, :result,
            :time_ms, :score, :moves, :assisted, :name, :figures, :settled, '', 1)""",
        fields,
    )
    connection.executemany("INSERT OR IGNORE INTO labels VALUES (?, ?)", result.labels.items())
    if result.record:
        connection.execute("INSERT OR IGNORE INTO replays VALUES (:ending, :record)", fields)
    return placing


def _place(connection: Connection, fields: dict[str, Any], name: str) -> Placing | None:
    # A game that goes on, or whose score grows after an undo, must not fill the hall.
    earlier = """FROM entries WHERE cleared = 0 AND hall = :hall AND assisted = :assisted
        AND game = :game
        AND (:rank = -:score OR ending IN (:replaced, :ending))"""
    if connection.execute(f"SELECT 1 {earlier} AND rank < :rank", fields).fetchone():
        return None
    row = connection.execute(f"SELECT name {earlier}", fields).fetchone()
    name = printable(str(row[0])) if row else name or _last_name(connection)
    connection.execute(f"DELETE {earlier}", fields)
    connection.execute(
        """INSERT OR IGNORE INTO entries VALUES (:ending, :game, :finished_at, :hall, :assisted,
            :rank, :time_ms, :score, :name, 0)""",
        fields | {"name": name},
    )
    best = top(connection, fields["hall"], fields["assisted"])
    for place, entry in enumerate(best, 1):
        if entry.ending == fields["ending"]:
            return Placing(name, None, place)
    connection.execute("DELETE FROM entries WHERE ending = :ending AND NOT cleared", fields)
    return Placing(name, best[-1]) if best else None


def _last_name(connection: Connection) -> str:
    row = connection.execute("SELECT value FROM settings WHERE name = 'last name'").fetchone()
    return printable(str(row[0]))[:MAX_NAME_LENGTH] if row and row[0] else FIRST_NAME


def top(connection: Connection, hall: str, assisted: bool) -> list[Entry]:
    import msgspec

    rows = connection.execute(
        f"""SELECT {", ".join(Entry._fields[:-1])}, coalesce((SELECT figures FROM games
            WHERE game = entries.game AND ending = entries.ending), '') FROM entries
            WHERE cleared = 0 AND hall = ? AND assisted = ?
            ORDER BY rank, name COLLATE NOCASE, rowid LIMIT {HALL_SIZE}""",
        (hall, assisted),
    )
    try:
        return msgspec.convert(rows.fetchall(), list[Entry])
    except msgspec.ValidationError:
        raise DamagedError(tr("an entry of the hall holds a value of the wrong kind")) from None


def add(connection: Connection, game: Played, record: str) -> None:
    """Store an imported game, which enters no hall. One that has its replay stays as it is."""
    ending = f"{game.id}:0:1"
    if not connection.execute("SELECT 1 FROM replays WHERE ending = ?", (ending,)).fetchone():
        row = game.id, ending, *game[1:9], json.dumps(game.figures), True, *game[10:]
        connection.execute(f"REPLACE INTO games VALUES ({', '.join('?' * len(row))})", row)
        if record:
            connection.execute("INSERT INTO replays VALUES (?, ?)", (ending, record))


def games(connection: Connection, query: str, values: Sequence[object]) -> Iterator[Played]:
    """Read the games that the end of a query picks. SQLite lets a value of the wrong kind be."""
    import msgspec

    kinds = tuple[str, str, str, str, int, int | None, int, int, str, str, str, int]
    columns = ", ".join(["game", *Played._fields[1:]])
    rows = connection.execute(f"SELECT {columns} FROM games {query}", values)
    try:
        while some := msgspec.convert(rows.fetchmany(_READ_AT_ONCE), list[kinds]):
            for one in some:
                figures = read_figures(one[9])
                yield Played(*one[:7], bool(one[7]), one[8], figures, one[10], bool(one[11]))
    except msgspec.ValidationError:
        raise DamagedError(tr("a game holds a value of the wrong kind")) from None


def read_figures(text: str) -> dict[str, float]:
    """Read a row's figures. Damage that SQLite cannot see costs only them."""
    try:
        return {key: one for key, one in json.loads(text).items() if type(one) in (int, float)}
    except (ValueError, TypeError, AttributeError):
        return {}


def read_labels(connection: Connection, figures_of: FiguresOf) -> dict[str, str]:
    """Read the labels by key: the game's own words wherever a stored win can give them."""
    rows = connection.execute("SELECT key, label FROM labels")
    labels, fresh = {str(key): str(label) for key, label in rows}, dict[str, str]()
    for key in labels:
        if key not in fresh:
            for [record] in connection.execute(_LATEST_WIN_WITH, (f"{json.dumps(key)}:",)):
                fresh |= {one.key: one.label for one in figures_of(str(record))}
    return {key: fresh.get(key, label) for key, label in labels.items()}


def keys_by_label(stored: Mapping[str, float], figures: Sequence[Figure]) -> dict[str, str]:
    """Find the keys for a game of version 1, which stored its figures under English labels."""
    keys = {one.label: one.key for one in figures if one.label in stored}
    for label, value in stored.items():  # a translated figure is known by its value and its order
        alike = (one.key for one in figures if one.value == value and one.key not in keys.values())
        if label not in keys and (key := next(alike, None)):
            keys[label] = key
    return keys


def _figures_by_key(upgrade: Upgrade) -> Upgrade:
    """Make version 2. Version 1 had figures under their labels, so rewording one split it."""
    connection, figures_of = upgrade
    connection.execute("CREATE TABLE labels (key TEXT PRIMARY KEY, label TEXT NOT NULL)")
    keys: dict[str, str] = {}
    tries = 0
    rows = connection.execute("SELECT rowid, ending, figures FROM games WHERE figures != '{}'")
    games = [(row, ending, read_figures(figures)) for row, ending, figures in rows]
    for _, ending, figures in reversed(games):
        if tries < _TRIES_FOR_A_KEY and figures.keys() - keys.keys():
            tries += 1
            query = "SELECT record FROM replays WHERE ending = ?"
            for [record] in connection.execute(query, (ending,)):
                keys.update(keys_by_label(figures, figures_of(record)))
    for row, _, figures in games:
        # A label that the game no longer uses serves as its own key.
        by_key = {keys.setdefault(label, label): value for label, value in figures.items()}
        update = "UPDATE games SET figures = ? WHERE rowid = ?"
        connection.execute(update, (json.dumps(by_key), row))
    connection.executemany("REPLACE INTO labels (label, key) VALUES (?, ?)", keys.items())
    return upgrade


def _with_sources(upgrade: Upgrade) -> Upgrade:
    """Make version 3, which also holds imported games, the player's own and other people's."""
    upgrade[0].execute("ALTER TABLE games ADD source TEXT NOT NULL DEFAULT ''")
    upgrade[0].execute("ALTER TABLE games ADD is_mine INTEGER NOT NULL DEFAULT 1")
    return upgrade


VERSIONS: Versions[Upgrade] = Versions([_figures_by_key, _with_sources])


def create(connection: Connection, version: int) -> None:
    for statement in _VERSION_1:
        connection.execute(statement)
    for step in VERSIONS.steps[: version - 1]:
        step((connection, lambda _: ()))
    connection.execute(f"PRAGMA user_version = {version}")


def design(figures_of: FiguresOf) -> Design:
    def migrate(connection: Connection) -> None:
        VERSIONS.upgraded((connection, figures_of), version_of(connection))
        connection.execute(f"PRAGMA user_version = {VERSIONS.current}")

    games, entries = tr_in("rescued", "games"), tr_in("rescued", "hall entries")
    rescued = {"games": games, "entries": entries, "replays": tr_in("rescued", "replays")}
    return Design(FILE_NAME, VERSIONS.current, create, migrate, rescued)
