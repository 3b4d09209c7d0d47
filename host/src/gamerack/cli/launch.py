"""Choose the front end: the window where one can open, else the console, with the reason."""

import os
import sys
from argparse import Namespace
from functools import partial
from typing import NoReturn

from gamerack.api import printable
from gamerack.cli.options import choose_language, data_root, has_a_display
from gamerack.cli.process import HAS_CONSOLE, alert
from gamerack.core.errors import faults_logged
from gamerack.core.run.run import Launch, Options
from gamerack.language import ENGLISH, run_language, tr
from gamerack.plugins.discovery import Plugin


def launch(plugin: Plugin | None, args: Namespace, options: Options = ()) -> int:
    data = data_root(args.data_dir)
    if wants_window(plugin, args):
        from gamerack.qt.app import Rack, run_window

        rack = Rack(data, args.seed)
        show = partial(rack.show_game, plugin, options) if plugin else rack.show_picker
        status = run_window(rack, show, partial(fall_back, args))
        if (plugin := rack.console_game) is None:  # else it was picked, and plays only here
            return status
    from gamerack.console.questions import pick_game  # the window can spare these
    from gamerack.console.terminal import Terminal

    if (plugin := plugin or pick_game()) is None:
        return 0
    with faults_logged(plugin, data):
        if args.tui and not args.spoken:
            if sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
                from gamerack.tui.app import run_tui

                return run_tui(Launch(plugin, data, args.seed), options)
            _explain(tr("--tui needs a terminal that can move its cursor"))
        from gamerack.console.loop import Console

        return Console(Terminal(), Launch(plugin, data, args.seed, args.spoken)).converse(options)


def wants_window(plugin: Plugin | None, args: Namespace) -> bool:
    """Decide whether to try for a window. If one was wanted and cannot be had, say why."""
    if HAS_CONSOLE and (args.console or args.spoken or args.tui):
        return False
    obstacle = _obstacle(plugin)
    if obstacle and run_language() not in (ENGLISH, choose_language(["--console", *args.argv])):
        fall_back(args, obstacle)  # the console does not follow the system's language
    if obstacle:
        _explain(obstacle)
    return not obstacle


def fall_back(args: Namespace, why: str) -> NoReturn:
    """Replace the process with the console, as Qt is about to abort it."""
    _explain(why)
    command = [sys.executable, "-P", "-m", "gamerack", "--console", *args.argv]
    if sys.platform == "win32":  # there, exec would hand the terminal back to the shell
        import subprocess

        os._exit(subprocess.call(command))
    os.execv(sys.executable, command)


def _explain(why: str) -> None:
    if not HAS_CONSOLE:
        # Translators: {cause} is a whole clause, such as "there is no display".
        alert(printable(tr("Gamerack cannot open a window: {cause}.", cause=why)))
        os._exit(1)  # this may be inside Qt, which no exception can leave
    # Translators: {cause} is a whole clause, such as "there is no display".
    told = tr("gamerack: {cause}; using the console.", cause=why)
    print(printable(told), file=sys.stderr, flush=True)


def _obstacle(plugin: Plugin | None) -> str:
    if plugin and not plugin.has_window:
        return tr("{game} has no window", game=plugin.name)
    if not has_a_display():
        return tr("there is no display (for a window, set DISPLAY or run on a desktop)")
    try:
        import gamerack.qt.app  # noqa: F401
    except ImportError as error:
        if isinstance(error, ModuleNotFoundError):
            # Translators: the pip command stays as it is.
            return tr("Qt is not installed (for a window: pip install PySide6-Essentials)")
        return tr("Qt cannot load: {cause} (for a window, install that library)", cause=error)
    return ""
