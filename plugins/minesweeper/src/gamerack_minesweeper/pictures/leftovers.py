"""Look for cells just past those that were read, as where a label or an uneven pitch hid a line."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from gamerack_minesweeper.board.reading import Reading, Side
from gamerack_minesweeper.pictures.flags import Strings
from gamerack_minesweeper.pictures.glyphs import chances_of
from gamerack_minesweeper.pictures.lines import is_a_ruler
from gamerack_minesweeper.pictures.looks import distances
from gamerack_minesweeper.pictures.magnifying import legible_patches
from gamerack_minesweeper.pictures.neighbours import counts_around
from gamerack_minesweeper.pictures.patches import CELL, TURNS, Floats, Lattice, scaled
from gamerack_minesweeper.rules.editor import marks_of

_HALF, _BORDER = CELL // 2, 3  # in coarse pixels: a cell, and what is around its middle
_OUT, _ALONG = np.arange(-4, 5), np.arange(-2, 3)  # and how far a cell may stray
_COMPARED = 6  # lines
_EVEN = 9  # levels of 255
_WHOLE = 0.92  # of a cell


def has_leftovers(image: Image.Image, board: Lattice, seen: Reading) -> bool:
    """Say whether the line past an open side is in sight, and seems to be more of the board."""
    wider = Image.fromarray(scaled(image, board.widened(2), 0))
    pixels = np.asarray(wider.reduce(2), np.float32)
    marks = np.array([[*row] for row in marks_of(seen)])
    for side, room in board.rooms(image.size).items():
        if side not in seen.open or room < 0.6 or _is_labelled(image, board, side):
            continue
        turned = np.rot90(pixels, TURNS[side])[2 * _HALF :][-(_COMPARED + 2) * _HALF :]
        lines = turned[:-_HALF, 2 * _HALF : -2 * _HALF]
        # Where its borders stop short, the picture's edge or a page cuts the line.
        ends = lines.reshape(-1, _HALF, *lines.shape[1:])[:, -2:]
        *own, past = ends.std(axis=2).max(axis=(1, 2))
        is_cut = min(own) > _EVEN / 3 and (past < min(own) / 2 or room < _WHOLE)
        if room > _WHOLE and _is_needed(np.rot90(marks, TURNS[side]), lines, is_cut):
            return True
        # Middles are compared too, as a label may reach into a cell.
        if not is_cut and (_are_copies(turned, 0) or _are_copies(turned, _BORDER)):
            return True
    return False


def _is_labelled(image: Image.Image, board: Lattice, side: Side) -> bool:
    """Say whether the line past a side numbers the rows or the columns."""
    cells = board.down.cells if side in (Side.TOP, Side.BOTTOM) else board.across.cells
    line = board.without(dict.fromkeys(Side, 0) | {side: -1, side.opposite: cells})
    return is_a_ruler(chances_of(legible_patches(image, line)).argmax(axis=-1).ravel())


def _are_copies(pixels: Floats, border: int) -> bool:
    """Compare the last line but one with those above it. Two cells at each end are no part."""
    size = _HALF - 2 * border
    windows = sliding_window_view(pixels[border:, border:], (size, size, 3))[:, :, 0]
    ys, xs = (np.arange(0, length - 2 * _HALF, _HALF) for length in pixels.shape[:2])
    cells = windows[np.append(ys, ys[-1] + _HALF)[:, None], xs[2:]]
    drawn = cells.std(axis=3).mean(axis=(2, 3)) > 3  # as neither a page nor a frame is
    own = cells[:-1][drawn[:-1]].reshape(-1, size * size, 3)
    past = windows[ys[-1] + _HALF + _OUT, (xs[2:, None] + _ALONG)[..., None]]
    apart = distances(past.reshape(-1, size * size, 3), own) / own.std(axis=1).mean(axis=1)
    copies = (apart.reshape(len(past), -1) < 0.5).any(axis=1) & drawn[-1]
    return bool(copies.sum() >= max(2, min(0.4 * len(copies), 0.7 * drawn[-1].sum())))


def _is_needed(marks: Strings, pixels: Floats, is_cut: bool) -> bool:
    """Say whether the last numbers lack room for their bombs, and no page begins past them."""
    is_open = np.char.isdigit(marks)
    starved = (np.where(is_open, marks, "0").astype(int) > counts_around(~is_open))[-1]
    if starved[1:-1].sum() < 2:
        return False
    last, past = pixels[-2 * _HALF :].reshape(2, _HALF, -1, _HALF, 3)[:, :, starved]
    around = np.stack([last[0], last[-1], past[0], past[-_BORDER]])
    runs_on = np.quantile(abs(around - np.median(last, axis=(0, 1, 2))), 0.9) < _EVEN
    # Tiles change along the line as a page does not, and are all alike as letters are not.
    tiles = past[_BORDER:-_BORDER].std(axis=2).mean(axis=-1).min()
    return bool(runs_on or (not is_cut and tiles > max(_EVEN, 2 * past.std(axis=1).mean())))
