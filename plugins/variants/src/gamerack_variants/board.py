"""A dealt board, and the clues that it holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from gamerack.api import cell_name
from gamerack_variants.language import tr
from gamerack_variants.level import Level
from gamerack_variants.rules.rule import Clause, Island
from gamerack_variants.shape import AROUND, Shape, each, mask

TOTAL = -1, -1  # the place of the bomb total. A margin is row or column -1, as for a grid.


class Clue(NamedTuple):
    """Says that the bombs among some cells come to one of `counts`."""

    place: tuple[int, int]
    shown: int
    cells: int
    counts: tuple[int, ...]
    doubled: int = 0  # those of the cells whose bombs count as two

    @property
    def key(self) -> str:
        """Its name in JSON."""
        row, column = self.place
        if min(self.place) >= 0:
            return cell_name(row, column)
        return (
            f"row {self.letter}" if row >= 0 else f"column {column + 1}" if column >= 0 else "total"
        )

    @property
    def name(self) -> str:
        """Its name in a list that the player reads."""
        row, column = self.place
        if self.place == TOTAL:
            return tr("the bomb total")
        if column < 0:
            return tr("row {row}", row=self.letter)
        return tr("column {column}", column=column + 1) if row < 0 else self.key

    @property
    def subject(self) -> str:
        """Its name at the start of a sentence."""
        row, column = self.place
        if self.place == TOTAL:
            return tr("The whole board")
        if column < 0:
            return tr("Row {row}", row=self.letter)
        if row < 0:
            return tr("Column {column}", column=column + 1)
        return tr("The {number} at {cell}", number=self.shown, cell=self.key)

    @property
    def letter(self) -> str:
        return cell_name(self.place[0], 0)[:-1]

    def count(self, cells: int) -> int:
        """Give what bombs in all of some cells would count for."""
        return (cells & self.cells).bit_count() + (cells & self.doubled).bit_count()

    def needs(self, bombs: int, hidden: int) -> list[int]:
        """List the counts that the hidden cells could make up, beside some bombs."""
        found, most = self.count(bombs), self.count(hidden)
        step = 1 if hidden & self.cells & ~self.doubled else 2
        return [one - found for one in self.counts if one - found in range(0, most + 1, step)]

    def settles(self, bombs: int, hidden: int) -> tuple[int, int]:
        """Give the hidden cells that this clue alone shows to be safe, and to be bombs."""
        safe = mines = 0
        for alike in (hidden & self.cells & ~self.doubled, hidden & self.doubled):
            if one := alike & -alike:
                safe |= 0 if self.needs(bombs | one, hidden ^ one) else alike
                mines |= 0 if self.needs(bombs, hidden ^ one) else alike
        return safe, mines


class Terms(NamedTuple):
    """What a level's rules come to on its board."""

    counted: list[int]  # by the number in each cell
    touching: list[int]
    doubled: int
    errors: tuple[int, ...]
    clauses: list[Clause]
    margins: dict[tuple[int, int], int]


@lru_cache(16)
def terms_of(level: Level) -> Terms:
    shape, rules, cells = level.shape, level.rules, range(level.shape.area)
    assert rules[0].neighbours
    counted = [rules[0].neighbours(shape, cell) for cell in cells]
    lines = [*((y, -1) for y in range(shape.height)), *((-1, x) for x in range(shape.width))]
    return Terms(
        counted=counted,
        touching=counted if "hex" in level.keys else [shape.near(cell, AROUND) for cell in cells],
        doubled=max(rule.doubled(shape) for rule in rules),
        errors=max((rule.errors for rule in rules), key=len),
        clauses=[clause for rule in rules for clause in rule.clauses(shape)],
        margins={
            (y, x): mask(cell for cell in cells if shape.place(cell)[y < 0] == max(y, x))
            for y, x in (lines if any(rule.has_margins for rule in rules) else ())
        },
    )


def broken(level: Level, layout: int) -> list[Clause]:
    """Give some of the clauses that a layout breaks, of those that are too many to list."""
    return level.rules[-1].broken(terms_of(level).touching, layout)


def island(level: Level, safe: int, bombs: int) -> Island:
    """Give the bombs that some safe cells cut off, under a rule that forbids that."""
    return level.rules[-1].island(terms_of(level).touching, safe, bombs)


@dataclass(frozen=True)
class Board:
    """As text, it is its rows joined by `/`: each cell is `*`, `?` or a number, and `+` if open."""

    level: Level
    bombs: int
    numbers: Mapping[int, int]  # by cell. A safe cell that is not here shows "?".
    open: int

    def __str__(self) -> str:
        cells = [
            ("*" if self.bombs >> cell & 1 else str(self.numbers.get(cell, "?")))
            + "+" * (self.open >> cell & 1)
            for cell in range(self.shape.area)
        ]
        starts = range(0, len(cells), self.shape.width)
        return "/".join(",".join(cells[at : at + self.shape.width]) for at in starts)

    @property
    def shape(self) -> Shape:
        return self.level.shape

    @property
    def safe(self) -> int:
        return self.shape.full & ~self.bombs

    @cached_property
    def clues(self) -> dict[int, Clue]:
        """Every clue, by an index: a number's is its cell, and the others follow the last cell."""
        terms, shape, clues = terms_of(self.level), self.shape, {}
        for cell, shown in self.numbers.items():
            counts = tuple(shown + error for error in terms.errors if shown + error >= 0)
            cells = terms.counted[cell]
            clues[cell] = Clue(shape.place(cell), shown, cells, counts, cells & terms.doubled)
        for at, (place, cells) in enumerate((terms.margins | {TOTAL: shape.full}).items()):
            count = (cells & self.bombs).bit_count()
            clues[shape.area + at] = Clue(place, count, cells, (count,))
        return clues

    @cached_property
    def _indexes(self) -> int:
        return mask(self.clues)

    def clues_in_sight(self, revealed: int) -> int:
        return self._indexes & (revealed | ~self.shape.full)

    def clues_at(self, indexes: int) -> Iterable[Clue]:
        return (self.clues[at] for at in each(indexes))


def parse_board(level: Level, text: str) -> Board:
    cells = text.replace("/", ",").split(",")
    bombs = mask(at for at, cell in enumerate(cells) if cell == "*")
    numbers = {at: int(cell.rstrip("+")) for at, cell in enumerate(cells) if cell[:1].isdigit()}
    board = Board(level, bombs, numbers, mask(at for at, one in enumerate(cells) if "+" in one))
    fits = str(board) == text and all(
        one.count(bombs) in one.counts for one in board.clues.values()
    )
    if not (fits and is_lawful(level, bombs)):
        raise ValueError(tr("its board does not fit its rules"))
    return board


def is_lawful(level: Level, layout: int) -> bool:
    return all(one.fits(layout) for one in terms_of(level).clauses) and not broken(level, layout)
