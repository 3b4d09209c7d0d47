"""Boards as text, MBF and game IDs, and the command that deals them."""

import subprocess

import pytest
from hypothesis import given, strategies as st

from gamerack_minesweeper.board.grid import count_at, first_cell, grid_of
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.formats.boards import FORMATS, board_bytes, load_board, read_board
from gamerack_minesweeper.formats.game_id import write_id
from support.command import BOARD, call, play, run
from support.photos import SGT_MINES
from support.samples import SAMPLES, needs_samples


@st.composite
def boards(draw):
    grid = grid_of(draw(st.integers(2, 40)), draw(st.integers(2, 40)))
    bombs = draw(st.integers(0, grid.full)) & grid.full & ~2 | 1
    return Board(grid, bombs, draw(st.sampled_from([None, first_cell(grid.full ^ bombs)])))


@given(boards(), st.sampled_from([form for form in FORMATS if form != "discord"]))
def test_a_board_survives_each_format(board, form):
    expected = board._replace(start=None) if form in ("mbf", "link") else board
    assert read_board(board_bytes(board, form)) == expected


@needs_samples
@pytest.mark.parametrize("name", ["small", "odd", "expert"])
def test_the_three_forms_of_a_sample_are_one_board(name):
    path = SAMPLES / "boards" / name
    text, mbf, from_id = (load_board(f"{path}.{ending}") for ending in ("txt", "mbf", "id"))
    assert text == mbf == from_id._replace(start=None)
    assert write_id(from_id) == path.with_suffix(".id").read_text().strip()


@pytest.mark.skipif(not SGT_MINES, reason="sgt-mines is not installed")
@pytest.mark.parametrize("shape", ["9x9x10", "11x7x12", "expert"])
def test_sgt_mines_accepts_our_ids(shape, tmp_path):
    game_id = call("minesweeper", "deal", shape, "--format", "id").out.strip()

    def echoed(text):
        command = [SGT_MINES, "--generate", "1", text]
        return subprocess.run(command, capture_output=True, text=True, timeout=30).stdout.strip()

    assert echoed(game_id) == game_id and not echoed(game_id[:-2])


@pytest.mark.parametrize(
    "saved",
    [
        BOARD.encode("utf-8-sig"),
        BOARD.encode("utf-16"),
        BOARD.encode("utf-16-be"),
        f"Zoë's board...\n{BOARD}".encode("cp1252"),
        BOARD.replace("\n", "\r\n").encode(),
        BOARD.replace("\n", "\r").encode(),
        BOARD.replace("\n", "  \n\n").encode(),
        b"# comment\n\n* . . .  # first\n.\t.\t.\t.\n\n....\n..**",
        b"Board 2 of 7\n*100\n1100\n0122\n01**\n",
        b"1 2 3 4\n* . . .\n. . . .\n. . . .\n. . * *\n1 2 3 4\n",
        b"My board\n  0123\n0 *...\n1 ....\n2 ....\n3 ..**\n",
        b"   1 2 3 4\nA: * . . .\nB: . . . .\nC: . . . .\nD: . . * *\n",
        b"  A B C D\n1 * 1 0 0\n2 1 1 0 0\n3 0 1 2 2\n4 0 1 * *\n",
        f"4x4x3\n{BOARD}".encode(),
        f"Easy\n{BOARD}".encode(),
        b"4X4:U8003\n",
        b'My board\n"4x4n3:u8003"  # shared\n',
        bytes([4, 4, 0, 3, 0, 0, 2, 3, 3, 3]),
    ],
)
def test_a_board_reads_the_same_however_it_is_saved(saved):
    assert read_board(saved, ".txt") == read_board(BOARD.encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"*..\n..\n", "line 2 has 2 cells"),
        (b"*.o\n...\n...", 'line 1: "o"'),
        (b"11O000\n*21110\n111*10\n001110\n", 'line 1: "O"'),
        (b"Title\n11OOOO\n*21110\n111*10\n001110\n", 'line 2: "O"'),
        (b"11q00\n*21110\n111*10\n001110\n", 'line 1: "q"'),
        (b"2024\n*...\n....\n", "line 1 may be a title or a row"),
        (b"...\n...", "1 to 5 bombs"),
        (b"**\n**", "1 to 3 bombs"),
        (b"*...", "sides must be"),
        (b"*" * 256 + b"\n" + b"." * 256, "sides must be"),
        (b"# start: A1\n*.\n..", "A1, is a bomb"),
        (b"# start: C9\n*.\n..", "line 1: C9 is off the board"),
        (b"*.\n..\n\n.*\n*.\n", "several boards"),
        (b"4x4:u8003\n4x4:u8003", "several boards"),
        (b"4x4:u800", "4 hex digits"),
        (b"4x4:9,9,u8003", "off the board"),
        (b"9x9n10#12345", "after the first click"),
        (b"9x9:r10,u,abcdef", "after the first click"),
        (bytes([4, 4, 0, 2, 1, 1, 1, 1]), "B2 is listed twice"),
        (bytes([4, 4, 0, 1, 9, 1]), "off the board"),
        (bytes([4, 4, 0, 3, 0, 0]), "not a board"),
        (b"just words\n", "no board"),
        pytest.param(b"." * 2_000_000, "over the limit", id="huge"),
    ],
)
def test_a_bad_board_is_named_with_its_cause(tmp_path, data, content, cause):
    path = tmp_path / "bad board.txt"
    path.write_bytes(content)
    ran = call("minesweeper", "--console", "--board", path)
    assert ran.status == 1 and "bad board.txt" in ran.err and cause in ran.err
    assert not ran.out and not data.exists()


@pytest.mark.parametrize("width", [2, 6, 12, 30])
@pytest.mark.parametrize("last", [10, 1000])
def test_a_line_of_column_numbers_is_no_row(width, last):
    header = " ".join(str(column % last) for column in range(1, width + 1))
    rows = [" ".join(row.ljust(width, ".")) for row in (".*", "*", "")]
    assert read_board("\n".join([header, *rows]).encode()).shape == (width, 3, 2)


@given(boards())
def test_true_counts_are_never_taken_for_labels(board):
    grid, counts = board.grid, board.grid.counts(board.bombs)
    rows = [
        "".join(
            "*" if bit == "1" else str(count_at(counts, grid.cell(y, x)))
            for x, bit in enumerate(row)
        )
        for y, row in enumerate(grid.rows(board.bombs))
    ]
    assert read_board("\n".join(rows).encode()) == board._replace(start=None)


def test_a_missing_board_is_named():
    ran = call("minesweeper", "--console", "--board", "nowhere.txt")
    assert ran.status == 1 and "nowhere.txt: No such file" in ran.err


def test_an_id_is_one_line_that_a_friend_can_play():
    mine = play("7", "j", "D4", "id")
    theirs = play("D4", options=["--board", mine.out.splitlines()[-1]])
    assert "Start at D4." in theirs.out and theirs.rows == mine.rows


def test_saving_a_board_leaves_a_file_that_exists(tmp_path, board):
    letter, target = tmp_path / "letter.txt", tmp_path / "my board.mbf"
    letter.write_text("Dear Ada")
    ran = play(f"save {letter}", f"save {target}", options=board())
    assert letter.read_text() == "Dear Ada" and "already exists" in ran.out
    assert load_board(str(target)) == read_board(BOARD.encode())


def test_deal_repeats_with_a_seed_and_stores_nothing(data):
    command = ("minesweeper", "deal", "beginner", "--count", 3, "--first", "a1", "--seed", 4)
    dealt = call(*command).out
    boards = [read_board(text.encode()) for text in dealt.split("\n\n")]
    assert dealt == run(*command).out and not data.exists()
    assert len(set(boards)) == 3 and all(
        one.shape == (8, 8, 10) and one.start == 0 for one in boards
    )
    assert "start" not in call("minesweeper", "deal", "beginner", "--deal", "blind").out


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("5x5x99", 2, "1 to 24 bombs"),
        ("300x5x9", 2, "2 to 255"),
        ("expert --first Z1", 2, "Z1 is off the board"),
        ("expert --count 0", 2, "whole number"),
        ("expert --count 2 --format mbf", 2, "one board"),
        ("5x5x23 --deal no-guess", 1, "bombs"),
    ],
)
def test_deal_refuses_with_the_cause(arguments, status, cause):
    ran = call("minesweeper", "deal", *arguments.split())
    assert (ran.status, ran.out) == (status, "") and cause in ran.err
