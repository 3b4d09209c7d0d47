"""Each check plays the game as the host would, and returns what to fix, or nothing."""

import os
import re
import subprocess
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from gamerack.api import Context, Refused, Scene
from gamerack.core.run import Run
from gamerack.game.choices import Choices
from gamerack.game.play import Play
from gamerack.plugins import discovery
from gamerack.plugins.requirements import action_keys, key_clashes

_NONSENSE = ("no such move", "%s {} \\", "9" * 5000, "\N{SNOWMAN}\N{SUPERSCRIPT TWO}", "-1")
_CHILD_SECONDS = 120
_CONSOLE_CHILD = """
import sys
from gamerack.cli.arguments import main
status = main(sys.argv[1:])
qt = sorted({name.partition(".")[0] for name in sys.modules if name.startswith(("PySide", "PyQt"))})
sys.exit(f"It imported {qt[0]}." if qt else status)
"""
_WINDOW_CHILD = (
    "import sys; from gamerack.conformance.qt.widget_check import main; main(*sys.argv[1:])"
)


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
                return f"The game raised {_described(error)}."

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


def _described(error: Exception) -> str:
    import traceback

    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {str(error)[:200]} ({place.filename} line {place.lineno})"


def _picture(run: Run, state: object) -> object:
    """What can be told of a state from outside; states need not support ==."""
    status = run.game.rules.status(state)
    scene = Scene(state=state, status=status, preferences=run.preferences)
    return status, run.game.console.draw(scene), re.sub(r" at 0x\w+", "", _safe_repr(state))


def _safe_repr(state: object) -> str:
    try:
        return repr(state)
    except ValueError:  # an integer with too many digits to print
        return ""


def check_schema(trial: Trial) -> str | None:
    run = trial.start_run()
    run.open()
    reread = trial.start_run(run.folder.path.parent)
    if notices := run.folder.take_notices() + reread.folder.take_notices():
        return f"The schema does not survive its own preferences.ini: {notices[0]}"
    defaults = Choices.defaults(run.choices.sections)
    for section in run.game.preferences:
        for option in section.options:
            values = defaults.choose({section.name: option}).values()
            try:
                setup = run.game.rules.new(Context(random=Random(0), preferences=values))
                if not isinstance(setup, str):
                    return f"Rules.new must return a string, not {type(setup).__name__}."
                run.game.rules.status(run.game.rules.start(setup))
            except Exception as error:
                return f'{section.name} = "{option.name}" makes no game: {_described(error)}.'
    return None


def check_play(trial: Trial) -> str | None:
    if not trial.played().play.timeline.moves:
        return "None of the lines made a move; give some that do."
    return None


def check_seed(trial: Trial) -> str | None:
    replays = [trial.played().play.replay() for _ in range(6)]
    if len({(one.setup, *(move for _, move in one.moves)) for one in replays}) > 1:
        return "One seed gave different games. Draw only from context.random in new and interpret."
    return None


def check_purity(trial: Trial) -> str | None:
    onlooker = trial.start_run()
    seen: list[tuple[object, object]] = []
    trial.played(look=lambda play: seen.append((play.state, _picture(onlooker, play.state))))
    if any(_picture(onlooker, state) != picture for state, picture in seen):
        return "A state changed after it was made, which breaks undo. Return a new one from apply."
    return None


def check_resume(trial: Trial) -> str | None:
    data = trial.folder()
    run = trial.played(data)
    if run.play.status.over and run.play.can_undo:
        run.undo()  # a finished game is not saved
    expected = _picture(run, run.play.state)
    run.close()
    for _ in range(6):  # chance may match once
        resumed = trial.start_run(data)
        resumed.resume().now()
        found = _picture(resumed, resumed.play.state)
        resumed.close()
        if found != expected:
            return (
                "A saved game resumed as a different one. start and apply must be pure: "
                "put whatever chance decided into the setup or the move."
            )
    return None


def check_refusals(trial: Trial) -> str | None:
    for line in (*trial.bad_lines, *_NONSENSE):
        run = trial.start_run()
        shown = repr(line[:40])
        try:
            type_line(run, line)
        except Refused as error:
            if not str(error).strip():
                return f"{shown} was refused without a word. Say what is wrong with it."
            if run.play.moved:
                return f"{shown} was refused after part of it was played. Check it all in parse."
        except Exception as error:
            return f"{shown} raised {_described(error)}. Raise Refused for a bad move."
        else:
            return f"{shown} was not refused. Raise Refused from parse or interpret."
    return None


def check_keys(trial: Trial) -> str | None:
    return " ".join(key_clashes(action_keys(trial.start_run().game)))


def check_console(trial: Trial) -> str | None:
    options = ["--console", "--seed", str(trial.seed), "--data-dir", str(trial.folder())]
    if fault := trial.child(_CONSOLE_CHILD, trial.name, *options):
        return f"The console must play without Qt; import it only inside Game.widget.\n{fault}"
    return None


def check_widget(trial: Trial) -> str | None:
    if trial.start_run().game.widget is None:
        return None
    if trial.child("import PySide6.QtWidgets"):
        warnings.warn("Qt is missing or cannot load, so the widget is not checked.", stacklevel=4)
        return None
    if fault := trial.child(_WINDOW_CHILD, trial.name, str(trial.seed), str(trial.folder())):
        return f"The widget must open, and show each scene without raising.\n{fault}"
    return None


CHECKS: dict[str, Callable[[Trial], str | None]] = {
    "schema": check_schema,
    "play": check_play,
    "seed": check_seed,
    "purity": check_purity,
    "resume": check_resume,
    "refusals": check_refusals,
    "keys": check_keys,
    "console": check_console,
    "widget": check_widget,
}
