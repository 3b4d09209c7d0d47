"""Slow work in the window: what cancels it, what does not, and what never makes it wait."""

import gc
import sqlite3
import weakref
from contextlib import closing

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from support.command import BOARD, WIN, call, play
from support.plugins import tally
from support.window import click_on, labels, tables

GATED = """
import threading
from pathlib import Path
gate, entered, stopped, finished = (threading.Event() for _ in range(4))
gate.set()
checks = True

def wait(context):
    entered.set()
    try:
        while not gate.wait(0.001):
            if checks:
                context.check()
    except BaseException:
        stopped.set()
        raise
    finished.set()

def interpret(state, request, context):
    wait(context)
    return "1"

def save(state, path, context):
    wait(context)
    return Reply(message="Saved.", file=File(path=Path(path), content=b"total"), assists=True)

def review(replay, context):
    slow_review.wait()
    context.check()
    return Review(summary="Well counted.")

slow_review = threading.Event()
import functools
Rules = functools.partial(Rules, review=review)
fields.update(actions=[Action(word="save", summary="", argument="FILE", run=save)])
"""


@pytest.fixture
def gated(window, install):
    """A game one move in, whose next piece of work waits for `gate`."""
    install("gated", tally(GATED))
    hand = window("gated")
    click_on(hand.board)
    hand.settle()
    hand.plugin = hand.play.rules.interpret.__globals__
    for event in ("gate", "entered", "finished"):
        hand.plugin[event].clear()
    yield hand
    hand.plugin["gate"].set()
    hand.plugin["slow_review"].set()


@pytest.mark.parametrize(
    ("key", "total"), [("Alt+N", 0), ("Alt+R", 0), ("Ctrl+Z", 0), ("P", 1), ("Esc", 1)]
)
def test_changing_the_game_stops_the_work_on_it(gated, key, total):
    click_on(gated.board)
    assert gated.plugin["entered"].wait(10)
    gated.keys(key, wait=False)
    assert gated.plugin["stopped"].wait(10)
    gated.settle()
    assert gated.play.state == total


@pytest.mark.parametrize("key", ["Alt+N", "Ctrl+Z"])
def test_a_stale_result_is_dropped_even_if_the_work_never_checks(gated, key, qtbot):
    gated.plugin["checks"] = False
    click_on(gated.board)
    assert gated.plugin["entered"].wait(10)
    gated.keys(key, wait=False)
    gated.plugin["gate"].set()
    assert gated.plugin["finished"].wait(10)
    click_on(gated.board)
    gated.settle()
    assert gated.play.state == 1 and len(gated.play.timeline.moves) == 1


def test_a_cancelled_save_writes_nothing_and_an_accepted_one_assists(gated, tmp_path):
    path = tmp_path / "total.txt"
    gated.plugin["checks"] = False
    gated.game.table.perform("save", str(path))
    assert gated.plugin["entered"].wait(10)
    gated.keys("Esc", wait=False)
    gated.plugin["gate"].set()
    assert gated.plugin["finished"].wait(10)
    gated.settle()
    assert gated.message.endswith("Cancelled.") and not path.exists() and not gated.play.assisted
    gated.game.table.perform("save", str(path))
    gated.settle()
    assert path.read_text() == "total" and gated.play.assisted


def test_a_slow_review_goes_on_behind_the_hall(gated, qtbot):
    gated.plugin["gate"].set()
    gated.game.run.assist("a test", "")  # or it would ask first
    gated.keys("Ctrl+E", wait=False)
    qtbot.waitUntil(lambda: gated.view is not None)
    gated.keys("Alt+H", wait=False)
    gated.plugin["slow_review"].set()
    gated.settle()
    assert "Well counted." in gated.message and gated.view.slider.maximum() == 1


@pytest.fixture
def locked(data):
    play("5", "A2", "Ada")
    path = data / "minesweeper/hall-of-fame.sqlite3"
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield other


def test_play_goes_on_while_a_win_waits_for_a_locked_database(window, locked, qtbot):
    hand = window(board=BOARD)
    hand.click(WIN[0])
    hand.click(WIN[1], wait=False)
    qtbot.waitUntil(lambda: "Working…" in labels(hand.window))
    assert hand.heading.startswith("You won")
    hand.keys("Alt+R", wait=False)
    hand.click("B2", wait=False)
    qtbot.waitUntil(lambda: hand.rows[1] == "-1--")
    locked.execute("COMMIT")
    hand.settle()
    assert hand.dialog is None  # no question lands in the middle of the next game
    assert call("minesweeper", "stats", "--json").out.count('"won"') == 2


def test_a_verdict_keeps_its_room_while_the_loss_waits_to_be_stored(window, locked, qtbot):
    hand = window(board="# start: A4\n*...\n....\n....\n..**")
    hand.click("A4")
    before = hand.board.geometry()
    hand.click("D4", wait=False)
    qtbot.waitUntil(lambda: "Here is how to tell" in hand.heading)
    qtbot.waitUntil(lambda: "Working…" in labels(hand.window))
    qtbot.wait(50)  # for the layout after it
    during, shown = hand.board.geometry(), labels(hand.window)
    locked.execute("COMMIT")
    assert during == before and "Working…" in shown


def test_a_locked_hall_says_so_in_both_front_ends(window, locked, monkeypatch):
    monkeypatch.setattr("gamerack.storage.database.LOCK_PATIENCE_SECONDS", 0.01)
    hand = window()
    hand.keys("Alt+H")
    assert hand.dialog is None and "is locked by another program" in hand.message
    said = play("3", "stats").out
    assert said.count("is locked by another program") == 2 and " yet" not in said


def test_quitting_with_a_locked_database_keeps_the_result(window, locked):
    hand = window(board=BOARD)
    hand.click(*WIN, wait=False)
    hand.qtbot.waitUntil(lambda: hand.play.status.over)
    hand.keys("Alt+Q")
    locked.execute("COMMIT")
    assert call("minesweeper", "stats", "--json").out.count('"won"') == 2


def test_new_keeps_the_game_and_the_list_resumes_it(window):
    hand = window(board=BOARD)
    hand.click("B2")
    hand.keys("Alt+F", "Return", "Ctrl+Shift+R")
    [row] = tables(hand.view)["Saved games"]
    assert row[:3] == ["1", "4x4, 3 bombs", "7% cleared, assisted"]
    hand.keys("Return")
    hand.settle()
    assert hand.rows[1] == "-1--" and hand.dialog is None and hand.play.clock.running
    hand.keys("Ctrl+R")
    assert hand.message.endswith("There is no saved game to resume.")


def freed(references):
    for _ in range(3):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()
    return [reference() for reference in references] == [None] * len(references)


def test_a_closed_viewer_is_freed(window):
    hand = window(board=BOARD)
    hand.click("B2")
    hand.keys("Ctrl+E")
    references = [weakref.ref(one) for one in (hand.view.board, hand.view.viewer.play)]
    hand.keys("Esc", "Ctrl+E", "Esc")
    assert freed(references)


@pytest.mark.parametrize("game", ["minesweeper", "2048"])
def test_a_game_that_was_left_is_freed(window, game):
    hand = window(game)
    hand.keys("Space", "Left", "Alt+H")
    references = [weakref.ref(one) for one in (hand.game, hand.board, hand.game.run)]
    hand.keys("Esc", "Ctrl+G")
    hand.button("Pairs")
    # Its worker's thread may still be ending when the window goes.
    hand.qtbot.waitUntil(lambda: gc.collect() >= 0 and freed(references))
