"""Reason along three or more numbers, by which cells hold how many bombs.

A number says how many bombs its cells hold. Setting that beside a second number bounds the cells
that only one of them has; setting those beside a third bounds others, and so on, until some cells
can hold no bomb, or nothing else. All chains of one length are tried before any longer one.
"""

from collections.abc import Iterable, Iterator

from gamerack_minesweeper.board.grid import Cell
from gamerack_minesweeper.solver.explaining.steps import Argument, Bound, Inference, Pattern, Reason
from gamerack_minesweeper.solver.reasoning.reasoner import Cells, Clue, Reasoner

_MOST_LINKS = 20_000  # tried in one search


def chains(reasoner: Reasoner, numbers: Iterable[Cell], longest: int) -> list[Argument]:
    """Find the shortest chains that decide something, and begin at one of `numbers`."""
    ends: list[Argument] = []
    for clue in map(reasoner.clues.__getitem__, numbers):
        ends.append((Inference(Reason.HOLDS, Pattern.CHAIN, (clue,), after=as_bound(clue)),))
    seen = {chain[0].after for chain in ends}
    for _ in range(longest - 1):
        longer, complete = [], []
        for chain in ends[:_MOST_LINKS]:
            reasoner.check()
            for link in _links(reasoner, chain):
                assert link.after
                cells, low, high = link.after
                if high == 0 or low == len(cells):
                    earlier = tuple(step.clues[0] for step in chain)
                    last = link._replace(bombs=cells) if low else link._replace(safe=cells)
                    complete.append(_spelt_out((*chain, last._replace(earlier=earlier))))
                elif link.after not in seen:
                    seen.add(link.after)
                    longer.append((*chain, link))
        if complete:
            return complete
        ends = longer
    return []


def _spelt_out(chain: Argument) -> Argument:
    """Give a chain a step of its own wherever a link rests on a subtraction."""
    steps = []
    for step in chain:
        if step.reason is Reason.GETS and step.before and step.after and not step.after.low:
            shared = shared_bound(step.before, step.before.cells & step.clues[0].cells)
            if shared.cells != step.before.cells:
                at_least = shared._replace(high=len(shared.cells))
                steps.append(
                    Inference(Reason.NARROWS, Pattern.CHAIN, before=step.before, after=at_least)
                )
                step = step._replace(before=at_least)
        steps.append(step)
    return tuple(steps)


def _links(reasoner: Reasoner, chain: Argument) -> Iterator[Inference]:
    known = chain[-1].after
    assert known
    near = {number for cell in known.cells for number in reasoner.numbers_at(cell)}
    for number in sorted(near.difference(step.clues[0].number for step in chain)):
        clue = reasoner.clues[number]
        ways = [(Reason.GETS, _rest(known, as_bound(clue)))]
        if len(chain) > 1:  # from a number alone, that is the same as starting with the other
            ways.append((Reason.TAKES, _rest(as_bound(clue), known)))
        for reason, bounds in ways:
            for bound in bounds:
                yield Inference(reason, Pattern.CHAIN, (clue,), before=known, after=bound)


def as_bound(clue: Clue) -> Bound:
    return Bound(clue.cells, clue.need, clue.need)


def shared_bound(giver: Bound, shared: Cells) -> Bound:
    """Return what `giver` alone says of some of its cells."""
    return Bound(
        shared, max(giver.low - len(giver.cells - shared), 0), min(giver.high, len(shared))
    )


def _rest(giver: Bound, other: Bound) -> list[Bound]:
    """Return what is learnt of the cells that only `other` has.

    Each is exact, or bounded on one side.
    """
    cells = other.cells - giver.cells
    shared = shared_bound(giver, giver.cells & other.cells)
    low, high = max(other.low - shared.high, 0), min(other.high - shared.low, len(cells))
    if not cells:
        return []
    if shared.low == shared.high and other.low == other.high:
        return [Bound(cells, low, high)]
    # A bound that `other` gives by itself is no news.
    alone = shared_bound(other, cells)
    at_least = [Bound(cells, low, len(cells))] if low > alone.low else []
    return at_least + ([Bound(cells, 0, high)] if high < alone.high else [])
