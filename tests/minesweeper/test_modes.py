"""Each mode is found by its setup, and its typed values keep the text that is stored."""

import json
import subprocess
import sys

import pytest

from gamerack.api import Pointer
from gamerack_minesweeper.modes.dispatch import mode_of, start
from gamerack_minesweeper.rules import drill, editor
from gamerack_minesweeper.rules.drill import OwnMistake, RatedPuzzle, SlowSpot
from gamerack_minesweeper.rules.state import Rival

BOARD = "4x3x1 safe clearing given 1000"


def drill_setup(source):
    fields = {"aim": "reveal", "goal": 8192, "source": source, "skill": "1-2", "lesson": ""}
    fields |= {"part": 0, "earlier": [["1-1", True]], "controls": "keys", "again": False}
    return json.dumps([BOARD, 3567, 0, fields | {"setup": "", "is_short": False}])


@pytest.mark.parametrize(
    ("text", "source", "hall"),
    [
        ("", None, "Puzzle"),
        ("puzzle 1-2 900 any", RatedPuzzle("1-2", 900, asked=False), "Puzzle"),
        ("puzzle 1-2 900 asked", RatedPuzzle("1-2", 900, asked=True), "Puzzle: 1-2"),
        ("mistake:0a1b", OwnMistake("mistake:0a1b"), "From your own game"),
        ("speed 1500 2", SlowSpot(ms=1500, fewest=2), "Speed drill"),
    ],
)
def test_a_drills_source_is_written_as_it_was_read(text, source, hall):
    state = start(setup := drill_setup(text))
    assert state.drill.source == source and mode_of(state).hall() == hall
    assert drill.setup_of(state.drill, state.game) == setup


@pytest.mark.parametrize("text", ["puzzle 1-2 hard any", "speed 1500", "quiz"])
def test_a_drill_with_a_damaged_source_does_not_start(text):
    with pytest.raises(ValueError):
        start(drill_setup(text))


def test_a_race_restarts_against_the_same_rival():
    setup = f"{BOARD} A1 rival=LMREC3TBEIWCAWZQFQQDOMBQLUWCAW23GAWCAOBMEA4CYIBQLVOV2"
    mode = mode_of(start(setup))
    assert mode.rival == Rival("Ana", (0, 700), (Pointer(0, 8, 8),))
    assert mode.restart() == setup


def test_a_race_whose_rival_is_damaged_can_still_be_played():
    assert mode_of(start(f"{BOARD} A1 rival=AAAA")).rival == Rival("", (0,), ())


def test_an_analysis_boards_photo_is_written_as_it_was_read():
    seen = mode_of(start(setup := "position 0 HH 11 photo=/9j/4A==")).edited
    assert seen.photo == b"\xff\xd8\xff\xe0" and editor.setup_of(seen) == setup


def test_a_games_first_screen_loads_neither_the_solver_nor_another_mode():
    script = (
        "import sys; from gamerack_minesweeper.game import GAME; "
        f"GAME.rules.status(GAME.rules.start({BOARD!r})); "
        "print([name for name in sys.modules if name.endswith(('.solver', '.drill', '.editor'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
