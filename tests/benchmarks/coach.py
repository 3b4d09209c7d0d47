"""How long insights take to open with few games and with many, and the wait for a puzzle.

python tests/benchmarks/coach.py
"""

import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from gamerack_minesweeper.solver.explaining.steps import Pattern
from support.headless import CONSOLE, Headless
from support.players import play_blind

COPIES = """
WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 99)
INSERT INTO games SELECT game || n, ending, finished_at, hall, result, time_ms, score, moves,
    assisted, name, figures, settled, source, is_mine FROM games, copies
"""


def timed(run, word, argument=""):
    started = time.perf_counter()
    run.type(f"{word} {argument}")
    return 1000 * (time.perf_counter() - started)


def with_games(data, copied):
    run, random = Headless("minesweeper", data, 1, CONSOLE), Random(1)
    for number in range(100):
        play_blind(run, "1-1" if number % 2 else None, random)
    if copied:
        with closing(sqlite3.connect(run.run.folder.path / "hall-of-fame.sqlite3")) as hall, hall:
            hall.execute(COPIES)
    print(f"Studying the latest 100 games: {timed(run, 'insights') / 100:.1f} ms each")
    return run


def main():
    with TemporaryDirectory() as folder:
        runs = [with_games(Path(folder, str(copied)), copied) for copied in (False, True)]
        rounds = [[timed(run, "insights") for run in runs] for _ in range(31)]
        few, many = map(median, zip(*rounds, strict=True))
        print(
            f"Insights open: {few:.1f} ms with 100 games, {many:.1f} with 10,000: {many / few:.2f}x"
        )
        for pattern in Pattern:
            waits = [timed(runs[0], "puzzle", pattern) for _ in range(60)]
            print(
                f"{pattern}: median {median(waits):.0f} ms, 95% {quantiles(waits, n=20)[-1]:.0f} ms"
            )


if __name__ == "__main__":
    main()
