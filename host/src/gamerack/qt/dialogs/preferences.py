"""Any preference schema, as a dialog."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMargins
from PySide6.QtWidgets import (
    QButtonGroup,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QRadioButton,
    QWidget,
)

from gamerack.api import Option, Refused, Section, printable
from gamerack.game.choices import MAX_VALUE_LENGTH, Choices, option_text, with_value
from gamerack.qt.widgets import Sheet, announce, button, label, named, no_mnemonic, scrolling

_ROW_LENGTH = 52  # in characters, before the options wrap


class _Options(QWidget):
    """One section's radio buttons, and a field beside each option that asks for a value."""

    def __init__(self, section: Section, chosen: Option) -> None:
        super().__init__()
        title = section.label or section.name
        named(self, title)
        self.section = section
        self.group = QButtonGroup(self)
        self.fields: dict[int, QLineEdit] = {}
        texts = [
            one.label or (one.name if one.asks else option_text(one)) for one in section.options
        ]
        columns = max(1, min(4, _ROW_LENGTH // max(map(len, texts))))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(6)
        place = 0
        for index, (option, text) in enumerate(zip(section.options, texts, strict=True)):
            radio = QRadioButton(no_mnemonic(text))
            radio.setChecked(option.name == chosen.name)
            radio.setAccessibleName(printable(f"{title}: {text}"))
            self.group.addButton(radio, index)
            parts: list[QWidget] = [radio]
            if option.asks:
                field = self.fields[index] = QLineEdit(option.value, maxLength=MAX_VALUE_LENGTH)
                field.setAccessibleName(printable(f"Value for {option.name}"))
                field.textEdited.connect(partial(lambda radio, _: radio.setChecked(True), radio))
                parts.append(field)
            for part in parts:
                grid.addWidget(part, *divmod(place, columns))
                grid.setColumnStretch(place % columns, 1)
                place += 1

    def chosen(self) -> Option:
        index = self.group.checkedId()
        option = self.section.options[index]
        field = self.fields.get(index)
        return with_value(self.section, option, field.text()) if field else option

    def show_overridden(self, overridden: bool) -> None:
        for radio in self.group.buttons():
            radio.setProperty("overridden", overridden)
            radio.style().polish(radio)
            radio.update()


class PreferencesDialog(Sheet):
    def __init__(
        self, parent: QWidget, choices: Choices, apply: Callable[[Choices, bool], None]
    ) -> None:
        """`apply` takes the choices and whether a new game is due, and may refuse."""
        super().__init__(parent, "Preferences")
        self._choices, self._apply = choices, apply
        self.sections: dict[str, _Options] = {}
        page = QWidget()
        form = QFormLayout(page)
        form.setContentsMargins(0, 0, 6, 0)
        form.setHorizontalSpacing(16)
        form.setVerticalSpacing(8)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for display, heading in ((False, "Game: starts a new one"), (True, "Display")):
            sections = [section for section in choices.sections if section.display == display]
            if sections:
                form.addRow(label(heading, "muted", scale=1.05))
            for section in sections:
                options = _Options(section, choices.chosen[section.name])
                self.sections[section.name] = options
                name = label(section.label or section.name)
                name.setMinimumHeight(30)
                form.addRow(name, options)
                options.group.idClicked.connect(partial(self._picked_in, section))
                options.group.idToggled.connect(self._show_overrides)
        self.error = label(style="error", wrap=True)
        self.body.addWidget(scrolling(page), stretch=1)
        self.body.addWidget(self.error)
        self.add_buttons([button("Cancel", self.reject), button("OK", self.accept, primary=True)])
        self._show_overrides()
        room = self.screen().availableGeometry().size() * 0.9
        page.ensurePolished()
        self.resize(page.sizeHint().grownBy(QMargins(30, 80, 30, 70)).boundedTo(room))
        if first := next(iter(self.sections.values())).group.checkedButton():
            first.setFocus()

    def accept(self) -> None:
        try:
            picks = {name: options.chosen() for name, options in self.sections.items()}
            choices = self._choices.choose(picks)
            changed = choices.changed_from(self._choices)
            lettered = {section.name for section in choices.lettered}
            self._apply(choices, not changed or bool(changed & lettered))
        except Refused as error:
            self.error.setText(printable(str(error)))
            announce(self.error, self.error.text())
        else:
            super().accept()

    def _picked_in(self, section: Section, _: int) -> None:
        for options in self.sections.values():
            if section.name in options.section.overrides:
                options.group.button(0).setChecked(True)

    def _show_overrides(self) -> None:
        active = [one.section for one in self.sections.values() if one.group.checkedId() > 0]
        for name, options in self.sections.items():
            options.show_overridden(any(name in section.overrides for section in active))
