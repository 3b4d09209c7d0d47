"""Play a board by logic, knowing where its bombs are.

The dealer needs to know only whether a rule applies, and with the bombs in hand that takes no
counting. A number is satisfied exactly when it touches no undecided bomb, and needs all its cells
exactly when it touches no undecided safe cell. Two numbers settle the cells that they do not share
exactly when one's are all bombs and the other's are all safe. Each test is a few shifts of the
whole board, so it is made for every number at once.

No such deduction depends on a cell that it leaves undecided: one number leaves none, and two leave
only cells that count for both alike. So bombs may move among the undecided cells without undoing
any of the play so far.
"""

from collections.abc import Callable
from functools import cache

from gamerack_minesweeper.board.grid import Cell, Grid, Mask

# Told how many passes over the board are about to be made; raises to stop the work.
Spend = Callable[[int], None]

# From a number to a later one that shares cells with it, as (rows down, columns right).
_SIDE_BY_SIDE = ((0, 1), (1, 0))
_APART = ((1, 1), (1, -1), (0, 2), (2, 0), (1, 2), (1, -2), (2, 1), (2, -1), (2, 2), (2, -2))

# The distance between two numbers, and the shifts from the first to the cells that only it touches.
_Pairing = tuple[int, tuple[int, ...]]


class Rehearsal:
    """A game in progress, whose proven bombs are the cells neither revealed nor undecided."""

    __slots__ = ("bombs", "grid", "pairs", "revealed", "spend", "undecided")

    def __init__(
        self, grid: Grid, bombs: int, first: Cell, spend: Spend, pairs: bool = True
    ) -> None:
        self.pairs = pairs  # whether two numbers may be used together
        self.grid = grid
        self.bombs = bombs
        self.spend = spend
        self.revealed = 1 << first
        self.undecided = grid.full ^ self.revealed

    @property
    def cleared(self) -> bool:
        """Whether all is decided, or the bomb total alone decides the rest."""
        return (self.undecided & self.bombs) in (0, self.undecided)

    def decide(self, cells: Mask) -> None:
        self.undecided &= ~cells
        self.revealed |= cells & ~self.bombs

    def forget(self, cells: Mask) -> None:
        self.undecided |= cells
        self.revealed &= ~cells

    def play(self) -> None:
        """Go as far as single numbers and pairs of numbers allow."""
        side_by_side, apart = _pairings(self.grid.stride)
        while True:
            self._play_single_numbers()
            if self.cleared or not self.pairs:
                return
            cells = self._settled_by_pairs(side_by_side) or self._settled_by_pairs(apart)
            if not cells:
                return
            self.decide(cells)

    def _play_single_numbers(self) -> None:
        # The hottest loop, so `Grid.grow` is written out. What spills off the board meets an `&`.
        stride, revealed = self.grid.stride, self.revealed
        bombs = self.undecided & self.bombs
        safe = self.undecided ^ bombs
        while True:
            self.spend(1)
            wide = safe | safe << 1 | safe >> 1
            numbers = revealed ^ revealed & (wide | wide << stride | wide >> stride)
            wide = numbers | numbers << 1 | numbers >> 1
            bombs ^= bombs & (wide | wide << stride | wide >> stride)

            wide = bombs | bombs << 1 | bombs >> 1
            numbers = revealed ^ revealed & (wide | wide << stride | wide >> stride)
            wide = numbers | numbers << 1 | numbers >> 1
            opened = safe & (wide | wide << stride | wide >> stride)
            if not opened:
                break
            safe ^= opened
            revealed |= opened
        self.revealed, self.undecided = revealed, bombs | safe

    def _settled_by_pairs(self, pairings: tuple[_Pairing, ...]) -> int:
        self.spend(len(pairings))
        numbers = self.revealed & self.grid.grow(self.undecided)
        # With a margin below bit 0, a shift either way can be made as a shift right.
        margin = self.grid.stride + 1
        bombs = (self.undecided & self.bombs) << margin
        safe = self.undecided << margin ^ bombs
        settled = 0
        for distance, shifts in pairings:
            pairs = numbers & numbers >> distance
            if not pairs:
                continue
            # Marked at the first number: what its own cells hold, or the opposite in the second's.
            against_bombs = against_safe = 0
            for shift in shifts:
                mirrored = 2 * margin + distance - shift
                against_bombs |= safe >> shift | bombs >> mirrored
                against_safe |= bombs >> shift | safe >> mirrored
            pairs ^= pairs & against_bombs & against_safe
            if pairs:
                for shift in shifts:
                    settled |= pairs << shift | pairs << 2 * margin + distance - shift
        return settled >> margin & self.undecided


@cache
def _pairings(stride: int) -> tuple[tuple[_Pairing, ...], ...]:
    block = {rows * stride + columns for rows in (-1, 0, 1) for columns in (-1, 0, 1)}

    def pairing(rows: int, columns: int) -> _Pairing:
        distance = rows * stride + columns
        own = (step for step in block if step and step - distance not in block)
        return distance, tuple(step + stride + 1 for step in own)

    return tuple(tuple(pairing(*step) for step in steps) for steps in (_SIDE_BY_SIDE, _APART))
