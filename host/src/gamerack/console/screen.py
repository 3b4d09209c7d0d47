"""The game's screen, its counters and its sheets, as the console prints them."""

from typing import Any

from gamerack.api import Ranking, Scene, printable
from gamerack.core.commands import menu_line
from gamerack.core.run.run import Run
from gamerack.core.wording import assistance_text, counters_line, hall_label
from gamerack.language import tr


def screen(run: Run, scene: Scene[Any]) -> str:
    view = run.game.console
    if run.spoken and view.narrate:
        hall = hall_label(run.game, run.hall)
        name, board = printable(tr("{game}: {level}.", game=run.plugin.name, level=hall)), []
    else:
        name = f"\x1b[1m{run.plugin.name}\x1b[0m" if scene.colour else run.plugin.name
        board = [view.draw(scene).rstrip("\n")]
    return "\n".join([name, _counters_line(run), *board, menu_line(run.game)])


def status_text(run: Run, for_a_person: bool) -> str:
    """Answer `status`. A program at the other end of a pipe gets the one line that it expects."""
    lines = [_counters_line(run)]
    if for_a_person and run.game.ranking is Ranking.SCORE:
        best = run.results.best_score(run.hall)
        lines.append(tr("Best score: {score}.", score=max(best, run.play.status.score or 0)))
    if for_a_person and (standing := assistance_text(run.play)):
        lines.append(with_a_stop(standing))
    return "\n".join(lines)


def with_a_stop(text: str) -> str:
    # Translators: ends a label or a clause, to make a sentence of it.
    return tr("{text}.", text=text)


def _counters_line(run: Run) -> str:
    if run.spoken:
        return run.counters_sentence()
    return counters_line(run.counters(), "   ")
