"""Take the game's store to version 3, in which the host's history lists every game."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from gamerack.api import Played, Shelf
from gamerack_minesweeper.coach.history.importing import UNREAD
from gamerack_minesweeper.coach.history.replay_files import source_of
from gamerack_minesweeper.coach.history.studies import STUDY, UNCHECKED, UNLISTED
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.rules.figures import NO_FLAGS, speed_of

_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, OverflowError)
# What was worked out from the games, and now is worked out from the history.
_DERIVED = (
    "listed:",
    "studied:",
    "game:",
    "games:",
    "file:",
    "unstudied:",
    "recent:",
    "week:",
    "pace:",
)


def to_one_history(shelf: Shelf) -> list[Played]:
    """Give the imported games that were listed. Their files are read later, if they are there."""
    games, studied, unlisted = [], shelf.starting("studied:"), Tally()
    for key in studied:
        if not key.startswith("studied:file:"):
            shelf.put(STUDY + key.removeprefix("studied:"), [])
    for key, entry in shelf.starting("listed:").items():
        with suppress(*_DAMAGE):
            if entry[10] >= 0:  # its place in a file
                games.append(game := _played(key.removeprefix("listed:"), *entry[:10]))
                shelf.put(UNREAD + game.id, str(entry[9]))
    listed = {game.id for game in games}
    for studies in shelf.starting("games:").values():
        with suppress(*_DAMAGE):
            for id, _, study in studies:
                if study and id in listed and shelf.get(f"game:{id}"):
                    shelf.put(STUDY + id, study[0])
    for key, parts in shelf.starting("file:").items():  # from before games were listed
        for part in parts if f"studied:{key}" in studied and isinstance(parts, list) else ():
            with suppress(*_DAMAGE):
                (tally := Tally.of(part)).check()
                unlisted.add(tally)
    shelf.put(UNCHECKED, list(shelf.starting("mistake:")) or None)
    shelf.put(UNLISTED, unlisted.stored() if unlisted.games else None)
    keys = [key for prefix in _DERIVED for key in shelf.starting(prefix)]
    for key in [*keys, "totals", "results", "caught up", "identified"]:
        shelf.put(key, None)
    return games


def _played(id: str, when: str, level: str, won: bool, *rest: Any) -> Played:
    ms, bbbv, solved, clicks, used_flags = map(int, rest[:5])
    figures = {"bbbv": bbbv, "bbbv_per_second": speed_of(solved, ms), "clicks": clicks}
    figures["efficiency"] = round(100 * solved / max(clicks, 1))
    if won and not used_flags:
        figures |= {NO_FLAGS.key: 1, "time_without_flags_ms": ms}
    ended = datetime.fromisoformat(when).astimezone(UTC).isoformat(timespec="seconds")
    hall, result = f"{level}, safe deal, win by clearing", "won" if won else "lost"
    # A win with no time at all can only have had help.
    return Played(
        id, ended, hall, result, ms, None, 0, not ms, "", figures, source_of(Path(rest[6]))
    )
