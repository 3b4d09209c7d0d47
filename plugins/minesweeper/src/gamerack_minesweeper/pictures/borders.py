"""Fit the borders of cells to a picture's edges.

The borders lie where the repeating edges are their own mirror image, as the cells' middles do too.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gamerack_minesweeper.pictures.neighbours import Bools, areas_of, counts_around
from gamerack_minesweeper.pictures.patches import (
    Axis,
    Floats,
    Lattice,
)
from gamerack_minesweeper.pictures.spacings import (
    Bytes,
    Edges,
    Pitches,
    edges_of,
)

_LINED = 0.27  # of `_added_up` to a plain sum, where many edges are long
_SQUARE = 0.01  # by which the sides of square cells may seem to differ
_HARMONICS = np.arange(1, 6)[:, None]


def refitted(image: Image.Image, board: Lattice) -> Lattice:
    """Fit the lattice again to the board alone, now that it is known where that is."""
    left, top, right, bottom = np.clip(np.round(board.box), 0, image.size * 2).astype(int).tolist()
    edges, axes = edges_of(image.crop((left, top, right, bottom))), []
    for axis, strengths, offset in zip(board, edges, (left, top), strict=True):
        profile = _added_up(strengths, axis.pitch)
        pitch, (phase, *_) = _fit(profile, axis.pitch, 0.3 / axis.cells)
        is_lined = profile.sum() > _LINED * strengths.sum(dtype=np.float32)
        middle = axis.start + axis.pitch * (axis.cells // 2)
        moved = (phase + offset - middle + pitch / 4) % (pitch / 2) - pitch / 4
        fits = axis.cells >= 6 and (is_lined or abs(moved) < pitch / 8)
        axes.append(
            Axis(middle + moved - pitch * (axis.cells // 2), pitch, axis.cells) if fits else axis
        )
    before, after = (abs(one.pitch / other.pitch - 1) for one, other in (board, axes))
    if before < _SQUARE < after:  # round tiles mislead the fit, and most cells are square
        worse = int(abs(axes[1].pitch - board.down.pitch) > abs(axes[0].pitch - board.across.pitch))
        axes[worse] = board[worse]
    return Lattice(*axes)


class Rhythm(NamedTuple):
    fits: list[tuple[float, list[float]]]  # across and down, as `_fit` gives them
    worth: Floats  # how likely each block of the picture is to be a part of the board
    steps: tuple[int, int]  # the size of a block


def rhythm_of(edges: Edges, pitches: Pitches, size: tuple[int, int]) -> Rhythm | None:
    """Fit cells of about this size to the part of the picture in which they repeat most."""
    steps = round(pitches[0]), round(pitches[1])
    across, down = _repeating(edges.across, *steps), _repeating(edges.down, *steps[::-1])
    sums = _block_sums(across, *steps, size) * _block_sums(down, *steps[::-1], size[::-1]).T
    if not (busy := _blurred(np.sqrt(sums))).any():
        return None
    where = _largest(busy)
    fits = [
        _fit(_profile(across, where, *steps), pitches[0], 0.04),
        _fit(_profile(down, where.T, *steps[::-1]), pitches[1], 0.04),
    ]
    return Rhythm(fits, busy / busy.max() * np.where(counts_around(where) > 0, 1, 0.2), steps)


def _largest(busy: Floats) -> Bools:
    """Keep the busiest area, as a second board would blur where the first one's borders lie."""
    areas = list(areas_of(busy > busy.max() * 0.3))
    return max(areas, key=lambda area: float((busy[area] ** 2).sum()))


def _repeating(edges: Bytes, along: int, down: int) -> Bytes:
    """Keep the edges that come again along, and again down: after one cell, or two if chequered."""
    height, width = edges.shape
    wide = np.pad(edges, ((down, 2 * down), (along + 1, 2 * along + 1)))
    wide = np.maximum(np.maximum(wide[:, :-2], wide[:, 2:]), wide[:, 1:-1])
    beside = [wide[down : down + height, at * along :][:, :width] for at in (0, 2, 3)]
    below = [wide[at * down :, along : along + width][:height] for at in (0, 2, 3)]
    again = (reduce(np.maximum, others) for others in (beside, below))
    return reduce(np.minimum, again, edges)


def _block_sums(edges: Bytes, along: int, down: int, size: tuple[int, ...]) -> Floats:
    """Say how much of each block of a cell's size is edges that stand clear of the rest of it."""
    columns, rows = -(-size[0] // along), -(-size[1] // down)
    whole = np.pad(edges, ((0, rows * down - len(edges)), (0, columns * along - edges.shape[1])))
    lines = whole.reshape(rows, down, columns, along).sum(axis=1, dtype=np.uint16)
    sums: Floats = lines.std(axis=-1, dtype=np.float32)
    return sums


def _blurred(blocks: Floats) -> Floats:
    padded, (rows, columns) = np.pad(blocks, 1), blocks.shape
    sums: Floats = np.sum(
        [padded[y : y + rows, x : x + columns] for y in range(3) for x in range(3)], axis=0
    )
    return sums


def _added_up(edges: Bytes, pitch: float) -> Floats:
    """Add up each column's edges. Long ones count for more, as they are borders and not digits."""
    run = max(round(pitch * 0.4), 2)
    runs = edges[: len(edges) // run * run].reshape(-1, run, edges.shape[1]).min(axis=1)
    long = np.minimum(runs[:-1], runs[1:]).sum(axis=0, dtype=np.float32) * run
    sums: Floats = long + edges.sum(axis=0, dtype=np.float32) / 4
    return sums


def _profile(edges: Bytes, where: NDArray[np.bool_], along: int, down: int) -> Floats:
    """Add up the edges in each column of pixels, within the chosen blocks."""
    profile = np.zeros(edges.shape[1], np.float32)
    for row in np.flatnonzero(where.any(axis=1)):
        band = _added_up(edges[row * down : (row + 1) * down], down)
        profile += band * where[row].repeat(along)[: len(profile)]
    return profile


def _fit(profile: Floats, pitch: float, slack: float) -> tuple[float, list[float]]:
    """Give the exact pitch of a profile, and three places at which a border may be.

    It is its own mirror image at the first two, and has the fewest edges at the third.
    """
    size = 16 << len(profile).bit_length()
    smooth = np.convolve(profile, np.ones(round(pitch)) / round(pitch))[round(pitch) // 2 :][
        : len(profile)
    ]
    spectrum = np.fft.rfft(profile - smooth, size)
    pitches = pitch * (1 + np.linspace(-slack, slack, 201))
    harmonics = _HARMONICS[: max(int(pitch / 2.5), 2)]
    terms = spectrum[np.minimum(np.rint(harmonics * size / pitches).astype(int), size // 2)]
    best = (abs(terms) ** 2).sum(axis=0).argmax()
    pitch, places = float(pitches[best]), np.arange(len(profile)) + 1  # an edge is after its pixel
    exact = (np.exp(2j * np.pi * harmonics * places / pitch) * (profile - smooth)).sum(axis=1)
    phases = np.linspace(0, 0.5, 50, endpoint=False)
    mirrored = (exact[:, None] ** 2 * np.exp(-4j * np.pi * harmonics * phases)).real.sum(axis=0)
    mirror, emptiest = float(phases[mirrored.argmax()]), float(np.angle(-exact[0])) / (2 * np.pi)
    return pitch, [mirror * pitch, (mirror + 0.5) * pitch, emptiest * pitch]
