"""The halls and the recent games, as a player reads them."""

from collections.abc import Iterable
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


def lines_of(game: Game[Any], entries: Iterable[Entry]) -> list[Line]:
    return [
        Line(
            one.ending,
            printable(one.name),
            result_text(game.ranking, one.time_ms, one.score),
            local_date(one.finished_at),
        )
        for one in entries
    ]


def read_hall(game: Game[Any], results: Results, name: str) -> Hall:
    main, assisted = results.top(name)
    return Hall(hall_label(game, name), lines_of(game, main), lines_of(game, assisted))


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
