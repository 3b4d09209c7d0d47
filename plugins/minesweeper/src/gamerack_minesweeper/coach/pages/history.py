"""The page of every game, the player's own and imported, with bests for each 3BV and a trend."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from statistics import fmean
from typing import Any

from gamerack.api import (
    Block,
    ChartBlock,
    ChoiceBlock,
    FactsBlock,
    Item,
    Row,
    Series,
    Sheet,
    Suggestion,
    TableBlock,
    TextBlock,
    TextStyle,
    Tone,
)
from gamerack_minesweeper.coach.history.listing import Entry
from gamerack_minesweeper.coach.pages.insights import add_a_folder
from gamerack_minesweeper.coach.speed.stretches import in_seconds
from gamerack_minesweeper.language import day, number, percent, plural, tr, tr_in
from gamerack_minesweeper.rules.status import hall_label

_AVERAGED = 12  # wins
_MOST_PLOTTED = 300
_PRINTED = 20
_PRINTED_COLUMNS = (0, 1, 2, 3, 4, 7, 8)  # those that fit a line; the review has the rest
_HEADINGS = [
    tr("Date"),
    tr("Level"),
    tr("Result"),
    tr("Time"),
    "3BV",
    tr("3BV/s"),
    # Translators: a narrow column: efficiency, which is 3BV for each click.
    tr("Eff."),
    tr("Flags"),
    # Translators: a column: where a game came from.
    tr("From"),
]
# Translators: translate the example. The filter matches the table as it is shown, so use your
# words for the level "Expert" and the result "won", and for the columns "Time" and "Date".
_FILTERS = tr(
    "To filter a long list, type words or limits, such as: expert won time<60 date>2026-03"
)
_RESULTS = {True: tr_in("a game's result", "won"), False: tr_in("a game's result", "lost")}
_FLAGS = {True: tr_in("flags in a game", "used"), False: tr_in("flags in a game", "none")}
Wins = list[tuple[int, Entry]]  # with their numbers in the list, the latest first


def history_sheet(entries: Sequence[Entry], notes: Sequence[str], has_cursor: bool) -> Sheet:
    blocks: list[Block] = [TextBlock(text=note, style=TextStyle.QUIET) for note in notes]
    wins: dict[str, Wins] = defaultdict(list)  # by level
    for place, entry in enumerate(entries, 1):
        if entry.won and not entry.assisted:
            wins[entry.level].append((place, entry))
    if entries:
        blocks += (_pages if has_cursor else _latest)(_Rows(entries), wins)
    else:
        none = tr("No games yet. Finish one, or add another program's replays.")
        blocks.insert(0, TextBlock(text=none))
    return Sheet(title=tr("History"), blocks=blocks, buttons=[add_a_folder("history", has_cursor)])


def _pages(rows: Sequence[Row], wins: dict[str, Wins]) -> list[Block]:
    table = TableBlock(title=tr("Games"), headings=_HEADINGS, rows=rows)
    pages: dict[str, list[Block]] = {
        tr("Games"): [table, TextBlock(text=_FILTERS, style=TextStyle.QUIET)]
    }
    if wins:
        # Translators: the best time for each 3BV.
        pages[tr("Bests by 3BV")] = [
            _by_level({level: [_bests(one)] for level, one in wins.items()})
        ]
        pages[tr("Average")] = [_by_level({level: [_chart(one)] for level, one in wins.items()})]
    # Translators: the label of a choice of pages.
    return [ChoiceBlock(title=tr("Show"), options=pages)]


def _latest(rows: Sequence[Row], wins: dict[str, Wins]) -> list[Block]:
    """Give the latest games by number, and a few figures for each level: the console's share."""
    numbered = [
        Row(cells=[str(at + 1), *(rows[at].cells[column] for column in _PRINTED_COLUMNS)])
        for at in range(min(len(rows), _PRINTED))
    ]
    headings = ["#", *(_HEADINGS[column] for column in _PRINTED_COLUMNS)]
    blocks: list[Block] = [TableBlock(title=tr("Games"), headings=headings, rows=numbered)]
    if len(rows) > _PRINTED:
        count = plural(
            "These are the latest {shown} of {count} game.",
            "These are the latest {shown} of {count} games.",
            len(rows),
            shown=_PRINTED,
        )
        blocks.append(TextBlock(text=count))
    blocks += [_by_level({level: [_figures(one)] for level, one in wins.items()})] if wins else []
    return [*blocks, TextBlock(text=tr("To review a game, type watch and its number."))]


class _Rows(Sequence[Row]):
    """Makes each row only when it is wanted."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, at: Any) -> Any:
        one = self._entries[at]
        words = [hall_label(one.level), _RESULTS[one.won]]
        efficiency = round(100 * one.solved / max(one.clicks, 1))
        figures = [one.time_ms / 1000, one.bbbv, round(one.speed, 2), efficiency]
        marks = [_FLAGS[one.used_flags], _origin(one)]
        cells = [
            _date(one),
            *words,
            _time(one),
            str(one.bbbv),
            _speed(one),
            percent(efficiency / 100),
            *marks,
        ]
        return Row(cells=cells, keys=[one.when, *words, *figures, *marks], opens=_watch(at + 1))


def _origin(entry: Entry) -> str:
    if entry.is_imported:
        return tr_in("a game's origin", "imported")
    return (
        # Translators: played in this program, with help or without.
        tr_in("a game's origin", "assisted") if entry.assisted else tr_in("a game's origin", "here")
    )


def _date(entry: Entry) -> str:
    return _written_day(entry.when[:10])


@lru_cache  # a table asks for it at every row
def _written_day(stored: str) -> str:
    try:
        return day(date.fromisoformat(stored))
    except ValueError:  # a game with no date
        return stored


def _time(entry: Entry) -> str:
    return number(entry.time_ms / 1000, 3, grouped=False)


def _speed(entry: Entry) -> str:
    return number(entry.speed, 2, grouped=False)


def _watch(place: int) -> Suggestion:
    # Translators: a verb: watch a game again.
    return Suggestion(label=tr("Replay"), word="watch", argument=str(place))


def _by_level(options: dict[str, list[Block]]) -> Block:
    return ChoiceBlock(
        title=tr("Level"), options={hall_label(level): one for level, one in options.items()}
    )


def _best_of_each(wins: Wins) -> Wins:
    slowest_first = sorted(wins, key=lambda win: -win[1].time_ms)
    return [win for _, win in sorted({win[1].bbbv: win for win in slowest_first}.items())]


def _bests(wins: Wins) -> Block:
    rows = [
        Row(
            cells=[str(one.bbbv), _time(one), _speed(one), _date(one)],
            keys=[one.bbbv, one.time_ms / 1000, one.speed, one.when],
            opens=_watch(place),
        )
        for place, one in _best_of_each(wins)
    ]
    return TableBlock(
        title=tr("Bests by 3BV"), headings=["3BV", tr("Time"), tr("3BV/s"), tr("Date")], rows=rows
    )


def _averages(wins: Wins) -> list[float]:
    times = [entry.time_ms for _, entry in reversed(wins)]
    return [fmean(times[max(at - _AVERAGED, 0) : at]) for at in range(1, len(times) + 1)]


def _chart(wins: Wins) -> Block:
    step = -(-len(wins) // _MOST_PLOTTED)
    times, averages = [entry.time_ms for _, entry in wins[::step]], _averages(wins)[::-step]
    # Translators: a line in a chart: the average time of each {count} wins in a row.
    label = plural("Average of {count}", "Average of {count}", _AVERAGED)
    series = [
        Series(label=tr("Wins"), values=times[::-1], tone=Tone.QUIET),
        Series(label=label, values=averages[::-1], joined=True),
    ]
    labels = [_date(entry) for _, entry in wins[::step]][::-1]
    return ChartBlock(title=tr("Time"), series=series, labels=labels, is_time=True)


def _figures(wins: Wins) -> Block:
    count = min(len(wins), _AVERAGED)
    # Translators: the label of a time. The singular may use {count}.
    average = plural("Last win", "Average of the last {count} wins", count)
    times = [(average, _averages(wins)[-1])] + [
        # Translators: the label of the best time on boards with this 3BV.
        (tr("Best for 3BV {bbbv}", bbbv=one.bbbv), one.time_ms)
        for _, one in _best_of_each(wins)[:_PRINTED]
    ]
    return FactsBlock(items=[Item(label=label, value=in_seconds(ms, 2)) for label, ms in times])
