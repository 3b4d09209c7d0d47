"""Pencil marks, what a number needs, and moving a large board, in each front end."""

from contextlib import closing
from random import Random

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gamerack.core.control.panel import words_of
from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.coach import pencil
from gamerack_minesweeper.modes.dispatch import display_of
from gamerack_minesweeper.rules.figures import count_clicks
from support.command import BOARD, play
from support.full_screen import Keyboard
from support.headless import Headless
from support.window import MIDDLE, RIGHT, heard

CLASH = "they contradict the number at B2."


def test_pencil_marks_are_not_moves_clicks_or_help_and_outlast_a_move(data):
    player = Headless("minesweeper", data)
    player.type("level expert", "H15")
    state = player.play.state
    first, second, *_ = map(state.grid.name, cells_of(state.bombs))
    player.type(f"bomb {first}", f"safe {second}")
    assert player.play.state is state and len(player.play.timeline.moves) == 1
    assert count_clicks(player.play.replay()) == 1 and not player.play.assisted
    player.type(f"safe {first}", "undo")  # which takes back the mark, and no move
    assert player.play.state is state and not player.play.assisted
    player.type(f".{second}")
    marks = pencil.in_view(player.controller.scene(), display_of(player.play.state))
    assert (marks.bombs, marks.safe) == (1 << state.grid.parse(first), 0)


@pytest.mark.parametrize("seed", range(5))
def test_a_number_stands_out_just_when_the_marks_leave_it_no_way_to_be_true(data, seed):
    player, random = Headless("minesweeper", data, seed=seed), Random(seed)
    player.type("level intermediate", "H8")
    state = player.play.state
    grid, marks = state.grid, {}
    for cell in cells_of(grid.grow(state.revealed) & ~state.revealed):
        if verb := random.choice(["bomb", "safe", ""]):
            marks[cell] = verb
            player.move(f"{verb} {grid.name(cell)}")
    wrong = set()
    for cell in cells_of(state.revealed):
        around = [marks.get(one) for one in cells_of(grid.neighbours(cell) & ~state.revealed)]
        if not around.count("bomb") <= state.number(cell) <= len(around) - around.count("safe"):
            wrong.add(cell)
    found = pencil.in_view(player.controller.scene(), display_of(state))
    assert wrong and set(cells_of(found.clashes)) == wrong


def test_the_console_draws_the_marks_and_spoken_mode_says_them(board):
    out = play("B2", "bomb A1 A2", "safe C3", options=board()).out
    assert " A: b? b?  -  -\n B:  - !1  -  -\n C:  -  - s?  -" in out and CLASH in out
    said = play("B2", "bomb A1", "bomb A2", "safe B2", "erase", options=[*board(), "--spoken"]).out
    for words in ("Pencilled A1 as a bomb.", CLASH, "go on hidden cells", "marks are cleared."):
        assert words in said


def test_the_full_screen_has_keys_for_the_marks(data, board):
    with closing(Keyboard("minesweeper", data, board=board()[1])) as keys:
        keys.press("up", "left", " ", "up", "x", "left", "x")
        assert CLASH in " ".join(keys.text.split()) and "A1, hidden, pencilled a bomb" in keys.text
        keys.press("delete")
        assert "pencilled" not in keys.text


def test_the_window_takes_marks_by_key_and_by_mouse(window):
    hand = window(board=BOARD)
    hand.click("B2")
    hand.drag("A1")
    hand.keys("X", "D")
    hand.click("A2", button=RIGHT)
    hand.click("C3")
    marks = hand.board.frame.pencil
    assert [one.bit_count() for one in marks] == [2, 1, 1] and len(hand.play.timeline.moves) == 1
    assert heard(hand.board) == "C3, hidden, pencilled safe"
    hand.keys("Delete", "M")
    hand.click("A1")
    assert hand.board.frame.pencil is None and hand.rows[0] == "@---"


def test_what_a_number_needs_shows_everywhere_and_does_not_assist(window, data, board):
    assert "needs" not in play("B2", "look B2", "frontier", options=board()).out
    said = play("set number needs on", "B2", "look B2", "frontier", options=board()).out
    assert "This number: needs 1." in said and "B2: 1, needs 1; hidden" in said
    with closing(Keyboard("minesweeper", data, board=board()[1])) as keys:
        keys.press("up", "left", " ")
        scene = keys.front.controller.scene()
        assert (
            "needs 1" in keys.text
            and len(keys.front.controller.run.game.grid.related(scene, 1, 1)) == 8
        )
    hand = window()
    hand.keys("Ctrl+3", "Space")
    shown = hand.board.frame.shown
    hand.drag(shown.grid.name(number := next(cells_of(shown.revealed & ~shown.blanks))))
    assert hand.board.frame.studied == number and not hand.play.assisted


@pytest.fixture
def large(window):
    hand = window(seed=1)
    hand.controller.type_line("level custom 100x100x1500")
    hand.settle()
    return hand


def test_the_middle_button_drags_a_large_board_and_a_middle_click_still_chords(large):
    large.click("E5")
    before, moves = large.board.frame.layout, len(large.play.record.events)
    large.press(QPoint(300, 300), MIDDLE)
    large.drag(QPoint(200, 240))
    large.release(QPoint(200, 240), MIDDLE)
    after = large.board.frame.layout
    assert (before.left - after.left, before.top - after.top) == (100, 60)
    assert len(large.play.record.events) == moves
    large.click("J10", button=MIDDLE)
    assert large.play.replay().idled[-1][1] == "chord J10"


def test_a_pinch_zooms_on_a_trackpad_and_on_a_touch_screen(large):
    side, point = large.board.frame.layout.side, QPointF(100, 100)
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(kind, device, 2, point, point, point, 0.5, QPointF())
    QApplication.sendEvent(large.board.viewport(), pinch)
    assert large.board.frame.layout.side == round(side * 1.5)
    screen, top = QTest.createTouchDevice(), large.window.windowHandle()
    left, *rights = (large.point(QPoint(x, 200)) for x in (100, 400, 300, 200))
    QTest.touchEvent(top, screen, False).press(0, left, top).press(1, rights[0], top).commit()
    for right in rights[1:]:
        QTest.touchEvent(top, screen, False).move(0, left, top).move(1, right, top).commit()
    QTest.touchEvent(top, screen, False).release(0, left, top).release(1, right, top).commit()
    assert large.board.frame.layout.side < side and not large.play.moved


def test_the_panel_offers_to_clear_the_marks_only_while_some_are_in_view(start_run):
    def labels():
        return [one.label for one in words_of(run.controller).buttons if one]

    run = start_run()
    run.type("board 4x4:u8003", "B2", "bomb A1")
    assert "Clear the pencil marks" in labels()
    run.type(".A1")
    assert "Clear the pencil marks" not in labels()


def test_pencil_marks_show_among_the_odds_on_the_full_screen(full_screen):
    keys = full_screen("minesweeper", seed=1)
    keys.type("level expert", "H15")
    name = keys.play.state.grid.name(next(cells_of(keys.play.state.bombs)))
    keys.type(f"bomb {name}", "odds on")
    marks = keys.controller.run.game.grid.marks(keys.controller.scene())
    assert (
        "pencilled a bomb"
        in marks(*keys.play.state.grid.row_column(keys.play.state.grid.parse(name))).spoken
    )
