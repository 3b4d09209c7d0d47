"""What the player is told when something is refused, or goes wrong."""

import errno
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from gamerack.api import Offer, Refused
from gamerack.plugins.discovery import Plugin
from gamerack.storage.folder import Folder


class Trouble(NamedTuple):
    message: str
    offers: Sequence[Offer] = ()
    is_fault: bool = False  # the game's or ours, not the player's


def trouble(error: BaseException, plugin: Plugin, folder: Folder) -> Trouble:
    """A fault's traceback goes to the game's log."""
    if isinstance(error, Refused):
        return Trouble(str(error), error.offers)
    return Trouble(folder.log_fault(plugin.name, error), is_fault=True)


@contextmanager
def faults_logged(plugin: Plugin, data: Path) -> Iterator[None]:
    """Turn a fault in a game into a refusal, for where there is no run to tell."""
    try:
        yield
    except Exception as error:
        if isinstance(error, Refused) or output_has_failed(error):
            raise
        raise Refused(trouble(error, plugin, Folder(data / plugin.key)).message) from None


def output_has_failed(error: Exception) -> bool:
    """A closed pipe, a closed terminal or a full disk: no fault of the game that was printing."""
    return isinstance(error, OSError) and (output_is_closed(error) or error.errno == errno.ENOSPC)


def output_is_closed(error: OSError) -> bool:
    """Windows calls a closed pipe an invalid argument, as it does a bad name for a file."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or error.errno in (errno.EPIPE, errno.EIO)
