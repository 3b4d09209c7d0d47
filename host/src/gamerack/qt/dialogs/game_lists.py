"""Lists of stored games, from which a replay can be opened."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from gamerack.api import printable
from gamerack.core.run import Run
from gamerack.core.wording import local_date, result_text
from gamerack.qt.theme import icon_path
from gamerack.qt.widgets import Sheet, button, label, named

_RECENT_GAMES = 100


def hall_chooser(halls: Iterable[str], current: str) -> QComboBox:
    chooser = named(QComboBox(), "Board")
    chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for hall in dict.fromkeys([current, *halls]):
        chooser.addItem(printable(hall), hall)
    return chooser


class GameList(QTreeWidget):
    def __init__(self, name: str, columns: Sequence[str], replay: Callable[[str], None]) -> None:
        """The second column takes the spare width."""
        super().__init__()
        self._replay = replay
        self.setAccessibleName(name)
        self.setHeaderLabels(columns)
        self.setRootIsDecorated(False)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.itemDoubleClicked.connect(lambda: self.replay_current())

    def add_game(self, ending: str, cells: Sequence[str]) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self, [printable(cell) for cell in cells])
        item.setSizeHint(1, QSize(0, self.fontMetrics().height() + 14))
        item.setData(0, Qt.ItemDataRole.UserRole, ending)
        return item

    def replay_current(self) -> None:
        if item := self.currentItem() or self.topLevelItem(0):
            self._replay(item.data(0, Qt.ItemDataRole.UserRole))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.replay_current()
        else:
            super().keyPressEvent(event)


class RecentGamesDialog(Sheet):
    def __init__(self, parent: QWidget, run: Run, replay: Callable[[str], None]) -> None:
        super().__init__(parent, "Recent games", icon_path("clock"))
        ranking = run.game.ranking
        self.games = GameList("Recent games", ["When", "Board", "Result", ranking.title()], replay)
        for game in reversed(run.results.games(latest=_RECENT_GAMES)):
            if game.result != "abandoned":
                when = local_date(game.finished_at, with_time=True)
                result = game.result + (", assisted" if game.assisted else "")
                figure = result_text(ranking, game.time_ms, game.score)
                self.games.add_game(game.ending, [when, game.hall, result, figure])
        close = button("Close", self.reject, primary=True)
        if first := self.games.topLevelItem(0):
            self.games.setCurrentItem(first)
            self.body.addWidget(self.games)
            self.add_buttons([button("Replay", self.games.replay_current), close])
            self.resize(680, 440)
        else:
            self.body.addWidget(label("No games yet. Finish one, and it will be here.", "muted"))
            self.add_buttons([close])
