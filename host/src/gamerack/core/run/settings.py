"""A run's preferences: read from their file, always playable, and written back as they change."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from gamerack.api import Context, Option, Page, Refused, Section, printable
from gamerack.core.wording import hall_label
from gamerack.game.choices import Choices
from gamerack.language import NAMES, SYSTEM, tr, tr_in
from gamerack.plugins.discovery import Plugin
from gamerack.storage.folder import Folder
from gamerack.storage.preferences import FILE_NAME, PreferencesFile


def _display(name: str, page: Page, label: str, *options: Option) -> Section:
    return Section(name=name, label=label, options=options, page=page, display=True)


def _switch(name: str, page: Page, label: str, **helps: str) -> Section:
    """Make a setting from the help for `on` and for `off`. The first is the default."""
    labels = {"on": tr_in("switch", "On"), "off": tr_in("switch", "Off")}
    options = (Option(name=one, label=labels[one], help=help) for one, help in helps.items())
    return _display(name, page, label, *options)


THEME = _display(
    "Theme",
    Page.APPEARANCE,
    tr("Theme"),
    Option(
        name="system",
        label=tr_in("theme", "System"),
        help=tr("Light or dark, as your desktop is. For all games."),
    ),
    Option(name="light", label=tr_in("theme", "Light"), help=tr("Always light. For all games.")),
    Option(name="dark", label=tr_in("theme", "Dark"), help=tr("Always dark. For all games.")),
)
ANIMATIONS = _switch(
    "Animations",
    Page.APPEARANCE,
    tr("Animations"),
    on=tr("Moves play out, and never hold you up."),
    off=tr("Moves show at once."),
)
SPOKEN = _switch(
    "Spoken",
    Page.CONTROLS,
    tr("Spoken console"),
    off=tr("The console draws the board."),
    on=tr("The console uses sentences, for screen readers."),
)
SOUND = _switch(
    "Sound",
    Page.CONTROLS,
    tr("Sound"),
    off=tr("Silence. For all games."),
    on=tr("Short, quiet sounds. For all games."),
)
AUTO_PAUSE = _switch(
    "Auto Pause",
    Page.CONTROLS,
    tr("Pause when away"),
    off=tr("The clock runs on while you use another window."),
    on=tr("Going to another window pauses the game."),
)
SIDE_PANEL = _switch(
    "Side Panel",
    Page.APPEARANCE,
    tr("Live figures"),
    off=tr("Figures show only at the end of a game."),
    # Translators: figures are statistics; a sitting is the time since the program started.
    on=tr("Your pace so far stands beside the board, with your games since launch."),
)
FIGURES = _switch(
    "Figures",
    Page.APPEARANCE,
    # Translators: a game's statistics.
    tr("Figures"),
    off=tr("After a game, its figures stay folded away."),
    on=tr("After a game, its figures are shown."),
)
HIDE_CLOCK = _switch(
    "Hide Clock",
    Page.APPEARANCE,
    tr("Hide the clock"),
    off=tr("The clock shows as you play."),
    on=tr("The time shows only at the end. The game is timed as usual."),
)
FOLD = _switch(
    "Fold",
    Page.APPEARANCE,
    tr("Show only the board"),
    off=tr("The places and the panel stand beside the board."),
    on=tr("The sides of the window shrink, to leave more room for the board."),
)
WRAP_CURSOR = _switch(
    "Wrap Cursor",
    Page.CONTROLS,
    tr("Wrap at the edges"),
    off=tr("The cursor stops at the edge of the board."),
    on=tr("An arrow key takes the cursor off one edge, and in at the other."),
)
QUICK_RESTART = _switch(
    "Quick Restart",
    Page.CONTROLS,
    tr("Restart early losses"),
    off=tr("A lost game stays until you start another."),
    on=tr(
        "If you lose in the first 3 seconds, a new game starts. "
        "A game that you leave so soon cannot be resumed."
    ),
)
_FROM_NEXT_TIME = tr("For all games, from the next time that Gamerack starts.")
LANGUAGE = _display(
    "Language",
    Page.APPEARANCE,
    tr("Language"),
    Option(name=SYSTEM, label=tr_in("language", "System"), help=_FROM_NEXT_TIME),
    *(Option(name=code, label=name, help=_FROM_NEXT_TIME) for code, name in NAMES.items()),
)
HOST_SECTIONS = (
    THEME,
    ANIMATIONS,
    SPOKEN,
    SOUND,
    AUTO_PAUSE,
    HIDE_CLOCK,
    FOLD,
    FIGURES,
    SIDE_PANEL,
    WRAP_CURSOR,
    QUICK_RESTART,
    LANGUAGE,
)
COMMON_SECTIONS = [one.name for one in (THEME, LANGUAGE, SOUND, ANIMATIONS, HIDE_CLOCK, FOLD)]
_SHARED = (THEME, SOUND, LANGUAGE)  # all games have one choice of these


class Settings:
    """The game's sections, and each of the host's whose name the game has not taken."""

    def __init__(self, plugin: Plugin, folder: Folder) -> None:
        self.game, self._folder = plugin.game, folder
        taken = {section.name.casefold() for section in self.game.preferences}
        self._hosts = [one for one in HOST_SECTIONS if one.name.casefold() not in taken]
        self._schema = (*self.game.preferences, *self._hosts)
        shared = [one for one in self._hosts if one in _SHARED]
        self._file = PreferencesFile(folder, self._schema, shared)
        self.is_first_use = not os.path.exists(folder.path / FILE_NAME)  # noqa: PTH110 - never raises
        stored = self._file.load()
        self._adopt(self._playable(stored))
        self._fell_back = self.choices.changed_from(stored)

    def values(self) -> dict[str, Any]:
        """Return the values for a game, as a copy, so that no other thread sees it changed."""
        return dict(self._values)

    def chosen(self, section: Section) -> str:
        """Name the option in force in one of the host's sections."""
        if section not in self._hosts:
            return section.options[0].name
        return self.choices.chosen[section.name].name

    def is_on(self, section: Section) -> bool:
        return self.chosen(section) == "on"

    def switch(self, section: Section, on: bool) -> None:
        """Set one of the host's switches."""
        if section in self._hosts and (
            option := self.choices.option(section.name, "on" if on else "off")
        ):
            self.change(self.choices.pick(section, option), new_game=False)

    def displays(self, hosts: Sequence[Section]) -> list[Section]:
        """List the display settings that matter on a terminal, given those of the host's."""
        names = [one.name for one in hosts if one in self._hosts]
        shown = (one for one in self.choices.sections if one.display)
        return [one for one in shown if one.in_console or one.name in names]

    def hall(self, choices: Choices) -> str:
        name = self.game.rules.hall
        return name(self._trial(choices)) if name else choices.hall_name()

    def description(self, choices: Choices) -> str:
        describe = self.game.rules.describe
        if describe:
            return printable(describe(self._trial(choices)))
        return hall_label(self.game, self.hall(choices))

    def begin(self) -> None:
        """Write the player a file to find and edit, or bring theirs up to date."""
        self._file.update()

    def change(self, choices: Choices, new_game: bool) -> None:
        """Adopt and store some choices. If they make no game, raise Refused and change nothing."""
        self._trial(choices)
        changed = choices.changed_from(self.choices)
        if new_game:  # a fallback is stored only once the player has seen it and chosen again
            changed, self._fell_back = changed | self._fell_back, set()
        self._file.save(choices, changed)
        self._adopt(choices)

    def _adopt(self, choices: Choices) -> None:
        self.choices = choices
        self._values = choices.values()

    def _trial(self, choices: Choices) -> Any:
        """Start a game with these choices. Raises Refused if they make none."""
        rules = self.game.rules
        return rules.start(rules.new(Context(random=Random(0), preferences=choices.values())))

    def _playable(self, choices: Choices) -> Choices:
        try:
            self._trial(choices)
        except Refused as error:
            instead = tr("Using other choices for now.")
            self._folder.notice(f"{FILE_NAME}: {error} {instead}")
        else:
            return choices
        for fallback in _fallbacks(choices):
            with suppress(Refused):
                self._trial(fallback)
                return fallback
        return Choices.defaults(self._schema)


def _fallbacks(choices: Choices) -> Iterator[Choices]:
    """Yield choices that differ in one section, the likeliest to work first."""
    for place in range(max((len(section.options) for section in choices.lettered), default=0)):
        for section in choices.lettered:
            if place < len(section.options):
                yield choices.choose({section.name: section.options[place]})
