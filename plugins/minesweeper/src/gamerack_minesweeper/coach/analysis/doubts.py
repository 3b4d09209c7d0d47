"""What would follow from the likeliest reading of a picture, and the question that settles it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from gamerack.api import Suggestion
from gamerack_minesweeper.board.grid import Cell, Mask, cells_of, first_cell, has
from gamerack_minesweeper.board.reading import ALL_SIDES, Reading, Side, in_order
from gamerack_minesweeper.coach.analysis.findings import Findings, findings_of
from gamerack_minesweeper.language import plural, tr, tr_in
from gamerack_minesweeper.rules.editor import edit_button, whole_board
from gamerack_minesweeper.solver.odds.chances import ImpossibleError
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel

_MOST_CELLS_TRIED, _MOST_LOOKS, _SOME_BOMBS = 6, 12, 4
_USUAL_TOTALS = {(8, 8): 10, (9, 9): 10, (16, 16): 40, (30, 16): 99, (16, 30): 99}
_YES, _NO = tr_in("answer", "Yes"), tr_in("answer", "No")
_IS_AN_EDGE = {
    Side.LEFT: tr("Is this the board's left edge?"),
    Side.TOP: tr("Is this the board's top edge?"),
    Side.RIGHT: tr("Is this the board's right edge?"),
    Side.BOTTOM: tr("Is this the board's bottom edge?"),
}


class Doubt(NamedTuple):
    """A question for the player, who has the whole game in front of them."""

    text: str
    answers: list[Suggestion]
    if_so: Reading
    gain: Mask = 0  # the cells that a yes would prove safe
    cell: Cell | None = None  # that it asks about

    @property
    def words(self) -> str:
        if not self.gain:
            return self.text
        cell = self.if_so.grid.name(first_cell(self.gain))
        # Translators: {question} is a whole sentence, such as "Is this the board's left edge?"
        return tr("{question} If so, {cell} is safe.", question=self.text, cell=cell)


def likely_safe(seen: Reading, findings: Findings, check: Check = never_cancel) -> Mask:
    """Give the cells that are safe only if the unsure cells and doubtful sides are as they seem."""
    walled = seen.with_walls(seen.doubtful)
    return _gain(findings, check, walled._replace(unsure=0), walled, seen._replace(unsure=0))


def resting_on_unsure(seen: Reading, findings: Findings, check: Check = never_cancel) -> Mask:
    """Give the cells that are safe only if the unsure cells were read rightly."""
    return _gain(findings, check, seen._replace(unsure=0))


def usual_total(seen: Reading, check: Check = never_cancel) -> int:
    """Give the bombs that a pictured board of this size has as a rule, if its numbers allow it."""
    is_wanted = seen.photo and not (seen.position.bomb_total or seen.snag)
    usual = _USUAL_TOTALS.get((seen.grid.width, seen.grid.height), 0) if is_wanted else 0
    try:
        whole = findings_of(seen.with_walls(ALL_SIDES).with_total(usual), check) if usual else None
    except ImpossibleError:
        return 0
    return 0 if whole and _leaves_too_few(whole) else usual


def _leaves_too_few(whole: Findings) -> bool:
    """Say whether the numbers use up the total, though much of the board is far from them."""
    position, chances = whole.seen.position, whole.odds.chances if whole.odds else {}
    far = position.hidden & ~position.grid.grow(position.revealed)
    expected = far.bit_count() * position.bomb_total / position.grid.area
    left = sum(chance for cell, chance in chances.items() if has(far, cell))
    return bool(chances) and expected > _SOME_BOMBS and left < expected / 4


def is_hard_to_read(seen: Reading) -> bool:
    """Say whether the unsure cells have so many looks that a new picture is quicker than asking."""
    return len({seen.edited_with(cell) for cell in cells_of(seen.unsure)}) > _MOST_LOOKS


def doubt_of(seen: Reading, findings: Findings, check: Check = never_cancel) -> Doubt | None:
    """Choose the question that proves most cells safe; with none to prove, one that gives odds."""
    is_worth_asking = not is_hard_to_read(seen)
    if is_worth_asking and seen.shown_bombs and not (seen.shown_bombs & ~seen.unsure or seen.snag):
        return _about_a_cell(seen, first_cell(seen.shown_bombs))  # whether the game is lost
    usual = usual_total(seen, check) if seen.open else 0
    whole = [_about_the_whole(seen, usual)] if seen.open and seen.doubtful == seen.open else []
    if not (likely := likely_safe(seen, findings, check)):
        is_stuck = not (findings.safe or seen.snag) and (usual or seen.position.bomb_total)
        return whole[0] if whole and is_stuck and is_worth_asking else None
    parts = [*_about_sides(seen), *_about_cells(seen, likely) * is_worth_asking]
    # Of equals the first is asked, and a board of a known size or total is most likely whole.
    doubts = whole + parts if usual or seen.position.bomb_total else parts + whole
    weighed = (one._replace(gain=_gain(findings, check, one.if_so)) for one in doubts)
    best = max(weighed, key=lambda one: one.gain.bit_count(), default=None)
    if not is_worth_asking:
        return best if best and best.gain else None
    if not (best and best.gain) and (gain := resting_on_unsure(seen, findings, check)):
        question = tr("Do all the unsure cells match the picture?")
        return Doubt(question, [], seen._replace(unsure=0), gain)
    return best


def _gain(findings: Findings, check: Check, *readings: Reading) -> Mask:
    """Give the further safe cells in the first of some readings that is possible."""
    sure = findings.seen
    for reading in readings if (sure.unsure or sure.doubtful) and not sure.snag else ():
        try:
            return findings_of(reading, check).safe & ~findings.safe & ~sure.unsure
        except ImpossibleError:
            continue
    return 0


def _about_the_whole(seen: Reading, usual: int) -> Doubt:
    answers = [
        edit_button(_YES, "edge=all"),
        edit_button(_NO, f"more={','.join(in_order(seen.open))}"),
    ]
    if usual:
        label = plural("Yes, with {count} bomb", "Yes, with {count} bombs", usual)
        other = whole_board(tr("Yes, with another total"))
        no = replace(answers[1], label=tr("No, the board goes on"))  # it stands among the links
        answers = [edit_button(label, f"whole={usual}"), other, no]
    return Doubt(tr("Is this the whole board?"), answers, seen.with_walls(ALL_SIDES))


def _about_sides(seen: Reading) -> Iterator[Doubt]:
    for side in in_order(seen.doubtful):
        answers = [edit_button(_YES, f"edge={side}"), edit_button(_NO, f"more={side}")]
        yield Doubt(_IS_AN_EDGE[side], answers, seen.with_walls(frozenset([side])))


def _about_cells(seen: Reading, likely: Mask) -> list[Doubt]:
    """Ask about the unsure numbers and bombs, those beside a likely cell first."""
    grid, position = seen.grid, seen.position
    telling = seen.unsure & (position.revealed | seen.shown_bombs)
    near = grid.grow(likely)
    cells = [*cells_of(telling & near), *cells_of(telling & ~near)]
    return [_about_a_cell(seen, cell) for cell in cells[:_MOST_CELLS_TRIED]]


def _about_a_cell(seen: Reading, cell: Cell) -> Doubt:
    name = seen.grid.name(cell)
    mark = "M" if has(seen.shown_bombs, cell) else seen.position.number(cell)
    answers = [edit_button(_YES, f"{name}={mark}"), edit_button(_NO, f"{name}=?")]
    if_so = seen._replace(unsure=seen.unsure & ~seen.edited_with(cell))
    return Doubt(_is_it(seen, cell), answers, if_so, cell=cell)


def _is_it(seen: Reading, cell: Cell) -> str:
    name, number = seen.grid.name(cell), seen.position.number(cell)
    if has(seen.shown_bombs, cell):
        return tr("Does {cell} show a bomb?", cell=name)
    if number:
        return tr("Does {cell} show the number {number}?", cell=name, number=number)
    return tr("Is {cell} revealed and blank?", cell=name)
