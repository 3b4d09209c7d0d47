"""Saved games.

Each game in progress appends to a file of its own, which its process keeps locked. However the
process ends, the lock goes and the file stays: the newest unlocked file is the kept game.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from gamerack.api import Refused
from gamerack.game.play import unique_id
from gamerack.game.record import (
    MAX_BYTES,
    NewerFormatError,
    Record,
    event_lines,
    parse_record,
    record_text,
)
from gamerack.storage.files import cause, read_within
from gamerack.storage.folder import Folder
from gamerack.storage.locks import try_lock

_PATTERN = "saved-game-*.jsonl"


class Kept(NamedTuple):
    path: Path
    record: Record


class SavedGames:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._file: IO[bytes] | None = None
        self._path = folder.path
        self._events_written = 0
        self._torn = False

    def kept(self) -> Kept | None:
        return next(filter(None, map(self._read, self._newest_first())), None)

    def write(self, record: Record) -> bool:
        """Bring this process's file up to date with `record`. False if that failed."""
        try:
            if self._file is None or self._torn:
                self._begin(record)
            else:
                self._torn = True  # unless the write below is whole
                _write_all(self._file, event_lines(record.events[self._events_written :]))
        except OSError as error:
            self._folder.cannot_write(error)
            return False
        self._torn = False
        self._events_written = len(record.events)
        return True

    def discard(self) -> None:
        """The game in this process's file is over."""
        if self._file is not None:
            self._file.close()
            self._file = None
            with suppress(OSError):
                self._path.unlink()

    def keep(self) -> None:
        """Make this process's file the kept game."""
        if self._file is None:
            return
        with self._folder.writing():
            os.fsync(self._file.fileno())
            self.drop_kept()
        self._file.close()
        self._file = None

    def drop_kept(self, up_to: Path | None = None) -> None:
        """Remove the kept games, or just one and those that it replaced before a kill."""
        paths = self._newest_first()
        if up_to is not None:
            paths = paths[paths.index(up_to) :] if up_to in paths else []
        for kept in filter(None, map(self._read, paths)):
            with suppress(OSError):
                kept.path.unlink()

    def _begin(self, record: Record) -> None:
        self._folder.path.mkdir(parents=True, exist_ok=True)
        path = self._folder.path / _PATTERN.replace("*", unique_id())
        # Under the folder's lock, nobody can find the file before it is locked itself.
        with self._folder.exclusive():
            file = path.open("xb", buffering=0)
            try_lock(file)
        try:
            _write_all(file, record_text(record))
        except OSError:
            file.close()
            path.unlink()
            raise
        self.discard()
        self._file, self._path = file, path

    def _newest_first(self) -> list[Path]:
        stamped: list[tuple[int, Path]] = []
        with suppress(OSError):
            paths = list(self._folder.path.glob(_PATTERN))
            if paths:
                with suppress(OSError), self._folder.exclusive():
                    pass  # wait for any of them that is just being made
            for path in paths:
                with suppress(OSError):
                    stamped.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(stamped, reverse=True)]

    def _read(self, path: Path) -> Kept | None:
        try:
            with path.open("rb") as file:
                if not try_lock(file):
                    return None
            data = read_within(path, MAX_BYTES)
        except FileNotFoundError:
            return None
        except (OSError, Refused) as error:
            self._folder.notice(f"{path.name} is not used, and left as it is: {cause(error)}.")
            return None
        if not data:  # its process was killed before the first write
            with suppress(OSError):
                path.unlink()
            return None
        # A last line without its newline is a write that never finished.
        whole = data[: data.rfind(b"\n") + 1] or data
        try:
            return Kept(path, parse_record(whole.decode(errors="replace")))
        except NewerFormatError as error:
            self._folder.notice(f"{path.name} is left as it is: {error}.")
        except Refused as error:
            self._folder.set_aside(path, str(error))
        return None


def _write_all(file: IO[bytes], text: str) -> None:
    data = text.encode()
    while data:
        data = data[file.write(data) :]
