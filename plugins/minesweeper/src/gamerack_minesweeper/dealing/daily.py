"""The daily board. Everyone must get the same one for ever, so nothing here may change.

It shares no draw, search or work limit with the dealer. It takes the first board of the date's own
sequence that has the day's grade, and a grade is a matter of definition.
"""

from collections.abc import Iterator
from datetime import date
from hashlib import shake_128
from itertools import count

from gamerack_minesweeper.board.grid import Cell, cells_of
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.grades import has_grade
from gamerack_minesweeper.dealing.scatter import Logic
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel

WEEK = (
    (Shape(9, 9, 10), Logic.SIMPLE),
    (Shape(12, 12, 20), Logic.SIMPLE),
    (Shape(12, 12, 24), Logic.TRICKY),
    (Shape(16, 16, 40), Logic.TRICKY),
    (Shape(16, 16, 48), Logic.TRICKY),
    (Shape(13, 12, 30), Logic.DEEP),
    (Shape(16, 16, 52), Logic.DEEP),
)


def daily_board(day: date, check: Check = never_cancel) -> Board:
    shape, logic = WEEK[day.weekday()]
    grid = shape.grid
    cells: list[Cell] = list(cells_of(grid.full))
    start = cells[next(_numbers(f"{day} start", 1)) % len(cells)]
    opening = set(cells_of(grid.grow(1 << start)))
    for attempt in count():
        places = [cell for cell in cells if cell not in opening]
        numbers = _numbers(f"{day} {attempt}", shape.bombs)
        bombs = sum([1 << places.pop(number % len(places)) for number in numbers])
        if has_grade(grid, bombs, start, logic, lambda _: check()):
            break
    return Board(grid, bombs, start)


def _numbers(key: str, how_many: int) -> Iterator[int]:
    data = shake_128(f"gamerack daily {key}".encode()).digest(4 * how_many)
    return (int.from_bytes(data[at : at + 4]) for at in range(0, len(data), 4))
