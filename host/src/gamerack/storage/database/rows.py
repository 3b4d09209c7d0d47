"""What the tables hold, and how a result goes into them."""

import json
from sqlite3 import Connection
from typing import Any, NamedTuple

from gamerack.api import Ranking, printable
from gamerack.language import tr
from gamerack.storage.database.design import DamagedError

HALL_SIZE = 5
RANK_PER_MOVE = 10**12  # more milliseconds than any game has
MAX_NAME_LENGTH = 40
FIRST_NAME = "Anonymous"  # it is stored so, and translated when it is shown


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
    top: tuple[Entry, ...] = ()  # the list that it is in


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

    def ranked(self, ranking: Ranking) -> int:
        """Give the value that a hall goes by: the time, the score or the moves."""
        by_moves = ranking is Ranking.MOVES
        return (
            self.score or 0
            if ranking is Ranking.SCORE
            else self.moves
            if by_moves
            else self.time_ms
        )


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
            :time_ms, :score, :moves, :assisted, :name, :figures, :settled)""",
        fields,
    )
    connection.executemany("INSERT OR IGNORE INTO labels VALUES (?, ?)", result.labels.items())
    if placing and placing.top:  # now with this game's own figures
        placing = placing._replace(top=tuple(top(connection, result.hall, result.assisted)))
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
    name = printable(str(row[0])) if row else name or last_name(connection) or FIRST_NAME
    connection.execute(f"DELETE {earlier}", fields)
    connection.execute(
        """INSERT OR IGNORE INTO entries VALUES (:ending, :game, :finished_at, :hall, :assisted,
            :rank, :time_ms, :score, :name, 0)""",
        fields | {"name": name},
    )
    best = top(connection, fields["hall"], fields["assisted"])
    for place, entry in enumerate(best, 1):
        if entry.ending == fields["ending"]:
            return Placing(name, None, place, tuple(best))
    connection.execute("DELETE FROM entries WHERE ending = :ending AND NOT cleared", fields)
    return Placing(name, best[-1]) if best else None


def last_name(connection: Connection) -> str:
    row = connection.execute("SELECT value FROM settings WHERE name = 'last name'").fetchone()
    return printable(str(row[0]))[:MAX_NAME_LENGTH] if row else ""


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
        # Translators: a cause, which follows a colon or stands in brackets.
        raise DamagedError(tr("an entry of the hall holds a value of the wrong kind")) from None


def check_games(connection: Connection) -> None:
    """Raise DamagedError if any game has a value of the wrong kind. SQLite lets those be."""
    kinds = {str: "'text'", int: "'integer'", int | None: "'integer', 'null'"}
    columns = GameRow.__annotations__.items()
    sound = " AND ".join(f"typeof({name}) IN ({kinds[kind]})" for name, kind in columns)
    if connection.execute(f"SELECT 1 FROM games WHERE NOT ({sound})").fetchone():
        # Translators: a cause, which follows a colon or stands in brackets.
        raise DamagedError(tr("a game holds a value of the wrong kind"))
