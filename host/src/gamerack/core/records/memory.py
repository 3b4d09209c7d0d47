"""The `Memory` that a game is given: its store, and its finished games."""

from collections.abc import Sequence
from pathlib import Path

from gamerack.api import Replay
from gamerack.core.records.replays import games_in_file, stored_game
from gamerack.plugins.discovery import Plugin
from gamerack.storage.folder import Folder
from gamerack.storage.results import Results
from gamerack.storage.shown import note_shown
from gamerack.storage.store import Store


class GameMemory(Store):
    def __init__(self, plugin: Plugin, folder: Folder, results: Results) -> None:
        super().__init__(folder, plugin.game.store_steps, plugin.game.check_stored)
        self._plugin, self._results = plugin, results

    def games(self, since: str = "") -> Sequence[str]:
        return self._results.finished_since(since)

    def game(self, id: str) -> Replay:
        return stored_game(self._plugin, self._results, self._results.first_ending(id)).replay()

    def games_in(self, path: Path) -> Sequence[Replay]:
        return [play.replay() for play in games_in_file(self._plugin, self._folder, path)]

    def note_shown(self, once: str) -> None:
        note_shown(self._folder, once)
