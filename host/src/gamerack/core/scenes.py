"""What the views are to show, and the counters beside them."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from gamerack.api import Counter, Scene, Status, printable
from gamerack.core.run import Run
from gamerack.core.wording import hall_label
from gamerack.game.choices import ANIMATIONS
from gamerack.game.clock import clock_text
from gamerack.game.play import Play


class Moment(NamedTuple):
    """A point in a game, with whatever is drawn over it."""

    state: Any
    status: Status
    overlay: object


class Reading(NamedTuple):
    """A counter, the host's or the game's."""

    label: str
    text: str
    icon: Path | str | None  # a game's file, or the name of one of the host's


def scene(
    run: Run,
    moment: Moment | None = None,
    *,
    colour: bool = False,
    dark: bool = False,
    stepped: bool = False,
) -> Scene[Any]:
    """By default, of the game in progress."""
    state, status, overlay = moment or (run.play.state, run.play.status, run.showing.overlay)
    preferences = run.preferences
    return Scene(
        state=state,
        status=status,
        preferences=preferences,
        overlay=overlay,
        colour=colour,
        dark=dark,
        animate=stepped and preferences[ANIMATIONS.name] == "on",
    )


def counters(run: Run, best_score: int | None = None) -> list[Reading]:
    play, status = run.play, run.play.status

    def is_shown(counter: Counter) -> bool:
        if run.in_console:
            return counter.in_console
        return counter.when is None or run.choices.chosen[counter.when[0]].name == counter.when[1]

    score = [] if status.score is None else [Reading("Score", str(status.score), "score")]
    if status.score is not None and best_score is not None:
        score.append(Reading("Best", str(max(best_score, status.score)), "hall"))
    own = [
        Reading(printable(one.label), printable(one.text), one.icon)
        for one in status.counters
        if is_shown(one)
    ]
    return [Reading("Moves", str(play.move_count), "moves"), *score, *own]


def clock(play: Play) -> Reading:
    return Reading("Time", clock_text(play.clock.ms), "clock")


def counters_sentence(run: Run) -> str:
    """A screen reader would say "3 slash 10"."""
    readings = [*counters(run), clock(run.play)]
    return " ".join(f"{one.label}: {one.text.replace('/', ' of ')}." for one in readings)


def message_lead(run: Run) -> str:
    """The game's own message, on one line; unless it would crowd out some reasoning."""
    status, showing = run.play.status, run.showing
    if showing.at or (showing.overlay and run.play.practice and not status.over):
        return ""
    return status.message.replace("\n", ". ")


def introduction(run: Run) -> str:
    """The board in a few words, for a screen reader."""
    rules, play = run.game.rules, run.play
    hall = hall_label(run.game, play.record.header.hall)
    if rules.describe and not play.practice:
        hall = printable(rules.describe(play.state))
    elif run.game.grid:
        rows, columns = run.game.grid.size(play.state)
        hall = f"{hall}, {columns} by {rows}"
    return re.sub(r"(?<=[0-9])x(?=[0-9])", " by ", hall)
