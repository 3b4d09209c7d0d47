"""Read and write a JSON file that carries a version number."""

import json
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from gamerack.api import Refused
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
    versions: Versions[Fields]
    parse: Callable[[Fields], Content]  # raises if the fields have the wrong shape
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
                # Translators: a cause, after a colon or in brackets; it speaks of a file.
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
