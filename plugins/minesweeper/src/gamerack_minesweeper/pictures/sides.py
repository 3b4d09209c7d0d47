"""Judge what lies past each side of the cells: the board's frame, more cells, or neither.

A false wall proves too much, so only a frame makes one. A plain margin may be a page or a dark
bar around a crop, and leaves the side in doubt.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image

from gamerack_minesweeper.board.reading import Side, Sides
from gamerack_minesweeper.pictures.looks import seams_by_depth
from gamerack_minesweeper.pictures.patches import CELL, TURNS, Floats, Lattice, scaled

_NEAREST, _FARTHEST = 6, 17  # how far from the cells a frame's first line may be, in CELL pixels
_STEP = 20  # the least change of colour at that line, in levels of 255
_SEAM = 3.5
_EVEN = 9  # and the most that a frame may change along one cell


class Verdict(NamedTuple):
    open: Sides
    doubtful: Sides


def sides_of(image: Image.Image, board: Lattice) -> Verdict:
    across, down = board
    pixels, rooms = scaled(image, board.widened(2), 0), board.rooms(image.size)
    others, doubtful = set(), set()
    for side, room in rooms.items():
        pitch = (across if side in (Side.LEFT, Side.RIGHT) else down).pitch
        turned = np.rot90(pixels, TURNS[side])[2 * CELL : -CELL][-9 * CELL :]
        is_roomy = all(rooms[one] > 1.5 for one in {*Side} - {side, side.opposite})
        # By line, depth, cell along the line, place within that cell, and colour.
        lines = turned.reshape(-1, CELL, turned.shape[1] // CELL, CELL, 3).astype(np.float32)
        cells, beyond = lines[:-1, :, 2:-2], lines[-1, : max(int(room * CELL), 0)]
        if _are_cut_cells(cells, beyond[:, 2:-2]):
            others.add(side)
        elif not _is_a_frame(
            cells,
            beyond[:, 2:-2],
            beyond[:, [0, -1] * is_roomy],
            max(_NEAREST, round(3 * CELL / pitch)),
        ):
            doubtful.add(side)
    return Verdict(frozenset(others | doubtful), frozenset(doubtful))


def _are_cut_cells(cells: Floats, beyond: Floats) -> bool:
    """Say whether the borders between the cells run on past the last line."""
    if len(beyond) < 4:
        return False
    usual = float(np.median(seams_by_depth(cells[-1, 3:8])))
    is_seamed = seams_by_depth(beyond[3:8]) > max(_SEAM, min(usual, 60) / 4)
    return bool(is_seamed.sum() >= min(len(is_seamed), 2))


def _is_a_frame(cells: Floats, beyond: Floats, past: Floats, nearest: int) -> bool:
    """Say whether an even band, which no cut cells could make, runs along the side and ends.

    `past` is what lies well past the corners, if the picture shows that.
    A band that runs on at both is a bar over the board.
    """
    if len(beyond) < nearest + 3:
        return False
    if past.size:
        apart = np.median(past[1:6], axis=2) - np.median(beyond[1:6], axis=(1, 2))[:, None]
        if abs(apart).max() < _EVEN:
            return False
    grounds = np.median(cells[:, ::3, :, ::3], axis=(1, 3)).reshape(-1, 1, 3)
    colours = np.median(beyond, axis=(1, 2))
    # Borderless cells are an even band too, so a frame must have a colour that no cell has.
    is_foreign = abs(grounds - colours).max(axis=-1).min(axis=0) > _EVEN
    is_flat = abs(np.diff(colours, axis=0)).max(axis=-1) < _EVEN
    bands = np.flatnonzero(is_foreign[:-1] & is_foreign[1:] & is_flat)
    for depth in range(nearest, min(_FARTHEST, len(beyond) - 2)):
        steps = abs(beyond[depth + 1] - beyond[depth - 2]).max(axis=-1)
        band = beyond[depth - 2]
        if np.quantile(steps, 0.2) < _STEP or np.median(np.ptp(band, axis=1).max(axis=-1)) > _EVEN:
            continue
        own = colours[bands[(bands > 0) & (bands < depth - 2)]]
        if seams_by_depth(band) > _SEAM or abs(own - colours[depth + 1]).max(initial=0) < _STEP:
            continue
        # The lattice may be a pixel out, so the cells are compared at the depths around this one;
        # and the band's last pixel may be blended with a page, so the one before it counts too.
        slices = cells[:, depth - 3 : depth].reshape(-1, 1, CELL, 3)
        unlike = abs(slices - np.median(beyond[depth - 3 : depth - 1], axis=1)).max(axis=(2, 3))
        if (unlike.min(axis=1) < _EVEN).mean() < 0.02:
            return True
    return False
