"""A position from outside a game has no odds until some layout is known to fit it."""

import json
from pathlib import Path
from random import Random

import pytest

from gamerack_minesweeper.board.grid import cells_of, mask_of
from gamerack_minesweeper.board.position import position_of
from gamerack_minesweeper.board.reading import Reading
from gamerack_minesweeper.coach.analysis.findings import findings_of
from gamerack_minesweeper.solver.odds import chances, fitting, layouts
from gamerack_minesweeper.solver.odds.chances import ImpossibleError, odds, odds_if_possible
from gamerack_minesweeper.solver.odds.frontier import frontier_of, never_cancel
from support.command import call, play
from support.layouts import all_layouts, drawn, lattice, small_positions

TOO_FEW = Path(__file__).with_name("inputs") / "too-few-bombs.mine"


def analyzed(total):
    ran = call("minesweeper", "analyze", TOO_FEW, "--json", "--hint", "--bombs", total)
    return json.loads(ran.out)


@pytest.mark.parametrize("total", [686, 1600])
def test_too_few_bombs_or_too_many_get_no_odds_and_no_guess(total):
    found = analyzed(total)
    assert (found["probabilities"], found["best"], found["exact"]) == (None, None, False)


@pytest.mark.parametrize("total", [950, 1100])
def test_the_same_numbers_get_an_estimate_with_a_total_that_fits(total):
    found = analyzed(total)
    assert found["probabilities"] and not found["exact"]


def test_the_command_and_the_analysis_board_say_why_there_are_none():
    for ran in (call("minesweeper", "analyze", TOO_FEW), play(f"analyze {TOO_FEW}")):
        assert "There are no odds" in ran.out and "%" not in ran.out


def test_a_games_odds_search_for_nothing(monkeypatch):
    monkeypatch.delattr(chances, "layout_fits")
    assert not odds(lattice(61)[0]).exact


def test_the_bombs_that_are_found_fit():
    position, _ = lattice(61)
    frontier = frontier_of(position, 0, never_cancel)
    boxes = [box for region in frontier.regions for box in region]
    total = position.bomb_total - frontier.bombs.bit_count()
    bombs = mask_of(fitting.bombs_for(boxes, frontier.needs, [total], never_cancel))
    assert position_of(position.grid, bombs | frontier.bombs, position.revealed) == position


@pytest.mark.parametrize("steps", [0, 12, layouts.SWEEP_STEPS])
def test_there_is_an_estimate_exactly_when_a_layout_fits(monkeypatch, steps):
    monkeypatch.setattr(layouts, "SWEEP_STEPS", steps)
    monkeypatch.setattr(chances, "MOST_SPREAD", 0)
    monkeypatch.setattr(fitting, "_FLIPS", 1500)
    random = Random(1)
    for true in small_positions(200):
        ones, *others = true.numbers
        changed = mask_of(cell for cell in cells_of(true.revealed) if random.random() < 0.2)
        renumbered = true._replace(numbers=(ones ^ changed, *others))
        for position in (true, renumbered, true._replace(bomb_total=int(random.random() * 8))):
            try:
                found = odds_if_possible(position, never_cancel)
            except ImpossibleError:
                found = None
            assert bool(found) == bool(all_layouts(position))


def test_a_contradiction_that_only_the_second_count_reaches_is_named(monkeypatch):
    monkeypatch.setattr(layouts, "SWEEP_STEPS", 0)
    monkeypatch.setattr(fitting, "_FLIPS", 0)
    monkeypatch.setattr("gamerack_minesweeper.coach.puzzles.depths.Budget", ample)
    with pytest.raises(ImpossibleError, match="contradicts"):
        findings_of(Reading(drawn(5, "---- -15- ----")))


def ample(_, check):
    return layouts.Budget(10_000, check)
