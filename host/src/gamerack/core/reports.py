"""The hall, the personal bests and this sitting's figures, as text for a terminal."""

from wcwidth import wcswidth

from gamerack.api import printable
from gamerack.core.records.bests import bests_text, personal_bests
from gamerack.core.records.halls import Line, read_hall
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


def hall_text(run: Run, name: str) -> str:
    hall = read_hall(run.game, run.results, name)
    lines = [printable(f"Hall of fame: {name}"), *(_rows(hall.main) or [f"  {hall.if_empty}"])]
    if hall.assisted:
        lines += ["Assisted", *_rows(hall.assisted)]
    return "\n".join(lines)


def _rows(lines: list[Line]) -> list[str]:
    widths = [max(wcswidth(line.name), 0) for line in lines]
    return [
        f"  {place}. {line.name}{' ' * (max(widths) - width)}  {line.result:>7}  {line.date}"
        for place, (line, width) in enumerate(zip(lines, widths, strict=True), 1)
    ]
