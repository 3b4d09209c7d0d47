"""No write replaces a user's file of another kind, or leaves half of one."""

import os
import subprocess
import sys

import pytest

from support.command import BOARD, WIN, call, play, run

posix = pytest.mark.skipif(sys.platform == "win32", reason="POSIX limits and signals")
MBF = bytes([4, 4, 0, 3, 0, 0, 2, 3, 3, 3])


@pytest.mark.parametrize("content", [b"\0AVF\1\2", b"Notes on gamerack-game", BOARD.encode()])
def test_an_export_replaces_only_an_export(tmp_path, board, content):
    play(*WIN, options=board())
    theirs, ours = tmp_path / "mine.avf", tmp_path / "game.gamerack"
    theirs.write_bytes(content)
    ran = call("minesweeper", "replay", "--export", theirs)
    assert ran.status == 1 and "another kind" in ran.err and theirs.read_bytes() == content
    assert call("minesweeper", "replay", "--export", ours).status == 0
    assert call("minesweeper", "replay", ours, "--export", ours).status == 0


@pytest.mark.parametrize(
    ("name", "content", "replaced"),
    [
        ("old.txt", b"*.\n..\n", True),
        ("old.mbf", bytes([2, 2, 0, 1, 0, 0]), True),
        ("old.id", b"2x2:u8", True),
        ("old.txt", b"", True),
        ("old.txt", MBF, False),
        ("old.mbf", BOARD.encode(), False),
        ("old.id", b"Dear diary", False),
    ],
)
def test_save_replaces_only_a_board_of_the_same_form(tmp_path, board, name, content, replaced):
    path = tmp_path / name
    path.write_bytes(content)
    ran = play(f"save {path}", options=board())
    assert (path.read_bytes() != content) == replaced == ("Saved the board" in ran.out)


@posix
def test_save_on_a_full_disk_leaves_the_old_file_whole(tmp_path, board):
    import resource

    path = tmp_path / "old.txt"
    path.write_text("*.\n..\n")
    ran = run(
        *("minesweeper", "--console", *board()),
        lines=[f"save {path}"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8)),
    )
    assert "Cannot write" in ran.out and path.read_text() == "*.\n..\n"
    assert not list(tmp_path.glob(".*.draft"))


@posix
def test_a_replaced_file_keeps_its_permissions(tmp_path, board):
    path = tmp_path / "old.txt"
    path.write_text("*.\n..\n")
    path.chmod(0o600)
    play(f"save {path}", options=board())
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
