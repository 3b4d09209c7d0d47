"""What a real screen reader says, as real keys are pressed."""

import subprocess
import sys

import pytest

from support.orca import HAS_ORCA, listening

pytestmark = [pytest.mark.long, pytest.mark.skipif(not HAS_ORCA, reason="Orca is not installed")]


@pytest.fixture
def orca(tmp_path):
    (home := tmp_path / "home").mkdir(mode=0o700)
    with listening(home) as listener:
        yield listener


def test_minesweeper_is_played_reviewed_and_won_by_ear(orca, board):
    def once(*keys, words):
        said = orca.press(*keys, until=words)
        assert said.count(words) == 1, said
        return said

    assert "C3, hidden" in orca.start("minesweeper", *board(), until="4 by 4, 3 bombs")
    once("Up", "Left", "space", words="B2, 1")
    once("r", words="Row B: B1 hidden, B2 1")
    once("F3", words="Flags: 0 of 3")
    once("h", words="You have to guess")
    once("h", words="The best guess is A1")
    once("Left", words="Left edge")
    assert once("space", words="You lost to bad luck").count("GAME OVER") == 1
    once("ctrl+e", words="A1 was a sound guess")
    once("bracketleft", words="B2 was a sound guess")
    assert once("Escape", words="A1, exploded bomb").count("bad luck") <= 1
    once("alt+r", words="Restarted: 4 by 4")
    once("Next", "space", words="Opened 6 cells")
    assert "Opened" not in once("ctrl+z", words="Undone. B1: hidden")
    assert "<" not in once(*["shift+Tab"] * 3, words="Flags: 0 of 3")


def test_a_win_is_heard_beside_the_question_of_a_name(orca, board):
    orca.start("minesweeper", *board(), until="4 by 4, 3 bombs")
    orca.press("Home", "Next", "space", until="Opened 6 cells")
    said = orca.press("End", "Prior", "space", until="WELL DONE")
    assert said.count("WELL DONE") == 1 and "Your name" in said
    assert "Position" in orca.press("ctrl+e", until="You won with")  # X11 gives a field that key


def test_each_place_is_named_on_arrival(orca):
    orca.start("minesweeper", "--seed", 1, until="hidden")
    for key, place in (("k", "Learn"), ("ctrl+t", "Progress"), ("ctrl+g", "Games"), ("F1", "Help")):
        assert place in orca.press(key, until=place)
        assert "hidden" in orca.press("Escape", until="hidden")


def test_2048_says_a_slide_without_reading_the_board(orca):
    orca.start("2048", "--seed", 1, until="4 by 4, goal 2048")
    said = orca.press("Up", until="Up: new 2")
    assert said.count("Up: ") == 1 and "Row A" not in said
    orca.press("l", until="Row D")


def test_the_bus_says_what_orca_listens_for(orca):
    ask = "from gamerack.qt.speech import *; print(*map(listens_for, ['statechanged', 'state']))"
    said = subprocess.check_output([sys.executable, "-c", ask], env=orca.env, text=True)
    assert said.split() == ["True", "False"]


def test_learn_opens_on_its_next_step_and_a_lesson_says_its_name(orca):
    orca.start("minesweeper", "--seed", 1, until="hidden")
    said = orca.press("k", until="Start lesson 1")
    assert "Learn" in said and "Finding safe cells" not in said, said
    orca.press("space", until="Lesson 1: Numbers")


def test_the_level_chooser_reads_only_the_level_that_is_chosen(orca):
    orca.start("minesweeper", "--seed", 1, until="hidden")
    assert "99 bombs" not in orca.press("F4", until="Classic")
    assert "8 bombs" not in orca.press("Down", until="Beginner")


def test_the_help_is_read_line_by_line_and_a_place_is_no_check_box(orca):
    orca.start("minesweeper", "--seed", 1, until="hidden")
    orca.press("F1", until="Reveal every cell that hides no bomb")
    orca.press("Down", "Down", until="chord")
    orca.press("Escape", until="hidden")
    said = orca.press(*["shift+Tab"] * 8, until="Help")
    assert "Help push button" in said or "Help button" in said
