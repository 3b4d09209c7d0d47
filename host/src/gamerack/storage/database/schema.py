"""The tables of version 1, and the steps to each later version. A new file takes them all."""

import json
from collections.abc import Callable, Mapping, Sequence
from sqlite3 import Connection

from gamerack.api import Figure
from gamerack.game.versions import Versions
from gamerack.language import tr, tr_in
from gamerack.storage.database.design import Design, version_of

FILE_NAME = "hall-of-fame.sqlite3"
_TRIES_FOR_A_KEY = 20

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


VERSIONS: Versions[Upgrade] = Versions([_figures_by_key])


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

    return Design(
        FILE_NAME,
        VERSIONS.current,
        create,
        migrate,
        update_advice=tr("Update Gamerack to use the hall and the statistics."),
        # Translators: how a file is damaged, in brackets.
        wrong_content=tr("it does not hold the hall and the statistics"),
        rescued={
            # Translators: a label before a number, as in "Rescued from it: games: 3".
            "games": tr_in("rescued", "games"),
            # Translators: a label before a number, as in "Rescued from it: games: 3".
            "entries": tr_in("rescued", "hall entries"),
            # Translators: a label before a number, as in "Rescued from it: games: 3".
            "replays": tr_in("rescued", "replays"),
        },
    )
