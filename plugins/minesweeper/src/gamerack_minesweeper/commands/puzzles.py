"""`puzzles`: print puzzles, with their answers."""

import json
from argparse import ArgumentParser, Namespace

from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.coach.puzzles.patterns import guessing_puzzles, puzzles
from gamerack_minesweeper.coach.skills import GUESS, SKILLS
from gamerack_minesweeper.commands.arguments import as_word, positive
from gamerack_minesweeper.formats.positions import mine_text
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.solver.explaining.steps import Pattern


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--pattern",
        metavar="KEY",
        type=as_word,
        choices=list(map(str, SKILLS)),
        help=tr("%(choices)s (default: any)"),
    )
    parser.add_argument("--count", metavar="N", type=positive, default=1, help=tr("default: 1"))
    parser.add_argument("--json", action="store_true", help=tr("print a line of JSON for each"))


def run(args: Namespace) -> int:
    random = args.context.random
    patterns = [args.pattern] if args.pattern else list(Pattern)
    printed = set()
    for number in range(args.count):
        pattern = patterns[int(random.random() * len(patterns))]
        made = guessing_puzzles(random) if pattern == GUESS else puzzles(Pattern(pattern), random)
        puzzle = next(one for one in made if one.cutout.position not in printed)
        printed.add(puzzle.cutout.position)
        position = mine_text(puzzle.cutout.position)
        safe, bombs, best = (
            list(map(puzzle.cutout.grid.name, cells_of(cells)))
            for cells in (puzzle.safe, puzzle.bombs, puzzle.best)
        )
        if args.json:
            answer = {"safe": safe, "bombs": bombs, "rating": puzzle.rating}
            answer |= {"best": best} if best else {}
            print(json.dumps({"pattern": puzzle.pattern, "position": position, **answer}))
        else:
            answers = f"# safe: {' '.join(safe) or 'none'}; bombs: {' '.join(bombs) or 'none'}"
            answers = f"# best: {' '.join(best)}" if best else answers
            print("\n" * bool(number) + f"# {puzzle.pattern}\n{position}{answers}")
    return 0
