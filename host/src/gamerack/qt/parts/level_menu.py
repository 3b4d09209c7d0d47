"""The menu of a game's levels, and of the choices that go with them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from gamerack.api import Level, Section
from gamerack.core import levels
from gamerack.core.run import Run
from gamerack.game.choices import Choices, option_label, section_label
from gamerack.qt.widgets import native_name, no_mnemonic, tooltip


class LevelMenu(QMenu):
    """It is filled as it opens, since the choices may have changed."""

    def __init__(
        self,
        parent: QWidget,
        run: Run,
        play: Callable[[Choices], None],
        ask: Callable[[Level], None],
        perform: Callable[[str], None],
    ) -> None:
        super().__init__("Level", parent)
        self._run, self._play, self._ask, self._perform = run, play, ask, perform
        self.setObjectName("levels")
        self.setToolTipsVisible(True)
        self.aboutToShow.connect(self._fill)

    def choose(self, level: Level) -> None:
        choices = self._run.choices
        if levels.asking(choices, level):
            self._ask(level)
        else:
            self._play(levels.with_level(choices, level))

    def _fill(self) -> None:
        for made in self.findChildren(QMenu) + self.findChildren(QActionGroup):
            made.deleteLater()
        self.clear()
        run, choices, group = self._run, self._run.choices, QActionGroup(self)
        current = levels.chosen_level(run.game, choices)
        for level in levels.levels(run.game, choices):
            at_level = levels.with_level(choices, level)
            if levels.asking(choices, level):
                text = f"{level.label}\N{HORIZONTAL ELLIPSIS}"
            else:
                text = f"{level.label}: {levels.describe(run, at_level)}"
            action = self._add(self, text, level is current, partial(self.choose, level), level.key)
            group.addAction(action)
            for name in level.sections:
                self._add_section(choices.section(name), at_level, indent="    ")
        self.addSeparator()
        for section, option in levels.switches(choices):
            on = choices.chosen[section.name] == option
            other = levels.switched(choices, section, option, not on)
            switch = self._add(self, option_label(option), on, partial(self._play, other))
            switch.setToolTip(tooltip(option.help))
        for section in choices.lettered:
            if section.with_levels:
                self._add_section(section, choices)
        self.addSeparator()
        for own in run.game.actions:
            if own.with_levels:
                self._add(
                    self, own.label, False, partial(self._perform, own.word), own.key
                ).setCheckable(False)

    def _add_section(self, section: Section, choices: Choices, indent: str = "") -> None:
        chosen = choices.chosen[section.name]
        menu = self.addMenu(
            no_mnemonic(f"{indent}{section_label(section)}: {option_label(chosen)}")
        )
        menu.setToolTipsVisible(True)
        group = QActionGroup(menu)
        for option in section.options:
            play = partial(self._play, choices.choose({section.name: option}))
            action = self._add(menu, option_label(option), option == chosen, play)
            action.setToolTip(tooltip(option.help))
            group.addAction(action)

    def _add(
        self, menu: QMenu, text: str, on: bool, then: Callable[[], None], key: str = ""
    ) -> QAction:
        """The key is only shown: the window has it, so that it works before the menu is made."""
        action = menu.addAction(no_mnemonic(text) + (f"\t{native_name(key)}" if key else ""))
        action.setCheckable(True)
        action.setChecked(on)
        action.triggered.connect(lambda: then())
        return action
