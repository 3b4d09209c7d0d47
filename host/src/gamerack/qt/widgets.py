"""Small widgets that keep text plain and follow the theme."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6 import QtWidgets
from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QPushButton, QToolButton, QWidget

from gamerack.api import printable
from gamerack.core.wording import plain_lines
from gamerack.qt.theme import CAPTION, GAP, ICON_SIZE, LARGE, colours, line_icon, picture

Widget = TypeVar("Widget", bound=QWidget)


def no_mnemonic(text: str) -> str:
    """Escape text for a menu or a button, where & would claim an Alt key."""
    return printable(text).replace("&", "&&")


def native_name(key: QKeySequence | str) -> str:
    """Name a key as this platform does. A Mac has signs for Ctrl and Alt."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def label(text: str = "", style: str = "", scale: float = 1, wrap: bool = False) -> QLabel:
    """Make a label that never reads its text as HTML. As large as a title, it is bold too."""
    widget = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setObjectName(style)
    widget.setText(plain_lines(text))
    return widget if scale == 1 else enlarged(widget, scale, bold=scale > LARGE)


def enlarged(widget: Widget, scale: float, bold: bool = True) -> Widget:
    font = QtWidgets.QApplication.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setBold(bold)
    if font != widget.font():
        widget.setFont(font)
        widget.setProperty("_q_styleSheetWidgetFont", font)  # which a new theme goes back to
    return widget


def button(text: str, on_click: Callable[[], object], style: str = "") -> QPushButton:
    widget = QPushButton(no_mnemonic(text), autoDefault=True)  # so that Enter presses it too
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


def scrolling(page: QWidget) -> QtWidgets.QScrollArea:
    """Have a page scroll down, and never sideways."""
    area = QtWidgets.QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setViewport(QWidget())  # to wrap Qt's own, PySide would load every kind of widget
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(squeezable(page))
    page.setAutoFillBackground(False)
    return area


def squeezable(widget: Widget) -> Widget:
    """Have a widget take the width that it is given, and ask for none."""
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(policy.Policy.Ignored)
    widget.setSizePolicy(policy)
    return widget


def _lay_out(
    direction: QBoxLayout.Direction,
    *parts: QWidget | QtWidgets.QLayout | None,
    spacing: int = GAP,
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


class Flow(QtWidgets.QLayout):
    """Lays widgets out in rows that wrap. If `even`, they stand in columns of one width."""

    def __init__(
        self,
        *widgets: QWidget,
        spacing: int = GAP,
        even: bool = False,
        last_to_the_right: bool = False,
    ) -> None:
        super().__init__()
        self._last_to_the_right = last_to_the_right
        self._items, self.gap, self._even = list[QtWidgets.QLayoutItem](), spacing, even
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QtWidgets.QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, at: int) -> QtWidgets.QLayoutItem | None:
        return self._items[at] if at < len(self._items) else None

    def takeAt(self, at: int) -> QtWidgets.QLayoutItem | None:
        return self._items.pop(at) if at < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for _, box in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        sizes = [one.sizeHint() for one in self._items if not one.isEmpty()] or [QSize(0, 0)]
        width = sum(one.width() + self.gap for one in sizes) - self.gap
        return QSize(width, max(one.height() for one in sizes))

    def setGeometry(self, room: QRect) -> None:
        super().setGeometry(room)
        for item, box in self._places(room.width()):
            item.setGeometry(box.translated(room.topLeft()))

    def _places(self, room: int) -> Iterator[tuple[QtWidgets.QLayoutItem, QRect]]:
        items, gap = [one for one in self._items if not one.isEmpty()], self.gap
        room = max(room, 1)  # Qt asks about -1
        widths = [min(one.sizeHint().width(), room) for one in items]
        if self._even and items:
            lines = -(-len(items) // max((room + gap) // max(max(widths) + gap, 1), 1))
            widths = [(room + gap) // -(-len(items) // lines) - gap] * len(items)
        rows: list[list[tuple[QtWidgets.QLayoutItem, int, int]]] = []
        left = 0
        for item, width in zip(items, widths, strict=True):
            if left + width > room or not rows:
                left = 0
                rows.append([])
            elif self._last_to_the_right and item is self._items[-1]:
                left = room - width
            rows[-1].append((item, left, width))
            left += width + gap
        top = 0
        for line in rows:
            height = max(
                one.heightForWidth(width) if one.hasHeightForWidth() else one.sizeHint().height()
                for one, _, width in line
            )
            yield from ((one, QRect(left, top, width, height)) for one, left, width in line)
            top += height + gap


class Segments(QFrame):
    """A choice among a few labels, side by side. `picked` hears the place of the player's pick."""

    def __init__(self, name: str, labels: Sequence[str], picked: Callable[[int], object]) -> None:
        super().__init__()
        named(self, name).setObjectName("segments")
        self.group = QtWidgets.QButtonGroup(self)
        for at, text in enumerate(labels):
            self.group.addButton(QtWidgets.QRadioButton(no_mnemonic(text)), at)
        self.setLayout(Flow(*self.group.buttons(), spacing=0))
        self.group.idClicked.connect(picked)
        self.setMaximumWidth(self.sizeHint().width())

    def show_chosen(self, at: int) -> None:
        self.group.button(at).setChecked(True)
        if any(one.hasFocus() for one in self.group.buttons()):
            self.group.button(at).setFocus()


class Disclosure(QPushButton):
    """The button that opens and closes a part of a page."""

    def __init__(self, text: str, turned: Callable[[bool], object]) -> None:
        super().__init__(autoDefault=True)
        self.setCheckable(True)
        named(self, text).setObjectName("disclosure")
        self.clicked.connect(lambda: self.show_open(self.isChecked()))
        self.clicked.connect(lambda: turned(self.isChecked()))
        self.show_open(False)

    def show_open(self, is_open: bool) -> None:
        self.setChecked(is_open)
        self.setText(no_mnemonic(("\u25be " if is_open else "\u25b8 ") + self.accessibleName()))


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
    """An icon button for an action, whose name can stand below. A click leaves the focus alone."""

    _ink = ""

    def __init__(self, action: QAction, icon: Path, key: str = "") -> None:
        super().__init__()
        self._action = action
        self.set_picture(icon)
        action.setIconVisibleInMenu(False)
        keys = key or native_name(action.shortcut())
        name = action.text().replace("&&", "&")
        action.setToolTip(tooltip(f"{name} ({keys})" if keys else name))
        self.setDefaultAction(action)
        self.setAccessibleName(name)
        self.setAccessibleDescription(keys or name)
        reachable(self).setIconSize(QSize(ICON_SIZE, ICON_SIZE))
        self.setSizePolicy(
            QtWidgets.QSizePolicy.Policy.Preferred, QtWidgets.QSizePolicy.Policy.Fixed
        )

    def show_name(self, scale: float) -> None:
        """Show the name in type of this size; or at 0, not at all."""
        styles = Qt.ToolButtonStyle
        self.setToolButtonStyle(
            styles.ToolButtonTextUnderIcon if scale else styles.ToolButtonIconOnly
        )
        enlarged(self, CAPTION * (scale or 1), bold=False)

    def sizeHint(self) -> QSize:
        """Leave out the spaces that Qt puts around the name."""
        if self.toolButtonStyle() is Qt.ToolButtonStyle.ToolButtonIconOnly:
            return QSize(ICON_SIZE + 14, ICON_SIZE + 14)
        name = self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, self.text())
        return QSize(max(name.width(), ICON_SIZE) + 8, name.height() + ICON_SIZE + 18)

    minimumSizeHint = sizeHint

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def set_picture(self, icon: Path) -> None:
        self._icon, self._ink = icon, colours().text
        self._action.setIcon(line_icon(icon))

    def changeEvent(self, event: QEvent) -> None:
        if self._ink and self._ink != colours().text:
            self.set_picture(self._icon)
        super().changeEvent(event)


def room_on_screen(window: QWidget) -> QSize:
    return window.screen().availableGeometry().size() * 0.94 - QSize(0, 20)  # less a title bar


def fit_to_screen(window: QWidget, wanted: QSize) -> None:
    window.resize(wanted.boundedTo(room_on_screen(window)))
