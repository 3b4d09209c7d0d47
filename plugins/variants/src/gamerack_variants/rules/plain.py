"""Minesweeper's own neighbours."""

from gamerack_variants.language import tr
from gamerack_variants.rules.rule import Kind, Rule
from gamerack_variants.shape import AROUND

RULE = Rule(
    key="plain",
    kind=Kind.NEIGHBOURHOOD,
    name=tr("Plain"),
    sentence=tr("A number counts the bombs in the eight cells around it."),
    example="*,*,*,1/*,4,2,1/1,2,1+,1/0+,1,*,1",
    neighbours=lambda shape, cell: shape.near(cell, AROUND),
)
