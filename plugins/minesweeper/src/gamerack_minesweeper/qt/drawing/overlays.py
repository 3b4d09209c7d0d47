"""Paint what lies over the cells: a sketch, the odds, or where a game's time went.

In a sketch, each number's cells have their own colour and hatching.
"""

from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QRadialGradient

from gamerack_minesweeper.board.grid import UNITS, Cell, cells_of, has, mask_of
from gamerack_minesweeper.board.words import whole_percent
from gamerack_minesweeper.coach.overlays import Chances, Detour, Heat, Shade, Sketch
from gamerack_minesweeper.coach.pencil import Marks
from gamerack_minesweeper.coach.spoken import need_words
from gamerack_minesweeper.language import number, tr
from gamerack_minesweeper.qt.drawing.colours import BOMB, GUESS, INK, SAFE
from gamerack_minesweeper.qt.drawing.frame import Frame
from gamerack_minesweeper.qt.drawing.layout import Layout
from gamerack_minesweeper.qt.drawing.marks import (
    paint_bomb,
    paint_cross,
    paint_guess,
    paint_pencilled,
    paint_ring,
    paint_safe,
    paint_unsure,
    sized_font,
)
from gamerack_minesweeper.rules.display import Face

_HATCH_ANGLES = (45, -45, 0, 90)
_HATCH_LINES = 4  # across a cell
_VEIL = 0.5
_WRITTEN = 3
_RISKY = 0.4  # from this chance, a cell must not look calm


def paint_overlay(painter: QPainter, frame: Frame, area: QRect) -> None:
    if frame.pencil:
        _paint_pencil(painter, frame, frame.pencil)
    if isinstance(frame.overlay, Chances):
        _paint_chances(painter, frame, frame.overlay, area)
    elif isinstance(frame.overlay, Sketch):
        _paint_sketch(painter, frame, frame.overlay, area)
    elif isinstance(frame.overlay, Heat):
        _paint_heat(painter, frame, frame.overlay)
    elif isinstance(frame.overlay, Detour):
        _paint_detour(painter, frame, frame.overlay)
    for cell in cells_of(frame.shown.unsure):
        paint_unsure(painter, QRectF(frame.layout.rect(cell)))


def _paint_pencil(painter: QPainter, frame: Frame, marks: Marks) -> None:
    for cell in cells_of(marks.bombs | marks.safe):
        paint_pencilled(
            painter,
            QRectF(frame.layout.rect(cell)),
            has(marks.bombs, cell),
            frame.colours.on_hidden,
        )
    for cell in cells_of(marks.clashes):
        box = QRectF(frame.layout.rect(cell))
        painter.setFont(sized_font(painter, box.width() * 0.6))
        _paint_tag(painter, box.adjusted(1, 1, -1, -1), frame.shown.face(cell), BOMB, "white")


def _paint_sketch(painter: QPainter, frame: Frame, sketch: Sketch, area: QRect) -> None:
    layout, colours = frame.layout, frame.colours
    rows, columns = layout.span(area)
    fatal = set(cells_of(frame.shown.exploded))  # nothing may cover it

    def in_view(cells: Iterable[Cell]) -> list[Cell]:
        places = ((cell, *layout.grid.row_column(cell)) for cell in cells)
        shown = [cell for cell, row, column in places if row in rows and column in columns]
        return [cell for cell in shown if cell not in fatal]

    if frame.shown.unseen:
        _dim_the_rest(painter, frame, sketch)
    if sketch.around is not None:
        [colour] = (one.colour for one in sketch.shades if one.number == sketch.around)
        _paint_around(painter, frame, sketch.around, colours.shades[colour])
    marked = frame.shown.flags | frame.shown.faces.get(Face.TICKED, 0)  # the player's marks stay
    for cell in in_view(
        {cell for one in sketch.shades for cell in one.cells if not has(marked, cell)}
    ):
        _paint_hatching(painter, frame, cell, [one for one in sketch.shades if cell in one.cells])
    for shade in sketch.shades:
        _paint_number(painter, frame, shade)
    flagged = set(cells_of(frame.shown.flags))
    in_sight = frame.shown.faces.get(Face.BOMB, 0)  # these need no mark
    unseen_bombs = {cell for cell in sketch.bombs if not has(in_sight, cell)}
    for paint, cells, scale, supposed in (
        (paint_safe, sketch.known_safe - flagged, 0.7, False),
        (paint_bomb, sketch.known_bombs, 0.7, False),
        (paint_safe, sketch.supposed_safe, 1, True),
        (paint_bomb, sketch.supposed_bombs, 1, True),
        (paint_safe, sketch.safe - flagged, 1, False),
        (paint_bomb, unseen_bombs, 1, False),
    ):
        for cell in in_view(cells):
            paint(painter, QRectF(layout.rect(cell)), scale, supposed)
    for cell in in_view((sketch.safe | sketch.known_safe) & flagged):  # a tick would say "right"
        paint_cross(painter, QRectF(layout.rect(cell)))
    for cell, risk in sketch.risks:
        if cell not in fatal:
            paint_guess(painter, QRectF(layout.rect(cell)), risk)
    if sketch.played is not None and not fatal:
        paint_ring(painter, layout, sketch.played, colours.ink, colours.ground)
    if sketch.group:
        _paint_group(painter, layout, sketch)


def _paint_hatching(painter: QPainter, frame: Frame, cell: Cell, shades: list[Shade]) -> None:
    """Hatch a cell. The tile is plain, so that both hatchings show where two numbers share it."""
    side, colours = frame.layout.side, frame.colours
    inset = side / 32
    tile = QPainterPath()
    box = QRectF(frame.layout.rect(cell)).adjusted(inset, inset, -inset, -inset)
    tile.addRoundedRect(box, side * 0.15, side * 0.15)
    painter.save()
    painter.fillPath(tile, QColor(colours.ground))
    painter.setClipPath(tile, Qt.ClipOperation.IntersectClip)
    painter.translate(box.center())
    for shade in shades:
        colour = QColor(colours.shades[shade.colour % len(colours.shades)])
        wash = QColor(colour)
        wash.setAlphaF(0.2)
        painter.fillRect(QRectF(-side, -side, 2 * side, 2 * side), wash)
        angle, gap = _HATCH_ANGLES[shade.colour % len(_HATCH_ANGLES)], side / _HATCH_LINES
        painter.rotate(angle)
        painter.setPen(QPen(colour, max(side / 16, 1.3)))
        places = range(-_HATCH_LINES, _HATCH_LINES)
        painter.drawLines(
            [QLineF(-side, (at + 0.5) * gap, side, (at + 0.5) * gap) for at in places]
        )
        painter.rotate(-angle)
    painter.restore()


def paint_study(painter: QPainter, frame: Frame, cell: Cell) -> None:
    """Outline the cells around a number, and write below it what it still needs."""
    colours, box = frame.colours, QRectF(frame.layout.rect(cell))
    if words := need_words(frame.shown, cell):
        _paint_around(painter, frame, cell, colours.ink)
        painter.setFont(sized_font(painter, max(box.width() * 0.17, 12 * frame.layout.ratio)))
        tag = QRectF(painter.fontMetrics().boundingRect(f" {words} ")).adjusted(-8, -2, 8, 2)
        room = QRectF(frame.layout.visible)
        tag.moveCenter(QPointF(box.center().x(), box.bottom() - tag.height() / 3))
        tag.moveLeft(max(min(tag.left(), room.right() - tag.width()), room.left()))
        tag.moveBottom(min(tag.bottom(), room.bottom()))
        _paint_tag(painter, tag, words, colours.ink, colours.ground)


def _dim_the_rest(painter: QPainter, frame: Frame, sketch: Sketch) -> None:
    """Veil a lost board, but for the evidence and the cells around it."""
    layout, shown = frame.layout, frame.shown
    numbers = mask_of(one.number for one in sketch.shades if one.number is not None)
    evidence = shown.grid.grow(numbers | shown.exploded) | mask_of(sketch.cells)
    evidence |= shown.faces.get(Face.WRONG_FLAG, 0)
    veil, colour = QPainterPath(), QColor(frame.colours.ground)
    veil.addRect(QRectF(layout.visible))
    for cell in cells_of(evidence):  # by the odd-even rule, each makes a hole
        veil.addRect(QRectF(layout.rect(cell).intersected(layout.visible)))
    colour.setAlphaF(_VEIL)
    painter.fillPath(veil, colour)


def _paint_around(painter: QPainter, frame: Frame, cell: Cell, colour: str) -> None:
    layout = frame.layout
    side, width = layout.side, max(layout.side / 18, 2 * layout.ratio)
    box = QRectF(layout.rect(cell).adjusted(-side, -side, side, side).intersected(layout.visible))
    wash = QColor(colour)
    wash.setAlphaF(0.1)
    box.adjust(width, width, -width, -width)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(frame.colours.ground), 1.8 * width))
    painter.drawRoundedRect(box, side * 0.15, side * 0.15)
    painter.setBrush(wash)
    painter.setPen(QPen(QColor(colour), width))
    painter.drawRoundedRect(box, side * 0.15, side * 0.15)


def _paint_number(painter: QPainter, frame: Frame, shade: Shade) -> None:
    """Fill a number's cell with its colour. What it still needs goes in the corner."""
    if shade.number is None:
        return
    colours, box = frame.colours, QRectF(frame.layout.rect(shade.number))
    colour, side = colours.shades[shade.colour % len(colours.shades)], box.width()
    ink = colours.ground if QColor(colours.ground).lightnessF() < 0.5 else "white"
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), side * 0.15, side * 0.15)
    painter.setPen(QColor(ink))
    painter.setFont(sized_font(painter, side * 0.6))
    digit = box.translated(-side * 0.12, side * 0.08) if shade.need else box
    painter.drawText(digit, Qt.AlignmentFlag.AlignCenter, frame.shown.face(shade.number))
    if shade.need:
        corner = QRectF(
            box.right() - side * 0.41, box.top() + side * 0.03, side * 0.38, side * 0.38
        )
        painter.setFont(sized_font(painter, side * 0.31))
        _paint_tag(painter, corner, str(shade.need), ink, colour)


def _paint_tag(painter: QPainter, box: QRectF, text: str, fill: str, ink: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    painter.setPen(QColor(ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _paint_group(painter: QPainter, layout: Layout, sketch: Sketch) -> None:
    outline = QPainterPath()
    for cell in sketch.group:
        outline.addRect(QRectF(layout.rect(cell)))
    outline = outline.simplified()
    width = max(layout.side / 16, 2.5 * layout.ratio)
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)  # so an edge never cuts it
    for colour, thickness in ((INK, 2 * (width + layout.ratio)), (GUESS, 2 * width)):
        painter.strokePath(outline, QPen(QColor(colour), thickness, j=Qt.PenJoinStyle.RoundJoin))
    painter.restore()
    if sketch.group_holds:
        side = min(layout.side, 80 * layout.ratio)
        tag = QRectF(0, 0, side * 0.72, side * 0.56)
        first = min(sketch.group)
        # Astride two cells where it can be, so that it is not read as the count of one.
        stride = layout.grid.stride
        near = (first + step for step in (1, stride, stride - 1, stride + 1))
        beside = next((cell for cell in near if cell in sketch.group), first)
        tag.moveCenter(QRectF(layout.rect(first).united(layout.rect(beside))).center())
        painter.setPen(QPen(QColor(INK), layout.ratio))
        painter.setBrush(QColor(GUESS))
        painter.drawRoundedRect(tag, side * 0.28, side * 0.28)
        painter.setFont(sized_font(painter, side * 0.38))
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, sketch.group_holds)


def _paint_chances(painter: QPainter, frame: Frame, chances: Chances, area: QRect) -> None:
    layout, odds, shown = frame.layout, chances.odds, frame.shown
    rows, columns = layout.span(area)
    touched = shown.grid.grow(shown.revealed)
    for cell in (layout.grid.cell(row, column) for row in rows for column in columns):
        if (chance := odds.chances.get(cell)) is None:
            continue
        box, flagged = QRectF(layout.rect(cell)), has(shown.flags, cell)
        if has(odds.bombs, cell):
            if not flagged:
                paint_bomb(painter, box, 0.8)
            continue
        if has(odds.safe, cell):
            paint_safe(painter, box, 1.15)
        elif cell == chances.best:
            paint_guess(painter, box, chance)
        else:
            is_plain = chance < _RISKY and not (flagged or has(touched, cell))
            quiet = chances.played is None and is_plain
            _paint_chance(painter, box, chance, quiet, frame.colours.on_hidden if quiet else INK)
        if cell == chances.played:
            paint_ring(painter, layout, cell, frame.colours.ink, frame.colours.ground)
        elif cell == chances.best and chances.played is None:
            paint_ring(painter, layout, cell, GUESS, INK)
        if flagged:  # a corner tab stands in for the covered flag
            corner, size = box.topLeft() + QPointF(1, 1) * layout.side / 12, layout.side * 0.26
            painter.setPen(QColor(INK))
            painter.setBrush(QColor(GUESS))
            painter.drawPolygon([corner, corner + QPointF(size, 0), corner + QPointF(0, size)])


def _paint_chance(painter: QPainter, box: QRectF, chance: float, quiet: bool, ink: str) -> None:
    """Write a cell's chance on it.

    Cells that no number touches are all alike, so as a rule they keep their tile.
    """
    side = box.width()
    if not quiet:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor.fromHslF(0.98, 0.9 * min(2 * chance, 1), 0.95 - 0.2 * chance))
        inset = side / 32
        painter.drawRoundedRect(
            box.adjusted(inset, inset, -inset, -inset), side * 0.15, side * 0.15
        )
    sign = "%" if side >= 40 else ""  # where there is room, so that it is not taken for a number
    painter.setFont(sized_font(painter, side * (0.29 if sign else 0.38), bold=not quiet))
    painter.setPen(QColor(ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, f"{whole_percent(chance)}{sign}")


def _paint_heat(painter: QPainter, frame: Frame, heat: Heat) -> None:
    """Shade a board by where its time went, and write the longest waits on their cells."""
    layout, shares = frame.layout, heat.shares()
    veil = QColor(frame.colours.ground)
    veil.setAlphaF(0.6)
    painter.fillRect(layout.visible, veil)
    painter.setPen(Qt.PenStyle.NoPen)
    for cell, share in shares.items():
        centre, reach = QRectF(layout.rect(cell)).center(), layout.side * (0.8 + 1.2 * share)
        glow, colour = QRadialGradient(centre, reach), QColor("#ff6a00")
        for place, strength in ((0, 0.25 + 0.7 * share), (1, 0)):
            colour.setAlphaF(strength)
            glow.setColorAt(place, colour)
        painter.setBrush(glow)
        painter.drawEllipse(centre, reach, reach)
    painter.setFont(sized_font(painter, max(layout.side * 0.4, 11 * layout.ratio)))
    written: list[QRectF] = []
    for cell in sorted(shares, key=shares.__getitem__, reverse=True)[:_WRITTEN]:
        text = tr("{seconds} s", seconds=number(heat.ms[cell] / 1000, 1))
        room = QRectF(layout.visible)
        tag = QRectF(painter.fontMetrics().boundingRect(text)).adjusted(-6, -1, 6, 1)
        tag.moveCenter(QRectF(layout.rect(cell)).center())
        tag.moveLeft(max(min(tag.left(), room.right() - tag.width()), room.left()))
        if any(map(tag.intersects, written)):  # the longer time has the place
            continue
        written.append(tag)
        _paint_tag(painter, tag, text, BOMB, "white")


def _paint_detour(painter: QPainter, frame: Frame, detour: Detour) -> None:
    """Draw the path that was taken, and the short one dashed, with a dot at each click."""
    layout, veil = frame.layout, QColor(frame.colours.ground)
    veil.setAlphaF(0.6)
    painter.fillRect(layout.visible, veil)
    scale, width = layout.side / UNITS, max(layout.side / 8, 2)
    taken, short = (
        [QPointF(layout.left + x * scale, layout.top + y * scale) for x, y in way] for way in detour
    )
    painter.setPen(QPen(QColor("#ff6a00"), width, c=Qt.PenCapStyle.RoundCap))
    painter.drawPolyline(taken)
    painter.setPen(QPen(QColor(SAFE), width, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap))
    painter.drawPolyline(short)
    painter.setPen(QPen(QColor(SAFE), 3 * width, c=Qt.PenCapStyle.RoundCap))
    painter.drawPoints(short)
