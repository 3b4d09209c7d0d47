"""Input past a stated limit is refused, by a process that is capped in memory and CPU time."""

import sys

import pytest

from support.command import run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it relies on Linux's limits")


def capped(*args, **options):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (400 * 1024**2,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    return run("minesweeper", "--console", *args, preexec_fn=cap, **options)


@pytest.fixture
def huge(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(2 * 1024**3)  # sparse, so it costs nothing
    return tmp_path / "huge"


@pytest.mark.parametrize("command", ["--board", "analyze", "replay"])
def test_a_huge_file_is_refused(huge, command):
    ran = capped(command, huge)
    assert ran.status == 1 and "huge" in ran.err and "over the limit" in ran.err


@pytest.mark.parametrize("name", ["preferences.ini", "saved-game-1.jsonl"])
def test_a_huge_stored_file_is_left_and_the_game_starts(huge, data, name):
    (data / "minesweeper").mkdir(parents=True)
    path = huge.rename(data / "minesweeper" / name)
    ran = capped(lines=["7", "j", "D4"])
    assert ran.status == 0 and "over the limit" in ran.err and path.stat().st_size == 2 * 1024**3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["deal", "99999x99999x5"], "2 to 255"),
        (["--board", "99999x99999:u00"], "2 to 255"),
        (["deal", "30x16x475", "--deal", "no-guess"], "bombs"),
        (["deal", "255x255x65020", "--deal", "no-guess"], "bombs"),
    ],
)
def test_too_large_a_board_or_too_much_work_is_refused(arguments, cause):
    ran = capped(*arguments)
    assert ran.status in (1, 2) and cause in ran.err


def test_a_huge_line_name_or_list_of_options_is_refused(write_preferences):
    write_preferences("[Board Size]\n" + "".join(f"n{number}=9\n" for number in range(25_000)))
    ran = capped(lines=["A1 " * 10_000_000, "5", "A2", "x" * 900_000])
    assert "line is over the limit" in ran.out and "name has at most" in ran.out
    assert "the limit is 100" in ran.err and len(ran.err.splitlines()) == 11


def test_a_hard_position_gets_an_estimate(tmp_path):
    rows = ["".join("3" if x % 2 and y % 2 else "H" for x in range(61)) for y in range(61)]
    (tmp_path / "lattice.mine").write_text("\n".join(["61x61x1100", *rows]))
    assert '"exact": false' in capped("analyze", tmp_path / "lattice.mine", "--json").out
