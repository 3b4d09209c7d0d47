"""Read a position as people type one: rows of cells, with no bomb total."""

import re

from gamerack.api import Refused, printable
from gamerack_minesweeper.board.grid import MAX_SIDE, row_name
from gamerack_minesweeper.board.shape import checked_grid
from gamerack_minesweeper.language import plural, tr

_MEANINGS = {
    "0": "0._\N{WHITE LARGE SQUARE}\N{WHITE MEDIUM SQUARE}\N{WHITE SMALL SQUARE}",
    "H": (
        "Hh-#\N{BLACK SQUARE}\N{WHITE SQUARE}\N{BLACK LARGE SQUARE}\N{BLACK MEDIUM SQUARE}"
        "\N{LARGE BLUE SQUARE}\N{LARGE GREEN SQUARE}\N{LARGE BROWN SQUARE}"
        "\N{BLACK QUESTION MARK ORNAMENT}\N{WHITE QUESTION MARK ORNAMENT}"
    ),
    "F": "Ff@Xx\N{TRIANGULAR FLAG ON POST}\N{BLACK FLAG}\N{FLAG IN HOLE}",
    "M": "MmBb*\N{BOMB}\N{COLLISION SYMBOL}",
    "?": "?",
}
_MARKS = {sign: mark for mark, signs in _MEANINGS.items() for sign in signs}
_MARKS |= {digit: digit for digit in "12345678"}
_NAMES = "zero|one|two|three|four|five|six|seven|eight"  # of emoji, as chat programs copy them
_NAMED = {name: str(digit) for digit, name in enumerate(_NAMES.split("|"))} | {
    "white_large_square": "0",
    "black_large_square": "H",
    "blue_square": "H",
    "triangular_flag_on_post": "F",
    "bomb": "M",
}
_BY = r" ?[x\N{MULTIPLICATION SIGN}] ?"
_SIZE = rf"(?i)([0-9]{{1,9}}){_BY}([0-9]{{1,9}})(?:{_BY}\?)?"
_BETWEEN = r"""[\s,;|"'`\[\]\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}]+"""
_LABEL = r"^\s{0,80}[A-Za-z]{1,2}:(?!\w+:)"
_MOST_LINES = 2 * MAX_SIDE


def read_bare_grid(text: str) -> list[str]:
    """Give the rows in the marks of a `.mine` file; none if the text is no grid at all.

    Raises Refused, naming the line, if it is a grid with a fault.
    """
    lines = [
        (number, line)
        for number, line in enumerate(text.split("\n", 4 * _MOST_LINES), 1)
        if line.strip()
    ]
    size = None
    rows: list[str] = []
    for number, line in lines[:_MOST_LINES]:
        if not rows and not size and (size := re.fullmatch(_SIZE, line.strip(' \t",;'))):
            continue
        cells = _cells(line[: 40 * MAX_SIDE])
        strange = [sign for sign in cells if sign not in _MARKS]
        if not cells or len(strange) > len(cells) / 3 or _is_a_ruler(line, bool(rows), lines):
            continue  # a title, a comment, or column numbers
        if strange:
            name = f"{row_name(len(rows))}{cells.index(strange[0]) + 1}"
            raise Refused(
                # Translators: H and F are typed, and stay
                tr(
                    'line {line}: {cell} is "{mark}", but a cell is 0 to 8, H for hidden or F for '
                    "a flag",
                    line=number,
                    cell=name,
                    mark=printable(strange[0]),
                )
            )
        if rows and len(cells) != len(rows[0]):
            cause = wrong_width(len(rows), len(cells), len(rows[0]))
            raise Refused(tr("line {line}: {cause}", line=number, cause=cause))
        rows.append("".join(_MARKS[sign] for sign in cells))
    if not size and (len(rows) < 2 or not re.search("[0-8]", "".join(rows))):
        return []
    try:
        grid = checked_grid(len(rows[0]) if rows else 0, len(rows))
    except ValueError as error:
        raise Refused(str(error)) from None
    if size and (int(size[1]), int(size[2])) != (grid.width, grid.height):
        raise Refused(
            tr(
                "the size line says {stated_width}x{stated_height}, but the grid is "
                "{width}x{height}",
                stated_width=size[1],
                stated_height=size[2],
                width=grid.width,
                height=grid.height,
            )
        )
    # In a .mine file ? is a bomb that is shown; but with no H about, it was typed for hidden.
    return rows if "H" in "".join(rows) else [row.replace("?", "H") for row in rows]


def wrong_width(row: int, cells: int, expected: int) -> str:
    return plural(
        "row {row} has {count} cell, not {expected}",
        "row {row} has {count} cells, not {expected}",
        cells,
        row=row_name(row),
        count=cells,
        expected=expected,
    )


def _cells(line: str) -> str:
    line = re.sub(r":(\w{3,30}):", lambda name: _NAMED.get(name[1], name[0]), line)
    if label := re.match(_LABEL, line):
        line = line[label.end() :]
    if re.match(r"\s*#.*[A-Za-z]{3}", line):
        return ""
    return re.sub(_BETWEEN, "", line)


def _is_a_ruler(line: str, is_below: bool, lines: list[tuple[int, str]]) -> bool:
    """Say whether a line is the column numbers or the dashes around rows that have labels."""
    pattern = r"\s*-{5,}\s*" if is_below else r"\s*1\s+2[\s0-9]*"
    return bool(re.fullmatch(pattern, line)) and any(re.match(_LABEL, one) for _, one in lines[:3])
