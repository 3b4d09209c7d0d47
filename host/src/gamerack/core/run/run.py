"""One run of a game, from opening it to leaving: what is in play, and all that changes it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from gamerack import api
from gamerack.core.records.archive import Archive
from gamerack.core.records.results import Ending
from gamerack.core.run.settings import (
    ANIMATIONS,
    HIDE_CLOCK,
    QUICK_RESTART,
    SOUND,
    SPOKEN,
    Settings,
)
from gamerack.core.wording import counter_in_words, hall_label, icon_path
from gamerack.core.worker import Check, Task
from gamerack.game.clock import clock_text
from gamerack.game.play import Play, rebuild, unique_id
from gamerack.game.record import Event, Header, Kind, Record
from gamerack.language import tr, tr_in
from gamerack.plugins.discovery import Plugin
from gamerack.storage.files import sweep_drafts
from gamerack.storage.folder import Folder
from gamerack.storage.json_files import SharedFile
from gamerack.storage.saved import SavedGame, Slot

if TYPE_CHECKING:
    from gamerack.core.records.replays import GameMemory

Options = Sequence[tuple[api.Action[Any], str]]  # the actions named on the command line
_KNOWS, _RESULTS_TO_KNOW = "knows", 5  # the first begins a key of shared.json
_LONGEST_IDLE, _CLOCK_SAVED_MS = 40, 3000


class Launch(NamedTuple):
    """What the command line asks to play."""

    plugin: Plugin
    data: Path
    seed: int | None = None
    spoken: bool = False


class Traits(NamedTuple):
    """What a front end is like. The core goes by these, and never asks which one it has."""

    is_terminal: bool  # it has only text, and no widget of the game's
    scrolls: bool  # it prints each thing once, perhaps for a program to read, and redraws nothing
    settings: Sequence[api.Section]  # those of the host's that matter there
    paused: str  # says how to carry on
    saved_game: str  # says how to go back to one


class Run:
    """Owns the game in progress, and keeps its saved file and its result up to date.

    Use it from one thread. `store` is given the slow part of keeping each game, and `tell` each
    ending that concerns the player.
    """

    def __init__(
        self,
        launch: Launch,
        traits: Traits,
        store: Callable[[Task[None]], None] = Task.now,
        tell: Callable[[Ending], None] = lambda _: None,
    ) -> None:
        self.plugin, self.game, self.traits = launch.plugin, launch.plugin.game, traits
        self.folder = Folder(launch.data / self.plugin.key)
        self.settings = Settings(self.plugin, self.folder)
        self.spoken = SPOKEN in traits.settings and (launch.spoken or self.settings.is_on(SPOKEN))
        self.archive = Archive(self.game, self.folder, store, tell)
        self.results = self.archive.results
        self.welcome = self.game.welcome if self.settings.is_first_use else None
        self.is_newcomer = not SharedFile(self.folder.root).text(f"{_KNOWS} {self.plugin.key}")
        self.moves_made = 0  # in all of this run's games
        self._seed, self._games_begun = launch.seed, 0
        self.play = self.new_play(None)
        self.counted_hall = self.hall  # that of the latest game that was not practice

    @cached_property
    def memory(self) -> "GameMemory":
        from gamerack.core.records.replays import GameMemory  # with the store

        return GameMemory(self.plugin, self.folder, self.results)

    @property
    def hall(self) -> str:
        """The name of the hall that the game in progress is for."""
        return self.play.record.header.hall

    def open(self) -> None:
        """Write the first files, and finish whatever a killed run left undone."""
        self.settings.begin()
        SharedFile(self.folder.root).update({"last game": self.plugin.key})
        sweep_drafts(self.folder.path)
        self.archive.tidy()

    def note_results(self, count: int) -> None:
        """Take a player who has so many clean results at one level for a newcomer no longer."""
        if self.is_newcomer and count >= _RESULTS_TO_KNOW:
            self.is_newcomer, self.welcome = False, None
            SharedFile(self.folder.root).update({f"{_KNOWS} {self.plugin.key}": "yes"})

    def new_play(self, setup: str | None) -> Play:
        """Make a game from a setup, or else from the preferences. It is not put in play."""
        rules, settings = self.game.rules, self.settings
        self._games_begun += 1
        seed = unique_id() if self._seed is None else f"{self._seed}:{self._games_begun}"
        if setup is None:
            setup = rules.new(api.Context(random=Random(seed), preferences=settings.values()))
        hall = rules.hall(rules.start(setup)) if rules.hall else settings.choices.hall_name()
        play = Play(rules, Record(Header(self.plugin.key, unique_id(), seed, hall, setup), []))
        if self._seed is not None:
            # Translators: the seed is the number from which boards are dealt.
            play.assist(tr_in("assisted by", "a given seed"))
        return play

    def context(self, **fields: Any) -> Callable[[Check], api.Context]:
        """Capture a `Context` as things are now. A task completes it with its own check."""
        make = partial(
            api.Context,
            random=self.play.random(),
            preferences=self.settings.values(),
            spoken=self.spoken,
            in_console=self.traits.is_terminal,
            has_cursor=not self.traits.scrolls,
            attempts=self.results.attempts,
            memory=lambda: self.memory,
            **fields,
        )
        return lambda check: make(check=check)

    # The game in progress

    def assist(self, reason: str, word: str) -> None:
        """Mark the game in progress as assisted, and save the mark."""
        self.play.assist(reason, word)
        if not self.play.status.over:
            self.archive.follow(self.play)

    def move(self, request: str, overlay: object = None) -> Task[bool | api.Step]:
        """Make the task that plays a request. It returns whether anything changed.

        A request about the pencil marks is no move, and returns what the game says of them.
        """
        state, context, over = self.play.state, self.context(overlay=overlay), self.play.status.over

        def interpret(check: Check) -> str | None:
            return None if over else self.game.rules.interpret(state, request, context(check))

        def mark(marked: api.Step) -> api.Step:
            self.happen(Kind.PENCIL, request)
            return marked

        if marked := self.play.pencilled(request):
            return Task(lambda _: marked, mark)
        return Task(interpret, lambda made: self.commit(made, request))

    def commit(self, made: str | None, request: str = "") -> bool:
        """Apply a move. None is a request that changed nothing, which is only counted."""
        play = self.play
        if made is None:
            if play.started and not play.status.over:
                self.happen(Kind.IDLE, api.printable(request[:_LONGEST_IDLE]))
            return False
        if not isinstance(made, str) or not made:
            raise TypeError(f"a move must be a string that is not empty, not {made!r}")
        if not play.is_opponents_turn:
            self.moves_made, self.welcome = self.moves_made + 1, None
        before, outcome, choose = play.state, play.status.outcome, self.game.rules.sound
        self.happen(Kind.MOVE, made)
        if self.settings.is_on(SOUND):
            from gamerack.core.run import sounds

            sound = choose(before, play.state) if choose else api.Sound.TAP
            has_ended = play.status.outcome not in (outcome, api.Outcome.PLAYING)
            sounds.play(play.status.outcome if has_ended else sound)
        return True

    def undo_or_redo(self, kind: Kind) -> None:
        """Undo or redo a move, along with the timed steps and opponent's moves that followed it."""
        self.refuse_if_paused()
        self.happen(kind)
        while self.play.step_due and (
            self.play.can_undo if kind is Kind.UNDO else self.play.can_redo
        ):
            self.happen(kind)

    def pause_or_carry_on(self) -> None:
        if self.play.status.over and not self.play.paused:
            raise api.Refused(tr("The game is over, so there is nothing to pause."))
        self.play.pause(not self.play.paused)
        self.happen(Kind.CLOCK)

    def tick(self) -> None:
        """Save the clock during a long think, so that a crash gives no time back."""
        clock, events = self.play.clock, self.play.record.events
        if clock.running and events and clock.ms - events[-1].ms >= _CLOCK_SAVED_MS:
            self.happen(Kind.CLOCK)

    def refuse_if_paused(self) -> None:
        if self.play.paused and not self.play.is_hidden:
            raise api.Refused(self.traits.paused)

    def happen(self, kind: Kind, made: str = "") -> None:
        """Do an event in the game in progress, and save or count the game as that calls for."""
        play, before = self.play, self.play.status
        play.happen(kind, made)
        if not play.status.over:
            self.archive.follow(play)
            if play.status.outcome is api.Outcome.WON and before.outcome is api.Outcome.PLAYING:
                self.archive.count_win(play)
        elif not before.over:
            self.archive.finish(play)

    # Changing to another game

    def new_game(self, setup: str | None = None) -> None:
        self.begin(self.new_play(setup))

    def begin(self, fresh: Play) -> None:
        """Put a new game in play, or else go back to the unfinished first attempt at its board."""
        is_attempting = self.play.is_first_attempt and not self.play.status.over
        is_an_attempt = fresh.once and not fresh.practice
        if is_an_attempt and fresh.once == self.play.once and is_attempting:
            return
        if is_an_attempt and (saved := self.archive.unfinished_attempt(fresh.once)):
            self.resume(saved).now()
        else:
            self._switch_to(fresh)

    def come_back(self, play: Play) -> None:
        """Put in play again a game that was left for practice, or practice that was left."""
        offered = self.archive.offered
        if play.status.over:  # it has been counted
            self.play = play
        elif offered and offered.record.header.id == play.record.header.id:
            self._switch_to(play, resumed=offered.slot)
        else:
            self.begin(play)

    def restart(self) -> None:
        """Start the same game again. The old one is not kept, as its board will be seen anew."""
        rules, old = self.game.rules, self.play
        if old.once and not (old.practice or old.started):  # which must not cost the attempt
            return
        if rules.restart:
            fresh = self.new_play(rules.restart(old.state))
        else:
            fresh = Play(rules, Record(old.record.header._replace(id=unique_id()), []))
            if old.moved or old.assisted:
                fresh.assist(old.assisted_by)
        if fresh.assisted and old.moved:
            fresh.assisted_by = tr_in("assisted by", "a restart")
        self._switch_to(fresh, keep=False)

    def resume(self, which: int | str | None = None) -> Task[None]:
        """Make the task that goes back to a saved game, by its number or its id."""

        def load(check: Check) -> tuple[SavedGame, Play]:
            kept = self.archive.find(which)
            return kept, _ready(self.archive.rebuilt(kept, check))

        return Task(load, lambda loaded: self._switch_to(loaded[1], resumed=loaded[0].slot))

    def play_on(self, source: Play, move_count: int) -> Task[None]:
        """Make the task that starts an assisted game from the first moves of another."""
        moves = source.timeline.moves[:move_count]
        header = source.record.header._replace(id=unique_id())

        def load(check: Check) -> Play:
            events = [Event(0, Kind.ASSIST), *(Event(ms, Kind.MOVE, move) for ms, move in moves)]
            play = _ready(rebuild(self.game.rules, Record(header, events), check))
            play.assisted_by = tr_in("assisted by", "a replay")
            play.practice = play.practice or bool(play.once)
            return play

        def take(play: Play) -> None:
            self.archive.boards.note_shown(play)
            self._switch_to(play)

        return Task(load, take)

    def _switch_to(self, play: Play, keep: bool = True, resumed: Slot | None = None) -> None:
        """Put a game in play. `resumed` is the saved file that it came from."""
        old, self.play = self.play, play
        self.welcome = None if play.practice or play.moved else self.welcome
        self.counted_hall = self.counted_hall if play.practice else self.hall
        old.hide(True)
        play.hide(False)
        play.pause(False)
        if old.is_a_false_start and self.settings.is_on(QUICK_RESTART) and not play.practice:
            keep = False
        self.archive.leave(old, keep, for_practice=play.practice)
        if resumed:
            self.archive.take_over(resumed, play)
        if play.moved and play.status.over:  # its run was killed before it could be counted
            self.archive.finish(play)
        else:
            self.archive.follow(play)

    # What the views are to show

    def scene(self, state: Any, animate: bool = False, **fields: Any) -> api.Scene[Any]:
        """Make the scene of any state. `fields` are its other fields, such as the overlay."""
        status = self.play.status if state is self.play.state else self.game.rules.status(state)
        animate, preferences = animate and self.settings.is_on(ANIMATIONS), self.settings.values()
        return api.Scene(
            state=state, status=status, preferences=preferences, animate=animate, **fields
        )

    def counters(self, best_score: int | None = None) -> list[api.Counter]:
        """List the counters: the host's, the game's own, and last the clock."""
        play, status, chosen = self.play, self.play.status, self.settings.choices.chosen
        shown = [api.Counter(label=tr("Moves"), text=str(play.move_count))]
        if status.score is not None:
            shown.append(api.Counter(label=tr("Score"), text=str(status.score)))
            if best_score is not None:
                # Translators: the best score so far; a counter with little room.
                label = tr_in("score", "Best")
                shown.append(api.Counter(label=label, text=str(max(best_score, status.score))))
        for one in status.counters:
            in_window = one.when is None or chosen[one.when[0]].name == one.when[1]
            shown += [one] if (one.in_console if self.traits.is_terminal else in_window) else []
        clock = api.Counter(
            label=tr("Time"), text=clock_text(play.clock.ms), icon=icon_path("clock")
        )
        if self.settings.is_on(HIDE_CLOCK) and not status.over:
            # Translators: spoken in place of the time, for a player who has hidden the clock.
            clock = replace(clock, text="-:--", spoken=tr_in("clock", "hidden"))
        return [*shown, clock]

    def counters_sentence(self) -> str:
        return " ".join(f"{counter_in_words(one)}." for one in self.counters())

    def introduction(self) -> str:
        """Describe the board in a few words, for a screen reader."""
        game, play = self.game, self.play
        if game.console.introduce:
            return api.printable(game.console.introduce(play.state))
        if game.rules.describe and not play.practice:
            return api.printable(game.rules.describe(play.state))
        hall = hall_label(game, play.record.header.hall)
        if game.grid:
            rows, columns = game.grid.size(play.state)
            # Translators: a board's name and size, as a screen reader says them.
            return tr("{board}, {columns} by {rows}", board=hall, columns=columns, rows=rows)
        return hall


def _ready(play: Play) -> Play:
    """Do the slow part of saving a game now, while off the front end's thread."""
    play.event_bytes()
    return play
