"""A player's time with one game, from opening it to leaving: what both front ends drive."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from gamerack.api import Action, Context, Outcome, Refused, Reply, Review
from gamerack.game.choices import HOST_SECTIONS, Choices
from gamerack.game.play import Play, rebuild, unique_id
from gamerack.game.record import Event, Header, Kind, Record
from gamerack.plugins.discovery import Plugin
from gamerack.storage.files import sweep_drafts, write_for_user
from gamerack.storage.folder import Folder
from gamerack.storage.preferences import FILE_NAME, PreferencesFile
from gamerack.storage.saved import SavedGames

if TYPE_CHECKING:
    from gamerack.core.endings import Ending
    from gamerack.storage.results import Results

Check = Callable[[], None]


def _nothing() -> None:
    pass


class Run:
    """`interpret`, `consult` and `review` change nothing, so a worker thread may run them."""

    def __init__(self, plugin: Plugin, data: Path, seed: int | None = None) -> None:
        self.plugin = plugin
        self.game = plugin.game
        self.folder = Folder(data / plugin.key)
        self.spoken = False
        self.overlay: object = None
        # Storing a result waits for the disk, so a window paints the last move first.
        self.before_storing: Callable[[], None] = _nothing
        self._seed = seed
        self._games_begun = 0
        self._endings: list[Ending] = []
        self._schema = (*self.game.preferences, *HOST_SECTIONS)
        self._preferences_file = PreferencesFile(self.folder, self._schema)
        stored = self._preferences_file.load()
        self._adopt(self._playable(stored))
        self._fell_back = self.choices.changed_from(stored)
        self._saved = SavedGames(self.folder)
        self.kept = self._saved.kept()
        self.play = self._new_play(None)

    def open(self, options: Sequence[tuple[Action[Any], str]] = ()) -> list[Reply]:
        """Run the actions named on the command line. Nothing is written if one refuses."""
        replies = []
        for action, argument in options:
            replies.append(self.consult(action, argument))
            self.accept(replies[-1])
        self._preferences_file.create()
        sweep_drafts(self.folder.path)
        return replies

    def close(self) -> None:
        """Keep the game in progress for another run."""
        if self._worth_keeping():
            self.play.happen(Kind.CLOCK)
            if self._saved.write(self.play.record):
                self._saved.keep()

    @cached_property
    def results(self) -> "Results":
        from gamerack.storage.results import Results  # sqlite3 is not needed to start playing

        return Results(self.folder)

    def take_endings(self) -> "list[Ending]":
        endings, self._endings = self._endings, []
        return endings

    # Asking the game

    def requests_in(self, line: str) -> Sequence[str]:
        parse = self.game.console.parse
        return parse(self.play.state, line) if parse else [line]

    def interpret(self, request: str, check: Check = _nothing) -> str | None:
        self.refuse_if_paused()
        if self.play.status.over:
            return None
        return self.game.rules.interpret(self.play.state, request, self._context(check))

    def consult(self, action: Action[Any], argument: str, check: Check = _nothing) -> Reply:
        self.refuse_if_paused()
        return action.run(self.play.state, argument, self._context(check))

    def review(self, play: Play, check: Check = _nothing) -> Review | None:
        review = self.game.rules.review
        return review(play.replay(), self._context(check)) if review else None

    def refuse_if_paused(self) -> None:
        if self.play.paused:
            raise Refused("The game is paused.")

    # Changing the game in progress

    def commit(self, move: str | None) -> None:
        self.overlay = None
        if move is not None:
            if not isinstance(move, str) or not move:
                raise TypeError(f"a move must be a string that is not empty, not {move!r}")
            self._happen(Kind.MOVE, move)
        elif self.play.started and not self.play.status.over:
            self._happen(Kind.IDLE)

    def accept(self, reply: Reply) -> None:
        if reply.file:
            write_for_user(reply.file)
        if reply.setup is not None:
            self.new_game(reply.setup)
        if reply.assists:
            self.assist()
        if reply.move is not None:
            self.commit(reply.move)
        self.overlay = reply.overlay

    def assist(self) -> None:
        if not self.play.assisted:
            self._happen(Kind.ASSIST)

    def prepare_review(self) -> None:
        """A review tells of hidden things, so looking at one assists the game in progress."""
        self.refuse_if_paused()
        if not self.play.timeline.moves:
            raise Refused("There are no moves to review yet.")
        if self.game.rules.review:
            self.assist()

    def undo(self) -> None:
        self._step(Kind.UNDO)

    def redo(self) -> None:
        self._step(Kind.REDO)

    def pause(self, paused: bool) -> None:
        if paused and self.play.status.over:
            raise Refused("The game is over, so there is nothing to pause.")
        self.overlay = None
        self.play.pause(paused)
        self._happen(Kind.CLOCK)

    # Changing to another game

    def new_game(self, setup: str | None = None) -> None:
        self._switch_to(self._new_play(setup))

    def restart(self) -> None:
        rules, old = self.game.rules, self.play
        if rules.restart:
            self.new_game(rules.restart(old.state))
            return
        header = old.record.header._replace(id=unique_id())
        seen = [Event(0, Kind.ASSIST)] if old.moved or old.assisted else []
        self._switch_to(Play(rules, Record(header, seen)))

    def resume(self) -> None:
        if self.kept is None:
            raise Refused("There is no saved game to resume.")
        (path, record), self.kept = self.kept, None
        if not path.exists():  # another open game took it, so this copy is a game of its own
            record = Record(record.header._replace(id=unique_id()), record.events)
        try:
            play = rebuild(self.game.rules, record)
        except Refused as error:
            self.folder.set_aside(path, str(error))
            raise Refused("The saved game cannot be resumed.") from None
        self._switch_to(play)
        if self._saved.write(play.record):
            self._saved.drop_kept(up_to=path)

    def play_on(self, source: Play, move_count: int) -> None:
        """Start an assisted game from part of another."""
        moves = [Event(ms, Kind.MOVE, move) for ms, move in source.timeline.moves[:move_count]]
        header = source.record.header._replace(id=unique_id())
        self._switch_to(Play(self.game.rules, Record(header, [Event(0, Kind.ASSIST), *moves])))
        self._save()

    def set_choices(self, choices: Choices, new_game: bool) -> None:
        """Raises Refused, and changes nothing, if the choices make no game."""
        self._try_new(choices)
        changed = choices.changed_from(self.choices)
        if new_game:  # a fallback is stored only once the player has seen it and chosen again
            changed, self._fell_back = changed | self._fell_back, set()
        self._preferences_file.save(choices, changed)
        self._adopt(choices)
        if new_game:
            self.new_game()

    def _adopt(self, choices: Choices) -> None:
        self.choices = choices
        self.preferences = choices.values()

    def _try_new(self, choices: Choices) -> None:
        self.game.rules.new(Context(random=Random(0), preferences=choices.values()))

    def _playable(self, choices: Choices) -> Choices:
        try:
            self._try_new(choices)
        except Refused as error:
            self.folder.notice(f"{FILE_NAME}: {error} Using other choices for now.")
        else:
            return choices
        for fallback in _fallbacks(choices):
            try:
                self._try_new(fallback)
            except Refused:
                continue
            return fallback
        return Choices.defaults(self._schema)

    def _context(self, check: Check) -> Context:
        return Context(
            random=self.play.random(), preferences=self.preferences, check=check, spoken=self.spoken
        )

    def _new_play(self, setup: str | None) -> Play:
        rules = self.game.rules
        self._games_begun += 1
        seed = unique_id() if self._seed is None else f"{self._seed}:{self._games_begun}"
        if setup is None:
            setup = rules.new(Context(random=Random(seed), preferences=self.preferences))
        hall = rules.hall(rules.start(setup)) if rules.hall else self.choices.hall_name()
        events = [] if self._seed is None else [Event(0, Kind.ASSIST)]
        return Play(rules, Record(Header(self.plugin.key, unique_id(), seed, hall, setup), events))

    def _switch_to(self, play: Play) -> None:
        old = self.play
        if old.started and old.moved and not old.status.over:
            self._end(settled=True)
        self._saved.discard()
        self.play, self.overlay = play, None

    def _step(self, kind: Kind) -> None:
        self.refuse_if_paused()
        self._happen(kind)
        self.overlay = None

    def _happen(self, kind: Kind, move: str = "") -> None:
        before = self.play.status
        self.play.happen(kind, move)
        after = self.play.status
        if after.over and not before.over:
            try:
                self.before_storing()
            finally:
                self._end(settled=True)
                self._saved.discard()
        elif after.outcome is Outcome.WON and before.outcome is Outcome.PLAYING:
            self._end(settled=False)
        self._save()

    def _end(self, settled: bool) -> None:
        from gamerack.core.endings import end_game

        self._endings.append(end_game(self.game, self.play, self.results, settled))

    def _worth_keeping(self) -> bool:
        # A stray mark on a fresh board is not worth the kept game that it would replace.
        play = self.play
        return play.moved and not play.status.over and (play.started or self.kept is None)

    def _save(self) -> None:
        if self._worth_keeping():
            self._saved.write(self.play.record)


def _fallbacks(choices: Choices) -> Iterator[Choices]:
    """Choices that differ in one section, the likeliest to work first."""
    for place in range(max((len(section.options) for section in choices.lettered), default=0)):
        for section in choices.lettered:
            if place < len(section.options):
                yield choices.choose({section.name: section.options[place]})
