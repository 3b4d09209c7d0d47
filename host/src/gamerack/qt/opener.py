"""Open a game window's dialogs, one at a time. Each is imported when it is first wanted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog

from gamerack.api import Offer, Refused
from gamerack.game.choices import Choices
from gamerack.game.play import Play
from gamerack.game.record import Record

if TYPE_CHECKING:
    from gamerack.core.endings import Ending
    from gamerack.qt.window import GameWindow


class Dialogs:
    def __init__(self, window: "GameWindow") -> None:
        self._window = window
        self._run = window.run
        self.current: QDialog | None = None

    def close_all(self) -> None:
        dialog, self.current = self.current, None
        if dialog:
            dialog.close()

    def show_hall(self, hall: str = "", new_entry: str = "") -> None:
        from gamerack.qt.dialogs.hall import HallDialog

        hall = hall or self._run.play.record.header.hall
        self._present(HallDialog(self._window, self._run, hall, new_entry, self._show_stored))

    def ask_name(self, ending: "Ending") -> None:
        from gamerack.qt.dialogs.hall import NameDialog

        if ending.offered_name is not None:
            dialog = NameDialog(self._window, self._run, ending)
            dialog.accepted.connect(
                partial(self.show_hall, ending.result.hall, ending.result.ending)
            )
            self._present(dialog)

    def show_statistics(self) -> None:
        from gamerack.qt.dialogs.statistics import StatisticsDialog

        self._present(StatisticsDialog(self._window, self._run))

    def show_recent_games(self) -> None:
        from gamerack.qt.dialogs.game_lists import RecentGamesDialog

        self._present(RecentGamesDialog(self._window, self._run, self._show_stored))

    def show_preferences(self) -> None:
        from gamerack.qt.dialogs.preferences import PreferencesDialog

        self._present(PreferencesDialog(self._window, self._run.choices, self._set_choices))

    def show_help(self) -> None:
        from gamerack.qt.dialogs.help import HelpDialog

        self._present(HelpDialog(self._window, self._run.game))

    def show_offers(self, refusal: Refused) -> None:
        from gamerack.qt.dialogs.help import OffersDialog

        if refusal.offers:
            self._present(OffersDialog(self._window, refusal, self._take_offer))

    def show_review(self) -> None:
        from gamerack.core.replays import frozen

        try:
            self._run.prepare_review()
        except Refused as error:
            self._window.report(error)
            return
        header, events = self._run.play.record
        so_far = Record(header, [*events])
        self._show_viewer(partial(frozen, self._run.plugin, so_far), at_turning_point=True)

    def choose_replay(self) -> None:
        dialog = QFileDialog(self._window, "Open a replay")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.show_replay_file(Path(name)))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def show_replay_file(self, path: Path) -> None:
        from gamerack.core.replays import game_in_file

        self._show_viewer(partial(game_in_file, self._run.plugin, path))

    def _show_stored(self, ending: str) -> None:
        from gamerack.core.replays import stored_game

        self._show_viewer(partial(stored_game, self._run.plugin, self._run.results, ending))

    def _show_viewer(self, load: Callable[[], Play], at_turning_point: bool = False) -> None:
        from gamerack.qt.viewer import Viewer

        window, run = self._window, self._run

        def show(game: Play) -> None:
            def play_on(move_count: int) -> None:
                window.change(partial(run.play_on, game, move_count))

            self.close_all()  # first, as a viewer that closes cancels the review in hand
            self._present(Viewer(window, run, window.worker, game, play_on, at_turning_point))

        window.worker.submit(lambda _: load(), show)

    def _set_choices(self, choices: Choices, new_game: bool) -> None:
        if new_game:
            self._window.worker.cancel()
        self._run.set_choices(choices, new_game)
        self._window.retheme()
        self._window.refresh()

    def _take_offer(self, offer: Offer) -> None:
        self._window.change(partial(self._run.new_game, offer.setup))
        if offer.request:
            self._window.play(offer.request)

    def _present(self, dialog: QDialog) -> None:
        self.close_all()
        self.current = dialog
        dialog.finished.connect(lambda: self._forget(dialog))
        dialog.show()
        dialog.activateWindow()
        if notices := self._run.folder.take_notices():
            self._window.say("\n".join(notices))

    def _forget(self, dialog: QDialog) -> None:
        if self.current is dialog:
            self.current = None
            self._window.activateWindow()
        dialog.deleteLater()
