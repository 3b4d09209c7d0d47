"""2048 in the console: as a grid, and in sentences."""

import re
from string import ascii_uppercase
from unicodedata import normalize

from gamerack.api import Context, Refused, Reply, Scene
from gamerack_2048.language import tr, tr_in
from gamerack_2048.rules import DIRECTIONS, State

_LETTERS = {"w": "up", "a": "left", "s": "down", "d": "right"}
_ARROW_CODES = {"A": "up", "B": "down", "C": "right", "D": "left"}
_BACKGROUNDS = (254, 153, 158, 115, 222, 215, 210, 218, 183, 147, 220)  # of the 256, for black text
_CELL_WIDTH = 7
_SLID = {
    "up": tr_in("direction", "Up"),
    "down": tr_in("direction", "Down"),
    "left": tr_in("direction", "Left"),
    "right": tr_in("direction", "Right"),
}
_STUCK = {
    "up": tr("Nothing moves up."),
    "down": tr("Nothing moves down."),
    "left": tr("Nothing moves left."),
    "right": tr("Nothing moves right."),
}


def draw(scene: Scene[State]) -> str:
    def cell(value: int) -> str:
        text = f"{value or '':^{_CELL_WIDTH}}"
        if not (scene.colour and value):
            return text
        background = _BACKGROUNDS[(value.bit_length() - 2) % len(_BACKGROUNDS)]
        return f"\x1b[1;38;5;16;48;5;{background}m{text}\x1b[0m"

    rule = "+" + ("-" * _CELL_WIDTH + "+") * scene.state.size
    rows = [f"|{'|'.join(map(cell, row))}|\n{rule}" for row in scene.state.rows]
    return "\n".join([rule, *rows])


def parse(_: State, line: str) -> list[str]:
    # Without line editing, an arrow key arrives as its escape code.
    line = re.sub(r"\x1b[\[O]([A-D])", lambda code: f" {_ARROW_CODES[code[1]]} ", line)
    requests = []
    for word in line.lower().replace(",", " ").split() or [line]:
        if word in DIRECTIONS:
            requests.append(word)
        elif set(word) <= _LETTERS.keys():
            requests += [_LETTERS[letter] for letter in word]
        else:
            raise Refused(
                tr(
                    '"{word}" is not a move or a command. w, a, s, d slide; ? helps.',
                    word=word[:40],
                )
            )
    return requests


def introduce(state: State) -> str:
    # Translators: spoken; the goal is the tile that wins.
    return tr("{size} by {size}, goal {goal}", size=state.size, goal=state.goal)


def narrate(before: State, request: str, after: State) -> str:
    if after.new_cell is None or after.tiles == before.tiles:
        return _STUCK[request]
    way, value, cell = _SLID[request], after.tiles[after.new_cell], _name(after, after.new_cell)
    made = [
        # Translators: a tile and its cell, such as "8 at B2".
        tr("{value} at {cell}", value=after.tiles[merged], cell=_name(after, merged))
        for merged in sorted(after.merged_cells)
    ]
    if not made:
        # Translators: a slide, and the tile that then appeared: "Up: new 2 at A1."
        return tr("{direction}: new {value} at {cell}.", direction=way, value=value, cell=cell)
    # Translators: {tiles} lists what the merges made, such as "8 at B2, 4 at C2".
    return tr(
        "{direction}: made {tiles}, for a score of {score}; new {value} at {cell}.",
        direction=way,
        tiles=", ".join(made),
        score=after.score,
        value=value,
        cell=cell,
    )


def board_sentences(state: State) -> list[str]:
    # Translators: a cell with no tile.
    empty = tr("empty")
    return [
        tr("Row {row}: {tiles}.", row=letter, tiles=", ".join(str(one or empty) for one in values))
        for letter, values in zip(ascii_uppercase, state.rows, strict=False)
    ]


def look(state: State, _: str, __: Context) -> Reply:
    return Reply(message="\n".join(board_sentences(state)))


def row(state: State, letter: str, _: Context) -> Reply:
    rows = dict(zip(ascii_uppercase, board_sentences(state), strict=False))
    letter = normalize("NFKC", letter).upper()  # an input method may have typed it full-width
    if letter not in rows:
        # Translators: "row A" is typed, and stays English.
        raise Refused(tr("Say which row, from A to {last}, as in: row A", last=max(rows)))
    return Reply(message=rows[letter])


def _name(state: State, cell: int) -> str:
    return f"{ascii_uppercase[cell // state.size]}{cell % state.size + 1}"
