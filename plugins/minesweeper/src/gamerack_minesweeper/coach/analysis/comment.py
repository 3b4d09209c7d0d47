"""What the analysis board says of its position, and what that answer took for granted."""

from collections.abc import Sequence
from dataclasses import replace

from gamerack.api import Context, Note, Step, Suggestion
from gamerack_minesweeper.board.grid import Cell, Grid, cells_of, has
from gamerack_minesweeper.board.reading import ALL_SIDES, Reading, Side, Snag, in_order
from gamerack_minesweeper.coach import hints, pattern_words
from gamerack_minesweeper.coach.analysis.doubts import (
    doubt_of,
    is_hard_to_read,
    usual_total,
)
from gamerack_minesweeper.coach.analysis.findings import Findings, Hint, analyse, hint_of
from gamerack_minesweeper.coach.analysis.loss import Loss, loss_in
from gamerack_minesweeper.coach.overlays import Chances, Sketch
from gamerack_minesweeper.language import listed, plural, tr, tr_in
from gamerack_minesweeper.rules import editor
from gamerack_minesweeper.rules.editor import EditorState
from gamerack_minesweeper.solver.explaining.hints import Advice, Proof
from gamerack_minesweeper.solver.explaining.wording import conclusion, name_cells
from gamerack_minesweeper.solver.odds.chances import ImpossibleError

_Said = tuple[str, list[str], object]  # the answer, what else there is to say, and the overlay

_MOST_SENTENCES = 3
_BY_MOUSE = tr(
    "Click a cell to raise its number, or point at it and type one. Delete hides it, a right "
    "click flags it, and dragging paints. Ctrl+V pastes a position or a screenshot."
)
# Translators: F and M are keys, and stay as they are
_HOW_TO_CORRECT = tr(
    "To correct a cell, point at it and type its number, 0 for a blank, F for a flag, M for a "
    "bomb, or Delete to hide it. Its lookalikes may change too."
)
_PLAY_ON = tr("Every ticked cell is safe: play them, and paste a new screenshot with Ctrl+V.")
_SHOW_MORE = tr("A screenshot of the whole board may show more.")
_IS_WHOLE = tr("This is the whole board")
_PASTE = Suggestion(label=tr("Paste a screenshot"), word="paste")  # a word of the window's board
_TAKE_ANOTHER = tr(
    "Much of this picture is hard to read. Take a new one, with nothing drawn over the board."
)
_SIDE_NAMES = {
    Side.LEFT: tr_in("side, in a list", "left"),
    Side.TOP: tr_in("side, in a list", "top"),
    Side.RIGHT: tr_in("side, in a list", "right"),
    Side.BOTTOM: tr_in("side, in a list", "bottom"),
}
SNAGS = {
    Snag.PART: tr("Only part of the board could be read, so there is no answer yet."),
    Snag.UNSURE: tr("Too many cells are unsure, so there is no answer yet."),
    Snag.NO_BOARD: tr("No Minesweeper board with a number on it was found in the picture."),
}


def usage(context: Context) -> str:
    return editor.USAGE if context.in_console else _BY_MOUSE


def comment(state: EditorState, context: Context) -> Note:
    seen = state.seen
    if seen.snag:
        return _about_snag(seen, seen.snag, context)
    if not seen.position.revealed:
        return Note(index=0, text=usage(context))
    try:
        findings = analyse(seen, context)
    except ImpossibleError as error:
        at_fault = Sketch(group=frozenset([error.cell]), group_holds="!")
        is_misread = seen.photo and not context.in_console and seen.open == ALL_SIDES
        advice = _HOW_TO_CORRECT if is_misread else about_sides(seen)
        if seen.photo and state.last is not None:
            cell = seen.grid.name(state.last)
            advice = tr("If your change to {cell} was a slip, undo it.", cell=cell)
        elif seen.photo and state.moves:
            advice = " ".join([tr("Undo takes back your last answer."), advice])
        text = " ".join([tr("This position is impossible: {cause}.", cause=error), advice])
        return Note(index=0, text=text, overlay=at_fault)
    if loss := loss_in(seen, context.check):
        findings, seen = loss.before, seen._replace(shown_bombs=0)
    found = hint_of(findings, loss.blunder if loss else state.last, context.check)
    answer, more, overlay = (
        _with_odds(findings, found, context) if findings.odds else _regardless(findings, found)
    )
    if loss:
        answer, more = loss.words(found), []
        overlay = Sketch(safe=frozenset(cells_of(findings.safe)))
    doubt = None if loss and loss.was_avoidable else doubt_of(seen, findings, context.check)
    asked = [doubt.words] if doubt else []
    answers = doubt.answers if doubt else []
    if not (doubt or findings.safe or (loss and loss.was_avoidable)):
        answers = ways_to_odds(seen, context)
    elif not (doubt or loss or context.in_console) and seen.open and seen.position.bomb_total:
        answers = ways_to_odds(seen, context)  # the total was given, and counts only within walls
    notes, sides = [*about_unsure(seen), *_about_boards(seen, context)], about_sides(seen)
    is_lost_in_noise = is_hard_to_read(seen) and not (findings.safe or doubt or loss)
    notes[:0] = [_TAKE_ANOTHER] * is_lost_in_noise
    if doubt and isinstance(overlay, Sketch):
        overlay = overlay._replace(played=doubt.cell)
    said = in_full = [answer, *more, *notes, sides, *asked]
    if context.in_console:
        said = [*in_full, *map(_to_type, answers)]
    elif seen.photo:  # the ticks, the frames and the switches show the rest
        is_settled = findings.safe or findings.odds or (loss and loss.was_avoidable)
        needs = [] if is_settled or is_lost_in_noise else [about_odds(seen)]
        if seen.open and not (is_settled or asked or answers):
            whole = editor.whole_board(_IS_WHOLE, seen.position.bomb_total)
            needs, answers = [_SHOW_MORE], [_PASTE, *[whole] * (not (state.moves or loss))]
        is_over = loss or (findings.odds and not (found or seen.unsure))
        if is_lost_in_noise or (is_over and not answers):
            answers = [_PASTE, *(one for one in answers if one != _PASTE)]
        if seen.unsure:
            notes.append(_HOW_TO_CORRECT)
        if findings.safe and not loss:
            notes.insert(0, _PLAY_ON)
        if seen.open and not (seen.unsure or asked or loss):
            notes.append(
                tr("The board might go on past a dashed line. If it ends there, click that line.")
            )
        said = [answer, *(asked or needs), *notes][: _MOST_SENTENCES - len(asked)]
    return Note(
        index=0,
        text=" ".join(said),
        spoken="" if context.in_console else " ".join(in_full),
        overlay=overlay,
        steps=_steps(found, findings, loss, context),
        suggestions=[*answers, *_other_board(seen, context)],
    )


def _steps(
    found: Hint | None, findings: Findings, loss: Loss | None, context: Context
) -> Sequence[Step]:
    """Give the proof; or on a screen, where the chance of the best guess comes from."""
    odds = findings.odds if context.has_cursor and not loss else None
    if odds and found and isinstance(found.found, Advice):
        return hints.reasons_for(found.position, found.found, odds.chances)
    return found.reply.steps if found else ()


def ways_to_odds(seen: Reading, context: Context) -> list[Suggestion]:
    if seen.open:
        is_unsettled, label = seen.doubtful == seen.open, _IS_WHOLE
        has_total = seen.position.bomb_total
        button = editor.edit_button(label, "edge=all") if has_total else editor.whole_board(label)
        return [button] * is_unsettled
    usual = usual_total(seen, context.check)
    label = plural("It has {count} bomb", "It has {count} bombs", usual)
    return [editor.edit_button(label, f"bombs={usual}")] * bool(usual)


def about_a_click(state: EditorState, cell: Cell, is_a_bomb: bool, context: Context) -> str:
    """Say why a click leaves a picture's cell alone, if it does: it would make up a number."""
    seen, name = state.seen, state.grid.name(cell)
    if not seen.photo:
        return ""
    if has(seen.unsure | seen.position.revealed, cell):
        if context.in_console:
            return tr("To correct {cell}, give its number as in {cell}=2.", cell=name)
        return _HOW_TO_CORRECT
    if is_a_bomb:
        return tr("{cell} is certainly a bomb, so do not reveal it in your game.", cell=name)
    if context.in_console:
        return tr(
            "Only your own game can reveal {cell}. Give its number here as in {cell}=2.", cell=name
        )
    return tr(
        "Only your own game can reveal {cell}. To give its number here, point at it and type it.",
        cell=name,
    )


def _to_type(answer: Suggestion) -> str:
    # Translators: "type" is a verb, as in "Yes: type edge=left."
    return tr("{answer}: type {word}.", answer=answer.label, word=answer.argument)


def _about_snag(seen: Reading, snag: Snag, context: Context) -> Note:
    said, buttons = [SNAGS[snag]], _other_board(seen, context)
    if context.in_console:
        # Translators: corners= and unsure=none are typed, and stay English
        advice = tr(
            "Correct the cells, or open the picture again with corners=LEFT,TOP,RIGHT,BOTTOM. "
            "To accept it as it was read, type unsure=none."
        )
        said += [*about_unsure(seen), advice, *_about_boards(seen, context)]
    elif snag is Snag.NO_BOARD:
        said.append(tr("If it has one, drag from one corner of its cells to the opposite corner."))
        buttons.append(_PASTE)
    elif snag is Snag.PART:
        buttons.insert(0, Suggestion(label=tr("Mark the board"), word="corners"))
    else:
        said.append(tr("Take a new screenshot of the whole board, or check each dotted frame."))
        said.append(_HOW_TO_CORRECT)
        buttons.insert(0, _PASTE)
    return Note(index=0, text=" ".join(said), suggestions=buttons)


def _about_boards(seen: Reading, context: Context) -> list[str]:
    if seen.pick[1] == 1:
        return []
    said = [about_pick(seen)]
    if context.in_console:
        # Translators: pick= is typed, and stays English
        said.append(tr("For the next, open it again with pick={next}.", next=seen.next_pick))
    return said


def about_pick(seen: Reading) -> str:
    which, boards = seen.pick
    return tr("This is board {which} of {boards} in the picture.", which=which, boards=boards)


def _other_board(seen: Reading, context: Context) -> list[Suggestion]:
    """Offer the next board. The window's board has this word, as it alone keeps the picture."""
    is_offered = seen.pick[1] > 1 and not context.in_console
    return [Suggestion(label=tr("Read the next board"), word="next-board")] * is_offered


def _with_odds(findings: Findings, found: Hint | None, context: Context) -> _Said:
    assert findings.odds
    odds, unsure = findings.odds, findings.seen.unsure
    sure = replace(
        odds, chances={at: one for at, one in odds.chances.items() if not has(unsure, at)}
    )
    if found is None:
        told = (
            nothing_safe(findings)
            if unsure
            else tr("Only bombs are left, so the board is cleared.")
        )
        return told, [], Chances(sure, None)
    table = hints.odds_in_text(findings.seen.position, odds, context)
    best = found.found.cell if isinstance(found.found, Advice) else None
    return f"{table}\n{found.reply.message}".strip(), [], Chances(sure, best)


def _regardless(findings: Findings, found: Hint | None) -> _Said:
    seen = findings.seen
    bombs = frozenset(cells_of(findings.bombs & ~seen.position.flags & ~seen.shown_bombs))
    sketch = Sketch(safe=frozenset(cells_of(findings.safe)), bombs=bombs)
    if found is None:
        more = [conclusion(seen.grid, bombs, True)] if bombs else []
        return nothing_safe(findings), [*more, about_odds(seen)], sketch
    proof, drawn = found.found, found.reply.overlay
    assert isinstance(proof, Proof) and isinstance(drawn, Sketch)
    more = [pattern_words.lesson(proof.explanation)]
    if others := sketch.safe - drawn.safe:
        cells = name_cells(seen.grid, others)
        more.append(
            tr("Also, {cell} is safe.", cell=cells)
            if len(others) == 1
            else tr("Also, {cells} are safe.", cells=cells)
        )
    more += [about_odds(seen)] if seen.has_odds else []
    is_counted = findings.known is None  # then the total may be a part of the proof
    headline = _headline(found.position.grid, proof)
    headline = found.reply.message if is_counted or proof.are_bombs else headline
    return headline, list(filter(None, more)), sketch


def nothing_safe(findings: Findings) -> str:
    if findings.seen.unsure:
        return tr("The cells that were read for sure prove no cell safe.")
    if findings.exact:
        return tr("The numbers alone prove no cell safe.")
    return tr("The numbers alone were not found to prove a cell safe.")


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
    if seen.has_odds and seen.unsure:
        return tr("There are no odds until the unsure cells are confirmed or corrected.")
    if seen.has_odds:
        return tr(
            "There are no odds: no way was found to lay the bombs that fits both the numbers "
            "and the bomb total."
        )
    if not seen.open:
        return tr("Give the bomb total: it shows the odds, and may prove a cell safe.")
    return tr("Odds need the whole board: four walls, and the bomb total.")


def about_unsure(seen: Reading) -> list[str]:
    """Name the cells that may be misread, if there are any."""
    cells = name_cells(seen.grid, list(cells_of(seen.unsure))) if seen.unsure else ""
    if seen.unsure.bit_count() == 1:
        return [
            tr("{cell} is unsure: it may be misread, so check it against the picture.", cell=cells)
        ]
    return [
        tr(
            "{cells} are unsure: they may be misread, so check them against the picture.",
            cells=cells,
        )
    ] * bool(cells)
