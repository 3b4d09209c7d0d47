"""Contrast as WCAG 2 defines it."""

from PySide6.QtGui import QColor


def mix(colour, other, share):
    pairs = zip(QColor(colour).getRgbF(), QColor(other).getRgbF(), strict=True)
    return QColor.fromRgbF(*(a * (1 - share) + b * share for a, b in pairs))


def luminance(colour):
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
        for c in QColor(colour).getRgbF()
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)
