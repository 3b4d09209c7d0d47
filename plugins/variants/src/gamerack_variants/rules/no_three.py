"""No three bombs in a line."""

from gamerack_variants.language import tr
from gamerack_variants.rules.rule import Clause, Kind, Rule

_LINES = [[(0, 0), (y, x), (2 * y, 2 * x)] for y, x in ((0, 1), (1, 0), (1, 1), (1, -1))]

RULE = Rule(
    key="no-three",
    kind=Kind.BOMBS,
    name=tr("No three"),
    sentence=tr("No three bombs stand next to each other in a row, a column or a diagonal."),
    example="*,4+,*,2/*,5+,*,2/2,*,3,2/1,1,2,*",
    clauses=lambda shape: (
        Clause(safe=cells) for line in _LINES for cells in shape.everywhere(line)
    ),
    why_safe=tr("A bomb there would make three in a line."),
    density=0.36,
)
