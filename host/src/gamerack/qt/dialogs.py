"""The few dialogs: the hall of fame, a question, the winner's name, and the choice of a file."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QPushButton, QSpinBox, QWidget

from gamerack.api import Answer, Field, Refused, Sheet, Suggestion, printable
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import Prompt
from gamerack.game.choices import MAX_VALUE_LENGTH
from gamerack.language import tr
from gamerack.qt.keys import is_plain
from gamerack.qt.sheets.text import SheetContext
from gamerack.qt.sheets.view import Blocks
from gamerack.qt.speech import announce
from gamerack.qt.theme import HEADING, PADDING, SPACE
from gamerack.qt.widgets import (
    Flow,
    Picture,
    button,
    column,
    fit_to_screen,
    holding,
    label,
    named,
    row,
    scrolling,
)

_QUESTION_WIDTH, _PAGE_SIZE = 500, QSize(820, 600)
_EDITING_LETTERS = "ACVXYZ"  # with Ctrl


class Dialog(QDialog):
    """None is modal, so that the Alt keys always work. One with no title lies within the window."""

    def __init__(self, parent: QWidget, title: str = "", icon: Path | None = None) -> None:
        super().__init__(parent)
        self.outcome = label(wrap=True)
        self.body = column(spacing=SPACE, margins=(PADDING, PADDING))
        self.setLayout(self.body)
        if title:
            self.setWindowTitle(printable(title))
            heading = label(title, scale=HEADING, wrap=True)
            self.body.addLayout(row(*[Picture(icon, 28)] if icon else [], heading, grow=heading))
        else:
            self.setWindowFlags(Qt.WindowType.Widget)

    def event(self, event: QEvent) -> bool:
        """Keep plain keys from being taken for the window's shortcuts."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(is_plain(event))
            return event.isAccepted()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Within the window, Qt forgets the default button once the focus has passed over it.
        if not self.isWindow() and (main := self.findChild(QPushButton, "primary")):
            main.setDefault(True)
        super().keyPressEvent(event)

    def add_buttons(self, *buttons: QPushButton) -> None:
        """Add the row of buttons. Enter presses the last, unless another has the focus."""
        self.body.addLayout(row(self.outcome, *buttons, grow=self.outcome))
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


class SheetDialog(Dialog):
    """The hall of fame; or with a way to `decline`, a question, which Enter declines."""

    def __init__(self, parent: QWidget, controller: Controller, sheet: Sheet, decline: str) -> None:
        super().__init__(parent, sheet.title or controller.run.plugin.name, sheet.icon)
        self._controller, self.sheet = controller, sheet
        content = Blocks(SheetContext.of(controller)._replace(follow=self._follow), sheet.blocks)
        self.body.addWidget(content if decline else scrolling(content), stretch=1)
        buttons = [button(one.label, partial(self._follow, one)) for one in sheet.buttons]
        if len(buttons) > 1:  # in a row, they would be wider than a screen
            self.body.addLayout(Flow(*buttons))
            buttons = []
        # Translators: a button.
        main = button(decline or tr("Close"), self.reject)
        self.add_buttons(*buttons, main)
        self.ensurePolished()
        width = max(_QUESTION_WIDTH, self.minimumSizeHint().width())
        fit_to_screen(self, QSize(width, self.heightForWidth(width)) if decline else _PAGE_SIZE)
        main.setFocus()

    def _follow(self, suggestion: Suggestion) -> None:
        self.accept()
        self._controller.follow(suggestion)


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
        self,
        name: str,
        value: str,
        fields: Sequence[Field],
        examples: Sequence[str],
        edited: Callable[[], None],
    ) -> None:
        super().__init__()
        self.numbers = [QSpinBox(minimum=one.low, maximum=one.high) for one in fields]
        self.line = None if fields else named(QLineEdit(maxLength=MAX_VALUE_LENGTH), name)
        self.setLayout(layout := column(self.line) if self.line else Flow())
        self.set_value(value)
        for field, number in zip(fields, self.numbers, strict=True):
            number.valueChanged.connect(lambda _: edited())
            layout.addWidget(holding(row(label(field.label), named(number, field.label))))
        for example in examples:
            layout.addWidget(button(example, partial(self.set_value, example), "link"))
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
    """Asks for a value, and stays open if it is refused."""

    def __init__(self, parent: QWidget, prompt: Prompt) -> None:
        super().__init__(parent, prompt.title)
        self._prompt, asked = prompt, prompt.question
        self.fields = ValueFields(
            asked.text, asked.value, asked.fields, asked.examples, partial(self.show_outcome, "")
        )
        for text in filter(None, [prompt.text, "" if asked.fields else asked.text]):
            self.body.addWidget(label(text, wrap=True))
        self.body.addWidget(self.fields)
        self.add_buttons(button(tr("Cancel"), self.reject), button(prompt.button, self.accept))
        self.fields.select_all()
        fit_to_screen(self, QSize(_QUESTION_WIDTH, self.heightForWidth(_QUESTION_WIDTH)))

    def submit(self) -> None:
        self._prompt.answer(self.fields.value())


class NameDialog(Dialog):
    """Asks for the winner's name within the panel, where it can cover nothing."""

    def __init__(self, parent: QWidget, prompt: Prompt, go_on: Callable[[], None]) -> None:
        super().__init__(parent)
        self._go_on, self._prompt, asked = go_on, prompt, prompt.question
        self.field = QLineEdit(printable(asked.value), maxLength=MAX_VALUE_LENGTH)
        named(self.field, asked.text).setAccessibleDescription(prompt.text)
        self.field.returnPressed.connect(self.accept)
        self.field.textEdited.connect(self._edited)
        self.field.selectAll()
        self.field.installEventFilter(self)
        self.field.setMinimumWidth(160)
        line = row(self.field, button(prompt.button, self.accept, "small"), grow=self.field)
        caption = label(tr("Your name, for the hall of fame"), "muted", wrap=True)
        self.body.setContentsMargins(0, 0, 0, 0)
        self.body.setSpacing(2)
        self.body.addLayout(Flow(caption, holding(line), spacing=4))
        self.body.addWidget(self.outcome)
        self.outcome.hide()
        self.setFocusProxy(self.field)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Leave Ctrl+E and its like to the window. On X11, a field would edit with them."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        is_a_letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
        is_a_command = event.modifiers() == Qt.KeyboardModifier.ControlModifier
        return is_a_letter and is_a_command and chr(event.key()) not in _EDITING_LETTERS

    def _edited(self, text: str) -> None:
        if text == " ":  # no name begins so: it is the key for the next game
            self.field.clear()
            self.accept()
            self._go_on()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.reject()

    def show_outcome(self, text: str, is_refusal: bool = False) -> None:
        super().show_outcome(text, is_refusal)
        self.outcome.show()

    def submit(self) -> None:
        self._prompt.answer(self.field.text())
