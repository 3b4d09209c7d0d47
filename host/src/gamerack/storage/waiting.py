"""Results that the database could not take yet, each in a file of its own."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from gamerack.api import Refused
from gamerack.game.play import unique_id
from gamerack.game.record import MAX_BYTES
from gamerack.game.versions import NewerFormatError, Versions
from gamerack.storage.database.rows import Result
from gamerack.storage.database.schema import FigureKeys
from gamerack.storage.files import read_within, write_whole
from gamerack.storage.folder import Folder
from gamerack.storage.migrations import migrate_file

_PATTERN = "waiting-result-*.json"


class _Upgrade(NamedTuple):
    fields: dict[str, Any]
    figure_keys: FigureKeys


def _figures_by_key(upgrade: _Upgrade) -> _Upgrade:
    fields = upgrade.fields
    known = upgrade.figure_keys(fields["record"]) if fields["figures"] else {}
    labels = {known.get(label, label): label for label in fields["figures"]}
    figures = {key: fields["figures"][label] for key, label in labels.items()}
    return upgrade._replace(fields=fields | {"figures": figures, "labels": labels})


VERSIONS: Versions[_Upgrade] = Versions([_figures_by_key])


def put_to_wait(folder: Folder, result: Result) -> bool:
    """False if even that failed."""
    with folder.writing():
        # The time has only seconds, and results of one game must be stored in their order.
        name = f"{len(_paths(folder)):06}-{unique_id()}"
        write_whole(folder.path / _PATTERN.replace("*", name), _text(result))
        return True
    return False


def waiting_results(folder: Folder, figure_keys: FigureKeys) -> list[tuple[Result, Path]]:
    """Oldest first."""
    waiting = []
    for path in _paths(folder):
        try:
            data = read_within(path, 2 * MAX_BYTES)
            content = json.loads(data)
            version = content["version"]
            upgraded = VERSIONS.upgraded(_Upgrade(content["result"], figure_keys), version)
            result = Result(**upgraded.fields)
        except (OSError, NewerFormatError):
            continue
        except (Refused, ValueError, KeyError, TypeError, RecursionError) as error:
            folder.set_aside(path, str(error))
            continue
        if version < VERSIONS.current:
            migrate_file(folder, path, version, data, _text(result))
        waiting.append((result, path))
    return sorted(waiting, key=lambda pair: str(pair[0].finished_at))


def _paths(folder: Folder) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.path.glob(_PATTERN))
    return []


def _text(result: Result) -> str:
    return json.dumps({"version": VERSIONS.current, "result": result._asdict()})
