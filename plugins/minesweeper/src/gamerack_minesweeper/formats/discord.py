"""Boards as Discord messages: an emoji for each cell, hidden between `||`."""

import re
from collections import Counter

from gamerack_minesweeper.board.grid import MAX_SIDE, count_at, has
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import checked_grid
from gamerack_minesweeper.formats.text_board import check_width
from gamerack_minesweeper.language import plural, tr

LONGEST_MESSAGE = 2000
_MOST_SHOWN = 200  # emoji and spoilers together; Discord states no limit, but bots report this one
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_KEYCAP = "\u20e3"
_DIGITS = {f":{name}:": at for at, name in enumerate(_NUMBERS)} | {
    f"{at}{_KEYCAP}": at for at in range(9)
}
_BLANKS = (
    "\u2b1c",
    "\u2b1b",
    "\U0001f7e6",
    ":white_large_square:",
    ":black_large_square:",
    ":blue_square:",
)
_CELL = re.compile(
    rf"(\|\|\s?)?(<a?:\w{{1,40}}:[0-9]{{1,24}}>|:\w{{1,40}}:|[0-9*#]{_KEYCAP}|[^\x00-\u2000])(?(1)\s?\|\|)"
)


def looks_like_discord(text: str) -> bool:
    return re.search(rf"\|\|.{{1,60}}\|\||:(?:{'|'.join(_NUMBERS)}):|{_KEYCAP}", text) is not None


def read_discord(text: str) -> Board:
    """Read a board of spoilers.

    Raises ValueError, naming the line at fault. An uncovered blank is the starting cell.
    """
    rows: list[tuple[int, list[tuple[str, bool]]]] = []
    for number, line in enumerate(text.lower().replace("\ufe0f", "").split("\n"), 1):
        line = line[: 80 * MAX_SIDE]
        if not _CELL.sub("", line).strip(" \t`>") and len(cells := _CELL.findall(line)) > 1:
            rows.append((number, [(emoji, bool(covered)) for covered, emoji in cells]))
        elif rows and line.count("||") > 2:
            raise ValueError(
                tr("line {line} has something that is not a cell's emoji", line=number)
            )
        if len(rows) > MAX_SIDE:
            break
    if not rows:
        raise ValueError(tr("it has no rows of emoji, as a Discord board does"))
    for number, row in rows:
        check_width(number, row, *rows[0])
    grid = checked_grid(len(rows[0][1]), len(rows))
    values = _DIGITS | dict.fromkeys(_BLANKS, 0)
    others = Counter(emoji for _, row in rows for emoji, _ in row if emoji not in values)
    if len(others) > 1:
        raise ValueError(_unclear(*list(others)[:3]))
    bombs = grid.from_rows("".join("01"[emoji in others] for emoji, _ in row) for _, row in rows)
    counts, shown = grid.counts(bombs), []
    for y, (number, row) in enumerate(rows):
        for x, (emoji, covered) in enumerate(row):
            cell = grid.cell(y, x)
            if emoji in values and values[emoji] != count_at(counts, cell):
                raise ValueError(
                    tr(
                        "line {line}: the number at {cell} is wrong",
                        line=number,
                        cell=grid.name(cell),
                    )
                )
            shown += [(values[emoji], cell)] if emoji in values and not covered else []
    begun = 0 < len(shown) < grid.area - bombs.bit_count()
    return Board(grid, bombs, min(shown)[1] if begun else None)


def _unclear(first: str, second: str, third: str = "") -> str:
    emoji = {"first": first, "second": second, "third": third}
    if third:
        return tr("it is not clear which is the bomb: {first} or {second} or {third}", **emoji)
    return tr("it is not clear which is the bomb: {first} or {second}", **emoji)


def write_discord(board: Board) -> str:
    """Write a board as spoilers. Raises ValueError if it would not fit in one message."""
    grid, counts = board.grid, board.grid.counts(board.bombs)
    opening = 0 if board.start is None else grid.flood(1 << board.start, grid.blanks(board.bombs))

    def emoji(cell: int) -> str:
        name = ":boom:" if has(board.bombs, cell) else f":{_NUMBERS[count_at(counts, cell)]}:"
        return name if has(opening, cell) else f"||{name}||"

    text = (
        ""
        if grid.area > LONGEST_MESSAGE
        else "\n".join(
            "".join(emoji(grid.cell(y, x)) for x in range(grid.width)) for y in range(grid.height)
        )
    )
    if not 0 < len(text) < LONGEST_MESSAGE:
        raise ValueError(
            plural(
                "a {width}x{height} board is too long for one Discord message of {count} "
                "character; 12x12 always fits",
                "a {width}x{height} board is too long for one Discord message of {count} "
                "characters; 12x12 always fits",
                LONGEST_MESSAGE,
                width=grid.width,
                height=grid.height,
            )
        )
    return text


def warning_about(message: str) -> str:
    """Warn if Discord may cut a board short although it fits in a message. Empty if it will not."""
    count = message.count(":") // 2 + message.count("||") // 2
    if count <= _MOST_SHOWN:
        return ""
    return plural(
        "Discord may cut this board short: it has {count} emoji and spoilers, and messages are "
        "known to be cut at {limit}. A 10x10 board is safe.",
        "Discord may cut this board short: it has {count} emoji and spoilers, and messages are "
        "known to be cut at {limit}. A 10x10 board is safe.",
        count,
        count=count,
        limit=_MOST_SHOWN,
    )
