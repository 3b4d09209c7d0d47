"""Why a step holds: suppose the opposite, and follow that through the clues to a clash."""

from collections.abc import Iterator
from itertools import combinations, groupby, islice
from typing import NamedTuple

from gamerack.api import Step
from gamerack_variants.board import Clue
from gamerack_variants.language import listed, tr
from gamerack_variants.pencil import Marks, Sketch
from gamerack_variants.prover import Prover
from gamerack_variants.shape import each, mask

_MOST_NAMED = 10
_MOST_TRIED = 4  # of the cells that a step settles, for the one with the shortest proof
_DETOURS = 3  # further suppositions, for where no clue leads on by itself


class Link(NamedTuple):
    """A cell that follows from a supposition, through a clue or else through the rule."""

    clue: Clue | None
    cell: Sketch


class Reasoning:
    """Explains what follows from some clues and the cells that are known."""

    def __init__(self, prover: Prover, known: Sketch, clues: tuple[Clue, ...]) -> None:
        self._prover, self._known, self.clues = prover, known, clues
        self._board, self._rule = prover.board, prover.board.level.rules[-1]
        self._counted = mask(cell for clue in clues for cell in each(clue.cells))

    def steps(self, marks: Marks) -> Iterator[Step]:
        hidden = self._hidden(self._known)
        for clue in self.clues:
            if (
                clue.counts != (clue.shown,)
                or clue.cells & self._known.bombs
                or clue.doubled & hidden
            ):
                told = self._needs(clue)
                if dark := clue.doubled & hidden:
                    weight = tr(
                        "On the dark, a bomb counts as two: {cells}.", cells=self._names(dark)
                    )
                    told = f"{told} {weight}"
                yield Step(text=told, overlay=Marks((clue,), area=clue.cells & hidden))
        cells = marks.safe | marks.bombs
        if [clue.settles(self._known.bombs, hidden) for clue in self.clues] == [
            (marks.safe, marks.bombs)
        ] and not (self._counted & hidden & ~cells):
            return  # what it needs says it all
        proofs = {}
        for one in islice(each(cells), _MOST_TRIED):
            drawn = Sketch(bombs=1 << one) if marks.safe else Sketch(1 << one)
            proofs[1 << one] = [self._supposing(Sketch(), drawn), *self._follow(drawn, _DETOURS)]
        cell = min(proofs, key=lambda one: len(proofs[one]))
        yield from proofs[cell]
        name = self._names(cell)
        told = (
            tr("So {cell} is safe.", cell=name)
            if marks.safe
            else tr("So {cell} is a bomb.", cell=name)
        )
        rest = tr("The same kind of reasoning settles {cells}.", cells=self._names(cells ^ cell))
        yield Step(text=told if cell == cells else f"{told} {rest}", overlay=marks)

    def _supposing(self, drawn: Sketch, cell: Sketch) -> Step:
        name = self._names(sum(cell))
        told = (
            tr("Suppose that {cell} were safe.", cell=name)
            if cell.safe
            else tr("Suppose that {cell} were a bomb.", cell=name)
        )
        lead = tr("No clue leads on by itself, so suppose one thing more.") if any(drawn) else ""
        return Step(
            text=f"{lead} {told}".strip(), overlay=Marks(self.clues, supposed=_joined(drawn, cell))
        )

    def _follow(self, drawn: Sketch, detours: int) -> Iterator[Step]:
        links = self._chain(_joined(self._known, drawn))
        for (clue, _), run in groupby(links, lambda link: (link.clue, bool(link.cell.safe))):
            found = _joined(*(link.cell for link in run))
            drawn = _joined(drawn, found)
            yield Step(
                text=self._told(clue, found), overlay=Marks((clue,) if clue else (), supposed=drawn)
            )
        now = _joined(self._known, drawn)
        if clash := self._clash(now):
            yield Step(text=clash[0], overlay=Marks(clash[1], supposed=drawn))
        elif cell := detours and next(
            (
                one
                for one in _either_way(self._counted & self._hidden(now))
                if self._fails(_joined(now, one))
            ),
            None,
        ):
            yield self._supposing(drawn, cell)
            yield from self._follow(_joined(drawn, cell), 0)
            name, drawn = self._names(sum(cell)), _joined(drawn, Sketch(cell.bombs, cell.safe))
            told = (
                tr("So that second supposition fails, and {cell} would be a bomb.", cell=name)
                if cell.safe
                else tr("So that second supposition fails, and {cell} would be safe.", cell=name)
            )
            yield Step(text=told, overlay=Marks(self.clues, supposed=drawn))
            yield from self._follow(drawn, detours - 1)
        else:
            told = tr("No way of filling the other cells would then fit all of these clues.")
            yield Step(text=told, overlay=Marks(self.clues, supposed=drawn))

    def _fails(self, start: Sketch) -> bool:
        return bool(self._clash(_joined(start, *(link.cell for link in self._chain(start)))))

    def _told(self, clue: Clue | None, found: Sketch) -> str:
        by, cells = (
            clue.subject if clue else tr("The rule {rule}", rule=self._rule.name),
            self._names(sum(found)),
        )
        if found.safe:
            told = tr("{clue} would then make {cells} safe.", clue=by, cells=cells)
        else:
            told = tr("{clue} would then put a bomb in {cells}.", clue=by, cells=cells)
        return (
            told
            if clue
            else f"{told} {self._rule.why_safe if found.safe else self._rule.why_a_bomb}"
        )

    def _needs(self, clue: Clue) -> str:
        hidden = self._hidden(self._known) & clue.cells
        counts, cells = _either(clue.needs(self._known.bombs, hidden)), self._names(hidden)
        if clue.counts == (clue.shown,) == (clue.count(self._known.bombs),):
            return tr("{clue} needs no more bombs.", clue=clue.subject)
        if clue.counts == (clue.shown,):
            return tr(
                "{clue} needs {counts} more, from {cells}.",
                clue=clue.subject,
                counts=counts,
                cells=cells,
            )
        return tr(
            "{clue} is really {truth}, so it needs {counts} more, from {cells}.",
            clue=clue.subject,
            truth=_either(list(clue.counts)),
            counts=counts,
            cells=cells,
        )

    def _chain(self, start: Sketch) -> list[Link]:
        """Follow a supposition one cell at a time to a clash, and keep only the links needed."""
        links: list[Link] = []
        while not self._clash(now := _joined(start, *(link.cell for link in links))):
            tried = (
                Link(clue, one)
                for clue in (*self.clues, None)
                for one in _either_way((clue.cells if clue else self._counted) & self._hidden(now))
            )
            if not (link := next((one for one in tried if self._holds(one, now)), None)):
                return links
            links.append(link)
        for link in links[::-1]:
            now, rest = start, [one for one in links if one != link]
            for one in rest:
                if not self._holds(one, now):
                    break
                now = _joined(now, one.cell)
            else:
                links = rest if self._clash(now) else links
        return links

    def _holds(self, link: Link, now: Sketch) -> bool:
        return not self._fits(link.clue, _joined(now, Sketch(link.cell.bombs, link.cell.safe)))

    def _fits(self, clue: Clue | None, now: Sketch) -> bool:
        if clue:
            return bool(clue.needs(now.bombs, self._hidden(now)))
        return self._prover.layout(*now, clues=0) is not None

    def _clash(self, now: Sketch) -> tuple[str, tuple[Clue, ...]] | None:
        """Say what goes wrong, if one clue, the rule, or two clues' shared cells show it."""
        hidden = self._hidden(now)
        for clue in (one for one in self.clues if not self._fits(one, now)):
            if clue.count(now.bombs) > max(clue.counts):
                return tr("{clue} would then have too many bombs.", clue=clue.subject), (clue,)
            if clue.count(now.bombs | hidden) < min(clue.counts):
                return tr("{clue} would then have too few bombs.", clue=clue.subject), (clue,)
            return tr("{clue} could then not add up.", clue=clue.subject), (clue,)
        if not self._fits(None, now):
            return tr("That would break this rule: {rule}", rule=self._rule.sentence), ()
        for pair in combinations(self.clues, 2):
            shared = pair[0].cells & pair[1].cells & hidden
            first, second = (_shares(clue, now.bombs, hidden, shared) for clue in pair)
            if not (set(first) & set(second) or (pair[0].doubled ^ pair[1].doubled) & shared):
                told = tr(
                    "{clue} would then need {counts} from {cells}.",
                    clue=pair[0].subject,
                    counts=_either(first),
                    cells=self._names(shared),
                )
                other = tr(
                    "{clue} needs {counts} from {cells}, and both cannot be right.",
                    cells=self._names(shared),
                    clue=pair[1].subject,
                    counts=_either(second),
                )
                return f"{told} {other}", pair
        return None

    def _hidden(self, now: Sketch) -> int:
        return self._board.shape.full & ~now.safe & ~now.bombs

    def _names(self, cells: int) -> str:
        if cells.bit_count() > _MOST_NAMED and cells == self._hidden(self._known):
            return tr("all the hidden cells")
        return listed(self._board.shape.names(cells))


def _either_way(cells: int) -> Iterator[Sketch]:
    return (one for cell in each(cells) for one in (Sketch(1 << cell), Sketch(bombs=1 << cell)))


def _joined(*sketches: Sketch) -> Sketch:
    """Join sketches that share no cell."""
    return Sketch(*map(sum, zip(*sketches, strict=True)))


def _shares(clue: Clue, bombs: int, hidden: int, shared: int) -> list[int]:
    """List what some of a clue's hidden cells could count for."""
    wholes = range(clue.count(shared) + 1)
    possible = clue._replace(counts=tuple(wholes)).needs(0, shared)
    return [
        part
        for part in possible
        if clue._replace(counts=tuple(one - part for one in clue.counts)).needs(
            bombs, hidden & ~shared
        )
    ]


def _either(counts: list[int]) -> str:
    return listed([str(one) for one in counts], either=True)
