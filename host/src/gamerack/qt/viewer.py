"""Watch a game again, with its review."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QDialog, QFileDialog, QSlider, QVBoxLayout, QWidget

from gamerack.api import Note, Refused, Reply, Review, printable
from gamerack.core import replays
from gamerack.core.run import Run
from gamerack.core.scenes import Moment, scene
from gamerack.core.troubles import trouble
from gamerack.core.wording import hall_label
from gamerack.core.worker import Group, Worker
from gamerack.game.clock import tenths_text
from gamerack.game.play import Play
from gamerack.qt import theme
from gamerack.qt.menus import add_action
from gamerack.qt.panels import MessageBar
from gamerack.qt.sizing import suitable_size
from gamerack.qt.views import make_view
from gamerack.qt.widgets import Tool, announce, button, label, named, row
from gamerack.qt.worker import WorkerLink

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_SHORTEST_STEP_MS = 15
_FRAME = QSize(32, 230)
_HANDLE_WIDTH = 16


class MarkedSlider(QSlider):
    def __init__(self, maximum: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.marks: Sequence[int] = ()
        self.setMaximum(maximum)
        self.setAccessibleName("Move")
        self.setMinimumHeight(36)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.colours().danger))
            for mark in self.marks:
                x = _HANDLE_WIDTH / 2 + (self.width() - _HANDLE_WIDTH) * mark / self.maximum()
                painter.drawPolygon([QPointF(x - 5, 0), QPointF(x + 5, 0), QPointF(x, 9)])


class Viewer(QDialog):
    """The slider counts the moves made; a note shows just before its move. It is a `Table`."""

    playable = False

    def __init__(
        self,
        parent: QWidget | None,
        run: Run,
        game: Play,
        play_on: Callable[[int], None],
        at_turning_point: bool = False,
    ) -> None:
        super().__init__(parent)
        self._run, self._game, self._play_on = run, game, play_on
        self._moves = game.timeline.moves
        self._notes: dict[int, Note] = {}
        self._shown = 0
        self._at_turning_point = at_turning_point
        self.setWindowTitle(f"{run.plugin.name}: replay")
        self.setWindowIcon(theme.app_icon(run.game.icon))
        self.summary = label(hall_label(run.game, game.record.header.hall), scale=1.1, wrap=True)
        self.messages = MessageBar(lambda: self.worker.cancel(Group.VIEWER))
        # Its own, so that nothing done in the game's window touches the review.
        self.worker: Worker = WorkerLink(self, self.report, self.messages.show_busy).worker
        self._view, board = make_view(run.game, self)
        self.slider = MarkedSlider(len(self._moves))
        self._time = label(style="muted")
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self.speed = named(QComboBox(), "Speed")
        self.speed.addItems([f"{speed}\N{MULTIPLICATION SIGN}" for speed in _SPEEDS])
        self.speed.setCurrentIndex(_SPEEDS.index(1))
        self.play_on = button("Play on from here", self._leave_to_play)
        self._lay_out(board)
        self._timer.timeout.connect(self._play_next)
        self.slider.valueChanged.connect(self._show)
        self.speed.currentIndexChanged.connect(lambda: self._set_playing(self._timer.isActive()))
        self._show()
        self.resize(suitable_size(self, board.sizeHint(), _FRAME).expandedTo(QSize(600, 0)))
        self.slider.setFocus()
        self.worker.submit(Group.VIEWER, partial(run.review, game), self._show_review)

    def _lay_out(self, board: QWidget) -> None:
        def tool(text: str, icon: str, then: Callable[[], None], key: str) -> Tool:
            return Tool(add_action(self, None, text, then, key), theme.icon_path(icon))

        self._toggle = tool("Play or pause", "play", self._toggle_playing, "P")
        controls = row(
            tool("Previous mark", "previous", partial(self._jump, -1), "["),
            tool("Step back", "back", partial(self._step, -1), ","),
            self._toggle,
            tool("Step forward", "forward", partial(self._step, 1), "."),
            tool("Next mark", "next", partial(self._jump, 1), "]"),
            self.speed,
            None,
            button("Export\N{HORIZONTAL ELLIPSIS}", self._choose_export),
            self.play_on,
        )
        controls.setSpacing(4)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 14, 16, 14)
        layout.addWidget(self.summary)
        layout.addWidget(label(replays.outcome_text(self._game), "muted", wrap=True))
        layout.addWidget(board, stretch=1)
        layout.addWidget(self.messages)
        layout.addLayout(row(self.slider, self._time))
        layout.addLayout(controls)
        self.addActions(board.actions())

    @property
    def folder(self) -> Path:
        return self._run.folder.path

    def play(self, request: str) -> None:
        """A replay takes no moves."""

    def perform(
        self, word: str, argument: str = "", then: Callable[[Reply], None] | None = None
    ) -> None:
        """Nor any actions."""

    def watch(self, path: Path) -> None:
        """Nor another replay."""

    def say(self, message: str) -> None:
        self.messages.say(message)

    def report(self, error: BaseException) -> None:
        self.say(trouble(error, self._run.plugin, self._run.folder).message)

    def export(self, name: str) -> None:
        try:
            replays.export(self._game, Path(name))
            self.say(f"Wrote {name}.")
        except Refused as error:
            self.say(str(error))

    def done(self, result: int) -> None:
        self._timer.stop()
        self.worker.close()
        super().done(result)

    def _show_review(self, review: Review | None) -> None:
        if review:
            self.summary.setText(printable(review.summary))
            announce(self.summary, self.summary.text())
            self._notes = {note.index: note for note in review.notes}
            self.slider.marks = [note.index for note in review.notes if note.marked]
            self.slider.update()
        if self._at_turning_point:
            self.slider.setValue(max(self.slider.marks, default=self.slider.maximum()))
        self._show()

    def _show(self) -> None:
        count = self.slider.value()
        state = self._game.timeline.state_after(count)
        status = self._game.rules.status(state)
        note = self._notes.get(count)
        stepped, self._shown = count == self._shown + 1, count
        moment = Moment(state, status, note and note.overlay)
        self._view.show_scene(scene(self._run, moment, dark=theme.is_dark(), stepped=stepped))
        self.say(note.text if note else status.message.replace("\n", ". "))
        self._time.setText(f"{count}/{len(self._moves)}   {tenths_text(self._ms_after(count))}")
        self._time.setMinimumWidth(max(self._time.minimumWidth(), self._time.sizeHint().width()))
        self.play_on.setEnabled(not status.over)

    def _ms_after(self, count: int) -> int:
        return self._moves[count - 1][0] if count else 0

    def _step(self, by: int) -> None:
        self._set_playing(False)
        self.slider.setValue(self.slider.value() + by)

    def _jump(self, direction: int) -> None:
        stops = [0, *self.slider.marks, len(self._moves)]
        ahead = [(stop - self.slider.value()) * direction for stop in stops]
        self._step(direction * min((gap for gap in ahead if gap > 0), default=0))

    def _toggle_playing(self) -> None:
        playing = self._timer.isActive()
        if not playing and self.slider.value() == len(self._moves):
            self.slider.setValue(0)
        self._set_playing(not playing)

    def _play_next(self) -> None:
        self.slider.setValue(self.slider.value() + 1)
        self._set_playing(True)

    def _set_playing(self, playing: bool) -> None:
        count = self.slider.value()
        if playing and count < len(self._moves):
            wait = self._ms_after(count + 1) - self._ms_after(count)
            wait = round(wait / _SPEEDS[self.speed.currentIndex()])
            self._timer.start(min(max(wait, _SHORTEST_STEP_MS), 2**30))
        else:
            self._timer.stop()
        self._toggle.set_picture(theme.icon_path("pause" if self._timer.isActive() else "play"))

    def _choose_export(self) -> None:
        dialog = QFileDialog(self, "Export this game", filter=f"Replays (*{replays.SUFFIX})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(replays.SUFFIX)
        dialog.fileSelected.connect(self.export)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def _leave_to_play(self) -> None:
        self._play_on(self.slider.value())
        self.accept()
