"""Boards as text: a line for each row, `*` for a bomb and `.` for a safe cell."""

import re

from gamerack_minesweeper.board.grid import MAX_SIDE
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import checked_grid

_CELLS = frozenset("*.0123456789")
_START = r"(?:#\s*)?start\s*[:=]\s*([^\s#]*)"
_SEVERAL = "it holds several boards; give one at a time"


def read_text_board(text: str) -> Board:
    """Raises ValueError, naming the line at fault."""
    blocks: list[list[tuple[int, str]]] = [[]]
    starts: list[tuple[int, str]] = []
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip()
        # Word processors turn three dots into one character.
        row = "".join(line.partition("#")[0].split()).replace("\N{HORIZONTAL ELLIPSIS}", "...")
        if start := re.match(_START, line, re.IGNORECASE):
            starts.append((number, start[1]))
        elif not line and blocks[-1]:
            blocks.append([])
        elif row and (any(blocks) or not _is_title(row)):
            blocks[-1].append((number, row))
    rows = [row for block in blocks for row in block]
    if not rows:
        raise ValueError("it holds no board: no rows of * and .")
    if len(starts) > 1 or _are_separate(blocks):
        raise ValueError(_SEVERAL)
    width = len(rows[0][1])
    for number, row in rows:
        if odd := next((char for char in row if char not in _CELLS), None):
            raise ValueError(f'line {number}: "{odd}" is not a cell; use * for a bomb, . for none')
        if len(row) != width:
            raise ValueError(
                f"line {number} has {len(row)} cells, and line {rows[0][0]} has {width}"
            )
    grid = checked_grid(width, len(rows))
    bombs = grid.from_rows(re.sub("[^*]", "0", row).replace("*", "1") for _, row in rows)
    if not starts:
        return Board(grid, bombs)
    try:
        return Board(grid, bombs, grid.parse(starts[0][1]))
    except ValueError as error:
        raise ValueError(f"line {starts[0][0]}: {error}") from None


def write_text_board(board: Board) -> str:
    start = [] if board.start is None else [f"# start: {board.grid.name(board.start)}"]
    rows = [row.replace("0", ".").replace("1", "*") for row in board.grid.rows(board.bombs)]
    return "\n".join([*start, *rows, ""])


def _is_title(row: str) -> bool:
    """A first row with a typo in it must be reported, not taken for a title and dropped."""
    row = row[: 4 * MAX_SIDE]
    if re.search(r"[^\W\d_]{3}", row) and not re.search(r"[.*]{4}", row):
        return True
    foreign = sum(char not in _CELLS for char in row)
    return foreign > 0 and not re.search("[.*]", row)


def _are_separate(blocks: list[list[tuple[int, str]]]) -> bool:
    """Whether blank lines part whole boards, rather than the rows of one."""
    blocks = [block for block in blocks if block]
    bombs = {sum(row.count("*") for _, row in block) for block in blocks}
    whole = len(blocks) > 1 and all(len(block) > 1 for block in blocks) and 0 not in bombs
    same_height = len({len(block) for block in blocks}) == 1
    other_width = len({len(block[0][1]) for block in blocks}) > 1
    squares = all(len(block) == len(block[0][1]) for block in blocks)
    return whole and (other_width or squares or (same_height and len(bombs) == 1))
