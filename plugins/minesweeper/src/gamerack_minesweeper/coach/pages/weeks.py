"""Answer "am I getting better?", in a sentence and in pictures of the weeks."""

from collections.abc import Callable

from gamerack.api import (
    Block,
    ChartBlock,
    ColumnsBlock,
    Item,
    ListBlock,
    Series,
    TextBlock,
    TextStyle,
    Tone,
)
from gamerack_minesweeper.coach.history.study import DAILY
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.coach.history.weeks import FEWEST_IN_A_WEEK, Weeks, mistakes_in
from gamerack_minesweeper.coach.pages.insights import seconds
from gamerack_minesweeper.coach.rates import surely_differ
from gamerack_minesweeper.coach.skills import label_of, name_of
from gamerack_minesweeper.language import day, percent, plural, tr, tr_in
from gamerack_minesweeper.rules.status import hall_label
from gamerack_minesweeper.solver.explaining.steps import Pattern

_FEWEST_TIMED = 10  # moves of a pattern in a week, for their usual time to mean something
_QUICKER = 0.8


def weeks_blocks(weeks: Weeks | None) -> list[Block]:
    blocks: list[Block] = [TextBlock(text=" ".join(_answer(weeks)))]
    if weeks is None:
        return blocks

    def line(label: str, count: Callable[[Tally], int], tone: Tone) -> Series:
        shares = [round(100 * count(one) / one.games) for one in weeks.tallies.values()]
        return Series(label=label, values=shares, joined=True, tone=tone)

    chart = ChartBlock(
        title="%",
        series=[
            line(tr_in("how many games", "Won"), lambda tally: tally.wins, Tone.GOOD),
            # Translators: a line in a chart: the games that a mistake ended.
            line(tr("Mistake"), mistakes_in, Tone.BAD),
            line(tr("Bad luck"), lambda tally: tally.losses["sound"], Tone.QUIET),
        ],
        labels=[day(week) for week in weeks.tallies],
    )
    times = [
        Item(label=label_of(pattern), value=seconds(list(filter(None, usual))[-1]), trend=usual)
        for pattern, usual in _usual_times(weeks).items()
    ]
    pace = [ListBlock(title=tr("Usual time for a move, by week"), items=times)] if times else []
    caption = TextBlock(
        text=tr("The chart shows how each week's games ended."), style=TextStyle.QUIET
    )
    return [*blocks, ColumnsBlock(blocks=[chart, *pace]), caption]


def _answer(weeks: Weeks | None) -> list[str]:
    """Compare the earlier half of the weeks with the later."""
    if weeks is None:
        return [
            tr("It is too early to tell."),
            plural(
                "That takes two weeks with at least {count} game each, at one level.",
                "That takes two weeks with at least {count} games each, at one level.",
                FEWEST_IN_A_WEEK,
            ),
        ]
    tallies = list(weeks.tallies.values())
    early, late = Tally.sum(tallies[: len(tallies) // 2]), Tally.sum(tallies[len(tallies) // 2 :])
    before, now = (percent(mistakes_in(one) / one.games) for one in (early, late))
    told = [
        # Translators: both values are percentages.
        tr(
            "Mistakes ended {before} of your earlier games, and {now} of your later ones.",
            before=before,
            now=now,
        )
    ]
    timed = [(one, list(filter(None, usual))) for one, usual in _usual_times(weeks).items()]
    pattern, usual = min(timed, key=lambda pair: pair[1][-1] / pair[1][0], default=("", [1]))
    if is_quicker := usual[-1] <= _QUICKER * usual[0]:
        name, first, last = name_of(pattern), seconds(usual[0]), seconds(usual[-1])
        told.append(
            # Translators: {pattern} is a pattern's name, uninflected: quote it.
            tr(
                "Your time for {pattern} went from {first} to {last}.",
                pattern=name,
                first=first,
                last=last,
            )
        )
    if not surely_differ(mistakes_in(early), early.games, mistakes_in(late), late.games):
        verdict = (
            tr("You are getting quicker.") if is_quicker else tr("There is no clear change yet.")
        )
    else:
        is_better = mistakes_in(late) / late.games < mistakes_in(early) / early.games
        # Translators: an answer to "Am I getting better?"
        verdict = tr_in("getting better?", "Yes.") if is_better else tr("Not lately.")
    if weeks.level:
        # Translators: the daily boards, taken as a level.
        level = tr_in("level", "daily") if weeks.level == DAILY else hall_label(weeks.level)
        told.append(tr("This is for one level: {level}.", level=level))
    return [verdict, *told]


def _usual_times(weeks: Weeks) -> dict[Pattern, list[int | None]]:
    found = {}
    for pattern in Pattern:
        met = [tally.patterns[pattern] for tally in weeks.tallies.values()]
        usual = [one.median_ms if one.times.total() >= _FEWEST_TIMED else None for one in met]
        if len(list(filter(None, usual))) > 1:
            found[pattern] = usual
    return found
