"""What a rule is made of. Each one fills in only what it changes."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from typing import NamedTuple

from gamerack_variants.shape import Shape


class Kind(Enum):
    """A game has one rule of each kind at most."""

    NEIGHBOURHOOD = "Neighbourhood"
    NUMBERS = "Numbers"
    BOMBS = "Bombs"


class Clause(NamedTuple):
    """A layout fits if one of `bombs` is a bomb, or one of `safe` is safe."""

    bombs: int = 0
    safe: int = 0

    def fits(self, layout: int) -> bool:
        return bool(self.bombs & layout or self.safe & ~layout)


class Island(NamedTuple):
    """Some bombs that cannot be joined to the rest, and the safe cells that shut them in."""

    bombs: int = 0
    shore: int = 0


Neighbours = Callable[[Shape, int], int]


class Rule(NamedTuple):
    key: str
    kind: Kind
    name: str
    sentence: str
    example: str  # a tiny board, to be worked through
    neighbours: Neighbours | None = None
    doubled: Callable[[Shape], int] = lambda shape: 0  # the cells whose bombs count as two
    errors: tuple[int, ...] = (0,)  # how far a number may be from the truth
    clauses: Callable[[Shape], Iterable[Clause]] = lambda shape: ()
    # For a rule with too many clauses to list: some that a layout breaks, given what touches what.
    broken: Callable[[list[int], int], list[Clause]] = lambda touching, layout: []
    # Given what touches what, the safe cells and the bombs: where those break such a rule.
    island: Callable[[list[int], int, int], Island] = lambda touching, safe, bombs: Island()
    why_safe: str = ""  # in a proof, when the clauses make a cell safe
    why_a_bomb: str = ""
    has_margins: bool = False
    density: float = 0.3  # the share of the cells that are bombs
    clashes: Mapping[str, str] = {}  # the keys that it cannot go with, and why
