"""Pick a game in the console."""

from collections.abc import Iterable

from gamerack.api import Refused, printable
from gamerack.console.terminal import Terminal
from gamerack.plugins import discovery
from gamerack.plugins.discovery import Broken, Plugin


def summary_of(plugin: Plugin) -> str:
    return printable(plugin.game.summary) + ("" if plugin.has_window else " (console only)")


def broken_lines(broken: Iterable[Broken]) -> list[str]:
    return [f"{one.key} cannot run: {one.reason}" for one in broken]


def pick_game() -> Plugin | None:
    terminal = Terminal()
    plugins, broken = discovery.load_all()
    numbered = {str(number): plugin for number, plugin in enumerate(plugins, 1)}
    listing = [f"{number}) {one.name}: {summary_of(one)}" for number, one in numbered.items()]
    terminal.say("\n".join(listing + broken_lines(broken)))
    if not plugins:
        raise Refused("No games are installed.")
    while True:
        answer = terminal.ask("Which game (number or name)?")
        if answer is None or answer.lower() in ("quit", "exit"):
            return None
        if plugin := numbered.get(answer) or discovery.named(plugins, answer):
            return plugin
        if answer:
            terminal.say(discovery.no_such_game(answer, [plugin.key for plugin in plugins]))
