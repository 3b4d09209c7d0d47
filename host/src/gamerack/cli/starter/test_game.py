from gamerack.api import Outcome
from gamerack.testing import Driver, check_plugin


def test_it_keeps_the_contract() -> None:
    check_plugin("lights", lines=["A1", "b2"], bad_lines=["Z9", "A"])


def test_the_presses_that_scrambled_a_board_win_it() -> None:
    game = Driver("lights", setup="3 A1 C2")
    game.play("C2")
    assert game.state.lit == {"A1", "A2", "B1"} and "Lit: 3" in game.screen
    assert "All dark." in game.play("A1")
    assert game.status.outcome is Outcome.WON and game.results[-1].moves == 2
