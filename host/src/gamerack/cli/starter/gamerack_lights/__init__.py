from gamerack.api import Game, Grid, Option, Ranking, Rules, Section, Tile, cell_name, hookimpl

from . import rules


def tile(state: rules.State, row: int, column: int) -> Tile:
    if cell_name(row, column) in state.lit:
        return Tile(text="#", spoken="on", fill="#ffc53d")
    return Tile(text=".", spoken="off", covered=True)


@hookimpl
def gamerack_game() -> Game[rules.State]:
    grid: Grid[rules.State] = Grid(size=lambda state: (state.size, state.size), tile=tile)
    return Game(
        api_version=4,
        name="Lights Out",
        summary="Each press flips a light and its neighbours. Turn them all off.",
        preferences=[Section(name="Size", options=[Option(name=name) for name in rules.SIZES])],
        ranking=Ranking.MOVES,
        rules=Rules(
            new=rules.new,
            start=rules.start,
            interpret=rules.interpret,
            apply=rules.apply,
            status=rules.status,
        ),
        grid=grid,
        console=grid.console("Type a light, such as B2."),
    )
