"""Slow work as tasks, run on other threads so that a window never waits. It knows no toolkit."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from threading import Event, Thread
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from gamerack.game.play import never

Check = Callable[[], None]
Progress = Callable[[float], None]
Answer = TypeVar("Answer")

# Nearly every move is worked out by then, and shows in the same frame as its click.
_PATIENCE_SECONDS = 0.004
_DRAWING_MS = 12


class Task(NamedTuple, Generic[Answer]):
    """Slow work in two halves, so that the first can run on another thread and be cancelled.

    `work` holds only inputs that cannot change, and changes no game. `accept` takes its result on
    the front end's thread, and has all the effects. A cancelled task is never accepted.
    """

    work: Callable[[Check], Any]
    accept: Callable[[Any], Answer] = lambda result: result

    def now(self) -> Answer:
        return self.accept(self.work(never))


class Scheduler(Protocol):
    """A front end's event loop, as the controller uses it."""

    uses_threads: bool

    def soon(self, call: Callable[[], object]) -> None:
        """Make the call on the loop's thread. Any thread may ask."""

    def later(self, ms: int, call: Callable[[], object]) -> None:
        """Make the call after a delay."""


class ImmediateScheduler:
    """The scheduler of the console and the tests: work is done at once; calls wait for `run`."""

    uses_threads = False

    def __init__(self, wait: Callable[[int], object] = lambda ms: None) -> None:
        self._wait = wait
        self._calls: deque[Callable[[], object]] = deque()

    def soon(self, call: Callable[[], object]) -> None:
        self._calls.append(call)

    def later(self, ms: int, call: Callable[[], object]) -> None:
        self._calls += [partial(self._wait, ms), call]

    def run(self) -> None:
        """Make the calls that are waiting, and those that they lead to."""
        while self._calls:
            self._calls.popleft()()


class Alarm:
    """One delayed call, which can be stopped or replaced."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._call: Callable[[], object] | None = None

    @property
    def is_set(self) -> bool:
        return self._call is not None

    def set(self, ms: int, call: Callable[[], object]) -> None:
        def ring() -> None:
            if self._call is ring:
                self._call = None
                call()

        self._call = ring
        self._scheduler.later(ms, ring)

    def stop(self) -> None:
        self._call = None


class Group(Enum):
    """A kind of task. Each kind is cancelled by itself."""

    MOVE = auto()  # a move, or loading a game; it goes ahead of an action that is waiting
    ACTION = auto()
    STORE = auto()  # never cancelled
    LOOKUP = auto()  # reads for a page, after all that was to be stored before it
    GLANCE = auto()  # likewise, for a counter
    REPLAY = auto()  # loads a game for the viewer, or reviews it
    REMINDER = auto()  # finds what is due, at launch
    STUDY = auto()  # works out advice, behind a page that is already in use


CANCELLABLE = (Group.MOVE, Group.ACTION, Group.LOOKUP, Group.REPLAY)  # by the player
_LANES = (
    (Group.MOVE, Group.ACTION),
    (Group.STORE, Group.LOOKUP, Group.GLANCE),
    (Group.REPLAY, Group.REMINDER),
    (Group.STUDY,),
)


class _Cancelled(BaseException):
    """Stops cancelled work. It is not an Exception, so a game's own handlers let it through."""


@dataclass(eq=False)
class _Job:
    group: Group
    make: Callable[[], Task[Any]]
    then: Callable[[Any], object]
    failed: Callable[[Exception], None]
    task: Task[Any] | None = None
    finished: Event = field(default_factory=Event)
    cancelled: bool = False
    is_held: bool = False
    result: Any = None
    error: BaseException | None = None

    def check(self) -> None:
        if self.cancelled:
            raise _Cancelled

    def attempt(self, task: Task[Any], wake: Callable[[], None] = lambda: None) -> None:
        try:
            self.result = task.work(self.check)
        except (Exception, _Cancelled) as error:
            self.error = error
        finally:
            self.finished.set()
        wake()


class Worker:
    """Runs tasks, in order within each lane. Use it from the scheduler's thread.

    `failed` hears of errors, and `changed` of each change in `busy` or `percent`.
    """

    def __init__(
        self, scheduler: Scheduler, failed: Callable[[Exception], None], changed: Callable[[], None]
    ) -> None:
        self.scheduler, self.failed, self._changed = scheduler, failed, changed
        self.percent: int | None = None
        self._lanes = [deque[_Job]() for _ in _LANES]  # the first job of each is running
        self._lane_of = {one: self._lanes[at] for at, lane in enumerate(_LANES) for one in lane}
        self._advancing = False

    @property
    def busy(self) -> bool:
        return any(self._lanes)

    @property
    def is_waited_for(self) -> bool:
        """Whether it is busy with anything but a study, which keeps nobody waiting."""
        return any(job.group is not Group.STUDY for lane in self._lanes for job in lane)

    def busy_with(self, *groups: Group) -> bool:
        return any(job.group in groups for lane in self._lanes for job in lane)

    def submit(
        self,
        group: Group,
        make: Callable[[], Task[Answer]],
        then: Callable[[Answer], object] = lambda _: None,
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        """Queue a task, which `make` builds from things as they are when its turn comes.

        It replaces any other of its group, unless it is to store something.
        """
        job, lane = _Job(group, make, then, failed or self.failed), self._lane_of[group]
        if self._advancing and self.scheduler.uses_threads and group is not Group.MOVE:
            # A busy thread would hold up each step of drawing the result that led to this work.
            job.is_held = True
            self.scheduler.later(_DRAWING_MS, partial(self._release, job))
        if group is Group.STORE:
            lane.append(job)
            if not self.scheduler.uses_threads:  # so a result is stored before it is printed
                job.task = self._start(job)  # if Ctrl-C cuts it short, closing starts it again
            self._wake()  # not at once, so that the move that ended the game is shown first
            return
        self._drop(group)
        running = sum(one.task is not None for one in lane)
        lane.insert(running if group is Group.MOVE else len(lane), job)
        self._advance([lane])

    def run(
        self,
        group: Group,
        work: Callable[[Check], Answer],
        then: Callable[[Answer], object] = lambda _: None,
    ) -> None:
        """Queue some work that needs nothing more from the game in progress."""
        self.submit(group, lambda: Task(work), then)

    def note_progress(self, share: float) -> None:
        """Note how much of a task is done. The task's own thread calls this."""
        if int(100 * share) != self.percent:
            self.percent = int(100 * share)
            if self.scheduler.uses_threads:
                self._wake()
            else:
                self._changed()

    def cancel(self, *groups: Group) -> None:
        for group in groups:
            self._drop(group)
        self._wake()  # not at once, as the caller may be in the middle of a change
        self._changed()

    def close(self) -> None:
        """Finish storing, and drop the rest."""
        for group in (*CANCELLABLE, Group.GLANCE, Group.STUDY):
            self._drop(group)
        storing = self._lane_of[Group.STORE]
        while storing:
            self._step(storing, patience=None)

    def _release(self, job: _Job) -> None:
        job.is_held = False
        self._advance(self._lanes)

    def _wake(self) -> None:
        self.scheduler.soon(lambda: self._advance(self._lanes))

    def _advance(self, lanes: list[deque[_Job]]) -> None:
        if self._advancing:  # a task that is being accepted has asked for more
            self._wake()
            return
        self._advancing = True
        try:
            while any(self._step(lane, _PATIENCE_SECONDS) for lane in lanes if lane):
                pass
        finally:
            self._advancing = False
        self._changed()

    def _start(self, job: _Job) -> Task[Any]:
        task = job.make()
        if self.scheduler.uses_threads:
            # Unlike an executor's, this thread cannot keep the program alive.
            Thread(target=job.attempt, args=(task, self._wake), daemon=True).start()
        else:
            job.attempt(task)
        return task

    def _step(self, lane: deque[_Job], patience: float | None) -> bool:
        """Start the lane's first job if it is new, and accept it if it is done."""
        if (job := lane[0]).is_held and patience is not None:
            return False
        try:
            if job.task is None:
                job.task = self._start(job)
                job.finished.wait(patience if lane is self._lane_of[Group.MOVE] else 0)
            if not job.finished.wait(None if patience is None else 0):
                return False
            lane.popleft()
            if self.percent is not None:
                self.percent = None
                self._changed()
            if job.error:
                raise job.error
            job.then(job.task.accept(job.result))
        except Exception as error:
            if job in lane:
                lane.remove(job)
            job.failed(error)
        return True

    def _drop(self, group: Group) -> None:
        lane = self._lane_of[group]
        for job in [job for job in lane if job.group is group]:
            job.cancelled = True
            lane.remove(job)
            self.percent = None if job.task else self.percent
