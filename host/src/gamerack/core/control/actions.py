"""Run a game's own actions, and show what the game has to say unasked."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from gamerack.api import Action, Context, Note, Refused, Reply, Sheet, Step, Suggestion, TextBlock
from gamerack.core.commands import Callback
from gamerack.core.control.front_end import Change, Explanation, Messages
from gamerack.core.control.places import Places
from gamerack.core.run.run import Run
from gamerack.core.worker import Alarm, Check, Group, Task, Worker
from gamerack.game.play import Play
from gamerack.language import narrowed, tr
from gamerack.storage.files import FileInTheWayError, write_for_user

Watched = tuple[Play, Any]  # a game in the viewer, and the state that is in view
KEEP = tr("Keep the old file")
_REMINDER_MS = 250
_FORCE = " force"


class Actions:
    """Performs actions and carries out their replies. One action at a time can be left on.

    `changed` shows the game after a reply, given the reply's explanation and whether it moved.
    """

    def __init__(
        self,
        run: Run,
        messages: Messages,
        worker: Worker,
        places: Places,
        changed: Callable[[Change, Explanation, bool], None],
        follow: Callable[[Suggestion, None, str], None],
    ) -> None:
        self._run, self._messages, self._worker, self._changed = run, messages, worker, changed
        self._places, self._follow = places, follow
        self.by_word = {action.word: action for action in run.game.actions}
        self.left_on: Action[Any] | None = None
        self._alarm = Alarm(worker.scheduler)

    def activate(self, action: Action[Any]) -> None:
        """Act on an action's key or button. Again, that switches it off or shows its next step."""
        explanation = self._messages.explanation
        if self.left_on is action:
            self.switch_off()
        elif explanation.word == action.word and explanation.step_count:
            self._messages.turn(1)
        else:
            self.perform(action, leave_on=action.stays)

    def type(self, action: Action[Any], argument: str) -> None:
        """Act on an action's word. One that can be left on takes "on" and "off"."""
        if action.stays and argument.lower() == "on":
            # Translators: "it" is a kind of help that was just switched on, such as the odds.
            told = tr(
                "It follows each move until you type {command}.", command=action.word + " off"
            )
            self.perform(action, then=lambda _: self._messages.add(told), leave_on=True)
        elif action.stays and argument.lower() == "off":
            self.switch_off()
            # Translators: "it" is a kind of help, such as the odds.
            self._messages.say(tr("It is off."))
        else:
            self.perform(action, argument)

    def switch_off(self) -> None:
        self._worker.cancel(Group.ACTION)
        self.left_on = None
        self._messages.dismiss()
        self._messages.show(Change.WORDS)
        self.follow_up(state_changed=False)  # a board's own comment comes back

    def perform(
        self,
        action: Action[Any],
        argument: str = "",
        then: Callable[[Reply], object] = lambda _: None,
        about: Watched | None = None,
        leave_on: bool = False,
    ) -> None:
        """Run an action, after asking if it could cost a record. `then` is given the reply."""
        run, waiting = self._run, self._run.archive.offered

        def done(reply: Reply) -> None:
            self.left_on = action if leave_on else self.left_on
            self._show(action, reply)
            was_put_by = run.play.practice and run.archive.offered is not waiting
            if was_put_by and run.traits.scrolls:
                self._messages.add(tr("Your game is kept: type resume to go back to it."))
            then(reply)

        def submit(typed: str = argument) -> None:
            self._places.enter(action)
            make = partial(self.task, action, typed, about)
            self._worker.submit(Group.ACTION, make, done, failed)

        def failed(error: Exception) -> None:
            if isinstance(error, FileInTheWayError) and not run.traits.scrolls:
                again = partial(submit, argument + _FORCE)
                self._messages.front.offer(replace_question(error, again), KEEP)
            else:
                self._worker.failed(error)

        # With an argument, or from the viewer, an action that starts a game is not about this one.
        elsewhere = action.in_viewer and (about or argument)
        self._messages.ask_first("" if elsewhere else action.warning, submit)

    def task(self, action: Action[Any], argument: str, about: Watched | None = None) -> Task[Reply]:
        """Make the task that runs an action and carries out its reply, but shows nothing."""
        run = self._run
        run.refuse_if_paused()
        play, state = about or (run.play, run.play.state)
        replay, overlay = play.replay(), self._messages.explanation.overlay
        progress = self._worker.note_progress
        context = run.context(
            overlay=overlay, pencil=play.pencil[-1], progress=progress, replay=lambda: replay
        )
        force = narrowed(argument).lower().endswith(_FORCE)

        def work(check: Check) -> Reply:
            with suppress(Refused):  # to an action that writes no file, it is an ordinary word
                name = argument[: -len(_FORCE)].rstrip()
                if force and (reply := action.run(state, name, context(check))).file:
                    return reply
            if not isinstance(reply := action.run(state, argument, context(check)), Reply):
                raise TypeError(f'the action "{action.word}" must return a Reply, not {reply!r}')
            return reply

        return Task(work, partial(self._carry_out, action, watched=bool(about), force=force))

    def follow_up(self, state_changed: bool) -> None:
        """Ask the game for its verdict or its comment, or else run the action that is left on."""
        run, left_on, is_clear = self._run, self.left_on, self._messages.explanation.is_empty
        # A screen gets them back whenever they have been cleared; the console prints them once.
        wanted = state_changed if run.traits.scrolls else is_clear
        is_still = run.play.paused or run.play.is_hidden
        if is_still or run.play.step_due or self._worker.busy_with(Group.ACTION):
            return
        judge = judge_of(run) if state_changed or (wanted and run.play.status.commented) else None
        if judge:
            replay = run.play.replay()
            context = run.context(replay=lambda: replay)
            self._worker.run(Group.ACTION, lambda check: judge(context(check)), self._show_note)
        elif left_on and wanted:
            make = partial(quiet_reply, run, left_on, run.play.state)
            self._worker.submit(Group.ACTION, make, partial(self._show_again, left_on))

    def look_for_a_reminder(self) -> None:
        """Ask the game what is due, and offer that until the player makes a move."""
        run, remind, context = self._run, self._run.game.reminder, self._run.context()

        def work(check: Check) -> Suggestion | None:
            with suppress(Refused):  # a reminder is not worth a complaint
                return remind(context(check)) if remind else None
            return None

        def offer(reminder: Suggestion | None) -> None:
            if reminder and not (run.moves_made or run.play.moved or run.play.practice):
                run.welcome = reminder
                self._messages.front.draw(Change.WORDS)

        if remind and self._worker.scheduler.uses_threads:  # it must not slow the first frame
            self._alarm.set(_REMINDER_MS, lambda: self._worker.run(Group.REMINDER, work, offer))
        elif remind:
            self._worker.run(Group.REMINDER, work, offer)

    def close(self) -> None:
        self._alarm.stop()

    def _carry_out(self, action: Action[Any], reply: Reply, watched: bool, force: bool) -> Reply:
        run = self._run
        if reply.file:
            write_for_user(reply.file, force)
        reason = reply.assisted_by or action.label.lower() or action.word
        assists = reply.assists and not watched
        if reply.setup is not None:
            fresh = run.new_play(reply.setup)
            if assists and fresh.practice:  # what it gives away is about the game that waits
                run.assist(reason, action.word)
            run.begin(fresh)
        if assists:
            run.assist(reason, action.word)
        if reply.move is not None:
            run.commit(reply.move)
        return reply

    def _show(self, action: Action[Any], reply: Reply) -> None:
        explanation, scrolls = explanation_of(action, reply), self._run.traits.scrolls
        if reply.setup is not None or reply.move is not None or action.numbered:
            change = Change.OTHER if reply.setup is None else Change.NEW
            moved = bool(reply.setup or reply.move)
            self._changed(change, explanation._replace(draws=False), moved)
        elif scrolls or not (reply.sheet or reply.replay or reply.then):
            self._places.to_the_board()
            self._messages.explain(explanation)
        if reply.replay:
            from gamerack.core.records.replays import play_of

            load = partial(play_of, self._run.plugin, reply.replay)
            self._worker.run(Group.REPLAY, load, self._places.watch)
        if reply.sheet:
            self._places.show(reply.sheet, action)
        if reply.then:
            self._follow(reply.then, None, action.word)
        if (reply.sheet or reply.then) and not scrolls:
            self._messages.add(reply.message)

    def _show_note(self, note: Note | None) -> None:
        if note:
            explanation = Explanation.of_note(note)
            if self._run.play.status.over:
                self._messages.verdict = explanation
            self._messages.explain(explanation)

    def _show_again(self, action: Action[Any], reply: Reply | None) -> None:
        if reply is None:
            return
        self._carry_out(action, reply, watched=False, force=False)
        explanation = explanation_of(action, reply)
        if self._run.traits.scrolls:
            self._messages.explain(explanation)
        else:  # without speaking it, or hiding what was said of the move
            self._messages.explanation = explanation
            self._messages.front.draw(Change.WORDS)


def replace_question(error: FileInTheWayError, write: Callable[[], object]) -> Sheet:
    """Make the question whether to replace a file. `KEEP` is the other answer."""
    text = TextBlock(text=tr("{file} already exists.", file=error.file))
    buttons = [Callback(label=tr("Replace it"), call=write)]
    return Sheet(title=tr("Replace this file?"), blocks=[text], buttons=buttons)


def explanation_of(action: Action[Any], reply: Reply) -> Explanation:
    claim = Step(text=reply.message, overlay=reply.overlay, spoken=reply.spoken)
    told = Explanation(
        claim, reply.steps, reply.suggestions, action.word, reply.detail, reply.draws
    )
    return told._replace(compact=True, heading=action.label if reply.setup is None else "")


def quiet_reply(run: Run, action: Action[Any], state: Any) -> Task[Reply | None]:
    """Make the task that runs a left-on action for some state. A refusal becomes None."""
    context = run.context()

    def work(check: Check) -> Reply | None:
        try:
            return action.run(state, "", context(check))
        except Refused:
            return None

    return Task(work)


def judge_of(run: Run) -> Callable[[Context], Note | None] | None:
    """Return what gives the game's comment on this state, or its verdict on the end, if any."""
    play, rules, timeline = run.play, run.game.rules, run.play.timeline
    if rules.comment and play.status.commented:
        return partial(rules.comment, play.state)
    if rules.verdict and timeline.moves and play.status.over:
        before = timeline.state_after(len(timeline.moves) - 1)
        return partial(rules.verdict, before, timeline.moves[-1][1])
    return None
