"""What a speed player has in the window: paths, records, the side panel and the analysis board."""

from pathlib import Path
from random import Random

import pytest
from PySide6.QtGui import QGuiApplication

from gamerack.qt.places.viewer import ViewerView
from gamerack.qt.sheets.chart import Chart
from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.qt.board import BoardWidget
from support.command import BOARD, WIN
from support.players import agrees_with_ms_toollib, careless_clicks
from support.window import LEFT, MIDDLE, RIGHT, find, labels, press_button, tables

INPUTS = Path(__file__).with_name("inputs")


def test_ms_toollib_agrees_on_games_played_by_mouse(window, now, tmp_path):
    hand, results = window(seed=1), []
    buttons = {"flag": RIGHT, "chord": MIDDLE}
    for seed in range(25):
        random = Random(seed)
        hand.keys("F2")
        for verb, name in careless_clicks(lambda: hand.play, random):
            now.ms += random.randrange(400)
            hand.drag(name)
            hand.press(name, buttons.get(verb, LEFT))
            now.ms += 60
            hand.release(name, buttons.get(verb, LEFT))
        results.append(agrees_with_ms_toollib(tmp_path / "game.evf"))
    assert 3 < sum(results) < 22


def test_the_viewer_shows_the_pointer_and_what_it_holds_down(window, now, qtbot):
    hand = window(board=BOARD)
    hand.click("A4")
    for cell in ("B2", "C1", "D1"):
        now.ms += 100
        hand.drag(cell)
    hand.press("D1")
    now.ms += 5000
    hand.release("D1")
    hand.dialog.reject()
    hand.settle()
    hand.keys("Ctrl+L", "Return")
    viewer, grid = hand.view, hand.play.state.grid
    board = viewer.findChild(BoardWidget)
    press_button(viewer, "Play or pause")
    qtbot.waitUntil(lambda: board.frame.pressed == 1 << grid.parse("D1"))
    places = [(one.y // 16, one.x // 16) for one in board.frame.trail]
    assert list(dict.fromkeys(places)) == [(0, 3), (1, 1), (2, 0), (3, 0)]
    assert not board.grab().isNull()


def test_the_hall_has_exact_times_figures_and_bests_that_open(window, now):
    hand = window()
    hand.game.run.new_game("4x4x3 safe clearing dealt 60001 A4")
    hand.controller.show_again()
    hand.click(WIN[0])
    now.ms += 1234
    hand.click(WIN[1])
    assert hand.heading == "You won in 0:01.234."
    hand.keys("Alt+H")
    assert tables(hand.dialog)["Top five"][0][2:6] == ["0:01.234, no flags", "2", "1.621", "100"]
    hand.keys("Esc", "Ctrl+T")
    hand.button("Personal bests")
    assert len(tables(hand.view)["Personal bests"]) == 4
    find(hand.view, "Personal bests").setFocus()
    hand.keys("Down", "Return")
    assert isinstance(hand.view, ViewerView)
    hand.keys("Esc")
    hand.button("3BV/s")
    [chart] = (one for one in hand.view.findChildren(Chart) if one.isVisible())
    assert chart.block.series[-1].values == [1.621] and not hand.view.grab().isNull()


def test_the_side_panel_is_off_until_asked_for(window, write_preferences):
    assert "Cleared %" not in labels(window().window)
    write_preferences("[Selected]\nSide Panel = on")
    hand = window(board=BOARD)
    hand.click("A4", "A1")
    panel = hand.panel
    assert "This sitting: 0 won of 1" in labels(panel) and "3BV" not in " ".join(labels(panel))
    assert tables(panel)["Games of this sitting"][0][0] == "lost"


@pytest.mark.parametrize("path", sorted(INPUTS.glob("board*")), ids=lambda path: path.name)
def test_every_form_of_board_can_be_pasted(window, path):
    hand = window()
    QGuiApplication.clipboard().setText(path.read_text())
    hand.keys("Ctrl+V")
    assert str(hand.play.state.terms.shape) == "5x4x3"


def test_a_position_is_entered_by_mouse_and_keys_and_answered_as_it_changes(window):
    hand = window()
    hand.keys("Ctrl+B")
    assert hand.message.startswith("Click a cell to raise its number")
    hand.click("A2", "A3", "A3")
    hand.keys("Right", "1")
    assert hand.rows[0] == "-121----" and "It is a 1-2-1" in hand.message
    hand.keys("Left", "7")
    assert "impossible" in hand.message and len(hand.board.frame.overlay.group) == 1
    hand.keys("Ctrl+Z")
    press_button(hand.window, "Size and bombs")
    hand.settle()
    find(hand.dialog, "Bombs in all (0 if unknown)").setValue(0)
    press_button(hand.dialog, "OK")
    hand.settle()
    assert hand.message.startswith("Whatever the bomb total")
    QGuiApplication.clipboard().setText("3x2x1\n1HH\nHHH\n")
    hand.keys("Ctrl+V")
    assert hand.rows == ["1--", "---"] and "A3 and B3 are safe" in hand.message


def test_the_viewer_hands_its_position_to_the_analysis_board(window):
    hand = window(board=BOARD)
    hand.click("A4", "A1")
    hand.keys("Ctrl+E")
    press_button(hand.view, "Analysis board")
    hand.settle()
    assert hand.rows == ["-100", "-100", "-122", "----"] and hand.game.run.hall == "Analysis board"


@pytest.mark.parametrize("by_key", [True, False])
def test_space_or_a_middle_click_starts_the_next_game_but_never_a_stray_one(window, now, by_key):
    hand = window(board=BOARD)
    hand.click("B2", "A1")
    for wait in (100, 450, 450, 600):  # at first, clicks that were meant for the lost game
        assert hand.play.status.over
        now.ms += wait
        hand.keys("Space") if by_key else hand.click("B2", button=MIDDLE)
    assert not hand.play.moved


def test_a_cell_size_in_pixels_is_remembered(window, write_preferences):
    write_preferences("[Selected]\nCell Size = 24 px\nStandard Board = intermediate")
    hand = window()
    assert hand.board.frame.layout.side == 24 and not hand.board.horizontalScrollBar().maximum()
    hand.window.resize(1400, 900)
    hand.settle()
    assert hand.board.frame.layout.side == 24


def test_a_win_can_be_raced_against_its_pointer(window, qtbot):
    hand = window(board=BOARD)
    hand.click("B2", "A4", "A2", "B1", "D1")
    hand.click(
        *map(
            hand.play.state.grid.name,
            cells_of(hand.play.state.position.hidden & ~hand.play.state.bombs),
        )
    )
    hand.dialog.accept()
    hand.keys("Ctrl+E")
    hand.button("Speed")
    assert "Pauses" in labels(hand.view)
    hand.button("Race")
    hand.click("B2")
    qtbot.waitUntil(lambda: bool(hand.board.frame.trail))
    assert "The replay" in labels(hand.panel)
