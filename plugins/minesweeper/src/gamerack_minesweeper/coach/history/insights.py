"""Why a player loses and what they should practise: one sentence, and the figures behind it."""

from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from gamerack.api import Suggestion
from gamerack_minesweeper.coach.history import pace
from gamerack_minesweeper.coach.history.advice import FEWEST_GAMES, FEWEST_MISSES, advice
from gamerack_minesweeper.coach.history.tally import CAUSES, PatternTally, Tally
from gamerack_minesweeper.coach.history.totals import History
from gamerack_minesweeper.coach.history.weeks import mistakes_in
from gamerack_minesweeper.coach.rates import wilson_interval
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.solver.explaining.steps import Pattern

_FEW_MISTAKES = 0.2  # of the games; with more, they matter more than speed
_PERIODS = 4
_SHORTEST_PERIOD = 5


class Insights(NamedTuple):
    totals: Tally
    periods: list[Tally]  # oldest first; none unless there are two
    weakest: Pattern | None
    sentence: str
    practice: Suggestion
    unread: int = 0  # games that are still to be studied
    notes: tuple[str, ...] = ()
    speed: tuple[str, ...] = ()  # how the player's wins have changed


def insights(history: History) -> Insights:
    totals, lately = history.totals, Tally.sum(history.recent)
    # What has been put right is not worth naming, so older games count only if the fault goes on.
    basis, weakest = lately, _weakest(lately)
    if not weakest and (old := _weakest(totals)) and lately.patterns[old].missed:
        basis, weakest = totals, old
    if totals.games < FEWEST_GAMES:
        weakest = None
    sentence, practice = advice(basis, weakest, only_latest=basis.games < totals.games)
    found = Insights(totals, _periods(history, lately), weakest, sentence, practice)
    if (level := pace.main_level(history.paces)) is None:
        return found
    found = found._replace(speed=tuple(pace.change(level, history.paces[level])))
    if 2 * lately.wins <= lately.games or mistakes_in(lately) > _FEW_MISTAKES * lately.games:
        return found
    if weakest and _is_blind_spot(lately.patterns[weakest]):
        return found
    drills = Suggestion(label=tr("Drill your slow spots"), word="drill")
    on_speed = pace.advice(level, history.paces[level])
    was_only_luck = lately.losses.total() > 0 == mistakes_in(lately) and not weakest
    return found._replace(
        sentence=f"{sentence} {on_speed}" if was_only_luck else on_speed, practice=drills
    )


def _is_blind_spot(one: PatternTally) -> bool:
    """Say whether a pattern is surely missed more often than not, which matters more than speed."""
    return wilson_interval(one.missed, one.seen)[0] > 0.5


def _periods(history: History, lately: Tally) -> list[Tally]:
    recent = history.recent
    count = min(len(recent) // _SHORTEST_PERIOD, _PERIODS)
    cuts = [len(recent) * at // count for at in range(count + 1)] if count else []
    periods = [Tally.sum(recent[start:stop]) for start, stop in pairwise(cuts)]
    earlier = Tally.sum([history.totals])
    earlier.add(lately, sign=-1)
    periods = [earlier, *periods] if earlier.games >= _SHORTEST_PERIOD else periods
    return periods if len(periods) > 1 else []


def _weakest(tally: Tally) -> Pattern | None:
    """Find the pattern that is most surely missed often. A rare one counts for less."""

    def weakness(pattern: Pattern) -> float:
        one = tally.patterns[pattern]
        lowest_likely, _ = wilson_interval(one.missed, one.seen)
        return lowest_likely * sqrt(one.missed)

    often = [key for key, one in tally.patterns.items() if one.missed >= FEWEST_MISSES]
    return max(often, key=weakness, default=None)


def as_json(found: Insights) -> dict[str, object]:
    totals = found.totals
    return {
        "games": totals.games,
        "wins": totals.wins,
        "predicted_wins": None if totals.lacks_its_losses else round(totals.predicted_wins, 2),
        "losses": {cause: totals.losses[cause] for cause in CAUSES},
        "patterns": {
            pattern.value: {"seen": one.seen, "missed": one.missed, "median_ms": one.median_ms}
            for pattern, one in totals.patterns.items()
            if one.seen
        },
        "weakest": found.weakest,
        "advice": found.sentence,
    }
