"""What a screen reader is told: each thing once, and nothing that has gone stale."""

import sys
from functools import cache
from typing import Any

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QApplication, QLabel, QWidget
from shiboken6 import isValid

from gamerack.core.wording import plain_lines

_GATHER_MS = 40  # a move's narration, its message and its verdict then make one utterance
# Orca reads a widget as the focus reaches it, and would repeat what is set before it has.
_ARRIVAL_MS = 1000
_HEARD_MS = 600
_ROLE = "spokenRole"
_PAUSE = " \N{EM DASH} "  # between messages, as not all of them end with a stop
_BUS_SECONDS = 0.2


@cache
def _focus_age() -> QElapsedTimer:
    """Return the timer of how long the focus has been where it is."""
    age, app = QElapsedTimer(), QApplication.instance()
    assert isinstance(app, QApplication)
    app.focusChanged.connect(lambda *_: age.start())
    age.start()
    return age


class _Voice(QObject):
    """Gathers one window's announcements, and has them spoken together.

    Where announcements go unheard, the words are the focused widget's description instead, for just
    long enough to be spoken.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._waiting: list[str] = []
        self._lent: tuple[QWidget, str] | None = None  # with its own description
        self._gather = QTimer(self, singleShot=True)
        self._gather.timeout.connect(self._speak)
        self._heard = QTimer(self, singleShot=True, interval=_HEARD_MS)
        self._heard.timeout.connect(self._forget)

    def say(self, text: str) -> None:
        if not any(text in earlier for earlier in self._waiting):
            self._waiting.append(text)
        if not self._gather.isActive():
            self._gather.start(_GATHER_MS)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self._lent:
            (widget, own), self._lent = self._lent, None
            widget.removeEventFilter(self)
            QTimer.singleShot(0, widget, lambda: widget.setAccessibleDescription(own))
        return False

    def _speak(self) -> None:
        if sys.platform == "linux" and (wait := _ARRIVAL_MS - _focus_age().elapsed()) > 0:
            self._gather.start(wait)
            return
        texts, self._waiting = self._waiting, []
        if self._window.isVisible():  # else it has closed, and this is stale
            self._deliver(_PAUSE.join(texts))

    def _deliver(self, text: str) -> None:
        focused = QApplication.focusWidget()
        if focused is None or _hears_announcements():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._window, text))
            return
        if not self._lent or self._lent[0] is not focused:
            self._lent = focused, focused.accessibleDescription()
            focused.installEventFilter(self)
        if focused.accessibleDescription() == text:  # the same words again would be no change
            focused.setAccessibleDescription("")
        focused.setAccessibleDescription(text)
        self._heard.start()

    def _forget(self) -> None:
        if self._lent and isValid(self._lent[0]):
            self._lent[0].setAccessibleDescription("")


def _hears_announcements() -> bool:
    """Return whether the screen reader has asked for announcements. Orca 48 does; 43 does not."""
    if sys.platform != "linux" or not QAccessible.isActive():
        return True
    return listens_for("announcement")


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader speak some text."""
    for line in filter(None, plain_lines(text).splitlines()):
        window = widget.window()
        voices = (one for one in window.children() if isinstance(one, _Voice))
        (next(voices, None) or _Voice(window)).say(line)


def as_board(widget: QWidget) -> None:
    """Give a board a role whose name is always read, as that name is the cell under the cursor.

    VoiceOver passes over Client, Orca 48 over a group's name, and Orca 43 over a cell's new name.
    """
    if not (widget.inherits("QAbstractButton") or widget.inherits("QAbstractItemView")):
        give_role(widget, QAccessible.Role.Paragraph)


def set_words(note: QLabel, text: str) -> None:
    """Show words that are announced, as a note, which Orca does not read again with a dialog."""
    give_role(note, QAccessible.Role.Note)  # first, as a name would fix the role that it has
    note.setText(plain_lines(text))
    note.setAccessibleName(note.text())


def pass_over_labels(area: QWidget) -> None:
    """Keep Orca from reading out every label in an area, as it comes to the page around it."""
    give_role(area, QAccessible.Role.Splitter)


def give_role(widget: QWidget, role: QAccessible.Role) -> None:
    widget.setProperty(_ROLE, role.value)
    _install()


@cache
def _install() -> None:
    QAccessible.installFactory(_interface)
    _focus_age()


def _interface(_: str, thing: QObject) -> QAccessibleInterface | None:
    if (role := thing.property(_ROLE)) is None:
        return None
    assert isinstance(thing, QWidget)
    return QAccessibleWidget(thing, QAccessible.Role(role))


def listens_for(event: str) -> bool:
    """Return whether some program has subscribed to the event. False if there is no bus."""
    try:
        bus = _call("SESSION", "org.a11y.Bus", "/org/a11y/bus", "GetAddress")
        registry = "org.a11y.atspi.Registry", "/org/a11y/atspi/registry"
        events = _call(bus, *registry, "GetRegisteredEvents")
    except Exception:  # jeepney has no one class for a bus that is missing, slow or refusing
        return False
    return any(event in name.lower().split(":") for _, name in events)


def _call(bus: str, service: str, path: str, method: str) -> Any:
    from jeepney import DBusAddress, new_method_call
    from jeepney.io.blocking import open_dbus_connection
    from jeepney.wrappers import unwrap_msg

    with open_dbus_connection(bus, auth_timeout=_BUS_SECONDS) as connection:
        message = new_method_call(DBusAddress(path, service, service), method)
        return unwrap_msg(connection.send_and_get_reply(message, timeout=_BUS_SECONDS))[0]
