"""What the coach says of a game that has ended: at once, and then in its two reviews."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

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
from gamerack_minesweeper.board.grid import Grid
from gamerack_minesweeper.board.layout import bbbv
from gamerack_minesweeper.coach import by_colour
from gamerack_minesweeper.coach.days import Days
from gamerack_minesweeper.coach.history import pace, studies
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.coach.lessons import course
from gamerack_minesweeper.coach.pattern_words import last_number
from gamerack_minesweeper.coach.review import review, to_practise
from gamerack_minesweeper.coach.skills import GUESS, name_of
from gamerack_minesweeper.coach.slips import is_a_false_start, meant_cell
from gamerack_minesweeper.coach.speed.report import speed_review
from gamerack_minesweeper.coach.training.coached import COACHED_GAME, found_alone
from gamerack_minesweeper.coach.training.lessons import SHORT
from gamerack_minesweeper.coach.training.path import advance, goal_of, read_standing
from gamerack_minesweeper.coach.training.praise import praise
from gamerack_minesweeper.coach.verdicts import LARGEST_JUDGED, loss_text, note_on, slip_note
from gamerack_minesweeper.coach.walkthrough import Turn, all_states, last_turn
from gamerack_minesweeper.dealing.moving import Guesses
from gamerack_minesweeper.language import plural, tr
from gamerack_minesweeper.rules.moves import apply
from gamerack_minesweeper.rules.preferences import NUMBER_NEEDS, is_on
from gamerack_minesweeper.rules.state import COACHED, GOAL, Help, State
from gamerack_minesweeper.rules.status import hall, hall_label, level, status
from gamerack_minesweeper.solver.explaining.proofs import nearest
from gamerack_minesweeper.solver.explaining.steps import HARDNESS, Pattern
from gamerack_minesweeper.solver.explaining.verdicts import Kind, Verdict
from gamerack_minesweeper.solver.reasoning.waiting import DeadEnd

_LATE = 0.8  # of the safe cells revealed
_GAMES_READ, _UNSTUDIED, _FIRST_MOVES = 5000, 30, 15
_OFFERED_FAIR = "offered fair"
_BUILD_ON_PAIRS = (Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE, Pattern.CHAIN, Pattern.COUNT)
_FIRST_LESSON = Suggestion(label=tr("New to it? Take lesson 1"), word="lesson", argument="1")


def verdict(before: State, move: str, context: Context) -> Note | None:
    after = apply(before, move)
    if after.outcome is Outcome.LOST:
        note = _on_a_loss(last_turn(before, move, after, context.check), context)
    else:
        note = _on_a_win(after, context)
    if note and (name := after.terms.course):
        return replace(note, suggestions=_ways_on(name, after.outcome, note.suggestions, context))
    return note


def _ways_on(
    name: str, outcome: Outcome, offers: Sequence[Suggestion], context: Context
) -> list[Suggestion]:
    """List what follows one of the course's own games."""
    if name == COACHED:
        return [Suggestion(label=tr("Another coached game"), word="coached")]
    onward = Suggestion(label=tr("Go on with the course"), word="next")
    if outcome is Outcome.WON:
        label = tr("Show what a number needs in every game")
        keep = Suggestion(label=label, word="set", argument=f"{NUMBER_NEEDS.name} on")
        would_miss_it = context.has_cursor and not is_on(context.preferences, NUMBER_NEEDS)
        return [onward, *[keep] * would_miss_it]  # only the course's own games have that aid
    if name in course.BY_KEY:
        return [Suggestion(label=tr("Try again"), word="restart"), onward, *offers[-1:]]
    again = Suggestion(label=tr("Try another board"), word="goal", argument=name.removeprefix(GOAL))
    return [again, *offers]


def _on_a_loss(turn: Turn, context: Context) -> Note | None:
    """Judge the move that lost a game. No other is looked at, so this is ready at once."""
    if (found := turn.verdict()) is None:
        return None
    replay = context.replay()
    if (meant := meant_cell(turn, found, replay)) is not None:
        return slip_note(turn, meant, by_sight=not context.in_console)
    if context.has_cursor and is_a_false_start(turn.before.grid, replay.time_ms, len(replay.moves)):
        told = tr("That happens in the hunt for an opening, and the coach does not count it.")
        return Note(index=turn.number, heading=tr("An opening click hit a bomb."), text=told)
    note, text = to_practise(note_on(turn, found), ""), loss_text(turn, found)
    if turn.after.guess and found.kind is Kind.NEEDLESS:
        text = _on_a_needless_guess(turn.before.grid, found)
    skill = found.proof.pattern if found.proof else GUESS if found.kind is Kind.POOR else None
    note, offers = replace(note, text=text), list(note.suggestions)
    standing = read_standing(context, in_games=False)
    is_known = not skill or standing.has_met(skill)
    note = note if context.in_console else by_colour.loss(note, turn, found, is_known)
    if skill and not is_known:  # its lesson comes before any practice
        short = f"{course.number_of(course.lesson_on(skill))}{SHORT}"
        offers = [Suggestion(label=tr("Learn this in two minutes"), word="lesson", argument=short)]
        if turn.before.moves < _FIRST_MOVES and not standing.has_met(Pattern.SATISFIED):
            is_basic = skill in (Pattern.FULL, Pattern.SATISFIED)
            offers = [_FIRST_LESSON, *offers * (not is_basic)]  # every later lesson builds on it
        elif standing.taken and not standing.has_met(Pattern.ONE_ONE) and skill in _BUILD_ON_PAIRS:
            offers.insert(0, Suggestion(label=tr("Go on with the course"), word="learn"))
    if standing.taken and not (standing.has_met(Pattern.ONE_TWO) or turn.before.terms.course):
        offers.append(COACHED_GAME)  # an ordinary board soon asks for more than they have learned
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
    was_shown = any(word in (Help.PEEK, Help.CHEAT) for _, word in replay.assists)
    lines, used = list[str](), set[Pattern]()
    if not (was_shown or state.grid.area > LARGEST_JUDGED):
        lines, used = praise(replay, context.check)
    if state.terms.course == COACHED:
        lines[:1] = [found_alone(replay, context.check)]
    is_earned = not was_shown and (state.terms.course or not state.given)
    news = _news(state, replay, used, context) if is_earned else []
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
    streak = lines[1:] if state.terms.daily else []
    lines = [*lines[: state.terms.course == COACHED], *news, *streak] if news else lines
    lines = lines or [tr("You cleared the board.")] * (not context.in_console)
    is_worth_saying = lines or state.terms.course
    return Note(index=0, text=" ".join(lines), suggestions=offers) if is_worth_saying else None


def _news(state: State, replay: Replay, used: set[Pattern], context: Context) -> list[str]:
    """Note what a win did for the first time, and say so."""
    name, told, known = level(hall(state)), [], read_standing(context).firsts
    firsts = {f"used:{one}" for one in used}
    with suppress(Refused):
        memory = context.memory()
        if state.terms.course != COACHED:
            firsts.add(f"goal:{goal_of(name)}")
        # This win may or may not be in the history yet.
        others = [one for one in memory.history(last=_GAMES_READ) if one.time_ms != replay.time_ms]
        won = {level(one.hall) for one in others if one.result == "won"}
        won_alone = {level(one.hall) for one in pace.clean_wins(others)}
        if not status(state).practice and name not in won and f"won:{name}" not in known:
            firsts.add(f"won:{name}")
            # Translators: {level} is a level's name, uninflected.
            told.append(tr("It is your first win on {level}.", level=hall_label(name)))
        elif not (status(state).practice or replay.assisted) and name in won - won_alone:
            told.append(tr("It is your first win here without help."))
        studied = memory.read(partial(studies.read, others[-studies.RECENT :]))
        met = Tally.sum(tally for _, tally in studied).patterns
        new = [
            one for one in used if f"used:{one}" not in known and met[one].seen == met[one].missed
        ]
        if new and len(studied) + _UNSTUDIED >= min(len(others), studies.RECENT):
            skill = name_of(max(new, key=HARDNESS.__getitem__))
            # Translators: {skill} is such as "chains" or "the 1-2". It cannot be inflected.
            told.append(tr("You used {skill} in a game for the first time.", skill=skill))
        told += advance(context, firsts=firsts)
    return told


def _best_for_its_bbbv(state: State, replay: Replay, context: Context) -> list[str]:
    """Say so, if a win beats others of its 3BV. It may or may not be in the history yet."""
    work = bbbv(state.grid, state.bombs, state.grid.full)
    with suppress(Refused):
        wins = [] if replay.assisted else pace.clean_wins(context.memory().history(hall(state)))
        times = [one.time_ms for one in wins if one.figures.get("bbbv") == work]
        if times and min(times) >= replay.time_ms < max(times):
            return [tr("For a 3BV of {bbbv}, it is your best time.", bbbv=work)]
    return []


def both_reviews(replay: Replay, context: Context) -> Review:
    """Review a game's logic and its speed. By ear, only a win's speed is worth the time."""
    states = all_states(replay, context.check)
    standing = (
        read_standing(context, in_games=False) if context.has_cursor or context.spoken else None
    )
    is_learning = bool(standing and not standing.has_met(Pattern.ONE_TWO))
    logic = review(replay, context.check, context.progress, states, context.spoken, is_learning)
    final = states[-1]
    if standing and not (replay.player or standing.has_met(Pattern.SATISFIED)):
        offers = [_FIRST_LESSON]  # a puzzle would be too soon
        notes = [replace(one, suggestions=one.suggestions and offers) for one in logic.notes]
        logic = replace(logic, notes=notes)
    was_helped = any(at < len(replay.moves) for at, _ in replay.assists)  # and not only reviewed
    is_clean = final.outcome is Outcome.WON and not was_helped
    usual = pace.usual_for(replay, hall(final), context) if is_clean else []
    if (speed := speed_review(replay, states, usual, context)) is None:
        return logic
    facts = {**(logic.facts or {}), **(speed.facts or {})}
    # Translators: the title of the review of a game's reasoning, beside that of its speed.
    logic = replace(logic, sheet=Sheet(title=tr("Logic")))
    is_wanted = final.outcome is Outcome.WON or not context.spoken
    return replace(logic, others=[speed] * is_wanted, facts=facts)
