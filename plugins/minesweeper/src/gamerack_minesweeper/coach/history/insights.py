"""Why a player loses, and what they should practise."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from gamerack.api import Played, Suggestion, change, rated
from gamerack_minesweeper.coach.history.pace import clean_wins
from gamerack_minesweeper.coach.history.studies import RECENT, Studied, was_a_false_start
from gamerack_minesweeper.coach.history.tally import CAUSES, SLIP, Tally
from gamerack_minesweeper.coach.pattern_words import PATTERN_WORDS
from gamerack_minesweeper.coach.rates import wilson_interval
from gamerack_minesweeper.coach.speed.parts import Advice
from gamerack_minesweeper.language import number, plural, tr
from gamerack_minesweeper.rules.status import level, shape_of
from gamerack_minesweeper.solver.explaining.steps import Pattern

FEWEST_GAMES, _FEWEST_MISSES, _LEAST_RATE = 5, 3, 0.01
_FEW_MISTAKES = 0.2  # of the games; with more, they matter more than speed


class Insights(NamedTuple):
    totals: Tally
    earnest: Tally  # of those that were no false starts
    luck: Tally  # of the games whose losses were kept too
    lately: Tally
    weakest: Pattern | None
    sentences: list[str]
    practice: Suggestion | None

    @property
    def is_pressing(self) -> bool:
        """Whether this matters more than speed. A fast player takes some risks on purpose."""
        one = self.lately.patterns[self.weakest] if self.weakest else None
        is_blind = one and one.seen and wilson_interval(one.missed, one.seen)[0] > 0.5
        return bool(is_blind) or self.lately.mistakes > _FEW_MISTAKES * self.lately.games


def insights(studied: Studied) -> Insights:
    kept = [one for game, one in studied if not was_a_false_start(game)]
    totals, earnest, lately = map(Tally.sum, ([one for _, one in studied], kept, kept[-RECENT:]))
    whole = {one.id for one in rated([game for game, _ in studied])}
    luck = Tally.sum(one for game, one in studied if game.id in whole)
    if earnest.games < FEWEST_GAMES:
        return Insights(totals, earnest, luck, lately, None, [_too_few(earnest.games)], None)
    # What has been put right is not worth naming, so older games count only if the fault goes on.
    weakest = _weakest(lately)
    if not weakest and (old := _weakest(earnest)) and lately.patterns[old].missed:
        weakest = old
    told, practice = _remedy(lately, weakest)
    return Insights(totals, earnest, luck, lately, weakest, [*_losses(lately), told], practice)


def _weakest(tally: Tally) -> Pattern | None:
    """Find the pattern that is most surely missed often. A rare one counts for less."""
    weakness = {
        pattern: rate * sqrt(one.missed)
        for pattern, one in tally.patterns.items()
        if one.missed >= _FEWEST_MISSES
        and (rate := wilson_interval(one.missed, one.seen)[0]) >= _LEAST_RATE
    }
    return max(weakness, key=weakness.__getitem__, default=None)


def _too_few(games: int) -> str:
    return plural(
        "Finish {count} more game at this level, and the coach can say what to work on.",
        "Finish {count} more games at this level, and the coach can say what to work on.",
        FEWEST_GAMES - games,
    )


def _losses(tally: Tally) -> list[str]:
    if not (lost := tally.losses.total()):
        return []
    if lost == tally.losses["sound"]:
        # Translators: the first form may use {count}.
        return [
            plural(
                "Your latest loss was bad luck.",
                "Your latest {count} losses were all bad luck.",
                lost,
            )
        ]
    if not (avoidable := lost - tally.losses["sound"] - tally.losses["poor"]):
        return [
            plural(
                "In your latest loss, you had to guess.",
                "In each of your latest {count} losses, you had to guess.",
                lost,
            )
        ]
    if lost == 1:
        return [tr("Your latest loss could have been avoided.")]
    told = plural(
        "You could have avoided {avoidable} of your latest {count} loss.",
        "You could have avoided {avoidable} of your latest {count} losses.",
        lost,
        avoidable=number(avoidable),
    )
    if not (poor := tally.losses["poor"]):
        return [told]
    # Translators: it follows "You could have avoided 3 of your latest 9 losses."
    more = plural(
        "In {count} other, there was a safer guess.",
        "In {count} others, there was a safer guess.",
        poor,
    )
    return [f"{told} {more}"]


def _remedy(tally: Tally, weakest: Pattern | None) -> tuple[str, Suggestion | None]:
    missed = tally.patterns[weakest].missed if weakest else 0
    if (poor := tally.losses["poor"]) >= _FEWEST_MISSES and poor > missed:
        told = plural(
            "A safer guess was there to be had in {count} game.",
            "A safer guess was there to be had in {count} games.",
            poor,
        )
        return told, Suggestion(label=tr("Learn how to guess"), word="lesson", argument="guessing")
    if weakest is None:
        return tr("No one pattern stands out."), None
    name = PATTERN_WORDS[weakest].name
    # Translators: {pattern} is a pattern's name, uninflected: use a colon or quotes.
    told = tr(
        "Practise {pattern}. That was the simplest way to a safe move {seen} times, "
        "and in {count} of them you guessed.",
        count=number(missed),
        pattern=name,
        seen=number(tally.patterns[weakest].seen),
    )
    return told, Suggestion(label=tr("Practise"), word="puzzle", argument=weakest.value)


def by_level(games: Sequence[Played]) -> dict[str, list[Played]]:
    """Sort games into their levels, of which the one played last is first."""
    levels: dict[str, list[Played]] = {level(one.hall): [] for one in reversed(games)}
    for game in games:
        levels[level(game.hall)].append(game)
    return levels


def as_json(
    found: Insights, levels: Mapping[str, tuple[Sequence[Played], Advice | None]]
) -> dict[str, object]:
    totals, luck = found.totals, found.luck
    is_known = luck.games == totals.games  # or it could not be set beside the wins
    return {
        "games": totals.games,
        "wins": totals.wins,
        "predicted_wins": round(luck.predicted_wins, 2) if is_known else None,
        "losses": {one: totals.losses[one] + totals.losses[f"{SLIP} {one}"] for one in CAUSES},
        "slips": totals.slips,
        "patterns": {
            pattern.value: {"seen": one.seen, "missed": one.missed, "median_ms": one.median_ms}
            for pattern, one in totals.patterns.items()
            if one.seen
        },
        "weakest": found.weakest,
        "advice": " ".join(found.sentences),
        "levels": [_level(name, *one, len(levels)) for name, one in levels.items()],
    }


def _level(
    name: str, games: Sequence[Played], advice: Advice | None, looks: int
) -> dict[str, object]:
    speeds = [one.figures.get("bbbv_per_second", 0) for one in clean_wins(games)]
    moved = change(speeds, looks)
    return {
        **(shape._asdict() if (shape := shape_of(name)) else {}),
        "level": name,
        "games": len(games),
        "wins": sum(one.result == "won" for one in games),
        "trend": moved and ("quicker" if moved[1] > moved[0] else "slower"),
        "advice": advice and advice.part,
    }
