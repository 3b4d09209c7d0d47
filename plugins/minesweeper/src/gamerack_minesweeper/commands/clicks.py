"""`clicks`: the fewest clicks that clear a board."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gamerack.api import Context, Refused
from gamerack_minesweeper.board.layout import Board, bbbv
from gamerack_minesweeper.coach.clicks.fewest import fewest_clicks
from gamerack_minesweeper.coach.shown import note_boards
from gamerack_minesweeper.coach.speed.race import typed
from gamerack_minesweeper.coach.walkthrough import final_state
from gamerack_minesweeper.formats.boards import load_board
from gamerack_minesweeper.language import to_print, tr
from gamerack_minesweeper.rules.notation import is_a_game

_REPLAYS = (".gamerack", ".avf", ".evf", ".evfs", ".mvf", ".rawvf", ".rmv")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "boards", metavar="BOARD", nargs="+", help=tr("as for --board; or a replay")
    )
    parser.add_argument("--json", action="store_true", help=tr("print a line of JSON for each"))


def run(args: Namespace) -> int:
    status = 0
    for source in args.boards:
        try:
            board = _board(source, args.context)
        except Refused as error:
            status = 1
            print(f"gamerack: {error}", file=sys.stderr)
            if args.json:
                print(json.dumps({"error": str(error)}))
            continue
        note_boards([board], args.context)
        way, work = fewest_clicks(board), bbbv(board.grid, board.bombs, board.grid.full)
        moves = [typed(f"{verb} {board.grid.name(cell)}") for verb, cell in way.clicks]
        facts = {"bbbv": work, "fewest_clicks": len(moves), "proven": way.is_proven, "moves": moves}
        proof = tr("No way is shorter.") if way.is_proven else tr("A shorter way may exist.")
        counts = tr("3BV: {bbbv}. Fewest clicks: {clicks}.", bbbv=work, clicks=len(moves))
        text = f"{counts} {proof}\n{' '.join(moves)}"
        print(json.dumps(facts) if args.json else to_print(text), flush=True)
    return status


def _board(source: str, context: Context) -> Board:
    try:
        return load_board(source)
    except Refused as not_a_board:
        try:
            replay = context.memory().games_in(Path(source))[-1]
        except Refused:
            if Path(source).suffix.lower() in _REPLAYS:
                raise
            raise not_a_board from None
    if not is_a_game(replay.setup) or not (final := final_state(replay)).bombs:
        raise Refused(tr("that replay is not of a game whose bombs were laid"))
    return Board(final.grid, final.bombs)
