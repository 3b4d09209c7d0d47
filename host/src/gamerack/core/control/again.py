"""Start the next game without ceremony, but never by a click that was meant for the last one."""

from collections.abc import Callable

from gamerack.core.run.run import Run
from gamerack.core.run.settings import QUICK_RESTART
from gamerack.core.tasks import Alarm, Scheduler
from gamerack.game.clock import Clock

_STRAY_MS = 500  # after the end, or after another stray click
_RESTART_MS = 400  # long enough to see what happened


class Again:
    def __init__(self, run: Run, scheduler: Scheduler, new_game: Callable[[], None]) -> None:
        self._run, self._new_game, self._alarm = run, new_game, Alarm(scheduler)
        self._calm: Clock | None = None  # how long the game has been over and left alone

    def follow(self) -> None:
        """Catch up after a change, and restart a false start if the player wants that."""
        play = self._run.play
        if not play.status.over:
            self.stop()
        elif self._calm is None:
            self._wait_for_calm()
            if play.is_a_false_start and self._run.settings.is_on(QUICK_RESTART):
                self._alarm.set(_RESTART_MS, self._new_game)

    def ask(self) -> None:
        """Take a key or a click on a finished board as asking for a new game."""
        if self._calm and self._calm.ms >= _STRAY_MS and not self._run.play.practice:
            self._new_game()
        elif self._calm:
            self._wait_for_calm()

    def stop(self) -> None:
        self._calm = None
        self._alarm.stop()

    def _wait_for_calm(self) -> None:
        self._calm = Clock(0)
        self._calm.start()
