"""A dialog, and its plain kinds: a sheet as a page, a question, and the choice of a file."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QPushButton, QSpinBox, QWidget

from gamerack.api import Answer, Field, Refused, Sheet, Suggestion, TableBlock, printable
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import Prompt
from gamerack.core.pages.text import lead_of
from gamerack.core.worker import Group
from gamerack.game.choices import MAX_VALUE_LENGTH
from gamerack.language import tr
from gamerack.qt.sheets.blocks import SheetContext
from gamerack.qt.sheets.table import TableView
from gamerack.qt.sheets.view import Blocks
from gamerack.qt.sizing import fit_to_screen
from gamerack.qt.speech import announce
from gamerack.qt.widgets import Picture, button, column, label, named, no_mnemonic, row, scrolling

_NARROWEST, _WIDEST, _SCROLL_BAR = 440, 860, 12


class Dialog(QDialog):
    """None is modal, so that the Alt keys always work."""

    def __init__(self, parent: QWidget, title: str, icon: Path | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(printable(title))
        self.heading, self.outcome = label(title, scale=1.5), label(wrap=True)
        top = row(Picture(icon, 28), self.heading, None) if icon else self.heading
        self.body = column(top, margins=(20, 14))
        self.setLayout(self.body)

    def add_buttons(self, *buttons: QPushButton) -> None:
        """Add the row of buttons. Enter presses the last, unless another has the focus."""
        self.body.addLayout(row(self.outcome, *buttons, grow=self.outcome))
        for one in buttons:
            one.setAutoDefault(True)
        buttons[-1].setDefault(True)
        buttons[-1].setObjectName("primary")

    def show_outcome(self, text: str, is_refusal: bool = False) -> None:
        self.outcome.setText(printable(text))
        self.outcome.setObjectName("error" if is_refusal else "")
        self.outcome.style().polish(self.outcome)

    def submit(self) -> None:
        """Act on what the player has entered. If this raises Refused, the dialog stays open."""

    def accept(self) -> None:
        try:
            self.submit()
        except Refused as error:
            self.show_outcome(str(error), is_refusal=True)
            announce(self, str(error))
        else:
            super().accept()


class Page(Dialog):
    """Closes as the player follows something on it. Enter presses its first button, or declines."""

    def __init__(self, parent: QWidget, context: SheetContext, sheet: Sheet, decline: str) -> None:
        super().__init__(parent, sheet.title, sheet.icon)
        self.heading.setVisible(bool(sheet.title))
        self._context, self.sheet = context, sheet
        self._selected: Suggestion | None = None
        self._row_button = button("", lambda: self._follow(self._selected))
        buttons = [button(one.label, partial(self._follow, one)) for one in reversed(sheet.buttons)]
        # Translators: a button.
        buttons.insert(len(buttons) if decline else 0, button(decline or tr("Close"), self.reject))
        owner = replace(context, follow=self._follow, row_selected=self._select, changed=self._fit)
        self._content = Blocks(owner, sheet.blocks[(lead := lead_of(sheet)) :])
        is_one_table = [type(one) for one in sheet.blocks] == [TableBlock]
        table = self._content.findChild(TableView) if is_one_table else None
        # On a page that is one list, Enter opens the selected row.
        buttons.insert(len(buttons) if table and self._selected else 0, self._row_button)
        main = buttons[-1]
        self._area = scrolling(self._content)
        self.body.addWidget(self._area, stretch=1)
        self.add_buttons(*buttons)
        if lead:
            self.body.insertLayout(1, top := row(Blocks(owner, sheet.blocks[:lead]), spacing=16))
            top.setStretch(0, 1)
            main.setParent(None)
            top.addWidget(main)
        self._select(self._selected)
        self._fit()
        (table or main).setFocus()
        main.setDefault(True)

    def done(self, result: int) -> None:
        self._context.worker.cancel(Group.LOOKUP)  # it may be sorting one of the tables
        super().done(result)

    def _select(self, opens: Suggestion | None) -> None:
        self._selected = opens
        self._row_button.setText(no_mnemonic(opens.label if opens else ""))
        self._row_button.setVisible(bool(opens and self._row_button.parent()))

    def _follow(self, suggestion: Suggestion | None) -> None:
        if suggestion:
            self.accept()
            self._context.follow(suggestion)

    def _fit(self) -> None:
        """Grow to show all the content, if the screen has room."""
        self.ensurePolished()
        content, wanted = self._content, self._content.sizeHint()
        tables = [table.sizeHint().width() for table in self.findChildren(TableView)]
        least = max(_NARROWEST, content.minimumSizeHint().width(), *tables)  # tables do not wrap
        width = max(min(wanted.width(), _WIDEST), least)
        height = content.heightForWidth(width) if content.hasHeightForWidth() else wanted.height()
        whole = self.body.heightForWidth(width + 44) if self.body.hasHeightForWidth() else -1
        around = (
            whole if whole > 0 else self.body.sizeHint().height()
        ) - self._area.sizeHint().height()
        # Without room of its own, a scroll bar would wrap the text and so make itself needed.
        size = QSize(width + 44 + _SCROLL_BAR, height + around + 4)
        fit_to_screen(self, size.expandedTo(self.size()) if self.isVisible() else size)


def file_dialog(parent: QWidget, controller: Controller, prompt: Prompt) -> QFileDialog:
    dialog, modes = QFileDialog(parent, prompt.title), QFileDialog.FileMode
    wants_folder = prompt.question.answer is Answer.FOLDER
    dialog.setFileMode(modes.Directory if wants_folder else modes.ExistingFile)
    if prompt.question.value and not wants_folder:  # a name is offered only for a file to write
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setFileMode(modes.AnyFile)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # the controller asks
        dialog.selectFile(prompt.question.value)
    dialog.fileSelected.connect(partial(controller.attempt, prompt.answer))
    return dialog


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


class PromptDialog(Dialog):
    """Shows what the answer would lead to as it is typed, and stays open if it is refused."""

    def __init__(self, parent: QWidget, controller: Controller, prompt: Prompt) -> None:
        super().__init__(parent, prompt.title)
        self._prompt, question = prompt, prompt.question
        self._preview = Blocks(SheetContext(controller.run, controller.worker, controller.follow))
        self.fields = ValueFields(question.text, question.value, question.fields, self._follow)
        if prompt.text:
            self.body.addWidget(label(prompt.text, wrap=True))
        name = [] if question.fields else [label(question.text)]
        self.body.addLayout(row(*name, self.fields))
        if question.examples:
            fill = self.fields.set_value
            examples = (button(one, partial(fill, one), "small") for one in question.examples)
            # Translators: buttons with examples follow.
            self.body.addLayout(row(label(tr("Or try"), "muted"), *examples, None))
        self.body.addWidget(self._preview)
        cancel = [] if prompt.unexpected else [button(tr("Cancel"), self.reject)]
        self.add_buttons(*cancel, button(prompt.button, self.accept))
        self._follow()
        self.fields.select_all()
        fit_to_screen(self, self.sizeHint())  # left to itself, Qt stops at two thirds of the screen
        if prompt.unexpected:  # low on the window, so that the top of the board stays in view
            outline, screen = QRect(QPoint(), self.size()), self.screen().availableGeometry()
            outline.moveCenter(parent.geometry().center())
            outline.moveBottom(min(parent.geometry().bottom() - 84, screen.bottom() - 40))
            self.move(outline.topLeft())

    def submit(self) -> None:
        self._prompt.answer(self.fields.value())

    def _follow(self) -> None:
        try:
            blocks, error = self._prompt.preview(self.fields.value()), ""
        except Refused as refusal:
            blocks, error = (), str(refusal)
        self._preview.show_blocks(blocks)
        self.show_outcome(error, is_refusal=True)
