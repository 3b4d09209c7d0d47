"""Where a grid's tiles lie in a widget, and how each is painted."""

from collections.abc import Sequence
from itertools import product
from math import ceil, cos, pi, sin, sqrt

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from gamerack.api import Tile, printable
from gamerack.api._grid import Outline
from gamerack.api._tiles import Place, row_name, width_of
from gamerack.qt.theme import colours, picture

_GUTTER = 22  # for the names of the rows and columns, in pixels
_LARGEST_SIDE, _ROOM = 120, QSize(760, 480)
_ROUNDING, _PICTURE, _NOTES = 0.13, 0.7, 0.88  # of the tile's side
_LABEL, _LETTER, _LINE = 0.36, 0.22, 0.46  # likewise: a label's type, its width, and its height
_HEX_RADIUS, _HEX_STEP = 1 / sqrt(3), sqrt(3) / 2
_COVER = "#4f72d0"
_ALIGN = Qt.AlignmentFlag


class Geometry:
    """Fits a grid to a size. Where a margin has labels, the names go on the other side."""

    def __init__(self, shape: Outline, size: QSize) -> None:
        self._shape, self._step = shape, _HEX_STEP if shape.hexagonal else 1
        self._tip = _HEX_RADIUS - 0.5 if shape.hexagonal else 0
        self._beside = shape.beside and shape.beside * _LETTER + 0.36
        self._above = shape.above and shape.above * _LINE + 0.14
        self._across = shape.columns + shape.hexagonal / 2
        self._down = (shape.rows - 1) * self._step + 1 + 2 * self._tip
        across, down = self._across + self._beside, self._down + self._above
        self.side = max(min((size.width() - _GUTTER) / across, (size.height() - _GUTTER) / down), 1)
        left = size.width() + self.side * (2 * self._beside - across)
        top = size.height() + self.side * (2 * self._above - down)
        self._left = (left + (-_GUTTER if shape.beside else _GUTTER)) / 2
        self._top = (top + (-_GUTTER if shape.above else _GUTTER)) / 2
        best = max(min(_LARGEST_SIDE, _ROOM.width() // across, _ROOM.height() // down), 12)
        self.best_size = QSize(round(across * best) + _GUTTER, round(down * best) + _GUTTER)

    def box(self, place: Place) -> QRectF:
        """Give the square that a cell is centred in, or the room for a label."""
        (row, column), side = place, self.side
        x = column + (row % 2 / 2 if self._shape.hexagonal and row >= 0 else 0)
        x, width = (-self._beside, self._beside) if column < 0 else (x, 1)
        y, height = (-self._above, self._above) if row < 0 else (row * self._step + self._tip, 1)
        return QRectF(self._left + x * side, self._top + y * side, width * side, height * side)

    def place_at(self, point: QPointF) -> Place | None:
        """Find the cell or the label at a point."""
        row = int((point.y() - self._top) / self.side // self._step)
        column = int((point.x() - self._left) // self.side)
        rows = range(max(row - 1, 0), min(row + 1, self._shape.rows))
        columns = range(max(column - 1, 0), min(column + 1, self._shape.columns))
        near = [at for at in product(rows, columns) if self.box(at).contains(point)]
        near = near or [at for at in self._shape.labels if self.box(at).contains(point)]
        return self.nearest(point, near)

    def nearest(self, point: QPointF, some: list[Place]) -> Place | None:
        return min(some, key=lambda at: QLineF(self.box(at).center(), point).length(), default=None)

    def paint_names(self, painter: QPainter, chosen: Place | None) -> None:
        """Name the rows and columns. Those of the chosen cell stand out."""
        shape, side, row, column = self._shape, self.side, *(chosen or (-1, -1))
        x = self._left + self._across * side if shape.beside else self._left - _GUTTER
        y = self._top + self._down * side if shape.above else self._top - _GUTTER
        names = [
            (QRectF(self.box((0, at)).left(), y, side, _GUTTER), str(at + 1), at == column)
            for at in range(shape.columns)
        ] + [
            (QRectF(x, self.box((at, 0)).top(), _GUTTER, side), row_name(at), at == row)
            for at in range(shape.rows)
        ]
        font = painter.font()
        for box, name, is_chosen in names:
            font.setBold(is_chosen)
            painter.setFont(font)
            painter.setPen(QColor(colours().accent if is_chosen else colours().muted))
            painter.drawText(box, _ALIGN.AlignCenter, name)

    def paint_label(self, painter: QPainter, place: Place, label: Tile, is_chosen: bool) -> None:
        box, look, side = self.box(place), colours(), self.side
        inset = side * 0.06
        if fill := label.fill or (look.tint if is_chosen else ""):
            painter.fillPath(outline(box.adjusted(inset, inset, -inset, -inset)), QColor(fill))
        _set_type(painter, side * _LABEL)
        painter.setPen(_ink(label, QColor(fill or look.card)))
        if place[1] < 0:
            box.setRight(box.right() - 3 * inset)
            painter.drawText(box, _ALIGN.AlignRight | _ALIGN.AlignVCenter, printable(label.text))
            return
        for at, word in enumerate(self._shape.stacked(label)):
            line = QRectF(box.left(), box.top() + inset + at * side * _LINE, side, side * _LINE)
            painter.drawText(line, _ALIGN.AlignCenter, printable(word))

    def paint_borders(self, painter: QPainter) -> None:
        beside, above = map(self.box, self._shape.to_the_right), map(self.box, self._shape.below)
        lines = [QLineF(box.topRight(), box.bottomRight()) for box in beside]
        lines += [QLineF(box.bottomLeft(), box.bottomRight()) for box in above]
        width, round_ = max(self.side / 18, 2), Qt.PenCapStyle.RoundCap
        painter.setPen(QPen(QColor(colours().muted), width, c=round_))
        painter.drawLines(lines)


def outline(box: QRectF, hexagonal: bool = False) -> QPainterPath:
    """Give a tile's shape. A hexagon is as wide as its box, and a little taller."""
    path, side = QPainterPath(), min(box.width(), box.height())
    if hexagonal:
        turns = (QPointF(sin(at * pi / 3), cos(at * pi / 3)) for at in range(7))
        path.addPolygon(QPolygonF([box.center() + one * side * _HEX_RADIUS for one in turns]))
    else:
        path.addRoundedRect(box, side * _ROUNDING, side * _ROUNDING)
    return path


def paint_tile(painter: QPainter, box: QRectF, tile: Tile, hexagonal: bool, lit: bool) -> None:
    """Paint a tile, raised if it can be played. One that is `lit` is under the pointer."""
    look, side = colours(), min(box.width(), box.height())
    fill = QColor(tile.fill or (_COVER if tile.covered else look.card))
    if tile.playable:
        edge = fill.darker(135) if tile.covered or tile.fill else QColor(look.line)
        face = box.adjusted(0, 0, 0, -max(side / 22, 1.5))
        shape = outline(box, hexagonal)
        painter.fillPath(shape, edge)
        top = shape.translated(0, face.height() - side) & shape if hexagonal else outline(face)
        painter.fillPath(top, fill.lighter(112) if lit and tile.covered else fill)
    elif tile.fill or tile.text.strip() or tile.picture:
        painter.fillPath(outline(box, hexagonal), QColor(tile.fill or look.well))
    painter.setPen(_ink(tile, fill))
    if tile.picture:
        area = QRectF(0, 0, size := max(round(side * _PICTURE), 1), size)
        area.moveCenter(box.center())
        image = picture(tile.picture, size, tile.colour or look.text)
        painter.drawPixmap(area, image, QRectF(image.rect()))
    elif not tile.covered:
        text = printable(tile.text)
        _set_type(painter, side * min(0.45, 1.3 / max(width_of(text), 1)))
        painter.drawText(box, _ALIGN.AlignCenter, text)
    if any(tile.notes):
        _paint_notes(painter, box, tile.notes)


def _paint_notes(painter: QPainter, box: QRectF, notes: Sequence[str]) -> None:
    """Lay notes out in a square, row by row, so that each keeps its place in the tile."""
    across = max(ceil(sqrt(len(notes))), 3)
    step = box.width() * _NOTES / across
    corner = QRectF(0, 0, step, step).translated(box.center())
    for at, note in enumerate(map(printable, notes)):
        row, column = divmod(at, across)
        _set_type(painter, step * min(0.9, 1.7 / max(width_of(note), 1)), bold=False)
        area = corner.translated((column - across / 2) * step, (row - across / 2) * step)
        painter.drawText(area, _ALIGN.AlignCenter | Qt.TextFlag.TextDontClip, note)


def _ink(tile: Tile, ground: QColor) -> QColor:
    return QColor(tile.colour or ("#1c2336" if ground.lightnessF() > 0.45 else "white"))


def _set_type(painter: QPainter, pixels: float, bold: bool = True) -> None:
    font = painter.font()
    font.setPixelSize(max(round(pixels), 1))
    font.setBold(bold)
    painter.setFont(font)
