"""Suggest the sizes that a picture's cells may have, from the distances at which edges repeat."""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from gamerack_minesweeper.pictures.patches import Floats

Bytes = NDArray[np.uint8]
Pitches = tuple[float, float]
Peaks = list[tuple[float, float]]  # distances, each with how strongly edges repeat at it

SMALLEST_CELL = 9  # pixels
_NEARLY_AS_STRONG = 0.68
_TILE = 256  # pixels: the parts of a desktop in which a small board stands out
# An edge counts about the same however strong it is, as some looks have very faint ones.
_STRENGTH = (np.sqrt(np.clip(np.arange(256) - 1.5, 0, 36)) * 8).astype(np.uint8)


class Edges(NamedTuple):
    """How sharply the picture changes along each direction. `down` is stored on its side."""

    across: Bytes
    down: Bytes


def edges_of(image: Image.Image) -> Edges:
    def along_rows(picture: Image.Image) -> Bytes:
        width, height = picture.size
        # Each two rows are blended, which quiets dithering and grain, and halves the work.
        blended = picture.reduce((1, 2))
        after = blended.crop((1, 0, width, blended.height))
        apart = ImageChops.difference(blended, after).convert("L", (1 / 3, 1 / 3, 1 / 3, 0))
        return np.asarray(apart.point(_STRENGTH.tolist())).repeat(2, axis=0)[:height]

    return Edges(along_rows(image), along_rows(image.transpose(Image.Transpose.TRANSPOSE)))


def spacings(edges: Edges) -> list[Pitches]:
    """List the likeliest widths and heights of a cell, going by the whole picture."""
    across, down = (
        _shortest_first(_peaks(*_repeats(one[None, :: max(len(one) // 200, 1)]))) for one in edges
    )
    pairs = {
        (width, height): one * other * _likelihood(width / height)
        for (width, one), (height, other) in product(across, down)
    }
    # A crop of two rows repeats in one direction only.
    for pitch, strength in across[:2] + down[:2]:
        if not any(
            abs(width / pitch - 1) + abs(height / pitch - 1) < 0.06 for width, height in pairs
        ):
            pairs[pitch, pitch] = strength**2 / 20
    return sorted(filter(pairs.__getitem__, pairs), key=lambda pair: -pairs[pair])


def _shortest_first(peaks: Peaks) -> Peaks:
    """Credit a distance with its multiples, which are sharper if it is not whole pixels."""
    strengths = dict(peaks)
    # Dithering repeats every few pixels, and so between a distance's multiples as well.
    parts = [
        (part, strength)
        for part, strength in sorted(peaks)
        if not any(1.2 < one / part < 1.8 and other > 0.8 * strength for one, other in peaks)
    ]
    for pitch, strength in peaks:
        for part, its_strength in parts:
            times = round(pitch / part)
            is_a_part = times > 1 and abs(pitch / times - part) < max(0.02 * part, 0.4)
            if is_a_part and its_strength > _NEARLY_AS_STRONG * strength:
                strengths[pitch], strengths[part] = 0.3 * strength, max(strengths[part], strength)
                break
    return sorted(strengths.items(), key=lambda peak: -peak[1])


def small_spacings(edges: Edges) -> list[Pitches]:
    """List the sides of square cells that repeat both ways within one small part of the picture."""
    height, width = len(edges.across) - 1, len(edges.down) - 1
    if min(height, width) < _TILE or max(height, width) < 2 * _TILE:
        return []
    ys, xs = (
        np.linspace(0, side - _TILE, side * 3 // (2 * _TILE)).astype(int)
        for side in (height, width)
    )
    corners = list(product(ys, xs))
    pitches, across = _repeats(
        np.stack([edges.across[y:, x:][:_TILE:7, :_TILE] for y, x in corners])
    )
    _, down = _repeats(np.stack([edges.down[x:, y:][:_TILE:7, :_TILE] for y, x in corners]))
    return [(pitch, pitch) for pitch, _ in _peaks(pitches, np.minimum(across, down))]


def _likelihood(shape: float) -> float:
    """Most cells are square. A terminal's are one to four letters wide."""
    return 1 if abs(shape - 1) < 0.03 else 0.3 if 0.7 < shape < 1.6 else 0.12 * (0.38 < shape < 2.4)


def _repeats(parts: Bytes) -> tuple[Floats, Floats]:
    """Give some distances, and how strongly edges repeat at each along the rows of each part."""
    length, rows = parts.shape[2], parts.astype(np.float32)
    rows -= rows.mean(axis=2, keepdims=True)
    spectrum = np.fft.rfft(rows, 1 << int(length * 1.5).bit_length())
    alike = np.fft.irfft((spectrum.real**2 + spectrum.imag**2).sum(axis=1))[:, :length]
    lags, sums = np.arange(length), np.pad(np.cumsum(alike, axis=1), ((0, 0), (1, 0)))
    reach = np.clip(lags // 4, 2, 12)
    low, high = np.maximum(lags - reach, 0), np.minimum(lags + reach + 1, length)
    # A part with few edges is held back, or two lines would do for a board.
    above = (alike - (sums[:, high] - sums[:, low]) / (high - low)) / (
        alike[:, :1] + 15 * rows[0].size
    )
    count = np.log(length / 1.9 / SMALLEST_CELL) / np.log(1.003)
    pitches = (SMALLEST_CELL * 1.003 ** np.arange(count)).astype(np.float32)
    first, second, third = (
        np.array([np.interp(pitches * times, lags, one, right=0) for one in above])
        for times in (1, 2, 3)
    )
    return pitches, np.minimum(first + second / 2 + third / 3, 4 * first)


def _peaks(pitches: Floats, in_parts: Floats) -> Peaks:
    peaks: Peaks = []
    strengths = in_parts.max(axis=0)
    while len(peaks) < 7 and strengths.size and strengths.max() > 0:
        pitch = float(pitches[strengths.argmax()])
        peaks.append((pitch, float(strengths.max())))
        strengths[abs(pitches / pitch - 1) < 0.08] = 0
    return peaks
