"""Four in a Row: an opponent, and a game that can be drawn."""

from dataclasses import replace

from four_in_a_row import rules
from four_in_a_row.rules import COLUMNS, DROPS, PLAYER, ROWS, State
from gamerack.api import Game, Grid, Option, Ranking, Rules, Section, Tile, cell_name, hookimpl

HELP = """\
You are X, and the computer is O. Take turns to drop a disc, which falls down its column.
The first to have four in a line wins, whether it runs across, down or diagonally.

Click a column, or type its number.
"""


def tile(state: State, row: int, column: int) -> Tile:
    place = column, ROWS - 1 - row
    disc = rules.disc(state.columns, *place)
    if not disc:
        return Tile(text="\N{MIDDLE DOT}", spoken="empty", request=DROPS[column], colour="#808080")
    return Tile(
        text=f"*{disc}*" if place in state.four else disc,
        spoken="yours" if disc == PLAYER else "the computer's",
        request=DROPS[column],
        colour="#1c2336",
        fill="#ff8a80" if disc == PLAYER else "#ffd54f",
    )


def key(state: State, row: int, column: int, key: str) -> str:
    return f"drop {key}" if f"drop {key}" in DROPS else ""


def narrate(before: State, request: str, after: State) -> str:
    name = cell_name(ROWS - len(after.columns[after.last]), after.last)
    return f"You drop to {name}." if before.turn == PLAYER else f"The computer drops to {name}."


@hookimpl
def gamerack_game() -> Game[State]:
    grid: Grid[State] = Grid(
        size=lambda state: (ROWS, COLUMNS),
        tile=tile,
        text_width=3,
        key=key,
        key_labels={"1-7": "Drop in that column", "Space": "Drop here"},
    )
    console = grid.console("You are X. Type drop and a column, such as drop 4.")
    return Game(
        api_version=4,
        name="Four in a Row",
        summary="Line up four discs before the computer does.",
        help=HELP,
        preferences=[
            Section(name="Starter", options=[Option(name="you"), Option(name="computer")])
        ],
        ranking=Ranking.MOVES,
        rules=Rules(
            new=rules.new,
            start=State,
            interpret=rules.interpret,
            apply=rules.apply,
            status=rules.status,
        ),
        grid=grid,
        console=replace(console, parse=None, narrate=narrate),  # a whole line is one request
    )
