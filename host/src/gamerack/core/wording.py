"""Counters, results and figures, in the words that both front ends use."""

from collections.abc import Mapping

from gamerack.api import Counter, Ranking, Status, printable
from gamerack.game.clock import tenths_text


def counters(moves: int, status: Status) -> list[Counter]:
    score = [] if status.score is None else [Counter(label="Score", text=str(status.score))]
    return [Counter(label="Moves", text=str(moves)), *score, *status.counters]


def result_text(ranking: Ranking, time_ms: int, score: int | None) -> str:
    return str(score or 0) if ranking is Ranking.SCORE else tenths_text(time_ms)


def figures_text(figures: Mapping[str, float]) -> str:
    shown = [f"{label}: {round(value, 2):.10g}" for label, value in figures.items()]
    return printable("   ".join(shown))


def plain_lines(text: str) -> str:
    """A plugin's message, which may quote the player, with its line breaks and nothing worse."""
    return "\n".join(printable(line) for line in text.split("\n"))


def local_date(finished_at: str, with_time: bool = False) -> str:
    from datetime import datetime

    try:
        moment = datetime.fromisoformat(finished_at).astimezone()
    except (ValueError, TypeError, OverflowError):
        return ""
    return moment.strftime("%Y-%m-%d %H:%M" if with_time else "%Y-%m-%d")


def empty_hall_text(has_assisted: bool) -> str:
    return f"No {'unassisted ' if has_assisted else ''}entries yet. Be the first!"
