"""One run of a game, from opening it to leaving: its files, its preferences and what is in play."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import Any

from gamerack.api import Action, Context, Memory
from gamerack.core.records.keeper import Keeper
from gamerack.core.run.settings import SPOKEN, Settings
from gamerack.core.tasks import Check
from gamerack.game.play import Play, unique_id
from gamerack.game.record import Header, Record
from gamerack.language import tr_in
from gamerack.plugins.discovery import Plugin
from gamerack.storage.files import sweep_drafts
from gamerack.storage.folder import Folder
from gamerack.storage.shared import Shared

Options = Sequence[tuple[Action[Any], str]]  # the actions named on the command line


class Medium(Enum):
    """The kind of front end that the player is using."""

    WINDOW = auto()
    FULL_SCREEN = auto()
    CONSOLE = auto()


class Run:
    """What the controller's parts share. Use it from one thread."""

    def __init__(
        self,
        plugin: Plugin,
        data: Path,
        seed: int | None = None,
        medium: Medium = Medium.CONSOLE,
        spoken: bool = False,
    ) -> None:
        self.plugin, self.game, self.medium = plugin, plugin.game, medium
        self.folder = Folder(data / plugin.key)
        self.settings = Settings(plugin, self.folder)
        self.spoken = medium is Medium.CONSOLE and (spoken or self.settings.is_on(SPOKEN))
        self.keeper = Keeper(self.game, self.folder)
        self.results = self.keeper.results
        self.welcome = self.game.welcome if self.settings.is_first_use else None
        self.moves_made = 0  # in all of this run's games
        self._seed, self._games_begun = seed, 0
        self.play = self.new_play(None)
        self.counted_hall = self.hall  # that of the latest game that was not practice

    @cached_property
    def memory(self) -> Memory:
        from gamerack.core.records.memory import GameMemory  # with the store and the replays

        return GameMemory(self.plugin, self.folder, self.results)

    @property
    def hall(self) -> str:
        """The name of the hall that the game in progress is for."""
        return self.play.record.header.hall

    def open(self) -> None:
        """Write the first files, and finish whatever a killed run left undone."""
        self.settings.begin()
        Shared(self.folder.root).update({"last game": self.plugin.key})
        sweep_drafts(self.folder.path)
        self.keeper.tidy()

    def new_play(self, setup: str | None) -> Play:
        """Make a game from a setup, or else from the preferences. It is not put in play."""
        rules, settings = self.game.rules, self.settings
        self._games_begun += 1
        seed = unique_id() if self._seed is None else f"{self._seed}:{self._games_begun}"
        if setup is None:
            setup = rules.new(Context(random=Random(seed), preferences=settings.values()))
        hall = rules.hall(rules.start(setup)) if rules.hall else settings.choices.hall_name()
        play = Play(rules, Record(Header(self.plugin.key, unique_id(), seed, hall, setup), []))
        if self._seed is not None:
            # Translators: a noun phrase that fills "Assisted by {reason}". The seed is the number
            # from which boards are dealt.
            play.assist(tr_in("assisted by", "a given seed"))
        return play

    def context(self, **fields: Any) -> Callable[[Check], Context]:
        """Capture a `Context` as things are now. A task completes it with its own check."""
        make = partial(
            Context,
            random=self.play.random(),
            preferences=self.settings.values(),
            spoken=self.spoken,
            in_console=self.medium is not Medium.WINDOW,
            has_cursor=self.medium is not Medium.CONSOLE,
            attempts=self.results.attempts,
            memory=lambda: self.memory,
            **fields,
        )
        return lambda check: make(check=check)
