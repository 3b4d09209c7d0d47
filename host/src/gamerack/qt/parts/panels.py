"""What the window and the viewer both have below a board, and the cover that hides one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from gamerack.api import Suggestion
from gamerack.core.showing import Showing
from gamerack.core.wording import plain_lines
from gamerack.qt.speech import announce, as_note, set_words
from gamerack.qt.theme import icon_path
from gamerack.qt.widgets import Picture, Tool, button, label, named, native_name, row, tooltip

_WORKING = "Working\N{HORIZONTAL ELLIPSIS}"
_WORTH_SAYING_MS = 1000


class Stepper(QWidget):
    """Steps through the reasoning behind a message."""

    def __init__(self, previous: QAction, following: QAction) -> None:
        super().__init__()
        self._actions = previous, following
        self._why = button("Why?", following.trigger)
        self._why.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        key = native_name(following.shortcut())
        self._why.setToolTip(tooltip(f"Step through the reasoning ({key})"))
        self._place = label(style="muted")
        self._paging = (
            Tool(previous, icon_path("back")),
            self._place,
            Tool(following, icon_path("forward")),
        )
        layout = row(self._why, *self._paging)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.show_place(Showing())

    def show_place(self, showing: Showing) -> None:
        for action in self._actions:
            action.setEnabled(showing.step_count > 0)
        self.setVisible(showing.step_count > 0)
        if showing.step_count:
            self._why.setVisible(not showing.at)
            for part in self._paging:
                part.setVisible(showing.at > 0)
            self._place.setText(f"{showing.at}/{showing.step_count}")


class Suggestions(QWidget):
    """A button for each thing that the game suggests doing next."""

    def __init__(self, take: Callable[[Suggestion], None]) -> None:
        super().__init__()
        self._take = take
        self._shown: Sequence[Suggestion] = ()
        self._row = row()
        self._row.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._row)
        self.hide()

    def offer(self, suggestions: Sequence[Suggestion], style: str = "") -> None:
        if list(suggestions) == list(self._shown):
            return
        self._shown = suggestions
        for old in self.findChildren(QPushButton):
            self._row.removeWidget(old)
            old.hide()
            old.deleteLater()
        for suggestion in suggestions:
            made = button(suggestion.label, partial(self._take, suggestion))
            made.setObjectName(style)
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._row.addWidget(made)
        self.setVisible(bool(suggestions))


class MessageBar(QWidget):
    """A message, a sign of slow work, and the buttons that suit the moment."""

    _progressed = Signal(int)

    def __init__(self, cancel: Callable[[], None], lines: int) -> None:
        super().__init__()
        self._label = as_note(label(wrap=True))
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._label.setWordWrap(True)  # again, as the size policy forgot its height-for-width
        self._label.setMinimumHeight(self.fontMetrics().lineSpacing() * lines + 2)
        self._progress = named(QProgressBar(maximum=0, textVisible=False), "Working")
        self._progress.setFixedWidth(70)
        self._cancel = button("Cancel", cancel)
        self._working = label(_WORKING, "muted")
        self._row = row(self._working, self._progress, self._cancel)
        self._row.insertWidget(0, self._label, stretch=1)
        self._row.setContentsMargins(4, 0, 0, 0)
        self.setLayout(self._row)
        self._percent = 0
        self._worth_saying = QTimer(self, singleShot=True, interval=_WORTH_SAYING_MS)
        self._worth_saying.timeout.connect(lambda: announce(self, _WORKING))
        self._progressed.connect(self.show_progress)
        self.show_busy(False, False)

    @property
    def text(self) -> str:
        return self._label.text()

    def add(self, widget: QWidget) -> None:
        self._row.addWidget(widget)

    def say(self, text: str) -> None:
        before = self.text.removesuffix(".")
        set_words(self._label, plain_lines(text))
        grew = before and self.text.startswith(before) and len(self.text) > len(before) + 1
        # What stays at the front of the message has been heard already.
        announce(self._label, self.text[len(before) :].lstrip(". \n") if grew else self.text)

    def note_progress(self, share: float) -> None:
        """From any thread."""
        if int(100 * share) != self._percent:
            self._percent = int(100 * share)
            with suppress(RuntimeError):  # its window has gone
                self._progressed.emit(self._percent)

    def show_progress(self, percent: int) -> None:
        self._progress.setRange(0, 100)
        self._progress.setValue(percent)
        self._working.setText(f"{_WORKING} {percent}%")

    def show_busy(self, busy: bool, cancellable: bool) -> None:
        # Storing alone is not worth speaking over the result of the game.
        if cancellable and self._cancel.isHidden():
            self._worth_saying.start()
        elif not cancellable:
            self._worth_saying.stop()
        if not busy and self._progress.maximum():
            self._progress.setRange(0, 0)
            self._working.setText(_WORKING)
        self._working.setVisible(busy)
        self._progress.setVisible(busy)
        self._cancel.setVisible(cancellable)


class PauseCover(QFrame):
    def __init__(self, carry_on: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("card")
        go = button("Carry on", carry_on, primary=True)
        go.setAutoDefault(True)  # so that Enter presses it too
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addStretch()
        for part in (Picture(icon_path("pause"), 56), label("Paused", scale=1.8), go):
            layout.addWidget(part, alignment=Qt.AlignmentFlag.AlignHCenter)
        layout.addStretch()
        self.setFocusProxy(go)
