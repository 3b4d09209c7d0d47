"""What the analysis board says of its position, and what that answer took for granted."""

from gamerack.api import Context, Note
from gamerack_minesweeper.board.grid import Cell, Grid, Mask, cells_of
from gamerack_minesweeper.board.reading import ALL_SIDES, Reading, Side, in_order
from gamerack_minesweeper.coach import hints, pattern_words
from gamerack_minesweeper.coach.analysis.findings import (
    Findings,
    Hint,
    analyse,
    hint_of,
    resting_on_unsure,
)
from gamerack_minesweeper.coach.overlays import Chances, Sketch
from gamerack_minesweeper.language import listed, tr, tr_in
from gamerack_minesweeper.rules import editor
from gamerack_minesweeper.rules.editor import EditorState
from gamerack_minesweeper.solver.explaining.hints import Advice, Proof
from gamerack_minesweeper.solver.explaining.wording import conclusion, name_cells
from gamerack_minesweeper.solver.odds.chances import ImpossibleError

_BY_MOUSE = tr(
    "Click a cell to raise its number, or point at it and type one. Delete hides it, a right "
    "click flags it, and dragging paints. Ctrl+V pastes a position or a screenshot."
)
_SIDE_NAMES = {
    Side.LEFT: tr_in("side, in a list", "left"),
    Side.TOP: tr_in("side, in a list", "top"),
    Side.RIGHT: tr_in("side, in a list", "right"),
    Side.BOTTOM: tr_in("side, in a list", "bottom"),
}


def usage(context: Context) -> str:
    return editor.USAGE if context.in_console else _BY_MOUSE


def comment(state: EditorState, context: Context) -> Note:
    seen = state.seen
    if not seen.position.revealed:
        return Note(index=0, text=usage(context))
    try:
        findings = analyse(seen, context)
    except ImpossibleError as error:
        at_fault = Sketch(group=frozenset([error.cell]), group_holds="!")
        text = " ".join(
            [tr("This position is impossible: {cause}.", cause=error), about_sides(seen)]
        )
        return Note(index=0, text=text, overlay=at_fault)
    found, resting = (
        hint_of(findings, state.last, context.check),
        resting_on_unsure(findings, context.check),
    )
    said, overlay = (
        _with_odds(findings, found, context) if findings.odds else _regardless(findings, found)
    )
    text = " ".join([said, *about_unsure(seen, findings, resting), about_sides(seen)])
    return Note(index=0, text=text, overlay=overlay, steps=found.reply.steps if found else ())


def _with_odds(findings: Findings, found: Hint | None, context: Context) -> tuple[str, object]:
    assert findings.odds
    if found is None:
        return tr("Only bombs are left."), Chances(findings.odds, None)
    table = hints.odds_in_text(findings.seen.position, findings.odds, context)
    best = found.found.cell if isinstance(found.found, Advice) else None
    return f"{table}\n{found.reply.message}".strip(), Chances(findings.odds, best)


def _regardless(findings: Findings, found: Hint | None) -> tuple[str, object]:
    seen = findings.seen
    bombs = frozenset(cells_of(findings.bombs & ~seen.position.flags & ~seen.shown_bombs))
    sketch = Sketch(safe=frozenset(cells_of(findings.safe)), bombs=bombs)
    if found is None:
        return f"{_nothing_safe(findings, bombs)} {about_odds(seen)}", sketch
    proof, drawn = found.found, found.reply.overlay
    assert isinstance(proof, Proof) and isinstance(drawn, Sketch)
    said = [_headline(found.position.grid, proof), pattern_words.lesson(proof.explanation)]
    if others := sketch.safe - drawn.safe:
        cells = name_cells(seen.grid, others)
        said.append(
            tr("Also, {cell} is safe.", cell=cells)
            if len(others) == 1
            else tr("Also, {cells} are safe.", cells=cells)
        )
    said += [about_odds(seen)] if seen.has_odds else []
    return " ".join(filter(None, said)), sketch


def _nothing_safe(findings: Findings, bombs: frozenset[Cell]) -> str:
    if findings.exact:
        nothing = tr("The numbers alone prove no cell safe.")
    else:
        nothing = tr("The numbers alone were not found to prove a cell safe.")
    return f"{nothing} {conclusion(findings.seen.grid, bombs, True)}" if bombs else nothing


def _headline(grid: Grid, proof: Proof) -> str:
    cells, is_one = name_cells(grid, proof.cells), len(proof.cells) == 1
    if proof.are_flagged and is_one:
        return tr("Whatever the bomb total, {cell} is safe, so its flag is wrong.", cell=cells)
    if proof.are_flagged:
        return tr(
            "Whatever the bomb total, {cells} are safe, so their flags are wrong.", cells=cells
        )
    if is_one:
        return tr("Whatever the bomb total, {cell} is safe.", cell=cells)
    return tr("Whatever the bomb total, {cells} are safe.", cells=cells)


def about_sides(seen: Reading) -> str:
    if not seen.open:
        # Translators: a wall is a side of a cropped board at which the whole board ends
        return tr("All four sides are taken for walls.")
    if seen.open == ALL_SIDES:
        return tr("No side is taken for a wall: the board may go on past each.")
    walls, others = (
        listed(map(_SIDE_NAMES.__getitem__, in_order(sides)))
        for sides in (ALL_SIDES - seen.open, seen.open)
    )
    return tr(
        "Taken for walls: {walls}. Open, as the board may go on: {sides}.",
        walls=walls,
        sides=others,
    )


def about_odds(seen: Reading) -> str:
    """Say what it would take to have odds."""
    if seen.has_odds:
        return tr(
            "There are no odds: no way was found to lay the bombs that fits both the numbers "
            "and the bomb total."
        )
    if not seen.open:
        return tr("Give the bomb total to see the odds.")
    return tr("Odds need the whole board: four walls, and the bomb total.")


def about_unsure(seen: Reading, findings: Findings, resting: Mask) -> list[str]:
    """Name the cells that may be misread, and the safe cells that rest on them."""

    said = []
    if findings.contradiction:
        # Translators: unsure cells are those that may have been misread from a screenshot
        said.append(
            tr(
                "As it was read, the position is impossible: {cause}. "
                "So this answer leaves out the unsure cells.",
                cause=findings.contradiction,
            )
        )
    if resting:
        cells = name_cells(seen.grid, list(cells_of(resting)))
        said.append(
            tr("Take care: {cell} is safe only if the unsure cells were read rightly.", cell=cells)
            if resting.bit_count() == 1
            else tr(
                "Take care: {cells} are safe only if the unsure cells were read rightly.",
                cells=cells,
            )
        )
    if seen.unsure:
        cells = name_cells(seen.grid, list(cells_of(seen.unsure)))
        said.append(
            tr("Unsure: {cell}. Check it against the picture.", cell=cells)
            if seen.unsure.bit_count() == 1
            else tr("Unsure: {cells}. Check them against the picture.", cells=cells)
        )
    return said
