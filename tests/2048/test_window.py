"""2048 in the window."""

from PySide6.QtCore import QAbstractAnimation, QPoint
from PySide6.QtTest import QTest

from gamerack_2048.qt.painting import INK, TILE_COLOURS
from support.contrast import contrast
from support.window import LEFT, PLAIN, heard


def test_arrows_wasd_and_swipes_make_the_same_moves(window):
    hand = window("2048", seed=1)
    hand.keys("Up", "Left", "Down", "Right")
    by_arrows = hand.play.state
    hand.keys("Alt+R", "W", "A", "S", "D")
    assert hand.play.state == by_arrows and hand.play.move_count == 4
    hand.keys("Alt+R")
    middle = hand.board.mapTo(hand.window, hand.board.rect().center())
    for x, y in ((5, -60), (-60, 5), (3, 3), (0, 60), (60, 0)):
        QTest.mousePress(hand.window.windowHandle(), LEFT, PLAIN, middle)
        QTest.mouseRelease(hand.window.windowHandle(), LEFT, PLAIN, middle + QPoint(x, y))
        hand.settle()
    assert hand.play.state == by_arrows


def test_tiles_slide_and_a_screen_reader_hears_the_move(window, hears):
    hand = window("2048", seed=1)
    hand.board.animation.setDuration(60_000)
    hand.keys("Up")
    assert hand.board.animation.state() == QAbstractAnimation.State.Running
    at_the_start = hand.board.grab().toImage()
    hand.board.animation.setCurrentTime(15_000)
    assert hand.board.grab().toImage() != at_the_start
    assert heard(hand.board) == "Tiles" and "Row A" not in (said := hears()) and "Up: " in said
    hand.keys("L")
    assert hears().startswith("Row A: ")


def test_a_finished_game_asks_for_a_name_and_there_is_no_peek_or_cheat(window):
    hand = window("2048", seed=1)
    hand.keys("Alt+P", "Alt+C")
    assert not hand.play.moved
    while not hand.play.status.over:
        hand.keys("Up", "Left", "Down", "Right")
    assert "GAME OVER" in hand.message and hand.dialog.field.text() == "Anonymous"


def test_every_tile_has_enough_contrast():
    assert min(contrast(INK, colour) for colour in TILE_COLOURS) >= 4.5
