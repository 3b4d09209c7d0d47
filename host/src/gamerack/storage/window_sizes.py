"""window.json: the size that the player gave the window, for each size of board."""

from gamerack.api import Refused
from gamerack.game.versions import Versions
from gamerack.storage.files import read_within, write_whole
from gamerack.storage.folder import Folder
from gamerack.storage.migrations import migrate_file

FILE_NAME = "window.json"
VERSIONS: Versions[dict[str, object]] = Versions()  # a step takes the sizes
_MAX_BYTES = 256 * 1024
_MAX_SIZES = 100


class WindowSizes:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._path = folder.path / FILE_NAME

    def get(self, board: str) -> tuple[int, int] | None:
        match (self._read() or {}).get(board):
            case [int(width), int(height)] if 0 < min(width, height) <= max(width, height) < 10**5:
                return width, height
        return None

    def put(self, board: str, width: int, height: int) -> None:
        with self._folder.writing(), self._folder.exclusive():
            if (sizes := self._read()) is not None:
                sizes.pop(board, None)
                latest = [*sizes.items(), (board, [width, height])][-_MAX_SIZES:]
                write_whole(self._path, _text(dict(latest)))

    def _read(self) -> dict[str, object] | None:
        """None if the file is from a newer version. A damaged one holds nothing worth keeping."""
        try:
            data = read_within(self._path, _MAX_BYTES)
            import json

            content = json.loads(data)
        except (OSError, Refused, ValueError, RecursionError):
            return {}
        match content:
            case {"version": int(version)} if version > VERSIONS.current:
                return None
            case {"version": int(version), "sizes": dict(sizes)} if version < VERSIONS.current:
                sizes = VERSIONS.upgraded(sizes, version)
                migrate_file(self._folder, self._path, version, data, _text(sizes))
                return sizes
            case {"sizes": dict(sizes)}:
                return sizes
        return {}


def _text(sizes: dict[str, object]) -> str:
    import json

    return json.dumps({"version": VERSIONS.current, "sizes": sizes})
