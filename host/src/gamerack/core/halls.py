"""The halls and the recent games, as a player reads them."""

from typing import Any, NamedTuple

from gamerack.api import Game, printable
from gamerack.core.wording import hall_label, local_date, result_text
from gamerack.storage.database.rows import Entry
from gamerack.storage.results import Results

_RECENT_GAMES = 100


class Line(NamedTuple):
    ending: str
    name: str
    result: str
    date: str


class Hall(NamedTuple):
    label: str
    main: list[Line]
    assisted: list[Line]

    @property
    def if_empty(self) -> str:
        return f"No {'unassisted ' if self.assisted else ''}entries yet. Be the first!"


class RecentGame(NamedTuple):
    ending: str
    when: str
    level: str
    outcome: str
    result: str


def read_hall(game: Game[Any], results: Results, name: str) -> Hall:
    def line(entry: Entry) -> Line:
        result = result_text(game.ranking, entry.time_ms, entry.score)
        return Line(entry.ending, printable(entry.name), result, local_date(entry.finished_at))

    main, assisted = results.top(name)
    return Hall(hall_label(game, name), [*map(line, main)], [*map(line, assisted)])


def read_halls(game: Game[Any], results: Results, first: str) -> dict[str, Hall]:
    names = dict.fromkeys([first, *results.halls()])
    return {name: read_hall(game, results, name) for name in names}


def recent_games(game: Game[Any], results: Results) -> list[RecentGame]:
    return [
        RecentGame(
            row.ending,
            local_date(row.finished_at, with_time=True),
            hall_label(game, row.hall),
            row.result + (", assisted" if row.assisted else ""),
            result_text(game.ranking, row.time_ms, row.score),
        )
        for row in results.latest_finished(_RECENT_GAMES)
    ]
