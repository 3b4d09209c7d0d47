"""What cuts play short: a refusal, a fault, output that has closed, or a signal."""

import errno
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gamerack.api import Refused
from gamerack.plugins.discovery import Plugin
from gamerack.storage.folder import Folder

_SIGNAL_NAMES = ("SIGTERM", "SIGHUP", "SIGBREAK")
ENDING_SIGNALS = [getattr(signal, name) for name in _SIGNAL_NAMES if hasattr(signal, name)]


def error_text(error: BaseException, plugin: Plugin, folder: Folder) -> str:
    """Return what to tell the player. Anything but a refusal is a fault, and is logged too."""
    return str(error) if isinstance(error, Refused) else folder.log_fault(plugin.name, error)


@contextmanager
def faults_logged(plugin: Plugin, data: Path) -> Iterator[None]:
    """Turn a fault in a game into a refusal, for where there is no run to tell."""
    try:
        yield
    except Exception as error:
        if isinstance(error, Refused) or output_has_failed(error):
            raise
        raise Refused(error_text(error, plugin, Folder(data / plugin.key))) from None


def output_has_failed(error: BaseException) -> bool:
    """Return whether printing failed for a closed pipe, a closed terminal or a full disk."""
    return isinstance(error, OSError) and (output_is_closed(error) or error.errno == errno.ENOSPC)


def output_is_closed(error: OSError) -> bool:
    # Windows calls a closed pipe an invalid argument, as it does a bad name for a file.
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or error.errno in (errno.EPIPE, errno.EIO)


def silence_output() -> None:
    """Send what is still to be printed nowhere, or Python complains as it flushes at exit."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def handling_signals(handle: Callable[[int], object]) -> Iterator[None]:
    """Pass Ctrl+C and each ending signal to `handle`, unless it is ignored, as under nohup."""
    numbers = (signal.SIGINT, *ENDING_SIGNALS)
    wanted = [one for one in numbers if signal.getsignal(one) is not signal.SIG_IGN]
    before = {one: signal.signal(one, lambda number, _: handle(number)) for one in wanted}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
