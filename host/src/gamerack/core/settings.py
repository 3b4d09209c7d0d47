"""A run's preferences: read from their file, always playable, and written back as they change."""

from collections.abc import Iterator
from random import Random
from typing import Any

from gamerack.api import Context, Game, Refused
from gamerack.game.choices import HOST_SECTIONS, Choices
from gamerack.storage.folder import Folder
from gamerack.storage.preferences import FILE_NAME, PreferencesFile


class Settings:
    def __init__(self, game: Game[Any], folder: Folder) -> None:
        self._game, self._folder = game, folder
        self._schema = (*game.preferences, *HOST_SECTIONS)
        self._file = PreferencesFile(folder, self._schema)
        stored = self._file.load()
        self._adopt(self._playable(stored))
        self._fell_back = self.choices.changed_from(stored)

    def values(self) -> dict[str, Any]:
        """A copy, so that nothing a game does to it reaches another thread."""
        return dict(self._values)

    def create_file(self) -> None:
        self._file.create()

    def change(self, choices: Choices, new_game: bool) -> None:
        """Raises Refused, and changes nothing, if the choices make no game."""
        self._try_new(choices)
        changed = choices.changed_from(self.choices)
        if new_game:  # a fallback is stored only once the player has seen it and chosen again
            changed, self._fell_back = changed | self._fell_back, set()
        self._file.save(choices, changed)
        self._adopt(choices)

    def _adopt(self, choices: Choices) -> None:
        self.choices = choices
        self._values = choices.values()

    def _try_new(self, choices: Choices) -> None:
        self._game.rules.new(Context(random=Random(0), preferences=choices.values()))

    def _playable(self, choices: Choices) -> Choices:
        try:
            self._try_new(choices)
        except Refused as error:
            self._folder.notice(f"{FILE_NAME}: {error} Using other choices for now.")
        else:
            return choices
        for fallback in _fallbacks(choices):
            try:
                self._try_new(fallback)
            except Refused:
                continue
            return fallback
        return Choices.defaults(self._schema)


def _fallbacks(choices: Choices) -> Iterator[Choices]:
    """Choices that differ in one section, the likeliest to work first."""
    for place in range(max((len(section.options) for section in choices.lettered), default=0)):
        for section in choices.lettered:
            if place < len(section.options):
                yield choices.choose({section.name: section.options[place]})
