"""Open a finished game, from the database or from a file, and export one."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from gamerack.api import File, Outcome, Played, Refused, Replay, Shelf, decode_text, printable
from gamerack.core.records.results import games_at, with_lacking
from gamerack.core.worker import Check
from gamerack.game.choices import IMPORTED_HALL
from gamerack.game.play import Play, never, rebuild, unique_id
from gamerack.game.record import (
    Event,
    Header,
    Kind,
    Record,
    event_lines,
    header_line,
    is_record,
    parse_record,
)
from gamerack.game.trail import packed
from gamerack.language import tr
from gamerack.plugins.discovery import Plugin
from gamerack.storage.database import UnwritableError
from gamerack.storage.files import cause, read_within, write_for_user
from gamerack.storage.folder import Folder
from gamerack.storage.json_files import note_shown
from gamerack.storage.results import Results
from gamerack.storage.saved import SavedGames
from gamerack.storage.store import Store
from gamerack.storage.tables import FILE_NAME, MAX_NAME_LENGTH

SUFFIX = ".gamerack"
MAX_BYTES = 64 * 1024 * 1024


class GameMemory(Store):
    """The `Memory` that a game is given: its store, and its finished games."""

    def __init__(self, plugin: Plugin, folder: Folder, results: Results) -> None:
        steps = [partial(self._take_step, step) for step in plugin.game.store_steps]
        super().__init__(folder, steps, plugin.game.check_stored)
        self._plugin, self._results = plugin, results

    def _take_step(self, step: Callable[[Shelf], Sequence[Played] | None], shelf: Shelf) -> None:
        with suppress(UnwritableError):  # then the step is taken on a copy, and again next time
            self.add([(one, None) for one in step(shelf) or ()])

    def upgrade(self) -> None:
        """Bring the store up to date, as that may add to the history."""
        with suppress(Refused):
            self.read(lambda _: None)

    def history(self, hall: str = "", last: int | None = None) -> Sequence[Played]:
        self.upgrade()
        games = games_at(self._plugin.game, self._results, hall, last=last)
        return [one for one in games if one.is_mine]

    def add(self, games: Sequence[tuple[Played, Replay | None]]) -> None:
        rows = []
        for game, replay in games:
            stored: Any = with_lacking(self._plugin.game, game.figures)
            name = printable(game.name)[:MAX_NAME_LENGTH]
            row = game._replace(figures=stored, name=name, source=game.source or "?")
            rows.append((row, _record_of(self._plugin, replay).text() if replay else ""))
        if rows:
            self._results.add(rows)

    def players(self, mine: Mapping[str, bool] | None = None) -> Mapping[str, bool]:
        return self._results.players(mine or {})

    def games(self, since: str = "") -> Sequence[str]:
        return self._results.finished_since(since)

    def game(self, id: str) -> Replay:
        return stored_game(self._plugin, self._results, self._results.first_ending(id)).replay()

    def games_in(self, path: Path) -> Sequence[Replay]:
        if path.name == FILE_NAME:
            return _OtherHistory(self._plugin, path)
        return [play.replay() for play in games_in_file(self._plugin, self._folder, path)]

    def unfinished(self) -> Iterator[tuple[str, Replay]]:
        for header, events in SavedGames(self._folder).all_records():
            if not any(event.kind in (Kind.ASSIST, Kind.UNDO) for event in events):
                moves = [(event.ms, event.move) for event in events if event.kind is Kind.MOVE]
                yield header.seed, Replay(setup=header.setup, moves=moves, time_ms=0)

    def note_shown(self, once: str) -> None:
        note_shown(self._folder, once)


class _OtherHistory(Sequence[Replay]):
    """The games in another Gamerack's database, of any version. Each is read when it is wanted."""

    def __init__(self, plugin: Plugin, path: Path) -> None:
        self._plugin, self._path = plugin, path
        self._games = self._rows("SELECT games.* FROM games JOIN replays USING (ending)")

    def __len__(self) -> int:
        return len(self._games)

    def __getitem__(self, at: Any) -> Any:
        row = self._games[at]
        [[text]] = self._rows("SELECT record FROM replays WHERE ending = ?", row["ending"])
        play = rebuild(self._plugin.game.rules, parse_record(str(text)))
        is_imported = dict(row).get("source")  # a name in a hall is only a signature
        return _signed(play, row["finished_at"], row["name"] if is_imported else "").replay()

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        try:
            uri = f"{self._path.absolute().as_uri()}?mode=ro"
            with closing(sqlite3.connect(uri, uri=True)) as connection:
                connection.row_factory = sqlite3.Row
                return connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise Refused(printable(f"{self._path}: {error}")) from None


def stored_game(
    plugin: Plugin, results: Results, ending: str | None = None, check: Check = never
) -> Play:
    found = results.record(ending)
    if found is None and ending is None:
        raise Refused(tr("There is no finished game to replay."))
    if found is None:
        raise Refused(tr("That game's replay is not stored."))
    try:
        play = rebuild(plugin.game.rules, parse_record(found[1]), check)
    except Refused as error:
        raise Refused(tr("The stored game cannot be replayed: {cause}.", cause=error)) from None
    return _signed(play, found[0], found[2])


def games_in_file(plugin: Plugin, folder: Folder, path: Path, check: Check = never) -> list[Play]:
    """Load a file's games, and note their boards: another's attempt gives away the player's."""
    try:
        games = _read(plugin, path, check)
    except (Refused, OSError) as error:
        raise Refused(printable(f"{path}: {cause(error)}")) from None
    for play in games:
        if play.once:
            note_shown(folder, play.once)
    return games


def play_of(plugin: Plugin, replay: Replay, check: Check = never) -> Play:
    play = rebuild(plugin.game.rules, _record_of(plugin, replay), check)
    return _signed(play, replay.finished_at, replay.player)


def _signed(play: Play, finished_at: Any, player: object) -> Play:
    """Say when a game from a file was played, and by whom."""
    with suppress(TypeError, ValueError):
        play.finished_at = datetime.fromisoformat(finished_at).isoformat()
    play.player = printable(str(player))[:MAX_NAME_LENGTH]
    return play


def game_so_far(play: Play) -> Callable[[Check], Play]:
    """Make the work that copies a game in progress, so that it can be watched while it goes on."""
    record = Record(play.record.header, [*play.record.events, Event(play.clock.ms, Kind.CLOCK)])
    return partial(rebuild, play.rules, record)


def export(play: Play, path: Path, force: bool) -> None:
    """Write a game to a file: in the format that its name's ending calls for, or else in ours."""
    if write := (play.rules.replay_writers or {}).get(path.suffix.lower()):
        content = write(play.replay())
    else:  # the closing event lets a reader tell a whole file from one cut at a line's end
        events = event_lines([*play.record.events, Event(play.clock.ms, Kind.END)])
        header = header_line(play.record.header, finished_at=play.finished_at, player=play.player)
        content = (header + events).encode()
    if len(content) > MAX_BYTES:  # which we would refuse to open
        raise Refused(tr("This game has too many moves to export."))
    write_for_user(File(path=path, content=content), force, "--force")


def facts(play: Play) -> dict[str, object]:
    return {
        "won": play.status.outcome is Outcome.WON,
        "drawn": play.status.outcome is Outcome.DRAWN,
        "time_ms": play.clock.ms,
        "moves": play.move_count,
        "score": play.status.score,
        **{figure.key: figure.value for figure in play.figures()},
    }


def _read(plugin: Plugin, path: Path, check: Check) -> list[Play]:
    data = read_within(path, MAX_BYTES)
    if not data:
        raise Refused(tr("the file is empty"))
    if not is_record(data):
        if (read := plugin.game.rules.read_replays) is None:
            raise Refused(tr("it is not a Gamerack replay"))
        return [play_of(plugin, one, check) for one in read(path)]
    header, events = parse_record(text := decode_text(data))
    if header.game != plugin.key:
        # Translators: why a replay is refused, after a colon. Both are names of games.
        why = tr("it is a game of {other}, not of {game}", other=header.game[:60], game=plugin.name)
        raise Refused(why)
    if not events or events[-1].kind is not Kind.END:
        raise Refused(tr("the file is cut short"))
    fields = json.loads(text.lstrip().partition("\n")[0])
    play = rebuild(plugin.game.rules, Record(header, events[:-1]), check)
    return [_signed(play, fields.get("finished_at"), fields.get("player", ""))]


def _record_of(plugin: Plugin, replay: Replay) -> Record:
    rules = plugin.game.rules
    hall = rules.hall(rules.start(replay.setup)) if rules.hall else IMPORTED_HALL
    events = [Event(ms, Kind.IDLE, request) for ms, request in replay.idled]
    helped = dict(replay.assists)
    for at, (ms, move) in enumerate(replay.moves):
        events += [Event(ms, Kind.ASSIST, helped[at])] if at in helped else []
        events.append(Event(ms, Kind.MOVE, move))
    events += [Event(replay.time_ms, Kind.TRAIL, packed(replay.trail))] if replay.trail else []
    events.append(Event(replay.time_ms, Kind.CLOCK))
    return Record(Header(plugin.key, unique_id(), unique_id(), hall, replay.setup), events)
