"""The page of insights: losses by cause, luck, and each pattern's misses and pace."""

from collections.abc import Iterator

from gamerack.api import (
    Answer,
    Block,
    ColumnsBlock,
    Item,
    ListBlock,
    Question,
    Sheet,
    Suggestion,
    TextBlock,
    TextStyle,
    Tone,
)
from gamerack_minesweeper.coach.history.insights import Insights
from gamerack_minesweeper.coach.history.looking_back import ALL
from gamerack_minesweeper.coach.history.tally import CAUSES, PatternTally, Tally
from gamerack_minesweeper.coach.pattern_words import PATTERN_WORDS
from gamerack_minesweeper.coach.speed.stretches import in_seconds
from gamerack_minesweeper.language import listed, number, percent, plural, tr, tr_in
from gamerack_minesweeper.solver.explaining.steps import Pattern

_MOST_NOTES = 4
_CAUSE_LABELS = {
    "sound": tr("Bad luck"),
    "poor": tr("Poor guesses"),
    "needless": tr("Needless guesses"),
    "blunder": tr("Blunders"),
}


def insights_sheet(found: Insights, has_cursor: bool) -> Sheet:
    blocks: list[Block] = [TextBlock(text=found.sentence, style=TextStyle.LEAD)]
    blocks += _side_by_side(found) if has_cursor else _one_under_another(found)
    blocks += speed_blocks(found, has_cursor)
    notes = list(found.notes)
    if has_cursor and len(notes) > _MOST_NOTES:
        others = number(len(notes) - _MOST_NOTES)
        notes[_MOST_NOTES:] = [tr("Other files that were skipped: {number}.", number=others)]
    if has_cursor and found.periods:
        notes.insert(0, tr("Each small line runs from your earliest games to your latest."))
    blocks += [TextBlock(text=note, style=TextStyle.QUIET) for note in notes]
    buttons = [found.practice, add_a_folder("insights", has_cursor), *read_older(found.unread)]
    return Sheet(title=tr("Insights"), blocks=blocks, buttons=buttons)


def speed_blocks(found: Insights, has_cursor: bool) -> list[Block]:
    """Say how the player's wins have changed. The console wraps nothing, so it gets short lines."""
    return [TextBlock(text=(" " if has_cursor else "\n").join(found.speed))] if found.speed else []


def add_a_folder(word: str, has_cursor: bool) -> Suggestion:
    """Give the button that brings in replays. On a screen, it asks for their folder."""
    label = tr("Add a folder of replays")
    if not has_cursor:
        return Suggestion(label=label, word=word, argument=tr_in("argument", "FOLDER"))
    folder = Question(text=tr("Folder of replays"), answer=Answer.FOLDER)
    return Suggestion(label=label, word=word, question=folder)


def read_older(unread: int) -> list[Suggestion]:
    """Give the button that studies the games which were left for later, if there are any."""
    # Translators: a button.
    label = plural("Read {count} older game", "Read {count} older games", unread)
    return [Suggestion(label=label, word="insights", argument=ALL)] if unread else []


def _side_by_side(found: Insights) -> Iterator[Block]:
    if found.totals.games:
        if not found.totals.lacks_its_losses:
            yield ColumnsBlock(blocks=[_losses(found.totals, found.periods), _luck(found)])
        yield TextBlock(text=_luck_text(found.totals), style=TextStyle.QUIET)
    if any(one.seen for one in found.totals.patterns.values()):
        yield _patterns(found)


def _one_under_another(found: Insights) -> Iterator[Block]:
    """Give the same facts for the console, with figures for the trends that a screen draws."""
    totals = found.totals
    if totals.losses.total():
        yield _losses(totals, [])
    if totals.games:
        yield TextBlock(text=_luck_text(totals))
    items = [
        Item(label=PATTERN_WORDS[pattern].label, value=_misses(one), text=_details(found, pattern))
        for pattern, one in totals.patterns.items()
        if one.seen
    ]
    if items:
        yield ListBlock(title=tr("Patterns missed"), items=items)
    if found.periods and totals.losses:
        rates = ", ".join(percent(one.wins / one.games) for one in found.periods)
        told = tr("Wins over time, from your earliest games to your latest: {rates}.", rates=rates)
        yield TextBlock(text=told)


def _losses(totals: Tally, periods: list[Tally]) -> ListBlock:
    losses = totals.losses
    items = [
        Item(
            label=_CAUSE_LABELS[cause],
            value=number(losses[cause]),
            share=losses[cause] / (losses.total() or 1),
            trend=[period.losses[cause] / period.games for period in periods],
            tone=Tone.PLAIN if cause == "sound" or not losses[cause] else Tone.BAD,
        )
        for cause in CAUSES
    ]
    return ListBlock(title=tr("Losses by cause"), items=items)


def _luck(found: Insights) -> ListBlock:
    tallies = [found.totals, *found.periods]
    counts: list[tuple[str, list[float]]] = [
        (tr_in("how many games", "Won"), [one.wins for one in tallies]),
        # Translators: the wins that the odds predicted.
        (tr_in("how many games", "Predicted"), [one.predicted_wins for one in tallies]),
    ]
    items = []
    for label, wins in counts:
        share, *trend = (count / tally.games for count, tally in zip(wins, tallies, strict=True))
        items.append(Item(label=label, value=number(round(wins[0])), share=share, trend=trend))
    return ListBlock(title=tr("Luck"), items=items)


def _patterns(found: Insights) -> ColumnsBlock:
    seen = {pattern: one for pattern, one in found.totals.patterns.items() if one.seen}
    worst = max(one.missed / one.seen for one in seen.values()) or 1
    slowest = max(one.median_ms or 1 for one in seen.values())
    misses, times = [], []
    for pattern, one in seen.items():
        name, periods = (
            PATTERN_WORDS[pattern].label,
            [period.patterns[pattern] for period in found.periods],
        )
        misses.append(
            Item(
                label=name,
                value=_misses(one),
                share=one.missed / one.seen / worst,
                trend=[then.missed / then.seen if then.seen else None for then in periods],
                tone=Tone.BAD if pattern is found.weakest else Tone.PLAIN,
            )
        )
        share, trend = (one.median_ms or 0) / slowest, [then.median_ms for then in periods]
        times.append(Item(label=name, value=seconds(one.median_ms), share=share, trend=trend))
    return ColumnsBlock(
        blocks=[
            ListBlock(title=tr("Patterns missed"), items=misses),
            ListBlock(title=tr("Usual time"), items=times),
        ]
    )


def _misses(one: PatternTally) -> str:
    counts = {"missed": number(one.missed), "seen": number(one.seen)}
    return tr("{missed} of {seen} ({percent})", **counts, percent=_miss_rate(one))


def _details(found: Insights, pattern: Pattern) -> str:
    """Say how long a pattern usually takes, and how that and its misses have changed."""
    usual = found.totals.patterns[pattern].median_ms
    # Translators: how long the player usually takes over a pattern.
    told = [] if usual is None else [tr("Usual time: {time}.", time=seconds(usual))]
    if len(met := [one for period in found.periods if (one := period.patterns[pattern]).seen]) > 1:
        first, last = (
            listed([_miss_rate(one), *([] if one.median_ms is None else [seconds(one.median_ms)])])
            for one in (met[0], met[-1])
        )
        # Translators: each value is a share of misses and perhaps a time, such as "5% and 1.2 s".
        told.append(tr("At first {first}; lately {last}.", first=first, last=last))
    return " ".join(told)


def seconds(ms: int | None) -> str:
    return "-" if ms is None else in_seconds(ms, 1 if ms >= 1000 else 2)


def _miss_rate(one: PatternTally) -> str:
    rate = one.missed / one.seen
    return percent(rate, 1 if 0 < rate < 0.1 else 0)


def _luck_text(tally: Tally) -> str:
    if tally.lacks_its_losses:
        return tr(
            "All of these games are wins, so the lost ones seem to be missing: luck is unknown."
        )
    # Translators: {count} is of games. {wins} and {predicted} are numbers of wins.
    return plural(
        "You won {wins} of {count}; the odds of your guesses predicted {predicted}.",
        "You won {wins} of {count}; the odds of your guesses predicted {predicted}.",
        tally.games,
        wins=number(tally.wins),
        predicted=number(round(tally.predicted_wins)),
    )
