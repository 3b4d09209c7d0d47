"""What Windows does differently. Each test holds on every platform, unless it says otherwise."""

import os
import subprocess
import sys
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from gamerack.storage.files import try_lock, write_whole
from support.command import GAMERACK, WIN, play, run

windows = pytest.mark.skipif(sys.platform != "win32", reason="this is Windows' way")
TRY_LOCK = """
import sys
from gamerack.storage.files import try_lock
print(try_lock(open(sys.argv[1], "ab")))
"""


def test_a_lock_keeps_another_process_out_until_its_file_is_closed(tmp_path):
    def another_gets_it():
        return subprocess.check_output([sys.executable, "-c", TRY_LOCK, path]).strip() == b"True"

    with (path := tmp_path / "held").open("ab") as file:
        assert try_lock(file) and not another_gets_it()
    assert another_gets_it()


def test_a_name_piped_as_utf_8_is_stored_and_printed_as_it_is(board):
    ran = run("minesweeper", "--console", *board(), lines=[*WIN, "Zoë 李", "3"])
    assert "1. Zoë 李" in ran.out and "1. Zoë 李" in play("3", options=board()).out


@windows
def test_a_name_piped_in_the_systems_code_page_is_read_too(board):
    typed = "\r\n".join([*WIN, "Zoë", ""]).encode("mbcs")
    subprocess.run(
        [GAMERACK, "minesweeper", "--console", *board()], input=typed, capture_output=True
    )
    assert "1. Zoë" in play("3", options=board()).out


@windows
def test_wildcards_are_expanded(tmp_path):
    for name in ("a", "b[1]"):
        (tmp_path / f"{name}.mine").write_text("3x2x1\n1HH\nHHH\n")
    ran = run("minesweeper", "analyze", "*.mine", "--json", cwd=tmp_path)
    assert ran.status == 0 and len(ran.out.splitlines()) == 2
    assert "*.none" in run("minesweeper", "analyze", "*.none", cwd=tmp_path).err


@pytest.mark.skipif("GAMERACK_TEST_SHARE" not in os.environ, reason="no network folder is named")
def test_the_data_folder_may_be_on_a_network_share(board):
    with TemporaryDirectory(" #1 100%", dir=os.environ["GAMERACK_TEST_SHARE"] + os.sep) as folder:
        options = ["--data-dir", folder, *board()]
        assert not play(*WIN, "Ada", options=options).err
        hall = Path(folder, "minesweeper/hall-of-fame.sqlite3")
        hall.write_bytes(bytes(100) + hall.read_bytes()[100:])
        ran = play("3", options=options)
        assert "1. Ada" in ran.out and "Rescued from it" in ran.err


def test_saving_waits_for_another_program_that_has_the_file_open(tmp_path):
    (path := tmp_path / "preferences.ini").write_text("old")
    with path.open("rb") as reader:
        threading.Timer(0.2, reader.close).start()
        write_whole(path, "new")
    assert path.read_text() == "new"
