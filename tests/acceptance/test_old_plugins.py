"""A plugin written for an earlier API runs unchanged. Never edit the files under plugins/."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from gamerack.testing import check_plugin
from support.command import play


@pytest.fixture
def lights(install, tmp_path):
    """The tutorial's game, as it was for plugin API 1."""
    frozen = Path(__file__).with_name("plugins") / "version-1/lights_out"
    shutil.copytree(frozen, tmp_path / "site/lights_out")
    install("lights", "from lights_out import gamerack_game")
    yield
    for name in [name for name in sys.modules if name.startswith("lights_out")]:
        del sys.modules[name]


def scramble(data):
    [saved] = (data / "lights").glob("saved-game-*")
    return re.search(r'"setup": "3 (.*)"', saved.read_text())[1].split()


@pytest.mark.filterwarnings("ignore:Qt is missing")
def test_version_1_keeps_the_contract(lights):
    check_plugin("lights", lines=["A1", "b2"], bad_lines=["Z9", "A"])


def test_version_1_is_won_in_the_console(lights, data):
    play("A1", game="lights", options=["--seed", 1])
    ran = play("resume list", "resume", "undo", *scramble(data), "Bo", "3", game="lights")
    assert "1. Size 3: 1 move" in ran.out and "All dark. Well done!" in ran.out
    assert "Hall of fame: Size 3" in ran.out and "1. Bo" in ran.out


def test_version_1_is_won_in_the_window(lights, data, request):
    pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)
    from support.window import click_on

    hand = request.getfixturevalue("window")("lights", seed=1)
    click_on(hand.board.buttons["A1"])
    hand.settle()
    for light in ["A1", *scramble(data)]:
        click_on(hand.board.buttons[light])
        hand.settle()
    assert hand.message == "All dark. Well done!" and hand.dialog.name.text() == "Anonymous"
