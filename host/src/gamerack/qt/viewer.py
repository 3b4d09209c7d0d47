"""Watch a game again, with its review."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QDialog, QFileDialog, QVBoxLayout, QWidget

from gamerack.api import Action, Note, Pointer, Refused, Reply, Review, Suggestion, printable
from gamerack.core.commands import Do, commands_for
from gamerack.core.records import replays
from gamerack.core.run import Run, Watched
from gamerack.core.scenes import Moment, scene
from gamerack.core.showing import Showing
from gamerack.core.troubles import trouble
from gamerack.core.wording import hall_label
from gamerack.core.worker import Group, Worker
from gamerack.game.clock import tenths_text
from gamerack.game.play import Play
from gamerack.qt import theme
from gamerack.qt.parts import notes
from gamerack.qt.parts.menus import add_action
from gamerack.qt.parts.notes import MarkedSlider, NoteList
from gamerack.qt.parts.panels import MessageBar, Stepper, Suggestions
from gamerack.qt.sizing import fit_to_screen, suitable_size
from gamerack.qt.speech import announce, as_note, reachable, set_words
from gamerack.qt.views import make_view
from gamerack.qt.widgets import Tool, button, label, named, row
from gamerack.qt.worker import WorkerLink

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_SHORTEST_STEP_MS = 15
_FRAME_MS = 16
_TRAIL_MS = 700
_FRAME = QSize(28, 168)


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
        take: Callable[[Suggestion, Watched], None] | None = None,
    ) -> None:
        super().__init__(parent)
        self._run, self._game, self._play_on = run, game, play_on
        self._moves = game.timeline.moves
        self._trail = game.replay().trail
        self._stepped_at = monotonic()
        self._frames = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._draw)
        self._notes: dict[int, Note] = {}
        self._shown = 0
        self._showing = Showing()
        self._lens: Action[Any] | None = None
        self._lens_overlay: object = None
        self._switches: dict[str, QAction] = {}
        self._at_turning_point, self._take = at_turning_point, take
        self.setWindowTitle(f"{run.plugin.name}: replay")
        self.setWindowIcon(theme.app_icon(run.game.icon))
        self.summary = reachable(as_note(label(scale=1.1, wrap=True)))
        set_words(self.summary, hall_label(run.game, game.record.header.hall))
        self.messages = MessageBar(lambda: self.worker.cancel(Group.VIEWER, Group.ACTION), lines=2)
        # Its own, so that nothing done in the game's window touches the review.
        self.worker: Worker = WorkerLink(self, self.report, self.messages.show_busy).worker
        self._view, board = make_view(run.game, self)
        self.slider = MarkedSlider(len(self._moves))
        self.notes = NoteList(self._go_to)
        self.notes.setVisible(run.game.rules.review is not None)
        self._detail = reachable(as_note(label(style="muted", wrap=True)))
        set_words(self._detail, replays.outcome_text(game, exact=True))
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
        frame = _FRAME + QSize(0 if self.notes.isHidden() else notes.WIDTH + 8, 0)
        fit_to_screen(self, suitable_size(self, board.sizeHint(), frame).expandedTo(QSize(860, 0)))
        self.slider.setFocus()
        self.worker.submit(
            Group.VIEWER, partial(run.review, game, self.messages.note_progress), self._show_review
        )

    def _lay_out(self, board: QWidget) -> None:
        def tool(text: str, icon: str, then: Callable[[], None], key: str) -> Tool:
            return Tool(add_action(self, None, text, then, key), theme.icon_path(icon))

        def switch(action: Action[Any]) -> QWidget:
            made = add_action(self, None, action.label, partial(self._switch, action), action.key)
            made.setCheckable(True)
            self._switches[action.word] = made
            return Tool(made, action.icon) if action.icon else button(action.label, made.trigger)

        def leaving(action: Action[Any]) -> QWidget:
            leave = partial(self._leave_for, Suggestion(label=action.label, word=action.word))
            made = button(
                action.label, add_action(self, None, action.label, leave, action.key).trigger
            )
            made.setObjectName("small")
            return made

        elsewhere = [one for one in self._run.game.actions if one.in_viewer and self._take]
        commands = {command.do: command for command in commands_for(self._run.game)}
        previous, following = (
            add_action(self, None, commands[do].label, partial(self._turn, by), *commands[do].keys)
            for do, by in ((Do.PREVIOUS_STEP, -1), (Do.NEXT_STEP, 1))
        )
        self._stepper = Stepper(previous, following)
        self.messages.add(self._stepper)
        self._suggestions = Suggestions(self._leave_for)
        self.messages.add(self._suggestions)
        self._toggle = tool("Play or pause", "play", self._toggle_playing, "P")
        controls = row(
            tool("Previous mark", "previous", partial(self._jump, -1), "["),
            tool("Step back", "back", partial(self._step, -1), ","),
            self._toggle,
            tool("Step forward", "forward", partial(self._step, 1), "."),
            tool("Next mark", "next", partial(self._jump, 1), "]"),
            self.speed,
            *(switch(action) for action in self._run.game.actions if action.stays and action.label),
            self.slider,
            self._time,
            button("Export\N{HORIZONTAL ELLIPSIS}", self._choose_export),
            self.play_on,
        )
        controls.setSpacing(3)
        controls.setStretchFactor(self.slider, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 8, 14, 8)
        layout.setSpacing(4)
        layout.addLayout(top := row(self.summary, *map(leaving, elsewhere)))
        top.setStretch(0, 1)
        layout.addWidget(self._detail)
        left = QVBoxLayout()
        left.addWidget(board, stretch=1)
        left.addWidget(self.messages)
        layout.addLayout(row(left, self.notes), stretch=1)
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

    def announce(self, text: str) -> None:
        announce(self, printable(text))

    def trace(self, x: int, y: int, buttons: int) -> None:
        """Nor does it record."""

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
        self._frames.stop()
        self.worker.close()
        super().done(result)

    def _show_review(self, review: Review | None) -> None:
        focus = None
        if review:
            set_words(self.summary, printable(review.summary))
            set_words(self._detail, printable(f"{self._detail.text()}   {review.detail}".strip()))
            announce(self.summary, self.summary.text())
            self._notes = {note.index: note for note in review.notes}
            self.slider.notes = marked = replays.marked_notes(review)
            self.slider.update()
            self.notes.fill([(replays.note_time(self._game, note), note) for note in marked])
            focus = replays.focus_of(review)
        self.notes.setVisible(bool(self.slider.notes))
        if self._at_turning_point:
            self.slider.setValue(self.slider.maximum() if focus is None else focus)
        self._show()

    def _go_to(self, index: int) -> None:
        self._step(index - self.slider.value())

    def _turn(self, by: int) -> None:
        self._showing = self._showing.turned(by)
        self._draw()

    def _switch(self, action: Action[Any]) -> None:
        self._lens = None if self._lens is action else action
        for word, switch in self._switches.items():
            switch.setChecked(self._lens is not None and word == self._lens.word)
        self._show()

    def _show_lens(self, reply: Reply | None) -> None:
        self._lens_overlay = reply and reply.overlay
        self._draw()

    def _draw(self, stepped: bool = False) -> None:
        """A step of a proof comes first, then what has been left on, then a note's picture."""
        showing = self._showing
        overlay = showing.overlay if showing.at or not self._lens else self._lens_overlay
        moment = self._moment._replace(overlay=overlay)
        shown = scene(self._run, moment, dark=theme.is_dark(), stepped=stepped)
        self._view.show_scene(replace(shown, trail=() if showing.at else self._recent_trail()))
        self._stepper.show_place(showing)
        self._suggestions.offer(showing.suggestions if self._take else ())
        if (
            text := showing.text or moment.status.message.replace("\n", ". ")
        ) != self.messages.text:
            self.say(text)

    def _recent_trail(self) -> Sequence[Pointer]:
        count = self.slider.value()
        now: float = self._ms_after(count)
        if self._frames.isActive() and count < len(self._moves):
            gone = 1000 * (monotonic() - self._stepped_at) * _SPEEDS[self.speed.currentIndex()]
            now = min(now + gone, self._ms_after(count + 1))
        start, stop = (
            bisect_right(self._trail, ms, key=lambda point: point.ms)
            for ms in (now - _TRAIL_MS, now)
        )
        return self._trail[max(min(start, stop - 1), 0) : stop]

    def _show(self) -> None:
        count, self._stepped_at = self.slider.value(), monotonic()
        state = self._game.timeline.state_after(count)
        status = self._game.rules.status(state)
        note = self._notes.get(count)
        stepped, self._shown = count == self._shown + 1, count
        self._moment, self._lens_overlay = Moment(state, status, None), None
        self._showing = Showing.of_note(note) if note else Showing()
        self._draw(stepped)
        self.notes.follow(count)
        self.worker.cancel(Group.ACTION)
        if self._lens:
            self.worker.submit(
                Group.ACTION, partial(self._run.look, self._lens, state), self._show_lens
            )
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
            # With a pointer in view, time must pass as it did; else quick moves need a moment each.
            self._timer.start(min(max(wait, 0 if self._trail else _SHORTEST_STEP_MS), 2**30))
            self._stepped_at = monotonic()
            if self._trail and not self._frames.isActive():
                self._frames.start()
        else:
            self._timer.stop()
            self._frames.stop()
        self._toggle.set_picture(theme.icon_path("pause" if self._timer.isActive() else "play"))

    def _choose_export(self) -> None:
        suffixes = [replays.SUFFIX, *(self._game.rules.replay_writers or ())]
        filters = {f"{suffix[1:].upper()} replay (*{suffix})": suffix for suffix in suffixes}
        dialog = QFileDialog(self, "Export this game")
        dialog.setNameFilters(list(filters))
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(replays.SUFFIX)
        dialog.fileSelected.connect(self.export)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def _leave_to_play(self) -> None:
        self._play_on(self.slider.value())
        self.accept()

    def _leave_for(self, suggestion: Suggestion) -> None:
        if self._take:
            self._take(suggestion, (self._game, self._moment.state))
        self.accept()
