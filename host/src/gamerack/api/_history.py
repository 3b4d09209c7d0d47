"""Finished games as the history lists them, and what may fairly be said of a run of them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

FEWEST_TO_COMPARE = 20
_MOST_COMPARED = 100  # at each end
_MOST_TESTED = 2000
_CHANCE, _CHANCE_IN_ALL = 0.02, 0.05
_LEAST_CHANGE = 0.02


class Played(NamedTuple):
    """A game in the history. `source` says where an imported one came from."""

    id: str
    finished_at: str
    hall: str
    result: str  # won, lost, drawn or abandoned
    time_ms: int
    score: int | None
    moves: int
    assisted: bool
    name: str
    figures: Mapping[str, float]
    source: str = ""
    is_mine: bool = True


def rated(games: Sequence[Played]) -> list[Played]:
    """Keep the games that count in a rate of wins: none from a source that holds only wins."""
    whole = {""} | {one.source for one in games if one.result != "won"}
    return [one for one in games if one.source in whole]


def usual(values: Sequence[float]) -> float:
    """Give the median of the latest values: the last 100, or the later half of 20 or more."""
    from statistics import median

    count = len(values)
    return median(values[-min(count // 2, _MOST_COMPARED) * (count >= FEWEST_TO_COMPARE) :])


def change(values: Sequence[float], looks: int = 1) -> tuple[float, float] | None:
    """Give the usual first and the usual latest value, unless chance could explain their order.

    The test is Spearman's. `looks` is how many such tests the player could be told of.
    """
    from statistics import NormalDist, correlation

    if len(values) < FEWEST_TO_COMPARE:
        return None
    then, now = usual(values[::-1]), usual(values)
    tested = values[:: -(-len(values) // _MOST_TESTED)]
    if abs(now - then) <= _LEAST_CHANGE * abs(then) or len(set(tested)) == 1:
        return None
    ordered = list(enumerate(sorted(tested)))
    last, first = {one: at for at, one in ordered}, {one: at for at, one in reversed(ordered)}
    ranks = [first[one] + last[one] for one in tested]  # equal values share a rank
    z = correlation(range(len(ranks)), ranks) * (len(ranks) - 1) ** 0.5
    needed = NormalDist().inv_cdf(1 - min(_CHANCE, _CHANCE_IN_ALL / looks) / 2)
    return (then, now) if (z if now > then else -z) > needed else None
