"""A drill's hall is named in English, and labelled in the player's language."""

import os
import subprocess
import sys

from gamerack.language import PSEUDO, VARIABLE
from gamerack_minesweeper.coach.lessons.course import LESSONS
from gamerack_minesweeper.coach.skills import SKILLS
from gamerack_minesweeper.coach.training import wording
from gamerack_minesweeper.rules.drill import Aim, Drill, OwnMistake, RatedPuzzle, SlowSpot

DRILLS = [
    *(Drill(Aim.WATCH, 0, lesson=lesson.key) for lesson in LESSONS),
    *(Drill(Aim.REVEAL, 0, RatedPuzzle(skill, 900, True), skill) for skill in SKILLS),
    *(Drill(Aim.REVEAL, 0, source) for source in (OwnMistake("mistake:1"), SlowSpot(900, 2), None)),
]


def test_each_kind_of_drill_has_its_own_hall_which_in_english_is_its_title():
    halls = [wording.hall(drill) for drill in DRILLS]
    assert len(set(halls)) == len(DRILLS)
    assert [wording.hall_label(hall).partition(" (")[0] for hall in halls] == halls


def test_a_stored_hall_shows_in_the_players_language():
    halls = [*map(wording.hall, DRILLS), "Lesson 10: How to guess"]
    script = (
        f"import sys; from {wording.__name__} import hall_label; "
        "print([name for name in sys.argv[1:] if hall_label(name) == name])"
    )
    left = subprocess.check_output(
        [sys.executable, "-c", script, *halls, "Unknown"],
        env={**os.environ, VARIABLE: PSEUDO},
        text=True,
    )
    assert left.strip() == "['Unknown']"
