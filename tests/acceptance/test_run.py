"""When `run.py` sets up. Its environments are real; a stand-in for pip notes each install."""

import runpy
import shutil
import subprocess
import sys

import pytest

from support.samples import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it relies on symbolic links")


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """Set up, and tell whether that installed anything."""
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    set_up, really, calls = runpy.run_path(str(tmp_path / "run.py"))["set_up"], subprocess.run, []

    def without_ensurepip(command, **options):
        return really([command[0], "-V"] if "ensurepip" in command else command, **options)

    monkeypatch.setattr(subprocess, "run", without_ensurepip)
    monkeypatch.setattr(subprocess, "call", lambda command, **_: calls.append(command))

    def installs(testing=False):
        calls.clear()
        set_up(testing)
        return bool(calls)

    return installs


def upgraded(home):
    settings = home / "pyvenv.cfg"
    settings.write_text(settings.read_text().replace("version = 3.", "version = 2."))


def removed(home):
    for link in home.glob("bin/python*"):
        link.unlink()
        link.symlink_to(home / "gone")


@pytest.mark.parametrize("change", [upgraded, removed])
def test_it_sets_up_again_once_its_python_has_changed(installs, tmp_path, change):
    assert installs() and installs(testing=True) and not installs()
    change(tmp_path / ".venv")
    assert installs() and installs(testing=True)
    assert not installs() and not installs(testing=True)


def test_a_new_version_of_the_project_keeps_what_else_is_installed(installs, tmp_path):
    installs()
    (plugin := tmp_path / ".venv/plugin").touch()
    with (tmp_path / "pyproject.toml").open("a") as project:
        project.write("\n")
    assert installs() and plugin.exists()
