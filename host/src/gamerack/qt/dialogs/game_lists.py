"""Lists of games, from which one can be replayed or resumed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from gamerack.api import Game, Ranking, printable
from gamerack.core.records.halls import RecentGame, figure_headings
from gamerack.core.records.saved_games import SavedGame
from gamerack.qt.sizing import fit_to_screen
from gamerack.qt.theme import icon_path
from gamerack.qt.widgets import Sheet, button, label, named

RESULT_HEADINGS = {Ranking.TIME: "Time", Ranking.SCORE: "Score", Ranking.MOVES: "Moves"}


def hall_chooser(labels: Mapping[str, str]) -> QComboBox:
    """Each item's data is the hall's name."""
    chooser = named(QComboBox(), "Board")
    chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for hall, text in labels.items():
        chooser.addItem(text, hall)
    return chooser


class GameList(QTreeWidget):
    def __init__(self, name: str, columns: Sequence[str], open_game: Callable[[str], None]) -> None:
        """The second column takes the spare width."""
        super().__init__()
        self._open_game = open_game
        self.setAccessibleName(name)
        self.setHeaderLabels(columns)
        self.setRootIsDecorated(False)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.itemDoubleClicked.connect(lambda: self.open_current())

    def add_game(self, key: str, cells: Sequence[str]) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self, [printable(cell) for cell in cells])
        item.setSizeHint(1, QSize(0, self.fontMetrics().height() + 10))
        item.setData(0, Qt.ItemDataRole.UserRole, key)
        return item

    def open_current(self) -> None:
        if item := self.currentItem() or self.topLevelItem(0):
            self._open_game(item.data(0, Qt.ItemDataRole.UserRole))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_current()
        else:
            super().keyPressEvent(event)


class _ListDialog(Sheet):
    def fill(self, games: GameList, verb: str, if_empty: str) -> None:
        self.games = games
        close = button("Close", self.reject, primary=True)
        if first := games.topLevelItem(0):
            games.setCurrentItem(first)
            self.body.addWidget(games)
            self.add_buttons([button(verb, games.open_current), close])
            fit_to_screen(self, QSize(520 + 45 * games.columnCount(), 440))
        else:
            self.body.addWidget(label(if_empty, "muted"))
            self.add_buttons([close])


class RecentGamesDialog(_ListDialog):
    def __init__(
        self,
        parent: QWidget,
        game: Game[Any],
        recent: Iterable[RecentGame],
        replay: Callable[[str], None],
    ) -> None:
        super().__init__(parent, "Recent games", icon_path("clock"))
        games = GameList(
            "Recent games",
            ["When", "Board", "Result", RESULT_HEADINGS[game.ranking], *figure_headings(game)],
            replay,
        )
        for one in recent:
            games.add_game(one.ending, [one.when, one.level, one.outcome, one.result, *one.figures])
        self.fill(games, "Replay", "No games yet. Finish one, and it will be here.")


class SavedGamesDialog(_ListDialog):
    def __init__(
        self, parent: QWidget, saved: Iterable[SavedGame], resume: Callable[[str], None]
    ) -> None:
        super().__init__(parent, "Saved games", icon_path("pause"))
        games = GameList("Saved games", ["Left", "Board", "Progress", "Played"], resume)
        for one in saved:
            games.add_game(one.id, [one.age, one.level, one.progress, one.played])
        self.fill(games, "Resume", "None yet. A game that you leave unfinished is kept here.")
