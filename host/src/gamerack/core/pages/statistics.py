"""The statistics of each hall, with its results plotted over time."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any

from gamerack import api
from gamerack.api import Best, Figure, Item, Measure, Ranking, Series
from gamerack.core.pages.halls import bests_table, quiet
from gamerack.core.records.bests import personal_bests
from gamerack.core.records.statistics import History, Summary, median, summarise
from gamerack.core.tasks import Check
from gamerack.core.wording import (
    facts_text,
    figure_items,
    hall_label,
    icon_path,
    local_date,
    ranking_label,
)
from gamerack.game.clock import tenths_text
from gamerack.game.play import never
from gamerack.language import percent, tr, tr_in
from gamerack.storage.results import Results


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
        label = hall if hall_label(game, hall) in options else hall_label(game, hall)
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
    return api.Sheet(title=tr("Statistics"), icon=icon_path("statistics"), blocks=[block])


def _blocks(game: api.Game[Any], summary: Summary, with_charts: bool) -> list[api.Block]:
    ranking = game.ranking
    best = Best.HIGHEST if ranking is Ranking.SCORE else Best.LOWEST
    label = ranking_label(ranking)
    result = Measure(key="", label=label, best=best, is_time=ranking is Ranking.TIME)
    measures = {key: Measure(key=key, label=label) for key, label in summary.labels.items()}
    measures |= {measure.key: measure for measure in game.measures}
    charts = {result.label: [_chart(result, summary.results)]}
    for key, one in measures.items():
        charts |= {one.label: [_chart(one, summary.figures[key])]} if key in summary.figures else {}
    # Translators: the label of the choice of which statistic a chart shows.
    choice = api.ChoiceBlock(title=tr("Figure to plot"), options=charts)
    return [
        api.FactsBlock(items=_facts(summary)),
        *[choice] * with_charts,
        *map(quiet, _median_win(summary)),
    ]


def _facts(summary: Summary) -> list[Item]:
    results, ranking = summary.results.values, summary.ranking
    shown: Callable[[int], str] = tenths_text if ranking is Ranking.TIME else str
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
    return [f"{label}   {facts_text(figure_items(medians))}"] if medians else []


def _chart(measure: Measure, history: History) -> api.ChartBlock:
    dates, values = [when for when, _ in history.latest], [value for _, value in history.latest]
    series = [Series(label=tr("Results"), values=values)]
    if measure.best:
        bests = list(accumulate(values, max if measure.best is Best.HIGHEST else min))
        series.insert(
            0, Series(label=tr("Best so far"), values=bests, joined=True, tone=api.Tone.QUIET)
        )
    labels = [local_date(when) for when in (*dates[:1], *dates[-1:])]
    return api.ChartBlock(
        title=measure.label, series=series, labels=labels, is_time=measure.is_time
    )
