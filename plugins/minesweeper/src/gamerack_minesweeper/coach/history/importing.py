"""Copy the games of replay files, or of another Gamerack, into the history.

In the game's store, `unread:ID` is the path of a game that is in the history without its replay.
`importing` is the folder of an import that has begun and not ended, and the day on which it began.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gamerack.api import Context, Memory, Played, Refused, Replay, Shelf
from gamerack_minesweeper.coach.history import pace
from gamerack_minesweeper.coach.history.replay_files import (
    FINEST_MS,
    FileGame,
    identity,
    read_files,
    replay_files,
)
from gamerack_minesweeper.coach.walkthrough import all_states

UNREAD, UNFINISHED = "unread:", "importing"
_DAYS_TO_FINISH = 7  # after that, it was surely stopped on purpose
_STORED_AT_ONCE = 25


class Imported(NamedTuple):
    added: int
    known: int  # that were there already
    skipped: list[Refused]
    asks: bool  # it is not clear which of the players is the one who imports them


def bring_in(files: Sequence[Path], context: Context) -> Imported:
    """Import some files' games. If this is cancelled, those read so far are kept."""
    memory = context.memory()
    known, names = _Known(memory, context), dict(memory.players())
    fresh, skipped, batch, added, again = set[str](), list[Refused](), list[FileGame](), 0, 0
    try:
        for game in read_files(files, False, context):
            if isinstance(game, Refused):
                skipped.append(game)
            elif known.has(game.played):
                again += 1
            else:
                fresh |= {game.played.name} - {"", *names}
                batch.append(game)
                added += 1
            if len(batch) == _STORED_AT_ONCE:
                _store(memory, batch, names)
    finally:
        _store(memory, batch, names)
        if is_plain := len(fresh) == 1 and not names:
            memory.players(dict.fromkeys(memory.players(), True))
    return Imported(added, again, skipped, bool(fresh) and not is_plain)


def bring_in_from(folder: str, context: Context) -> Imported:
    """Import a folder or a file, and keep a note of it until that is done."""
    whole = folder if folder.startswith("~") else str(Path(folder).absolute())
    memory, begun = context.memory(), [whole, context.today().isoformat()]
    memory.write(lambda shelf: shelf.put(UNFINISHED, begun))
    done = bring_in(replay_files([folder]), context)
    memory.write(lambda shelf: shelf.put(UNFINISHED, None))
    return done


def unfinished_import(context: Context) -> str:
    """Give the folder whose import was lately cut short, or nothing."""
    folder, day = context.memory().read(lambda shelf: shelf.get(UNFINISHED)) or ("", "")
    is_recent = folder and (context.today() - date.fromisoformat(day)).days <= _DAYS_TO_FINISH
    return str(folder) if is_recent else ""


def read_the_unread(context: Context, most: int | None = None) -> int:
    """Give their replays to games that were listed without. Returns how many files were tried."""
    memory = context.memory()
    if not (waiting := memory.read(lambda shelf: shelf.starting(UNREAD))):
        return 0
    newest_first = [UNREAD + one.id for one in reversed(memory.history())]
    files = [*(waiting[key] for key in newest_first if key in waiting), *waiting.values()]
    paths = list(dict.fromkeys(files))[:most]
    games = [
        game
        for game in read_files([Path(one) for one in paths], False, context)
        if isinstance(game, FileGame) and UNREAD + game.played.id in waiting
    ]
    _store(memory, games, {one.played.name: True for one in games})

    def strike_off(shelf: Shelf) -> None:  # a file that has gone, too
        for key in (key for key, path in waiting.items() if path in paths):
            shelf.put(key, None)

    memory.write(strike_off)
    return len(paths)


def _store(memory: Memory, games: list[FileGame], names: Mapping[str, bool]) -> None:
    """Store some games, and empty their list."""
    memory.add(
        [
            (
                one.played._replace(is_mine=names.get(one.played.name, not one.played.name)),
                one.found,
            )
            for one in games
            if isinstance(one.found, Replay)
        ]
    )
    if paces := {one.played.id: one.pace for one in games if one.pace}:
        memory.write(partial(pace.keep, paces))
    games.clear()


class _Known:
    """Tells whether a game is in the history already, such as the export of one played here."""

    def __init__(self, memory: Memory, context: Context) -> None:
        self._memory, self._check, self._seen = memory, context.check, set[str]()
        self._alike = defaultdict[object, list[Played]](list)
        for game in memory.history():
            self._alike[self._likeness(game)].append(game)

    def has(self, game: Played) -> bool:
        is_known = game.id in self._seen or any(
            self._identity(one) == game.id for one in self._alike[self._likeness(game)]
        )
        self._seen.add(game.id)
        return is_known

    def _identity(self, game: Played) -> str:
        with suppress(Refused):  # one with no replay is worth reading again
            replay = self._memory.game(game.id)
            return game.id if game.source else identity(replay, all_states(replay, self._check))
        return ""

    @staticmethod
    def _likeness(game: Played) -> object:
        return game.result, game.figures.get("bbbv"), game.time_ms // FINEST_MS
