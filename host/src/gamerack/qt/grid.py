"""The widget of any game on a grid: it fits its window, turns its tiles, and takes input."""

from math import cos, pi
from time import monotonic
from typing import Any

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gamerack.api import Grid, Scene, Table, Tile, cell_name, printable
from gamerack.api._grid import DELETE, Outline, cursor_words, stretch_request, typed_request
from gamerack.api._tiles import Place, request_at, row_name, stepped, stretch
from gamerack.core.run.settings import WRAP_CURSOR
from gamerack.language import tr
from gamerack.qt.keys import COMMAND
from gamerack.qt.theme import colours
from gamerack.qt.tiles import Geometry, outline, paint_tile
from gamerack.qt.widgets import painting

Key = Qt.Key

_GAP = 0.05  # of a cell, on each side
_ON_A_COVER = "#ffb300"  # a ring in the accent's blue would be lost there
_TURN_SECONDS = 0.24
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
_NO_GRID = Outline(Grid(size=lambda _: (1, 1), tile=lambda *_: Tile(text="")), None)


class GridWidget(QWidget):
    def __init__(self, grid: Grid[Any], table: Table) -> None:
        super().__init__()
        self._grid, self._table = grid, table
        self._scene: Scene[Any] | None = None
        self._shape = _NO_GRID
        self.tiles: dict[Place, Tile] = {}
        self._labels: dict[Place, Tile] = {}
        self._turning: dict[Place, tuple[Tile, float]] = {}  # what it was, and when it began
        self.cursor_place: Place = (0, 0)
        self._followed: object = None  # where the game last put the cursor, and for which overlay
        self._uses_keys = False  # rather than the pointer, since either was last used
        self._anchor: Place | None = None  # where a button went down, or Shift and an arrow began
        self._pointed: Place | None = None
        self.setMouseTracking(True)
        self._frames = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._animate)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(160, 160)

    @property
    def _geometry(self) -> Geometry:
        return Geometry(self._shape, self.size())

    @property
    def _types_at_the_pointer(self) -> bool:
        """Whether keys go where the pointer is, as a click could not just choose a tile."""
        return any(tile.covered for tile in self.tiles.values())

    @property
    def _stretched(self) -> list[Place]:
        return stretch(self._anchor or self.cursor_place, self.cursor_place)

    def sizeHint(self) -> QSize:
        return self._geometry.best_size

    def show_scene(self, scene: Scene[Any]) -> None:
        before, self._scene, old = self._scene, scene, self.tiles
        self._shape = shape = Outline(self._grid, scene.state)
        marks = self._grid.marks(scene) if self._grid.marks else None
        self.tiles = {place: shape.tile(place, marks) for place in shape.places}
        self._labels = {place: shape.tile(place, marks) for place in shape.labels}
        if old.keys() != self.tiles.keys():
            self._anchor = self._pointed = None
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
        return self._geometry.box(place)

    def _follow(self, scene: Scene[Any]) -> None:
        """Put the cursor where the scene wants it, once."""
        place = self._grid.cursor(scene) if self._grid.cursor else None
        if place and (place, scene.overlay) != self._followed:
            self._anchor, self._uses_keys = None, self._uses_keys or self._types_at_the_pointer
            self._move_cursor(*place)
        self._followed = place, scene.overlay

    def _move_cursor(self, row: int, column: int, named: bool = True) -> None:
        size = self._shape.rows, self._shape.columns
        self.cursor_place = place = stepped((row, column), (0, 0), size, wraps=False)
        if named and self._scene:
            words = cursor_words(self._grid, self._scene.state, self._stretched, self.tiles[place])
            labels = " ".join(self._shape.labels_told(place))
            self.setAccessibleName(printable(f"{words}. {labels}" if labels else words))
        self.update()

    def _ask(self, other: bool) -> None:
        """Play the cell under the cursor, or all those that it is stretched over."""
        start, end, self._anchor = self._anchor, self.cursor_place, None
        request = request_at(self.tiles[end], end, other)
        if start and start != end and self._scene:
            request = stretch_request(self._grid, self._scene.state, start, end, other)
        if request:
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
        grid, geometry, look = self._grid, self._geometry, colours()
        at = self.cursor_place if self._uses_keys else self._pointed
        pressed = self._stretched if self._anchor else []
        with painting(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            geometry.paint_names(painter, at)
            for place, label in self._labels.items():
                is_chosen = at is not None and place in ((at[0], -1), (-1, at[1]))
                geometry.paint_label(painter, place, label, is_chosen)
            for place in self.tiles:
                self._paint_cell(painter, geometry.box(place), place, place in pressed)
            geometry.paint_borders(painter)
            related = grid.related(self._scene, *at) if grid.related and self._scene and at else ()
            covered = {place for place, tile in self.tiles.items() if tile.covered}
            rings = [
                (place, _ON_A_COVER if place in covered else look.accent)
                for place in (pressed if pressed[1:] else related)
            ]
            shows_where_keys_go = grid.key and self._table.playable and not covered
            if (self._uses_keys or shows_where_keys_go) and self.hasFocus():
                rings.append((self.cursor_place, look.text))
            for place, colour in rings:
                box = geometry.box(place).adjusted(1.5, 1.5, -1.5, -1.5)
                shape = outline(box, self._shape.hexagonal)
                painter.strokePath(shape, QPen(QColor(colour), max(geometry.side / 28, 2)))

    def _paint_cell(self, painter: QPainter, box: QRectF, place: Place, is_pressed: bool) -> None:
        tile = self.tiles[place]
        inset = box.width() * _GAP * (1.5 if is_pressed and tile.playable else 1)
        painter.save()
        if place in self._turning:
            was, began = self._turning[place]
            share = min((monotonic() - began) / _TURN_SECONDS, 1)
            tile = was if share < 0.5 else tile
            painter.translate(box.center())
            painter.scale(max(abs(cos(pi * share)), 0.02), 1)
            painter.translate(-box.center())
        box.adjust(inset, inset, -inset, -inset)
        is_lit = place == self._pointed and self._table.playable and not self._uses_keys
        paint_tile(painter, box, tile, self._shape.hexagonal, is_lit)
        if self._grid.paint:
            self._grid.paint(painter, box, tile)
        painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._uses_keys, self._anchor = False, None
        place = self._geometry.place_at(event.position())
        if place in self.tiles and self._table.playable:
            self._anchor = place
            self._move_cursor(*place, named=place != self.cursor_place)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = self._geometry.place_at(event.position())
        if place not in self.tiles and event.buttons() and self._anchor and self._grid.drag:
            place = self._geometry.nearest(event.position(), self._shape.places)  # it overshot
        if place == self._pointed:
            return
        self._pointed, self._uses_keys = place, False
        self._anchor = self._anchor if event.buttons() else None
        if place in self.tiles and self._anchor and self._grid.drag:
            self.cursor_place = stretch(self._anchor, place)[-1]
        elif place in self.tiles and self._grid.key and self._types_at_the_pointer:
            self.cursor_place = self._anchor or place
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed = None
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        place = self._geometry.place_at(event.position())
        if self._anchor and (place == self._anchor or self._stretched[1:]):
            is_left = event.button() == Qt.MouseButton.LeftButton
            self._ask(other=not is_left or bool(event.modifiers() & _OTHER))
        self._anchor = None
        self.update()

    def _typed_request(self, event: QKeyEvent) -> str:
        held = event.modifiers() & COMMAND
        is_a_shortcut = held and held != COMMAND  # Windows reports AltGr as both keys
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
            self._anchor = None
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
        if event.modifiers() & COMMAND or key not in (*_STEPS, *_PLAY_KEYS, *readings, Key.Key_F):
            event.ignore()
            return
        if key in readings:
            self._table.perform(*readings[key])
            return
        is_aimed = self._uses_keys or self._pointed in self.tiles
        is_blind = self._grid.key and self._types_at_the_pointer and not is_aimed
        self._uses_keys = True
        if key in _STEPS:
            down, right, edge = _STEPS[key]
            wraps = bool(self._scene and self._scene.preferences.get(WRAP_CURSOR.name) == "on")
            drags = self._grid.drag and event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._anchor = (self._anchor or self.cursor_place) if drags else None
            size = self._shape.rows, self._shape.columns
            place = stepped((row, column), (down, right), size, wraps and not drags)
            self._move_cursor(*(stretch(self._anchor, place)[-1] if self._anchor else place))
            if self.cursor_place == (row, column):
                self._table.announce(edge)
        elif key in _PLAY_KEYS and self._scene and self._scene.status.over:
            self._table.play_again()
        elif is_blind:  # with nothing pointed at and no cursor in sight, a key only shows it
            self.update()
            self._table.announce(
                tr("The cursor is on {cell}. Press again to play it.", cell=cell_name(row, column))
            )
        elif not event.isAutoRepeat():
            self._ask(other=key == Key.Key_F)
