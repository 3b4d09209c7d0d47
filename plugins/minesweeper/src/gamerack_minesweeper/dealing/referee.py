"""Decide, from what the player can see, what a reveal is to be in a fair or strict game."""

from random import Random

from gamerack_minesweeper.board.grid import Cell, Mask, cells_of, has, mask_of
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.dealing.moving import Shuffle
from gamerack_minesweeper.dealing.redraw import cleared_nearby, frontier_bombs
from gamerack_minesweeper.solver.odds.frontier import Check, apply_numbers
from gamerack_minesweeper.solver.odds.sweep import DeadEndError
from gamerack_minesweeper.solver.reasoning.reasoner import Reasoner
from gamerack_minesweeper.solver.reasoning.survey import Survey
from gamerack_minesweeper.solver.reasoning.waiting import dead_end

_QUICK_ROUNDS = 8


class Referee:
    """For one position. `safe` and `bombs` are those of the asked cells that are certain."""

    def __init__(self, position: Position, asked: Mask, start: Cell | None, check: Check) -> None:
        safe, bombs = 0 if start is None else 1 << start & position.hidden, 0
        # Most reveals follow from one number at a time, which needs no counting.
        for _ in range(_QUICK_ROUNDS):
            safe, bombs = apply_numbers(position, safe, bombs)
            if not asked & ~safe:
                self.safe, self.bombs = asked, 0
                return
        self._survey = Survey(reasoner := Reasoner.of(position, check, safe, bombs))
        self._survey.refresh()
        cells = list(cells_of(asked))
        self.safe = mask_of(cell for cell in cells if cell in reasoner.safe)
        self.bombs = mask_of(cell for cell in cells if cell in reasoner.bombs)

    def is_forced(self, cell: Cell) -> bool:
        """Return whether a guess here is forced.

        Where part of the board cannot be counted, the player has the benefit of the doubt.
        """
        survey = self._survey
        return bool(survey.tangles or not survey.reasoner.safe or dead_end(survey, cell))

    def shuffle(self, bombs: Mask, cell: Cell, free: Mask, random: Random) -> Shuffle | None:
        """Find a shuffle that makes `cell` what it is not now, if there is one. Ask only once."""
        survey = self._survey
        survey.reasoner.assume([cell], are_bombs=not has(bombs, cell))
        try:
            survey.refresh()
        except DeadEndError:  # only a tangle could have hidden that it was certain
            return None
        drawn = frontier_bombs(survey, random)
        if drawn is not None:
            changed: Mask | None = (mask_of(drawn) ^ bombs) & ~free
        else:
            changed = cleared_nearby(survey, bombs, free, random) if has(bombs, cell) else None
        return None if changed is None else Shuffle(changed, int(random.random() * 2**53))
