"""Paint part of a board. The painter's units are device pixels."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap

from gamerack.api import Outcome
from gamerack_minesweeper.coach.overlays import Chances, Sketch
from gamerack_minesweeper.qt.annotations import (
    paint_ring,
    sized_font,
)
from gamerack_minesweeper.qt.colours import FAINT
from gamerack_minesweeper.qt.frame import Frame
from gamerack_minesweeper.qt.odds import paint_chances
from gamerack_minesweeper.qt.pieces import PRESSED, START, Pieces
from gamerack_minesweeper.qt.sketching import paint_sketch
from gamerack_minesweeper.rules.state import Face, face_rows
from gamerack_minesweeper.rules.status import BANNERS


class Artist:
    def __init__(self, pieces: Pieces) -> None:
        self._pieces = pieces
        self._backdrops: dict[float, QPixmap] = {}
        self._backdrop_key: object = None

    def paint(self, painter: QPainter, frame: Frame, area: QRect) -> None:
        layout, ripple = frame.layout, frame.ripple
        inside = area.intersected(layout.visible)
        if inside.isEmpty():
            return
        won = frame.state.outcome is Outcome.WON
        dawn = 0 if not won else ripple.progress if ripple else 1
        self._pieces.set_look(layout.side, frame.colours, plates=won)
        painter.save()
        painter.setClipRect(inside)
        for strength, opacity in ((FAINT, dawn < 1), (1, dawn)):
            if opacity:
                painter.setOpacity(opacity)
                painter.drawPixmap(layout.visible.topLeft(), self._backdrop(frame, strength))
        painter.setOpacity(1)
        self._paint_cells(painter, frame, inside)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if isinstance(frame.overlay, Chances):
            paint_chances(painter, frame, frame.overlay, inside)
        elif isinstance(frame.overlay, Sketch):
            paint_sketch(painter, frame, frame.overlay, inside)
        banner = min(1, ripple.progress * 2) if ripple else 1
        if banner and frame.state.outcome in BANNERS and frame.overlay is None:
            painter.setOpacity(banner)
            self._paint_banner(painter, frame)
            painter.setOpacity(1)
        if frame.cursor is not None:
            paint_ring(painter, layout, frame.cursor, frame.colours.ink, frame.colours.ground)
        painter.restore()

    def _backdrop(self, frame: Frame, strength: float) -> QPixmap:
        size = frame.layout.visible.size()
        if self._backdrop_key != (size, frame.colours, frame.surround):
            self._backdrop_key = (size, frame.colours, frame.surround)
            self._backdrops.clear()
        if strength not in self._backdrops:
            pixmap = self._backdrops[strength] = QPixmap(size)
            pixmap.fill(QColor(frame.colours.ground))
            with QPainter(pixmap) as painter:
                painter.setOpacity(strength)
                painter.drawPixmap(0, 0, self._pieces.background(size))
                corners, radius = (
                    QPainterPath(),
                    min(frame.layout.side * 0.2, 12 * frame.layout.ratio),
                )
                corners.addRect(pixmap.rect().adjusted(-1, -1, 1, 1))
                corners.addRoundedRect(pixmap.rect(), radius, radius)
                painter.setOpacity(1)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.fillPath(corners, QColor(frame.surround))
        return self._backdrops[strength]

    def _paint_cells(self, painter: QPainter, frame: Frame, area: QRect) -> None:
        layout, ripple, tiles = frame.layout, frame.ripple, self._pieces.tiles
        rows, columns = layout.span(area)
        side, draw = layout.side, painter.drawPixmap
        lefts = [layout.left + column * side for column in columns]
        shown = _with_marks(frame)
        lifting: list[tuple[int, float]] = []
        if ripple:
            covered, lifting = ripple.covers(rows, columns)
            shown = {face: mask & ~covered for face, mask in shown.items()}
            shown[Face.HIDDEN] = shown.get(Face.HIDDEN, 0) | covered
        for row, text in zip(rows, face_rows(frame.state, shown, rows), strict=True):
            if not text.strip("0") and tiles["0"].isNull():
                continue
            top = layout.top + row * side
            for left, face in zip(lefts, text[columns.start :], strict=False):
                draw(left, top, tiles[face])
        for cell, cover in lifting:
            inset = round(side * (1 - cover) / 2)
            draw(layout.rect(cell).adjusted(inset, inset, -inset, -inset), tiles[Face.HIDDEN])

    def _paint_banner(self, painter: QPainter, frame: Frame) -> None:
        layout, state = frame.layout, frame.state
        height = min(max(layout.side * 0.62, 26 * layout.ratio), layout.visible.width() / 8.5)
        words = QPainterPath()
        words.addText(0, 0, sized_font(painter, height, spaced=True), BANNERS[state.outcome])
        words.translate(QRectF(layout.visible).center() - words.boundingRect().center())
        plate = words.boundingRect().adjusted(-height * 0.6, -height / 2, height * 0.6, height / 2)
        colour = QColor("#0f5c38" if state.outcome is Outcome.WON else "#8c1420")
        wash = QColor(colour)
        wash.setAlphaF(0.85)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(wash)
        painter.drawRoundedRect(plate, height / 2, height / 2)
        # Bombs and flags show through between the plate and the letters, to be made out.
        painter.save()
        painter.setClipRect(plate, Qt.ClipOperation.IntersectClip)
        painter.setOpacity(painter.opacity() * 0.8)
        rows, columns = layout.span(plate.toAlignedRect())
        for row, text in zip(rows, face_rows(state, frame.faces, rows), strict=True):
            for column in columns:
                if not text[column].isdigit():
                    place = layout.rect(layout.grid.cell(row, column)).topLeft()
                    painter.drawPixmap(place, self._pieces.tiles[text[column]])
        painter.restore()
        outline = QPen(colour, height / 5.5)
        outline.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.strokePath(words, outline)
        painter.fillPath(words, QColor("white"))


def _with_marks(frame: Frame) -> dict[str, int]:
    """The faces, with those that only the window has: pressed cells, and the starting one."""
    shown = frame.faces
    start = 0 if frame.state.start is None else 1 << frame.state.start
    if frame.pressed or start:
        start &= shown.get(Face.HIDDEN, 0) & ~frame.pressed
        shown = {face: mask & ~(frame.pressed | start) for face, mask in shown.items()}
        shown |= {PRESSED: frame.pressed, START: start}
    return shown
