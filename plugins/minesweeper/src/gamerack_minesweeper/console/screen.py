"""The grid on the console's screen, or the part that a hint is about, and the moves typed at it."""

import re

from gamerack.api import Refused, Scene
from gamerack_minesweeper.board.grid import Cell, cells_of, row_name
from gamerack_minesweeper.board.words import whole_percent
from gamerack_minesweeper.coach import pencil
from gamerack_minesweeper.coach.overlays import Sketch
from gamerack_minesweeper.language import tr, tr_in
from gamerack_minesweeper.modes.dispatch import mode_of
from gamerack_minesweeper.rules.display import Display, Face
from gamerack_minesweeper.rules.preferences import DIM_FINISHED, is_on
from gamerack_minesweeper.rules.state import AnyState

_PLAIN = {face: f"  {face}" for face in [*Face, *"12345678"]} | {"0": "   ", Face.QUESTION: "  -"}
_COLOURS = {
    "1": "94",
    "2": "32",
    "3": "91",
    "4": "35",
    "5": "31",
    "6": "36",
    "7": "1",
    "8": "1",
    Face.HIDDEN: "2",
    Face.QUESTION: "2",
    Face.FLAG: "1;33",
    Face.TICKED: "1;32",
    Face.BOMB: "1",
    Face.EXPLODED: "1;97;41",
    Face.WRONG_FLAG: "1;91",
}
_COLOURED = _PLAIN | {
    face: f"  \x1b[{code}m{_PLAIN[face].strip()}\x1b[0m" for face, code in _COLOURS.items()
}
_VERBS = ("flag", "reveal", "chord", pencil.BOMB, pencil.SAFE)
_DIM = dict(zip("12345678", "abcdefgh", strict=True))  # stand-ins, until they are coloured
_COLOURED |= {letter: f"  \x1b[2m{digit}\x1b[0m" for digit, letter in _DIM.items()}
_PENCILLED = (" b?", " s?", " !{}")  # a bomb, safe, and a number that those contradict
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


def draw(scene: Scene[AnyState]) -> str:
    grid, shown = scene.state.grid, mode_of(scene.state).display(scene.overlay)
    if isinstance(scene.overlay, Sketch):
        return _draw_sketch(shown, scene.overlay, scene.colour)
    cells = str.maketrans(dict(_COLOURED if scene.colour else _PLAIN))
    modulus = 10 if grid.width <= 12 else 100
    header = "".join(
        f"{column % modulus:3}" if column < 100 else f" {column % modulus:02}"
        for column in range(1, grid.width + 1)
    )
    texts = shown.rows()
    if scene.colour and is_on(scene.preferences, DIM_FINISHED) and not scene.status.over:
        texts = _dimmed(texts, grid.rows(shown.finished_numbers))
    drawn = [[face.translate(cells) for face in row] for row in texts] if scene.pencil else []
    for sign, marked in zip(_PENCILLED, pencil.in_view(scene, shown) or (), strict=False):
        for cell in cells_of(marked):
            row, column = grid.row_column(cell)
            drawn[row][column] = sign.format(shown.face(cell))
    lines = map("".join, drawn) if drawn else (row.translate(cells) for row in texts)
    rows = [f"{row_name(number):>2}:{line}" for number, line in enumerate(lines)]
    return "\n".join([f"   {header}", *map(str.rstrip, rows), " " + "-" * (3 * grid.width + 2)])


def _dimmed(rows: list[str], finished: list[str]) -> list[str]:
    return [
        "".join(
            _DIM.get(face, face) if bit == "1" else face for face, bit in zip(*pair, strict=True)
        )
        for pair in zip(rows, finished, strict=True)
    ]


def parse(state: AnyState, line: str) -> list[str]:
    line = re.sub(r"(?i)(?<=[a-z]),\s*(?=(left|top|right|bottom)\b)", "+", line)  # open=left,top
    requests, words = [], line.replace(",", " ").split() or [line]
    verb = words[0].lower() if len(words) > 1 and words[0].lower() in _VERBS else ""
    for word in words[1:] if verb else words:
        if edit := mode_of(state).parse_word(word):
            requests.append(edit)
            continue
        name = word.removeprefix(".")
        if not (name[:1].isalpha() and name[-1:].isdigit()):
            raise Refused(
                tr(
                    '"{word}" is not a move or a command. A1 reveals, .A1 flags, ? helps.',
                    word=word[:40],
                )
            )
        try:
            state.grid.parse(name)
        except ValueError as error:
            raise Refused(str(error)) from None
        requests.append(f"{(verb or 'play') if name == word else 'flag'} {name}")
    return requests


def _draw_sketch(display: Display, sketch: Sketch, colour: bool) -> str:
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
