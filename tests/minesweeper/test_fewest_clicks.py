"""The fewest clicks, replayed and brute-forced by code that shares nothing with the search."""

import json
from itertools import combinations
from random import Random

import pytest

from gamerack_minesweeper.board.grid import cells_of, grid_of, mask_of
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.position import position_of
from gamerack_minesweeper.board.shape import Shape, parse_shape
from gamerack_minesweeper.coach.clicks.fewest import fewest_clicks
from gamerack_minesweeper.coach.clicks.in_sight import fewest_in_sight
from gamerack_minesweeper.dealing.scatter import scatter
from support.checker import around, cells_in
from support.command import call, play
from support.samples import SAMPLES, needs_samples


class Table:
    """The rules, plainly."""

    def __init__(self, board):
        self.bombs = cells_in(board.grid.rows(board.bombs))
        cells = {(r, c) for r in range(board.grid.height) for c in range(board.grid.width)}
        self.safe, self.near = cells - self.bombs, {cell: around(cell) & cells for cell in cells}

    def reveal(self, cells, shown):
        waiting = list(cells)
        for cell in waiting:
            if cell not in shown:
                assert cell in self.safe
                shown.add(cell)
                waiting += () if self.near[cell] & self.bombs else self.near[cell]
        return shown

    def clears(self, clicks):
        shown, flags = set(), set()
        for verb, cell in clicks:
            assert (cell in shown) == (verb == "chord") and cell not in flags and shown != self.safe
            if verb == "flag":
                flags.add(cell)
            elif verb == "chord":
                assert len(self.near[cell] & flags) == len(self.near[cell] & self.bombs)
            self.reveal({"reveal": [cell], "chord": self.near[cell] - flags}.get(verb, []), shown)
        return shown == self.safe

    def fewest(self):
        """Search every order of play. A flag is placed just before a chord needs it."""
        by_cost, seen = {0: {(frozenset(), frozenset())}}, set()
        for cost in range(len(self.safe) + 1):
            for shown, flags in by_cost.get(cost, set()) - seen:
                if shown == self.safe:
                    return cost
                seen.add((shown, flags))
                for cell in self.safe:
                    cells = self.near[cell] & self.safe if cell in shown else {cell}
                    more = flags | self.near[cell] & self.bombs if cell in shown else flags
                    if cells - shown:
                        after = frozenset(self.reveal(cells, set(shown))), more
                        by_cost.setdefault(cost + 1 + len(more - flags), set()).add(after)
        raise AssertionError


def dealt(shape, seed):
    return Board(shape.grid, scatter(shape, 0, Random(seed)))


def clears(board, way):
    return Table(board).clears([(verb, board.grid.row_column(cell)) for verb, cell in way.clicks])


@pytest.mark.parametrize("count", [80, pytest.param(500, marks=pytest.mark.long)])
def test_brute_force_confirms_the_minimum_on_small_boards(count):
    random, chords = Random(1), 0
    for seed in range(count):
        width, height = random.choice([(3, 3), (4, 3), (2, 7), (4, 4), (5, 3), (5, 4), (6, 3)])
        board = dealt(Shape(width, height, random.randint(1, 3)), seed)
        way = fewest_clicks(board)
        assert way.is_proven and clears(board, way) and len(way.clicks) == Table(board).fewest()
        chords += any(verb == "chord" for verb, _ in way.clicks)
    assert chords > count / 5


@pytest.mark.parametrize(
    "size",
    [
        "30x16x99",
        "16x30x99",
        "16x16x40",
        "60x45x500",
        "2x255x60",
        "40x40x1",
        "9x9x70",
        pytest.param("255x255x13000", marks=pytest.mark.long),
    ],
)
def test_every_answer_clears_its_board(size):
    board = dealt(parse_shape(size), 1)
    assert clears(board, fewest_clicks(board))


def test_beginner_is_always_proven():
    shapes = [parse_shape("8x8x10"), parse_shape("9x9x10")]
    assert all(
        fewest_clicks(dealt(shape, seed)).is_proven for shape in shapes for seed in range(50)
    )


def test_the_moves_are_the_consoles_and_a_bad_board_stops_no_other(board):
    _, path = options = board("..*.....\n*.......\n.....*..\n.*....*.\n")
    ran = call("minesweeper", "clicks", "nonsense", path, "--json")
    bad, found = map(json.loads, ran.out.splitlines())
    assert ran.status == 1 and "error" in bad and found["proven"]
    assert found["bbbv"] > found["fewest_clicks"] == len(found["moves"])
    won = play(" ".join(found["moves"]), options=options).out
    assert "WELL DONE" in won and f"Clicks: {found['fewest_clicks']} " in won


@needs_samples
def test_it_needs_no_more_clicks_than_deepchain():
    rows = [line.split() for line in (SAMPLES / "clicks.tsv").read_text().splitlines()[1:]]
    ran = call("minesweeper", "clicks", *(row[0] for row in rows), "--json")
    ours = sum(json.loads(line)["fewest_clicks"] for line in ran.out.splitlines())
    assert 2600 < ours <= sum(int(row[-1]) for row in rows)


@pytest.mark.parametrize("seed", range(40))
def test_the_way_in_sight_is_as_short_as_any_set_of_chords(seed):
    grid, random = grid_of(5, 4), Random(seed)
    cells = random.sample(list(cells_of(grid.full)), 20)
    bombs, revealed, flags = mask_of(cells[:4]), mask_of(cells[4:11]), mask_of(cells[: seed % 3])
    goal, stray = mask_of(cells[11:19]), 1 << cells[19]
    way = fewest_in_sight(position_of(grid, bombs, revealed, flags), goal, bombs)

    def clicks(chords):
        around = grid.grow(mask_of(chords))
        return len(chords) + (around & bombs & ~flags | goal & ~around).bit_count()

    usable = [one for one in cells_of(revealed) if not grid.neighbours(one) & stray]
    every = (some for size in range(8) for some in combinations(usable, size))
    assert way.total == clicks(list(cells_of(way.chords))) == min(map(clicks, every))
