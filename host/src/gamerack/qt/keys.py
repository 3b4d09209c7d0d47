"""Keep a game's keys out of a question, and have the letter keys work in any alphabet."""

import sys

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from gamerack.core.control.front_end import KeyRun

COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_PRESS, _OVERRIDE = QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride


# Where a US keyboard has each letter. X11 and Wayland count 8 higher than Windows does.
_ROWS = {16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM"}
_LETTERS = {
    first + at + (8 if sys.platform == "linux" else 0): letter
    for first, letters in _ROWS.items()
    for at, letter in enumerate(letters)
}
_LAST_LATIN = 0x24F


def is_plain(event: QKeyEvent) -> bool:
    """Return whether a key could be meant for typing: no function key, and with no Ctrl or Alt."""
    return not (event.modifiers() & COMMAND or Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F12)


def _in_latin(event: QKeyEvent) -> QKeyEvent | None:
    """Turn a letter of another alphabet into the Latin one on the same key."""
    letter = _LETTERS.get(event.nativeScanCode())
    if not letter or sys.platform == "darwin" or not _LAST_LATIN < event.key() < Qt.Key.Key_Escape:
        return None
    repeats = event.isAutoRepeat()
    return QKeyEvent(_PRESS, ord(letter), event.modifiers(), 0, 0, 0, letter.lower(), repeats)


class KeyGuard(QObject):
    """Watches the keys of the window. Those that run on from play are kept out of `field`."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.field: QWidget | None = None
        self.is_in_use = False  # the last thing pressed was a key, and not a button
        self._run = KeyRun()
        if sys.platform == "darwin" and isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._watch_typing)

    def _watch_typing(self, _: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit):  # macOS's menus ask it directly, and not its window
            focused.installEventFilter(self)

    def watch(self, window: QWidget) -> None:
        """Watch a native window, where a key is seen once, whichever widget it is bound for."""
        if handle := window.windowHandle():
            handle.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (kind := event.type()) in (_OVERRIDE, QEvent.Type.MouseButtonPress):
            self.is_in_use = kind == _OVERRIDE
        if not isinstance(event, QKeyEvent) or kind not in (_PRESS, _OVERRIDE):
            return False
        if isinstance(watched, QLineEdit):  # there, Option with a letter types, as in "ñ"
            if kind == _OVERRIDE and event.modifiers() == Qt.KeyboardModifier.AltModifier:
                event.accept()
            return False
        focused = QApplication.focusWidget()
        is_typing = isinstance(focused, QLineEdit) and not event.modifiers() & COMMAND
        if focused and not is_typing and (latin := _in_latin(event)):
            if kind == _PRESS:
                self._run.note_play()
                QCoreApplication.sendEvent(focused, latin)
            event.accept()
            return True
        if not is_plain(event):
            return False
        if not (self.field and self.field.hasFocus()):
            self._run.note_play()
            return False
        if kind == _OVERRIDE:  # or a letter would be taken for a shortcut
            event.accept()
            return True
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        return self._run.takes(deliberate=shifted or event.key() == Qt.Key.Key_Escape)
