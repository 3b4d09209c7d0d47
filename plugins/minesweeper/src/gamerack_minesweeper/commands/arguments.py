"""What the commands share: the board's arguments, and a progress bar."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from gamerack_minesweeper.board.shape import Shape, parse_shape
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.language import narrowed, tr

Item = TypeVar("Item")


def add_board_arguments(parser: ArgumentParser, or_daily: bool = False) -> None:
    if or_daily:
        # Translators: beginner, intermediate, expert and daily are typed, and stay English.
        boards = tr("columns, rows and bombs; or beginner, intermediate or expert; or daily")
    else:
        # Translators: beginner, intermediate and expert are typed, and stay English.
        boards = tr("columns, rows and bombs; or beginner, intermediate or expert")
    parser.add_argument(
        "shape",
        metavar="WxHxM",
        type=lambda text: "daily" if or_daily and as_word(text) == "daily" else _shape(text),
        help=boards,
    )
    parser.add_argument(
        "--deal",
        metavar="KIND",
        type=as_word,
        choices=[deal.value for deal in Deal],
        default=Deal.OPENING.value,
        help=tr("%(choices)s (default: %(default)s)"),
    )
    parser.add_argument(
        "--first", metavar="CELL", help=tr("the first reveal (default: the centre)")
    )
    parser.set_defaults(usage_error=parser.error)


def board_arguments(args: Namespace) -> tuple[Shape, Deal, int]:
    shape: Shape = args.shape
    try:
        first = shape.grid.centre if args.first is None else shape.grid.parse(args.first.strip())
    except ValueError as error:
        args.usage_error(tr("argument --first: {cause}", cause=error))
    return shape, Deal(args.deal), first


def as_word(text: str) -> str:
    return narrowed(text).lower()


def positive(text: str) -> int:
    text = narrowed(text)
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) > 0):
        raise ArgumentTypeError(
            tr("{text} is not a whole number from 1 to 999999999", text=repr(text))
        )
    return int(text)


def progress(items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
    with progress_bar(label) as advance:
        for done, item in enumerate(items):
            advance(done / total)
            yield item


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yield a function that shows the share that is done on stderr, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Results must reach stdout as they are, not pass through the bar's console.
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=1)
        yield lambda share: bar.update(task, completed=share)


def _shape(text: str) -> Shape:
    try:
        return parse_shape(text)
    except ValueError as error:
        raise ArgumentTypeError(f"{text!r}: {error}") from None
