"""The manual's games in the window."""

import json

import pytest

from support.command import call
from support.examples import DROPS, sudoku_answers
from support.window import RIGHT, heard


def test_sudoku_is_solved_by_keys_from_what_the_tiles_show(window):
    hand = window("sudoku")
    givens = {place: tile.text for place, tile in hand.board.tiles.items() if tile.text.isdigit()}
    for (row, column), digit in sudoku_answers(givens).items():
        hand.keys(
            *["Down"] * (row - hand.board.cursor_place[0]), "Home", *["Right"] * column, wait=False
        )
        hand.keys(digit)
    assert "Solved. Well done!" in hand.message and not hand.play.assisted


def test_notes_and_regions_are_painted_and_heard(window):
    hand = window("sudoku", seed=1)
    board = hand.board

    def colours_in(box):
        image = board.grab(box.toRect()).toImage()
        return {image.pixel(x, y) for x in range(image.width()) for y in range(image.height())}

    def third(column):  # of the top of A1
        box = board.box((0, 0))
        side = box.width() * 0.24
        return box.adjusted(side * (0.6 + column), side * 0.6, -side * (2.6 - column), -side * 2.6)

    hand.keys("3", "8", "Right", "Left")
    assert heard(board) == "A1, empty with notes 3 8, box 1"
    assert len(colours_in(third(0))) == 1 < len(colours_in(third(2)))
    image = board.grab().toImage()
    gaps = [board.box((1, column)) for column in range(8)]
    between = [image.pixel(round(box.right()), round(box.center().y())) for box in gaps]
    assert [at for at, colour in enumerate(between) if colour != between[0]] == [2, 5]
    hand.keys("Backspace", "G")
    assert hand.message.startswith("In box 1: A1 empty, A2 empty")


def test_a_hint_takes_the_cursor_to_its_cell(window):
    hand = window("sudoku", seed=1)
    hand.keys("H", "3")
    assert hand.board.tiles[0, 2].text == "3"


@pytest.mark.parametrize("result", ["won", "drawn"])
def test_four_in_a_row_is_finished_by_keys(window, qtbot, result):
    hand = window("four", seed=1)
    hand.keys(*DROPS[result])
    qtbot.waitUntil(lambda: hand.play.status.over)
    hand.settle()
    assert hand.message.startswith("Four in a row." if result == "won" else "The board is full.")
    stored = json.loads(call("four", "stats", "--json").out)
    assert (stored["result"], stored["moves"]) == (result, len(DROPS[result]))


def test_a_nonogram_is_filled_by_dragging_and_by_shift_and_the_arrows(window):
    hand = window("nonogram")
    hand.game.run.new_game("#.#/###/.#.")
    hand.controller.show_again()

    def drag(first, last, **button):
        hand.press(first, **button)
        hand.drag(last)
        hand.release(last, **button)

    drag("B1", "C3")  # it keeps to the nearer line
    drag("C3", "C0", button=RIGHT)  # and it may end past the edge
    assert hand.play.state.marks == ("...", "###", "xxx") and hand.play.move_count == 2
    hand.keys("PgUp", "Shift+Down")
    assert heard(hand.board) == "A1 to B1, 2 in all. Row B: clue 3, done. Column 1: clue 2."
    hand.keys("Space")
    hand.click("A3", "C2")
    assert "Solved." in hand.message


def test_nim_is_won_in_its_own_widget(window):
    hand = window("nim")
    for count in (1, 3, 3, 3):
        hand.button(f"Take {count}")
    assert "You took the last stone!" in hand.message
