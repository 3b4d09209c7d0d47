"""A game on a grid describes its cells once, and the host makes every view of them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product
from typing import Any, Generic

from gamerack.api._rules import Refused, State
from gamerack.api._tiles import (
    Place,
    Tile,
    cell_name,
    listed_notes,
    request_at,
    row_name,
    spoken,
    stretch,
    text_in,
    told,
    width_of,
)
from gamerack.api._value import Value
from gamerack.api._views import ConsoleView, Scene
from gamerack.language import plural, tr

DELETE = "delete"  # the one key that is no character; Backspace is this too
_COMMAND_KEY = ":"  # on the full screen, it leads to the help and the way out
_MOST_NARRATED = 12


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
    row_label: Callable[[State, int], Tile | None] | None = None
    column_label: Callable[[State, int], Tile | None] | None = None
    hexagonal: Callable[[State], bool] | None = None
    drag: Callable[[State, Sequence[tuple[int, int]], bool], str] | None = None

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
        shape, marks = Outline(self, scene.state), self.marks(scene) if self.marks else None
        width, columns = max(shape.text_width, len(str(shape.columns))), range(shape.columns)
        gap = " " * (shape.hexagonal and width % 2)  # so that half a cell is whole characters
        half = " " * ((width + 3) // 2 * shape.hexagonal)
        margin = shape.beside + 3 if shape.beside else len(row_name(shape.rows - 1)) + 1

        def drawn(place: Place, text: Callable[[Tile], str]) -> str:
            plain, tile = shape.tile(place), shape.tile(place, marks)
            tinted = _tinted(text(tile), tile.colour * scene.colour)
            is_marked = tile != plain and (place[0] >= 0 or text(tile).strip())
            if is_marked:  # a mark may be only colour
                return f"[{tinted}]"
            is_wide = min(place) >= 0 and width_of(text(tile)) > width  # as an emoji may be
            return f" {tinted}" + " " * (not is_wide)

        def across(row: int, text: Callable[[Tile], str]) -> str:
            return "".join(drawn((row, x), text) + shape.after(row, x) + gap for x in columns)

        def heading(at: int) -> str:
            return " " * margin + across(-1, lambda tile: f"{shape.stacked(tile)[at]:^{width}}")

        numbers = "".join(f" {x + 1:^{width}} {shape.after(-1, x)}{gap}" for x in columns)
        lines = [*map(heading, range(shape.above))]
        lines.append(" " * margin + ("-" * len(numbers) if shape.above else numbers))
        for row in range(shape.rows):
            name, shift = row_name(row), half * (row % 2)
            line = shift + across(row, lambda tile: _centred(text_in(tile, width), width))
            if shape.beside:
                label = drawn((row, -1), lambda tile: tile.text.rjust(shape.beside))
                lines.append(f"{label}|{line}{'' if shift else half} {name}")
            else:
                lines.append(f"{name:>{margin - 1}} {line}")
            if row in shape.bordered_rows:
                lines.append(" " * margin + shape.line_below(row, columns, width + 2))
        lines += [" " * margin + numbers] * bool(shape.above)
        notes = [
            # Translators: notes are pencil marks, as in Sudoku.
            tr("Notes in {cell}: {notes}.", cell=cell_name(*place), notes=listed_notes(tile))
            for place in shape.places
            if any((tile := shape.tile(place, marks)).notes)
        ]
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
        other, names = word.startswith("."), word.removeprefix(".")
        if self.drag and "-" in names[1:-1] and not keys:
            start, end = (place_of(self, state, name) for name in names.split("-", 1))
            if stretch(start, end)[-1] != end:
                raise Refused(
                    tr("{cells} is not along one row or one column.", cells=names.upper())
                )
            if not (request := stretch_request(self, state, start, end, other)):
                raise Refused(tr("{cell} cannot be played.", cell=names.upper()))
            return [request]
        place = place_of(self, state, names)
        tile, name = self.tile(state, *place), cell_name(*place)
        if not tile.playable:
            raise Refused(tr("{cell} cannot be played.", cell=name))
        if other and (keys or not tile.other_request):
            # Translators: the player typed "." before the name of a cell.
            raise Refused(tr("A dot does nothing at {cell}.", cell=name))
        if not (self.key and keys):
            return [request_at(tile, place, other)]
        requests = [self.key(state, *place, key) for key in keys]
        if "" in requests:
            key = keys[requests.index("")]
            raise Refused(tr('Typing "{key}" does nothing at {cell}.', key=key, cell=name))
        return requests

    def _changes(self, before: State, after: State) -> str:
        old, new = Outline(self, before), Outline(self, after)
        if (old.rows, old.columns) != (new.rows, new.columns):
            return tr("The board is now {columns} by {rows}.", columns=new.columns, rows=new.rows)
        changed, margins = (
            [at for at in places if spoken(new.tile(at)) != spoken(old.tile(at))]
            for places in (new.places, list(new.labels))
        )
        cells, labels = ([told(at, new.tile(at)) for at in one] for one in (changed, margins))
        words = {spoken(new.tile(at)) for at in changed}
        if changed[2:] and len(words) == 1 and changed == stretch(changed[0], changed[-1]):
            ends = {"first": cell_name(*changed[0]), "last": cell_name(*changed[-1])}
            # Translators: a run of cells that are now alike, as in "A1 to A5: filled."
            cells = [tr("{first} to {last}: {contents}.", contents=words.pop(), **ends)]
        elif (count := len(cells)) > _MOST_NARRATED:
            cells = [plural("{count} cell changed.", "{count} cells changed.", count, count=count)]
        return " ".join([*cells, *labels]) or tr("Nothing changed.")


class Outline:
    """A grid in one state: its shape, the labels in its margins, and its regions' borders.

    A terminal gives up a whole column or line of characters wherever any border needs one.
    """

    def __init__(self, grid: Grid[Any], state: Any) -> None:
        self._grid, self._state = grid, state
        self.rows, self.columns = grid.size(state)
        self.hexagonal = bool(grid.hexagonal and grid.hexagonal(state))
        left = {(y, -1): grid.row_label and grid.row_label(state, y) for y in range(self.rows)}
        top = {
            (-1, x): grid.column_label and grid.column_label(state, x) for x in range(self.columns)
        }
        self.labels = {place: tile for place, tile in (left | top).items() if tile}
        if odd := [one for one in self.labels.values() if not isinstance(one, Tile)]:
            raise TypeError(f"Grid.row_label and column_label must return a Tile, not {odd[0]!r}")
        stacks = [tile.text.split() for tile in top.values() if tile]
        self.beside = max((len(tile.text) for tile in left.values() if tile), default=0)
        self.above = max(map(len, stacks), default=0)  # in lines, as `beside` is in characters
        self.text_width = max([grid.text_width, *(len(one) for words in stacks for one in words)])
        self.to_the_right: set[Place] = set()  # the cells that have a border there
        self.below: set[Place] = set()
        if grid.region and not self.hexagonal:
            names = {place: grid.region(state, *place) for place in self.places}
            for (y, x), name in names.items():
                if names.get((y, x + 1), name) != name:
                    self.to_the_right.add((y, x))
                if names.get((y + 1, x), name) != name:
                    self.below.add((y, x))
        self.bordered_columns = {x for _, x in self.to_the_right}
        self.bordered_rows = {y for y, _ in self.below}

    @property
    def places(self) -> list[Place]:
        return list(product(range(self.rows), range(self.columns)))

    def tile(self, place: Place, marks: Callable[[int, int], Tile | None] | None = None) -> Tile:
        """Give a cell's tile, or a margin's label, which may be blank."""
        if min(place) < 0 and place not in self.labels:
            return Tile(text="")
        marked = marks(*place) if marks else None
        return marked or self.labels.get(place) or self._grid.tile(self._state, *place)

    def neighbours(self, place: Place) -> list[Place]:
        row, column = place
        too_far = column + (-1 if row % 2 else 1) if self.hexagonal else None
        return [
            (y, x)
            for y in range(max(row - 1, 0), min(row + 2, self.rows))
            for x in range(max(column - 1, 0), min(column + 2, self.columns))
            if (y, x) != place and (y == row or x != too_far)
        ]

    def labels_told(self, place: Place) -> list[str]:
        """Say the labels of a cell's row and column."""
        margins = (place[0], -1), (-1, place[1])
        return [told(at, self.labels[at]) for at in margins if at in self.labels]

    def stacked(self, label: Tile) -> list[str]:
        """Give a column's label as a word to a line, standing on the board."""
        words = [*[""] * self.above, *label.text.split()]
        return words[len(words) - self.above :]

    def after(self, row: int, column: int) -> str:
        """Give what follows a cell on its line. Row -1 is any line above or below the board."""
        if column not in self.bordered_columns:
            return ""
        return "|" if (row, column) in self.to_the_right else " "

    def line_below(self, row: int, columns: Sequence[int], width: int) -> str:
        """Draw the line below a row, whose cells are each `width` characters wide."""
        parts = []
        for column in columns:
            parts.append(("-" if (row, column) in self.below else " ") * width)
            if column in self.bordered_columns:
                across = not self.below.isdisjoint([(row, column), (row, column + 1)])
                down = not self.to_the_right.isdisjoint([(row, column), (row + 1, column)])
                parts.append("+" if across and down else "-" if across else "|" if down else " ")
        return "".join(parts)


def cursor_words(grid: Grid[State], state: State, cells: Sequence[Place], tile: Tile) -> str:
    """Say where the cursor is and what is under it, or which cells it is stretched over."""
    first, last = cell_name(*cells[0]), cell_name(*cells[-1])
    if first != last:
        return tr("{first} to {last}, {count} in all", first=first, last=last, count=len(cells))
    region = grid.region(state, *cells[0]) if grid.region else ""
    return ", ".join(filter(None, [first, spoken(tile), region]))


def typed_request(grid: Grid[State], scene: Scene[State], place: Place, key: str) -> str:
    """Give the game's request for a key pressed on a cell, or "" if the key is the host's."""
    is_typed = key == DELETE or (len(key) == 1 and key.isprintable() and key != " ")
    if grid.key and is_typed and key != _COMMAND_KEY and not scene.status.over:
        return grid.key(scene.state, *place, key) if grid.tile(scene.state, *place).playable else ""
    return ""


def stretch_request(grid: Grid[State], state: State, start: Place, end: Place, other: bool) -> str:
    """Give the game's request for a drag, or "" if it has none."""
    cells = [place for place in stretch(start, end) if grid.tile(state, *place).playable]
    return grid.drag(state, cells, other) if grid.drag and cells else ""


def place_of(grid: Grid[State], state: State, name: str) -> Place:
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


def _centred(text: str, width: int) -> str:
    return f"{text:^{max(width + len(text) - width_of(text), 0)}}"


def _tinted(text: str, colour: str) -> str:
    if not colour:
        return text
    red, green, blue = (round(int(colour[at : at + 2], 16) / 51) for at in (1, 3, 5))
    return f"\x1b[1;38;5;{16 + 36 * red + 6 * green + blue}m{text}\x1b[0m"
