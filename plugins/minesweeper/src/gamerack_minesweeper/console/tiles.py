"""The board as the host's grid: for the full-screen terminal, and for `column`."""

from collections.abc import Callable
from dataclasses import replace

from gamerack.api import Grid, Scene, Tile, cell_name
from gamerack_minesweeper.board.grid import Cell, cells_of, has
from gamerack_minesweeper.board.words import percent, whole_percent
from gamerack_minesweeper.coach import pencil
from gamerack_minesweeper.coach.overlays import Chances, Heat, Sketch
from gamerack_minesweeper.coach.spoken import chance_words, face_word, need_words
from gamerack_minesweeper.language import number, tr, tr_in
from gamerack_minesweeper.modes.dispatch import display_of, mode_of
from gamerack_minesweeper.rules.display import Display, Face
from gamerack_minesweeper.rules.preferences import DIM_FINISHED, is_on
from gamerack_minesweeper.rules.state import AnyState

_INK, _SAFE, _BOMB, _GUESS = "#101010", "#5fd787", "#ff8787", "#ffd75f"
_SHADES = ("#ffaf5f", "#d7afff", "#5fd7d7", "#bcbcbc")
_ODDS = ("#d0d0d0", "#b2b2b2")  # in turn, as figures may stand with no gap between them
_UNSURE = "#ff87ff"
_UNSURE_WORD = tr_in("a cell that may be misread", "unsure")
_PENCILLED = ("b", _ODDS[0]), ("s", _ODDS[0]), ("{}", _BOMB)
_PENCIL_KEYS = {"x": pencil.BOMB, "s": pencil.SAFE}
_WARM, _HOT = 0.2, 0.5
# Middle tones, which read on a light terminal and on a dark one.
_NUMBERS = ("#0087ff", "#008700", "#ff005f", "#af5fff", "#d75f00", "#008787", "#d700d7", "#808080")
_LOOKS: dict[str, tuple[str, str, str]] = {
    "0": (" ", "", ""),
    **{str(at): (str(at), colour, "") for at, colour in enumerate(_NUMBERS, 1)},
    Face.HIDDEN: ("-", "", ""),
    Face.QUESTION: ("?", "", ""),
    Face.FLAG: ("@", _INK, _GUESS),
    Face.BOMB: ("B", _INK, _ODDS[0]),
    Face.EXPLODED: ("*", "#ffffff", "#d70000"),
    Face.WRONG_FLAG: ("x", _INK, _BOMB),
    Face.TICKED: ("o", _INK, _SAFE),
}


# A state's faces are worked out all at once, and asked for one at a time.
_latest: tuple[AnyState, Cell | None, list[str]] | None = None


def tile(state: AnyState, row: int, column: int) -> Tile:
    global _latest
    if (latest := _latest) is None or latest[0] is not state:
        shown = display_of(state)
        _latest = latest = state, shown.start, shown.rows()
    _, start, rows = latest
    return _tile(rows[row][column], row, column, start == state.grid.cell(row, column))


def _tile(face: str, row: int, column: int, is_start: bool = False) -> Tile:
    text, colour, fill = ("S", _INK, _SAFE) if is_start else _LOOKS[face]
    name = cell_name(row, column)
    return Tile(
        text=text,
        spoken=face_word(face),
        request=f"play {name}",
        other_request=f"flag {name}",
        covered=face in (Face.HIDDEN, Face.QUESTION) and not is_start,
        colour=colour,
        fill=fill,
    )


def marks(scene: Scene[AnyState]) -> Callable[[int, int], Tile | None]:
    state, mode = scene.state, mode_of(scene.state)
    overlay = scene.overlay or mode.marks()
    shown = mode.display(overlay)
    is_as_it_stands = overlay is None or shown == mode.display()
    sketched = _sketched(overlay, shown) if isinstance(overlay, Sketch) else {}
    if isinstance(overlay, Heat):
        hot = (pair for pair in overlay.shares().items() if pair[1] >= _WARM)
        sketched = {
            cell: (
                "",
                _BOMB if share >= _HOT else _GUESS,
                tr("{seconds} s", seconds=number(overlay.ms[cell] / 1000, 1)),
            )
            for cell, share in hot
        }
    if pencilled := pencil.in_view(scene, shown):
        for (text, fill), cells in zip(_PENCILLED, pencilled, strict=True):
            sketched = {
                cell: (
                    text.format(shown.face(cell)),
                    fill,
                    ", ".join(pencil.words_for(pencilled, cell)),
                )
                for cell in cells_of(cells)
            } | sketched
    shows_needs = mode.shows_needs(scene.preferences)
    dims = is_on(scene.preferences, DIM_FINISHED) and not scene.status.over
    dimmed = shown.finished_numbers if dims else 0
    edge = state.grid.grow(shown.revealed)

    def mark(row: int, column: int) -> Tile | None:
        cell = state.grid.cell(row, column)
        found = sketched.get(cell)
        if not found and isinstance(overlay, Chances):
            found = _chance(shown, overlay, cell, edge)
        plain = (
            tile(state, row, column) if is_as_it_stands else _tile(shown.face(cell), row, column)
        )
        if shows_needs and (need := need_words(shown, cell)):
            plain = replace(plain, spoken=f"{plain.spoken}, {need}")
        if has(shown.unsure, cell):
            text = f"{plain.text.strip()}?"
            return replace(
                plain,
                text=text,
                spoken=f"{plain.spoken}, {_UNSURE_WORD}",
                colour=_INK,
                fill=_UNSURE,
                covered=False,
            )
        if found is None and has(dimmed, cell):
            return replace(plain, colour="", covered=True)
        if found is None or has(shown.exploded, cell):
            return plain
        text, fill, words = found
        spoken = f"{plain.spoken}, {words}" if words else plain.spoken
        if not fill:
            return replace(plain, spoken=spoken)
        return replace(
            plain, text=text or plain.text, spoken=spoken, colour=_INK, fill=fill, covered=False
        )

    return mark


def _sketched(sketch: Sketch, shown: Display) -> dict[Cell, tuple[str, str, str]]:
    around = () if sketch.around is None else cells_of(shown.grid.neighbours(sketch.around))
    found = dict.fromkeys(around, ("", _ODDS[0], ""))
    shaded: set[Cell] = set()
    for shade in sketch.shades:
        fill = _SHADES[shade.colour % len(_SHADES)]
        found |= {
            cell: ("=", _ODDS[0], tr_in("said of a cell", "shared"))
            if cell in shaded
            else ("", fill, "")
            for cell in shade.cells
        }
        found |= {} if shade.number is None else {shade.number: ("", fill, "")}
        shaded |= shade.cells
    for cells, look in (
        (sketch.group, ("", _GUESS, tr_in("said of a cell", "outlined"))),
        (sketch.supposed_safe, ("o?", _SAFE, tr_in("said of a cell", "supposed safe"))),
        (sketch.supposed_bombs, ("B?", _BOMB, tr_in("said of a cell", "supposed a bomb"))),
        (sketch.known_safe | sketch.safe, ("o", _SAFE, tr_in("said of a cell", "safe"))),
        (sketch.known_bombs | sketch.bombs, ("B", _BOMB, tr_in("said of a cell", "a bomb"))),
        (
            sketch.safe.intersection(cells_of(shown.flags)),
            ("x", _BOMB, tr_in("said of a cell", "safe")),
        ),
    ):
        found |= dict.fromkeys(cells, look)
    for cell, risk in sketch.risks:
        found[cell] = str(whole_percent(risk)), _GUESS, percent(risk)
    return found


def _chance(shown: Display, chances: Chances, cell: Cell, edge: int) -> tuple[str, str, str] | None:
    odds = chances.odds
    if cell not in odds.chances or has(odds.bombs & shown.flags, cell):
        return None
    words = chance_words(chances, cell)
    if has(odds.safe | odds.bombs, cell):
        return ("o", _SAFE, words) if has(odds.safe, cell) else ("B", _BOMB, words)
    is_singled_out = cell == chances.best or chances.played is not None
    if not (has(edge, cell) or is_singled_out):  # all alike, and they would drown the rest
        return "", "", words
    fill = _GUESS if cell == chances.best else _ODDS[sum(shown.grid.row_column(cell)) % 2]
    return str(whole_percent(odds.chances[cell])), fill, words


def cursor(scene: Scene[AnyState]) -> tuple[int, int] | None:
    shown, overlay = display_of(scene.state), scene.overlay
    cell = None if shown.revealed else shown.start
    if isinstance(overlay, Sketch) and not mode_of(scene.state).edited:
        middle = _middle(scene.state, overlay.group) if overlay.is_nudge else None
        wanted = (overlay.target, overlay.played, middle, min(overlay.cells, default=None))
        cell = next((one for one in wanted if one is not None), None)
    return None if cell is None else scene.state.grid.row_column(cell)


def _middle(state: AnyState, area: frozenset[int]) -> int | None:
    """Find the number that a nudge's area lies around."""
    grid, cells = state.grid, sum(1 << cell for cell in area)
    inner = [cell for cell in sorted(area) if not grid.neighbours(cell) & ~cells]
    numbers = [cell for cell in inner if tile(state, *grid.row_column(cell)).text.isdigit()]
    return numbers[len(numbers) // 2] if numbers else None


def related(scene: Scene[AnyState], row: int, column: int) -> list[tuple[int, int]]:
    """List the cells around a number, for a player who is shown what it needs."""
    grid, is_wanted = scene.state.grid, mode_of(scene.state).shows_needs(scene.preferences)
    if not (is_wanted and tile(scene.state, row, column).text.isdigit()) or scene.status.over:
        return []
    return [grid.row_column(cell) for cell in cells_of(grid.neighbours(grid.cell(row, column)))]


def _key(state: AnyState, row: int, column: int, key: str) -> str:
    if mode_of(state).edited or key not in (*_PENCIL_KEYS, "delete"):
        return ""
    return f"{_PENCIL_KEYS[key]} {cell_name(row, column)}" if key in _PENCIL_KEYS else pencil.ERASE


GRID: Grid[AnyState] = Grid(
    size=lambda state: (state.grid.height, state.grid.width),
    tile=tile,
    marks=marks,
    cursor=cursor,
    key=_key,
    key_labels={
        "f": tr_in("verb, on a key", "Flag"),
        "x/s": tr("Pencil"),
    },
    related=related,
)
