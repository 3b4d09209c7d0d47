"""What the coach says of a game that has ended: at once, and then in its two reviews."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from gamerack.api import (
    Attempt,
    Context,
    Note,
    Outcome,
    Refused,
    Replay,
    Review,
    Sheet,
    Shelf,
    Suggestion,
)
from gamerack_minesweeper.board.grid import Cell, Grid, mask_of
from gamerack_minesweeper.board.layout import bbbv
from gamerack_minesweeper.coach import by_colour
from gamerack_minesweeper.coach.days import Days
from gamerack_minesweeper.coach.history import pace
from gamerack_minesweeper.coach.lessons import course
from gamerack_minesweeper.coach.pattern_words import last_number
from gamerack_minesweeper.coach.puzzles.depths import DEPTH, provable
from gamerack_minesweeper.coach.review import review, to_practise
from gamerack_minesweeper.coach.skills import GUESS, name_of
from gamerack_minesweeper.coach.slips import meant_cell
from gamerack_minesweeper.coach.speed.report import speed_review
from gamerack_minesweeper.coach.training.lessons import lesson_played, lessons_done
from gamerack_minesweeper.coach.training.next_step import lesson_button
from gamerack_minesweeper.coach.verdicts import LARGEST_JUDGED, loss_text, note_on, slip_note
from gamerack_minesweeper.coach.walkthrough import Turn, all_states, last_turn, turns
from gamerack_minesweeper.dealing.moving import Guesses
from gamerack_minesweeper.language import number, plural, tr
from gamerack_minesweeper.rules.moves import apply
from gamerack_minesweeper.rules.state import State
from gamerack_minesweeper.rules.status import hall
from gamerack_minesweeper.solver.explaining.proofs import nearest
from gamerack_minesweeper.solver.explaining.steps import HARDNESS, Pattern, clues_of
from gamerack_minesweeper.solver.explaining.verdicts import Kind, Verdict
from gamerack_minesweeper.solver.odds.frontier import Check
from gamerack_minesweeper.solver.reasoning.waiting import DeadEnd

_LATE = 0.8  # of the safe cells revealed
_OFFERED_FAIR = "offered fair"


def verdict(before: State, move: str, context: Context) -> Note | None:
    after = apply(before, move)
    if after.outcome is Outcome.LOST:
        note = _on_a_loss(last_turn(before, move, after, context.check), context)
    else:
        note = _on_a_win(after, context)
    if note and lesson_played(after.terms):
        onward = Suggestion(label=tr("Next lesson"), word="next")
        return replace(note, suggestions=[*note.suggestions[:1], onward])
    return note


def _on_a_loss(turn: Turn, context: Context) -> Note | None:
    """Judge the move that lost a game. No other is looked at, so this is ready at once."""
    if (found := turn.verdict()) is None:
        return None
    if (meant := meant_cell(turn, found, context.replay())) is not None:
        return slip_note(turn, meant, by_sight=not context.in_console)
    note, text = to_practise(note_on(turn, found), ""), loss_text(turn, found)
    if turn.after.guess and found.kind is Kind.NEEDLESS:
        text = _on_a_needless_guess(turn.before.grid, found)
    skill = found.proof.pattern if found.proof else GUESS if found.kind is Kind.POOR else None
    note, offers = replace(note, text=text), list(note.suggestions)
    note = note if context.in_console else by_colour.loss(note, turn, found)
    if skill and (lesson := course.lesson_on(skill)) not in lessons_done(context):
        if context.in_console:
            offers.append(lesson_button(lesson, tr("Lesson: {title}", title=lesson.title)))
        else:
            offers.insert(0, lesson_button(lesson, tr("Learn this in a lesson")))
    if _is_cruel(turn, found) and _first_time(_OFFERED_FAIR, context):
        fair = tr("With fair guesses, a guess like that is always safe.")
        note = replace(
            note, text=f"{note.text} {fair}", spoken=note.spoken and f"{note.spoken} {fair}"
        )
        offers.append(Suggestion(label=tr("Use fair guesses"), word="level", argument="fair"))
    return replace(note, suggestions=offers)


def _on_a_needless_guess(grid: Grid, found: Verdict) -> str:
    proof = found.proof
    assert proof
    cell = grid.name(nearest(grid, proof.safe, found.cell))
    match proof.pattern:
        case Pattern.FULL | Pattern.SATISFIED:
            return tr(
                "That was a guess, and {cell} was certainly safe, "
                "as the {value} at {other_cell} showed.",
                cell=cell,
                **last_number(grid, proof),
            )
        case Pattern.CHAIN:
            return tr(
                "That was a guess, and {cell} was certainly safe, by a chain of numbers.", cell=cell
            )
        case Pattern.COUNT:
            return tr(
                "That was a guess, and {cell} was certainly safe, by the bomb total.", cell=cell
            )
    # Translators: {shape} is the pattern that showed it, such as 1-2-1.
    return tr(
        "That was a guess, and {cell} was certainly safe, by a {shape}.",
        cell=cell,
        shape=proof.pattern.value,
    )


def _is_cruel(turn: Turn, found: Verdict) -> bool:
    """Return whether a game was lost late, to a 50/50, where fair guesses would have saved it."""
    state = turn.before
    is_late = state.revealed.bit_count() >= _LATE * (state.grid.area - state.bomb_total)
    is_even = found.dead_end is DeadEnd.FIFTY_FIFTY or (found.dead_end and found.risk == 0.5)
    return is_late and bool(is_even) and state.terms.guesses is Guesses.CHANCE


def _first_time(key: str, context: Context) -> bool:
    def take(shelf: Shelf) -> bool:
        is_first = not shelf.get(key)
        shelf.put(key, 1)
        return is_first

    with suppress(Refused):
        return context.memory().write(take)
    return False


def _on_a_win(state: State, context: Context) -> Note | None:
    replay = context.replay()
    was_shown = any(word in ("peek", "cheat") for _, word in replay.assists)
    lines = [] if was_shown or state.grid.area > LARGEST_JUDGED else _praise(replay, context.check)
    lines, offers = [*_best_for_its_bbbv(state, replay, context), *lines], []
    if state.terms.daily == context.today().isoformat() and not state.given:
        with suppress(Refused):  # the win itself may not be stored yet
            days = Days(context.today(), context.attempts())
            if days.outcome(days.today) is not Outcome.LOST:  # a loss stands, even if it is undone
                won = {state.terms.daily: Attempt(outcome=Outcome.WON)}
                count = days._replace(attempts={**days.attempts, **won}).streak
                told = plural("Your streak is {count} day.", "Your streak is {count} days.", count)
                lines[1:] = [told]
            # Translators: a button: share the result of today's board.
            offers.append(Suggestion(label=tr("Share"), word="days"))
    lines = lines or [tr("You cleared the board.")] * (not context.in_console)
    is_worth_saying = lines or lesson_played(state.terms)
    return Note(index=0, text=" ".join(lines), suggestions=offers) if is_worth_saying else None


def _best_for_its_bbbv(state: State, replay: Replay, context: Context) -> list[str]:
    """Say so, if a win beats others of its 3BV. It may or may not be in the history yet."""
    work = bbbv(state.grid, state.bombs, state.grid.full)
    with suppress(Refused):
        wins = [] if replay.assisted else pace.clean_wins(context.memory().history(hall(state)))
        times = [one.time_ms for one in wins if one.figures.get("bbbv") == work]
        if times and min(times) >= replay.time_ms < max(times):
            return [tr("It is your best time for a 3BV of {bbbv}.", bbbv=work)]
    return []


def _praise(replay: Replay, check: Check) -> list[str]:
    kinds, used = Counter[Kind](), set[tuple[Pattern, frozenset[Cell]]]()
    hinted = any(word for _, word in replay.assists)  # then no pattern is surely the player's own
    for turn in turns(replay, check):
        if found := turn.verdict():
            kinds[found.kind] += 1
            if found.kind is Kind.CERTAIN and not hinted:
                used.update(_pattern_used(turn))
    if not kinds:
        return []
    if kinds.total() == kinds[Kind.CERTAIN]:
        lines = [tr("You made no guesses.")]
    elif kinds.total() == kinds[Kind.CERTAIN] + kinds[Kind.SOUND]:
        lines = [tr("You guessed only when you had to, and you guessed well.")]
    else:
        told = plural(
            "{count} of your {total} reveals was certain.",
            "{count} of your {total} reveals were certain.",
            kinds[Kind.CERTAIN],
            total=number(kinds.total()),
        )
        lines = [told] if kinds[Kind.CERTAIN] else []
    if counts := Counter(pattern for pattern, _ in used):
        hardest = max(counts, key=HARDNESS.__getitem__)
        times, skill = counts[hardest], name_of(hardest)
        # Translators: {skill} is such as "chains" or "the 1-2". It cannot be inflected, so build
        # the sentence around it, perhaps with a colon. The singular may use {count}.
        told = plural(
            "You used {skill} once.", "You used {skill} in {count} places.", times, skill=skill
        )
        lines.append(told)
    return lines


def _pattern_used(turn: Turn) -> list[tuple[Pattern, frozenset[Cell]]]:
    """Find the pattern that a certain reveal took, if one number at a time would not do."""
    by_one = provable(turn.before.position, DEPTH[Pattern.SATISFIED]).safe
    if mask_of(turn.asked) & by_one or not (proof := turn.what_was_there()):
        return []
    numbers = frozenset(clue.number for clue in clues_of(proof.hardest))
    return (
        [(proof.pattern, numbers)] if HARDNESS[proof.pattern] > HARDNESS[Pattern.SATISFIED] else []
    )


def both_reviews(replay: Replay, context: Context) -> Review:
    """Review a game's logic and its speed."""
    states = all_states(replay, context.check)
    logic, final = review(replay, context.check, context.progress, states), states[-1]
    is_clean = final.outcome is Outcome.WON and not replay.assists
    usual = pace.usual_for(replay, hall(final), context) if is_clean else []
    if (speed := speed_review(replay, states, usual, context)) is None:
        return logic
    facts = {**(logic.facts or {}), **(speed.facts or {})}
    # Translators: the title of the review of a game's reasoning, beside that of its speed.
    logic = replace(logic, sheet=Sheet(title=tr("Logic")))
    return replace(logic, others=[speed], facts=facts)
