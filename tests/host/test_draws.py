"""A drawn game is stored and counted as neither a win nor a loss."""

import json

import pytest

from support.command import call, play
from support.plugins import tally

# The one move of a game says how it ends.
ENDS_AS_TOLD = """
def start(setup): return "playing"
def interpret(state, request, context): return Outcome(request).value
def apply(state, move): return move
def status(state): return Status(outcome=Outcome(state), once=once)
once = ""
"""
DRAW, LOSS, WIN = ("drawn", "2"), ("lost", "2"), ("won", "Ada", "2")


@pytest.fixture
def ends(install):
    install("tally", tally(ENDS_AS_TOLD))
    return lambda *lines: play(*lines, game="tally").out


def test_a_draw_neither_adds_to_a_streak_nor_ends_it(ends):
    said = ends(*WIN, *DRAW, *WIN, *DRAW, "stats")
    assert "Played: 4   Won: 2   Drawn: 2   Win rate: 50%\nStreak: 2   Best streak: 2" in said
    assert "Streak: 0   Best streak: 2" in ends(*LOSS, *DRAW, "stats")


def test_statistics_without_a_draw_do_not_mention_draws(ends):
    assert "Played: 2   Won: 1   Win rate: 50%" in ends(*WIN, *LOSS, "stats")


def test_a_draw_is_exported_listed_and_reviewed_but_makes_no_hall(ends):
    said = ends("drawn", "review", "recent")
    assert "Drawn after 0:00" in said and " drawn " in said and "Your name" not in said
    assert json.loads(call("tally", "stats", "--json").out)["result"] == "drawn"
    assert ",Standard,drawn," in call("tally", "stats", "--csv").out
    facts = json.loads(call("tally", "replay", "--json").out)
    assert (facts["won"], facts["drawn"]) == (False, True)


def test_a_quick_draw_is_no_false_start(ends, start_run, write_preferences):
    write_preferences("[Selected]\nQuick Restart = on\n", game="tally")
    run = start_run("tally")
    run.move("lost")
    assert run.play.state == "playing"
    run.move("drawn")
    assert run.play.state == "drawn"


def test_a_first_attempt_may_be_drawn(install, start_run):
    install("tally", tally(f"{ENDS_AS_TOLD}\nonce = 'today'"))
    run = start_run("tally")
    run.move("drawn")
    assert run.run.results.attempts()["today"].outcome == "drawn"
