"""A grid's own keys in the window."""

import pytest

from support.plugins import TYPING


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
