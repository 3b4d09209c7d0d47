"""The subcommands that the host gives every game."""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from random import Random

from gamerack.api import Command, Context, Refused, Review, printable
from gamerack.cli.launch import fall_back, wants_window
from gamerack.cli.options import data_root
from gamerack.console.terminal import Progress
from gamerack.core.control.viewer import review_sheet
from gamerack.core.pages import statistics
from gamerack.core.pages.games import file_sheet
from gamerack.core.pages.text import sheet_text
from gamerack.core.records import replays
from gamerack.core.records.replays import GameMemory
from gamerack.core.records.results import games_at, open_results
from gamerack.game.choices import Choices
from gamerack.game.play import Play
from gamerack.language import tr
from gamerack.plugins.discovery import Plugin
from gamerack.storage.folder import Folder


def commands_of(plugin: Plugin) -> dict[str, Command]:
    """List the host's subcommands and the game's own, by name."""
    hosts = (
        ("stats", tr("show the statistics, or export the games"), _configure_stats, _run_stats),
        ("replay", tr("show the last game, or a replay file"), _configure_replay, _run_replay),
    )
    return {
        name: Command(name=name, summary=summary, configure=configure, run=partial(run, plugin))
        for name, summary, configure, run in hosts
    } | {command.name: command for command in plugin.game.commands}


def run_command(plugin: Plugin, command: Command, args: Namespace) -> int:
    """Run a subcommand, with a context that has no game in progress."""
    folder = Folder(data_root(args.data_dir) / plugin.key)
    results = open_results(plugin.game, folder)
    memory = GameMemory(plugin, folder, results)
    if not hasattr(args, "context"):  # unless the command has an argument of that name
        args.context = Context(
            random=Random(None if args.seed is None else str(args.seed)),
            preferences=Choices.defaults(plugin.game.preferences).values(),
            spoken=args.spoken,
            in_console=True,
            attempts=results.attempts,
            memory=lambda: memory,
        )
    try:
        return command.run(args) or 0
    finally:
        _warn_of(folder)


def _warn_of(folder: Folder) -> None:
    for notice in folder.take_notices():
        print(notice, file=sys.stderr)


def _configure_stats(parser: ArgumentParser) -> None:
    forms = parser.add_mutually_exclusive_group()
    forms.add_argument("--json", action="store_true", help=tr("a JSON line for each game"))
    forms.add_argument("--csv", action="store_true", help=tr("a CSV row for each game"))
    # Translators: each game's measurements, or the personal bests.
    parser.add_argument("--figures", action="store_true", help=tr("add the figures, or the bests"))
    parser.add_argument("--imported", action="store_true", help=tr("list the imported games too"))


def _run_stats(plugin: Plugin, args: Namespace) -> int:
    folder = Folder(data_root(args.data_dir) / plugin.key)
    results, exports = open_results(plugin.game, folder), args.json or args.csv
    if args.imported or not exports:
        GameMemory(plugin, folder, results).upgrade()
    if not exports:
        sheet = statistics.statistics_sheet(plugin.game, results, with_bests=args.figures)
    games = games_at(plugin.game, results, "") if args.figures else results.games()
    if notices := folder.take_notices():  # a script must not take a part for the whole
        raise Refused("\n".join(notices))
    if exports and isinstance(sys.stdout, TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # a file must hold every name
    if exports:
        statistics.export(games, sys.stdout, args.json, args.figures, args.imported)
    else:
        print(sheet_text(sheet))
    return 0


def _configure_replay(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", type=Path, help=tr("default: the last game")
    )
    parser.add_argument("--json", action="store_true", help=tr("print the figures; no window"))
    parser.add_argument("--review", action="store_true", help=tr("print the review too; no window"))
    parser.add_argument(
        "--number", metavar="N", type=int, help=tr("which game, of a file of several")
    )
    # Translators: the ending of the file's name.
    export = tr("write the game to one file, in the format of its ending")
    parser.add_argument("--export", metavar="OUT", type=Path, help=export)
    parser.add_argument("--force", action="store_true", help=tr("replace that file, if it exists"))


def _games_asked_for(plugin: Plugin, args: Namespace) -> list[Play]:
    folder = Folder(data_root(args.data_dir) / plugin.key)
    try:
        if args.file:
            games = replays.games_in_file(plugin, folder, args.file)
        else:
            games = [replays.stored_game(plugin, open_results(plugin.game, folder))]
    finally:
        _warn_of(folder)
    if args.number is None and (len(games) == 1 or not args.export):
        return games
    if not 0 < (args.number or 0) <= len(games):
        raise Refused(tr("Choose one game with --number, from 1 to {last}.", last=len(games)))
    return [games[args.number - 1]]


def _run_replay(plugin: Plugin, args: Namespace) -> int:
    try:
        play, *others = games = _games_asked_for(plugin, args)
        if args.export:
            replays.export(play, args.export, args.force)
    except Refused as error:
        if args.json:
            print(json.dumps({"error": str(error)}))
        raise
    if args.json:
        for one in games:
            review = _review(plugin, one, args) if args.review else None
            print(json.dumps(replays.facts(one) | dict(review.facts or {} if review else {})))
    elif args.export:
        print(printable(tr("Wrote {file}.", file=args.export)))
    elif others:
        print(sheet_text(file_sheet(plugin.game, games, print)))
        print(tr("To see one of them, add --number and its number."))
    elif not args.review and wants_window(plugin, args):
        from gamerack.qt.app import Rack, run_window

        rack = Rack(data_root(args.data_dir), None)
        return run_window(rack, partial(rack.show_replay, plugin, play), partial(fall_back, args))
    else:
        print(sheet_text(review_sheet(play, _review(plugin, play, args))))
    return 0


def _review(plugin: Plugin, play: Play, args: Namespace) -> Review | None:
    if play.rules.review is None:
        return None
    # Translators: work in progress; a percentage follows.
    show = partial(Progress(args.spoken).show, tr("Reviewing"))
    context = replace(args.context, random=Random(0), progress=lambda done: show(int(100 * done)))
    try:
        return play.rules.review(play.replay(), context)
    finally:
        show(None)
