"""Counts, lists and chances, as they stand in a sentence."""

from collections.abc import Sequence


def count_bombs(count: int, kind: str = "") -> str:
    """Such as "1 bomb" or "2 more bombs"."""
    return " ".join(filter(None, [str(count), kind, "bomb" if count == 1 else "bombs"]))


def listed(words: Sequence[str], joiner: str = "and") -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def whole_percent(chance: float) -> int:
    """An uncertain cell's chance, which rounding never makes look certain."""
    return min(max(round(100 * chance), 1), 99)


def percent(chance: float, exact: bool = True) -> str:
    return f"{'' if exact else 'about '}{whole_percent(chance)}%"


def chance_of_a_bomb(chance: float, exact: bool = True) -> str:
    figure = whole_percent(chance)
    article = "an" if figure in (8, 11, 18) or figure // 10 == 8 else "a"
    return f"{'' if exact else 'about '}{article} {figure}% chance of a bomb"
