"""Read a position: a `.mine` file, a bare grid, Metasweeper's board text, or our own screen."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from gamerack.api import Refused, printable
from gamerack_minesweeper.board.grid import MAX_SIDE, Mask, row_name
from gamerack_minesweeper.board.position import MARKS, Position, position_of_marks
from gamerack_minesweeper.board.reading import Reading
from gamerack_minesweeper.board.shape import Shape, checked_shape
from gamerack_minesweeper.formats.bare_grid import read_bare_grid, wrong_width
from gamerack_minesweeper.formats.metasweeper import looks_like_metasweeper, read_view
from gamerack_minesweeper.language import plural, tr
from gamerack_minesweeper.rules.editor import marks_of

MAX_POSITION_BYTES = 8 * 1024 * 1024  # a long game's screens, or several of the largest

# Both formats are first turned into rows of the `.mine` marks.
_SCREEN_MARKS = {mark: mark for mark in "012345678"} | {
    " ": "0",
    "-": "H",
    "@": "F",
    "X": "F",  # a wrong flag, whose number the screen does not show
    "B": "M",
    "*": "M",
}

_ESCAPES = r"\x1b\[[0-9;?]{0,40}[A-Za-z]"
_COMMENT = r"#.*"
_GAP = r"[ \t]{0,80}+"
_PADDING = r"""[ \t",;]*+"""  # what a spreadsheet puts round a lone value
_SIZE_LINE = (
    "(?im)^"
    + _PADDING
    + "[x\N{MULTIPLICATION SIGN}]".join([_GAP + "([0-9]{1,9})" + _GAP] * 3)
    + _PADDING
    + "$"
)
# The counters are also printed alone, so a screen's must follow its title or precede its board.
_COUNTERS = (
    rf"(?i)(minesweeper\s{{1,200}}+[^\n]{{0,80}}?)?flags:{_GAP}[0-9]{{1,9}}{_GAP}/{_GAP}"
    r"([0-9]{1,9})[^\n]{0,200}+(?(1)|(?=\s{1,200}+(?:1[ \t]+2\s|A:)))"
)
# In another language the counter's label is unknown, so the board's first row must follow it.
_ANY_COUNTERS = (
    rf"[:\N{{FULLWIDTH COLON}}]{_GAP}[0-9]{{1,9}}{_GAP}/{_GAP}([0-9]{{1,9}})[^\n]{{0,200}}+"
    r"(?=\s{1,200}+(?:1[ \t]+2[0-9\s]{1,900}+)?A:)"
)


class _Line(NamedTuple):
    number: int
    text: str

    def fault(self, message: str) -> Refused:
        return Refused(tr("line {line}: {cause}", line=self.number, cause=message))


def parse_seen(text: str) -> Reading:
    """Return the position in `text`; of several screens, the last.

    Raises Refused, naming the line.
    """
    if looks_like_metasweeper(text):
        try:
            return _seen(*read_view(text))
        except ValueError as error:
            raise Refused(str(error)) from None
    whole = re.sub(_ESCAPES, "", text)
    text = re.sub(_COMMENT, "", whole)
    if last := deque(re.finditer(_COUNTERS, text), maxlen=1):
        return _seen(*_read_screen(_lines(text, last[0].start(2)), int(last[0][2])))
    if size := re.search(_SIZE_LINE, text):
        return _seen(*_read_mine(_lines(text, size.start()), *map(int, size.groups())))
    if last := deque(re.finditer(_ANY_COUNTERS, text), maxlen=1):
        return _seen(*_read_screen(_lines(text, last[0].start(1)), int(last[0][1])))
    if rows := read_bare_grid(whole):
        return _seen(Shape(len(rows[0]), len(rows), 0), rows)
    raise Refused(
        # Translators: "Flags" is the counter above the board
        tr(
            "it is not a position: there are no rows of cells such as 12HF, no size line such as "
            '30x16x99, and no "Flags:" line above a board, as on the console\'s screen'
        )
    )


def _lines(text: str, start: int) -> Iterator[_Line]:
    """Yield the lines from `start` on that are not blank."""
    number = 1 + text.count("\n", 0, start)
    for match in re.compile(r"[^\n]+").finditer(text, start):
        number += text.count("\n", start, match.start())
        start = match.start()
        if match[0].strip(' \t",;'):
            yield _Line(number, match[0].rstrip().upper())


def _shape(line: _Line, width: int, height: int, bombs: int) -> Shape:
    try:
        return checked_shape(width, height, bombs)
    except ValueError as error:
        raise line.fault(str(error)) from None


def _read_mine(
    lines: Iterator[_Line], width: int, height: int, bombs: int
) -> tuple[Shape, list[str]]:
    last = next(lines)
    shape = _shape(last, width, height, bombs)
    body = [
        line._replace(text=re.sub(r'[\s",;]+', "", line.text)) for line in islice(lines, height + 2)
    ]
    if len(body) > height and _is_prose(body[0]) and not _is_prose(body[height]):
        del body[0]  # a title
    for row, last in enumerate(body[:height]):
        for column, mark in enumerate(last.text[:width]):
            if mark not in MARKS:
                raise last.fault(
                    tr(
                        '{cell} is "{mark}", but a cell is 0 to 8, H, F, ? or M',
                        **_strange(mark, row, column),
                    )
                )
        if len(last.text) != width:
            raise last.fault(wrong_width(row, len(last.text), width))
    if len(body) < height:
        raise last.fault(
            plural(
                "the board ends after {found} of its {count} row",
                "the board ends after {found} of its {count} rows",
                height,
                found=len(body),
            )
        )
    for line in body[height:]:
        if re.match(_SIZE_LINE, line.text):
            raise line.fault(tr("a second position starts here; give each its own file"))
        if not _is_prose(line):
            raise line.fault(
                plural(
                    "the board has more than its {count} row",
                    "the board has more than its {count} rows",
                    height,
                )
            )
    return shape, [line.text for line in body[:height]]


def _is_prose(line: _Line) -> bool:
    return bool(line.text.strip(MARKS))


def _read_screen(lines: Iterator[_Line], bombs: int) -> tuple[Shape, list[str]]:
    last = counters = next(lines)
    header = next(lines, counters)
    has_header = re.fullmatch(r"[0-9\s]+", header.text)
    rows: list[_Line] = []
    for last in lines if has_header else chain([header], lines):
        if re.fullmatch(r"\s*-{5,}", last.text):
            break
        name = row_name(len(rows))
        label, colon, cells = last.text.expandtabs().partition(":")
        if label.strip() != name or not colon:
            raise last.fault(
                tr('expected row "{row}:", or the line of dashes below the board', row=name)
            )
        if len(rows) == MAX_SIDE:
            raise last.fault(
                plural(
                    "a board has at most {count} row", "a board has at most {count} rows", MAX_SIDE
                )
            )
        rows.append(last._replace(text=cells))
    else:
        raise last.fault(tr("the screen ends before the line of dashes below the board"))
    dashes = last.text.count("-")
    width = len(header.text.split()) if has_header else dashes // 3
    if dashes != 3 * width + 2:
        due = plural("{count} dash", "{count} dashes", 3 * width + 2, count=3 * width + 2)
        raise last.fault(
            # Translators: {dashes} is such as "26 dashes", and {found} is a number of dashes
            plural(
                "{count} column needs a line of {dashes}, not {found}",
                "{count} columns need a line of {dashes}, not {found}",
                width,
                count=width,
                dashes=due,
                found=dashes,
            )
        )
    shape = _shape(counters, width, len(rows), bombs)
    return shape, [_screen_row(line, row, width) for row, line in enumerate(rows)]


def _screen_row(line: _Line, row: int, width: int) -> str:
    marks = "".join(line.text.split(None, width))
    if len(marks) != width:  # some cells are blank, so only the spacing tells which
        if len(line.text) > 3 * width:
            raise line.fault(
                plural(
                    "row {row} has more than {count} cell",
                    "row {row} has more than {count} cells",
                    width,
                    row=row_name(row),
                )
            )
        if (line.text[::3] + line.text[1::3]).strip():
            raise line.fault(
                tr("row {row} is out of line; paste it with its spaces", row=row_name(row))
            )
        marks = line.text[2::3].ljust(width)
    for column, mark in enumerate(marks):
        if mark not in _SCREEN_MARKS:
            raise line.fault(
                tr(
                    '{cell} is "{mark}", but a cell is blank, 1 to 8, -, @, B, * or x',
                    **_strange(mark, row, column),
                )
            )
    return "".join(_SCREEN_MARKS[mark] for mark in marks)


def _strange(mark: str, row: int, column: int) -> dict[str, str]:
    return {"cell": f"{row_name(row)}{column + 1}", "mark": printable(mark)}


def _seen(shape: Shape, rows: list[str]) -> Reading:
    return Reading(*position_of_marks(shape, rows))


def mine_text(position: Position, shown_bombs: Mask = 0) -> str:
    grid, rows = position.grid, marks_of(Reading(position, shown_bombs))
    return "\n".join([f"{grid.width}x{grid.height}x{position.bomb_total or '?'}", *rows, ""])
