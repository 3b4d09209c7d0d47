"""What actions and reviews ask the views to draw over the board."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from gamerack_minesweeper.solver.odds.chances import Odds


class Peek:
    """The whole board."""


class Highlight(NamedTuple):
    target: int  # the cells that a remark is about
    evidence: int = 0  # the cells that prove it


class Chances:
    def __init__(self, odds: "Odds") -> None:
        self.odds = odds
