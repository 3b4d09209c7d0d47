"""No 2x2 square is without a bomb."""

from gamerack_variants.language import tr
from gamerack_variants.rules.rule import Clause, Kind, Rule

_SQUARE = [(0, 0), (0, 1), (1, 0), (1, 1)]

RULE = Rule(
    key="quad",
    kind=Kind.BOMBS,
    name=tr("Squares"),
    sentence=tr("Every 2x2 square has at least one bomb."),
    example="1,3,*,*/1+,*,*,4/2,3,4,*/1,*,2,1",
    clauses=lambda shape: (Clause(bombs=cells) for cells in shape.everywhere(_SQUARE)),
    why_a_bomb=tr("Otherwise a square would have no bomb."),
    density=0.37,
)
