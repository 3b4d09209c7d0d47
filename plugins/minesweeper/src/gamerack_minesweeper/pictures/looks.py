"""Measure how alike cells look, and put those that look the same into groups."""

import numpy as np
from numpy.typing import NDArray

from gamerack_minesweeper.pictures.neighbours import Bools
from gamerack_minesweeper.pictures.patches import CELL, RIM, Floats

_HALF = CELL // 2
_RING = np.pad(np.zeros((_HALF - 4, _HALF - 4), bool), 2, constant_values=True)
_RING[1, 3:-3] = _RING[-2, 3:-3] = False  # a tall digit reaches here
_MIDDLE = np.pad(np.ones((8, 8), bool), 1).ravel()


def looks_of(patches: Floats) -> Floats:
    """Give each cell, without its neighbours, as a list of coarse pixels."""
    inner = patches[..., RIM:-RIM, RIM:-RIM, :]
    rows = inner[..., ::2, :, :] + inner[..., 1::2, :, :]
    coarse = ((rows[..., ::2, :] + rows[..., 1::2, :]) / 4).astype(np.float32)
    return coarse.reshape(*patches.shape[:-3], _HALF * _HALF, 3)


def grounds_of(looks: Floats) -> Floats:
    """Leave out the middle of each look, where a digit or a flag would be."""
    return looks[..., _RING.ravel(), :]


def distances(some: Floats, others: Floats) -> Floats:
    """Give the typical difference of a pixel, in levels of 255, for each pair of looks."""
    a, b = (one.reshape(len(one), one.shape[1] * 3) - 128 for one in (some, others))
    squares = (a * a).sum(axis=1)[:, None] + (b * b).sum(axis=1) - 2 * a @ b.T
    found: Floats = np.sqrt(np.maximum(squares, 0) / a.shape[1])
    return found


def are_alike(some: Floats, others: Floats) -> Bools:
    """Say for each pair whether they have about the same colour and the same pattern."""
    colours = [one.mean(axis=1, keepdims=True) for one in (some, others)]
    patterns = [some - colours[0], others - colours[1]]
    first, second = (np.sqrt((one**2).mean(axis=(1, 2))) for one in patterns)
    allowed = 0.45 * (first[:, None] + second) + 2
    alike: Bools = (distances(*colours) < 18) & (distances(*patterns) < allowed)
    return alike


def groups_of(looks: Floats) -> NDArray[np.int_]:
    """Number a list of looks so that those which are all but the same share a number."""
    middles = looks[:, _MIDDLE]
    contrast = middles.std(axis=1).mean(axis=1)
    groups = np.full(len(looks), -1)
    while (left := np.flatnonzero(groups < 0)).size:
        apart = distances(middles[left[:1]], middles[left])[0]
        allowed = 0.3 * np.minimum(contrast[left], contrast[left[0]]) + 0.3
        groups[left[apart < allowed]] = groups.max() + 1
    return groups


def pooled(chances: Floats, groups: NDArray[np.int_]) -> Floats:
    """Give each cell the chances of its whole group, which noise in one cell cannot sway."""
    sums = np.zeros((groups.max() + 1, chances.shape[-1]), np.float32)
    np.add.at(sums, groups, chances)
    means: Floats = sums / sums.sum(axis=1, keepdims=True)
    return means[groups]
