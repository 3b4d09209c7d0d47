"""Find the mode of a state or of a setup. No other code asks which mode is on the board."""

from functools import cache
from typing import Any

from gamerack_minesweeper.modes.game import GameMode
from gamerack_minesweeper.modes.mode import Mode
from gamerack_minesweeper.rules.display import Display
from gamerack_minesweeper.rules.notation import is_a_game
from gamerack_minesweeper.rules.state import AnyState, State


@cache
def _other_modes() -> tuple[type[Mode[Any]], ...]:
    """List the modes besides a game. They load the coach, which a first screen does not need."""
    from gamerack_minesweeper.modes.drill import DrillMode
    from gamerack_minesweeper.modes.editor import EditorMode

    return DrillMode, EditorMode


def mode_of(state: AnyState) -> Mode[Any]:
    if isinstance(state, State):
        return GameMode(state)
    return next(mode(state) for mode in _other_modes() if isinstance(state, mode.state_type))


def start(setup: str) -> AnyState:
    others = () if is_a_game(setup) else _other_modes()
    mode = next((one for one in others if setup.startswith(one.prefix)), GameMode)
    return mode.start(setup)


def display_of(state: AnyState) -> Display:
    return mode_of(state).display()
