"""The games of one replay file, listed and perhaps studied, in the form in which they are stored.

Run as a module, it is a reader: for each line of JSON on stdin, a path and whether to study it, it
prints that form, or null. ms_toollib runs within it, so a bad file may end it at any time.
"""

import json
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from gamerack.api import Refused, Replay, printable
from gamerack_minesweeper.coach.history.identity import identified
from gamerack_minesweeper.coach.history.listing import entry_of
from gamerack_minesweeper.coach.history.study import study
from gamerack_minesweeper.formats.replays import child
from gamerack_minesweeper.formats.replays.reading import read_replays
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.notation import is_a_game
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel


def games_as_stored(
    replays: Sequence[Replay], path: Path, studies: bool, check: Check
) -> list[Any]:
    stored = []
    for place, replay in enumerate(replays):
        if not is_a_game(replay.setup):
            refusal = tr("{file}: it is a puzzle or a position, not a game", file=path)
            raise Refused(printable(refusal))
        when = replay.finished_at or datetime.fromtimestamp(changed_at(path), UTC).isoformat()
        identity, final = identified(replay)
        found = study(replay, check) if studies else None
        studied = found and [found.tally.stored(), *found[1:]]
        stored.append([identity, entry_of(replay, final, when, "", place), studied])
    return stored


def changed_at(path: Path) -> float:
    with suppress(OSError, ValueError):
        return path.stat().st_mtime
    return 0


def _serve() -> None:
    child.limit_resources()
    for name, studies in map(json.loads, sys.stdin):
        stored = None
        with suppress(Refused, OSError):
            replays = read_replays(Path(name), parse=child.parsed)
            stored = games_as_stored(replays, Path(name), studies, never_cancel)
        print(json.dumps(stored), flush=True)


if __name__ == "__main__":
    _serve()
