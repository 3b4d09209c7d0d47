"""A coached game: a blunder or a needless guess is stopped, and the board's reasoning is shown."""

from gamerack.api import Context, Note, Replay, Reply, Suggestion
from gamerack_minesweeper.board.grid import Cell, cells_of, has, mask_of
from gamerack_minesweeper.board.words import names
from gamerack_minesweeper.coach.hints import given_away, hint_in
from gamerack_minesweeper.coach.overlays import Sketch
from gamerack_minesweeper.coach.puzzles.depths import DEPTH, provable
from gamerack_minesweeper.coach.walkthrough import Turn
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.language import number, plural, tr
from gamerack_minesweeper.rules import moves
from gamerack_minesweeper.rules.notation import setup_text, start
from gamerack_minesweeper.rules.preferences import chosen_terms
from gamerack_minesweeper.rules.state import COACHED, AnyState, State, Terms, WinBy
from gamerack_minesweeper.rules.status import wrong_flags_text
from gamerack_minesweeper.solver.explaining.hints import Proof
from gamerack_minesweeper.solver.explaining.steps import Pattern
from gamerack_minesweeper.solver.explaining.verdicts import Judge, Kind, Verdict
from gamerack_minesweeper.solver.odds.frontier import Check

COACHED_GAME = Suggestion(label=tr("Play with the coach"), word="coached")


def start_coached(_: AnyState, __: str, context: Context) -> Reply:
    chosen = chosen_terms(context.preferences)
    terms = Terms(chosen.shape, Deal.NO_GUESS, WinBy.CLEARING, logic=chosen.logic, course=COACHED)
    told = tr(
        "This board needs no guess. Play as usual: the coach stops you before a guess or a bomb."
    )
    return Reply(
        setup=setup_text(terms), message=" ".join([told, tr("This game is not kept if you quit.")])
    )


def allowed(state: State, move: str | None, check: Check) -> str | None:
    """Give a move back, or else the move that stops it."""
    verb, name, *_ = (move or "none none").split()
    if (
        verb in ("reveal", "chord")
        and state.revealed
        and _fault(state, state.grid.parse(name), check)
    ):
        return f"stop {name}"
    return move


def why_stopped(state: State, context: Context) -> Note:
    found = _fault(state, state.last or 0, context.check)
    assert found and found.proof
    is_a_bomb = found.kind is Kind.BLUNDER
    cells = frozenset([found.cell]) if is_a_bomb else found.proof.safe
    flagged = not is_a_bomb and any(has(state.flags, cell) for cell in cells)
    shown = hint_in(state, context, True, Proof(found.proof, cells, flagged, are_bombs=is_a_bomb))
    heading = (
        tr("Wait: that would open a bomb.") if is_a_bomb else tr("Wait: there is no need to guess.")
    )
    told, wrong = [], state.flags & mask_of(found.proof.safe)
    if has(state.revealed, chord := state.last or 0):
        trusted = state.grid.neighbours(chord) & state.flags
        wrong |= trusted & provable(state.position, DEPTH[Pattern.SATISFIED], context.check).safe
        check = tr(
            "That number would open its other cells, trusting these flags: {cells}. Check them "
            "first.",
            cells=names(state.grid, trusted),
        )
        told += [] if wrong & trusted else [check]
    told += [wrong_flags_text(state.grid, wrong)] if wrong else []
    told += [tr("Right-click a flag to take it off.")] if wrong and not context.in_console else []
    reasons = [one.text for one in shown.steps if len(shown.steps) == 1 and not context.in_console]
    lead, overlay = [heading] * context.in_console + told, shown.overlay
    if isinstance(overlay, Sketch):
        overlay = overlay._replace(played=state.last, safe=overlay.safe | {*cells_of(wrong)})
    return Note(
        index=0,
        heading="" if context.in_console else heading,
        text=" ".join([*lead, *(reasons or [shown.message])]),
        spoken=" ".join([heading, *told, shown.spoken or shown.message]),
        overlay=overlay,
        steps=() if reasons else shown.steps,
    )


def found_alone(replay: Replay, check: Check) -> str:
    """Count the reveals that followed no stop and no help, and that neither had shown."""
    state, shown, alone, total, is_helped = start(replay.setup), 0, 0, 0, False
    for at, (_, move) in enumerate(replay.moves):
        helps = {word for when, word in replay.assists if when == at and word}
        for word in helps if state.revealed else ():
            shown |= given_away(state, word, check)
        state = moves.apply(state, move)
        is_helped |= bool(helps) or state.is_stopped
        if state.is_stopped and (found := _fault(state, state.last or 0, check)) and found.proof:
            shown |= 0 if found.kind is Kind.BLUNDER else mask_of(found.proof.safe)
        elif move.startswith(("reveal", "chord")):
            is_alone = not (is_helped or has(shown, state.last or 0))
            alone, total, is_helped = alone + is_alone, total + 1, False
    if alone == total:
        return tr("You found every move by yourself.")
    return plural(
        "You found {alone} of the {count} move by yourself.",
        "You found {alone} of the {count} moves by yourself.",
        total,
        alone=number(alone),
    )


def _fault(state: State, cell: Cell, check: Check) -> Verdict | None:
    verb, judge = "chord" if has(state.revealed, cell) else "reveal", Judge(state.position, check)
    found = Turn(0, verb, cell, state, state, judge, set(cells_of(state.flags))).verdict()
    return found if found and found.kind in (Kind.NEEDLESS, Kind.BLUNDER) else None
