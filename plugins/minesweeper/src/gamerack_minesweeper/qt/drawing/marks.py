"""Paint labels beside the cells, and rings and marks on them, in device pixels.

Each mark differs from the others in shape as well as in colour.
"""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPolygonF

from gamerack_minesweeper.board.grid import Cell, row_name
from gamerack_minesweeper.board.words import whole_percent
from gamerack_minesweeper.qt.drawing.colours import BOMB, GUESS, INK, SAFE, UNSURE
from gamerack_minesweeper.qt.drawing.layout import GUTTER, Layout

_ROUND = Qt.PenCapStyle.RoundCap
_CENTRED = Qt.AlignmentFlag.AlignCenter
_LARGEST_SIGN = 44  # in pixels; on a larger cell, the sign of doubt would shout


def paint_labels(painter: QPainter, layout: Layout, colour: QColor) -> None:
    """Paint the row letters and column numbers, by which hints and screen readers name cells."""
    gutter, side, visible = round(GUTTER * layout.ratio), layout.side, layout.visible
    painter.setFont(sized_font(painter, 11 * layout.ratio, bold=False))
    painter.setPen(colour)
    metrics = painter.fontMetrics()
    rows, columns = layout.span(visible)
    crowded = metrics.horizontalAdvance(str(layout.grid.width)) + 2 > side
    for column in columns:
        middle = layout.left + column * side + side // 2
        if visible.left() <= middle <= visible.right() and not (crowded and (column + 1) % 5):
            box = QRect(middle - gutter, visible.top() - gutter, 2 * gutter, gutter)
            painter.drawText(box, _CENTRED, str(column + 1))
    for row in rows:
        middle = layout.top + row * side + side // 2
        if visible.top() <= middle <= visible.bottom() and not (
            metrics.ascent() > side and row % 2
        ):
            box = QRect(visible.left() - gutter, middle - gutter, gutter, 2 * gutter)
            painter.drawText(box, _CENTRED, row_name(row))


def paint_ring(painter: QPainter, layout: Layout, cell: Cell, colour: str, edging: str) -> None:
    """Ring a cell. It is edged to show on any tile, and lies within the cell to repaint with it."""
    width = max(2 * layout.ratio, layout.side / 11)
    inset = width / 2 + layout.ratio
    box = QRectF(layout.rect(cell)).adjusted(inset, inset, -inset, -inset)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (QPen(QColor(edging), 2 * inset), QPen(QColor(colour), width)):
        painter.setPen(pen)
        painter.drawRoundedRect(box, layout.side * 0.13, layout.side * 0.13)


def sized_font(painter: QPainter, pixels: float, bold: bool = True, spaced: bool = False) -> QFont:
    font = painter.font()
    font.setPixelSize(max(1, round(pixels)))
    font.setBold(bold)
    font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 112 if spaced else 100)
    return font


def paint_safe(painter: QPainter, box: QRectF, scale: float = 1, supposed: bool = False) -> None:
    """Paint a disc with a tick."""
    unit, centre = box.width() * scale, box.center()
    ink = _begin(painter, SAFE, unit, supposed)
    painter.drawEllipse(centre, unit * 0.32, unit * 0.32)
    painter.setPen(QPen(ink, unit * 0.085, c=_ROUND, j=Qt.PenJoinStyle.RoundJoin))
    tick = ((-0.15, 0.01), (-0.04, 0.12), (0.15, -0.11))
    painter.drawPolyline([centre + QPointF(x, y) * unit for x, y in tick])


def paint_bomb(painter: QPainter, box: QRectF, scale: float = 1, supposed: bool = False) -> None:
    """Paint a diamond with a bomb."""
    unit, centre = box.width() * scale, box.center()
    ink = _begin(painter, BOMB, unit, supposed)
    corners = ((0, -1), (1, 0), (0, 1), (-1, 0))
    painter.drawPolygon(QPolygonF([centre + QPointF(x, y) * unit * 0.41 for x, y in corners]))
    painter.setPen(QPen(ink, unit * 0.06, c=_ROUND))
    painter.setBrush(ink)
    body = centre + QPointF(-0.01, 0.02) * unit
    painter.drawEllipse(body, unit * 0.1, unit * 0.1)
    painter.drawLine(body, body + QPointF(0.13, -0.13) * unit)


def paint_pencilled(painter: QPainter, box: QRectF, is_a_bomb: bool, ink: str) -> None:
    """Sketch a bomb or an empty ring, with a question mark, so as not to pass for a hint's mark."""
    unit, centre = box.width(), box.center() + QPointF(-0.06, 0.03) * box.width()
    painter.setPen(QPen(QColor(ink), max(unit * 0.055, 1.2), c=_ROUND))
    painter.setBrush(QColor(INK) if is_a_bomb else Qt.BrushStyle.NoBrush)
    if is_a_bomb:
        painter.drawLine(centre, centre + QPointF(-0.25, -0.25) * unit)
    painter.drawEllipse(centre, unit * 0.22, unit * 0.22)
    painter.setFont(sized_font(painter, unit * 0.4))
    painter.drawText(box.adjusted(unit * 0.58, 0, 0, -unit * 0.5), _CENTRED, "?")


def paint_cross(painter: QPainter, box: QRectF) -> None:
    """Cross out a flag."""
    unit, centre = box.width(), box.center()
    for colour, width in (("white", 0.14), (BOMB, 0.08)):
        painter.setPen(QPen(QColor(colour), unit * width, c=_ROUND))
        for reach in (QPointF(0.28, 0.28) * unit, QPointF(0.28, -0.28) * unit):
            painter.drawLine(centre - reach, centre + reach)


def paint_unsure(painter: QPainter, box: QRectF) -> None:
    """Paint a broken frame, with a question mark in its corner."""
    unit = min(box.width(), _LARGEST_SIGN)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    inset = max(unit * 0.05, 1)
    for pen in (
        QPen(QColor("white"), 2 * inset),
        QPen(QColor(UNSURE), 2 * inset, Qt.PenStyle.DotLine),
    ):
        painter.setPen(pen)
        painter.drawRect(box.adjusted(inset, inset, -inset, -inset))
    corner = QRectF(box.right() - unit * 0.42, box.top(), unit * 0.42, unit * 0.42)
    painter.fillRect(corner, QColor(UNSURE))
    painter.setPen(QColor("white"))
    painter.setFont(sized_font(painter, unit * 0.36))
    painter.drawText(corner, Qt.AlignmentFlag.AlignCenter, "?")


def paint_guess(painter: QPainter, box: QRectF, risk: float) -> None:
    """Paint a square with its chance of a bomb."""
    unit = box.width()
    _begin(painter, GUESS, unit, False)
    inner = box.adjusted(unit * 0.1, unit * 0.1, -unit * 0.1, -unit * 0.1)
    painter.drawRoundedRect(inner, unit * 0.08, unit * 0.08)
    painter.setPen(QColor(INK))
    has_sign = unit >= 40 or (unit >= 20 and risk < 0.095)  # one digit alone looks like a clue
    painter.setFont(sized_font(painter, unit * (0.29 if unit >= 40 else 0.42)))
    text = f"{whole_percent(risk)}{'%' * has_sign}"
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _begin(painter: QPainter, colour: str, unit: float, supposed: bool) -> QColor:
    """Set a shape's fill and edge, and return the colour for what is on it.

    What is only supposed is hollow, with a broken edge.
    """
    fill, edge = ("white", colour) if supposed else (colour, "white")
    pen = QPen(QColor(edge), max(unit * 0.055, 1.2), j=Qt.PenJoinStyle.RoundJoin)
    if supposed:
        pen.setDashPattern([1.2, 1.8])
    painter.setPen(pen)
    painter.setBrush(QColor(fill))
    return QColor(edge)
