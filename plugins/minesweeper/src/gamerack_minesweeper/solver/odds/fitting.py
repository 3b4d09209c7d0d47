"""Find out whether any layout fits a position that is too hard to count.

The totals that the counted regions and the free cells can hold are known exactly. The other regions
are filled by local search: take a number that is wrong, and flip the cell beside it that gains
most. Each number, and the total, bids more for a bomb while it lacks one, and less while it has too
many, which leads the search out of dead ends. It can find a layout, but not prove that none exists.
"""

from collections.abc import Sequence
from random import Random

from gamerack_minesweeper.board.grid import Cell, cells_of
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.solver.odds.frontier import Box, Check, Frontier, boxes_by_number
from gamerack_minesweeper.solver.odds.layouts import CountedRegion, spare_bombs, total_fault

_FLIPS, _FLIPS_PER_BOX = 100_000, 20
_RAISE = 0.3  # of a bid, where mending a number gains 1
_SAMPLE = 8  # cells to choose from, when only the total is wrong


def layout_fits(
    position: Position, frontier: Frontier, regions: list[CountedRegion], check: Check
) -> bool:
    """Return whether a layout is known to fit, given the `regions` that could be counted.

    Raises ImpossibleError if they are all the regions, and none does.
    """
    extras = (2 << frontier.free.bit_count()) - 1  # a bit for each count beyond their fewest
    for region in regions:
        check()
        before, extras = extras, 0
        for extra, ways in enumerate(region.counts):
            extras |= before << extra if ways else 0
    spare = spare_bombs(position, frontier, regions)
    totals = [spare - extra for extra in cells_of(extras)]
    counted = {cell for region in regions for cell in region.cells}
    if boxes := [box for one in frontier.regions for box in one if box.cells[0] not in counted]:
        return bombs_for(boxes, frontier.needs, totals, check) is not None
    if 0 not in totals:
        fewest = position.bomb_total - spare
        raise total_fault(position, fewest, fewest + extras.bit_length() - 1)
    return True


def bombs_for(
    boxes: list[Box], needs: dict[int, int], totals: Sequence[int], check: Check
) -> set[Cell] | None:
    """Search for bombs that give each number what it needs, and come to one of `totals`."""
    numbers_at = {cell: box.numbers for box in boxes for cell in box.cells}
    around = {
        number: [cell for box in near for cell in box.cells]
        for number, near in boxes_by_number(boxes).items()
    }
    cells, allowed, middle = list(numbers_at), set(totals), totals[len(totals) // 2]
    lacks, bids = {number: needs[number] for number in around}, dict.fromkeys(around, 0.0)
    bombs, suspects, total_bid, last = set[Cell](), list(around), 0.0, None
    random = Random(0).random  # so that a position always gets the same answer

    def gain(cell: Cell) -> float:
        found = random() + change * total_bid
        for number in numbers_at[cell]:
            found += change * bids[number] + (1 if change * lacks[number] > 0 else -1)
        return found

    for _ in range(_FLIPS + _FLIPS_PER_BOX * len(boxes)):
        check()
        change = 0 if len(bombs) in allowed else 1 if len(bombs) < middle else -1
        total_bid += change * _RAISE / len(cells)
        while suspects and not lacks[suspects[at := int(random() * len(suspects))]]:
            suspects[at] = suspects[-1]
            suspects.pop()
        if suspects:
            number = suspects[at]
            change, choices = 1 if lacks[number] > 0 else -1, around[number]
            bids[number] += change * _RAISE
        elif change:
            choices = [cells[int(random() * len(cells))] for _ in range(_SAMPLE)]
        else:
            return bombs
        flippable = [cell for cell in choices if (cell in bombs) == (change < 0) and cell != last]
        if (last := max(flippable, key=gain, default=None)) is not None:
            bombs ^= {last}
            for number in numbers_at[last]:
                if not lacks[number]:
                    suspects.append(number)
                lacks[number] -= change
    return None
