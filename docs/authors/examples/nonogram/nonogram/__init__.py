"""A Nonogram: clues in the margins, and cells that are filled by dragging."""

from collections.abc import Sequence
from dataclasses import replace

from gamerack.api import Game, Grid, Rules, Tile, cell_name, hookimpl
from nonogram import rules
from nonogram.rules import BLANK, CROSSED, FILLED, State

LOOKS = {
    FILLED: Tile(text="#", spoken="filled", covered=True),
    CROSSED: Tile(text="x", spoken="crossed", colour="#808080"),
    BLANK: Tile(text="\N{MIDDLE DOT}", spoken="empty", colour="#808080"),
}


def drag(state: State, cells: Sequence[tuple[int, int]], other: bool) -> str:
    """Fill some cells, or cross them. If the first is so already, clear them."""
    mark, (row, column) = CROSSED if other else FILLED, cells[0]
    mark = BLANK if state.marks[row][column] == mark else mark
    return " ".join([mark, *(cell_name(*cell) for cell in cells)])


def tile(state: State, row: int, column: int) -> Tile:
    click, right_click = (drag(state, [(row, column)], other) for other in (False, True))
    return replace(LOOKS[state.marks[row][column]], request=click, other_request=right_click)


def label(wanted: str, made: str) -> Tile:
    text = " ".join(map(str, rules.clue(wanted)))
    if rules.clue(made) == rules.clue(wanted):
        return Tile(text=text, spoken=f"clue {text}, done", colour="#2e9e5b")
    return Tile(text=text, spoken=f"clue {text}")


@hookimpl
def gamerack_game() -> Game[State]:
    grid: Grid[State] = Grid(
        size=lambda state: (len(state.picture), len(state.picture[0])),
        tile=tile,
        row_label=lambda state, y: label(state.picture[y], state.marks[y]),
        column_label=lambda state, x: label(*(rules.columns(rows)[x] for rows in state)),
        drag=drag,
        key_labels={"Space": "Fill", "f": "Cross"},
    )
    return Game(
        api_version=4,
        name="Nonogram",
        summary="Each clue gives the runs of filled cells in its line. Drag to fill them.",
        rules=Rules(
            new=rules.new,
            start=rules.start,
            interpret=rules.interpret,
            apply=rules.apply,
            status=rules.status,
        ),
        grid=grid,
        console=grid.console("Type B3 or B3-B6 to fill, and .B3 or .B3-B6 to cross."),
    )
