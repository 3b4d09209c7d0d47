"""Slow work, split so that a window can do it on another thread and still change its mind."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from gamerack.game.play import never

Check = Callable[[], None]
Progress = Callable[[float], None]
Answer = TypeVar("Answer")


def no_progress(share: float) -> None:
    """For work that nobody is watching."""


def _as_it_is(result: Any) -> Any:
    return result


class Task(NamedTuple, Generic[Answer]):
    """`work` holds only inputs that cannot change, and changes no game. `accept` has the effects.

    A task is made, and accepted, on the front end's thread. A cancelled one is never accepted.
    """

    work: Callable[[Check], Any]
    accept: Callable[[Any], Answer] = _as_it_is

    def now(self) -> Answer:
        return self.accept(self.work(never))


class Background:
    """What a run asks of its front end. The console needs no more than this: it waits."""

    def store(self, task: Task[None]) -> None:
        """Do the tasks in their order, and never drop one."""
        task.now()

    def interrupt(self) -> None:
        """The game has changed, so whatever is being worked out for it is stale."""
