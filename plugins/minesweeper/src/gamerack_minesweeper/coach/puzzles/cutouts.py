"""A piece of a game, small enough to be a board of its own.

As a picture, `.` is a revealed cell, `-` a hidden safe one, `*` a hidden bomb and `@` a flagged
one. `n`, `s` and `b` are the first three again, for the cells that the piece was cut for.
"""

from collections.abc import Sequence
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Grid, Mask, cells_of, grid_of
from gamerack_minesweeper.board.position import Position, position_of

TURNS = 8


class Rectangle(NamedTuple):
    top: int
    left: int
    bottom: int  # like right, just past the last
    right: int

    @property
    def area(self) -> int:
        return (self.bottom - self.top) * (self.right - self.left)

    def grown(self, margins: Sequence[int], grid: Grid) -> "Rectangle":
        up, left, down, right = margins
        return Rectangle(
            max(self.top - up, 0),
            max(self.left - left, 0),
            min(self.bottom + down, grid.height),
            min(self.right + right, grid.width),
        )


def rectangle_around(grid: Grid, cells: Mask) -> Rectangle:
    rows, columns = zip(*map(grid.row_column, cells_of(cells)), strict=True)
    return Rectangle(min(rows), min(columns), max(rows) + 1, max(columns) + 1)


class Cutout(NamedTuple):
    grid: Grid
    bombs: Mask
    revealed: Mask
    flags: Mask = 0
    focus: Mask = 0

    @classmethod
    def of(cls, picture: str) -> "Cutout":
        rows = picture.split()
        grid = grid_of(len(rows[0]), len(rows))
        masks = (
            grid.from_rows("".join("01"[mark in marks] for mark in row) for row in rows)
            for marks in ("*@b", ".n", "@", "nsb")
        )
        return cls(grid, *masks)

    @property
    def position(self) -> Position:
        return position_of(self.grid, self.bombs, self.revealed, self.flags)

    @property
    def picture(self) -> str:
        def mark(bomb: str, revealed: str, flag: str, focus: str) -> str:
            kind = 2 if bomb == "1" else revealed == "0"
            return "nsb"[kind] if focus == "1" else "@" if flag == "1" else ".-*"[kind]

        layers = zip(*map(self.grid.rows, self[1:]), strict=True)
        return " ".join("".join(map(mark, *rows)) for rows in layers)

    def cut(self, box: Rectangle) -> "Cutout":
        """Cut a rectangle out. The numbers on its rim now count only the bombs within it."""
        grid, old = grid_of(box.right - box.left, box.bottom - box.top), self.grid
        row_mask = (1 << grid.width) - 1
        starts = [old.cell(row, box.left) for row in range(box.top, box.bottom)]
        masks = (
            sum([(mask >> at & row_mask) << row * grid.stride for row, at in enumerate(starts)])
            for mask in self[1:]
        )
        return Cutout(grid, *masks)

    def opened(self, cells: Mask = 0) -> "Cutout":
        """Reveal `cells`, and whatever any blank opens."""
        blanks = self.grid.blanks(self.bombs)
        return self._replace(revealed=self.grid.flood(self.revealed | cells, blanks))

    def turned(self, way: int) -> "Cutout":
        """Turn or mirror it in one of eight ways, of which 0 is none."""
        rows = self.picture.split()
        rows = rows[::-1] if way & 1 else rows
        rows = [row[::-1] for row in rows] if way & 2 else rows
        rows = list(map("".join, zip(*rows, strict=True))) if way & 4 else rows
        return Cutout.of(" ".join(rows))
