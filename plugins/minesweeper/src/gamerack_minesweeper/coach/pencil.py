"""Pencil marks: what the player supposes of hidden cells, and the numbers that then cannot be true.

They go only by what is on the screen, so they give nothing away.
"""

from typing import Any, NamedTuple

from gamerack.api import Scene, Step
from gamerack_minesweeper.board.grid import Mask, cells_of, count_at, has
from gamerack_minesweeper.board.words import names
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.display import Display

BOMB, SAFE, ERASE = VERBS = "bomb", "safe", "erase"


class Marks(NamedTuple):
    bombs: Mask = 0
    safe: Mask = 0
    clashes: Mask = 0  # the numbers that the marks contradict


def in_view(scene: Scene[Any], shown: Display) -> Marks | None:
    """Give the marks to draw, with their clashes. None if there are none."""
    return _checked(scene.pencil, shown) if scene.pencil and not scene.status.over else None


def _checked(marks: Marks, shown: Display) -> Marks | None:
    """Keep the marks that are still on plain hidden cells, and find their clashes."""
    grid = shown.grid
    hidden = grid.full & ~(shown.revealed | shown.flags)
    bombs, safe, clashes = marks.bombs & hidden, marks.safe & hidden, 0
    for cell in cells_of(grid.grow(bombs | safe) & shown.revealed):
        around, number = grid.neighbours(cell), count_at(shown.numbers, cell)
        fewest, most = (around & (shown.flags | more) for more in (bombs, hidden & ~safe))
        clashes |= 0 if fewest.bit_count() <= number <= most.bit_count() else 1 << cell
    return Marks(bombs, safe, clashes) if bombs or safe else None


def pencilled(shown: Display, marks: Marks, request: str) -> Step:
    """Put a mark on a cell, or take it off again; or erase them all."""
    verb, _, name = request.partition(" ")
    if not request:
        return Step(text="", overlay=_checked(marks, shown))
    if verb == ERASE:
        return Step(text="", spoken=tr("The pencil marks are cleared."))
    cell = shown.grid.parse(name)
    name, bit = shown.grid.name(cell), 1 << cell
    if has(shown.revealed | shown.flags, cell):
        return Step(text=tr("Pencil marks go on hidden cells that have no flag."), overlay=marks)
    if verb == BOMB:
        marks = Marks(marks.bombs ^ bit, marks.safe & ~bit)
    else:
        marks = Marks(marks.bombs & ~bit, marks.safe ^ bit)
    if has(marks.bombs, cell):
        told = tr("Pencilled {cell} as a bomb.", cell=name)
    elif has(marks.safe, cell):
        told = tr("Pencilled {cell} as safe.", cell=name)
    else:
        told = tr("Rubbed out the mark on {cell}.", cell=name)
    return Step(
        text=_about_clashes(shown, _checked(marks, shown)),
        overlay=marks if any(marks) else None,
        spoken=told,
    )


def words_for(marks: Marks | None, cell: int) -> list[str]:
    """Say what the marks make of a cell, for a screen reader."""
    # Translators: these three are said of a cell, as in "B3, hidden, pencilled safe".
    words = tr("pencilled a bomb"), tr("pencilled safe"), tr("contradicted")
    return [word for word, cells in zip(words, marks or (), strict=False) if has(cells, cell)]


def _about_clashes(shown: Display, marks: Marks | None) -> str:
    if not (marks and marks.clashes):
        return ""
    where = names(shown.grid, marks.clashes)
    if marks.clashes.bit_count() == 1:
        return tr(
            "These marks cannot all be right: they contradict the number at {cell}.", cell=where
        )
    return tr(
        "These marks cannot all be right: they contradict the numbers at {cells}.", cells=where
    )
