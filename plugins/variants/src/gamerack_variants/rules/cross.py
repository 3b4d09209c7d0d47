"""Neighbours in four straight arms."""

from gamerack_variants.language import tr
from gamerack_variants.rules.rule import Kind, Rule

_ARMS = [offset for far in (-2, -1, 1, 2) for offset in ((far, 0), (0, far))]

RULE = Rule(
    key="cross",
    kind=Kind.NEIGHBOURHOOD,
    name=tr("Cross"),
    sentence=tr(
        "A number counts the bombs up to two cells above it, below it, and to its left and right."
    ),
    example="*,*,2,2/1,3,0+,1/2,*,2,*/1,*,1,2",
    neighbours=lambda shape, cell: shape.near(cell, _ARMS),
)
