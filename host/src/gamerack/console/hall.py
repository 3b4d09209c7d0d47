"""The hall of fame as text, and the question of a name."""

from collections.abc import Container

from wcwidth import wcswidth

from gamerack.api import Refused, printable
from gamerack.console.terminal import Terminal
from gamerack.core.records.endings import Ending, naming
from gamerack.core.records.halls import Line, read_hall
from gamerack.core.run import Run


def hall_text(run: Run, name: str) -> str:
    hall = read_hall(run.game, run.results, name)
    lines = [printable(f"Hall of fame: {name}"), *(_rows(hall.main) or [f"  {hall.if_empty}"])]
    if hall.assisted:
        lines += ["Assisted", *_rows(hall.assisted)]
    return "\n".join(lines)


def ask_name(terminal: Terminal, run: Run, ending: Ending, digits: Container[str]) -> str | None:
    """Name the entry. Returns the answer if it was a menu digit, for the caller to carry out."""
    achievement = ending.achievement(run.game.ranking)
    while True:
        answer = terminal.ask(f"{achievement} Your name [{ending.offered_name}]?")
        if not answer or answer in digits:
            terminal.say(f"Saved as {ending.offered_name}.")
            return answer or None
        try:
            terminal.say(f"Saved as {naming(run.results, ending, answer).now()}.")
            return None
        except Refused as error:
            terminal.say(str(error))


def _rows(lines: list[Line]) -> list[str]:
    widths = [max(wcswidth(line.name), 0) for line in lines]
    return [
        f"  {place}. {line.name}{' ' * (max(widths) - width)}  {line.result:>7}  {line.date}"
        for place, (line, width) in enumerate(zip(lines, widths, strict=True), 1)
    ]
