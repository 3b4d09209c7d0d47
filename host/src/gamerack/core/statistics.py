"""What the stored games add up to, and their export."""

import csv
import json
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple, TextIO

from gamerack.api import Ranking, printable
from gamerack.core.wording import figures_text, result_text
from gamerack.storage.results import GameRow

COLUMNS = GameRow._fields[:8]


class Summary(NamedTuple):
    played: int
    won: int
    streak: int
    best_streak: int
    results: list[tuple[str, int]]  # when, and the time of a win or a finished game's score
    figures: dict[str, float]  # medians over the wins

    def facts(self, ranking: Ranking) -> dict[str, str]:
        best = max if ranking is Ranking.SCORE else min
        values = [value for _, value in self.results]

        def shown(value: float) -> str:
            return result_text(ranking, round(value), round(value))

        return {
            "Played": str(self.played),
            "Won": str(self.won),
            "Win rate": f"{self.won / self.played:.0%}" if self.played else "-",
            "Streak": str(self.streak),
            "Best streak": str(self.best_streak),
            "Best": shown(best(values)) if values else "-",
            "Median": shown(median(values)) if values else "-",
        }


def by_hall(games: Iterable[GameRow]) -> dict[str, list[GameRow]]:
    halls: dict[str, list[GameRow]] = {}
    for game in games:
        halls.setdefault(game.hall, []).append(game)
    return halls


def summarise(games: Sequence[GameRow], assisted: bool, ranking: Ranking) -> Summary:
    games = [game for game in games if game.assisted == assisted]
    wins = [game for game in games if game.result == "won"]
    streak = best_streak = 0
    for game in games:
        streak = streak + 1 if game.result == "won" else 0
        best_streak = max(streak, best_streak)
    if ranking is Ranking.SCORE:
        results = [(one.finished_at, one.score or 0) for one in games if one.result != "abandoned"]
    else:
        results = [(game.finished_at, game.time_ms) for game in wins]
    figures: dict[str, list[float]] = {}
    for game in wins:
        for label, value in json.loads(game.figures).items():
            figures.setdefault(label, []).append(value)
    medians = {label: median(values) for label, values in figures.items()}
    return Summary(len(games), len(wins), streak, best_streak, results, medians)


def statistics_text(games: Sequence[GameRow], ranking: Ranking) -> str:
    lines = []
    for hall, rows in by_hall(games).items():
        for assisted in (False, True):
            summary = summarise(rows, assisted, ranking)
            if summary.played:
                facts = summary.facts(ranking)
                lines.append(printable(hall) + (" (assisted)" if assisted else ""))
                lines.append("  " + "   ".join(f"{name}: {fact}" for name, fact in facts.items()))
            if summary.figures:
                lines.append(f"  Median win   {figures_text(summary.figures)}")
    return "\n".join(lines) or "No games yet. Finish one, and it will count here."


def write_json(games: Iterable[GameRow], out: TextIO) -> None:
    for game in games:
        print(json.dumps(_exported(game)), file=out)


def write_csv(games: Iterable[GameRow], out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(map(_cell, _exported(game).values()) for game in games)


def _exported(game: GameRow) -> dict[str, object]:
    return dict(zip(COLUMNS, game, strict=False)) | {"assisted": bool(game.assisted)}


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        # A spreadsheet would run text that starts like a formula.
        text = printable(value)
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
    return value
