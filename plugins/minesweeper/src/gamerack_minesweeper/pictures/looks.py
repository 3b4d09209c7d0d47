"""Measure how alike cells look, and put those that look the same into groups."""

import numpy as np
from numpy.typing import NDArray

from gamerack_minesweeper.pictures.neighbours import Bools
from gamerack_minesweeper.pictures.patches import CELL, RIM, Floats

_HALF = CELL // 2
_RING = np.pad(np.zeros((_HALF - 4, _HALF - 4), bool), 2, constant_values=True)
_RING[1, 3:-3] = _RING[-2, 3:-3] = False  # a tall digit reaches here
_CORNERS = np.zeros((_HALF, _HALF), bool)
_CORNERS[np.ix_([2, 3, -4, -3], [2, -3])] = True
MIDDLE = np.pad(np.ones((_HALF - 4, _HALF - 4), bool), 2).ravel()
_MOST_COMPARED = 300


def looks_of(patches: Floats) -> Floats:
    """Give each cell, without its neighbours, as a list of coarse pixels."""
    inner = patches[..., RIM:-RIM, RIM:-RIM, :]
    rows = inner[..., ::2, :, :] + inner[..., 1::2, :, :]
    coarse = ((rows[..., ::2, :] + rows[..., 1::2, :]) / 4).astype(np.float32)
    return coarse.reshape(*patches.shape[:-3], _HALF * _HALF, 3)


def grounds_of(looks: Floats) -> Floats:
    """Keep each look's border, and fill its middle with the colour around a digit or a flag."""
    colour = np.median(looks[..., _CORNERS.ravel(), :], axis=-2, keepdims=True)
    return np.concatenate(
        [looks[..., _RING.ravel(), :], colour.repeat(_HALF * 4, axis=-2)], axis=-2
    )


def distances(some: Floats, others: Floats) -> Floats:
    """Give the typical difference of a pixel, in levels of 255, for each pair of looks."""
    a, b = (one.reshape(len(one), one.shape[1] * 3) - 128 for one in (some, others))
    squares = np.einsum("ij,ij->i", a, a)[:, None] + np.einsum("ij,ij->i", b, b) - 2 * a @ b.T
    found: Floats = np.sqrt(np.maximum(squares, 0) / a.shape[1])
    return found


def are_alike(some: Floats, others: Floats, tolerance: float = 0.45) -> Bools:
    """Say for each pair whether they have about the same colour and the same pattern."""
    # Matrix products are far quicker than means along a short axis.
    evenly = np.full((1, some.shape[1]), 1 / some.shape[1], np.float32)
    colours = [evenly @ one for one in (some, others)]
    patterns = [some - colours[0], others - colours[1]]
    first, second = (
        np.sqrt(np.einsum("ijk,ijk->i", one, one) / (3 * one.shape[1])) for one in patterns
    )
    allowed = tolerance * (first[:, None] + second) + 2
    alike: Bools = (distances(*colours) < 18) & (distances(*patterns) < allowed)
    return alike


def groups_of(looks: Floats) -> NDArray[np.int_]:
    """Number a list of looks so that those which are all but the same share a number."""
    middles = looks[:, MIDDLE]
    contrast = middles.std(axis=1).mean(axis=1)
    groups = np.full(len(looks), -1)
    while (left := np.flatnonzero(groups < 0)).size:
        apart = distances(middles[left[:1]], middles[left])[0]
        allowed = 0.3 * np.minimum(contrast[left], contrast[left[0]]) + 0.3
        groups[left[apart < allowed]] = groups.max() + 1
    return groups


def families_of(cells: Bools, looks: Floats) -> list[Bools]:
    """Part some plain cells by look, the most first. A look may drift, as under a gradient."""
    if cells.sum() < 2:
        return [cells] * int(cells.sum())
    middles, places = looks[cells][:, MIDDLE], np.argwhere(cells)
    some = middles[:: len(middles) // _MOST_COMPARED + 1]
    noise = np.median(np.partition(distances(some, some), 1, axis=1)[:, 1])
    near = 6 + 2 * noise + np.median(some.std(axis=1).mean(axis=1)) / 10
    families, left = [], np.arange(len(middles))
    while left.size:
        members, new, left = np.zeros(len(middles), bool), left[:1], left[1:]
        while new.size:
            members[new] = True
            new = new[:: len(new) // _MOST_COMPARED + 1]
            pair, touch = (middles[new], middles[left]), abs(places[new, None] - places[left]) < 2
            links = (distances(*pair) < near) | touch.all(axis=-1) & are_alike(*pair, 0.05)
            is_near = links.any(axis=0)
            new, left = left[is_near], left[~is_near]
        families.append(family := np.zeros_like(cells))
        family[cells] = members
    return sorted(families, key=lambda one: -one.sum())


def seams_by_depth(rows: Floats) -> Floats:
    """Measure the change that most cells of a line have at the same place, where they meet.

    The last axes of `rows` are the cell, the place along that cell, and the colour.
    """
    ends = np.concatenate([rows[..., :-1, -6:, :], rows[..., 1:, :6, :]], axis=-2)
    changes = abs(ends[..., 2:, :] - ends[..., :-2, :]).max(axis=-1)
    seams: Floats = np.median(changes, axis=-2).max(axis=-1)
    return seams
