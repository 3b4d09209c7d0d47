"""Find the lattice of cells in a picture: how far apart they are, and where their borders lie.

Edges that repeat suggest a few spacings. The borders lie where the repeating edges are their own
mirror image, which is true of the cells' middles too; the network tells which way shows digits.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import compress, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gamerack_minesweeper.pictures.glyphs import BOMB, DIGITS, FLAG, JUNK, chances_of
from gamerack_minesweeper.pictures.patches import Axis, Floats, Lattice, ink_of, patches_at

Bytes = NDArray[np.uint8]

SMALLEST_CELL = 9  # pixels
_LONGEST_SIDE = 2000  # a larger picture is shrunk for the search
_SPACINGS_TRIED, _CELLS_TRIED = 4, 20
_PLAINLY_RIGHT = 0.6 * _CELLS_TRIED
_HARMONICS = np.arange(1, 6)[:, None]
# An edge counts about the same however strong it is, as some looks have very faint ones.
_STRENGTH = (np.sqrt(np.clip(np.arange(256) - 1.5, 0, 36)) * 8).astype(np.uint8)


class Candidate(NamedTuple):
    lattice: Lattice  # over the whole picture, with the cells that its edges cut
    seeds: list[tuple[int, int]]  # the rows and columns of some cells with a digit or a flag
    score: float


class _Edges(NamedTuple):
    """How sharply the picture changes along each direction. `down` is stored on its side."""

    across: Bytes
    down: Bytes


def find_lattice(image: Image.Image) -> Candidate | None:
    shrink = -(-max(image.size) // _LONGEST_SIDE)
    small = image.reduce(shrink) if shrink > 1 else image
    if min(small.size) < 2 * SMALLEST_CELL:
        return None
    edges, pixels, best = _edges_of(small), np.asarray(small), None
    for found in (
        one for pitches in _spacings(edges) for one in _placings(small, pixels, edges, pitches)
    ):
        if best is None or found.score > best.score:
            best = found
        if best.score > _PLAINLY_RIGHT:
            break
    if best is None or best.score < 0.5:
        return None
    axes = (Axis(one.start * shrink, one.pitch * shrink, one.cells) for one in best.lattice)
    return best._replace(lattice=Lattice(*axes))


def refitted(image: Image.Image, board: Lattice) -> Lattice:
    """Fit the lattice again to the board alone, now that it is known where that is."""
    box = [board.across.start, board.down.start, board.across.end, board.down.end]
    left, top, right, bottom = np.clip(np.round(box), 0, image.size * 2).astype(int).tolist()
    edges, axes = _edges_of(image.crop((left, top, right, bottom))), []
    for axis, strengths, offset in zip(board, edges, (left, top), strict=True):
        pitch, (phase, *_) = _fit(
            strengths.sum(axis=0, dtype=np.float32), axis.pitch, 0.3 / axis.cells
        )
        middle = axis.start + axis.pitch * (axis.cells // 2)
        moved = (phase + offset - middle + pitch / 4) % (pitch / 2) - pitch / 4
        fits = axis.cells >= 6 and abs(moved) < pitch / 8
        axes.append(
            Axis(middle + moved - pitch * (axis.cells // 2), pitch, axis.cells) if fits else axis
        )
    return Lattice(*axes)


def _edges_of(image: Image.Image) -> _Edges:
    grey = image.convert("L")

    def along_rows(picture: Image.Image) -> Bytes:
        levels = np.asarray(picture)
        left, right = levels[:, :-1], levels[:, 1:]
        strengths: Bytes = _STRENGTH.take(np.maximum(left, right) - np.minimum(left, right))
        return strengths

    return _Edges(along_rows(grey), along_rows(grey.transpose(Image.Transpose.TRANSPOSE)))


def _spacings(edges: _Edges) -> list[tuple[float, float]]:
    """List the likeliest widths and heights of a cell."""
    across, down = _repeats(edges.across), _repeats(edges.down)
    pairs = {
        (width, height): one * other * (1 if abs(width / height - 1) < 0.03 else 0.25)
        for (width, one), (height, other) in product(across, down)
        if 0.75 < width / height < 1.33
    }
    # A crop of two rows repeats in one direction only.
    for pitch, strength in across[:2] + down[:2]:
        if not any(
            abs(width / pitch - 1) + abs(height / pitch - 1) < 0.06 for width, height in pairs
        ):
            pairs[pitch, pitch] = strength**2 / 10
    return sorted(pairs, key=lambda pair: -pairs[pair])[:_SPACINGS_TRIED]


def _repeats(edges: Bytes) -> list[tuple[float, float]]:
    """List the distances at which edges repeat along the rows, each with its strength."""
    length = edges.shape[1]
    rows = edges[:: max(len(edges) // 250, 1)].astype(np.float32)
    rows -= rows.mean(axis=1, keepdims=True)
    size = 1 << int(length * 1.5).bit_length()
    spectrum = np.fft.rfft(rows, size)
    alike = np.fft.irfft((spectrum.real**2 + spectrum.imag**2).sum(axis=0))[:length]
    lags, sums = np.arange(length), np.concatenate([[0], np.cumsum(alike)])
    reach = np.clip(lags // 4, 2, 12)
    low, high = np.maximum(lags - reach, 0), np.minimum(lags + reach + 1, length)
    above = (alike - (sums[high] - sums[low]) / (high - low)) / (alike[0] + 1)
    pitches = SMALLEST_CELL * 1.003 ** np.arange(
        np.log(length / 1.9 / SMALLEST_CELL) / np.log(1.003)
    )
    first, second, third = (np.interp(pitches * times, lags, above, right=0) for times in (1, 2, 3))
    strengths = np.minimum(first + second / 2 + third / 3, 4 * first)
    peaks: list[tuple[float, float]] = []
    while len(peaks) < 7 and strengths.size and strengths.max() > 0:
        pitch = float(pitches[strengths.argmax()])
        peaks.append((pitch, float(strengths.max())))
        strengths[abs(pitches / pitch - 1) < 0.08] = 0
    return peaks


def _placings(
    image: Image.Image, pixels: Bytes, edges: _Edges, pitches: tuple[float, float]
) -> Iterator[Candidate]:
    """Try the ways in which cells of this size could lie where the picture repeats most."""
    steps = round(pitches[0]), round(pitches[1])
    across, down = _repeating(edges.across, *steps), _repeating(edges.down, *steps[::-1])
    busy = _blurred(
        np.sqrt(
            _block_sums(across, *steps, image.size)
            * _block_sums(down, *steps[::-1], image.size[::-1]).T
        )
    )
    if not busy.any():
        return
    where = busy > busy.max() * 0.3
    fits = [
        _fit(_profile(across, where, *steps), pitches[0], 0.04),
        _fit(_profile(down, where.T, *steps[::-1]), pitches[1], 0.04),
    ]
    # The likeliest borders are tried first, so that the rest are seldom needed.
    ways = product(*(enumerate(phases) for _, phases in fits))
    for way in sorted(ways, key=lambda way: max(at // 2 for at, _ in way)):
        axes = []
        for (pitch, _), (_, phase), length in zip(fits, way, image.size, strict=True):
            start = phase % pitch - pitch
            axes.append(Axis(start, pitch, int(np.ceil((length - start) / pitch))))
        yield _tried(image, pixels, Lattice(*axes), busy, steps)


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


def _profile(edges: Bytes, where: NDArray[np.bool_], along: int, down: int) -> Floats:
    """Add up the edges in each column of pixels, within the chosen blocks."""
    bands = np.add.reduceat(edges, np.arange(0, len(edges), down), dtype=np.uint16)
    profile: Floats = (bands * where.repeat(along, axis=1)[:, : edges.shape[1]]).sum(
        axis=0, dtype=np.float32
    )
    return profile


def _fit(profile: Floats, pitch: float, slack: float) -> tuple[float, list[float]]:
    """Give the exact pitch of a profile, and where its borders may be, the likeliest two first."""
    size = 1 << 16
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
    best = mirrored.argmax()
    return pitch, [float(phases[best] + shift) * pitch for shift in (0, 0.5, 0.25, 0.75)]


def _tried(
    image: Image.Image, pixels: Bytes, lattice: Lattice, busy: Floats, steps: tuple[int, int]
) -> Candidate:
    """Score a lattice by whether the cells with something on them show digits and flags."""
    blocks = [
        np.clip(
            (axis.start + axis.pitch * (np.arange(axis.cells) + 0.5)) // step, 0, count - 1
        ).astype(int)
        for axis, step, count in zip(lattice, steps, busy.shape[::-1], strict=True)
    ]
    ink, worth = ink_of(pixels, lattice), busy[np.ix_(blocks[1], blocks[0])] / busy.max()
    worth = np.sqrt(worth) * np.minimum(ink, 140) * (worth > 0.1) * (ink > 20)
    order = np.argsort(-worth, axis=None)[: min(_CELLS_TRIED, np.count_nonzero(worth))]
    cells = [divmod(int(at), lattice.across.cells) for at in order]
    if not cells:
        return Candidate(lattice, [], 0)
    chances = chances_of(patches_at(image, lattice, cells))
    digits, marked = chances[:, DIGITS].max(axis=1), chances[:, [FLAG, BOMB]].max(axis=1)
    score = (digits**2).sum() + (marked**2).sum() / 2 - chances[:, JUNK].sum() / 2
    is_seed = digits > 0.7 if digits.max() > 0.7 else marked > 0.7
    return Candidate(lattice, list(compress(cells, is_seed)), float(score))
