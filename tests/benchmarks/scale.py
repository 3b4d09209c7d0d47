"""Costs that must not grow: with the number of stored or saved games, and with a game's length.

Run: python tests/benchmarks/scale.py
"""

import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory

from launch import GAMERACK, console_ms

from gamerack.core.pages.games import saved_games_sheet
from gamerack.core.pages.halls import hall_sheet
from gamerack.core.run.run import Launch, Run
from gamerack.game.play import never
from gamerack.plugins import discovery
from gamerack.storage.saved import LATEST, OLDER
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
                | {"assisted": 0}
                for n in range(1, games)
            )
            db.executemany(f"INSERT INTO {table} VALUES (:{', :'.join(row)})", copies)
    return command


def hall_ms(data):
    run = Run(Launch(PLUGIN, data), CONSOLE)
    started = time.perf_counter()
    hall_sheet(run, print, never)
    run.results.halls()
    return (time.perf_counter() - started) * 1000


def folder_of_saved(data, games):
    """Expert games that were left after their first move. The older ones are copies."""
    command = [GAMERACK, "minesweeper", "--console", "--data-dir", data]
    lines = b"level expert\n" + b"H15\n2\n" * (LATEST + 1)
    subprocess.run(command, input=lines, stdout=subprocess.DEVNULL, check=True)
    [first] = (data / "minesweeper" / OLDER).iterdir()
    for order in range(2, games - LATEST + 1):
        shutil.copy(first, first.with_name(f"saved-game-{order}-left-{order:024x}.jsonl"))
    return command


def saved_list_ms(data):
    run = Run(Launch(PLUGIN, data), CONSOLE)
    started = time.perf_counter()
    saved_games_sheet(run, print, 1, never)
    return (time.perf_counter() - started) * 1000


def compare(name, measure, few, many, rounds):
    pairs = [(measure(few), measure(many)) for _ in range(rounds)]
    few_ms, many_ms = map(median, zip(*pairs, strict=True))
    print(f"{name}: {many_ms:.2f} ms against {few_ms:.2f}: {many_ms / few_ms:.2f}x")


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
        commands = folder_with(few, 100), folder_with(many, 100_000)
        compare("Launch, 100,000 and 100 stored games", console_ms, *commands, 41)
        compare("Hall, likewise", hall_ms, few, many, 201)
        few, many = Path(folder, "few saved"), Path(folder, "many saved")
        commands = folder_of_saved(few, 50), folder_of_saved(many, 5000)
        compare("Launch, 5,000 and 50 saved games", console_ms, *commands, 41)
        compare("Their list, likewise", saved_list_ms, few, many, 41)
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
