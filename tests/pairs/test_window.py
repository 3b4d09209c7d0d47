"""Pairs in the window, and through it the grid kit's widget."""

from PySide6.QtTest import QTest

from support.plugins import tally
from support.window import LEFT, PLAIN, heard


def click(hand, at):
    point = hand.board.box(divmod(at, hand.play.state.columns)).center().toPoint()
    QTest.mouseClick(hand.window.windowHandle(), LEFT, PLAIN, hand.board.mapTo(hand.window, point))
    hand.settle()


def face_up(hand):
    return [tile.spoken for tile in hand.board.tiles.values() if not tile.covered]


def test_it_is_won_by_mouse_from_what_the_cards_show(window):
    hand, seen = window("pairs"), {}
    hand.keys("Ctrl+3")
    for at in range(24):
        click(hand, at)
        seen.setdefault(hand.board.tiles[divmod(at, 6)].picture, []).append(at)
        assert not hand.board.grab().isNull()
    for places in seen.values():
        for at in places:
            click(hand, at)
    assert hand.message.startswith("You found all 12") and len(seen) == 12
    assert all(path.is_file() for path in seen) and hand.heading.startswith("You won in 2")


def test_a_mismatch_turns_back_by_itself_but_not_during_a_pause(window, qtbot):
    hand = window("pairs")
    cards = hand.play.state.cards
    click(hand, 0)
    click(hand, next(at for at, card in enumerate(cards) if card != cards[0]))
    hand.keys("P")
    assert len(face_up(hand)) == 2 and not hand.play.step_due
    hand.keys("P")
    qtbot.waitUntil(lambda: not face_up(hand))


def test_the_keys_play_and_the_cell_is_named(window):
    hand = window("pairs")
    hand.keys("Right", "Down", "Space")
    assert heard(hand.board) == f"B2: {hand.play.state.cards[5]}."
    hand.keys("End", "PgDown", "Right")
    assert heard(hand.board) == "C4, face down"


def test_looking_back_assists(window):
    hand = window("pairs")
    click(hand, 0)
    hand.keys("Ctrl+E")
    assert not hand.play.assisted
    hand.controller.follow(hand.dialog.sheet.buttons[0])
    assert hand.play.assisted


def test_what_a_widget_says_as_it_is_shown_a_scene_stays_in_view(window, install):
    talker = """
def widget(table):
    from PySide6.QtWidgets import QWidget
    class Talker(QWidget):
        def show_scene(self, scene): table.say(f"It is {scene.state}.")
    return Talker()
"""
    install("tally", tally(talker))
    hand = window("tally")
    hand.game.table.play("add")
    hand.settle()
    assert hand.message == f"It is {hand.play.state}."


def test_a_new_game_is_all_that_is_announced_whatever_was_asked_of_the_last(hears, window):
    hand = window("pairs")
    hand.keys("Ctrl+3")
    for _ in range(2):
        click(hand, 23)
    hand.keys("Left")
    hears()
    hand.keys("F2")
    assert hears() == "New game: 12 pairs, 6 by 4."
    for _ in range(2):
        click(hand, 23)
    hears()
    hand.keys("Ctrl+1")
    assert hears().startswith("New game: 6 pairs") and not hand.controller.fault


def test_the_cursor_wraps_if_asked_to(window, write_preferences):
    write_preferences("[Selected]\nWrap Cursor = on\n", game="pairs")
    hand = window("pairs")
    hand.keys("Left", "Up")
    assert hand.board.cursor_place == max(hand.board.tiles)
