"""Real processes that are killed, crowded, starved or cut off."""

import json
import re
import signal
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from random import Random

import pytest

from support.command import Talk, call, play, run
from support.terminals import bare_terminal

posix = pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals and limits")
CONSOLE = ("minesweeper", "--console")


def stored(*options):
    ran = call("minesweeper", "stats", "--json", *options)
    assert ran.status == 0, ran.err
    return [json.loads(line) for line in ran.out.splitlines()]


def kill_repeatedly(data, kills, seed):
    """Returns how many wins were acknowledged."""
    random, folder, options = Random(seed), data / "minesweeper", ("--data-dir", data)
    wins, names = 0, set()
    for kill in range(kills):
        with Talk(*CONSOLE, *options) as talk:
            heard = talk.ask()
            assert "damaged" not in heard
            for turn in range(40):
                # A hall of its own for each win, so that each is asked for a name.
                shape = f"{10 + kill}x{10 + turn}x30"
                talk.send("7", "k", shape, "A1", ".J10", ".J9", "5", "A2", f"Player {kill}.{turn}")

            # A busy machine may need longer than the pause for its first win.
            said = talk.until("WELL DONE") if kill % 2 else ""
            time.sleep(random.random() * 0.08)
            talk.process.kill()
            said, complaints = said + talk.process.stdout.read(), talk.process.stderr.read()
        assert not complaints
        wins += said.count("WELL DONE")
        names |= set(re.findall(r"Saved as (.*)\.\n", said))
        if (database := folder / "hall-of-fame.sqlite3").exists():
            with closing(sqlite3.connect(database)) as connection:
                assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    games = [
        json.loads(line) for line in run(*CONSOLE[:1], "stats", "--json", *options).out.splitlines()
    ]
    assert len(games) >= wins and names <= {game["name"] for game in games}
    last = run(*CONSOLE, *options, lines=["resume", "3"])
    assert not last.err and "cannot" not in last.out and not list(folder.glob("*.damaged-*"))
    return wins


@posix
@pytest.mark.parametrize("kills", [16, pytest.param(200, marks=pytest.mark.long)])
def test_kills_at_random_moments_lose_nothing_that_was_acknowledged(tmp_path, kills):
    with ThreadPoolExecutor(2) as pool:
        wins = sum(pool.map(lambda n: kill_repeatedly(tmp_path / str(n), kills // 4, n), range(4)))
    print(f"{kills} kills, {wins} acknowledged wins")
    assert wins > 0


def test_a_kill_keeps_every_move_that_was_shown(board):
    with Talk(*CONSOLE, *board()) as talk:
        talk.ask("B2", ".A1")
    assert play("resume").rows[:2] == ["@---", "-1--"]


def test_eight_processes_winning_at_once_are_all_stored():
    with ExitStack() as stack:
        talks = [stack.enter_context(Talk(*CONSOLE)) for _ in range(8)]
        for talk in talks:
            talk.ask()
        for talk in talks:
            talk.send(*["5", "A2", "2"] * 10)
        assert [talk.finish() for talk in talks] == [0] * 8
        assert not "".join(talk.process.stderr.read() for talk in talks)
    assert [game["result"] for game in stored()] == ["won"] * 80


def test_two_open_games_keep_their_saves_and_preferences_apart(board):
    with Talk(*CONSOLE) as one, Talk(*CONSOLE) as two:
        one.ask()
        two.ask("7", "jq", "D4")
        one.ask("7", "n", "board 4x4:u8003", "B2")
        assert "type resume" not in play().out  # games still open are not on offer
        two.ask(".P30")
        one.ask(".A1")
        assert two.finish() == one.finish() == 0
    ran = play("3", "resume")
    assert "Expert, safe start, win by flags" in ran.out and ran.rows[:2] == ["@---", "-1--"]


def test_a_game_resumed_twice_at_once_counts_twice(board):
    play("A4", options=board())
    with Talk(*CONSOLE) as one, Talk(*CONSOLE) as two:
        one.ask(), two.ask()
        one.ask("resume"), two.ask("resume")
        one.ask("A1"), two.ask("D1", "")
    assert [game["result"] for game in stored()] == ["lost", "won"]


@posix
@pytest.mark.parametrize(("ending", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_ends_the_console_and_keeps_the_game(board, ending, status):
    with Talk(*CONSOLE, *board()) as talk:
        talk.ask("B2")
        talk.process.send_signal(getattr(signal, ending))
        assert talk.process.wait(60) == status and not talk.process.stderr.read()
    assert play("resume").rows[1] == "-1--"


@pytest.mark.parametrize("command", [CONSOLE, ("minesweeper", "deal", "expert", "--count", 9999)])
def test_a_closed_pipe_ends_quietly_and_keeps_the_game(command, data):
    with Talk(*command) as talk:
        talk.ask("7", "j") if command == CONSOLE else talk.until("start")
        talk.process.stdout.close()
        talk.send("D4")
        assert talk.finish() == 0 and not talk.process.stderr.read()
    assert (play("resume").counters == "Moves: 1   Flags: 0/99") == (command == CONSOLE)
    assert not list(data.glob("*/errors.log"))


@posix
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_has_colour_and_history_and_closing_it_keeps_the_game(board, no_color):
    with bare_terminal(*CONSOLE, *board(), NO_COLOR=no_color) as game:
        for keys in (b"", b"B2\n", b".A1\n", b".D4\n", b"\x1b[A\n"):
            game.press(keys, until=b"> ")
        game.end.close()
        assert game.process.communicate(timeout=60)[1] == b""
    assert game.process.returncode in (0, 129)
    assert bool(re.search(rb"\x1b\[[\d;]+m", game.seen)) != bool(no_color)
    assert play("resume").rows == ["@---", "-1--", "----", "----"]


def playable_with_one_warning(**options):
    lines = ["7", "j", "D4", "5", "A2", "3", "2", "D4"]
    ran = run(*CONSOLE, lines=lines, **options)
    assert ran.status == 0 and "WELL DONE" in ran.out and ran.counters.startswith("Moves: 1")
    assert len(ran.err.splitlines()) == 1 and "Cannot save" in ran.err


@posix
@pytest.mark.parametrize("room", [0, 100])
def test_a_full_disk_gives_one_warning_and_harms_nothing(board, room):
    import resource

    play("5", "A2", "Ada")
    play("B2", options=board())
    playable_with_one_warning(
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    ran = play("3", "resume")
    assert "1. Ada" in ran.out and ran.rows[1] == "-1--" and not ran.err


@posix
def test_a_read_only_folder_gives_one_warning(data):
    def respect_permissions():
        import ctypes

        drop_from_bounding_set, override_permissions = 24, 1
        with suppress(AttributeError):  # root ignores permissions unless it gives that up
            ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions)

    play("5", "A2", "Ada")
    folder = data / "minesweeper"
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for path in before:
        path.chmod(0o444)
    folder.chmod(0o555)
    try:
        playable_with_one_warning(preexec_fn=respect_permissions)
        assert "1. Ada" in run(*CONSOLE, lines=["3"], preexec_fn=respect_permissions).out
    finally:
        folder.chmod(0o755)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_the_console_saves_its_clock_while_it_waits_for_a_line(board, data):
    with Talk("minesweeper", "--console", *board()) as talk:
        talk.ask("B2")
        [saved], deadline = data.glob("*/saved-*"), time.monotonic() + 60
        while '"clock"' not in saved.read_text() and time.monotonic() < deadline:
            time.sleep(0.1)
    assert "0:00" not in play("resume", "status").out.splitlines()[-1]
