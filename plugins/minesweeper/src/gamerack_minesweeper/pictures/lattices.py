"""Find the lattice of cells in a picture: how far apart they are, and where their borders lie.

Edges that repeat suggest a few spacings. The borders lie where the repeating edges are their own
mirror image, which is true of the cells' middles too; the network tells which way shows digits.
"""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gamerack_minesweeper.pictures.glyphs import BOMB, DIGITS, FLAG, JUNK, ZERO, chances_of
from gamerack_minesweeper.pictures.neighbours import Bools, areas_of, counts_around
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
    SMALLEST_CELL,
    Bytes,
    Edges,
    Pitches,
    edges_of,
    small_spacings,
    spacings,
)

_LONGEST_SIDE = 2000  # a larger picture is shrunk for the search
_SPACINGS_TRIED, _CELLS_TRIED, _MOST_INKED = 6, 20, 1000
_PLAINLY_RIGHT = 0.45 * _CELLS_TRIED
_SECOND_BOARD = 4  # the least score of a board, once another has been found
_OFF_CENTRE = 0.09  # of a cell
_LINED = 0.3  # of `_added_up` to a plain sum, where many edges are long
_HARMONICS = np.arange(1, 6)[:, None]


class Candidate(NamedTuple):
    lattice: Lattice  # over the whole picture, with the cells that its edges cut
    seeds: list[tuple[int, int]]  # the rows and columns of some cells with a digit or a flag
    score: float


class Search:
    """Finds one lattice after another, in the parts of a picture that are still left."""

    def __init__(self, image: Image.Image, within: tuple[float, ...] | None = None) -> None:
        box = np.clip(within or (0, 0, *image.size), 0, image.size * 2).astype(int).tolist()
        self._origin, (left, top, right, bottom) = box[:2], box
        self._shrink = -(-max(right - left, bottom - top) // _LONGEST_SIDE)
        self._image = image.reduce(self._shrink, (left, top, right, bottom))
        self._pixels, self._edges = np.array(self._image), edges_of(self._image)
        self.taken: list[Lattice] = []  # the boards that have been found

    def next(self) -> Candidate | None:
        if min(self._image.size) < 2 * SMALLEST_CELL:
            return None
        best, image, edges = None, self._image, self._edges
        for found in filter(
            None, (_placed(image, self._pixels, edges, one) for one in self._spacings())
        ):
            # A size that is slightly wrong also shows digits, so the likelier one is favoured.
            if best is None or found.score > 1.4 * best.score:
                best = found
            if best.score > _PLAINLY_RIGHT:
                break
        if best is None or best.score < (_SECOND_BOARD if self.taken else 0.5):
            return None
        axes = (
            Axis(one.start * self._shrink + origin, one.pitch * self._shrink, one.cells)
            for one, origin in zip(best.lattice, self._origin, strict=True)
        )
        return best._replace(lattice=Lattice(*axes))

    def _spacings(self) -> Iterator[Pitches]:
        """Give the sizes of cell to try. A further board must have cells like the first one's."""
        if self.taken:
            across, down = self.taken[0]
            yield across.pitch / self._shrink, down.pitch / self._shrink
            return
        usual = spacings(self._edges)[:_SPACINGS_TRIED]
        yield from usual[:1]
        small = small_spacings(self._edges)[:2]
        yield from (one for one in small if not np.isclose(usual[:1] or 0, one, 0.03).all())
        yield from (
            one for one in usual[1:] if not any(np.allclose(one, other, 0.03) for other in small)
        )

    def leave_out(self, part: Lattice, is_a_board: bool) -> None:
        self.taken += [part] * is_a_board
        xs, ys = (
            slice(
                *(
                    max(round((end - origin) / self._shrink), 0)
                    for end in (one.start - 2, one.end + 2)
                )
            )
            for one, origin in zip(part, self._origin, strict=True)
        )
        self._pixels[ys, xs] = self._edges.across[ys, xs] = self._edges.down[xs, ys] = 0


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


def refitted(image: Image.Image, board: Lattice) -> Lattice:
    """Fit the lattice again to the board alone, now that it is known where that is."""
    box = [board.across.start, board.down.start, board.across.end, board.down.end]
    left, top, right, bottom = np.clip(np.round(box), 0, image.size * 2).astype(int).tolist()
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
    return Lattice(*axes)


def _placed(image: Image.Image, pixels: Bytes, edges: Edges, pitches: Pitches) -> Candidate | None:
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
        return None
    where = _largest(busy)
    fits = [
        _fit(_profile(across, where, *steps), pitches[0], 0.04),
        _fit(_profile(down, where.T, *steps[::-1]), pitches[1], 0.04),
    ]
    worth = busy / busy.max() * np.where(counts_around(where) > 0, 1, 0.2)
    tried: list[Candidate] = []
    for way in ((0, 0), (0, 1), (1, 0), (1, 1), (2, 2)):
        if 2 in way and max(one.score for one in tried) > _PLAINLY_RIGHT / 2:
            break
        axes = (
            _across_all(borders[at], pitch, length)
            for (pitch, borders), at, length in zip(fits, way, image.size, strict=True)
        )
        tried.append(_tried(image, pixels, Lattice(*axes), worth, steps))
        if tried[-1].score > _PLAINLY_RIGHT:
            break
    if (
        best := max((one for one in tried if one.seeds), key=lambda one: one.score, default=None)
    ) is None:
        return None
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
    order = np.argsort(-weights)[: min(_CELLS_TRIED, np.count_nonzero(weights))]
    if not (few := [(row, column) for row, column in places[order].tolist()]):
        return Candidate(lattice, [], 0)
    chances = chances_of(patches := patches_at(image, lattice, few))
    digits, marked = chances[:, DIGITS].max(axis=1), chances[:, [FLAG, BOMB, ZERO]].max(axis=1)
    is_seed = digits > 0.7 if digits.max() > 0.7 else marked > 0.7
    if not is_seed.any():
        return Candidate(lattice, [], 0)
    places = np.array(few)
    is_among = (
        (places >= places[is_seed].min(axis=0)) & (places <= places[is_seed].max(axis=0))
    ).all(axis=1)
    score = (
        (digits**2).sum()
        + (marked**2).sum() * 0.6
        - chances[:, JUNK] @ np.where(is_among, 0.7, 0.1)
    )
    wander = _wander(patches[is_seed], chances[is_seed].argmax(axis=1))
    return Candidate(
        lattice,
        list(compress(few, is_seed)),
        float(score) / min(1 + (wander / _OFF_CENTRE) ** 2, 2.5),
    )


def _wander(patches: Floats, kinds: NDArray[np.intp]) -> float:
    """Measure how far like digits stray within their cells, as they do at a wrong size."""
    centres = _centres(patches)
    strays = [
        abs(centres[kinds == kind] - np.median(centres[kinds == kind], axis=0))
        for kind in set(kinds.tolist())
    ]
    return float(np.concatenate(strays).mean(axis=0).max() * 1.5)
