"""Our place among the desktop's programs: a menu entry, a Start-menu shortcut or an app bundle."""

import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from gamerack.api import Refused, printable
from gamerack.core.wording import icon_path
from gamerack.language import tr
from gamerack.plugins import discovery
from gamerack.storage.files import cause, write_whole

_ABOUT = "A rack of small games"  # our launchers are known by this, so it must not change
_ARGUMENTS = "-P -X no_console -m gamerack"
_PARTS = Path(__file__).with_name("launchers")


def install() -> str:
    entry, files = _launcher()
    others = [path for path in files if os.path.lexists(path) and not _is_ours(path, files[path])]
    if others or (os.path.lexists(entry) and not any(map(Path.exists, files))):
        name = printable(str(others[0] if others else entry))
        raise Refused(tr("Gamerack did not make {path}, so it will not replace it.", path=name))
    try:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
            if content.startswith(b"#!"):
                path.chmod(0o755)
    except OSError as error:
        told = tr("Cannot write {path}: {cause}", path=path, cause=cause(error))
        raise Refused(printable(told)) from None
    # Translators: the desktop's menu of programs; {file} is the file that puts it there.
    return printable(tr("Gamerack is in your menu, by {file}.", file=entry))


def remove() -> str:
    entry, files = _launcher()
    ours = [path for path in files if _is_ours(path, files[path])]
    for path in ours:
        path.unlink()
        with suppress(OSError):  # a bundle's folders go once they are empty
            while (path := path.parent).is_relative_to(entry):
                path.rmdir()
    return tr("Gamerack is out of your menu.") if ours else tr("Gamerack was not in your menu.")


def _is_ours(path: Path, content: bytes) -> bool:
    found = path.read_bytes() if path.is_file() else b""
    return found == content or any(_ABOUT.encode(one) in found for one in ("ascii", "utf-16-le"))


def _launcher() -> tuple[Path, dict[Path, bytes]]:
    """Give what the player starts, and the files that make it."""
    if sys.platform == "win32":
        from comtypes import CoCreateInstance, persist, shelllink

        entry = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Gamerack.lnk")
        link = CoCreateInstance(shelllink.ShellLink._reg_clsid_, shelllink.IShellLinkW)
        link.SetPath(str(Path(sys.executable).with_name("pythonw.exe")))
        link.SetArguments(_ARGUMENTS)
        link.SetDescription(_ABOUT)
        link.SetIconLocation(str(_PARTS / "gamerack.ico"), 0)
        with TemporaryDirectory() as scratch:
            link.QueryInterface(persist.IPersistFile).Save(f"{scratch}/{entry.name}", True)
            return entry, {entry: Path(scratch, entry.name).read_bytes()}
    if sys.platform == "darwin":
        entry = Path.home() / "Applications/Gamerack.app"
        script = f"#!/bin/sh\n# {_ABOUT}\nexec {shlex.quote(sys.executable)} {_ARGUMENTS}\n"
        return entry, {
            entry / "Contents/Info.plist": (_PARTS / "Info.plist").read_bytes(),
            entry / "Contents/MacOS/Gamerack": os.fsencode(script),
            entry / "Contents/Resources/gamerack.icns": (_PARTS / "gamerack.icns").read_bytes(),
        }
    home = Path(os.environ.get("XDG_DATA_HOME", ""))
    home = home if home.is_absolute() else Path.home() / ".local/share"
    entry, icon = home / "applications/gamerack.desktop", icon_path("gamerack")
    python = _quoted(sys.executable)
    if "%" in sys.executable:  # GLib looks for the first word as it is written, with % doubled
        python = " ".join(["sh -c", _quoted('exec "$0" "$@"'), python])
    # So that a search of the menu finds the games by name.
    keywords = "".join(f"{plugin.key};" for plugin in discovery.load_all()[0]) or "games;"
    form = (_PARTS / entry.name).read_text("utf-8")
    text = form.format(command=f"{python} {_ARGUMENTS}", keywords=keywords).encode()
    return entry, {home / "icons/hicolor/scalable/apps" / icon.name: icon.read_bytes(), entry: text}


def _quoted(word: str) -> str:
    """Escape a word for its quotes, and then again as a value."""
    escaped = re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%")
    return '"{}"'.format(escaped.replace("\\", "\\\\").replace("\n", "\\n"))
