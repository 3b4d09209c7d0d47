"""Straighten a photograph of a screen, so that its rows and columns are square to the picture.

The upright edges all point at one far place, and the level ones at another. Each place is the one
from which the edges are seen to pile up most sharply.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Doubles = NDArray[np.float64]

_SEARCHED_SIDE, _LONGEST_SIDE = 900, 2000  # pixels
_FEW, _MANY = 2500, 9000  # edge pixels, for the rough search and for the fine one
_MOST_SLOPE, _MOST_LEAN = 0.3, 0.24
_WORTHWHILE = 1.25  # how much sharper the edges must get


class Straightened(NamedTuple):
    image: Image.Image
    back: Doubles  # the matrix that takes its pixels to the photograph's

    def box_in_photograph(self, box: tuple[float, ...]) -> tuple[float, ...]:
        xs, ys = _mapped(self.back, box)
        return xs.min(), ys.min(), xs.max(), ys.max()

    def box_for(self, box: tuple[float, ...]) -> tuple[float, ...]:
        xs, ys = _mapped(np.linalg.inv(self.back).astype(np.float64), box)
        return xs.min(), ys.min(), xs.max(), ys.max()


def straightened(image: Image.Image, within: tuple[float, ...] | None) -> Straightened | None:
    """Give None for a picture that is straight already, or whose part `within` a box is."""
    left, top, right, bottom = map(int, within or (0, 0, *image.size))
    shrink = -(-max(right - left, bottom - top) // _SEARCHED_SIDE)
    grey = np.asarray(image.reduce(shrink, (left, top, right, bottom)).convert("L"), np.float32)
    if min(grey.shape) < 40:
        return None
    unit = max(grey.shape) / 2
    upright, level = _Edges(grey, unit), _Edges(grey.T, unit)
    if upright.is_straight() and level.is_straight():
        return None
    (slope, lean), (rise, swing) = upright.best(), level.best()
    gain = upright.gain(slope, lean) * level.gain(rise, swing)
    if gain < _WORTHWHILE:
        return None
    scale = unit * shrink
    back = np.array([[scale, 0, (left + right) / 2], [0, scale, (top + bottom) / 2], [0, 0, 1]])
    back = back @ np.array([[1, slope, 0], [rise, 1, 0], [-swing, -lean, 1]])
    xs, ys = np.clip(_mapped(np.linalg.inv(back), (left, top, right, bottom)), -1.5, 1.5)
    reduced = -(-max(right - left, bottom - top) // _LONGEST_SIDE)
    step = reduced / scale
    back = back @ np.array([[step, 0, xs.min()], [0, step, ys.min()], [0, 0, 1]])
    terms = np.diag([1 / reduced, 1 / reduced, 1]) @ back / back[2, 2]
    straight = image.reduce(reduced).transform(
        (round(np.ptp(xs) / step), round(np.ptp(ys) / step)),
        Image.Transform.PERSPECTIVE,
        terms.ravel()[:8].tolist(),
        Image.Resampling.BILINEAR,
    )
    return Straightened(straight, back)


def _mapped(matrix: Doubles, box: tuple[float, ...]) -> Doubles:
    """Give the xs and the ys to which a matrix takes the corners of a box."""
    left, top, right, bottom = box
    corners = matrix @ np.array([[left, right, left, right], [top, top, bottom, bottom], [1] * 4])
    places: Doubles = corners[:2] / corners[2]
    return places


class _Edges:
    """Some pixels on the edges that run roughly down, with the picture's middle as the origin."""

    def __init__(self, grey: NDArray[np.float32], unit: float) -> None:
        smooth = grey[:-2] + grey[1:-1] + grey[2:]
        change = smooth[:, 1:] - smooth[:, :-1]
        sharp = abs(change)
        down = abs(grey[2:, 1:-2] - grey[:-2, 1:-2] + grey[2:, 2:-1] - grey[:-2, 2:-1])
        inner = sharp[:, 1:-1]
        is_peak = (inner >= sharp[:, :-2]) & (inner > sharp[:, 2:]) & (inner > 18 + 2 * down)
        found = np.flatnonzero(is_peak)
        chosen = np.random.default_rng(0).choice(found, min(len(found), _MANY), replace=False)
        ys, xs = np.divmod(chosen, is_peak.shape[1])
        before, at, after = (sharp[ys, xs + step] for step in range(3))
        between = (after - before) / (2 * (2 * at - before - after))
        self._xs = (xs + 2 + between - grey.shape[1] / 2) / unit
        self._ys = (ys + 1.5 - grey.shape[0] / 2) / unit
        self._is_rising, self._unit = change[ys, xs + 1] > 0, unit

    def _sharpness(self, slope: float, lean: float, count: int = _MANY, blur: float = 1) -> float:
        """Say how much the edges pile up, if those on a line x = u + (slope + lean u) y are one."""
        xs, ys = self._xs[:count], self._ys[:count]
        places = ((xs - slope * ys) / (1 + lean * ys) + 2) * (2 * self._unit / blur)
        bins = places.astype(np.intp) + self._is_rising[:count] * int(8 * self._unit / blur)
        sums = np.bincount(bins, minlength=20).cumsum()
        piles = (sums[9:-7] - sums[7:-9]) - (sums[16:] - sums[:-16]) / 8
        return float(piles @ piles) + 1

    def gain(self, slope: float, lean: float) -> float:
        return self._sharpness(slope, lean) / self._sharpness(0, 0)

    def is_straight(self) -> bool:
        """Say whether any slight turn or lean blurs the edges much, as it does in a screenshot."""
        tries = [(step, 0.0) for step in np.linspace(-_MOST_SLOPE, _MOST_SLOPE, 60)]
        tries += [(0.0, step) for step in np.linspace(-_MOST_LEAN, _MOST_LEAN, 12)]
        return self._sharpness(0, 0, _FEW) > 1.3 * max(self._sharpness(*one, _FEW) for one in tries)

    def best(self) -> tuple[float, float]:
        """Search widely with blurred edges, and then ever more finely."""
        slopes, leans = (
            np.linspace(-_MOST_SLOPE, _MOST_SLOPE, 41),
            np.linspace(-_MOST_LEAN, _MOST_LEAN, 17),
        )
        count, blur, best = _FEW, 3.0, (0.0, 0.0)
        for reach in (0.015, 0.005, 0.0015, 0):
            tries = ((slope, lean) for slope in slopes for lean in leans)
            best = max(tries, key=lambda one: self._sharpness(one[0], one[1], count, blur))
            steps = np.linspace(-reach, reach, 7)
            slopes, leans, count, blur = (
                best[0] + steps,
                best[1] + 2 * steps,
                _MANY,
                max(blur / 2, 1),
            )
        return best
