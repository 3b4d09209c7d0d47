"""What the stored games add up to, as text for each level; and as an export."""

import csv
import json
from collections.abc import Mapping, Sequence
from itertools import chain
from statistics import median
from typing import Any, TextIO

from gamerack import api
from gamerack.api import Figure, Item, Played, Ranking, printable
from gamerack.core import wording
from gamerack.core.pages.halls import bests_table, quiet
from gamerack.core.pages.progress import streaks, trend_text
from gamerack.core.records.results import games_at, level_of, personal_bests, ranked_games
from gamerack.core.worker import Check
from gamerack.game.clock import tenths_text
from gamerack.game.play import never
from gamerack.language import percent, tr, tr_in
from gamerack.storage.results import Results
from gamerack.storage.tables import ranked

COLUMNS = Played._fields[1:9]


def export(
    games: Sequence[Played], out: TextIO, as_json: bool, with_figures: bool, with_imported: bool
) -> None:
    """Write a line of JSON or of CSV for each game."""
    games = [one for one in games if one.is_mine and (with_imported or not one.source)]
    known = dict.fromkeys(chain(*(one.figures for one in games))) if with_figures else {}
    keys, more = [key for key in known if key not in COLUMNS], ["imported"] * with_imported
    writer = csv.writer(out, lineterminator="\n")
    writer.writerows([] if as_json else [[*COLUMNS, *more, *map(_cell, keys)]])
    for game in games:
        row: dict[str, object] = dict(zip(COLUMNS, game[1:], strict=False))
        row |= dict.fromkeys(more, bool(game.source)) | {key: game.figures.get(key) for key in keys}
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
    game: api.Game[Any], results: Results, check: Check = never, with_bests: bool = False
) -> api.Sheet:
    levels: dict[str, list[Played]] = {}
    for one in games_at(game, results, "", check):
        if one.is_mine:
            levels.setdefault(level_of(game, one.hall), []).append(one)
    options, labels = dict[str, list[api.Block]](), results.labels()
    labels |= {one.key: one.label for one in game.measures if one.listed}
    for level, games in levels.items():
        label = wording.hall_label(game, level)
        label = level if label in options else label
        if clean := [one for one in games if not one.assisted]:
            options[label] = _blocks(game, clean, labels)
            trend = trend_text(game, ranked_games(game, clean), len(levels))
            options[label] += [api.TextBlock(text=trend)] if trend else []
        if with_bests and (bests := personal_bests(game, games)):
            options[label].append(bests_table(bests, print))
        if helped := [one._replace(assisted=False) for one in games if one.assisted]:
            # Translators: the heading for the games on this board that were played with help.
            options[tr("{board} (assisted)", board=label)] = _blocks(game, helped, labels)
    choice = api.ChoiceBlock(title=tr("Board"), options=options)
    block = choice if options else quiet(tr("No games yet. Finish one, and it will count here."))
    return api.Sheet(title=tr("Statistics"), blocks=[block])


def _blocks(
    game: api.Game[Any], games: Sequence[Played], labels: Mapping[str, str]
) -> list[api.Block]:
    ranking, wins = game.ranking, [one for one in games if one.result == "won"]
    results = [ranked(one, ranking) for one in ranked_games(game, games)]
    shown = tenths_text if ranking is Ranking.TIME else str
    best = max if ranking is Ranking.SCORE else min
    drawn = sum(one.result == "drawn" for one in games)
    rated, (streak, best_streak) = [one.result for one in api.rated(games)], streaks(games)
    facts = [
        (tr_in("count of games", "Played"), str(len(games))),
        (tr_in("count of games", "Won"), str(len(wins))),
        # Translators: how many games ended in a draw.
        *([(tr_in("count of games", "Drawn"), str(drawn))] if drawn else []),
        (tr("Win rate"), percent(rated.count("won") / len(rated)) if rated else "-"),
        # Translators: how many games in a row have been won.
        (tr("Streak"), str(streak)),
        (tr("Best streak"), str(best_streak)),
        # Translators: the best time, score or number of moves.
        (tr_in("result", "Best"), shown(best(results)) if results else "-"),
        (tr("Median"), shown(round(median(results))) if results else "-"),
    ]
    medians = [
        Figure(key=key, value=median(values), label=labels[key])
        for key in dict.fromkeys(chain(*(one.figures for one in wins[-1:] + wins[:1])))
        if key in labels and (values := [one.figures[key] for one in wins if key in one.figures])
    ]
    # Translators: it heads the median of each statistic over the games that were won.
    line = f"{tr('Median win')}   {wording.facts_text(wording.figure_items(medians, 2))}"
    items = [Item(label=label, value=value) for label, value in facts]
    return [api.FactsBlock(items=items), *[quiet(line)] * bool(medians)]
