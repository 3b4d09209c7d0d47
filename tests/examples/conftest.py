import pytest

from support.samples import ROOT


@pytest.fixture(autouse=True)
def examples(install, monkeypatch):
    """Installs both examples from their source. test_install.py does so as an author would."""
    for name, folder in (("sudoku", "sudoku"), ("four", "four-in-a-row")):
        monkeypatch.syspath_prepend(ROOT / "docs/authors/examples" / folder)
        install(name, f"from {folder.replace('-', '_')} import gamerack_game")
