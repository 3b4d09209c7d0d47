"""The reference games end on their screens, character for character."""

from pathlib import Path

import pytest

from support.command import run

GAMES = sorted(Path(__file__).with_name("screens").iterdir())


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_reference_game_ends_on_its_screen(game):
    lines = (game / "input.txt").read_text().splitlines()
    ran = run("minesweeper", "--console", "--board", game / "board.txt", lines=lines)
    assert (ran.status, ran.err) == (0, "") and "\x1b" not in ran.out
    assert ran.screens[-1] + "\n" == (game / "screen.txt").read_text()
