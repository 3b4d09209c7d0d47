"""A game's data folder, and the notices that its files give rise to."""

import os
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from threading import Lock, RLock

from gamerack.api import Refused, printable
from gamerack.language import tr
from gamerack.storage.files import cause, locked, read_within, write_whole

_MAX_LOG_BYTES = 1024 * 1024
_NOT_GAMES = {"gamerack", "pluggy", *sys.stdlib_module_names}


def damaged_name(path: Path) -> Path:
    stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"
    return path.with_name(f"{path.name}.damaged-{stamp}")


def set_aside_text(path: Path, why: str, aside: Path) -> str:
    return tr(
        "{file} is damaged ({damage}); it is set aside as {new_name}.",
        file=path.name,
        damage=why,
        new_name=aside,
    )


def copy_name(path: Path, version: int) -> Path:
    return path.with_name(f"{path.name}.version-{version}")


def described(error: BaseException) -> str:
    """Name a fault, with the file and the line where a game's own code met it."""
    places = [
        f" ({frame.f_code.co_filename}:{line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _NOT_GAMES
    ]
    return "".join([f"{type(error).__name__}: {str(error)[:200]}", *places[-1:]])


class Folder:
    """Reads and writes one game's files, and collects notices. Any thread may use it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._notices: list[str] = []
        self._told: set[str] = set()
        self._telling = Lock()
        self._turn = RLock()
        self._has_the_lock = False

    @cached_property
    def root(self) -> "Folder":
        """The folder that holds every game's. What it has to tell is told with this one's."""
        root = type(self)(self.path.parent)
        root._notices, root._told, root._telling = self._notices, self._told, self._telling
        return root

    def notice(self, message: str, topic: str = "") -> None:
        """Tell the player, once for each topic."""
        with self._telling:
            if (topic or message) not in self._told:
                self._told.add(topic or message)
                self._notices.append(printable(message))

    def take_notices(self) -> list[str]:
        with self._telling:
            notices = self._notices.copy()
            self._notices.clear()
        return notices

    def read(self, path: Path, limit: int) -> bytes | None:
        """Read a file. It is empty if it is absent, and None if it must be left as it is."""
        try:
            return read_within(path, limit)
        except (FileNotFoundError, NotADirectoryError):
            return b""
        except (OSError, Refused) as error:
            self.leave_alone(path, error)
            return None

    def leave_alone(self, path: Path, error: Exception, topic: str = "") -> None:
        message = tr(
            "{file} is not used, and left as it is: {cause}.", file=path.name, cause=cause(error)
        )
        self.notice(message, topic)

    def migrate(self, path: Path, version: int, old: bytes, new: str | bytes) -> None:
        """Replace a file by its migrated form. A copy of the old comes first, so none is lost.

        If the folder cannot be written, the file stays old, and is migrated in memory each time.
        """
        with suppress(OSError), self.exclusive():
            if path.read_bytes() == old:  # else another process has been first
                write_whole(copy_name(path, version), old)
                write_whole(path, new)

    def cannot_write(self, error: Exception) -> None:
        message = tr(
            "Cannot save in {folder}: {cause}. You can play, but may not keep it.",
            folder=self.path,
            cause=cause(error),
        )
        self.notice(message, topic="unwritable")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Make the folder, and turn a failure to write into the one warning."""
        with suppress(OSError):  # the write itself then fails
            self.path.mkdir(parents=True, exist_ok=True)
        try:
            yield
        except OSError as error:
            self.cannot_write(error)

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Keep other processes from the same read-then-write. It may be nested."""
        with self._turn:
            if self._has_the_lock:
                yield
                return
            with locked(self.path / ".lock"):
                self._has_the_lock = True
                try:
                    yield
                finally:
                    self._has_the_lock = False

    def set_aside(self, path: Path, why: str) -> bool:
        """Give a damaged file a name that nothing will overwrite. False if it had to stay."""
        aside = damaged_name(path)
        try:
            path.rename(aside)
        except FileNotFoundError:
            return True
        except OSError:
            self.leave_alone(path, Refused(why))
            return False
        self.notice(set_aside_text(path, why, aside))
        return True

    def log_fault(self, name: str, error: BaseException) -> str:
        """Log the traceback of a fault in a game, and return what to tell the player."""
        message = tr("{game} ran into a fault: {error}.", game=name, error=described(error))
        log = self.path / "errors.log"
        with self.writing():
            _append_to_log(log, "".join(traceback.format_exception(error)))
            message += " " + tr("Your game is kept; the details are in {file}.", file=log)
        return printable(message)


class ReadOnlyFolder(Folder):
    """Gives a look at files that will be read again, and mended then."""

    def migrate(self, path: Path, version: int, old: bytes, new: str | bytes) -> None:
        pass

    def set_aside(self, path: Path, why: str) -> bool:
        return False


def _append_to_log(path: Path, text: str) -> None:
    import logging.handlers

    logging.raiseExceptions = False  # a full disk is told once, when the file closes
    file = logging.handlers.RotatingFileHandler(
        path, maxBytes=_MAX_LOG_BYTES, backupCount=1, encoding="utf-8", errors="backslashreplace"
    )
    with closing(file):
        file.emit(logging.makeLogRecord({"msg": f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{text}"}))
