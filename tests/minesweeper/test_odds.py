from random import Random

import pytest

from gamerack_minesweeper.board.grid import cells_of, grid_of, mask_of
from gamerack_minesweeper.board.position import Position, position_of
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.scatter import scatter
from gamerack_minesweeper.solver.odds import layouts
from gamerack_minesweeper.solver.odds.chances import ImpossibleError, odds
from support.layouts import all_layouts, drawn, lattice, small_positions


def assert_matches_enumeration(position: Position) -> None:
    fitting = all_layouts(position)
    if not fitting:
        with pytest.raises(ImpossibleError, match=r"[A-Z][0-9]"):
            odds(position)
        return
    shares = {
        cell: sum(layout >> cell & 1 for layout in fitting) / len(fitting)
        for cell in cells_of(position.hidden)
    }
    found = odds(position)
    assert found.exact
    assert found.chances == shares
    assert found.safe == mask_of(cell for cell in shares if shares[cell] == 0)
    assert found.bombs == mask_of(cell for cell in shares if shares[cell] == 1)


def test_odds_equal_enumeration() -> None:
    for position in small_positions(600):
        assert_matches_enumeration(position)


def test_a_changed_number_or_total_is_impossible_exactly_when_no_layout_fits() -> None:
    random = Random(1)
    for position in small_positions(300):
        ones, twos, fours, eights = position.numbers
        changed = mask_of(cell for cell in cells_of(position.revealed) if random.random() < 0.2)
        assert_matches_enumeration(position._replace(numbers=(ones ^ changed, twos, fours, eights)))
        assert_matches_enumeration(position._replace(bomb_total=int(random.random() * 8)))


def test_flags_are_not_evidence() -> None:
    assert odds(drawn(1, "1@ --")) == odds(drawn(1, "1- --"))


def test_a_known_bomb_is_evidence() -> None:
    position = drawn(1, "1- --")
    found = odds(position, known_bombs=1 << position.grid.parse("A2"))
    assert list(found.chances.values()) == [1, 0, 0]


@pytest.mark.parametrize(
    ("total", "picture", "message"),
    [
        (3, "4- --", "the 4 at A1 would touch too few bombs"),
        (2, "0- 2-", "the 0 at A1 would touch too many bombs"),
        (4, "---- -15- ----", "the (1 at B2|5 at B3) contradicts"),
        (1, "1---1 -----", "the bomb total is 1, but the cells from A1 on need at least 2"),
        (5, "1-- ---", "the bomb total is 5, but the cells from A1 on leave room for at most 3"),
    ],
)
def test_an_impossible_position_names_a_cell(total: int, picture: str, message: str) -> None:
    with pytest.raises(ImpossibleError, match=message):
        odds(drawn(total, picture))


def test_the_largest_board_is_exact() -> None:
    shape = Shape(255, 255, 13000)
    bombs = scatter(shape, shape.grid.full & (1 << 255) - 1 & int("001" * 85, 2), Random(0))
    found = odds(position_of(shape.grid, bombs, int("001" * 85, 2)))
    assert found.exact
    assert sum(found.chances.values()) == pytest.approx(13000)


def test_a_chain_of_deductions_is_followed_to_its_end() -> None:
    grid = grid_of(255, 2)
    bombs = mask_of(grid.cell(1, column) for column in range(2, 255, 3))
    found = odds(position_of(grid, bombs, (1 << 255) - 1))
    assert (found.exact, found.bombs) == (True, bombs)


def test_a_tangled_position_gets_a_sound_estimate() -> None:
    position, bombs = lattice(61)
    found = odds(position)
    assert not found.exact
    assert found.safe and not found.safe & bombs and not found.bombs & ~bombs
    assert list(found.chances) == list(cells_of(position.hidden))
    assert sum(found.chances.values()) == pytest.approx(position.bomb_total, rel=0.02)


def test_an_estimate_is_certain_only_of_what_is_proven(monkeypatch: pytest.MonkeyPatch) -> None:
    exact = [(position, odds(position)) for position in small_positions(300)]
    monkeypatch.setattr(layouts, "SWEEP_STEPS", 12)
    for position, truth in exact:
        found = odds(position)
        assert not found.safe & ~truth.safe and not found.bombs & ~truth.bombs
        certain = mask_of(cell for cell, chance in found.chances.items() if not 0 < chance < 1)
        assert certain == found.safe | found.bombs


def test_check_cancels() -> None:
    calls = iter(range(500))

    def check() -> None:
        if next(calls, None) is None:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        odds(lattice(61)[0], check)


def field_of_numbers(width, height, bombs):
    """A number on every other cell of every other row, each half of its neighbours."""
    edge = "H".join(["2", *"3" * (width // 2 - 1), "2"])
    middle = "H".join(["3", *"4" * (width // 2 - 1), "3"])
    rows = f" {'H' * width} ".join([edge, *[middle] * (height // 2 - 1), edge])
    return drawn(bombs, rows.replace("H", "-"))


@pytest.mark.parametrize(("width", "height", "cell"), [(15, 11, "J14"), (11, 15, "N10")])
def test_a_wide_and_shallow_field_of_numbers_is_exact(width, height, cell):
    position = field_of_numbers(width, height, 65)
    found = odds(position)
    assert found.exact and found.chances[position.grid.parse(cell)] == 0.569248942195772


def test_wide_regions_are_counted_as_thin_ones_are(monkeypatch):
    positions = list(small_positions(300))
    expected = [odds(position) for position in positions]
    monkeypatch.setattr(layouts, "is_wide", lambda _: True)
    assert [odds(position) for position in positions] == expected
