"""The `gamerack` command: its arguments, and its exit status."""

import argparse
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

from gamerack import __version__
from gamerack.api import Action, Refused, printable
from gamerack.cli import process
from gamerack.cli.launch import launch
from gamerack.cli.options import Parser, data_root, skim
from gamerack.core.errors import faults_logged, output_is_closed, silence_output
from gamerack.core.wording import plain_lines
from gamerack.language import ENGLISH, HOST, NAMES, listed, run_language, tr
from gamerack.plugins import discovery
from gamerack.plugins.discovery import Plugin


def main(argv: Sequence[str] | None = None) -> int:
    process.prepare_process()
    vars(argparse)["_"] = tr  # our catalogue has those of its messages that a player can meet
    try:
        try:
            status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except Refused as error:
        print(f"gamerack: {plain_lines(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except process.Terminated as signal:
        return int(signal.args[0])
    except OSError as error:
        silence_output()
        if output_is_closed(error):
            return 0
        print(f"gamerack: {printable(str(error))}", file=sys.stderr)
        return 1
    return status


def _dispatch(argv: list[str]) -> int:
    # The host's options may stand anywhere, so take them out first.
    name = next((word for word in skim(argv)[1][:1] if not word.startswith("-")), None)
    plugin = None if name is None else discovery.find(name)
    host = Parser("gamerack", _options_of(plugin) if plugin else (), add_help=False)
    args, rest = host.parse_known_args(argv)
    args.argv = argv
    if args.version:
        print(f"gamerack {__version__}")
        return 0
    if args.language and HOST.language == ENGLISH != run_language().partition("_")[0]:
        print(
            tr(
                "gamerack: its own words are not translated into {code}; it has {codes}.",
                code=args.language,
                codes=listed(NAMES),
            ),
            file=sys.stderr,
        )
    if args.list:
        from gamerack.cli.packages import listing

        sys.stdout.writelines(f"{line}\n" for line in listing("--json" in rest).splitlines())
        return 0
    if name is None:
        _top_parser().parse_args(rest, args)
        for word in ("new_plugin", "install", "uninstall"):
            if (given := vars(args)[word]) is not None:
                from gamerack.cli import packages

                print(plain_lines(getattr(packages, word)(given)))
                return 0
        if args.install_launcher or args.remove_launcher:
            from gamerack.cli import desktop

            print(desktop.install() if args.install_launcher else desktop.remove())
            return 0
        return launch(None, args)
    if plugin is None:
        keys = [point.name.lower() for point in discovery.installed()]
        host.error(discovery.no_such_game(name, keys))
    with faults_logged(plugin, data_root(args.data_dir)):
        return _run_game(plugin, rest[1:], args)


def _options_of(plugin: Plugin) -> dict[str, Action[Any]]:
    return {action.word: action for action in plugin.game.actions if action.option}


def _top_parser() -> ArgumentParser:
    parser = Parser(
        "gamerack",
        description=tr("Play games in a window or in the console."),
        # Translators: what is in quotes is typed, and stays English.
        epilog=tr("'gamerack GAME --help' lists a game's own commands and options."),
    )
    parser.add_argument("GAME", nargs="?", help=tr("the game to play; without it, pick one"))
    menu = parser.add_mutually_exclusive_group()
    for option, metavar, summary in (
        ("--new-plugin", "FOLDER", tr("make a working game to start your own from")),
        ("--install", "SOURCE", tr("install a game from a folder, a wheel or a URL")),
        ("--uninstall", "GAME", tr("remove a game, and keep its records")),
    ):
        menu.add_argument(option, metavar=metavar, help=summary)
    # Translators: the desktop's menu of programs.
    add, remove = tr("add an entry to the menu"), tr("take that entry away")
    menu.add_argument("--install-launcher", action="store_true", help=add)
    menu.add_argument("--remove-launcher", action="store_true", help=remove)
    return parser


def _run_game(plugin: Plugin, rest: list[str], args: Namespace) -> int:
    if not rest:
        return launch(plugin, args)
    from gamerack.cli import subcommands  # with the statistics and the replays

    prog, commands = f"gamerack {plugin.key}", subcommands.commands_of(plugin)
    if command := commands.get(rest[0].lower()):
        parser = Parser(f"{prog} {command.name}", description=command.summary)
        command.configure(parser)
        parser.parse_args(process.with_wildcards_expanded(rest[1:]), args)
        return subcommands.run_command(plugin, command, args)
    listing = "".join(f"\n  {name:10}{printable(one.summary)}" for name, one in commands.items())
    actions, about = _options_of(plugin), printable(plugin.game.summary)
    # Translators: a heading in --help.
    parser = Parser(prog, actions, description=about, epilog=tr("commands:") + listing)
    if not rest[0].startswith("-"):
        word, words = rest[0][:60], ", ".join(commands)
        parser.error(tr('There is no command "{word}"; try {commands}.', word=word, commands=words))
    for action in actions.values():
        summary = printable(action.summary).replace("%", "%%")
        parser.add_argument(f"--{action.word}", metavar=action.argument, help=summary)
    given = vars(parser.parse_args(rest))
    options = [(one, given[word]) for word, one in actions.items() if given[word] is not None]
    return launch(plugin, args, options)
