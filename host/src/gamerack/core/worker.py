"""Runs tasks on other threads, so that a window never waits. It knows no toolkit."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, TypeVar

from gamerack.core.tasks import Task

Answer = TypeVar("Answer")

# Nearly every move is worked out by then, and shows in the same frame as its click.
_PATIENCE_SECONDS = 0.004


class Group(Enum):
    """Groups are cancelled apart. Within a lane, tasks run in order."""

    MOVE = auto()  # later requests wait for it
    ACTION = auto()  # the next request replaces it
    STORE = auto()  # never cancelled
    LOOKUP = auto()  # reads what was stored before it; the next lookup replaces it
    GLANCE = auto()  # likewise, but for the window's own counters
    VIEWER = auto()  # the next of its kind replaces it


CANCELLABLE = (Group.MOVE, Group.ACTION, Group.LOOKUP, Group.VIEWER)  # by the player
_LANES = ((Group.MOVE, Group.ACTION), (Group.STORE, Group.LOOKUP, Group.GLANCE), (Group.VIEWER,))
_REPLACED_BY = {
    Group.MOVE: Group.ACTION,
    Group.ACTION: Group.ACTION,
    Group.LOOKUP: Group.LOOKUP,
    Group.GLANCE: Group.GLANCE,
    Group.VIEWER: Group.VIEWER,
}


class _Cancelled(BaseException):
    """Not an Exception, so that a game's own handlers let it through."""


class _Job:
    def __init__(self, group: Group, make: Callable[[], Task[Any]], then: Callable[[Any], object]):
        self.group, self.make, self.then = group, make, then
        self.task: Task[Any] | None = None
        self.finished = Event()
        self.cancelled = False
        self.result: Any = None
        self.error: Exception | None = None

    def check(self) -> None:
        if self.cancelled:
            raise _Cancelled

    def attempt(self) -> None:
        try:
            self.check()
            self.result = self.task and self.task.work(self.check)
        except _Cancelled:
            pass
        except Exception as error:
            self.error = error
        self.finished.set()


class _Lane:
    """A queue of jobs, of which the first is running, and the thread that runs it."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.jobs: deque[_Job] = deque()
        self._wake = wake
        self._handover: SimpleQueue[_Job | None] | None = None

    def start(self, job: _Job) -> None:
        if self._handover is None:
            self._handover = SimpleQueue()
            Thread(target=self._serve, args=(self._handover,), daemon=True).start()
        self._handover.put(job)

    def let_the_thread_go(self) -> None:
        """It ends after its job. Work that never checks for cancelling then holds nothing up."""
        if self._handover:
            self._handover.put(None)
            self._handover = None

    def _serve(self, handover: "SimpleQueue[_Job | None]") -> None:
        while job := handover.get():
            job.attempt()
            if not job.cancelled:
                self._wake()
            del job  # or an idle thread would keep the last result alive


class Worker:
    """Use it from one thread. `wake` is called from any, and must have that one call `advance`."""

    def __init__(
        self,
        wake: Callable[[], None],
        failed: Callable[[Exception], None],
        changed: Callable[[], None],
    ) -> None:
        self._wake, self._failed, self._changed = wake, failed, changed
        self._lanes = [_Lane(wake) for _ in _LANES]
        self._lane_of = {one: self._lanes[at] for at, lane in enumerate(_LANES) for one in lane}
        self._advancing = False

    @property
    def busy(self) -> bool:
        return any(lane.jobs for lane in self._lanes)

    def busy_with(self, *groups: Group) -> bool:
        return any(job.group in groups for lane in self._lanes for job in lane.jobs)

    def submit(
        self, group: Group, make: Callable[[], Task[Answer]], then: Callable[[Answer], object]
    ) -> None:
        """When its turn comes, `make` the task from things as they are then, and do it."""
        if group in _REPLACED_BY:
            self._drop(_REPLACED_BY[group])
        self._lane_of[group].jobs.append(_Job(group, make, then))
        if group is Group.STORE:  # the move that ended the game is shown first
            self._wake()
        else:
            self._advance([self._lane_of[group]])

    def cancel(self, *groups: Group) -> None:
        for group in groups:
            self._drop(group)
        self._wake()  # not at once, as the caller may be in the middle of a change
        self._changed()

    def close(self) -> None:
        """Finish storing, and drop the rest."""
        for group in (*CANCELLABLE, Group.GLANCE):
            self._drop(group)
        storing = self._lane_of[Group.STORE]
        while storing.jobs:
            self._step(storing, patience=None)
        for lane in self._lanes:
            lane.let_the_thread_go()

    def advance(self) -> None:
        self._advance(self._lanes)

    def _advance(self, lanes: list[_Lane]) -> None:
        if self._advancing:  # a task that is being accepted has asked for more
            self._wake()
            return
        self._advancing = True
        try:
            while any(self._step(lane, self._patience(lane)) for lane in lanes if lane.jobs):
                pass
        finally:
            self._advancing = False
        self._changed()

    def _patience(self, lane: _Lane) -> float:
        return _PATIENCE_SECONDS if lane is self._lane_of[Group.MOVE] else 0

    def _step(self, lane: _Lane, patience: float | None) -> bool:
        """Start the lane's first job if it is new, and accept it if it is done."""
        job = lane.jobs[0]
        try:
            if job.task is None:
                job.task = job.make()
                lane.start(job)
                job.finished.wait(patience)
            if not job.finished.wait(None if patience is None else 0):
                return False
            lane.jobs.popleft()
            if job.error:
                raise job.error
            job.then(job.task.accept(job.result))
        except Exception as error:
            if job in lane.jobs:
                lane.jobs.remove(job)
            if job.group is Group.MOVE:  # what follows was asked for on the strength of it
                self._drop(Group.MOVE)
                self._drop(Group.ACTION)
            self._failed(error)
        return True

    def _drop(self, group: Group) -> None:
        lane = self._lane_of[group]
        for job in [job for job in lane.jobs if job.group is group]:
            job.cancelled = True
            lane.jobs.remove(job)
            if job.task and not job.finished.is_set():
                lane.let_the_thread_go()
