"""The hall of fame as text, and the question of a name."""

from collections.abc import Container

from wcwidth import wcswidth

from gamerack.api import Ranking, Refused, printable
from gamerack.console.terminal import Terminal
from gamerack.core.endings import Ending, clean_name
from gamerack.core.run import Run
from gamerack.core.wording import empty_hall_text, local_date, result_text
from gamerack.storage.results import Entry


def hall_text(run: Run, hall: str) -> str:
    main, assisted = run.results.top(hall)
    ranking = run.game.ranking
    lines = [printable(f"Hall of fame: {hall}"), *_rows(main, ranking)]
    if not main:
        lines.append(f"  {empty_hall_text(bool(assisted))}")
    if assisted:
        lines += ["Assisted", *_rows(assisted, ranking)]
    return "\n".join(lines)


def ask_name(terminal: Terminal, run: Run, ending: Ending, digits: Container[str]) -> str | None:
    """Name the entry. Returns the answer if it was a menu digit, for the caller to carry out."""
    result = ending.result
    achievement = ending.achievement(run.game.ranking)
    while True:
        answer = terminal.ask(f"{achievement} Your name [{ending.offered_name}]?")
        if not answer or answer in digits:
            terminal.say(f"Saved as {ending.offered_name}.")
            return answer or None
        try:
            name = clean_name(answer) or ending.offered_name or ""
        except Refused as error:
            terminal.say(str(error))
            continue
        stored = run.results.rename(result.game, result.ending, name)
        terminal.say(f"Saved as {name if stored else ending.offered_name}.")
        return None


def _rows(entries: list[Entry], ranking: Ranking) -> list[str]:
    names = [printable(entry.name) for entry in entries]
    widths = [max(wcswidth(name), 0) for name in names]
    return [
        f"  {place}. {name}{' ' * (max(widths) - width)}  "
        f"{result_text(ranking, entry.time_ms, entry.score):>7}  {local_date(entry.finished_at)}"
        for place, (entry, name, width) in enumerate(zip(entries, names, widths, strict=True), 1)
    ]
