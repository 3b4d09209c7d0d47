"""Tell what is drawn on a cell, with a small network that `tools/train_glyphs.py` makes."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gamerack_minesweeper.pictures.patches import INKED, RIM, Floats

# Nothing, a digit, a printed zero, a flag, a bomb, a cross, a question mark, a dot or a dash, some
# other sign; or something covers the cell; or the patch is not one cell at all.
KINDS = "E123456780FMW?.SCX"
EMPTY, ZERO, FLAG, BOMB, CROSS, QUESTION, DOT, SIGN, COVERED, JUNK = map(KINDS.index, "E0FMW?.SCX")
DIGITS = slice(1, 9)
PLANES = 5
WEIGHTS = Path(__file__).with_name("glyphs.npz")
_AT_ONCE = 32
_MIDDLE = np.s_[:, INKED, INKED]
_EVEN = 4  # a middle that varies by no more than this, in levels of 255, is empty
_QUIET = 7  # and a contrast below this is not magnified


def chances_of(patches: Floats) -> Floats:
    """Give each patch's chance of being each kind. The patches may be in rows and columns."""
    listed = patches.reshape(-1, *patches.shape[-3:])
    middles = listed[_MIDDLE]
    changes = abs(middles - middles[:, :1, :1]).reshape(len(listed), -1)
    uneven = np.flatnonzero(changes.max(axis=1) > _EVEN)
    scores = np.zeros((len(listed), len(KINDS)), np.float32)
    scores[:, EMPTY] = 20
    for at in range(0, len(uneven), _AT_ONCE):
        scores[uneven[at : at + _AT_ONCE]] = _scores(listed[uneven[at : at + _AT_ONCE]])
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances.reshape(*patches.shape[:-3], len(KINDS))


def shapes_of(patches: Floats) -> Floats:
    """Leave only the shapes in a list of patches: how each pixel differs from its cell's ground."""
    some = patches[:, RIM + 2 : -RIM : 3, RIM + 2 : -RIM : 3].reshape(len(patches), -1, 3)
    red, green, blue = np.moveaxis(patches - np.median(some, axis=1)[:, None, None], -1, 0)
    distance = np.maximum(np.maximum(abs(red), abs(green)), abs(blue))
    contrast = distance[_MIDDLE].max(axis=(1, 2))[:, None, None] + _QUIET
    planes = [(red + green + blue) / 3, distance, (red - green) / 2, (blue - green) / 2]
    # The last plane is not magnified, so that faint gloss can be told from ink.
    shapes: Floats = np.stack([*(one / contrast for one in planes), distance / 100], axis=-1)
    return shapes.clip(-1.5, 1.5)


@cache
def _layers() -> list[tuple[Floats, Floats]]:
    with np.load(WEIGHTS) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def _convolved(values: Floats, weights: Floats, side: int, step: int) -> Floats:
    count, height, width, planes = values.shape
    padded = np.zeros((count, height + 2, width + 2, planes), np.float32)
    padded[:, 1:-1, 1:-1] = values
    windows = sliding_window_view(padded, (side, side, planes), (1, 2, 3))[:, ::step, ::step]
    products: Floats = windows.reshape(-1, len(weights)) @ weights
    return products.reshape(*windows.shape[:3], -1)


def _scores(patches: Floats) -> Floats:
    """Run four convolutions, each of which halves the patch, and then two dense layers."""
    (first, first_bias), *convolutions, (hidden, hidden_bias), (last, last_bias) = _layers()
    values = np.maximum(_convolved(shapes_of(patches), first, 4, 2) + first_bias, 0)
    for weights, bias in convolutions:
        values = _convolved(values, weights, 3, 1)
        values = np.maximum(values[:, ::2], values[:, 1::2])
        values = np.maximum(np.maximum(values[:, :, ::2], values[:, :, 1::2]) + bias, 0)
    scores: Floats = np.maximum(values.reshape(len(values), -1) @ hidden + hidden_bias, 0) @ last
    return scores + last_bias
