"""Paint one tile in the theme's colours."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gamerack.api import Tile, printable
from gamerack.qt.theme import colours, picture

_ROUNDING = 0.13
_PICTURE = 0.7  # of the tile's side
_COVER = "#4f72d0"


def paint_tile(painter: QPainter, box: QRectF, tile: Tile) -> None:
    look, side = colours(), min(box.width(), box.height())
    fill = QColor(tile.fill or (_COVER if tile.covered else look.card))
    edge = fill.darker(135) if tile.covered or tile.fill else QColor(look.line)
    painter.setPen(Qt.PenStyle.NoPen)
    for colour, area in ((edge, box), (fill, box.adjusted(0, 0, 0, -max(side / 22, 1.5)))):
        painter.setBrush(colour)
        painter.drawRoundedRect(area, side * _ROUNDING, side * _ROUNDING)
    if tile.picture:
        area = QRectF(0, 0, size := max(round(side * _PICTURE), 1), size)
        area.moveCenter(box.center())
        image = picture(tile.picture, size, tile.colour or look.text)
        painter.drawPixmap(area, image, QRectF(image.rect()))
    elif not tile.covered:
        text, font = printable(tile.text), painter.font()
        font.setPixelSize(max(round(side * min(0.45, 1.3 / max(len(text), 1))), 1))
        font.setBold(True)
        painter.setFont(font)
        readable = "#1c2336" if fill.lightnessF() > 0.45 else "white"
        painter.setPen(QColor(tile.colour or readable))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def paint_cursor(painter: QPainter, box: QRectF) -> None:
    side = min(box.width(), box.height())
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(colours().text), max(side / 28, 2)))
    painter.drawRoundedRect(box, side * _ROUNDING, side * _ROUNDING)
