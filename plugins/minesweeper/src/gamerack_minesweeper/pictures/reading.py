"""Read a picture, from its bytes to a position."""

import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw
from threadpoolctl import threadpool_limits

from gamerack.api import Refused
from gamerack_minesweeper.board.grid import MIN_SIDE, Grid, Mask
from gamerack_minesweeper.board.position import position_of_marks
from gamerack_minesweeper.board.reading import Reading, Snag
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.formats.corners import Corners, NoBoardError
from gamerack_minesweeper.language import plural
from gamerack_minesweeper.pictures.checking import checked, could_be_whole
from gamerack_minesweeper.pictures.decoding import opened
from gamerack_minesweeper.pictures.extent import extent_of
from gamerack_minesweeper.pictures.lattices import Search, refitted, reseeded
from gamerack_minesweeper.pictures.marks import Marks, marks_of
from gamerack_minesweeper.pictures.neighbours import Bools
from gamerack_minesweeper.pictures.patches import Axis, Floats, Lattice, patches_of
from gamerack_minesweeper.pictures.sides import sides_of
from gamerack_minesweeper.pictures.straightening import straightened
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel

_PHOTO_CELL, _PHOTO_SIDE = 48, 1000  # the most pixels that are kept, for a cell and for the board
_MARGIN = 1  # of the photo, in cells, so that the player can see whether the board ends
_MOST_UNSURE = 0.5  # of the digits
_LEAST_EVIDENCE = 24  # cells times digits, so that one digit needs many cells around it
_MOST_TRIES = 3
_WIDEST_BANNER = 6  # cells

Box = tuple[float, ...]


class _Found(NamedTuple):
    board: Lattice
    seen: Reading

    @property
    def worth(self) -> float:
        """How much was read from it, by which a picture's boards are put in order."""
        seen = self.seen
        return (seen.position.revealed & ~seen.unsure).bit_count() / (10 if seen.snag else 1)


def read_picture(
    data: bytes, corners: Corners | None = None, check: Check = never_cancel, pick: int = 1
) -> Reading:
    """Read one of a picture's boards, or what is within the player's corners. Raises Refused."""
    # NumPy's threads only wait for one another over such small sums, and badly on a busy machine.
    with threadpool_limits(1, "blas"):
        return _read_board(opened(data), corners, check, pick)


def _read_board(whole: Image.Image, corners: Corners | None, check: Check, pick: int) -> Reading:
    image = whole
    within = _checked_box(image, corners) if corners else None
    if corners and corners.grid:
        straight, boards = None, [_read(image, _marked(image, corners, corners.grid), check)[0]]
    else:
        if straight := straightened(image, within):
            image, within = straight.image, within and straight.box_for(within)
        boards = _apart(sorted(_boards(image, within, check), key=lambda one: -one.worth))
    if not boards:
        raise NoBoardError
    if pick > len(boards):
        raise Refused(
            plural(
                "only {count} board was found in the picture",
                "only {count} boards were found in the picture",
                len(boards),
            )
        )
    board, seen = boards[pick - 1]
    box = straight.box_in_photograph(board.box) if straight else board.box
    return seen._replace(
        photo=_photo(image, board),
        margin=_MARGIN,
        box=tuple(np.clip(np.round(box), 0, whole.size * 2).astype(int).tolist()),
        pick=(pick, len(boards)),
    )


def _apart(boards: list[_Found]) -> list[_Found]:
    """Keep the first board and any sound ones. What touches the first is more of the same board."""
    if not boards:
        return []
    (board, seen), *others = boards
    if seen.open and any(_are_one(boards[0], one) for one in others):
        return [_Found(board, seen._replace(known_snag=Snag.PART))]
    return [boards[0], *(one for one in others if not one.seen.snag)]


def _are_one(one: _Found, other: _Found) -> bool:
    """Say whether two boards meet, or are near and in step, as when a banner parts one."""
    pairs = list(zip(one.board, other.board, strict=True))
    gap = max(max(a.start - b.end, b.start - a.end) / a.pitch for a, b in pairs)
    step = max(abs(((a.start - b.start) / a.pitch + 0.5) % 1 - 0.5) for a, b in pairs)
    is_in_step = gap < _WIDEST_BANNER and step < 0.08
    return gap < 0.5 or (
        is_in_step and not (could_be_whole(one.seen) and could_be_whole(other.seen))
    )


def _boards(image: Image.Image, within: Box | None, check: Check) -> Iterator[_Found]:
    search, rest = Search(image, within), image
    for candidate in islice(iter(search.next, None), _MOST_TRIES):
        check()
        board, is_partial = extent_of(rest, candidate, within)
        if again := reseeded(image, candidate, board := refitted(image, board)):
            board, is_partial = extent_of(rest, again, within)
        is_believable = False
        if min(axis.cells for axis in board) >= MIN_SIDE:
            found, is_believable = _read(image, board, check)
        search.leave_out(board, is_believable and not found.seen.snag)
        if is_believable:
            rest = rest.copy()  # so that the labels beside this board cannot grow into it
            ImageDraw.Draw(rest).rectangle(board.box, "magenta")
            snag = Snag.PART if is_partial else None
            yield found._replace(seen=found.seen._replace(known_snag=snag))


def _read(image: Image.Image, board: Lattice, check: Check) -> tuple[_Found, bool]:
    """Read the cells of a lattice, and say whether they are believable as a board."""
    sides = sides_of(image, board)
    marks = marks_of(patches := patches_of(image, board), sides.open)
    rows = ["".join(row) for row in marks.marks]
    position, shown_bombs = position_of_marks(Shape(len(rows[0]), len(rows), 0), rows)
    unsure = _mask(position.grid, marks.unsure)
    seen = checked(
        Reading(position, shown_bombs, sides.open, unsure, doubtful=sides.doubtful), check
    )
    return _Found(board, seen._replace(alike=_alike(seen, marks))), _is_believable(marks, patches)


def _is_believable(marks: Marks, patches: Floats) -> bool:
    """Say whether this is likelier to be a board than text, a table or a calendar."""
    digits = np.isin(marks.marks, [*"12345678"])
    is_enough = digits.size * digits.sum() >= _LEAST_EVIDENCE and not digits.all()
    is_a_page = np.median(patches[:, :, ::2, ::2, 1].std(axis=(2, 3))) < 1
    # On a plain page, a few digits are text, and a line of them numbers the rows or the columns.
    is_text = is_a_page and (
        digits.sum() < 5 or min(digits.any(axis=at).sum() for at in (0, 1)) < 3
    )
    return bool(is_enough and not is_text and marks.unsure[digits].mean() <= _MOST_UNSURE)


def _checked_box(image: Image.Image, corners: Corners) -> Box:
    if corners.right > image.width or corners.bottom > image.height:
        raise Refused(
            plural(
                "the corners are outside the picture, which is {width} by {count} pixel",
                "the corners are outside the picture, which is {width} by {count} pixels",
                image.height,
                width=image.width,
                count=image.height,
            )
        )
    return corners[:4]


def _marked(image: Image.Image, corners: Corners, grid: Grid) -> Lattice:
    left, top, right, bottom, _ = corners
    board = Lattice(
        Axis(left, (right - left) / grid.width, grid.width),
        Axis(top, (bottom - top) / grid.height, grid.height),
    )
    return refitted(image, board)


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


def _photo(image: Image.Image, board: Lattice) -> bytes:
    across, down = wider = Lattice(*(one.part(-_MARGIN, one.cells + _MARGIN) for one in board))
    cell = min(across.pitch, _PHOTO_CELL, _PHOTO_SIDE / max(across.cells, down.cells))
    left, top, right, bottom = map(round, wider.box)
    part = Image.new("RGB", (right - left, bottom - top), "grey")
    part.paste(image, (-left, -top))
    part = part.resize((round(cell * across.cells), round(cell * down.cells)), reducing_gap=2)
    part.save(file := io.BytesIO(), "JPEG", quality=80)
    return file.getvalue()
