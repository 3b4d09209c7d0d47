import gc
import importlib
import os
import signal
import sys
from contextlib import ExitStack, closing
from datetime import date
from types import SimpleNamespace

import pytest
from hypothesis import settings

from support.command import BOARD
from support.full_screen import Keyboard
from support.headless import Headless

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

os.environ |= {"QT_QPA_PLATFORM": "offscreen", "LANGUAGE": "en"}
if sys.platform == "win32":  # where the offscreen platform looks for no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", rf"{os.environ['WINDIR']}\Fonts")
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


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the longer trials too")


def pytest_configure():
    """Lets the games that tests start hear signals, even under nohup or in the background."""
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGHUP") and signal.getsignal(number) is signal.SIG_IGN:
            # A child inherits an ignored signal, but not a handler that does nothing.
            signal.signal(number, lambda *_: None)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("long"):
        config.hook.pytest_deselected(
            items=[one for one in items if one.get_closest_marker("long")]
        )
        items[:] = [one for one in items if not one.get_closest_marker("long")]


def pytest_collection_finish():
    gc.freeze()  # each window that closes collects garbage, and need not go through every test


def pytest_terminal_summary(terminalreporter):
    if NO_QT:
        terminalreporter.write_line(NO_QT, yellow=True)


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """The data folder of every game that a test starts."""
    folder = tmp_path / "data"
    monkeypatch.setenv("GAMERACK_DATA_DIR", str(folder))
    return folder


@pytest.fixture
def board(tmp_path):
    """The options that play a board drawn as text."""

    def options(text=BOARD):
        path = tmp_path / "board.txt"
        path.write_text(text)
        return ["--board", path]

    return options


@pytest.fixture
def write_preferences(data):
    def write(content, game="minesweeper"):
        path = data / game / "preferences.ini"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def now(monkeypatch):
    """The game clock's time, which passes only when `now.ms` is raised."""
    time = SimpleNamespace(ms=0)
    monkeypatch.setattr("gamerack.game.clock.monotonic_ns", lambda: time.ms * 1_000_000)
    return time


@pytest.fixture
def start_run(data):
    """Opens games with a controller and no screen, and closes them after the test."""
    with ExitStack() as runs:

        def open_one(game="minesweeper", **options):
            return runs.enter_context(closing(Headless(game, data, **options)))

        yield open_one


@pytest.fixture
def full_screen(data):
    """Opens games in the full screen, with no terminal, and closes them after the test."""
    with ExitStack() as runs:

        def open_one(game="minesweeper", **options):
            return runs.enter_context(closing(Keyboard(game, data, **options)))

        yield open_one


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a plugin from its source, for this process and its children."""
    site = tmp_path / "site"
    site.mkdir()
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site))
    modules = []

    def add(name, source):
        module = f"plugin_number_{len(modules)}_for_a_test"
        modules.append(module)
        (site / f"{module}.py").write_text(source, encoding="utf-8")
        info = site / f"{module}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[gamerack.games]\n{name} = {module}\n")
        importlib.invalidate_caches()
        os.utime(site, ns=(len(modules), len(modules)))  # the metadata cache goes by this

    yield add
    for module in modules:
        sys.modules.pop(module, None)


@pytest.fixture
def window(qtbot, data, tmp_path):
    """Opens a game's window as the program does, and returns a hand to play it with."""
    from support.window import opening_windows

    with opening_windows(qtbot, data, tmp_path) as open_one:
        yield open_one


@pytest.fixture
def hears(qtbot, monkeypatch):
    from support.window import Ear

    return Ear(qtbot, monkeypatch)


@pytest.fixture
def today(monkeypatch):
    """The date, which starts as a Monday, and which a test may move on."""

    class Calendar(date):
        now = date(2026, 12, 21)

        @classmethod
        def today(cls):
            return cls.now

    monkeypatch.setattr("gamerack.api._rules.date", Calendar)
    monkeypatch.setattr("gamerack_minesweeper.commands.deal.date", Calendar)
    return Calendar
