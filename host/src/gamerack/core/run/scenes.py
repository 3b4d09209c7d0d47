"""What the views are to show: a scene, the counters beside it, and its introduction."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from gamerack.api import Counter, Scene, printable
from gamerack.core.run.run import Medium, Run
from gamerack.core.run.settings import ANIMATIONS
from gamerack.core.wording import hall_label, icon_path
from gamerack.game.clock import clock_text
from gamerack.language import tr, tr_in


def scene(run: Run, state: Any, animate: bool = False, **fields: Any) -> Scene[Any]:
    """Make the scene of any state. `fields` are its other fields, such as the overlay."""
    status = run.play.status if state is run.play.state else run.game.rules.status(state)
    animate, preferences = animate and run.settings.is_on(ANIMATIONS), run.settings.values()
    return Scene(state=state, status=status, preferences=preferences, animate=animate, **fields)


def counters(run: Run, best_score: int | None = None) -> list[Counter]:
    """List the counters of the game in progress: the host's, the game's own, and last the clock."""
    play, status, chosen = run.play, run.play.status, run.settings.choices.chosen
    shown = [Counter(label=tr("Moves"), text=str(play.move_count), icon=icon_path("moves"))]
    if status.score is not None:
        shown.append(Counter(label=tr("Score"), text=str(status.score), icon=icon_path("score")))
        if best_score is not None:
            best = max(best_score, status.score)
            shown.append(
                # Translators: the best score so far; a counter with little room.
                Counter(label=tr_in("score", "Best"), text=str(best), icon=icon_path("hall"))
            )
    for one in status.counters:
        in_window = one.when is None or chosen[one.when[0]].name == one.when[1]
        if in_window if run.medium is Medium.WINDOW else one.in_console:
            # Before API 3 a counter had no spoken form, and one such as 3/10 was read as "3 of 10".
            is_older = run.game.api_version < 3
            shown.append(replace(one, spoken=reduce(_of, one.text.split("/"))) if is_older else one)
    clock = Counter(label=tr("Time"), text=clock_text(play.clock.ms), icon=icon_path("clock"))
    return [*shown, clock]


def _of(part: str, whole: str) -> str:
    # Translators: a counter such as 3/10, as a screen reader says it.
    return tr("{part} of {whole}", part=part, whole=whole)


def counter_in_words(counter: Counter) -> str:
    return printable(f"{counter.label}: {counter.spoken or counter.text}")


def counters_sentence(run: Run) -> str:
    return " ".join(f"{counter_in_words(one)}." for one in counters(run))


def counters_line(shown: Sequence[Counter], gap: str, has_clock: bool = True) -> str:
    """Write some counters on one line, for a terminal. The clock is last, and needs no label."""
    labelled = gap.join(f"{one.label}: {one.text}" for one in shown[: len(shown) - has_clock])
    return printable(f"{labelled}  {shown[-1].text}" if has_clock else labelled)


def introduction(run: Run) -> str:
    """Describe the board in a few words, for a screen reader."""
    game, play = run.game, run.play
    if game.console.introduce:
        return printable(game.console.introduce(play.state))
    if game.rules.describe and not play.practice:
        return printable(game.rules.describe(play.state))
    hall = hall_label(game, play.record.header.hall)
    if game.grid:
        rows, columns = game.grid.size(play.state)
        # Translators: a board's name and size, as a screen reader says them.
        return tr("{board}, {columns} by {rows}", board=hall, columns=columns, rows=rows)
    return hall
