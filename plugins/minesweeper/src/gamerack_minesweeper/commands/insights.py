"""`insights`: why a player loses, from the stored games or from replay files."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from gamerack.api import Context, Refused
from gamerack_minesweeper.coach.history import totals
from gamerack_minesweeper.coach.history.insights import as_json, as_text, insights
from gamerack_minesweeper.coach.history.replay_files import read_files, replay_files
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.commands.arguments import progress_bar
from gamerack_minesweeper.language import tr, tr_in


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        metavar=tr("FILE or FOLDER"),
        nargs="*",
        help=tr("replays to report on, instead of your stored games"),
    )
    parser.add_argument("--json", action="store_true", help=tr("print a line of JSON"))


def run(args: Namespace) -> int:
    context: Context = args.context
    if args.paths:
        past = _of_files(args.paths, context)
    else:
        with progress_bar(tr_in("progress bar", "Reading")) as advance:
            totals.catch_up(replace(context, progress=advance))
        past = context.memory().read(totals.read)
    found = insights(past)
    print(json.dumps(as_json(found)) if args.json else as_text(found, bars=not args.spoken))
    return 0


def _of_files(paths: Sequence[str], context: Context) -> totals.History:
    games: dict[str, totals.StudiedGame] = {}
    with progress_bar(tr_in("progress bar", "Reading")) as advance:
        for found in read_files(replay_files(paths), True, replace(context, progress=advance)):
            if isinstance(found, Refused):
                skipped = tr("skipped {file_and_cause}", file_and_cause=found)
                print(f"gamerack: {skipped}", file=sys.stderr)
            else:
                games |= {game.identity: game for game in found.studies}
    if not games:
        raise Refused(tr("there is no replay there that can be read"))
    in_order = sorted(games.values(), key=lambda game: game.when)
    tallies, paces = [game.study.tally for game in in_order], defaultdict(list)
    for game in in_order:
        if game.study.pace:
            paces[game.study.level].append((game.when, game.study.pace))
    recent = [tally for tally in tallies if tally.games][-totals.RECENT :]
    return totals.History(Tally.sum(tallies), recent, dict(paces))
