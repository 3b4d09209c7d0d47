"""The mouse as each kind of terminal reports it, and the cursor."""

import re

import pytest
from prompt_toolkit.data_structures import Point
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from gamerack.tui import controls
from gamerack.tui.controls import Buttons

BUTTONS = {"l": MouseButton.LEFT, "r": MouseButton.RIGHT, "m": MouseButton.MIDDLE}
BUTTONS |= {"?": MouseButton.UNKNOWN, "0": MouseButton.NONE}
KINDS = {"+": MouseEventType.MOUSE_DOWN, "-": MouseEventType.MOUSE_UP}


@pytest.mark.parametrize(
    ("events", "moves"),
    [
        ("+lA2 -lA2", ["reveal A2"]),
        ("+lA2 -?A2", ["reveal A2"]),  # X10
        ("+rA1 -?A1", ["flag A1"]),
        ("+rA1 -0A1", ["flag A1"]),  # Windows
        ("-?A1", []),
        ("+?A1 -?A1", []),
        ("+mA1 -mA1", []),
        ("+lA1 +rA1 -lA1 -rA1", []),
        ("+rA1 +lB2 -rB2 -lB2", ["flag A1", "chord B2"]),
        ("+rA1 +lB2 -?B2 -?B2", ["flag A1", "chord B2"]),
        ("+rA1 +0B2 +rB2 -0B2", ["flag A1", "chord B2"]),
        ("+rA1 -rA1 +mB2 -mB2", ["flag A1", "chord B2"]),
    ],
)
def test_a_cell_is_revealed_only_when_that_was_plainly_asked(full_screen, board, events, moves):
    screen, buttons = full_screen(board=board()[1]), Buttons()
    screen.type("B2")
    for kind, button, row, column in events.split():
        place = Point(3 * int(column), ord(row) - ord("A") + 1)
        if click := buttons.follow(MouseEvent(place, KINDS[kind], BUTTONS[button], frozenset())):
            controls.click(screen.front, place.y, place.x, click)
            screen.scheduler.run()
    assert [move for _, move in screen.play.timeline.moves[1:]] == moves
    assert screen.front.board.cursor == (place.y - 1, int(column) - 1)


@pytest.mark.parametrize(("wraps", "ends"), [("off", "A1"), ("on", "H8")])
def test_the_cursor_wraps_only_if_asked_to(full_screen, write_preferences, wraps, ends):
    write_preferences(f"[Selected]\nWrap Cursor = {wraps}\n")
    assert f"{ends}, hidden" in full_screen().press("home", "pageup", "left", "up")


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_the_odds_do_not_run_together(full_screen, monkeypatch, no_colour):
    monkeypatch.setenv("NO_COLOR", no_colour)
    screen = full_screen(seed=1)
    board = screen.type("level expert", "H15", "odds").splitlines()[1:19]
    assert re.search(r" \d  \d\d ", "\n".join(board[1:]))
    assert not re.search(r"\d{3}", "\n".join(board))
