"""Sudoku and Four in a Row, by ear and in both terminals."""

import json
import re

import pytest

from gamerack.api import cell_name
from gamerack.tui import controls
from gamerack.tui.controls import Click
from support.command import call, play
from support.examples import DROPS, sudoku_answers


def hear(game, *lines):
    return play(*lines, game=game, options=["--spoken", "--seed", 1]).out


def test_sudoku_is_solved_by_spoken_sentences_alone():
    givens = {}
    for row, column, digit in re.findall(r"([A-I])(\d) given (\d)", hear("sudoku", "look")):
        givens[ord(row) - ord("A"), int(column) - 1] = digit
    moves = [f"{cell_name(*place)} {digit}" for place, digit in sudoku_answers(givens).items()]
    said = hear("sudoku", *moves, "Ada")
    assert f"{moves[-1].replace(' ', ': ')}.\nSolved. Well done!" in said and "clash" not in said


def test_sudokus_hints_find_a_mistake_and_then_solve_any_puzzle(start_run):
    run = start_run("sudoku", seed=1)
    assert run.type("A3 7", "hint") == "The 7 in A3 is wrong."
    for _ in range(3):
        run.type("2")
        while not run.play.status.over:
            digit, cell = re.fullmatch(r"Only (\d) fits in (\w+)\.", run.type("hint")).groups()
            assert digit == run.play.state.solution[9 * (ord(cell[0]) - 65) + int(cell[1]) - 1]
            run.type(f"{cell} {digit}")


def test_notes_and_regions_are_spoken():
    said = hear("sudoku", "A1 3 8", "look a1", "region C3", "region", "A1 Delete")
    assert "A1: empty with notes 3 8.\nA1, in box 1: empty with notes 3 8. Around it:" in said
    assert "In box 1: A1 empty with notes 3 8, A2 empty, A3 empty, B1 empty," in said
    assert said.endswith("C3 given 5.\nName any cell of the region, as in: region A1\nA1: empty.\n")


def test_the_console_draws_notes_regions_and_a_hint():
    said = play("A1 3 8 A2 1 2 3 4", "hint", game="sudoku", options=["--seed", 1]).out
    drawing = said.partition("Only 3 fits in A3.\n")[2].splitlines()
    assert drawing[:2] + drawing[4:5] + drawing[-1:] == [
        "    1    2    3     4    5    6     7    8    9",
        "A  38   12+ [ · ]|  4    ·    1  |  5    2    ·",
        "  ---------------+---------------+---------------",
        "Notes in A1: 3 8.  Notes in A2: 1 2 3 4.",
    ]


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("A1 3 A2 x", 'Typing "x" does nothing at A2.'),
        ("3 A1", '"3" is not a cell'),
        (".A1 3", "A dot does nothing at A1."),
    ],
)
def test_a_line_with_a_bad_key_plays_nothing(start_run, line, refusal):
    run = start_run("sudoku", seed=1)
    assert run.type(line).startswith(refusal) and not run.play.moved


def test_sudoku_takes_keys_and_clicks_on_the_full_screen(full_screen):
    keys = full_screen("sudoku", seed=1)
    lines = keys.press("H", "3", "8").splitlines()
    assert lines[2] == "A   ·    ·  [ 38]|  4    ·    1  |  5    2    ·"
    assert lines[-1].startswith("1-9 digit  Del clear  H hint  m menu")
    assert lines[-1].endswith("A3, empty with notes 3 8, box 1")
    assert keys.press("backspace").endswith("A3, empty, box 1")
    last_row = next(at for at, line in enumerate(lines[1:]) if line.startswith("I "))
    controls.click(keys.front, last_row, lines[1].index("7") + 2, Click.POINT)
    assert keys.text.endswith("I7, given 7, box 9")


def test_a_small_screen_keeps_the_cursor_in_view_between_the_borders(full_screen):
    keys = full_screen("sudoku", seed=1, size=(30, 12))
    for key in ["down", "right"] * 4 + ["up", "left"] * 8:
        [line] = (line for line in keys.press(key).splitlines() if "[" in line)
        assert line[0] == "ABCDEFGHI"[keys.front.board.cursor[0]] and len(line) <= 30


@pytest.mark.parametrize(
    ("result", "words"),
    [("won", "You win!"), ("lost", "The computer has four"), ("drawn", "It is a draw.")],
)
def test_four_in_a_row_is_finished_by_spoken_sentences(result, words):
    said = hear("four", *(f"drop {column}" for column in DROPS[result]))
    assert f"You drop to F{DROPS[result][0]}.\nThe computer drops to " in said and words in said
    stored = json.loads(call("four", "stats", "--json").out)
    assert (stored["result"], stored["moves"]) == (result, len(DROPS[result]))


def test_four_in_a_row_is_drawn_on_the_full_screen(full_screen):
    keys = full_screen("four", seed=1)
    assert "It is a draw." in keys.press(*DROPS["drawn"]) and "Moves: 21" in keys.text


def test_the_computer_may_start(write_preferences):
    write_preferences("[Selected]\nStarter = computer\n", game="four")
    said = hear("four", "undo", "status")
    assert re.search(r"The computer drops to F\d\.\nNothing to undo\.\nMoves: 0\.", said)
