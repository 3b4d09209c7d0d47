"""The controls for one section of a preference schema."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6 import QtWidgets
from PySide6.QtWidgets import QLineEdit, QRadioButton, QSpinBox, QWidget

from gamerack.api import Field, Option, Section, printable
from gamerack.core.pages.text import width_of
from gamerack.game.choices import MAX_VALUE_LENGTH, option_label, section_label, with_value
from gamerack.language import tr
from gamerack.qt.widgets import column, label, named, no_mnemonic, row

_ROW_LENGTH = 64  # in characters, before the options wrap
_PADDING = 4  # what a button adds to its text, likewise


class ValueFields(QWidget):
    """A value to edit: a number for each of its fields, or else a line of text."""

    def __init__(
        self, name: str, value: str, fields: Sequence[Field], edited: Callable[[], None]
    ) -> None:
        super().__init__()
        self.numbers = [QSpinBox(minimum=one.low, maximum=one.high) for one in fields]
        self.line = None if fields else named(QLineEdit(maxLength=MAX_VALUE_LENGTH), name)
        self.setLayout(layout := row(self.line) if self.line else row())
        self.set_value(value)
        for field, number in zip(fields, self.numbers, strict=True):
            number.valueChanged.connect(lambda _: edited())
            layout.addWidget(label(field.label))
            layout.addWidget(named(number, field.label), stretch=1)
        if self.line:
            self.line.textChanged.connect(lambda _: edited())

    def select_all(self) -> None:
        first = self.line or self.numbers[0]
        first.setFocus()
        first.selectAll()

    def value(self) -> str:
        return self.line.text() if self.line else "x".join(str(one.value()) for one in self.numbers)

    def set_value(self, value: str) -> None:
        if self.line:
            self.line.setText(value)
        for number, digits in zip(self.numbers, re.findall("[0-9]{1,9}", value), strict=False):
            number.setValue(int(digits))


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
