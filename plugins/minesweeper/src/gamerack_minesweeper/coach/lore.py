"""What a player is told about each pattern: what to look for, and what to remember."""

from typing import NamedTuple

from gamerack_minesweeper.board.grid import Grid
from gamerack_minesweeper.solver.explaining.steps import Explanation, Pattern, clues_of


class Lore(NamedTuple):
    label: str
    name: str  # follows "practise"
    sight: str  # follows "look for", or "there was"
    lesson: str  # follows a hint's claim
    by: str  # how a cell was certain; for one number, that number is named instead


LORE = {
    Pattern.FULL: Lore(
        "Full number", "full numbers", "a number that needs all its hidden cells", "", ""
    ),
    Pattern.SATISFIED: Lore(
        "Satisfied number",
        "satisfied numbers",
        "a number that already touches all its bombs",
        "",
        "",
    ),
    Pattern.ONE_ONE: Lore(
        "1-1",
        "the 1-1",
        "a 1-1",
        "a 1-1: one number's bombs are all that the other needs.",
        "by a 1-1",
    ),
    Pattern.ONE_TWO: Lore(
        "1-2",
        "the 1-2",
        "a 1-2",
        "a 1-2: the greater number needs every cell that it does not share.",
        "by a 1-2",
    ),
    Pattern.ONE_TWO_ONE: Lore(
        "1-2-1",
        "the 1-2-1",
        "a 1-2-1",
        "a 1-2-1: along a wall, its bombs always face the 1s.",
        "by a 1-2-1",
    ),
    Pattern.ONE_TWO_TWO_ONE: Lore(
        "1-2-2-1",
        "the 1-2-2-1",
        "a 1-2-2-1",
        "a 1-2-2-1: along a wall, its bombs always face the 2s.",
        "by a 1-2-2-1",
    ),
    Pattern.CHAIN: Lore(
        "Chain",
        "chains",
        "a chain of numbers that share cells",
        "a chain: each number tells the next something.",
        "by a chain of numbers",
    ),
    Pattern.COUNT: Lore(
        "Bomb total",
        "the bomb total",
        "a count of the bombs left",
        "a count: the board has only so many bombs left.",
        "by the bomb total",
    ),
}
_SHAPES = (Pattern.ONE_ONE, Pattern.ONE_TWO, Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE)


def lesson(explanation: Explanation) -> str:
    """A sentence that names the pattern, or nothing for one number alone."""
    pattern = explanation.pattern
    needs = "-".join(
        str(need) for need in sorted(one.need for one in clues_of(explanation.hardest))
    )
    alike = pattern in (Pattern.ONE_ONE, Pattern.ONE_TWO) and needs != pattern
    return (
        LORE[pattern].lesson and f"{'It works like' if alike else 'It is'} {LORE[pattern].lesson}"
    )


def grounds(grid: Grid, explanation: Explanation) -> str:
    """Follows "certainly safe"."""
    by = LORE[explanation.pattern].by
    if by:
        return by
    clue = explanation.arguments[-1][-1].clues[0]
    return f"as the {clue.value} at {grid.name(clue.number)} showed"


def sight(explanation: Explanation) -> str:
    hidden = explanation.pattern in _SHAPES and any(
        one.counted for one in clues_of(explanation.hardest)
    )
    return LORE[explanation.pattern].sight + (", once known bombs are counted" if hidden else "")
