"""A verdict in words and as a picture."""

from gamerack.api import Figure, Note, Outcome, Replay
from gamerack_minesweeper.board.grid import Cell, Grid, has
from gamerack_minesweeper.board.words import chance_values, percent
from gamerack_minesweeper.coach import sketches
from gamerack_minesweeper.coach.overlays import Sketch
from gamerack_minesweeper.coach.pattern_words import was_a_bomb, was_safe
from gamerack_minesweeper.coach.slips import is_a_false_start, is_a_slip
from gamerack_minesweeper.coach.walkthrough import Turn, last_turn
from gamerack_minesweeper.language import plural, tr
from gamerack_minesweeper.rules.figures import LOST_BY
from gamerack_minesweeper.rules.state import State
from gamerack_minesweeper.solver.explaining.proofs import distance, nearest
from gamerack_minesweeper.solver.explaining.verdicts import Kind, Verdict
from gamerack_minesweeper.solver.odds.frontier import never_cancel
from gamerack_minesweeper.solver.reasoning.waiting import DeadEnd

LARGEST_JUDGED = 2500  # cells; a larger board would take too long to judge unasked
LABELS = {
    # Translators: a guess that had to be made, and was well chosen.
    Kind.SOUND: tr("Sound guess"),
    Kind.POOR: tr("Poor guess"),
    Kind.NEEDLESS: tr("Needless guess"),
    # Translators: a move's label: it revealed a cell that was certainly a bomb.
    Kind.BLUNDER: tr("Certain bomb"),
}


def note_on(turn: Turn, verdict: Verdict) -> Note:
    """Make the note for the verdict on a move."""
    grid, index = turn.before.grid, turn.number
    if verdict.kind is Kind.CERTAIN:
        sure = Sketch(safe=frozenset([verdict.cell]))
        text = tr("{cell} was certainly safe.", cell=grid.name(verdict.cell))
        return Note(index=index, text=text, overlay=sure)
    risks = (
        [] if verdict.kind is Kind.BLUNDER or verdict.protected else [(verdict.cell, verdict.risk)]
    )
    risks += [] if verdict.better is None else [(verdict.better, verdict.better_risk)]
    base, proof = Sketch(risks=tuple(risks), played=verdict.cell), verdict.proof
    return Note(
        index=index,
        text=verdict_text(turn, verdict),
        marked=True,
        overlay=sketches.overview(proof, base) if proof else base,
        steps=sketches.pages(grid, proof, base._replace(is_before=True)) if proof else (),
        label=LABELS[verdict.kind],
        fault=verdict.kind is not Kind.SOUND,
    )


def slip_note(turn: Turn, meant: Cell, by_sight: bool = False) -> Note:
    """Make the note for a slip. `by_sight`, it points at the cells rather than naming them."""
    names = {"cell": turn.before.grid.name(turn.cell), "meant": turn.before.grid.name(meant)}
    told = tr("It was a slip: the click landed on {cell}, beside the safe {meant}.", **names)
    shown = tr("The click just missed the ticked cell, which was safe.")
    if not has(turn.before.grid.neighbours(turn.cell), meant):
        told = shown = tr(
            "It was a slip: the button went down on the safe {meant}, and came up on {cell}.",
            **names,
        )
    return Note(
        index=turn.number,
        text=shown if by_sight else told,
        spoken=told,
        heading=tr("That looks like a slip of the hand.") if by_sight else "",
        marked=True,
        overlay=Sketch(safe=frozenset([meant]), played=turn.cell),
        # Translators: a noun: a click that landed beside the cell that was meant.
        label=tr("Slip"),
    )


def loss_text(turn: Turn, verdict: Verdict, is_own: bool = True) -> str:
    why = verdict_text(turn, verdict)
    if verdict.kind is Kind.SOUND and is_own:
        # Translators: {verdict} is whole sentences, which begin with a cell's name.
        return tr("You lost to bad luck: {verdict}", verdict=why)
    if verdict.kind is Kind.SOUND:
        # Translators: "It" is someone else's game. {verdict} is whole sentences.
        return tr("It was lost to bad luck: {verdict}", verdict=why)
    if is_own:
        # Translators: {verdict} is whole sentences, which begin with a cell's name.
        return tr("You lost to a mistake: {verdict}", verdict=why)
    # Translators: "It" is someone else's game. {verdict} is whole sentences.
    return tr("It was lost to a mistake: {verdict}", verdict=why)


def price_of(turn: Turn, needless: Verdict) -> str:
    """Say what a needless guess bought, for a player who may have made it to save time."""
    assert needless.proof
    grid = turn.before.grid
    away = min(distance(grid, cell, needless.cell) for cell in needless.proof.safe)
    if away == 1 and turn.chord is not None:  # which may well have saved clicks
        return ""
    if away == 1:
        return tr("That risk bought no time: the safe cell was right beside it.")
    cell = nearest(grid, turn.judge.reasoner.safe, needless.cell)  # perhaps by a harder proof
    return plural(
        "The nearest safe cell was {cell}, {count} cell away.",
        "The nearest safe cell was {cell}, {count} cells away.",
        distance(grid, cell, needless.cell),
        cell=grid.name(cell),
    )


def verdict_text(turn: Turn, verdict: Verdict) -> str:
    grid = turn.before.grid
    if verdict.kind is Kind.BLUNDER and verdict.proof:
        return f"{was_a_bomb(grid, verdict.cell, verdict.proof)} {_about_a_chord(turn)}".strip()
    parts = [_kind_of_guess(grid, verdict)]
    if verdict.kind is Kind.NEEDLESS and verdict.proof:
        parts.append(was_safe(grid, nearest(grid, verdict.proof.safe, verdict.cell), verdict.proof))
    if turn.chord is not None:
        cell, chord = grid.name(verdict.cell), grid.name(turn.chord)
        # Translators: {cell} and {number} are names of cells.
        told = tr(
            "{cell} was opened by a click on the number at {number}.", cell=cell, number=chord
        )
        parts.insert(0, told)  # first, as the player never clicked that cell
    return " ".join(parts)


def _about_a_chord(blunder: Turn) -> str:
    if blunder.chord is None:
        return ""
    # Translators: follows "D4 was certainly a bomb". {number} names the cell that was chorded.
    return tr(
        "The chord on {number} opened it, so a flag was in the wrong place.",
        number=blunder.before.grid.name(blunder.chord),
    )


def _kind_of_guess(grid: Grid, verdict: Verdict) -> str:
    cell = grid.name(verdict.cell)
    values = {"cell": cell, **chance_values(verdict.risk, verdict.exact)}
    if verdict.protected:
        # Translators: in this game, a guess that cannot be avoided is never a bomb.
        return tr("{cell} was a forced guess, so it was safe.", cell=cell)
    if verdict.kind is Kind.NEEDLESS:
        # Translators: leave out {an}, which is the English article.
        return tr("{cell} was a needless guess, with {an} {chance} chance of a bomb.", **values)
    if verdict.better is not None:
        # Translators: leave out {an}. {safest} names a cell.
        return tr(
            "{cell} was a poor guess, with {an} {chance} chance of a bomb, "
            "when {safest} had only {lowest_chance}.",
            safest=grid.name(verdict.better),
            lowest_chance=percent(verdict.better_risk, verdict.exact),
            **values,
        )
    if verdict.dead_end is DeadEnd.FIFTY_FIFTY:
        return tr("{cell} was a sound guess, in a 50/50 that could never be resolved.", cell=cell)
    if verdict.dead_end is DeadEnd.WALLED_IN:
        return tr(
            "{cell} was a sound guess, with {an} {chance} chance of a bomb, "
            "in a walled-in part where waiting could never help.",
            **values,
        )
    if verdict.unsure:
        return tr(
            "{cell} was a sound guess, with {an} {chance} chance of a bomb, "
            "in a position too tangled to count.",
            **values,
        )
    if verdict.advised:
        return tr(
            "{cell} was a sound guess, with {an} {chance} chance of a bomb, "
            "and the one that a hint would advise.",
            **values,
        )
    return tr(
        "{cell} was a sound guess, with {an} {chance} chance of a bomb, when nothing was certain.",
        **values,
    )


def cause_of_loss(state: State, replay: Replay) -> list[Figure]:
    """Give the figure that says whether a game was lost to luck, or else how."""
    if state.grid.area > LARGEST_JUDGED or not replay.moves:
        return []
    before = state._replace(outcome=Outcome.PLAYING, exploded=0)
    turn = last_turn(before, replay.moves[-1][1], state, never_cancel)
    if (verdict := turn.verdict()) is None:
        return []
    cause = 2 if is_a_slip(turn, verdict, replay) else int(verdict.kind is not Kind.SOUND)
    if cause == 1 and is_a_false_start(state.grid, replay.time_ms, len(replay.moves)):
        cause = 3
    return [Figure(key=LOST_BY.key, value=cause)]
