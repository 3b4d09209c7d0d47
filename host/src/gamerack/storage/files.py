"""Read a file within a limit, write one whole or not at all, and lock one.

The system releases a lock when its process dies.
"""

import errno
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from gamerack.api import File, Refused, printable
from gamerack.language import number, tr

_DRAFT = r"\..+\.([0-9]{1,9})\.draft(?:-journal)?"
_LONGEST_WRITE_SECONDS = 3600
_PATIENCE_SECONDS = 2
_LOCK_PATIENCE_SECONDS = 5


def cause(error: Exception) -> str:
    """Say why something failed. The system's words are English, so the usual ones are ours."""
    usual = {
        errno.ENOENT: tr("No such file or directory"),
        errno.EACCES: tr("Permission denied"),
        errno.EPERM: tr("Operation not permitted"),
        errno.EEXIST: tr("File exists"),
        errno.EISDIR: tr("Is a directory"),
        errno.ENOTDIR: tr("Not a directory"),
        errno.ENAMETOOLONG: tr("File name too long"),
        errno.ENOSPC: tr("No space left on device"),
        errno.EROFS: tr("Read-only file system"),
    }
    given = str(getattr(error, "strerror", None) or error)
    return usual.get(getattr(error, "errno", 0), given)


def patiently(change: Callable[[], object]) -> None:
    """Retry a rename or a delete, which Windows refuses while a scanner has the file open."""
    deadline = time.monotonic() + (_PATIENCE_SECONDS if sys.platform == "win32" else 0)
    while True:
        try:
            change()
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.02)
        else:
            return


def read_within(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size  # a pipe or a device has none
        data = b"" if size > limit else file.read(-1 if path.is_file() else limit + 1)
    if max(size, len(data)) > limit:
        raise Refused(tr("it is over the limit of {size} KB", size=number(limit // 1024)))
    return data


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yield a file to fill, then put it in place of `path`. A crash leaves the old or the new."""
    path = Path(os.path.realpath(path))  # keep a link that the user made
    draft = path.with_name(f".{path.name[:50]}.{os.getpid()}.draft")
    try:
        draft.unlink(missing_ok=True)
        yield draft
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(path.stat().st_mode)
        patiently(lambda: draft.replace(path))
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, content: str | bytes) -> None:
    with drafting(path) as draft:
        if isinstance(content, str):
            draft.write_text(content, encoding="utf-8")
        else:
            draft.write_bytes(content)


class FileInTheWayError(Refused):
    """The file exists, and the player has not agreed to replace it."""

    def __init__(self, path: Path, option: str) -> None:
        self.file = printable(str(path))
        # Translators: {word} is typed after the file's name.
        text = tr("{file} already exists. To replace it, add {word}.", file=self.file, word=option)
        super().__init__(text)


def write_for_user(file: File, force: bool = False, option: str = "force") -> None:
    """Write a file that the player named. Raises Refused, and leaves what was there."""
    path = file.path
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(file.content)
            return
        size = path.stat().st_size if path.exists() else 0
        if size == len(file.content) > 0 and path.read_bytes() == file.content:
            return
        if size and not file.replaces:
            raise Refused(printable(tr("{file} already exists.", file=path)))
        if size and not force:
            raise FileInTheWayError(path, option)
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(tr("it is read-only"))
        sweep_drafts(path.parent, f".{path.name[:50]}.")
        write_whole(path, file.content)
    except (OSError, ValueError) as error:
        why = tr("Cannot write {file}: {cause}", file=path, cause=cause(error))
        raise Refused(printable(why)) from None


def sweep_drafts(folder: Path, prefix: str = ".") -> None:
    """Remove the drafts of processes that were killed as they wrote."""
    with suppress(OSError):
        for path in folder.iterdir():
            if ".draft" in path.name and path.name.startswith(prefix):
                draft = re.fullmatch(_DRAFT, path.name)
                if draft and not _may_be_writing(int(draft[1]), path):
                    path.unlink(missing_ok=True)


def _may_be_writing(process: int, draft: Path) -> bool:
    if abs(time.time() - draft.stat().st_mtime) > _LONGEST_WRITE_SECONDS:
        return False  # the number has gone to another process
    import psutil

    return psutil.pid_exists(process)


if sys.platform == "win32":
    import msvcrt

    def _lock(file: IO[bytes]) -> None:
        # Windows locks stop readers too, so lock a byte far past any content.
        place = file.tell()
        file.seek(2**30)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        finally:
            file.seek(place)
else:
    import fcntl

    def _lock(file: IO[bytes]) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def try_lock(file: IO[bytes]) -> bool:
    """Lock `file` until it is closed. False if another holds it."""
    try:
        _lock(file)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # a file system without locks: better to work unlocked than not at all
    return True


@contextmanager
def locked(path: Path) -> Iterator[None]:
    with path.open("ab", buffering=0) as file:
        deadline = time.monotonic() + _LOCK_PATIENCE_SECONDS
        while not try_lock(file):
            if time.monotonic() > deadline:
                raise TimeoutError(tr("another Gamerack is holding the folder"))
            time.sleep(0.005)
        yield
