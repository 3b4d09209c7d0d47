"""Read a picture, from its bytes to a position."""

import io

import numpy as np
from PIL import Image
from threadpoolctl import threadpool_limits

from gamerack.api import Refused
from gamerack_minesweeper.board.grid import MAX_SIDE, Grid
from gamerack_minesweeper.board.reading import Reading, Snag
from gamerack_minesweeper.formats.corners import Corners, NoBoardError
from gamerack_minesweeper.language import plural
from gamerack_minesweeper.pictures.boards import Box, boards_in, read_cells
from gamerack_minesweeper.pictures.borders import refitted
from gamerack_minesweeper.pictures.decoding import opened
from gamerack_minesweeper.pictures.patches import Axis, Lattice
from gamerack_minesweeper.pictures.straightening import straightened
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel

_PHOTO_CELL, _PHOTO_SIDE = 48, 1000  # the most pixels that are kept, for a cell and for the board
_LEAST_SHARE = 0.35  # of what the player marked, for the cells to be all of it
_ON_A_LINE = 0.3  # of a cell
_MARGIN = 1  # of the photo, in cells, so that the player can see whether the board ends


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
        straight, boards = (
            None,
            [read_cells(image, _marked(image, corners, corners.grid), check)[0]],
        )
    else:
        if straight := straightened(image, within):
            image, within = straight.image, within and straight.box_for(within)
        boards = boards_in(image, within, check)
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
    if within and not straight and len(boards) == 1 and (wider := _out_to(board, within)):
        board, seen = read_cells(image, wider, check)[0]
    box = straight.box_in_photograph(board.box) if straight else board.box
    if within and _area(board.box) < _LEAST_SHARE * _area(within):
        seen = seen._replace(known_snag=Snag.PART)
    return seen._replace(
        photo=_photo(image, board),
        margin=_MARGIN,
        box=tuple(np.clip(np.round(box), 0, whole.size * 2).astype(int).tolist()),
        pick=(pick, len(boards)),
    )


def _out_to(board: Lattice, box: Box) -> Lattice | None:
    """Carry a board's lines on to a box, if that plainly marks more cells than were found."""
    axes = []
    for axis, ends in zip(board, (box[::2], box[1::2]), strict=True):
        first, stop = ((one - axis.start) / axis.pitch for one in ends)
        if max(abs(one - round(one)) for one in (first, stop)) > _ON_A_LINE:
            return None
        axes.append(axis.part(round(first), round(stop)))
    gains = [new.cells - old.cells for new, old in zip(axes, board, strict=True)]
    is_plain = min(gains) == 0 and max(gains) > 2  # a frame around it would add to both
    return Lattice(*axes) if is_plain and max(one.cells for one in axes) <= MAX_SIDE else None


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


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


def _photo(image: Image.Image, board: Lattice) -> bytes:
    across, down = wider = board.widened(_MARGIN)
    cell = min(across.pitch, _PHOTO_CELL, _PHOTO_SIDE / max(across.cells, down.cells))
    left, top, right, bottom = map(round, wider.box)
    part = Image.new("RGB", (right - left, bottom - top), "grey")
    part.paste(image, (-left, -top))
    part = part.resize((round(cell * across.cells), round(cell * down.cells)), reducing_gap=2)
    part.save(file := io.BytesIO(), "JPEG", quality=80)
    return file.getvalue()
