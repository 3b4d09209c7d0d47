"""Standard streams that take any text, and signals that end the program in good order."""

import atexit
import io
import os
import signal
import sys
from contextlib import suppress
from glob import glob
from shutil import which
from types import FrameType

from gamerack.core.errors import ENDING_SIGNALS

# Our launchers give `-X no_console`, and Explorer gives a program no streams at all.
HAS_CONSOLE = "no_console" not in sys._xoptions and bool(sys.stdin or sys.stdout or sys.stderr)
_APPLESCRIPT = "on run argv\ndisplay alert (item 1 of argv)\nend run"


class Terminated(BaseException):
    """Like KeyboardInterrupt, for the other signals. Its argument is the exit status."""


def with_wildcards_expanded(words: list[str]) -> list[str]:
    """Expand wildcards, which Windows leaves to each program. A word without a match is kept."""
    if sys.platform != "win32":
        return words

    def matches(word: str) -> list[str]:
        pattern = word.replace("[", "[[]")  # a bracket is no wildcard there
        return sorted(glob(pattern)) if {"*", "?"} & {*word} else []  # noqa: PTH207

    return [path for word in words for path in matches(word) or [word]]


def alert(text: str) -> None:
    """Show a message on the desktop, without Qt."""
    import ctypes
    import subprocess

    if text and sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, "Gamerack", 0x10)  # with the error icon
    elif text and sys.platform == "darwin":
        subprocess.call(["osascript", "-e", _APPLESCRIPT, text])
    elif text and (program := which("notify-send") or which("xmessage")):
        subprocess.call([program, text])


def prepare_process() -> None:
    for descriptor, (name, mode) in enumerate((("stdin", "r"), ("stdout", "w"), ("stderr", "w"))):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller, or a Windows program without a console
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
            os.dup2(getattr(sys, name).fileno(), descriptor)  # Windows keeps it, but unusable
        elif isinstance(stream, io.TextIOWrapper):
            is_piped = sys.platform == "win32" and not stream.isatty()
            is_ours = is_piped and "PYTHONIOENCODING" not in os.environ  # or it is a code page
            with suppress(io.UnsupportedOperation):
                stream.reconfigure(encoding="utf-8" if is_ours else None, errors="replace")
    if not HAS_CONSOLE:
        sys.stdin = io.TextIOWrapper(io.BytesIO())  # Windows takes its null device for a terminal
        sys.stderr = complaints = io.StringIO()
        atexit.register(lambda: alert(complaints.getvalue().strip()))
    for number in ENDING_SIGNALS:
        if signal.getsignal(number) is signal.SIG_DFL:  # respect nohup
            signal.signal(number, _terminate)


def _terminate(number: int, _: FrameType | None) -> None:
    # A closing terminal may signal twice; the second must not cut the saving short.
    for ending in ENDING_SIGNALS:
        signal.signal(ending, signal.SIG_IGN)
    raise Terminated(128 + number)
