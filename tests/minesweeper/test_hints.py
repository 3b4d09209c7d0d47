"""Hints: what they say, and that every step of theirs is true."""

import re
from collections import Counter
from random import Random

import pytest

from gamerack_minesweeper.board.grid import cells_of, grid_of, mask_of
from gamerack_minesweeper.board.position import position_of
from gamerack_minesweeper.board.shape import Shape, parse_shape
from gamerack_minesweeper.dealing.no_guess import deal_no_guess
from gamerack_minesweeper.dealing.scatter import scatter
from gamerack_minesweeper.solver.explaining import chains, groups, proofs
from gamerack_minesweeper.solver.explaining.hints import hint
from gamerack_minesweeper.solver.explaining.steps import Pattern
from gamerack_minesweeper.solver.odds import layouts
from support.hinted import check_steps, follow_hints, hinted_games, sight_of, told
from support.layouts import drawn, lattice, small_positions


def said(total, picture, near=None):
    given = told(drawn(total, picture), near)
    return [given["text"], *(step["text"] for step in given["steps"])]


def test_a_hint_proves_a_bomb_on_its_way_to_a_cell_to_reveal():
    assert said(2, "-1-- 11--") == [
        "A3 and B3 are safe.",
        "The 1 at B1 has just 1 hidden cell for its bomb. So A1 is a bomb.",
        "The 1 at A2 already touches its bomb, at A1. So A3 and B3 are safe.",
    ]


def test_a_flag_that_is_provably_right_needs_no_proof():
    assert said(2, "@1-- 11--")[1:] == [
        "The 1 at A2 already touches its bomb, at A1. So A3 and B3 are safe."
    ]


def test_an_unproven_flag_is_no_premise():
    [text] = said(2, "1@-- ----")
    assert re.match(
        r"No cell is certainly safe\. The best guess is .., with a 25% chance of a bomb", text
    )


def test_a_wrong_flag_comes_before_a_simpler_hint():
    assert said(4, "-------- --@----- 111----0")[0].startswith("B3 is safe, so its flag is wrong.")


def test_the_bomb_total_is_counted_out():
    assert said(1, "1-- ---")[1:] == [
        "Count the bombs: the board has 1 still to find.",
        "The 1 at A1 needs 1 of them, in A2, B1 or B2. That leaves none.",
        "No bomb is left for any other cell. So A3 and B3 are safe.",
    ]
    assert said(3, "3@-- @@--")[1].startswith("Every bomb on the board has been found. So A3, ")


def test_a_long_list_of_cells_is_cut_short():
    grid = grid_of(255, 255)
    given = told(position_of(grid, 0b10, revealed=1))
    assert given["text"].startswith(f"A3 and {grid.area - 5} other cells are safe. It comes from")
    assert len(given["safe"]) == grid.area - 4


@pytest.mark.parametrize(("near", "safe"), [("A1", "A3"), ("B9", "A7")])
def test_of_two_hints_as_simple_the_one_near_the_last_move_is_given(near, safe):
    assert said(3, "@1-----1@ 11-----11", near)[0].startswith(safe)


def test_a_simpler_hint_comes_before_a_nearer_one():
    assert told(drawn(4, "-------1@ -------11 111------"), "C1")["pattern"] == "satisfied"


def test_advice_says_that_a_fifty_fifty_cannot_wait():
    [text] = said(9, "--@----- 14@----- 03@----- 02@-----")
    assert "50% chance of a bomb. This 50/50 can never be resolved, so take it now." in text


def test_advice_says_why_whenever_it_is_not_the_safest_cell():
    reasons = set()
    for position, given in hinted_games(Shape(9, 9, 20), range(40), flagging=False):
        if given["pattern"] == "guess":
            advice = hint(position)
            why = given["text"].partition("of a bomb. ")[2]
            assert why or advice.risk < advice.lowest_risk + 0.01
            reasons.add(re.sub(r"\d+%", "", why))
    assert len(reasons) >= 5


@pytest.mark.parametrize("flagging", [False, True])
def test_the_checker_confirms_every_step_of_a_hundred_whole_games(flagging):
    patterns = Counter()
    for shape, games in (("6x6x9", 45), ("9x9x20", 48), ("intermediate", 5), ("expert", 2)):
        for position, given in hinted_games(parse_shape(shape), range(games), flagging):
            check_steps(position, given)
            patterns[given["pattern"]] += 1
    assert set(patterns) == {*Pattern, "guess"} - {"full"}


def test_a_hint_has_a_safe_cell_whenever_there_is_one_whatever_the_flags():
    random, sentences = Random(0), set()
    for position in small_positions(800):
        flags = mask_of(cell for cell in cells_of(position.hidden) if random.random() < 0.3)
        position = position._replace(flags=flags)
        given, (sight, flagged) = told(position), sight_of(position)
        safe = {cell for cell, is_bomb in sight.certain().items() if not is_bomb}
        check_steps(position, given)
        assert bool(given["safe"]) == bool(safe) == (given["pattern"] != "guess")
        assert ("wrong" in given["text"]) == bool(safe & flagged)
        sentences |= {step["text"].split()[0] for step in given["steps"]}
    assert {"Start", "Count", "Suppose"} <= sentences


def test_the_pattern_is_that_of_the_hardest_step_and_nothing_simpler_would_do():
    for position, given in hinted_games(Shape(6, 6, 9), range(60), flagging=True):
        widest = max(
            (len(step["numbers"]) for step in given["steps"] if step["safe"] or step["bombs"]),
            default=0,
        )
        if given["pattern"] == "satisfied":
            assert all(len(step["numbers"]) == 1 or not step["safe"] for step in given["steps"])
        if given["pattern"] == "chain":
            assert widest >= 3 and not sight_of(position)[0].safe_by_pairs()


@pytest.mark.parametrize(
    "limits",
    [
        [(chains, "_MOST_LINKS")],
        [(chains, "_MOST_LINKS"), (groups, "_SEARCH_STEPS")],
        [
            (chains, "_MOST_LINKS"),
            (groups, "_SEARCH_STEPS"),
            (groups, "_TRIM_STEPS"),
            (proofs, "_STEPS"),
        ],
    ],
)
def test_a_proof_still_holds_past_the_work_limits(limits, monkeypatch):
    for module, limit in limits:
        monkeypatch.setattr(module, limit, 0)
    hard = 0
    for position, given in hinted_games(Shape(6, 6, 9), range(60), flagging=True):
        if given["pattern"] in ("chain", "count"):
            check_steps(position, given)
            hard += 1
    assert hard > 10


@pytest.mark.parametrize(("size", "games"), [("8x8x14", 12), ("9x9x30", 3), ("expert", 1)])
def test_hints_alone_clear_a_no_guess_board_strewn_with_flags(size, games):
    shape = parse_shape(size)
    for seed in range(games):
        random = Random(seed)
        bombs = deal_no_guess(shape, shape.grid.centre, random)
        strewn = scatter(shape, 0, random)
        assert all(given["safe"] for _, given in follow_hints(shape.grid, bombs, False, strewn))


def test_a_position_too_hard_to_count_still_gets_a_hint(monkeypatch):
    monkeypatch.setattr(layouts, "SWEEP_STEPS", 0)
    assert said(3, "----- ----- 111--")[0].startswith("B3 is safe")
    assert re.match(r"No safe cell was found\..* about ", said(2, "1--- ----")[0])


def test_a_hint_can_be_cancelled():
    def cancel():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        hint(lattice(31)[0], check=cancel)
