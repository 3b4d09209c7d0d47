"""The hall of fame, and the question of a name."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit, QWidget

from gamerack.api import Game, printable
from gamerack.core.records.endings import MAX_NAME_LENGTH, Ending
from gamerack.core.records.halls import Hall, Line, figure_headings, lines_of
from gamerack.core.wording import hall_label
from gamerack.qt.dialogs.game_lists import RESULT_HEADINGS, GameList, hall_chooser
from gamerack.qt.theme import colours, icon_path
from gamerack.qt.widgets import Sheet, button, label, row


class HallDialog(Sheet):
    def __init__(
        self,
        parent: QWidget,
        game: Game[Any],
        halls: Mapping[str, Hall],
        replay: Callable[[str], None],
    ) -> None:
        super().__init__(parent, "Hall of fame", icon_path("hall"))
        self._halls = halls
        self.chooser = hall_chooser({name: hall.label for name, hall in halls.items()})
        columns = _columns(game)
        self.bests = GameList("Personal bests", ["Personal best", "", "Date"], replay)
        self.main = GameList("Top five", columns, replay)
        self.assisted = GameList("Assisted top five", columns, replay)
        self._empty = label(style="card", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty.setMinimumHeight(80)
        self._subheading = label("Assisted", scale=1.1)
        self._picked = self.main
        for part in (
            self.chooser,
            self.main,
            self._empty,
            self._subheading,
            self.assisted,
            self.bests,
        ):
            self.body.addWidget(part)
        self.body.addStretch()
        self._replay = button("Replay", lambda: self._picked.open_current())
        close = button("Close", self.reject, primary=True)
        self.add_buttons([self._replay, close])
        self._lists = self.main, self.assisted, self.bests
        for games in self._lists:
            games.itemSelectionChanged.connect(partial(self._pick, games))
        self.chooser.currentIndexChanged.connect(self._fill)
        self.setMinimumWidth(240 + 55 * len(columns))
        self._fill()
        close.setFocus()

    def _fill(self) -> None:
        hall = self._halls[self.chooser.currentData()]
        main, assisted = hall.main, hall.assisted
        self._picked = self.main if main else self.assisted
        _list(self.main, main)
        _list(self.assisted, assisted)
        self.bests.clear()
        for ending, *cells in hall.bests:
            self.bests.add_game(ending, cells)
        _fit(self.bests)
        self._empty.setText(hall.if_empty)
        self._empty.setVisible(not main)
        self._subheading.setVisible(bool(assisted))
        self._replay.setEnabled(bool(main or assisted or hall.bests))

    def _pick(self, games: GameList) -> None:
        if games.selectedItems():
            self._picked = games
            for other in self._lists:
                if other is not games:
                    other.clearSelection()


def _columns(game: Game[Any]) -> list[str]:
    return ["#", "Name", RESULT_HEADINGS[game.ranking], *figure_headings(game), "Date"]


def _list(games: GameList, lines: list[Line]) -> None:
    games.clear()
    for place, line in enumerate(lines, 1):
        games.add_game(line.ending, [str(place), line.name, line.exact, *line.figures, line.date])
    _fit(games)


def _fit(games: GameList) -> None:
    count = games.topLevelItemCount()
    games.setVisible(bool(count))
    games.ensurePolished()
    games.setFixedHeight(games.header().sizeHint().height() + games.sizeHintForRow(0) * count + 16)


class NameDialog(Sheet):
    """A new entry in its place. It is stored already, so this can only rename it."""

    def __init__(
        self,
        parent: QWidget,
        game: Game[Any],
        ending: Ending,
        save: Callable[[str], None],
    ) -> None:
        assert ending.placing
        title = "A personal best!" if ending.is_personal_best else "Hall of fame"
        super().__init__(parent, title, icon_path("hall"))
        self._save, self._offered = save, ending.placing.name
        hall = hall_label(game, ending.result.hall)
        self.body.addWidget(
            label(f"{hall}: {ending.achievement(game.ranking, exact=True)}", wrap=True)
        )
        if ending.records:
            self.body.addWidget(label(ending.records, "accent", wrap=True))
        self.places = GameList("Top five", _columns(game), lambda _: None)
        self.places.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.places.setSelectionMode(GameList.SelectionMode.NoSelection)
        self.body.addWidget(self.places)
        _list(self.places, lines_of(game, ending.placing.top))
        self._mine = self.places.topLevelItem(ending.placing.place - 1)
        self._mark_mine()
        self.name = QLineEdit(self._offered, maxLength=MAX_NAME_LENGTH)
        self.name.setAccessibleName(f"Place {ending.placing.place}. Your name")
        self.name.selectAll()
        self.name.textChanged.connect(self._show_name)
        done = button("Save", self.accept, primary=True)
        done.setAutoDefault(True)
        done.setDefault(True)
        self.body.addLayout(row(label("Your name"), self.name, done))
        self.name.setFocus()
        self.setMinimumWidth(240 + 55 * self.places.columnCount())
        # Low on the window, so that the top of the finished board stays in view.
        outline = QRect(QPoint(), self.sizeHint().expandedTo(self.minimumSize()))
        outline.moveCenter(parent.geometry().center())
        outline.moveBottom(
            min(parent.geometry().bottom() - 84, self.screen().availableGeometry().bottom() - 40)
        )
        self.move(outline.topLeft())

    def accept(self) -> None:
        self._save(self.name.text())
        super().accept()

    def _mark_mine(self) -> None:
        assert self._mine
        font = self.places.font()
        font.setBold(True)
        self._mine.setText(self.places.columnCount() - 1, "\N{BLACK STAR} just now")
        for column in range(self.places.columnCount()):
            self._mine.setFont(column, font)
            self._mine.setForeground(column, QColor(colours().accent))

    def _show_name(self, typed: str) -> None:
        if self._mine:
            self._mine.setText(1, printable(typed.strip()) or self._offered)
