"""The full-screen terminal without a terminal, which every platform can run."""

import io
import time

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from gamerack.core.records.results import end_game
from gamerack.core.run.run import Launch
from gamerack.plugins import discovery
from gamerack.tui.app import run_tui
from gamerack.tui.board import Board
from gamerack.tui.front import TypedLine
from support.command import WIN, call, play
from support.plugins import STEPPING, inside, tally


def typed(game, data, text):
    """All at once, so that no frame is drawn between the keys. Gives what was drawn."""
    screen = io.StringIO()
    output = Vt100_Output(screen, lambda: Size(24, 80), enable_cpr=False)
    with create_pipe_input() as keys, create_app_session(keys, output):
        keys.send_text(f"{text}q")
        assert run_tui(Launch(discovery.find(game), data, 1), ()) == 0
    assert not list(data.glob("*/errors.log"))
    return screen.getvalue()


def test_keys_play_and_quitting_keeps_the_game(data):
    assert "Goal: 2048" in typed("2048", data, "\x1b[A\x1b[D")
    assert play("resume", game="2048").counters.startswith("Moves: 2   Score: 4")


def test_keys_that_outrun_the_screen_act_on_the_new_board(data):
    play("level expert")
    typed("minesweeper", data, "\x1b[F:level beginner\r ")
    assert play("resume").rows[4][4] == " "


def test_keys_that_run_on_after_a_win_do_not_answer_for_the_player(monkeypatch):
    clock, answers = [0.0], []
    monkeypatch.setattr("gamerack.core.control.front_end.monotonic", lambda: clock[0])
    line = TypedLine("Your name?", answers.append, guarded=True)
    for key in ("l", " ", "enter"):
        line.press(key)
    clock[0] += 1
    for key in ("b", "o", "enter"):
        line.press(key)
    assert answers == ["bo"]


def test_a_typed_line_means_what_it_does_in_the_console(full_screen, board):
    for _ in range(2):
        play("B2", options=board())
    play(*WIN, "Ada", options=board())
    keys = full_screen()
    assert "The halls are cleared." in keys.type("0")
    assert "The halls are restored." in keys.type("restore")
    assert "Sound is on." in keys.type("set sound on")
    assert "There is no saved game 3" in keys.type("resume 3")
    assert "Moves: 1" in keys.type("resume 2")


@pytest.mark.parametrize("asking", [["ctrl+b"], [":", *"analyze", "enter"]])
def test_it_asks_before_it_assists_and_enter_declines(full_screen, asking):
    keys = full_screen()
    keys.press(" ")
    game = keys.play
    assert "Count this game as assisted?" in keys.press(*asking)
    keys.press("enter")
    assert keys.play is game and not game.assisted
    assert "Analysis board" in keys.press(*asking, "down", "enter") and game.assisted


@pytest.mark.parametrize(("key", "total"), [("f2", 0), ("ctrl+z", 0), ("escape", 2)])
def test_a_key_cancels_slow_work(full_screen, install, key, total):
    install("steps", tally(STEPPING))
    keys = full_screen("steps")
    keys.type("add")
    inside(keys).gate.clear()
    assert "Working" in keys.type("slow", wait=False)
    keys.press(key, wait=False)
    inside(keys).gate.set()
    keys.scheduler.run()
    assert keys.play.state == total


def test_quitting_waits_until_the_result_is_stored(data, install, monkeypatch):
    def slowly(*arguments):
        time.sleep(0.3)
        return end_game(*arguments)

    monkeypatch.setattr("gamerack.core.records.archive.end_game", slowly)
    install("tally", tally("def interpret(state, request, context): return '20'"))
    monkeypatch.setattr("gamerack.core.worker._PATIENCE_SECONDS", 30)
    typed("tally", data, ":add\r")
    assert not list(data.glob("tally/saved-game-*"))
    assert '"won"' in call("tally", "stats", "--json").out


def test_a_recent_game_is_reviewed_move_by_move_and_played_on(full_screen, board):
    play("B2", ".D4", "A1", options=board())
    keys = full_screen()
    assert "lost, bad luck, assisted" in keys.press("g")
    assert "Position 2 of 3" in keys.press("end", "enter")  # just before the losing move
    assert "Rules and controls" in keys.press("?") and "Position 2 of 3" in keys.press("escape")
    assert "Position 0 of 3" in keys.press("home")
    assert "Position 1 of 3" in keys.press("right") and "A1 was" in keys.press("down")
    assert "Position 1 of 3" in keys.press("left")
    assert "Assisted" in keys.press("c") and keys.play.move_count == 1


def test_the_help_opens_from_the_replay_of_a_larger_board(full_screen):
    play("level expert", "H15", "5", "A2", "", "level beginner")
    keys = full_screen()
    assert "Position 0 of" in keys.type("recent 1") and "Rules and controls" in keys.press("?")


def test_an_arrow_shows_where_a_wide_board_goes_on(full_screen):
    board, run = Board(discovery.find("minesweeper").game.grid), full_screen().controller
    run.type_line("level custom 60x8x40")
    board.follow(scene := run.scene())
    board.point((0, 45))
    ones = "".join(text for _, text in board.lines(scene, 80, 20)[1]).split()
    assert (ones[0], ones[-1]) == ("<", ">")


def test_escape_leaves_one_menu_at_a_time(full_screen):
    keys = full_screen()
    assert "Moderate" not in keys.press("L") and "Moderate" in keys.press("down", "down", "enter")
    assert "More rules" in keys.press("escape")
    assert "More rules" not in keys.press("escape")
