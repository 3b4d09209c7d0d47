import json
import subprocess
import sys
from hashlib import sha256
from random import Random

import pytest
from pysat import solvers

from gamerack.api import Refused
from gamerack_variants import dealing
from gamerack_variants.board import Board, parse_board
from gamerack_variants.command import as_json
from gamerack_variants.level import GRADES, parse_level
from gamerack_variants.prover import Prover
from gamerack_variants.rules import RULES
from variants.checker import check

MIXTURES = [
    *("hex+liar", "hex+lines", "hex+connected", "wrap+heavy", "wrap+no-three"),
    *("knight+quad", "cross+liar", "heavy+connected", "liar+lines", "knight+heavy+lines"),
]


def dealt(level, seed=1):
    return as_json(dealing.deal(parse_level(level), Random(seed), lambda: None))


def run(*words):
    command = [sys.executable, "-m", "gamerack", *words]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("rules", [*RULES, *MIXTURES])
@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 20), marks=pytest.mark.long)])
def test_the_independent_checker_confirms_the_numbers_the_steps_and_the_grade(rules, seeds):
    for seed in seeds:
        grade = "hard" if seed % 6 == 2 else ("easy", "medium")[seed % 2]
        size = "5x5" if grade == "hard" else ("5x5", "6x5", "4x6", "6x6")[seed % 4]
        check(dealt(f"{rules} {size} {grade}", seed))


def test_the_checker_finds_a_wrong_number_a_weak_step_and_a_wrong_grade():
    deal = dealt("hex+liar 5x5 medium")
    check(deal)
    cell, step = deal["open"][0], deal["steps"][0]
    for wrong, why in (
        ({"numbers": deal["numbers"] | {cell: deal["numbers"][cell] + 1}}, "untrue"),
        ({"steps": [step | {"clues": step["clues"][1:]}, *deal["steps"][1:]]}, "unproven"),
        ({"grade": "hard"}, "easier"),
    ):
        with pytest.raises(AssertionError, match=why):
            check(deal | wrong)


@pytest.mark.parametrize("key", RULES)
def test_each_worked_board_is_easy_and_needs_its_rule(key):
    check(as_json(parse_board(parse_level(f"{key} 4x4 easy"), RULES[key].example)))


@pytest.mark.parametrize("solver", ["Minicard", "Gluecard4"])
def test_a_seed_deals_the_same_boards_whatever_the_solver(monkeypatch, solver):
    monkeypatch.setattr(solvers, "Minicard", getattr(solvers, solver))
    deals = [dealt(f"{rules} 6x6 medium") for rules in RULES] + [dealt("hex+liar 6x6 hard")]
    assert sha256(json.dumps(deals).encode()).hexdigest()[:16] == "7a693aaa5bec69c8"


@pytest.mark.parametrize("grade", GRADES)
def test_few_cells_start_open(grade):
    deal = dealt(f"cross 8x8 {grade}")
    assert len(deal["open"]) <= 0.28 * (64 - len(deal["bombs"]))


def test_a_deal_that_finds_no_board_says_so(monkeypatch):
    monkeypatch.setattr(dealing, "_TRIES", 1)
    with pytest.raises(Refused, match="No board was found for Knight, 4x4, Hard"):
        dealt("knight 4x4 hard")


def test_the_command_prints_a_line_for_each_board(tmp_path):
    words = "variants", "deal", "liar+hex", "6x5", "--count", "2", "--json", "--seed", "3"
    first, second = map(json.loads, run(*words, "--data-dir", tmp_path).stdout.splitlines())
    assert first == json.loads(json.dumps(dealt("hex+liar 6x5 medium", 3))) != second
    assert first["rules"] == ["hex", "liar"]


@pytest.mark.parametrize(
    ("level", "reason"),
    [
        ("hex+quad", "hexagons make no 2x2 squares"),
        ("hex+knight", "rules of one kind"),
        ("liar+heavy", "rules of one kind"),
        ("queen", 'There is no rule "queen"'),
        ("hex 3x8", "sides from 4 to 10"),
        ("hex 11x4", "sides from 4 to 10"),
    ],
)
def test_a_level_that_makes_no_sense_is_refused_with_the_reason(level, reason):
    with pytest.raises(Refused, match=reason):
        parse_level(level)


def test_the_bomb_total_is_reasoned_from_in_few_steps():
    steps = iter(range(20))  # the next one raises
    board = Board(parse_level("quad 10x10 hard"), (1 << 24) - 1, {}, 0)
    total = 1 << max(board.clues)
    assert Prover(board, lambda: next(steps)).layout(0, 0, total) is None  # 25 squares lie apart
