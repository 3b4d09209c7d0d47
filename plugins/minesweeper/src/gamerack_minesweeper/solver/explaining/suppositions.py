"""Prove a cell by supposing the opposite, and following that until the numbers clash.

Under the supposition, the rules of one and two numbers are played on. If they come to a stop, a
second supposition is tried within the first. Only the steps that the clash rests on are kept.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations

from gamerack_minesweeper.board.grid import Cell
from gamerack_minesweeper.solver.explaining.counting import bombs_in, most_apart, safe_in
from gamerack_minesweeper.solver.explaining.patterns import one_number, two_numbers
from gamerack_minesweeper.solver.explaining.steps import Argument, Bound, Inference, Pattern, Reason
from gamerack_minesweeper.solver.odds.sweep import Budget
from gamerack_minesweeper.solver.reasoning.reasoner import NO_CELLS, Cells, Clue, by_one, by_two

_DEEPEST = 3


def by_supposing(
    clues: Sequence[Clue], total: Bound | None, cells: Cells, are_bombs: bool, budget: Budget
) -> Argument | None:
    """Return the shortest such proof of one of `cells`. Raises TooHardError past the budget."""
    search = _Refutation(clues, total, budget)
    for depth in range(_DEEPEST):
        found = [
            search.refute(NO_CELLS, NO_CELLS, cell, not are_bombs, depth) for cell in sorted(cells)
        ]
        if steps := min(filter(None, found), key=len, default=None):
            used = {clue.number for step in steps for clue in (*step.clues, *step.earlier)}
            counts = any(step.total for step in steps)
            last = steps[-1]._replace(
                supposed=False,
                earlier=tuple(clue for clue in clues if clue.number in used),
                total=total if counts else None,
            )
            pattern = Pattern.COUNT if counts else Pattern.CHAIN
            return tuple(step._replace(pattern=pattern) for step in (*steps[:-1], last))
    return None


class _Refutation:
    def __init__(self, clues: Sequence[Clue], total: Bound | None, budget: Budget) -> None:
        self._clues, self._total, self._budget = clues, total, budget

    def refute(
        self, safe: Cells, bombs: Cells, cell: Cell, is_bomb: bool, depth: int
    ) -> list[Inference]:
        """Reason from "suppose this" to the clash that shows the opposite.

        Empty if none is reached.
        """
        one = frozenset([cell])
        guess, opposite = ((NO_CELLS, one), (one, NO_CELLS))[:: 1 if is_bomb else -1]
        blocks = [[Inference(Reason.SUPPOSE, Pattern.CHAIN, (), *guess)]]
        now_safe, now_bombs = safe | guess[0], bombs | guess[1]
        while True:
            clues = [clue.given(now_safe, now_bombs) for clue in self._clues]
            self._budget.spend(len(clues) ** 2)
            if clash := self._clash(clues, now_safe, now_bombs):
                blocks.append([clash._replace(safe=opposite[0], bombs=opposite[1])])
                return _marked(self._needed(blocks), safe, bombs)
            following = list(self._simple(clues)) or self._nested(clues, now_safe, now_bombs, depth)
            if not following:
                return []
            for block in following:
                new_safe, new_bombs = _shown(block)
                # Of two that disagree, the second is left to show as a clash.
                if (new_safe | new_bombs).isdisjoint(now_safe | now_bombs):
                    blocks.append(block)
                    now_safe, now_bombs = now_safe | new_safe, now_bombs | new_bombs

    def _simple(self, clues: list[Clue]) -> Iterator[list[Inference]]:
        open_ = [clue for clue in clues if clue.cells]
        if singles := [found for clue in open_ if (found := by_one(clue))]:
            yield from (list(one_number(found)) for found in singles)
            return
        for more, less in permutations(open_, 2):
            if more.cells & less.cells and (found := by_two(more, less)):
                yield [step for step in two_numbers(found) if step.reason is not Reason.REDUCED]

    def _nested(
        self, clues: list[Clue], safe: Cells, bombs: Cells, depth: int
    ) -> list[list[Inference]]:
        cells = sorted(NO_CELLS.union(*(clue.cells for clue in clues))) if depth else []
        tries = (
            self.refute(safe, bombs, cell, is_bomb, depth - 1)
            for cell in cells
            for is_bomb in (True, False)
        )
        return sorted(filter(None, tries), key=len)[:1]

    def _clash(self, clues: list[Clue], safe: Cells, bombs: Cells) -> Inference | None:
        for clue in clues:
            if not 0 <= clue.need <= len(clue.cells):
                return Inference(Reason.CLASH, Pattern.CHAIN, (clue,))
        if self._total:
            left = self._total.low - len(bombs)
            total = Bound(self._total.cells - safe - bombs, left, left)
            for worth, there_are in ((bombs_in, left), (safe_in, len(total.cells) - left)):
                apart = most_apart(clues, worth, self._budget) if there_are >= 0 else []
                if sum(map(worth, apart)) > there_are:
                    return Inference(
                        Reason.CLASH, Pattern.COUNT, tuple(apart), total=self._total, after=total
                    )
        if not any(by_one(clue) for clue in clues if clue.cells):
            for more, less in permutations(clues, 2):
                if more.need - less.need > len(more.cells - less.cells):
                    return Inference(Reason.CLASH, Pattern.CHAIN, (more, less))
        return None

    def _needed(self, blocks: list[list[Inference]]) -> list[Inference]:
        whole = {clue.number: clue for clue in self._clues}
        kept: list[Inference] = []
        wanted: set[Cell] = set()
        for at, block in reversed(list(enumerate(blocks))):
            if at in (0, len(blocks) - 1) or any(wanted & cells for cells in _shown(block)):
                kept = block + kept
                for step in block:
                    for clue in step.clues:
                        wanted |= whole[clue.number].cells - clue.cells
                    if step.total and step.after:
                        wanted |= step.total.cells - step.after.cells
        return kept


def _shown(block: list[Inference]) -> tuple[Cells, Cells]:
    """Return what a block shows to be safe, and to be bombs.

    A supposition shows only its last step.
    """
    steps = block[-1:] if block[-1].reason is Reason.CLASH else block
    return NO_CELLS.union(*(one.safe for one in steps)), NO_CELLS.union(
        *(one.bombs for one in steps)
    )


def _marked(steps: list[Inference], safe: Cells, bombs: Cells) -> list[Inference]:
    """Tell each step what stands supposed at that point."""
    outer: list[tuple[Cells, Cells]] = []
    marked = []
    for step in steps:
        if step.reason is Reason.SUPPOSE:
            outer.append((safe, bombs))
        marked.append(step._replace(supposed=True, supposed_safe=safe, supposed_bombs=bombs))
        if step.reason is Reason.CLASH:
            safe, bombs = outer.pop()
        safe, bombs = safe | step.safe, bombs | step.bombs
    return marked
