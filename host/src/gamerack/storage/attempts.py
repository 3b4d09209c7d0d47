"""attempts.json: which game was the first attempt under each key, such as a daily board's date."""

import json

from gamerack.api import Refused, decode_text
from gamerack.game.versions import NewerFormatError, Versions
from gamerack.storage.files import cause, read_within, write_whole
from gamerack.storage.folder import Folder
from gamerack.storage.migrations import migrate_file

FILE_NAME = "attempts.json"
VERSIONS: Versions[dict[str, str]] = Versions()
_MAX_BYTES = 4 * 1024 * 1024


def first_attempts(folder: Folder) -> dict[str, str]:
    """A game's id for each key."""
    return _read(folder) or {}


def claim(folder: Folder, key: str, game: str) -> bool:
    """Whether this game is the first under the key. Where that cannot be kept, it is."""
    with folder.writing(), folder.exclusive():
        if (games := _read(folder)) is not None:
            if key not in games:
                write_whole(folder.path / FILE_NAME, _text(games | {key: game}))
            return games.get(key, game) == game
    return True


def _text(games: dict[str, str]) -> str:
    return json.dumps({"version": VERSIONS.current, "games": games})


def _read(folder: Folder) -> dict[str, str] | None:
    """None if the file must not be written."""
    path = folder.path / FILE_NAME
    try:
        data = read_within(path, _MAX_BYTES)
        content = json.loads(decode_text(data))
        found = VERSIONS.upgraded(content["games"], content["version"])
        games = {key: str(game) for key, game in found.items()}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, NewerFormatError) as error:
        folder.notice(f"{FILE_NAME} is not used, and left as it is: {cause(error)}.")
        return None
    except (Refused, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        return {} if folder.set_aside(path, str(error)) else None
    if content["version"] < VERSIONS.current:
        migrate_file(folder, path, content["version"], data, _text(games))
    return games
