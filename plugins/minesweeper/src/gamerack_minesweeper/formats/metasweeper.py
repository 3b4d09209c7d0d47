"""Metasweeper's board text: a header, `key: value` lines, then `[real]`, `[view]` or both."""

import re

from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import Shape, checked_shape
from gamerack_minesweeper.language import plural, tr

_EMOJI = str.maketrans(
    "\u2b1c\U0001f6a9\u2753\U0001f4a5\U0001f4a3\u274c", "UF?X@#", "\ufe0f\u20e3 \t"
)
_MARKS = {"real": "012345678*@X", "view": "012345678UF?X@#"}
_AS_MINE_FILE = str.maketrans("U?X@#", "HHMMF")


def looks_like_metasweeper(text: str) -> bool:
    return re.search(r"(?im)minesweeper-board\s+v|^\s{0,9}\[(real|view)\]", text) is not None


def read_real(text: str) -> Board:
    """Read Metasweeper's board of bombs. Raises ValueError, naming the line at fault."""
    shape, rows = _section(text, "real", tr("it holds only what the player saw, and not the bombs"))
    bombs = shape.grid.from_rows("".join("10"[mark.isdigit()] for mark in row) for row in rows)
    if bombs.bit_count() != shape.bombs:
        raise ValueError(
            # Translators: [real] and mines are words in the file, and stay
            plural(
                "[real] has {count} bomb, and mines is {stated}",
                "[real] has {count} bombs, and mines is {stated}",
                bombs.bit_count(),
                count=bombs.bit_count(),
                stated=shape.bombs,
            )
        )
    return Board(shape.grid, bombs)


def read_view(text: str) -> tuple[Shape, list[str]]:
    """Read Metasweeper's view of a board, in the marks of a `.mine` file."""
    shape, rows = _section(
        text,
        "view",
        # Translators: [view] is a word in the file, and stays
        tr("it has no [view], so it is a board and not a position"),
    )
    return shape, [row.translate(_AS_MINE_FILE) for row in rows]


def _section(text: str, name: str, if_missing: str) -> tuple[Shape, list[str]]:
    fields: dict[str, str] = {}
    sections: dict[str, list[tuple[int, str]]] = {}
    rows: list[tuple[int, str]] | None = None
    for number, line in enumerate(text.split("\n"), 1):
        marks = line.strip().upper().translate(_EMOJI)
        # In a view, a row may begin with # too.
        if not marks or marks == "```" or (marks[0] == "#" and marks.strip(_MARKS["view"])):
            continue
        if marks in ("[REAL]", "[VIEW]"):
            if marks[1:-1].lower() in sections:
                raise ValueError(tr("it holds several boards; give one at a time"))
            rows = sections[marks[1:-1].lower()] = []
        elif rows is not None:
            rows.append((number, marks))
        elif ":" in line:
            key, _, value = line.partition(":")
            fields[key.strip().lower()] = value.strip()
    sizes = [fields.get(key, "") for key in ("columns", "rows", "mines")]
    if not all(re.fullmatch("[0-9]{1,9}", size) for size in sizes):
        raise ValueError(
            # Translators: the quoted words are in the file, and stay
            tr('it needs the lines "rows:", "columns:" and "mines:", with whole numbers')
        )
    shape = checked_shape(*map(int, sizes))
    if name not in sections:
        raise ValueError(if_missing)
    for number, row in sections[name]:
        if len(row) != shape.width or not set(row) <= set(_MARKS[name]):
            raise ValueError(
                plural(
                    "line {line} is not a row of {count} cell of [{section}]",
                    "line {line} is not a row of {count} cells of [{section}]",
                    shape.width,
                    line=number,
                    section=name,
                )
            )
    if len(sections[name]) != shape.height:
        raise ValueError(
            plural(
                "[{section}] has {count} row, not {expected}",
                "[{section}] has {count} rows, not {expected}",
                len(sections[name]),
                section=name,
                count=len(sections[name]),
                expected=shape.height,
            )
        )
    return shape, [row for _, row in sections[name]]
