import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from gamerack_minesweeper.board.grid import cells_of, grid_of, mask_of
from gamerack_minesweeper.board.position import Position, position_of
from gamerack_minesweeper.board.shape import Shape, parse_shape
from gamerack_minesweeper.dealing.no_guess import deal_no_guess
from gamerack_minesweeper.dealing.scatter import scatter
from gamerack_minesweeper.solver.explaining import groups
from gamerack_minesweeper.solver.explaining.hints import Hint, HintKind, hint
from gamerack_minesweeper.solver.odds import layouts
from support.hinted import follow_hints, hinted_games, proven_by
from support.layouts import drawn, lattice, small_positions


def assert_proven(position: Position, given: Hint) -> None:
    """The numbers and flags that the hint names prove its claim, and the flags are provable."""
    safe, bombs = proven_by(position, given.evidence, given.premises, given.uses_total)
    assert given.target
    assert not given.target & ~(bombs if given.kind is HintKind.BOMB else safe)
    assert not given.premises & ~position.flags
    named = mask_of(map(position.grid.parse, re.findall(r"\b[A-Z]+[0-9]+", given.text)))
    for part in given.target, given.evidence, 0 if given.uses_total else given.premises:
        assert part & named == part or part.bit_count() > 8


def with_random_flags(count: int) -> list[Position]:
    random = Random(0)
    return [
        position._replace(
            flags=mask_of(c for c in cells_of(position.hidden) if random.random() < 0.3)
        )
        for position in small_positions(count)
        if position.revealed
    ]


@pytest.mark.parametrize(
    ("total", "picture", "text"),
    [
        (2, "-1-- 11--", "A1 is a bomb: the 1 at B1 touches no other hidden cell."),
        (2, "@1-- 11--", "A3 and B3 are safe: the 1 at A2 already touches a bomb, at A1."),
        (1, "--0 110 000", "A2 is safe: A3 is blank, so it touches no bomb."),
    ],
)
def test_one_number_is_explained(total: int, picture: str, text: str) -> None:
    assert hint(drawn(total, picture)).text == text


def test_two_numbers_are_explained() -> None:
    assert hint(drawn(3, "----- ----- 111--")).text == (
        "B3 is safe: the 1 at C1 needs 1 bomb in B1 or B2, which is all that the 1 at C2 needs."
    )
    assert hint(drawn(4, "----- ----- 122--")).text == (
        "B3 is a bomb: the 2 at C2 needs 2 bombs, but the 1 at C1 allows only 1 in B1 or B2."
    )


def test_the_bomb_total_is_explained() -> None:
    assert hint(drawn(1, "1-- ---")).text == (
        "A3 and B3 are safe: the board has 1 bomb; the 1 at A1 needs it."
    )
    assert hint(drawn(3, "3@-- @@--")).text == (
        "A3, A4, B3 and B4 are safe: all of the board's 3 bombs are accounted for."
    )


def test_a_long_list_of_cells_is_cut_short() -> None:
    grid = grid_of(255, 255)
    given = hint(position_of(grid, 0b10, revealed=1))
    assert given.text.startswith(f"A3 and {grid.area - 5} other cells are safe: ")
    assert given.target.bit_count() == grid.area - 4


def test_an_unflagged_bomb_is_taught_before_the_cell_that_it_clears() -> None:
    picture = "-1-- 11--"
    assert hint(drawn(2, picture)).kind is HintKind.BOMB
    assert hint(drawn(2, picture.replace("-", "@", 1))).kind is HintKind.SAFE


def test_a_wrong_flag_comes_before_a_simpler_hint() -> None:
    given = hint(drawn(4, "-------- --@----- 111----0"))
    assert given.kind is HintKind.WRONG_FLAG
    assert given.text.startswith("The flag on B3 is wrong: the 1 at C1 needs")


def test_an_unproven_flag_is_no_premise() -> None:
    given = hint(drawn(2, "1@-- ----"))
    assert given.kind is HintKind.GUESS
    assert re.fullmatch(r"Nothing is certain\. The best guess is .., where .* is 25%\.", given.text)


def test_hints_agree_with_the_checker_whatever_the_flags() -> None:
    kinds: Counter[HintKind] = Counter()
    for position in with_random_flags(800):
        given = hint(position)
        kinds[given.kind] += 1
        safe, bombs = proven_by(position, position.revealed, 0, with_total=True)
        assert (given.kind is HintKind.GUESS) == (not safe and not bombs & ~position.flags)
        if given.kind is not HintKind.GUESS:
            assert_proven(position, given)
            assert not given.premises & ~bombs
        if safe & position.flags:
            assert "wrong" in given.text
    assert set(kinds) == set(HintKind)


def test_no_fewer_numbers_would_prove_anything() -> None:
    sizes = set()
    for position, given in hinted_games(Shape(6, 6, 9), games=40):
        if given.kind is HintKind.GUESS:
            continue
        assert_proven(position, given)
        size = given.evidence.bit_count() + given.uses_total
        if not 1 < size <= 4:
            continue
        sizes.add(size)
        frontier = position.revealed & position.grid.grow(position.hidden & ~position.flags)
        for fewer in combinations(cells_of(frontier), size - 1):
            assert proven_by(position, mask_of(fewer), position.flags, with_total=False) == (0, 0)
    assert sizes == {2, 3, 4}


@pytest.mark.parametrize("limits", [["_SEARCH_STEPS"], ["_SEARCH_STEPS", "_TRIM_STEPS"]])
def test_a_group_still_proves_its_claim_past_the_work_limits(
    limits: list[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    for limit in limits:
        monkeypatch.setattr(groups, limit, 0)
    for position, given in hinted_games(Shape(6, 6, 9), games=30):
        if given.evidence.bit_count() > 2 or given.uses_total:
            assert_proven(position, given)


@pytest.mark.parametrize(("size", "games"), [("8x8x14", 12), ("9x9x30", 3), ("expert", 1)])
def test_hints_alone_clear_a_no_guess_board_strewn_with_flags(size: str, games: int) -> None:
    shape = parse_shape(size)
    for seed in range(games):
        random = Random(seed)
        bombs = deal_no_guess(shape, shape.grid.centre, random)
        for position, given in follow_hints(shape.grid, bombs, flags=scatter(shape, 0, random)):
            assert given.kind is not HintKind.GUESS
            assert_proven(position, given)


def test_a_position_too_hard_to_count_still_gets_a_hint(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(layouts, "SWEEP_STEPS", 0)
    assert hint(drawn(3, "----- ----- 111--")).text.startswith("B3 is safe")
    assert re.match(r"Nothing certain was found\..* about ", hint(drawn(2, "1--- ----")).text)


def test_a_hint_can_be_cancelled() -> None:
    def cancel() -> None:
        raise InterruptedError

    with pytest.raises(InterruptedError):
        hint(lattice(31)[0], cancel)
