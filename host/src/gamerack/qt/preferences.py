"""Any preference schema, as a dialog with a control for each section."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6 import QtWidgets
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QRadioButton, QTabWidget, QWidget

from gamerack.api import Option, Page, Refused, Section, printable
from gamerack.core.pages.text import width_of
from gamerack.core.run.run import Run
from gamerack.game.choices import Choices, option_label, section_label, with_value
from gamerack.language import tr, tr_in
from gamerack.qt.dialogs import Dialog, ValueFields
from gamerack.qt.sizing import fit_to_screen
from gamerack.qt.widgets import button, column, holding, label, named, no_mnemonic, row, scrolling

_ROW_LENGTH = 64  # in characters, before the options wrap
_PADDING = 4  # what a button adds to its text, likewise
_AROUND_A_PAGE = QSize(64, 124)
_LOWEST = 260
_USUAL = {False: Page.GAME, True: Page.APPEARANCE}  # by whether it is a display setting
_TITLES = {
    Page.GAME: tr_in("page of the preferences", "Game"),
    Page.CONTROLS: tr_in("page of the preferences", "Controls"),
    Page.APPEARANCE: tr_in("page of the preferences", "Appearance"),
}


class SectionControl(QWidget):
    """A switch, or a button for each option. `changed` hears whether it was the player's pick."""

    def __init__(self, section: Section, chosen: Option, changed: Callable[[bool], None]) -> None:
        super().__init__()
        self.section, self._changed = section, changed
        self.group, self.switch = QtWidgets.QButtonGroup(self), None
        self.fields: dict[str, ValueFields] = {}
        self._help = label(style="muted", wrap=True)
        self._overridden_by: SectionControl | None = None
        self._by_name = {option.name: option for option in section.options}
        if self._by_name.keys() == {"off", "on"}:
            self.switch = named(QtWidgets.QCheckBox(), section_label(section))
            self.switch.setChecked(chosen.name == "on")
            self.switch.toggled.connect(lambda _: self._follow(picked=True))
            self.setLayout(row(self.switch, self._help, grow=self._help))
        else:
            self._add_buttons(chosen)
        self._show_the_rest()

    @property
    def option(self) -> Option:
        if self.switch:
            return self._by_name["on" if self.switch.isChecked() else "off"]
        return self.section.options[self.group.checkedId()]

    def chosen(self) -> Option:
        """Return the option with the value that was typed. Raises Refused if that is no good."""
        option = self.option
        fields = self.fields.get(option.name)
        return with_value(self.section, option, fields.value()) if fields else option

    def reset(self) -> None:
        if self.switch:
            self.switch.setChecked(self.section.options[0].name == "on")
        else:
            self.group.button(0).setChecked(True)

    def show_overridden(self, by: "SectionControl | None") -> None:
        """Show that another section's choice takes the place of this one's, or that none does."""
        self._overridden_by, overridden = by, by is not None
        self._show_the_rest()
        for radio in self.group.buttons():
            if radio.property("overridden") != overridden:
                radio.setProperty("overridden", overridden)
                radio.style().polish(radio)
                radio.update()

    def _add_buttons(self, chosen: Option) -> None:
        options, title = self.section.options, section_label(self.section)
        texts = [option_label(option) for option in options]
        widths = [width_of(text) + _PADDING for text in texts]
        columns = len(texts) if sum(widths) <= _ROW_LENGTH else max(1, _ROW_LENGTH // max(widths))
        grid = QtWidgets.QGridLayout()
        grid.setSpacing(4)
        for index, (option, text) in enumerate(zip(options, texts, strict=True)):
            spoken = tr("{label}: {value}", label=title, value=text)
            radio = named(QRadioButton(no_mnemonic(text)), spoken)
            radio.setAccessibleDescription(printable(option.help))
            radio.setChecked(option.name == chosen.name)
            self.group.addButton(radio, index)
            grid.addWidget(radio, *divmod(index, columns))
            if option.asks:
                name, edited = tr("Value for {option}", option=text), partial(self._changed, False)
                self.fields[option.name] = ValueFields(name, option.value, option.fields, edited)
        self.setLayout(column(grid, *self.fields.values(), self._help, spacing=2))
        self.group.idToggled.connect(lambda _, on: self._follow(picked=False) if on else None)
        self.group.idClicked.connect(lambda _: self._changed(True))

    def _follow(self, picked: bool) -> None:
        self._show_the_rest()
        self._changed(picked)

    def _show_the_rest(self) -> None:
        option = self.option
        for name, fields in self.fields.items():
            fields.setVisible(name == option.name)
        told = self._by_name["on"] if self.switch else option  # a switch always says what it is for
        text = told.help
        if by := self._overridden_by:
            section, chosen = section_label(by.section), option_label(by.option)
            text = tr(
                "This is not used while {section} is {option}.", section=section, option=chosen
            )
        self._help.setText(printable(text))
        self._help.setVisible(bool(self.switch or text) and option.name not in self.fields)
        if self.switch:
            self.switch.setAccessibleDescription(self._help.text())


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
        size, every = QSize(), self._choices.sections
        for page in Page:
            if sections := [one for one in every if (one.page or _USUAL[one.display]) is page]:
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
