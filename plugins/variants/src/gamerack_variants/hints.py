"""Hints: first the clues that give a step, then the step, and then why it holds."""

from dataclasses import replace
from itertools import starmap

from gamerack.api import Context, Note, Refused, Reply, Step, Suggestion
from gamerack_variants.claims import Ground, claim
from gamerack_variants.language import listed, plural, tr, tr_in
from gamerack_variants.level import GRADES
from gamerack_variants.pencil import Marks, Sketch
from gamerack_variants.play import CLEAR, State
from gamerack_variants.prover import Prover, Step as Deduction
from gamerack_variants.reasoning import Proof, Reasoning
from gamerack_variants.rules.rule import Kind
from gamerack_variants.shape import AROUND, each, mask

_SHORT = 6  # steps in a proof
_MOST_COMPARED = 6  # sets of clues, where a proof is longer

_HOW_TO_FLAG = tr("To flag a marked cell, right-click it, or press F on it.")

_SUPPOSED = tr("A cross stands for a supposed bomb, and a circle for a supposed safe cell.")
_WALLS = tr("Purple marks a safe cell that helps to shut some bombs in.")


class Hint:
    """The step that needs the fewest clues; or if that is long to prove, the quickest to prove.

    It builds on a flag only if that is proven.
    """

    def __init__(self, state: State, context: Context, about: int = 0) -> None:
        if state.is_won or not state.revealed:
            raise Refused(tr("There is no step to take."))
        self._is_drawn = not context.in_console
        self._board = board = state.board
        self._prover = prover = Prover(board, context.check)
        self._rule, clues = state.level.rules[-1], board.clues_in_sight(state.revealed)
        flags = each(state.flags)
        settled = mask(one for one in flags if prover.follows(state.revealed, clues, one))
        proven, self._wrong = settled & board.bombs & ~about, settled & board.safe
        self._known, self._unproven = Sketch(state.revealed, proven), state.flags & ~settled
        known, most = state.revealed | proven, max(GRADES.values())
        self._hidden = board.shape.full & ~known
        self._about = about or self._wrong
        step = prover.next_step(known, most, self._about) if self._about else None
        self._put_off = 0 if step else about & self._hidden
        self._proofs: dict[Deduction, Proof] = {}
        self._proof = self._take(step or self._next(known, GRADES[state.level.grade]))

    def _next(self, known: int, most: int) -> Deduction:
        if not (step := self._prover.next_step(known, most)):
            raise Refused(tr("There is no step to take."))
        if self._take(step).cost <= (False, _SHORT):
            return step
        settled = {step.clues: step.cells}
        for cell in each(self._hidden & ~step.cells):
            if other := self._prover.next_step(known, most, 1 << cell):
                settled[other.clues] = settled.get(other.clues, 0) | other.cells
        steps = sorted(starmap(Deduction, settled.items()), key=lambda one: one.clues.bit_count())
        return min(steps[:_MOST_COMPARED], key=lambda one: self._take(one).cost)

    def _take(self, step: Deduction) -> Proof:
        """Make a step the one that is told, and give its proof."""
        board = self._board
        wanted = board.bombs if step.cells & self._about & board.bombs else board.safe
        self._cells = step.cells & wanted or step.cells
        self._used, self.clues = step.clues, tuple(board.clues_at(step.clues))
        self.marks = Marks(self.clues, self._cells & board.safe, self._cells & board.bombs)
        if step not in self._proofs:
            reasoning = Reasoning(self._prover, self._known, self.clues)
            self._proofs[step] = Proof([]) if self.is_obvious else reasoning.proof(self.marks)
        return self._proofs[step]

    def where(self) -> tuple[str, Marks]:
        if self.clues:
            names = listed([one.name for one in self.clues])
            told = plural(
                "Look at this clue: {clues}.",
                "Look at these clues together: {clues}.",
                len(self.clues),
                clues=names,
            )
            also = tr("You will need the rule {rule} too.", rule=self._rule.name)
            told = f"{told} {also}" if self._needs_the_rule() else told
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
        clues, hidden = self.clues, self._hidden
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
        if ground is Ground.SUM and clues[0].counts != (clues[0].shown,):
            truth = listed([str(one) for one in clues[0].counts], either=True)
            really = tr("{clue} is really {truth}.", clue=clues[0].subject, truth=truth)
            told = f"{really} {told}"
        if self._put_off:
            cell = self._names(self._put_off)
            later = tr("No one step settles {cell} yet, so here is the next.", cell=cell)
            told = f"{later} {told}"
        return self._with_flags(told)

    @property
    def is_obvious(self) -> bool:
        """Whether one truthful clue settles all of its hidden cells alike."""
        if len(self.clues) != 1 or (clue := self.clues[0]).counts != (clue.shown,):
            return False
        is_met = clue.count(self._known.bombs | self.marks.bombs) == clue.shown
        return is_met and self._cells == clue.cells & self._hidden

    def _needs_the_rule(self) -> bool:
        if self._rule.kind is not Kind.BOMBS or self._rule.has_margins:
            return False
        lawless = Prover(
            replace(self._board, level=self._board.level.without(self._rule.key)), lambda: None
        )
        return not all(
            lawless.follows(sum(self._known), self._used, one) for one in each(self._cells)
        )

    def why(self) -> list[Step]:
        steps = list(self._proof.steps)
        drawn = [one.overlay if isinstance(one.overlay, Marks) else Marks() for one in steps]
        supposing = [at for at, one in enumerate(drawn) if self._is_drawn and any(one.supposed)]
        walled = [at for at in supposing if drawn[at].area & self._hidden]
        for key, places in ((_SUPPOSED, supposing), (_WALLS, walled)):
            for at in places[:1]:  # a mark is explained where it is first drawn
                steps[at] = replace(
                    steps[at], text=f"{steps[at].text} {key}", spoken=steps[at].text
                )
        return steps

    def _names(self, cells: int) -> str:
        return listed(self._board.shape.names(cells))

    def _with_flags(self, told: str) -> str:
        said = [told]
        if self._wrong:
            said.insert(
                0,
                plural(
                    "The clues prove {cells} safe, so take its flag off.",
                    "The clues prove {cells} safe, so take their flags off.",
                    self._wrong.bit_count(),
                    cells=self._names(self._wrong),
                ),
            )
        if self._unproven:
            said.append(
                plural(
                    "The flag at {cells} is not proven, so it is left out.",
                    "The flags at {cells} are not proven, so they are left out.",
                    self._unproven.bit_count(),
                    cells=self._names(self._unproven),
                )
            )
        return " ".join(said)


def nudge(state: State, argument: str, context: Context) -> Reply:
    """Mark the clues. If they are marked already, say the step."""
    told, marks = Hint(state, context).where()
    if context.overlay == marks:
        return hint(state, argument, context)
    step = Suggestion(label=tr("Show the step"), word="hint")
    move = CLEAR if state.doubt else None  # which has a button of the same name
    return _helping(state, Reply(message=told, overlay=marks, suggestions=[step], move=move))


def hint(state: State, name: str, context: Context) -> Reply:
    """Give the step that settles a cell, if a few clues do; or else the next one."""
    found = Hint(state, context, 1 << state.cell(name.upper()) if name else 0)
    is_to_flag = context.has_cursor and not found.marks.safe  # or the next hint would be the same
    told = " ".join([found.what(), *[_HOW_TO_FLAG] * is_to_flag])
    return _helping(state, Reply(message=told, overlay=found.marks, steps=found.why()))


def _helping(state: State, reply: Reply) -> Reply:
    if state.doubt and not state.doubt.is_certain:  # its marks take the layout's place
        reply = replace(reply, move=CLEAR)
    return replace(reply, draws=True, assists=True, assisted_by=tr_in("assisted by", "a hint"))


def comment(state: State, context: Context) -> Note:
    """Give the next step of a worked board. The console prints reasoning only when asked."""
    found = Hint(state, context)
    steps = found.why() if context.has_cursor else []
    if found.marks.safe:
        how = tr("To reveal a marked cell, click it, or press Space on it.")
    else:
        how = _HOW_TO_FLAG
    text = f"{found.what()} {how}" if context.has_cursor else found.what()
    return Note(index=0, text=text, overlay=found.marks, steps=steps)
