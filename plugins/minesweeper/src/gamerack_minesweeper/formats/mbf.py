"""MBF boards: width, height, a two-byte bomb count, then a column and a row for each bomb."""

import re
from itertools import dropwhile

from gamerack_minesweeper.board.grid import cells_of, mask_of
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import checked_grid
from gamerack_minesweeper.language import plural, tr


def looks_like_mbf(data: bytes) -> bool:
    """Return whether some data is an MBF board.

    Text never does: it would have to be thousands of bombs long, to the byte.
    """
    return len(data) > 4 and len(data) == 4 + 2 * int.from_bytes(data[2:4])


def read_mbf(data: bytes) -> Board:
    """Read an MBF board. Raises ValueError with the cause."""
    if len(data) < 4:
        raise ValueError(tr("it is too short to be an MBF board"))
    count = int.from_bytes(data[2:4])
    if len(data) != 4 + 2 * count:
        due = 4 + 2 * count
        size = plural("{count} byte", "{count} bytes", due, count=due)
        raise ValueError(
            # Translators: {size} is such as "24 bytes", and {found} is a number of bytes
            plural(
                "an MBF board with {count} bomb takes {size}, and this has {found}",
                "an MBF board with {count} bombs takes {size}, and this has {found}",
                count,
                count=count,
                size=size,
                found=len(data),
            )
        )
    grid = checked_grid(data[0], data[1])
    cells: set[int] = set()
    for column, row in zip(data[4::2], data[5::2], strict=True):
        if column >= grid.width or row >= grid.height:
            raise ValueError(
                tr(
                    "a bomb in row {row}, column {column} is off the board",
                    row=row + 1,
                    column=column + 1,
                )
            )
        if (cell := grid.cell(row, column)) in cells:
            raise ValueError(tr("the bomb at {cell} is listed twice", cell=grid.name(cell)))
        cells.add(cell)
    return Board(grid, mask_of(cells))


def write_mbf(board: Board) -> bytes:
    grid = board.grid
    places = [part for cell in cells_of(board.bombs) for part in grid.row_column(cell)[::-1]]
    return bytes([grid.width, grid.height, *board.bombs.bit_count().to_bytes(2), *places])


def hex_bytes(text: str) -> bytes | None:
    """Return what the text spells as pairs of hex digits, if that is anything like an MBF board."""
    lines = [line.partition("#")[0].strip(" `\"'") for line in text.lower().split("\n")]
    digits = [re.sub(r"0x|[\s,]", "", line) for line in lines]
    pairs = "".join(dropwhile(lambda line: not re.fullmatch("[0-9a-f]{2,}", line), digits))
    if not re.fullmatch("(?:[0-9a-f]{2}){5,}+", pairs):
        return None
    data = bytes.fromhex(pairs)
    in_pairs = all(len(word) == 2 for line in lines[-2:] for word in line.split())
    return data if looks_like_mbf(data) or in_pairs else None
