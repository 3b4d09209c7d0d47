"""What is written beside and over the cells: labels, odds and rings. In device pixels."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from gamerack_minesweeper.board.grid import Cell, cells_of, has, row_name
from gamerack_minesweeper.board.position import whole_percent
from gamerack_minesweeper.coach.overlays import Chances, Highlight
from gamerack_minesweeper.qt.colours import TARGET
from gamerack_minesweeper.qt.frame import Frame
from gamerack_minesweeper.qt.layout import GUTTER, Layout

_CENTRED = Qt.AlignmentFlag.AlignCenter


def paint_labels(painter: QPainter, layout: Layout, colour: QColor) -> None:
    """The row letters and column numbers, by which hints and screen readers name cells."""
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


def chance_text(chances: Chances, cell: Cell) -> str:
    """In per cent. Only a proof is 0 or 100."""
    odds = chances.odds
    if has(odds.safe | odds.bombs, cell):
        return "0" if has(odds.safe, cell) else "100"
    return str(whole_percent(odds.chances[cell]))


def paint_chances(painter: QPainter, frame: Frame, chances: Chances, area: QRect) -> None:
    layout = frame.layout
    painter.setFont(sized_font(painter, layout.side * 0.38))
    inset, radius = layout.side / 32, layout.side * 0.15
    rows, columns = layout.span(area)
    for cell in (layout.grid.cell(row, column) for row in rows for column in columns):
        if cell not in chances.odds.chances:
            continue
        text = chance_text(chances, cell)
        box = QRectF(layout.rect(cell)).adjusted(inset, inset, -inset, -inset)
        certain = {"0": "#14753f", "100": "#b3202f"}.get(text)
        shade = QColor.fromHslF(0.16 * (1 - int(text) / 100), 0.85, 0.9 - 0.002 * int(text))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(certain) if certain else shade)
        painter.drawRoundedRect(box, radius, radius)
        painter.setPen(QColor("white" if certain else "#1c2336"))
        painter.drawText(box, _CENTRED, text)
        if has(frame.state.flags, cell):  # a corner tab stands in for the covered flag
            corner = box.topLeft() + QPointF(inset, inset) * 2
            size = layout.side * 0.26
            painter.setBrush(QColor(TARGET))
            painter.drawPolygon([corner, corner + QPointF(size, 0), corner + QPointF(0, size)])


def paint_highlight(painter: QPainter, frame: Frame, highlight: Highlight) -> None:
    colours = frame.colours
    for cell in cells_of(highlight.evidence & ~highlight.target):
        paint_ring(
            painter, frame.layout, cell, colours.evidence, colours.ground, Qt.PenStyle.DotLine
        )
    for cell in cells_of(highlight.target):
        paint_ring(painter, frame.layout, cell, TARGET, "#1c2336")


def paint_ring(
    painter: QPainter,
    layout: Layout,
    cell: Cell,
    colour: str,
    edging: str,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
) -> None:
    """Edged, so that it shows on any tile; and within the cell, so that it repaints with it."""
    width = max(2 * layout.ratio, layout.side / 11)
    inset = width / 2 + layout.ratio
    box = QRectF(layout.rect(cell)).adjusted(inset, inset, -inset, -inset)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (QPen(QColor(edging), 2 * inset), QPen(QColor(colour), width, style)):
        painter.setPen(pen)
        painter.drawRoundedRect(box, layout.side * 0.13, layout.side * 0.13)


def sized_font(painter: QPainter, pixels: float, bold: bool = True, spaced: bool = False) -> QFont:
    font = painter.font()
    font.setPixelSize(max(1, round(pixels)))
    font.setBold(bold)
    font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 112 if spaced else 100)
    return font
