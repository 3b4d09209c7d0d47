"""The analysis board: a position that the player edits.

Its setup is `position TOTAL ROW ROW ...`, in the marks of a `.mine` file. A total of 0 is unknown.
These may follow: `open=left,top`, `doubtful=left`, `unsure=MASK`, `alike=MASK,MASK` with the masks
in hexadecimal, `pick=1,2`, `snag=part`, `box=0,0,90,90`, `margin=1`, and `photo=` with a JPEG in
base 64.

Its moves are `put CELL MARKS`, which runs along the row; `apart CELL MARKS`, which first parts the
cell from those like it; `doubt CELL`, which hides a cell and leaves it unsure; `shape WIDTH HEIGHT
TOTAL`; `open SIDES`; `edge SIDES` and `more SIDES`, which settle those sides alone; `whole TOTAL`;
`sure`, which accepts the reading as it stands; and `look CELL`, which asks about a cell.
"""

import re
from base64 import b64decode, b64encode
from dataclasses import replace
from typing import NamedTuple

from gamerack.api import Counter, Field, Question, Refused, Status, Suggestion
from gamerack_minesweeper.board.grid import MAX_SIDE, MIN_SIDE, Cell, Grid, cells_of
from gamerack_minesweeper.board.position import Position, position_of_marks
from gamerack_minesweeper.board.reading import ALL_SIDES, Reading, Snag, parse_sides, sides_text
from gamerack_minesweeper.board.shape import Shape, checked_grid
from gamerack_minesweeper.images import icon
from gamerack_minesweeper.language import as_sentence, tr
from gamerack_minesweeper.rules.display import Display, Face

# Translators: every word with = in it, and .B2, is typed and stays as it is
USAGE = tr(
    "Type B2=3 for a number, B2=121 for a run, B2=- to hide, .B2 to flag, bombs=10, size=9x9. If "
    "the board goes on past a side, type open=left,top."
)
_AFTER_A_CLICK = dict(zip("HFM123456780", "11123456780H", strict=True))
_TOTAL_FIELD = Field(label=tr("Bombs in all (0 if unknown)"), low=0, high=MAX_SIDE**2)
_SHAPE_FIELDS = (
    Field(label=tr("Width"), low=MIN_SIDE, high=MAX_SIDE),
    Field(label=tr("Height"), low=MIN_SIDE, high=MAX_SIDE),
    _TOTAL_FIELD,
)
PREFIX = "position"
_MARKS_OF_FACES = str.maketrans(Face.HIDDEN + Face.FLAG + Face.BOMB, "HFM")


class EditorState(NamedTuple):
    seen: Reading
    moves: int = 0
    last: Cell | None = None  # the cell that was last edited

    @property
    def position(self) -> Position:
        return self.seen.position

    @property
    def grid(self) -> Grid:
        return self.seen.grid


def status(state: EditorState) -> Status:
    grid, total, _, _, flags = state.position
    count, known = flags.bit_count(), total or "?"
    # Translators: spoken: the flags placed, of the bomb total
    text, spoken = f"{count}/{known}", tr("{flags} of {total}", flags=count, total=known)
    shape = f"{grid.width}x{grid.height}x{total}"
    question = Question(text=tr("Columns x rows x bombs"), value=shape, fields=_SHAPE_FIELDS)
    resize = Suggestion(label=tr("Size and bombs"), word="analyze", question=question)
    if state.seen.photo:  # another size would part the board from its picture
        label = tr("Change the bomb total") if total else tr("Set the bomb total")
        resize = whole_board(label, total)
    is_a_crop = state.seen.photo and state.seen.open  # whose total would say nothing
    # Translators: a button: start again with an empty board
    blank = Suggestion(label=tr("Start blank"), word="analyze", argument="new")
    return Status(
        started=False,
        moves=state.moves,
        counters=[Counter(label=tr("Flags"), text=text, spoken=spoken, icon=icon("flag"))],
        practice=True,
        commented=True,
        suggestions=[
            *_next_steps(state.seen),
            *[resize] * (not (is_a_crop or state.seen.snag is Snag.NO_BOARD)),
            *[blank] * (not (state.seen.photo or state.seen.snag)),  # a picture would be lost
        ],
    )


def edit_button(label: str, word: str) -> Suggestion:
    """Make a button that does what a typed word does."""
    return Suggestion(label=label, word="analyze", argument=word)


def whole_board(label: str, total: int = 0) -> Suggestion:
    """Make a button that walls the board in, and on a screen asks for its bomb total."""
    question = Question(text=_TOTAL_FIELD.label, value=str(total), fields=[_TOTAL_FIELD])
    return replace(edit_button(label, "edge=all"), question=question)


def _next_steps(seen: Reading) -> list[Suggestion]:
    """Offer what a position from a picture still needs."""
    if seen.snag is Snag.PART:
        return [edit_button(tr("Use this part"), "unsure=none")]
    return [edit_button(tr("The unsure cells are right"), "unsure=none")] * bool(seen.unsure)


def apply(state: EditorState, move: str) -> EditorState:
    seen, last = state.seen, None
    match move.split():
        case ["put", name, marks]:
            seen = _put(seen, last := state.grid.parse(name), marks)
        case ["apart", name, marks]:
            last = state.grid.parse(name)
            seen = _put(_apart(seen, last), last, marks)
        case ["shape", width, height, total]:
            grid = checked_grid(int(width), int(height))
            rows = [
                row[: grid.width].ljust(grid.width, "H")
                for row in marks_of(seen) + [""] * grid.height
            ]
            seen = _with_marks(seen, rows[: grid.height]).with_total(int(total))
        case ["doubt", name]:
            group = seen.edited_with(last := state.grid.parse(name))
            seen = _put(seen, last, "H")._replace(unsure=seen.unsure | group)
        case ["open", sides]:
            seen = seen.with_open(parse_sides(sides)).with_total(seen.position.bomb_total)
        case ["edge", sides]:
            seen = seen.with_walls(parse_sides(sides)).with_total(seen.position.bomb_total)
        case ["more", sides]:
            seen = seen.with_open(seen.open | parse_sides(sides), parse_sides(sides))
        case ["whole", total]:
            seen = seen.with_walls(ALL_SIDES).with_total(int(total))
        case ["look", name]:
            last = state.grid.parse(name)
        case ["sure"]:
            seen = seen._replace(unsure=0, alike=(), known_snag=None)
        case _:
            raise ValueError(tr("{text} is not an edit", text=repr(move[:40])))
    if seen.known_snag is Snag.NO_BOARD:  # the player has gone on without the picture
        seen = seen._replace(known_snag=None)
    return EditorState(seen, state.moves + 1, last)


def _apart(seen: Reading, cell: Cell) -> Reading:
    """Take a cell out of the group that is corrected with it."""
    return seen._replace(alike=tuple(one & ~(1 << cell) for one in seen.alike))


def _put(seen: Reading, first: Cell, marks: str) -> Reading:
    """Write marks along a row. Where a cell was unsure, all that look like it change too."""
    grid, rows, unsure = seen.grid, [list(row) for row in marks_of(seen)], seen.unsure
    if grid.row_column(first)[1] + len(marks) > grid.width:
        raise ValueError(
            # Translators: {marks} is the typed run of cells, such as 121
            tr("from {cell}, {marks} runs off the board", cell=grid.name(first), marks=marks[:20])
        )
    for cell, mark in enumerate(marks, first):
        group, (row, column) = seen.edited_with(cell), grid.row_column(cell)
        if not group & seen.unsure and rows[row][column] in "H0" and mark not in "H0":
            group = 1 << cell  # this is play on one cell, and no correction of a sign
            seen = _apart(seen, cell)
        unsure &= ~group
        for row, column in map(grid.row_column, cells_of(group)):
            rows[row][column] = mark
    return _with_marks(seen._replace(unsure=unsure), ["".join(row) for row in rows])


def interpret(state: EditorState, request: str) -> str | None:
    """Turn a request into an edit. A click raises a cell's number, and a flag toggles."""
    grid, (verb, *words) = state.grid, request.split() or [""]
    try:
        match verb, words:
            case "play" | "reveal" | "chord" | "flag" | "cycle", [name]:
                row, column = grid.row_column(grid.parse(name))
                mark = marks_of(state.seen)[row][column]
                flagging = verb in ("flag", "cycle")
                move = f"put {name} {'FH'[mark == 'F'] if flagging else _AFTER_A_CLICK[mark]}"
            case "put", [name, marks]:
                move = f"put {name} {marks.upper().translate(_MARKS_OF_FACES)}"
            case "open" | "edge" | "more", [sides]:
                move = f"{verb} {sides_text(parse_sides(sides))}"
            case "bombs", [total]:
                move = f"shape {grid.width} {grid.height} {total.replace('?', '0')}"
            case "size", [width, height]:
                most = max(int(width) * int(height) - 1, 0)
                move = f"shape {width} {height} {min(state.position.bomb_total, most)}"
            case _:
                move = request
        if move.startswith("put ") and _is_an_exception(state, grid.parse(move.split()[1])):
            move = move.replace("put", "apart", 1)
        edited = apply(state, move)
    except ValueError as error:
        raise Refused(as_sentence(str(error))) from None
    return None if edited.seen == state.seen else move


def _is_an_exception(state: EditorState, cell: Cell) -> bool:
    """Say whether a cell was corrected with others, so that to change it must not undo that."""
    group, (row, column) = state.seen.edited_with(cell), state.grid.row_column(cell)
    is_settled = group != 1 << cell and not group & state.seen.unsure
    return is_settled and cell != state.last and marks_of(state.seen)[row][column] not in "H0"


def parse_word(word: str) -> str | None:
    """Read the request in a typed word, if it has = in it."""
    word = word.lower()
    if edit := re.fullmatch("([a-z]{1,3}[0-9]{1,6})=([-0-8hfm@]+)", word):
        return f"put {edit[1]} {edit[2]}"
    if doubted := re.fullmatch(r"([a-z]{1,3}[0-9]{1,6})=\?", word):
        return f"doubt {doubted[1]}"
    if total := re.fullmatch(r"bombs=([0-9]{1,9}|\?)", word):
        return f"bombs {total[1]}"
    if total := re.fullmatch("whole=([0-9]{1,9})", word):
        return f"whole {total[1]}"
    if size := re.fullmatch("size=([0-9]{1,9})x([0-9]{1,9})", word):
        return f"size {size[1]} {size[2]}"
    if sides := re.fullmatch(r"(open|edge|more)=(\S{1,60})", word):
        return f"{sides[1]} {sides[2]}"
    if word == "unsure=none":
        return "sure"
    if "=" in word:
        fault = tr('"{text}" is not an edit.', text=word[:40])
        raise Refused(f"{fault} {USAGE}")
    return None


def display(seen: Reading) -> Display:
    grid, _, revealed, numbers, flags = seen.position
    hidden = grid.full & ~(revealed | flags | seen.shown_bombs)
    faces: dict[str, int] = {Face.HIDDEN: hidden, Face.FLAG: flags, Face.BOMB: seen.shown_bombs}
    return Display(grid, numbers, faces, revealed, flags, unsure=seen.unsure)


def marks_of(seen: Reading) -> list[str]:
    return [row.translate(_MARKS_OF_FACES) for row in display(seen).rows()]


def _with_marks(seen: Reading | None, rows: list[str]) -> Reading:
    """Give a position these rows, or make a new one of them. Raises ValueError."""
    grid = checked_grid(len(rows[0]), len(rows))
    if not all(len(row) == grid.width and re.fullmatch("[0-8HFM]+", row) for row in rows):
        raise ValueError(tr("its rows do not make a position"))
    total = seen.position.bomb_total if seen else 0
    position, shown_bombs = position_of_marks(Shape(grid.width, grid.height, total), rows)
    if seen is None or seen.grid is not grid:
        return Reading(position, shown_bombs, seen.open if seen else frozenset())
    return seen._replace(position=position, shown_bombs=shown_bombs)


def blank(grid: Grid, total: int) -> str:
    return " ".join([PREFIX, str(total), *["H" * grid.width] * grid.height])


def setup_of(seen: Reading) -> str:
    extras = {
        "open": sides_text(seen.open) if seen.open else "",
        "unsure": f"{seen.unsure:x}" if seen.unsure else "",
        "alike": ",".join(f"{group:x}" for group in seen.alike),
        "doubtful": sides_text(seen.doubtful) if seen.doubtful else "",
        "pick": "{},{}".format(*seen.pick) if seen.pick[1] > 1 else "",
        "snag": seen.known_snag,
        "margin": seen.margin,
        "box": ",".join(map(str, seen.box)),
        "photo": b64encode(seen.photo).decode(),
    }
    words = [f"{key}={value}" for key, value in extras.items() if value]
    return " ".join([PREFIX, str(seen.position.bomb_total), *marks_of(seen), *words])


def start(setup: str) -> EditorState:
    _, total, *words = setup.split()
    seen = _with_marks(None, [word for word in words if "=" not in word])
    extras = dict(word.split("=", 1) for word in words if "=" in word)
    groups = filter(None, extras.get("alike", "").split(","))
    which, boards = map(int, extras.get("pick", "1,1").split(","))
    seen = seen._replace(
        doubtful=parse_sides(extras.get("doubtful", "none")),
        pick=(which, boards),
        known_snag=Snag(extras["snag"]) if "snag" in extras else None,
        margin=int(extras.get("margin", "0")),
        box=tuple(map(int, filter(None, extras.get("box", "").split(",")))),
        open=parse_sides(extras.get("open", "none")),
        unsure=int(extras.get("unsure", "0"), 16) & seen.grid.full,
        alike=tuple(int(group, 16) & seen.grid.full for group in groups),
        photo=b64decode(extras.get("photo", "")),
    )
    return EditorState(seen.with_total(int(total)))
