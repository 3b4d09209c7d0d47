"""Each pattern is named however it is turned, mirrored or reduced, and a near miss is not."""

import pytest

from gamerack_minesweeper.board.grid import grid_of
from gamerack_minesweeper.board.position import position_of
from gamerack_minesweeper.coach.overlays import Sketch
from gamerack_minesweeper.coach.pattern_words import lesson
from gamerack_minesweeper.coach.sketches import pages
from gamerack_minesweeper.solver.explaining.hints import hint
from gamerack_minesweeper.solver.explaining.steps import Pattern
from support.hinted import check_steps, told

# o is revealed, . hidden and safe, * a hidden bomb, and @ a flagged one.
PATTERNS = {
    "satisfied": ("@o.. oo*.", ".o.. *..*"),
    "1-1": ("oo... *...*", ".oo.. .*..*"),
    "1-2": (".ooo. .*.**", ".ooo. **.**"),
    "1-2-1": (".ooo. .*.*.", ".oo.o. .*.*.."),
    "1-2-2-1": (".oooo. ..**..", ".oooo. ..**.*"),
    "chain": (".o.o.. o**... ..*.*.", ".o.o.. .**... ..*.*."),
    "count": ("o.... *....", "o.... *...*"),
}


def orientations(rows):
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        yield rows
        yield rows[::-1]


def position(rows):
    grid = grid_of(len(rows[0]), len(rows))

    def marked(marks):
        return grid.from_rows("".join("01"[mark in marks] for mark in row) for row in rows)

    return position_of(grid, marked("*@"), marked("o"), marked("@"))


def with_field(picture, pattern):
    """Rows that no number touches, with bombs enough to keep the total out of it."""
    rows = picture.split()
    field = [("*." * 9)[: len(rows[0])]] * 3
    return rows if pattern == "count" else [*rows, "." * len(rows[0]), *field]


def reduced(rows, bomb):
    """Under a row of known bombs, which raises each number and leaves its need."""
    return ["o" * len(rows[0]), bomb * len(rows[0]), *rows]


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("bomb", ["", "@", "*"], ids=["plain", "flagged", "unflagged"])
def test_a_pattern_is_named_in_all_eight_orientations_and_a_near_miss_is_not(pattern, bomb):
    for picture, is_it in zip(PATTERNS[pattern], (True, False), strict=True):
        rows = with_field(picture, pattern)
        for turned in orientations(reduced(rows, bomb) if bomb else rows):
            given = told(position(turned))
            check_steps(position(turned), given)
            assert (given["pattern"] == pattern) == is_it, turned


@pytest.mark.parametrize(("picture", "is_full"), [("oo.. *o*.", True), (".o.. *o*.", False)])
def test_a_full_number_is_the_first_step_of_a_proof(picture, is_full):
    for turned in orientations(with_field(picture, "full")):
        found = hint(position(turned))
        steps = found.explanation.steps if hasattr(found, "explanation") else []
        assert any(step.pattern is Pattern.FULL for step in steps) == is_full


def test_a_reduced_pattern_says_what_it_really_is():
    given = told(position(reduced(with_field(PATTERNS["1-2"][0], "1-2"), "@")))
    assert given["text"].endswith(
        "It works like a 1-2: the greater number needs every cell that it does not share."
    )
    wall = told(position(reduced(with_field(PATTERNS["1-2-1"][0], "1-2-1"), "@")))
    assert wall["text"].endswith("It is a 1-2-1, once the known bombs are taken away.")
    assert given["steps"][0]["text"] == (
        "The 4-5 at C2 and C3 is really a 1-2, once the bombs at B1, B2, B3 and B4 are counted."
    )
    assert given["steps"][1]["shared"] == ["D2", "D3"]


def test_a_small_figure_is_explained_once_where_a_proof_first_draws_it():
    explained = 0
    for pattern, pictures in PATTERNS.items():
        board = position(reduced(with_field(pictures[0], pattern), "*"))
        steps = pages(board.grid, hint(board).explanation, Sketch(), by_colour=True)
        drawn = [one for one in steps if any(shade.need for shade in one.overlay.shades)]
        assert [one for one in steps if "small figure" in one.text] == drawn[:1]
        explained += bool(drawn)
    assert explained


def test_a_wall_is_named_rather_than_the_pairs_inside_it():
    given = told(position(with_field("ooooo .*.*.", "1-2-1")))
    assert (
        given["text"]
        == "B1, B3 and B5 are safe. It is a 1-2-1: in a straight row, its bombs face the 1s."
    )
    assert given["bombs"] == ["B2", "B4"]


def test_a_pattern_that_only_begins_a_proof_is_not_given_as_its_whole_reason():
    found = hint(position([".*....", "...*.*", ".**ooo", "o*.ooo"]), None, lambda: None)
    assert lesson(found.explanation) == "The key is a 1-2, and more steps lead on from it."
