"""A grid's own keys, and its shapes, in the window."""

import pytest

from support.plugins import HONEYCOMB, TYPING


@pytest.fixture
def hand(install, window):
    install("typing", TYPING.format(change="fields['key_labels'] = {'a-z': 'Write'}"))
    return window("typing")


def test_the_games_keys_win_over_the_boards_the_hosts_and_its_actions(hand):
    hand.keys(*"LFNT5", "Del", "Backspace", "Space", "Ctrl+A", "Alt+A")
    assert hand.play.state == (*"lfnt5", "delete", "delete", "A1")
    assert hand.game.menus.keys["Write"] == "a-z"


def test_a_key_that_the_game_declines_is_the_hosts(hand):
    hand.keys("Right", "T")
    assert hand.message == "Hi" and hand.play.state == ()


def test_the_host_keeps_the_shortcuts_that_are_not_typed(hand):
    hand.keys("A", "B", "Ctrl+Z", "P", "Pause")
    assert hand.play.paused and hand.play.state == ("a", "p")


def test_hexagons_take_clicks_a_gap_takes_none_and_the_pointer_marks_and_types(install, window):
    install("honeycomb", TYPING.format(change=HONEYCOMB))
    hand = window("honeycomb")
    first, below = hand.board.box((0, 1)), hand.board.box((1, 1))
    assert below.center().x() == pytest.approx(first.right()) and below.top() < first.bottom()
    hand.click("A1", "B1", "C3", "A2")
    assert hand.play.state == ("B1", "C3", "A2")
    before = hand.board.grab(hand.board.box((0, 2)).toRect()).toImage()
    hand.drag("C3")
    hand.keys("X")
    assert hand.board.grab(hand.board.box((0, 2)).toRect()).toImage() != before
    assert hand.play.state[-1] == "x 2 2"
