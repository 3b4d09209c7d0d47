"""Boards as text: a line for each row, `*` for a bomb and `.` for a safe cell."""

import re
from collections.abc import Sized
from itertools import dropwhile

from gamerack_minesweeper.board.grid import MAX_SIDE, count_at, row_name
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import checked_grid
from gamerack_minesweeper.language import plural, tr

_CELLS = frozenset("*.0123456789")
_START = r"(?:#\s*)?start\s*[:=]\s*([^\s#]*)"
_SEVERAL = tr("it holds several boards; give one at a time")
_LIKE_CELLS = frozenset("oOlIxX_,'+\N{MIDDLE DOT}\N{BULLET}")
_SIZE_OR_DATE = r"[1-9]\d{0,2}[xX][1-9]\d{0,2}([xX/][1-9]\d*)?|\d+[-/]\d\d?[-/]\d+"

_Row = tuple[int, str]  # the line's number, and its cells


def read_text_board(text: str) -> Board:
    """Read a board of dots and stars. Raises ValueError, naming the line at fault."""
    blocks: list[list[_Row]] = [[]]
    starts: list[tuple[int, str]] = []
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip()
        # Word processors turn three dots into one character.
        row = "".join(line.partition("#")[0].split()).replace("\N{HORIZONTAL ELLIPSIS}", "...")
        if start := re.match(_START, line, re.IGNORECASE):
            starts.append((number, start[1]))
        elif not line and blocks[-1]:
            blocks.append([])
        elif row:
            blocks[-1].append((number, row))
    rows = _without_labels(_without_titles([row for block in blocks for row in block]))
    if not rows:
        raise ValueError(tr("it holds no board: no rows of * and ."))
    cells = dict(rows)
    blocks = [[(at, cells[at]) for at, _ in block if at in cells] for block in blocks]
    if len(starts) > 1 or _are_separate(blocks):
        raise ValueError(_SEVERAL)
    for number, row in rows:
        if odd := next((char for char in row if char not in _CELLS), None):
            raise ValueError(
                tr(
                    'line {line}: "{mark}" is not a cell; use * for a bomb, . for none',
                    line=number,
                    mark=odd,
                )
            )
        check_width(number, row, *rows[0])
    grid = checked_grid(len(rows[0][1]), len(rows))
    bombs = grid.from_rows(re.sub("[^*]", "0", row).replace("*", "1") for _, row in rows)
    _check_lone_digits(rows, Board(grid, bombs))
    if not starts:
        return Board(grid, bombs)
    try:
        return Board(grid, bombs, grid.parse(starts[0][1]))
    except ValueError as error:
        raise ValueError(tr("line {line}: {cause}", line=starts[0][0], cause=error)) from None


def write_text_board(board: Board) -> str:
    start = [] if board.start is None else [f"# start: {board.grid.name(board.start)}"]
    rows = [row.replace("0", ".").replace("1", "*") for row in board.grid.rows(board.bombs)]
    return "\n".join([*start, *rows, ""])


def _without_titles(rows: list[_Row]) -> list[_Row]:
    width = len(next((row for _, row in rows if "*" in row), ""))
    return list(dropwhile(lambda row: _is_title(row[1], width), rows))


def _is_title(row: str, width: int) -> bool:
    """Return whether a first line is a title.

    A first row with a typo in it must be reported, not taken for a title and dropped.
    """
    row = row[: 4 * MAX_SIDE]
    if re.fullmatch(_SIZE_OR_DATE, row):
        return True
    if abs(len(row) - width) <= 1 and set(row) <= _CELLS | _LIKE_CELLS:
        return False
    if re.search(r"[^\W\d_]{3}", row) and not re.search(r"[.*]{4}", row):
        return True
    foreign = sum(char not in _CELLS for char in row)
    as_wide = abs(len(row) - width) <= 1 and 2 * foreign <= len(row)
    return foreign > 0 and not re.search("[.*]", row) and not as_wide


def _without_labels(rows: list[_Row]) -> list[_Row]:
    """Drop numbers and letters that label the columns and rows.

    They are never cells: along an edge, counts of bombs cannot run 1, 2, 3 up to a corner.
    """
    rows = [row for at, row in enumerate(rows) if 0 < at < len(rows) - 1 or not _counts_up(row[1])]
    for label in (row_name, str, lambda at: str(at + 1)):
        found = [
            re.fullmatch(f"(?i){label(at)}[:|)]?(.*)", row)
            for at, (_, row) in enumerate(rows[: MAX_SIDE + 1])
        ]
        if len(rows) == len(found) > 1 and all(found):
            return [(number, one[1]) for (number, _), one in zip(rows, found, strict=True) if one]
    return rows


def _counts_up(row: str) -> bool:
    """Return whether a line counts up from 0 or 1, in full or by last digits."""
    numbers = [range(first, first + min(len(row), MAX_SIDE)) for first in (0, 1)]
    runs = ("".join(str(n % last) for n in run) for run in numbers for last in (10, 1000))
    return len(row) > 1 and any(run.startswith(row) for run in runs)


def _check_lone_digits(rows: list[_Row], board: Board) -> None:
    """Refuse stray digits.

    Among rows of dots, an outer line of digits is a row only if they count its bombs.
    """
    with_digits = [at for at, (_, row) in enumerate(rows) if re.search("[1-9]", row)]
    if with_digits in ([0], [len(rows) - 1]) and any("." in row for _, row in rows):
        [at] = with_digits
        (number, row), counts = rows[at], board.grid.counts(board.bombs)
        right = "".join(str(count_at(counts, board.grid.cell(at, x))) for x in range(len(row)))
        if row.isdigit() and row != right:
            raise ValueError(
                tr(
                    "line {line} may be a title or a row: put # before a title, or use . for cells",
                    line=number,
                )
            )


def _are_separate(blocks: list[list[_Row]]) -> bool:
    """Return whether blank lines part whole boards, rather than the rows of one."""
    blocks = [block for block in blocks if block]
    bombs = {sum(row.count("*") for _, row in block) for block in blocks}
    whole = len(blocks) > 1 and all(len(block) > 1 for block in blocks) and 0 not in bombs
    same_height = len({len(block) for block in blocks}) == 1
    other_width = len({len(block[0][1]) for block in blocks}) > 1
    squares = all(len(block) == len(block[0][1]) for block in blocks)
    return whole and (other_width or squares or (same_height and len(bombs) == 1))


def check_width(line: int, row: Sized, first_line: int, first_row: Sized) -> None:
    """Raise ValueError, naming both lines, if a row is not as wide as the first."""
    if len(row) != len(first_row):
        raise ValueError(
            plural(
                "line {line} has {count} cell, and line {first_line} has {expected}",
                "line {line} has {count} cells, and line {first_line} has {expected}",
                len(row),
                line=line,
                first_line=first_line,
                expected=len(first_row),
            )
        )
