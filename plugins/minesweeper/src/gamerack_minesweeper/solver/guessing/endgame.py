"""Play perfectly where few layouts are left.

With every layout listed, a state of the game is the set of those that still fit, held as the bits
of an integer. Revealing a cell drops the layouts with a bomb there and splits the others by the
number shown. The best guess is the one that goes on to win in the most layouts. A cell that is safe
and splits the set costs nothing, so it is taken without trying others; a cell that splits nothing
is never tried; and no guess can win more layouts than it survives, which ends most branches early.

A walled-in region with a fixed number of bombs can neither learn from the rest of the board nor
teach it anything, so it is an endgame of its own at any stage.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb

from gamerack_minesweeper.board.grid import Cell, cells_of, mask_of
from gamerack_minesweeper.solver.guessing.lookahead import Cells, Lookahead
from gamerack_minesweeper.solver.odds.layouts import Region, fold
from gamerack_minesweeper.solver.odds.sweep import Budget, TooHardError

MOST_LAYOUTS = 600
_SEARCH_STEPS = 300_000
_MOST_CELLS = 80

# A cell, the layouts in which it is safe, and those split by the number that it shows.
_Choice = tuple[int, int, list[int]]


def endgame_cell(ahead: Lookahead, rival: Cell | None = None) -> Cell | None:
    """Return a guess that wins as often as any, or None if there are too many layouts to search.

    Given a `rival`, it may stop at any cell that beats that one.
    """
    budget = Budget(_SEARCH_STEPS, ahead.check)
    for cells, regions, free, spare in _endgames(ahead):
        if len(cells) > _MOST_CELLS:
            continue
        spread = sum(len(region.counts) - 1 for region in regions)
        fills = [
            comb(len(free), spare - used) if used <= spare else 0 for used in range(spread + 1)
        ]
        if fold(fills, regions, ahead.check)[0] > MOST_LAYOUTS:
            continue
        if rival is not None and rival not in cells:
            return cells[0]
        layouts = _layouts(regions, free, spare, fills, ahead)
        choices = _choices(ahead, cells, layouts)
        try:
            return _Endgame(budget).best((1 << len(layouts)) - 1, choices, rival)[1]
        except TooHardError:
            break
    return None


def _endgames(ahead: Lookahead) -> Iterator[tuple[Cells, list[Region], Cells, int]]:
    """Yield the cells, regions, free cells and spare bombs of each part that stands alone."""
    for region in ahead.regions:
        ahead.check()
        if len(region.counts) == 1:
            cells = tuple(region.cells)
            mask = mask_of(cells)
            if ahead.position.grid.grow(mask) & ahead.unknown == mask:
                yield cells, [region], (), 0
    yield tuple(cells_of(ahead.unknown)), ahead.regions, tuple(cells_of(ahead.free)), ahead.spare


def _layouts(
    regions: list[Region], free: Cells, spare: int, fills: list[int], ahead: Lookahead
) -> list[Cells]:
    """Return every layout, as its bombs. No partial layout is made that cannot be completed."""
    partial: list[tuple[int, Cells]] = [(0, ())]
    for index, region in enumerate(regions):
        completions = fold(fills, regions[index + 1 :], ahead.check)
        partial = [
            (used + extra, bombs + more)
            for used, bombs in partial
            for extra in range(len(region.counts))
            if completions[used + extra]
            for more in _region_layouts(region, extra)
        ]
    return [bombs + more for used, bombs in partial for more in combinations(free, spare - used)]


def _region_layouts(region: Region, extra: int) -> list[Cells]:
    paths: dict[int, list[Cells]] = {extra: [()]}
    for cells, links, _ in reversed(region.sweep.layers):
        longer: dict[int, list[Cells]] = {}
        for source, bombs, target in links:
            if target in paths:
                longer.setdefault(source, []).extend(
                    path + more for more in combinations(cells, bombs) for path in paths[target]
                )
        paths = longer
    return paths.get(0, [])


def _choices(ahead: Lookahead, cells: Cells, layouts: list[Cells]) -> list[_Choice]:
    bombed = dict.fromkeys(cells, 0)
    for index, layout in enumerate(layouts):
        bit = 1 << index
        for cell in layout:
            bombed[cell] |= bit
    choices = []
    for cell in sorted(cells):
        safe = (1 << len(layouts)) - 1 ^ bombed[cell]
        showing = [safe]
        for neighbour in ahead.around(cell):
            bomb = bombed[neighbour]
            showing = [
                same & ~bomb | fewer & bomb
                for same, fewer in zip([*showing, 0], [0, *showing], strict=True)
            ]
        choices.append((cell, safe, [part for part in showing if part]))
    return choices


class _Endgame:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._wins: dict[int, int] = {}

    def best(
        self, layouts: int, choices: list[_Choice], rival: Cell | None = None
    ) -> tuple[int, int]:
        """Work out how many of `layouts` the best play wins, and the cell that it starts with."""
        self._budget.spend(len(choices))
        telling = []
        for choice in choices:
            safe = choice[1] & layouts
            if not safe:
                continue
            for part in choice[2]:
                if shown := part & safe:
                    break
            if shown == safe:  # it can show only one number
                continue
            if safe == layouts:
                return sum([self._won(part & safe, choices) for part in choice[2]]), choice[0]
            telling.append((-safe.bit_count(), choice))
        if not telling:  # nothing more can be learnt, so the game is won in one layout only
            return 1, max(choices, key=lambda choice: (choice[1] & layouts).bit_count())[0]
        telling.sort()
        choices = [choice for _, choice in telling]
        most, best = 0, choices[0][0]
        # No guess wins more layouts than it survives, and one that tells nothing is never chosen.
        to_beat = -sum([count for count, one in telling if one[0] == rival])
        for survived, (cell, _, showing) in telling:
            hope = -survived
            if hope <= most or (rival is not None and to_beat <= most):
                break
            for part in showing:
                part &= layouts
                hope -= part.bit_count() - self._won(part, choices)
                if hope <= most:
                    break
            else:
                most, best = hope, cell
        return most, best

    def _won(self, layouts: int, choices: list[_Choice]) -> int:
        if not layouts & layouts - 1:
            return 1 if layouts else 0
        if layouts not in self._wins:
            self._wins[layouts] = self.best(layouts, choices)[0]
        return self._wins[layouts]
