"""However a program on a terminal ends, the game is kept and the terminal is as it was."""

import re
import signal
import sys

import pytest

from support.command import WIN, play, run
from support.terminals import bare_terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
TUI, CONSOLE = ("minesweeper", "--tui"), ("minesweeper", "--console")
MAIN_SCREEN, NO_MOUSE = b"\x1b[?1049l", b"\x1b[?1000l"


@pytest.fixture
def libedit(tmp_path):
    """The variables for a Python whose readline says that it is libedit."""
    (site := tmp_path / "libedit").mkdir()
    (site / "readline.py").write_text('"""Uses libedit readline."""')
    return {"PYTHONPATH": str(site)}


def is_cooked(game):
    import termios

    return game.modes()[3] & termios.ICANON and game.modes()[3] & termios.ECHO


@pytest.mark.parametrize(
    ("ending", "status"),
    [(b"q", 0), (b"\x03", 130), ("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)],
)
def test_the_full_screen_is_put_away(board, ending, status):
    with bare_terminal(*TUI, *board()) as game:
        game.press(b"", until=b"quit")
        game.press(b"kh ", until=b"B2, 1")
        assert not is_cooked(game)
        if isinstance(ending, str):
            game.process.send_signal(getattr(signal, ending))
        game.press(ending if isinstance(ending, bytes) else b"", until=MAIN_SCREEN)
        assert game.process.communicate(timeout=60)[1] == b"" and game.process.returncode == status
        assert is_cooked(game)
        game.press(b"", until=b"" if NO_MOUSE in game.seen else NO_MOUSE)
    assert play("resume").rows[1] == "-1--"


def test_closing_the_terminal_ends_the_full_screen(board):
    with bare_terminal(*TUI, *board()) as game:
        game.press(b"", until=b"quit")
        game.press(b"kh ", until=b"B2, 1")
        game.end.close()
        assert game.process.communicate(timeout=60)[1] == b""
    assert game.process.returncode in (0, 129) and play("resume").rows[1] == "-1--"


def test_the_full_screen_ends_quietly_when_it_can_no_longer_draw(board):
    # A closing terminal stops taking output a moment before it signals, or ends the input.
    with bare_terminal(*TUI, *board(), apart=True) as game:
        game.press(b"", until=b"quit")
        game.press(b"kh ", until=b"B2, 1")
        game.end.close()
        game.press(b"l", until=b"")
        assert game.process.communicate(timeout=60)[1] == b""
    assert game.process.returncode == 0 and play("resume").rows[1] == "-1--"


@pytest.mark.parametrize("ending", ["close", "SIGTERM"])
def test_with_libedit_the_console_still_ends(board, libedit, ending):
    with bare_terminal(*CONSOLE, *board(), **libedit) as game:
        game.press(b"", until=b"7)Prefs")
        game.press(b"B2\r", until=b"7)Prefs")
        game.end.close() if ending == "close" else game.process.terminate()
        assert game.process.communicate(timeout=60)[1] == b""
        assert ending == "close" or is_cooked(game)
    assert game.process.returncode in (0, 129, 143) and play("resume").rows[1] == "-1--"


def test_with_libedit_an_arrow_acts_at_once(libedit):
    with bare_terminal("2048", "--console", "--seed", 1, **libedit) as game:
        game.press(b"", until=b">")
        game.press(b"\x1b[A", until=b"Moves: 1")


def test_the_console_does_not_import_the_full_screen_library():
    ran = run(*CONSOLE, lines=["D4"], env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "pluggy" in ran.err and "prompt_toolkit" not in ran.err


def test_a_command_at_the_question_of_the_name_is_carried_out(board):
    with bare_terminal(*CONSOLE, *board()) as game:
        game.press("".join(f"{line}\n" for line in WIN).encode(), until=b"Your name")
        game.press(b"quit\n", until=b"Saved as Anonymous")
        assert game.process.wait(timeout=60) == 0


def test_a_listener_hears_the_menu_and_the_size_once():
    with bare_terminal("minesweeper", "--spoken") as game:
        game.press(b"new\nlevel expert\n", until=b"Level: Expert")
        assert game.seen.count(b"2)New") == 1 and b"30 by 16" in game.seen
        assert b"8x8, 8 bombs." in game.seen and b"8 by 8" not in game.seen


def test_the_console_breaks_its_lines_between_words_and_ends_its_help_on_how_to_play():
    with bare_terminal(*CONSOLE) as game:
        game.press(b"", until=b"7)Prefs")
        game.press(b"?\rlesson 1\r", until=b"type next")
    lines = re.sub(rb"\x1b\[[0-9;?]*[a-zA-Z]", b"", game.seen).decode().splitlines()
    assert max(map(len, lines)) <= 80
    assert not [line for line in lines if re.fullmatch(r"  \w+", line)]  # like a command
    assert game.seen.rindex(b"A1 reveals a cell") > game.seen.index(b"a game in progress is kept")


def test_spoken_help_is_short_on_a_terminal():
    with bare_terminal(*CONSOLE, "--spoken") as game:
        game.press(b"", until=b"7)Prefs")
        game.press(b"?\r", until=b"help all")
    assert b"MBF" not in game.seen and b"frontier; the numbers that touch" in game.seen
