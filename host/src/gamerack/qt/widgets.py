"""Small widgets that keep text plain and follow the theme."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6 import QtWidgets
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QPainter
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QPushButton, QToolButton, QWidget

from gamerack.api import printable
from gamerack.core.wording import plain_lines
from gamerack.qt.theme import ICON_SIZE, colours, line_icon, picture

Widget = TypeVar("Widget", bound=QWidget)


def no_mnemonic(text: str) -> str:
    """Escape text for a menu or a button, where & would claim an Alt key."""
    return printable(text).replace("&", "&&")


def native_name(key: QKeySequence | str) -> str:
    """Name a key as this platform does. A Mac has signs for Ctrl and Alt."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def label(text: str = "", style: str = "", scale: float = 1, wrap: bool = False) -> QLabel:
    """Make a label that never reads its text as HTML. Enlarged, it is bold too."""
    widget = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setObjectName(style)
    widget.setText(plain_lines(text))
    return widget if scale == 1 else enlarged(widget, scale)


def enlarged(widget: Widget, scale: float, bold: bool = True) -> Widget:
    font = widget.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setBold(bold)
    widget.setFont(font)
    return widget


def button(text: str, on_click: Callable[[], object], style: str = "") -> QPushButton:
    widget = QPushButton(no_mnemonic(text), autoDefault=False)
    widget.setObjectName(style)
    widget.clicked.connect(lambda: on_click())
    return widget


def add_action(owner: QWidget, text: str, then: Callable[[], object], *keys: str) -> QAction:
    action = QAction(no_mnemonic(text), owner)
    action.setShortcuts([QKeySequence(key) for key in keys if key])
    if any(key.startswith("Alt+") for key in keys):
        action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)  # in dialogs too
    action.triggered.connect(lambda: then())
    owner.addAction(action)
    return action


def named(widget: Widget, name: str) -> Widget:
    """Give a widget the name that a screen reader says."""
    widget.setAccessibleName(printable(name))
    return widget


def tooltip(text: str) -> str:
    """Escape a tooltip, but only if Qt could take it for HTML: a screen reader says the tags."""
    text = printable(text)
    if "<" not in text and "&" not in text:
        return text
    return f"<nobr>{text.replace('&', '&amp;').replace('<', '&lt;')}</nobr>"


def scrolling(page: QWidget) -> QWidget:
    area = QtWidgets.QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(page)
    return area


def _lay_out(
    direction: QBoxLayout.Direction,
    *parts: QWidget | QtWidgets.QLayout | None,
    spacing: int = 8,
    margins: tuple[int, int] = (0, 0),
    grow: object = None,
) -> QBoxLayout:
    """Lay parts out in a line. None is a stretch; the part to `grow` takes any spare room."""
    layout = QBoxLayout(direction)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins, *margins)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QWidget):
            layout.addWidget(part, stretch=part is grow)
        else:
            layout.addLayout(part, stretch=part is grow)
    return layout


row = partial(_lay_out, QBoxLayout.Direction.LeftToRight)
column = partial(_lay_out, QBoxLayout.Direction.TopToBottom)


def holding(layout: QtWidgets.QLayout, style: str = "") -> QFrame:
    """Make a widget that holds a layout."""
    widget = QFrame()
    widget.setObjectName(style)
    widget.setLayout(layout)
    return widget


def reachable(widget: Widget) -> Widget:
    """Have Tab stop at a widget. A click on it leaves the keys with the board."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


@contextmanager
def painting(widget: QWidget) -> Iterator[QPainter]:
    """Paint on a widget, smoothly, and at first with no pen."""
    with QPainter(widget) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        yield painter


def empty(layout: QtWidgets.QLayout) -> None:
    """Take all the widgets out of a layout, and delete them."""
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class Picture(QLabel):
    """An icon that follows the theme."""

    def __init__(self, path: Path, size: int = ICON_SIZE) -> None:
        super().__init__()
        self._path, self._size = path, size
        self.setFixedSize(size, size)
        self._tint()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._tint()
        super().changeEvent(event)

    def _tint(self) -> None:
        self.setPixmap(picture(self._path, self._size, colours().accent))


class Tool(QToolButton):
    """An icon button for an action. A click leaves the focus on the board."""

    def __init__(self, action: QAction, icon: Path) -> None:
        super().__init__()
        self._action = action
        self.set_picture(icon)
        action.setIconVisibleInMenu(False)
        keys = native_name(action.shortcut())
        name = action.text().replace("&&", "&")
        action.setToolTip(tooltip(f"{name} ({keys})" if keys else name))
        self.setDefaultAction(action)
        self.setAccessibleName(name)
        self.setAccessibleDescription(keys or name)
        reachable(self).setIconSize(QSize(ICON_SIZE, ICON_SIZE))

    def set_picture(self, icon: Path) -> None:
        self._icon = icon
        self._action.setIcon(line_icon(icon))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self.set_picture(self._icon)
        super().changeEvent(event)
