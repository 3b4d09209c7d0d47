"""What a player is told about each pattern: what to look for, and what to remember."""

from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell, Grid
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.solver.explaining.steps import Explanation, Pattern, clues_of


class PatternWords(NamedTuple):
    label: str
    name: str  # follows "practise"


SHAPES = (Pattern.ONE_ONE, Pattern.ONE_TWO, Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE)
PATTERN_WORDS = {
    Pattern.FULL: PatternWords(
        # Translators: a pattern: a number that needs all its hidden cells. Uninflected.
        tr("Full number (all bombs)"),
        # Translators: a pattern's name within several sentences, so it must stand uninflected.
        tr("full numbers"),
    ),
    Pattern.SATISFIED: PatternWords(
        # Translators: a pattern: a number that touches all its bombs. It must stand uninflected.
        tr("Satisfied number (the rest is safe)"),
        # Translators: a pattern's name within several sentences, so it must stand uninflected.
        tr("satisfied numbers"),
    ),
    # Translators: a pattern's name, such as "the 1-2-1". It is put into several sentences, such
    # as "Practise the 1-2-1", so it must stand uninflected.
    **{one: PatternWords(one.value, tr("the {shape}", shape=one.value)) for one in SHAPES},
    Pattern.CHAIN: PatternWords(
        # Translators: a pattern: reasoning along several numbers. It must stand uninflected.
        tr("Chain"),
        # Translators: a pattern's name within several sentences, so it must stand uninflected.
        tr("chains"),
    ),
    Pattern.COUNT: PatternWords(
        # Translators: a pattern: reasoning from the bombs that are left. It must stand uninflected.
        tr("Bomb total"),
        # Translators: a pattern's name within several sentences, so it must stand uninflected.
        tr("the bomb total"),
    ),
}
_LESSONS = {
    # Translators: "It" is the reasoning that the hint rests on.
    Pattern.ONE_ONE: tr("It is a 1-1: one number's bombs are all that the other needs."),
    Pattern.ONE_TWO: tr("It is a 1-2: the greater number needs every cell that it does not share."),
    Pattern.ONE_TWO_ONE: tr("It is a 1-2-1: in a straight row, its bombs face the 1s."),
    Pattern.ONE_TWO_TWO_ONE: tr("It is a 1-2-2-1: in a straight row, its bombs face the 2s."),
    Pattern.CHAIN: tr("It is a chain: each number tells the next something."),
    Pattern.COUNT: tr("It comes from counting: the board has only so many bombs left."),
}
_LESSONS_BY_LIKENESS = {
    Pattern.ONE_ONE: tr("It works like a 1-1: one number's bombs are all that the other needs."),
    Pattern.ONE_TWO: tr(
        "It works like a 1-2: the greater number needs every cell that it does not share."
    ),
}


def lesson(explanation: Explanation) -> str:
    """Return a sentence that names the pattern, or nothing for one number alone."""
    pattern = explanation.pattern
    if pattern in SHAPES and explanation.hardest != explanation.arguments[-1]:
        # Translators: {shape} is a pattern, such as 1-2-1.
        return tr("The key is a {shape}, and more steps lead on from it.", shape=pattern.value)
    needs = "-".join(
        str(need) for need in sorted(one.need for one in clues_of(explanation.hardest))
    )
    if pattern in _LESSONS_BY_LIKENESS and (needs != pattern or is_in_disguise(explanation)):
        return _LESSONS_BY_LIKENESS[pattern]
    if is_in_disguise(explanation):
        # Translators: {shape} is a pattern, such as 1-2-1.
        return tr("It is a {shape}, once the known bombs are taken away.", shape=pattern.value)
    return _LESSONS.get(pattern, "")


def where_to_look(grid: Grid, explanation: Explanation, is_known: bool) -> str:
    """Say where to look. A shape is named only if it `is_known` to the player."""
    pattern, cell = explanation.pattern, _middle(grid, explanation)
    if pattern is Pattern.COUNT:
        return tr("Count the bombs that are left.")
    if pattern is Pattern.FULL:
        return tr("Look near {cell} for a number that needs all its hidden cells.", cell=cell)
    if pattern is Pattern.SATISFIED and explanation.bombs:
        return tr(
            "Near {cell}, first find a cell that must be a bomb. "
            "Then find a number that has all its bombs.",
            cell=cell,
        )
    if pattern is Pattern.SATISFIED:
        return tr("Look near {cell} for a number that already touches all its bombs.", cell=cell)
    if pattern is Pattern.CHAIN:
        return tr("Look near {cell} for a chain of numbers that share cells.", cell=cell)
    if not is_known:
        return tr(
            "Near {cell}, compare numbers that share hidden cells. "
            "Where can the bombs go, so that every number is right?",
            cell=cell,
        )
    if is_in_disguise(explanation):
        # Translators: {shape} is a pattern, such as 1-2-1.
        return tr(
            "Look near {cell} for a {shape}, once known bombs are counted.",
            cell=cell,
            shape=pattern.value,
        )
    # Translators: {shape} is a pattern, such as 1-2-1.
    return tr("Look near {cell} for a {shape}.", cell=cell, shape=pattern.value)


def what_there_was(grid: Grid, explanation: Explanation) -> str:
    """Say what a player who hesitated could have seen."""
    pattern, cell = explanation.pattern, _middle(grid, explanation)
    if pattern is Pattern.COUNT or not cell:
        return tr("Counting the bombs that were left would have shown a move.")
    if pattern is Pattern.FULL:
        return tr("At {cell} there was a number that needs all its hidden cells.", cell=cell)
    if pattern is Pattern.SATISFIED:
        return tr("At {cell} there was a number that already touches all its bombs.", cell=cell)
    if pattern is Pattern.CHAIN:
        return tr("At {cell} there was a chain of numbers that share cells.", cell=cell)
    # Translators: {shape} is a pattern, such as 1-2-1.
    return tr("At {cell} there was a {shape}.", cell=cell, shape=pattern.value)


def was_safe(grid: Grid, cell: Cell, explanation: Explanation) -> str:
    """Say that a cell was certainly safe, and on what grounds."""
    pattern, name = explanation.pattern, grid.name(cell)
    if pattern is Pattern.COUNT:
        return tr("{cell} was certainly safe, by the bomb total.", cell=name)
    if pattern is Pattern.CHAIN:
        return tr("{cell} was certainly safe, by a chain of numbers.", cell=name)
    if is_in_disguise(explanation):
        return tr(
            "{cell} was certainly safe, by a {shape} once the known bombs are taken away.",
            cell=name,
            shape=pattern.value,
        )
    if pattern in SHAPES:
        # Translators: {shape} is the pattern that showed it, such as 1-2-1.
        return tr("{cell} was certainly safe, by a {shape}.", cell=name, shape=pattern.value)
    if len(explanation.steps) > 1:  # that number alone would not show it
        return tr(
            "{cell} was certainly safe, as the {value} at {other_cell} already had its bombs in "
            "other cells.",
            cell=name,
            **last_number(grid, explanation),
        )
    return tr(
        "{cell} was certainly safe, as the {value} at {other_cell} showed.",
        cell=name,
        **last_number(grid, explanation),
    )


def was_a_bomb(grid: Grid, cell: Cell, explanation: Explanation) -> str:
    """Say that a cell was certainly a bomb, and on what grounds."""
    pattern, name = explanation.pattern, grid.name(cell)
    if pattern is Pattern.COUNT:
        return tr("{cell} was certainly a bomb, by the bomb total.", cell=name)
    if pattern is Pattern.CHAIN:
        return tr("{cell} was certainly a bomb, by a chain of numbers.", cell=name)
    if is_in_disguise(explanation):
        return tr(
            "{cell} was certainly a bomb, by a {shape} once the known bombs are taken away.",
            cell=name,
            shape=pattern.value,
        )
    if pattern in SHAPES:
        # Translators: {shape} is the pattern that showed it, such as 1-2-1.
        return tr("{cell} was certainly a bomb, by a {shape}.", cell=name, shape=pattern.value)
    if len(explanation.steps) > 1:  # that number alone would not show it
        return tr(
            "{cell} was certainly a bomb, by steps that end at the {value} at {other_cell}.",
            cell=name,
            **last_number(grid, explanation),
        )
    return tr(
        "{cell} was certainly a bomb, as the {value} at {other_cell} showed.",
        cell=name,
        **last_number(grid, explanation),
    )


def is_in_disguise(explanation: Explanation) -> bool:
    """Say whether a shape's numbers read otherwise on the board, as they touch known bombs."""
    is_a_shape = explanation.pattern in SHAPES
    return is_a_shape and any(one.counted for one in clues_of(explanation.hardest))


def _middle(grid: Grid, explanation: Explanation) -> str:
    """Name the cell of a pattern's middle number. Empty if the bomb total is all that it uses."""
    numbers = sorted(clue.number for clue in clues_of(explanation.hardest))
    return grid.name(numbers[len(numbers) // 2]) if numbers else ""


def last_number(grid: Grid, explanation: Explanation) -> dict[str, object]:
    clue = explanation.arguments[-1][-1].clues[0]
    return {"value": clue.value, "other_cell": grid.name(clue.number)}
