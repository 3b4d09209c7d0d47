"""Personal bests, and the figures of this game and this sitting, as text."""

from gamerack.core.records.bests import bests_text, personal_bests
from gamerack.core.records.sitting import played, tally_text
from gamerack.core.run import Run
from gamerack.core.wording import figures_text, hall_label


def bests_report(run: Run) -> str:
    hall = run.play.record.header.hall
    bests = bests_text(personal_bests(run.game, run.results, hall))
    return f"{hall_label(run.game, hall)}\n{bests or '  No unassisted win yet.'}"


def sitting_report(run: Run) -> str:
    games = (played(run.game, ending) for ending in run.finished)
    lines = [
        f"  {number}. {', '.join(filter(None, one[1:]))}" for number, one in enumerate(games, 1)
    ]
    return "\n".join(
        filter(None, [figures_text(run.live_figures()), tally_text(run.finished), *lines])
    )
