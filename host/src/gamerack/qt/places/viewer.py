"""The viewer: a replay on the board, with its controls, and its reviews in the panel."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6 import QtWidgets
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import (
    QAccessible,
    QCloseEvent,
    QColor,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QShowEvent,
)

from gamerack.api import Note, Review, Sheet, Suggestion, printable
from gamerack.core.commands import Builtin, shortcuts_for
from gamerack.core.control.controller import Controller
from gamerack.core.control.panel import viewer_words
from gamerack.core.control.viewer import SPEEDS, Viewer, marked_notes, note_time
from gamerack.core.records.replays import SUFFIX
from gamerack.core.wording import facts_text, figure_text, hall_label, icon_path
from gamerack.game.clock import tenths_text
from gamerack.game.play import Play
from gamerack.language import tr, tr_in
from gamerack.qt import theme, widgets
from gamerack.qt.places.panel import Panel, Stage, WorkSign
from gamerack.qt.places.play import back_button
from gamerack.qt.sheets.text import SheetContext
from gamerack.qt.speech import announce, give_role
from gamerack.qt.theme import colours
from gamerack.qt.views import GameTable, QtScheduler, make_view
from gamerack.qt.widgets import Tool, add_action, button, column, label, named, painting, row

_FRAME_MS = 16
_HANDLE_WIDTH, _NEAR = 16, 8
_NOTES_IN_VIEW = 7
Offer = Callable[[Sheet, str], None]


class ViewerView(Stage):
    """Draws a `Viewer`."""

    def __init__(self, controller: Controller, play: Play, note: int | None, offer: Offer) -> None:
        run, scheduler = controller.run, QtScheduler(None)
        viewer = Viewer(run, play, scheduler, lambda: self._draw(), lambda: self.work.follow())
        work = WorkSign(viewer.worker, controller.cancel)
        view, board = make_view(run.game, GameTable(work, run.folder.path, viewer.say))
        context = SheetContext(
            run, viewer.worker, lambda one: controller.follow(one, viewer.watched), {}
        )
        super().__init__(around := column(board, grow=board), board, Panel(context, work))
        scheduler.setParent(self)
        self._controller, self.viewer, self.work, self._view = controller, viewer, work, view
        self._offer, self.is_wordy = offer, True
        self._review: Review | None = None
        self._count, self._note = viewer.count, viewer.note  # as they were last drawn
        give_role(self, QAccessible.Role.Grouping)  # so that its name is heard on the way in
        level = hall_label(run.game, play.record.header.hall)
        named(self, tr("{label}: {value}", label=tr_in("noun", "Review"), value=level))
        self.slider, self.notes = MarkedSlider(len(viewer.moves)), NoteList(viewer.go_to)
        self.slider.valueChanged.connect(lambda at: viewer.go_to(at) if at != viewer.count else 0)
        self._turns, self._ways = row(), row(spacing=theme.SPACE)
        top = widgets.Flow(
            back_button(controller),
            widgets.holding(self._turns),
            label(level, "muted"),
            widgets.holding(self._ways),
            last_to_the_right=True,
        )
        around.insertLayout(0, top)
        around.addLayout(self._controls())
        self.figures = widgets.squeezable(label(style="muted"))
        self.figures.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        around.insertWidget(2, self.figures)
        self._opener = widgets.reachable(widgets.Disclosure(tr("Notes"), self.notes.setVisible))
        self.panel.keep_more_at_the_foot()  # or a longer note would move the list from the pointer
        self.panel.more.addWidget(self._opener)
        self.panel.more.addWidget(self.notes)
        self._opener.hide()
        self._frames = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._draw)
        self.addActions(board.actions())
        self.setFocusProxy(self.slider)
        self._draw()
        viewer.start(note)

    def _controls(self) -> QtWidgets.QLayout:
        def tool(text: str, icon: str, then: Callable[[], None], key: str) -> Tool:
            return Tool(add_action(self, text, then, key), icon_path(icon))

        viewer, game = self.viewer, self.viewer.run.game
        shortcuts = shortcuts_for(game)
        for do, by in ((Builtin.PREVIOUS_STEP, -1), (Builtin.NEXT_STEP, 1)):
            add_action(self, shortcuts[do].label, partial(viewer.turn, by), *shortcuts[do].keys)
        self._switches, switches = [], []
        for one in (one for one in game.actions if one.stays and one.label):
            switch = add_action(self, one.label, partial(viewer.switch, one), one.key)
            switch.setCheckable(True)
            self._switches.append((one, switch))
            switches.append(
                Tool(switch, one.icon) if one.icon else button(one.label, switch.trigger)
            )
        self.speed = named(QtWidgets.QComboBox(), tr_in("of a replay", "Speed"))
        self.speed.addItems([f"{figure_text(speed, 2)}\N{MULTIPLICATION SIGN}" for speed in SPEEDS])
        self.speed.setFixedWidth(self.fontMetrics().horizontalAdvance("0.25x") + 48)
        self.speed.setCurrentIndex(SPEEDS.index(1))
        self.speed.currentIndexChanged.connect(lambda at: viewer.set_speed(SPEEDS[at]))
        self._toggle = tool(tr("Play or pause"), "play", viewer.toggle_playing, "P")
        self._time = label(style="muted")
        steps = row(
            # Translators: a mark is a move that the review has a note on.
            tool(tr("Previous mark"), "previous", partial(viewer.jump, -1), "["),
            tool(tr("Step back"), "back", lambda: viewer.go_to(viewer.count - 1), ","),
            self._toggle,
            tool(tr("Step forward"), "forward", lambda: viewer.go_to(viewer.count + 1), "."),
            # Translators: a mark is a move that the review has a note on.
            tool(tr("Next mark"), "next", partial(viewer.jump, 1), "]"),
            spacing=0,
        )
        for one in (one for one in game.actions if one.in_viewer):
            leave = partial(self.panel.context.follow, Suggestion(label=one.label, word=one.word))
            action = add_action(self, one.label, leave, one.key)
            self._ways.addWidget(button(one.label, action.trigger, "link"))
        # Translators: take over the game at this move of its replay.
        self.play_on = button(tr("Play on from here"), self._play_on, "link")
        self._ways.addWidget(self.play_on)
        self._ways.addWidget(button(tr("Export…"), self._choose_export, "link"))
        return row(steps, self.slider, self._time, self.speed, *switches, grow=self.slider)

    def _play_on(self) -> None:
        self._controller.play_on(self.viewer.play, self.viewer.count)

    def follow(self) -> bool:
        """Show what the controller has said, such as a refusal. There is never a new sheet."""
        if said := self._controller.said:
            self.viewer.say("\n".join(said))
        return False

    def showEvent(self, event: QShowEvent) -> None:
        announce(self, self.viewer.outcome)
        self._tell_review()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let the letters that read the board do so from the slider, which has the focus."""
        if event.text().isalpha():
            self.board.keyPressEvent(event)
        else:
            event.ignore()

    def take_the_keys(self) -> None:
        self.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._frames.stop()
        self.viewer.close()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.viewer.is_playing:
            self.viewer.toggle_playing()

    def arrange(self) -> None:
        super().arrange()
        self._draw()

    def _draw(self) -> None:
        viewer, before = self.viewer, self.panel.words
        self._view.show_scene(scene := viewer.scene(dark=theme.is_dark()))
        self.play_on.setEnabled(not scene.status.over)
        self.panel.show_words(words := viewer_words(viewer))
        has_stepped = viewer.count != self._count and viewer.review is self._review
        if has_stepped and not viewer.is_playing and QAccessible.isActive():
            announce(self, viewer.last_change())
        is_another_note = viewer.note is not self._note
        self._count, self._note = viewer.count, viewer.note
        if viewer.review and viewer.review is not self._review:
            self._show_review(viewer.review)  # its summary is heard in place of the first note
        elif (is_another_note or words.blocks != before.blocks) and viewer.lines:
            told = viewer.explanation.spoken
            if has_stepped and viewer.note and viewer.count < len(viewer.moves):
                # Translators: spoken after a move of a review. {note} is whole sentences.
                told = tr("About the next move: {note}", note=told)
            announce(self, viewer.said or told)
        self.figures.setText(facts_text(viewer.figures()) if viewer.shows_figures else "")
        self.figures.setVisible(self.panel.is_beside)
        self.slider.setValue(viewer.count)
        self.notes.follow(viewer.count)
        self._time.setText(tenths_text(viewer.ms))
        self._time.setMinimumWidth(max(self._time.minimumWidth(), self._time.sizeHint().width()))
        self._toggle.set_picture(icon_path("pause" if viewer.is_playing else "play"))
        for action, switch in self._switches:
            switch.setChecked(viewer.left_on is action)
        if not (viewer.is_playing and viewer.trail):
            self._frames.stop()
        elif not self._frames.isActive():
            self._frames.start()

    def _tell_review(self) -> None:
        if self._review and self.isVisible():
            announce(self, f"{self._review.summary}\n{self._review.detail}")

    def _show_review(self, review: Review) -> None:
        self._review, viewer = review, self.viewer
        self._tell_review()
        self.slider.notes = marked_notes(review)
        self.slider.update()
        self.notes.fill([(note_time(viewer.play, note), note) for note in self.slider.notes])
        is_open = bool(self.slider.notes) and not (review.sheet and review.sheet.blocks)
        self._opener.setVisible(bool(self.slider.notes))
        self._opener.show_open(is_open)
        self.notes.setVisible(is_open)
        if len(viewer.reviews) > 1 and not self._turns.count():
            titles = [one.sheet.title if one.sheet else "" for one in viewer.reviews]
            tabs = widgets.Segments(tr_in("noun", "Review"), titles, viewer.choose)
            for tab in tabs.group.buttons():  # so that after a click the arrows still step
                widgets.reachable(tab)
            tabs.show_chosen(viewer.reviews.index(review))
            self._turns.addWidget(tabs)
            tabs.setMinimumWidth(tabs.maximumWidth())

    def _choose_export(self) -> None:
        suffixes = [SUFFIX, *(self.viewer.play.rules.replay_writers or ())]
        filters = {
            # Translators: a kind of file, such as "RAWVF replay".
            tr("{format} replay", format=suffix[1:].upper()) + f" (*{suffix})": suffix
            for suffix in suffixes
        }
        dialog = QtWidgets.QFileDialog(self, tr("Export this game"))
        dialog.setNameFilters(list(filters))
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
        dialog.setAcceptMode(QtWidgets.QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SUFFIX)
        dialog.selectFile(self.viewer.run.plugin.key)
        # The viewer asks, as the dialog may not see the suffix.
        dialog.setOption(QtWidgets.QFileDialog.Option.DontConfirmOverwrite)
        dialog.fileSelected.connect(partial(self.viewer.export, self._offer))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()


class MarkedSlider(QtWidgets.QSlider):
    """The slider of moves, with a triangle at each fault and a dot at each other note."""

    def __init__(self, maximum: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.notes: Sequence[Note] = ()
        # Translators: spoken for the slider that goes through a replay.
        named(self, tr_in("slider", "Position")).setMaximum(maximum)
        self.setMinimumHeight(36)

    def _x(self, index: int) -> float:
        return _HANDLE_WIDTH / 2 + (self.width() - _HANDLE_WIDTH) * index / max(self.maximum(), 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Go to the mark that was clicked; or with none near, to that point of the game."""
        x, is_on_top = event.position().x(), event.position().y() < self.height() / 3
        near = [
            one.index for one in self.notes if is_on_top and abs(self._x(one.index) - x) <= _NEAR
        ]
        self.setValue(min(near or range(self.maximum() + 1), key=lambda at: abs(self._x(at) - x)))
        if not is_on_top:  # the handle is under the pointer now, to be dragged
            super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with painting(self) as painter:
            for note in self.notes:
                x = self._x(note.index)
                painter.setBrush(QColor(colours().danger if note.fault else colours().muted))
                if note.fault:
                    painter.drawPolygon([QPointF(x - 5, 0), QPointF(x + 5, 0), QPointF(x, 9)])
                else:
                    painter.drawEllipse(QPointF(x, 5), 3.5, 3.5)


class NoteList(QtWidgets.QListWidget):
    def __init__(self, go_to: Callable[[int], object]) -> None:
        super().__init__()
        self.entries: list[tuple[str, Note]] = []
        self._rows: dict[int, int] = {}
        # Translators: a review's remarks on moves.
        named(self, tr("Notes")).hide()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QtWidgets.QListWidget.ScrollMode.ScrollPerPixel)
        self.setLayoutMode(QtWidgets.QListWidget.LayoutMode.Batched)  # a vast board has thousands
        self.currentRowChanged.connect(lambda at: at < 0 or go_to(self.entries[at][1].index))

    def fill(self, entries: Sequence[tuple[str, Note]]) -> None:
        """List the notes, each with its time."""
        self.clear()
        self.entries = list(entries)
        self._rows = {note.index: at for at, (_, note) in enumerate(entries)}
        for time, note in entries:  # a note's text shows in the panel, so its label is enough
            item = QtWidgets.QListWidgetItem(printable(f"{time}   {note.label or note.text}"), self)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, printable(f"{time}. {note.text}"))
            item.setForeground(QColor(colours().danger if note.fault else colours().text))
        self.setFixedHeight(self.sizeHintForRow(0) * min(len(entries), _NOTES_IN_VIEW))

    def follow(self, index: int) -> None:
        """Select the note on that move, if there is one."""
        if self.entries:
            self.blockSignals(True)
            self.setCurrentRow(self._rows.get(index, -1))
            self.blockSignals(False)
