"""Costs that must not grow: with the number of stored games, and with the length of a game.

Run: python tests/benchmarks/scale.py
"""

import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory

from launch import GAMERACK, console_ms

from gamerack.core.pages.halls import hall_as_text
from gamerack.core.run.run import Launch, Run
from gamerack.plugins import discovery
from gamerack_minesweeper.board.grid import cells_of
from support.headless import CONSOLE

PLUGIN = discovery.find("minesweeper")


def folder_with(data, games):
    """One real win, copied. Every copy is in the hall's table too, which is the worst case."""
    command = [GAMERACK, "minesweeper", "--console", "--data-dir", data]
    subprocess.run(command, input=b"D4\n5\nA2\n", stdout=subprocess.DEVNULL, check=True)
    with closing(sqlite3.connect(data / "minesweeper/hall-of-fame.sqlite3")) as db, db:
        for table in ("replays", "games", "entries"):
            cursor = db.execute(f"SELECT * FROM {table}")
            row = dict(zip([one[0] for one in cursor.description], cursor.fetchone(), strict=True))
            copies = (
                row
                | {"game": n, "ending": n}
                | dict.fromkeys(("rank", "time_ms"), n * 7919 % 10**6)
                for n in range(1, games)
            )
            db.executemany(f"INSERT INTO {table} VALUES (:{', :'.join(row)})", copies)
    return command


def hall_ms(data):
    run = Run(Launch(PLUGIN, data), CONSOLE)
    started = time.perf_counter()
    hall_as_text(run, run.hall, lambda: None)
    run.results.halls()
    return (time.perf_counter() - started) * 1000


def compare(name, measure, few, many, rounds):
    pairs = [(measure(few), measure(many)) for _ in range(rounds)]
    few_ms, many_ms = map(median, zip(*pairs, strict=True))
    print(f"{name}: {many_ms:.2f} ms with 100,000, {few_ms:.2f} with 100: {many_ms / few_ms:.2f}x")


def moves_of_a_large_game(data):
    """Plays a 255x255 game in random order, saving included. Yields each move's cost."""
    run = Run(Launch(PLUGIN, data, seed=1), CONSOLE)
    run.new_game("255x255x13400 opening clearing")
    run.move("reveal A1").now()
    grid, bombs = run.play.state.grid, run.play.state.bombs
    cells = list(cells_of(grid.full))
    for cell in Random(1).sample(cells, len(cells)):
        if not run.play.state.revealed >> cell & 1:
            request = f"{'flag' if bombs >> cell & 1 else 'reveal'} {grid.name(cell)}"
            started = time.perf_counter()
            run.move(request).now()
            yield (time.perf_counter() - started) * 1e6


def main():
    with TemporaryDirectory() as folder:
        few, many = Path(folder, "few"), Path(folder, "many")
        compare("Launch", console_ms, folder_with(few, 100), folder_with(many, 100_000), 41)
        compare("Hall", hall_ms, few, many, 201)
        early_game, late_game = (moves_of_a_large_game(Path(folder, name)) for name in "ab")
        for _ in range(36_000):
            next(late_game)
        pairs = [(next(early_game), next(late_game)) for _ in range(2000)]
        for average in (median, mean):
            early, late = map(average, zip(*pairs, strict=True))
            print(
                f"255x255, {average.__name__}: {late:.0f} us for moves 36,001 to 38,000, "
                f"{early:.0f} for the first 2,000: {late / early:.2f}x"
            )


if __name__ == "__main__":
    main()
