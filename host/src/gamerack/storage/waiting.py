"""Results that the database could not take yet, each in a file of its own."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from gamerack.game.play import unique_id
from gamerack.game.record import MAX_BYTES
from gamerack.game.versions import Versions
from gamerack.storage.database.rows import Result
from gamerack.storage.database.schema import FiguresOf, keys_by_label
from gamerack.storage.folder import Folder
from gamerack.storage.json_file import Fields, JsonFile

_PATTERN = "waiting-result-*.json"


def put_to_wait(folder: Folder, result: Result, figures_of: FiguresOf) -> bool:
    """Write the result to a new file. Returns False if even that failed."""
    with folder.writing():
        # The time has only seconds, and results of one game must be stored in their order.
        name = _PATTERN.replace("*", f"{len(_paths(folder)):06}-{unique_id()}")
        _file(folder, name, figures_of).write({"result": result._asdict()})
        return True
    return False


def waiting_results(folder: Folder, figures_of: FiguresOf) -> list[tuple[Result, Path]]:
    """Read the results that are waiting, oldest first."""
    found = ((_file(folder, path.name, figures_of).read(None), path) for path in _paths(folder))
    waiting = [(result, path) for result, path in found if result]
    return sorted(waiting, key=lambda pair: str(pair[0].finished_at))


def _file(folder: Folder, name: str, figures_of: FiguresOf) -> JsonFile[Result | None]:
    versions = Versions([partial(_figures_by_key, figures_of)])
    return JsonFile(folder, name, versions, _result, 2 * MAX_BYTES)


def _result(fields: Fields) -> Result:
    import msgspec

    result = msgspec.convert(list(Result(**fields["result"])), Result)
    if any(isinstance(value, int) and abs(value) >= 2**63 for value in result):
        raise ValueError("SQLite cannot hold so large a number")
    return result


def _figures_by_key(figures_of: FiguresOf, fields: Fields) -> Fields:
    """Make version 2 of a result. Version 1 had its figures under their labels."""
    result, stored = fields["result"], fields["result"]["figures"]
    known = keys_by_label(stored, figures_of(result["record"])) if stored else {}
    labels = {known.get(label, label): label for label in stored}
    figures = {key: stored[label] for key, label in labels.items()}
    return {"result": result | {"figures": figures, "labels": labels}}


def _paths(folder: Folder) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.path.glob(_PATTERN))
    return []
