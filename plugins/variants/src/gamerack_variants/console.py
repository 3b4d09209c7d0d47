"""The board in lines and in sentences, where the grid's own would not say enough."""

from dataclasses import replace

from gamerack.api import Context, Refused, Reply, Scene
from gamerack_variants.language import listed, plural, tr
from gamerack_variants.pencil import KEYS, Marks
from gamerack_variants.play import UNDO, State
from gamerack_variants.shape import each
from gamerack_variants.tiles import GRID, tile

_PLAIN = GRID.console(
    tr("Type B3 to reveal a cell, or .B3 to flag it. To pencil, type bomb B3, safe B3 or erase.")
)


def _draw(scene: Scene[State]) -> str:
    state = scene.state
    if not state.revealed:
        return tr("Dealing a board...")
    # Before the first move, the sheet of rules follows the screen.
    rules = [one.sentence for one in state.level.rules if state.moves and not scene.overlay]
    return "\n".join([_PLAIN.draw(scene), *rules])


def _parse(state: State, line: str) -> list[str]:
    assert _PLAIN.parse
    word, _, rest = line.lower().partition(" ")
    if line.lower() == UNDO:
        return [UNDO]
    if word not in KEYS.values():
        return list(_PLAIN.parse(state, line))
    return [f"{word} {one.split()[-1]}" for one in _PLAIN.parse(state, rest)]


def _narrate(before: State, request: str, after: State) -> str:
    assert _PLAIN.narrate
    if not before.revealed:
        return _introduce(after)
    if after.doubt and after.doubt.is_certain:
        return ""
    if after.doubt:
        return tr(
            "That part of the layout has bombs at {cells}.",
            cells=listed(after.board.shape.names(after.doubt.layout & after.doubted)),
        )
    return _PLAIN.narrate(before, request, after)


def _introduce(state: State) -> str:
    if not state.revealed:
        return tr("Dealing a board...")
    count = state.board.bombs.bit_count()
    return plural(
        "There is {count} bomb. Open: {cells}.",
        "There are {count} bombs. Open: {cells}.",
        count,
        cells=_each(state, state.revealed),
    )


def _each(state: State, cells: int) -> str:
    faces = ((cell, tile(state, *state.board.shape.place(cell))) for cell in each(cells))
    return ", ".join(
        f"{state.board.shape.name(cell)} {face.spoken or face.text}" for cell, face in faces
    )


def look(state: State, name: str, context: Context) -> Reply:
    """Say what a number counts, or which numbers count a cell; or else the rules and every clue."""
    board = state.board
    clues = list(board.clues_at(board.clues_in_sight(state.revealed)))
    if not name:
        lines = [*(one.sentence for one in state.level.rules), *state.level.provisos]
        lines.append(_introduce(state))
        lines += [tr("Flags: {cells}.", cells=listed(board.shape.names(state.flags)))] * bool(
            state.flags
        )
        margins = [f"{one.name} ({one.shown})" for one in clues[:-1] if min(one.place) < 0]
        lines += [tr("In the margins: {counts}.", counts=", ".join(margins))] * bool(margins)
        return Reply(message="\n".join(lines))
    if len(names := _parse(state, name)) > 1:
        raise Refused(tr("Name one cell, as in: look B3"))
    cell = state.cell(names[0].split()[-1])
    if state.revealed >> cell & 1 and (clue := board.clues.get(cell)):
        told = tr("{clue} counts: {cells}.", clue=clue.subject, cells=_each(state, clue.cells))
        return Reply(message=told, overlay=Marks((clue,), area=clue.cells), draws=True)
    counting = [one for one in clues[:-1] if one.cells >> cell & 1]
    here, names = _each(state, 1 << cell), [f"{one.name} ({one.shown})" for one in counting]
    if not counting:
        return Reply(message=tr("{cell}. No number counts it.", cell=here))
    told = tr("{cell}. It is counted by: {clues}.", cell=here, clues=", ".join(names))
    return Reply(message=told, overlay=Marks(tuple(counting)), draws=True)


def frontier(state: State, _: str, context: Context) -> Reply:
    """List the clues that still count a hidden cell with no flag."""
    clues = [*state.board.clues_at(state.board.clues_in_sight(state.revealed))][:-1]
    live = [f"{one.name} ({one.shown})" for one in clues if one.cells & state.hidden]
    told = tr("These clues still count hidden cells: {clues}.", clues=", ".join(live))
    return Reply(message=told if live else tr("No number counts a hidden cell."))


CONSOLE = replace(_PLAIN, draw=_draw, parse=_parse, narrate=_narrate, introduce=_introduce)
