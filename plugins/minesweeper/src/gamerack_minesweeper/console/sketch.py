"""The part of the board that a hint or a note is about, with its cells marked."""

from gamerack_minesweeper.board.grid import Cell, row_name
from gamerack_minesweeper.board.words import whole_percent
from gamerack_minesweeper.coach.overlays import Sketch
from gamerack_minesweeper.language import tr_in
from gamerack_minesweeper.rules.display import Display, Face

_MARGIN = 1
_MOST_ROWS, _MOST_COLUMNS = 20, 18
_SHADE_CODES = ("1;30;43", "1;30;46", "1;37;45", "1;30;47")
_CODES = {"ok": "1;32", "B": "1;31"}
_LEGEND = {
    "number": ("[ ]", tr_in("legend", "the numbers")),
    "=": ("=", tr_in("legend", "cells that they share")),
    "ok": ("ok", tr_in("legend", "safe")),
    "x": ("x", tr_in("legend", "wrong flag")),
    "B": ("B", tr_in("legend", "bomb")),
    "risk": ("%", tr_in("legend", "chance of a bomb")),
    "area": ("( )", tr_in("legend", "where to look")),
}


def draw_sketch(display: Display, sketch: Sketch, colour: bool) -> str:
    grid = display.grid
    places = [grid.row_column(cell) for cell in sketch.cells] or [grid.row_column(grid.centre)]
    anchor = next(
        cell for cell in (sketch.target, sketch.played, grid.cell(*min(places))) if cell is not None
    )
    middle = grid.row_column(anchor)
    rows = _span([row for row, _ in places], middle[0], grid.height, _MOST_ROWS)
    columns = _span([column for _, column in places], middle[1], grid.width, _MOST_COLUMNS)
    lines = ["    " + "".join(f"{column + 1:>3} " for column in columns)]
    kinds = set()
    for row, shown in zip(rows, display.rows(rows), strict=True):
        line = f"{row_name(row):>2} |"
        for column in columns:
            kind, text, code = _mark(
                sketch, grid.cell(row, column), shown[column].replace("0", " ")
            )
            kinds.add(kind)
            line += f"\x1b[{code}m{text}\x1b[0m" if colour and code else text
        lines.append(line)
    legend = "   ".join(" ".join(entry) for kind, entry in _LEGEND.items() if kind in kinds)
    return "\n".join(line.rstrip() for line in (*lines, legend))


def _span(places: list[int], middle: int, size: int, most: int) -> range:
    start = max(min(places) - _MARGIN, middle - most + 1 + _MARGIN, 0)
    return range(start, min(max(places) + _MARGIN + 1, start + most, size))


def _mark(sketch: Sketch, cell: Cell, face: str) -> tuple[str, str, str]:
    """Give a cell's kind of mark, its four characters, and its colour."""
    if cell in sketch.safe and face in (Face.FLAG, Face.WRONG_FLAG):
        return "x", "  x ", _CODES["B"]
    for mark, cells in (("ok", sketch.safe), ("B", sketch.bombs)):
        if cell in cells:
            return mark, f"{mark:>3} ", _CODES[mark]
    if (risk := dict(sketch.risks).get(cell)) is not None:
        return "risk", f"{whole_percent(risk):>3}%", "1;33"
    for shade in sketch.shades:
        if cell == shade.number:
            return "number", f" [{face}]", _SHADE_CODES[shade.colour % len(_SHADE_CODES)]
    if sum(cell in shade.cells for shade in sketch.shades) > 1:
        return "=", "  = ", "1"
    if cell in sketch.group:
        return "area", f" ({face})", "1"
    return "", f"  {face} ", ""
