"""A player's time with one game, from opening it to leaving: what every front end drives."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from gamerack.api import (
    Action,
    Context,
    Figure,
    Memory,
    Note,
    Offer,
    Outcome,
    Refused,
    Reply,
    Review,
    Sound,
    Suggestion,
)
from gamerack.core.assistance import reason_at_start
from gamerack.core.records.keeper import Keeper, Kept
from gamerack.core.settings import Settings
from gamerack.core.showing import Showing
from gamerack.core.tasks import Background, Check, Progress, Task, no_progress
from gamerack.game.choices import SOUND, Choices
from gamerack.game.play import Play, rebuild, unique_id
from gamerack.game.record import Event, Header, Kind, Record
from gamerack.plugins.discovery import Plugin
from gamerack.storage.files import sweep_drafts, write_for_user
from gamerack.storage.folder import Folder
from gamerack.storage.saved import Slot

if TYPE_CHECKING:
    from gamerack.core.records.endings import Ending
    from gamerack.storage.results import Results

Watched = tuple[Play, Any]  # a game in the viewer, and the state that is in view
Options = Sequence[tuple[Action[Any], str]]


class Run:
    """Use it from one thread. What may be slow comes as a Task, for the front end to schedule."""

    def __init__(self, plugin: Plugin, data: Path, seed: int | None = None) -> None:
        self.plugin = plugin
        self.game = plugin.game
        self.folder = Folder(data / plugin.key)
        self.background = Background()
        self.spoken = self.in_console = self.full_screen = False
        self.showing = Showing()
        self.lens: Action[Any] | None = None  # the action that has been left on
        self.settings = Settings(plugin, self.folder)
        self.keeper = Keeper(self.game, self.folder, self._store, self._hear_of)
        self._seed = seed
        self._games_begun = 0
        self._endings: list[Ending] = []
        self._moved_on = False
        self._closed = False
        self._debriefed: Play | None = None
        self._remarks: list[str] = []
        self.welcome = self.game.welcome if self.settings.is_first_use else None
        self.play = self._new_play(None)
        self.assisted_by = self._first_reason(self.play)  # the first thing that made it so
        self.ending: Ending | None = None  # of the game in progress, once it is over and stored
        self.finished: list[Ending] = []  # all of this run's

    def open(self, options: Options = ()) -> list[Reply]:
        """Run the actions named on the command line. Nothing is written if one refuses."""
        replies = [self.action(action, argument).now() for action, argument in options]
        self.welcome = None if options else self.welcome  # they know what they came for
        self.settings.begin()
        sweep_drafts(self.folder.path)
        self.keeper.tidy()
        return replies

    def close(self) -> None:
        """Keep the game in progress for another run."""
        if not self._closed:
            self._closed = True
            self.keeper.close(self.play)

    @property
    def choices(self) -> Choices:
        return self.settings.choices

    @property
    def preferences(self) -> dict[str, Any]:
        return self.settings.values()

    @property
    def results(self) -> "Results":
        return self.keeper.results

    @cached_property
    def memory(self) -> Memory:
        from gamerack.core.records.memory import GameMemory

        return GameMemory(self.plugin, self.folder, self.results)

    @property
    def suggestions(self) -> list[Suggestion]:
        welcome = [self.welcome] if self.welcome else []
        return [*welcome, *self.play.status.suggestions]

    @property
    def step_due(self) -> str:
        """The request that the game wants played for it, after a delay."""
        play = self.play
        return "" if play.paused or play.status.over else play.status.next_request

    def take_remarks(self) -> list[str]:
        """On practice games that have ended."""
        remarks, self._remarks = self._remarks, []
        return remarks

    def take_endings(self) -> "list[Ending]":
        endings, self._endings = self._endings, []
        return endings

    # Asking the game

    def requests_in(self, line: str) -> Sequence[str]:
        parse = self.game.console.parse
        return parse(self.play.state, line) if parse else [line]

    def is_a_move(self, line: str) -> bool:
        """Whether the game itself has a use for a typed line."""
        try:
            self.requests_in(line)
            if not self.game.console.parse:
                self.game.rules.interpret(self.play.state, line, self._context()(lambda: None))
        except Exception:
            return False
        return True

    def move(self, request: str) -> Task[bool]:
        """Gives whether the request changed anything."""
        self._refuse_if_paused()
        if self.play.status.over:
            return Task(lambda _: None, self.commit)
        interpret, state, context = self.game.rules.interpret, self.play.state, self._context()
        return Task(lambda check: interpret(state, request, context(check)), self.commit)

    def step(self) -> Task[bool]:
        return self.move(self.step_due) if self.step_due else Task(lambda _: False)

    def action(
        self,
        action: Action[Any],
        argument: str = "",
        progress: Progress = no_progress,
        about: Watched | None = None,
    ) -> Task[Reply]:
        """It is asked about the game in progress, unless about one that is being watched."""
        self._refuse_if_paused()
        play, state = about or (self.play, self.play.state)
        context, replay = self._context(progress), play.replay()
        return Task(
            lambda check: action.run(
                state, argument, replace(context(check), replay=lambda: replay)
            ),
            partial(self._carry_out, action, is_watched=about is not None),
        )

    def look(self, action: Action[Any], state: Any) -> Task[Reply | None]:
        """What an action that stays on makes of any state. Gives None where it refuses."""
        context = self._context()

        def work(check: Check) -> Reply | None:
            try:
                return action.run(state, "", context(check))
            except Refused:
                return None

        return Task(work)

    def look_again(self, lens: Action[Any]) -> Task[Reply | None]:
        work, _ = self.look(lens, self.play.state)
        return Task(work, lambda reply: reply and self._carry_out(lens, reply))

    def best_score(self) -> Task[int]:
        """In the hall of the game in progress; 0 if that cannot be read just now."""
        keeper, hall = self.keeper, self.play.record.header.hall

        def work(_: Check) -> int:
            try:
                return keeper.results.best_score(hall)
            except Refused:
                return 0

        return Task(work)

    def live_figures(self) -> Sequence[Figure]:
        figures = self.game.rules.live_figures
        return figures(self.play.state, self.play.replay()) if figures else ()

    def would_cost_the_record(self, action: Action[Any]) -> bool:
        play = self.play
        return (
            bool(action.warning)
            and play.started
            and not (play.assisted or play.status.over or play.practice)
        )

    def verdict(self) -> Task[Note | None] | None:
        """What the game has to say unasked: why it was lost, or its comment on this state."""
        rules, timeline, status = self.game.rules, self.play.timeline, self.play.status
        judge: Callable[[Context], Note | None]
        if rules.comment and status.commented:
            judge = partial(rules.comment, self.play.state)
        elif rules.verdict and timeline.moves and status.outcome is Outcome.LOST:
            before = timeline.state_after(len(timeline.moves) - 1)
            judge = partial(rules.verdict, before, timeline.moves[-1][1])
        else:
            return None
        context = self._context()

        def show(note: Note | None) -> Note | None:
            if note:
                self.showing = Showing.of_note(note, alone=True)
            return note

        return Task(lambda check: judge(context(check)), show)

    def review(self, play: Play, progress: Progress = no_progress) -> Task[Review | None]:
        review, replay, context = self.game.rules.review, play.replay(), self._context(progress)
        return Task(lambda check: review and review(replay, context(check)))

    # Changing the game in progress

    def commit(self, move: str | None) -> bool:
        self.dismiss()
        if move is not None:
            if not isinstance(move, str) or not move:
                raise TypeError(f"a move must be a string that is not empty, not {move!r}")
            self._moved_on, self.welcome = True, None
            before, outcome = self.play.state, self.play.status.outcome
            self._happen(Kind.MOVE, move)
            if self.settings.is_on(SOUND):
                self._sound(before, outcome)
        elif self.play.started and not self.play.status.over:
            self._happen(Kind.IDLE)
        return move is not None

    def dismiss(self) -> None:
        self.showing = Showing()

    def prepare_review(self) -> None:
        """A review tells of hidden things, so looking at one assists the game in progress."""
        self._refuse_if_paused()
        if not self.play.timeline.moves:
            raise Refused("There are no moves to review yet.")
        if self.game.rules.review or self.game.tests_memory:
            self._assist("the review", "review")

    def undo(self) -> None:
        self._step(Kind.UNDO)
        while self.step_due and self.play.can_undo:  # or it would be played again at once
            self._step(Kind.UNDO)

    def redo(self) -> None:
        self._step(Kind.REDO)
        while self.step_due and self.play.can_redo:
            self._step(Kind.REDO)

    def change_sentence(self, word: str, before: Any) -> str:
        """For a screen reader, after an undo or a redo."""
        changes = self.game.console.changes
        return f"{word}. {changes(before, self.play.state) if changes else ''}".strip()

    def pause(self, paused: bool) -> None:
        if paused and self.play.status.over:
            raise Refused("The game is over, so there is nothing to pause.")
        self.background.interrupt()
        self.dismiss()
        self.play.pause(paused)
        self._happen(Kind.CLOCK)

    # Changing to another game

    def new_game(self, setup: str | None = None) -> None:
        self._switch_to(self._new_play(setup))

    def restart(self) -> None:
        """The game is not kept, since its board is about to be seen again."""
        rules, old = self.game.rules, self.play
        if rules.restart:
            fresh = self._new_play(rules.restart(old.state))
        else:
            seen = [Event(0, Kind.ASSIST)] if old.moved or old.assisted else []
            fresh = Play(rules, Record(old.record.header._replace(id=unique_id()), seen))
        self._switch_to(fresh, keep=False)
        self.assisted_by = "a restart" if fresh.assisted and old.moved else self.assisted_by

    def take_offer(self, offer: Offer) -> Task[bool]:
        """Starts the offered game, and gives the move that is to follow."""
        self.new_game(offer.setup)
        return self.move(offer.request) if offer.request else Task(lambda _: False)

    def resume(self, which: int | str | None = None) -> Task[None]:
        from gamerack.core.records.saved_games import chosen

        def load(check: Check) -> tuple[Kept, Play | Refused]:
            kept = chosen(self.keeper, which)
            try:
                return kept, _ready(self.keeper.rebuilt(kept, check))
            except Refused as error:
                return kept, error

        def switch(loaded: tuple[Kept, Play | Refused]) -> None:
            kept, play = loaded
            if isinstance(play, Refused):
                self.keeper.withdraw_offer(kept.slot)
                raise play
            self._switch_to(play, resumed=kept.slot)

        return Task(load, switch)

    def play_on(self, source: Play, move_count: int) -> Task[None]:
        """Start an assisted game from part of another."""
        rules, moves = self.game.rules, source.timeline.moves[:move_count]
        header = source.record.header._replace(id=unique_id())

        def load(check: Check) -> Play:
            events = [Event(0, Kind.ASSIST), *(Event(ms, Kind.MOVE, move) for ms, move in moves)]
            return _ready(rebuild(rules, Record(header, events), check))

        def switch(play: Play) -> None:
            self._switch_to(play)
            self.assisted_by = "a replay"

        return Task(load, switch)

    def set_choices(self, choices: Choices, new_game: bool) -> None:
        """Raises Refused, and changes nothing, if the choices make no game."""
        self.settings.change(choices, new_game)
        if new_game:
            self.new_game()

    def _sound(self, before: Any, outcome: Outcome) -> None:
        from gamerack.core import sounds

        now, choose = self.play.status.outcome, self.game.rules.sound
        if now is not outcome and now is not Outcome.PLAYING:
            sounds.play(now)
        else:
            sounds.play(choose(before, self.play.state) if choose else Sound.TAP)

    def _refuse_if_paused(self) -> None:
        if self.play.paused:
            raise Refused("The game is paused.")

    def _context(self, progress: Progress = no_progress) -> Callable[[Check], Context]:
        keeper = self.keeper
        context = Context(
            random=self.play.random(),
            preferences=self.preferences,
            spoken=self.spoken,
            in_console=self.in_console,
            has_cursor=self.full_screen or not self.in_console,
            overlay=self.showing.overlay,
            progress=progress,
            attempts=lambda: keeper.results.attempts(),
            memory=lambda: self.memory,
        )
        return lambda check: replace(context, check=check)

    def _carry_out(self, action: Action[Any], reply: Reply, is_watched: bool = False) -> Reply:
        if reply.file:
            write_for_user(reply.file)
        reason = reply.assisted_by or action.label.lower() or action.word
        assists = reply.assists and not is_watched
        if reply.setup is not None:
            fresh = self._new_play(reply.setup)
            if assists and fresh.practice:  # what it gives away is about the game that waits
                self._assist(reason, action.word)
            self._switch_to(fresh)
        if assists:
            self._assist(reason, action.word)
        if reply.move is not None:
            self.commit(reply.move)
        self.showing = Showing.of(reply.message, reply.overlay, reply.steps, action.word)
        return reply

    def _first_reason(self, play: Play) -> str:
        seeded = self._seed is not None and not play.moved and not play.status.assisted
        return "a given seed" if seeded else reason_at_start(play)

    def _assist(self, reason: str, word: str) -> None:
        if not self.play.status.over:  # a result stands as it was when the game ended
            self.assisted_by = self.assisted_by or reason
        if not (self.play.assisted and self.play.status.over):
            self._happen(Kind.ASSIST, word)

    def _new_play(self, setup: str | None) -> Play:
        rules = self.game.rules
        self._games_begun += 1
        seed = unique_id() if self._seed is None else f"{self._seed}:{self._games_begun}"
        if setup is None:
            setup = rules.new(Context(random=Random(seed), preferences=self.preferences))
        hall = rules.hall(rules.start(setup)) if rules.hall else self.choices.hall_name()
        events = [] if self._seed is None else [Event(0, Kind.ASSIST)]
        return Play(rules, Record(Header(self.plugin.key, unique_id(), seed, hall, setup), events))

    def _switch_to(self, play: Play, keep: bool = True, resumed: Slot | None = None) -> None:
        self.background.interrupt()
        old, self.play = self.play, play
        self.assisted_by, self.ending = self._first_reason(play), None
        self.welcome = None if play.practice else self.welcome
        self.lens = None  # or it would assist the next game unasked
        self.dismiss()
        play.pause(False)
        self.keeper.leave(old, keep, resumed, for_practice=play.practice)
        if resumed:
            self.keeper.take_over(resumed, play)
        if play.moved and play.status.over:  # its run was killed before it could be counted
            self.keeper.finish(play)
        else:
            self.keeper.follow(play)

    def _step(self, kind: Kind) -> None:
        self._refuse_if_paused()
        self.background.interrupt()
        self._happen(kind)
        self.dismiss()

    def _happen(self, kind: Kind, move: str = "") -> None:
        before = self.play.status
        self.play.happen(kind, move)
        after = self.play.status
        if self.play.assisted and not (self.assisted_by or (before.over and after.over)):
            self.assisted_by = "undo" if kind is Kind.UNDO else reason_at_start(self.play)
        if not after.over:
            self.ending = None
            self.keeper.follow(self.play)
            if after.outcome is Outcome.WON and before.outcome is Outcome.PLAYING:
                self.keeper.count_win(self.play)
        elif not before.over:
            self.keeper.finish(self.play)
            self._debrief(self.play)

    def _debrief(self, play: Play) -> None:
        debrief = self.game.rules.debrief
        if debrief and play.practice and play is not self._debriefed:
            self._debriefed, replay, context = play, play.replay(), self._context()
            self._store(
                Task(
                    lambda check: debrief(replay, context(check)),
                    lambda remark: self._remarks.append(remark) if play is self.play else None,
                )
            )

    def _store(self, task: Task[None]) -> None:
        self._moved_on = False
        with self.play.clock.held():  # a console waits for this, and that is not the player's time
            self.background.store(task)

    def _hear_of(self, ending: "Ending") -> None:
        if self.play.status.over and ending.result.game == self.play.record.header.id:
            self.ending = ending
        if ending.figures or ending.result.rank is not None:
            self.finished.append(ending._replace(result=ending.result._replace(record="")))
        # If storing was slow, the player may be deep in the next game: ask nothing then.
        if not self._moved_on:
            self._endings.append(ending)


def _ready(play: Play) -> Play:
    """With the slow part of saving it done."""
    play.event_bytes()
    return play
