"""The small JSON files, each of which carries a version number."""

import json
import re
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from gamerack.api import Refused, printable
from gamerack.game.versions import NewerFormatError, Versions
from gamerack.language import tr
from gamerack.storage.files import write_whole
from gamerack.storage.folder import Folder

Fields = dict[str, Any]
Content = TypeVar("Content")


class JsonFile(NamedTuple, Generic[Content]):
    """One file in a folder. Reading it migrates an old one, and sets a damaged one aside."""

    folder: Folder
    name: str
    parse: Callable[[Fields], Content]  # raises if the fields have the wrong shape
    versions: Versions[Fields] = Versions()
    max_bytes: int = 4 * 1024 * 1024

    def read(self, if_absent: Content) -> Content | None:
        """Return the content, or None if the file cannot be used and must not be replaced."""
        path = self.folder.path / self.name
        if not (data := self.folder.read(path, self.max_bytes)):
            return None if data is None else if_absent
        try:
            fields = json.loads(data)
            version = fields.pop("version")
            fields = self.versions.upgraded(fields, version)
            json.dumps(fields, ensure_ascii=False).encode()  # JSON can spell what is no text
            content = self.parse(fields)
        except NewerFormatError as error:
            self.folder.leave_alone(path, error)
            return None
        except (Refused, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            why = (
                str(error) if isinstance(error, Refused) else tr("it does not hold what it should")
            )
            return if_absent if self.folder.set_aside(path, why) else None
        if version < self.versions.current:
            self.folder.migrate(path, version, data, self._text(fields))
        return content

    def write(self, fields: Fields) -> None:
        """Replace the file in one step. Raises OSError."""
        write_whole(self.folder.path / self.name, self._text(fields))

    def _text(self, fields: Fields) -> str:
        return json.dumps({"version": self.versions.current, **fields})


class SharedFile:
    """shared.json: what all the games have in common, such as the theme and the player's name."""

    def __init__(self, root: Folder) -> None:
        self._folder = root
        self._file = JsonFile(root, "shared.json", dict)

    def text(self, key: str) -> str:
        value = (self._file.read({}) or {}).get(key)
        return printable(value) if isinstance(value, str) else ""

    def update(self, values: dict[str, str]) -> bool:
        """Store some values. Returns whether the file now holds them."""
        if (self._file.read({}) or {}).items() >= values.items():
            return True
        with self._folder.writing(), self._folder.exclusive():
            if (content := self._file.read({})) is not None:
                self._file.write(content | values)
                return True
        return False


def window_size(folder: Folder, sides: int) -> tuple[int, int, bool] | None:
    """Read the window's width and height, and whether it was maximised, from shared.json.

    Until that has them, a game's window.json serves. It has a size for each board, without the
    `sides` that now stand beside it, so the largest is widened by those.
    """
    stored = SharedFile(folder.root).text("window")
    if found := re.fullmatch(r"(\d{2,5})x(\d{2,5})( maximised)?", stored):
        return int(found[1]), int(found[2]), bool(found[3])

    def sizes(fields: Fields) -> list[tuple[int, int]]:
        return [
            (int(width) % 10**5, int(height) % 10**5) for width, height in fields["sizes"].values()
        ]

    old = JsonFile(folder, "window.json", sizes).read([])
    return (max(old)[0] + sides, max(height for _, height in old), False) if old else None


def keep_window_size(folder: Folder, width: int, height: int, maximised: bool) -> None:
    SharedFile(folder.root).update({"window": f"{width}x{height}" + " maximised" * maximised})


def first_attempts(folder: Folder) -> dict[str, str]:
    """Read attempts.json: the game that was first under each key, such as a daily board's date."""
    return _attempts(folder).read({}) or {}


def claim(folder: Folder, key: str, game: str) -> bool:
    """Make this game the first under the key, unless another is. True if that cannot be kept."""
    with folder.writing(), folder.exclusive():
        if (games := _attempts(folder).read({})) is not None:
            if key not in games:
                _attempts(folder).write({"games": games | {key: game}})
            return games.get(key, game) == game
    return True


def _attempts(folder: Folder) -> JsonFile[dict[str, str]]:
    def games(fields: Fields) -> dict[str, str]:
        return {key: str(game) for key, game in fields["games"].items()}

    return JsonFile(folder, "attempts.json", games)


def was_shown(folder: Folder, *names: str) -> bool:
    """Read shown.json: the boards that were shown outside their game, and so can set no record."""
    return not set(names).isdisjoint(_shown(folder).read([]) or [])


def note_shown(folder: Folder, board: str) -> None:
    with folder.writing(), folder.exclusive():
        if (boards := _shown(folder).read([])) is not None and board not in boards:
            _shown(folder).write({"boards": [*boards, board]})


def _shown(folder: Folder) -> JsonFile[list[str]]:
    return JsonFile(folder, "shown.json", lambda fields: [*map(str, fields["boards"])])
