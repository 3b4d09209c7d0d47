"""Pairs in the console, and through it the grid kit."""

import re

from gamerack.testing import Driver, check_plugin

CELLS = [f"{row}{column}" for row in "ABC" for column in range(1, 5)]


def layout(game):
    cards = game.state.cards
    return [
        [cell for cell, one in zip(CELLS, cards, strict=True) if one == card]
        for card in sorted(set(cards))
    ]


def test_it_keeps_the_contract():
    check_plugin("pairs", lines=["A1", "b2", "C1 C2 A3"], bad_lines=["D1", "A5", ".A1", "back"])


def test_it_is_won_by_spoken_sentences_alone():
    game, seen = Driver("pairs", spoken=True), {}
    assert "Row C: C1 to C4 face down." in game.play("look")
    for first, second in zip(CELLS[::2], CELLS[1::2], strict=True):
        for cell, name in re.findall(r"([A-C]\d): (\w+)", said := game.play(f"{first} {second}")):
            seen.setdefault(name, []).append(cell)
        assert ("No match.\nBoth turn back." in said) != ("matched" in said)
    said += game.play(" ".join(cell for cells in seen.values() for cell in cells))
    assert "That is 6 of 6." in said and "Well done!" in said


def test_a_mismatch_is_shown_and_then_turned_back_and_undo_takes_both_steps():
    game = Driver("pairs", seed=1)
    assert game.screen.split("\n")[2:4] == [
        "     1       2       3       4",
        "A   ::::    ::::    ::::    ::::",
    ]
    (one, _), (other, _), *_ = layout(game)
    screens = game.play(f"{one} {other}", "undo", "redo").split("7)Prefs")[:-1]
    assert [len(re.findall("[A-Z]{3,}", screen)) for screen in screens] == [2, 0, 1, 0]
    assert "Moves: 1   Pairs: 0/6" in game.screen


def test_the_hall_goes_by_fewest_turns_and_then_by_time(now):
    game = Driver("pairs", seed=1)
    cards = layout(game)
    perfect = " ".join(cell for pair in cards for cell in pair)
    game.play(f"{cards[0][0]} {cards[1][0]}", perfect, "Slow")
    said = game.play("1", perfect, "Neat", "3", "stats")
    assert re.search(r"1\. Neat  6 moves in 0:00\.0 .*\n  2\. Slow  7 moves in", said)
    assert "Best: 6" in said and "-" not in said.partition("Played")[2]
    assert sorted((one.moves, one.score) for one in game.results) == [(6, None), (7, None)]


def test_look_row_and_column():
    said = Driver("pairs").play("look a1", "column 2", "column 9", "row Z", "level large", "row d")
    assert "A1: face down. Around it: A2 face down, B1 face down, B2 face down." in said
    assert "Column 2: A2 to C2 face down." in said and "Row D: D1 to D6 face down." in said
    assert "from 1 to 4" in said and "from A to C" in said
