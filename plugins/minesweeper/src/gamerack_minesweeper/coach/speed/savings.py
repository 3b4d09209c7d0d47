"""Find the clicks that cost or saved one. What is advised needed only the numbers in sight."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import compress
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell, Mask, cells_of, first_cell, has, mask_of
from gamerack_minesweeper.coach.puzzles.depths import DEPTH, provable
from gamerack_minesweeper.coach.speed.stretches import Click, chords_using, wasted_clicks
from gamerack_minesweeper.rules.moves import chord_targets
from gamerack_minesweeper.rules.state import State
from gamerack_minesweeper.solver.explaining.steps import Pattern
from gamerack_minesweeper.solver.odds.frontier import Check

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
    cells: tuple[Cell, ...] = ()  # that the chord opens
    flags: tuple[Cell, ...] = ()  # that it needs for itself alone

    @property
    def fewest(self) -> int:
        """How many clicks open its cells, the better way."""
        return min(len(self.flags) + 1, len(self.cells))


def savings_in(clicks: Sequence[Click], check: Check) -> list[Saving]:
    own_flags: dict[int, tuple[Cell, ...]] = {}  # by each chord's place
    first_flags: dict[int, int] = {}  # likewise, counting those that later chords shared
    used, wasted = chords_using(clicks), wasted_clicks(clicks)
    found = list(_missed_chords(clicks, check)) if used else []  # no flags is a style, not a fault
    for at, chords in used.items():
        if at in wasted:
            found.append(Saving(Technique.UNUSED_FLAG, clicks[at], 1, clicks[at].cell))
        elif chords:
            first_flags[chords[0]] = first_flags.get(chords[0], 0) + 1
        if len(chords) == 1 and clicks[at].verb == "flag":
            own_flags[chords[0]] = own_flags.get(chords[0], ()) + clicks[at].flags
    for at, click in enumerate(clicks):
        if click.verb == "chord" and not (click.is_idle or click.has_lost):
            opened = chord_targets(click.before, click.cell)
            cells, flags = tuple(cells_of(opened)), own_flags.get(at, ())
            if (cost := len(flags) + 1 - len(cells)) > 0:
                found.append(Saving(Technique.DEAR_CHORD, click, cost, click.cell, cells, flags))
            elif (gain := _singly(click.before, opened) - first_flags.get(at, 0) - 1) > 0:
                found.append(Saving(Technique.GOOD_CHORD, click, gain, click.cell, cells, flags))
    return sorted(found, key=lambda saving: saving.click.number)


def badly_chorded(savings: Sequence[Saving]) -> list[Saving]:
    """Keep the places where better chording would have saved clicks."""
    faults = (Technique.MISSED_CHORD, Technique.DEAR_CHORD)
    return [one for one in savings if one.technique in faults]


def _singly(state: State, cells: Mask) -> int:
    """Count the clicks that would reveal some cells one by one, the blanks first."""
    count = 0
    while cells:
        first = 1 << first_cell(cells & state.blanks or cells)
        cells, count = cells & ~state.grid.flood(first, state.blanks), count + 1
    return count


def _missed_chords(clicks: Sequence[Click], check: Check) -> Iterator[Saving]:
    singles = [click.verb == "reveal" and not click.is_idle for click in clicks]
    counted = 0
    for at, click in enumerate(clicks):
        if not singles[at] or has(counted, click.cell) or not (state := click.before).revealed:
            continue
        check()
        coming = compress(clicks[at : at + _SOON], singles[at : at + _SOON])
        soon = sum([1 << one.cell for one in coming]) & ~counted
        ways = []
        for number in cells_of(state.grid.neighbours(click.cell) & state.revealed):
            around = state.grid.neighbours(number)
            cells, flags = around & soon & ~state.bombs, around & state.bombs & ~state.flags
            gain = cells.bit_count() - flags.bit_count() - 1
            if gain > 0 and has(cells, click.cell) and not around & state.flags & ~state.bombs:
                listed = tuple(cells_of(cells)), tuple(cells_of(flags))
                ways.append(Saving(Technique.MISSED_CHORD, click, gain, number, *listed))
        known = provable(state.position, DEPTH[Pattern.SATISFIED], check).bombs if ways else 0
        seen = [one for one in ways if not state.grid.neighbours(one.number) & state.bombs & ~known]
        if best := max(seen, key=lambda one: one.clicks, default=None):
            counted |= mask_of(best.cells)
            yield best
