"""The one thread that runs a game's slow work, so that the window never freezes."""

from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from gamerack.core.run import Check

# Nearly all work is done by then, and its result shows in the same frame as the click.
_PATIENCE_SECONDS = 0.03


class _Cancelled(BaseException):
    """Not an Exception, so that a game's own handlers let it through."""


class _Job:
    def __init__(self, work: Callable[[Check], Any], then: Callable[[Any], None], firm: bool):
        self.work, self.then, self.firm = work, then, firm
        self.finished = Event()
        self.cancelled = False
        self.result: Any = None
        self.error: Exception | None = None

    def check(self) -> None:
        if self.cancelled:
            raise _Cancelled


class Worker(QObject):
    busy_changed = Signal(bool)
    failed = Signal(object)
    _job_finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: deque[_Job] = deque()
        self._current: _Job | None = None
        self._handover: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread: Thread | None = None
        self.busy = False
        self._job_finished.connect(self._advance, Qt.ConnectionType.QueuedConnection)

    def submit(
        self, work: Callable[[Check], Any], then: Callable[[Any], None], firm: bool = False
    ) -> None:
        """Run `work`, and pass its result to `then` on the window's thread.

        Later jobs wait for a `firm` one, such as a move, and cancel any other.
        """
        self._drop(firm_too=False)
        self._waiting.append(_Job(work, then, firm))
        self._advance()

    def cancel(self, firm_too: bool = True) -> None:
        self._drop(firm_too)
        self._advance()

    def stop(self) -> None:
        self.cancel()
        if self._thread:
            self._handover.put(None)
            self._thread = None

    def _drop(self, firm_too: bool) -> None:
        self._waiting = deque(job for job in self._waiting if job.firm and not firm_too)
        if self._current and (firm_too or not self._current.firm):
            self._current.cancelled = True
            self._current = None

    def _advance(self) -> None:
        while self._current or self._waiting:
            if self._current is None:
                self._current = self._waiting.popleft()
                self._hand_over(self._current)
                self._current.finished.wait(_PATIENCE_SECONDS)
            job = self._current
            if not job.finished.is_set():
                break
            self._current = None
            try:
                if job.error:
                    raise job.error
                job.then(job.result)
            except Exception as error:
                self._waiting.clear()  # they were asked for on the strength of this one
                self.failed.emit(error)
        if self.busy != (self._current is not None):
            self.busy = not self.busy
            self.busy_changed.emit(self.busy)
            if self._current and self._current.finished.is_set():
                self._advance()  # it ended just before the thread could see `busy`

    def _hand_over(self, job: _Job) -> None:
        if self._thread is None:
            self._thread = Thread(target=self._serve, name="gamerack-worker", daemon=True)
            self._thread.start()
        self._handover.put(job)

    def _serve(self) -> None:
        while job := self._handover.get():
            try:
                job.check()
                job.result = job.work(job.check)
            except _Cancelled:
                continue
            except Exception as error:
                job.error = error
            job.finished.set()
            if self.busy and not job.cancelled:
                self._job_finished.emit()
