"""A run as the full-screen terminal drives it: its worker, its message and its open sheet."""

from asyncio import AbstractEventLoop, TimerHandle
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from gamerack.api import Action, Offer, Refused, Reply, Suggestion
from gamerack.core.levels import level_text
from gamerack.core.records.endings import Ending, naming
from gamerack.core.run import Run, Watched
from gamerack.core.tasks import Background, Task
from gamerack.core.troubles import trouble
from gamerack.core.worker import CANCELLABLE, Group, Worker
from gamerack.tui.sheets import Entry, Menu, Pager, Prompt, Sheet

Answer = TypeVar("Answer")
_MOST_LINES = 3  # a longer reply gets a page of its own
_MOST_CHARACTERS = 300


class Session(Background):
    def __init__(self, run: Run, loop: AbstractEventLoop, redraw: Callable[[], None]) -> None:
        self.run, self._loop, self._redraw = run, loop, redraw
        self.worker = Worker(self._wake, self.report, redraw)
        self.sheet: Sheet | None = None
        self.said = ""
        self.remarks: list[str] = []  # on a game that is over, for as long as it is
        self.percent: int | None = None
        self._step: TimerHandle | None = None
        self._level = ""
        self._level_of: object = None  # the game and the choices that it names
        run.background, run.in_console, run.full_screen = self, True, True

    @property
    def level(self) -> str:
        """Naming it deals a trial game, which is too much for every frame."""
        run = self.run
        if run.game.levels and self._level_of != (run.play, run.choices.chosen):
            self._level, self._level_of = level_text(run), (run.play, run.choices.chosen)
        return self._level

    def store(self, task: Task[None]) -> None:
        self.worker.submit(Group.STORE, lambda: task, lambda _: self._tell_endings())

    def interrupt(self) -> None:
        self.worker.cancel(Group.MOVE, Group.ACTION)

    def close(self) -> None:
        if self.worker.busy:
            self.run.results.hurry()
        self.worker.close()
        self.run.background = Background()

    def report(self, error: BaseException) -> None:
        told = trouble(error, self.run.plugin, self.run.folder)
        self.said = told.message
        if told.offers:
            entries = [Entry(one.label, partial(self._take_offer, one)) for one in told.offers]
            self.sheet = Menu(told.message, entries)

    def note_progress(self, share: float) -> None:
        """From any thread."""
        if int(100 * share) != self.percent:
            self.percent = int(100 * share)
            self._redraw()

    def look_up(self, task: Task[Answer], then: Callable[[Answer], object]) -> None:
        self.percent = None
        self.worker.submit(Group.LOOKUP, lambda: task, then)

    def page(self, text: Callable[[], str]) -> None:
        self.look_up(Task(lambda _: text()), lambda found: setattr(self, "sheet", Pager(found)))

    def play(self, request: str) -> None:
        if self.run.step_due:
            self._take_step()
        self.worker.submit(Group.MOVE, partial(self.run.move, request), self._changed)

    def change(self, change: Callable[[], object]) -> None:
        change()
        self._changed()

    def load(self, make: Callable[[], Task[None]]) -> None:
        self.interrupt()
        self.worker.submit(Group.MOVE, make, self._changed)

    def cancel(self) -> None:
        busy = self.worker.busy_with(*CANCELLABLE)
        self.worker.cancel(*CANCELLABLE)
        if not busy:
            self.run.lens = None
            self.run.dismiss()
        self.said = "Cancelled." * busy

    def activate(self, action: Action[Any]) -> None:
        """An action's key. Again, it switches that action off, or shows its next step."""
        run = self.run
        if run.lens is action:
            self.cancel()
        elif run.showing.word == action.word and run.showing.step_count:
            run.showing = run.showing.turned(1)
        elif run.would_cost_the_record(action):
            go_on = Entry("Go ahead", partial(self.perform, action))
            warning = f"{action.warning} This game would count as assisted."
            self.sheet = Menu(warning, [Entry("Cancel", lambda: None), go_on])
        else:
            self.perform(action)

    def take(self, suggestion: Suggestion, about: Watched | None = None) -> None:
        action = next(one for one in self.run.game.actions if one.word == suggestion.word)
        self.perform(action, suggestion.argument, about)

    def perform(
        self, action: Action[Any], argument: str = "", about: Watched | None = None
    ) -> None:
        def show(reply: Reply) -> None:
            text = "\n".join(filter(None, [reply.detail, reply.message]))
            self.run.lens = action if action.stays else self.run.lens
            self.said = ""
            if reply.setup is not None or reply.move is not None:
                self._changed()
            if reply.detail or text.count("\n") >= _MOST_LINES or len(text) > _MOST_CHARACTERS:
                self.run.dismiss()
                self.sheet = Pager(text)

        self.percent = None
        make = partial(self.run.action, action, argument, self.note_progress, about)
        self.worker.submit(Group.ACTION, make, show)

    def _wake(self) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self.worker.advance)

    def _changed(self, _: object = None) -> None:
        run = self.run
        self.said, self.remarks = "", self.remarks if run.play.status.over else []
        if self._step:
            self._step.cancel()
        if run.step_due:
            self._step = self._loop.call_later(run.play.status.next_ms / 1000, self._take_step)
        if task := run.verdict():
            self.worker.submit(Group.ACTION, lambda: task, lambda _: None)
        elif run.lens and not run.play.paused and not self.worker.busy_with(Group.MOVE):
            self.worker.submit(Group.ACTION, partial(run.look_again, run.lens), lambda _: None)

    def _take_step(self) -> None:
        self.worker.submit(Group.MOVE, self.run.step, self._changed)

    def _take_offer(self, offer: Offer) -> None:
        first_move = self.run.take_offer(offer)
        self.worker.submit(Group.MOVE, lambda: first_move, self._changed)

    def _tell_endings(self) -> None:
        self.remarks += self.run.take_remarks()
        for ending in self.run.take_endings():
            figures = "   ".join(
                f"{one.label}: {one.text}" for one in ending.in_full(self.run.game.ranking)
            )
            best = "A personal best!" * ending.is_personal_best
            self.remarks += [figures, " ".join(filter(None, [ending.remark, best, ending.records]))]
            if ending.offered_name is not None:
                self._ask_name(ending)

    def _ask_name(self, ending: Ending) -> None:
        def save(name: str) -> None:
            try:
                task = naming(self.run.results, ending, name)
            except Refused as error:
                self.said = str(error)
                self._ask_name(ending)
                return
            self.worker.submit(
                Group.STORE, lambda: task, lambda kept: setattr(self, "said", f"Saved as {kept}.")
            )

        question = (
            f"{ending.achievement(self.run.game.ranking, True)} Your name [{ending.offered_name}]?"
        )
        self.sheet = Prompt(question, save, guarded=True)
