"""Numbers that are always off by one."""

from gamerack_variants.language import tr
from gamerack_variants.rules.rule import Kind, Rule

RULE = Rule(
    key="liar",
    kind=Kind.NUMBERS,
    name=tr("Liar"),
    sentence=tr("Every number is one more or one less than the truth."),
    example="2,3,*,3+/*,1,1+,*/0,3,4,4/1,0,*,*",
    errors=(-1, 1),
)
