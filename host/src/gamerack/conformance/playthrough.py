"""Play a game as the host would, for the checks to look at."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from gamerack.api import Refused
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import FrontEnd
from gamerack.core.control.lines import requests_in
from gamerack.core.run.run import Launch, Run
from gamerack.core.tasks import Immediate
from gamerack.game.play import Play
from gamerack.plugins import discovery
from gamerack.storage.folder import described

_CHILD_SECONDS = 120


@dataclass
class Playthrough:
    """A game's name, and the lines to try it with."""

    name: str
    lines: Sequence[str]
    bad_lines: Sequence[str]
    seed: int
    _cleanup: ExitStack = field(default_factory=ExitStack)

    def attempt(self, check: "Callable[[Playthrough], str | None]") -> str | None:
        with self._cleanup:
            try:
                return check(self)
            except Refused as error:
                return str(error)
            except Exception as error:
                return f"The game raised {described(error)}."

    def folder(self) -> Path:
        return Path(self._cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))

    def start(self, data: Path | None = None) -> Controller:
        """Open the game with a controller that shows nothing."""
        plugin = discovery.find(self.name)
        if plugin is None:
            raise Refused(
                f'No game "{self.name}" is installed. Give your package an entry point of that '
                f'name in the group "{discovery.GROUP}", and install it.'
            )
        launch = Launch(plugin, data or self.folder(), self.seed)
        controller = Controller(launch, FrontEnd(), Immediate())
        self._cleanup.callback(controller.close)
        return controller

    def played(self, data: Path | None = None, look: Callable[[Play], object] = id) -> Controller:
        """Play the lines. `look` sees the game at the start and after each line."""
        controller = self.start(data)
        look(controller.run.play)
        for line in self.lines:
            try:
                play_line(controller.run, line)
            except Refused as error:
                why = f"The line {line!r} was refused ({error}); give good moves."
                raise Refused(why) from None
            look(controller.run.play)
        return controller

    def child(self, code: str, *arguments: str) -> str | None:
        """Run `code` in a new Python, with the lines as input. Returns its error, if it fails."""
        paths = os.pathsep.join(filter(None, sys.path))
        env = os.environ | {"PYTHONPATH": paths, "PYTHONUTF8": "1", "QT_QPA_PLATFORM": "offscreen"}
        done = subprocess.run(
            [sys.executable, "-c", code, *arguments],
            input="\n".join(self.lines).encode(),
            capture_output=True,
            env=env,
            timeout=_CHILD_SECONDS,
        )
        last_words = done.stderr.decode(errors="replace").strip().splitlines()[-8:]
        return "\n".join(last_words or [f"status {done.returncode}"]) if done.returncode else None


def play_line(run: Run, line: str) -> list[tuple[object, str, object]]:
    """Play a line and its timed steps, and list each request between its states. This raises."""
    played = play_request(run, run.play.step_due)
    for request in requests_in(run, line):
        played += play_request(run, request)
    return played


def play_request(run: Run, request: str) -> list[tuple[object, str, object]]:
    """Play a request and the timed steps that follow it."""
    played: list[tuple[object, str, object]] = []
    while request and not run.play.status.over:
        before, moved = run.play.state, run.move(request).now()
        played.append((before, request, run.play.state))
        request = run.play.step_due if moved else ""
    return played
