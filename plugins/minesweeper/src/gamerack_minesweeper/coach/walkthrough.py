"""Go through a game's moves with a judge who sees only what the player saw."""

from collections import deque
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

from gamerack.api import Replay
from gamerack_minesweeper.board.grid import Cell, cells_of, counts_by_cell
from gamerack_minesweeper.rules.moves import apply, chord_targets
from gamerack_minesweeper.rules.notation import start
from gamerack_minesweeper.rules.state import GuessKind, State
from gamerack_minesweeper.solver.explaining.steps import Explanation
from gamerack_minesweeper.solver.explaining.verdicts import Judge, Kind, Verdict
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel

_HESITATIONS = 3
_TIMES_THE_USUAL = 4
_UNKNOWN_USUAL_MS = 750
_QUICKEST_USUAL_MS = 100  # no hand is quicker, so the rest is a script's noise
_CELLS_KEPT = 10_000_000  # in all the states that are kept of one game


class Turn(NamedTuple):
    """One move. Until the next is asked for, the judge and the flags stand as before it."""

    number: int  # its index among the moves
    verb: str
    cell: Cell
    before: State
    after: State
    judge: Judge
    flags: set[Cell]

    @property
    def chord(self) -> Cell | None:
        return self.cell if self.verb == "chord" else None

    @property
    def asked(self) -> list[Cell]:
        """The hidden cells that the move asked to open; of a losing chord, the bombs."""
        if self.verb == "chord":
            return list(cells_of(self.after.exploded or chord_targets(self.before, self.cell)))
        return [self.cell] if self.verb == "reveal" else []

    def verdict(self) -> Verdict | None:
        """Judge the move. None if it opened nothing, or was at the board's own starting cell."""
        asked = self.asked
        if not asked or asked == [self.before.start]:
            return None
        verdict = self.judge.verdict(asked, self.flags, lambda: self.before.position)
        if self.after.guess is GuessKind.FORCED and not self.after.exploded:
            return Verdict(Kind.SOUND, verdict.cell, protected=True)
        return verdict

    def what_was_there(self) -> Explanation | None:
        """Prove what was played, if that was certain; or else the simplest thing that was."""
        self.judge.survey.refresh()
        known = self.judge.reasoner
        found = {self.cell} & known.bombs if self.verb == "flag" else known.safe & set(self.asked)
        goals = found or known.safe
        return self.judge.proof(goals, self.flags, self.cell) if goals else None


def states_of(replay: Replay, check: Check = never_cancel) -> Iterator[State]:
    """Yield a game's first state, and then its state after each move."""
    yield (state := start(replay.setup))
    for _, move in replay.moves:
        check()
        yield (state := apply(state, move))


def all_states(replay: Replay, check: Check) -> Sequence[State]:
    """Give a game's states by their index. Those of a large game are quick only in order."""
    gap = 1 + len(replay.moves) * start(replay.setup).grid.area // _CELLS_KEPT
    return list(states_of(replay, check)) if gap == 1 else _SparseStates(replay, gap, check)


class _SparseStates(Sequence[State]):
    """Keeps one state in every `gap`, and plays on from there. All would take the area squared."""

    def __init__(self, replay: Replay, gap: int, check: Check) -> None:
        self._moves, self._gap, self._check = replay.moves, gap, check
        self._kept = [start(replay.setup)]
        self._latest = 0, self._kept[0]

    def __len__(self) -> int:
        return len(self._moves) + 1

    def __getitem__(self, index: Any) -> Any:
        index, (at, state) = range(len(self))[index], self._latest
        nearest = min(index // self._gap, len(self._kept) - 1)
        if not nearest * self._gap <= at <= index:
            at, state = nearest * self._gap, self._kept[nearest]
        while at < index:
            self._check()
            at, state = at + 1, apply(state, self._moves[at][1])
            if at == len(self._kept) * self._gap:
                self._kept.append(state)
        self._latest = at, state
        return state


def turns(replay: Replay, check: Check, states: Sequence[State] = ()) -> Iterator[Turn]:
    """Yield every move that was made on a board whose bombs were laid.

    A caller that has the game's `states` gives them, so that no move is applied again.
    """
    judge: Judge | None = None
    flags: set[Cell] = set()
    for index, (before, state) in enumerate(pairwise(states or states_of(replay))):
        check()
        verb, *words = replay.moves[index][1].split()
        if verb == "stop":
            continue
        if not words or not before.bombs:  # a cheat, or the deal: the board is a new one
            judge = None
            continue
        if judge is None:
            judge, flags = Judge(before.position, check), set(cells_of(before.flags))
            numbers = counts_by_cell(before.numbers, before.grid.full ^ before.bombs)
        cell = state.last or 0
        yield Turn(index, verb, cell, before, state, judge, flags)
        if verb in ("reveal", "chord"):
            # Finding what changed takes passes over the whole board, so only a flood does that.
            numbers = numbers if state.bombs is before.bombs else {}
            if verb == "reveal" and numbers.get(cell):
                opened = {cell: numbers[cell]}
            else:
                opened = counts_by_cell(state.numbers, state.revealed ^ before.revealed)
            judge.reasoner.reveal(opened)
            flags.difference_update(opened)
        elif verb == "flag":
            flags.add(cell)
        elif verb == "fill":
            flags.update(cells_of(state.flags ^ before.flags))
        else:
            flags.discard(cell)


def last_turn(before: State, move: str, after: State, check: Check) -> Turn:
    """Make the turn of one move by itself, which needs no walk through the game."""
    judge, flags = Judge(before.position, check), set(cells_of(before.flags))
    return Turn(0, move.split()[0], after.last or 0, before, after, judge, flags)


def final_state(replay: Replay, last: Turn | None = None, check: Check = never_cancel) -> State:
    if last and last.number == len(replay.moves) - 1:
        return last.after
    return deque(states_of(replay, check), maxlen=1)[0]


def hesitations(replay: Replay) -> dict[int, int]:
    """Return the waits that were long for this player, longest first, by the move after each."""
    gaps, shortest = _gaps(replay), _TIMES_THE_USUAL * usual_gap(replay)
    reading = {index for index, _ in replay.assists}  # a hint or the odds were on show
    waits = (pair for pair in enumerate(gaps, 1) if pair[0] not in reading)
    longest = nlargest(_HESITATIONS, waits, key=lambda pair: pair[1])
    return {index: gap for index, gap in longest if gap >= shortest}


def usual_gap(replay: Replay) -> float:
    """Give the player's own pace, as the usual milliseconds from one move to the next."""
    gaps = _gaps(replay)
    return max(median(gaps), _QUICKEST_USUAL_MS) if len(gaps) > 2 else _UNKNOWN_USUAL_MS


def _gaps(replay: Replay) -> list[int]:
    return [later - earlier for (earlier, _), (later, _) in pairwise(replay.moves)]
