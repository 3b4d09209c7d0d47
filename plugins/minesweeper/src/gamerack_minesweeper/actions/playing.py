"""The actions on the board in play, which its mode answers. They load little until they run."""

from dataclasses import replace

from gamerack.api import Context, Refused, Reply
from gamerack_minesweeper.coach import spoken
from gamerack_minesweeper.coach.overlays import Peek, Sketch
from gamerack_minesweeper.language import tr, tr_in
from gamerack_minesweeper.modes.dispatch import mode_of
from gamerack_minesweeper.rules.requests import deal_for
from gamerack_minesweeper.rules.state import AnyState

_A_HINT = tr_in("assisted by", "a hint")


def nudge(state: AnyState, _: str, context: Context) -> Reply:
    """Say where to look. Asked for again while that is showing, give the answer."""
    nudged = isinstance(context.overlay, Sketch) and context.overlay.is_nudge
    return replace(mode_of(state).hint(context, in_full=nudged), assisted_by=_A_HINT)


def hint(state: AnyState, _: str, context: Context) -> Reply:
    return replace(mode_of(state).hint(context, in_full=True), assisted_by=_A_HINT)


def peek(on_board: AnyState, _: str, context: Context) -> Reply:
    state, move = mode_of(on_board).game(), None
    if not state.bombs:
        centre = state.grid.centre
        state = state.with_bombs(deal_for(state, centre, context))
        move = f"deal {state.grid.name(centre)} {state.bombs:x}"
    detail = spoken.bombs_sentence(state) if context.spoken else ""
    reason = tr_in("assisted by", "peek")
    told = "" if context.in_console else tr("This is the whole board. A click hides it again.")
    return Reply(
        message=told, move=move, overlay=Peek(), detail=detail, assists=True, assisted_by=reason
    )


def look(state: AnyState, name: str, context: Context) -> Reply:
    try:
        cell = state.grid.parse(name)
    except ValueError as error:
        # Translators: "look A1" is typed, and stays English.
        raise Refused(str(error) if name else tr("Say which cell, as in: look A1")) from None
    mode = mode_of(state)
    parts = [spoken.around(shown := mode.display(), cell)]
    if mode.shows_needs(context.preferences) and (need := spoken.need_words(shown, cell)):
        # Translators: {need} is a label, such as "satisfied" or "needs 2 more".
        parts.append(tr("This number: {need}.", need=need))
    return Reply(message=" ".join(parts))


def frontier(state: AnyState, _: str, context: Context) -> Reply:
    mode = mode_of(state)
    return Reply(
        message=spoken.frontier_text(mode.display(), mode.shows_needs(context.preferences))
    )


def about_the_pencil(_: AnyState, __: str, ___: Context) -> Reply:
    # Translators: bomb, safe and erase are typed, and stay English.
    how = tr(
        "Type bomb A1 or safe A1 to try out a mark on a hidden cell, and erase to clear them all. "
        "You are told when the marks contradict a number."
    )
    return Reply(message=how)
