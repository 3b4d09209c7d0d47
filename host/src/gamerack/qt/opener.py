"""Open a game window's dialogs, one at a time. Each is imported when it is first wanted."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from gamerack.api import Level, Offer, Refused, Suggestion
from gamerack.core.run import Run, Watched
from gamerack.core.tasks import Check, Task
from gamerack.core.troubles import Trouble
from gamerack.core.worker import Group, Worker
from gamerack.game.choices import Choices
from gamerack.game.play import Play
from gamerack.qt.keys import KeyGuard

if TYPE_CHECKING:
    from gamerack.core.records.endings import Ending

Content = TypeVar("Content")


class Owner(Protocol):
    """What the dialogs ask of their window."""

    run: Run
    worker: Worker

    def say(self, message: str) -> None: ...
    def report(self, error: BaseException) -> None: ...
    def load(self, make: Callable[[], Task[None]]) -> None: ...
    def take_offer(self, offer: Offer) -> None: ...
    def take_suggestion(self, suggestion: Suggestion, about: Watched | None = None) -> None: ...

    def set_choices(self, choices: Choices, new_game: bool) -> None: ...


class Dialogs:
    def __init__(self, parent: QWidget, owner: Owner) -> None:
        self._parent, self._owner = parent, owner
        self._run = owner.run
        self.current: QDialog | None = None
        self.keys = KeyGuard(parent)
        self._is_question = False

    def close_all(self) -> None:
        dialog, self.current, self.keys.field = self.current, None, None
        if dialog:
            dialog.close()

    def show_hall(self) -> None:
        from gamerack.core.records.halls import read_halls
        from gamerack.qt.dialogs.hall import HallDialog

        game, results = self._run.game, self._run.results
        hall = self._run.play.record.header.hall
        self._look_up(
            partial(read_halls, game, results, hall),
            lambda halls: HallDialog(self._parent, game, halls, self.show_stored),
        )

    def ask_name(self, ending: "Ending") -> None:
        from gamerack.core.records.endings import naming
        from gamerack.qt.dialogs.hall import NameDialog

        def save(name: str) -> None:
            task = naming(self._run.results, ending, name)
            self._owner.worker.submit(Group.STORE, lambda: task, lambda _: None)

        if ending.offered_name is not None:
            dialog = NameDialog(self._parent, self._run.game, ending, save)
            self._present(dialog, is_question=True)
            self.keys.field = dialog.name
            self.keys.watch(dialog)

    def ask_level(self, level: Level) -> None:
        from gamerack.qt.dialogs.custom_level import CustomLevelDialog

        self._present(CustomLevelDialog(self._parent, self._run, level, self._owner.set_choices))

    def confirm_assisting(self, warning: str, go_ahead: Callable[[], None]) -> None:
        from gamerack.qt.dialogs.help import ConfirmDialog

        text = f"{warning} This game would count as assisted, and could not set a record."
        self._present(ConfirmDialog(self._parent, text, go_ahead), is_question=True)

    def drop_questions(self) -> None:
        """They were about a game that has since changed. A name that was being typed is kept."""
        if self.current and self.keys.field:
            self.current.accept()
        elif self._is_question:
            self.close_all()

    def show_statistics(self) -> None:
        from gamerack.core.records.statistics import summarise
        from gamerack.qt.dialogs.statistics import StatisticsDialog

        game, hall = self._run.game, self._run.play.record.header.hall
        self._look_up(
            partial(summarise, self._run.results, game.ranking),
            partial(StatisticsDialog, self._parent, game, hall),
        )

    def show_recent_games(self) -> None:
        from gamerack.core.records.halls import recent_games
        from gamerack.qt.dialogs.game_lists import RecentGamesDialog

        game, results = self._run.game, self._run.results
        self._look_up(
            lambda _: recent_games(game, results),
            lambda games: RecentGamesDialog(self._parent, game, games, self.show_stored),
        )

    def show_saved_games(self) -> None:
        from gamerack.core.records.saved_games import listing
        from gamerack.qt.dialogs.game_lists import SavedGamesDialog

        def resume(which: str) -> None:
            self.close_all()
            self._owner.load(partial(self._run.resume, which))

        self._look_up(
            partial(listing, self._run.game, self._run.keeper),
            lambda games: SavedGamesDialog(self._parent, games, resume),
        )

    def show_preferences(self) -> None:
        from gamerack.qt.dialogs.preferences import PreferencesDialog

        self._present(PreferencesDialog(self._parent, self._run, self._owner.set_choices))

    def show_help(self, keys: Mapping[str, str]) -> None:
        from gamerack.qt.dialogs.help import HelpDialog

        self._present(HelpDialog(self._parent, self._run.game, keys))

    def show_offers(self, refusal: Trouble) -> None:
        from gamerack.qt.dialogs.help import OffersDialog

        self._present(OffersDialog(self._parent, refusal, self._owner.take_offer))

    def show_review(self) -> None:
        from gamerack.core.records.replays import game_so_far

        try:
            self._run.prepare_review()
        except Refused as error:
            self._owner.report(error)
        else:
            self._show_viewer(game_so_far(self._run.play), at_turning_point=True)

    def choose_replay(self) -> None:
        from PySide6.QtWidgets import QFileDialog

        dialog = QFileDialog(self._parent, "Open a replay")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.show_replay_file(Path(name)))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def show_replay_file(self, path: Path) -> None:
        from gamerack.core.records.replays import game_in_file

        self._show_viewer(Task(partial(game_in_file, self._run.plugin, path)))

    def show_stored(self, ending: str) -> None:
        from gamerack.core.records.replays import stored_game

        self._show_viewer(Task(partial(stored_game, self._run.plugin, self._run.results, ending)))

    def _show_viewer(self, load: Task[Play], at_turning_point: bool = False) -> None:
        from gamerack.qt.viewer import Viewer

        def show(game: Play) -> None:
            def play_on(move_count: int) -> None:
                self._owner.load(partial(self._run.play_on, game, move_count))

            take = self._owner.take_suggestion
            self._present(Viewer(self._parent, self._run, game, play_on, at_turning_point, take))

        self._owner.worker.cancel(Group.LOOKUP)
        self._owner.worker.submit(Group.VIEWER, lambda: load, show)

    def _look_up(
        self, read: Callable[[Check], Content], make: Callable[[Content], QDialog]
    ) -> None:
        """What a dialog shows is read first, as the database may be large or locked."""
        task: Task[Any] = Task(read)
        self._owner.worker.cancel(Group.VIEWER)
        self._owner.worker.submit(
            Group.LOOKUP, lambda: task, lambda found: self._present(make(found))
        )

    def _present(self, dialog: QDialog, is_question: bool = False) -> None:
        self._owner.worker.cancel(Group.LOOKUP, Group.VIEWER)  # the last one asked for wins
        self.close_all()
        self.current, self._is_question = dialog, is_question
        dialog.finished.connect(lambda: self._forget(dialog))
        dialog.show()
        dialog.activateWindow()
        if notices := self._run.folder.take_notices():
            self._owner.say("\n".join(notices))

    def _forget(self, dialog: QDialog) -> None:
        if self.current is dialog:
            self.current = self.keys.field = None
            self._parent.activateWindow()
        dialog.deleteLater()
