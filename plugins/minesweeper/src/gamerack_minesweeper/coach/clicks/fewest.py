"""Find a shortest way to clear a board, as the clicks to make."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell, Grid
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.coach.clicks.chords import ChordMap, worth_trying
from gamerack_minesweeper.coach.clicks.sweep import Settlement, sweep

_STATES = 200
_STATES_TO_PROVE, _LARGEST_PROVEN = 100_000, 81  # cells
_STATES_IN_A_TILE = 30
_LARGEST_WHOLE = 900  # cells; a larger board is done a tile at a time
_TILE_ACROSS, _TILE_ALONG = 12, 32


class Way(NamedTuple):
    clicks: list[tuple[str, Cell]]  # each a verb and its cell
    is_proven: bool  # no way is shorter


def fewest_clicks(board: Board, check: Callable[[], None] = lambda: None) -> Way:
    chord_map, area = ChordMap(board, check), board.grid.area
    states = _STATES_TO_PROVE if area <= _LARGEST_PROVEN else _STATES
    states = states if area <= _LARGEST_WHOLE else _STATES_IN_A_TILE
    groups, is_proven = _Groups(chord_map), area <= _LARGEST_WHOLE
    for tile in _tiles(board.grid):
        kept = worth_trying(chord_map, (cell for cell in tile if cell in chord_map.chords))
        reveals = {cell: kept[cell] for cell in tile if cell in kept}
        chosen, is_best = sweep(chord_map, reveals, groups.settled(set(reveals)), states, check)
        is_proven &= is_best
        groups.add(chosen)
    return Way(list(_clicks(chord_map, groups.chords)), is_proven)


def _tiles(grid: Grid) -> Iterator[list[Cell]]:
    """Yield each tile's cells, in lines across the board's shorter side."""
    short, long = sorted((grid.width, grid.height))
    across, along = (short, long) if grid.area <= _LARGEST_WHOLE else (_TILE_ACROSS, _TILE_ALONG)
    step, line = (grid.stride, 1) if grid.height == short else (1, grid.stride)
    for top in range(0, short, across):
        for left in range(0, long, along):
            lines, places = (
                range(left, min(left + along, long)),
                range(top, min(top + across, short)),
            )
            yield [at * line + place * step for at in lines for place in places]


class _Groups:
    """The chords that are chosen so far, joined into groups through cells and openings."""

    def __init__(self, chord_map: ChordMap) -> None:
        self._chord_map = chord_map
        self.chords: set[Cell] = set()
        self._flags: set[Cell] = set()
        self._targets: set[Cell] = set()
        self._leader: dict[Cell, Cell] = {}

    def add(self, cells: list[Cell]) -> None:
        for cell in cells:
            chord = self._chord_map.chords[cell]
            self.chords.add(cell)
            self._flags |= chord.bombs
            self._targets |= chord.targets
            for other in self._links(cell):
                self._leader[self._root(other)] = self._root(cell)

    def settled(self, numbers: set[Cell]) -> Settlement:
        reached: dict[Cell, set[Cell]] = {}
        for cell in sorted(numbers):
            for other in self._links(cell):
                reached.setdefault(self._root(other), set()).add(cell)
        return Settlement(self._flags, self._targets, list(reached.values()))

    def _links(self, cell: Cell) -> list[Cell]:
        chord = self._chord_map.chords[cell]
        return [*(chord.near & self.chords), *(chord.openings & self._targets)]

    def _root(self, cell: Cell) -> Cell:
        while (leader := self._leader.get(cell, cell)) != cell:
            self._leader[cell] = self._leader.get(leader, leader)
            cell = leader
        return cell


def _clicks(chord_map: ChordMap, chords: set[Cell]) -> Iterator[tuple[str, Cell]]:
    """Play the chords group by group, and then click each target that is left."""
    hidden, flags, ready = set(chord_map.safe), set[Cell](), list[Cell]()

    def reveal(cell: Cell) -> None:
        is_blank = cell in chord_map.opening_of and cell in hidden
        opened = hidden & (chord_map.opened_by[chord_map.opening_of[cell]] if is_blank else {cell})
        hidden.difference_update(opened)
        ready.extend(sorted(opened & chords))

    starts = (min(chord_map.chords[cell].openings, default=cell) for cell in sorted(chords))
    for start in (*starts, *chord_map.targets):
        if start in hidden:
            yield "reveal", start
            reveal(start)
        while ready:
            chord = chord_map.chords[cell := ready.pop()]
            if cells := sorted(chord.near & hidden):
                yield from (("flag", bomb) for bomb in sorted(chord.bombs - flags))
                flags |= chord.bombs
                yield "chord", cell
                for one in cells:
                    reveal(one)
