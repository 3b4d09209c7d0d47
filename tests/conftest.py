import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

os.environ["QT_QPA_PLATFORM"] = "offscreen"
try:
    import PySide6.QtWidgets  # noqa: F401
except ImportError as error:
    if os.environ.get("CI"):
        raise
    NO_QT = f"window tests are left out, as Qt cannot load: {error}"
    collect_ignore_glob = ["*/test_window*.py"]
else:
    NO_QT = ""
    pytest_plugins = ["pytestqt.plugin"]


def pytest_terminal_summary(terminalreporter):
    if NO_QT:
        terminalreporter.write_line(NO_QT, yellow=True)


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """The data folder of every game that a test starts."""
    folder = tmp_path / "data"
    monkeypatch.setenv("GAMERACK_DATA_DIR", str(folder))
    return folder
