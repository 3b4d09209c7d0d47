"""A position as it was read from a file, a grid or a picture, with what is in doubt about it."""

from typing import NamedTuple

from gamerack_minesweeper.board.crop import NO_SIDES, Sides
from gamerack_minesweeper.board.grid import Cell, Grid, Mask, counts_within, has
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.board.shape import checked_shape


class Seen(NamedTuple):
    position: Position  # its bomb total is 0 if that is unknown
    shown_bombs: Mask = 0  # as after a loss; the position counts them among its hidden cells
    open: Sides = NO_SIDES
    unsure: Mask = 0  # cells that may have been misread
    alike: tuple[Mask, ...] = ()  # cells that look like an unsure one, and are corrected with it
    photo: bytes = b""  # the board's part of the picture that it was read from, as a JPEG

    @property
    def grid(self) -> Grid:
        return self.position.grid

    @property
    def has_odds(self) -> bool:
        """Whether the bombs can be counted. A total says nothing about a part of the board."""
        return bool(self.position.bomb_total) and not self.open

    def edited_with(self, cell: Cell) -> Mask:
        """Give a cell, and those that look like it and so are corrected with it."""
        return next((group for group in self.alike if has(group, cell)), 1 << cell)

    def with_total(self, total: int) -> "Seen":
        """Give it a bomb total, or 0 for none. Raises ValueError if that does not fit."""
        if total and not self.open:
            checked_shape(self.grid.width, self.grid.height, total)
        return self._replace(position=self.position._replace(bomb_total=total))

    def without_unsure(self) -> "Seen":
        """Take every unsure cell for a hidden one, so that nothing is proven from it."""
        position, sure = self.position, ~self.unsure
        revealed = position.revealed & sure
        position = position._replace(
            revealed=revealed, numbers=counts_within(position.numbers, revealed)
        )
        return self._replace(position=position, shown_bombs=self.shown_bombs & sure, unsure=0)
