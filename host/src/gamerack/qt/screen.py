"""All that the window shows of one game: the menu bar, the rail, and the place that it is at."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QDialog, QStackedLayout, QWidget

from gamerack.api import Answer, Sheet
from gamerack.core.commands import Builtin
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import Change, Explanation, FrontEnd, Prompt
from gamerack.core.control.places import Stop, page_label
from gamerack.core.run.run import Launch, Run
from gamerack.core.run.settings import FOLD, THEME
from gamerack.core.wording import assistance_text, icon_path
from gamerack.language import tr
from gamerack.qt import TRAITS, theme
from gamerack.qt.keys import KeyGuard
from gamerack.qt.menus import Menus
from gamerack.qt.places.panel import NARROW, grows_to_fit
from gamerack.qt.places.play import PlayView
from gamerack.qt.speech import announce
from gamerack.qt.views import GameTable, QtScheduler, make_view
from gamerack.qt.widgets import Tool, add_action, column, label, named, row, tooltip
from gamerack.qt.window import AutoPause

if TYPE_CHECKING:
    from gamerack.qt.places.page import PageView
    from gamerack.qt.places.viewer import ViewerView

_LEAST_SHARE = 0.55  # of a board's size hint; under it, the cells are too small


class GameScreen(QWidget):
    """Keeps a widget for each of the player's stops, and shows the last."""

    room_wanted = Signal(QSize)

    def __init__(self, launch: Launch, picker: Callable[[Run], QWidget]) -> None:
        super().__init__()
        self.front = Front(self)
        controller = Controller(launch, self.front, QtScheduler(self))
        self.controller = self.front.controller = controller
        self.run, self._picker = controller.run, picker
        theme.apply_theme(self.run.settings.chosen(THEME))
        self._is_drawing, self._closed, self._board_size = True, False, QSize()
        self._said_early: list[str] | None = []  # by the game's widget, before there is a panel
        self.table = GameTable(self, self.run.folder.path, self._say, controller)
        view, self.board = make_view(self.run.game, self.table)
        self.menus = Menus(self, controller, self.board)
        self.play = PlayView(controller, view, self.board, self.menus)
        self.rail = Rail(controller, self.menus)
        self.views: dict[Stop, PageView | ViewerView] = {}
        self.assisted = label(style="badge")
        self.assisted.setToolTip(
            tooltip(tr("An assisted game goes to a list of its own in the hall."))
        )
        self.assisted.hide()
        self._standing_told = ""
        self.menus.bar.setCornerWidget(self.assisted)
        self._stack = QStackedLayout()
        self.setLayout(layout := row(self.rail, self._stack, spacing=theme.SPACE, grow=self._stack))
        self._stack.addWidget(self.play)
        layout.setContentsMargins(theme.GAP, theme.GAP // 2, theme.SPACE, theme.SPACE)
        layout.setMenuBar(self.menus.bar)
        self.setFocusProxy(self.play)
        self.setAcceptDrops(self.board.acceptDrops())
        self._absence = AutoPause(self, self.run, lambda: controller.do(Builtin.PAUSE))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._retheme)
        said, self._said_early = self._said_early, None
        controller.say("\n".join([*said, *self.menus.clashes]), keep_others=True)

    @property
    def view(self) -> "PageView | ViewerView | None":
        """The page or the viewer that the player is at, if they are not at the board."""
        here = self.controller.places.here
        return self.views.get(here) if here else None

    def draw(self, change: Change, narration: str = "") -> None:
        is_a_move = change in (Change.MOVE, Change.NO_MOVE)
        if not is_a_move:
            theme.apply_theme(self.run.settings.chosen(THEME))
            self._fold()
        self._is_drawing = True
        self.play.draw(change, narration)
        self._is_drawing = False
        self._draw_standing()
        if not (is_a_move or self.run.play.practice):
            self._make_room()

    def show_place(self) -> None:
        places = self.controller.places
        if (here := places.here) and not here.board and here not in self.views:
            self.views[here] = self._view_of(here)
            self._stack.addWidget(self.views[here])
        if (shown := self.view or self.play) is not self._stack.currentWidget():
            had_the_focus = shown.focusWidget() if self.view else None
            self._stack.setCurrentWidget(shown)
            (had_the_focus if had_the_focus and had_the_focus.isVisible() else shown).setFocus()
        for stop in self.views.keys() - {*places.stops, *places.visited.values()}:
            self._forget(stop)
        if self.view and self.view.follow() and self.front.keys.is_in_use:
            QTimer.singleShot(0, self.view, self.view.take_the_keys)  # once its widgets are shown
        self.rail.follow()
        self.menus.follow()
        self._draw_standing()

    def _view_of(self, stop: Stop) -> "PageView | ViewerView":
        if stop.replay:
            from gamerack.qt.places.viewer import ViewerView

            return ViewerView(self.controller, *stop.replay, self.front.offer)
        from gamerack.qt.places.page import PageView

        body = self._picker(self.run) if stop.page is Builtin.OTHER_GAMES else None
        return PageView(self.controller, stop, body)

    def _forget(self, stop: Stop) -> None:
        self._stack.removeWidget(view := self.views.pop(stop))
        view.close()
        view.deleteLater()

    def _draw_standing(self) -> None:
        standing = "" if self.view else assistance_text(self.run.play)
        if standing != self.assisted.text():
            self.assisted.setText(standing)
            self.assisted.setVisible(bool(standing))
            self.menus.bar.setCornerWidget(self.assisted)  # or it keeps its old width
        if not self.view and standing != self._standing_told:
            announce(self, standing)
            self._standing_told = standing

    def _make_room(self) -> None:
        """Have the window grow, if the board is a new size and its cells would be too small."""
        if self.isVisible() and (wanted := self.board.sizeHint()) != self._board_size:
            self._board_size = wanted
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            least = wanted * _LEAST_SHARE if grows_to_fit(self.board) else wanted
            self.room_wanted.emit(least - self.play.room())

    def _fold(self) -> None:
        is_cramped = self.width() < NARROW or self.height() < self.rail.tallest
        self.rail.fold(is_cramped or self.run.settings.is_on(FOLD))

    def _say(self, message: str) -> None:
        """Show a message from the game's widget. One that comes with a scene hides no other."""
        if self._said_early is None:
            self.controller.say(message, keep_others=self._is_drawing)
        else:
            self._said_early.append(message)

    def _retheme(self) -> None:
        if not self._closed:
            self.draw(Change.WORDS)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.board.dragEnterEvent(event)  # so that a file may be dropped at any place

    def dropEvent(self, event: QDropEvent) -> None:
        self.board.dropEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fold()

    def showEvent(self, event: QShowEvent) -> None:
        self.front.keys.watch(self.window())
        self._absence.watch(self.window())
        self._board_size = self._board_size if self._board_size.isValid() else self.board.sizeHint()
        if self.run.archive.offered and not self.run.play.moved:
            key = self.menus.keys.get(page_label(Builtin.RESUME))
            announce(self, tr("{key} goes back to the saved game.", key=key) if key else "")
        self.play.draw_words()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._closed:
            self._closed = True
            self.front.close()
            for stop in list(self.views):
                self._forget(stop)
            self.controller.close()
            for action in self.actions():
                action.setEnabled(False)  # or its Alt keys would clash with the next game's
        super().closeEvent(event)


class Rail(QWidget):
    """A button for each place. The last two, which are about all the games, stand at its foot."""

    def __init__(self, controller: Controller, menus: Menus) -> None:
        super().__init__()
        self._controller, self._tools = controller, list[Tool]()
        self._is_folded: bool | None = None
        for place in (places := controller.places).rail:
            action = add_action(self, place.label, partial(controller.visit, place))
            keys = [menus.keys.get(page_label(page), "") for page in places.pages(place)]
            self._tools.append(Tool(action, place.icon or icon_path("games"), next(iter(keys), "")))
        named(self, tr("Places")).setLayout(
            column(*self._tools[:-2], None, *self._tools[-2:], spacing=4)
        )
        self.tallest = 64 * len(self._tools) + 40
        self.follow()

    def fold(self, is_folded: bool) -> None:
        if is_folded != self._is_folded:
            self._is_folded = is_folded
            for tool in self._tools:
                tool.show_name(0 if is_folded else 1)

    def follow(self) -> None:
        places = self._controller.places
        for place, tool in zip(places.rail, self._tools, strict=True):
            # Not by checking it, as a screen reader would then call each place a check box.
            if tool.objectName() != (style := "here" * (place is places.place)):
                tool.setObjectName(style)
                tool.style().polish(tool)
                tool.update()


class Front(FrontEnd):
    """The window as the controller sees it. It keeps one dialog at a time in front of the game."""

    traits = TRAITS
    controller: Controller

    def __init__(self, screen: GameScreen) -> None:
        self._screen, self.keys = screen, KeyGuard(screen)
        self.dialog: QDialog | None = None
        self._is_question = self._knows_the_key = False

    def own_commands(self) -> Mapping[Builtin, Callable[[], object]]:
        window, full = self._screen.window(), Qt.WindowState.WindowFullScreen
        return {
            Builtin.STATUS: lambda: self.announce(self.controller.run.counters_sentence()),
            Builtin.LEVEL: self._choose_level,
            Builtin.PREFERENCES: self._open_preferences,
            Builtin.FULL_SCREEN: lambda: window.setWindowState(window.windowState() ^ full),
            Builtin.CANCEL: self._escape,
            Builtin.OTHER_GAMES: partial(self.controller.places.enter, Builtin.OTHER_GAMES),
            Builtin.QUIT: window.close,
        }

    def own_words(self) -> Mapping[str, Callable[[], object]]:
        actions = self._screen.board.actions()
        return {one.objectName(): one.trigger for one in actions if one.objectName()}

    def _escape(self) -> None:
        window = self._screen.window()
        if not self.controller.cancel():
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)

    def key_names(self) -> Mapping[str, str]:
        return self._screen.menus.keys

    def draw(self, change: Change, narration: str = "") -> None:
        self._screen.draw(change, narration)

    def show_place(self) -> None:
        if self._is_question and not self.controller.places.is_at_the_board:
            self.close()
        self._screen.show_place()

    def tell(self, text: str) -> None:
        if view := self._screen.view:
            view.follow()
        self._screen.play.words_due.start()
        self.announce(text)

    def announce(self, text: str) -> None:
        announce(self._screen, text)

    def explain(self, explanation: Explanation) -> None:
        self._screen.draw(Change.WORDS)
        self.announce(explanation.spoken)
        if explanation.step_count and not (explanation.at or self._knows_the_key):
            self._screen.play.draw_words()  # so that a lesson's verdict is heard first
            # Translators: N is a key, the same in every language.
            self.announce(tr("Press N for the reasoning."))
        self._knows_the_key |= bool(explanation.at)

    def show_work(self) -> None:
        screen = self._screen
        for view in (screen.play.panel, *screen.views.values()):
            view.work.follow()
        if screen.run.play.status.over:
            screen.play.words_due.start()

    def open_page(self, sheet: Sheet, decline: str = "") -> None:
        from gamerack.qt.dialogs import SheetDialog

        self._present(SheetDialog(self._screen, self.controller, sheet, decline), bool(decline))

    def offer(self, question: Sheet, decline: str) -> None:
        self.open_page(question, decline)

    def _choose_level(self) -> None:
        from gamerack.qt.choices import Chooser

        self.controller.places.to_the_board()
        anchor = self._screen.play.header.level
        self._present(Chooser(self._screen, self.controller, anchor), is_question=True)

    def _open_preferences(self) -> None:
        from gamerack.qt.choices import PreferencesDialog

        self._present(PreferencesDialog(self._screen, self.controller))

    def ask(self, prompt: Prompt) -> None:
        from gamerack.qt.dialogs import NameDialog, PromptDialog, file_dialog

        if prompt.question.answer is not Answer.TEXT:
            self._present(file_dialog(self._screen, self.controller, prompt))
        elif prompt.unexpected:
            dialog = NameDialog(self._screen, prompt, self.controller.play_again)
            self._screen.play.panel.ask(dialog)
            self._present(dialog)
            self.keys.field = dialog.field
        else:
            self._present(PromptDialog(self._screen, prompt))

    def withdraw_questions(self) -> None:
        """Close a question. A name that was being typed is kept."""
        if self.dialog and self.keys.field:
            self.dialog.accept()
        elif self._is_question:
            self.close()

    def close(self) -> None:
        dialog, self.dialog, self.keys.field = self.dialog, None, None
        if dialog:
            dialog.close()

    def _present(self, dialog: QDialog, is_question: bool = False) -> None:
        self.withdraw_questions()
        self.close()
        self.dialog, self._is_question = dialog, is_question
        dialog.finished.connect(lambda: self._forget(dialog))
        dialog.show()
        dialog.activateWindow() if dialog.isWindow() else dialog.setFocus()

    def _forget(self, dialog: QDialog) -> None:
        if self.dialog is dialog:
            self.dialog = self.keys.field = None
            shown = self._screen.view or self._screen.play
            self._screen.activateWindow() if dialog.isWindow() else shown.setFocus()
            self._screen.play.words_due.start()  # which were held back for a name
        dialog.deleteLater()
