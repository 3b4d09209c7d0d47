"""What some games add up to. Its size levels off, however many they are."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from gamerack_minesweeper.solver.explaining.steps import Pattern

CAUSES = ("sound", "poor", "needless", "blunder")
SLIP = "slip"  # a loss by one is counted under this word and its cause
_TIMED = 20  # moves by a pattern, before its usual time is spoken of


@dataclass
class PatternTally:
    seen: int = 0
    missed: int = 0
    times: Counter[int] = field(default_factory=Counter)  # in milliseconds, to two figures

    def took(self, ms: int) -> None:
        self.times[round(ms, min(2 - len(str(ms)), -1))] += 1

    @property
    def median_ms(self) -> int | None:
        left = (self.times.total() + 1) // 2
        for ms in sorted(self.times):
            if (left := left - self.times[ms]) <= 0:
                return ms
        return None


@dataclass
class Tally:
    games: int = 0
    wins: int = 0
    risk: float = 0.0  # summed over every reveal, which makes it the losses to be expected
    losses: Counter[str] = field(default_factory=Counter)
    patterns: dict[Pattern, PatternTally] = field(
        default_factory=lambda: {pattern: PatternTally() for pattern in Pattern}
    )
    hinted: int = 0  # games with a hint or the like

    @property
    def predicted_wins(self) -> float:
        return max(self.games - self.risk, 0)

    @property
    def slips(self) -> int:
        return sum(count for cause, count in self.losses.items() if cause.startswith(SLIP))

    @property
    def mistakes(self) -> int:
        return self.losses.total() - self.losses["sound"] - self.slips

    @property
    def slowest_pattern(self) -> Pattern | None:
        """The pattern at which most time is lost, if it is often met and clearly slow."""
        simple = self.patterns[Pattern.SATISFIED].median_ms
        lost = {
            pattern: (usual - simple) * one.times.total()
            for pattern, one in self.patterns.items()
            if simple
            and (usual := one.median_ms or 0) >= 2 * simple
            and one.times.total() >= _TIMED
        }
        return max(lost, key=lost.__getitem__, default=None)

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.wins += other.wins
        self.risk += other.risk
        self.hinted += other.hinted
        self.losses.update(other.losses)
        for pattern, theirs in other.patterns.items():
            ours = self.patterns[pattern]
            ours.seen += theirs.seen
            ours.missed += theirs.missed
            ours.times.update(theirs.times)

    @classmethod
    def sum(cls, tallies: Iterable["Tally"]) -> "Tally":
        total = cls()
        for tally in tallies:
            total.add(tally)
        return total

    def check(self) -> None:
        """Raise ValueError unless the counts could be those of some games."""
        counts = [self.hinted, self.wins, self.games - self.wins, *self.losses.values()]
        for one in self.patterns.values():
            counts += [one.missed, one.seen - one.missed, *one.times, *one.times.values()]
        if not all(type(count) is int and 0 <= count < 10**12 for count in counts):
            raise ValueError("a count is not a whole number, or is too large")
        causes = {cause.removeprefix(f"{SLIP} ") for cause in self.losses}
        if not (0 <= self.risk < 10**12 and causes <= {*CAUSES, "certain"}):
            raise ValueError("its risk or its losses are not possible")

    def stored(self) -> list[Any]:
        patterns = {
            pattern.value: [one.seen, one.missed, list(one.times), list(one.times.values())]
            for pattern, one in self.patterns.items()
            if one.seen
        }
        return [self.games, self.wins, round(self.risk, 6), self.losses, patterns, self.hinted]

    @classmethod
    def of(cls, stored: list[Any] | None) -> "Tally":
        if not stored:
            return cls()
        games, wins, risk, losses, patterns, *hinted = stored
        tally = cls(games, wins, risk, Counter(losses), hinted=sum(hinted))
        for key, (seen, missed, times, counts) in patterns.items():
            counted = Counter(dict(zip(times, counts, strict=True)))
            tally.patterns[Pattern(key)] = PatternTally(seen, missed, counted)
        return tally
