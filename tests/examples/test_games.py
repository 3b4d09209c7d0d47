"""The manual's games, by ear and in both terminals."""

import re

import pytest
from prompt_toolkit.data_structures import Point
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from gamerack.api import cell_name
from gamerack.testing import Driver
from gamerack.tui import controls
from gamerack.tui.controls import Click
from support.command import call
from support.examples import DROPS, sudoku_answers


def hear(game, *lines):
    return Driver(game, seed=1, spoken=True).play(*lines) + "\n"


def test_sudoku_is_solved_by_spoken_sentences_alone():
    givens = {}
    for row, column, digit in re.findall(r"([A-I])(\d) given (\d)", hear("sudoku", "look")):
        givens[ord(row) - ord("A"), int(column) - 1] = digit
    moves = [f"{cell_name(*place)} {digit}" for place, digit in sudoku_answers(givens).items()]
    said = hear("sudoku", *moves, "Ada")
    assert f"{moves[-1].replace(' ', ': ')}.\nSolved. Well done!" in said and "clash" not in said


def test_sudokus_hints_find_a_mistake_and_then_solve_any_puzzle():
    game = Driver("sudoku", seed=1)
    assert "The 7 in A3 is wrong." in game.play("A3 7", "hint")
    for _ in range(3):
        game.play("2")
        while not game.status.over:
            digit, cell = re.match(r"Only (\d) fits in (\w+)\.", game.play("hint")).groups()
            assert digit == game.state.solution[9 * (ord(cell[0]) - 65) + int(cell[1]) - 1]
            game.play(f"{cell} {digit}")


def test_notes_and_regions_are_spoken():
    said = hear("sudoku", "A1 3 8", "look a1", "region C3", "region", "A1 Delete")
    assert "A1: empty with notes 3 8.\nA1, in box 1: empty with notes 3 8. Around it:" in said
    assert "In box 1: A1 empty with notes 3 8, A2 empty, A3 empty, B1 empty," in said
    assert said.endswith("C3 given 5.\nName any cell of the region, as in: region A1\nA1: empty.\n")


def test_the_console_draws_notes_regions_and_a_hint():
    said = Driver("sudoku", seed=1).play("A1 3 8 A2 1 2 3 4", "hint")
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
def test_a_line_with_a_bad_key_plays_nothing(line, refusal):
    game = Driver("sudoku", seed=1)
    assert refusal in game.play(line) and "Moves: 0" in game.screen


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
    game = Driver("four", seed=1, spoken=True)
    said = game.play(*(f"drop {column}" for column in DROPS[result]))
    assert f"You drop to F{DROPS[result][0]}.\nThe computer drops to " in said and words in said
    [stored] = game.results
    assert (stored.result, stored.moves) == (result, len(DROPS[result]))


def test_four_in_a_row_is_drawn_on_the_full_screen(full_screen):
    keys = full_screen("four", seed=1)
    assert "It is a draw." in keys.press(*DROPS["drawn"]) and "Moves: 21" in keys.text


def test_the_computer_may_start():
    game = Driver("four", preferences={"Starter": "computer"}, spoken=True)
    assert re.match(r"Nothing to undo\.\nMoves: 0\.", game.play("undo", "status"))
    assert re.search(r"The computer drops to F\d\.", game.play("2"))


def test_a_nonogram_has_its_clues_in_the_margins_and_a_stretch_is_one_move():
    game = Driver("nonogram", setup="#.#/###/.#.")
    game.play("B3-B1", ".C1")
    assert game.screen.splitlines()[2:-1] == [
        "       2  2  2",
        "      ---------",
        " 1 1 | ·  ·  ·  A",
        "   3 | #  #  #  B",
        "   1 | x  ·  ·  C",
        "       1  2  3",
    ]
    assert "not along one row or one column" in game.play("A1-B2")
    game.play("undo", "undo")
    assert "#" not in game.screen


def test_a_nonogram_is_solved_by_ear():
    game = Driver("nonogram", setup="#.#/###/.#.", spoken=True)
    assert game.play("row b") == "Row B, clue 3: B1 to B3 empty."
    assert game.play("column 1") == "Column 1, clue 2: A1 to C1 empty."
    assert game.play("look A1").endswith("Row A: clue 1 1. Column 1: clue 2.")
    assert game.play("A1-B1") == "A1: filled. B1: filled. Column 1: clue 2, done."
    assert "Solved." in game.play("A3-B3 B2-C2")


def test_a_nonogram_is_dragged_by_keys_and_by_mouse_on_the_full_screen(full_screen):
    keys = full_screen("nonogram")
    keys.run.new_game("#.#/###/.#.")
    assert keys.press("home", "s-right", "s-right", "s-down").endswith("B1 to B3, 3 in all")
    assert keys.press(" ").splitlines()[1:7] == [
        "      2  2  2 ".rstrip(),
        "     ---------",
        "1 1 | ·  ·  ·  A",
        "  3 | #  # [#] B",
        "  1 | ·  ·  ·  C",
        "      1  2  3",
    ]
    buttons, kinds = controls.Buttons(drags=True), MouseEventType
    for kind, line in ((kinds.MOUSE_DOWN, 2), (kinds.MOUSE_MOVE, 4), (kinds.MOUSE_UP, 9)):
        click = buttons.follow(MouseEvent(Point(6, line), kind, MouseButton.RIGHT, frozenset()))
        controls.click(keys.front, line, 6, click)
    keys.scheduler.run()
    assert keys.play.state.marks == ("x..", "x##", "x..") and keys.play.move_count == 2


def test_nim_introduces_itself_at_launch_and_for_a_new_game_and_has_a_command():
    assert call("nim", "--spoken", lines=["2"]).out.count("Stones in the heap: 13.") == 2
    assert call("nim", "advise", 7).out == "Take 3.\n"
    assert call("nim", "advise", 0).err == "gamerack: A heap has at least one stone.\n"


def test_a_drag_is_said_as_one_run():
    game = Driver("nonogram", setup="#.#/###/.#.", spoken=True)
    assert game.play("B1-B3").startswith("B1 to B3: filled. Row B: clue 3, done.")
