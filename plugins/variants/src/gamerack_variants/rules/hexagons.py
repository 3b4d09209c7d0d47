"""Six neighbours. Rows B, D and so on are shifted right by half a cell."""

from gamerack_variants.language import tr
from gamerack_variants.rules.rule import Kind, Rule
from gamerack_variants.shape import AROUND, Shape


def neighbours(shape: Shape, cell: int) -> int:
    too_far = -1 if shape.place(cell)[0] % 2 else 1
    return shape.near(cell, ((y, x) for y, x in AROUND if not y or x != too_far))


RULE = Rule(
    key="hex",
    kind=Kind.NEIGHBOURHOOD,
    name=tr("Hexagons"),
    sentence=tr("Cells are hexagons, and a number counts the bombs in the six around it."),
    example="*,2+,*,1/1,1,2,1/1,1,2+,*/*,2,*,2+",
    neighbours=neighbours,
    clashes={
        "quad": tr("Hexagons and Squares do not go together, as hexagons make no 2x2 squares."),
        "no-three": tr(
            "Hexagons and No three do not go together, as hexagons have no straight columns."
        ),
        "heavy": tr("Hexagons and Heavy do not go together, as hexagons cannot be chequered."),
    },
)
