"""A game on a grid describes its cells once, and the host makes every view of them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any, Generic

from gamerack.api._rules import Refused, State
from gamerack.api._value import Value
from gamerack.api._views import ConsoleView, Scene
from gamerack.language import plural, tr, tr_in

DELETE = "delete"  # the one key that is no character; Backspace is this too
_COMMAND_KEY = ":"  # on the full screen, it leads to the help and the way out
_MOST_NARRATED = 12


class Borders:
    """The borders between a grid's regions. Without `region`, there are none.

    A terminal gives up a whole column or line of characters wherever any border needs one.
    """

    def __init__(self, grid: Grid[State], state: State) -> None:
        self.to_the_right: set[tuple[int, int]] = set()  # the cells that have a border there
        self.below: set[tuple[int, int]] = set()
        if grid.region:
            places = product(*map(range, grid.size(state)))
            names = {place: grid.region(state, *place) for place in places}
            for (y, x), name in names.items():
                if names.get((y, x + 1), name) != name:
                    self.to_the_right.add((y, x))
                if names.get((y + 1, x), name) != name:
                    self.below.add((y, x))
        self.columns = {x for _, x in self.to_the_right}  # those with any border to their right
        self.rows = {y for y, _ in self.below}

    def after(self, row: int, column: int) -> str:
        """Give what follows a cell on its line. Row -1 is the line of the columns' numbers."""
        if column not in self.columns:
            return ""
        return "|" if (row, column) in self.to_the_right else " "

    def line_below(self, row: int, columns: Sequence[int], width: int) -> str:
        """Draw the line below a row, whose cells are each `width` characters wide."""
        parts = []
        for column in columns:
            parts.append(("-" if (row, column) in self.below else " ") * width)
            if column in self.columns:
                across = not self.below.isdisjoint([(row, column), (row, column + 1)])
                down = not self.to_the_right.isdisjoint([(row, column), (row + 1, column)])
                parts.append("+" if across and down else "-" if across else "|" if down else " ")
        return "".join(parts)


def cell_name(row: int, column: int) -> str:
    """Name a cell, counting from zero: A1 is top left, and row AA follows row Z."""
    return f"{row_name(row)}{column + 1}"


def row_name(row: int) -> str:
    return (row_name(row // 26 - 1) if row >= 26 else "") + chr(ord("A") + row % 26)


class Tile(Value):
    """What one cell is like."""

    text: str
    spoken: str = ""
    request: str = ""
    other_request: str = ""
    covered: bool = False
    colour: str = ""
    fill: str = ""
    picture: Path | None = None
    notes: Sequence[str] = ()


class Grid(Value, Generic[State]):
    size: Callable[[State], tuple[int, int]]
    tile: Callable[[State, int, int], Tile]
    text_width: int = 1
    paint: Callable[[Any, Any, Tile], None] | None = None
    marks: Callable[[Scene[State]], Callable[[int, int], Tile | None]] | None = None
    cursor: Callable[[Scene[State]], tuple[int, int] | None] | None = None
    key: Callable[[State, int, int, str], str] | None = None
    key_labels: Mapping[str, str] | None = None
    region: Callable[[State, int, int], str] | None = None
    related: Callable[[Scene[State], int, int], Collection[tuple[int, int]]] | None = None

    def console(self, usage: str) -> ConsoleView[State]:
        """Make a view that draws the grid, reads cells' names, and tells what a move changed."""
        return ConsoleView(
            draw=self._draw,
            usage=usage,
            parse=self._parse,
            narrate=lambda before, _, after: self._changes(before, after),
            changes=self._changes,
        )

    def _draw(self, scene: Scene[State]) -> str:
        (rows, columns), borders = self.size(scene.state), Borders(self, scene.state)
        width, margin = max(self.text_width, len(str(columns))), len(row_name(rows - 1)) + 1
        marks = self.marks(scene) if self.marks else None
        numbers = (f" {at + 1:^{width}} {borders.after(-1, at)}" for at in range(columns))
        lines, notes = [" " * margin + "".join(numbers)], []
        for row in range(rows):
            line = f"{row_name(row):>{margin - 1}} "
            for column in range(columns):
                plain = self.tile(scene.state, row, column)
                tile = (marks and marks(row, column)) or plain
                text = _tinted(f"{text_in(tile, width):^{width}}", tile.colour * scene.colour)
                line += f" {text} " if tile == plain else f"[{text}]"  # a mark may be only colour
                line += borders.after(row, column)
                if any(tile.notes):
                    name, marked = cell_name(row, column), _listed_notes(tile)
                    # Translators: notes are pencil marks, as in Sudoku.
                    notes.append(tr("Notes in {cell}: {notes}.", cell=name, notes=marked))
            lines.append(line)
            if row in borders.rows:
                lines.append(" " * margin + borders.line_below(row, range(columns), width + 2))
        lines += ["  ".join(notes[at : at + 3]) for at in range(0, len(notes), 3)]
        return "\n".join(line.rstrip() for line in lines)

    def _parse(self, state: State, line: str) -> list[str]:
        """Read cells' names. Where the game takes keys, each may be followed by some."""
        cells: list[tuple[str, list[str]]] = []
        for word in line.replace(",", " ").split() or [line]:
            if self.key and cells and (len(word) == 1 or word.lower() == DELETE):
                cells[-1][1].append(word if len(word) == 1 else DELETE)
            else:
                cells.append((word, []))
        return [request for word, keys in cells for request in self._requests(state, word, keys)]

    def _requests(self, state: State, word: str, keys: list[str]) -> list[str]:
        place = place_of(self, state, word.removeprefix("."))
        tile, name = self.tile(state, *place), cell_name(*place)
        if word[0] == "." and (keys or not tile.other_request):
            # Translators: the player typed "." before the name of a cell.
            raise Refused(tr("A dot does nothing at {cell}.", cell=name))
        if not (self.key and keys):
            return [tile.other_request if word[0] == "." else request_at(tile, *place)]
        requests = [self.key(state, *place, key) for key in keys]
        if "" in requests:
            key = keys[requests.index("")]
            raise Refused(tr('Typing "{key}" does nothing at {cell}.', key=key, cell=name))
        return requests

    def _changes(self, before: State, after: State) -> str:
        rows, columns = self.size(after)
        if self.size(before) != (rows, columns):
            return tr("The board is now {columns} by {rows}.", columns=columns, rows=rows)
        changed = [
            f"{cell_name(row, column)}: {words}."
            for row in range(rows)
            for column in range(columns)
            if (words := spoken(self.tile(after, row, column)))
            != spoken(self.tile(before, row, column))
        ]
        if len(changed) > _MOST_NARRATED:
            count = len(changed)
            return plural("{count} cell changed.", "{count} cells changed.", count, count=count)
        return " ".join(changed) or tr("Nothing changed.")


def spoken(tile: Tile) -> str:
    """Say what a tile holds, with its notes."""
    # Translators: what a cell holds, as a screen reader says it.
    words = tile.spoken or tile.text.strip() or tr_in("cell", "empty")
    if any(tile.notes):
        # Translators: a cell and its pencil marks, as in "empty with notes 1 4".
        return tr("{contents} with notes {notes}", contents=words, notes=_listed_notes(tile))
    return words


def cursor_words(grid: Grid[State], state: State, row: int, column: int, tile: Tile) -> str:
    """Say where the cursor is, and what is under it."""
    region = grid.region(state, row, column) if grid.region else ""
    return ", ".join(filter(None, [cell_name(row, column), spoken(tile), region]))


def text_in(tile: Tile, width: int) -> str:
    """Give what a terminal shows in a cell: its text, or else as many of its notes as fit."""
    if not shows_notes(tile):
        return tile.text
    notes = "".join(tile.notes)
    return notes if len(notes) <= width else f"{notes[: width - 1]}+"


def shows_notes(tile: Tile) -> bool:
    """Return whether a terminal shows a tile's notes in its cell, as it has no text."""
    return any(tile.notes) and not tile.text.strip()


def typed_request(grid: Grid[State], scene: Scene[State], place: tuple[int, int], key: str) -> str:
    """Give the game's request for a key pressed on a cell, or "" if the key is the host's."""
    is_typed = key == DELETE or (len(key) == 1 and key.isprintable() and key != " ")
    if grid.key and is_typed and key != _COMMAND_KEY and not scene.status.over:
        return grid.key(scene.state, *place, key)
    return ""


def stepped(
    place: tuple[int, int], step: tuple[int, int], size: tuple[int, int], wraps: bool
) -> tuple[int, int]:
    """Move a cursor. Only a step of one cell wraps, so Home and End still go to the edge."""
    row, column = (
        (at + by) % length if wraps and abs(by) == 1 else min(max(at + by, 0), length - 1)
        for at, by, length in zip(place, step, size, strict=True)
    )
    return row, column


def request_at(tile: Tile, row: int, column: int) -> str:
    return tile.request or cell_name(row, column)


def place_of(grid: Grid[State], state: State, name: str) -> tuple[int, int]:
    rows, columns = grid.size(state)
    if not (match := re.fullmatch("([A-Z]{1,3})([0-9]{1,6})", name.upper())):
        raise Refused(
            tr('"{typed}" is not a cell; give a row letter and a column, as A1.', typed=name[:40])
        )
    row = next((at for at in range(rows) if row_name(at) == match[1]), None)
    if row is None or not 0 < int(match[2]) <= columns:
        last = cell_name(rows - 1, columns - 1)
        raise Refused(
            tr("{cell} is off the board, which runs from A1 to {last}.", cell=match[0], last=last)
        )
    return row, int(match[2]) - 1


def _listed_notes(tile: Tile) -> str:
    return " ".join(filter(None, tile.notes))


def _tinted(text: str, colour: str) -> str:
    if not colour:
        return text
    red, green, blue = (round(int(colour[at : at + 2], 16) / 51) for at in (1, 3, 5))
    return f"\x1b[1;38;5;{16 + 36 * red + 6 * green + blue}m{text}\x1b[0m"
