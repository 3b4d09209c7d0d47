"""Pencil marks: cells that the player supposes to be bombs or safe, to try an idea out."""

from typing import NamedTuple

from gamerack.api import Step
from gamerack_variants.board import Clue, island, terms_of
from gamerack_variants.language import listed, tr
from gamerack_variants.play import State

KEYS = {"x": "bomb", "s": "safe", "delete": "erase"}


class Sketch(NamedTuple):
    safe: int = 0
    bombs: int = 0

    def is_against(self, state: State, clue: Clue) -> bool:
        """Say whether a clue could not be met beside these marks and the flags."""
        bombs = state.flags | self.bombs & state.hidden
        return not clue.needs(bombs, state.hidden & ~self.safe & ~self.bombs)

    def against_the_rule(self, state: State) -> int:
        """Give the cells in which these marks and the flags break the rule for the bombs."""
        safe, bombs = (
            state.revealed | self.safe & state.hidden,
            state.flags | self.bombs & state.hidden,
        )
        cells = island(state.level, safe, bombs).bombs
        for clause in terms_of(state.level).clauses:
            if not (clause.bombs & ~safe or clause.safe & ~bombs):
                cells |= clause.bombs | clause.safe
        return cells


class Marks(NamedTuple):
    """What a hint draws, in the same hand."""

    clues: tuple[Clue, ...] = ()
    safe: int = 0
    bombs: int = 0
    supposed: Sketch = Sketch()
    area: int = 0  # where to look, when there is no clue to mark


def mark(state: State, sketch: Sketch | None, request: str) -> Step | None:
    word, _, name = request.partition(" ")
    if not request:
        return Step(text="", overlay=sketch if sum(sketch or ()) & state.hidden else None)
    if word not in KEYS.values():
        return None
    if word == "erase":
        return Step(text="", spoken=tr("The pencil marks are cleared."))
    (safe, bombs), cell = sketch or Sketch(), 1 << state.cell(name) & state.hidden
    made = (
        Sketch(safe ^ cell, bombs & ~cell) if word == "safe" else Sketch(safe & ~cell, bombs ^ cell)
    )
    if not cell or (state.doubt and not state.doubt.is_certain):
        told = (
            tr("Hide the example first.") if cell else tr("Only a hidden cell takes a pencil mark.")
        )
        return Step(text=told, spoken=told, overlay=sketch)
    if made.safe & cell:
        told = tr("{cell} is pencilled as safe.", cell=name)
    elif made.bombs & cell:
        told = tr("{cell} is pencilled as a bomb.", cell=name)
    else:
        told = tr("{cell} has no pencil mark.", cell=name)
    board = state.board
    clues = board.clues_at(board.clues_in_sight(state.revealed))
    against = [one.name for one in clues if made.is_against(state, one)]
    against += [state.level.rules[-1].name] if made.against_the_rule(state) else []
    clash = (
        tr("These marks cannot all be right. They go against {clues}.", clues=listed(against))
        if against
        else ""
    )
    return Step(text=clash, spoken="" if clash else told, overlay=made if any(made) else None)
