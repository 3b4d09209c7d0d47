"""What the stored games add up to: as a sheet for each hall, with charts, and as an export."""

import csv
import json
from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import merge
from itertools import accumulate, chain, islice
from statistics import fmean
from typing import Any, TextIO

from gamerack import api
from gamerack.api import Best, Figure, Item, Measure, Ranking, Series, printable
from gamerack.core import wording
from gamerack.core.pages.halls import bests_table, quiet
from gamerack.core.records.results import personal_bests
from gamerack.core.worker import Check
from gamerack.game.clock import exact_text, tenths_text
from gamerack.game.play import never
from gamerack.language import percent, tr, tr_in
from gamerack.storage.results import Results
from gamerack.storage.tables import GameRow, read_figures

COLUMNS = GameRow._fields[:8]
_PLOTTED = 500
_SORTED_AT_ONCE = 4096


class History:
    """One value of each game: all of them, and the latest with their dates."""

    def __init__(self) -> None:
        self.values = array("d")
        self.latest: deque[tuple[str, float]] = deque(maxlen=_PLOTTED)

    def add(self, game: GameRow, value: float) -> None:
        self.values.append(value)
        self.latest.append((game.finished_at, value))


@dataclass
class Summary:
    """Adds games up as they stream by, so that no step is long and nothing large is built."""

    ranking: Ranking
    labels: Mapping[str, str]  # of the figures, by key
    played: int = 0
    won: int = 0
    drawn: int = 0
    streak: int = 0
    best_streak: int = 0
    results: History = field(default_factory=History)  # of the wins, or every finished score
    figures: defaultdict[str, History] = field(default_factory=lambda: defaultdict(History))

    def add(self, game: GameRow) -> None:
        won, drawn = game.result == "won", game.result == "drawn"
        self.played += 1
        self.won += won
        self.drawn += drawn
        self.streak = self.streak + won if won or drawn else 0
        self.best_streak = max(self.streak, self.best_streak)
        if game.result != "abandoned" if self.ranking is Ranking.SCORE else won:
            self.results.add(game, game.ranked(self.ranking))
        for key, value in read_figures(game.figures).items() if won else ():
            self.figures[key].add(game, value)


Summaries = dict[str, tuple[Summary, Summary]]  # by hall: the unassisted games, and the assisted


def median(values: "array[float]") -> float:
    """Find the median. It sorts in pieces, as one long sort would hold up every other thread."""
    starts = range(0, len(values), _SORTED_AT_ONCE)
    pieces = [array("d", sorted(values[at : at + _SORTED_AT_ONCE])) for at in starts]
    return fmean(islice(merge(*pieces), (len(values) - 1) // 2, len(values) // 2 + 1))


def summarise(results: Results, ranking: Ranking, check: Check = never) -> Summaries:
    def add_up(games: Iterable[GameRow], labels: Mapping[str, str]) -> Summaries:
        halls: Summaries = defaultdict(lambda: (Summary(ranking, labels), Summary(ranking, labels)))
        for game in games:
            check()
            halls[game.hall][bool(game.assisted)].add(game)
        return dict(halls)

    return results.over_games(add_up)


def export(games: Sequence[GameRow], out: TextIO, as_json: bool, with_figures: bool) -> None:
    """Write a line of JSON or of CSV for each game."""
    figures = [read_figures(game.figures) if with_figures else {} for game in games]
    keys = [key for key in dict.fromkeys(chain(*figures)) if key not in COLUMNS]
    writer = csv.writer(out, lineterminator="\n")
    writer.writerows([] if as_json else [[*COLUMNS, *map(_cell, keys)]])
    for game, own in zip(games, figures, strict=True):
        row: dict[str, object] = dict(zip(COLUMNS, game, strict=False))
        row |= {"assisted": bool(game.assisted)} | {key: own.get(key) for key in keys}
        if as_json:
            print(json.dumps(row), file=out)
        else:
            writer.writerow(map(_cell, row.values()))


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        # A spreadsheet would run text that starts like a formula.
        text = printable(value)
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
    return value


def statistics_sheet(
    game: api.Game[Any],
    results: Results,
    first: str | None,
    check: Check = never,
    with_bests: bool = False,
) -> api.Sheet:
    """Make the sheet of every hall's statistics. With a hall to come `first`, it has charts too."""
    empty, options = Summary(game.ranking, {}), {}
    halls = {} if first is None else {first: (empty, empty)}
    for hall, (unassisted, assisted) in (halls | summarise(results, game.ranking, check)).items():
        label = wording.hall_label(game, hall)
        label = hall if label in options else label
        if unassisted.played or not assisted.played:
            options[label] = _blocks(game, unassisted, first is not None)
        if with_bests and unassisted.won:
            options[label].append(bests_table(personal_bests(game, results, hall), print))
        if assisted.played:
            # Translators: the heading for the games on this board that were played with help.
            helped = tr("{board} (assisted)", board=label)
            options[helped] = _blocks(game, assisted, first is not None)
    choice = api.ChoiceBlock(title=tr("Board"), options=options)
    block = choice if options else quiet(tr("No games yet. Finish one, and it will count here."))
    return api.Sheet(title=tr("Statistics"), blocks=[block])


def _blocks(game: api.Game[Any], summary: Summary, with_charts: bool) -> list[api.Block]:
    ranking = game.ranking
    best = Best.HIGHEST if ranking is Ranking.SCORE else Best.LOWEST
    label = wording.ranking_label(ranking)
    result = Measure(key="", label=label, best=best, is_time=ranking is Ranking.TIME)
    measures = {key: Measure(key=key, label=label) for key, label in summary.labels.items()}
    measures |= {measure.key: measure for measure in game.measures}
    charts = {result.label: [_chart(result, summary.results)]}
    for key, one in measures.items():
        charts |= {one.label: [_chart(one, summary.figures[key])]} if key in summary.figures else {}
    # Translators: the label of the choice of which statistic a chart shows.
    choice = api.ChoiceBlock(title=tr("Figure to plot"), options=charts)
    return [
        api.FactsBlock(items=_facts(summary, exact_text if with_charts else tenths_text)),
        *[choice] * with_charts,
        *map(quiet, _median_win(summary)),
    ]


def _facts(summary: Summary, time_text: Callable[[int], str]) -> list[Item]:
    results, ranking = summary.results.values, summary.ranking
    shown: Callable[[int], str] = time_text if ranking is Ranking.TIME else str
    best = max if ranking is Ranking.SCORE else min
    facts = [
        (tr_in("count of games", "Played"), str(summary.played)),
        (tr_in("count of games", "Won"), str(summary.won)),
        # Translators: how many games ended in a draw.
        *([(tr_in("count of games", "Drawn"), str(summary.drawn))] if summary.drawn else []),
        (tr("Win rate"), percent(summary.won / summary.played) if summary.played else "-"),
        # Translators: how many games in a row have been won.
        (tr("Streak"), str(summary.streak)),
        (tr("Best streak"), str(summary.best_streak)),
        # Translators: the best time, score or number of moves.
        (tr_in("result", "Best"), shown(round(best(results))) if results else "-"),
        (tr("Median"), shown(round(median(results))) if results else "-"),
    ]
    return [Item(label=label, value=value) for label, value in facts]


def _median_win(summary: Summary) -> list[str]:
    """Give the line of each figure's median over the wins, if there are any."""
    labelled = (pair for pair in summary.figures.items() if pair[0] in summary.labels)
    medians = [
        Figure(key=key, value=median(one.values), label=summary.labels[key])
        for key, one in labelled
    ]
    # Translators: it heads the median of each statistic over the games that were won.
    label = tr("Median win")
    return [f"{label}   {wording.facts_text(wording.figure_items(medians, 2))}"] if medians else []


def _chart(measure: Measure, history: History) -> api.ChartBlock:
    dates, values = [when for when, _ in history.latest], [value for _, value in history.latest]
    series = [Series(label=tr("Results"), values=values)]
    if measure.best:
        bests = list(accumulate(values, max if measure.best is Best.HIGHEST else min))
        series.insert(
            0, Series(label=tr("Best so far"), values=bests, joined=True, tone=api.Tone.QUIET)
        )
    labels = [wording.local_date(when) for when in dates]
    return api.ChartBlock(
        title=measure.label, series=series, labels=labels, is_time=measure.is_time
    )
