"""No write replaces a user's file unasked, or leaves half of one."""

import os
import subprocess
import sys

import pytest

from support.command import BOARD, WIN, call, play, run
from support.headless import FULL_SCREEN, WINDOW

posix = pytest.mark.skipif(sys.platform == "win32", reason="POSIX limits and signals")


@pytest.mark.parametrize("name", ["best.gamerack", "best.evf", "best.rawvf"])
def test_an_export_replaces_a_file_only_by_force(tmp_path, board, name):
    export = ("minesweeper", "replay", "--export", path := tmp_path / name)
    play(*WIN, options=board())
    assert call(*export).status == call(*export).status == 0  # it holds this game already
    first = path.read_bytes()
    play("B2", "A1", options=board())
    ran = call(*export)
    assert ran.status == 1 and "add --force" in ran.err and path.read_bytes() == first
    assert call(*export, "--force").status == 0 and path.read_bytes() != first


@pytest.mark.parametrize("content", [b"*.\n..\n", b"Dear diary"])
def test_save_replaces_a_file_only_by_force(tmp_path, board, content):
    (path := tmp_path / "my notes.txt").write_bytes(content)
    said = play(f"save {path}", options=board()).out
    assert "To replace it, add force." in said and path.read_bytes() == content
    assert "Saved the board" in play(f"save {path} force", options=board()).out
    assert path.read_text() == BOARD and len(list(tmp_path.glob("my*"))) == 1
    assert "Saved the board" in play(f"save {path}", options=board()).out


@pytest.mark.parametrize("traits", [WINDOW, FULL_SCREEN])
def test_a_screen_asks_before_it_replaces_a_file(tmp_path, start_run, traits):
    run = start_run(traits=traits)
    run.new_game("4x4x3 opening clearing given 60001")
    run.move("reveal A1")
    run.type("review")
    for name, write in (
        ("board.txt", lambda path: run.type(f"save {path}")),
        ("game.evf", lambda path: run.viewer.export(run.offer, str(path))),
    ):
        (path := tmp_path / name).write_bytes(b"mine")
        write(path)
        assert run.choice.title == "Replace this file?" and path.read_bytes() == b"mine"
        run.follow(run.choice.buttons[0])
        assert path.read_bytes() != b"mine"


def test_force_is_an_ordinary_word_to_an_action_that_writes_no_file():
    assert '"A1 force" is not a cell' in play("look A1 force").out


@posix
def test_save_on_a_full_disk_leaves_the_old_file_whole(tmp_path, board):
    import resource

    path = tmp_path / "old.txt"
    path.write_text("*.\n..\n")
    ran = run(
        *("minesweeper", "--console", *board()),
        lines=[f"save {path} force"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8)),
    )
    assert "Cannot write" in ran.out and path.read_text() == "*.\n..\n"
    assert not list(tmp_path.glob(".*.draft"))


@posix
def test_a_replaced_file_keeps_its_permissions(tmp_path, board):
    path = tmp_path / "old.txt"
    path.write_text("*.\n..\n")
    path.chmod(0o600)
    play(f"save {path} force", options=board())
    assert path.read_text() == BOARD and path.stat().st_mode & 0o777 == 0o600


@posix
def test_drafts_left_by_a_kill_are_swept_and_one_being_written_is_not(data):
    play()
    gone = subprocess.Popen([sys.executable, "-c", ""])
    gone.wait()
    dead, live = (
        data / "minesweeper" / f".window.json.{process}.draft"
        for process in (gone.pid, os.getpid())
    )
    dead.touch(), live.touch()
    play()
    assert live.exists() and not dead.exists()
