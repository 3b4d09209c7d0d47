"""The end of a game: storing it, telling how it went, asking for a name, and the next game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gamerack.api import Outcome, Question, Ranking, Refused, printable
from gamerack.core.control.front_end import Change, Messages, Prompt
from gamerack.core.records.results import Ending
from gamerack.core.run.run import Run
from gamerack.core.run.settings import FIGURES, QUICK_RESTART
from gamerack.core.wording import facts_text, figure_items, player_name, result_text
from gamerack.core.worker import Alarm, Check, Group, Scheduler, Task, Worker
from gamerack.game.clock import Clock
from gamerack.game.play import Play
from gamerack.language import number, plural, tr
from gamerack.storage.tables import HALL_SIZE, MAX_NAME_LENGTH

_STRAY_MS = 500  # after the end, or after another stray click
_RESTART_MS = 400  # long enough to see what happened


class Endings:
    """Follows the games of one run to their ends."""

    def __init__(self, run: Run, messages: Messages, worker: Worker) -> None:
        self._run, self._messages, self._worker = run, messages, worker
        self.finished: list[Ending] = []  # in this run
        self.best_score: int | None = None  # in the hall of the game in progress
        self._current: Ending | None = None
        self._debriefed: Play | None = None
        self._moves_when_stored = 0

    @property
    def current(self) -> Ending | None:
        """The ending of the game in progress, once it is over and stored."""
        return self._current if self._current and self._is_current(self._current) else None

    def follow(self) -> None:
        """Catch up after a change. A practice game that has just ended is debriefed, once."""
        play, debrief = self._run.play, self._run.game.rules.debrief
        if not (self.current or play.practice):  # a finished game may wait while that is played
            self._current = None
        if debrief and play.practice and play.status.over and play is not self._debriefed:
            self._debriefed, replay, context = play, play.replay(), self._run.context()

            def tell(remark: str) -> None:
                if play is self._run.play:
                    self._messages.remark(remark)

            self.store(Task(lambda check: debrief(replay, context(check)), tell))

    def read_best_score(self) -> None:
        """Look up the best score, if the game shows one as it is played."""
        run, hall = self._run, self._run.hall

        def show(score: int) -> None:
            self.best_score = score
            self._messages.front.draw(Change.WORDS)

        if run.game.ranking is Ranking.SCORE and not run.traits.scrolls:
            self.best_score = self.best_score or 0
            self._worker.run(Group.GLANCE, lambda _: run.results.best_score(hall), show)

    def _is_current(self, ending: Ending) -> bool:
        play = self._run.play
        return play.status.over and ending.result.game == play.record.header.id

    def store(self, task: Task[None]) -> None:
        def off_the_clock(check: Check) -> object:
            with self._run.play.clock.held():  # a console waits, and that is not the player's time
                return task.work(check)

        self._moves_when_stored = self._run.moves_made
        work = task.work if self._worker.scheduler.uses_threads else off_the_clock
        self._worker.run(Group.STORE, work, task.accept)

    def tell(self, ending: Ending) -> None:
        run, messages = self._run, self._messages
        self._current = ending if self._is_current(ending) else self._current
        # As in the statistics, a game counts once: one that was left gives way to its real end.
        game = ending.result.game
        results = (one.result for one in self.finished)
        first = next((one.result for one in results if one.game == game and one.settled), None)
        if first is None:
            others = [one for one in self.finished if one.result.game != game]
            self.finished[:] = [*others, ending._replace(result=ending.result._replace(record=""))]
        run.note_results(ending.rank[1])
        messages.front.draw(Change.WORDS)
        self.read_best_score()
        if run.moves_made != self._moves_when_stored:  # storing was slow, and play has gone on
            return
        wants_figures = (run.traits.scrolls and not run.spoken) or run.settings.is_on(FIGURES)
        if run.traits.scrolls and wants_figures:
            extras = [] if ending.result.result == Outcome.WON else ending.extras
            messages.add(facts_text(figure_items(ending.figures, decimals=2)))
            messages.add(*(facts_text([one]) for one in extras))
        messages.remark(self._standing(ending))
        if self.current is ending and ending.result.assisted and not run.play.assisted_by:
            # Another run's help is looked for only at the end, so nothing has said it yet.
            messages.remark(tr("This game counts as assisted, as its board was shown elsewhere."))
        was_saved = (first, ending.result.result) == (Outcome.LOST, Outcome.WON)
        if was_saved and not run.traits.scrolls:
            messages.remark(
                tr("Well played after that undo. Progress will still list this game as lost.")
            )
        if wants_figures:
            messages.remark(ending.records)
        if ending.offered_name is not None:
            messages.front.ask(self._name_prompt(ending, ending.offered_name))

    def _standing(self, ending: Ending) -> str:
        """Say where a result ranks; in the console, also what it had to beat to make the hall."""
        ranking, last = self._run.game.ranking, ending.placing and ending.placing.to_beat
        place, count = ending.rank
        told = []
        if ending.is_personal_best and self._run.traits.scrolls:
            told.append(tr("A personal best!"))
        elif ending.is_personal_best and ending.old_best:  # a first result has beaten nothing
            # Translators: {result} is a time, a score, or like "12 moves in 0:30.5".
            told.append(tr("A personal best! The old one was {result}.", result=ending.old_best))
        if place > 1:
            told.append(
                plural(
                    "It ranks {place} of your {count} result at this level.",
                    "It ranks {place} of your {count} results at this level.",
                    count,
                    place=number(place),
                )
            )
        if not last or (told and not self._run.traits.scrolls):
            return "".join(told)
        # Translators: {result} and {last} are times, scores, or like "12 moves in 0:30.5".
        missed = tr(
            "{result} misses the top {size}: you had to beat {last}.",
            result=result_text(ranking, ending.result),
            size=HALL_SIZE,
            last=result_text(ranking, last),
        )
        return "\n".join([missed, *told])

    def _name_prompt(self, ending: Ending, offered: str) -> Prompt:
        game, result = self._run.game, ending.result
        mine = result_text(game.ranking, result, exact=not self._run.traits.scrolls)
        if result.assisted:
            # Translators: {result} is a time, a score, or like "12 moves in 0:30.5".
            placed = tr("{result} makes the assisted top five.", result=mine)
        else:
            # Translators: {result} is a time, a score, or like "12 moves in 0:30.5".
            placed = tr("{result} makes the top five.", result=mine)
        return Prompt(
            tr("Hall of fame"),
            Question(text=tr("Your name"), value=player_name(offered)),
            partial(self._rename, ending, offered),
            # Translators: a button: store the player's name.
            button=tr("Save"),
            text=placed,
            unexpected=True,
        )

    def _rename(self, ending: Ending, offered: str, typed: str) -> None:
        """Put a hall entry, which is stored already, under the name that was typed."""
        name = " ".join(printable(typed.replace(" ", "\t")).split())  # or Chinese might lose one
        name = offered if name == player_name(offered) else name  # which may be a translation
        if len(name) > MAX_NAME_LENGTH:
            raise Refused(
                plural(
                    "A name has at most {count} character.",
                    "A name has at most {count} characters.",
                    MAX_NAME_LENGTH,
                )
            )

        def rename(_: Check) -> str:
            with suppress(Refused):
                if name:
                    self._run.results.rename(ending.result.game, ending.result.ending, name)
                    return name
            return offered

        def tell(kept: str) -> None:
            if self.current is ending:  # or else the player has gone on
                self._messages.add(tr("Saved as {player}.", player=player_name(kept)))

        self._worker.run(Group.STORE, rename, tell)


class Rematch:
    """Starts the next game at once, but never by a click that was meant for the last one."""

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

    def is_meant(self) -> bool:
        """Take a key or a click on a finished board, and say whether it asks for the next."""
        if self._calm and self._calm.ms < _STRAY_MS:
            self._wait_for_calm()
            return False
        return self._calm is not None

    def stop(self) -> None:
        self._calm = None
        self._alarm.stop()

    def _wait_for_calm(self) -> None:
        self._calm = Clock(0)
        self._calm.start()
