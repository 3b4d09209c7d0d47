"""Small positions, and their layouts found the slow and plain way."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from gamerack_minesweeper.board.grid import cells_of, grid_of, mask_of
from gamerack_minesweeper.board.position import Position, position_of
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.scatter import scatter


def drawn(bomb_total: int, picture: str) -> Position:
    """The position with a digit for each revealed cell, `-` for a hidden one and `@` for a flag."""
    rows = picture.split()
    grid = grid_of(len(rows[0]), len(rows))

    def marked(marks: str) -> int:
        return grid.from_rows("".join("01"[mark in marks] for mark in row) for row in rows)

    numbers = (marked("1357"), marked("2367"), marked("4567"), marked("8"))
    return Position(grid, bomb_total, marked("012345678"), numbers, marked("@"))


def small_positions(count: int, most_hidden: int = 13) -> Iterator[Position]:
    """Seeded positions whose numbers are scattered anyhow, which is harder than real play."""
    random = Random(0)
    while count:
        width, height = 2 + int(random.random() * 6), 2 + int(random.random() * 3)
        shape = Shape(width, height, 1 + int(random.random() * width * height * 0.45))
        bombs = scatter(shape, 0, random)
        share = random.random() * 0.8
        safe = cells_of(shape.grid.full ^ bombs)
        revealed = mask_of(cell for cell in safe if random.random() < share)
        if shape.bombs < shape.grid.area - revealed.bit_count() <= most_hidden:
            count -= 1
            yield position_of(shape.grid, bombs, revealed)


def all_layouts(position: Position) -> list[int]:
    grid = position.grid
    numbers = [(grid.neighbours(at), position.number(at)) for at in cells_of(position.revealed)]
    hidden = [1 << cell for cell in cells_of(position.hidden)]
    return [
        layout
        for layout in map(sum, combinations(hidden, position.bomb_total))
        if all((layout & around).bit_count() == number for around, number in numbers)
    ]


def lattice(side: int) -> tuple[Position, int]:
    """Numbers on every other cell of every other row, far too tangled to count; and its bombs."""
    shape = Shape(side, side, side * side // 4)
    odd = range(1, side, 2)
    revealed = mask_of(shape.grid.cell(row, column) for row in odd for column in odd)
    bombs = scatter(shape, revealed, Random(0))
    return position_of(shape.grid, bombs, revealed), bombs
