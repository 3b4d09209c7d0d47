"""Change to another game, and keep or count the one that is left."""

from gamerack.api import Refused
from gamerack.core.records.keeper import Kept
from gamerack.core.run.run import Run
from gamerack.core.run.settings import QUICK_RESTART
from gamerack.core.tasks import Check, Task
from gamerack.game.play import Play, rebuild, unique_id
from gamerack.game.record import Event, Kind, Record
from gamerack.language import tr_in
from gamerack.storage.saved import Slot


def new_game(run: Run, setup: str | None = None) -> None:
    begin(run, run.new_play(setup))


def begin(run: Run, fresh: Play) -> None:
    """Put a new game in play, or else go back to the unfinished first attempt at its board."""
    is_an_attempt = fresh.once and not fresh.practice
    if is_an_attempt and fresh.once == run.play.once and _is_attempting(run.play):
        return
    if is_an_attempt and (saved := run.keeper.unfinished_attempt(fresh.once)):
        resume(run, saved).now()
    else:
        switch_to(run, fresh)


def restart(run: Run) -> None:
    """Start the same game again. The old one is not kept, as its board is about to be seen anew."""
    rules, old = run.game.rules, run.play
    if old.once and not (old.practice or old.started):  # which must not cost the attempt
        return
    if rules.restart:
        fresh = run.new_play(rules.restart(old.state))
    else:
        fresh = Play(rules, Record(old.record.header._replace(id=unique_id()), []))
        if old.moved or old.assisted:
            fresh.assist(old.assisted_by)
    if fresh.assisted and old.moved:
        # Translators: a noun phrase that fills "Assisted by {reason}".
        fresh.assisted_by = tr_in("assisted by", "a restart")
    switch_to(run, fresh, keep=False)


def resume(run: Run, which: int | str | None = None) -> Task[None]:
    """Make the task that goes back to a saved game, by its number or its id."""

    def load(check: Check) -> tuple[Kept, Play]:
        kept = run.keeper.find(which)
        try:
            return kept, _ready(run.keeper.rebuilt(kept, check))
        except Refused:
            run.keeper.withdraw_offer(kept.slot)
            raise

    return Task(load, lambda loaded: switch_to(run, loaded[1], resumed=loaded[0].slot))


def play_on(run: Run, source: Play, move_count: int) -> Task[None]:
    """Make the task that starts an assisted game from the first moves of another."""
    moves = source.timeline.moves[:move_count]
    header = source.record.header._replace(id=unique_id())

    def load(check: Check) -> Play:
        events = [Event(0, Kind.ASSIST), *(Event(ms, Kind.MOVE, move) for ms, move in moves)]
        play = _ready(rebuild(run.game.rules, Record(header, events), check))
        # Translators: a noun phrase that fills "Assisted by {reason}".
        play.assisted_by = tr_in("assisted by", "a replay")
        play.practice = play.practice or bool(play.once)
        return play

    def take(play: Play) -> None:
        run.keeper.boards.note_shown(play)
        switch_to(run, play)

    return Task(load, take)


def switch_to(run: Run, play: Play, keep: bool = True, resumed: Slot | None = None) -> None:
    """Put a game in play. `resumed` is the saved file that it came from."""
    old, run.play = run.play, play
    run.welcome = None if play.practice else run.welcome
    run.counted_hall = run.counted_hall if play.practice else run.hall
    play.pause(False)
    if old.is_a_false_start and run.settings.is_on(QUICK_RESTART) and not play.practice:
        keep = False
    run.keeper.leave(old, keep, resumed, for_practice=play.practice)
    if resumed:
        run.keeper.take_over(resumed, play)
    if play.moved and play.status.over:  # its run was killed before it could be counted
        run.keeper.finish(play)
    else:
        run.keeper.follow(play)


def _is_attempting(play: Play) -> bool:
    return play.is_first_attempt and not play.status.over


def _ready(play: Play) -> Play:
    """Do the slow part of saving a game now, while off the front end's thread."""
    play.event_bytes()
    return play
