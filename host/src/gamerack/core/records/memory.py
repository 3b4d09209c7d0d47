"""The `Memory` that a game is given: its store, and its finished games."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gamerack.api import Refused, Replay
from gamerack.core.records.replays import replay_in_file
from gamerack.game.play import rebuild
from gamerack.game.record import parse_record
from gamerack.plugins.discovery import Plugin
from gamerack.storage.folder import Folder
from gamerack.storage.results import Results
from gamerack.storage.store import Store


class GameMemory(Store):
    def __init__(self, plugin: Plugin, folder: Folder, results: Results) -> None:
        super().__init__(folder, plugin.game.store_steps)
        self._plugin, self._results = plugin, results

    def games(self, since: str = "") -> Sequence[str]:
        return self._results.finished_since(since)

    def game(self, id: str) -> Replay:
        if (found := self._results.first_ending(id)) is None:
            raise Refused("That game's replay is not stored.")
        play = rebuild(self._plugin.game.rules, parse_record(found[1]))
        return replace(play.replay(), finished_at=found[0])

    def game_in(self, path: Path) -> Replay:
        return replay_in_file(self._plugin, path)
