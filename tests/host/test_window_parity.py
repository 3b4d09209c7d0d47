"""One script of commands, played with each front end's own input, stores the same results."""

import json
from contextlib import closing

from gamerack.console import TRAITS
from gamerack.core.run.run import Launch, Run
from gamerack.plugins import discovery
from support.command import BOARD, call, play
from support.full_screen import Keyboard
from support.window import RIGHT, opening_windows

# A loss, undone and won; a game left and resumed; a restart; and one that is left in progress.
SCRIPT = """
    B2 .D4 undo redo A1 undo A4 D1 Ada restart B2 .A1 pause pause hint new resume A4 restart
    D1 A4 Bo restart B2
"""
NAMES = ("Ada", "Bo")
COMMANDS = ("undo", "redo", "restart", "new", "resume", "pause", "hint")
CONSOLE = {"restart": "1", "new": "2"}
FULL_SCREEN = dict(zip(COMMANDS, "uUrnRpH", strict=True))
WINDOW = dict(
    zip(COMMANDS, ("Ctrl+Z", "Ctrl+Y", "Alt+R", "Alt+N", "Ctrl+R", "P", "H"), strict=True)
)


def in_the_console(data, board):
    play(
        *(CONSOLE.get(step, step) for step in SCRIPT.split()), options=["--data-dir", data, *board]
    )


def in_the_full_screen(data, board):
    with closing(Keyboard("minesweeper", data, board=board[1])) as keys:
        for step in SCRIPT.split():
            if step in FULL_SCREEN:
                keys.press(FULL_SCREEN[step])
            elif step in NAMES:
                keys.press(*step, "enter")
            else:
                down, right = ord(step[-2]) - ord("A"), int(step[-1]) - 1
                keys.press("pageup", "home", *["down"] * down, *["right"] * right)
                keys.press("f" if step[0] == "." else " ")


def in_the_window(data, qtbot):
    with opening_windows(qtbot, data, data.parent) as open_one:
        hand = open_one(board=BOARD)
        for step in SCRIPT.split():
            if step in WINDOW:
                hand.keys(WINDOW[step])
            elif step in NAMES:
                hand.type(step)
                hand.keys("Return")
            elif step[0] == ".":
                hand.click(step[1:], button=RIGHT)
            else:
                hand.click(step)


def stored(data):
    """The games, the hall and the saved games, without the moments at which they were played."""
    lines = call("minesweeper", "stats", "--json", "--figures", "--data-dir", data).out.splitlines()
    games = [json.loads(line) | {"finished_at": ""} for line in lines]
    run = Run(Launch(discovery.find("minesweeper"), data), TRAITS)
    halls = {
        hall: [[one.name for one in top] for top in run.results.top(hall)]
        for hall in run.results.halls()
    }
    saved = [
        [event[1:] for event in kept.record.events if event.kind == "move"]
        for kept in map(run.archive.read, run.archive.kept())
    ]
    return games, halls, saved


def test_one_script_stores_the_same_through_every_front_end(tmp_path, board, qtbot, now):
    in_the_console(tmp_path / "console", board())
    in_the_full_screen(tmp_path / "full", board())
    in_the_window(tmp_path / "window", qtbot)
    games, halls, saved = expected = stored(tmp_path / "console")
    assert [game["result"] for game in games] == ["lost", "abandoned", "won"]
    assert [*halls.values()] == [[[], ["Ada", "Bo"]]] and saved == [[("move", "reveal B2")]]
    assert stored(tmp_path / "full") == expected
    assert stored(tmp_path / "window") == expected
