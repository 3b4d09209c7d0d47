"""`autoplay`: let the solver play whole games, and report how often it wins."""

import json
import secrets
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from random import Random

from gamerack.api import Refused
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.coach.rates import wilson_interval
from gamerack_minesweeper.commands.arguments import (
    add_board_arguments,
    board_arguments,
    positive,
    progress,
)
from gamerack_minesweeper.dealing.deal import lay_bombs
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.language import number, percent, tr, tr_in
from gamerack_minesweeper.solver.guessing.player import Player, wins
from gamerack_minesweeper.workers import results_of

_MOST_JOBS = 64
_CELLS_IN_A_BATCH = 5000  # enough work to be worth sending to another process


def configure(parser: ArgumentParser) -> None:
    add_board_arguments(parser)
    parser.add_argument(
        "--games",
        metavar="N",
        type=positive,
        default=1000,
        help=tr("how many (default: %(default)s)"),
    )
    parser.add_argument(
        "--jobs", metavar="N", type=positive, default=1, help=tr("processes (default: %(default)s)")
    )
    parser.add_argument(
        "--json", action="store_true", help=tr("print the result as a line of JSON")
    )


def run(args: Namespace) -> int:
    shape, deal, first = board_arguments(args)
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    games = args.games
    play, jobs = partial(_play, shape, deal, first, seed), min(args.jobs, games, _MOST_JOBS)
    batch = max(min(_CELLS_IN_A_BATCH // shape.grid.area, games // jobs), 1)
    with closing(_outcomes(play, games, jobs, batch)) as outcomes:
        won = sum(progress(outcomes, games, tr_in("progress bar", "Playing")))
    low, high = (round(min(max(end, 0.0), 1.0), 6) for end in wilson_interval(won, games))
    start = shape.grid.name(first)
    if args.json:
        result = {"games": games, "wins": won, "rate": won / games, "interval": [low, high]}
        setting = {"board": str(shape), "deal": deal.value, "first": start, "seed": seed}
        print(json.dumps(result | setting))
    else:
        print(
            # Translators: {deal} is the value of --deal, which stays English.
            tr(
                "{board}, {deal} deal, first reveal {cell}, seed {seed}",
                board=shape,
                deal=deal.value,
                cell=start,
                seed=seed,
            )
        )
        print(_result_text(won, games, low, high))
    return 0


def _outcomes(
    play: Callable[[range], list[bool]], games: int, jobs: int, batch: int
) -> Generator[bool, None, None]:
    """Yield whether each game was won."""
    batches = (range(games)[at : at + batch] for at in range(0, games, batch))
    results = results_of(play, batches, jobs) if jobs > 1 else (play(one) for one in batches)
    with closing(results):
        for result in results:
            if not isinstance(result, list):
                raise result or Refused(tr("a worker process ended early; try fewer --jobs"))
            yield from result


def _result_text(won: int, games: int, low: float, high: float) -> str:
    # Translators: games that the solver won. {rate}, {low} and {high} are percentages.
    return tr(
        "Won {wins} of {games}: {rate} ({confidence} interval {low} to {high})",
        wins=number(won),
        games=number(games),
        rate=percent(won / games, 1),
        confidence=percent(0.95),
        low=percent(low, 1),
        high=percent(high, 1),
    )


def _play(shape: Shape, deal: Deal, first: int, seed: int, games: range) -> list[bool]:
    """Play some games.

    Each game has its own generator, so it is the same game in whichever process it runs.
    """
    boards = [lay_bombs(shape, deal, first, Random(f"{seed}:{game}")) for game in games]
    return [wins(Player(), shape.grid, bombs, first) for bombs in boards]
