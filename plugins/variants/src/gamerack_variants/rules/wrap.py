"""Opposite edges touch, for the numbers alone."""

from gamerack_variants.language import tr
from gamerack_variants.rules.rule import Kind, Rule
from gamerack_variants.shape import AROUND

RULE = Rule(
    key="wrap",
    kind=Kind.NEIGHBOURHOOD,
    name=tr("Wraparound"),
    sentence=tr(
        "A number counts the bombs in the eight cells around it, and sees across the edge to the "
        "far side."
    ),
    example="*,2,0+,2/3,4,2,3/*,*,*,3/*,5,2,4",
    neighbours=lambda shape, cell: shape.near(cell, AROUND, wraps=True),
)
