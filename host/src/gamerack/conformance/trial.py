"""Play a game as the host would, for the checks to look at."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from gamerack.api import Refused
from gamerack.core.run import Run
from gamerack.game.play import Play
from gamerack.plugins import discovery

_CHILD_SECONDS = 120


@dataclass
class Trial:
    name: str
    lines: Sequence[str]
    bad_lines: Sequence[str]
    seed: int
    _cleanup: ExitStack = field(default_factory=ExitStack)

    def attempt(self, check: "Callable[[Trial], str | None]") -> str | None:
        with self._cleanup:
            try:
                return check(self)
            except Refused as error:
                return str(error)
            except Exception as error:
                return f"The game raised {described(error)}."

    def folder(self) -> Path:
        return Path(self._cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))

    def start_run(self, data: Path | None = None) -> Run:
        plugin = discovery.find(self.name)
        if plugin is None:
            raise Refused(
                f'No game "{self.name}" is installed. Give your package an entry point of that '
                f'name in the group "{discovery.GROUP}", and install it.'
            )
        run = Run(plugin, data or self.folder(), self.seed)
        return self._cleanup.enter_context(closing(run))

    def played(self, data: Path | None = None, look: Callable[[Play], object] = id) -> Run:
        """A run after the lines. `look` sees the game at the start and after each line."""
        run = self.start_run(data)
        look(run.play)
        for line in self.lines:
            try:
                type_line(run, line)
            except Refused as error:
                raise Refused(
                    f"The line {line!r} was refused ({error}); give good moves."
                ) from None
            look(run.play)
        return run

    def child(self, code: str, *arguments: str) -> str | None:
        """Run `code` in a new Python, with the lines as input. On failure, its last words."""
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


def type_line(run: Run, line: str) -> None:
    for request in run.requests_in(line):
        run.move(request).now()
        while run.step().now():
            pass


def described(error: Exception) -> str:
    import traceback

    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {str(error)[:200]} ({place.filename} line {place.lineno})"
