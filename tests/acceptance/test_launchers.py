"""Starting from the desktop: each system's launcher, and a start with no console.

Away from macOS, its bundle is made under that platform's name, and only its files are tried.
"""

import os
import plistlib
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from PIL import Image

from gamerack.api import Refused
from gamerack.cli import desktop
from support.command import call
from support.display import wait_for
from support.plugins import tally

IS_WINDOWS = sys.platform == "win32"
windows = pytest.mark.skipif(not IS_WINDOWS, reason="this is Windows' way")
posix = pytest.mark.skipif(IS_WINDOWS, reason="it needs a POSIX shell")
PYTHONW = Path(sys.executable).with_name("pythonw.exe")
ENTRIES = {
    "linux": ".local/share/applications/gamerack.desktop",
    "darwin": "Applications/Gamerack.app",
    "win32": "Microsoft/Windows/Start Menu/Programs/Gamerack.lnk",
}
# A game that notes that its window is up, and leaves.
VISIT = """
plain_widget = widget
def widget(table):
    import os, pathlib, sys
    from PySide6.QtCore import QCoreApplication, QTimer
    def note():
        print("unread", file=sys.stderr)
        shown = total.isVisible() and not sys.stdin.isatty()
        pathlib.Path(os.environ["NOTE"]).write_text(f"shown: {shown}")
        QCoreApplication.quit()
    QTimer.singleShot(0, note)
    total = plain_widget(table)
    return total
"""
# Every start of Python reads these: one picks that game, and one notes a message box's text.
SITE = """
import os
if os.environ.get("PICK"):
    from gamerack.plugins import discovery
    from gamerack.qt.app import Rack
    Rack.show_picker = lambda rack: rack.show_game(discovery.find("tally"))
"""
BOX = """
import ctypes, os, pathlib
note = pathlib.Path(os.environ["NOTE"])
ctypes.windll.user32.MessageBoxW = lambda _, text, *__: note.write_text(text, "utf-8")
"""


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "Zoë's 李 home"))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    return tmp_path / "Zoë's 李 home"


@pytest.fixture(params=["win32"] if IS_WINDOWS else ["linux", "darwin"])
def entry(request, home, monkeypatch):
    pretend(monkeypatch, request.param)
    return home / ENTRIES[request.param]


def pretend(monkeypatch, platform, python=sys.executable):
    monkeypatch.setattr(
        desktop, "sys", type("sys", (), {"platform": platform, "executable": python})
    )


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def write(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("Someone else's")


@pytest.fixture
def noted(tmp_path, monkeypatch, install):
    """Waits for what a game has noted, or for what the desktop was asked to show."""
    pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)
    install("tally", tally(VISIT))
    monkeypatch.setenv("NOTE", str(note := tmp_path / "note"))
    (tmp_path / "site/sitecustomize.py").write_text(SITE + BOX * IS_WINDOWS)
    for name in ("osascript", "notify-send"):
        (program := tmp_path / name).write_text(
            '#!/bin/sh\nfor last; do :; done\necho "$last" >"$NOTE"'
        )
        program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def read():
        wait_for(lambda: note.exists() and note.stat().st_size)
        return note.read_text("utf-8").strip()

    return read


def from_the_desktop(*args, program=None):
    """Start as Explorer does, with no standard handles; elsewhere, as our launchers do."""
    if IS_WINDOWS:
        start = subprocess.STARTUPINFO(dwFlags=subprocess.STARTF_USESTDHANDLES)
        command = [program] if program else [PYTHONW, "-m", "gamerack"]
        options = {"creationflags": subprocess.DETACHED_PROCESS, "startupinfo": start}
    else:
        command = [program] if program else [sys.executable, "-X", "no_console", "-m", "gamerack"]
        options = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    return subprocess.call([*command, *args], timeout=100, **options)


def test_a_launcher_comes_and_goes(entry, home):
    assert str(entry) in call("--install-launcher").out and entry.exists()
    assert "out of your menu" in call("--remove-launcher").out
    assert not entry.exists() and not files(home) and entry.parent.exists()
    assert "was not in" in call("--remove-launcher").out


def test_another_python_replaces_our_launcher_and_removes_it(entry, home, monkeypatch):
    desktop.install()
    before = files(home)
    pretend(monkeypatch, desktop.sys.platform, str(home / "moved/python"))
    desktop.install()
    assert files(home).keys() == before.keys() and files(home) != before
    pretend(monkeypatch, desktop.sys.platform)
    desktop.remove()
    assert not files(home)


def test_no_file_of_someone_elses_is_replaced_or_removed(entry, home):
    desktop.install()
    ours = [*files(home)]
    desktop.remove()
    for path in [entry / "Wrapper/Gamerack", *ours, entry]:
        shutil.rmtree(home)
        write(path)
        ran = call("--install-launcher")
        assert ran.status == 1 and "Gamerack did not make" in ran.err
        assert "was not in" in desktop.remove() and files(home) == {path: b"Someone else's"}


@posix
def test_a_link_of_that_name_is_not_written_through(entry, home):
    entry.parent.mkdir(parents=True)
    entry.symlink_to(home / "gone")
    with pytest.raises(Refused):
        desktop.install()
    assert not files(home)


@posix
def test_removing_leaves_what_was_put_into_the_bundle(home, monkeypatch):
    pretend(monkeypatch, "darwin")
    desktop.install()
    write(notes := home / ENTRIES["darwin"] / "Contents/notes.txt")
    desktop.install()
    desktop.remove()
    assert [*files(home)] == [notes]


@posix
def test_the_bundle_has_its_icon_and_its_executable_opens_the_window(home, monkeypatch, noted):
    home.mkdir()
    (python := home / 'py "$1"').write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    pretend(monkeypatch, "darwin", str(python))
    desktop.install()
    contents = home / ENTRIES["darwin"] / "Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    with Image.open(contents / "Resources" / about["CFBundleIconFile"]) as icon:
        assert (icon.format, icon.size, about["CFBundlePackageType"]) == (
            "ICNS",
            (1024, 1024),
            "APPL",
        )
    monkeypatch.setenv("PICK", "yes")
    assert from_the_desktop(program=contents / "MacOS" / about["CFBundleExecutable"]) == 0
    assert noted() == "shown: True"


@windows
def test_the_shortcut_has_our_icon_and_opens_the_window(home, monkeypatch, noted):
    from comtypes import CoCreateInstance, persist, shelllink

    desktop.install()
    link = CoCreateInstance(shelllink.ShellLink._reg_clsid_, shelllink.IShellLinkW)
    link.QueryInterface(persist.IPersistFile).Load(str(home / ENTRIES["win32"]), 0)
    with Image.open(link.GetIconLocation()[0]) as icon:
        assert {(16, 16), (256, 256)} <= icon.info["sizes"]
    monkeypatch.setenv("PICK", "yes")
    os.startfile(home / ENTRIES["win32"])
    assert noted() == "shown: True"


@pytest.mark.parametrize("script", [None, "gamerack-gui"])
def test_with_no_console_the_window_opens(noted, script):
    program = script and shutil.which(script, path=sysconfig.get_path("scripts"))
    assert bool(program) == bool(script)
    assert from_the_desktop("tally", program=program) == 0 and noted() == "shown: True"


@pytest.mark.parametrize("option", ["--console", "--spoken", "--tui"])
def test_with_no_console_none_is_played_in_unseen(noted, option):
    assert from_the_desktop("tally", option) == 0 and noted() == "shown: True"


@pytest.mark.parametrize(
    ("args", "status", "told"),
    [
        (["plain"], 1, "Gamerack cannot open a window: Tally has no window."),
        (["plain", "--language", "es"], 1, "Tally no tiene ventana"),
        (["faulty"], 1, "ZeroDivisionError"),
        (["minesweeper", "--board", "gone.txt"], 1, "gone.txt"),
        (["minesweper"], 2, "minesweeper"),
    ],
)
def test_with_no_console_the_desktop_says_why_a_game_cannot_open(
    noted, install, args, status, told
):
    install("plain", tally("widget = None"))
    install("faulty", tally("def start(setup): return 1 / 0"))
    assert from_the_desktop(*args) == status and told in noted()


def test_with_no_console_the_desktop_says_that_qt_cannot_load(noted, tmp_path):
    (tmp_path / "site/PySide6.py").write_text("raise ImportError('no libEGL')")
    assert from_the_desktop() == 1 and "Qt cannot load: no libEGL" in noted()


@posix  # on Windows, Qt first shows a box of its own
def test_with_no_console_the_desktop_says_that_qt_cannot_start(noted, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "bogus")
    assert from_the_desktop() == 1 and 'cannot start its platform "bogus"' in noted()


@posix
def test_on_macos_a_message_is_data_and_never_script(noted, monkeypatch):
    from gamerack.cli.process import alert

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr("gamerack.cli.process.which", lambda _: None)
        alert('There is no "李".')
    assert noted() == 'There is no "李".'
