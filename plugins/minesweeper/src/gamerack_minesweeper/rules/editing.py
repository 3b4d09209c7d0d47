"""The analysis board: a position that the player edits.

Its setup is `position TOTAL ROW ROW ...`, in the marks of a `.mine` file; a total of 0 is unknown.
Its moves are `put CELL MARKS`, which runs along the row, and `shape WIDTH HEIGHT TOTAL`.
"""

import re

from gamerack.api import Refused
from gamerack_minesweeper.board.grid import Grid
from gamerack_minesweeper.board.position import position_of_marks
from gamerack_minesweeper.board.shape import Shape, checked_grid, checked_shape
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.rules.state import Face, State, Terms, WinBy, face_rows, faces

WORD = "position"
USAGE = "Type B2=3 for a number, B2=121 for a run, B2=- to hide, .B2 to flag, bombs=10, size=9x9."
_MARKS = str.maketrans(Face.HIDDEN + Face.FLAG + Face.BOMB, "HFM")
_AFTER_A_CLICK = dict(zip("HFM123456780", "11123456780H", strict=True))


def setup_of(rows: list[str], total: int) -> str:
    return " ".join([WORD, str(total), *rows])


def blank(grid: Grid, total: int) -> str:
    return setup_of(["H" * grid.width] * grid.height, total)


def marks_of(state: State) -> list[str]:
    """What the player of any game could see, as it stood before any last, fatal move."""
    seen = state if state.editing else state._replace(editing=True, exploded=0)
    return [row.translate(_MARKS) for row in face_rows(seen, faces(seen), range(state.grid.height))]


def start(setup: str) -> State:
    _, total, *rows = setup.split()
    return _state(rows, int(total))


def _state(rows: list[str], total: int) -> State:
    grid = checked_grid(len(rows[0]), len(rows))
    if not all(len(row) == grid.width and re.fullmatch("[0-8HFM]+", row) for row in rows):
        raise ValueError("its rows do not make a position")
    shape = (
        checked_shape(grid.width, grid.height, total)
        if total
        else Shape(grid.width, grid.height, 0)
    )
    position, shown = position_of_marks(shape, rows)
    return State(
        Terms(shape, Deal.SAFE, WinBy.CLEARING),
        numbers=position.numbers,
        bomb_total=total,
        revealed=position.revealed,
        flags=position.flags,
        flag_count=position.flags.bit_count(),
        exploded=shown,
        editing=True,
    )


def apply(state: State, move: str) -> State:
    rows, last = marks_of(state), None
    match move.split():
        case ["put", name, marks]:
            row, column = state.grid.row_column(last := state.grid.parse(name))
            rows[row] = rows[row][:column] + marks + rows[row][column + len(marks) :]
            edited = _state(rows, state.bomb_total)
        case ["shape", width, height, total]:
            grid = checked_grid(int(width), int(height))
            rows = [row[: grid.width].ljust(grid.width, "H") for row in rows + [""] * grid.height]
            edited = _state(rows[: grid.height], int(total))
        case _:
            raise ValueError(f"{move[:40]!r} is not an edit")
    return edited._replace(moves=state.moves + 1, last=last)


def interpret(state: State, request: str) -> str | None:
    """A click raises a cell's number, and a flag toggles."""
    grid, (verb, *words) = state.grid, request.split() or [""]
    try:
        match verb, words:
            case "play" | "reveal" | "chord" | "flag" | "cycle", [name]:
                row, column = grid.row_column(grid.parse(name))
                mark = marks_of(state)[row][column]
                flagging = verb in ("flag", "cycle")
                move = f"put {name} {'FH'[mark == 'F'] if flagging else _AFTER_A_CLICK[mark]}"
            case "put", [name, marks]:
                marks = marks.upper().translate(_MARKS)
                if grid.row_column(grid.parse(name))[1] + len(marks) > grid.width:
                    raise ValueError(f"from {name.upper()}, {marks[:20]} runs off the board")
                move = f"put {name} {marks}"
            case "bombs", [total]:
                move = f"shape {grid.width} {grid.height} {total.replace('?', '0')}"
            case "size", [width, height]:
                most = max(int(width) * int(height) - 1, 0)
                move = f"shape {width} {height} {min(state.bomb_total, most)}"
            case _:
                move = request
        edited = apply(state, move)
    except ValueError as error:
        raise Refused(f"{str(error)[0].upper()}{str(error)[1:].rstrip('.')}.") from None
    same = marks_of(edited) == marks_of(state) and edited.bomb_total == state.bomb_total
    return None if same else move


def parse_word(word: str) -> str | None:
    """The request for a typed word with = in it."""
    word = word.lower()
    if edit := re.fullmatch("([a-z]{1,3}[0-9]{1,6})=([-0-8hf@]+)", word):
        return f"put {edit[1]} {edit[2]}"
    if total := re.fullmatch(r"bombs=([0-9]{1,9}|\?)", word):
        return f"bombs {total[1]}"
    if size := re.fullmatch("size=([0-9]{1,9})x([0-9]{1,9})", word):
        return f"size {size[1]} {size[2]}"
    if "=" in word:
        raise Refused(f'"{word[:40]}" is not an edit. {USAGE}')
    return None
