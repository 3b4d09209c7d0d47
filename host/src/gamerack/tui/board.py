"""A game's grid in the room that there is, scrolled to keep the cursor in view."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from wcwidth import center, rjust

from gamerack.api import Grid, Scene, Tile, printable
from gamerack.api._grid import Outline, cursor_words
from gamerack.api._tiles import Place, row_name, shows_notes, stepped, stretch, text_in, width_of
from gamerack.tui.text import CHOSEN, MUTED, STRONG, Styled, cut, lacks_colour, plain

_RELATED = "#d0d0d0"
_MARGIN = 2  # cells kept in view beyond the cursor


class Board:
    def __init__(self, grid: Grid[Any]) -> None:
        self._grid = grid
        self.cursor: Place = (0, 0)
        self.anchor: Place | None = None  # where a drag began
        self.size: Place = (0, 0)
        self.words = ""  # for the cell under the cursor
        self._corner: Place = (0, 0)
        self.places: dict[tuple[int, int], Place] = {}  # by the character's line and column
        self._followed: object = None

    def follow(self, scene: Scene[Any]) -> None:
        """Put the cursor where the scene wants it, or in the middle of a board of a new size."""
        size = self._grid.size(scene.state)
        if size != self.size:
            self.size, self.cursor, self.places = size, self._middle(scene, size), {}
            self.anchor = None
        place = self._grid.cursor(scene) if self._grid.cursor else None
        if place and (place, scene.overlay) != self._followed:
            self.cursor = place
        self._followed = place, scene.overlay

    def _middle(self, scene: Scene[Any], size: Place) -> Place:
        """Find the cell in the middle, or the next to its right that can be played."""
        row, first = size[0] // 2, size[1] // 2
        playable = (
            x for x in range(first, size[1]) if self._grid.tile(scene.state, row, x).playable
        )
        return row, next(playable, first)

    def move(self, down: int, right: int, wraps: bool, drags: bool = False) -> None:
        self.point(stepped(self.cursor, (down, right), self.size, wraps and not drags), drags)

    def point(self, place: Place, drags: bool = False) -> None:
        """Put the cursor on a cell, or stretch it toward one."""
        self.anchor = (self.anchor or self.cursor) if drags and self._grid.drag else None
        self.cursor = stretch(self.anchor, place)[-1] if self.anchor else place

    def lines(
        self, scene: Scene[Any], width: int, height: int, spread: bool = False
    ) -> list[Styled]:
        """Draw the part of the board that fits. Call `follow` first."""
        grid, shape = self._grid, Outline(self._grid, scene.state)
        marks = grid.marks(scene) if grid.marks else None
        related = grid.related(scene, *self.cursor) if grid.related else ()
        chosen = stretch(self.anchor or self.cursor, self.cursor)
        tile_at = partial(shape.tile, marks=marks)
        name_width = len(row_name(shape.rows - 1)) + 1
        gutter = shape.beside + 2 if shape.beside else name_width
        room = width - gutter - name_width * bool(shape.beside) - 2 * shape.hexagonal
        pitch = shape.text_width + 2
        pitch += pitch % 2 * shape.hexagonal  # so that half a cell is whole characters
        roomy = spread or shape.columns * pitch + len(shape.bordered_columns) <= room
        pitch = pitch if roomy else shape.text_width + 1
        across = self._span(1, room, pitch, shape.bordered_columns)
        numbers = self._numbers(across, pitch, gutter, shape)
        lines = self._labels(across, pitch, gutter, shape, tile_at) or numbers
        foot = numbers if shape.above else []
        tall = grid.text_width > 3 and 3 * shape.rows <= height - len(lines + foot)
        down = self._span(0, height - len(lines + foot), 1, shape.bordered_rows)
        self._corner, self.places = (down.start, across.start), {}
        self.words = printable(cursor_words(grid, scene.state, chosen, tile_at(self.cursor)))
        for row in down:
            style = STRONG if row == self.cursor[0] else MUTED
            name = plain(row_name(row).ljust(name_width), style)
            half = pitch // 2 * shape.hexagonal
            label = [_label(tile_at((row, -1)), gutter - 2), (MUTED, " |")]
            line = [*(label if shape.beside else name), ("", " " * (half * (row % 2)))]
            left = gutter + half * (row % 2)
            for column in across:
                tile = tile_at(place := (row, column))
                if width_of(tile.text) >= pitch and not roomy:
                    return self.lines(scene, width, height, spread=True)  # or texts would run on
                line += self._cell(tile, pitch, place in chosen, place in related)
                for x in range(pitch):
                    self.places[len(lines), left + x] = place
                if border := shape.after(row, column):
                    line.append(("", border))
                left += pitch + len(border)
            line += [("", " " * (1 + half * (1 - row % 2))), *name] if shape.beside else []
            lines.append(line)
            if row + 1 in down and (row in shape.bordered_rows or (tall and shape.to_the_right)):
                lines.append(plain(" " * gutter + shape.line_below(row, across, pitch)))
            elif tall:
                lines.append([])
        return lines + foot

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

    def _labels(
        self, across: range, pitch: int, gutter: int, shape: Outline, tile: Callable[[Place], Tile]
    ) -> list[Styled]:
        """Draw the columns' labels, if there are any, over a rule."""
        lines: list[Styled] = [[("", " " * gutter)] for _ in range(shape.above)]
        for column in across:
            label = tile((-1, column))
            for line, word in zip(lines, shape.stacked(label), strict=True):
                text = _padded(word, pitch) + shape.after(-1, column)
                line.append(_label(replace(label, text=text)) if word else ("", text))
        rule = "".join("-" * (pitch + len(shape.after(-1, column))) for column in across)
        return lines and [*lines, plain(" " * gutter + rule, MUTED)]

    def _numbers(self, across: range, pitch: int, gutter: int, shape: Outline) -> list[Styled]:
        """Draw the column numbers. Where they do not fit, their tens stand on a line above."""

        def line(texts: list[str]) -> Styled:
            styles = (STRONG if column == self.cursor[1] else MUTED for column in across)
            spaced = (text + shape.after(-1, at) for text, at in zip(texts, across, strict=True))
            return [("", " " * gutter), *zip(styles, spaced, strict=True)]

        def ended(texts: list[str]) -> list[str]:
            """Put an arrow at each end past which the board goes on."""
            arrows = {
                0: "<" * (across.start > 0),
                len(texts) - 1: ">" * (across.stop < shape.columns),
            }
            return [_padded(arrows.get(at) or text, pitch) for at, text in enumerate(texts)]

        if len(str(across.stop)) < pitch:
            return [line(ended([str(column + 1) for column in across]))]
        numbers = [column + 1 for column in across]
        tens = [
            str(one // 10 or "") if one % 10 == 0 or one == numbers[0] else "" for one in numbers
        ]
        ones = [str(one % 10) for one in numbers]
        return [line([_padded(text, pitch) for text in tens]), line(ended(ones))]

    def _cell(self, tile: Tile, pitch: int, is_cursor: bool, is_related: bool) -> Styled:
        is_underlined = (
            (is_related or lacks_colour()) if tile.fill else is_related and lacks_colour()
        )
        if is_related and not tile.fill:
            tile = replace(tile, fill=_RELATED, colour=tile.colour or "#101010")
        is_faint = tile.covered or shows_notes(tile)
        colour = tile.colour or (MUTED if is_faint and not is_cursor else "")
        style = " ".join([colour, tile.fill and f"bg:{tile.fill}", "" if is_faint else STRONG])
        style += " underline" if is_underlined else ""
        text = cut(printable(text_in(tile, self._grid.text_width)), pitch)
        if is_cursor:  # brackets too, where there is room, as reversing a filled cell can hide it
            style = f"{style} {CHOSEN}"
            text = f"[{center(text, pitch - 2)}]" if width_of(text) <= pitch - 2 else text
        return [(style, _padded(text, pitch))]


def _label(tile: Tile, width: int = 0) -> tuple[str, str]:
    style = f"{tile.colour} bg:{tile.fill} underline" if tile.fill else tile.colour
    return style, rjust(printable(tile.text), width)


def _padded(text: str, pitch: int) -> str:
    return rjust(text, pitch) if pitch == 2 else center(text, pitch)
