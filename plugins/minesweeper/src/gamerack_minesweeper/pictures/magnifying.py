"""Enlarge digits that are small in their cells, as on a toolkit's plain buttons."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gamerack_minesweeper.pictures.glyphs import DIGITS, ZERO, chances_of
from gamerack_minesweeper.pictures.patches import (
    CELL,
    INKED,
    RIM,
    SIDE,
    Floats,
    Lattice,
    patches_of,
)

# In a patch's pixels: the most that a small digit spans, what it grows to, and what is replaced.
_SMALL, _USUAL, _MIDDLE = 8, 13, slice(7, -7)
_SPAN = len(range(SIDE)[_MIDDLE])
_TINY = 4
_FAINTEST = 15  # levels of 255
_LIKELY, _PLAINLY = 0.6, 0.9
_WIDE = 1.35  # times its height


def legible_patches(image: Image.Image, board: Lattice) -> Floats:
    """Give what `patches_of` does, with the small digits enlarged."""
    patches = patches_of(image, board)
    cells = np.argwhere(np.ones(patches.shape[:2]))
    listed = magnified(image, board, cells, patches.reshape(-1, *patches.shape[2:]))
    return listed.reshape(patches.shape)


def magnified(
    image: Image.Image, lattice: Lattice, cells: NDArray[np.intp], patches: Floats
) -> Floats:
    """Cut small or squeezed ink from the picture again, and keep it where it is plainly a digit."""
    starts, pitches, _ = np.array(lattice).T
    is_wide = pitches[0] > _WIDE * pitches[1]
    if not is_wide and pitches.min() < max(CELL, 0.75 * pitches.max()):
        return patches  # no detail was lost, or they are letters
    firsts, stops = _ink_boxes(patches)
    sizes = stops - firsts
    # What crosses the whole middle of a wide cell is a line, and not a squeezed 1.
    is_small = (sizes <= (_SMALL, _SPAN - 1 if is_wide else _SMALL)).all(axis=1)
    if not (small := np.flatnonzero(is_small)).size:
        return patches
    middles = starts + pitches * (cells[small, ::-1] + (firsts + stops)[small] / (2 * CELL))
    spans = (np.maximum(sizes[small], 3) * pitches).max(axis=1) / CELL
    larger = _cut_again(image, patches[small], middles, spans)
    if (tiny := sizes[small].max(axis=1) <= _TINY).any():  # only now can these be measured
        firsts, stops = _ink_boxes(larger[tiny])
        scale = spans[tiny, None] / _USUAL
        middles = middles[tiny] + (firsts + stops - CELL) / 2 * scale
        spans = (np.maximum(stops - firsts, 5) * scale).max(axis=1)
        larger[tiny] = _cut_again(image, larger[tiny], middles, spans)
    chances, patches = chances_of(larger), patches.copy()
    is_a_digit = chances[:, DIGITS].max(axis=1) > np.where(tiny, _LIKELY, _PLAINLY)
    is_a_digit |= chances[:, ZERO] > _PLAINLY
    patches[small[is_a_digit]] = larger[is_a_digit]
    return patches


def _cut_again(image: Image.Image, patches: Floats, middles: Floats, spans: Floats) -> Floats:
    """Fill each patch's middle with some ink, given its middle and its size in the picture."""
    for patch, middle, reach in zip(patches, middles, spans * _SPAN / 2 / _USUAL, strict=True):
        if (middle >= reach).all() and (middle + reach <= image.size).all():
            box = (*middle - reach, *middle + reach)
            patch[_MIDDLE, _MIDDLE] = image.resize((_SPAN, _SPAN), Image.Resampling.BICUBIC, box)
    return patches


def _ink_boxes(patches: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Give the x and y in each cell at which its ink begins and ends. With none, that is all."""
    middles = patches[:, INKED, INKED]
    # Each row has its own ground, since a button is often shaded from top to bottom.
    ink = abs(middles - np.median(middles[:, :, ::4], axis=2, keepdims=True)).max(axis=-1)
    peaks = ink.max(axis=(1, 2), keepdims=True)
    inked = (ink > peaks / 3) & (peaks > _FAINTEST)
    lines = np.stack([inked.any(axis=1), inked.any(axis=2)], axis=1)
    firsts, stops = lines.argmax(axis=2), lines.shape[2] - lines[..., ::-1].argmax(axis=2)
    return firsts + INKED.start - RIM, stops + INKED.start - RIM
