"""One game in progress: its moves, clock and assisted mark. It stores nothing."""

import os
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple, assert_never

from gamerack.api import Figure, Outcome, Pointer, Refused, Replay, Rules, Status, Step
from gamerack.game.clock import Clock
from gamerack.game.record import Event, Header, Kind, Record, event_lines
from gamerack.game.trail import Trail
from gamerack.language import tr, tr_in

_CHECKPOINT_EVERY = 64


class Timeline:
    def __init__(self, rules: Rules[Any], setup: str) -> None:
        self._rules = rules
        self._checkpoints = [rules.start(setup)]
        self.moves: list[tuple[int, str]] = []
        self.state = self._checkpoints[0]

    def push(self, ms: int, move: str, state: Any) -> None:
        """Add a move, with the state that it led to."""
        self.moves.append((ms, move))
        self.state = state
        if len(self.moves) % _CHECKPOINT_EVERY == 0:
            self._checkpoints.append(state)

    def pop(self) -> None:
        count = len(self.moves) - 1
        self.state = self.state_after(count)
        del self.moves[count:]
        del self._checkpoints[count // _CHECKPOINT_EVERY + 1 :]

    def state_after(self, count: int) -> Any:
        checkpoint = count // _CHECKPOINT_EVERY
        state = self._checkpoints[checkpoint]
        for _, move in self.moves[checkpoint * _CHECKPOINT_EVERY : count]:
            state = self._rules.apply(state, move)
        return state


def unique_id() -> str:
    return os.urandom(12).hex()


_FALSE_START_MS, _FALSE_START_MOVES = 3000, 30  # more moves than a hand makes so soon


def never() -> None:
    """Do nothing: this is the check of work that cannot be cancelled."""


class Snapshot(NamedTuple):
    """A game at one moment. Nothing in it changes, so another thread may work on it."""

    header: Header
    event_count: int
    event_bytes: bytes
    state: Any
    status: Status
    replay: Replay
    move_count: int


class Play:
    """Every change is an event, and doing a record's events again rebuilds the game."""

    def __init__(
        self, rules: Rules[Any], record: Record, check: Callable[[], None] = never
    ) -> None:
        self.rules = rules
        self.record = Record(record.header, [])
        self.timeline = Timeline(rules, record.header.setup)
        self.status: Status = rules.status(self.state)
        self.assisted, self.assisted_by = False, ""
        self._note_help_in_status(was_over=False)
        self.started = bool(self.status.started)
        self.practice, self.once = self.status.practice, self.status.once
        self.is_first_attempt = False  # under `once`, as soon as that is claimed
        self.moved = False
        self.paused = False
        self.pencil: list[object] = [None]  # the player's marks, as they have been since a move
        self.is_hidden = False  # the player is at another place
        self._opponent_moves = 0  # of those in the timeline
        self._undone: list[str] = []
        self._idled: list[tuple[int, str]] = []
        self._trail = Trail()
        self.finished_at = self.player = ""  # of a stored game, or of one from a file
        self.assists: list[tuple[int, str]] = []
        self._lines = bytearray()
        self._events_in_lines = 0
        for event in record.events:
            check()
            self._do(event)
        self.clock = Clock(record.events[-1].ms if record.events else 0)
        self._run_clock()

    @property
    def state(self) -> Any:
        return self.timeline.state

    @property
    def move_count(self) -> int:
        return self._player_moves if self.status.moves is None else self.status.moves

    @property
    def _player_moves(self) -> int:
        return len(self.timeline.moves) - self._opponent_moves

    @property
    def is_opponents_turn(self) -> bool:
        return bool(self.status.opponent_request) and not self.status.over

    @property
    def is_under_way(self) -> bool:
        return self.started and not self.paused and not self.status.over

    @property
    def step_due(self) -> str:
        """The request that the game wants the host to play for it, after a delay."""
        status = self.status
        is_still = self.paused or self.is_hidden or status.over
        return "" if is_still else status.opponent_request or status.next_request

    @property
    def can_undo(self) -> bool:
        moves = self.timeline.moves
        return self._player_moves > 0 and self._lasting(moves[-1][1]) != moves[-1][1]

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def is_worth_saving(self) -> bool:
        return (self.moved or self.is_first_attempt) and not self.practice

    @property
    def is_a_false_start(self) -> bool:
        """Whether the game has hardly begun. A first attempt never is one, as it counts."""
        is_short = is_short_game(self.clock.ms, self.move_count)
        is_a_result = self.status.outcome in (Outcome.WON, Outcome.DRAWN)
        return is_short and not (self.practice or self.once or is_a_result)

    def pencilled(self, request: str) -> Step | None:
        """Give what a request makes of the pencil marks. None if it is not about them."""
        pencil = None if self.status.over else self.rules.pencil
        return pencil(self.state, self.pencil[-1], request) if pencil else None

    @property
    def shows_marks(self) -> bool:
        """Whether any pencil mark is in view. Moves may have covered them all."""
        if not self.pencil[-1] or self.status.over or self.paused:
            return False
        return (left := self.pencilled("")) is None or bool(left.overlay)

    def random(self) -> Random:
        return Random(f"{self.record.header.seed}:{len(self.timeline.moves)}")

    def replay(self) -> Replay:
        return Replay(
            setup=self.record.header.setup,
            moves=tuple(self.timeline.moves),
            time_ms=self.clock.ms,
            idled=tuple(self._idled),
            trail=tuple(self._trail.points),
            assisted=self.assisted,
            finished_at=self.finished_at,
            player=self.player,
            assists=tuple(self.assists),
        )

    def snapshot(self) -> Snapshot:
        (header, events), lines, replay = self.record, self.event_bytes(), self.replay()
        return Snapshot(
            header, len(events), lines, self.state, self.status, replay, self.move_count
        )

    def event_bytes(self, start: int = 0) -> bytes:
        """Give the events as they are stored, from a byte on. Only new ones are written out."""
        self._lines += event_lines(self.record.events[self._events_in_lines :]).encode()
        self._events_in_lines = len(self.record.events)
        return bytes(self._lines[start:])

    def figures(self) -> Sequence[Figure]:
        return self.rules.figures(self.state, self.replay()) if self.rules.figures else ()

    def assist(self, reason: str, word: str = "") -> None:
        """Mark the game as assisted. `word` is that of the action that helped."""
        if not (self.assisted and self.status.over):
            self._note_help(reason, self.status.over)
            self.happen(Kind.ASSIST, word)

    def happen(self, kind: Kind, move: str = "") -> None:
        """Do an event now, and add it to the record."""
        event = Event(self.clock.ms, kind, move)
        was_over = self.status.over
        self._do(event)
        if self.status.over and not was_over:
            self.clock.stop(at_ms=event.ms)
        in_passing = kind in (Kind.MOVE, Kind.IDLE) and not self.status.over
        if fresh := self._trail.take_fresh(event.ms if in_passing else None):
            self.record.events.append(Event(event.ms, Kind.TRAIL, fresh))
        self._run_clock()

    def trace(self, x: int, y: int, buttons: int) -> None:
        if self.clock.running:
            self._trail.note(Pointer(self.clock.ms, x, y, buttons))
        elif not self.started and buttons:  # the press that starts the game
            self._trail = Trail()
            self._trail.note(Pointer(0, x, y))

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self._run_clock()

    def hide(self, is_hidden: bool) -> None:
        self.is_hidden = is_hidden
        self._run_clock()

    def _run_clock(self) -> None:
        if self.is_under_way and not (self.is_opponents_turn or self.is_hidden):
            self.clock.start()
        else:
            self.clock.stop()

    def _do(self, event: Event) -> None:
        match event.kind:
            case Kind.MOVE:
                self._push(event.ms, event.move)
                self._undone.clear()
            case Kind.UNDO:
                self._undo()
            case Kind.REDO:
                if not self.can_redo:
                    raise Refused(tr("Nothing to redo."))
                self._push(event.ms, self._undone[-1])
                self._undone.pop()
            case Kind.ASSIST:
                self._note_help(tr_in("assisted by", "earlier help"), self.status.over)
                self.assists.append((len(self.timeline.moves), event.move))
            case Kind.IDLE:
                self._idled.append((event.ms, event.move))
            case Kind.TRAIL:
                self._trail.read(event.move)
            case Kind.PENCIL:
                marked = self.pencilled(event.move) if event.move else None
                self.pencil.append(marked and marked.overlay)
                self._take_up()
            case Kind.RUB:
                self.pencil[1:] = self.pencil[1:-1]
            case Kind.CLOCK | Kind.END:
                pass
            case _:
                assert_never(event.kind)
        self.record.events.append(event)

    def _push(self, ms: int, move: str) -> None:
        # The plugin's code runs first, so that a fault in it changes nothing.
        state, was_over = self.rules.apply(self.state, move), self.status.over
        by_opponent = self.is_opponents_turn
        self.status = self.rules.status(state)
        self.timeline.push(ms, move, state)
        del self.pencil[:-1]
        self._opponent_moves += by_opponent
        self._take_up(not by_opponent)  # an opponent's opening commits the player to nothing
        self._note_help_in_status(was_over and self.status.over)

    def _take_up(self, by_the_player: bool = True) -> None:
        self.moved |= by_the_player
        self.started |= self.moved and self.status.started is not False

    def _note_help_in_status(self, was_over: bool) -> None:
        if self.status.assisted:
            self._note_help(
                self.status.assisted_by or tr_in("assisted by", "a known start"),
                was_over,
            )

    def _note_help(self, reason: str, was_over: bool) -> None:
        """Keep the first reason. Help after the end changes no result, so it is not named."""
        self.assisted = True
        self.assisted_by = self.assisted_by or ("" if was_over else reason)

    def _undo(self) -> None:
        if not self.can_undo:
            raise Refused(tr("Nothing to undo."))
        ms, move = self.timeline.moves[-1]
        self.timeline.pop()
        self.status = self.rules.status(self.state)
        self._opponent_moves -= self.is_opponents_turn
        if lasting := self._lasting(move):
            self._push(ms, lasting)
        self._undone.append(move)
        count = len(self.timeline.moves)
        self.assists = [(min(at, count), word) for at, word in self.assists]
        # Translators: the player took a move back.
        self._note_help(tr_in("assisted by", "undo"), was_over=False)

    def _lasting(self, move: str) -> str | None:
        return self.rules.lasting(move) if self.rules.lasting else None


def is_short_game(time_ms: int, moves: int) -> bool:
    return time_ms < _FALSE_START_MS and moves <= _FALSE_START_MOVES


def rebuild(rules: Rules[Any], record: Record, check: Callable[[], None] = never) -> Play:
    """Make the game in a record from outside, which may hold anything. It is left paused."""
    try:
        play = Play(rules, record, check)
    except Exception as error:
        why = tr("its moves do not make a game ({cause})", cause=str(error)[:200])
        raise Refused(why) from error
    play.pause(True)
    play.clock.stop(at_ms=record.events[-1].ms if record.events else 0)
    return play
