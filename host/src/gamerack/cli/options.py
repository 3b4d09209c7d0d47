"""The host's own options, and what they settle before all else: the data folder and the language.

Nothing that this imports may translate a constant, as the language is not known yet.
"""

import os
import sys
from argparse import (
    ArgumentError,
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from gamerack.api import Option, Section, printable
from gamerack.language import ENGLISH, NAMES, SYSTEM, language_code, listed, system_language, tr
from gamerack.storage.folder import ReadOnlyFolder
from gamerack.storage.preferences import PreferencesFile

# With these, no screen opens.
_PRINTING = {"--help", "-h", "--review", "--export", "--new-plugin", "--install", "--uninstall"}


class Parser(ArgumentParser):
    """Has the host's options, less those whose words a game has `taken` for its own."""

    def __init__(self, prog: str, taken: Container[str] = (), **options: Any) -> None:
        options |= {"allow_abbrev": False, "formatter_class": RawDescriptionHelpFormatter}
        super().__init__(prog, **options)
        group = self.add_argument_group(tr("options for every game"))

        def option(word: str, help: str, **value: Any) -> None:
            if word in taken:
                self.set_defaults(**{word: None})
            else:
                group.add_argument(f"--{word}", help=help, **value or {"action": "store_true"})

        option("console", tr("play in the terminal, not a window"))
        option("spoken", tr("the console in sentences, for screen readers"))
        option("tui", tr("play on the whole terminal, with a cursor"))
        option("data-dir", tr("where preferences, halls and saved games live"), metavar="DIR")
        option("seed", tr("make the deals repeatable"), metavar="N", type=int)
        codes = listed(NAMES, either=True)
        option("language", tr("the language: {codes}", codes=codes), metavar="CODE", type=_language)
        option("list", tr("list the installed games; with --json, as JSON"))
        option("version", tr("show program's version number and exit"))

    def error(self, message: str) -> NoReturn:
        advice = tr("Try '{command}'.", command=self.prog + " --help")
        self.exit(2, f"{self.prog}: {printable(message)}\n{advice}\n")


def _language(text: str) -> str:
    if not (code := language_code(text)):
        codes = listed(NAMES, either=True)
        raise ArgumentTypeError(
            tr('"{text}" is not a language code, such as {codes}', text=text[:40], codes=codes)
        )
    return code


def data_root(given: str | None) -> Path:
    chosen = given or os.environ.get("GAMERACK_DATA_DIR")
    if chosen:
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 - never raises
    import platformdirs  # it is slow to load

    return platformdirs.user_data_path("gamerack", appauthor=False)


def has_a_display() -> bool:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, displays))


def skim(argv: list[str]) -> tuple[Namespace, list[str]]:
    """Part the host's options from the rest, and refuse nothing: a game may have taken one."""
    parser = Parser("gamerack", add_help=False, exit_on_error=False)
    args, rest = parser.parse_known_args([])
    parser.register("type", int, str)
    parser.register("type", _language, language_code)
    with suppress(ArgumentError):
        rest = parser.parse_known_args(argv, args)[1]
    return args, rest


def choose_language(argv: list[str]) -> str:
    """Give the language for this command line. A program that reads our output gets English."""
    args, rest = skim(argv)
    if "--json" in rest or "--csv" in rest:
        return ENGLISH
    game, command, *_ = [*(word.lower() for word in rest), "", ""]
    plays = command[:1] in ("", "-") or command == "replay"
    prints = args.console or args.spoken or args.list or _PRINTING.intersection(rest) or not plays
    is_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    has_screen = not prints and (is_terminal if args.tui else has_a_display())
    if args.language or not (has_screen or is_terminal):
        return args.language or ENGLISH
    section = Section(name="Language", options=[Option(name=one) for one in (SYSTEM, *NAMES)])
    folder = ReadOnlyFolder(data_root(args.data_dir) / (game or "-"))
    chosen = PreferencesFile(folder, [section], [section]).load().chosen[section.name].name
    system = ENGLISH if chosen == ENGLISH else system_language()
    if chosen == SYSTEM:
        return system if has_screen else ENGLISH
    return system if system.startswith(f"{chosen}_") else chosen  # with the system's region
