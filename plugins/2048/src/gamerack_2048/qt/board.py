"""The board widget: keys and swipes in, sliding tiles and words for a screen reader out."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer, QVariantAnimation
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from gamerack.api import Scene, Table
from gamerack_2048.console import board_sentences, narrate
from gamerack_2048.qt.painting import paint
from gamerack_2048.rules import State

_KEYS: dict[int, str] = {
    Qt.Key.Key_Up: "up",
    Qt.Key.Key_Down: "down",
    Qt.Key.Key_Left: "left",
    Qt.Key.Key_Right: "right",
    Qt.Key.Key_W: "up",
    Qt.Key.Key_S: "down",
    Qt.Key.Key_A: "left",
    Qt.Key.Key_D: "right",
}
_SHORTCUT_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_MOVE_MS = 190
_BANNER_MS = 2200
_SHORTEST_SWIPE = 24


class BoardWidget(QWidget):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._scene: Scene[State] | None = None
        self._request = ""
        self._swipe_start: QPointF | None = None
        self.animation = QVariantAnimation(self)
        self.animation.setDuration(_MOVE_MS)
        self.animation.setStartValue(0.0)
        self.animation.setEndValue(1.0)
        self.animation.valueChanged.connect(lambda _: self.update())
        self.banner = QTimer(self, singleShot=True, interval=_BANNER_MS)  # shown while it runs
        self.banner.timeout.connect(self.update)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 200)

    def sizeHint(self) -> QSize:
        return QSize(500, 500)

    def show_scene(self, scene: Scene[State]) -> None:
        before, self._scene = self._scene, scene
        if before is None or scene.state is not before.state:
            self.animation.stop()
            if scene.status.over:
                self.banner.start()
            if scene.animate:
                self.animation.start()
        self.setAccessibleName(" ".join(board_sentences(scene.state)))
        if before and self._request:
            sentence = narrate(before.state, self._request, scene.state)
            self.setAccessibleDescription(sentence)
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, sentence))
        self._request = ""
        self.update()

    def _slide(self, direction: str) -> None:
        if self._table.playable:
            self._request = direction
            self._table.play(direction)

    def paintEvent(self, event: QPaintEvent) -> None:
        moving = self.animation.state() == QVariantAnimation.State.Running
        if self._scene:
            with QPainter(self) as painter:
                progress = self.animation.currentValue() if moving else 1
                paint(painter, QRectF(self.rect()), self._scene, progress, self.banner.isActive())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _KEYS and not event.modifiers() & _SHORTCUT_MODIFIERS:
            self._slide(_KEYS[event.key()])
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._swipe_start = event.position()
        self.banner.stop()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, self._swipe_start = self._swipe_start, None
        swipe = QPointF() if start is None else event.position() - start
        if abs(swipe.x()) >= max(abs(swipe.y()), _SHORTEST_SWIPE):
            self._slide("right" if swipe.x() > 0 else "left")
        elif abs(swipe.y()) >= _SHORTEST_SWIPE:
            self._slide("down" if swipe.y() > 0 else "up")
