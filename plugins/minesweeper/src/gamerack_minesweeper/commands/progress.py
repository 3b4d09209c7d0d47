"""`progress`: the coach's page, or the facts behind it."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from gamerack_minesweeper.coach.history import totals
from gamerack_minesweeper.coach.pages.home import home_text
from gamerack_minesweeper.coach.training.next_step import next_step, read_profile
from gamerack_minesweeper.commands.arguments import progress_bar
from gamerack_minesweeper.language import tr, tr_in


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=tr("print a line of JSON"))


def run(args: Namespace) -> int:
    with progress_bar(tr_in("progress bar", "Reading")) as advance:
        totals.catch_up(replace(args.context, progress=advance))
    standing = read_profile(args.context)
    facts = {
        "lessons_done": [lesson.key for lesson in standing.lessons_done],
        "ratings": {key: round(one.points) for key, one in standing.ratings.items() if one.puzzles},
        "due": len(standing.due),
        "streak": standing.days.streak,
        "next": next_step(standing).command,
    }
    print(json.dumps(facts) if args.json else home_text(standing))
    return 0
