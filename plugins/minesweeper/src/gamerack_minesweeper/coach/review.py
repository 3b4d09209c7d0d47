"""Review a game: a verdict on each reveal, the longest hesitations, and how hard the board was."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from math import prod

from gamerack.api import Note, Outcome, Replay, Review, Suggestion
from gamerack_minesweeper.board.grid import cells_of, has
from gamerack_minesweeper.board.words import percent
from gamerack_minesweeper.coach import pattern_words, sketches
from gamerack_minesweeper.coach.overlays import Sketch
from gamerack_minesweeper.coach.slips import is_an_opening_click, meant_cell
from gamerack_minesweeper.coach.verdicts import (
    loss_text,
    note_on,
    price_of,
    slip_note,
    verdict_text,
)
from gamerack_minesweeper.coach.walkthrough import Turn, final_state, hesitations, turns, usual_gap
from gamerack_minesweeper.dealing import grades
from gamerack_minesweeper.dealing.no_guess import pass_counter
from gamerack_minesweeper.language import listed, number, plural, tr
from gamerack_minesweeper.rules.notation import start
from gamerack_minesweeper.rules.state import State
from gamerack_minesweeper.rules.status import wrong_flags_text
from gamerack_minesweeper.solver.explaining.steps import Explanation
from gamerack_minesweeper.solver.explaining.verdicts import Kind, Verdict
from gamerack_minesweeper.solver.odds.frontier import Check
from gamerack_minesweeper.solver.odds.sweep import Budget, TooHardError
from gamerack_minesweeper.solver.reasoning.reasoner import Cells

_MOVES_TO_TELL, _FAST_MS, _BRISK_MS = 20, 700, 1500  # from one move to the next
_STEPS = 30_000


def review(
    replay: Replay,
    check: Check,
    progress: Callable[[float], None],
    states: Sequence[State] = (),
    by_ear: bool = False,
    is_for_a_learner: bool = False,
) -> Review:
    """Review a game's logic. A listener cannot skim, so `by_ear` it marks only the main things.

    A learner is told what would have saved a game, with no blame, and not how easy it was.
    """
    is_brisk = usual_gap(replay) <= _BRISK_MS and not (by_ear or is_for_a_learner)
    waits = hesitations(replay) if is_brisk else {}
    notes: list[Note] = []
    risky: list[Verdict] = []
    summary, focus, slipped = "", None, None
    first = start(replay.setup)
    grid, is_own = first.grid, not (replay.player or first.terms.flood)
    is_fast = len(replay.moves) >= _MOVES_TO_TELL and usual_gap(replay) <= _FAST_MS < replay.time_ms
    last, oversights, gambles = None, _Oversights(), 0
    for turn in turns(replay, check, states):
        progress(turn.number / len(replay.moves))
        verdict, last, is_fatal = turn.verdict(), turn, turn.after.outcome is Outcome.LOST
        note, meant = (
            verdict and note_on(turn, verdict),
            verdict and meant_cell(turn, verdict, replay),
        )
        note = note if meant is None else replace(slip_note(turn, meant), spoken="")
        if note and verdict and is_fatal:  # the summary tells of it in full
            told = tr("The game was lost here, at {cell}.", cell=grid.name(verdict.cell))
            note = replace(note, text=told, overlay=_with_wrong_flags(note.overlay, turn.after))
        elif note and by_ear:  # the summary counts the sound guesses
            note = replace(note, marked=note.fault)
        is_needless = verdict and verdict.kind is Kind.NEEDLESS and meant is None
        if note and verdict and is_needless and is_fast and not by_ear:
            note = replace(note, text=f"{note.text} {price_of(turn, verdict)}".strip())
        if turn.number in waits:
            note = _with_hesitation(turn, note, waits[turn.number])
        if is_a_gamble := is_an_opening_click(turn, replay) and not is_fatal:
            gambles += bool(verdict and verdict.kind is not Kind.CERTAIN)
            note = note and replace(note, marked=False, fault=False)
        notes += [note] if note else []
        if note and verdict and verdict.kind is Kind.NEEDLESS and verdict.proof and not is_a_gamble:
            oversights.note(len(notes) - 1, verdict.proof, turn.before)
        if verdict and verdict.kind is not Kind.CERTAIN:
            risky.append(verdict)
            if is_fatal:
                summary, focus = loss_text(turn, verdict, is_own), turn.number
                if is_for_a_learner and is_own and verdict.proof:
                    summary = verdict_text(turn, verdict)
                if meant is not None:
                    summary, slipped = slip_note(turn, meant).text, verdict
    notes, final = oversights.merged(notes, focus), final_state(replay, last, check)
    outcome = final.outcome
    if outcome is not Outcome.LOST:
        kinds = Counter(verdict.kind for verdict in risky[gambles:])
        # Translators: a fast player's first guesses, made on purpose to find an open area.
        first_ones = plural(
            "{count} guess in the opening clicks", "{count} guesses in the opening clicks", gambles
        )
        later = (_counted(kind, kinds[kind]) for kind in Kind if kinds[kind])
        guesses = listed([*[first_ones] * bool(gambles), *later])
        summary, focus = (_won if outcome is Outcome.WON else _so_far)(guesses, is_own), None
    if outcome is Outcome.LOST and (wrong := final.flags & ~final.bombs):
        summary = f"{summary} {wrong_flags_text(grid, wrong)}"
    if outcome is not Outcome.PLAYING:
        notes = [to_practise(note, str(note.index + 1)) for note in notes]
    facts = {
        "verdicts": [
            {"cell": grid.name(one.cell), "verdict": one.kind.value, "risk": one.risk}
            | ({"slip": True} if one is slipped else {})
            for one in risky
        ],
        "survival": prod([1 - verdict.risk for verdict in risky], start=1.0),
    }
    was_a_mistake = outcome is Outcome.LOST and any(one.proof for one in risky[-1:])
    # Of a game that goes on, the grade would tell whether a guess lies ahead.
    grade = "" if outcome is Outcome.PLAYING else hardness(final, check, was_a_mistake)
    is_spared = is_for_a_learner and is_own and was_a_mistake
    detail = "" if is_spared else f"{_risk_in_all(risky)} {grade}".strip()
    focus = None if by_ear else focus  # or its proof would be read out unasked
    return Review(summary=summary, notes=notes, detail=detail, focus=focus, facts=facts)


def _with_wrong_flags(sketch: object, lost: State) -> Sketch:
    """Cross the flags that the summary calls wrong."""
    assert isinstance(sketch, Sketch)
    return sketch._replace(safe=sketch.safe | {*cells_of(lost.flags & ~lost.bombs)})


class _Oversights:
    """Groups the needless guesses that were made while the same safe cell was overlooked."""

    def __init__(self) -> None:
        self._groups: list[tuple[Cells, list[int]]] = []  # the safe cells, and the notes' places

    def note(self, place: int, proof: Explanation, state: State) -> None:
        if self._groups and not all(has(state.revealed, cell) for cell in self._groups[-1][0]):
            self._groups[-1][1].append(place)
        else:
            self._groups.append((proof.safe, [place]))

    def merged(self, notes: list[Note], focus: int | None) -> list[Note]:
        """Leave one note of each group marked: the losing move's, or else the first."""
        for _, places in self._groups:
            kept = places[-1] if notes[places[-1]].index == focus else places[0]
            others = [at for at in places if at != kept]
            for at in others:
                notes[at] = replace(notes[at], marked=False)
            if others:
                more = _other_guesses(len(others), came_before=notes[kept].index == focus)
                notes[kept] = replace(notes[kept], text=f"{notes[kept].text} {more}")
        return notes


def _other_guesses(count: int, came_before: bool) -> str:
    if came_before:
        # Translators: needless guesses, before the one that lost the game.
        return plural(
            "{count} such guess came before it.", "{count} such guesses came before it.", count
        )
    return plural(
        "That safe cell stayed hidden through {count} more guess.",
        "That safe cell stayed hidden through {count} more guesses.",
        count,
    )


def to_practise(note: Note, move_number: str) -> Note:
    """Offer to practise a note that has a proof."""
    if not note.steps:
        return note
    practise = Suggestion(label=tr("Practise this"), word="practise", argument=move_number)
    return replace(note, suggestions=[practise])


def _won(guesses: str, is_own: bool) -> str:
    if not guesses:
        return tr("You won with no guesses.") if is_own else tr("It was won with no guesses.")
    if is_own:
        # Translators: {guesses} is an uninflected list, such as "2 sound guesses and 1 poor guess".
        return tr("You won with {guesses}.", guesses=guesses)
    # Translators: "It" is someone else's game. {guesses} is an uninflected list.
    return tr("It was won with {guesses}.", guesses=guesses)


def _so_far(guesses: str, is_own: bool) -> str:
    if not guesses and is_own:
        return tr("So far you have made no guesses.")
    if not guesses:
        # Translators: "it" is someone else's game.
        return tr("So far it has had no guesses.")
    if is_own:
        # Translators: {guesses} is an uninflected list, such as "2 sound guesses and 1 poor guess".
        return tr("So far you have made {guesses}.", guesses=guesses)
    # Translators: "it" is someone else's game. {guesses} is an uninflected list.
    return tr("So far it has had {guesses}.", guesses=guesses)


def _counted(kind: Kind, count: int) -> str:
    if kind is Kind.SOUND:
        return plural("{count} sound guess", "{count} sound guesses", count, count=count)
    if kind is Kind.POOR:
        return plural("{count} poor guess", "{count} poor guesses", count, count=count)
    if kind is Kind.NEEDLESS:
        return plural("{count} needless guess", "{count} needless guesses", count, count=count)
    return plural("{count} blunder", "{count} blunders", count, count=count)


def _risk_in_all(risky: Sequence[Verdict]) -> str:
    """Add up several guesses. Like each one's own figure, this is the chance of a bomb."""
    guesses = [one for one in risky if one.kind is not Kind.BLUNDER and not one.protected]
    if len(guesses) < 2:
        return ""
    risk = 1 - prod(1 - one.risk for one in guesses)
    return plural(
        "Over this game's {count} guess, "
        "the chance of hitting a bomb sooner or later was {chance}.",
        "Over this game's {count} guesses, "
        "the chance of hitting a bomb sooner or later was {chance}.",
        len(guesses),
        chance=percent(risk, all(one.exact for one in guesses)),
    )


def _took(ms: int) -> str:
    if ms < 3000:
        # Translators: {seconds} has a decimal, such as 2.5.
        return tr("This move took {seconds} seconds.", seconds=number(ms / 1000, 1))
    if ms < 120_000:
        return plural(
            "This move took {count} second.", "This move took {count} seconds.", round(ms / 1000)
        )
    minutes = ms // 60_000
    return plural(
        "This move took {count} minute.", "This move took {count} minutes.", minutes, count=minutes
    )


def _with_hesitation(turn: Turn, note: Note | None, ms: int) -> Note:
    took = _took(ms)
    if note and note.marked:
        return replace(note, text=f"{note.text} {took}")
    grid = turn.before.grid
    waited = Note(
        index=turn.number,
        text=" ".join([took, tr("Nothing was certain.")]),
        marked=True,
        # Translators: a long pause before a move.
        label=tr("Hesitation"),
    )
    if not (proof := turn.what_was_there()):
        return waited
    return replace(
        waited,
        text=f"{took} {pattern_words.what_there_was(grid, proof)}",
        overlay=sketches.overview(proof, Sketch()),
        steps=sketches.pages(grid, proof, Sketch()),
    )


def hardness(state: State, check: Check, was_a_mistake: bool = False) -> str:
    """Say how hard a board was; nothing if it has no starting cell, or is too large to grade."""
    if (
        state.dealt is None
        or state.dealt.start is None
        or has(state.dealt.bombs, state.dealt.start)
    ):
        return ""
    grid, bombs, first = state.grid, state.dealt.bombs, state.dealt.start
    spend = pass_counter(grid, Budget(_STEPS, check))
    with suppress(TooHardError):
        if grades.clears(grid, bombs, first, spend, pairs=False):
            if was_a_mistake:  # "simple" would sting
                return tr("This board can be cleared one number at a time, with no guess.")
            # Translators: simple, tricky and deep are the grades of a board.
            return tr("The board was simple: one number at a time clears it.")
        stops = grades.stops(grid, bombs, first, spend)
        if stops is None and was_a_mistake:
            return tr(
                "Perfect play would have had to guess on this board too, but not at that move."
            )
        if stops is None:
            return tr("The board needed a guess.")
        if not stops:
            return tr("The board was tricky: it takes two numbers at a time.")
        return _past_tricky(stops, is_deep=stops >= grades.stops_for_deep(grid))
    return ""


def _past_tricky(stops: int, is_deep: bool) -> str:
    if is_deep:
        return plural(
            "The board was deep: in {count} place, two numbers at a time are not enough.",
            "The board was deep: in {count} places, two numbers at a time are not enough.",
            stops,
        )
    return plural(
        "The board was more than tricky: in {count} place, two numbers at a time are not enough.",
        "The board was more than tricky: in {count} places, two numbers at a time are not enough.",
        stops,
    )
