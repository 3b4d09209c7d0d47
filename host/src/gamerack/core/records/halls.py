"""The halls and the recent games, as a player reads them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from gamerack.api import Game, printable
from gamerack.core.records.bests import PersonalBest, personal_bests
from gamerack.core.tasks import Check
from gamerack.core.wording import hall_label, local_date, measure_text, result_text
from gamerack.storage.database.rows import Entry
from gamerack.storage.database.schema import read_figures
from gamerack.storage.results import Results

_RECENT_GAMES = 100


class Line(NamedTuple):
    ending: str
    name: str
    result: str
    date: str
    exact: str  # the result, to the millisecond
    figures: list[str]


class Hall(NamedTuple):
    label: str
    main: list[Line]
    assisted: list[Line]
    bests: Sequence[PersonalBest] = ()

    @property
    def if_empty(self) -> str:
        return f"No {'unassisted ' if self.assisted else ''}entries yet. Be the first!"


class RecentGame(NamedTuple):
    ending: str
    when: str
    level: str
    outcome: str
    result: str
    figures: list[str]


def figure_headings(game: Game[Any]) -> list[str]:
    return [printable(one.label) for one in game.measures if one.listed]


def listed_figures(game: Game[Any], stored: str) -> list[str]:
    figures = read_figures(stored)
    return [
        measure_text(one, figures[one.key]) if one.key in figures else ""
        for one in game.measures
        if one.listed
    ]


def lines_of(game: Game[Any], entries: Iterable[Entry]) -> list[Line]:
    return [
        Line(
            one.ending,
            printable(one.name),
            result_text(game.ranking, one),
            local_date(one.finished_at),
            result_text(game.ranking, one, exact=True),
            listed_figures(game, one.figures),
        )
        for one in entries
    ]


def read_hall(game: Game[Any], results: Results, name: str) -> Hall:
    main, assisted = results.top(name)
    return Hall(hall_label(game, name), lines_of(game, main), lines_of(game, assisted))


def read_halls(game: Game[Any], results: Results, first: str, check: Check) -> dict[str, Hall]:
    names = dict.fromkeys([first, *results.halls()])
    return {
        name: read_hall(game, results, name)._replace(
            bests=personal_bests(game, results, name, check) if game.measures else ()
        )
        for name in names
    }


def recent_games(game: Game[Any], results: Results) -> list[RecentGame]:
    return [
        RecentGame(
            row.ending,
            local_date(row.finished_at, with_time=True),
            hall_label(game, row.hall),
            row.result + (", assisted" if row.assisted else ""),
            result_text(game.ranking, row, exact=True),
            listed_figures(game, row.figures),
        )
        for row in results.latest_finished(_RECENT_GAMES)
    ]
