"""`gamerack minesweeper deal`: print new boards."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from datetime import date
from functools import partial
from random import Random

from gamerack.api import Refused
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.coach.days import parse_day
from gamerack_minesweeper.coach.shown import note_boards
from gamerack_minesweeper.commands.arguments import (
    add_board_arguments,
    as_word,
    board_arguments,
    positive,
    progress,
)
from gamerack_minesweeper.dealing.by_bbbv import deal_within, parse_range
from gamerack_minesweeper.dealing.daily import daily_board
from gamerack_minesweeper.dealing.deal import lay_bombs
from gamerack_minesweeper.dealing.scatter import CLEARING, Deal, Logic, is_a_clearing
from gamerack_minesweeper.formats.boards import FORMATS, board_bytes
from gamerack_minesweeper.formats.discord import warning_about
from gamerack_minesweeper.language import tr, tr_in


def configure(parser: ArgumentParser) -> None:
    add_board_arguments(parser, or_daily=True)
    parser.add_argument(
        "--logic",
        metavar="GRADE",
        type=as_word,
        choices=[logic.value for logic in Logic],
        default=Logic.ANY.value,
        help=tr("%(choices)s; a grade implies the no-guess deal"),
    )
    # Translators: daily is typed, and stays English.
    parser.add_argument(
        "--date", metavar="DATE", help=tr("with daily: a past day, such as 2026-12-01")
    )
    parser.add_argument(
        "--bbbv", metavar="LOW-HIGH", help=tr("only boards with a 3BV in this range")
    )
    parser.add_argument("--count", metavar="N", type=positive, default=1, help=tr("default: 1"))
    parser.add_argument(
        "--format",
        type=as_word,
        choices=FORMATS,
        default="text",
        # Translators: text is typed, and stays English.
        help=tr("default: text"),
    )


def run(args: Namespace) -> int:
    if (args.shape == "daily") != (args.date is not None):
        # Translators: daily is typed, and stays English.
        args.usage_error(tr("daily and --date go together"))
    if args.format == "mbf" and args.count > 1:
        args.usage_error(tr("an MBF file holds one board, so --count must be 1"))
    if args.format == "mbf" and sys.stdout.isatty():
        args.usage_error(tr("MBF is binary; send it to a file with > board.mbf"))
    if args.date is not None:
        return _print_daily(args)
    shape, deal, first = board_arguments(args)
    logic = Logic(args.logic)
    deal = deal if logic is Logic.ANY else Deal.NO_GUESS
    random = Random(None if args.seed is None else str(args.seed))
    numbers: Iterable[int] = range(args.count)
    told: set[str] = set()
    if args.count > 1 and not sys.stdout.isatty():  # on a terminal, the boards show the progress
        numbers = progress(numbers, args.count, tr_in("progress bar", "Dealing"))
    wanted = None if args.bbbv is None else parse_range(args.bbbv)
    lay = partial(lay_bombs, shape, deal, first, random, logic=logic)
    for number in numbers:
        bombs = deal_within(wanted, shape.grid, lay, deal is Deal.NO_GUESS) if wanted else lay()
        board = Board(shape.grid, bombs, None if deal is Deal.BLIND else first)
        gap = b"\n" if number and args.format in ("text", "discord") else b""
        _print(board, args.format, gap, told)
        if deal is Deal.NO_GUESS and is_a_clearing(shape.grid, bombs):
            _tell_once(CLEARING, told, topic="clearing")
    return 0


def _print(board: Board, form: str, gap: bytes, told: set[str]) -> None:
    content = board_bytes(board, form)
    sys.stdout.buffer.write(gap + content)
    sys.stdout.buffer.flush()
    if form == "discord":
        _tell_once(warning_about(content.decode()), told, topic=form)


def _tell_once(message: str, told: set[str], topic: str) -> None:
    if message and topic not in told:
        told.add(topic)
        print(message, file=sys.stderr)


def _print_daily(args: Namespace) -> int:
    day = parse_day(args.date, today := date.today())
    if day == today:
        # Translators: daily is typed, and stays English.
        raise Refused(tr("Today's board can be played, with daily, and printed from tomorrow."))
    note_boards([board := daily_board(day)], args.context)
    _print(board, args.format, b"", set())
    return 0
