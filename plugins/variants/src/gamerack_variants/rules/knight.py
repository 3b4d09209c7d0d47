"""A chess knight's neighbours."""

from gamerack_variants.language import tr
from gamerack_variants.rules.rule import Kind, Rule

_LEAPS = [(y, x) for y in range(-2, 3) for x in range(-2, 3) if abs(y * x) == 2]

RULE = Rule(
    key="knight",
    kind=Kind.NEIGHBOURHOOD,
    name=tr("Knight"),
    sentence=tr(
        "A number counts the bombs a knight's move away: two cells one way, and one to the side."
    ),
    example="*,*,*,1/1,*,2,1/1,3,1,2/1,0+,1+,*",
    neighbours=lambda shape, cell: shape.near(cell, _LEAPS),
)
