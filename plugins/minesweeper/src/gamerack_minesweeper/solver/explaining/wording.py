"""Put the steps of a proof into words.

A step may be read aloud, and must fit under a small board, so it is one to three short sentences.
A list that would make it too long is cut to its first cell and a count, or is left out; the picture
still shows it all.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell, Grid
from gamerack_minesweeper.language import listed, plural, tr
from gamerack_minesweeper.solver.explaining.chains import as_bound, shared_bound
from gamerack_minesweeper.solver.explaining.steps import Bound, Inference, Reason
from gamerack_minesweeper.solver.reasoning.reasoner import NO_CELLS, Clue

_MOST_LISTED = 8  # all that one number can touch
LONGEST_STEP = 140


def name_cells(grid: Grid, cells: Collection[Cell], most: int = _MOST_LISTED) -> str:
    if len(cells) <= max(most, 2):
        return listed(map(grid.name, sorted(cells)))
    others = len(cells) - 1
    # Translators: it stands for a list of cells in any sentence, so it cannot be inflected.
    return plural(
        "{cell} and {count} other cell",
        "{cell} and {count} other cells",
        others,
        cell=grid.name(min(cells)),
        count=others,
    )


class _Phrasing(NamedTuple):
    """A step, with the names in it and the sentences that many kinds of step share."""

    grid: Grid
    step: Inference
    most: int  # cells in a list

    def cells(self, cells: Collection[Cell]) -> str:
        return name_cells(self.grid, cells, self.most)

    def either(self, cells: Collection[Cell]) -> str:
        return listed(map(self.grid.name, sorted(cells)), either=True)

    def number(self, clue: Clue) -> dict[str, object]:
        """Give the values for "the {value} at {cell}"."""
        return {"value": clue.value, "cell": self.grid.name(clue.number)}

    def needs(self, clue: Clue) -> str:
        if self.step.supposed and clue.counted:
            # Translators: "Then" means "in that case": it follows "Suppose that A1 is a bomb."
            return plural(
                "Then the {value} at {cell} needs {count} more bomb.",
                "Then the {value} at {cell} needs {count} more bombs.",
                clue.need,
                **self.number(clue),
            )
        if self.step.supposed:
            # Translators: "Then" means "in that case".
            return plural(
                "Then the {value} at {cell} needs {count} bomb.",
                "Then the {value} at {cell} needs {count} bombs.",
                clue.need,
                **self.number(clue),
            )
        if clue.counted:
            # Translators: "more" than the bombs that it is already known to touch.
            return plural(
                "The {value} at {cell} needs {count} more bomb.",
                "The {value} at {cell} needs {count} more bombs.",
                clue.need,
                **self.number(clue),
            )
        # Translators: "The 2 at B3" is the number 2 that cell B3 shows. Up to three such sentences
        # make a step of a proof. Be brief: past 140 characters, a step's lists of cells are cut.
        return plural(
            "The {value} at {cell} needs {count} bomb.",
            "The {value} at {cell} needs {count} bombs.",
            clue.need,
            **self.number(clue),
        )

    def so(self) -> str:
        """Say what the step shows, after its reason."""
        bombs, safe = self.step.bombs, self.step.safe
        if len(bombs) == 1:
            return tr("So {cell} is a bomb.", cell=self.cells(bombs))
        if bombs:
            return tr("So {cells} are bombs.", cells=self.cells(bombs))
        if len(safe) == 1:
            return tr("So {cell} is safe.", cell=self.cells(safe))
        return tr("So {cells} are safe.", cells=self.cells(safe))


def conclusion(grid: Grid, cells: Collection[Cell], are_bombs: bool) -> str:
    """Say in a sentence that some cells are safe, or are bombs."""
    named = name_cells(grid, cells)
    if len(cells) == 1 and are_bombs:
        return tr("{cell} is a bomb.", cell=named)
    if len(cells) == 1:
        return tr("{cell} is safe.", cell=named)
    if are_bombs:
        return tr("{cells} are bombs.", cells=named)
    return tr("{cells} are safe.", cells=named)


def tell(grid: Grid, step: Inference) -> str:
    tried = []
    for most in (_MOST_LISTED, 5, 4, 3, 2, 0):
        text = " ".join(_SENTENCES[step.reason](_Phrasing(grid, step, most)))
        if len(text) <= LONGEST_STEP:
            return text
        tried.append(text)
    return min(tried, key=len)  # a translation may not fit at all


# Steps that rest on one number, on two, or on a wall of three or four


def _full(say: _Phrasing) -> list[str]:
    [clue] = say.step.clues
    if say.step.supposed and clue.counted:
        # Translators: "Then" means "in that case". A place is a cell that could hold a bomb.
        reason = plural(
            "Then the {value} at {cell} needs {count} more bomb and has just {count} place left.",
            "Then the {value} at {cell} needs {count} more bombs and has just {count} places left.",
            clue.need,
            **say.number(clue),
        )
    elif say.step.supposed:
        # Translators: "Then" means "in that case". A place is a cell that could hold a bomb.
        reason = plural(
            "Then the {value} at {cell} needs {count} bomb and has just {count} place left.",
            "Then the {value} at {cell} needs {count} bombs and has just {count} places left.",
            clue.need,
            **say.number(clue),
        )
    elif clue.counted:
        # Translators: a place is a cell that could hold a bomb.
        reason = plural(
            "The {value} at {cell} needs {count} more bomb and has just {count} place left.",
            "The {value} at {cell} needs {count} more bombs and has just {count} places left.",
            clue.need,
            **say.number(clue),
        )
    else:
        reason = plural(
            "The {value} at {cell} has just {count} hidden cell for its bomb.",
            "The {value} at {cell} has just {count} hidden cells for its {count} bombs.",
            clue.need,
            **say.number(clue),
        )
    return [reason, say.so()]


def _many_full(say: _Phrasing) -> list[str]:
    # Translators: {count} is at least 4.
    reason = plural(
        "{count} number needs every hidden cell that it touches.",
        "{count} numbers each need every hidden cell that they touch.",
        len(say.step.clues),
    )
    return [reason, say.so()]


def _satisfied(say: _Phrasing) -> list[str]:
    [clue] = say.step.clues
    values = say.number(clue) | {"bombs": say.cells(clue.counted)}
    if not clue.value:
        # Translators: it is revealed and shows no number, as it touches no bomb.
        reason = tr("{cell} is blank.", cell=say.grid.name(clue.number))
    elif say.step.supposed:
        # Translators: "Then" means "in that case". {bombs} names cells. {count} is at most 8.
        reason = plural(
            "Then the {value} at {cell} has its bomb, at {bombs}.",
            "Then the {value} at {cell} has its {count} bombs, at {bombs}.",
            clue.value,
            **values,
        )
    else:
        # Translators: {bombs} names cells. {count} is at most 8.
        reason = plural(
            "The {value} at {cell} already touches its bomb, at {bombs}.",
            "The {value} at {cell} already touches its {count} bombs, at {bombs}.",
            clue.value,
            **values,
        )
    return [reason, say.so()]


def _reduced(say: _Phrasing) -> list[str]:
    clues = say.step.clues
    known = NO_CELLS.union(*(clue.counted for clue in clues))
    names = [say.grid.name(clue.number) for clue in clues]
    values = {
        "shown": "-".join(str(clue.value) for clue in clues),
        "shape": "-".join(str(clue.need) for clue in clues),
        "bombs": say.cells(known),
    }
    if len(clues) == 2:
        values["cells"] = listed(names)
    else:
        values |= {"first": names[0], "last": names[-1]}
    match len(clues), len(known):
        case 2, 1:
            # Translators: as in "The 2-3 at B1 and B2 is really a 1-2, once the bomb at A1...".
            told = tr(
                "The {shown} at {cells} is really a {shape}, once the bomb at {bombs} is counted.",
                **values,
            )
        case 2, _:
            told = tr(
                "The {shown} at {cells} is really a {shape}, "
                "once the bombs at {bombs} are counted.",
                **values,
            )
        case _, 1:
            # Translators: as in "The 1-2-2 from B5 to B7 is really a 1-2-1, once...".
            told = tr(
                "The {shown} from {first} to {last} is really a {shape}, "
                "once the bomb at {bombs} is counted.",
                **values,
            )
        case _:
            told = tr(
                "The {shown} from {first} to {last} is really a {shape}, "
                "once the bombs at {bombs} are counted.",
                **values,
            )
    return [told]


def _excess(say: _Phrasing) -> list[str]:
    more, less = say.step.clues
    shared, number = more.cells & less.cells, say.number(less)
    if len(shared) > say.most:
        # Translators: follows "The 3 at B3 needs 3 bombs." The two numbers share the cells.
        limit = plural(
            "But the {value} at {cell} allows only {count} in their shared cells.",
            "But the {value} at {cell} allows only {count} in their shared cells.",
            less.need,
            **number,
        )
    elif less.need == 1:
        # Translators: follows "The 2 at B3 needs 2 bombs." {cells} is like "C2 or C3".
        limit = tr(
            "But the {value} at {cell} allows only 1 in {cells}.",
            cells=say.either(shared),
            **number,
        )
    else:
        # Translators: follows "The 3 at B3 needs 3 bombs." {count} counts bombs.
        limit = plural(
            "But the {value} at {cell} allows only {count} among {cells}.",
            "But the {value} at {cell} allows only {count} among {cells}.",
            less.need,
            cells=say.cells(shared),
            **number,
        )
    return [say.needs(more), limit, say.so()]


def _inside(say: _Phrasing) -> list[str]:
    outer, inner = say.step.clues
    number, is_cut = say.number(outer), len(inner.cells) > say.most
    if is_cut and inner.need == 1:
        # Translators: follows "The 1 at B3 needs 1 bomb."
        enough = tr("The {value} at {cell} touches that bomb too, and needs no other.", **number)
    elif is_cut:
        # Translators: follows "The 2 at B3 needs 2 bombs."
        enough = tr("The {value} at {cell} touches those bombs too, and needs no others.", **number)
    elif inner.need == 1:
        # Translators: follows "The 1 at B3 needs 1 bomb." {cells} is like "C2 or C3".
        enough = tr(
            "That bomb is in {cells}, and is all that the {value} at {cell} needs.",
            cells=say.either(inner.cells),
            **number,
        )
    else:
        # Translators: follows "The 2 at B3 needs 2 bombs."
        enough = tr(
            "They are among {cells}, and are all that the {value} at {cell} needs.",
            cells=say.cells(inner.cells),
            **number,
        )
    return [say.needs(inner), enough, say.so()]


def _wall_done(say: _Phrasing) -> list[str]:
    if len(say.step.clues) == 3:
        return [tr("Those two bombs are all that the three numbers need."), say.so()]
    return [tr("Those two bombs are all that the four numbers need."), say.so()]


# The links of a chain, each of which says how many bombs some cells hold


def _holds(say: _Phrasing) -> list[str]:
    [clue] = say.step.clues
    start = plural(
        "Start from the {value} at {cell}: {cells} hold exactly {count} bomb.",
        "Start from the {value} at {cell}: {cells} hold exactly {count} bombs.",
        clue.need,
        cells=say.cells(clue.cells),
        **say.number(clue),
    )
    return [start]


def _narrows(say: _Phrasing) -> list[str]:
    before, after = _bounds(say)
    rest = before.cells - after.cells
    # Translators: {cells} names {count} cells, at most 7. The step before told of the bombs.
    reason = plural(
        "{cells} can take only {count} of those bombs.",
        "{cells} can take only {count} of those bombs.",
        len(rest),
        cells=say.cells(rest),
    )
    return [reason, _outcome(say, after)]


def _gets(say: _Phrasing) -> list[str]:
    [clue], (before, after) = say.step.clues, _bounds(say)
    shared, low, high = shared_bound(before, before.cells & clue.cells)
    cells = say.cells(shared)
    if low == high:
        # Translators: follows "The 2 at B3 needs 2 bombs." "It" is that number.
        share = plural(
            "It gets {count} from {cells}.", "It gets {count} from {cells}.", low, cells=cells
        )
    elif after.low:
        # Translators: follows "The 2 at B3 needs 2 bombs." "It" is that number.
        share = plural(
            "It gets at most {count} from {cells}.",
            "It gets at most {count} from {cells}.",
            high,
            cells=cells,
        )
    else:
        # Translators: follows "The 2 at B3 needs 2 bombs." "It" is that number.
        share = plural(
            "It gets at least {count} from {cells}.",
            "It gets at least {count} from {cells}.",
            low,
            cells=cells,
        )
    return [say.needs(clue), share, _outcome(say, after)]


def _takes(say: _Phrasing) -> list[str]:
    [clue], (before, after) = say.step.clues, _bounds(say)
    shared, low, high = shared_bound(as_bound(clue), before.cells & clue.cells)
    values = say.number(clue) | {"cells": say.cells(shared)}
    if low == high:
        # Translators: "them" is the bombs of the step before. The number shows that they lie there.
        share = plural(
            "The {value} at {cell} puts {count} of them in {cells}.",
            "The {value} at {cell} puts {count} of them in {cells}.",
            low,
            **values,
        )
    elif after.low:
        # Translators: "them" is the bombs of the step before.
        share = plural(
            "The {value} at {cell} allows at most {count} of them in {cells}.",
            "The {value} at {cell} allows at most {count} of them in {cells}.",
            high,
            **values,
        )
    else:
        # Translators: "them" is the bombs of the step before. The number shows that they lie there.
        share = plural(
            "The {value} at {cell} puts at least {count} of them in {cells}.",
            "The {value} at {cell} puts at least {count} of them in {cells}.",
            low,
            **values,
        )
    return [share, _outcome(say, after)]


def _bounds(say: _Phrasing) -> tuple[Bound, Bound]:
    assert say.step.before and say.step.after
    return say.step.before, say.step.after


def _outcome(say: _Phrasing, bound: Bound) -> str:
    if say.step.decides:
        return say.so()
    cells = say.cells(bound.cells)
    if bound.low == bound.high:
        # Translators: {cells} is always several cells, which hold the bombs between them.
        return plural(
            "So {cells} hold exactly {count} bomb.",
            "So {cells} hold exactly {count} bombs.",
            bound.low,
            cells=cells,
        )
    if bound.low:
        return plural(
            "So {cells} hold at least {count} bomb.",
            "So {cells} hold at least {count} bombs.",
            bound.low,
            cells=cells,
        )
    return plural(
        "So {cells} hold at most {count} bomb.",
        "So {cells} hold at most {count} bombs.",
        bound.high,
        cells=cells,
    )


# Steps that count the bombs that the board has left, or every layout of some numbers


def _left(say: _Phrasing) -> list[str]:
    assert say.step.total
    start = plural(
        "Count the bombs: the board has {count} still to find.",
        "Count the bombs: the board has {count} still to find.",
        say.step.total.low,
    )
    return [start]


def _uses(say: _Phrasing) -> list[str]:
    assert say.step.after
    clues, rest = say.step.clues, say.step.after.low
    clue = clues[0]
    if len(clues) > 1:
        # Translators: "them" is the bombs still to find. {count} is at least 6.
        used = plural(
            "{count} number that shares no cells needs {needed} of them.",
            "{count} numbers that share no cells need {needed} of them.",
            len(clues),
            needed=sum(one.need for one in clues),
        )
    elif clue.need == 1:
        # Translators: "them" is the bombs still to find. {cells} is like "C2 or C3".
        used = tr(
            "The {value} at {cell} needs 1 of them, in {cells}.",
            cells=say.either(clue.cells),
            **say.number(clue),
        )
    else:
        # Translators: "them" is the bombs still to find.
        used = plural(
            "The {value} at {cell} needs {count} of them, among {cells}.",
            "The {value} at {cell} needs {count} of them, among {cells}.",
            clue.need,
            cells=say.cells(clue.cells),
            **say.number(clue),
        )
    if not rest:
        # Translators: no bombs.
        return [used, tr("That leaves none.")]
    # Translators: {count} counts bombs.
    return [used, plural("That leaves {count}.", "That leaves {count}.", rest)]


def _no_more(say: _Phrasing) -> list[str]:
    if say.step.earlier:
        return [tr("No bomb is left for any other cell."), say.so()]
    return [tr("Every bomb on the board has been found."), say.so()]


def _no_room(say: _Phrasing) -> list[str]:
    if say.step.earlier:
        reason = plural(
            "There is {count} bomb left for just {count} other cell.",
            "There are {count} bombs left for just {count} other cells.",
            len(say.step.bombs),
        )
    else:
        reason = plural(
            "There is {count} bomb left for just {count} cell.",
            "There are {count} bombs left for just {count} cells.",
            len(say.step.bombs),
        )
    return [reason, say.so()]


def _counted(say: _Phrasing) -> list[str]:
    if say.step.total:
        tries = plural(
            "Try every way to place the bombs for this {count} number and the bomb total.",
            "Try every way to place the bombs for these {count} numbers and the bomb total.",
            len(say.step.clues),
        )
    else:
        tries = plural(
            "Try every way to place the bombs for this {count} number.",
            "Try every way to place the bombs for these {count} numbers.",
            len(say.step.clues),
        )
    return [tries, _in_each(say)]


def _in_each(say: _Phrasing) -> str:
    bombs, safe = say.step.bombs, say.step.safe
    if len(bombs) == 1:
        # Translators: in each way to place the bombs.
        return tr("In each, {cell} is a bomb.", cell=say.cells(bombs))
    if bombs:
        # Translators: in each way to place the bombs.
        return tr("In each, {cells} are bombs.", cells=say.cells(bombs))
    if len(safe) == 1:
        # Translators: in each way to place the bombs.
        return tr("In each, {cell} is safe.", cell=say.cells(safe))
    # Translators: in each way to place the bombs.
    return tr("In each, {cells} are safe.", cells=say.cells(safe))


# Steps that open a supposition about one cell, and that overturn it


def _suppose(say: _Phrasing) -> list[str]:
    step = say.step
    cell, is_within = say.cells(step.bombs or step.safe), step.supposed_safe or step.supposed_bombs
    if step.bombs and is_within:
        return [tr("Suppose also that {cell} is a bomb.", cell=cell)]
    if step.bombs:
        return [tr("Suppose that {cell} is a bomb.", cell=cell)]
    if is_within:
        return [tr("Suppose also that {cell} is safe.", cell=cell)]
    return [tr("Suppose that {cell} is safe.", cell=cell)]


def _clash(say: _Phrasing) -> list[str]:
    step = say.step
    if step.total and step.after:
        fault = _with_the_total(say, step.after)
    elif len(step.clues) == 2:
        fault = _of_two(say, *step.clues)
    else:
        fault = _of_one(say, *step.clues)
    if step.bombs:
        return [fault, tr("That cannot be, so {cell} is a bomb.", cell=say.cells(step.bombs))]
    return [fault, tr("That cannot be, so {cell} is safe.", cell=say.cells(step.safe))]


def _of_one(say: _Phrasing, clue: Clue) -> str:
    if clue.need < 0:
        # Translators: "But now" begins each contradiction that a supposition leads to.
        return plural(
            "But now the {value} at {cell} touches {count} bomb.",
            "But now the {value} at {cell} touches {count} bombs.",
            len(clue.counted),
            **say.number(clue),
        )
    if room := len(clue.counted) + len(clue.cells):
        return plural(
            "But now the {value} at {cell} can get only {count} bomb.",
            "But now the {value} at {cell} can get only {count} bombs.",
            room,
            **say.number(clue),
        )
    return tr("But now the {value} at {cell} can get no bomb.", **say.number(clue))


def _of_two(say: _Phrasing, more: Clue, less: Clue) -> str:
    values = say.number(more) | {
        "other_value": less.value,
        "other_cell": say.grid.name(less.number),
        "most": less.need + len(more.cells - less.cells),
    }
    if more.counted:
        return plural(
            "But now the {value} at {cell} needs {count} more bomb, "
            "and the {other_value} at {other_cell} lets it have only {most}.",
            "But now the {value} at {cell} needs {count} more bombs, "
            "and the {other_value} at {other_cell} lets it have only {most}.",
            more.need,
            **values,
        )
    return plural(
        "But now the {value} at {cell} needs {count} bomb, "
        "and the {other_value} at {other_cell} lets it have only {most}.",
        "But now the {value} at {cell} needs {count} bombs, "
        "and the {other_value} at {other_cell} lets it have only {most}.",
        more.need,
        **values,
    )


def _with_the_total(say: _Phrasing, total: Bound) -> str:
    clues = say.step.clues
    needed = sum(clue.need for clue in clues)
    if total.low < 0:
        return tr("But now there are more bombs than the board has.")
    if needed > total.low:
        return f"{_still_needed(say, needed)} {_still_left(total.low)}"
    if room := needed + len(total.cells.difference(*(clue.cells for clue in clues))):
        return plural(
            "But now the board has {count} bomb left, and room for only {room}.",
            "But now the board has {count} bombs left, and room for only {room}.",
            total.low,
            room=room,
        )
    return plural(
        "But now the board has {count} bomb left, and room for none.",
        "But now the board has {count} bombs left, and room for none.",
        total.low,
    )


def _still_needed(say: _Phrasing, needed: int) -> str:
    clues = say.step.clues
    if len(clues) == 1:
        return plural(
            "But now the {value} at {cell} needs {count} more bomb.",
            "But now the {value} at {cell} needs {count} more bombs.",
            needed,
            **say.number(clues[0]),
        )
    # Translators: the object of "But now 3 separate numbers need...".
    bombs = plural("{count} more bomb", "{count} more bombs", needed)
    # Translators: separate numbers share no cell. {bombs} is like "5 more bombs".
    return plural(
        "But now {count} separate number needs {bombs}.",
        "But now {count} separate numbers need {bombs}.",
        len(clues),
        bombs=bombs,
    )


def _still_left(count: int) -> str:
    if not count:
        # Translators: no bombs.
        return tr("The board has none left.")
    # Translators: {count} counts bombs.
    return plural("The board has only {count} left.", "The board has only {count} left.", count)


_SENTENCES: dict[Reason, Callable[[_Phrasing], list[str]]] = {
    Reason.FULL: _full,
    Reason.MANY_FULL: _many_full,
    Reason.SATISFIED: _satisfied,
    Reason.REDUCED: _reduced,
    Reason.INSIDE: _inside,
    Reason.EXCESS: _excess,
    Reason.WALL_DONE: _wall_done,
    Reason.HOLDS: _holds,
    Reason.NARROWS: _narrows,
    Reason.GETS: _gets,
    Reason.TAKES: _takes,
    Reason.LEFT: _left,
    Reason.USES: _uses,
    Reason.NO_MORE: _no_more,
    Reason.NO_ROOM: _no_room,
    Reason.COUNTED: _counted,
    Reason.SUPPOSE: _suppose,
    Reason.CLASH: _clash,
}
