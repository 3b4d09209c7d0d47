"""Choose the chords, by deciding on one number after another across the board.

What is still to be decided depends on three things only: which bombs are flagged, which targets are
revealed, and which later numbers each group of chords has revealed. Ways that agree on those are
one state, and only the cheaper is kept. A state also goes if another could pay for all that differs
and still be no dearer. If too many are left, only the most promising stay, and then the answer is
no longer proven to be the shortest.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell
from gamerack_minesweeper.coach.clicks.chords import ChordMap

_Groups = tuple[int, ...]  # for each group, a bit for each later number that it has revealed
_Chosen = tuple[Cell, "_Chosen"] | None
_States = dict[_Groups, dict[int, tuple[int, _Chosen]]]  # by the bits of what is done

# What is likely to come back of a flag and of a group, and to be lost of a target revealed early.
_FLAG_WORTH, _GROUP_WORTH, _TARGET_LOSS = 0.4, 0.3, 0.6
_RIVALS = 3  # the states of a kind that the others are held against


class Settlement(NamedTuple):
    """What chords elsewhere on the board have done already."""

    flags: set[Cell]
    targets: set[Cell]
    groups: Sequence[set[Cell]]  # the numbers here that each has revealed


def sweep(
    chord_map: ChordMap,
    reveals: Mapping[Cell, set[Cell]],
    settled: Settlement,
    most_states: int,
    check: Callable[[], None],
) -> tuple[list[Cell], bool]:
    """Return the numbers to chord, of those in `reveals`, and whether no other choice is better."""
    order, chords = list(reveals), [chord_map.chords[cell] for cell in reveals]
    number_bit = {cell: 1 << at for at, cell in enumerate(order)}
    things = dict.fromkeys(one for chord in chords for one in (*chord.bombs, *chord.targets))
    bit = {thing: 1 << at for at, thing in enumerate(things)}
    flag_bits = _bits(bit, chord_map.bombs & bit.keys())
    matters = [0]  # after each step, what a later chord could still flag or reveal
    for chord in reversed(chords):
        matters.append(matters[-1] | _bits(bit, chord.bombs | chord.targets))
    matters.pop()
    groups = tuple(sorted(_bits(number_bit, group) for group in settled.groups if group))
    done = _bits(bit, bit.keys() & settled.flags | bit.keys() & settled.targets)
    states: _States = {groups: {done: (0, None)}}
    is_proven = True
    for cell, chord in zip(order, chords, strict=True):
        check()
        later = _bits(number_bit, reveals[cell]) & -2 * number_bit[cell]
        step = _Step(
            cell, number_bit[cell], later, _bits(bit, chord.bombs), _bits(bit, chord.targets)
        )
        states = _without_the_outdone(_advance(states, step, matters.pop()), flag_bits)
        if sum(map(len, states.values())) > most_states:
            states, is_proven = _most_promising(states, flag_bits, most_states), False
    _, chosen = min(
        (one for kind in states.values() for one in kind.values()), key=lambda one: one[0]
    )
    cells = []
    while chosen:
        cell, chosen = chosen
        cells.append(cell)
    return cells, is_proven


class _Step(NamedTuple):
    cell: Cell
    bit: int
    later: int  # the later numbers that its chord reveals
    bombs: int
    targets: int


def _bits(bit: Mapping[Cell, int], cells: Iterable[Cell]) -> int:
    return sum(bit[cell] for cell in cells)


def _advance(states: _States, step: _Step, matters: int) -> _States:
    cell, own, later, bombs, targets = step
    after: _States = {}
    for groups, kind in states.items():
        joined, price = later, 2  # the chord, and a click to start it unless a group reaches it
        for group in groups:
            if group & own:
                joined, price = joined | group ^ own, price - 1
        passed = [group & ~own for group in groups if group != own]
        apart = [group for group in groups if not group & own]
        without = after.setdefault(tuple(sorted(passed)), {})
        chorded = after.setdefault(tuple(sorted([*apart, joined] if joined else apart)), {})
        for done, way in kind.items():
            cost, key = way[0], done & matters
            if key not in without or cost < without[key][0]:
                without[key] = way
            cost += price + (bombs & ~done).bit_count() - (targets & ~done).bit_count()
            key = (done | bombs | targets) & matters
            if key not in chorded or cost < chorded[key][0]:
                chorded[key] = cost, (cell, way[1])
    return after


def _without_the_outdone(states: _States, flag_bits: int) -> _States:
    for groups, kind in states.items():
        if len(kind) > 1:
            # Flipping the targets' bits makes every set bit something that could save a click.
            rivals: list[tuple[int, int]] = []
            states[groups] = kept = {}
            for done, way in sorted(kind.items(), key=lambda state: state[1][0]):
                assets = done ^ ~flag_bits
                for rival_cost, lacks in rivals:
                    if rival_cost + (assets & lacks).bit_count() <= way[0]:
                        break
                else:
                    kept[done] = way
                    if len(rivals) < _RIVALS:
                        rivals.append((way[0], ~assets))
    return states


def _most_promising(states: _States, flag_bits: int, count: int) -> _States:
    ranked = [
        (
            way[0]
            - _GROUP_WORTH * len(groups)
            + _TARGET_LOSS * done.bit_count()
            - (_FLAG_WORTH + _TARGET_LOSS) * (done & flag_bits).bit_count(),
            done,
            groups,
        )
        for groups, kind in states.items()
        for done, way in kind.items()
    ]
    kept: _States = {}
    for _, done, groups in sorted(ranked)[:count]:
        kept.setdefault(groups, {})[done] = states[groups][done]
    return kept
