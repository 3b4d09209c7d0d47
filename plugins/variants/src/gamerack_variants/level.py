"""What is being played: some rules, a size and a grade, written as `hex+liar 6x6 hard`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gamerack.api import Refused, printable
from gamerack_variants.language import listed, tr, tr_in
from gamerack_variants.rules import RULES
from gamerack_variants.rules.rule import Kind, Rule
from gamerack_variants.shape import Shape

SMALLEST, LARGEST = 4, 10
GRADES = {"easy": 2, "medium": 4, "hard": 6}  # the most clues that a step may need
GRADE_LABELS = {
    "easy": tr_in("grade", "Easy"),
    "medium": tr_in("grade", "Medium"),
    "hard": tr_in("grade", "Hard"),
}


class Level(NamedTuple):
    keys: tuple[str, ...]  # in the order of `RULES`, with "plain" only if it is alone
    shape: Shape
    grade: str

    def __str__(self) -> str:
        return f"{'+'.join(self.keys)} {self.shape} {self.grade}"

    @property
    def rules(self) -> list[Rule]:
        """The rules in force. The first is the neighbourhood."""
        rules = [RULES[key] for key in self.keys]
        return rules if rules[0].neighbours else [RULES["plain"], *rules]

    @property
    def provisos(self) -> list[str]:
        """What the rules' own sentences leave open, where two of them meet."""
        law, told = self.rule(Kind.BOMBS), []
        if law and law.has_margins and "heavy" in self.keys:
            told.append(tr("The margins count each bomb once."))
        if law and law.has_margins and "hex" in self.keys:
            told.append(tr("A column zigzags: column 2 is the second cell of every row."))
        if law and not law.has_margins and "wrap" in self.keys:
            told.append(tr("The rule {rule} does not reach across the edges.", rule=law.name))
        return told

    @property
    def name(self) -> str:
        return " + ".join(RULES[key].name for key in self.keys)

    @property
    def label(self) -> str:
        grade = GRADE_LABELS[self.grade]
        return tr("{rules}, {size}, {grade}", rules=self.name, size=str(self.shape), grade=grade)

    def rule(self, kind: Kind) -> Rule | None:
        return next((one for one in self.rules if one.kind is kind), None)

    def without(self, key: str) -> "Level":
        return self._replace(keys=checked(one for one in self.keys if one != key))


def checked(keys: Iterable[str]) -> tuple[str, ...]:
    """Put some rules in order, or refuse them with the reason."""
    keys = set(keys)
    if unknown := sorted(keys - RULES.keys()):
        raise Refused(
            tr(
                'There is no rule "{word}". The rules are {rules}.',
                word=printable(unknown[0][:40]),
                rules=listed(RULES),
            )
        )
    rules = [rule for key, rule in RULES.items() if key in keys]
    for at, rule in enumerate(rules):
        for other in rules[at + 1 :]:
            if other.kind is rule.kind:
                raise Refused(
                    tr(
                        "{first} and {second} are rules of one kind, so choose just one of them.",
                        first=rule.name,
                        second=other.name,
                    )
                )
            if why := rule.clashes.get(other.key):
                raise Refused(why)
    return tuple(rule.key for rule in rules if rule.key != "plain") or ("plain",)


def parse_shape(text: str) -> Shape:
    """Read `WxH`. Raises ValueError with the reason."""
    if match := re.fullmatch("([0-9]{1,3})[x\N{MULTIPLICATION SIGN}]([0-9]{1,3})", text.lower()):
        shape = Shape(int(match[1]), int(match[2]))
        if min(shape) >= SMALLEST and max(shape) <= LARGEST:
            return shape
    raise ValueError(
        tr("A size is like 6x6, with sides from {low} to {high}.", low=SMALLEST, high=LARGEST)
    )


def checked_shape(text: str) -> Shape:
    try:
        return parse_shape(text)
    except ValueError as error:
        raise Refused(str(error)) from None


_PLAIN = Level(("plain",), Shape(6, 6), "medium")


def parse_level(text: str, usual: Level = _PLAIN) -> Level:
    """Read rules, a size and a grade in any order. What is left out is as in `usual`."""
    keys, (_, shape, grade) = [], usual
    for word in re.findall(r"[^\s,+]+", text.lower()):
        if word in GRADES:
            grade = word
        elif word[0].isdigit():
            shape = checked_shape(word)
        else:
            keys.append(word)
    return Level(checked(keys) if keys else usual.keys, shape, grade)
