"""The controller: a front end passes it all input, and draws what it says."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from gamerack.api import Counter, Offer, Outcome, Refused, Scene, Sheet, Suggestion
from gamerack.core.commands import Callback, Do
from gamerack.core.control import lines
from gamerack.core.control.actions import Actions, Watched
from gamerack.core.control.again import Again
from gamerack.core.control.choosing import Choosing
from gamerack.core.control.endings import Endings
from gamerack.core.control.explanation import Explanation
from gamerack.core.control.front_end import Change, FrontEnd, Prompt
from gamerack.core.control.messages import Messages
from gamerack.core.control.moves import Moves
from gamerack.core.errors import error_text, output_has_failed
from gamerack.core.run import playing, scenes, switching
from gamerack.core.run.run import Medium, Options, Run
from gamerack.core.run.settings import SIDE_PANEL
from gamerack.core.tasks import Scheduler, Task
from gamerack.core.worker import CANCELLABLE, Group, Worker
from gamerack.game.play import Play
from gamerack.game.record import Kind
from gamerack.language import tr

if TYPE_CHECKING:
    from gamerack.core.control.browsing import Browsing

# Translators: "pause" is typed, so it stays in English.
PAUSED_IN_CONSOLE = tr("Paused. Type pause to carry on.")
_SAVED_GAME = {
    Medium.WINDOW: tr("You have a saved game."),
    # Translators: R is a key.
    Medium.FULL_SCREEN: tr("You have a saved game: R goes back to it."),
    # Translators: "resume" is typed, so it stays in English.
    Medium.CONSOLE: tr("You have a saved game: type resume to go back to it."),
}


class Controller:
    """Drives one run. No input raises an error: the player is told of it instead."""

    def __init__(self, run: Run, front: FrontEnd, scheduler: Scheduler) -> None:
        self.run, self._front = run, front
        self.faulted = self._closed = False
        self.messages = Messages(run, front)
        self.worker = Worker(scheduler, self.report, self._follow_work)
        self.endings = Endings(run, self.messages, self.worker)
        self.moves = Moves(run, self.messages, self.worker, self._settle, self.report)
        self.actions = Actions(run, self.messages, self.worker, self._changed)
        self.choosing = Choosing(run, self.messages, self.actions, self._changed)
        self._again = Again(run, scheduler, partial(self.do, Do.NEW))
        self._shown = run.play

    @cached_property
    def browsing(self) -> "Browsing":
        from gamerack.core.control.browsing import Browsing  # with all of the host's pages

        return Browsing(self.run, self.messages, self.worker, self.endings.finished)

    def start(self, options: Options = ()) -> None:
        """Run the command line's actions, and greet. If one refuses, raise, and write nothing."""
        run = self.run
        replies = [self.actions.task(action, argument).now() for action, argument in options]
        run.welcome = None if options else run.welcome  # they know what they came for
        self._shown = run.play
        run.open()
        self._follow_work()
        usage = " ".join([run.game.console.usage, tr("Type ? for help.")])
        self.messages.front.draw(Change.OTHER)
        self.messages.add(usage if run.medium is Medium.CONSOLE else "")
        self.messages.tell_status(again=True)
        self.messages.add(*(reply.message for reply in replies))
        self.messages.add(_SAVED_GAME[run.medium] if run.keeper.offered else "")
        self.endings.read_best_score()
        self._settle(state_changed=True)
        if not (options or run.welcome):
            self.actions.look_for_a_reminder()

    def close(self) -> None:
        """Finish storing, and keep the game in progress for another run."""
        if self._closed:
            return
        self._closed, self.messages.front = True, FrontEnd()  # nobody is left to ask
        self.moves.interrupt()
        self.actions.close()
        self._again.stop()
        if self.worker.busy and self.worker.scheduler.uses_threads:
            self.run.results.hurry()
        self.run.keeper.close(self.run.play)
        self.worker.close()

    # Input

    def attempt(self, call: Callable[..., object], *arguments: object) -> None:
        """Make a call for the player, and tell them of any refusal or fault."""
        try:
            call(*arguments)
        except Exception as error:
            self.report(error)
        self._tell_notices()

    def play(self, request: str) -> None:
        self.attempt(self.moves.play, [request])

    def play_again(self) -> None:
        """Start a new game after one has ended, unless this is a stray key or click."""
        self._again.ask()

    def type_line(self, line: str) -> None:
        self.attempt(self._do_line, line)

    def do(self, command: Do, *arguments: str) -> None:
        self.attempt(self.handlers()[command], *arguments)

    def follow(self, suggestion: Suggestion, about: Watched | None = None) -> None:
        """Do what a button or a suggestion stands for. `about` is the game in the viewer."""
        if isinstance(suggestion, Callback):
            self.attempt(suggestion.call)
        elif question := suggestion.question:

            def answer(typed: str) -> None:
                answered = replace(suggestion, argument=typed or question.value, question=None)
                self.follow(answered, about)

            self.messages.front.ask(Prompt(suggestion.label, question, answer))
        elif suggestion.word not in self.actions.by_word:  # it is one of the host's commands
            self.type_line(f"{suggestion.word} {suggestion.argument}".strip())
        else:
            perform, word = partial(self.actions.perform, about=about), suggestion.word
            self.attempt(lambda: perform(self.actions.by_word[word], suggestion.argument))

    def play_on(self, source: Play, move_count: int) -> None:
        self._load(partial(switching.play_on, self.run, source, move_count))

    def cancel(self) -> bool:
        """Stop slow work, or else clear what is drawn over the board. False if there is neither."""
        explanation, left_on = self.messages.explanation, self.actions.left_on
        if self.worker.busy_with(*CANCELLABLE):
            self.worker.cancel(Group.ACTION, Group.LOOKUP, Group.REPLAY)
            self.moves.cancel()
            self.messages.say("" if self.worker.busy_with(Group.MOVE) else tr("Cancelled."))
        elif left_on and left_on.word == explanation.word:
            self.actions.switch_off()
        elif explanation.overlay is not None or explanation.step_count:
            self.messages.dismiss()
            self.messages.show(Change.WORDS)
            self.actions.follow_up(state_changed=False)
        else:
            return False
        return True

    def report(self, error: BaseException) -> None:
        """Tell the player of a refusal, with its ways out, or of a fault."""
        run = self.run
        if run.medium is Medium.CONSOLE and output_has_failed(error):
            raise error
        text = error_text(error, run.plugin, run.folder)
        if not isinstance(error, Refused):
            self.faulted = True
            self.messages.warn(text)
            return
        self.messages.refuse(text)
        ways = [Callback(label=one.label, call=partial(self._take, one)) for one in error.offers]
        if ways:
            self.messages.offer(tr("What now?"), text, ways, tr("Cancel"))

    def handlers(self) -> dict[Do, Callable[..., object]]:
        """Return what carries out each command that this front end has."""
        run, browsing = self.run, self.browsing
        return {
            Do.NEW: partial(self._change, Change.NEW, switching.new_game),
            Do.RESTART: partial(self._change, Change.RESTART, switching.restart),
            Do.LEVEL: self.choosing.type_level,
            Do.RESUME: self._resume_by_number,
            Do.SAVED_GAMES: partial(browsing.saved_games, self._resume),
            Do.PAUSE: partial(self._change, Change.PAUSE, playing.pause_or_carry_on),
            Do.UNDO: partial(self._undo_or_redo, Kind.UNDO),
            Do.REDO: partial(self._undo_or_redo, Kind.REDO),
            Do.STATUS: lambda: self.messages.say(scenes.counters_sentence(run)),
            Do.HALL: browsing.hall,
            Do.CLEAR_HALLS: partial(browsing.clear_halls, True),
            Do.RESTORE_HALLS: partial(browsing.clear_halls, False),
            Do.STATISTICS: browsing.statistics,
            Do.BESTS: browsing.bests,
            Do.SESSION: lambda: self.messages.front.open_page(browsing.session_sheet()),
            Do.REVIEW: browsing.review,
            Do.NEXT_STEP: partial(self.messages.turn, 1),
            Do.PREVIOUS_STEP: partial(self.messages.turn, -1),
            Do.RECENT_GAMES: browsing.recent_games,
            Do.OPEN_REPLAY: browsing.choose_replay,
            Do.SET: self.choosing.type_setting,
            Do.HELP: browsing.help,
            Do.CANCEL: self.cancel,
            **self._front.own_commands(),
        }

    # What there is to draw

    def scene(self, **fields: Any) -> Scene[Any]:
        """Make the scene of the game in progress. `fields` say how the front end will draw it."""
        overlay = self.messages.explanation.overlay
        return scenes.scene(
            self.run, self.run.play.state, overlay=overlay, time_ms=self.run.play.clock.ms, **fields
        )

    def own_sheet(self) -> Sheet | None:
        """Return the sheet that the game itself stands beside the board, if any."""
        beside = self.run.game.beside
        return beside(self.scene()) if beside and not self.run.play.paused else None

    def beside(self) -> Sheet | None:
        """Return the sheet that stands beside the board: the game's own, or else the side panel."""
        run = self.run
        wants_panel = run.settings.is_on(SIDE_PANEL) and run.medium is not Medium.CONSOLE
        return self.own_sheet() or (self.browsing.session_sheet() if wants_panel else None)

    def counters(self) -> list[Counter]:
        """List the counters for a screen. A lesson, which is never timed, has only the game's."""
        shown = scenes.counters(self.run, self.endings.best_score)
        return shown[1:-1] if self.is_untimed else shown

    @property
    def is_guided(self) -> bool:
        """Whether this is practice that the game leads from a sheet, such as a lesson."""
        return self.run.play.practice and self.own_sheet() is not None

    @property
    def is_untimed(self) -> bool:
        return self.run.play.status.started is False and self.is_guided

    def suggestions(self) -> list[Suggestion]:
        """List what the game suggests doing next."""
        return [*filter(None, [self.run.welcome]), *self.run.play.status.suggestions]

    def next_commands(self) -> list[Do]:
        """List the host's commands that suit the moment, such as Review at the end of a game."""
        play, status = self.run.play, self.run.play.status
        not_won = status.over and status.outcome is not Outcome.WON
        may_resume = self.run.keeper.offered and (play.practice or not play.moved)
        wanted = [Do.RESUME] if may_resume else []
        if self.is_guided:  # its sheet has the buttons
            return wanted
        wanted += [Do.RESTART] if not_won else []
        if status.over and not (play.practice and (not_won or status.suggestions)):
            wanted += [Do.UNDO, Do.REVIEW] if not_won else [Do.REVIEW]
        return wanted

    # Changes

    def _do_line(self, line: str) -> None:
        run = self.run
        if run.medium is Medium.CONSOLE:  # what was drawn over the board has scrolled away
            self.messages.dismiss()
        match lines.parse_line(run, line):
            case lines.TypedCommand(phrase, arguments):
                self.handlers()[phrase.do](*arguments)
            case lines.TypedAction(action, argument):
                self.actions.type(action, argument)
            case None if not line:
                self.show_again()
            case None if run.play.paused and run.medium is Medium.CONSOLE:
                raise Refused(PAUSED_IN_CONSOLE)
            case None:
                self.moves.play(lines.requests_in(run, line))

    def show_again(self, told: str = "") -> None:
        """Draw the game as it is, with a sentence."""
        self.messages.show(Change.OTHER)
        if not self.run.play.paused:
            self.messages.add(told)
            self.messages.tell_status(again=True)

    def _change(self, change: Change, make: Callable[[Run], None]) -> None:
        make(self.run)
        self._changed(change, state_changed=change is not Change.PAUSE)

    def _undo_or_redo(self, kind: Kind) -> None:
        before, changes = self.run.play.state, self.run.game.console.changes
        playing.undo_or_redo(self.run, kind)
        # Translators: a move was taken back.
        heard = [tr("Undone.") if kind is Kind.UNDO else tr("Redone.")]
        heard += [changes(before, self.run.play.state)] if changes else []
        self._changed(Change.OTHER, heard=" ".join(filter(None, heard)))

    def _resume_by_number(self, number: str = "") -> None:
        # Translators: "resume" and "resume list" are typed, so they stay in English.
        refusal = tr("Type resume, resume list, or resume and a number from that list.")
        self._resume(lines.typed_number(number, refusal))

    def _resume(self, which: int | str | None) -> None:
        self._load(partial(switching.resume, self.run, which))

    def _load(self, make: Callable[[], Task[None]]) -> None:
        self.moves.load(make, partial(self._changed, Change.RESUME))

    def _take(self, offer: Offer) -> None:
        self._change(Change.NEW, partial(switching.new_game, setup=offer.setup))
        if offer.request:
            self.moves.play([offer.request])

    def _changed(
        self,
        change: Change,
        told: str | Explanation = "",
        state_changed: bool = True,
        heard: str = "",
    ) -> None:
        """Show a change that was not a move. Whatever was being worked out before it is stale."""
        messages, play = self.messages, self.run.play
        self.moves.interrupt()
        self.messages.front.withdraw_questions()
        if play is not self._shown:
            self._shown, self.actions.left_on = play, None  # or it would assist the new game
            self.endings.read_best_score()
        self.endings.follow()
        messages.explanation = told if isinstance(told, Explanation) else Explanation()
        messages.show(change)
        if not play.paused:
            self.messages.front.announce(heard)
            messages.explain(told) if isinstance(told, Explanation) else messages.add(told)
            messages.tell_status(again=self.run.medium is Medium.CONSOLE or state_changed)
        self._settle(state_changed)

    def _settle(self, state_changed: bool) -> None:
        """Start what follows a drawing: a timed step, a verdict, or a practice game's debrief."""
        self.endings.follow()
        self._again.follow()
        self.actions.follow_up(state_changed)
        self.moves.go_on()

    def _follow_work(self) -> None:
        self.messages.front.show_work()
        self._tell_notices()

    def _tell_notices(self) -> None:
        for notice in self.run.folder.take_notices():
            self.messages.warn(notice)
