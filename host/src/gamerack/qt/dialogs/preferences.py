"""Any preference schema, as a dialog."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QTabWidget, QWidget

from gamerack.api import Page, Refused, Section
from gamerack.core.run.run import Run
from gamerack.game.choices import Choices, section_label
from gamerack.language import tr, tr_in
from gamerack.qt.dialogs.choosers import SectionControl
from gamerack.qt.dialogs.dialog import Dialog
from gamerack.qt.sizing import fit_to_screen
from gamerack.qt.widgets import button, holding, label, named, no_mnemonic, scrolling

_AROUND_A_PAGE = QSize(64, 124)
_LOWEST = 260
_TITLES = {
    Page.GAME: tr_in("page of the preferences", "Game"),
    Page.CONTROLS: tr_in("page of the preferences", "Controls"),
    Page.APPEARANCE: tr_in("page of the preferences", "Appearance"),
}


class PreferencesDialog(Dialog):
    """Gives `apply` the choices, and whether a new game is due."""

    def __init__(self, parent: QWidget, run: Run, apply: Callable[[Choices, bool], None]) -> None:
        super().__init__(parent, tr("Preferences"))
        self.heading.hide()
        self._run, self._choices, self._apply = run, run.settings.choices, apply
        self.sections: dict[str, SectionControl] = {}
        # Translators: spoken for the tabs of the preferences.
        self.pages = named(QTabWidget(), tr("Pages"))
        self.pages.tabBar().setAccessibleName(tr("Pages"))
        size = QSize()
        for page in Page:
            if sections := [one for one in run.settings.choices.sections if _page_of(one) is page]:
                form = self._form(sections)
                self.pages.addTab(scrolling(form), no_mnemonic(_TITLES[page]))
                form.ensurePolished()
                size = size.expandedTo(form.sizeHint())
        self.body.addWidget(self.pages, stretch=1)
        self.add_buttons(button(tr("Cancel"), self.reject), button(tr("OK"), self.accept))
        self._follow()
        fit_to_screen(self, size + _AROUND_A_PAGE)
        self.setMinimumSize(self.size().boundedTo(QSize(self.width(), _LOWEST)))  # it scrolls down
        first = next(iter(self.sections.values()))
        (first.switch or first.group.checkedButton() or first).setFocus()

    def submit(self) -> None:
        choices = self._chosen()
        self._apply(choices, self._starts_a_game(choices))

    def _form(self, sections: Sequence[Section]) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(2, 10, 6, 0)
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(8)
        grid.setColumnStretch(1, 1)
        # A section that overrides others is what a player decides first.
        for at, section in enumerate(sorted(sections, key=lambda one: not one.overrides)):
            chosen, changed = self._choices.chosen[section.name], partial(self._changed, section)
            self.sections[section.name] = chooser = SectionControl(section, chosen, changed)
            name = label(section_label(section))
            name.setMinimumHeight(26)
            grid.addWidget(name, at, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(chooser, at, 1)
        grid.setRowStretch(len(sections), 1)
        return holding(grid)

    def _chosen(self) -> Choices:
        return self._choices.choose({name: one.chosen() for name, one in self.sections.items()})

    def _starts_a_game(self, choices: Choices) -> bool:
        changed = choices.changed_from(self._choices)
        return not changed or any(section.name in changed for section in choices.lettered)

    def _changed(self, section: Section, picked: bool) -> None:
        for chooser in self.sections.values() if picked else ():
            if section.name in chooser.section.overrides:
                chooser.reset()
        self._follow()

    def _follow(self) -> None:
        active = [one for one in self.sections.values() if one.option != one.section.options[0]]
        for name, chooser in self.sections.items():
            chooser.show_overridden(
                next((one for one in active if name in one.section.overrides), None)
            )
        try:
            choices = self._chosen()
            board = tr("New game: {board}", board=self._run.settings.description(choices))
        except Refused as error:
            self.show_outcome(str(error), is_refusal=True)
        else:
            self.show_outcome(board if self._starts_a_game(choices) else tr("Your game goes on."))


def _page_of(section: Section) -> Page:
    return section.page or (Page.APPEARANCE if section.display else Page.GAME)
