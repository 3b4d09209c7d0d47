import pytest

from support.samples import ROOT

FOLDERS = {"sudoku": "sudoku", "four": "four-in-a-row", "nonogram": "nonogram", "nim": "nim"}


@pytest.fixture(autouse=True)
def examples(install, monkeypatch):
    """Installs the examples from their source. test_install.py does so as an author would."""
    for name, folder in FOLDERS.items():
        monkeypatch.syspath_prepend(ROOT / "docs/authors/examples" / folder)
        install(name, f"from {folder.replace('-', '_')} import gamerack_game")
