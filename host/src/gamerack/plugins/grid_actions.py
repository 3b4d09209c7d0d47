"""What a game on a grid gets for those who cannot see it: `look`, `row`, `column`, `region`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from gamerack.api import Action, Context, Game, Grid, Refused, Reply, Rules, Scene, cell_name
from gamerack.api._grid import Outline, place_of
from gamerack.api._tiles import Place, row_name, spoken, told
from gamerack.language import narrowed, tr, tr_in


def with_grid_actions(game: Game[Any]) -> Game[Any]:
    """Add the actions that read the board, except where the game has its own of the same word."""
    if game.grid is None:
        return game
    taken = {action.word for action in game.actions}
    cell = tr_in("argument", "CELL")
    look = partial(_look, game.rules)
    readings: list[tuple[str, str, str, Callable[..., Reply]]] = [
        ("look", f"[{cell}]", tr("a cell and its neighbours, or the whole board"), look),
        ("row", tr_in("argument", "LETTER"), tr("the cells of a row"), _row),
        ("column", tr_in("argument", "NUMBER"), tr("the cells of a column"), _column),
    ]
    if game.grid.region:
        readings.append(("region", cell, tr("the cells of the region that a cell is in"), _region))
    added = [
        Action(word=word, argument=argument, summary=summary, run=partial(_read, game, read))
        for word, argument, summary, read in readings
        if word not in taken
    ]
    return replace(game, actions=(*game.actions, *added))


def _read(
    game: Game[Any], read: Callable[..., Reply], state: Any, argument: str, context: Context
) -> Reply:
    """Read the board as it is drawn, with the player's pencil marks."""
    grid = game.grid
    assert grid
    if context.pencil and grid.marks:
        status, preferences = game.rules.status(state), context.preferences
        scene = Scene(state=state, status=status, preferences=preferences, pencil=context.pencil)
        marked, plain = grid.marks(scene), grid.tile
        grid = replace(grid, tile=lambda state, *at: marked(*at) or plain(state, *at))
    return read(grid, state, argument, context)


def _look(rules: Rules[Any], grid: Grid[Any], state: Any, name: str, context: Context) -> Reply:
    shape = Outline(grid, state)
    if not name:
        lines = [_row(grid, state, row_name(row), context).message for row in range(shape.rows)]
        lines += [told(place, label) for place, label in shape.labels.items() if place[0] < 0]
        return Reply(message="\n".join(lines))
    row, column = place = place_of(grid, state, narrowed(name))
    around = _each(grid, state, shape.neighbours(place))
    middle = spoken(grid.tile(state, row, column))
    name = cell_name(row, column)
    if grid.region and (region := grid.region(state, row, column)):
        # Translators: {region} is a part of the board as the game names it, such as "box 3".
        here = tr("{cell}, in {region}: {contents}.", cell=name, region=region, contents=middle)
    else:
        here = f"{name}: {middle}."
    # Translators: "it" is a cell.
    near = tr("Around it: {cells}.", cells=around) if around else tr("Around it: nothing.")
    sentences = [here, near, *shape.labels_told(place)]
    scene = Scene(state=state, status=rules.status(state), preferences=context.preferences)
    if grid.related and (related := sorted(set(grid.related(scene, *place)) - {place})):
        # Translators: "it" is a cell, and these are the others that bear on it.
        sentences.append(tr("Related to it: {cells}.", cells=_each(grid, state, related)))
    return Reply(message=" ".join(sentences))


def _row(grid: Grid[Any], state: Any, letters: str, _: Context) -> Reply:
    rows, columns = grid.size(state)
    names = [row_name(row) for row in range(rows)]
    if (letters := narrowed(letters).upper()) not in names:
        # Translators: "row A" is typed, so it stays in English.
        raise Refused(tr("Say which row, from A to {last}, as in: row A", last=names[-1]))
    row = names.index(letters)
    cells = _runs(grid, state, ((row, x) for x in range(columns)))
    if label := grid.row_label and grid.row_label(state, row):
        # Translators: {label} is what stands in the margin, such as a clue.
        text = tr("Row {row}, {label}: {cells}.", row=letters, label=spoken(label), cells=cells)
        return Reply(message=text)
    return Reply(message=tr("Row {row}: {cells}.", row=letters, cells=cells))


def _column(grid: Grid[Any], state: Any, number: str, _: Context) -> Reply:
    rows, columns = grid.size(state)
    if (number := narrowed(number)) not in map(str, range(1, columns + 1)):
        # Translators: "column 1" is typed, so it stays in English.
        raise Refused(tr("Say which column, from 1 to {last}, as in: column 1", last=columns))
    places = ((y, int(number) - 1) for y in range(rows))
    cells = _runs(grid, state, places)
    if label := grid.column_label and grid.column_label(state, int(number) - 1):
        words = spoken(label)
        text = tr("Column {column}, {label}: {cells}.", column=number, label=words, cells=cells)
        return Reply(message=text)
    return Reply(message=tr("Column {column}: {cells}.", column=number, cells=cells))


def _region(grid: Grid[Any], state: Any, name: str, _: Context) -> Reply:
    assert grid.region
    if not name:
        # Translators: "region A1" is typed, so it stays in English.
        raise Refused(tr("Name any cell of the region, as in: region A1"))
    place = place_of(grid, state, narrowed(name))
    if not (region := grid.region(state, *place)):
        return Reply(message=tr("{cell} is in no region.", cell=cell_name(*place)))
    inside = (at for at in Outline(grid, state).places if grid.region(state, *at) == region)
    cells = _each(grid, state, inside)
    return Reply(message=tr("In {region}: {cells}.", region=region, cells=cells))


def _each(grid: Grid[Any], state: Any, places: Iterable[Place]) -> str:
    return ", ".join(f"{cell_name(*at)} {spoken(grid.tile(state, *at))}" for at in places)


def _runs(grid: Grid[Any], state: Any, places: Iterable[Place]) -> str:
    parts = []
    for words, group in groupby(places, lambda place: spoken(grid.tile(state, *place))):
        run = [cell_name(*place) for place in group]
        if len(run) > 2:
            parts += [
                # Translators: a run of cells that are alike, as in "A1 to A5 empty".
                tr("{first} to {last} {contents}", first=run[0], last=run[-1], contents=words)
            ]
        else:
            parts += [f"{name} {words}" for name in run]
    return ", ".join(parts)
