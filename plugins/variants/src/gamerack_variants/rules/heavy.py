"""A chequered board, with A1 light."""

from gamerack_variants.language import tr
from gamerack_variants.rules.rule import Kind, Rule
from gamerack_variants.shape import Shape, mask


def dark(shape: Shape) -> int:
    return mask(cell for cell in range(shape.area) if sum(shape.place(cell)) % 2)


RULE = Rule(
    key="heavy",
    kind=Kind.NUMBERS,
    name=tr("Heavy"),
    sentence=tr("In a number, a bomb on a dark cell counts as two."),
    example="*,*,3+,1+/5,5,7,*/2,*,5,*/2,2,4,2",
    doubled=dark,
)
