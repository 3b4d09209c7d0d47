"""`insights` and `progress`: two of the coach's pages, or the facts behind them."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from gamerack.api import (
    Block,
    CardBlock,
    Context,
    ListBlock,
    PathBlock,
    Played,
    Refused,
    Suggestion,
    TableBlock,
    TextBlock,
)
from gamerack_minesweeper.coach.history import pace, studies
from gamerack_minesweeper.coach.history.importing import read_the_unread
from gamerack_minesweeper.coach.history.insights import as_json, by_level, insights
from gamerack_minesweeper.coach.history.replay_files import FileGame, read_files, replay_files
from gamerack_minesweeper.coach.history.study import Study
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.coach.pages.advice import cards, speed_cards, tables_of
from gamerack_minesweeper.coach.pages.home import home_sheet
from gamerack_minesweeper.coach.speed import parts
from gamerack_minesweeper.coach.training.next_step import next_step, read_profile
from gamerack_minesweeper.commands.arguments import progress_bar
from gamerack_minesweeper.language import to_print, tr, tr_in
from gamerack_minesweeper.rules.status import hall_label

PacesOf = Callable[[Sequence[Played]], list[parts.Pace]]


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
    profile = read_profile(args.context)
    step = next_step(profile)
    facts = {
        "lessons_done": [lesson.key for lesson in profile.standing.lessons],
        "ratings": {key: round(one.points) for key, one in profile.ratings.items() if one.puzzles},
        "due": len(profile.due),
        "streak": profile.days.streak,
        "next": _command(step.button),
    }
    sheet = home_sheet(profile, replace(args.context, in_console=True, has_cursor=False))
    lines = [sheet.title, *_lines([*sheet.blocks, *sheet.aside])]
    print(json.dumps(facts) if args.json else to_print("\n".join(lines)))
    return 0


def run_insights(args: Namespace) -> int:
    context: Context = args.context
    with progress_bar(tr_in("progress bar", "Reading")) as advance:
        context = replace(context, progress=advance)
        studied, paces_of = (
            _of_files(args.paths, context) if args.paths else _of_the_history(context)
        )
    found = insights(studied)
    levels = {
        name: (games, parts.advice(paces_of(pace.alike(games))))
        for name, games in by_level([game for game, _ in studied if game.hall]).items()
    }
    blocks = [*cards(found, None, []), *tables_of(found)]
    for name, (games, advice) in levels.items():
        blocks += speed_cards(advice, games, caption=hall_label(name)) if advice else []
    print(json.dumps(as_json(found, levels)) if args.json else to_print("\n".join(_lines(blocks))))
    return 0


def _lines(blocks: Sequence[Block]) -> Iterator[str]:
    """Give the words of these pages' blocks, as the host renders no sheet for a subcommand."""
    for block in blocks:
        match block:
            case TextBlock():
                yield block.text
            case ListBlock() | PathBlock():
                yield from [block.title] if isinstance(block, ListBlock) and block.title else []
                for item in filter(None, [*block.items, getattr(block, "goal", None)]):
                    how = _what_to_type(item.opens) if item.opens else ""
                    fact = ": ".join(filter(None, [item.label, item.value]))
                    yield "  " + "  ".join(filter(None, [fact, item.text, how]))
            case CardBlock():
                yield from filter(None, (block.caption, block.title, *_lines(block.blocks)))
                yield from map(_what_to_type, block.buttons)
            case TableBlock():
                for name, *cells in (row.cells for row in block.rows):
                    facts = (
                        f"{heading}: {cell}"
                        for heading, cell in zip(block.headings[1:], cells, strict=True)
                    )
                    yield "  " + "   ".join([name, *facts])


def _command(button: Suggestion) -> str:
    return f"{button.word} {button.argument}".strip()


def _what_to_type(button: Suggestion) -> str:
    # Translators: {button} is a button's label, such as "Solve puzzles".
    return tr("{button}: type {command}.", button=button.label, command=_command(button))


def _catch_up(context: Context) -> None:
    with progress_bar(tr_in("progress bar", "Reading")) as advance:
        studies.catch_up(replace(context, progress=advance))


def _of_the_history(context: Context) -> tuple[studies.Studied, PacesOf]:
    memory = context.memory()
    while read_the_unread(context, 100):
        pass
    for _ in studies.studying(games := studies.finished(memory.history()), context):
        pass
    studied = memory.read(partial(studies.read, games))
    if unlisted := memory.read(lambda shelf: shelf.get(studies.UNLISTED)):
        studied.insert(
            0, (Played("", "", "", "won", 0, None, 0, False, "", {}, "?"), Tally.of(unlisted))
        )
    return studied, partial(pace.paces_of, context=context)


def _of_files(paths: Sequence[str], context: Context) -> tuple[studies.Studied, PacesOf]:
    games: dict[str, FileGame] = {}
    for found in read_files(replay_files(paths), True, context):
        if isinstance(found, Refused):
            skipped = tr("skipped {file_and_cause}", file_and_cause=found)
            print(f"gamerack: {skipped}", file=sys.stderr)
        else:
            games[found.played.id] = found
    if not games:
        raise Refused(tr("there is no replay there that can be read"))
    in_order = sorted(games.values(), key=lambda game: game.played.finished_at)
    studied = [
        (one.played._replace(source="?"), one.found.tally)
        for one in in_order
        if isinstance(one.found, Study)
    ]
    return studied, lambda wins: [found for one in wins if (found := games[one.id].pace)]
