"""A scheduler with real worker threads, whose calls and delays happen when the test says."""

from collections import deque
from queue import Empty, SimpleQueue

from gamerack.core.worker import _DRAWING_MS


class Threads:
    uses_threads = True

    def __init__(self):
        self.is_busy = lambda: False
        self.delayed = deque()
        self._calls = SimpleQueue()

    def soon(self, call):
        self._calls.put(call)

    def later(self, ms, call):
        (self.soon if ms == _DRAWING_MS else self.delayed.append)(call)

    def catch_up(self):
        """Make the calls that are waiting now, and wait for no work."""
        while not self._calls.empty():
            self._calls.get()()

    def run(self, delays=True):
        """Wait for all work to finish; with `delays`, let those pass too."""
        while self.is_busy() or not self._calls.empty() or (delays and self.delayed):
            if self.is_busy() or not self._calls.empty():
                try:
                    self._calls.get(timeout=30)()
                except Empty:
                    raise AssertionError("the work never finished") from None
            else:
                self.delayed.popleft()()
