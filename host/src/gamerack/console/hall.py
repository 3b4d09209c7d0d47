"""The question of a name."""

from collections.abc import Container

from gamerack.api import Refused
from gamerack.console.terminal import Terminal
from gamerack.core.records.endings import Ending, naming
from gamerack.core.run import Run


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
