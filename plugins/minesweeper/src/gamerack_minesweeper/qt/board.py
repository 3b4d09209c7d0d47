"""The board widget: mouse, touch and keys in, and words for a screen reader out."""

from collections.abc import Callable
from functools import partial
from itertools import permutations
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QLineF, QPointF, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import (
    QAccessible,
    QAction,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QInputDevice,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QNativeGestureEvent,
    QTouchEvent,
)

from gamerack.api import Scene, Table
from gamerack_minesweeper.board.grid import UNITS, Cell, has
from gamerack_minesweeper.board.reading import Snag
from gamerack_minesweeper.coach import pencil, spoken
from gamerack_minesweeper.coach.overlays import Chances, Peek, Sketch
from gamerack_minesweeper.coach.spoken import chance_words, face_word
from gamerack_minesweeper.images import icon
from gamerack_minesweeper.language import tr, tr_in
from gamerack_minesweeper.modes.dispatch import mode_of
from gamerack_minesweeper.qt.canvas import ZOOM_STEP, Canvas, RivalPointer
from gamerack_minesweeper.qt.drawing.pieces import Pieces
from gamerack_minesweeper.qt.exchange import Exchange
from gamerack_minesweeper.qt.gestures import Brush, Gestures, Grip
from gamerack_minesweeper.rules.display import Display, Face
from gamerack_minesweeper.rules.preferences import CLICK_CHORDS, QUESTION_MARKS
from gamerack_minesweeper.rules.state import AnyState

if TYPE_CHECKING:
    from gamerack_minesweeper.qt.border import AnalysisBorder

Key = Qt.Key
LONG_TOUCH_MS = 400
_TOUCH_SLOP = 12
_STEPS: dict[int, tuple[int, int]] = {
    Key.Key_Up: (-1, 0),
    Key.Key_Down: (1, 0),
    Key.Key_Left: (0, -1),
    Key.Key_Right: (0, 1),
    Key.Key_PageUp: (-10, 0),
    Key.Key_PageDown: (10, 0),
    Key.Key_Home: (0, -255),
    Key.Key_End: (0, 255),
}
_SHORTCUT_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_EDIT_KEYS: dict[int, str] = {
    **{Key.Key_0 + digit: str(digit) for digit in range(9)},
    **dict.fromkeys((Key.Key_Delete, Key.Key_Backspace, Key.Key_Minus), "H"),
    Key.Key_M: "M",  # as in the console; B steps back through a proof
}
_READINGS: dict[int, Callable[[Display, Cell], str]] = {
    Key.Key_L: spoken.around,
    Key.Key_R: spoken.row_of,
    Key.Key_C: spoken.column_of,
    Key.Key_E: lambda shown, _: spoken.frontier_text(shown),
}
_EDGES = {
    (-1, 0): tr("Top edge."),
    (1, 0): tr("Bottom edge."),
    (0, -1): tr("Left edge."),
    (0, 1): tr("Right edge."),
}
_PLAY_KEYS = (Key.Key_Space, Key.Key_Return, Key.Key_Enter)
_PENCIL_KEYS: dict[int, str] = {Key.Key_X: pencil.BOMB, Key.Key_S: pencil.SAFE}
_PENCIL_ON = tr(
    "A click now tries a cell as safe, and a right click as a bomb. "
    "These marks are only your own notes."
)


def _give_way(mode: QAction, other_is_on: bool) -> None:
    """Switch a mode off without a word, if the other has just been switched on."""
    with QSignalBlocker(mode):
        mode.setChecked(mode.isChecked() and not other_is_on)


class BoardWidget(Canvas):
    def __init__(self, table: Table) -> None:
        pieces = Pieces(table.folder / "images")
        super().__init__(pieces, is_a_replay=not table.playable)
        self._table = table
        self._gestures = Gestures()
        self._exchange = Exchange(self, table, self._after_reading)
        self._cursor, self._is_over = 0, False
        self._rival_pointer = RivalPointer(self)
        self._by_keyboard = table.playable  # until the mouse moves
        self._pointer: QPointF | None = None
        self._put_by: tuple[object, Cell] = None, 0  # a game's state, and where its cursor was
        self._way_on, self._wraps = "", False
        self._flag_verb, self._click_verb = "flag", "play"
        self._border: AnalysisBorder | None = None  # once an analysis board has been opened
        self._brush: Brush | None = None
        self._touch: QPointF | None = None
        self._fingers: QLineF | None = None  # between the two of a pinch
        self._grabbed: QPointF | None = None  # where the middle button is dragging the board from
        self._long_touch = QTimer(self, singleShot=True, interval=LONG_TOUCH_MS)
        self._long_touch.timeout.connect(partial(self._touch_ended, flags=True))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self.viewport().setMouseTracking(True)
        self.setAcceptDrops(table.playable)
        self._flag_mode = QAction(tr("Flag mode"), self, checkable=True, shortcut=QKeySequence("M"))
        self._flag_mode.setData(icon("flag"))
        self._flag_mode.toggled.connect(
            lambda on: table.say(tr("Clicks now flag.") if on else tr("Clicks now reveal."))
        )
        self._flag_mode.setIconText(tr_in("tool", "Flag"))
        self._pencil_mode = QAction(tr("Pencil"), self, checkable=True, shortcut=QKeySequence("D"))
        self._pencil_mode.setData(icon("pencil"))
        self._pencil_mode.toggled.connect(
            lambda on: table.say(_PENCIL_ON if on else tr("Clicks now reveal."))
        )
        for mode, other in permutations((self._flag_mode, self._pencil_mode)):
            mode.toggled.connect(partial(_give_way, other))
        self._for_analysis: list[QAction] = []
        if table.playable:
            self._add_exchanges(self._exchange)
        self._add(tr("Zoom in"), partial(self.zoom, ZOOM_STEP), "Ctrl++", "Ctrl+=")
        self._add(tr("Zoom out"), partial(self.zoom, 1 / ZOOM_STEP), "Ctrl+-")
        self._add(tr("Undo the zoom"), partial(self.zoom, None), "Ctrl+0")
        if pieces.notices:
            table.say("\n".join(pieces.notices[:4]))

    def _add_exchanges(self, exchange: Exchange) -> None:
        self.addActions([self._flag_mode, self._pencil_mode])
        opener = self._add(tr("Open\N{HORIZONTAL ELLIPSIS}"), exchange.open, "Ctrl+O")
        opener.setPriority(QAction.Priority.NormalPriority)
        opener.setObjectName("open")
        self._add(tr("Paste"), exchange.paste, "Ctrl+V").setObjectName("paste")
        self._add(tr("Save\N{HORIZONTAL ELLIPSIS}"), exchange.save, "Ctrl+S")
        self._add(tr("Copy ID"), exchange.copy_id, "Ctrl+C")
        self._for_analysis = [
            self._add(
                tr("Copy the answer as a picture"),
                partial(exchange.copy_answer, self),
                "Ctrl+Shift+C",
            ),
            self._add(
                tr("Mark the board in the picture\N{HORIZONTAL ELLIPSIS}"), self._mark_corners
            ),
        ]
        self._for_analysis[1].setObjectName("corners")
        self._add(tr("Read the next board"), self._read_next_board).setObjectName("next-board")
        for action, sign, name in zip(
            self._for_analysis, ("copy", "corners"), (tr("Copy"), tr("Corners")), strict=True
        ):
            action.setData(icon(sign))
            action.setIconText(name)

    def _add(self, text: str, run: Callable[[], None], *keys: str) -> QAction:
        """Add an action that only its keys lead to, until it is given an icon or a priority."""
        action = QAction(text, self, priority=QAction.Priority.LowPriority)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(lambda: run())
        self.addAction(action)
        return action

    def sizeHint(self) -> QSize:
        board = super().sizeHint()
        return self._border.size_with(board) if self._border else board

    def _mark_corners(self) -> None:
        if self._border and (image := self._exchange.pixels()):
            self._border.mark(image, lambda box: self._exchange.read_again(f"corners={box}"))

    def _read_next_board(self) -> None:
        if seen := self.mode.edited:
            self._exchange.read_again(f"pick={seen.next_pick}")

    def _after_reading(self) -> None:
        self._show_border()
        if self.mode.edited and self.mode.edited.snag is Snag.NO_BOARD:
            self._mark_corners()

    def _show_border(self) -> None:
        seen = self.mode.edited
        if seen and not self._border:
            from gamerack_minesweeper.qt.border import AnalysisBorder

            self._border = AnalysisBorder(self, self._table)
            self._border.hovered.connect(self._point_in_the_picture)
            self._border.clicked.connect(self._click_in_the_picture)
        if self._border:
            self._border.show(seen, self.frame.overlay)
        for action, is_of_use in zip(
            self._for_analysis, (seen, seen and self._exchange.picture is not None), strict=False
        ):
            action.setVisible(bool(is_of_use))
        for mode in (self._flag_mode, self._pencil_mode):
            mode.setVisible(not seen)

    def show_scene(self, scene: Scene[AnyState]) -> None:
        mode, before = mode_of(scene.state), self.frame.shown
        overlay = scene.overlay or mode.marks()
        shown = mode.display(overlay)
        self._flag_verb = "cycle" if scene.preferences[QUESTION_MARKS.name] == "on" else "flag"
        self._click_verb = "play" if scene.preferences[CLICK_CHORDS.name] == "on" else "reveal"
        self._wraps = scene.preferences.get("Wrap Cursor") == "on"
        is_mid_proof = isinstance(scene.overlay, Sketch) and scene.overlay.is_before
        self._way_on = mode.way_on() if self._table.playable and not is_mid_proof else ""
        is_unbegun = shown.start is not None and not shown.revealed
        is_another_start = is_unbegun and shown.numbers != before.numbers
        if self.mode.names_cells and not mode.names_cells and self._put_by[0] is scene.state:
            self._cursor = self._put_by[1]  # the game is back, after a lesson or an analysis
        elif shown.grid is not before.grid or is_another_start:
            self._put_by = self._put_by if self.mode.names_cells else (self.state, self._cursor)
            self._cursor = shown.grid.centre if shown.start is None else shown.start
        if mode.edited and mode.edited.photo != (self.mode.edited and self.mode.edited.photo):
            self._by_keyboard &= not mode.edited.photo  # a ring would be taken for the answer
        if mode.drill and mode.drill != self.mode.drill:
            self._by_keyboard, self._pointer = False, None  # a ring would be taken for a clue
            if mode.drill.aim is not (self.mode.drill and self.mode.drill.aim):
                _give_way(self._flag_mode, True)  # it was for the last task, and is forgotten
        opened = shown.exploded or shown.revealed ^ before.revealed
        origin = self._cursor if scene.narration or not opened else opened.bit_length() - 1
        self.draw(scene, shown, overlay, origin)
        self._show_border()
        if isinstance(scene.overlay, Sketch) and not self.mode.edited:
            self._look_at(scene.overlay)
        elif is_unbegun:
            self.scroll_to(self._cursor)
        self._move_cursor(self._cursor)
        if self._table.playable:
            self._rival_pointer.follow(scene)
        self._is_over = scene.status.over
        if self._is_over:
            self.show_cursor(None)  # it would be taken for a part of the verdict
        # A cell under the cursor is heard already, as the board's name changes with it.
        if scene.narration and opened != 1 << self._cursor:
            self._table.announce(scene.narration)

    def _look_at(self, sketch: Sketch) -> None:
        if sketch.target is not None:
            self._cursor, self._by_keyboard = sketch.target, True
        if cells := sketch.cells:
            self.scroll_to(max(cells))
            self.scroll_to(min(cells))
        if (
            subject := sketch.target if sketch.played is None else sketch.played
        ) is not None and not sketch.shades:
            self.scroll_to(subject)

    def _stepped(self, at: int, by: int, length: int) -> int:
        wraps = self._wraps and abs(by) == 1
        return (at + by) % length if wraps else min(max(at + by, 0), length - 1)

    def _ask(self, verb: str, cell: Cell) -> None:
        self._move_cursor(cell)
        if not self.frame.shown.revealed:  # there is nothing to try out, so the click begins a game
            self._pencil_mode.setChecked(False)
        if self._pencil_mode.isChecked() and not (self._is_revealed(cell) or verb in pencil.VERBS):
            verb = pencil.BOMB if verb == self._flag_verb else pencil.SAFE
        if self._way_on and self._playing:  # in a worked example, a click goes on too
            self._table.perform(self._way_on)
        elif self._playing or isinstance(self.frame.overlay, Peek):  # a click also ends a peek
            self._table.play(f"{verb} {self.frame.shown.grid.name(cell)}")

    @property
    def _playing(self) -> bool:
        return self._table.playable and not self._is_over

    def _move_cursor(self, cell: Cell) -> None:
        frame = self.frame
        self._cursor = cell
        self.show_cursor(cell if self._by_keyboard else None)
        words = [frame.shown.grid.name(cell), face_word(frame.shown.face(cell))]
        if isinstance(frame.overlay, Chances) and cell in frame.overlay.odds.chances:
            words.append(chance_words(frame.overlay, cell))
        words += pencil.words_for(frame.pencil, cell)
        if self.shows_needs and (need := spoken.need_words(frame.shown, cell)):
            words.append(need)
        if has(frame.shown.unsure, cell):
            words.append(tr_in("a cell that may be misread", "unsure"))
        if self._by_keyboard:
            self.study(cell)
        self.setAccessibleName(", ".join(words))

    def study(self, cell: Cell | None) -> None:
        super().study(cell)
        if self._border:
            self._border.point_at(cell)

    # Mouse and touch

    def _is_revealed(self, cell: Cell) -> bool:
        return has(self.frame.shown.revealed, cell)

    def _preview(self, point: QPointF) -> None:
        """Press down the cells that letting go would reveal."""
        shown, grip = self.frame.shown, self._gestures.grip
        cell = self.frame.layout.cell_at(point)
        cells = 0
        if cell is not None and grip is not Grip.NONE and self._playing:
            chords = grip is Grip.CHORD or (self._click_verb == "play" and self._is_revealed(cell))
            cells = shown.grid.grow(1 << cell) if chords else 1 << cell
            cells ^= cells & shown.revealed | cells & shown.flags
        self.press(cells)

    def _let_go(self, point: QPointF, grip: Grip) -> None:
        self.press(0)
        cell = self.frame.layout.cell_at(point)
        if cell is not None and grip is not Grip.NONE:
            self._ask("chord" if grip is Grip.CHORD else self._click_verb, cell)

    def _abandon_gesture(self) -> None:
        self._long_touch.stop()
        self._gestures.release()
        self.press(0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())
        self._trace(event)
        self.hide_banner()
        cell = self.frame.layout.cell_at(event.position())
        if self._is_over and event.button() is Qt.MouseButton.MiddleButton and not self.can_scroll:
            self._table.play_again()
            return
        if event.buttons() is Qt.MouseButton.MiddleButton and self.can_scroll:
            self._grabbed = event.position()
        if cell is None:
            return
        hidden = not self._is_revealed(cell)
        control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if self.mode.edited and self._playing:
            face, is_right = (
                self.frame.shown.face(cell),
                event.button() is Qt.MouseButton.RightButton,
            )
            flag = Face.HIDDEN if face == Face.FLAG else Face.FLAG
            self._brush = Brush(self.state.grid, cell, flag if is_right else face)
        left_flags = hidden and (control or shift or self._flag_mode.isChecked())
        left_chords = (shift or control) and not hidden
        if self._gestures.press(event.button(), event.buttons(), left_flags, left_chords) and (
            hidden or self.frame.overlay is not None or self.mode.edited
        ):
            self._ask(self._flag_verb, cell)
        self._preview(event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is not None:
            way = event.position() - self._grabbed
            if self._gestures.grip is Grip.NONE or way.manhattanLength() > _TOUCH_SLOP:
                self._abandon_gesture()  # it is a drag, and no chord
                self.drag_by(way)
                self._grabbed = event.position()
        if event.position() != self._pointer:  # a desktop repeats it when windows come and go
            self._point_at(event.position())
            self._trace(event)
        if self._brush and (cell := self.frame.layout.cell_at(event.position())) is not None:
            for request in self._brush.stroke_to(cell):
                self._table.play(request)
            if self._brush.has_moved:
                self._abandon_gesture()
        if self._gestures.grip is not Grip.NONE:
            self._preview(event.position())

    def _point_at(self, point: QPointF) -> None:
        self._pointer, self._by_keyboard = point, False
        self.show_cursor(None)
        is_studied = self.shows_needs or self.mode.edited
        self.study(self.frame.layout.cell_at(point) if is_studied else None)

    def _point_in_the_picture(self, cell: Cell | None) -> None:
        """Take pointing at a cell of the player's picture for pointing at it on the board."""
        if cell is None:
            self._pointer = None
            self.study(None)
        else:
            self.scroll_to(cell)
            layout = self.frame.layout
            self._point_at(QPointF(layout.logical(layout.rect(cell)).center()))
        self.show_cursor(cell)

    def _click_in_the_picture(self) -> None:
        self.setFocus()
        if (cell := self._pointed) is not None:
            self._ask("play", cell)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._brush = self._grabbed = None
        self._trace(event, released=True)
        self._let_go(event.position(), self._gestures.release())

    def _trace(self, event: QMouseEvent, released: bool = False) -> None:
        layout, point = self.frame.layout, event.position() * self.frame.layout.ratio
        x, y = point.x() - layout.left, point.y() - layout.top
        # A button that is still down after a chord does nothing more.
        idle = released or (
            event.type() == QEvent.Type.MouseMove and self._gestures.grip is Grip.NONE
        )
        buttons = 0 if idle else event.buttons().value & 7
        self._table.trace(int(x * UNITS // layout.side), int(y * UNITS // layout.side), buttons)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._pointer = None
            self.study(None)
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() is Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom(1 + event.value(), event.position())  # a pinch on a trackpad
            return True
        if not isinstance(event, QTouchEvent):
            return super().viewportEvent(event)
        event.accept()  # or Qt would make mouse clicks of it as well
        if event.deviceType() is not QInputDevice.DeviceType.TouchScreen:
            return True  # a trackpad reports its fingers too, but clicks as a mouse does
        if event.type() == QEvent.Type.TouchCancel or len(event.points()) != 1:
            self._abandon_gesture()
            self._pinch(event)
            return True
        point = event.points()[0]
        if event.type() == QEvent.Type.TouchBegin:
            self._by_keyboard, self._pointer, self._touch = False, None, point.position()
            self.hide_banner()
            self._gestures.grip = Grip.CLICK
            self._preview(self._touch)
            self._long_touch.start()
        elif event.type() == QEvent.Type.TouchEnd:
            self._touch_ended(flags=self._flag_mode.isChecked())
        elif self._touch and (point.position() - self._touch).manhattanLength() > _TOUCH_SLOP:
            self._abandon_gesture()
            self.drag_by(point.position() - point.lastPosition())
        return True

    def _pinch(self, event: QTouchEvent) -> None:
        before, points = self._fingers, [one.position() for one in event.points()]
        self._fingers = now = (
            QLineF(*points) if len(points) == 2 and not event.isEndEvent() else None
        )
        if before and now and before.length() and now.length():
            self.zoom(now.length() / before.length(), now.center())
            self.drag_by(now.center() - before.center())

    def _touch_ended(self, flags: bool) -> None:
        grip = self._gestures.grip
        self._abandon_gesture()
        cell = None if self._touch is None else self.frame.layout.cell_at(self._touch)
        if cell is not None and grip is Grip.CLICK:
            flags = flags and not self._is_revealed(cell)
            self._ask(self._flag_verb if flags else self._click_verb, cell)

    # Keys and dropping

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, grid = event.key(), self.frame.shown.grid
        if self.mode.edited and key in _EDIT_KEYS and self._table.playable:
            self._type_in(_EDIT_KEYS[key])
            return
        if key in _READINGS and not event.modifiers() & _SHORTCUT_MODIFIERS:
            self._table.announce(_READINGS[key](self.frame.shown, self._cursor))
            return
        if key in (Key.Key_Delete, Key.Key_Backspace) and self.frame.pencil:
            self._table.play(pencil.ERASE)
            return
        verbs: dict[int, str] = {Key.Key_F: self._flag_verb, **dict.fromkeys(_PLAY_KEYS, "play")}
        verbs |= {} if self.mode.edited else _PENCIL_KEYS
        if event.modifiers() & _SHORTCUT_MODIFIERS or key not in (*_STEPS, *verbs):
            event.ignore()
            return
        self.hide_banner()
        if key in _PLAY_KEYS and self._way_on and not event.isAutoRepeat():
            self._table.perform(self._way_on)
            return
        if key in _PLAY_KEYS and self._is_over:
            self._table.play_again()
            return
        pointed = self._pointed
        is_known = self.frame.cursor is not None or QAccessible.isActive()  # it has been spoken
        if key not in _STEPS and (pointed is not None or is_known):
            if not event.isAutoRepeat():
                cell = self._cursor if pointed is None else pointed
                self._ask(verbs[key], cell)
            if pointed is not None:
                return
        else:  # with nothing pointed at and no cursor in sight, a key only shows the cursor
            down, right = _STEPS.get(key, (0, 0))
            row, column = grid.row_column(self._cursor if pointed is None else pointed)
            self._by_keyboard = True
            to_row = self._stepped(row, down, grid.height)
            self._move_cursor(grid.cell(to_row, self._stepped(column, right, grid.width)))
            if key in _STEPS and self._cursor == grid.cell(row, column):
                self._table.announce(_EDGES[(down > 0) - (down < 0), (right > 0) - (right < 0)])
            elif key not in _STEPS:
                name = grid.name(self._cursor)
                self._table.announce(
                    tr("The cursor is on {cell}. Press again to play it.", cell=name)
                )
        self.scroll_to(self._cursor)

    @property
    def _pointed(self) -> Cell | None:
        if self._by_keyboard or self._pointer is None:
            return None
        return self.frame.layout.cell_at(self._pointer)

    def _type_in(self, mark: str) -> None:
        """Type a mark into a cell. The cursor moves on, so a row can be typed straight through."""
        grid, pointed = self.frame.shown.grid, self._pointed
        cell = self._cursor if pointed is None else pointed
        is_unseen = pointed is None and not self._by_keyboard
        if is_unseen and self.mode.edited and self.mode.edited.photo:
            return  # the pointer has just missed its cell, and the cursor may be anywhere
        self._by_keyboard = pointed is None
        if pointed is None:
            self._cursor = next((at for at in (cell + 1, cell + 2) if has(grid.full, at)), cell)
        self._table.play(f"put {grid.name(cell)} {mark}")

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._by_keyboard = True
        self._move_cursor(self._cursor)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._abandon_gesture()
        self.show_cursor(None)

    def dragEnterEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(self._exchange.accepts(event.mimeData()))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self.dragEnterEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        event.accept()
        self._exchange.take(event.mimeData())
