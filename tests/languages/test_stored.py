"""What earlier releases stored as English still opens, and shows in the player's language."""

import shutil

import pytest

from support.command import run
from support.samples import ROOT

STORED = ROOT / "tests/acceptance/stored"


def in_spanish(*args, lines=()):
    return run("minesweeper", *args, "--language", "es", lines=lines, env={"PYTHONUTF8": "1"}).out


def test_a_stored_halls_name_is_translated(data):
    shutil.copytree(STORED / "version-3", data)
    assert "4x4, 3 bombs" in run("minesweeper", "stats").out
    said = in_spanish("--console", lines=["stats", "recent", "resume list"])
    assert said.count("4x4, 3 minas") == 4 and "opening" not in said


@pytest.mark.parametrize("name", ["solved", "missed"])
def test_a_lesson_that_the_second_release_exported_has_none_of_its_english(name):
    said = in_spanish("replay", STORED / f"drills/{name}.gamerack", "--review")
    assert "mina" in said and "Flag" not in said
