"""The one window: its size, which only the player or a larger level changes, and its closing."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QDialog, QLayout, QRadioButton, QScrollArea, QWidget

from gamerack.core.run.run import Run
from gamerack.core.run.settings import AUTO_PAUSE
from gamerack.qt.places.panel import PANEL_WIDTH, USUAL_WINDOW
from gamerack.qt.widgets import column, fit_to_screen, room_on_screen
from gamerack.storage.folder import Folder
from gamerack.storage.json_files import keep_window_size, window_size

_SMALLEST = QSize(520, 380)
_HOPELESS = 1.25
_AWAY_MS = 50  # between two of our windows, there is a moment with neither active
_HIDDEN_MS = 150


class Window(QWidget):
    """Holds one screen at a time: a game's, or the picker. `folder` is that of any game."""

    def __init__(self, folder: Folder) -> None:
        super().__init__()
        self._folder, self._layout = folder, column()
        self._content: QWidget | None = None
        self.setLayout(self._layout)
        self.setMinimumSize(_SMALLEST)  # so that nothing in it can make it grow
        if kept := window_size(folder, sides=PANEL_WIDTH):
            self.resize(QSize(*kept[:2]).boundedTo(self.screen().availableGeometry().size()))
            if kept[2]:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        else:
            fit_to_screen(self, USUAL_WINDOW)
        self._kept = self.size(), self.isMaximized()

    def hold(self, content: QWidget) -> None:
        old, self._content = self._content, content
        if old:
            old.close()
            old.deleteLater()
        self._layout.addWidget(content)
        content.setFocus()

    def grow(self, by: QSize) -> None:
        """Make room for a board, as far as the screen allows, unless it is far too large to fit."""
        wanted, room = self.size() + by, room_on_screen(self)
        if wanted.boundedTo(room * _HOPELESS) != wanted:
            return
        size = wanted.boundedTo(room).expandedTo(self.size())
        if size != self.size() and not (self.isMaximized() or self.isFullScreen()):
            self.resize(size)
            screen, outline = self.screen().availableGeometry(), self.frameGeometry()
            if self.isVisible() and not screen.contains(outline):
                outline.moveCenter(screen.center())
                self.move(outline.topLeft())

    def focusNextPrevChild(self, onward: bool) -> bool:
        """Have Tab go in the order of the layout. Qt's is the order in which things were made."""
        stops = list(_in_order(self))[:: 1 if onward else -1]
        if (now := self.focusWidget()) not in stops:
            return super().focusNextPrevChild(onward)
        reason = Qt.FocusReason.TabFocusReason if onward else Qt.FocusReason.BacktabFocusReason
        stops[(stops.index(now) + 1) % len(stops)].setFocus(reason)
        return True

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._content:
            self._content.close()
        size = self._kept[0] if self.normalGeometry().isEmpty() else self.normalGeometry().size()
        if (now := (size, self.isMaximized())) != self._kept:
            self._kept = now
            keep_window_size(self._folder, size.width(), size.height(), self.isMaximized())
        super().closeEvent(event)


def _in_order(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    """Give the widgets in view that Tab stops at."""
    if isinstance(part, QLayout):
        # Not by itemAt: PySide keeps each item that it gives, even after Qt has deleted it.
        owner = part.parentWidget()
        inside = [*part.children(), *(owner.children() if owner else ())]
        places = {part.indexOf(one): one for one in inside if isinstance(one, QWidget | QLayout)}
        for at in sorted(places.keys() - {-1}):
            yield from _in_order(places[at])
    elif part and part.isVisible() and part.isEnabled():
        is_unchosen = isinstance(part, QRadioButton) and not part.isChecked()
        if part.focusPolicy() & Qt.FocusPolicy.TabFocus and not (part.focusProxy() or is_unchosen):
            yield part
        yield from _in_order(part.widget() if isinstance(part, QScrollArea) else part.layout())


class AutoPause(QObject):
    """Pauses a game whose window is minimised, or, if the player wishes, left for another."""

    def __init__(self, screen: QWidget, run: Run, pause: Callable[[], None]) -> None:
        super().__init__(screen)
        self._window, self._run, self._pause = screen, run, pause

    def watch(self, window: QWidget) -> None:
        """Start watching. Wayland never says that a window is minimised, only that it is hidden."""
        self._window = window
        self._window.installEventFilter(self)
        if QApplication.platformName().startswith("wayland"):
            self._window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        match event.type():
            case QEvent.Type.WindowStateChange:
                self._pause_if(self._window.isMinimized())
            case QEvent.Type.ActivationChange if self._run.settings.is_on(AUTO_PAUSE):
                QTimer.singleShot(_AWAY_MS, self, self._pause_if_away)
            case QEvent.Type.Expose:
                QTimer.singleShot(_HIDDEN_MS, self, self._pause_if_hidden)
        return False

    def _pause_if_away(self) -> None:
        """Pause, unless the player is in one of the window's dialogs, or is picking a file."""
        own = [self._window, *self._window.findChildren(QDialog)]
        picking = any(one.inherits("QFileDialog") and one.isVisible() for one in own)
        self._pause_if(QApplication.activeWindow() not in own and not picking)

    def _pause_if_hidden(self) -> None:
        self._pause_if(not self._window.windowHandle().isExposed())

    def _pause_if(self, absent: bool) -> None:
        if absent and self._run.play.is_under_way and not self._run.play.is_hidden:
            self._pause()
