"""The bit tricks, against plain loops."""

import pytest
from hypothesis import given, strategies as st

from gamerack_minesweeper.board.grid import (
    cells_of,
    count_at,
    grid_of,
    mask_of,
    row_name,
    row_number,
)


@st.composite
def masks(draw):
    grid = grid_of(draw(st.integers(2, 14)), draw(st.integers(2, 14)))
    random = draw(st.randoms(use_true_random=True))
    density = draw(st.sampled_from([0.1, 0.4, 0.7, 0.95]))
    everywhere = [grid.cell(r, c) for r in range(grid.height) for c in range(grid.width)]
    return grid, everywhere, {cell for cell in everywhere if random.random() < density}


def around(grid, cell):
    row, column = grid.row_column(cell)
    return {
        grid.cell(r, c)
        for r in range(max(row - 1, 0), min(row + 2, grid.height))
        for c in range(max(column - 1, 0), min(column + 2, grid.width))
    } - {cell}


@given(masks())
def test_counts_and_neighbours_match_a_loop(drawn):
    grid, everywhere, cells = drawn
    counts = grid.counts(mask_of(cells))
    for cell in everywhere:
        assert count_at(counts, cell) == len(around(grid, cell) & cells)
        assert set(cells_of(grid.neighbours(cell))) == around(grid, cell)


@given(masks())
def test_connected_matches_a_walk(drawn):
    grid, _, cells = drawn
    seeds = sorted(cells)[len(cells) // 2 :][:1]
    reached, waiting = set(seeds), list(seeds)
    while waiting:
        found = around(grid, waiting.pop()) & cells - reached
        reached |= found
        waiting += found
    assert grid.connected(mask_of(seeds), mask_of(cells)) == mask_of(reached)


@given(masks())
def test_masks_survive_every_spelling(drawn):
    grid, _, cells = drawn
    mask = mask_of(cells)
    assert list(cells_of(mask)) == sorted(cells)
    assert grid.from_rows(grid.rows(mask)) == mask
    assert {grid.parse(grid.name(cell).lower()) for cell in cells} == cells


@pytest.mark.parametrize(("row", "name"), [(0, "A"), (25, "Z"), (26, "AA"), (254, "IU")])
def test_rows_after_z_take_two_letters(row, name):
    assert (row_name(row), row_number(name)) == (name, row)
