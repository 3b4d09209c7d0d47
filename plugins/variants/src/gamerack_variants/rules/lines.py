"""Counts in the margins."""

from gamerack_variants.language import tr
from gamerack_variants.rules.rule import Kind, Rule

RULE = Rule(
    key="lines",
    kind=Kind.BOMBS,
    name=tr("Lines"),
    sentence=tr("The margin gives the number of bombs in each row and each column."),
    example="2,*,2,1/*,4+,4+,*/3,*,*,2/2,*,3,1",
    has_margins=True,
    density=0.38,
)
