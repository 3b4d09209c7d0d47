"""Each way of installing, in a new environment outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections import ChainMap
from importlib import metadata

import pytest

from support.command import WIN, call, run
from support.samples import ROOT

PARTS = ("host", "plugins/minesweeper", "plugins/2048", "plugins/pairs", "plugins/variants")
WITH_UV = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])


def sh(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Environment:
    """Made and filled by uv, whose cache makes this quick; pip does the headless install."""

    def __init__(self, path, with_pip=False):
        self.bin = path / ("Scripts" if sys.platform == "win32" else "bin")
        sh(sys.executable, "-m", "venv", *([] if with_pip else ["--without-pip"]), path)
        self.python = shutil.which("python", path=self.bin)

    def install(self, *what):
        sh(sys.executable, "-m", "uv", "pip", "install", "--python", self.python, *what)

    def gamerack(self, *args, **options):
        command = shutil.which("gamerack", path=self.bin)
        return run(*args, command=command, cwd=self.bin, env={"PATH": WITH_UV}, **options)

    def listed(self):
        return [json.loads(line) for line in self.gamerack("--list", "--json").out.splitlines()]

    def wins(self, board):
        ran = self.gamerack("minesweeper", "--console", *board(), lines=[*WIN, "Ada", "3"])
        return "WELL DONE" in ran.out and "1. Ada" in ran.out

    def speaks_spanish(self):
        said = self.gamerack("minesweeper", "--console", "--language", "es").out
        return "Buscaminas" in said and "Salir" in said  # a word of the game's, and of the host's


@pytest.fixture
def source(tmp_path):
    """A copy of the project, so that builds leave nothing in the checkout."""
    ignored = shutil.ignore_patterns(".*", "__pycache__", "tests")
    return shutil.copytree(ROOT, tmp_path / "source", ignore=ignored)


@pytest.mark.installs
def test_from_a_wheel_an_author_makes_installs_plays_tests_and_uninstalls(tmp_path, source, board):
    sh(sys.executable, "-m", "uv", "build", "--wheel", "--python", sys.executable, source)
    environment, folder = Environment(tmp_path / "env"), tmp_path / "My puzzle"
    environment.install(*source.glob("dist/*.whl"))
    assert environment.wins(board) and environment.speaks_spanish()
    assert len(list((tmp_path / "env").glob("**/gamerack*/py.typed"))) == len(PARTS)
    assert "gamerack --install" in environment.gamerack("--new-plugin", folder).out
    assert "To play: gamerack my-puzzle" in environment.gamerack("--install", folder).out
    installed = environment.listed()
    facts = {"package": "gamerack-my-puzzle", "version": "1.0", "problem": None}
    assert {"game": "my-puzzle", **facts} in installed
    assert "2 passed" in sh(environment.python, "-m", "pytest", folder, cwd=tmp_path)

    environment.gamerack("my-puzzle", "--console", "--seed", 1, lines=["A1"])
    [saved] = (tmp_path / "data/my-puzzle").glob("saved-game-*")
    scramble = re.search(r'"setup": "3 (.*)"', saved.read_text())[1].split()
    lines = ["resume", "A1", *scramble, "Bo", "3"]
    ran = environment.gamerack("my-puzzle", "--console", lines=lines)
    assert "All dark. Well done!" in ran.out and "1. Bo" in ran.out

    upgrade = shutil.copytree(folder, tmp_path / "upgrade")
    (upgrade / "gamerack_my_puzzle/rules.py").write_text("\nmistake\n")
    failed = environment.gamerack("--install", upgrade)
    assert failed.status == 1 and re.search(
        r"NameError.*\(gamerack_my_puzzle.rules.py:2\)", failed.err
    )
    assert "already has a game" in environment.gamerack("--install", source / "plugins/2048").err
    assert environment.listed() == installed

    assert "comes with Gamerack" in environment.gamerack("--uninstall", "pairs").err
    assert "are kept" in environment.gamerack("--uninstall", "My-Puzzle").out
    assert len(environment.listed()) == len(installed) - 1
    assert (tmp_path / "data/my-puzzle/hall-of-fame.sqlite3").exists()


@pytest.mark.installs
@pytest.mark.long
def test_each_example_installs_and_passes_its_own_tests(tmp_path, source):
    environment, examples = Environment(tmp_path / "env"), source / "docs/authors/examples"
    environment.install(source, "pytest")
    assert [environment.gamerack("--install", one).status for one in examples.iterdir()] == [0] * 4
    assert "5 passed" in sh(environment.python, "-m", "pytest", examples, cwd=tmp_path)


@pytest.mark.installs
@pytest.mark.long
@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_from_a_git_url(tmp_path, source, board):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "All"]):
        sh("git", *step, cwd=source)
    environment = Environment(tmp_path / "env")
    environment.install(f"git+{source.as_uri()}")
    assert environment.wins(board) and environment.speaks_spanish()
    environment.install(source / "plugins/2048")  # a part beside the bundle counts once
    assert len(environment.listed()) == len(PARTS) - 1
    assert "comes with Gamerack" in environment.gamerack("--uninstall", "2048").err


@pytest.mark.installs
@pytest.mark.long
def test_headless_from_the_parts(tmp_path, source, board):
    environment = Environment(tmp_path / "env", with_pip=True)
    pip = (environment.python, "-m", "pip")
    sh(*pip, "install", "./host", "./plugins/minesweeper", cwd=source)
    assert "pyside" not in sh(*pip, "list").lower() and environment.wins(board)
    assert environment.speaks_spanish()
    fallen = environment.gamerack("minesweeper")
    assert fallen.screens and re.fullmatch("gamerack: Qt is not installed.*PySide6.*\n", fallen.err)
    assert environment.gamerack("--uninstall", "minesweeper").status == 0
    assert environment.gamerack("--list").out == "No games are installed.\n"
    assert environment.gamerack("--install", source / "plugins/pairs").status == 0
    assert "A1: " in environment.gamerack("pairs", "--spoken", lines=["A1"]).out


@pytest.mark.installs
@pytest.mark.long
def test_as_a_tool_with_the_extra_and_a_plugin(tmp_path, source):
    places = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    install = (sys.executable, "-m", "uv", "tool", "install", "--python", sys.executable)
    sh(*install, ".[replays]", cwd=source, env=os.environ | places)
    command = shutil.which("gamerack", path=tmp_path / "bin")
    run(
        "--install",
        source / "host/src/gamerack/cli/starter",
        command=command,
        env={"PATH": WITH_UV},
    )
    listed = run("--list", command=command).out
    assert "Lights Out" in listed and "Minesweeper" in listed
    assert list(tmp_path.glob("tools/gamerack/**/ms_toollib*"))


def test_the_bundle_is_the_sum_of_its_parts():
    bundle, *parts = (
        tomllib.loads((ROOT / folder / "pyproject.toml").read_text())["project"]
        for folder in (".", *PARTS)
    )
    extras = {
        key: need for part in parts for key, need in part.get("optional-dependencies", {}).items()
    }
    needs = {need for part in parts for need in part["dependencies"]}
    needs |= {*extras.pop("qt"), *extras.pop("pictures")}
    games = [part["entry-points"]["gamerack.games"] for part in parts[1:]]
    assert set(bundle["dependencies"]) == needs and bundle["optional-dependencies"] == extras
    assert bundle["entry-points"]["gamerack.games"] == dict(ChainMap(*games))
    assert bundle["scripts"] == parts[0]["scripts"] and not any(
        "gamerack" in need for need in needs
    )
    assert bundle["gui-scripts"] == parts[0]["gui-scripts"]
    for key in ("requires-python", "license"):
        assert {part[key] for part in parts} == {bundle[key]}


def test_every_package_takes_its_version_from_one_place():
    for folder in (".", *PARTS):
        build = tomllib.loads((ROOT / folder / "pyproject.toml").read_text())
        source = (ROOT / folder / build["tool"]["hatch"]["version"]["path"]).resolve()
        assert source == ROOT / "host/src/gamerack/__init__.py"
    assert run("--version").out.split() == ["gamerack", metadata.version("gamerack")]


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["--new-plugin", "пасьянс"], "Latin letters"),
        (["--new-plugin", "Pairs"], '"pairs" is taken'),
        (["--new-plugin", "full"], "not an empty folder"),
        (["--install", "requests"], "not a folder, a wheel or a URL"),
        (["--uninstall", "pears"], 'Did you mean "pairs"?'),
    ],
)
def test_what_cannot_be_made_or_installed_is_refused(tmp_path, monkeypatch, arguments, why):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "full/mine").mkdir(parents=True)
    ran = call(*arguments)
    assert ran.status == 1 and why in ran.err and len(list(tmp_path.rglob("*"))) == 2
