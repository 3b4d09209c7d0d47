"""What is certain in a position, with or without its bomb total, and the hint that shows it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from gamerack.api import Context, Reply
from gamerack_minesweeper.board.grid import Cell, Mask, cells_of, has, mask_of
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.board.reading import Reading, Surround
from gamerack_minesweeper.coach import hints
from gamerack_minesweeper.coach.overlays import Sketch
from gamerack_minesweeper.coach.puzzles.depths import by_all_numbers
from gamerack_minesweeper.coach.shown import note_position
from gamerack_minesweeper.solver.explaining.hints import Advice, Proof, hint
from gamerack_minesweeper.solver.explaining.proofs import explain
from gamerack_minesweeper.solver.guessing.guess import Merit
from gamerack_minesweeper.solver.odds.chances import ImpossibleError, Odds, odds_if_possible
from gamerack_minesweeper.solver.odds.frontier import Check, frontier_of, never_cancel
from gamerack_minesweeper.solver.odds.layouts import count_regions, dead_ends_named
from gamerack_minesweeper.solver.reasoning.reasoner import Reasoner
from gamerack_minesweeper.solver.reasoning.survey import Survey


class Findings(NamedTuple):
    seen: Reading  # what they follow from, in which the unsure cells are hidden
    safe: Mask
    bombs: Mask
    exact: bool
    odds: Odds | None = None  # if the bombs can be counted
    known: Reasoner | None = None  # if they cannot; it works on the crop with its surround

    @property
    def safest(self) -> Cell | None:
        """The sure cell that is least likely to be a bomb, if any may be safe."""
        chances = self.odds.chances if self.odds else {}
        cells = (one for one in chances if not has(self.seen.unsure | self.bombs, one))
        return min(cells, key=chances.__getitem__, default=None)


class Hint(NamedTuple):
    position: Position  # on which `found` is
    found: Proof | Advice
    reply: Reply  # whose pictures are of the crop's own cells


def analyse(seen: Reading, context: Context) -> Findings:
    """Give the findings that a player has asked for, and note the games that they help."""
    note_position(seen.position, context)
    return findings_of(seen, context.check)


def findings_of(seen: Reading, check: Check = never_cancel) -> Findings:
    """Find what is certain whatever the unsure cells are. Raises ImpossibleError."""
    sure = seen.without_unsure()
    if seen.snag:
        return Findings(sure, 0, 0, exact=False)
    found = _findings(sure, check)
    safe, bombs = found.safe & ~seen.unsure, found.bombs & ~seen.unsure
    odds = found.odds and replace(found.odds, safe=safe, bombs=bombs)
    if seen.unsure & (seen.position.revealed | seen.shown_bombs):
        odds = None  # a proof can do without a number, but a chance would be false
    return found._replace(safe=safe, bombs=bombs, odds=odds)


def hint_of(
    findings: Findings, near: Cell | None = None, check: Check = never_cancel
) -> Hint | None:
    """Give a proof of a safe cell, or else the best guess if there are odds.

    In a picture, `near` is the cell that was clicked. If it is certain, the proof is of that.
    """
    seen, odds = findings.seen, findings.odds
    certain = findings.safe | findings.bombs & ~seen.position.flags & ~seen.shown_bombs
    asked = certain & 1 << near if near is not None and seen.photo else 0
    if odds and not (asked or (seen.unsure and findings.safe)):
        found = (
            _guess(findings) if seen.unsure else hint(seen.position, near, check, seen.shown_bombs)
        )
        return found and Hint(seen.position, found, hints.answer(seen.position, found, near))
    if not (findings.safe or asked):
        return None
    if (known := findings.known) is None:
        known = Reasoner.of(seen.position, check)
        known.assume(cells_of(seen.shown_bombs), are_bombs=True)
        Survey(known).refresh()
    around = Surround(seen.grid, seen.open)
    position = seen.position if odds else around.around(seen.position)
    flags = set(cells_of(position.flags | around.outward(seen.shown_bombs)))
    goals = frozenset(cells_of(around.outward(asked or findings.safe)))
    wrong = goals.intersection(cells_of(position.flags))
    # A proof that speaks of cells out of sight is the hardest to follow.
    rim = around.full & ~around.outward(seen.grid.full)
    for near in (rim := around.grow(rim), around.grow(rim)):
        goals = frozenset(one for one in goals if not has(near, one)) or goals
    explanation = explain(known, flags, wrong or goals)
    are_bombs = bool(asked & findings.bombs)
    proven = explanation.bombs if are_bombs else explanation.safe
    proof = Proof(explanation, proven & (wrong or goals), bool(wrong), are_bombs)
    reply = hints.answer(position, proof, None)
    steps = [replace(step, overlay=_cropped(step.overlay, around)) for step in reply.steps]
    return Hint(
        position, proof, replace(reply, overlay=_cropped(reply.overlay, around), steps=steps)
    )


def _guess(findings: Findings) -> Advice | None:
    """Advise the safest sure cell. A search for the best one might lead through an unsure cell."""
    if findings.odds is None or (cell := findings.safest) is None:
        return None
    risk = findings.odds.chances[cell]
    return Advice(cell, risk, risk, Merit.NONE, None, findings.exact, findings.exact)


def _findings(seen: Reading, check: Check) -> Findings:
    if seen.has_odds and (chances := odds_if_possible(seen.position, check, seen.shown_bombs)):
        return Findings(seen, chances.safe, chances.bombs, chances.exact, chances)
    around = Surround(seen.grid, seen.open)
    position = around.around(seen.position)
    try:
        frontier = frontier_of(position, around.outward(seen.shown_bombs), check)
        all_counted = len(count_regions(position, frontier, check)) == len(frontier.regions)
        known = Reasoner.of(position, check, frontier.safe, frontier.bombs)
        known.bomb_total = None
        with dead_ends_named(position):  # it may count what was too hard above
            by_all_numbers(known)
    except ImpossibleError as error:
        raise ImpossibleError(str(error), around.inward(error.cell) or 0) from None
    known.numbers.update((cell, position.number(cell)) for cell in cells_of(position.revealed))
    safe, bombs = (mask_of(_inside(cells, around)) for cells in (known.safe, known.bombs))
    return Findings(seen, safe, bombs, all_counted, known=known)


def _inside(cells: Iterable[Cell], around: Surround) -> frozenset[Cell]:
    return frozenset(one for one in map(around.inward, cells) if one is not None)


def _cropped(sketch: object, around: Surround) -> object:
    """Keep the part of a proof's picture that is within the crop."""
    if not isinstance(sketch, Sketch):
        return sketch
    sets: dict[str, Any] = {
        name: _inside(cells, around)
        for name, cells in sketch._asdict().items()
        if isinstance(cells, frozenset)
    }
    shades = tuple(
        shade._replace(
            cells=_inside(shade.cells, around),
            number=None if shade.number is None else around.inward(shade.number),
        )
        for shade in sketch.shades
    )
    target = None if sketch.target is None else around.inward(sketch.target)
    return sketch._replace(shades=shades, target=target, **sets)
