"""Hints: first the clues that give a step, then the step, and then why it holds."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, groupby
from typing import NamedTuple

from gamerack.api import Context, Note, Refused, Reply, Step, Suggestion
from gamerack_variants.board import Clue
from gamerack_variants.claims import Ground, claim
from gamerack_variants.language import listed, plural, tr, tr_in
from gamerack_variants.level import GRADES
from gamerack_variants.pencil import Sketch
from gamerack_variants.play import State
from gamerack_variants.prover import Prover
from gamerack_variants.rules.rule import Kind
from gamerack_variants.shape import AROUND, each, mask

_MOST_NAMED = 10


class Marks(NamedTuple):
    """What a hint draws."""

    clues: tuple[Clue, ...] = ()
    safe: int = 0
    bombs: int = 0
    supposed: Sketch = Sketch()
    area: int = 0  # where to look, when there is no clue to mark


class Link(NamedTuple):
    """A cell that follows from a supposition, through a clue or else through the rule."""

    clue: Clue | None
    cell: Sketch


class Hint:
    """The step that needs the fewest clues. It builds on a flag only if that is proven."""

    def __init__(self, state: State, context: Context) -> None:
        if state.is_won or not state.revealed:
            raise Refused(tr("There is no step to take."))
        self._board = board = state.board
        self._prover = prover = Prover(board, context.check)
        self._rule, clues = state.level.rules[-1], board.clues_in_sight(state.revealed)
        flags = each(state.flags & board.bombs)
        proven = mask(one for one in flags if prover.follows(state.revealed, clues, one))
        self._known, self._unproven = Sketch(state.revealed, proven), state.flags & ~proven
        if not (step := prover.next_step(state.revealed | proven, GRADES[state.level.grade])):
            raise Refused(tr("There is no step to take."))
        self._cells = step.cells & board.safe or step.cells
        self._used, self.clues = step.clues, tuple(board.clues_at(step.clues))
        self.marks = Marks(self.clues, self._cells & board.safe, self._cells & board.bombs)

    def where(self) -> tuple[str, Marks]:
        if self.clues:
            names = listed([one.name for one in self.clues])
            told = plural(
                "Look at this clue: {clues}.",
                "Look at these clues together: {clues}.",
                len(self.clues),
                clues=names,
            )
            return self._with_flags(told), Marks(self.clues)
        shape = self._board.shape
        corner = shape.place(next(each(self._cells)))
        row, column = (
            min(max(at, 1), side - 2) for at, side in zip(corner, shape[::-1], strict=True)
        )
        middle = row * shape.width + column
        area = shape.near(middle, [(0, 0), *AROUND])
        told = tr(
            "Look around {cell}. The rule {rule} is all that you need.",
            cell=shape.name(middle),
            rule=self._rule.name,
        )
        return self._with_flags(told), Marks(area=area)

    def what(self) -> str:
        clues, hidden = self.clues, self._hidden(self._known)
        if not clues:
            ground = Ground.RULE
        elif clues[1:] or self._cells & ~sum(clues[0].settles(self._known.bombs, hidden)):
            ground = Ground.CLUES_AND_RULE if self._needs_the_rule() else Ground.CLUES
        else:
            ground = Ground.FULL if self.is_obvious else Ground.SUM
        told = claim(
            ground,
            bool(self.marks.safe),
            self._cells.bit_count(),
            cells=self._names(self._cells),
            rule=self._rule.name,
            clue=clues[0].subject if clues else "",
            clues=listed([one.name for one in clues]),
        )
        return self._with_flags(told)

    @property
    def is_obvious(self) -> bool:
        """Whether one truthful clue settles all of its hidden cells alike."""
        if len(self.clues) != 1 or (clue := self.clues[0]).counts != (clue.shown,):
            return False
        return clue.count(
            self._known.bombs | self.marks.bombs
        ) == clue.shown and self._cells == clue.cells & self._hidden(self._known)

    def _needs_the_rule(self) -> bool:
        if self._rule.kind is not Kind.BOMBS or self._rule.has_margins:
            return False
        lawless = Prover(
            replace(self._board, level=self._board.level.without(self._rule.key)), lambda: None
        )
        return not all(
            lawless.follows(sum(self._known), self._used, one) for one in each(self._cells)
        )

    def why(self) -> Iterator[Step]:
        """Say what each clue needs, suppose the opposite, and follow that to a clash."""
        if self.is_obvious:
            return
        for clue in self.clues:
            yield Step(
                text=self._needs(clue),
                overlay=Marks((clue,), area=clue.cells & self._hidden(self._known)),
            )
        cell = self._cells & -self._cells
        name, drawn = self._names(cell), Sketch(bombs=cell) if self.marks.safe else Sketch(cell)
        told = (
            tr("Suppose that {cell} were a bomb.", cell=name)
            if self.marks.safe
            else tr("Suppose that {cell} were safe.", cell=name)
        )
        yield Step(text=told, overlay=Marks(self.clues, supposed=drawn))
        links = self._chain(_joined(self._known, drawn))
        for (clue, is_safe), run in groupby(links, lambda link: (link.clue, bool(link.cell.safe))):
            found = _joined(*(link.cell for link in run))
            drawn, cells = _joined(drawn, found), self._names(sum(found))
            by = clue.subject if clue else tr("The rule {rule}", rule=self._rule.name)
            told = (
                tr("{clue} would then make {cells} safe.", clue=by, cells=cells)
                if is_safe
                else tr("{clue} would then put a bomb in {cells}.", clue=by, cells=cells)
            )
            yield Step(text=told, overlay=Marks((clue,) if clue else (), supposed=drawn))
        told, blamed = self._clash(_joined(self._known, drawn)) or (
            tr("No way of filling the other cells would then fit all of these clues."),
            self.clues,
        )
        yield Step(text=told, overlay=Marks(blamed, supposed=drawn))
        told = (
            tr("So {cell} is safe.", cell=name)
            if self.marks.safe
            else tr("So {cell} is a bomb.", cell=name)
        )
        rest = tr(
            "The same kind of reasoning settles {cells}.", cells=self._names(self._cells ^ cell)
        )
        yield Step(text=told if cell == self._cells else f"{told} {rest}", overlay=self.marks)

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
        counted = mask(cell for clue in self.clues for cell in each(clue.cells))
        while not self._clash(now := _joined(start, *(link.cell for link in links))):
            tried = (
                Link(clue, one)
                for clue in (*self.clues, None)
                for cell in each((clue.cells if clue else counted) & self._hidden(now))
                for one in (Sketch(1 << cell), Sketch(bombs=1 << cell))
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
                    "{clue} needs {counts} from the same cells, and both cannot be right.",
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

    def _with_flags(self, told: str) -> str:
        if not (count := self._unproven.bit_count()):
            return told
        caution = plural(
            "The flag at {cells} is not proven, so it is left out.",
            "The flags at {cells} are not proven, so they are left out.",
            count,
            cells=self._names(self._unproven),
        )
        return f"{told} {caution}"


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


def nudge(state: State, argument: str, context: Context) -> Reply:
    """Mark the clues. If they are marked already, say the step."""
    told, marks = Hint(state, context).where()
    if context.overlay == marks:
        return hint(state, argument, context)
    step = Suggestion(label=tr("Show the step"), word="hint")
    return _helping(Reply(message=told, overlay=marks, suggestions=[step]))


def hint(state: State, _: str, context: Context) -> Reply:
    found = Hint(state, context)
    return _helping(Reply(message=found.what(), overlay=found.marks, steps=[*found.why()]))


def _helping(reply: Reply) -> Reply:
    return replace(reply, draws=True, assists=True, assisted_by=tr_in("assisted by", "a hint"))


def comment(state: State, context: Context) -> Note:
    """Give the next step of a worked board. The console prints reasoning only when asked."""
    found = Hint(state, context)
    steps = [*found.why()] if context.has_cursor else []
    if found.marks.safe:
        how = (
            tr("Press Space on a marked cell to reveal it.")
            if context.in_console
            else tr("Click a ticked cell to reveal it.")
        )
    else:
        how = (
            tr("Press F on a marked cell to flag it.")
            if context.in_console
            else tr("Right-click a red cell to flag it.")
        )
    text = f"{found.what()} {how}" if context.has_cursor else found.what()
    return Note(index=0, text=text, overlay=found.marks, steps=steps)
