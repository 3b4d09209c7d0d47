"""Paint part of a board, with its banner and a replay's pointer. The units are device pixels."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap

from gamerack.api import Outcome, Pointer
from gamerack_minesweeper.board.grid import UNITS, Mask, cells_of, has
from gamerack_minesweeper.qt.drawing.colours import BOMB, FAINT, GUESS, INK
from gamerack_minesweeper.qt.drawing.frame import Frame
from gamerack_minesweeper.qt.drawing.layout import Layout
from gamerack_minesweeper.qt.drawing.marks import paint_ring, sized_font
from gamerack_minesweeper.qt.drawing.pieces import DIM, PRESSED, START, UNSEEN, Pieces
from gamerack_minesweeper.rules.display import Display, Face
from gamerack_minesweeper.rules.status import BANNERS

_BANNER_HEIGHTS = (26, 42)  # in logical pixels; in between, it is lower than a cell
_WIDTH_IN_HEIGHTS = 4.6
_BANNER_PLACES = (0.5, 0.25, 0.75, 0, 1)  # down the board, the best first
_RIGHT = 2
_ARROW = ((0, 0), (0, 17), (4.2, 13), (7, 19.5), (9.8, 18.3), (7, 12), (12.5, 12))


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
        if frame.overlay is not None or frame.shown.unsure or frame.pencil:
            from gamerack_minesweeper.qt.drawing.overlays import (
                paint_overlay,  # not needed at first
            )

            paint_overlay(painter, frame, inside)
        banner = min(1, ripple.progress * 2) if ripple else 1
        if banner and frame.banner:
            painter.setOpacity(banner)
            paint_banner(painter, frame)
            painter.setOpacity(1)
        if frame.cursor is not None:
            paint_ring(painter, layout, frame.cursor, frame.colours.ink, frame.colours.ground)
        if frame.studied is not None:  # over the ring, which would cross its words
            from gamerack_minesweeper.qt.drawing.overlays import paint_study

            paint_study(painter, frame, frame.studied)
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


def banner_box(frame: Frame) -> QRectF:
    """Place the words that end a game, so that they do not hide the fatal cell."""
    layout, room = frame.layout, QRectF(frame.layout.visible)
    least, most = (height * layout.ratio for height in _BANNER_HEIGHTS)
    height = min(max(layout.side * 0.75, least), most, room.width() / _WIDTH_IN_HEIGHTS)
    left = room.center().x() - height * _WIDTH_IN_HEIGHTS / 2
    boxes = [
        QRectF(
            left, room.top() + (room.height() - height) * place, height * _WIDTH_IN_HEIGHTS, height
        )
        for place in _BANNER_PLACES
    ]
    fatal = [QRectF(layout.rect(cell)) for cell in cells_of(frame.shown.exploded)]
    return min(boxes, key=lambda box: sum(map(box.intersects, fatal)))


def paint_banner(painter: QPainter, frame: Frame) -> None:
    box, outcome, colours = banner_box(frame), frame.shown.outcome, frame.colours
    ink = QColor(colours.won if outcome is Outcome.WON else colours.lost)
    plate = QColor("white" if QColor(colours.ink).lightnessF() < 0.5 else colours.ground)
    plate.setAlphaF(0.88)  # what lies beneath can still be made out
    edge = 1.5 * frame.layout.ratio
    painter.setPen(QPen(ink, edge))
    painter.setBrush(plate)
    painter.drawRoundedRect(
        box.adjusted(edge, edge, -edge, -edge), box.height() / 4, box.height() / 4
    )
    pixels = box.height() * 0.46
    painter.setFont(sized_font(painter, pixels, spaced=True))
    if (share := box.width() * 0.9 / painter.fontMetrics().horizontalAdvance(BANNERS[outcome])) < 1:
        painter.setFont(sized_font(painter, pixels * share, spaced=True))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, BANNERS[outcome])


def held_down(shown: Display, pointer: Pointer) -> Mask:
    grid, row, column = shown.grid, pointer.y // UNITS, pointer.x // UNITS
    on_board = 0 <= row < grid.height and 0 <= column < grid.width
    if not (on_board and pointer.buttons & ~_RIGHT) or shown.outcome is not Outcome.PLAYING:
        return 0
    cell = grid.cell(row, column)
    chords = pointer.buttons > _RIGHT or has(shown.revealed, cell)
    return (grid.grow(1 << cell) if chords else 1 << cell) & ~(shown.revealed | shown.flags)


def paint_pointer(painter: QPainter, layout: Layout, trail: Sequence[Pointer]) -> None:
    def place(pointer: Pointer) -> QPointF:
        return (
            QPointF(layout.left, layout.top) + QPointF(pointer.x, pointer.y) * layout.side / UNITS
        )

    unit = layout.ratio
    for at, (one, next_) in enumerate(pairwise(trail), 1):
        painter.setOpacity(0.25 + 0.75 * at / len(trail))
        for colour, width in ((INK, 4), (GUESS, 2.4)):
            painter.setPen(QPen(QColor(colour), width * unit, c=Qt.PenCapStyle.FlatCap))
            painter.drawLine(place(one), place(next_))
        if next_.buttons and not one.buttons:
            painter.setPen(QPen(QColor(INK), unit))
            painter.setBrush(QColor(BOMB if next_.buttons == _RIGHT else "white"))
            painter.drawEllipse(place(next_), 4.5 * unit, 4.5 * unit)
    painter.setOpacity(1)
    painter.setPen(QPen(QColor(INK), 1.3 * unit))
    painter.setBrush(QColor("white"))
    painter.drawPolygon([place(trail[-1]) + QPointF(x, y) * unit for x, y in _ARROW])
