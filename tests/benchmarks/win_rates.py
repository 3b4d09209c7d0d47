"""Measure autoplay's Expert win rates against their targets. It takes many minutes.

python tests/benchmarks/win_rates.py [--games N] [--seed N]
"""

import io
import json
import time
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout

from gamerack_minesweeper.commands import autoplay

TARGETS = (("safe", "A1", 0.40), ("opening", "D4", 0.53))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", default="20000")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    command = ArgumentParser()
    autoplay.configure(command)
    for deal, first, target in TARGETS:
        words = ["expert", "--deal", deal, "--first", first, "--games", args.games, "--json"]
        start = time.process_time()
        with redirect_stdout(io.StringIO()) as output:
            autoplay.run(command.parse_args(words, Namespace(seed=args.seed)))
        seconds = time.process_time() - start
        result = json.loads(output.getvalue())
        low, high = result["interval"]
        print(
            f"{deal} {first}: {result['wins']} of {result['games']}, {result['rate']:.2%}"
            f" ({low:.2%} to {high:.2%}), {1000 * seconds / result['games']:.1f} ms a game;"
            f" target {target:.1%} {'met' if result['rate'] >= target else 'MISSED'}",
            flush=True,
        )


if __name__ == "__main__":
    main()
