"""Time graded deals beside a plain no-guess deal of the same board, in CPU time.

python tests/benchmarks/grades.py
"""

import time
from random import Random

from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.board.shape import parse_shape
from gamerack_minesweeper.dealing.deal import lay_bombs
from gamerack_minesweeper.dealing.scatter import Deal, Logic

BOARDS = {
    "expert": 60,
    "beginner": 40,
    "intermediate": 20,
    "8x8x8": 20,
    "12x12x36": 20,
    "30x20x130": 10,
}


def main():
    random = Random(1)
    for size, count in BOARDS.items():
        shape, took = parse_shape(size), dict.fromkeys(Logic, 0.0)
        for _ in range(count):
            first = random.choice(list(cells_of(shape.grid.full)))
            for logic in Logic:
                started = time.process_time()
                lay_bombs(shape, Deal.NO_GUESS, first, random, logic=logic)
                took[logic] += time.process_time() - started
        costs = (
            f"{logic} {1000 * one / count:.1f} ms ({one / took[Logic.ANY]:.1f}x)"
            for logic, one in took.items()
        )
        print(f"{size}: {', '.join(costs)}")


if __name__ == "__main__":
    main()
