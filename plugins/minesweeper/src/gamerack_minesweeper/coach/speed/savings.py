"""Find the clicks that cost or saved one. What is advised needed only the numbers in sight."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell, Mask, cells_of, first_cell, has
from gamerack_minesweeper.coach.puzzles.depths import DEPTH, provable
from gamerack_minesweeper.coach.speed.stretches import Click, chords_using
from gamerack_minesweeper.rules.moves import chord_targets
from gamerack_minesweeper.rules.state import State
from gamerack_minesweeper.solver.explaining.steps import Pattern

_SOON = 8  # clicks, within which single reveals are taken to be one piece of work


class Technique(Enum):
    MISSED_CHORD = auto()
    DEAR_CHORD = auto()  # its flags cost more than it opened
    GOOD_CHORD = auto()
    UNUSED_FLAG = auto()


class Saving(NamedTuple):
    technique: Technique
    click: Click
    clicks: int  # that it cost, or for a good chord saved
    number: Cell  # that was chorded, or could have been; or the flag
    cells: Mask = 0  # that the chord opens
    flags: Mask = 0  # that it needs for itself alone

    @property
    def fewest(self) -> int:
        """How many clicks open its cells, the better way."""
        return min(self.flags.bit_count() + 1, self.cells.bit_count())


def savings_in(clicks: Sequence[Click]) -> list[Saving]:
    own_flags: dict[int, Mask] = {}  # by each chord's place
    first_flags: dict[int, int] = {}  # likewise, counting those that later chords shared
    found = list(_missed_chords(clicks))
    for at, chords in chords_using(clicks).items():
        placed = clicks[at].after.flags ^ clicks[at].before.flags
        if not chords:
            found.append(Saving(Technique.UNUSED_FLAG, clicks[at], 1, clicks[at].cell))
        else:
            first_flags[chords[0]] = first_flags.get(chords[0], 0) + 1
        if len(chords) == 1 and clicks[at].verb == "flag":
            own_flags[chords[0]] = own_flags.get(chords[0], 0) | placed
    for at, click in enumerate(clicks):
        if click.verb == "chord" and not (click.is_idle or click.after.exploded):
            cells, flags = chord_targets(click.before, click.cell), own_flags.get(at, 0)
            if (cost := flags.bit_count() + 1 - cells.bit_count()) > 0:
                found.append(Saving(Technique.DEAR_CHORD, click, cost, click.cell, cells, flags))
            elif (gain := _singly(click.before, cells) - first_flags.get(at, 0) - 1) > 0:
                found.append(Saving(Technique.GOOD_CHORD, click, gain, click.cell, cells, flags))
    return sorted(found, key=lambda saving: saving.click.number)


def clicks_lost(savings: Sequence[Saving]) -> int:
    """Count the clicks that better chording would have saved."""
    return sum(
        one.clicks
        for one in savings
        if one.technique in (Technique.MISSED_CHORD, Technique.DEAR_CHORD)
    )


def _singly(state: State, cells: Mask) -> int:
    """Count the clicks that would reveal some cells one by one, the blanks first."""
    count = 0
    while cells:
        first = 1 << first_cell(cells & state.blanks or cells)
        cells, count = cells & ~state.grid.flood(first, state.blanks), count + 1
    return count


def _missed_chords(clicks: Sequence[Click]) -> Iterator[Saving]:
    singles = [
        1 << click.cell if click.verb == "reveal" and not click.is_idle else 0 for click in clicks
    ]
    counted = 0
    for at, click in enumerate(clicks):
        state, soon = click.before, sum(singles[at : at + _SOON]) & ~counted
        if not singles[at] & soon or not state.revealed:
            continue
        ways = []
        for number in cells_of(state.grid.neighbours(click.cell) & state.revealed):
            around = state.grid.neighbours(number)
            cells, flags = around & soon & ~state.bombs, around & state.bombs & ~state.flags
            gain = cells.bit_count() - flags.bit_count() - 1
            if gain > 0 and has(cells, click.cell) and not around & state.flags & ~state.bombs:
                ways.append(Saving(Technique.MISSED_CHORD, click, gain, number, cells, flags))
        known = provable(state.position, DEPTH[Pattern.SATISFIED]).bombs if ways else 0
        seen = [one for one in ways if not state.grid.neighbours(one.number) & state.bombs & ~known]
        if best := max(seen, key=lambda one: one.clicks, default=None):
            counted |= best.cells
            yield best
