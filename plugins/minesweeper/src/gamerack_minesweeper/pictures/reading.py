"""Read a picture, from its bytes to a position."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps

from gamerack.api import Refused
from gamerack_minesweeper.board.grid import MIN_SIDE, Grid, Mask
from gamerack_minesweeper.board.position import position_of_marks
from gamerack_minesweeper.board.reading import ALL_SIDES, Reading, Sides, Surround
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.formats.corners import Corners, NoBoardError
from gamerack_minesweeper.language import plural, tr
from gamerack_minesweeper.pictures.extent import extent_of
from gamerack_minesweeper.pictures.lattices import find_lattice, refitted
from gamerack_minesweeper.pictures.marks import Marks, marks_of
from gamerack_minesweeper.pictures.neighbours import Bools
from gamerack_minesweeper.pictures.patches import Axis, Lattice, patches_of
from gamerack_minesweeper.solver.odds.frontier import (
    Check,
    ImpossibleError,
    frontier_of,
    never_cancel,
)
from gamerack_minesweeper.solver.odds.layouts import count_regions

_PHOTO_CELL, _PHOTO_SIDE = 48, 1000  # the most pixels that are kept, for a cell and for the board
_MOST_UNSURE = 0.5  # of the digits
_LEAST_EVIDENCE = 24  # cells times digits, so that one digit needs many cells around it
_MOST_CONTRADICTIONS = 12
MAX_PIXELS = 36_000_000  # an 8K screen has 33 million
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP")
_BEHIND = (128, 128, 128, 255)  # what shows where a picture is clear


def read_picture(
    data: bytes, corners: Corners | None = None, check: Check = never_cancel
) -> Reading:
    """Read the board in a picture, or within the corners that the player marked. Raises Refused."""
    image = opened(data)
    board, sides = _marked(image, corners) if corners else _found(image)
    check()
    marks = marks_of(patches_of(image, board), sides)
    if not (corners or _is_believable(marks)):
        raise NoBoardError
    rows = ["".join(row) for row in marks.marks]
    position, shown_bombs = position_of_marks(Shape(len(rows[0]), len(rows), 0), rows)
    seen = Reading(position, shown_bombs, sides, _mask(position.grid, marks.unsure))
    seen = _doubting_contradictions(seen, check)
    return seen._replace(alike=_alike(seen, marks), photo=_photo(image, board))


def _found(image: Image.Image) -> tuple[Lattice, Sides]:
    found = find_lattice(image)
    if found is None or not found.seeds:
        raise NoBoardError
    board, sides = extent_of(image, found)
    if min(axis.cells for axis in board) < MIN_SIDE:
        raise NoBoardError
    return refitted(image, board), sides


def _is_believable(marks: Marks) -> bool:
    """Say whether this is likelier to be a board than text, a table or a calendar."""
    digits = np.isin(marks.marks, [*"12345678"])
    is_enough = digits.size * digits.sum() >= _LEAST_EVIDENCE and not digits.all()
    return bool(is_enough and marks.unsure[digits].mean() <= _MOST_UNSURE)


def _marked(image: Image.Image, corners: Corners) -> tuple[Lattice, Sides]:
    left, top, right, bottom, grid = corners
    if right > image.width or bottom > image.height:
        raise Refused(
            plural(
                "the corners are outside the picture, which is {width} by {count} pixel",
                "the corners are outside the picture, which is {width} by {count} pixels",
                image.height,
                width=image.width,
                count=image.height,
            )
        )
    board = Lattice(
        Axis(left, (right - left) / grid.width, grid.width),
        Axis(top, (bottom - top) / grid.height, grid.height),
    )
    return refitted(image, board), ALL_SIDES


def _mask(grid: Grid, cells: Bools) -> Mask:
    return grid.from_rows("".join(row) for row in np.where(cells, "1", "0"))


def _doubting_contradictions(seen: Reading, check: Check) -> Reading:
    """Wherever the numbers are not possible together, mark the ones near it as unsure."""
    grid = seen.grid
    around = Surround(grid, seen.open)
    tried = seen._replace(unsure=0)  # an unsure number can show up a sure one, so all are tried
    for _ in range(_MOST_CONTRADICTIONS):
        rest = tried.without_unsure()
        position = around.around(rest.position)
        try:
            count_regions(
                position, frontier_of(position, around.outward(rest.shown_bombs), check), check
            )
        except ImpossibleError as error:
            near = grid.grow(grid.grow(1 << (around.inward(error.cell) or 0)))
            tried = tried._replace(
                unsure=tried.unsure | near & (seen.position.revealed | seen.shown_bombs)
            )
        else:
            return seen._replace(unsure=seen.unsure | tried.unsure)
    return seen._replace(unsure=seen.unsure | seen.position.revealed | seen.shown_bombs)


def _alike(seen: Reading, marks: Marks) -> tuple[Mask, ...]:
    """Give the groups that have an unsure cell. Empty cells are too plain to go by looks alone."""
    unsure = np.array([[bit == "1" for bit in row] for row in seen.grid.rows(seen.unsure)])
    linked = unsure | ~np.isin(marks.marks, ["0", "H"])
    kinds = set(zip(marks.groups[unsure].tolist(), marks.marks[unsure].tolist(), strict=True))
    groups = (
        linked & (marks.groups == group) & (marks.marks == mark) for group, mark in sorted(kinds)
    )
    return tuple(_mask(seen.grid, group) for group in groups if group.sum() > 1)


def _photo(image: Image.Image, board: Lattice) -> bytes:
    across, down = board
    cell = min(across.pitch, _PHOTO_CELL, _PHOTO_SIDE / max(across.cells, down.cells))
    part = image.crop((round(across.start), round(down.start), round(across.end), round(down.end)))
    part = part.resize((round(cell * across.cells), round(cell * down.cells)), reducing_gap=2)
    part.save(file := io.BytesIO(), "JPEG", quality=80)
    return file.getvalue()


def opened(data: bytes) -> Image.Image:
    """Give the picture upright and in RGB, or raise Refused."""
    too_large = Refused(
        plural(
            "the picture is over the limit of {count} pixel",
            "the picture is over the limit of {count} pixels",
            MAX_PIXELS,
        )
    )
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's own limit is above ours
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip
            image = image.point(lambda level: level / 256)
        if image.has_transparency_data:
            behind = Image.new("RGBA", image.size, _BEHIND)
            image = Image.alpha_composite(behind, image.convert("RGBA"))
        return image.convert("RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise Refused(tr("the picture is damaged or cut short")) from None
