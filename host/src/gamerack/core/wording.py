"""Halls, results and figures, in the words that every front end uses."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from functools import cache
from pathlib import Path
from typing import Any

from gamerack.api import (
    Counter,
    Figure,
    Game,
    Item,
    Measure,
    Played,
    Ranking,
    Suggestion,
    printable,
)
from gamerack.game.choices import host_hall_label
from gamerack.game.clock import exact_text, tenths_text
from gamerack.game.play import Play
from gamerack.language import day, number, plural, tr
from gamerack.storage.tables import FIRST_NAME, Entry, Result


def hall_label(game: Game[Any], name: str) -> str:
    if game.rules.hall_label:
        return printable(game.rules.hall_label(name))
    return printable(name if game.rules.hall else host_hall_label(game.preferences, name))


def player_name(stored: str) -> str:
    # Translators: the name in the hall of fame of a player who has given none.
    return tr("Anonymous") if stored == FIRST_NAME else stored


def ranking_label(ranking: Ranking) -> str:
    # Translators: how long a game took.
    labels = {Ranking.TIME: tr("Time"), Ranking.SCORE: tr("Score"), Ranking.MOVES: tr("Moves")}
    return labels[ranking]


def result_text(ranking: Ranking, result: Result | Entry | Played, exact: bool = False) -> str:
    if ranking is Ranking.SCORE:
        return str(result.score or 0)
    time = exact_text(result.time_ms) if exact else tenths_text(result.time_ms)
    if ranking is Ranking.MOVES:
        return plural("{count} move in {time}", "{count} moves in {time}", result.moves, time=time)
    return time


def measure_text(measure: Measure, value: float) -> str:
    if measure.is_time:
        return exact_text(round(value))
    return figure_text(value, 0) if value == round(value) else number(value, 3, grouped=False)


def figure_text(value: float, most_decimals: int, grouped: bool = False) -> str:
    """Write a number with only the decimals that it needs."""
    plain = f"{round(value, most_decimals):.10g}"
    if "e" in plain:  # too large to write out
        return plain
    return number(float(plain), len(plain.partition(".")[2]), grouped=grouped)


def marks_of(game: Game[Any], figures: Mapping[str, float]) -> list[str]:
    """List the words that a game's figures put beside its result, such as "bad luck"."""
    marked = ((one.words, int(figures[one.key])) for one in game.measures if one.key in figures)
    return [printable(words[at]) for words, at in marked if 0 <= at < len(words) and words[at]]


def figure_items(figures: Iterable[Figure], decimals: int = 3) -> list[Item]:
    """Make a fact of each figure that has a label."""
    shown = (one for one in figures if one.label)
    return [
        Item(label=one.label, value=figure_text(one.value, decimals), text=one.help)
        for one in shown
    ]


def facts_text(facts: Iterable[Item]) -> str:
    return printable("   ".join(f"{one.label}: {one.value}" for one in facts))


def suggestion_text(suggestion: Suggestion, prefix: str = "") -> str:
    """Say what to type to follow a suggestion. `prefix` is the key that opens a command line."""
    typed = f"{prefix}{suggestion.word} {suggestion.argument}".strip()
    # Translators: "type" is a verb, as in "Next lesson: type learn 2."
    return printable(tr("{label}: type {command}.", label=suggestion.label, command=typed))


def plain_lines(text: str) -> str:
    """Remove whatever could steer a terminal from a message, but keep its line breaks."""
    return "\n".join(printable(line) for line in text.split("\n"))


def local_date(finished_at: str, with_time: bool = False) -> str:
    if not (moment := sortable_date(finished_at)):
        return ""
    iso, time = moment.split()
    return f"{_day_text(iso)} {time}" if with_time else _day_text(iso)


def sortable_date(finished_at: str) -> str:
    """Write a local date and time as a table sorts and filters it, in any language."""
    try:
        return datetime.fromisoformat(finished_at).astimezone().isoformat(" ")[:16]
    except (ValueError, TypeError, OverflowError):
        return ""


@cache  # a table may ask for 100,000
def _day_text(iso: str) -> str:
    return day(date.fromisoformat(iso), english=iso)


@cache
def icon_path(name: str) -> Path:
    """Return the file of one of the host's own icons."""
    return Path(__file__).parents[1] / "qt" / "icons" / f"{name}.svg"


def counter_in_words(counter: Counter) -> str:
    return printable(f"{counter.label}: {counter.spoken or counter.text}")


def counters_line(shown: Sequence[Counter], gap: str, has_clock: bool = True) -> str:
    """Write some counters on one line, for a terminal. The clock is last, and needs no label."""
    labelled = gap.join(f"{one.label}: {one.text}" for one in shown[: len(shown) - has_clock])
    return printable(f"{labelled}  {shown[-1].text}" if has_clock else labelled)


def assistance_text(play: Play) -> str:
    """Say why a game does not count in full. Empty if it does."""
    if play.practice:
        return tr("Practice: it sets no record")
    # Translators: {reason} is a noun phrase of the context "assisted by", such as "a hint". It may
    # be a game's own label, so a colon is safer than a case ending.
    return tr("Assisted by {reason}", reason=play.assisted_by) if play.assisted_by else ""
