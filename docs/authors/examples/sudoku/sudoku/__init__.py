"""Sudoku: keys typed on a cell, notes, regions, and a hint that is drawn on the board."""

from collections.abc import Callable
from dataclasses import replace

from gamerack.api import Action, Context, Game, Grid, Reply, Rules, Scene, Tile, hookimpl
from sudoku import rules
from sudoku.rules import DIGITS, NAMES, State

HELP = """\
Fill the grid so that each row, each column and each box has the digits 1 to 9 once.

Go to a cell and type a digit. Type more digits there to keep them all as notes. Typing a digit
again takes it out, and Delete clears the cell.
"""


def tile(state: State, row: int, column: int) -> Tile:
    at = 9 * row + column
    digits = state.cells[at]
    if state.puzzle[at] != ".":
        return Tile(text=digits, spoken=f"given {digits}")
    if not digits:
        return Tile(text="\N{MIDDLE DOT}", spoken="empty", colour="#808080")
    if len(digits) > 1:
        return Tile(text="", notes=[digit if digit in digits else "" for digit in DIGITS])
    if digits not in rules.fitting(state.cells, at):
        return Tile(text=f"{digits}!", spoken=f"clashing {digits}", colour="#e5484d")
    return Tile(text=digits, colour="#3b82f6")


def key(state: State, row: int, column: int, key: str) -> str:
    return f"{NAMES[9 * row + column]} {key}" if key in (*DIGITS, "delete") else ""


def hint(state: State, argument: str, context: Context) -> Reply:
    """Point to a wrong digit, or else to a cell where only one digit fits."""
    cells = state.cells
    unsolved = [at for at in range(81) if cells[at] != state.solution[at]]
    if not unsolved:
        return Reply(message="The puzzle is solved.")
    if wrong := [at for at in unsolved if len(cells[at]) == 1]:
        at = wrong[0]
        message = f"The {cells[at]} in {NAMES[at]} is wrong."
    else:
        at = min(unsolved, key=lambda at: len(rules.fitting(cells, at)))
        message = f"Only {state.solution[at]} fits in {NAMES[at]}."
    return Reply(message=message, overlay=divmod(at, 9), draws=True, assists=True)


def marks(scene: Scene[State]) -> Callable[[int, int], Tile | None]:
    def mark(row: int, column: int) -> Tile | None:
        if (row, column) != scene.overlay:
            return None
        return replace(tile(scene.state, row, column), colour="#1c2336", fill="#ffc53d")

    return mark


@hookimpl
def gamerack_game() -> Game[State]:
    grid: Grid[State] = Grid(
        size=lambda state: (9, 9),
        tile=tile,
        text_width=3,
        key=key,
        key_labels={"1-9": "Digit", "Del": "Clear"},
        region=lambda state, row, column: f"box {row // 3 * 3 + column // 3 + 1}",
        marks=marks,
        cursor=lambda scene: scene.overlay if isinstance(scene.overlay, tuple) else None,
    )
    return Game(
        api_version=4,
        name="Sudoku",
        summary="Put 1 to 9 in every row, column and box.",
        help=HELP,
        rules=Rules(
            new=rules.new,
            start=rules.start,
            interpret=rules.interpret,
            apply=rules.apply,
            status=rules.status,
        ),
        grid=grid,
        console=grid.console("Type B3 5 for a digit, B3 5 7 for notes, or B3 delete."),
        actions=[Action(word="hint", summary="the next step", label="Hint", key="H", run=hint)],
    )
