"""One cell of a grid: its name, what it holds, and which cells are near it."""

import re
from collections.abc import Sequence
from pathlib import Path

from gamerack.api._value import Value
from gamerack.language import tr, tr_in

Place = tuple[int, int]  # a row and a column. A margin is row or column -1.
_COLOUR = re.compile("#[0-9a-fA-F]{6}")


class Tile(Value):
    """What one cell, or one label in a margin, is like."""

    text: str
    spoken: str = ""
    request: str = ""
    other_request: str = ""
    covered: bool = False
    colour: str = ""
    fill: str = ""
    picture: Path | None = None
    notes: Sequence[str] = ()
    playable: bool = True

    def __post_init__(self) -> None:
        """Fail at the author's own line, rather than deep in some front end."""
        if not isinstance(self.text, str):
            raise TypeError(f"Tile.text must be a string, not {self.text!r}")
        if not isinstance(self.picture, Path | None):
            raise TypeError(f"Tile.picture must be a Path, not {self.picture!r}")
        for colour in (self.colour, self.fill):
            if colour and not _COLOUR.fullmatch(str(colour)):
                raise ValueError(f'A Tile has the colour {colour!r}. Give "#rrggbb".')


def cell_name(row: int, column: int) -> str:
    """Name a cell, counting from zero: A1 is top left, and row AA follows row Z."""
    return f"{row_name(row)}{column + 1}"


def row_name(row: int) -> str:
    return (row_name(row // 26 - 1) if row >= 26 else "") + chr(ord("A") + row % 26)


def request_at(tile: Tile, place: Place, other: bool = False) -> str:
    """Give what playing a tile asks for, or "" if nothing."""
    if not tile.playable:
        return ""
    return tile.other_request if other else tile.request or cell_name(*place)


def spoken(tile: Tile) -> str:
    """Say what a tile holds, with its notes."""
    # Translators: what a cell holds, as a screen reader says it. A gap is a hole in the board.
    nothing = tr_in("cell", "empty") if tile.playable else tr_in("cell", "gap")
    words = tile.spoken or tile.text.strip() or nothing
    if any(tile.notes):
        # Translators: a cell and its pencil marks, as in "empty with notes 1 4".
        return tr("{contents} with notes {notes}", contents=words, notes=listed_notes(tile))
    return words


def told(place: Place, tile: Tile) -> str:
    """Say in a sentence what a cell holds, or what the label of a row or a column is."""
    (row, column), words = place, spoken(tile)
    if column < 0:
        return tr("Row {row}: {cells}.", row=row_name(row), cells=words)
    if row < 0:
        return tr("Column {column}: {cells}.", column=column + 1, cells=words)
    return f"{cell_name(row, column)}: {words}."


def listed_notes(tile: Tile) -> str:
    return " ".join(filter(None, tile.notes))


def text_in(tile: Tile, width: int) -> str:
    """Give what a terminal shows in a cell: its text, or else as many of its notes as fit."""
    if not shows_notes(tile):
        return tile.text
    notes = "".join(tile.notes)
    return notes if len(notes) <= width else f"{notes[: width - 1]}+"


def shows_notes(tile: Tile) -> bool:
    """Return whether a terminal shows a tile's notes in its cell, as it has no text."""
    return any(tile.notes) and not tile.text.strip()


def stepped(place: Place, step: Place, size: Place, wraps: bool) -> Place:
    """Move a cursor. Only a step of one cell wraps, so Home and End still go to the edge."""
    row, column = (
        (at + by) % length if wraps and abs(by) == 1 else min(max(at + by, 0), length - 1)
        for at, by, length in zip(place, step, size, strict=True)
    )
    return row, column


def stretch(start: Place, end: Place) -> list[Place]:
    """List the cells from `start` along its row or its column, whichever comes nearer to `end`."""
    down, right = end[0] - start[0], end[1] - start[1]
    down, right = (down, 0) if abs(down) > abs(right) else (0, right)
    steps = abs(down + right)
    return [
        (start[0] + at * down // max(steps, 1), start[1] + at * right // max(steps, 1))
        for at in range(steps + 1)
    ]


def width_of(text: str) -> int:
    """Count the columns that a terminal gives to some text."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # it is slow to load

    return max(int(wcswidth(text)), 0)
