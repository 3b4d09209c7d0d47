"""Positions with no bomb total, and with sides past which the board goes on."""

import json
from itertools import product
from random import Random

import pytest

from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.board.reading import Side
from gamerack_minesweeper.coach.analysis.findings import findings_of, hint_of
from gamerack_minesweeper.formats.positions import parse_seen
from gamerack_minesweeper.rules.editor import marks_of
from support.command import call, play
from support.photos import HalfPlayed

ONES = "HHHHHH\n111111\n"


@pytest.fixture
def analyze(tmp_path):
    def run(text, *options):
        (path := tmp_path / "grid.txt").write_text(text, "utf-8")
        return call("minesweeper", "analyze", path, *options)

    return run


def test_a_wall_proves_what_an_open_side_does_not(analyze):
    walled = json.loads(analyze(ONES, "--json").out)
    assert walled["safe"] == ["A1", "A3", "A4", "A6"] and walled["bombs"] == ["A2", "A5"]
    assert walled["probabilities"] is None and walled["best"] is None
    assert walled["walls"] == ["left", "top", "right", "bottom"]
    cropped = json.loads(analyze(ONES, "--json", "--open", "left,right").out)
    assert cropped["safe"] == [] and cropped["walls"] == ["top", "bottom"]
    assert json.loads(analyze(ONES, "--json", "--open", "right").out)["safe"] == ["A3", "A6"]


def test_the_answer_always_names_its_walls(analyze):
    assert "All four sides are taken for walls." in analyze("3x2x1\n1HH\nHHH\n").out
    assert "Taken for walls: right and bottom." in analyze(ONES, "--open", "top,left").out
    assert "No side is taken for a wall" in analyze(ONES, "--open", "all").out


def test_a_total_gives_odds_only_between_four_walls(analyze):
    assert json.loads(analyze(ONES, "--json", "--bombs", "2").out)["probabilities"]["A2"] == 1
    cropped = json.loads(analyze(ONES, "--json", "--bombs", "99", "--open", "top").out)
    assert cropped["probabilities"] is None and cropped["safe"]
    assert "takes 1 to 11 bombs, not 99" in analyze(ONES, "--bombs", "99").err


def test_a_proof_can_pass_through_cells_beyond_the_crop(analyze):
    said = analyze("2HH\nHHH\n", "--hint", "--open", "all").out
    assert "Hint: the numbers alone prove no cell safe." in said
    said = analyze("H41H\nHHHH\n", "--hint", "--open", "top").out
    assert "the cell above A" in said


@pytest.mark.parametrize("seed", range(25))
def test_what_is_proven_in_a_crop_is_true_of_the_whole_board(seed):
    game, random = HalfPlayed(seed), Random(seed)
    proven = 0
    for top, left in product((0, 3, 6), (0, 4, 9)):
        rows = [row[left : left + 7] for row in game.rows[top : top + 6]]
        cut = {Side.LEFT: left, Side.TOP: top, Side.RIGHT: left < 9, Side.BOTTOM: top < 6}
        sides = frozenset(side for side in Side if cut[side] or random.random() < 0.2)
        seen = parse_seen("\n".join(["7x6", *rows]))._replace(open=sides)
        findings = findings_of(seen)
        for cells, are_bombs in ((findings.safe, 0), (findings.bombs, 1)):
            for row, column in map(seen.grid.row_column, cells_of(cells)):
                assert (
                    game.board.bombs >> game.board.grid.cell(top + row, left + column) & 1
                    == are_bombs
                )
                proven += 1
        if found := hint_of(findings):
            assert found.reply.overlay.safe <= set(cells_of(findings.safe))
    assert proven


@pytest.mark.parametrize(
    "typed",
    [
        "HHF\n121\n000",
        "3x3\nHHF\n121\n000\n",
        "3 x 3 x ?\nH H F\n1 2 1\n0 0 0",
        "Is there a safe move here?\n\n- - @\n1 2 1\n. . .\n\nThanks!",
        "# from a forum\n##F\n121\n___",
        "? ? f\n1 2 1\n0 0 0",
        "   1  2  3\nA: -  -  @\nB: 1  2  1\nC: 0  0  0\n-----------",
        "```\n|H|H|F|\n|1|2|1|\n|0|0|0|\n```",
        '"H","H","F"\n1,2,1\n0,0,0',
        "🟦🟦🚩\n1️⃣2️⃣1️⃣\n⬜⬜⬜",
        ":blue_square::blue_square::triangular_flag_on_post:\n:one::two::one:\n:zero::zero::zero:",
    ],
)
def test_a_grid_is_read_as_people_type_it(typed):
    seen = parse_seen(typed)
    assert marks_of(seen) == ["HHF", "121", "000"] and seen.position.bomb_total == 0


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("HHHH\n111\n", "line 2: row B has 3 cells, not 4"),
        ("HHHH\n1191\n", 'line 2: B3 is "9"'),
        ("4x3\nHHHH\n1111\n", "says 4x3, but the grid is 4x2"),
        ("H1\n" * 300, "sides must be from 2 to 255"),
    ],
)
def test_a_faulty_grid_is_refused_with_its_cause(analyze, typed, cause):
    ran = analyze(typed)
    assert ran.status == 1 and cause in ran.err


def test_the_analysis_board_switches_sides_and_shares_a_bare_grid():
    ran = play("analyze HHHHHH 111111", "open=left, right", "id", "undo")
    first, second, third = (part for part in ran.out.split("7)Prefs\n")[2:])
    assert "A3 is safe" in first and "All four sides are taken for walls." in third
    assert "prove no cell safe" in second and "Taken for walls: top and bottom." in second
    assert "6x2x?\nHHHHHH\n111111" in second
    assert "prove no cell safe" in play("analyze HHHHHH 111111 open=all").out
    assert "some of left, top, right and bottom" in play("analyze new", "open=up").out
