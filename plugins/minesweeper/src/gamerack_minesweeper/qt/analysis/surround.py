"""What stands around an analysis board: a switch on each side, and the picture that was read."""

from functools import partial

from PySide6.QtCore import QEvent, QMargins, QObject, QRect, QSize

from gamerack.api import Table
from gamerack_minesweeper.board.crop import Side, sides_text
from gamerack_minesweeper.board.grid import Cell
from gamerack_minesweeper.board.seen import Seen
from gamerack_minesweeper.qt.analysis.photo import Photo
from gamerack_minesweeper.qt.analysis.switch import THICKNESS, SideSwitch
from gamerack_minesweeper.qt.canvas import Canvas


class Surroundings(QObject):
    def __init__(self, canvas: Canvas, table: Table) -> None:
        super().__init__(canvas)
        self._canvas, self._table = canvas, table
        self._seen: Seen | None = None
        self._photo = Photo(canvas)
        self._switches = {side: SideSwitch(side, canvas) for side in Side}
        for side, switch in self._switches.items():
            switch.setEnabled(table.playable)
            switch.clicked.connect(partial(self._switch, side))
        canvas.installEventFilter(self)
        canvas.laid_out.connect(self._place)

    def show(self, seen: Seen | None) -> None:
        """Surround this position; with None, leave the board by itself."""
        self._seen = seen
        self._photo.show_photo(seen.photo if seen else b"")
        for side, switch in self._switches.items():
            switch.setVisible(seen is not None)
            switch.show_open(seen is not None and side in seen.open)
        self._make_room()

    def point_at(self, cell: Cell | None) -> None:
        self._photo.point_at(self._canvas.state.grid, cell)

    def size_with(self, board: QSize) -> QSize:
        """Give the size that suits a board of this size and all that is around it."""
        if self._seen is None:
            return board
        whole = board + QSize(2 * THICKNESS, 2 * THICKNESS)
        if not self._seen.photo:
            return whole
        return QSize(2 * whole.width(), whole.height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._make_room()
        return False

    def _switch(self, side: Side) -> None:
        if self._seen:
            self._table.play(f"open {sides_text(self._seen.open ^ {side})}")

    def _make_room(self) -> None:
        margins, seen = QMargins(*[THICKNESS * (self._seen is not None)] * 4), self._seen
        if seen and seen.photo:
            width, height, grid = self._canvas.width(), self._canvas.height(), seen.grid
            across, down = width / grid.width, height / grid.height
            is_beside = min(across / 2, down) >= min(across, down / 2)
            half = QRect(0, 0, width // 2, height) if is_beside else QRect(0, 0, width, height // 2)
            margins += (
                QMargins(half.width(), 0, 0, 0) if is_beside else QMargins(0, half.height(), 0, 0)
            )
            self._photo.setGeometry(half)
        if margins != self._canvas.viewportMargins():
            self._canvas.setViewportMargins(margins)
        self._place()

    def _place(self) -> None:
        canvas, layout = self._canvas, self._canvas.frame.layout
        board = layout.logical(layout.visible).translated(canvas.viewport().pos())
        left, top, width, height = board.x(), board.y(), board.width(), board.height()
        places = {
            Side.LEFT: QRect(left - canvas.gutter - THICKNESS, top, THICKNESS, height),
            Side.TOP: QRect(left, top - canvas.gutter - THICKNESS, width, THICKNESS),
            Side.RIGHT: QRect(left + width, top, THICKNESS, height),
            Side.BOTTOM: QRect(left, top + height, width, THICKNESS),
        }
        for side, switch in self._switches.items():
            switch.setGeometry(places[side])
        self._photo.match(board)
