"""What is certain in a position, with or without its bomb total, and the hint that shows it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from gamerack.api import Context, Reply
from gamerack_minesweeper.board.grid import Cell, Mask, cells_of, mask_of
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.board.reading import Reading, Surround
from gamerack_minesweeper.coach import hints
from gamerack_minesweeper.coach.overlays import Sketch
from gamerack_minesweeper.coach.puzzles.depths import by_all_numbers
from gamerack_minesweeper.coach.shown import note_position
from gamerack_minesweeper.solver.explaining.hints import Advice, Proof, hint
from gamerack_minesweeper.solver.explaining.proofs import explain
from gamerack_minesweeper.solver.odds.chances import ImpossibleError, Odds, odds_if_possible
from gamerack_minesweeper.solver.odds.frontier import Check, frontier_of, never_cancel
from gamerack_minesweeper.solver.odds.layouts import count_regions, dead_ends_named
from gamerack_minesweeper.solver.reasoning.reasoner import Reasoner


class Findings(NamedTuple):
    seen: Reading  # what they follow from
    safe: Mask
    bombs: Mask
    exact: bool
    odds: Odds | None = None  # if the bombs can be counted
    known: Reasoner | None = None  # if they cannot; it works on the crop with its surround
    contradiction: str = ""  # why the unsure cells had to be left out, if they had


class Hint(NamedTuple):
    position: Position  # on which `found` is
    found: Proof | Advice
    reply: Reply  # whose pictures are of the crop's own cells


def analyse(seen: Reading, context: Context) -> Findings:
    """Give the findings that a player has asked for, and note the games that they help."""
    note_position(seen.position, context)
    return findings_of(seen, context.check)


def findings_of(seen: Reading, check: Check = never_cancel) -> Findings:
    """Find what is certain. If the position is impossible, try again without its unsure cells.

    Raises ImpossibleError if that does not help.
    """
    try:
        return _findings(seen, check)
    except ImpossibleError as error:
        if not seen.unsure:
            raise
        rest = _findings(seen.without_unsure(), check)
        return rest._replace(safe=rest.safe & seen.position.hidden, contradiction=str(error))


def resting_on_unsure(findings: Findings, check: Check = never_cancel) -> Mask:
    """Give the safe cells that would not be proven without the unsure ones."""
    seen = findings.seen
    if not (findings.safe and seen.unsure & (seen.position.revealed | seen.shown_bombs)):
        return 0
    return findings.safe & ~_findings(seen.without_unsure(), check).safe


def hint_of(
    findings: Findings, near: Cell | None = None, check: Check = never_cancel
) -> Hint | None:
    """Give a proof of a safe cell, or else the best guess if there are odds."""
    seen, known = findings.seen, findings.known
    if known is None:
        found = hint(seen.position, near, check, seen.shown_bombs)
        return found and Hint(seen.position, found, hints.answer(seen.position, found, near))
    if not findings.safe:
        return None
    around = Surround(seen.grid, seen.open)
    position = around.around(seen.position)
    flags = set(cells_of(position.flags | around.outward(seen.shown_bombs)))
    goals = frozenset(cells_of(around.outward(findings.safe)))
    wrong = goals.intersection(cells_of(position.flags))
    explanation = explain(known, flags, wrong or goals)
    proof = Proof(explanation, explanation.safe & (wrong or goals), bool(wrong))
    reply = hints.answer(position, proof, None)
    steps = [replace(step, overlay=_cropped(step.overlay, around)) for step in reply.steps]
    return Hint(
        position, proof, replace(reply, overlay=_cropped(reply.overlay, around), steps=steps)
    )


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
