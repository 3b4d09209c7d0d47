"""Read a file that the player named, within a limit."""

import errno
import re
import sys
from pathlib import Path

from gamerack.api import Refused, printable
from gamerack_minesweeper.language import number, tr

MAX_PICTURE_BYTES = 32 * 1024 * 1024
PICTURE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif"),
    *(".tif", ".tiff", ".avif", ".heic", ".heif"),
)
_PICTURE_STARTS = (
    *(rb"\x89PNG\r\n", rb"\xff\xd8\xff", rb"RIFF....WEBP", rb"BM....\0\0\0\0", rb"GIF8[79]a"),
    *(rb"II[*+]\0", rb"MM\0[*+]", rb"\0...ftyp(?:avi[fs]|he[iv][cxms]|m[is]f1)"),
)


def source_name(source: str) -> str:
    # Translators: stands in place of a file's name
    return tr("standard input") if source == "-" else printable(source)


def is_a_picture(data: bytes) -> bool:
    """Say whether a file starts as a picture of a kind that we read does."""
    return re.match(b"|".join(_PICTURE_STARTS), data, re.DOTALL) is not None


def unreadable(name: str, error: Exception) -> Refused:
    """Say why a file cannot be read. The system's words are English, so the usual ones are ours."""
    usual = {
        errno.ENOENT: tr("No such file or directory"),
        errno.EACCES: tr("Permission denied"),
        errno.EISDIR: tr("Is a directory"),
    }
    cause = usual.get(getattr(error, "errno", 0)) or getattr(error, "strerror", None) or error
    return Refused(printable(tr("{file}: {cause}", file=name, cause=cause)))


def read_bytes(source: str, limit: int) -> bytes:
    """Return the content of the file `source`, or of standard input for "-"."""
    name = source_name(source)
    try:
        if source == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(source).expanduser().open("rb") as file:
                data = file.read(limit + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise unreadable(name, error) from None
    if len(data) > limit:
        raise Refused(
            tr(
                "{file}: the file is over the limit of {limit} KB",
                file=name,
                limit=number(limit // 1024),
            )
        )
    if not data:
        raise Refused(tr("{file}: the file is empty", file=name))
    return data
