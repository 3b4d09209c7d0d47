"""The widget of any game on a grid: it fits its window, turns its tiles, and takes input."""

from collections.abc import Sequence
from itertools import product
from math import ceil, cos, pi, sqrt
from time import monotonic
from typing import Any

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gamerack.api import Grid, Scene, Table, Tile, cell_name, printable
from gamerack.api._grid import (
    DELETE,
    Borders,
    cursor_words,
    request_at,
    row_name,
    stepped,
    typed_request,
)
from gamerack.core.pages.text import width_of
from gamerack.core.run.settings import WRAP_CURSOR
from gamerack.language import tr
from gamerack.qt.theme import colours, picture
from gamerack.qt.widgets import painting

Place = tuple[int, int]
Key = Qt.Key

_GUTTER = 22
_GAP = 0.05  # of a cell, on each side
_TURN_SECONDS = 0.24
_LARGEST_SIDE, _ROOM = 120, QSize(760, 480)
_FAR = 10_000
_TOP, _BOTTOM = tr("Top edge."), tr("Bottom edge.")
_LEFT, _RIGHT = tr("Left edge."), tr("Right edge.")
_STEPS: dict[int, tuple[int, int, str]] = {
    Key.Key_Up: (-1, 0, _TOP),
    Key.Key_Down: (1, 0, _BOTTOM),
    Key.Key_Left: (0, -1, _LEFT),
    Key.Key_Right: (0, 1, _RIGHT),
    Key.Key_PageUp: (-_FAR, 0, _TOP),
    Key.Key_PageDown: (_FAR, 0, _BOTTOM),
    Key.Key_Home: (0, -_FAR, _LEFT),
    Key.Key_End: (0, _FAR, _RIGHT),
}
_DELETE_KEYS = (Key.Key_Delete, Key.Key_Backspace)
_PLAY_KEYS = (Key.Key_Space, Key.Key_Return, Key.Key_Enter)
_OTHER = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_SHORTCUT = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_ROUNDING = 0.13
_PICTURE = 0.7  # of the tile's side
_NOTES = 0.88  # likewise
_COVER = "#4f72d0"


class GridWidget(QWidget):
    def __init__(self, grid: Grid[Any], table: Table) -> None:
        super().__init__()
        self._grid, self._table = grid, table
        self._scene: Scene[Any] | None = None
        self._rows = self._columns = 1
        self._borders: Borders | None = None
        self.tiles: dict[Place, Tile] = {}
        self._turning: dict[Place, tuple[Tile, float]] = {}  # what it was, and when it began
        self.cursor_place: Place = (0, 0)
        self._followed: object = None  # where the game last put the cursor, and for which overlay
        self._shows_cursor = bool(grid.key and table.playable)  # it shows where typing will go
        self._pressed: Place | None = None
        self._pointed: Place | None = None
        self.setMouseTracking(grid.related is not None)
        self._frames = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._animate)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(160, 160)

    def sizeHint(self) -> QSize:
        side = min(_LARGEST_SIDE, _ROOM.width() // self._columns, _ROOM.height() // self._rows)
        return QSize(self._columns, self._rows) * max(side, 12) + QSize(_GUTTER, _GUTTER)

    def show_scene(self, scene: Scene[Any]) -> None:
        before, self._scene, old = self._scene, scene, self.tiles
        self._rows, self._columns = self._grid.size(scene.state)
        self._borders = Borders(self._grid, scene.state)
        marks = self._grid.marks(scene) if self._grid.marks else None
        self.tiles = {
            place: (marks and marks(*place)) or self._grid.tile(scene.state, *place)
            for place in product(range(self._rows), range(self._columns))
        }
        self._follow(scene)
        if before and scene.state is not before.state:
            self._start_turning(old if scene.animate else {})
        self._move_cursor(*self.cursor_place, named=False)
        if scene.narration and self.tiles[self.cursor_place] != old.get(self.cursor_place):
            # A change of name is spoken, so the sentence is the name until the cursor moves on.
            self.setAccessibleName(printable(scene.narration))
        elif scene.narration or self.tiles != old:
            self._move_cursor(*self.cursor_place)
            self._table.announce(scene.narration)

    def box(self, place: Place) -> QRectF:
        side = min((self.width() - _GUTTER) / self._columns, (self.height() - _GUTTER) / self._rows)
        left = (self.width() + _GUTTER - side * self._columns) / 2
        top = (self.height() + _GUTTER - side * self._rows) / 2
        return QRectF(left + place[1] * side, top + place[0] * side, side, side)

    def _follow(self, scene: Scene[Any]) -> None:
        """Put the cursor where the scene wants it, once."""
        place = self._grid.cursor(scene) if self._grid.cursor else None
        if place and (place, scene.overlay) != self._followed:
            self._move_cursor(*place)
        self._followed = place, scene.overlay

    def _place_at(self, point: QPointF) -> Place | None:
        first = self.box((0, 0))
        inside = (point - first.topLeft()) / max(first.width(), 1)
        place = int(inside.y() // 1), int(inside.x() // 1)
        return place if place in self.tiles else None

    def _move_cursor(self, row: int, column: int, named: bool = True) -> None:
        place = min(max(row, 0), self._rows - 1), min(max(column, 0), self._columns - 1)
        self.cursor_place = place
        if named and self._scene:
            words = cursor_words(self._grid, self._scene.state, *place, self.tiles[place])
            self.setAccessibleName(printable(words))
        self.update()

    def _ask(self, place: Place, other: bool) -> None:
        self._move_cursor(*place, named=place != self.cursor_place)
        tile = self.tiles[place]
        if request := tile.other_request if other else request_at(tile, *place):
            self._table.play(request)

    def _start_turning(self, old: dict[Place, Tile]) -> None:
        if old.keys() != self.tiles.keys():
            self._turning.clear()
            return
        for place, tile in self.tiles.items():
            if tile.covered != old[place].covered:
                self._turning[place] = old[place], monotonic()
                self._frames.start()

    def _animate(self) -> None:
        began_after = monotonic() - _TURN_SECONDS
        self._turning = {at: one for at, one in self._turning.items() if one[1] > began_after}
        if not self._turning:
            self._frames.stop()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self._paint_names(painter)
            for place, tile in self.tiles.items():
                self._paint_cell(painter, place, tile)
            if self._borders:
                self._paint_borders(painter, self._borders)
            at = self.cursor_place if self._shows_cursor else self._pointed
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(colours().accent), 2, Qt.PenStyle.DashLine))
            for place in (
                self._grid.related(self._scene, *at)
                if self._grid.related and self._scene and at
                else ()
            ):
                painter.drawRoundedRect(self.box(place).adjusted(2, 2, -2, -2), 6, 6)
            if self._shows_cursor and self.hasFocus():
                box = self.box(self.cursor_place).adjusted(1.5, 1.5, -1.5, -1.5)
                painter.setPen(QPen(QColor(colours().text), max(box.width() / 28, 2)))
                painter.drawRoundedRect(box, box.width() * _ROUNDING, box.width() * _ROUNDING)

    def _paint_names(self, painter: QPainter) -> None:
        painter.setPen(QColor(colours().muted))
        for column in range(self._columns):
            above = self.box((0, column)).translated(0, -_GUTTER)
            above.setHeight(_GUTTER)
            painter.drawText(above, Qt.AlignmentFlag.AlignCenter, str(column + 1))
        for row in range(self._rows):
            beside = self.box((row, 0)).translated(-_GUTTER, 0)
            beside.setWidth(_GUTTER)
            painter.drawText(beside, Qt.AlignmentFlag.AlignCenter, row_name(row))

    def _paint_borders(self, painter: QPainter, borders: Borders) -> None:
        beside, above = map(self.box, borders.to_the_right), map(self.box, borders.below)
        lines = [QLineF(box.topRight(), box.bottomRight()) for box in beside]
        lines += [QLineF(box.bottomLeft(), box.bottomRight()) for box in above]
        width, round_ = max(self.box((0, 0)).width() / 18, 2), Qt.PenCapStyle.RoundCap
        painter.setPen(QPen(QColor(colours().muted), width, c=round_))
        painter.drawLines(lines)

    def _paint_cell(self, painter: QPainter, place: Place, tile: Tile) -> None:
        box = self.box(place)
        inset = box.width() * _GAP * (1.5 if place == self._pressed else 1)
        painter.save()
        if place in self._turning:
            was, began = self._turning[place]
            share = min((monotonic() - began) / _TURN_SECONDS, 1)
            tile = was if share < 0.5 else tile
            painter.translate(box.center())
            painter.scale(max(abs(cos(pi * share)), 0.02), 1)
            painter.translate(-box.center())
        box.adjust(inset, inset, -inset, -inset)
        paint_tile(painter, box, tile)
        if self._grid.paint:
            self._grid.paint(painter, box, tile)
        painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._shows_cursor = bool(self._grid.key and self._table.playable)
        self._pressed = self._place_at(event.position()) if self._table.playable else None
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (place := self._place_at(event.position())) != self._pointed:
            self._pointed = place
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and pressed == self._place_at(event.position()):
            is_plain = (
                event.button() == Qt.MouseButton.LeftButton and not event.modifiers() & _OTHER
            )
            self._ask(pressed, other=not is_plain)
        self.update()

    def _typed_request(self, event: QKeyEvent) -> str:
        held = event.modifiers() & _SHORTCUT
        is_a_shortcut = held and held != _SHORTCUT  # Windows reports AltGr as both keys
        if is_a_shortcut or not (self._scene and self._table.playable):
            return ""
        key = DELETE if event.key() in _DELETE_KEYS else event.text()
        return typed_request(self._grid, self._scene, self.cursor_place, key)

    def event(self, event: QEvent) -> bool:
        """Claim the keys that the game takes, before the window's shortcuts do."""
        is_offered = event.type() == QEvent.Type.ShortcutOverride
        if is_offered and isinstance(event, QKeyEvent) and self._typed_request(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if request := self._typed_request(event):
            if not event.isAutoRepeat():
                self._table.play(request)
            return
        key, (row, column) = event.key(), self.cursor_place
        readings: dict[int, tuple[str, str]] = {
            Key.Key_L: ("look", cell_name(row, column)),
            Key.Key_R: ("row", row_name(row)),
            Key.Key_C: ("column", str(column + 1)),
        }
        if self._grid.region:
            readings[Key.Key_G] = "region", cell_name(row, column)
        if event.modifiers() & _SHORTCUT or key not in (*_STEPS, *_PLAY_KEYS, *readings, Key.Key_F):
            event.ignore()
            return
        if key in readings:
            self._table.perform(*readings[key])
            return
        self._shows_cursor = True
        if key in _STEPS:
            down, right, edge = _STEPS[key]
            wraps = bool(self._scene and self._scene.preferences.get(WRAP_CURSOR.name) == "on")
            size = self._rows, self._columns
            self._move_cursor(*stepped((row, column), (down, right), size, wraps))
            if self.cursor_place == (row, column):
                self._table.announce(edge)
        elif not event.isAutoRepeat():
            self._ask(self.cursor_place, other=key == Key.Key_F)


def paint_tile(painter: QPainter, box: QRectF, tile: Tile) -> None:
    look, side = colours(), min(box.width(), box.height())
    fill = QColor(tile.fill or (_COVER if tile.covered else look.card))
    edge = fill.darker(135) if tile.covered or tile.fill else QColor(look.line)
    ink = QColor(tile.colour or ("#1c2336" if fill.lightnessF() > 0.45 else "white"))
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
        font.setPixelSize(max(round(side * min(0.45, 1.3 / max(width_of(text), 1))), 1))
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(ink)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    if any(tile.notes):
        painter.setPen(ink)
        _paint_notes(painter, box, tile.notes)


def _paint_notes(painter: QPainter, box: QRectF, notes: Sequence[str]) -> None:
    """Lay notes out in a square, row by row, so that each keeps its place in the tile."""
    across = max(ceil(sqrt(len(notes))), 3)
    step, font = box.width() * _NOTES / across, painter.font()
    font.setBold(False)
    corner = QRectF(0, 0, step, step).translated(box.center())
    for at, note in enumerate(map(printable, notes)):
        row, column = divmod(at, across)
        font.setPixelSize(max(round(step * min(0.9, 1.7 / max(width_of(note), 1))), 1))
        painter.setFont(font)
        area = corner.translated((column - across / 2) * step, (row - across / 2) * step)
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, note)
