import pytest

from gamerack.api import Outcome
from gamerack_variants.rules import RULES
from gamerack_variants.shape import each
from gamerack_variants.tiles import marks
from support.window import click_on, find, labels


def dealt(hand):
    hand.qtbot.waitUntil(lambda: bool(hand.play.state.revealed))
    hand.settle()
    return hand


@pytest.mark.parametrize("key", RULES)
def test_a_board_of_each_rule_is_won_by_keys(window, key):
    hand = dealt(window("variants"))
    hand.controller.type_line(f"level {key} 4x4")
    hand.settle()
    assert dealt(hand).play.state.level.keys == (key,)
    while not hand.play.status.over:
        moves = hand.play.move_count
        hand.keys("H")
        hand.keys("H")
        hand.keys("Space" if hand.controller.explanation.overlay.safe else "F")
        assert hand.play.move_count == moves + 1
    assert hand.play.status.outcome is Outcome.WON and hand.heading.startswith("You won")


def test_the_rules_leave_room_for_a_saved_game(window):
    hand = dealt(window("variants"))
    assert hand.heading == "The rules"
    assert hand.buttons == ["Learn the other rules", "Play today's board"]
    hand.controller.play(f"flag {hand.play.state.board.shape.names(hand.play.state.hidden)[0]}")
    hand.settle()
    hand.rack.window.close()
    assert dealt(window("variants")).buttons[0].startswith("Resume")


def test_enter_goes_on_from_a_finished_worked_board(window, now):
    hand = dealt(window("variants"))
    hand.controller.type_line("learn knight")
    hand.settle()
    while not hand.play.status.over:
        hand.keys("Space" if hand.controller.explanation.overlay.safe else "F")
    hand.keys("Return")
    assert hand.play.status.over, "it may have been meant for the last move"
    now.ms += 1000
    hand.keys("Return")
    assert str(dealt(hand).play.state.level) == "knight 5x5 easy" and not hand.play.practice


def test_a_key_plays_no_cell_that_is_not_in_sight_of_the_cursor(window):
    hand = window("variants", seed=1)
    hand.keys("F")
    assert not hand.play.moved
    hand.keys("End", "F", "Home", "F", "Down", "F", "Down", "F")
    assert hand.play.moved


def test_the_chooser_refuses_a_pair_only_while_it_is_chosen(window):
    hand = window("variants", seed=1)
    hand.keys("F4")
    for name in ("Neighbours: Hexagons", "Numbers: Heavy"):
        click_on(find(hand.dialog, name))
    assert sum("do not go together" in one for one in labels(hand.dialog)) == 1
    click_on(find(hand.dialog, "Neighbours: Cross"))
    assert not any("do not go together" in one for one in labels(hand.dialog))


def test_a_button_goes_once_its_step_is_on_show(start_run):
    run = start_run("variants")
    run.type("learn plain", "D1", "D3")
    run.press("Show the step")
    assert "Show the step" not in run.buttons


def test_the_panel_says_what_the_rings_and_the_supposed_marks_mean(window):
    hand = window("variants")
    assert "point at a number to see the cells that it counts" in hand.message
    hand.controller.type_line("learn connected")
    hand.settle()
    told = [one.text for one in hand.controller.explanation.steps]
    [first] = [one for one in told if "a circle for a supposed safe cell" in one]
    assert first.startswith("Suppose that") and sum("Purple marks" in one for one in told) == 1


def test_the_answer_to_a_guess_stands_right_under_the_rules(window):
    hand = window("variants", seed=1)
    hand.controller.type_line("E5")
    hand.settle()
    assert "E5 is not proven safe" in hand.message
    assert "point at a cell" not in hand.message


def test_a_hint_has_the_panel_and_the_board_to_itself(start_run):
    run = start_run("variants", seed=1)
    state = run.play.state
    cell = max(each(state.hidden))
    run.type(f"safe {state.board.shape.name(cell)}")
    assert "Learn the other rules" in run.buttons
    run.type("hint")
    assert "Learn the other rules" not in run.buttons
    assert marks(run.controller.scene())(*state.board.shape.place(cell)).text != "s"


def test_the_undo_key_takes_a_flag_back(window):
    hand = dealt(window("variants"))
    hand.controller.play(f"flag {hand.play.state.board.shape.names(hand.play.state.hidden)[0]}")
    hand.settle()
    hand.keys("Ctrl+Z")
    assert not (hand.play.state.flags or hand.play.assisted or hand.controller.can_undo)


def test_the_deal_does_not_hide_where_the_last_board_went(window, now):
    hand = dealt(window("variants"))
    hand.controller.play(f"flag {hand.play.state.board.shape.names(hand.play.state.hidden)[0]}")
    hand.settle()
    now.ms += 40_000
    hand.keys("F2")
    assert "is under Saved games" in dealt(hand).message
