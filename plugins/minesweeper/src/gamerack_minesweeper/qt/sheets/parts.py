"""What the coach's dialogs are made of."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

Perform = Callable[[str, str], None]


class CoachDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, perform: Perform) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._perform = perform
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(20, 14, 20, 14)

    def leave_for(self, word: str, argument: str = "") -> None:
        self.accept()
        self._perform(word, argument)

    def add_buttons(self, primary: QPushButton, *others: QPushButton) -> None:
        row = QHBoxLayout()
        for other in others:
            row.addWidget(other)
        row.addStretch()
        row.addWidget(primary)
        self.body.addLayout(row)
        primary.setObjectName("primary")
        primary.setDefault(True)
        primary.setFocus()


def button(text: str, then: Callable[[], None], name: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setAccessibleName(name or text)
    made.clicked.connect(lambda: then())
    return made


def label(text: str, muted: bool = False, wrap: bool = False, scale: float = 1) -> QLabel:
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setObjectName("muted" if muted else "")
    if scale != 1:
        font = made.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        font.setBold(True)
        made.setFont(font)
    return made
