"""Judge a picture of a lost game: whether there was a safe move before the last click."""

from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell, first_cell, has
from gamerack_minesweeper.board.reading import Reading
from gamerack_minesweeper.coach.analysis.findings import Findings, Hint, findings_of
from gamerack_minesweeper.language import percent, tr
from gamerack_minesweeper.solver.explaining.hints import Advice, Proof
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel


class Loss(NamedTuple):
    before: Findings  # with the bombs hidden, as they were for the player
    hit: Cell | None  # known only where the game shows no other bomb

    @property
    def was_avoidable(self) -> bool | None:
        """None if what is out of sight, or unsure, might have shown a safe cell."""
        before = self.before
        if before.safe or self.blunder is not None:
            return True
        return False if before.odds and before.exact and not before.seen.unsure else None

    @property
    def blunder(self) -> Cell | None:
        """The cell that was hit, if the numbers showed it to be a bomb."""
        return self.hit if self.hit is not None and has(self.before.bombs, self.hit) else None

    def words(self, hint: Hint | None) -> str:
        """Give the verdict. It names the safe cell that `hint` explains."""
        name, odds = self.before.seen.grid.name, self.before.odds
        if self.blunder is not None:
            return tr(
                "This game looks lost on {cell}, which the numbers showed to be a bomb.",
                cell=name(self.blunder),
            )
        if self.before.safe and hint:
            assert isinstance(hint.found, Proof)
            return tr(
                "This game looks lost. Before the last click, {cell} was certainly safe.",
                cell=hint.position.grid.name(min(hint.found.cells)),
            )
        if self.was_avoidable is None:
            return tr("This game looks lost, and the numbers in sight proved no cell safe.")
        told = tr("This game looks lost. No cell was certainly safe, so you had to guess.")
        if self.hit is None or not odds or self.hit not in odds.chances:
            return told
        if hint and isinstance(hint.found, Advice) and hint.found.cell == self.hit:
            advised = tr("{cell} was the guess that a hint would advise.", cell=name(self.hit))
            told = f"{told} {advised}"
        risks = tr(
            "The chance of a bomb was {risk} at {cell}, and {least} at the safest cell.",
            risk=percent(odds.chances[self.hit]),
            cell=name(self.hit),
            least=percent(min(odds.chances.values())),
        )
        return f"{told} {risks}"


def loss_in(seen: Reading, check: Check = never_cancel) -> Loss | None:
    """Give None unless a picture shows bombs, and other cells that are still to be revealed."""
    position = seen.position
    is_unfinished = position.hidden & ~(position.flags | seen.shown_bombs | seen.unsure)
    if not (seen.photo and seen.shown_bombs & ~seen.unsure and is_unfinished) or seen.snag:
        return None
    hit = first_cell(seen.shown_bombs) if seen.shown_bombs.bit_count() == 1 else None
    return Loss(findings_of(seen._replace(shown_bombs=0), check), hit)
