from gamerack.testing import Driver, check_plugin


def test_contract():
    check_plugin("nim", lines=["take 1", "Take 3"], bad_lines=["take 4"])


def test_leaving_a_multiple_of_four_wins():
    game = Driver("nim", setup="5", spoken=True)
    assert game.play("take 1") == "Stones left: 3."
    assert "You took the last stone!" in game.play("take 3")
