"""Paint part of a board. The painter's units are device pixels."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap

from gamerack.api import Outcome
from gamerack_minesweeper.board.grid import Mask, cells_of, has
from gamerack_minesweeper.coach.overlays import Chances, Heat, Sketch
from gamerack_minesweeper.qt.drawing.annotations import paint_ring
from gamerack_minesweeper.qt.drawing.banner import paint_banner
from gamerack_minesweeper.qt.drawing.colours import FAINT
from gamerack_minesweeper.qt.drawing.frame import Frame
from gamerack_minesweeper.qt.drawing.pieces import DIM, PRESSED, START, UNSEEN, Pieces
from gamerack_minesweeper.qt.drawing.pointer import paint_pointer
from gamerack_minesweeper.rules.display import Face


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
        won = frame.shown.outcome is Outcome.WON
        dawn = 0 if not won else ripple.progress if ripple else 1
        self._pieces.set_look(layout.side, frame.colours, plates=won)
        painter.save()
        painter.setClipRect(inside)
        for strength, opacity in ((FAINT, dawn < 1), (frame.colours.dawn, dawn)):
            if opacity and not frame.colours.classic:
                painter.setOpacity(opacity)
                painter.drawPixmap(layout.visible.topLeft(), self._backdrop(frame, strength))
        painter.setOpacity(1)
        self._paint_cells(painter, frame, inside)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if frame.overlay is not None or frame.studied is not None or frame.shown.unsure:
            _paint_overlay(painter, frame, inside)
        banner = min(1, ripple.progress * 2) if ripple else 1
        if banner and frame.banner:
            painter.setOpacity(banner)
            paint_banner(painter, frame)
            painter.setOpacity(1)
        if frame.cursor is not None:
            paint_ring(painter, layout, frame.cursor, frame.colours.ink, frame.colours.ground)
        if frame.trail:
            paint_pointer(painter, layout, frame.trail)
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
                corners = QPainterPath()
                radius = min(frame.layout.side * 0.2, 12 * frame.layout.ratio)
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
        variant, varied = _variant(frame)
        for row, text in zip(rows, frame.shown._replace(faces=shown).rows(rows), strict=True):
            if not text.strip("0") and tiles["0"].isNull():
                continue
            top = layout.top + row * side
            faces: Sequence[str] = text[columns.start : columns.stop]
            if bits := varied >> layout.grid.cell(row, columns.start) & (1 << len(columns)) - 1:
                faces = [
                    variant + face if has(bits, at) and face.isdigit() else face
                    for at, face in enumerate(faces)
                ]
            for left, face in zip(lefts, faces, strict=False):
                draw(left, top, tiles[face])
        for cell, cover in lifting:
            inset = round(side * (1 - cover) / 2)
            draw(layout.rect(cell).adjusted(inset, inset, -inset, -inset), tiles[Face.HIDDEN])


def _paint_overlay(painter: QPainter, frame: Frame, area: QRect) -> None:
    from gamerack_minesweeper.qt.drawing import heat, marks, odds, sketching  # not needed at first

    if isinstance(frame.overlay, Chances):
        odds.paint_chances(painter, frame, frame.overlay, area)
    elif isinstance(frame.overlay, Sketch):
        sketching.paint_sketch(painter, frame, frame.overlay, area)
    elif isinstance(frame.overlay, Heat):
        heat.paint_heat(painter, frame, frame.overlay)
    if frame.studied is not None:
        sketching.paint_study(painter, frame, frame.studied)
    for cell in cells_of(frame.shown.unsure):
        marks.paint_unsure(painter, QRectF(frame.layout.rect(cell)))


def _variant(frame: Frame) -> tuple[str, Mask]:
    """Give the numbers that are not drawn plainly, and how they are."""
    return (UNSEEN, frame.shown.unseen) if frame.shown.unseen else (DIM, frame.dimmed)


def _with_marks(frame: Frame) -> dict[str, int]:
    """Add the faces that only the window has: pressed cells, and the starting one.

    After a loss, the flags that were right stay, so that the position can still be read.
    """
    faces = frame.shown.faces
    if frame.shown.unseen:
        right = frame.shown.flags & faces[Face.BOMB]
        return faces | {Face.BOMB: faces[Face.BOMB] ^ right, Face.FLAG: right}
    start = 0 if frame.shown.start is None else 1 << frame.shown.start
    if frame.pressed or start:
        start &= faces.get(Face.HIDDEN, 0) & ~frame.pressed
        faces = {face: mask & ~(frame.pressed | start) for face, mask in faces.items()}
        faces |= {PRESSED: frame.pressed, START: start}
    return faces
