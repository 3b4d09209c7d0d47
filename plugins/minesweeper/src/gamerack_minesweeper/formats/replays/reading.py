"""Tell which program's replay a file is, and read it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from gamerack.api import Refused, Replay, decode_text
from gamerack_minesweeper.formats.replays import evf, toollib
from gamerack_minesweeper.formats.replays.rawvf import looks_like_rawvf, read_rawvf
from gamerack_minesweeper.formats.replays.video import Video, game_of
from gamerack_minesweeper.language import number, tr
from gamerack_minesweeper.rules.state import State
from gamerack_minesweeper.workers import results_of

KINDS = ("avf", "rmv", "mvf", "evf")
MAX_BYTES, MAX_SET_BYTES = 8 * 1024 * 1024, 64 * 1024 * 1024
_TIME_LIMIT_SECONDS = 30
Games = list[tuple[Replay, list[State]]]
Parse = Callable[[bytes, str], Video | None]  # given a file's content and a format


def read_replays(path: Path) -> list[Replay]:
    """Read the games in another program's file. Only an EVFS set holds more than one."""
    return [replay for replay, _ in _games(path, _parse_in_a_worker)]


def games_of(path: Path, part: bytes) -> Games:
    """In a worker, read a file's games, or the one that is this part of it."""
    if not part:
        return _games(path, toollib.read_video)
    try:
        return [game_of(_video(part, "evf", toollib.read_video))]
    except ValueError as error:
        raise Refused(str(error)) from None


def parts_of(path: Path) -> list[bytes]:
    """Split a set into its games, for workers to share. Any other file is one empty part."""
    with suppress(OSError, ValueError, Refused):
        if path.suffix.lower() == ".evfs":
            return evf.files_in_a_set(_content(path), is_claimed=True) or [b""]
    return [b""]


def _content(path: Path) -> bytes:
    limit = MAX_SET_BYTES if path.suffix.lower() == ".evfs" else MAX_BYTES
    if not path.is_file():
        raise Refused(tr("it is too large, or not a plain file"))
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise Refused(tr("it is over the limit of {limit} KB", limit=number(limit // 1024)))
    return data


def _games(path: Path, parse: Parse) -> Games:
    data, claimed = _content(path), path.suffix.lower().lstrip(".")
    try:
        if files := evf.files_in_a_set(data, is_claimed=claimed == "evfs"):
            return [(_game_of_a_set(place, one, parse), []) for place, one in enumerate(files, 1)]
        return [game_of(_video(data, claimed, parse))]
    except ValueError as error:
        raise Refused(str(error)) from None


def _game_of_a_set(place: int, data: bytes, parse: Parse) -> Replay:
    try:
        return game_of(_video(data, "evf", parse))[0]
    except ValueError as error:
        # Translators: {game} is the game's number in the file
        raise ValueError(tr("game {game}: {cause}", game=place, cause=error)) from None


def _video(data: bytes, claimed: str, parse: Parse) -> Video:
    # Decoding loads a large library. Text with zeros is UTF-16 or 32, which has no format's signs.
    if not (0 in data and data[0] and _likely_kinds(data, "")):
        with suppress(Refused):
            if looks_like_rawvf(text := decode_text(data)) or claimed == "rawvf":
                return read_rawvf(text, data)
    kinds = _likely_kinds(data, claimed)
    if not kinds:
        raise ValueError(
            tr("it is not a replay: we read our own, AVF, RMV, MVF, EVF, EVFS and RAWVF")
        )
    if kinds[0] == "evf" and data[0] in evf.VERSIONS:
        return evf.read_evf(data)
    if find_spec("ms_toollib") is None:
        raise ValueError(
            # Translators: "replays" and the commands are typed, and stay
            tr(
                'reading it needs the extra "replays": in Gamerack\'s folder, run pip install '
                '".[replays]"; or, if you installed it so, uv tool install --force ".[replays]" '
                'or pipx install --force ".[replays]"'
            )
        )
    for kind in kinds:
        if video := parse(data, kind):
            return video
    raise ValueError(
        tr(
            "it cannot be read as {format}: it is cut short, damaged, or in a version or format "
            "that is not supported",
            format=kinds[0].upper(),
        )
    )


def _likely_kinds(data: bytes, claimed: str) -> list[str]:
    """List the formats that a file may be in: by its content first, then by its name's ending."""
    signs = {
        "rmv": data.startswith(b"*rmv"),
        "mvf": data.startswith(b"\x11\x4d"),
        "avf": b"RealTime" in data or b"Minesweeper Arbiter" in data,
    }
    kinds = [kind for kind, seen in signs.items() if seen]
    kinds += ["evf"] if not kinds and data[:1] < b"\x08" else []  # it opens with its version
    kinds += [claimed] if claimed in KINDS else []
    return list(dict.fromkeys(kinds))


def _parse_in_a_worker(data: bytes, kind: str) -> Video | None:
    [video] = results_of(partial(toollib.read_video, data), [kind], seconds=_TIME_LIMIT_SECONDS)
    if isinstance(video, Refused):
        raise ValueError(str(video))
    return video
