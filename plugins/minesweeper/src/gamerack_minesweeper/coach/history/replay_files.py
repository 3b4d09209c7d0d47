"""Find replay files and read their games, each file only once."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import partial
from hashlib import file_digest
from os import cpu_count, walk
from pathlib import Path
from typing import Any, NamedTuple

from gamerack.api import Context, Refused, Replay, Shelf, printable
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.coach.history import listing, pace, spots
from gamerack_minesweeper.coach.history.study import Study, study
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.coach.history.totals import StudiedGame
from gamerack_minesweeper.coach.puzzles.cutouts import Cutout
from gamerack_minesweeper.coach.puzzles.mistakes import Mistake
from gamerack_minesweeper.coach.shown import note_boards
from gamerack_minesweeper.formats.files import unreadable
from gamerack_minesweeper.formats.replays.reading import read_replays
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.notation import is_a_game
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel
from gamerack_minesweeper.workers import results_of

_LARGEST_FILE = 16 * 1024 * 1024
_MOST_WORKERS = 4
_TIME_LIMIT_SECONDS = 60
_StoredStudy = tuple[list[Any], list[Mistake], str, bool, pace.Pace | None, list[spots.Spot]]


class FileGame(NamedTuple):
    identity: str
    entry: listing.Entry
    study: Study | None  # None, if the game was only listed
    board: Board | None = None  # it is not stored

    def stored(self) -> list[Any]:
        found = self.study
        return [self.identity, self.entry, found and [found.tally.stored(), *found[1:]]]


class ReplayFile(NamedTuple):
    path: Path
    digest: str
    games: list[FileGame]

    @property
    def entries(self) -> dict[str, listing.Entry]:
        """The games as they are listed, by identity."""
        source = str(self.path.absolute())
        return {one.identity: one.entry._replace(source=source) for one in self.games}

    @property
    def studies(self) -> list[StudiedGame]:
        key = f"file:{self.digest}"
        return [
            StudiedGame(f"{key}:{at}" if at else key, one.entry.when, one.study, one.identity)
            for at, one in enumerate(self.games)
            if one.study
        ]


def replay_files(names: Sequence[str]) -> list[Path]:
    """Return the files named, and all within the folders named, the newest first."""
    found: list[Path] = []
    for name in names:
        path = Path(name)
        with suppress(RuntimeError):
            path = path.expanduser()
        with suppress(OSError, ValueError):
            if path.is_dir():
                found += _within(path)
                continue
        found.append(path)
    return sorted(dict.fromkeys(found), key=_changed_at, reverse=True)


def _within(folder: Path) -> Iterator[Path]:
    for parent, folders, files in walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(files) if not name.startswith("."))


def _changed_at(path: Path) -> float:
    with suppress(OSError, ValueError):
        return path.stat().st_mtime
    return 0


def read_files(
    files: Sequence[Path], studies: bool, context: Context
) -> Iterator[ReplayFile | Refused]:
    """Read each file's games, and perhaps study them. A bad file gives a refusal that names it.

    Workers read other programs' files, with the function that the host's loader calls. What they
    cannot read goes to that loader: it is one of our own exports, or else has a cause to tell.
    """
    memory, fresh = context.memory(), dict[Path, str]()
    for path in files:
        context.check()
        try:
            digest = _digest(path)
        except Refused as error:
            yield error
            continue
        if stored := memory.read(partial(_studied_before, digest)):
            yield ReplayFile(path, digest, _games_of(stored))
        else:
            fresh[path] = digest
    task, paths = partial(_read_in_a_worker, studies), map(Path.absolute, fresh)
    jobs = min(cpu_count() or 1, _MOST_WORKERS)
    with closing(results_of(task, paths, jobs, _TIME_LIMIT_SECONDS, context.check)) as answers:
        for done, ((path, digest), games) in enumerate(zip(fresh.items(), answers, strict=True)):
            context.progress(done / len(fresh))
            try:
                if not isinstance(games, list):
                    games = _gone_through(memory.games_in(path), path, studies, context.check)
            except Refused as error:
                yield error
                continue
            if studies:
                memory.write(partial(_keep, digest, games))
            note_boards((game.board for game in games if game.board), context)
            yield ReplayFile(path, digest, games)


def _read_in_a_worker(studies: bool, path: Path) -> list[FileGame]:
    return _gone_through(read_replays(path, is_in_a_worker=True), path, studies, never_cancel)


def _gone_through(
    replays: Sequence[Replay], path: Path, studies: bool, check: Check
) -> list[FileGame]:
    games = []
    for place, replay in enumerate(replays):
        if not is_a_game(replay.setup):
            refusal = tr("{file}: it is a puzzle or a position, not a game", file=path)
            raise Refused(printable(refusal))
        when = replay.finished_at or datetime.fromtimestamp(_changed_at(path), UTC).isoformat()
        identity, final = listing.identified(replay)
        entry = listing.entry_of(replay, final, when, "", place)
        found = study(replay, check) if studies else None
        games.append(FileGame(identity, entry, found, final.dealt))
    return games


def _studied_before(digest: str, shelf: Shelf) -> Any:
    return shelf.get(f"games:{digest}")


def _keep(digest: str, games: list[FileGame], shelf: Shelf) -> None:
    shelf.put(f"games:{digest}", [game.stored() for game in games])
    shelf.put(f"file:{digest}", None)


def _games_of(stored: list[Any]) -> list[FileGame]:
    from msgspec import convert

    games = convert(stored, list[tuple[str, listing.Entry, _StoredStudy | None]])
    return [
        FileGame(identity, entry, found and Study(Tally.of(found[0]), *found[1:]))
        for identity, entry, found in games
    ]


def check_games(stored: list[Any]) -> None:
    """Raise ValueError or the like, unless this is the study of a file's games."""
    for _, entry, found, _ in _games_of(stored):
        listing.check(list(entry))
        if found:
            found.tally.check()
            datetime.fromisoformat(entry.when)
            pace.wins_in([[entry.when, found.pace]] if found.pace else [])
            for mistake in found.mistakes:
                Cutout.of(mistake.picture)


def _digest(path: Path) -> str:
    try:
        if path.stat().st_size > _LARGEST_FILE or not path.is_file():
            raise ValueError(tr("it is too large, or not a plain file"))
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()[:24]
    except (OSError, ValueError) as error:
        raise unreadable(str(path), error) from None
