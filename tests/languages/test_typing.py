# ruff: noqa: RUF001
"""What is typed on a Russian layout, or with a Chinese input method, is understood."""

import re

import pytest

from support.command import WIN, call, play, run
from support.plugins import TYPING


def wide(text):
    """Type text as a Chinese input method does in its full-width mode."""
    table = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | str.maketrans(" .", "\u3000。")
    return text.translate(table)


def timeless(text):
    return re.sub(r"\d+:\d\d(\.\d+)?", "", text)


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("minesweeper", ["E5", ".E2, .E3", "look E5", "row A", "column 2", "?", "odds on", "2"]),
        ("minesweeper", ["level custom 5x6x7", "set sound on", "7", "a, e", "7", "cancel", "3"]),
        ("minesweeper", ["board 4x4:u8003", "lesson 2", "puzzle 1-1", "daily 2026-01-05"]),
        ("minesweeper", ["analyze new", "B2=1", "analyze 5x5x3", "analyze 1H HH bombs=1"]),
        ("2048", ["w", "a s", "row B", "undo", "7", "b", "help"]),
        ("pairs", ["A1, B2", "look A1", "1", "resume list"]),
    ],
)
def test_full_width_lines_mean_what_plain_ones_do(tmp_path, game, lines):
    def screens(folder, typed):
        options = ["--seed", 1, "--data-dir", tmp_path / folder]
        return timeless(play(*typed, game=game, options=options).out)

    assert screens("wide", map(wide, lines)) == screens("plain", lines)


def test_the_picker_takes_a_full_width_answer():
    for answer in ("1", "2048"):
        assert "Goal: 2048" in call("--console", lines=[wide(answer)]).out


@pytest.mark.parametrize(
    "line", ["deal 9x9x10 --first E3 --count 2 --format id --deal safe", "clicks 4x4:u8003"]
)
def test_a_command_line_takes_full_width_values(line):
    command, *words = line.split()
    typed = [word if word[0] == "-" else wide(word) for word in words]
    plain = call("minesweeper", command, *words, "--seed", 1)
    assert call("minesweeper", command, *typed, "--seed", 1) == plain and plain.status == 0


def test_names_of_files_and_players_are_kept_as_typed(tmp_path, board, full_screen):
    path = tmp_path / "Ｅ５，盘面。１.txt"
    play("B2", f"{wide('save ')}{path}", f"save {path}{wide(' force')}", options=board())
    assert path.exists() and not (tmp_path / "E5,盘面.1.txt").exists()
    assert "Flags: 0/3" in play(options=["--board", path]).out
    assert "Ａｄａ，Ёж" in play(*WIN, "Ａｄａ，Ёж", "3", options=board()).out
    line = f"：save {tmp_path}/йЖ：１.txt"
    full_screen(board=path).press(" ", *line, "enter", "down", "enter")
    assert (tmp_path / "йЖ：１.txt").exists()


@pytest.mark.parametrize(
    ("game", "latin", "other"),
    [
        ("2048", "aswdU", "фыцвГ"),
        ("2048", "aswd?", wide("aswd?")),
        ("minesweeper", " hhhfkHH.,.", " ррралРРюбю"),
        ("minesweeper", " HH.,.:", wide(" HH.,.:")),
        ("minesweeper", "mjjq:", "ьоойЖ"),
        ("pairs", "l j ", "д о "),
    ],
)
def test_a_key_acts_as_the_latin_one_in_its_place(full_screen, game, latin, other):
    full_screen(game).close()  # only a first launch has a welcome

    def screens(keys):
        board = full_screen(game, seed=1)
        return [timeless(board.press(key)) for key in keys]

    assert screens(other) == screens(latin)


def test_a_name_keeps_a_space_that_a_chinese_sentence_would_lose(board):
    words = ("minesweeper", "--console", "--language", "zh_CN", *board())
    run(*words, lines=[*WIN, "好。 李"], env={"PYTHONUTF8": "1"})
    assert "好。 李" in play("3", options=board()).out


def test_a_game_that_takes_a_cyrillic_letter_gets_it(install, full_screen):
    install("typing", TYPING.format(change=""))
    keys = full_screen("typing")
    keys.press("left", "й")
    assert list(keys.play.state) == ["й"] and not keys.has_left
    keys.press("right", "й")  # a cell that takes no keys
    assert keys.has_left


@pytest.mark.parametrize(
    ("language", "shown"),
    [("es", "5/1/2026"), ("es_PR", "01/05/2026"), ("ru", "05.01.2026"), ("zh_CN", "2026/1/5")],
)
def test_a_date_can_be_typed_as_it_is_shown(tmp_path, language, shown):
    def said(day):
        words = ("minesweeper", "--console", "--language", language)
        lines, folder = [f"daily {day}"], tmp_path / str(day == shown)
        return timeless(run(*words, "--data-dir", folder, lines=lines, env={"PYTHONUTF8": "1"}).out)

    assert shown in said("2026-01-05") == said(shown)
