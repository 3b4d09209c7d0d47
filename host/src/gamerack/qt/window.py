"""The window around a game's widget."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QCloseEvent, QGuiApplication, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QStackedLayout, QWidget

from gamerack.api import Answer, Sheet
from gamerack.core.commands import Builtin
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import Change, Explanation, FrontEnd, Prompt
from gamerack.core.run.run import Launch, Run
from gamerack.core.run.settings import AUTO_PAUSE, THEME
from gamerack.core.wording import assistance_text, icon_path
from gamerack.game.play import Play
from gamerack.language import tr
from gamerack.qt import TRAITS, theme
from gamerack.qt.bars import MessageBar, pause_cover
from gamerack.qt.frame import Footer, Header, LevelMenu, Menus, SidePlace
from gamerack.qt.keys import KeyGuard
from gamerack.qt.sizing import Sizer
from gamerack.qt.speech import announce, give_role
from gamerack.qt.views import GameTable, QtScheduler, make_view
from gamerack.qt.widgets import column, holding, label, row, tooltip
from gamerack.storage.json_files import WindowSizes

_FRAME = QSize(72, 160)  # about what the menu bar, the panels and the toolbar take
_BEGINNINGS: dict[Change, Callable[[str], str]] = {
    Change.NEW: lambda board: tr("New game: {board}.", board=board),
    Change.RESTART: lambda board: tr("Restarted: {board}.", board=board),
    Change.RESUME: lambda board: tr("Resumed: {board}.", board=board),
}
_AWAY_MS = 50  # between two of our windows, there is a moment with neither active
_HIDDEN_MS = 150


class GameWindow(QMainWindow):
    """Lays out the board and what surrounds it, and draws them as the controller has them."""

    other_games_wanted = Signal()

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.dialogs = Front(self)
        controller = Controller(launch, self.dialogs, QtScheduler(self))
        self.controller = self.dialogs.controller = controller
        self.run = run = controller.run
        self.setWindowTitle(run.plugin.name)
        self.setWindowIcon(theme.app_icon(run.game.icon))
        theme.apply_theme(run.settings.chosen(THEME))
        self.messages = MessageBar(controller.cancel)
        self._is_drawing, self._closed = True, False
        self.table = GameTable(self, run, self._say, controller)
        self._view, self.board = make_view(run.game, self.table)
        self.levels = LevelMenu(self, controller) if run.game.levels else None
        self.menus = Menus(self, controller, self.board, self.levels)
        self._lay_out()
        self._followed: object = None  # the game and the choices that the header speaks of
        self._sizer = Sizer(self, WindowSizes(run.folder), _FRAME)
        self._absence = AutoPause(self, run, lambda: controller.do(Builtin.PAUSE))
        self._tick = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._tick.timeout.connect(self._draw_counters)
        self._tick.timeout.connect(controller.tick)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._retheme)
        controller.say("\n".join(self.menus.clashes), keep_others=True)

    def _lay_out(self) -> None:
        self.header = Header(self.menus.host, self.levels, self.menus.beside_level)
        self.footer = Footer(self.controller, self.messages, self.menus.host)
        self.assisted = label(style="badge")
        self.assisted.setToolTip(
            tooltip(tr("An assisted game goes to a list of its own in the hall."))
        )
        self.assisted.hide()
        self.menuBar().setNativeMenuBar(False)  # a native one has no corner
        self.menuBar().setCornerWidget(self.assisted)
        self._stage = holding(stack := QStackedLayout())
        give_role(self._stage, QAccessible.Role.Grouping)  # so its name is heard with the board's
        self._stack, self._cover = stack, pause_cover(self.menus.host[Builtin.PAUSE].trigger)
        stack.addWidget(self.board)
        stack.addWidget(self._cover)
        middle = row(self._stage, self.menus.rail, grow=self._stage)
        layout = column(self.header, middle, self.footer, spacing=4, margins=(12, 4), grow=middle)
        self.beside = SidePlace(self.controller, self.footer, middle, layout)
        self.setCentralWidget(holding(layout))

    def draw(self, change: Change, narration: str = "") -> None:
        controller, play, host = self.controller, self.run.play, self.menus.host
        if self._followed != (play, self.run.settings.choices.chosen):
            self._follow_the_game()
        self._is_drawing = True
        dark, animate = theme.is_dark(), change is Change.MOVE
        self._view.show_scene(controller.scene(dark=dark, animate=animate, narration=narration))
        self._is_drawing = False
        if change is Change.MOVE and play.status.over:  # ahead of the layout that an end brings
            QGuiApplication.sendPostedEvents(self, QEvent.Type.UpdateRequest)
        if change in _BEGINNINGS:
            announce(self, _BEGINNINGS[change](self._stage.accessibleName()))
        if change not in (Change.WORDS, Change.MOVE, Change.NO_MOVE):
            self._stack.setCurrentIndex(play.paused)
            (self._cover if play.paused else self.board).setFocus()
            self.header.pause.set_picture(icon_path("play" if play.paused else "pause"))
            announce(self, tr("Paused.") if play.paused else "")
        host[Builtin.UNDO].setEnabled(play.can_undo)
        host[Builtin.REDO].setEnabled(play.can_redo)
        host[Builtin.PAUSE].setEnabled(not play.status.over)
        host[Builtin.REVIEW].setEnabled(bool(play.timeline.moves))
        for word, action in self.menus.own.items():
            action.setChecked(bool(controller.left_on and controller.left_on.word == word))
        if (standing := assistance_text(play)) != self.assisted.text():
            self.assisted.setText(standing)
            self.assisted.setVisible(bool(standing))
            self.menuBar().setCornerWidget(self.assisted)  # or it keeps its old width
            announce(self, standing)
        self.footer.follow()
        self.draw_messages()
        self._draw_counters()
        for tool in self.menus.record_tools:
            tool.setHidden(controller.is_guided)
        self.header.pause.setHidden(controller.is_untimed)
        self._sizer.follow(self.board.sizeHint() + QSize(self.beside.natural_width, 0))

    def draw_messages(self) -> None:
        run_on = self.run.play.status.over and not self.controller.is_guided
        self.messages.show_lines(self.controller.lines, run_on)

    def _say(self, message: str) -> None:
        """Show a message from the game's widget. One that comes with a scene hides no other."""
        self.controller.say(message, keep_others=self._is_drawing)

    def _follow_the_game(self) -> None:
        self._followed = self.run.play, self.run.settings.choices.chosen
        self._stage.setAccessibleName(self.run.introduction())
        theme.apply_theme(self.run.settings.chosen(THEME))
        self.header.retheme()
        if self.levels:
            self.header.show_level(self.controller.level)

    def _draw_counters(self) -> None:
        """Draw all that changes with the clock, and come back at its next second."""
        controller, clock = self.controller, self.run.play.clock
        self.header.counters.show_counters(controller.counters())
        self.beside.follow(self)
        if clock.running:
            self._tick.start(1000 - clock.ms % 1000)
        else:
            self._tick.stop()

    def _retheme(self) -> None:
        if not self._closed:
            self._followed = None
            self.draw(Change.WORDS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.beside.panel:
            self.beside.follow(self)

    def showEvent(self, event: QShowEvent) -> None:
        self.dialogs.keys.watch(self)
        self._absence.watch()
        super().showEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._closed:
            self._closed = True
            self._tick.stop()
            self.dialogs.close()
            self.controller.close()
            self._sizer.remember()
            for action in self.actions():
                action.setEnabled(False)  # or its Alt keys would clash with the next window's
        super().closeEvent(event)


class Front(FrontEnd):
    """The window as the controller sees it. It keeps one dialog at a time in front of the game."""

    traits = TRAITS
    controller: Controller

    def __init__(self, window: GameWindow) -> None:
        self._window, self.keys = window, KeyGuard(window)
        self.current: QDialog | None = None
        self._is_question = False

    def own_commands(self) -> Mapping[Builtin, Callable[[], object]]:
        window, full = self._window, Qt.WindowState.WindowFullScreen
        return {
            Builtin.STATUS: lambda: self.announce(window.run.counters_sentence()),
            Builtin.PREFERENCES: self.open_preferences,
            Builtin.FULL_SCREEN: lambda: window.setWindowState(window.windowState() ^ full),
            Builtin.CANCEL: self._escape,
            Builtin.OTHER_GAMES: window.other_games_wanted.emit,
            Builtin.QUIT: window.close,
        }

    def _escape(self) -> None:
        window = self._window
        if not window.controller.cancel():
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)

    def key_names(self) -> Mapping[str, str]:
        return self._window.menus.keys

    def draw(self, change: Change, narration: str = "") -> None:
        self._window.draw(change, narration)

    def tell(self, text: str) -> None:
        self._window.draw_messages()
        self.announce(text)

    def announce(self, text: str) -> None:
        announce(self._window, text)

    def explain(self, explanation: Explanation) -> None:
        self._window.draw(Change.WORDS)
        self.announce(explanation.spoken)

    def show_work(self) -> None:
        self._window.messages.show_work(self._window.controller.worker)

    def open_page(self, sheet: Sheet, decline: str = "") -> None:
        from gamerack.qt.dialogs import Page
        from gamerack.qt.sheets.blocks import SheetContext

        context = SheetContext(self.controller.run, self.controller.worker, self.controller.follow)
        self._present(Page(self._window, context, sheet, decline), bool(decline))

    def open_viewer(self, play: Play, note: int | None = None) -> None:
        from gamerack.qt.viewer import ViewerDialog

        controller = self.controller
        self._present(ViewerDialog(self._window, controller.run, play, note, lambda: controller))

    def open_preferences(self) -> None:
        from gamerack.qt.preferences import PreferencesDialog

        run, apply = self.controller.run, self.controller.choose
        self._present(PreferencesDialog(self._window, run, apply))

    def offer(self, question: Sheet, decline: str) -> None:
        self.open_page(question, decline)

    def ask(self, prompt: Prompt) -> None:
        from gamerack.qt.dialogs import PromptDialog, file_dialog

        if prompt.question.answer is not Answer.TEXT:
            self._present(file_dialog(self._window, self.controller, prompt))
            return
        self._present(dialog := PromptDialog(self._window, self.controller, prompt))
        if prompt.unexpected:
            self.keys.field = dialog.fields.line
            self.keys.watch(dialog)

    def withdraw_questions(self) -> None:
        """Close a question. A name that was being typed is kept."""
        if self.current and self.keys.field:
            self.current.accept()
        elif self._is_question:
            self.close()

    def close(self) -> None:
        dialog, self.current, self.keys.field = self.current, None, None
        if dialog:
            dialog.close()

    def _present(self, dialog: QDialog, is_question: bool = False) -> None:
        self.close()
        self.current, self._is_question = dialog, is_question
        dialog.finished.connect(lambda: self._forget(dialog))
        dialog.show()
        dialog.activateWindow()

    def _forget(self, dialog: QDialog) -> None:
        if self.current is dialog:
            self.current = self.keys.field = None
            self._window.activateWindow()
        dialog.deleteLater()


class AutoPause(QObject):
    """Pauses a game whose window is minimised, or, if the player wishes, left for another."""

    def __init__(self, window: QWidget, run: Run, pause: Callable[[], None]) -> None:
        super().__init__(window)
        self._window, self._run, self._pause = window, run, pause

    def watch(self) -> None:
        """Start watching. Wayland never says that a window is minimised, only that it is hidden."""
        self._window.installEventFilter(self)
        if QApplication.platformName().startswith("wayland"):
            self._window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        match event.type():
            case QEvent.Type.WindowStateChange:
                self._pause_if(self._window.isMinimized())
            case QEvent.Type.ActivationChange if self._run.settings.is_on(AUTO_PAUSE):
                QTimer.singleShot(_AWAY_MS, self, self._pause_if_away)
            case QEvent.Type.Expose:
                QTimer.singleShot(_HIDDEN_MS, self, self._pause_if_hidden)
        return False

    def _pause_if_away(self) -> None:
        """Pause, unless the player is in one of the window's dialogs, or is picking a file."""
        own = [self._window, *self._window.findChildren(QDialog)]
        picking = any(one.inherits("QFileDialog") and one.isVisible() for one in own)
        self._pause_if(QApplication.activeWindow() not in own and not picking)

    def _pause_if_hidden(self) -> None:
        self._pause_if(not self._window.windowHandle().isExposed())

    def _pause_if(self, absent: bool) -> None:
        if absent and self._run.play.is_under_way:
            self._pause()
