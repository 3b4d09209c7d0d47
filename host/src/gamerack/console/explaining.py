"""Replies and reviews in the console: the claim, its steps, and the board that they speak of."""

from collections.abc import Sequence

from gamerack.api import Refused, Reply, Step
from gamerack.console.progress import showing_progress
from gamerack.console.terminal import Terminal
from gamerack.core.run import Run
from gamerack.core.scenes import Moment, scene
from gamerack.core.wording import suggestion_text


def tell_reply(terminal: Terminal, run: Run, reply: Reply) -> None:
    terminal.say("\n".join(filter(None, [reply.detail, reply.message])))
    _tell_steps(terminal, reply.steps)
    if reply.draws:
        _draw(terminal, run, Moment(run.play.state, run.play.status, reply.overlay))


def tell_review(terminal: Terminal, run: Run, number: str = "") -> None:
    from gamerack.core.records import replays

    play = run.play
    if number and not (number.isdecimal() and len(number) < 9):
        raise Refused("Type review, or review and the number in brackets after one of its notes.")
    run.prepare_review()
    with showing_progress("Reviewing", run.spoken) as progress:
        review = run.review(play, progress).now()
    notes = replays.marked_notes(review) if review else []
    if not number:
        terminal.say(replays.review_text(play, review))
        if any(note.steps for note in notes):
            terminal.say("Type review and a number in brackets for the reasoning.")
        return
    if not 0 < int(number) <= len(notes):
        raise Refused(f"The review has no note {number}.")
    note = notes[int(number) - 1]
    state = play.timeline.state_after(note.index)
    terminal.say(note.text)
    _tell_steps(terminal, note.steps)
    _draw(terminal, run, Moment(state, play.rules.status(state), note.overlay))
    terminal.say("\n".join(map(suggestion_text, note.suggestions)))


def _tell_steps(terminal: Terminal, steps: Sequence[Step]) -> None:
    terminal.say("\n".join(f"  {step.text}" for step in steps))


def _draw(terminal: Terminal, run: Run, moment: Moment) -> None:
    if not run.spoken:
        picture = run.game.console.draw(scene(run, moment, colour=terminal.colour))
        terminal.show(picture.rstrip("\n"))
