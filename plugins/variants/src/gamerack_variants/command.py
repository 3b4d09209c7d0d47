"""`gamerack variants deal`: print boards, with the steps that solve them."""

import json
from argparse import ArgumentParser, Namespace
from random import Random

from gamerack.api import Command, Refused, Scene, Status
from gamerack_variants.board import Board
from gamerack_variants.console import CONSOLE
from gamerack_variants.dealing import deal, steps_of
from gamerack_variants.language import tr
from gamerack_variants.level import GRADES, Level, checked, checked_shape
from gamerack_variants.play import State

_MOST = 1000


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument("rules", metavar="RULES", help=tr("such as hex+liar"))
    parser.add_argument("size", metavar="WxH", help=tr("such as 6x6"))
    parser.add_argument("--grade", choices=GRADES, default="medium")
    parser.add_argument("--count", type=int, default=1, metavar="N", help=tr("how many boards"))
    parser.add_argument("--json", action="store_true", help=tr("a line for each, with its steps"))


def _run(args: Namespace) -> int:
    level = Level(checked(args.rules.lower().split("+")), checked_shape(args.size), args.grade)
    if not 0 < args.count <= _MOST:
        raise Refused(tr("The count must be from 1 to {most}.", most=_MOST))
    random = Random(args.seed)
    for _ in range(args.count):
        board = deal(level, random, args.context.check)
        print(json.dumps(as_json(board)) if args.json else _as_text(board), flush=True)
    return 0


def as_json(board: Board) -> dict[str, object]:
    shape = board.shape
    return {
        "rules": board.level.keys,
        "width": shape.width,
        "height": shape.height,
        "grade": board.level.grade,
        "bombs": shape.names(board.bombs),
        "numbers": {shape.name(cell): number for cell, number in board.numbers.items()},
        "open": shape.names(board.open),
        "steps": [
            {
                "clues": [clue.key for clue in board.clues_at(step.clues)],
                "safe": shape.names(step.cells & board.safe),
                "bombs": shape.names(step.cells & board.bombs),
            }
            for step in steps_of(board, lambda: None)
        ],
    }


def _as_text(board: Board) -> str:
    scene = Scene(state=State(board, revealed=board.open), status=Status(), preferences={})
    total = tr("Bombs: {total}", total=board.bombs.bit_count())
    return "\n".join([board.level.label, total, CONSOLE.draw(scene), ""])


DEAL = Command(
    name="deal", summary=tr("print boards, and how to solve them"), configure=_configure, run=_run
)
