"""The core's worker, woken by Qt's event loop."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer

from gamerack.core.worker import CANCELLABLE, Worker

_SIGN_AFTER_MS = 25  # quicker work would only make the busy sign flicker
_AFTER_PAINTING = -2  # Qt posts its repaints with a priority of -1


class WorkerLink(QObject):
    """Owns a worker. `show_busy` hears when work has gone on for a while, and when it is done."""

    def __init__(
        self,
        parent: QObject,
        failed: Callable[[Exception], None],
        show_busy: Callable[[bool, bool], None],
    ) -> None:
        """`show_busy` also hears whether the work can be cancelled."""
        super().__init__(parent)
        self.worker = Worker(self._wake, failed, self._follow)
        self._show_busy = show_busy
        self._shown = False
        self._delay = QTimer(self, singleShot=True, interval=_SIGN_AFTER_MS)
        self._delay.timeout.connect(self._show_sign)

    def _wake(self) -> None:
        with suppress(RuntimeError):  # the window has gone
            QCoreApplication.postEvent(self, QEvent(QEvent.Type.User), _AFTER_PAINTING)

    def customEvent(self, event: QEvent) -> None:
        self.worker.advance()

    def _follow(self) -> None:
        if not self.worker.busy:
            self._delay.stop()
            if self._shown:
                self._shown = False
                self._show_busy(False, False)
        elif self._shown:
            self._show_sign()
        elif not self._delay.isActive():
            self._delay.start()

    def _show_sign(self) -> None:
        self._shown = True
        self._show_busy(True, self.worker.busy_with(*CANCELLABLE))
