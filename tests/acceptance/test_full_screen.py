"""The full-screen terminal, played in tmux."""

import re
import time

import pytest

from support.command import call, play
from support.plugins import tally
from support.terminals import HAS_TMUX, tmux_server

pytestmark = pytest.mark.skipif(not HAS_TMUX, reason="tmux is not installed")
TUI = ("minesweeper", "--tui")
LEFT, RIGHT = 0, 2
ONE_TWO_ONE = "# start: A1\n.....\n.....\n.*.*.\n*...*\n.*...\n"


@pytest.fixture
def tmux(tmp_path_factory, data):
    with tmux_server(tmp_path_factory.mktemp("tmux") / "socket") as server:
        yield server
    assert not list(data.glob("*/errors.log"))


def rows(screen):
    return {
        name: re.sub(r"[ \[\]]", "", cells)
        for name, cells in re.findall(r"^([A-Z]{1,2}) +([-\[\d@].*)$", screen, re.MULTILINE)
    }


def test_expert_fits_and_the_clock_runs(tmux):
    play("level expert")
    screen = tmux.start(*TUI, until="Flags: 0/99")
    assert rows(screen) == dict.fromkeys("ABCDEFGHIJKLMNOP", "-" * 30)
    tmux.press("Space", until="0:01")
    assert not rows(tmux.press("p", until="Paused"))
    tmux.press("p", "q", until="Status 0")
    assert play("resume").counters == "Moves: 1   Flags: 0/99"


def test_a_game_is_won_by_keys_and_named(tmux, board):
    tmux.start(*TUI, *board(), until="C3, hidden")
    tmux.press("k", "h", "Space", until="B2, 1")
    assert rows(tmux.press("Up", "Left", "f", until="Flags: 1/3"))["A"] == "@---"
    tmux.press("u", until="Flags: 0/3")
    tmux.press("U", "j", "l", "Space", until="Your name [Anonymous]?")
    tmux.press("Ada", "Enter", until="Saved as Ada.")
    tmux.press("t", until="1  Ada")


def test_a_name_in_small_letters_is_taken_after_a_pause(tmux, board):
    tmux.start(*TUI, *board(), until="C3, hidden")
    tmux.type("A4 D1", until="Your name")
    time.sleep(0.7)
    tmux.press("bo", "Enter", until="Saved as bo.")


def test_the_mouse_reveals_flags_and_picks_from_a_menu(tmux, board):
    tmux.start(*TUI, *board(), until="C3, hidden")
    tmux.click(6, 3, LEFT, until="B2, 1")
    tmux.click(3, 2, RIGHT, until="A1, flag")
    lines = tmux.press("L", until="Expert").splitlines()
    [line] = [at for at, text in enumerate(lines) if "Expert" in text]
    tmux.click(4, line, LEFT, until="Flags: 0/99")


def test_a_hint_is_drawn_and_its_proof_stepped_through(tmux, board):
    tmux.start(*TUI, *board(ONE_TWO_ONE), until="A1, ")
    tmux.press("Space", until="Moves: 1")
    tmux.press("H", until="Near B3, compare numbers that share hidden cells.")
    assert re.search(r"^C .*o.*o.*o", tmux.press("H", until="are safe"), re.MULTILINE)
    tmux.press(".", until="(1/3)")


def test_a_loss_is_judged_and_reviewed(tmux, board):
    tmux.start(*TUI, *board(ONE_TWO_ONE), until="A1, ")
    tmux.type("A1 C2", until="GAME OVER")
    assert "C2 was certainly a bomb" in tmux.press("v", until="Position 1 of 2")
    assert rows(tmux.press("Left", until="Position 0 of 2"))["B"] == "-----"
    tmux.press("Down", ".", until="(1/")
    tmux.press("Escape", "r", until="Moves: 0")


def test_a_puzzle_starts_from_its_key(tmux):
    tmux.start(*TUI, until="q quit")
    assert rows(tmux.press("C-u", until="Practice"))


def test_preferences_start_a_new_game_and_last(tmux):
    tmux.start(*TUI, until="q quit")
    tmux.press("e", "j", "Enter", "j", "Enter", until="New game: 10x10")
    tmux.press("Home", "Enter", until="Flags: 0/12")
    assert play().counters == "Moves: 0   Flags: 0/12"


def test_a_large_board_scrolls_and_follows_a_resize(tmux):
    play("level custom 255x255x9000")
    tmux.start(*TUI, until="Flags: 0/9000")
    assert "EH" in rows(tmux.press("End", "NPage", until="EH255, hidden"))
    for columns, lines in ((5, 2), (120, 50)):
        tmux("resize-window", "-x", columns, "-y", lines)
        time.sleep(0.2)
    assert len(shown := rows(tmux.see("EH255"))) > 35 and len(shown["EH"]) == 58


def test_2048_slides_by_arrows(tmux):
    tmux.start("2048", "--tui", "--seed", 1, until="Goal: 2048")
    assert "|   4   |" in tmux.press("Up", "h", until="Score: 4")


def test_pairs_turns_a_mismatch_back(tmux):
    tmux.start("pairs", "--tui", "--seed", 1, until="Pairs: 0/6")
    tmux.press("Space", "l", "Space", until="FLOWER")
    assert "KEY" not in tmux.see("B4, face down")


def test_a_game_without_a_grid_shows_its_drawing_and_takes_typed_moves(tmux, install):
    install("tally", tally())
    tmux.start("tally", "--tui", until="Total 0")
    tmux.press("Enter", "nonsense", "Enter", until="Type add.")
    tmux.type("add", until="Moves: 1")


@pytest.mark.parametrize(("columns", "told"), [(80, 1), (100, 0)])
def test_a_console_that_is_too_narrow_says_once_how_to_fit(tmux, columns, told):
    play("level expert")
    tmux.start("minesweeper", "--console", until="7)Prefs", size=(columns, 100))
    assert tmux.press("D4", "Enter", until="Moves: 1").count("minesweeper --tui") == told


def test_without_a_terminal_it_is_the_console():
    ran = call(*TUI, lines=["D4"])
    assert "--tui needs a terminal" in ran.err and ran.counters.startswith("Moves: 1")


@pytest.mark.parametrize("press", [34, 48])  # the right button, and the left with Ctrl
def test_a_terminal_with_x10_reports_flags(tmux, board, press):
    tmux.start(*TUI, *board(), until="C3, hidden")
    tmux("send-keys", "-l", "".join(f"\x1b[M{chr(code)}$#" for code in (press, 35)))
    assert rows(tmux.see("A1, flag"))["A"] == "@---"
