"""Saved games: a file for each, which its name describes.

A game in progress appends to its file, which its process keeps locked. However the process ends,
the lock goes and the file stays. Names hold the order in which games were left, since clocks can
be set back. All but the latest few move to a folder of their own, which a launch never lists.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from threading import Timer
from typing import IO, NamedTuple

from gamerack.api import Refused
from gamerack.game import record
from gamerack.game.play import unique_id
from gamerack.game.record import Record
from gamerack.game.versions import NewerFormatError
from gamerack.storage.files import patiently, read_within, try_lock
from gamerack.storage.folder import Folder
from gamerack.storage.json_files import first_attempts

LATEST, OLDER = 10, "older-games"
_FLUSH_SECONDS = 2
_PREFIX, _SUFFIX = "saved-game-", ".jsonl"


class SaveState(StrEnum):
    """How a game came to be in its file. The values are stored."""

    OPEN = "open"  # its program ended, or is still running
    PASSED = "passed"  # its program ended, and a later run has counted it
    LEFT = "left"  # the player left it for another, and it is counted
    ENDED = "ended"  # it is over, and waits here until its result is stored
    UNSTARTED = "unstarted"  # it has only marks, and its clock has not started


class Slot(NamedTuple):
    """A saved game's file. Its id outlasts any renaming."""

    order: int
    standing: SaveState
    id: str
    path: Path


class SavedGame(NamedTuple):
    slot: Slot
    record: Record


class OpenFile:
    """The file of a game in this process. Raises OSError."""

    def __init__(self, slot: Slot) -> None:
        self.slot = slot
        self.file: IO[bytes] = slot.path.open("xb", buffering=0)
        try_lock(self.file)

    def append(self, data: bytes) -> None:
        while data:
            data = data[self.file.write(data) :]

    def remove(self) -> None:
        self.file.close()
        with suppress(OSError):
            patiently(self.slot.path.unlink)


class SavedGames:
    """The files of one game's saved games. Any thread may use it."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self._unflushed = folder, set[str]()

    def slots(self) -> list[Slot]:
        """List the latest games that no process has open, the one left last first."""
        if not self._all():
            return []
        with self.taking_turns():
            return [slot for slot in self._all() if _is_free(slot.path)]

    def older(self) -> list[Slot]:
        return self._all(OLDER)

    def flush(self, slot: Slot) -> None:
        """Have the system put a game on the disk, where it outlasts a power cut. This is slow."""
        self._unflushed.discard(slot.id)
        with suppress(OSError), (self.find(slot) or slot).path.open("r+b") as file:
            os.fsync(file.fileno())

    def flush_soon(self, slot: Slot) -> None:
        if slot.id not in self._unflushed:
            self._unflushed.add(slot.id)
            timer = Timer(_FLUSH_SECONDS, self.flush, [slot])
            timer.daemon = True
            timer.start()

    def create(self, standing: SaveState, content: bytes) -> OpenFile:
        """Make the file of a game in progress. On an OSError, it leaves no file."""
        self._folder.path.mkdir(parents=True, exist_ok=True)
        # Under the folder's lock, nobody can find the file before it is locked itself.
        with self._folder.exclusive():
            opened = OpenFile(self._named(self._next_order(), standing, unique_id()))
        try:
            opened.append(content)
        except OSError:
            opened.remove()
            raise
        return opened

    def release(self, opened: OpenFile, standing: SaveState) -> Slot:
        """Close the file, as the one left last."""
        with self.taking_turns():
            opened.file.close()  # first, as Windows renames no open file
            return self._rename(opened.slot, self._next_order(), standing)

    def mark(self, slot: Slot, standing: SaveState) -> None:
        with self.taking_turns():
            self._rename(slot, slot.order, standing)

    def find(self, slot: Slot) -> Slot | None:
        """Find a slot under its present name, unless its game has been taken."""
        everywhere = (one for place in ("", OLDER) for one in self._all(place))
        return slot if written_at(slot) else next((o for o in everywhere if o.id == slot.id), None)

    def remove(self, slot: Slot) -> None:
        with self.taking_turns(), suppress(OSError):
            if found := self.find(slot):
                patiently(found.path.unlink)

    def set_aside(self, slot: Slot, why: str) -> None:
        if found := self.find(slot):
            self._folder.set_aside(found.path, why)

    def read(self, slot: Slot) -> SavedGame | None:
        """Read a game. None if it is gone, or cannot be used, which the player is then told."""
        with self.taking_turns():  # so that it is not renamed between finding and reading
            path = (self.find(slot) or slot).path
            data = self._folder.read(path, record.MAX_BYTES)
            if data == b"":  # its process was killed before the first write
                self.remove(slot)
        if not data:
            return None
        text = _whole_lines(data)
        try:
            found = record.parse_record(text)
        except NewerFormatError as error:
            self._folder.leave_alone(path, error, topic=slot.id)
            return None
        except Refused as error:
            self._folder.set_aside(path, str(error))
            return None
        if (version := record.version_of(text)) < record.VERSIONS.current:
            self._folder.migrate(path, version, data, found.text())
        return SavedGame(slot, found)

    def all_records(self) -> Iterator[Record]:
        """Read all the games, those that some run has open too. It mends nothing."""
        for slot in self._all() + self.older():
            with suppress(OSError, Refused):
                data = read_within((self.find(slot) or slot).path, record.MAX_BYTES)
                yield record.parse_record(_whole_lines(data))

    def interrupted(self, slots: list[Slot]) -> SavedGame | None:
        """Read the game to offer: the latest whose program ended, and a started one if possible."""
        slots = [one for one in slots if one.standing not in (SaveState.LEFT, SaveState.ENDED)]
        slots.sort(key=lambda slot: slot.standing is SaveState.UNSTARTED)
        return next(filter(None, map(self.read, slots)), None)

    def attempts(self) -> dict[str, Slot]:
        """Find the first attempts that are unfinished, by key, whether or not a run has them."""
        keys = {game: key for key, game in first_attempts(self._folder).items()}
        if not keys:
            return {}
        with self.taking_turns():
            slots = [slot for slot in self._all() if slot.standing is not SaveState.ENDED]
            return {keys[game]: slot for slot in slots if (game := _game_in(slot.path)) in keys}

    def tidy(self) -> None:
        """Put the older games away, and drop boards that were never started. Attempts stay."""
        with self.taking_turns(), suppress(OSError):
            attempts = set(self.attempts().values())
            slots = [one for one in self.slots() if one not in attempts]
            unstarted = [one for one in slots if one.standing is SaveState.UNSTARTED]
            for slot in unstarted[1 if unstarted == slots else 0 :]:
                patiently(slot.path.unlink)
            counted = [one for one in slots if one.standing in (SaveState.LEFT, SaveState.PASSED)]
            for slot in reversed(counted[LATEST:]):
                (self._folder.path / OLDER).mkdir(exist_ok=True)
                self._rename(slot, self._next_order(OLDER), slot.standing, OLDER)

    def _all(self, place: str = "") -> list[Slot]:
        paths = list[Path]()
        with suppress(OSError):
            paths += (self._folder.path / place).glob(f"{_PREFIX}*{_SUFFIX}")
        slots = map(_slot, paths)
        return sorted(slots, key=lambda one: (-one.order, 0 if one.order else -written_at(one)))

    def _next_order(self, place: str = "") -> int:
        return max((slot.order for slot in self._all(place)), default=0) + 1

    def _named(self, order: int, standing: SaveState, id_: str, place: str = "") -> Slot:
        path = self._folder.path / place / f"{_PREFIX}{order}-{standing}-{id_}{_SUFFIX}"
        return Slot(order, standing, id_, path)

    def _rename(self, slot: Slot, order: int, standing: SaveState, place: str = "") -> Slot:
        renamed = self._named(order, standing, slot.id, place)
        with suppress(OSError):  # it has been taken, or the folder is read-only
            patiently(lambda: slot.path.rename(renamed.path))
            return renamed
        return slot

    @contextmanager
    def taking_turns(self) -> Iterator[None]:
        """Hold the folder's lock, if it can be had: a folder that cannot be written still reads."""
        with ExitStack() as held:
            with suppress(OSError):
                held.enter_context(self._folder.exclusive())
            yield


def _whole_lines(data: bytes) -> str:
    """Leave out a last line without its newline, which is a write that never finished."""
    return (data[: data.rfind(b"\n") + 1] or data).decode(errors="replace")


def _slot(path: Path) -> Slot:
    middle = path.name.removeprefix(_PREFIX).removesuffix(_SUFFIX)
    match middle.split("-", 2):
        case [order, standing, id_] if order.isdecimal() and standing in list(SaveState):
            return Slot(int(order), SaveState(standing), id_, path)
    return Slot(0, SaveState.OPEN, middle, path)  # as the first release named them


def written_at(slot: Slot) -> float:
    with suppress(OSError):
        return slot.path.stat().st_mtime
    return 0


def _is_free(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return try_lock(file)
    except FileNotFoundError:
        return False
    except OSError:
        return True  # reading it will say what is wrong


def _game_in(path: Path) -> str:
    """Read the id of a file's game. It is empty if that cannot be done."""
    with suppress(OSError, ValueError, Refused), path.open("rb") as file:
        return record.parse_record(file.readline(2**24).decode()).header.id
    return ""
