"""Judge a picture of a lost game: whether there was a safe move before the last click."""

from typing import NamedTuple

from gamerack_minesweeper.board.reading import Reading
from gamerack_minesweeper.coach.analysis.findings import Findings, Hint, findings_of
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.solver.explaining.hints import Proof
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel


class Loss(NamedTuple):
    before: Findings  # with the bombs hidden, as they were for the player

    @property
    def was_avoidable(self) -> bool | None:
        """None if what is out of sight, or unsure, might have shown a safe cell."""
        before = self.before
        if before.safe:
            return True
        return False if before.odds and before.exact and not before.seen.unsure else None

    def words(self, hint: Hint | None) -> str:
        """Give the verdict. It names the safe cell that `hint` explains."""
        if self.was_avoidable and hint:
            assert isinstance(hint.found, Proof)
            return tr(
                "This game looks lost. Before the last click, {cell} was certainly safe, so there "
                "was no need to guess.",
                cell=hint.position.grid.name(min(hint.found.cells)),
            )
        if self.was_avoidable is None:
            return tr("This game looks lost, and the numbers in sight proved no cell safe.")
        return tr(
            "This game looks lost by bad luck: no cell was certainly safe, so you had to guess."
        )


def loss_in(seen: Reading, check: Check = never_cancel) -> Loss | None:
    """Give None unless a picture shows bombs, and other cells that are still to be revealed."""
    position = seen.position
    is_unfinished = position.hidden & ~(position.flags | seen.shown_bombs | seen.unsure)
    if not (seen.photo and seen.shown_bombs & ~seen.unsure and is_unfinished) or seen.snag:
        return None
    return Loss(findings_of(seen._replace(shown_bombs=0), check))
