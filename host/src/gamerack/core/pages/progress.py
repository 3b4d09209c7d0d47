"""Progress: the past at one level, as a few figures, a chart, the games and the game's advice."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any

from gamerack import api
from gamerack.api import Best, Block, Game, Item, Measure, Played, Ranking, Series, Sheet, Tone
from gamerack.core.commands import ByLevel, Callback
from gamerack.core.pages import halls
from gamerack.core.pages.games import (
    MANY_FALSE_STARTS,
    games_table,
    is_a_false_start,
    is_left_at_once,
)
from gamerack.core.records.results import games_at, level_of, personal_bests, ranked_games
from gamerack.core.run.run import Run
from gamerack.core.wording import (
    facts_text,
    figure_text,
    hall_label,
    local_date,
    measure_text,
    ranking_label,
)
from gamerack.core.worker import Check
from gamerack.game.clock import tenths_text
from gamerack.language import number, percent, plural, tr
from gamerack.storage.tables import ranked

_PLOTTED, _LATEST, _SMOOTHED, _USUAL_RESTS_ON = 400, 10, 50, 200
_FEWEST_TO_TELL, _FACTS_IN_A_ROW = 20, 4


class LevelInView:
    """Chooses the level to show: where most was added since the last look, or else the same."""

    def __init__(self) -> None:
        self._level, self._counts = "", Counter[str]()

    def choose(self, asked: str, current: str, counts: Counter[str]) -> str:
        """At first it is that of the game in play; or if that has no games, the last played."""
        if not self._level:
            self._level = current if counts[current] else next(iter(counts), current)
        elif added := (counts - self._counts).most_common(1):
            self._level = added[0][0]
        self._level, self._counts = asked or self._level, counts
        return self._level


def read_progress(
    run: Run,
    choose: Callable[[str, Counter[str]], str],
    show: Callable[[str], None],
    watch: halls.Watch,
    check: Check,
) -> tuple[ByLevel, list[Played]]:
    """Make the page of a level, and list the player's own games on it."""
    game, played = run.game, Counter[str]()
    run.memory.upgrade()
    for hall, count in run.results.played_halls().items():
        played[level_of(game, hall)] += count
    level = choose(level_of(game, run.counted_hall), played)
    levels = sorted({*played, level}, key=lambda one: (len(one), one))
    games = games_at(game, run.results, level, check)
    mine = [one for one in games if one.is_mine]
    blocks = [halls.quiet(tr("No games yet. Finish one, and it will count here."))]
    if game.places:
        blocks.append(halls.quiet(tr("Lessons and other practice are not counted.")))
    if games:
        listed = [one for one in games if not is_left_at_once(one)]
        listed = listed if len(games) - len(listed) >= MANY_FALSE_STARTS else games
        is_mixed = len({one.hall for one in listed}) > 1
        tables = [games_table(game, listed, watch, with_levels=is_mixed)]
        if len(bests := personal_bests(game, mine)) > 1:
            tables.append(halls.bests_table(bests, watch))
        blocks = [*_summary(run, mine, len(levels)), _lists(tables)]
    tabs = [Callback(label=hall_label(game, one), call=partial(show, one)) for one in levels]
    at = levels.index(level)
    return ByLevel(title=tr("Progress"), blocks=blocks, levels=tabs, at=at, level=level), mine


def with_advice(page: ByLevel, advice: Sheet) -> ByLevel:
    """Add a game's advice: its aside, its buttons, and its tables beside that of the games."""
    *blocks, last = page.blocks
    if isinstance(last, api.ChoiceBlock):
        last = _lists([*(one for [one] in last.options.values()), *advice.blocks])
    buttons = [*page.buttons, *advice.buttons]
    return replace(page, blocks=[*blocks, last], aside=advice.aside, buttons=buttons)


def _lists(blocks: Sequence[Block]) -> Block:
    options = {getattr(one, "title", ""): [one] for one in blocks}
    # Translators: the label of a choice of pages.
    return api.ChoiceBlock(title=tr("Show"), options=options)


def streaks(games: Sequence[Played]) -> tuple[int, int]:
    """Count the latest wins in a row, and the most. Only the games played here are in order."""
    streak = best = 0
    for game in games:
        if not game.source and game.result != "drawn":
            streak = streak + 1 if game.result == "won" else 0
            best = max(best, streak)
    return streak, best


def trend_text(game: Game[Any], results: Sequence[Played], looks: int) -> str:
    """Say how the main figure has changed. Empty, unless chance would hardly give that."""
    measure = _main_measure(game)
    return _change_text(measure, _values(game, measure, results)[1], looks)


def _change_text(measure: Measure, values: Sequence[float], looks: int) -> str:
    if not (found := api.change(values, looks)):
        return ""
    then, now = (_text(measure, one) for one in found)
    # Translators: {figure} is such as "3BV/s" or "Score". Keep it apart, as it is not inflected.
    told = tr(
        "Your usual {figure} has gone from {then} to {now}.",
        figure=measure.label,
        then=then,
        now=now,
    )
    return told if then != now else ""


def _summary(run: Run, games: Sequence[Played], looks: int) -> list[Block]:
    game, clean = run.game, [one for one in games if not one.assisted]
    blocks: list[Block] = []
    # Until there is a clean result, leaving help out would tell a winner that they have never won.
    has_only_losses = not ranked_games(game, clean) and len(games) < _FEWEST_TO_TELL
    if only_helped := len(clean) < len(games) and (not clean or has_only_losses):
        clean = [one._replace(assisted=False) for one in games]
        blocks.append(halls.quiet(tr("These figures count all your games, with help or without.")))
    results, rated = ranked_games(game, clean), api.rated(clean)
    result, main = _result_measure(game), _main_measure(game)
    if len(results) < _FEWEST_TO_TELL:
        main = result  # which needs no explaining
    measures = {
        one.key: one
        for one in (result, *game.measures)
        if one is result or one.listed or not (one.best or one.words or one.is_time)
    }
    measures |= {
        key: Measure(key=key, label=label)
        for key, label in run.results.labels().items()
        if key not in measures
    }
    series = {one: found for one in measures.values() if (found := _values(game, one, results))[1]}
    told = {main: tr("It is too early to tell whether you are improving.")}
    if len(results) >= _FEWEST_TO_TELL and not only_helped:
        trend = trend_text(game, results, looks)
        told[main] = trend or tr("There is no clear change yet.")
        if trend and main != result:  # only then: of many tests, one would pass by chance
            told[result] = _change_text(result, series[result][1], looks)
    charts = {
        one.label: _card(told.get(one) or _usual_text(one, found[1]), one, *found)
        for one, found in series.items()
    }
    facts: list[tuple[str, str]] = []
    if result in series:
        values = series[result][1]
        best = max(values) if result.best is Best.HIGHEST else min(values)
        labels = {
            Ranking.TIME: (tr("Best time"), tr("Usual time")),
            Ranking.SCORE: (tr("Best score"), tr("Usual score")),
            Ranking.MOVES: (tr("Fewest moves"), tr("Usual moves")),
        }[game.ranking]
        exact = measure_text(result, best) if result.is_time else _text(result, best)
        usual = api.usual(values)
        facts += zip(labels, (exact, exact if usual == best else _text(result, usual)), strict=True)
    if main != result and main in series:
        # Translators: the label of a figure, such as "Usual 3BV/s".
        label = tr("Usual {figure}", figure=main.label)
        facts.append((label, _text(main, api.usual(series[main][1]))))
    if any(one.result != "abandoned" for one in rated):
        label = plural("Won, of {count} game", "Won, of {count} games", len(rated))
        if len(clean) < len(games):
            label = plural(
                "Won, of {count} game without help",
                "Won, of {count} games without help",
                len(rated),
            )
        facts.append((label, percent(fmean(one.result == "won" for one in rated))))
        if len(rated) >= _FEWEST_TO_TELL:
            charts[tr("Win rate")] = _rate_card(rated)
    items = [Item(label=label, value=value) for label, value in facts]
    if (streak := streaks(clean))[1]:
        label = tr("Wins in a row (best: {best})", best=streak[1])
        if any(one.source for one in clean):
            label = tr("Wins in a row, imports aside (best: {best})", best=streak[1])
        run_of_wins = Item(label=label, value=str(streak[0]))
        if len(items) < _FACTS_IN_A_ROW:
            items.append(run_of_wins)
        else:
            items[-1] = replace(items[-1], text=facts_text([run_of_wins]))
    helped_wins = sum(one.assisted and one.result == "won" for one in games)
    notes = _what_is_counted(rated, wins_left_out=0 if only_helped else helped_wins)
    if len(games) < _FEWEST_TO_TELL and {one.id for one in games} & {*run.results.lost_then_won()}:
        notes.append(
            tr(
                "You won a game after undoing a loss. That win is in the hall of fame, "
                "and here a game is listed as it first ended."
            )
        )
    if notes:
        blocks.append(halls.quiet(" ".join(notes)))
    blocks[:0] = [api.FactsBlock(items=items)] * bool(items)
    if len(charts) > 1:
        options = {label: [card] for label, card in charts.items()}
        # Translators: the label of the choice of which statistic a chart shows.
        choice = api.ChoiceBlock(title=tr("Figure to plot"), options=options, chosen=main.label)
        return [*blocks, choice]
    return [*blocks, *charts.values()]


def _usual_text(measure: Measure, values: Sequence[float]) -> str:
    # Translators: the heading of a chart of a figure, such as the time or the clicks.
    return tr("Your usual figure is {value}.", value=_text(measure, api.usual(values)))


def _rate_card(games: Sequence[Played]) -> Block:
    """Chart the rate of wins. An evening's hunt for a good start would look like a collapse."""
    label, earnest = "%", [one for one in games if not is_a_false_start(one)]
    if len(games) - MANY_FALSE_STARTS >= len(earnest) >= _FEWEST_TO_TELL:
        label, games = tr("Of the games that got past their first seconds, in per cent"), earnest
    won = [100.0 * (one.result == "won") for one in games]
    told = plural(
        "You won {wins} of your latest {count} game.",
        "You won {wins} of your latest {count} games.",
        len(won[-_SMOOTHED:]),
        wins=won[-_SMOOTHED:].count(100),
    )
    return _card(told, Measure(key="", label=label), games, won, is_a_rate=True)


def _what_is_counted(rated: Sequence[Played], wins_left_out: int) -> list[str]:
    """Explain the rate of wins, where the list of games would seem to disagree with it."""
    is_short = len(rated) < _FEWEST_TO_TELL  # so that the player checks it against the list
    told = plural(
        "You also won {count} game with help.",
        "You also won {count} games with help.",
        wins_left_out,
    )
    notes = [told] * bool(is_short and wins_left_out)
    earnest = [one for one in rated if not is_a_false_start(one)]
    if (count := sum(map(is_left_at_once, rated))) >= MANY_FALSE_STARTS:
        notes.append(
            plural(
                "You left {count} game in its first seconds, and it is not listed.",
                "You left {count} games in their first seconds, and they are not listed.",
                count,
            )
        )
        if earnest:
            rate = percent(fmean(one.result == "won" for one in earnest))
            notes.append(
                tr("Of the games that got past their first seconds, you won {rate}.", rate=rate)
            )
    elif is_short and 0 < sum(one.result == "abandoned" for one in rated) < len(rated):
        notes.append(tr("A game that was left unfinished counts as not won."))
    return notes


def _result_measure(game: Game[Any]) -> Measure:
    best = Best.HIGHEST if game.ranking is Ranking.SCORE else Best.LOWEST
    label = ranking_label(game.ranking)
    return Measure(key="", label=label, best=best, is_time=game.ranking is Ranking.TIME)


def _main_measure(game: Game[Any]) -> Measure:
    """Choose the figure that tells of improving: the first listed record, or else the result."""
    return next((one for one in game.measures if one.listed and one.best), _result_measure(game))


def _values(
    game: Game[Any], measure: Measure, games: Sequence[Played]
) -> tuple[Sequence[Played], list[float]]:
    """List the games that have a figure, and its values."""
    if not (key := measure.key):
        return games, [ranked(one, game.ranking) for one in games]
    having = [one for one in games if key in one.figures]
    return having, [one.figures[key] for one in having]


def _text(measure: Measure, value: float) -> str:
    if measure.is_time:
        return tenths_text(round(value) + 99)  # up, or a usual time could beat the best
    return number(value, 2) if value % 0.5 else figure_text(value, 1, grouped=True)


def _card(
    told: str,
    measure: Measure,
    games: Sequence[Played],
    values: Sequence[float],
    is_a_rate: bool = False,
) -> Block:
    """Chart some games under a sentence, with a line through what was usual by then.

    Of many, it takes an even sample, the latest, and the two extremes.
    """
    every, step = range(len(values)), -(-len(values) // _PLOTTED)
    extremes = (pick(every, key=values.__getitem__) for pick in (min, max))
    places = sorted({*every[::step], *every[-_LATEST:], *extremes})
    label = tr("Results") if step == 1 else tr("A sample of the results")
    middle, width = (fmean, _SMOOTHED) if is_a_rate else (api.usual, _USUAL_RESTS_ON)
    line = [middle(values[max(at + 1 - width, 0) : at + 1]) if at >= 4 else None for at in places]
    series = [Series(label=label, values=[values[at] for at in places], tone=Tone.QUIET)]
    if any(one is not None for one in line):
        # Translators: a line in a chart: what is usual for the player.
        series.append(Series(label=tr("Usual"), values=line, joined=True))
    chart = api.ChartBlock(
        title=measure.label,
        series=series[is_a_rate:],
        labels=[local_date(games[at].finished_at) for at in places],
        is_time=measure.is_time,
    )
    return api.CardBlock(title=told, blocks=[chart])
