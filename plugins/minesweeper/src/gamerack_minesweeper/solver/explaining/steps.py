"""An explanation as data. Its words and its pictures are both made from this."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell
from gamerack_minesweeper.solver.reasoning.reasoner import NO_CELLS, Cells, Clue


class Pattern(StrEnum):
    """The kinds of reasoning, the simplest first. The values are stored, and printed in JSON."""

    FULL = "full"
    SATISFIED = "satisfied"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    CHAIN = "chain"
    COUNT = "count"


HARDNESS = {pattern: place for place, pattern in enumerate(Pattern)}
ONE_NUMBER = (Pattern.FULL, Pattern.SATISFIED)


class Reason(Enum):
    """The kinds of sentence that a proof is made of."""

    FULL = auto()
    MANY_FULL = auto()
    SATISFIED = auto()
    REDUCED = auto()  # names the pattern that the numbers make once known bombs are counted
    INSIDE = auto()  # the second number's bombs all lie in cells of the first
    EXCESS = auto()  # the first number needs more than the second lets it share
    WALL_DONE = auto()
    HOLDS = auto()  # a chain's first link
    NARROWS = auto()  # some of the group must hold what the rest has no room for
    GETS = auto()  # a link that passes to the rest of the number's cells
    TAKES = auto()  # a link that passes to the rest of the group
    LEFT = auto()  # how many bombs the board has left
    USES = auto()  # numbers that use some of them
    NO_MORE = auto()  # none is left for the other cells
    NO_ROOM = auto()  # the other cells must take all that are left
    SUPPOSE = auto()
    CLASH = auto()  # the supposition fails on one number, two, or the total
    COUNTED = auto()  # every layout of the numbers was tried


class Bound(NamedTuple):
    """`cells` hold from `low` to `high` bombs."""

    cells: Cells
    low: int
    high: int


class Inference(NamedTuple):
    reason: Reason
    pattern: Pattern
    clues: tuple[Clue, ...] = ()  # those that it speaks of
    safe: Cells = NO_CELLS
    bombs: Cells = NO_CELLS
    total: Bound | None = None  # the undecided cells and the bombs left, if it uses the total
    before: Bound | None = None  # in a chain, what the last link showed
    after: Bound | None = None  # and what this one shows; in a count, the cells and bombs left
    earlier: tuple[Clue, ...] = ()  # those of earlier links, on which its conclusion also rests
    supposed: bool = False  # `safe` and `bombs` hold only under a supposition
    supposed_safe: Cells = NO_CELLS  # all that has been supposed, or has followed, before it
    supposed_bombs: Cells = NO_CELLS

    @property
    def numbers(self) -> list[Cell]:
        return sorted({clue.number for clue in (*self.clues, *self.earlier)})

    @property
    def shared(self) -> Cells:
        """The cells that are in more than one of the sets that it compares."""
        groups = [*([self.before.cells] if self.before else []), *(one.cells for one in self.clues)]
        return NO_CELLS.union(
            *(one & other for at, one in enumerate(groups) for other in groups[:at])
        )

    @property
    def decides(self) -> Cells:
        return NO_CELLS if self.supposed else self.safe | self.bombs


Argument = tuple[Inference, ...]
"""The steps that one use of a pattern takes."""


class Explanation(NamedTuple):
    """A proof. Its last argument reaches the cells in question, and rests on those before it."""

    arguments: tuple[Argument, ...]

    @property
    def steps(self) -> list[Inference]:
        return [step for argument in self.arguments for step in argument]

    @property
    def hardest(self) -> Argument:
        return max(reversed(self.arguments), key=lambda argument: HARDNESS[argument[-1].pattern])

    @property
    def pattern(self) -> Pattern:
        return self.hardest[-1].pattern

    @property
    def safe(self) -> Cells:
        return NO_CELLS.union(*(step.safe for step in self.steps if not step.supposed))

    @property
    def bombs(self) -> Cells:
        return NO_CELLS.union(*(step.bombs for step in self.steps if not step.supposed))


def clues_of(argument: Argument) -> list[Clue]:
    """List an argument's numbers, each as it first appears."""
    firsts: dict[Cell, Clue] = {}
    for step in argument:
        for clue in step.clues:
            firsts.setdefault(clue.number, clue)
    return list(firsts.values())
