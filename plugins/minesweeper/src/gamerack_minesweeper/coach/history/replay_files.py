"""Find replay files, and read their games in workers."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from os import walk
from pathlib import Path
from typing import NamedTuple

from gamerack.api import Context, Outcome, Played, Refused, Replay, printable
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.coach.history.study import Study, study
from gamerack_minesweeper.coach.shown import note_boards
from gamerack_minesweeper.coach.speed.parts import Pace, pace_of
from gamerack_minesweeper.coach.verdicts import cause_of_loss
from gamerack_minesweeper.coach.walkthrough import all_states
from gamerack_minesweeper.formats.replays.reading import Games, games_of, parts_of
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.figures import figures
from gamerack_minesweeper.rules.notation import is_a_game
from gamerack_minesweeper.rules.state import State
from gamerack_minesweeper.rules.status import hall
from gamerack_minesweeper.solver.odds.frontier import never_cancel
from gamerack_minesweeper.workers import JOBS, results_of

DATABASE = "hall-of-fame.sqlite3"
FINEST_MS = 10  # AVF keeps no finer time
_TIME_LIMIT_SECONDS = 60
_UNSTORED = ("width", "height", "bombs")  # the hall's name has them


class FileGame(NamedTuple):
    path: Path
    played: Played
    board: Board | None
    pace: Pace | None  # of a clean win
    found: Replay | Study  # whichever was asked for


def replay_files(names: Sequence[str]) -> list[Path]:
    """Return the files named, and all within the folders named, the newest first."""
    found: list[Path] = []
    for name in names:
        path = Path(name)
        with suppress(RuntimeError):
            path = path.expanduser()
        with suppress(OSError, ValueError):
            if path.is_dir():
                ours = (one / DATABASE for one in (path / "minesweeper", path))
                found += [one for one in ours if one.is_file()][:1] or _within(path)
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
) -> Iterator[FileGame | Refused]:
    """Read each file's games, and perhaps study them. A bad file gives a refusal that names it.

    What the workers cannot read goes to the host's loader: it is one of our own exports or
    databases, or else has a cause to tell.
    """
    parts = [(path, part) for path in files for part in parts_of(path)]
    task, failed = partial(_read_in_a_worker, studies), set[Path]()
    asked = ((path.absolute(), part) for path, part in parts)
    with closing(results_of(task, asked, JOBS, _TIME_LIMIT_SECONDS, context.check)) as answers:
        for done, ((path, part), games) in enumerate(zip(parts, answers, strict=True)):
            context.progress(done / len(parts))
            try:
                if not isinstance(games, list) and part:
                    raise Refused(printable(f"{path}: {games or tr('it is damaged')}"))
                for game in (
                    games if isinstance(games, list) else _read_here(path, studies, context)
                ):
                    note_boards(filter(None, [game.board]), context)
                    yield game._replace(path=path)
            except Refused as error:
                yield from [] if path in failed else [error]
                failed.add(path)


def _read_in_a_worker(studies: bool, asked: tuple[Path, bytes]) -> list[FileGame]:
    games: Games = games_of(*asked)
    return [_gone_through(asked[0], replay, states, studies) for replay, states in games]


def _read_here(path: Path, studies: bool, context: Context) -> Iterator[FileGame]:
    for replay in context.memory().games_in(path):
        if not is_a_game(replay.setup):
            refusal = tr("{file}: it is a puzzle or a position, not a game", file=path)
            raise Refused(printable(refusal))
        yield _gone_through(path, replay, all_states(replay, context.check), studies)


def _gone_through(path: Path, replay: Replay, states: Sequence[State], studies: bool) -> FileGame:
    states = states or all_states(replay, never_cancel)
    final = states[-1]
    when = datetime.fromtimestamp(_changed_at(path), UTC)
    with suppress(ValueError, OverflowError):
        when = datetime.fromisoformat(replay.finished_at).astimezone(UTC)
    replay = replace(replay, finished_at=when.isoformat(timespec="seconds"))
    # Another program's game is stored as a given board, though its player was not given it.
    is_helped = bool(replay.assists) or (replay.assisted and not final.terms.flood)
    cause = cause_of_loss(final, replay) if final.outcome is Outcome.LOST else []
    stored = (one for one in (*figures(final, replay), *cause) if one.key not in _UNSTORED)
    played = Played(
        id=identity(replay, states),
        finished_at=replay.finished_at,
        hall=hall(final),
        result="abandoned" if final.outcome is Outcome.PLAYING else final.outcome.value,
        time_ms=replay.time_ms,
        score=None,
        moves=final.moves,
        assisted=is_helped,
        name=replay.player,
        figures={one.key: one.value for one in stored},
        source=source_of(path),
    )
    pace = None if is_helped else pace_of(replay, states)
    found = study(replay, never_cancel, states) if studies else replay
    return FileGame(path, played, final.dealt, pace, found)


def source_of(path: Path) -> str:
    """Name where a file's games came from: its folder."""
    return sha256(bytes(path.absolute().parent)).hexdigest()[:12]


def identity(replay: Replay, states: Sequence[State]) -> str:
    """Name a game by what every format keeps: its bombs, its first and last reveals, and its time.

    Flags and idle clicks are left out, as formats differ in those.
    """
    made = [at for at, (_, move) in enumerate(replay.moves) if move.startswith(("reveal", "chord"))]
    ends = [(replay.moves[at][0], states[at + 1].last) for at in made[:1] + made[-1:]]
    ((began, first), (ended, last)), final = ends or [(0, 0), (0, 0)], states[-1]
    masks = (f"{mask:x}" for mask in (final.bombs, final.revealed))
    facts = (final.terms.shape, *masks, first, last, (ended - began) // FINEST_MS)
    return sha256(" ".join(map(str, facts)).encode()).hexdigest()[:20]
