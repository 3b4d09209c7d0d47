"""All the bombs in one group."""

from gamerack_variants.language import tr
from gamerack_variants.rules.rule import Clause, Island, Kind, Rule
from gamerack_variants.shape import each


def broken(touching: list[int], layout: int) -> list[Clause]:
    """For each group that stands apart: if bombs are in it and beyond it, one is between them."""
    clauses, left = [], layout
    while left:
        first = left & -left
        around = _spread(touching, first, layout)
        left &= ~around
        if beyond := layout & ~around:
            far = beyond & -beyond
            between = around & _spread(touching, far, ~around)
            clauses.append(Clause(bombs=between, safe=first | far))
    return clauses


def island(touching: list[int], safe: int, bombs: int) -> Island:
    """Find the smallest part of the board whose bombs are cut off from the others, if any is."""
    parts, left = [], bombs
    while left:
        parts.append(_spread(touching, left & -left, ~safe))
        left &= ~parts[-1]
    part = min(parts, key=int.bit_count) if parts[1:] else 0
    return Island(part & bombs, part & safe)


def _spread(touching: list[int], start: int, through: int) -> int:
    """Give the cells that are joined to one through some others, and those that touch them."""
    reached = fresh = start
    while fresh:
        before = reached
        for cell in each(fresh):
            reached |= touching[cell]
        fresh = reached & through & ~before
    return reached


RULE = Rule(
    key="connected",
    kind=Kind.BOMBS,
    name=tr("Connected"),
    sentence=tr("All the bombs form one group, touching by sides or corners."),
    example="*,3,3,2/3,*,*,*/2,*,5,*/1,1+,?,1+",
    broken=broken,
    island=island,
    why_safe=tr("A bomb there would leave the bombs in two groups."),
    density=0.39,
)
