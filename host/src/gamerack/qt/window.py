"""The window around a game's widget. It is the `Table` that the widget plays on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QShowEvent
from PySide6.QtWidgets import (
    QMainWindow,
    QStackedLayout,
    QVBoxLayout,
    QWidget,
)

from gamerack.api import Action, Offer, Ranking, Reply, Suggestion, printable
from gamerack.core import scenes
from gamerack.core.assistance import standing_text
from gamerack.core.commands import Do
from gamerack.core.levels import level_text
from gamerack.core.run import Run, Watched
from gamerack.core.tasks import Background, Task
from gamerack.core.troubles import trouble
from gamerack.core.worker import CANCELLABLE, Group
from gamerack.game.choices import SIDE_PANEL, THEME, Choices
from gamerack.qt import theme
from gamerack.qt.absence import Absence
from gamerack.qt.opener import Dialogs
from gamerack.qt.parts.footer import Footer
from gamerack.qt.parts.header import Header
from gamerack.qt.parts.level_menu import LevelMenu
from gamerack.qt.parts.menus import Menus
from gamerack.qt.parts.panels import MessageBar, PauseCover
from gamerack.qt.sizing import Sizer
from gamerack.qt.speech import announce, as_group
from gamerack.qt.views import make_view
from gamerack.qt.widgets import label, row, tooltip
from gamerack.qt.worker import WorkerLink
from gamerack.storage.window_sizes import WindowSizes

if TYPE_CHECKING:
    from gamerack.qt.parts.side_panel import SidePanel

_FRAME = QSize(72, 160)  # about what the menu bar, the panels and the toolbar take


class _InBackground(Background):
    def __init__(self, window: "GameWindow") -> None:
        self._window = window

    def store(self, task: Task[None]) -> None:
        self._window.worker.submit(Group.STORE, lambda: task, lambda _: self._window.tell_endings())

    def interrupt(self) -> None:
        self._window.dialogs.drop_questions()
        self._window.worker.cancel(Group.MOVE, Group.ACTION)


class GameWindow(QMainWindow):
    other_games_wanted = Signal()
    playable = True

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run
        self.setWindowTitle(run.plugin.name)
        self.setWindowIcon(theme.app_icon(run.game.icon))
        theme.apply_theme(run.preferences[THEME.name])
        self.messages = MessageBar(self.cancel, lines=2)
        self.worker = WorkerLink(self, self.report, self.messages.show_busy).worker
        self.dialogs = Dialogs(self, self)
        self._actions = {action.word: action for action in run.game.actions}
        self._closed = False
        self._early_messages: list[str] = []
        self._told: list[str] = []
        self._said_in_scene: list[str] = []  # by the widget, as it was shown the last one
        self._remarks: list[str] = []  # on a practice game, for as long as it is over
        self._followed: object = None  # the game and the choices that the header speaks of
        self._introduced: object = None
        self._beginning = ""  # how the next game came about
        self._best_score: int | None = None
        self._view, self.board = make_view(run.game, self)
        self.levels = (
            LevelMenu(self, run, self._play_level, self.dialogs.ask_level, self.perform)
            if run.game.levels
            else None
        )
        self.menus = Menus(
            self, run.game, self.board, self._handlers(), self._activate, self.levels
        )
        self._lay_out()
        self._sizer = Sizer(self, WindowSizes(run.folder), _FRAME)
        self._absence = Absence(self, run, self.toggle_pause)
        self._tick = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._tick.timeout.connect(self._show_counters)
        self._step = QTimer(self, singleShot=True)
        self._step.timeout.connect(self._take_step)
        self._stepping_from: object = None
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.retheme)
        run.background = _InBackground(self)
        self._show()
        offer = "You have a saved game." if run.keeper.offered else ""
        self._tell(offer, *self.menus.clashes, *self._early_messages)
        self.board.setFocus()

    def _handlers(self) -> dict[Do, Callable[[], object]]:
        run, dialogs = self.run, self.dialogs
        return {
            Do.NEW: partial(self.change, run.new_game),
            Do.RESTART: partial(self.change, run.restart, "Restarted"),
            Do.RESUME: partial(self.load, run.resume),
            Do.SAVED_GAMES: dialogs.show_saved_games,
            Do.PAUSE: self.toggle_pause,
            Do.UNDO: partial(self._step_back_or_on, run.undo, "Undone"),
            Do.REDO: partial(self._step_back_or_on, run.redo, "Redone"),
            Do.STATUS: lambda: self.announce(scenes.counters_sentence(run)),
            Do.HALL: dialogs.show_hall,
            Do.STATISTICS: dialogs.show_statistics,
            Do.REVIEW: dialogs.show_review,
            Do.RECENT_GAMES: dialogs.show_recent_games,
            Do.OPEN_REPLAY: dialogs.choose_replay,
            Do.HELP: lambda: dialogs.show_help(self.menus.keys),
            Do.OTHER_GAMES: self.other_games_wanted.emit,
            Do.QUIT: self.close,
            Do.PREFERENCES: dialogs.show_preferences,
            Do.FULL_SCREEN: self.toggle_full_screen,
            Do.NEXT_STEP: partial(self._turn, 1),
            Do.PREVIOUS_STEP: partial(self._turn, -1),
            Do.CANCEL: self.cancel,
        }

    def _lay_out(self) -> None:
        self.header = Header(self.menus.host, self.levels)
        self.footer = Footer(self.messages, self.menus.host, self.take_suggestion)
        self.assisted = label(style="badge")
        self.assisted.setToolTip(tooltip("An assisted game goes to a list of its own in the hall."))
        self.assisted.hide()
        self.menuBar().setNativeMenuBar(False)  # a native one has no corner
        self.menuBar().setCornerWidget(self.assisted)
        self._stage = as_group(QWidget())  # its name is heard as the focus comes to the board
        self._stack = QStackedLayout(self._stage)
        self._stack.addWidget(self.board)
        self._cover: PauseCover | None = None
        self.side_panel: SidePanel | None = None
        self._middle = middle = row(self._stage, self.menus.rail)
        middle.setStretch(0, 1)
        centre = QWidget()
        layout = QVBoxLayout(centre)
        layout.setContentsMargins(12, 2, 12, 6)
        layout.setSpacing(4)
        layout.addWidget(self.header)
        layout.addLayout(middle, stretch=1)
        layout.addWidget(self.footer)
        self.setCentralWidget(centre)

    # The Table

    @property
    def folder(self) -> Path:
        return self.run.folder.path

    def play(self, request: str) -> None:
        if self.run.step_due:
            self._take_step()
        self.worker.submit(Group.MOVE, partial(self.run.move, request), self._show_move)

    def announce(self, text: str) -> None:
        announce(self, printable(text))

    def perform(
        self, word: str, argument: str = "", then: Callable[[Reply], None] | None = None
    ) -> None:
        self._perform(self._actions[word], argument, then)

    def take_suggestion(self, suggestion: Suggestion, about: Watched | None = None) -> None:
        self._perform(self._actions[suggestion.word], suggestion.argument, about=about)
        self.board.setFocus()

    def _perform(
        self,
        action: Action[Any],
        argument: str,
        then: Callable[[Reply], None] | None = None,
        about: Watched | None = None,
    ) -> None:
        def show(reply: Reply) -> None:
            if action.stays:
                self.run.lens = action
            self.refresh(self.run.showing.text)
            if reply.setup is not None:
                self._ask_for_the_verdict()
            if then:
                then(reply)

        def go_ahead() -> None:
            self._carry_on()
            make = partial(self.run.action, action, argument, self.messages.note_progress, about)
            self.worker.submit(Group.ACTION, make, show)

        # With an argument, or from the viewer, an action that starts a game is not about this one.
        elsewhere = action.in_viewer and (about or argument)
        if self.run.would_cost_the_record(action) and not elsewhere:
            self.dialogs.confirm_assisting(action.warning, go_ahead)
        else:
            go_ahead()

    def watch(self, path: Path) -> None:
        self.dialogs.show_replay_file(path)

    def trace(self, x: int, y: int, buttons: int) -> None:
        self.run.play.trace(x, y, buttons)

    def say(self, message: str) -> None:
        if not self.isVisible():
            self._early_messages.append(message)
        self._told = [message]
        self._said_in_scene.append(message)
        self.messages.say(message)

    # The host's own commands

    def change(self, change: Callable[[], None], word: str = "New game") -> None:
        self._carry_on()
        self._beginning = word
        try:
            change()
        except Exception as error:
            self.report(error)
        else:
            self._show_change()

    def _step_back_or_on(self, step: Callable[[], None], word: str) -> None:
        def step_and_tell() -> None:
            before = self.run.play.state
            step()
            self.announce(self.run.change_sentence(word, before))

        self.change(step_and_tell)

    def load(self, make: Callable[[], Task[None]]) -> None:
        """Change to a game that may take a while to rebuild."""
        self._beginning = "Resumed"
        self.worker.cancel(Group.MOVE, Group.ACTION)
        self.worker.submit(Group.MOVE, make, lambda _: self._show_change())

    def take_offer(self, offer: Offer) -> None:
        def take() -> None:
            first_move = self.run.take_offer(offer)
            self.worker.submit(Group.MOVE, lambda: first_move, self._show_move)

        self.change(take)

    def set_choices(self, choices: Choices, new_game: bool) -> None:
        self.run.set_choices(choices, new_game)
        self.retheme()
        self.refresh()

    def toggle_pause(self) -> None:
        if not self.run.play.status.over:
            self.run.pause(not self.run.play.paused)
            self.refresh("Paused." if self.run.play.paused else "")

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def cancel(self) -> None:
        run = self.run
        if self.worker.busy_with(*CANCELLABLE):
            self.worker.cancel(*CANCELLABLE)
            self.say("Cancelled.")
        elif run.showing.overlay is not None or run.showing.step_count:
            if run.lens and run.lens.word == run.showing.word:
                run.lens = None
            run.dismiss()
            self.refresh()
        elif self.isFullScreen():
            self.toggle_full_screen()

    def retheme(self) -> None:
        if not self._closed:
            theme.apply_theme(self.run.preferences[THEME.name])
            self.header.retheme()
            self._show()

    def report(self, error: BaseException) -> None:
        told = trouble(error, self.run.plugin, self.run.folder)
        self._tell(told.message)
        if told.offers:
            self.dialogs.show_offers(told)

    def refresh(self, message: str = "", stepped: bool = False) -> None:
        self._show(stepped)
        self._tell(message, *self._said_in_scene)
        run = self.run
        free = not (
            run.showing.pages or run.play.paused or self.worker.busy_with(Group.MOVE, Group.ACTION)
        )
        if run.lens and free:
            self.worker.submit(
                Group.ACTION, partial(run.look_again, run.lens), lambda _: self._show()
            )

    def tell_endings(self) -> None:
        """Storing is done, so add what came of it to what has been said."""
        if self._closed:
            return
        endings = self.run.take_endings()
        self._followed = None  # the best score may have changed
        self._show()
        self._remarks += self.run.take_remarks()
        self._tell(
            *self._told,
            *self._said_in_scene,
            *(text for one in endings for text in (one.remark, one.records)),
        )
        for ending in endings:
            self.dialogs.ask_name(ending)

    def _activate(self, word: str) -> None:
        """An action's key or button. Again, it switches that action off, or shows its next step."""
        run = self.run
        if run.lens is self._actions[word]:
            self.worker.cancel(Group.ACTION)
            run.lens = None
            run.dismiss()
            self.refresh()
        elif run.showing.word == word and run.showing.step_count:
            self._turn(1)
        else:
            self.menus.own[word].setChecked(False)  # until the game has answered
            self.perform(word)

    def _play_level(self, choices: Choices) -> None:
        self.change(partial(self.run.set_choices, choices, new_game=True))

    def _turn(self, by: int) -> None:
        self.run.showing = self.run.showing.turned(by)
        self.refresh(self.run.showing.text)

    def _show_move(self, moved: bool) -> None:
        ended = moved and self.run.play.status.over
        if ended:
            self.paint_board_now()
        self.refresh(stepped=moved and not ended)
        if ended or self.run.play.status.commented:
            self._ask_for_the_verdict()

    def _show_change(self) -> None:
        self.refresh()
        self.board.setFocus()
        self._ask_for_the_verdict()

    def _ask_for_the_verdict(self) -> None:
        """As an action, so that the next game cancels it."""
        if task := self.run.verdict():
            self.worker.submit(
                Group.ACTION, lambda: task, lambda _: self.refresh(self.run.showing.text)
            )

    def _carry_on(self) -> None:
        if self.run.play.paused:
            self.toggle_pause()

    # Showing the game

    def paint_board_now(self) -> None:
        """The last move of a game shows first, ahead of the new layout that its end brings."""
        self._view.show_scene(scenes.scene(self.run, dark=theme.is_dark(), stepped=True))
        QGuiApplication.sendPostedEvents(self, QEvent.Type.UpdateRequest)

    def _show(self, stepped: bool = False) -> None:
        run, play = self.run, self.run.play
        self._said_in_scene = []
        self._view.show_scene(scenes.scene(run, dark=theme.is_dark(), stepped=stepped))
        self._time_the_step()
        if play.paused and self._cover is None:
            self._cover = PauseCover(self.toggle_pause)
            self._stack.addWidget(self._cover)
        wanted = self._cover if play.paused and self._cover else self.board
        if self._stack.currentWidget() is not wanted:
            self._stack.setCurrentWidget(wanted)
            self.header.pause.set_picture(theme.icon_path("play" if play.paused else "pause"))
            wanted.setFocus()
        host = self.menus.host
        host[Do.UNDO].setEnabled(play.can_undo)
        host[Do.REDO].setEnabled(play.can_redo)
        host[Do.PAUSE].setEnabled(not play.status.over)
        host[Do.REVIEW].setEnabled(bool(play.timeline.moves))
        self.footer.show_run(run)
        self._show_assistance()
        if self._followed != (play, run.choices.chosen):
            self._follow_a_new_game()
        for word, action in self.menus.own.items():
            action.setChecked(run.lens is self._actions[word])
        beside = self._show_side_panel()
        self._show_counters()
        self._sizer.follow(self.board.sizeHint() + QSize(beside, 0))

    def _time_the_step(self) -> None:
        state = self.run.play.state if self.run.step_due else None
        if state is not self._stepping_from:
            self._stepping_from = state
            self._step.stop()
            if self.run.step_due:
                self._step.start(self.run.play.status.next_ms)

    def _take_step(self) -> None:
        self._step.stop()
        self.worker.submit(Group.MOVE, self.run.step, self._show_move)

    def _show_side_panel(self) -> int:
        """Gives the width that it takes."""
        wanted = self.run.settings.is_on(SIDE_PANEL)
        if wanted and self.side_panel is None:
            from gamerack.qt.parts.side_panel import SidePanel

            self.side_panel = SidePanel(self.dialogs.show_stored)
            self._middle.addWidget(self.side_panel)
        if self.side_panel:
            self.side_panel.setVisible(wanted)
        return self.side_panel.width() if self.side_panel and wanted else 0

    def _show_assistance(self) -> None:
        if (text := standing_text(self.run.play, self.run.assisted_by)) != self.assisted.text():
            self.assisted.setText(text)
            self.assisted.setVisible(bool(text))
            self.menuBar().setCornerWidget(self.assisted)  # or it keeps its old width
            announce(self.assisted, text)

    def _follow_a_new_game(self) -> None:
        run = self.run
        self._followed = run.play, run.choices.chosen
        if run.play is not self._introduced:
            first, self._introduced = self._introduced is None, run.play
            self._stage.setAccessibleName(about := scenes.introduction(run))
            if not first:
                self.announce(f"{self._beginning}: {about}.")
            self._beginning = "New game"
        if self.levels:
            self.header.show_level(level_text(run))
        if run.game.ranking is Ranking.SCORE:
            self._best_score = self._best_score or 0
            self.worker.submit(Group.GLANCE, run.best_score, self._show_best_score)

    def _show_best_score(self, score: int) -> None:
        self._best_score = score
        self._show_counters()

    def _show_counters(self) -> None:
        play = self.run.play
        ms = play.clock.ms
        self.header.counters.show_counters(
            [*scenes.counters(self.run, self._best_score), scenes.clock(play)]
        )
        if self.side_panel and not self.side_panel.isHidden():
            self.side_panel.show_run(self.run)
        if play.clock.running:
            self._tick.start(1000 - ms % 1000)
        else:
            self._tick.stop()

    def _tell(self, *messages: str) -> None:
        status, showing = self.run.play.status, self.run.showing
        lead = scenes.message_lead(self.run)
        self._told = list(dict.fromkeys([*messages, *self.run.folder.take_notices()]))
        self._remarks = self._remarks if status.over else []
        if lead and showing.text and status.over:  # its verdict follows
            text = " ".join(
                filter(None, [f"{lead.removesuffix('.')}.", *self._told, *self._remarks])
            )
        else:
            text = "\n".join(
                filter(None, [lead, *self._told, *([] if showing.at else self._remarks)])
            )
        if text != self.messages.text:
            self.messages.say(text)

    # Qt's events

    def showEvent(self, event: QShowEvent) -> None:
        self.dialogs.keys.watch(self)
        self._absence.watch()
        super().showEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._closed:
            self._closed = True
            self._tick.stop()
            self._step.stop()
            self.dialogs.close_all()
            if self.worker.busy:
                self.run.results.hurry()
            self.worker.close()
            self.run.background = Background()
            self.run.close()
            self._sizer.remember()
            for action in self.actions():
                action.setEnabled(False)  # or its Alt keys would clash with the next window's
        super().closeEvent(event)
