"""Minesweeper for Gamerack. Only its hook is public."""

from typing import Any

from gamerack.api import Game, hookimpl

__all__ = ["gamerack_game"]


@hookimpl
def gamerack_game() -> Game[Any]:
    from gamerack_minesweeper.game import GAME

    return GAME
