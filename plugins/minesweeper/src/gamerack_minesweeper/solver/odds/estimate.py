"""Estimate the odds of a position that is too hard to count.

Every unsettled cell starts at the board's density. Each number in turn, and then the bomb total,
scales the odds of its cells until they add up to what it needs; a few rounds of that come close
enough to play by. Regions that were counted keep their counts, with each extra bomb weighed by
the density found. What they prove holds whatever the bomb total, so it is still proof.
"""

from math import fsum

from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.solver.odds.frontier import Check, Frontier, Share, boxes_by_number
from gamerack_minesweeper.solver.odds.layouts import (
    CountedRegion,
    spare_bombs,
    spread_of,
    total_fault,
)

_ROUNDS = 8
_SCALE = 1024  # estimates are given in these parts, and never as none or all


def estimate(
    position: Position, frontier: Frontier, regions: list[CountedRegion], check: Check
) -> list[Share]:
    """Return a share for every unsettled cell, given the `regions` that could be counted."""
    counted = {cell for region in regions for cell in region.cells}
    unknown = position.hidden & ~(frontier.safe | frontier.bombs)
    others = [cell for cell in cells_of(unknown) if cell not in counted]
    spare = spare_bombs(position, frontier, regions)
    room = spread_of(regions) + len(others)
    if not 0 <= spare <= room:
        fewest = position.bomb_total - spare
        raise total_fault(position, fewest, fewest + room)

    chances, density = _fit(position, frontier, unknown, check)
    shares = [Share((cell,), _parts(chances[cell]), _SCALE) for cell in others]
    for region in regions:
        shares += region.shares(weights_at(density, region), check)
    return shares


def weights_at(density: float, region: CountedRegion) -> list[int]:
    """Weigh each of a region's bomb counts, where the rest of the board is large and this dense."""
    bomb, spread = _parts(density), len(region.counts) - 1
    return [bomb**extra * (_SCALE - bomb) ** (spread - extra) for extra in range(spread + 1)]


def _fit(
    position: Position, frontier: Frontier, unknown: int, check: Check
) -> tuple[dict[int, float], float]:
    """Return the chance of each unsettled cell, and that of a cell which no number touches."""
    bombs = position.bomb_total - frontier.bombs.bit_count()
    everywhere = list(cells_of(unknown))
    density = bombs / len(everywhere)
    chances = dict.fromkeys(everywhere, density)
    groups = []
    for region in frontier.regions:
        for number, boxes in boxes_by_number(region).items():
            check()
            groups.append(([cell for box in boxes for cell in box.cells], frontier.needs[number]))
    for _ in range(_ROUNDS):
        factor = _scale(chances, everywhere, bombs)
        density = density * factor / (1 - density + density * factor)
        for cells, need in groups:
            check()
            _scale(chances, cells, need)
    return chances, density


def _scale(chances: dict[int, float], cells: list[int], need: int) -> float:
    """Multiply the odds of `cells` by one factor, to bring their sum near `need`; return it."""
    held = fsum([chances[cell] for cell in cells])  # `sum` rounds differently from Python 3.12 on
    size, tiny = len(cells), 1 / _SCALE
    factor = (need + tiny) * (size - held + tiny) / ((held + tiny) * (size - need + tiny))
    for cell in cells:
        chance = chances[cell]
        chances[cell] = chance * factor / (1 - chance + chance * factor)
    return factor


def _parts(chance: float) -> int:
    return min(max(round(chance * _SCALE), 1), _SCALE - 1)
