"""What actions and reviews ask the views to draw over the board."""

from typing import TYPE_CHECKING, NamedTuple

from gamerack_minesweeper.board.grid import Cell

if TYPE_CHECKING:
    from gamerack_minesweeper.solver.odds.chances import Odds

Cells = frozenset[Cell]
_NONE: Cells = frozenset()


class Peek:
    """Asks a view to show every cell."""


class Shade(NamedTuple):
    """A number's undecided cells, or a group of cells that a chain has reached."""

    cells: Cells
    number: Cell | None
    colour: int  # counts up from 0, and is a number's own throughout a proof
    need: int | None = None  # if known bombs have made that less than the number


class Sketch(NamedTuple):
    """A picture of a hint, a verdict, or one step of their reasoning."""

    shades: tuple[Shade, ...] = ()
    safe: Cells = _NONE
    bombs: Cells = _NONE
    known_safe: Cells = _NONE  # shown by earlier steps
    known_bombs: Cells = _NONE
    supposed_safe: Cells = _NONE
    supposed_bombs: Cells = _NONE
    group: Cells = _NONE  # outlined
    group_holds: str = ""  # how many bombs, exactly or as a bound
    risks: tuple[tuple[Cell, float], ...] = ()  # guesses, with their chances of a bomb
    played: Cell | None = None
    target: Cell | None = None  # the cell to play next
    is_nudge: bool = False
    around: Cell | None = None  # the number whose eight cells are outlined
    flags: Cells = _NONE  # that a worked example has placed
    opened: Cells = _NONE  # and the cells that it has revealed
    is_before: bool = False  # it is about the position before the last move

    @property
    def cells(self) -> Cells:
        """All that it is about."""
        singles = [self.played, *(one.number for one in self.shades), *dict(self.risks)]
        return _NONE.union(
            (cell for cell in singles if cell is not None),
            *(shade.cells for shade in self.shades),
            *(self.safe, self.bombs, self.supposed_safe, self.supposed_bombs, self.group),
        )


class Chances(NamedTuple):
    odds: "Odds"
    best: Cell | None  # the guess to make, if no cell is safe
    played: Cell | None = None  # the guess that was made


class Heat(NamedTuple):
    """Where a game's time went."""

    ms: dict[Cell, int]  # the time before each cell was played

    def shares(self) -> dict[Cell, float]:
        """Give each cell's time as a share of the longest. Only those over the usual are given."""
        times = sorted(self.ms.values()) or [0]
        usual, longest = times[len(times) // 2], times[-1]
        return {
            cell: (ms - usual) / (longest - usual) for cell, ms in self.ms.items() if ms > usual
        }


Spot = tuple[int, int]  # in the units of a pointer's path


class Detour(NamedTuple):
    """A stretch of the pointer's path, and a short way through the same clicks."""

    taken: list[Spot]
    short: list[Spot]
