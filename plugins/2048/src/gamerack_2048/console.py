"""2048 in the console: as a grid, and in sentences."""

import re
from string import ascii_uppercase

from gamerack.api import Context, Refused, Reply, Scene
from gamerack_2048.rules import DIRECTIONS, State

_LETTERS = {"w": "up", "a": "left", "s": "down", "d": "right"}
_ARROW_CODES = {"A": "up", "B": "down", "C": "right", "D": "left"}
_BACKGROUNDS = (254, 153, 158, 115, 222, 215, 210, 218, 183, 147, 220)  # of the 256, for black text
_CELL_WIDTH = 7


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
            raise Refused(f'"{word[:40]}" is not a move or a command. w, a, s, d slide; ? helps.')
    return requests


def narrate(before: State, request: str, after: State) -> str:
    if after.new_cell is None or after.tiles == before.tiles:
        return f"Nothing moves {request}."
    made = [f"{after.tiles[cell]} at {_name(after, cell)}" for cell in sorted(after.merged_cells)]
    merges = f" made {', '.join(made)}, for a score of {after.score};" if made else ""
    new = f"new {after.tiles[after.new_cell]} at {_name(after, after.new_cell)}"
    return f"{request.title()}:{merges} {new}."


def board_sentences(state: State) -> list[str]:
    return [
        f"Row {letter}: {', '.join(str(value or 'empty') for value in values)}."
        for letter, values in zip(ascii_uppercase, state.rows, strict=False)
    ]


def look(state: State, _: str, __: Context) -> Reply:
    return Reply(message="\n".join(board_sentences(state)))


def row(state: State, letter: str, _: Context) -> Reply:
    rows = dict(zip(ascii_uppercase, board_sentences(state), strict=False))
    if letter.upper() not in rows:
        raise Refused(f"Say which row, from A to {max(rows)}, as in: row A")
    return Reply(message=rows[letter.upper()])


def _name(state: State, cell: int) -> str:
    return f"{ascii_uppercase[cell // state.size]}{cell % state.size + 1}"
