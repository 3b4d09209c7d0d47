"""The hall of fame, and the question of a name."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from gamerack.api import Ranking
from gamerack.core.endings import MAX_NAME_LENGTH, Ending
from gamerack.core.halls import Hall, Line
from gamerack.qt.dialogs.game_lists import RESULT_HEADINGS, GameList, hall_chooser
from gamerack.qt.theme import icon_path
from gamerack.qt.widgets import Sheet, button, label


class HallDialog(Sheet):
    def __init__(
        self,
        parent: QWidget,
        ranking: Ranking,
        halls: Mapping[str, Hall],
        new_entry: str,
        replay: Callable[[str], None],
    ) -> None:
        super().__init__(parent, "Hall of fame", icon_path("hall"))
        self._halls, self._new_entry = halls, new_entry
        self.chooser = hall_chooser({name: hall.label for name, hall in halls.items()})
        columns = ["#", "Name", RESULT_HEADINGS[ranking], "Date"]
        self.main = GameList("Top five", columns, replay)
        self.assisted = GameList("Assisted top five", columns, replay)
        self._empty = label(style="card", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty.setMinimumHeight(80)
        self._subheading = label("Assisted", scale=1.1)
        self._picked = self.main
        for part in (self.chooser, self.main, self._empty, self._subheading, self.assisted):
            self.body.addWidget(part)
        self.body.addStretch()
        self._replay = button("Replay", lambda: self._picked.open_current())
        close = button("Close", self.reject, primary=True)
        self.add_buttons([self._replay, close])
        self.main.itemSelectionChanged.connect(partial(self._pick, self.main, self.assisted))
        self.assisted.itemSelectionChanged.connect(partial(self._pick, self.assisted, self.main))
        self.chooser.currentIndexChanged.connect(self._fill)
        self.setMinimumWidth(460)
        self._fill()
        close.setFocus()

    def _fill(self) -> None:
        hall = self._halls[self.chooser.currentData()]
        main, assisted = hall.main, hall.assisted
        self._picked = self.main if main else self.assisted
        self._list(self.main, main)
        self._list(self.assisted, assisted)
        self._empty.setText(hall.if_empty)
        self._empty.setVisible(not main)
        self._subheading.setVisible(bool(assisted))
        self._replay.setEnabled(bool(main or assisted))

    def _list(self, games: GameList, entries: list[Line]) -> None:
        games.clear()
        for place, entry in enumerate(entries, 1):
            is_new = entry.ending == self._new_entry
            when = "\N{BLACK STAR} just now" if is_new else entry.date
            item = games.add_game(entry.ending, [str(place), entry.name, entry.result, when])
            if is_new:
                font = games.font()
                font.setBold(True)
                for column in range(games.columnCount()):
                    item.setFont(column, font)
                games.setCurrentItem(item)
        games.setVisible(bool(entries))
        games.ensurePolished()
        rows = games.sizeHintForRow(0) * len(entries)
        games.setFixedHeight(games.header().sizeHint().height() + rows + 16)

    def _pick(self, games: GameList, other: GameList) -> None:
        if games.selectedItems():
            self._picked = games
            other.clearSelection()


class NameDialog(Sheet):
    """The entry is stored already, under the offered name; this can only rename it."""

    def __init__(
        self, parent: QWidget, ranking: Ranking, ending: Ending, save: Callable[[str], None]
    ) -> None:
        super().__init__(parent, "Hall of fame", icon_path("hall"))
        self._save = save
        self.body.addWidget(label(f"{ending.achievement(ranking)} What is your name?"))
        self.name = QLineEdit(ending.offered_name or "", maxLength=MAX_NAME_LENGTH)
        self.name.setAccessibleName("Your name")
        self.name.selectAll()
        self.body.addWidget(self.name)
        self.add_buttons([button("Save", self.accept, primary=True)])
        # Low on the window, so that the finished board and its banner stay in view.
        outline = QRect(QPoint(), self.sizeHint())
        outline.moveCenter(parent.geometry().center())
        outline.moveBottom(parent.geometry().bottom() - 40)
        self.move(outline.topLeft())

    def accept(self) -> None:
        super().accept()
        self._save(self.name.text())
