"""The one sentence that states a step."""

from enum import Enum, auto

from gamerack_variants.language import plural


class Ground(Enum):
    """What a step rests on."""

    RULE = auto()
    FULL = auto()  # one clue, which needs none of its hidden cells or all of them
    SUM = auto()  # one clue, less plainly
    CLUES = auto()
    CLUES_AND_RULE = auto()


def claim(ground: Ground, is_safe: bool, count: int, **values: str) -> str:
    match ground, is_safe:
        case Ground.RULE, True:
            return plural(
                "By the rule {rule} alone, {cells} is safe.",
                "By the rule {rule} alone, {cells} are safe.",
                count,
                **values,
            )
        case Ground.RULE, False:
            return plural(
                "By the rule {rule} alone, {cells} is a bomb.",
                "By the rule {rule} alone, {cells} are bombs.",
                count,
                **values,
            )
        case Ground.FULL, True:
            return plural(
                "{clue} needs no more bombs, so {cells} is safe.",
                "{clue} needs no more bombs, so {cells} are safe.",
                count,
                **values,
            )
        case Ground.FULL, False:
            return plural(
                "{clue} needs every hidden cell that it counts, so {cells} is a bomb.",
                "{clue} needs every hidden cell that it counts, so {cells} are bombs.",
                count,
                **values,
            )
        case Ground.SUM, True:
            return plural(
                "{clue} can only add up if {cells} is safe.",
                "{clue} can only add up if {cells} are safe.",
                count,
                **values,
            )
        case Ground.SUM, False:
            return plural(
                "{clue} can only add up if {cells} is a bomb.",
                "{clue} can only add up if {cells} are bombs.",
                count,
                **values,
            )
        case Ground.CLUES, True:
            return plural(
                "Put {clues} together, and {cells} is safe.",
                "Put {clues} together, and {cells} are safe.",
                count,
                **values,
            )
        case Ground.CLUES, False:
            return plural(
                "Put {clues} together, and {cells} is a bomb.",
                "Put {clues} together, and {cells} are bombs.",
                count,
                **values,
            )
        case Ground.CLUES_AND_RULE, True:
            return plural(
                "Put {clues} together with the rule {rule}, and {cells} is safe.",
                "Put {clues} together with the rule {rule}, and {cells} are safe.",
                count,
                **values,
            )
        case _:
            return plural(
                "Put {clues} together with the rule {rule}, and {cells} is a bomb.",
                "Put {clues} together with the rule {rule}, and {cells} are bombs.",
                count,
                **values,
            )
