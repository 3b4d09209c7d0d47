"""An opponent's moves are its own: off the player's count and clock, and undone with theirs."""

import json

import pytest

from gamerack.core.commands import Builtin
from support.command import call
from support.plugins import inside, tally

# A state is who has moved: "p" for the player, "o" for the opponent. `TURNS` is the whole game.
TAKING_TURNS = """
think = lambda: None
def start(setup): return ""
def apply(state, move): return state + move

def interpret(state, request, context):
    if request == "reply":
        think()
    return "o" if request == "reply" else "p"

def status(state):
    if state == TURNS:
        return Status(outcome=Outcome.LOST)
    return Status(opponent_request="reply" if TURNS[len(state)] == "o" else "", next_ms=300)
"""


@pytest.fixture
def against(install, start_run):
    def start(turns):
        install("tally", tally(f"TURNS = {turns!r}\n{TAKING_TURNS}"))
        run = start_run("tally")
        run.settle()
        return run

    return start


def test_only_the_players_moves_and_time_are_stored(against, now):
    run = against("popoopo")

    def a_minute_passes(*_):
        now.ms += 60_000

    run.play.rules.interpret.__globals__["think"] = a_minute_passes
    for _ in range(3):
        run.controller.play("add")
        a_minute_passes()  # before the opponent begins to think
        run.settle()
        now.ms += 1000
    stored = json.loads(call("tally", "stats", "--json").out)
    assert run.play.state == inside(run).TURNS and (stored["moves"], stored["time_ms"]) == (3, 2000)
    assert json.loads(call("tally", "replay", "--json").out)["moves"] == 3


def test_undo_and_redo_take_the_opponents_answer_with_the_move(against):
    run = against("popoo")
    run.move("add", "add")
    seen = []
    for command in (Builtin.UNDO, Builtin.UNDO, Builtin.REDO, Builtin.REDO):
        run.do(command)
        seen.append((run.play.state, run.play.move_count))
    assert seen == [("po", 1), ("", 0), ("po", 1), ("popoo", 2)]


def test_undo_before_the_answer_takes_back_only_the_players_move(against):
    run = against("popop")
    run.move("add")
    run.controller.play("add")
    run.do(Builtin.UNDO)
    assert (run.play.state, run.play.move_count, run.play.clock.running) == ("po", 1, True)


def test_an_opening_by_the_opponent_starts_nothing_and_stays(against):
    run = against("opop")
    assert run.play.state == "o" and not (run.play.clock.running or run.play.is_worth_saving)
    assert run.type("undo") == "Nothing to undo."
    run.do(Builtin.NEW)
    assert call("tally", "stats", "--json").out == ""
    run.move("add")
    run.do(Builtin.UNDO)
    assert (run.play.state, run.play.move_count) == ("o", 0)


def test_a_game_left_on_the_opponents_turn_resumes_with_its_move(against, start_run):
    first = against("popop")
    first.controller.play("add")
    first.close()
    later = start_run("tally")
    later.do(Builtin.RESUME)
    assert (later.play.state, later.play.move_count, later.play.clock.running) == ("po", 1, True)
