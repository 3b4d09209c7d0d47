"""What presses, drags and releases of the mouse buttons mean."""

from enum import Enum, auto

from PySide6.QtCore import Qt

from gamerack_minesweeper.board.grid import Cell, Grid

Button = Qt.MouseButton
_BOTH = Button.LeftButton | Button.RightButton


class Grip(Enum):
    NONE = auto()
    CLICK = auto()  # the left button is down on the board
    CHORD = auto()  # the middle one is, or left and right together


class Gestures:
    def __init__(self) -> None:
        self.grip = Grip.NONE

    def press(self, button: Button, held: Button, left_flags: bool, left_chords: bool) -> bool:
        """Take a press on a cell, with `held` now down. True if it flags, which it does at once."""
        if button == Button.MiddleButton or held & _BOTH == _BOTH:
            self.grip = Grip.CHORD
        elif button == Button.RightButton or (button == Button.LeftButton and left_flags):
            self.grip = Grip.NONE
            return True
        elif button == Button.LeftButton:
            self.grip = Grip.CHORD if left_chords else Grip.CLICK
        return False

    def release(self) -> Grip:
        """Take a release, and return what to do. Of two buttons, only the first to come up acts."""
        grip, self.grip = self.grip, Grip.NONE
        return grip


class Brush:
    """A drag on an analysis board, which paints each cell like the one that it began on."""

    def __init__(self, grid: Grid, start: Cell, mark: str) -> None:
        self._grid, self._at, self._mark = grid, start, mark
        self._painted = {start}

    @property
    def has_moved(self) -> bool:
        return len(self._painted) > 1

    def stroke_to(self, cell: Cell) -> list[str]:
        """Give a request for each new cell on the way, as a quick drag skips some."""
        grid = self._grid
        (row, column), (to_row, to_column) = grid.row_column(self._at), grid.row_column(cell)
        steps = max(abs(to_row - row), abs(to_column - column))
        way = (
            grid.cell(
                row + round((to_row - row) * step / steps),
                column + round((to_column - column) * step / steps),
            )
            for step in range(1, steps + 1)
        )
        new = [one for one in way if one not in self._painted]
        self._at = cell
        self._painted.update(new)
        return [f"put {grid.name(one)} {self._mark}" for one in new]
