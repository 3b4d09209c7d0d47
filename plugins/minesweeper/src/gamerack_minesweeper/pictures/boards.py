"""Find the boards in a picture, and read the cells of each."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from gamerack_minesweeper.board.grid import MIN_SIDE, Grid, Mask
from gamerack_minesweeper.board.position import position_of_marks
from gamerack_minesweeper.board.reading import Reading, Snag
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.pictures.borders import refitted
from gamerack_minesweeper.pictures.checking import checked, could_be_whole
from gamerack_minesweeper.pictures.extent import extent_of
from gamerack_minesweeper.pictures.lattices import Search
from gamerack_minesweeper.pictures.leftovers import has_leftovers
from gamerack_minesweeper.pictures.magnifying import legible_patches
from gamerack_minesweeper.pictures.margins import doubtful_lines, without_captions, without_margins
from gamerack_minesweeper.pictures.marks import Marks, marks_of
from gamerack_minesweeper.pictures.neighbours import Bools
from gamerack_minesweeper.pictures.patches import Floats, Lattice
from gamerack_minesweeper.pictures.placing import Candidate, reseeded
from gamerack_minesweeper.pictures.sides import sides_of
from gamerack_minesweeper.solver.odds.frontier import Check

_MOST_UNSURE = 0.5  # of the digits
_LEAST_EVIDENCE = 24  # cells times digits, so that one digit needs many cells around it
_HIGH = 4
_SCRAP = 12  # cells: fewer are found by chance, at a wrong size
_MOST_TRIES = 3
_MOST_OF_A_PART = 0.7  # of a board
_WIDEST_BANNER = 6  # cells
Box = tuple[float, ...]


class Found(NamedTuple):
    board: Lattice
    seen: Reading

    @property
    def worth(self) -> float:
        """How much was read from it, by which a picture's boards are put in order."""
        seen = self.seen
        return (seen.position.revealed & ~seen.unsure).bit_count() / (10 if seen.snag else 1)


def boards_in(image: Image.Image, within: Box | None, check: Check) -> list[Found]:
    """List the best board and any other sound ones. What touches the best is more of the same."""
    boards = sorted(_searched(image, within, check), key=lambda one: -one.worth)
    if not boards:
        return []
    (board, seen), *others = boards
    if seen.open and any(_are_one(boards[0], one) for one in others):
        return [Found(board, seen._replace(known_snag=Snag.PART))]
    return [boards[0], *(one for one in others if not one.seen.snag)]


def _are_one(one: Found, other: Found) -> bool:
    """Say whether two boards meet, or are near and in step, as when a banner parts one."""
    pairs = list(zip(one.board, other.board, strict=True))
    gap = max(max(a.start - b.end, b.start - a.end) / a.pitch for a, b in pairs)
    step = max(abs(((a.start - b.start) / a.pitch + 0.5) % 1 - 0.5) for a, b in pairs)
    if gap < -0.5 and any(abs(a.pitch / b.pitch - 1) > 0.1 for a, b in pairs):
        return False  # the same cells, misread at another size
    is_in_step = gap < _WIDEST_BANNER and step < 0.08
    return gap < 0.5 or (
        is_in_step and not (could_be_whole(one.seen) and could_be_whole(other.seen))
    )


def _searched(image: Image.Image, within: Box | None, check: Check) -> Iterator[Found]:
    search, rest = Search(image, within), image
    for candidates in islice(iter(search.next, []), _MOST_TRIES):
        tried: list[tuple[Lattice, Found | None]] = []
        for candidate in candidates:
            check()
            board, found = _grown(image, rest, candidate, within, check)
            # A sound part of a board that could not be read whole is no better a reading.
            if not any(one and _is_a_part(board, one.board) for _, one in tried):
                tried.append((board, found))
                if found and not found.seen.snag:
                    break
        board, found = max(tried, key=lambda one: one[1].worth if one[1] else -1)
        search.leave_out(board, bool(found and not found.seen.snag))
        if found:
            rest = rest.copy()  # so that the labels beside this board cannot grow into it
            ImageDraw.Draw(rest).rectangle(board.box, "magenta")
            yield found


def _is_a_part(board: Lattice, whole: Lattice) -> bool:
    pairs = zip(board, whole, strict=True)
    shares = [(min(a.end, b.end) - max(a.start, b.start)) / (b.end - b.start) for a, b in pairs]
    return min(shares) > 0 and shares[0] * shares[1] < _MOST_OF_A_PART


def _grown(
    image: Image.Image, rest: Image.Image, candidate: Candidate, within: Box | None, check: Check
) -> tuple[Lattice, Found | None]:
    """Give the cells that a candidate grows to, and their reading if it is believable."""
    board, is_partial = extent_of(rest, candidate, within)
    if again := reseeded(image, candidate, board := refitted(image, board)):
        regrown = extent_of(rest, again, within)
        if is_partial or not regrown.is_partial:
            board, is_partial = regrown
    if min(axis.cells for axis in board) < MIN_SIDE:
        return board, None
    found, is_believable = read_cells(image, board, check, may_trim=True)
    if not is_believable:
        return board, None
    is_partial |= not within and has_leftovers(image, *found)
    snag = Snag.PART if is_partial else None
    return board, found._replace(seen=found.seen._replace(known_snag=snag))


def read_cells(
    image: Image.Image, board: Lattice, check: Check, may_trim: bool = False
) -> tuple[Found, bool]:
    """Read the cells of a lattice, and say whether they are believable as a board."""
    sides = sides_of(image, board)
    marks = marks_of(patches := legible_patches(image, board), sides.open)
    for trim in (without_margins, without_captions) if may_trim else ():
        inner = trim(board, marks, patches)
        if inner != board and min(axis.cells for axis in inner) >= MIN_SIDE:
            sides = sides_of(image, board := inner)
            marks = marks_of(patches := legible_patches(image, board), sides.open)
    rows = ["".join(row) for row in marks.marks]
    position, shown_bombs = position_of_marks(Shape(len(rows[0]), len(rows), 0), rows)
    outer = doubtful_lines(board.rooms(image.size), marks, patches)
    unsure = _mask(position.grid, marks.unsure | marks.odd | outer)
    seen = checked(
        Reading(position, shown_bombs, sides.open, unsure, doubtful=sides.doubtful), check
    )
    found = Found(board, seen._replace(alike=_alike(seen, marks)))
    return found, _is_believable(board, marks, patches)


def _is_believable(board: Lattice, marks: Marks, patches: Floats) -> bool:
    """Say whether this is likelier to be a board than text, a table or a calendar."""
    digits = marks.digits
    is_enough = digits.size * digits.sum() >= _LEAST_EVIDENCE and not digits.all()
    is_a_page = np.median(patches[:, :, ::2, ::2].std(axis=(2, 3)).max(axis=-1)) < 1
    # On a plain page, a few digits are text, and a line of them numbers the rows or the columns.
    is_text = is_a_page and (
        digits.sum() < 5 or min(digits.any(axis=at).sum() for at in (0, 1)) < 3
    )
    # Two cells taken for one still show a few lone digits.
    is_doubled = digits.sum() < 5 and abs(np.log(board.across.pitch / board.down.pitch)) > 0.6
    is_ruled = any("123456" in "".join(row) for row in marks.marks)
    if not is_enough or is_text or is_doubled or is_ruled or _skips_lines(digits):
        return False
    is_a_table = marks.marks[digits].astype(int).mean() > _HIGH  # as boards have few high numbers
    is_a_scrap = digits.size < _SCRAP
    return bool(marks.unsure[digits].mean() <= (0 if is_a_table or is_a_scrap else _MOST_UNSURE))


def _skips_lines(digits: Bools) -> bool:
    """Say whether only every other line has digits, as when each cell was taken for two."""
    lines = (np.flatnonzero(digits.any(axis=at)) for at in (0, 1))
    return digits.sum() > 6 and any(len(one) > 3 and np.ptp(one % 2) == 0 for one in lines)


def _mask(grid: Grid, cells: Bools) -> Mask:
    return grid.from_rows("".join(row) for row in np.where(cells, "1", "0"))


def _alike(seen: Reading, marks: Marks) -> tuple[Mask, ...]:
    """Give the groups with an unsure cell or a sign. Empty cells are too plain to go by looks."""
    unsure = np.array([[bit == "1" for bit in row] for row in seen.grid.rows(seen.unsure)])
    unsure |= marks.signed
    linked = unsure | ~np.isin(marks.marks, ["0", "H"])
    kinds = set(zip(marks.groups[unsure].tolist(), marks.marks[unsure].tolist(), strict=True))
    groups = (
        linked & (marks.groups == group) & (marks.marks == mark) for group, mark in sorted(kinds)
    )
    return tuple(_mask(seen.grid, group) for group in groups if group.sum() > 1)
