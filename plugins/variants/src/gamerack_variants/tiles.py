"""How the board looks and sounds: its tiles, its margins, and what is drawn over them."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from gamerack.api import Grid, Scene, Tile
from gamerack_variants.board import Clue, terms_of
from gamerack_variants.language import tr, tr_in
from gamerack_variants.pencil import KEYS, Marks, Sketch
from gamerack_variants.play import State
from gamerack_variants.shape import each

PICTURES = Path(__file__).with_name("pictures")
# In pairs: for the light theme and the terminals, and for the dark theme.
_INKS = [
    ("#3d4766", "#e9edf8"),  # a 0, which must not look finished
    ("#3572e0", "#86b0ff"),
    ("#1f8a4c", "#74d99f"),
    ("#d1491f", "#ffa17a"),
    ("#8a4fd6", "#c5a3ff"),
    ("#b0730a", "#f0c15c"),
    ("#0f8a96", "#63d5df"),
]
_DONE, _DARK_GROUND = ("#a0a8bd", "#626d8a"), ("#ccd4e8", "#0b0e17")
_DONE_ON_DARK = "#6b7590", "#626d8a"
_LIGHT_COVER = "#6c8cf0"
_CLUE, _CLASH, _INK_ON_THOSE = "#ffd35c", "#ffb3b8", "#20263a"
_SAFE_COVER, _BOMB_COVER, _AREA_COVER = "#27a05f", "#dc414e", "#9b72e8"


def _cover(text: str, spoken: str, picture: str = "", fill: str = "") -> Tile:
    path = PICTURES / f"{picture}.svg" if picture else None
    return Tile(text=text, spoken=spoken, picture=path, fill=fill, covered=True)


_HIDDEN = _cover("-", tr_in("cell", "hidden"))
_FLAG = _cover("F", tr_in("cell", "flag"), "flag")
_MAYBE_SAFE = _cover("s", tr_in("cell", "pencilled safe"), "maybe-safe")
_MAYBE_BOMB = _cover("x", tr_in("cell", "pencilled bomb"), "maybe-bomb")
_SAFE = _cover("o", tr_in("cell", "proven safe"), "safe", _SAFE_COVER)
_BOMB = _cover("B", tr_in("cell", "proven bomb"), "bomb", _BOMB_COVER)
_POSSIBLE = _cover("x", tr_in("cell", "a bomb in this layout"), "maybe-bomb")


def tile(state: State, row: int, column: int) -> Tile:
    cell = row * state.board.shape.width + column
    return _placed(state, cell, _face(state, cell, Sketch(), dark=False), dark=False)


def _face(state: State, cell: int, sketch: Sketch, dark: bool) -> Tile:
    if state.revealed >> cell & 1:
        return _clue(state, state.board.clues.get(cell), sketch, dark)
    faces = (state.flags, _FLAG), (sketch.safe, _MAYBE_SAFE), (sketch.bombs, _MAYBE_BOMB)
    return next((face for cells, face in faces if cells >> cell & 1), _HIDDEN)


def _placed(state: State, cell: int, face: Tile, dark: bool) -> Tile:
    """Give a face its cell's requests, and its shade on a chequered board."""
    face = replace(face, other_request=f"flag {state.board.shape.name(cell)}")
    if not (doubled := terms_of(state.level).doubled):
        return face
    if not doubled >> cell & 1:
        return replace(face, fill=face.fill or _LIGHT_COVER * face.covered)
    if not face.covered:
        colour = _DONE_ON_DARK[dark] if face.colour in _DONE else face.colour
        return replace(face, fill=face.fill or _DARK_GROUND[dark], colour=colour)
    # Translators: a cell of a chequered board, as in "hidden on dark".
    spoken = tr("{contents} on dark", contents=face.spoken)
    light = 17 if face.fill else 11  # twentieths: a mark's colour must still show
    shade = bytes(part * light // 20 for part in bytes.fromhex((face.fill or _LIGHT_COVER)[1:]))
    return replace(face, text=face.text * 2, spoken=spoken, fill=f"#{shade.hex()}")


def _clue(state: State, clue: Clue | None, sketch: Sketch, dark: bool) -> Tile:
    if clue is None:
        return Tile(text="?", spoken=tr_in("cell", "no number"), colour=_DONE[dark])
    text = str(clue.shown)
    if sketch.is_against(state, clue):
        # Translators: a number that the player's flags or pencil marks contradict.
        spoken = tr("{number}, contradicted", number=text)
        return Tile(text=f"{text}!"[:2], spoken=spoken, colour=_INK_ON_THOSE, fill=_CLASH)
    is_done = not (clue.cells & state.hidden or state.is_won)
    inks = _DONE if is_done else _INKS[clue.shown and (clue.shown - 1) % (len(_INKS) - 1) + 1]
    return Tile(text=text, colour=inks[dark])


def _label(
    state: State, place: tuple[int, int], sketch: Sketch | None = None, dark: bool = False
) -> Tile | None:
    if place not in terms_of(state.level).margins:
        return None
    if not state.revealed:
        return Tile(text=" ")
    clue = next(one for one in state.board.clues.values() if one.place == place)
    face = _clue(state, clue, sketch or Sketch(), dark)
    return face if face.fill or face.colour in _DONE else replace(face, colour="")


def marks(scene: Scene[State]) -> Callable[[int, int], Tile | None]:
    state, drawn = scene.state, scene.overlay if isinstance(scene.overlay, Marks) else Marks()
    doubt = None if isinstance(scene.overlay, Marks) and not scene.status.commented else state.doubt
    drawn = Marks() if doubt else drawn
    is_answered = (drawn.safe or drawn.bombs) and not scene.status.commented
    is_in_use = (doubt and not doubt.is_certain) or is_answered or (drawn.area and drawn.clues)
    pencil = scene.pencil if isinstance(scene.pencil, Sketch) and not is_in_use else Sketch()
    sketch = drawn.supposed if any(drawn.supposed) else pencil
    clues, is_mid_proof = {clue.place for clue in drawn.clues}, drawn.clues and any(drawn.supposed)
    clashing = 0 if is_mid_proof else sketch.against_the_rule(state)  # a later step tells of that
    proven = {
        cell: face
        for cells, face in ((drawn.safe, _SAFE), (drawn.bombs, _BOMB))
        for cell in each(cells)
    }
    proven |= dict.fromkeys(each(drawn.safe & state.flags), _lit(_FLAG, _SAFE_COVER))
    if doubt:
        # A layout is only supposed. In red, it would look like a loss.
        tried = replace(_BOMB, text="*") if doubt.is_certain else _lit(_POSSIBLE, _AREA_COVER)
        shown = 0 if doubt.is_certain else state.doubted
        proven = dict.fromkeys(each(doubt.layout & shown), _POSSIBLE) | {doubt.cell: tried}
        proven |= dict.fromkeys(each(state.flags & shown & ~doubt.layout), _HIDDEN)
        proven |= dict.fromkeys(each(state.flags & doubt.layout), _FLAG)

    area = drawn.area & ~state.revealed if any(drawn.supposed) else drawn.area

    def marked(row: int, column: int) -> Tile | None:
        cell, place = row * state.board.shape.width + column, (row, column)
        if min(place) < 0:
            label = _label(state, place, sketch, scene.dark)
            return _lit(label, _CLUE) if label and place in clues else label
        face = proven.get(cell) or _face(state, cell, sketch, scene.dark)
        if clashing >> cell & 1 and cell not in proven:
            face = _lit(face, _BOMB_COVER if face.covered else _CLASH)
        elif place in clues or area >> cell & 1:
            face = _lit(face, _AREA_COVER if face.covered else _CLUE)
        return _placed(state, cell, face, scene.dark)

    return marked


def _lit(face: Tile, fill: str) -> Tile:
    return replace(face, fill=face.fill or fill, colour="" if face.covered else _INK_ON_THOSE)


def related(scene: Scene[State], row: int, column: int) -> list[tuple[int, int]]:
    """Give the cells that a clue counts; or for a hidden cell, the numbers that count it."""
    state, shape, terms = scene.state, scene.state.board.shape, terms_of(scene.state.level)
    cell = row * shape.width + column
    if min(row, column) < 0:
        cells = terms.margins[row, column]
    elif state.revealed >> cell & 1:
        cells = terms.counted[cell] if cell in state.board.numbers else 0
    else:
        cells = terms.counted[cell] & state.board.clues_in_sight(state.revealed)
    return [shape.place(one) for one in each(cells)]


def _key(state: State, row: int, column: int, key: str) -> str:
    name = state.board.shape.name(row * state.board.shape.width + column)
    return f"{KEYS[key.lower()]} {name}" if key.lower() in KEYS else ""


def _cursor(scene: Scene[State]) -> tuple[int, int] | None:
    cells = scene.overlay.safe | scene.overlay.bombs if isinstance(scene.overlay, Marks) else 0
    return scene.state.board.shape.place(next(each(cells))) if cells else None


GRID: Grid[State] = Grid(
    size=lambda state: (state.board.shape.height, state.board.shape.width),
    tile=tile,
    text_width=2,
    marks=marks,
    cursor=_cursor,
    related=related,
    row_label=lambda state, row: _label(state, (row, -1)),
    column_label=lambda state, column: _label(state, (-1, column)),
    hexagonal=lambda state: "hex" in state.level.keys,
    key=_key,
    key_labels={"f": tr_in("key hint", "Flag"), "x, s": tr_in("key hint", "Pencil")},
)
