"""A game's data folder, and the notices that its files give rise to."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gamerack.api import Refused, printable
from gamerack.storage.locks import locked

_MAX_LOG_BYTES = 1024 * 1024


def data_root(given: str | None) -> Path:
    chosen = given or os.environ.get("GAMERACK_DATA_DIR")
    if chosen:
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 - never raises
    import platformdirs

    return platformdirs.user_data_path("gamerack", appauthor=False)


def cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


def read_within(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise Refused(f"it is over the limit of {limit // 1024:,} KB")
    return data


def write_whole(path: Path, text: str) -> None:
    """Replace the file in one step, so that a crash leaves the old one or the new one."""
    path = path.resolve()  # keep a link that the user made
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._notices: list[str] = []
        self._told: set[str] = set()

    def notice(self, message: str, topic: str = "") -> None:
        """Tell the player, once for each topic."""
        if (topic or message) not in self._told:
            self._told.add(topic or message)
            self._notices.append(printable(message))

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def cannot_write(self, error: Exception) -> None:
        message = f"Cannot save in {self.path}: {cause(error)}. You can play, but may not keep it."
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
        """Keep other processes from the same read-then-write."""
        with locked(self.path / ".lock"):
            yield

    def set_aside(self, path: Path, why: str) -> bool:
        """Give a damaged file a name that nothing will overwrite. False if it had to stay."""
        stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"
        aside = path.with_name(f"{path.name}.damaged-{stamp}")
        try:
            path.rename(aside)
        except FileNotFoundError:
            return True
        except OSError as error:
            self.notice(f"{path.name} is damaged ({why}), and cannot be moved: {cause(error)}.")
            return False
        self.notice(f"{path.name} is damaged ({why}); it is set aside as {aside}.")
        return True

    def log_fault(self, name: str, error: BaseException) -> str:
        """Log the traceback of a fault in a game, and return what to tell the player."""
        import traceback

        message = f"{name} ran into a fault: {type(error).__name__}: {str(error)[:200]}."
        log = self.path / "errors.log"
        with self.writing():
            if log.exists() and log.stat().st_size > _MAX_LOG_BYTES:
                log.replace(log.with_name("errors.old.log"))
            with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n")
                traceback.print_exception(error, file=file)
            message += f" Your game is kept; the details are in {log}."
        return printable(message)
