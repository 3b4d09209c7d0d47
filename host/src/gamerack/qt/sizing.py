"""Give a window a size that suits its board and the screen, or the one that it was left at."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from gamerack.storage.json_files import WindowSizes

_SHARE_OF_SCREEN = 0.94
_TITLE_BAR = QSize(0, 20)


def room_on_screen(window: QWidget) -> QSize:
    return window.screen().availableGeometry().size() * _SHARE_OF_SCREEN - _TITLE_BAR


def fit_to_screen(window: QWidget, wanted: QSize) -> None:
    window.resize(wanted.boundedTo(room_on_screen(window)))


def suitable_size(window: QWidget, board: QSize, frame: QSize) -> QSize:
    """Add a frame to a board, at its own size if that fits, or else shrunk in proportion."""
    room = room_on_screen(window) - frame
    scale = min(1, room.width() / max(board.width(), 1), room.height() / max(board.height(), 1))
    if scale < 0.3:  # it will scroll, so its proportions do not matter
        return board.boundedTo(room) + frame
    return board * scale + frame


class Sizer:
    def __init__(self, window: QWidget, sizes: WindowSizes, frame: QSize) -> None:
        self._window, self._sizes, self._frame = window, sizes, frame
        self._board = ""
        self._given = QSize()

    def follow(self, board: QSize) -> None:
        """Resize, if the board's natural size is not the one that the window was sized for."""
        key = f"{board.width()}x{board.height()}"
        if key == self._board:
            return
        self.remember()
        self._board = key
        if not self._is_normal():
            return
        kept = self._sizes.get(key)
        size = QSize(*kept) if kept else suitable_size(self._window, board, self._frame)
        screen = self._window.screen().availableGeometry()
        size = size.expandedTo(self._window.minimumSizeHint())
        self._window.resize(size.boundedTo(screen.size()))
        self._given, outline = self._window.size(), self._window.frameGeometry()
        if self._window.isVisible() and not screen.contains(outline):
            outline.moveCenter(screen.center())
            self._window.move(outline.topLeft())

    def remember(self) -> None:
        size = self._window.size()
        if self._board and self._is_normal() and size != self._given:
            self._sizes.put(self._board, size.width(), size.height())

    def _is_normal(self) -> bool:
        return not (self._window.isMaximized() or self._window.isFullScreen())
