"""Take our own analysis board out of a screenshot, or it would be read in place of the game's."""

from itertools import product

from PySide6.QtGui import QColor, QImage, QPainter

_STRIP, _BLOCK, _PROBES = 48, 16, 6  # the first two are in pixels
_BYTES = 3


def without(picture: QImage, ours: QImage, ground: QColor) -> QImage:
    """Paint over each part of a picture that is exactly as in `ours`, which may be half hidden."""
    picture, ours = (one.convertToFormat(QImage.Format.Format_RGB888) for one in (picture, ours))
    picture.setDevicePixelRatio(1)
    theirs, mine = _rows(picture), _rows(ours)
    if (corner := _corner(theirs, mine)) is None:
        return picture
    left, top = corner
    across = range(max(-left, 0), min(ours.width(), picture.width() - left), _BLOCK)
    down = range(max(-top, 0), min(ours.height(), picture.height() - top), _BLOCK)
    with QPainter(picture) as painter:
        for x, y in product(across, down):
            width, height = min(_BLOCK, across.stop - x), min(_BLOCK, down.stop - y)
            block = _cut(mine, x, y, width, height)
            is_flat = set(block) == {block[0][:_BYTES] * width}  # so it may be the game's by chance
            if not is_flat and block == _cut(theirs, left + x, top + y, width, height):
                painter.fillRect(left + x, top + y, width, height, ground)
    return picture


def _corner(theirs: list[bytes], mine: list[bytes]) -> tuple[int, int] | None:
    """Find where our pixels begin in theirs, by the strips of ours that have the most shades."""
    width = len(mine[0]) // _BYTES
    places = product(range(0, width - _STRIP, _STRIP), range(0, len(mine), _BLOCK))
    strips: dict[bytes, list[tuple[int, int]]] = {}
    for x, y in places:
        strips.setdefault(_cut(mine, x, y, _STRIP, 1)[0], []).append((x, y))
    corners = [
        (at // _BYTES - x, row - y)
        for strip in sorted(strips, key=lambda one: -len(set(one)))[:_PROBES]
        for x, y in strips[strip][:1]
        for row, line in enumerate(theirs)
        if (at := line.find(strip)) >= 0
    ]
    return max(corners, key=corners.count, default=None)


def _rows(image: QImage) -> list[bytes]:
    data, pitch = bytes(image.constBits()), image.bytesPerLine()
    return [data[at : at + image.width() * _BYTES] for at in range(0, len(data), pitch)]


def _cut(rows: list[bytes], x: int, y: int, width: int, height: int) -> list[bytes]:
    return [row[x * _BYTES : (x + width) * _BYTES] for row in rows[y : y + height]]
