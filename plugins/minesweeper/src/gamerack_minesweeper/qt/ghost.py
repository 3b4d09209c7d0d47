"""The rival's pointer in a race, which moves on the board as the clock runs."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QElapsedTimer, Qt, QTimer

from gamerack.api import Pointer, Scene
from gamerack_minesweeper.qt.canvas import Canvas
from gamerack_minesweeper.rules.state import AnyState

_FRAME_MS = 25


class Ghost:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._since, self._ms = canvas, QElapsedTimer(), 0
        self._trail_at: Callable[[int], Sequence[Pointer]] = lambda ms: ()
        self._frames = QTimer(canvas, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._draw)

    def follow(self, scene: Scene[AnyState]) -> None:
        if (rival := self._canvas.mode.rival) and scene.status.started and not scene.status.over:
            self._trail_at, self._ms = rival.trail_at, scene.time_ms
            self._since.start()
            self._frames.start()
            self._draw()
        else:
            self._frames.stop()

    def _draw(self) -> None:
        self._canvas.show_trail(self._trail_at(self._ms + self._since.elapsed()))
