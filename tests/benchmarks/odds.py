"""Time the exact odds beside ms_toollib's, on the first Expert positions that need a guess.

python tests/benchmarks/odds.py [--positions N] [--seed N]
"""

import statistics
import time
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random

import ms_toollib

from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.board.shape import parse_shape
from gamerack_minesweeper.dealing.scatter import Deal, kept_clear, scatter
from gamerack_minesweeper.solver.guessing.guess import best_cell
from gamerack_minesweeper.solver.guessing.player import Player, wins
from gamerack_minesweeper.solver.odds.chances import Odds, odds

EXPERT = parse_shape("expert")
PEER_HIDDEN = 10
REPEATS = 3


def positions_that_need_a_guess(wanted: int, seed: int) -> list[Position]:
    found: list[Position] = []

    def guess(position: Position, chances: Odds) -> int:
        found.append(position)
        return best_cell(position, chances)

    first, games = EXPERT.grid.centre, count()
    while len(found) < wanted:
        random = Random(f"{seed}:{next(games)}")
        bombs = scatter(EXPERT, kept_clear(EXPERT, Deal.OPENING, first), random)
        wins(Player(guess), EXPERT.grid, bombs, first)
    return found[:wanted]


def peer_board(position: Position) -> list[list[int]]:
    grid = position.grid
    return [
        [
            position.number(cell) if position.revealed >> cell & 1 else PEER_HIDDEN
            for cell in range(grid.cell(row, 0), grid.cell(row, grid.width))
        ]
        for row in range(grid.height)
    ]


def milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        work()
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    ours, theirs, differences = [], [], []
    for position in positions_that_need_a_guess(args.positions, args.seed):
        peer = partial(ms_toollib.cal_probability_onboard, peer_board(position), EXPERT.bombs)
        ours.append(milliseconds(partial(odds, position)))
        theirs.append(milliseconds(peer))
        found, table = odds(position), peer()[0]
        assert found.exact
        for cell, chance in found.chances.items():
            row, column = position.grid.row_column(cell)
            differences.append(abs(chance - table[row][column]))
    for name, times in (("gamerack", ours), ("ms_toollib", theirs)):
        print(
            f"{name:10}  total {sum(times):7.1f} ms  median {statistics.median(times):5.2f} ms"
            f"  worst {max(times):6.2f} ms"
        )
    print(f"ratio {sum(ours) / sum(theirs):.2f}x; largest difference {max(differences):.1e}")


if __name__ == "__main__":
    main()
