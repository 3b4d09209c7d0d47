"""MBF boards: width, height, a two-byte bomb count, then a column and a row for each bomb."""

from gamerack_minesweeper.board.grid import cells_of, mask_of
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import checked_grid


def looks_like_mbf(data: bytes) -> bool:
    """Text never does: it would have to be thousands of bombs long, to the byte."""
    return len(data) > 4 and len(data) == 4 + 2 * int.from_bytes(data[2:4])


def read_mbf(data: bytes) -> Board:
    """Raises ValueError with the cause."""
    if len(data) < 4:
        raise ValueError("it is too short to be an MBF board")
    count = int.from_bytes(data[2:4])
    if len(data) != 4 + 2 * count:
        raise ValueError(
            f"an MBF board with {count} bombs takes {4 + 2 * count} bytes, and this has {len(data)}"
        )
    grid = checked_grid(data[0], data[1])
    cells: set[int] = set()
    for column, row in zip(data[4::2], data[5::2], strict=True):
        if column >= grid.width or row >= grid.height:
            raise ValueError(f"a bomb in row {row + 1}, column {column + 1} is off the board")
        if (cell := grid.cell(row, column)) in cells:
            raise ValueError(f"the bomb at {grid.name(cell)} is listed twice")
        cells.add(cell)
    return Board(grid, mask_of(cells))


def write_mbf(board: Board) -> bytes:
    grid = board.grid
    places = [part for cell in cells_of(board.bombs) for part in grid.row_column(cell)[::-1]]
    return bytes([grid.width, grid.height, *board.bombs.bit_count().to_bytes(2), *places])
