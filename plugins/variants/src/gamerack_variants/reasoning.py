"""Why a step holds: suppose the opposite, and follow that through the clues to a clash."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations, groupby, islice
from typing import NamedTuple

from gamerack.api import Step
from gamerack_variants.board import TOTAL, Clue, island
from gamerack_variants.language import listed, plural, tr
from gamerack_variants.pencil import Marks, Sketch
from gamerack_variants.prover import Prover
from gamerack_variants.rules.rule import Island, Kind
from gamerack_variants.shape import each, mask

_MOST_NAMED = 10
_MOST_TRIED = 4  # of the cells that a step settles, for the one with the shortest proof
_MOST_INTRODUCED = 2  # clues. Nobody keeps in mind what more of them need.
_MOST_JOINED = 3  # links that follow one from another, in one step
_DETOURS = 3  # further suppositions, for where no clue leads on by itself


class Link(NamedTuple):
    """A cell that follows from a supposition, through a clue or else through the rule."""

    clue: Clue | None
    cell: Sketch
    is_detour: bool = False  # it follows only because its opposite leads to a clash


class Proof(NamedTuple):
    steps: list[Step]
    has_a_gap: bool = False  # it finds no clash, so it only says that no filling fits

    @property
    def cost(self) -> tuple[bool, int]:
        return self.has_a_gap, len(self.steps)


class Reasoning:
    """Explains what follows from some clues and the cells that are known."""

    def __init__(self, prover: Prover, known: Sketch, clues: tuple[Clue, ...]) -> None:
        self._known, self.clues = known, clues
        self._board, self._rule = prover.board, prover.board.level.rules[-1]
        self._counted = mask(cell for clue in clues for cell in each(clue.cells))
        self._is_lawful = cache(lambda now: prover.layout(now.safe, now.bombs, clues=0) is not None)

    def _introductions(self) -> Iterator[Step]:
        hidden = self._hidden(self._known)
        for clue in self.clues if len(self.clues) <= _MOST_INTRODUCED else ():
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

    def proof(self, marks: Marks) -> Proof:
        cells, hidden = marks.safe | marks.bombs, self._hidden(self._known)
        steps = list(self._introductions())
        if [clue.settles(self._known.bombs, hidden) for clue in self.clues] == [
            (marks.safe, marks.bombs)
        ] and not (self._counted & hidden & ~cells):
            return Proof(steps)  # what it needs says it all
        chains = {}
        for one in islice(each(cells), _MOST_TRIED):
            drawn = Sketch(bombs=1 << one) if marks.safe else Sketch(1 << one)
            chains[drawn] = self._chain(_joined(self._known, drawn), _DETOURS)
        proofs = {drawn: list(self._follow(drawn, links or [])) for drawn, links in chains.items()}
        drawn = min(proofs, key=lambda one: (chains[one] is None, len(proofs[one])))
        steps += [self._supposing(Sketch(), drawn), *proofs[drawn]]
        cell = sum(drawn)
        name = self._names(cell)
        told = (
            tr("So {cell} is safe.", cell=name)
            if marks.safe
            else tr("So {cell} is a bomb.", cell=name)
        )
        rest = tr("The same kind of reasoning settles {cells}.", cells=self._names(cells ^ cell))
        steps.append(Step(text=told if cell == cells else f"{told} {rest}", overlay=marks))
        return Proof(steps, has_a_gap=chains[drawn] is None)

    def _supposing(self, drawn: Sketch, cell: Sketch) -> Step:
        name = self._names(sum(cell))
        told = (
            tr("Suppose that {cell} were safe.", cell=name)
            if cell.safe
            else tr("Suppose that {cell} were a bomb.", cell=name)
        )
        if any(drawn):
            told = (
                tr("Suppose also that {cell} were safe.", cell=name)
                if cell.safe
                else tr("Suppose also that {cell} were a bomb.", cell=name)
            )
        return Step(text=told, overlay=Marks(self.clues, supposed=_joined(drawn, cell)))

    def _follow(self, drawn: Sketch, links: list[Link]) -> Iterator[Step]:
        """Tell some links, and then the clash that they lead to."""
        for is_detour, some in groupby(links, lambda link: link.is_detour):
            left, forced = list(some), []
            while left:
                run = left[:1] if is_detour else self._alike(drawn, left)
                if is_detour:
                    yield from self._detour(drawn, run[0])
                else:
                    forced.append(self._told(drawn, run))
                drawn, left = _joined(drawn, *(link.cell for link in run)), left[len(run) :]
            for at in range(0, len(forced), _MOST_JOINED):
                yield _as_one(forced[at : at + _MOST_JOINED])
        stuck = tr("No way of filling the other cells would then fit all of these clues.")
        if self._rule.kind is Kind.BOMBS:
            stuck = tr(
                "No way of filling the other cells would then fit these clues and the rule {rule}.",
                rule=self._rule.name,
            )
        told, marks = self._clash(_joined(self._known, drawn)) or (stuck, Marks(self.clues))
        yield Step(text=told, overlay=marks._replace(supposed=drawn))

    def _alike(self, drawn: Sketch, links: list[Link]) -> list[Link]:
        """Give the first links that one sentence can tell."""

        def kind(link: Link) -> object:
            return link.clue, bool(link.cell.safe), self._island(drawn, link).bombs

        return list(next(groupby(links, kind))[1])

    def _island(self, drawn: Sketch, link: Link) -> Island:
        """Give the bombs that a link of the rule saves from being cut off."""
        if link.clue or link.cell.safe:
            return Island()
        return island(self._board.level, *_joined(self._known, drawn, _opposite(link.cell)))

    def _detour(self, drawn: Sketch, link: Link) -> Iterator[Step]:
        tried, name = _joined(drawn, _opposite(link.cell)), self._names(sum(link.cell))
        yield self._supposing(drawn, _opposite(link.cell))
        *steps, clash = self._follow(tried, self._chain(_joined(self._known, tried)) or [])
        so = (
            tr("So {cell} would have to be safe.", cell=name)
            if link.cell.safe
            else tr("So {cell} would have to be a bomb.", cell=name)
        )
        yield from (*steps, replace(clash, text=f"{clash.text} {so}"))

    def _told(self, drawn: Sketch, links: list[Link]) -> Step:
        clue, found = links[0].clue, _joined(*(link.cell for link in links))
        by = clue.subject if clue else tr("The rule {rule}", rule=self._rule.name)
        if clue and clue.counts != (clue.shown,):
            # Translators: a number that lies, as in "The 0 at B6 (really 1)". A verb follows.
            by = tr("{clue} (really {truth})", clue=by, truth=_either([*clue.counts]))
        cells, saved = self._names(sum(found)), self._island(drawn, links[0])
        if saved.bombs:
            told = plural(
                "To join the bomb at {bombs} to the others, bombs must then run through {cells}.",
                "To join the bombs at {bombs} to the others, bombs must then run through {cells}.",
                saved.bombs.bit_count(),
                bombs=self._names(saved.bombs),
                cells=cells,
            )
        elif clue and clue.place == TOTAL and found.safe:
            told = tr("That would use up the bomb total, and so make {cells} safe.", cells=cells)
        elif clue and clue.place == TOTAL:
            told = tr(
                "To reach the bomb total, every cell that is left would need a bomb, including "
                "{cells}.",
                cells=cells,
            )
        elif found.safe:
            told = tr("{clue} would then make {cells} safe.", clue=by, cells=cells)
        else:
            told = tr("{clue} would then put a bomb in {cells}.", clue=by, cells=cells)
        if not (clue or saved.bombs):
            told = f"{told} {self._rule.why_safe if found.safe else self._rule.why_a_bomb}"
        marks = Marks((clue,) if clue else (), area=saved.shore & ~found.bombs)
        return Step(text=told, overlay=marks._replace(supposed=_joined(drawn, found)))

    def _needs(self, clue: Clue) -> str:
        hidden = self._hidden(self._known) & clue.cells
        needs, found = clue.needs(self._known.bombs, hidden), clue.count(self._known.bombs)
        counts, cells = _either(needs), self._names(hidden)
        if clue.counts == (clue.shown,) == (found,):
            return tr("{clue} needs no more bombs.", clue=clue.subject)
        if clue.counts == (clue.shown,):
            return tr(
                "{clue} needs {counts} more, from {cells}.",
                clue=clue.subject,
                counts=counts,
                cells=cells,
            )
        if len(needs) < len(clue.counts) and needs != [0]:
            return tr(
                "{clue} is really {truth}, and its cells allow only {possible}. "
                "So it still needs {counts}, from {cells}.",
                clue=clue.subject,
                truth=_either(list(clue.counts)),
                possible=_either([found + one for one in needs]),
                counts=counts,
                cells=cells,
            )
        if needs == [0]:
            return tr(
                "{clue} is really {truth}, so it needs no more bombs.",
                clue=clue.subject,
                truth=_either(list(clue.counts)),
            )
        return tr(
            "{clue} is really {truth}, so it still needs {counts}, from {cells}.",
            clue=clue.subject,
            truth=_either(list(clue.counts)),
            counts=counts,
            cells=cells,
        )

    def _chain(self, start: Sketch, detours: int = 0) -> list[Link] | None:
        """Follow a supposition one cell at a time to a clash, and keep only the links needed."""
        links: list[Link] = []
        while not self._clash(now := _joined(start, *(link.cell for link in links))):
            tried = (
                Link(clue, one)
                for clue in (*self.clues, None)
                for one in _either_way((clue.cells if clue else self._counted) & self._hidden(now))
            )
            link = next((one for one in tried if self._holds(one, now)), None)
            if not link and detours:
                link, detours = self._best_detour(now), detours - 1
            if not link:
                return None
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

    def _best_detour(self, now: Sketch) -> Link | None:
        """Find a cell that clashes one way. The best clashes the other way too, and soonest."""
        ways = {
            one: len(links)
            for one in _either_way(self._counted & self._hidden(now))
            if (links := self._chain(_joined(now, one))) is not None
        }
        tried = min(
            ways,
            key=lambda one: (_opposite(one) not in ways, ways[one] + ways.get(_opposite(one), 0)),
            default=None,
        )
        return tried and Link(None, _opposite(tried), is_detour=True)

    def _holds(self, link: Link, now: Sketch) -> bool:
        otherwise = _joined(now, _opposite(link.cell))
        if link.is_detour:
            return self._chain(otherwise) is not None
        return not self._fits(link.clue, otherwise)

    def _fits(self, clue: Clue | None, now: Sketch) -> bool:
        if clue:
            return bool(clue.needs(now.bombs, self._hidden(now)))
        return self._is_lawful(now)

    def _clash(self, now: Sketch) -> tuple[str, Marks] | None:
        """Say what goes wrong, if one clue, the rule, or two clues' shared cells show it."""
        hidden = self._hidden(now)
        for clue in (one for one in self.clues if not self._fits(one, now)):
            marks = Marks((clue,))
            if clue.count(now.bombs) > max(clue.counts):
                return tr("{clue} would then have too many bombs.", clue=clue.subject), marks
            if clue.count(now.bombs | hidden) < min(clue.counts):
                return tr("{clue} would then have too few bombs.", clue=clue.subject), marks
            return tr("{clue} could then not add up.", clue=clue.subject), marks
        if (cut_off := island(self._board.level, *now)).bombs:
            told = plural(
                "Safe cells would then cut the bomb at {cells} off from the others.",
                "Safe cells would then cut the bombs at {cells} off from the others.",
                cut_off.bombs.bit_count(),
                cells=self._names(cut_off.bombs),
            )
            return told, Marks(area=cut_off.shore)
        if not self._fits(None, now):
            return tr("That would break this rule: {rule}", rule=self._rule.sentence), Marks()
        for pair in combinations(self.clues, 2):
            shared = pair[0].cells & pair[1].cells & hidden
            first, second = (_shares(clue, now.bombs, hidden, shared) for clue in pair)
            if not (set(first) & set(second) or (pair[0].doubled ^ pair[1].doubled) & shared):
                told = tr(
                    "{clue} would then count {counts} in {cells}.",
                    clue=pair[0].subject,
                    counts=_either(first),
                    cells=self._names(shared),
                )
                other = tr(
                    "{clue} must count {counts} in {cells}, and both cannot be right.",
                    cells=self._names(shared),
                    clue=pair[1].subject,
                    counts=_either(second),
                )
                if pair[1].place == TOTAL:
                    other = plural(
                        "But with {count} bomb left, the total allows only {counts} there.",
                        "But with {count} bombs left, the total allows only {counts} there.",
                        pair[1].shown - now.bombs.bit_count(),
                        counts=_either(second),
                    )
                return f"{told} {other}", Marks(pair)
        return None

    def _hidden(self, now: Sketch) -> int:
        return self._board.shape.full & ~now.safe & ~now.bombs

    def _names(self, cells: int) -> str:
        if cells.bit_count() > _MOST_NAMED and cells == self._hidden(self._known):
            return tr("all the hidden cells")
        return listed(self._board.shape.names(cells))


def _as_one(steps: list[Step]) -> Step:
    """Join steps of which each follows from the last. Only one wall of safe cells is drawn."""
    marks = [one.overlay for one in steps if isinstance(one.overlay, Marks)]
    joined = Marks(
        tuple(clue for one in marks for clue in one.clues),
        supposed=marks[-1].supposed,
        area=next((one.area for one in marks if one.area), 0),
    )
    return Step(text=" ".join(one.text for one in steps), overlay=joined)


def _either_way(cells: int) -> Iterator[Sketch]:
    return (one for cell in each(cells) for one in (Sketch(1 << cell), Sketch(bombs=1 << cell)))


def _opposite(sketch: Sketch) -> Sketch:
    return Sketch(sketch.bombs, sketch.safe)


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
