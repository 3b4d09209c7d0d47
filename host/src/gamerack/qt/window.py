"""The window around a game's widget. It is the `Table` that the widget plays on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QVBoxLayout, QWidget

from gamerack.api import Refused, Reply
from gamerack.core.run import Run
from gamerack.core.wording import counters
from gamerack.game.choices import THEME
from gamerack.game.clock import clock_text
from gamerack.qt import theme
from gamerack.qt.menus import Menus
from gamerack.qt.opener import Dialogs
from gamerack.qt.panels import MessageBar, PauseCover, StatusPanel
from gamerack.qt.sizing import Sizer
from gamerack.qt.views import make_scene, make_view
from gamerack.qt.widgets import Tool, button, row
from gamerack.qt.worker import Worker
from gamerack.storage.window_sizes import WindowSizes

_FRAME = QSize(72, 136)  # about what the menu bar, the panels and the toolbar take


class GameWindow(QMainWindow):
    other_games_wanted = Signal()
    playable = True

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run
        self.setWindowTitle(run.plugin.name)
        self.setWindowIcon(theme.app_icon(run.game.icon))
        theme.apply_theme(run.preferences[THEME.name])
        self.worker = Worker(self)
        self.dialogs = Dialogs(self)
        self.messages = MessageBar(self.cancel)
        self.status_panel = StatusPanel()
        self._closed = False
        self._early_messages: list[str] = []
        self._view, self.board = make_view(run, self)
        self.menus = Menus(self, self.board)
        self._lay_out()
        self._sizer = Sizer(self, WindowSizes(run.folder), _FRAME)
        self._tick = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._tick.timeout.connect(self._show_counters)
        self.worker.busy_changed.connect(self.messages.show_busy)
        self.worker.failed.connect(self.report)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.retheme)
        run.before_storing = self._paint_now
        self._show()
        offer = "You have a saved game." if run.kept else ""
        self._tell(offer, *self._early_messages)
        self.board.setFocus()

    def _lay_out(self) -> None:
        self._new = button("New", self.menus.new.trigger, primary=True)
        self._new.setIcon(theme.line_icon(theme.icon_path("new"), theme.colours().on_accent))
        self._resume = button("Resume", self.menus.resume.trigger)
        self._review = button("Review", self.menus.review.trigger)
        for one in (self._new, self._resume, self._review):
            one.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.messages.add(self._resume)
        self.messages.add(self._review)
        self._pause = Tool(self.menus.pause, theme.icon_path("pause"))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.board)
        self._cover: PauseCover | None = None
        middle = row(self._stack, self.menus.rail)
        middle.setStretch(0, 1)
        centre = QWidget()
        layout = QVBoxLayout(centre)
        layout.setContentsMargins(12, 4, 12, 8)
        layout.addLayout(row(self._new, None, self.status_panel, None, self._pause))
        layout.addLayout(middle, stretch=1)
        layout.addWidget(self.messages)
        self.setCentralWidget(centre)

    # The Table

    @property
    def folder(self) -> Path:
        return self.run.folder.path

    def play(self, request: str) -> None:
        def commit(move: str | None) -> None:
            self.run.commit(move)
            self.refresh(stepped=move is not None)

        self.worker.submit(partial(self.run.interpret, request), commit, firm=True)

    def perform(
        self, word: str, argument: str = "", then: Callable[[Reply], None] | None = None
    ) -> None:
        [action] = (action for action in self.run.game.actions if action.word == word)

        def accept(reply: Reply) -> None:
            self.run.accept(reply)
            self.refresh(reply.message)
            if then:
                then(reply)

        self._carry_on()
        self.worker.submit(partial(self.run.consult, action, argument), accept)

    def watch(self, path: Path) -> None:
        self.dialogs.show_replay_file(path)

    def say(self, message: str) -> None:
        if not self.isVisible():
            self._early_messages.append(message)
        self.messages.say(message)

    # The host's own commands

    def change(self, change: Callable[[], None]) -> None:
        """Change the game in progress, dropping whatever was being worked out for the old one."""
        self.worker.cancel()
        self._carry_on()
        try:
            change()
        except Exception as error:
            self.report(error)
        else:
            self.refresh()
            self.board.setFocus()

    def toggle_pause(self) -> None:
        if not self.run.play.status.over:
            self.worker.cancel()
            self.run.pause(not self.run.play.paused)
            self.refresh("Paused." if self.run.play.paused else "")

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def cancel(self) -> None:
        if self.worker.busy:
            self.worker.cancel()
            self.say("Cancelled.")
        elif self.run.overlay is not None:
            self.run.overlay = None
            self.refresh()
        elif self.isFullScreen():
            self.toggle_full_screen()

    def retheme(self) -> None:
        if not self._closed:
            theme.apply_theme(self.run.preferences[THEME.name])
            self._new.setIcon(theme.line_icon(theme.icon_path("new"), theme.colours().on_accent))
            self._show()

    def report(self, error: BaseException) -> None:
        if isinstance(error, Refused):
            self._tell(str(error))
            self.dialogs.show_offers(error)
        else:
            self.say(self.run.folder.log_fault(self.run.plugin.name, error))

    def refresh(self, message: str = "", stepped: bool = False) -> None:
        endings = self.run.take_endings()
        self._show(stepped and not self.run.play.status.over)  # the last step is shown already
        self._tell(message, *(remark for ending in endings for remark in ending.remarks))
        for ending in endings:
            self.dialogs.ask_name(ending)

    def _carry_on(self) -> None:
        if self.run.play.paused:
            self.toggle_pause()

    # Showing the game

    def _show_board(self, stepped: bool) -> None:
        run, play = self.run, self.run.play
        self._view.show_scene(make_scene(run, play.state, play.status, run.overlay, stepped))

    def _show(self, stepped: bool = False) -> None:
        run, play = self.run, self.run.play
        self._show_board(stepped)
        if play.paused and self._cover is None:
            self._cover = PauseCover(self.toggle_pause)
            self._stack.addWidget(self._cover)
        wanted = self._cover if play.paused and self._cover else self.board
        if self._stack.currentWidget() is not wanted:
            self._stack.setCurrentWidget(wanted)
            self._pause.set_picture(theme.icon_path("play" if play.paused else "pause"))
            wanted.setFocus()
        self.menus.undo.setEnabled(play.can_undo)
        self.menus.redo.setEnabled(play.can_redo)
        self.menus.pause.setEnabled(not play.status.over)
        self.menus.review.setEnabled(bool(play.timeline.moves))
        self.menus.resume.setEnabled(run.kept is not None)
        self._resume.setVisible(run.kept is not None and not play.moved)
        self._review.setVisible(play.status.over)
        self._show_counters()
        self._sizer.follow(self.board.sizeHint())

    def _paint_now(self) -> None:
        self._show_board(stepped=True)
        QGuiApplication.sendPostedEvents(self, QEvent.Type.UpdateRequest)

    def _show_counters(self) -> None:
        play = self.run.play
        ms = play.clock.ms
        self.status_panel.show_counters(counters(play.move_count, play.status), clock_text(ms))
        if play.clock.running:
            self._tick.start(1000 - ms % 1000)
        else:
            self._tick.stop()

    def _tell(self, *messages: str) -> None:
        status = self.run.play.status.message.replace("\n", ". ")
        parts = [status, *messages, *self.run.folder.take_notices()]
        text = "\n".join(filter(None, parts))
        if text != self.messages.text:
            self.messages.say(text)

    # Qt's events

    def changeEvent(self, event: QEvent) -> None:
        minimised = event.type() == QEvent.Type.WindowStateChange and self.isMinimized()
        if minimised and self.run.play.clock.running:
            self.toggle_pause()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._closed:
            self._closed = True
            self.worker.stop()
            self._tick.stop()
            self.run.close()
            self.dialogs.close_all()
            self._sizer.remember()
            for action in self.actions():
                action.setEnabled(False)  # or its Alt keys would clash with the next window's
        super().closeEvent(event)
