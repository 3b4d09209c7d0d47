"""How far a rate that was counted can be trusted."""

from math import sqrt

_Z = 1.959964  # standard deviations either side that hold 95%


def wilson_interval(hits: int, tries: int) -> tuple[float, float]:
    """Give the range that holds a true rate, at 95%.

    Unlike the usual one, Wilson's stays honest with few tries, or no hits, or no misses.
    """
    centre = hits + _Z**2 / 2
    reach = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4)
    return (centre - reach) / (tries + _Z**2), (centre + reach) / (tries + _Z**2)
