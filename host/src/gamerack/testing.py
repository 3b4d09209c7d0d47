"""Test a game: play it as a player would, and check it against the plugin contract.

It needs no test framework. docs/authors/plugin-reference.md describes each name.
"""

import weakref
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gamerack.api import Played, Refused, Status
from gamerack.conformance.checks import CHECKS, Playthrough, plugin_called
from gamerack.console import loop
from gamerack.console.terminal import Terminal
from gamerack.core.run.run import Launch
from gamerack.core.wording import plain_lines
from gamerack.game.choices import option_called

__all__ = ["ContractError", "Driver", "check_plugin"]


class Driver:
    """Plays the installed game `name` in the console. A fault in the game is raised as it is.

    `preferences` names an option for each of some sections. `setup` is the first game's, in place
    of one from `Rules.new`. What is stored goes to `data`, or else to a temporary folder.
    """

    def __init__(
        self,
        name: str,
        *,
        seed: int | None = None,
        setup: str | None = None,
        preferences: Mapping[str, str] | None = None,
        spoken: bool = False,
        data: Path | None = None,
    ) -> None:
        cleanup = ExitStack()
        self._close = weakref.finalize(self, cleanup.close)
        data = data or Path(cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        self._script, plugin = _Script(), plugin_called(name)
        self._console = loop.Console(self._script, Launch(plugin, data, seed, spoken))
        controller = self._console.controller
        self._run = run = controller.run
        cleanup.callback(controller.close)
        for section, option in (preferences or {}).items():
            choices = run.settings.choices
            found = next((one for one in choices.sections if one.name == section), None)
            if not (found and (picked := option_called(found, option))):
                raise Refused(f'{name} has no section "{section}" with an option "{option}".')
            run.settings.change(choices.pick(found, picked), new_game=True)
        if preferences or setup is not None:
            run.new_game(setup)
        controller.start()
        self._console.finish_line()
        self.play()

    def play(self, *lines: str) -> str:
        """Type moves, commands and answers, and return all that is printed in reply."""
        __tracebackhide__ = True
        script, controller = self._script, self._console.controller
        script.lines, script.printed = deque(lines), []
        while script.lines and not controller.fault:
            self._console.do(script.lines.popleft().strip())
        if fault := controller.fault:
            controller.fault = None
            raise fault
        return "\n".join(script.printed)

    def close(self) -> None:
        """Leave the game, as Quit does."""
        self._close()

    @property
    def state(self) -> Any:
        return self._run.play.state

    @property
    def status(self) -> Status:
        return self._run.play.status

    @property
    def screen(self) -> str:
        return loop.screen(self._run, self._console.controller.scene())

    @property
    def results(self) -> Sequence[Played]:
        """The stored games, oldest first."""
        return self._run.memory.history()


class _Script(Terminal):
    """A terminal that reads from a list, and prints to one."""

    def __init__(self) -> None:
        self.interactive = self.colour = self._escapes = False
        self.lines: deque[str] = deque()
        self.printed: list[str] = []

    def show(self, text: str) -> None:
        self.printed.append(text)

    def warn(self, text: str) -> None:
        self.show(plain_lines(text))

    def read(self, prompt: str, arrows: bool = False) -> str | None:
        return self.lines.popleft().strip() if self.lines else None


class ContractError(AssertionError):
    """Lists each check that failed, by name, with what to fix."""


def check_plugin(
    name: str, *, lines: Sequence[str], bad_lines: Sequence[str] = (), seed: int = 1
) -> None:
    """Check the installed game `name`, in temporary folders; raises ContractError.

    `lines` are moves as a player types them in the console, for a game dealt from `seed` with the
    default preferences. `bad_lines` must be refused, like some nonsense of our own.
    The widget is checked if the game has one and Qt can load; without Qt, there is a warning.
    """
    __tracebackhide__ = True
    playthrough = Playthrough(name, lines, bad_lines, seed)
    failures = []
    for title, check in CHECKS.items():
        if fault := playthrough.attempt(check):
            failures.append(f"[{title}] {fault}")
            if title in ("schema", "play", "tiles"):  # the later checks stand on these
                break
    if failures:
        raise ContractError("\n".join([f"{name} breaks the plugin contract:", *failures]))
