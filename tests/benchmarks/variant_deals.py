"""Time Variants' 8x8 deals and hints beside Minesweeper's deep Expert deal, in CPU time.

python tests/benchmarks/variant_deals.py [BOARDS]
"""

import sys
import time
from random import Random
from statistics import median

from gamerack.api import Context
from gamerack_minesweeper.board.shape import parse_shape
from gamerack_minesweeper.dealing.deal import lay_bombs
from gamerack_minesweeper.dealing.scatter import Deal, Logic
from gamerack_variants.dealing import deal, steps_of
from gamerack_variants.hints import hint
from gamerack_variants.level import GRADES, parse_level
from gamerack_variants.play import State
from gamerack_variants.rules import RULES


def timed(times, call, *arguments, **options):
    started = time.process_time()
    made = call(*arguments, **options)
    times.append(time.process_time() - started)
    return made


def main(boards=9):
    random, expert, deep = Random(1), parse_shape("expert"), []
    context = Context(random=random, preferences={})
    deal(parse_level("4x4 easy"), random, context.check)  # loads the solver
    for _ in range(100):
        timed(deep, lay_bombs, expert, Deal.NO_GUESS, 5, random, logic=Logic.DEEP)
    base, all_deals, all_hints = median(deep), [], []
    print(f"Deep Expert deal: {base * 1000:.0f} ms. Medians as ratios to it: deal, hint")
    for key in RULES:
        line = f"{key:10}"
        for grade in GRADES:
            deals, hints = [], []
            for _ in range(boards):
                board = timed(deals, deal, parse_level(f"{key} 8x8 {grade}"), random, context.check)
                known = board.open
                for step in steps_of(board, context.check):
                    state = State(board, revealed=known & board.safe, flags=known & board.bombs)
                    timed(hints, hint, state, "", context)
                    known |= step.cells
            line += f" {grade} {median(deals) / base:5.1f}x {median(hints) / base:4.2f}x "
            all_deals += deals
            all_hints += hints
        print(line, flush=True)
    for name, times in (("deal", all_deals), ("hint", all_hints)):
        print(f"Every {name}: median {median(times) / base:.2f}x, worst {max(times):.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
