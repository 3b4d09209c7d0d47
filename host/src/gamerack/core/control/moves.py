"""Play the player's requests in order, with the game's own timed steps between them.

An opponent's move is played as a timed step.
"""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from gamerack.api import Refused, Step
from gamerack.core.control.front_end import Change, Messages
from gamerack.core.run.run import Run
from gamerack.core.wording import suggestion_text
from gamerack.core.worker import Alarm, Group, Task, Worker
from gamerack.language import tr

_HOW_TO_GO_ON = tr("The game is over. Type 2 for a new one.")


class Moves:
    """The queue of requests. A click is a line of one request, and a line is drawn when it is done.

    `settle` is called after each drawing, with whether a move was made. `report` hears of errors.
    """

    def __init__(
        self,
        run: Run,
        messages: Messages,
        worker: Worker,
        settle: Callable[[bool], None],
        report: Callable[[Exception], None],
    ) -> None:
        self._run, self._messages, self._worker = run, messages, worker
        self._settle, self._report = settle, report
        self._alarm = Alarm(worker.scheduler)
        self._lines: deque[deque[str]] = deque()  # those that are not yet begun
        self._line: deque[str] = deque()
        self._is_stepping = False
        self._may_step = True  # not after a step that did nothing, or it would repeat for ever
        self._moved = False  # since the last drawing
        self._said: list[str] = []  # likewise

    def play(self, requests: Sequence[str]) -> None:
        """Queue a line of requests. A timed step that is waiting is played first, at once."""
        self._run.refuse_if_paused()
        if self._worker.busy_with(Group.ACTION):
            self._worker.cancel(Group.ACTION)
        self._lines.append(deque(requests))
        self._may_step = True
        self.go_on()

    def load(self, make: Callable[[], Task[None]], then: Callable[[], None]) -> None:
        """Change to a game that takes a while to rebuild."""

        def failed(error: Exception) -> None:
            self._report(error)
            self.cancel()

        self.interrupt()
        self._worker.submit(Group.MOVE, make, lambda _: then(), failed)

    def interrupt(self) -> None:
        """Drop all that is being worked out for the game, which has changed."""
        self._drop_requests()
        self._alarm.stop()
        self._is_stepping, self._may_step = False, True
        self._worker.cancel(Group.MOVE, Group.ACTION)

    def cancel(self) -> None:
        """Drop the player's own requests. A timed step is the game's, so it is still played."""
        self._drop_requests()
        if not self._is_stepping:
            self._worker.cancel(Group.MOVE)
        if self._moved:
            self._show()
        self.go_on()

    def go_on(self) -> None:
        """Start the next timed step or request, unless one is being worked out."""
        if self._worker.busy_with(Group.MOVE):
            return
        play = self._run.play
        if play.step_due and self._may_step:
            if self._lines:
                self._take_step()
            elif not self._alarm.is_set:
                self._alarm.set(play.status.next_ms, self._take_step)
        elif self._line or self._lines:
            self._line = self._line or self._lines.popleft()
            if self._line and play.status.over and self._is_narrated_in_text:
                ways = play.status.suggestions if play.practice else ()
                over = tr("This try is over.") if ways else _HOW_TO_GO_ON
                is_news = not self._moved  # or this line has ended it, and that is said next
                self._said += [over, *map(suggestion_text, ways)] * is_news
                self._line.clear()
            if self._line:
                self._submit(self._line.popleft())
            else:
                self._show()
                self.go_on()

    @property
    def _is_narrated_in_text(self) -> bool:
        return self._run.spoken and self._run.game.console.narrate is not None

    def _take_step(self) -> None:
        self._alarm.stop()
        self._is_stepping = True
        self._submit(self._run.play.step_due)

    def _submit(self, request: str) -> None:
        make = partial(self._run.move, request, self._messages.explanation.overlay)
        played = partial(self._played, request, self._run.play.state, self._run.play.status.over)
        self._worker.submit(Group.MOVE, make, played, self._failed)

    def _pencilled(self, marked: Step) -> None:
        self._said += [marked.spoken] if self._is_narrated_in_text else []
        if not self._line:
            self._said.append(marked.text)
            self._show(marked.spoken)
        self.go_on()

    def _played(self, request: str, before: Any, was_over: bool, moved: bool | Step) -> None:
        if isinstance(moved, Step):
            self._pencilled(moved)
            return
        run, was_step, self._is_stepping = self._run, self._is_stepping, False
        if moved or not self._messages.explanation.steps:  # a stray click must not cost a hint
            self._messages.dismiss()
        self._moved, self._may_step = self._moved or moved, moved
        narration = "" if was_over or (was_step and not moved) else self._narration(before, request)
        if self._is_narrated_in_text:
            self._said.append(narration)
        if moved if was_step else (not self._line or run.play.step_due):
            self._show(narration)
        self.go_on()

    def _narration(self, before: Any, request: str) -> str:
        run, game = self._run, self._run.game
        narrate = game.console.narrate if run.spoken or not run.traits.is_terminal else None
        return narrate(before, request, run.play.state) if narrate else ""

    def _failed(self, error: Exception) -> None:
        """Report a move that failed. What came after it was asked for on the strength of it."""
        run, was_step, self._is_stepping = self._run, self._is_stepping, False
        self._may_step = False
        self._lines.clear()
        self._worker.cancel(Group.ACTION)
        # A line that the game has parsed was well formed, so it goes on, and is drawn.
        goes_on = run.game.console.parse and isinstance(error, Refused) and not was_step
        if goes_on and self._line and not getattr(error, "offers", ()):
            self._said.append(str(error))
            self.go_on()
            return
        self._line.clear()
        if goes_on or self._moved:
            self._show(error=error)
        else:
            self._report(error)

    def _show(self, narration: str = "", error: Exception | None = None) -> None:
        moved, said, self._moved, self._said = self._moved, self._said, False, []
        is_an_opening = moved and not self._run.play.moved  # the opponent's, which ends no message
        self._messages.show(Change.MOVE if moved else Change.NO_MOVE, narration, is_an_opening)
        self._messages.add(*said)
        if error:
            self._report(error)
        self._messages.tell_status(again=moved and self._run.play.status.of_the_move)
        self._settle(moved)

    def _drop_requests(self) -> None:
        self._lines.clear()
        self._line.clear()
