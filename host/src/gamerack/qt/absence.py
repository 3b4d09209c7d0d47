"""Pause a game whose window is minimised, or, if the player wishes, left for another."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from gamerack.core.run.run import Run
from gamerack.core.run.settings import AUTO_PAUSE

_AWAY_MS = 50  # between two of our windows, there is a moment with neither active
_HIDDEN_MS = 150


class Absence(QObject):
    def __init__(self, window: QWidget, run: Run, pause: Callable[[], None]) -> None:
        super().__init__(window)
        self._window, self._run, self._pause = window, run, pause

    def watch(self) -> None:
        """Start watching. Wayland never says that a window is minimised, only that it is hidden."""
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
        if absent and self._run.play.is_under_way:
            self._pause()
