"""`insights` and `progress`: two of the coach's pages, or the facts behind them."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gamerack.api import (
    Block,
    CardBlock,
    Context,
    ListBlock,
    PathBlock,
    Refused,
    Suggestion,
    TextBlock,
)
from gamerack_minesweeper.coach.history import totals
from gamerack_minesweeper.coach.history.insights import as_json, insights
from gamerack_minesweeper.coach.history.replay_files import read_files, replay_files
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.coach.pages.home import home_sheet
from gamerack_minesweeper.coach.pages.insights import insights_sheet
from gamerack_minesweeper.coach.training.next_step import next_step, read_profile
from gamerack_minesweeper.commands.arguments import progress_bar
from gamerack_minesweeper.language import to_print, tr, tr_in


def configure_progress(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=tr("print a line of JSON"))


def configure_insights(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        metavar=tr("FILE or FOLDER"),
        nargs="*",
        help=tr("replays to report on, instead of your stored games"),
    )
    configure_progress(parser)


def run_progress(args: Namespace) -> int:
    _catch_up(args.context)
    standing = read_profile(args.context)
    step = next_step(standing)
    facts = {
        "lessons_done": [lesson.key for lesson in standing.lessons_done],
        "ratings": {key: round(one.points) for key, one in standing.ratings.items() if one.puzzles},
        "due": len(standing.due),
        "streak": standing.days.streak,
        "next": _command(step.button),
    }
    sheet = home_sheet(standing, replace(args.context, in_console=True, has_cursor=False))
    lines = [sheet.title, *_lines([*sheet.blocks, *sheet.aside])]
    print(json.dumps(facts) if args.json else to_print("\n".join(lines)))
    return 0


def run_insights(args: Namespace) -> int:
    context: Context = args.context
    if args.paths:
        found = insights(_of_files(args.paths, context))
    else:
        _catch_up(context)
        found = insights(context.memory().read(totals.read))
    lines = _lines(insights_sheet(found, has_cursor=False).blocks)
    print(json.dumps(as_json(found)) if args.json else to_print("\n".join(lines)))
    return 0


def _lines(blocks: Sequence[Block]) -> Iterator[str]:
    """Give the words of these pages' blocks, as the host renders no sheet for a subcommand."""
    for block in blocks:
        match block:
            case TextBlock():
                yield block.text
            case ListBlock() | PathBlock():
                yield from [block.title] if isinstance(block, ListBlock) and block.title else []
                for item in block.items:
                    how = _what_to_type(item.opens) if item.opens else ""
                    fact = ": ".join(filter(None, [item.label, item.value]))
                    yield "  " + "  ".join(filter(None, [fact, item.text, how]))
            case CardBlock():
                yield from (block.title, *_lines(block.blocks), *map(_what_to_type, block.buttons))


def _command(button: Suggestion) -> str:
    return f"{button.word} {button.argument}".strip()


def _what_to_type(button: Suggestion) -> str:
    # Translators: {button} is a button's label, such as "Solve puzzles".
    return tr("{button}: type {command}.", button=button.label, command=_command(button))


def _catch_up(context: Context) -> None:
    with progress_bar(tr_in("progress bar", "Reading")) as advance:
        totals.catch_up(replace(context, progress=advance))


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
