"""A seed deals the same boards in every release. Never change what is expected."""

from hashlib import sha256

import pytest

from support.command import call, play


def digest(text):
    return sha256(text.encode()).hexdigest()[:16]


def dealt(arguments):
    return digest(call("minesweeper", "deal", *arguments.split(), "--count", 5, "--seed", 7).out)


def played(game, lines):
    return digest("".join(play(*lines.split(), game=game, options=["--seed", 7]).screens))


DEALS = {
    "expert": "70d3d0fbf375d466",
    "expert --deal safe --first A1": "c6b706b2166fac4e",
    "beginner --deal blind": "a7f46a9f51dbf2d7",
    "expert --deal no-guess": "8bd6d2b3e8193245",
    "30x20x130 --deal no-guess": "909351eca7f9ed0b",
}
RUNS = {
    ("minesweeper", "D4 4 2 A1 4 1 2 4 7 jm H15 4 7 o 4"): "2b1156f3efc48bd2",
    ("2048", "wasd wasd undo d 1 ssaa 2 ww"): "1543e20776fb0c95",
}


@pytest.mark.parametrize("arguments", DEALS)
def test_deal(arguments):
    assert dealt(arguments) == DEALS[arguments]


@pytest.mark.parametrize("run", RUNS)
def test_play(run):
    assert played(*run) == RUNS[run]
