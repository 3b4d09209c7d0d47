"""Pairs in the console, and through it the grid kit."""

import json
import re

from gamerack.testing import check_plugin
from support.command import Talk, call, play

CELLS = [f"{row}{column}" for row in "ABC" for column in range(1, 5)]


def pairs(*lines, options=()):
    return play(*lines, game="pairs", options=["--seed", 1, *options])


def layout():
    cards = {}
    for cell in CELLS:
        cards.setdefault(
            re.search(rf"{cell}: (\w+)", pairs(cell, options=["--spoken"]).out)[1], []
        ).append(cell)
    return list(cards.values())


def test_it_keeps_the_contract():
    check_plugin("pairs", lines=["A1", "b2", "C1 C2 A3"], bad_lines=["D1", "A5", ".A1", "back"])


def test_it_is_won_by_spoken_sentences_alone():
    with Talk("pairs", "--spoken") as talk:
        assert "Row C: C1 to C4 face down." in talk.ask("look")
        seen, said = {}, ""
        for first, second in zip(CELLS[::2], CELLS[1::2], strict=True):
            for cell, name in re.findall(
                r"([A-C]\d): (\w+)", said := talk.ask(f"{first} {second}")
            ):
                seen.setdefault(name, []).append(cell)
            assert ("No match.\nBoth turn back." in said) != ("matched" in said)
        talk.send(" ".join(cell for cells in seen.values() for cell in cells))
        assert "That is 6 of 6." in talk.until("Well done!")


def test_a_mismatch_is_shown_and_then_turned_back_and_undo_takes_both_steps():
    (one, _), (other, _), *_ = layout()
    screens = pairs(f"{one} {other}", "undo", "redo").screens
    shown = [len(re.findall("[A-Z]{3,}", screen)) for screen in screens]
    assert shown == [0, 2, 0, 1, 0] and "Moves: 1   Pairs: 0/6" in screens[-1]
    assert screens[0].split("\n")[2:4] == [
        "     1       2       3       4",
        "A   ::::    ::::    ::::    ::::",
    ]


def test_the_hall_goes_by_fewest_turns_and_then_by_time(now):
    cards = layout()
    perfect = " ".join(cell for pair in cards for cell in pair)
    pairs(f"{cards[0][0]} {cards[1][0]}", perfect, "Slow")
    said = pairs(perfect, "Neat", "3", "stats").out
    assert re.search(r"1\. Neat  6 moves in 0:00\.0 .*\n  2\. Slow  7 moves in", said)
    assert "Best: 6" in said and "-" not in said.partition("Played")[2]
    games = map(json.loads, call("pairs", "stats", "--json").out.splitlines())
    assert [(game["moves"], game["score"]) for game in games][-2:] == [(7, None), (6, None)]


def test_look_row_and_column():
    said = pairs("look a1", "column 2", "column 9", "row Z", "level large", "row d").out
    assert "A1: face down. Around it: A2 face down, B1 face down, B2 face down." in said
    assert "Column 2: A2 to C2 face down." in said and "Row D: D1 to D6 face down." in said
    assert "from 1 to 4" in said and "from A to C" in said
