"""Replace a file by its migrated form, and keep a copy of the old one."""

from contextlib import suppress
from pathlib import Path

from gamerack.storage.files import write_whole
from gamerack.storage.folder import Folder


def copy_name(path: Path, version: int) -> Path:
    return path.with_name(f"{path.name}.version-{version}")


def migrate_file(folder: Folder, path: Path, version: int, old: bytes, new: str) -> None:
    """Each write is whole and the copy comes first, so a kill at any point loses nothing.

    If the folder cannot be written, the file stays old, and is migrated in memory each time.
    """
    with suppress(OSError), folder.exclusive():
        if path.read_bytes() == old:  # else another process has been first
            write_whole(copy_name(path, version), old)
            write_whole(path, new)
