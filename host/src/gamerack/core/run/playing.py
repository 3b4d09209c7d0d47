"""Change the game in progress, and keep its saved file and its result up to date."""

from gamerack.api import Outcome, Refused, Sound, printable
from gamerack.core.run.run import Medium, Run
from gamerack.core.run.settings import SOUND
from gamerack.core.tasks import Task
from gamerack.game.record import Kind
from gamerack.language import tr

_LONGEST_IDLE = 40
_PAUSED = {
    Medium.WINDOW: tr("The game is paused. Press P to carry on."),
    Medium.FULL_SCREEN: tr("The game is paused. Press p to carry on."),
    Medium.CONSOLE: tr("The game is paused."),
}


def move(run: Run, request: str, overlay: object = None) -> Task[bool]:
    """Make the task that plays a request. It returns whether anything changed."""
    state, context, over = run.play.state, run.context(overlay=overlay), run.play.status.over
    return Task(
        lambda check: None if over else run.game.rules.interpret(state, request, context(check)),
        lambda made: commit(run, made, request),
    )


def commit(run: Run, made: str | None, request: str = "") -> bool:
    """Apply a move. None is a request that changed nothing, which is only counted."""
    play = run.play
    if made is None:
        if play.started and not play.status.over:
            _happen(run, Kind.IDLE, printable(request[:_LONGEST_IDLE]))
        return False
    if not isinstance(made, str) or not made:
        raise TypeError(f"a move must be a string that is not empty, not {made!r}")
    run.moves_made, run.welcome = run.moves_made + 1, None
    before, outcome, choose = play.state, play.status.outcome, run.game.rules.sound
    _happen(run, Kind.MOVE, made)
    if run.settings.is_on(SOUND):
        from gamerack.core.run import sounds

        sound = choose(before, play.state) if choose else Sound.TAP
        has_ended = play.status.outcome not in (outcome, Outcome.PLAYING)
        sounds.play(play.status.outcome if has_ended else sound)
    return True


def undo_or_redo(run: Run, kind: Kind) -> None:
    """Undo or redo a move, along with the timed steps and opponent's moves that followed it."""
    refuse_if_paused(run)
    _happen(run, kind)
    while run.play.step_due and (run.play.can_undo if kind is Kind.UNDO else run.play.can_redo):
        _happen(run, kind)


def pause_or_carry_on(run: Run) -> None:
    if run.play.status.over and not run.play.paused:
        raise Refused(tr("The game is over, so there is nothing to pause."))
    run.play.pause(not run.play.paused)
    _happen(run, Kind.CLOCK)


def refuse_if_paused(run: Run) -> None:
    if run.play.paused:
        raise Refused(_PAUSED[run.medium])


def _happen(run: Run, kind: Kind, made: str = "") -> None:
    play, before = run.play, run.play.status
    play.happen(kind, made)
    if not play.status.over:
        run.keeper.follow(play)
        if play.status.outcome is Outcome.WON and before.outcome is Outcome.PLAYING:
            run.keeper.count_win(play)
    elif not before.over:
        run.keeper.finish(play)
