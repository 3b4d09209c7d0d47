"""Lay cells of one size over a picture, in the way at which the network sees most digits."""

from collections import Counter
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gamerack_minesweeper.pictures.borders import rhythm_of
from gamerack_minesweeper.pictures.glyphs import BOMB, CROSS, DIGITS, FLAG, JUNK, ZERO, chances_of
from gamerack_minesweeper.pictures.magnifying import magnified
from gamerack_minesweeper.pictures.patches import (
    CELL,
    RIM,
    Axis,
    Floats,
    Lattice,
    ink_of,
    patches_at,
)
from gamerack_minesweeper.pictures.spacings import (
    Bytes,
    Edges,
    Pitches,
)

_CELLS_TRIED, _MOST_INKED = 20, 1000
PLAINLY_RIGHT = 0.45 * _CELLS_TRIED
_OFF_CENTRE = 0.09  # of a cell


class Candidate(NamedTuple):
    lattice: Lattice  # over the whole picture, with the cells that its edges cut
    seeds: list[tuple[int, int]]  # the rows and columns of some cells with a digit or a flag
    score: float


def reseeded(image: Image.Image, found: Candidate, board: Lattice) -> Candidate | None:
    """Spread a refitted board's lattice over the picture, if it strays from the one first found."""
    axes, steps, strays = [], [], False
    for old, new, length in zip(found.lattice, board, image.size, strict=True):
        axes.append(axis := _across_all(new.start, new.pitch, length))
        steps.append(
            round((new.start - axis.start) / new.pitch) - round((new.start - old.start) / old.pitch)
        )
        strays |= any(
            abs(((end - old.start) / old.pitch + 0.5) % 1 - 0.5) > _OFF_CENTRE
            for end in (new.start, new.end)
        )
    seeds = [(row + steps[1], column + steps[0]) for row, column in found.seeds]
    return found._replace(lattice=Lattice(*axes), seeds=seeds) if strays else None


def placed(image: Image.Image, pixels: Bytes, edges: Edges, pitches: Pitches) -> Candidate | None:
    """Try the ways in which cells of this size could lie where the picture repeats most."""
    if (rhythm := rhythm_of(edges, pitches, image.size)) is None:
        return None
    fits, worth, steps = rhythm
    tried: list[Candidate] = []
    for way in ((0, 0), (0, 1), (1, 0), (1, 1), (2, 2)):
        if 2 in way and max(one.score for one in tried) > PLAINLY_RIGHT / 2:
            break
        axes = (
            _across_all(borders[at], pitch, length)
            for (pitch, borders), at, length in zip(fits, way, image.size, strict=True)
        )
        tried.append(_tried(image, pixels, Lattice(*axes), worth, steps))
        if tried[-1].score > PLAINLY_RIGHT:
            break
    if not (tried := [one for one in tried if one.seeds]):
        return None
    best = max(tried, key=lambda one: one.score)
    if centred := _centred(image, best):
        other = _tried(image, pixels, centred, worth, steps)
        if other.seeds and (
            other.score > best.score * 1.3
            or (other.score > 0.8 * best.score and _is_bare(image, best))
        ):
            return other
    return best


def _across_all(border: float, pitch: float, length: int) -> Axis:
    start = border % pitch - pitch
    return Axis(start, pitch, int(np.ceil((length - start) / pitch)))


def _centres(patches: Floats) -> Floats:
    """Give how far right of its cell's middle each patch's ink is, and how far below, in cells."""
    inner = patches[:, RIM + 1 : -RIM - 1, RIM + 1 : -RIM - 1]
    inks = abs(inner - np.median(inner[:, ::3, ::3], axis=(1, 2), keepdims=True)).max(axis=-1)
    inks = (inks > 0.35 * inks.max(axis=(1, 2), keepdims=True) + 4) + 1e-6
    places = (np.arange(1, CELL - 1) + 0.5) / CELL - 0.5
    sums = np.stack([inks.sum(axis=1) @ places, inks.sum(axis=2) @ places], axis=1)
    centres: Floats = sums / inks.sum(axis=(1, 2))[:, None]
    return centres


def _centred(image: Image.Image, found: Candidate) -> Lattice | None:
    """Move a lattice so that the digits are in the middles of its cells, unless they are."""
    offsets = _centres(patches_at(image, found.lattice, found.seeds)).mean(axis=0).tolist()
    if max(map(abs, offsets)) < _OFF_CENTRE:
        return None
    axes = (
        _across_all(
            axis.start + offset * axis.pitch * (abs(offset) >= _OFF_CENTRE), axis.pitch, length
        )
        for axis, offset, length in zip(found.lattice, offsets, image.size, strict=True)
    )
    return Lattice(*axes)


def _is_bare(image: Image.Image, found: Candidate) -> bool:
    """Say whether the digits have no lines between them, and so alone show where the cells are."""
    patches = patches_at(image, found.lattice, found.seeds)
    changes = np.median(abs(np.diff(patches, axis=2)).max(axis=-1), axis=0)
    return bool(np.quantile(changes, 0.2, axis=0).max() < 2)


def _tried(
    image: Image.Image, pixels: Bytes, lattice: Lattice, busy: Floats, steps: tuple[int, int]
) -> Candidate:
    """Score a lattice by whether the cells with something on them show digits and flags."""
    blocks = [
        ((axis.start + axis.pitch * (np.arange(axis.cells) + 0.5)) // step)
        .clip(0, count - 1)
        .astype(int)
        for axis, step, count in zip(lattice, steps, busy.shape[::-1], strict=True)
    ]
    whole = lattice.down.whole(image.height), lattice.across.whole(image.width)
    worth = np.zeros((lattice.down.cells, lattice.across.cells), np.float32)
    worth[whole] = busy[np.ix_(blocks[1], blocks[0])][whole]
    places = np.argwhere(worth > 0.1)
    if not len(places):
        return Candidate(lattice, [], 0)
    places = places[:: len(places) // _MOST_INKED + 1]
    ink, colours = ink_of(pixels, lattice, places)
    weights = np.sqrt(worth[tuple(places.T)]) * np.minimum(ink, 140) * (ink > 20)
    # The boldest may all be bombs or a terminal's signs, so each colour gets its turn.
    met: Counter[tuple[int, ...]] = Counter()
    for at in np.argsort(-weights)[: np.count_nonzero(weights)]:
        weights[at] /= 1 + met[colours[at]] / 3
        met[colours[at]] += 1
    ranked = places[np.argsort(-weights)[: np.count_nonzero(weights)]]
    if not len(ranked):
        return Candidate(lattice, [], 0)
    found, is_all_marks = _scored(image, lattice, ranked[:_CELLS_TRIED])
    if is_all_marks and len(rest := ranked[_CELLS_TRIED : 2 * _CELLS_TRIED]):
        return max(found, _scored(image, lattice, rest)[0], key=lambda one: one.score)
    return found


def _scored(
    image: Image.Image, lattice: Lattice, places: NDArray[np.intp]
) -> tuple[Candidate, bool]:
    """Score a lattice by some cells. Also say whether bold marks have crowded out the digits."""
    few = [(row, column) for row, column in places.tolist()]
    patches = patches_at(image, lattice, few)
    chances = chances_of(magnified(image, lattice, places, patches))
    is_all_marks = chances[:, [FLAG, BOMB, CROSS]].sum() > 6 + chances[:, DIGITS].sum()
    digits, marked = chances[:, DIGITS].max(axis=1), chances[:, [FLAG, BOMB, ZERO]].max(axis=1)
    is_seed = digits > 0.7 if digits.max() > 0.7 else marked > 0.7
    if not is_seed.any():
        return Candidate(lattice, [], 0), is_all_marks
    is_among = (
        (places >= places[is_seed].min(axis=0)) & (places <= places[is_seed].max(axis=0))
    ).all(axis=1)
    score = (
        (digits**2).sum()
        + (marked**2).sum() * 0.6
        - chances[:, JUNK] @ np.where(is_among, 0.7, 0.1)
    )
    wander = _wander(patches[is_seed], chances[is_seed].argmax(axis=1))
    score /= min(1 + (wander / _OFF_CENTRE) ** 2, 2.5)
    return Candidate(lattice, list(compress(few, is_seed)), float(score)), is_all_marks


def _wander(patches: Floats, kinds: NDArray[np.intp]) -> float:
    """Measure how far like digits stray within their cells, as they do at a wrong size."""
    centres = _centres(patches)
    strays = [
        abs(centres[kinds == kind] - np.median(centres[kinds == kind], axis=0))
        for kind in set(kinds.tolist())
    ]
    return float(np.concatenate(strays).mean(axis=0).max() * 1.5)
