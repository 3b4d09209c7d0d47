"""The board and the moves in sentences, for the spoken console and the window's screen reader."""

from itertools import groupby
from typing import TYPE_CHECKING

from gamerack.api import Outcome
from gamerack_minesweeper.board.grid import Cell, Mask, cells_of, has, row_name
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.board.words import names, percent, whole_percent
from gamerack_minesweeper.coach.overlays import Chances
from gamerack_minesweeper.language import plural, tr, tr_in
from gamerack_minesweeper.rules.display import Display, Face, game_display
from gamerack_minesweeper.rules.state import AnyState, State

if TYPE_CHECKING:
    from gamerack_minesweeper.solver.odds.chances import Odds

_MOST_NAMED = 8
_WORDS: dict[str, str] = {
    # Translators: each of these is spoken after a cell's name, as in "B3: blank."
    "0": tr_in("what a cell shows", "blank"),
    Face.HIDDEN: tr_in("what a cell shows", "hidden"),
    Face.QUESTION: tr_in("what a cell shows", "question mark"),
    Face.FLAG: tr_in("what a cell shows", "flag"),
    Face.BOMB: tr_in("what a cell shows", "bomb"),
    Face.EXPLODED: tr_in("what a cell shows", "exploded bomb"),
    Face.WRONG_FLAG: tr_in("what a cell shows", "wrong flag"),
    Face.TICKED: tr_in("what a cell shows", "ticked as safe"),
}


def face_word(face: str) -> str:
    return _WORDS.get(face, face)


def introduce(state: AnyState) -> str:
    grid, total, *_ = state.position
    size = {"width": grid.width, "height": grid.height}
    if not total:
        # Translators: a board's size, in cells.
        return tr("{width} by {height}", **size)
    return plural(
        "{width} by {height}, {count} bomb",
        "{width} by {height}, {count} bombs",
        total,
        count=total,
        **size,
    )


def narrate(before: State, request: str, after: State) -> str:
    """Say what came of a request in a game."""
    grid, (verb, typed) = after.grid, request.split()
    cell = grid.parse(typed)
    name, opened = grid.name(cell), after.revealed & ~before.revealed
    if after.exploded:
        return _showing(names(grid, after.exploded), Face.BOMB)
    if opened.bit_count() == 1:
        [only] = cells_of(opened)
        return _showing(grid.name(only), str(after.number(only)))
    if count := opened.bit_count():
        by_chord = opened & grid.neighbours(cell) if has(before.revealed, cell) else 0
        told = plural("Opened {count} cell.", "Opened {count} cells.", count, count=count)
        return f"{told} {faces_of(game_display(after), by_chord)}".strip()
    if marking := _narrate_a_mark(before, cell, after):
        return marking
    if has(after.flags, cell):
        return tr("{cell} is flagged, so it stays hidden.", cell=name)
    if not has(after.revealed, cell):
        return tr("{cell} is still hidden.", cell=name)
    around, value = grid.neighbours(cell), after.number(cell)
    if verb in ("play", "chord") and around & ~after.revealed & ~after.flags:
        # Translators: the number at {cell} needs {count} flags around it, and has {flags}.
        return plural(
            "Nothing opened: {cell} needs {count} flagged, and has {flags}.",
            "Nothing opened: {cell} needs {count} flagged, and has {flags}.",
            value,
            cell=name,
            flags=(around & after.flags).bit_count(),
        )
    # Translators: {face} is a digit, or "blank".
    return tr("{cell} is already revealed: {face}.", cell=name, face=face_word(str(value)))


def _narrate_a_mark(before: State, cell: Cell, after: State) -> str:
    """Say which flags or question mark a move changed, if any."""
    name, tally = after.grid.name(cell), {"flags": after.flag_count, "bombs": after.bomb_total}
    if after.questions != before.questions and not has(after.flags | after.revealed, cell):
        if has(after.questions, cell):
            # Translators: it was put there. "3 of 10" is the flags placed, of the board's bombs.
            return tr("Question mark on {cell}; {flags} of {bombs}.", cell=name, **tally)
        # Translators: it was taken away. "3 of 10" is the flags placed, of the board's bombs.
        return tr("Question mark off {cell}; {flags} of {bombs}.", cell=name, **tally)
    if after.flags == before.flags:
        return ""
    if has(after.revealed, cell):
        name = names(after.grid, after.flags ^ before.flags)
    elif not has(after.flags, cell):
        # Translators: "3 of 10" is the flags placed, of the board's bombs.
        return tr("Unflagged {cell}; {flags} of {bombs}.", cell=name, **tally)
    # Translators: {cells} is one or more. "3 of 10" is the flags placed, of the board's bombs.
    return tr("Flagged {cells}; {flags} of {bombs}.", cells=name, **tally)


def changes(old: Display, new: Display) -> str:
    """Say what an undo or a redo did."""

    def differ(face: Face) -> Mask:
        return old.faces.get(face, 0) ^ new.faces.get(face, 0)

    changed = old.revealed ^ new.revealed | differ(Face.EXPLODED) | differ(Face.TICKED)
    if (count := changed.bit_count()) > _MOST_NAMED:
        if old.revealed & ~new.revealed:
            return plural(
                "{count} cell is hidden again.",
                "{count} cells are hidden again.",
                count,
                count=count,
            )
        return plural("{count} cell is open.", "{count} cells are open.", count, count=count)
    cells = changed | old.flags ^ new.flags | differ(Face.QUESTION)
    if (count := cells.bit_count()) > _MOST_NAMED:
        return plural("{count} cell changed.", "{count} cells changed.", count, count=count)
    return faces_of(new, cells)


def faces_of(shown: Display, cells: Mask) -> str:
    return " ".join(_showing(shown.grid.name(one), shown.face(one)) for one in cells_of(cells))


def _showing(name: str, face: str) -> str:
    # Translators: {face} is what the cell shows: a digit, or a word such as "hidden".
    return tr("{cell}: {face}.", cell=name, face=face_word(face))


def need_words(shown: Display, cell: Cell) -> str:
    """Say what a number still needs, going by its flags. Empty for any other cell."""
    if not has(shown.revealed & ~shown.blanks, cell) or shown.outcome is not Outcome.PLAYING:
        return ""
    flags = (shown.grid.neighbours(cell) & shown.flags).bit_count()
    need = int(shown.face(cell)) - flags
    if need < 0:
        # Translators: a label on a number.
        return tr("too many flags")
    if not need:
        # Translators: a label on a number that has all its flags.
        return tr("satisfied")
    if flags:
        # Translators: a short label on a number. {count} counts bombs.
        return plural("needs {count} more", "needs {count} more", need)
    # Translators: a short label on a number. {count} counts bombs.
    return plural("needs {count}", "needs {count}", need)


def around(shown: Display, cell: Cell) -> str:
    grid = shown.grid
    others = (
        f"{grid.name(one)} {face_word(shown.face(one))}" for one in cells_of(grid.neighbours(cell))
    )
    # Translators: {cells} is like "A1 hidden, A2 flag, A3 2".
    neighbours = tr("Around it: {cells}.", cells=", ".join(others))
    return f"{_showing(grid.name(cell), shown.face(cell))} {neighbours}"


def row_of(shown: Display, cell: Cell) -> str:
    grid, (row, _) = shown.grid, shown.grid.row_column(cell)
    cells = range(grid.cell(row, 0), grid.cell(row, grid.width))
    return tr("Row {row}: {cells}.", row=row_name(row), cells=_runs(shown, cells))


def column_of(shown: Display, cell: Cell) -> str:
    grid, (_, column) = shown.grid, shown.grid.row_column(cell)
    cells = range(column, grid.cell(grid.height, 0), grid.stride)
    return tr("Column {column}: {cells}.", column=column + 1, cells=_runs(shown, cells))


def _runs(shown: Display, cells: range) -> str:
    parts = []
    for face, group in groupby(cells, shown.face):
        run = [shown.grid.name(cell) for cell in group]
        # Translators: a run of cells, such as "A1 to A5".
        spans = [tr("{first} to {last}", first=run[0], last=run[-1])] if len(run) > 2 else run
        parts += [f"{span} {face_word(face)}" for span in spans]
    return ", ".join(parts)


def frontier_text(shown: Display, with_needs: bool = False) -> str:
    grid, lines = shown.grid, []
    hidden = grid.full & ~shown.revealed & ~shown.flags if shown.outcome is Outcome.PLAYING else 0
    for cell in cells_of(grid.grow(hidden) & shown.revealed):
        around = grid.neighbours(cell)
        values = {
            "cell": grid.name(cell),
            "face": ", ".join(
                [face_word(shown.face(cell)), *[need_words(shown, cell)] * with_needs]
            ),
            "hidden": names(grid, around & hidden),
        }
        if flagged := names(grid, around & shown.flags):
            # Translators: a number, and lists of the cells around it: one or more in each.
            line = tr(
                "{cell}: {face}; hidden {hidden}; flagged {flagged}.", flagged=flagged, **values
            )
        else:
            # Translators: a number, and a list of the hidden cells around it: one or more.
            line = tr("{cell}: {face}; hidden {hidden}.", **values)
        lines.append(line)
    return "\n".join(lines) or tr("No number touches a hidden cell.")


def bombs_sentence(state: State) -> str:
    named = names(state.grid, state.bombs)
    if state.bomb_total == 1:
        return tr("The bomb is at {cell}.", cell=named)
    return tr("The bombs are at {cells}.", cells=named)


def odds_sentences(position: Position, odds: "Odds", flagged: Mask) -> list[str]:
    """Say the odds, beginning with the safest cells."""
    grid = position.grid
    edge = grid.grow(position.revealed) & position.hidden
    groups: dict[int, int] = {}
    for cell in cells_of(edge & ~odds.safe & ~odds.bombs):
        figure = whole_percent(odds.chances[cell])
        groups[figure] = groups.get(figure, 0) | 1 << cell
    lines = [tr("Safe: {cells}.", cells=names(grid, odds.safe))] if odds.safe else []
    for figure, mask in sorted(groups.items()):
        # Translators: the cells that have this chance of a bomb.
        line = tr("{chance}: {cells}.", chance=percent(figure / 100), cells=names(grid, mask))
        lines.append(line)
    if bombs := odds.bombs & ~flagged:
        lines.append(tr("Bombs: {cells}.", cells=names(grid, bombs)))
    if far := position.hidden & ~edge & ~odds.safe & ~odds.bombs:
        chance = percent(odds.chances[next(cells_of(far))])
        lines.append(tr("Every other hidden cell: {chance}.", chance=chance))
    return lines


def chance_words(chances: Chances, cell: Cell) -> str:
    odds = chances.odds
    if has(odds.safe, cell):
        # Translators: spoken of a cell.
        return tr("safe")
    if has(odds.bombs, cell):
        return tr("certain bomb")
    chance = percent(odds.chances[cell])
    return tr("{chance}, best guess", chance=chance) if cell == chances.best else chance
