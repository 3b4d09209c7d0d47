"""Time no-guess deals beside their peers, in CPU time.

python tests/benchmarks/no_guess.py [--seed N] [--sgt-mines PATH]
"""

import os
import shutil
import subprocess
import time
from argparse import ArgumentParser
from collections.abc import Callable
from random import Random

import ms_toollib
from odds import EXPERT

from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.no_guess import deal_no_guess

ROUNDS = 10  # the two sides take turns, so that a busy spell slows both
EXPERT_BOARDS = 50  # in each round
REPAIRED_BOARDS = {Shape(30, 16, 170): 10, Shape(100, 100, 2000): 4}


def seconds(work: Callable[..., object], *args: object) -> float:
    """The CPU time of `work`, with that of any program that it runs."""

    def clock() -> float:
        used = os.times()
        return time.process_time() + used.children_user + used.children_system

    start = clock()
    work(*args)
    return clock() - start


def report(what: str, peer: str, rounds: list[tuple[float, float]], each: int) -> None:
    ours, theirs = (1000 * sum(side) / (len(rounds) * each) for side in zip(*rounds, strict=True))
    print(f"{what:22} {ours:7.2f} ms   {peer:24} {theirs:7.2f} ms   ratio {ours / theirs:.2f}x")


def deal_from_centre(shape: Shape, boards: int, random: Random) -> None:
    for _ in range(boards):
        deal_no_guess(shape, shape.grid.centre, random)


def deal_from_anywhere(shape: Shape, boards: int, random: Random) -> None:
    """As `sgt-mines --generate` does."""
    for _ in range(boards):
        first = shape.grid.cell(random.randrange(shape.height), random.randrange(shape.width))
        deal_no_guess(shape, first, random)


def toollib_deal(boards: int) -> None:
    row, column = EXPERT.grid.row_column(EXPERT.grid.centre)
    for _ in range(boards):
        _, found = ms_toollib.laymine_solvable(
            EXPERT.height, EXPERT.width, EXPERT.bombs, row, column
        )
        assert found


def sgt_deal(program: str, shape: Shape, boards: int) -> None:
    size = f"{shape.width}x{shape.height}n{shape.bombs}"
    subprocess.run([program, "--generate", str(boards), size], check=True, capture_output=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sgt-mines", default=shutil.which("sgt-mines") or "/usr/games/sgt-mines")
    args = parser.parse_args()
    random = Random(args.seed)

    rounds = [
        (
            seconds(deal_from_centre, EXPERT, EXPERT_BOARDS, random),
            seconds(toollib_deal, EXPERT_BOARDS),
        )
        for _ in range(ROUNDS)
    ]
    report(f"deal {EXPERT}", "laymine_solvable", rounds, EXPERT_BOARDS)

    for shape, boards in REPAIRED_BOARDS.items():
        if not shutil.which(args.sgt_mines):
            print(f"deal {shape} is left out: {args.sgt_mines} is not installed")
            continue
        rounds = [
            (
                seconds(deal_from_anywhere, shape, boards, random),
                seconds(sgt_deal, args.sgt_mines, shape, boards),
            )
            for _ in range(ROUNDS)
        ]
        report(f"deal {shape}", "sgt-mines --generate", rounds, boards)


if __name__ == "__main__":
    main()
