"""A game's grid in the room that there is, scrolled to keep the cursor in view."""

from dataclasses import replace
from typing import Any

from wcwidth import center, rjust

from gamerack.api import Grid, Scene, Tile, printable
from gamerack.api._grid import Borders, cursor_words, row_name, shows_notes, stepped, text_in
from gamerack.core.pages.text import width_of
from gamerack.tui.text import CHOSEN, MUTED, STRONG, Styled, cut, lacks_colour, plain

Place = tuple[int, int]
_RELATED = "#d0d0d0"
_MARGIN = 2  # cells kept in view beyond the cursor


class Board:
    def __init__(self, grid: Grid[Any]) -> None:
        self._grid = grid
        self.cursor: Place = (0, 0)
        self.size: Place = (0, 0)
        self.words = ""  # for the cell under the cursor
        self._corner: Place = (0, 0)
        self.places: dict[tuple[int, int], Place] = {}  # by the character's line and column
        self._followed: object = None

    def follow(self, scene: Scene[Any]) -> None:
        """Put the cursor where the scene wants it, or in the middle of a board of a new size."""
        size = self._grid.size(scene.state)
        if size != self.size:
            self.size, self.cursor, self.places = size, (size[0] // 2, size[1] // 2), {}
        place = self._grid.cursor(scene) if self._grid.cursor else None
        if place and (place, scene.overlay) != self._followed:
            self.cursor = place
        self._followed = place, scene.overlay

    def move(self, down: int, right: int, wraps: bool) -> None:
        self.cursor = stepped(self.cursor, (down, right), self.size, wraps)

    def lines(
        self, scene: Scene[Any], width: int, height: int, spread: bool = False
    ) -> list[Styled]:
        """Draw the part of the board that fits. Call `follow` first."""
        grid, (rows, columns) = self._grid, self.size
        marks = grid.marks(scene) if grid.marks else None
        related = grid.related(scene, *self.cursor) if grid.related else ()
        gutter = len(row_name(rows - 1)) + 1
        borders = Borders(grid, scene.state)
        room = width - gutter - len(borders.columns)
        roomy = spread or columns * (grid.text_width + 2) <= room
        pitch = grid.text_width + (2 if roomy else 1)
        across = self._span(1, width - gutter, pitch, borders.columns)
        lines = self._heading(across, pitch, gutter, borders)
        tall = grid.text_width > 3 and 3 * rows <= height - len(lines)
        down = self._span(0, height - len(lines), 1, borders.rows)
        self._corner, self.places = (down.start, across.start), {}
        for row in down:
            line = plain(row_name(row).ljust(gutter), STRONG if row == self.cursor[0] else MUTED)
            left = gutter
            for column in across:
                tile = (marks and marks(row, column)) or grid.tile(scene.state, row, column)
                if width_of(tile.text) >= pitch and not roomy and lacks_colour():
                    return self.lines(scene, width, height, spread=True)  # or texts would run on
                if (row, column) == self.cursor:
                    self.words = printable(cursor_words(grid, scene.state, row, column, tile))
                if (row, column) in related and not tile.fill:
                    tile = replace(tile, fill=_RELATED, colour=tile.colour or "#101010")
                line += self._cell(tile, pitch, (row, column) == self.cursor)
                for x in range(pitch):
                    self.places[len(lines), left + x] = row, column
                if border := borders.after(row, column):
                    line.append(("", border))
                left += pitch + len(border)
            lines.append(line)
            if row + 1 in down and (row in borders.rows or (tall and borders.columns)):
                lines.append(plain(" " * gutter + borders.line_below(row, across, pitch)))
            elif tall:
                lines.append([])
        return lines

    def _span(self, axis: int, room: int, pitch: int, bordered: set[int]) -> range:
        """Choose the rows or columns to show. A border after one takes a character more."""
        for count in range(min(room // pitch, self.size[axis]), 1, -1):
            span = self._scrolled(axis, count)
            if count * pitch + len(bordered.intersection(span)) <= room:
                return span
        return self._scrolled(axis, 1)

    def _scrolled(self, axis: int, room: int) -> range:
        size, at = self.size[axis], self.cursor[axis]
        margin = min(_MARGIN, (room - 1) // 2)
        start = min(max(self._corner[axis], at + margin + 1 - room), at - margin)
        start = max(min(start, size - room), 0)
        return range(start, min(start + room, size))

    def _heading(self, across: range, pitch: int, gutter: int, borders: Borders) -> list[Styled]:
        """Draw the column numbers. Where they do not fit, their tens stand on a line above."""

        def line(texts: list[str]) -> Styled:
            styles = (STRONG if column == self.cursor[1] else MUTED for column in across)
            spaced = (text + borders.after(-1, at) for text, at in zip(texts, across, strict=True))
            return [("", " " * gutter), *zip(styles, spaced, strict=True)]

        if len(str(across.stop)) < pitch:
            return [line([_padded(str(column + 1), pitch) for column in across])]
        numbers = [column + 1 for column in across]
        tens = [
            str(one // 10 or "") if one % 10 == 0 or one == numbers[0] else "" for one in numbers
        ]
        ones = [str(one % 10) for one in numbers]
        return [line([text.rjust(pitch) for text in texts]) for texts in (tens, ones)]

    def _cell(self, tile: Tile, pitch: int, is_cursor: bool) -> Styled:
        is_faint = tile.covered or shows_notes(tile)
        colour = tile.colour or (MUTED if is_faint and not is_cursor else "")
        style = " ".join([colour, tile.fill and f"bg:{tile.fill}", "" if is_faint else STRONG])
        style += " underline" if tile.fill and lacks_colour() else ""
        text = cut(printable(text_in(tile, self._grid.text_width)), pitch)
        if is_cursor:  # brackets too, where there is room, as reversing a filled cell can hide it
            style = f"{style} {CHOSEN}"
            text = f"[{center(text, pitch - 2)}]" if width_of(text) <= pitch - 2 else text
        return [(style, _padded(text, pitch))]


def _padded(text: str, pitch: int) -> str:
    return rjust(text, pitch) if pitch == 2 else center(text, pitch)
