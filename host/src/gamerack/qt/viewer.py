"""The viewer's dialog: a replay on the board, with its reviews, their notes and its controls."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import methodcaller

from PySide6 import QtWidgets
from PySide6.QtCore import QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPaintEvent

from gamerack.api import Note, Review, Sheet, Suggestion, TextBlock, printable
from gamerack.core.commands import Builtin, shortcuts_for
from gamerack.core.control.controller import Controller
from gamerack.core.control.viewer import (
    SPEEDS,
    Viewer,
    byline,
    marked_notes,
    note_time,
    outcome_text,
)
from gamerack.core.records.replays import SUFFIX
from gamerack.core.run.run import Run
from gamerack.core.wording import facts_text, figure_text, hall_label, icon_path
from gamerack.core.worker import CANCELLABLE
from gamerack.game.clock import tenths_text
from gamerack.game.play import Play
from gamerack.language import tr, tr_in
from gamerack.qt import theme
from gamerack.qt.bars import MessageBar, Stepper, Suggestions
from gamerack.qt.dialogs import Page
from gamerack.qt.sheets.blocks import SheetContext
from gamerack.qt.sheets.view import Blocks
from gamerack.qt.sizing import fit_to_screen, suitable_size
from gamerack.qt.speech import announce, set_words
from gamerack.qt.theme import colours
from gamerack.qt.views import GameTable, QtScheduler, make_view
from gamerack.qt.widgets import (
    Tool,
    add_action,
    button,
    column,
    label,
    named,
    no_mnemonic,
    painting,
    reachable,
    row,
    scrolling,
)

_FRAME_MS = 16
_FRAME = QSize(28, 190)
_PANEL_WIDTH = 330
_HANDLE_WIDTH = 16


class ViewerDialog(QtWidgets.QDialog):
    """Draws a `Viewer`. `controller` gives the controller with which to leave it for a game."""

    def __init__(
        self,
        parent: QtWidgets.QWidget | None,
        run: Run,
        play: Play,
        note: int | None,
        controller: Callable[[], Controller],
    ) -> None:
        super().__init__(parent)
        self._controller = controller
        self.viewer = viewer = Viewer(run, play, QtScheduler(self), self._draw, self._show_work)
        self._review: Review | None = None
        self.setWindowTitle(tr("{game}: replay", game=run.plugin.name))
        self.setWindowIcon(theme.app_icon(run.game.icon))
        self.summary = reachable(label(scale=1.1, wrap=True))
        self._detail = reachable(label(style="muted", wrap=True))
        set_words(self.summary, hall_label(run.game, play.record.header.hall))
        set_words(self._detail, outcome_text(play, exact=True))
        self.messages = MessageBar(lambda: viewer.worker.cancel(*CANCELLABLE))
        self._view, board = make_view(run.game, GameTable(self, run, self._say))
        self.reviews = Reviews(viewer, self._leave_for)
        self.slider, self.notes = MarkedSlider(len(viewer.moves)), self.reviews.notes
        self.figures = reachable(label(style="muted"))
        self.slider.valueChanged.connect(lambda at: viewer.go_to(at) if at != viewer.count else 0)
        self.reviews.setVisible(run.game.rules.review is not None)
        self._frames = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._draw)
        self._lay_out(board)
        self._draw()
        frame = _FRAME + QSize(0 if self.reviews.isHidden() else _PANEL_WIDTH + 8, 0)
        fit_to_screen(self, suitable_size(self, board.sizeHint(), frame).expandedTo(QSize(860, 0)))
        self.slider.setFocus()
        viewer.start(note)

    def _lay_out(self, board: QtWidgets.QWidget) -> None:
        viewer, game = self.viewer, self.viewer.run.game
        shortcuts = shortcuts_for(game)
        back, on = (
            add_action(self, shortcuts[do].label, partial(viewer.turn, by), *shortcuts[do].keys)
            for do, by in ((Builtin.PREVIOUS_STEP, -1), (Builtin.NEXT_STEP, 1))
        )
        self._stepper = Stepper(back, on, self._leave_for)
        top = row(self.summary, grow=self.summary)
        for one in (one for one in game.actions if one.in_viewer):
            leave = partial(self._leave_for, Suggestion(label=one.label, word=one.word))
            add_action(self, one.label, leave, one.key)
            top.addWidget(button(one.label, leave, "small"))
        below = row(self.messages, self._stepper, grow=self.messages)
        middle = row(column(board, self.figures, below, spacing=4, grow=board), self.reviews)
        parts = top, self._detail, middle, self._controls()
        self.setLayout(column(*parts, spacing=4, margins=(14, 8), grow=middle))
        self.addActions(board.actions())

    def _controls(self) -> QtWidgets.QBoxLayout:
        def tool(text: str, icon: str, then: Callable[[], None], key: str) -> Tool:
            return Tool(add_action(self, text, then, key), icon_path(icon))

        viewer, self._switches, switches = self.viewer, [], []
        for one in (one for one in viewer.run.game.actions if one.stays and one.label):
            switch = add_action(self, one.label, partial(viewer.switch, one), one.key)
            switch.setCheckable(True)
            self._switches.append((one, switch))
            switches.append(
                Tool(switch, one.icon) if one.icon else button(one.label, switch.trigger)
            )
        self.speed = named(QtWidgets.QComboBox(), tr_in("of a replay", "Speed"))
        self.speed.addItems([f"{figure_text(speed, 2)}\N{MULTIPLICATION SIGN}" for speed in SPEEDS])
        self.speed.setCurrentIndex(SPEEDS.index(1))
        self.speed.currentIndexChanged.connect(lambda at: viewer.set_speed(SPEEDS[at]))
        self._toggle = tool(tr("Play or pause"), "play", viewer.toggle_playing, "P")
        self._time = label(style="muted")
        # Translators: take over the game at this move of its replay.
        self.play_on = button(tr("Play on from here"), self._leave_to_play)
        steps = row(
            # Translators: a mark is a move that the review has a note on.
            tool(tr("Previous mark"), "previous", partial(viewer.jump, -1), "["),
            tool(tr("Step back"), "back", lambda: viewer.go_to(viewer.count - 1), ","),
            self._toggle,
            tool(tr("Step forward"), "forward", lambda: viewer.go_to(viewer.count + 1), "."),
            # Translators: a mark is a move that the review has a note on.
            tool(tr("Next mark"), "next", partial(viewer.jump, 1), "]"),
            spacing=3,
        )
        export = button(tr("Export…"), self._choose_export)
        parts = steps, self.speed, *switches, self.slider, self._time, export, self.play_on
        return row(*parts, spacing=3, grow=self.slider)

    def done(self, result: int) -> None:
        self._frames.stop()
        self.viewer.close()
        super().done(result)

    def _draw(self) -> None:
        viewer, before = self.viewer, self.messages.text
        self.messages.show_lines(viewer.lines)
        if viewer.review and viewer.review is not self._review:
            self._show_review(viewer.review)  # its summary is heard in place of the first note
        elif self.messages.text != before:
            announce(self, self.messages.text)
        self._view.show_scene(scene := viewer.scene(dark=theme.is_dark()))
        self._stepper.show_place(viewer.explanation)
        self.slider.setValue(viewer.count)
        self.notes.follow(viewer.count)
        is_last = viewer.count == len(viewer.moves)  # whose figures stand above the board already
        self.figures.setText("" if is_last else facts_text(viewer.figures()))
        self.figures.setEnabled(bool(self.figures.text()))  # or Tab would stop at nothing
        self._time.setText(f"{viewer.count}/{len(viewer.moves)}   {tenths_text(viewer.ms)}")
        self._time.setMinimumWidth(max(self._time.minimumWidth(), self._time.sizeHint().width()))
        self._toggle.set_picture(icon_path("pause" if viewer.is_playing else "play"))
        self.play_on.setEnabled(not scene.status.over)
        for action, switch in self._switches:
            switch.setChecked(viewer.left_on is action)
        if not (viewer.is_playing and viewer.trail):
            self._frames.stop()
        elif not self._frames.isActive():
            self._frames.start()

    def _show_review(self, review: Review) -> None:
        self._review, play = review, self.viewer.play
        parts = byline(play), outcome_text(play, exact=True), review.detail
        set_words(self.summary, review.summary)
        set_words(self._detail, "   ".join(filter(None, parts)))
        announce(self, self.summary.text())
        self.slider.notes = marked_notes(review)
        self.slider.update()
        self.reviews.show_review(review)

    def _show_work(self) -> None:
        self.messages.show_work(self.viewer.worker)

    def _say(self, message: str) -> None:
        self.messages.show_lines([message])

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
        # The viewer asks, as the dialog may not see the suffix.
        dialog.setOption(QtWidgets.QFileDialog.Option.DontConfirmOverwrite)
        dialog.fileSelected.connect(partial(self.viewer.export, self._offer))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def _offer(self, question: Sheet, decline: str) -> None:
        context = SheetContext(self.viewer.run, self.viewer.worker, methodcaller("call"))
        Page(self, context, question, decline).open()

    def _leave_to_play(self) -> None:
        self._controller().play_on(self.viewer.play, self.viewer.count)
        self.accept()

    def _leave_for(self, suggestion: Suggestion) -> None:
        self._controller().follow(suggestion, self.viewer.watched)
        self.accept()


class MarkedSlider(QtWidgets.QSlider):
    """The slider of moves, with a triangle at each fault and a dot at each other note."""

    def __init__(self, maximum: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.notes: Sequence[Note] = ()
        # Translators: a noun; spoken for the slider that goes through a replay's moves.
        named(self, tr_in("slider", "Move")).setMaximum(maximum)
        self.setMinimumHeight(36)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with painting(self) as painter:
            for note in self.notes:
                x = _HANDLE_WIDTH / 2 + (self.width() - _HANDLE_WIDTH) * note.index / self.maximum()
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
        named(self, tr("Notes")).setMinimumHeight(70)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QtWidgets.QListWidget.ScrollMode.ScrollPerPixel)
        self.setLayoutMode(QtWidgets.QListWidget.LayoutMode.Batched)  # a vast board has thousands
        self.currentRowChanged.connect(lambda at: at < 0 or go_to(self.entries[at][1].index))

    def fill(self, entries: Sequence[tuple[str, Note]]) -> None:
        """List the notes, each with its time."""
        self.clear()
        self.entries = list(entries)
        self._rows = {note.index: at for at, (_, note) in enumerate(entries)}
        for time, note in entries:  # a note's text shows below the board, so its label is enough
            item = QtWidgets.QListWidgetItem(printable(f"{time}   {note.label or note.text}"), self)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, printable(f"{time}. {note.text}"))
            item.setForeground(QColor(colours().danger if note.fault else colours().text))

    def follow(self, index: int) -> None:
        """Select the note on that move, if there is one."""
        if self.entries:
            self.blockSignals(True)
            self.setCurrentRow(self._rows.get(index, -1))
            self.blockSignals(False)


class Reviews(QtWidgets.QFrame):
    def __init__(self, viewer: Viewer, follow: Callable[[Suggestion], None]) -> None:
        super().__init__()
        self._viewer = viewer
        self.tabs = named(
            QtWidgets.QTabBar(drawBase=False, expanding=False), tr_in("noun", "Review")
        )
        self._blocks = Blocks(SheetContext(viewer.run, viewer.worker, follow, is_narrow=True))
        self._area, self._buttons = scrolling(self._blocks), Suggestions(follow)
        self.notes = NoteList(viewer.go_to)
        self.setLayout(
            layout := column(self.tabs, self._area, self.notes, self._buttons, spacing=4)
        )
        layout.setStretch(1, 3)
        layout.setStretch(2, 1)
        self.setFixedWidth(_PANEL_WIDTH)
        self._area.hide()

    def show_review(self, review: Review) -> None:
        viewer, sheet, marked = self._viewer, review.sheet or Sheet(title=""), marked_notes(review)
        if len(viewer.reviews) > 1 and not self.tabs.count():
            for one in viewer.reviews:
                self.tabs.addTab(no_mnemonic(one.sheet.title if one.sheet else ""))
            self.tabs.currentChanged.connect(viewer.choose)
        blocks = sheet.blocks
        if not (blocks or marked):
            blocks = [TextBlock(text=tr("No move in this game needs a comment."))]
        self._blocks.show_blocks(blocks)
        self._area.setVisible(bool(blocks))
        self._buttons.offer(sheet.buttons, "small")
        self.setFixedWidth(max(self.width(), self._buttons.sizeHint().width()))
        self.notes.fill([(note_time(viewer.play, note), note) for note in marked])
        self.notes.setVisible(bool(marked))
        self.setVisible(bool(marked or review.sheet or self.tabs.count()))
