"""The controller: a front end passes it all input, and draws what it says."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamerack import api
from gamerack.core import commands
from gamerack.core.commands import HOW_TO_RESUME, Builtin, Callback, typed_number
from gamerack.core.control.actions import Actions, Watched
from gamerack.core.control.chooser import Chooser
from gamerack.core.control.endings import Endings, Rematch
from gamerack.core.control.front_end import Change, Explanation, FrontEnd, Messages, Prompt
from gamerack.core.control.moves import Moves
from gamerack.core.control.places import PLAY, Page, Places
from gamerack.core.errors import error_text, output_has_failed
from gamerack.core.records.results import Ending
from gamerack.core.run.run import Launch, Options, Run
from gamerack.core.run.settings import FOLD, SIDE_PANEL
from gamerack.core.wording import hall_label
from gamerack.core.worker import CANCELLABLE, Group, Scheduler, Task, Worker
from gamerack.game.play import Play
from gamerack.game.record import Kind
from gamerack.language import tr

if TYPE_CHECKING:
    from gamerack.core.control.browser import Browser

_WORTH_FINDING_MS = 30_000


class Controller:
    """Drives one run. No input raises an error: the player is told of it instead."""

    def __init__(self, launch: Launch, front: FrontEnd, scheduler: Scheduler) -> None:
        self._front = front
        self.fault: BaseException | None = None  # the latest one in the game
        self._closed = False
        self.worker = Worker(scheduler, self.report, self._follow_work)
        self.run = run = Run(
            launch,
            front.traits,
            store=lambda task: self._endings.store(task),
            tell=lambda ending: self._endings.tell(ending),
        )
        self._messages = Messages(run, front)
        self._endings: Endings = Endings(run, self._messages, self.worker)
        self._moves = Moves(run, self._messages, self.worker, self._settle, self.report)
        self.places = Places(run, self._messages, self._moved)
        self._actions = Actions(
            run, self._messages, self.worker, self.places, self._changed, self.follow
        )
        self._chooser = Chooser(run, self._messages, self._actions, self._started)
        self._rematch = Rematch(run, scheduler, partial(self.do, Builtin.NEW))
        self._shown, self.tick = run.play, run.tick
        # These raise Refused, for the dialog or the menu that made the choice to tell.
        self.activate, self.choose = self._actions.activate, self._chooser.apply
        self.choose_level, self.level_menu = self._chooser.choose_level, self._chooser.level_menu
        self.section_menu = self._chooser.section_menu

    @cached_property
    def _browser(self) -> "Browser":
        from gamerack.core.control.browser import Browser  # with all of the host's pages

        return Browser(self.run, self._messages, self.worker, self.places, self._endings.finished)

    def start(self, options: Options = ()) -> None:
        """Run the command line's actions, and greet. If one refuses, raise, and write nothing."""
        run = self.run
        replies = [self._actions.task(action, argument).now() for action, argument in options]
        run.welcome = None if options else run.welcome  # they know what they came for
        self._shown = run.play
        self.places.follow(is_a_restart=True)
        run.open()
        self._follow_work()
        self._messages.front.draw(Change.OTHER)
        self._messages.add(commands.usage_line(run) if run.traits.scrolls else "")
        self._messages.tell_status(again=True)
        self._messages.add(*(reply.message for reply in replies))
        self._messages.add(run.traits.saved_game if run.archive.offered else "")
        self._endings.read_best_score()
        self._settle(state_changed=True)
        if not (options or run.welcome):
            self._actions.look_for_a_reminder()

    def close(self) -> None:
        """Finish storing, and keep the game in progress for another run."""
        if self._closed:
            return
        self._closed, self._messages.front = True, FrontEnd()  # nobody is left to ask
        self._moves.interrupt()
        self._actions.close()
        self._rematch.stop()
        self.run.results.database.hurried = self.worker.busy
        self.run.archive.close(self.run.play)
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
        self.attempt(self._moves.play, [request])

    def play_again(self) -> None:
        """Go on from a game that has ended, or through its proof, unless this is a stray key."""
        play, own = self.run.play, self.own_sheet() or api.Sheet(title="")
        ways_on = [*own.buttons, *play.status.suggestions, *self.verdict.suggestions]
        if self.explanation.at:  # the panel's one button is Next
            self.turn(1)
        elif not self._rematch.is_meant():
            return
        elif not play.practice:
            self.do(Builtin.NEW)
        elif ways_on:
            self.follow(ways_on[0])

    def type_line(self, line: str) -> None:
        self.attempt(self._do_line, line)

    def do(self, command: Builtin, *arguments: str) -> None:
        self.attempt(self.handlers()[command], *arguments)

    def follow(
        self, suggestion: api.Suggestion, about: Watched | None = None, by: str = ""
    ) -> None:
        """Do what a button or a suggestion stands for.

        `about` is the game in the viewer, and `by` the word of the action that is handing on.
        """
        line = f"{suggestion.word} {suggestion.argument}".strip()
        typed = commands.typed_command(commands.PHRASES, line)
        action = self._actions.by_word.get(suggestion.word)
        if isinstance(suggestion, Callback):
            self.attempt(suggestion.call)
        elif question := suggestion.question:

            def answer(typed: str) -> None:
                answered = replace(suggestion, argument=typed or question.value, question=None)
                self.follow(answered, about)

            self._messages.front.ask(Prompt(suggestion.label, question, answer))
        elif own := self._front.own_words().get(suggestion.word):
            self.attempt(own)
        elif typed and (suggestion.word == by or not action):
            self.do(typed.phrase.do, *typed.arguments)
        elif action:
            self.attempt(partial(self._actions.perform, action, suggestion.argument, about=about))
        else:
            self.type_line(line)

    def perform(self, word: str, argument: str, then: Callable[[api.Reply], object]) -> None:
        """Run a command, or else one of the game's actions, whose reply is passed to `then`."""
        if action := self._actions.by_word.get(word):
            self._actions.perform(action, argument, then, leave_on=action.stays)
        else:
            self.follow(api.Suggestion(label="", word=word, argument=argument))

    def visit(self, place: api.Place) -> None:
        """Go to a place on the rail: to the page of it that was open, or else to its first."""
        if place is PLAY:
            self.attempt(self.places.to_the_game)
        else:
            open_ = (one.page for one in self.places.stops if one.place is place and one.page)
            self.open(next(open_, self.places.pages(place)[0]))

    def open(self, page: Page) -> None:
        self.do(page) if isinstance(page, Builtin) else self.attempt(self._actions.perform, page)

    def back(self) -> None:
        """Go back to where the player came from. A page is read again after practice."""
        left, places = self.places.here, self.places
        self.attempt(places.back)
        if left and left.board and places.here and places.here.page:
            self.open(places.here.page)

    def way_back(self) -> api.Suggestion | None:
        """Offer the practice board that was left unfinished, at the place where it was begun."""
        places, run = self.places, self.run
        behind = next((one for one in places.stops if one.board and one is not places.here), None)
        left = behind or places.left
        if not (left and left.board and left.place is places.place) or left.board.status.over:
            return None
        title = hall_label(run.game, left.board.record.header.hall)
        come_back = partial(self._change, Change.RESUME, partial(run.come_back, left.board))
        call = places.to_the_board if behind else come_back
        # Translators: a button. {board} is such as "Lesson 2: Flags".
        return Callback(label=tr('Go back to "{board}"', board=title), call=call)

    def switch(self, section: api.Section, on: bool) -> None:
        """Set one of the host's switches, such as whether the figures are open."""
        self.attempt(self.run.settings.switch, section, on)
        self._messages.front.draw(Change.WORDS)

    def play_if_a_move(self, line: str) -> bool:
        """Play a line if the game has a use for it, and return whether it had."""
        if is_a_move := commands.is_a_move(self.run, line):
            self._moves.play(commands.requests_in(self.run, line))
        return is_a_move

    def watch_file(self, path: Path) -> None:
        self._browser.watch_file(path)

    def say(self, text: str, keep_others: bool = False) -> None:
        """Show a message from the game's widget, or from the front end."""
        (self._messages.add if keep_others else self._messages.say)(text)

    def play_on(self, source: Play, move_count: int) -> None:
        self._load(partial(self.run.play_on, source, move_count))

    def cancel(self) -> bool:
        """Stop slow work, clear what is drawn over the board, or go back. False if none applies."""
        explanation, left_on, here = self.explanation, self.left_on, self.places.here
        # A comment is a part of its board, and would come straight back.
        is_comment = self.run.play.status.commented and not (explanation.word or explanation.at)
        if self.worker.busy_with(*CANCELLABLE):
            self.worker.cancel(Group.ACTION, Group.LOOKUP, Group.REPLAY)
            self._moves.cancel()
            if here and here.page and not here.sheet:
                self.back()
            self._messages.say("" if self.worker.busy_with(Group.MOVE) else tr("Cancelled."))
        elif not self.places.is_at_the_board:
            self.back()
        elif left_on and left_on.word == explanation.word:
            self._actions.switch_off()
        elif (explanation.overlay is not None or explanation.step_count) and not is_comment:
            self._messages.dismiss()
            self._messages.show(Change.WORDS)
            self._actions.follow_up(state_changed=False)
        elif here:
            self.back()
        else:
            return False
        return True

    def turn(self, by: int) -> None:
        """Step through the reasoning in view; or if Esc has cleared that, through the verdict's."""
        if self._messages.explanation.is_empty:
            self._messages.explanation = self._messages.verdict
        self._messages.turn(by)

    def report(self, error: BaseException) -> None:
        """Tell the player of a refusal, with its ways out, or of a fault."""
        run = self.run
        if run.traits.scrolls and output_has_failed(error):
            raise error
        text = error_text(error, run.plugin, run.folder)
        if not isinstance(error, api.Refused):
            self.fault = error
            self._messages.warn(text)
            return
        self._messages.refuse(text)
        ways = [Callback(label=one.label, call=partial(self._take, one)) for one in error.offers]
        if ways:
            self._messages.offer(tr("What now?"), text, ways, tr("Cancel"))

    def handlers(self) -> dict[Builtin, Callable[..., object]]:
        """Return what carries out each command that this front end has."""
        run, browser = self.run, self._browser
        return {
            Builtin.NEW: partial(self._change, Change.NEW, run.new_game),
            Builtin.RESTART: self._restart,
            Builtin.LEVEL: self._chooser.type_level,
            Builtin.NAMED_LEVEL: self._chooser.type_level,
            Builtin.RESUME: lambda text="": self._resume(typed_number(text, HOW_TO_RESUME)),
            Builtin.SAVED_GAMES: partial(browser.saved_games, self._resume),
            Builtin.PAUSE: partial(self._change, Change.PAUSE, run.pause_or_carry_on),
            Builtin.UNDO: partial(self._undo_or_redo, Kind.UNDO),
            Builtin.REDO: partial(self._undo_or_redo, Kind.REDO),
            Builtin.ERASE: self._erase,
            Builtin.STATUS: lambda: self._messages.say(run.counters_sentence()),
            Builtin.HALL: browser.hall,
            Builtin.CLEAR_HALLS: partial(browser.clear_halls, True),
            Builtin.RESTORE_HALLS: partial(browser.clear_halls, False),
            Builtin.STATISTICS: browser.progress,
            Builtin.BESTS: browser.bests,
            Builtin.SESSION: lambda: self.places.show(browser.session_sheet()),
            Builtin.REVIEW: browser.review,
            Builtin.NEXT_STEP: partial(self.turn, 1),
            Builtin.PREVIOUS_STEP: partial(self.turn, -1),
            Builtin.RECENT_GAMES: browser.recent_games,
            Builtin.OPEN_REPLAY: browser.choose_replay,
            Builtin.SET: self._chooser.type_setting,
            Builtin.HELP: browser.help,
            Builtin.FOLD: lambda: self.switch(FOLD, not run.settings.is_on(FOLD)),
            Builtin.CANCEL: self.cancel,
            **self._front.own_commands(),
        }

    # What there is to draw

    @property
    def lines(self) -> list[str]:
        return self._messages.lines

    @property
    def explanation(self) -> Explanation:
        return self._messages.explanation

    @property
    def left_on(self) -> api.Action[Any] | None:
        return self._actions.left_on

    @property
    def said(self) -> list[str]:
        """What was said since the last change: a refusal, or the answer to a command."""
        return self._messages.said

    @property
    def verdict(self) -> Explanation:
        return self._messages.verdict

    @property
    def remarks(self) -> list[str]:
        return self._messages.remarks

    @property
    def ending(self) -> Ending | None:
        return self._endings.current

    @property
    def level(self) -> str:
        return self._chooser.level

    def scene(self, **fields: Any) -> api.Scene[Any]:
        """Make the scene of the game in progress. `fields` say how the front end will draw it."""
        play, overlay = self.run.play, self._messages.explanation.overlay
        return self.run.scene(
            play.state, overlay=overlay, time_ms=play.clock.ms, pencil=play.pencil[-1], **fields
        )

    def own_sheet(self) -> api.Sheet | None:
        """Return the sheet that the game itself stands beside the board, if any."""
        beside = self.run.game.beside
        return beside(self.scene()) if beside and not self.run.play.paused else None

    def beside(self) -> api.Sheet | None:
        """Return the sheet that stands beside the board: the game's own, or else live figures."""
        return self.own_sheet() or self.live_figures()

    def live_figures(self) -> api.Sheet | None:
        is_wanted = self.run.settings.is_on(SIDE_PANEL) and not self.run.traits.scrolls
        return self._browser.session_sheet() if is_wanted else None

    def counters(self) -> list[api.Counter]:
        """List the counters for a screen. A lesson, which is never timed, has only the game's."""
        shown = self.run.counters(self._endings.best_score)
        return shown[1:-1] if self.is_untimed else shown

    @property
    def is_guided(self) -> bool:
        """Whether this is practice that the game leads, from a sheet or by its comments."""
        play = self.run.play
        return play.practice and (play.status.commented or self.own_sheet() is not None)

    @property
    def can_undo(self) -> bool:
        play = self.run.play
        return play.can_undo or len(play.pencil) > 1 or self._has_its_own_undo

    @property
    def _has_its_own_undo(self) -> bool:
        """Whether the last move lasts, and the game has a move by which to take something back."""
        play = self.run.play
        is_lasting = bool(play.moved and play.rules.lasting) and not play.can_undo
        return is_lasting and commands.takes(self.run, "undo")

    @property
    def is_untimed(self) -> bool:
        return self.run.play.status.started is False and self.is_guided

    def suggestions(self) -> list[api.Suggestion]:
        """List what the game suggests doing next."""
        return [*filter(None, [self.run.welcome]), *self.run.play.status.suggestions]

    # Changes

    def _do_line(self, line: str) -> None:
        run = self.run
        if run.traits.scrolls:  # what was drawn over the board has scrolled away
            self._messages.dismiss()
        match commands.parse_line(run, line):
            case commands.TypedCommand(phrase, arguments):
                self.handlers()[phrase.do](*arguments)
            case commands.TypedAction(action, argument):
                self._actions.type(action, argument)
            case None if not line:
                self.show_again()
            case None:
                self.places.to_the_board()
                run.refuse_if_paused()
                self._moves.play(commands.requests_in(run, line))

    def show_again(self, told: str = "") -> None:
        """Draw the game as it is, with a sentence."""
        self._messages.show(Change.OTHER)
        if not self.run.play.paused:
            self._messages.add(told)
            self._messages.tell_status(again=True)

    def _change(self, change: Change, make: Callable[[], None]) -> None:
        make()
        self._changed(change, state_changed=change is not Change.PAUSE)

    def _started(self, told: str) -> None:
        self._changed(Change.NEW, told=told)

    def _restart(self) -> None:
        run, restart = self.run, partial(self._change, Change.RESTART, self.run.restart)
        if run.play.is_first_attempt and run.play.is_under_way and not run.traits.scrolls:
            cost = tr("This is the attempt that counts, and a restart would end it.")
            self._messages.confirm(tr("Restart"), cost, restart, tr("Cancel"))
        else:
            restart()

    def _undo_or_redo(self, kind: Kind) -> None:
        self.places.to_the_board()
        if kind is Kind.UNDO and self.run.play.pencil[1:] and not self.run.play.paused:
            self.run.happen(Kind.RUB)  # which spares the move, and the record
            self._changed(Change.OTHER, state_changed=False, heard=tr("Undone."))
            return
        if kind is Kind.UNDO and self._has_its_own_undo:
            self._moves.play(commands.requests_in(self.run, "undo"))
            return
        before, changes = self.run.play.state, self.run.game.console.changes
        self.run.undo_or_redo(kind)
        # Translators: a move was taken back.
        heard = [tr("Undone.") if kind is Kind.UNDO else tr("Redone.")]
        heard += [changes(before, self.run.play.state)] if changes else []
        self._changed(Change.OTHER, heard=" ".join(filter(None, heard)))

    def _erase(self) -> None:
        self.run.refuse_if_paused()
        if not self.run.play.shows_marks:
            raise api.Refused(tr("There are no pencil marks to clear."))
        self.run.happen(Kind.PENCIL)
        self._messages.show(Change.NO_MOVE)
        self._messages.front.announce(tr("The pencil marks are cleared."))

    def _resume(self, which: int | str | None) -> None:
        self._load(partial(self.run.resume, which))

    def _load(self, make: Callable[[], Task[None]]) -> None:
        self._moves.load(make, partial(self._changed, Change.RESUME))

    def _take(self, offer: api.Offer) -> None:
        self._change(Change.NEW, partial(self.run.new_game, offer.setup))
        if offer.request:
            self._moves.play([offer.request])

    def _moved(self) -> None:
        """Show where the player has gone. Away from its board, a game stands still."""
        messages, play = self._messages, self.run.play
        if self.places.is_at_the_board and play is not self._shown:
            self._changed(Change.RESUME)
        elif self.places.is_at_the_board:
            lacks_a_verdict = play.status.over and messages.verdict.is_empty
            self._changed(Change.OTHER, messages.explanation, state_changed=lacks_a_verdict)
        else:
            self._moves.interrupt()
            play.hide(True)
            messages.say("")
            messages.front.show_place()

    def _changed(
        self,
        change: Change,
        explanation: Explanation | None = None,
        state_changed: bool = True,
        heard: str = "",
        told: str = "",
    ) -> None:
        """Show a change that was not a move. Whatever was being worked out before it is stale."""
        messages, play, old = self._messages, self.run.play, self._shown
        is_put_away = (
            change is Change.NEW and old is not play and not (old.practice or play.practice)
        )
        is_put_away &= old.started and not old.status.over and old.clock.ms >= _WORTH_FINDING_MS
        self._moves.interrupt()
        if play is not self._shown or not (play.is_hidden and play.status.over):
            messages.front.withdraw_questions()  # the winner's name waits while they are away
        self.places.follow(change is Change.RESTART, explanation.word if explanation else "")
        play.hide(False)
        if play is not self._shown:
            messages.remarks, messages.verdict = [], Explanation()
            self._shown, self._actions.left_on = play, None  # or it would assist the new game
            self._endings.read_best_score()
        self._endings.follow()
        messages.explanation = explanation or Explanation()
        messages.show(change)
        messages.front.show_place()
        if not play.paused:
            messages.front.announce(heard)
            messages.explain(explanation) if explanation else messages.add(told)
            if is_put_away and not self.run.traits.scrolls:
                messages.add(tr("The game that you left is under Saved games, in the menu."))
            messages.tell_status(again=self.run.traits.scrolls or state_changed)
        self._settle(state_changed)

    def _settle(self, state_changed: bool) -> None:
        """Start what follows a drawing: a timed step, a verdict, or a practice game's debrief."""
        self._endings.follow()
        self._rematch.follow()
        self._actions.follow_up(state_changed)
        self._moves.go_on()

    def _follow_work(self) -> None:
        self._messages.front.show_work()
        self._tell_notices()

    def _tell_notices(self) -> None:
        for notice in self.run.folder.take_notices():
            self._messages.warn(notice)
