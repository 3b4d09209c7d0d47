"""The states along a list of moves, without keeping them all."""

from collections.abc import Sequence
from typing import Any

from gamerack.api import Rules

_CHECKPOINT_EVERY = 64


class Timeline:
    def __init__(self, rules: Rules[Any], setup: str) -> None:
        self._rules = rules
        self._checkpoints = [rules.start(setup)]
        self._moves: list[tuple[int, str]] = []
        self.state = self._checkpoints[0]

    @property
    def moves(self) -> Sequence[tuple[int, str]]:
        return self._moves

    def push(self, ms: int, move: str, state: Any) -> None:
        """Add a move, with the state that it led to."""
        self._moves.append((ms, move))
        self.state = state
        if len(self._moves) % _CHECKPOINT_EVERY == 0:
            self._checkpoints.append(state)

    def pop(self) -> None:
        count = len(self._moves) - 1
        self.state = self.state_after(count)
        del self._moves[count:]
        del self._checkpoints[count // _CHECKPOINT_EVERY + 1 :]

    def state_after(self, count: int) -> Any:
        checkpoint = count // _CHECKPOINT_EVERY
        state = self._checkpoints[checkpoint]
        for _, move in self._moves[checkpoint * _CHECKPOINT_EVERY : count]:
            state = self._rules.apply(state, move)
        return state
