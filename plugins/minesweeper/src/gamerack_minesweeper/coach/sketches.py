"""Turn an explanation into pages: a sentence and a picture for each step.

Where colours can be seen, words such as "the orange 1" point at the picture in place of
coordinates.
"""

from collections.abc import Mapping
from typing import NamedTuple

from gamerack.api import Step
from gamerack_minesweeper.board.grid import Cell, Grid, has
from gamerack_minesweeper.coach.overlays import Shade, Sketch
from gamerack_minesweeper.language import plural, tr
from gamerack_minesweeper.solver.explaining.steps import (
    ONE_NUMBER,
    Explanation,
    Inference,
    Reason,
    clues_of,
)
from gamerack_minesweeper.solver.explaining.wording import tell
from gamerack_minesweeper.solver.reasoning.reasoner import NO_CELLS, Clue

_MOST_OVERLAID = 2  # more numbers' stripes on the same cells would make a tartan
_MOST_STRIPED = 6
_SMALL_FIGURE = tr("A small figure shows what a number still needs.")


def overview(explanation: Explanation, base: Sketch) -> Sketch:
    """Draw a proof's key numbers, and all that it decides, on top of `base`."""
    colours = _colours(explanation)
    shades = [_shade_of(clue, colours[clue.number]) for clue in _key_numbers(explanation)]
    return base._replace(shades=_legible(shades), safe=explanation.safe, bombs=explanation.bombs)


def with_last_step(explanation: Explanation, sketch: Sketch) -> Sketch:
    """Colour the numbers that end a proof too, as its hardest part may be far from its cell."""
    colours, drawn = _colours(explanation), {one.number for one in sketch.shades}
    numbers = (one.number for one in explanation.steps[-1].clues if one.number not in drawn)
    return sketch._replace(
        shades=(*sketch.shades, *(Shade(NO_CELLS, one, colours[one]) for one in numbers))
    )


def pages(
    grid: Grid, explanation: Explanation, base: Sketch, by_colour: bool = False
) -> list[Step]:
    """Make a page of each step. With `by_colour`, its words point at what is drawn."""
    colours, made = _colours(explanation), []
    safe = bombs = NO_CELLS
    colour = 0  # of the number that a chain last passed
    has_had_figures = False
    for step in explanation.steps:
        sketch = _sketch(step, colour, colours, base._replace(known_safe=safe, known_bombs=bombs))
        spoken = tell(grid, step)
        ticked = any(has(grid.neighbours(one.number), cell) for one in step.clues for cell in safe)
        text = (by_colour and _tell_by_colour(step, colours, ticked)) or spoken
        if by_colour and not has_had_figures and any(one.need for one in sketch.shades):
            has_had_figures = True  # a mark is explained where it is first drawn
            text = f"{text} {_SMALL_FIGURE}"
        made.append(Step(text=text, overlay=sketch, spoken=spoken))
        if not step.supposed:
            safe, bombs = safe | step.safe, bombs | step.bombs
        colour = colours[step.clues[0].number] if step.clues else colour
    return made


def _legible(shades: list[Shade]) -> tuple[Shade, ...]:
    """Leave out the stripes where they would be a blur. The numbers keep their colours."""
    cells = [cell for shade in shades for cell in shade.cells]
    if len(shades) <= (_MOST_STRIPED if len(cells) == len(set(cells)) else _MOST_OVERLAID):
        return tuple(shades)
    return tuple(shade._replace(cells=NO_CELLS) for shade in shades)


def _key_numbers(explanation: Explanation) -> list[Clue]:
    """List those of the hardest pattern; or where each step takes one number, the last."""
    is_plain = explanation.pattern in ONE_NUMBER
    return clues_of(explanation.arguments[-1] if is_plain else explanation.hardest)


def _colours(explanation: Explanation) -> dict[Cell, int]:
    """Give each number a colour. Those of one argument differ, as far as the colours go."""
    key = [clue.number for clue in _key_numbers(explanation)]
    others = [clue.number for step in explanation.steps for clue in step.clues]
    return {number: place for place, number in enumerate(dict.fromkeys([*key, *others]))}


def _shade_of(clue: Clue, colour: int) -> Shade:
    need = clue.need if clue.counted and clue.need > 0 else None
    return Shade(clue.cells, clue.number, colour, need)


def _sketch(step: Inference, carried: int, colours: dict[Cell, int], base: Sketch) -> Sketch:
    clues = step.clues or (step.earlier if step.total else ())
    shades = [_shade_of(clue, colours[clue.number]) for clue in clues]
    if step.before:
        shades.insert(0, Shade(step.before.cells, None, carried))
    sketch = base._replace(shades=_legible(shades))
    if step.supposed:
        # A clash overturns its own supposition, so that is what there is to see.
        safe, bombs = (
            (NO_CELLS, NO_CELLS) if step.reason is Reason.CLASH else (step.safe, step.bombs)
        )
        return sketch._replace(
            supposed_safe=step.supposed_safe | safe, supposed_bombs=step.supposed_bombs | bombs
        )
    if step.after and not step.decides and not step.total:
        return sketch._replace(
            group=step.after.cells, group_holds=holds_sign(step.after.low, step.after.high)
        )
    return sketch._replace(
        safe=step.safe,
        bombs=step.bombs,
        supposed_safe=step.supposed_safe - step.decides,
        supposed_bombs=step.supposed_bombs - step.decides,
    )


def holds_sign(low: int, high: int) -> str:
    """Write how many bombs a group holds: exactly, at least, or at most."""
    if low == high:
        return str(low)
    return f"\N{GREATER-THAN OR EQUAL TO}{low}" if low else f"\N{LESS-THAN OR EQUAL TO}{high}"


class NounPhrase(NamedTuple):
    """What a number on the board is called."""

    within: str  # a sentence
    first: str  # at the start of one


def name_by_colour(colour: int, value: int) -> NounPhrase:
    named = (  # in the order of the board's colours
        NounPhrase(
            # Translators: a number on the board, in its dictionary form. {value} is its digit.
            tr("the orange {value}", value=value),
            # Translators: the same as "the orange {value}", at the start of a sentence.
            tr("The orange {value}", value=value),
        ),
        NounPhrase(
            # Translators: a number on the board, in its dictionary form. {value} is its digit.
            tr("the purple {value}", value=value),
            # Translators: the same as "the purple {value}", at the start of a sentence.
            tr("The purple {value}", value=value),
        ),
        NounPhrase(
            # Translators: a number on the board, in its dictionary form. {value} is its digit.
            tr("the teal {value}", value=value),
            # Translators: the same as "the teal {value}", at the start of a sentence.
            tr("The teal {value}", value=value),
        ),
        NounPhrase(
            # Translators: a number on the board, in its dictionary form. {value} is its digit.
            tr("the grey {value}", value=value),
            # Translators: the same as "the grey {value}", at the start of a sentence.
            tr("The grey {value}", value=value),
        ),
    )
    return named[colour % len(named)]


def name_by_place(cell: str, value: int) -> NounPhrase:
    return NounPhrase(
        # Translators: a number on the board, in its dictionary form, such as "the 1 at B2".
        tr("the {value} at {cell}", value=value, cell=cell),
        # Translators: the same as "the {value} at {cell}", at the start of a sentence.
        tr("The {value} at {cell}", value=value, cell=cell),
    )


def _tell_by_colour(step: Inference, colours: Mapping[Cell, int], has_ticks: bool) -> str:
    """Tell a step of a proof. Empty if it is of a kind that needs coordinates."""

    def numbers() -> dict[str, str]:
        values: dict[str, str] = {}
        for letter, clue in zip("ab", step.clues, strict=False):
            values[letter], values[letter.upper()] = name_by_colour(
                colours[clue.number], clue.value
            )
        return values

    match None if step.supposed else step.reason:
        case Reason.FULL if has_ticks:
            # Translators: {A} is such as "The orange 1". It cannot be inflected.
            return tr(
                "A ticked cell has no bomb. {A} needs all its other hidden cells, "
                "so each cell marked red is a bomb.",
                **numbers(),
            )
        case Reason.FULL:
            # Translators: {A} is such as "The orange 1". It cannot be inflected, so build the
            # sentence around it.
            return tr(
                "{A} has just enough hidden cells for its bombs. "
                "So each cell marked red is a bomb.",
                **numbers(),
            )
        case Reason.SATISFIED:
            # Translators: {A} is such as "The orange 1". It cannot be inflected, so build the
            # sentence around it.
            return tr(
                "{A} already touches all its bombs. So each ticked cell is safe.", **numbers()
            )
        case Reason.INSIDE:
            # Translators: {a} and {B} are such as "the orange 1" and "The purple 2". They cannot be
            # inflected, so build the sentence around them.
            return plural(
                "{B} needs a bomb in the cross-hatched cells. Wherever it is, it satisfies {a} "
                "too. So each ticked cell is safe.",
                "{B} needs {count} bombs in the cross-hatched cells. Wherever they are, they "
                "satisfy {a} too. So each ticked cell is safe.",
                step.clues[1].need,
                **numbers(),
            )
        case Reason.EXCESS:
            # Translators: {A} and {b} are such as "The orange 2" and "the purple 1". They cannot be
            # inflected, so build the sentence around them.
            return tr(
                "{A} needs more bombs than {b} allows in the cells that they share. "
                "So each cell marked red is a bomb.",
                **numbers(),
            )
        case Reason.REDUCED:
            return tr("Subtract the known bombs from the coloured numbers.")
        case Reason.WALL_DONE:
            return tr(
                "Those two bombs satisfy all the coloured numbers. So each ticked cell is safe."
            )
    return ""
