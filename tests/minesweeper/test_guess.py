from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from random import Random

import pytest

from gamerack_minesweeper.board.grid import Grid, cells_of
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.scatter import scatter
from gamerack_minesweeper.solver.guessing import endgame, lookahead
from gamerack_minesweeper.solver.guessing.fifty_fifty import fifty_fifties
from gamerack_minesweeper.solver.guessing.guess import best_cell, may_be_best
from gamerack_minesweeper.solver.guessing.lookahead import Lookahead
from gamerack_minesweeper.solver.guessing.player import Player, wins
from gamerack_minesweeper.solver.odds.chances import Odds, odds
from gamerack_minesweeper.solver.odds.frontier import never_cancel
from support.hinted import hinted_games
from support.layouts import all_layouts, drawn, lattice, small_positions


def guesses(count: int, most_hidden: int) -> Iterator[Lookahead]:
    for position in small_positions(count, most_hidden):
        found = odds(position)
        if not found.safe:
            yield Lookahead(position, found, never_cancel)


def by_number(grid: Grid, layouts: Iterable[int], cell: int) -> list[tuple[int, ...]]:
    """The layouts in which `cell` is safe, grouped by the number that it shows."""
    groups = defaultdict(list)
    for layout in layouts:
        if not layout >> cell & 1:
            groups[(layout & grid.neighbours(cell)).bit_count()].append(layout)
    return [tuple(groups[number]) for number in sorted(groups)]


@cache
def most_wins(grid: Grid, layouts: tuple[int, ...], hidden: int, cell: int) -> int:
    """In how many layouts perfect play wins after revealing `cell`, by trying everything."""
    rest = hidden ^ 1 << cell
    return sum(
        1 if len(group) == 1 else max(most_wins(grid, group, rest, then) for then in cells_of(rest))
        for group in by_number(grid, layouts, cell)
    )


def best_name(position: Position) -> str:
    return position.grid.name(best_cell(position, odds(position)))


@pytest.fixture
def no_endgame(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(endgame, "MOST_LAYOUTS", 0)


def test_outcomes_equal_enumeration() -> None:
    for ahead in guesses(200, 11):
        layouts = all_layouts(ahead.position)
        for cell in cells_of(ahead.unknown):
            groups = by_number(ahead.position.grid, layouts, cell)
            assert ahead.is_dead(cell) == (len(groups) == 1)
            for group, outcome in zip(groups, ahead.outcomes(cell), strict=True):
                assert outcome.chance == len(group) / sum(map(len, groups))
                risks = {other: risk for risk, cells in outcome.risks for other in cells}
                assert set(cells_of(ahead.unknown & ~ahead.free)) - {cell} <= set(risks)
                for other, risk in risks.items():
                    assert risk == sum(layout >> other & 1 for layout in group) / len(group)


def test_a_small_endgame_is_played_perfectly() -> None:
    for ahead in guesses(300, 8):
        position = ahead.position
        layouts = tuple(all_layouts(position))
        won = {
            cell: most_wins(position.grid, layouts, position.hidden, cell)
            for cell in cells_of(position.hidden)
        }
        assert won[best_cell(position, ahead.odds)] == max(won.values())


def test_nothing_tells_the_two_layouts_of_a_fifty_fifty_apart() -> None:
    found = 0
    for ahead in guesses(400, 11):
        grid, layouts = ahead.position.grid, all_layouts(ahead.position)
        for cells, tellers, loss in fifty_fifties(ahead):
            found += 1
            swap = sum(1 << cell for cell in cells)
            twinned = [
                layout
                for layout in layouts
                if layout ^ swap in layouts
                and all(layout >> teller & 1 for teller in tellers)
                and all(
                    len(by_number(grid, (layout, layout ^ swap), cell)) == 1
                    for cell in cells_of(grid.full & ~(layout | swap))
                )
            ]
            assert len(twinned) / len(layouts) >= 2 * loss
    assert found > 50


def test_a_safe_cell_comes_first() -> None:
    position = drawn(2, "01-- 12-- ---- ----")
    assert odds(position).safe >> best_cell(position, odds(position)) & 1


@pytest.mark.usefixtures("no_endgame")
@pytest.mark.parametrize(
    ("picture", "cells"),
    [
        ("1-1000 2-3321 -3---1 ----31 ----10", "D4 E4"),
        ("01---- 02---- 02---- 02---- 01----", "A3 B3 D3 E3"),
        ("01-2-- 24---- ------ 3----- ------", "D2 E2"),
    ],
    ids=["pair", "chain", "safe or a 50/50"],
)
def test_an_unavoidable_fifty_fifty_is_taken_before_safer_cells(picture: str, cells: str) -> None:
    assert best_name(drawn(7, picture)) in cells.split()


@pytest.mark.usefixtures("no_endgame")
def test_a_cell_that_can_tell_nothing_is_passed_over() -> None:
    position = drawn(6, "1111- --1-- -323- -----")
    ahead = Lookahead(position, odds(position), never_cancel)
    best, safest = best_cell(position, ahead.odds), position.grid.parse("A5")
    assert ahead.odds.chances[safest] == min(ahead.odds.chances.values())
    assert ahead.is_dead(safest) and not ahead.is_dead(best)


def test_an_untouched_board_is_started_in_a_corner() -> None:
    assert best_name(drawn(99, ("-" * 30 + " ") * 16)) == "A1"


def test_past_the_work_limit_the_safest_cell_is_taken(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(lookahead, "LOOKAHEAD_STEPS", 0)
    position = drawn(8, "2----- ------ ------ ------ -----1")
    found = odds(position)
    assert found.chances[best_cell(position, found)] == min(found.chances.values())


def test_an_estimate_still_gives_a_guess() -> None:
    position, _ = lattice(61)
    found = odds(position)
    unsure = Odds(found.chances, 0, found.bombs, exact=False)
    assert found.chances[best_cell(position, unsure)] == min(found.chances.values())


def test_the_player_guesses_only_when_it_must_and_as_analysis_would() -> None:
    def guess(position: Position, remembered: Odds) -> int:
        assert odds(position) == remembered and not remembered.safe
        return best_cell(position, remembered)

    shape = Shape(9, 9, 12)
    games = [scatter(shape, 1, Random(seed)) for seed in range(60)]
    assert sum(wins(Player(guess), shape.grid, bombs, 0) for bombs in games) > 40


def test_the_quick_test_never_rules_out_the_best_guess():
    ruled_out = 0
    for position, given in hinted_games(Shape(9, 9, 20), range(25), flagging=False):
        if given["pattern"] == "guess":
            found = odds(position)
            assert may_be_best(position, found, position.grid.parse(given["best"]), never_cancel)
            riskiest = max(cells_of(position.hidden ^ found.bombs), key=found.chances.get)
            ruled_out += not may_be_best(position, found, riskiest, never_cancel)
    assert ruled_out > 20
