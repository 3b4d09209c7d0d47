"""shared.json: what all the games have in common, such as the theme and the player's name."""

from gamerack.api import printable
from gamerack.game.versions import Versions
from gamerack.storage.folder import Folder
from gamerack.storage.json_file import Fields, JsonFile

VERSIONS: Versions[Fields] = Versions()


class Shared:
    """The shared file, for any thread."""

    def __init__(self, root: Folder) -> None:
        self._folder = root
        self._file = JsonFile(root, "shared.json", VERSIONS, dict)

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
