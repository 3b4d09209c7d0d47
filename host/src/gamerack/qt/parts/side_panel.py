"""Beside the board, for those who want it: live figures, and the games of this sitting."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QFrame, QLabel, QVBoxLayout

from gamerack.core.records.sitting import played, tally_text
from gamerack.core.run import Run
from gamerack.core.wording import figure_text
from gamerack.qt.dialogs.game_lists import GameList
from gamerack.qt.speech import reachable
from gamerack.qt.widgets import label

WIDTH = 250


class SidePanel(QFrame):
    def __init__(self, replay: Callable[[str], None]) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setFixedWidth(WIDTH)
        self._values: dict[str, QLabel] = {}
        self._form = QFormLayout()
        self._tally = label(style="muted")
        self.games = GameList("Games of this sitting", ["Result", "Time", "Figure"], replay)
        self.games.setHeaderHidden(True)
        self.games.setStyleSheet(
            "QTreeWidget { padding: 0; } QTreeWidget::item { padding: 0 2px; }"
        )
        self.games.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = QVBoxLayout(self)
        layout.addLayout(self._form)
        layout.addSpacing(6)
        layout.addWidget(self._tally)
        layout.addWidget(self.games, stretch=1)

    def show_run(self, run: Run) -> None:
        for figure in run.live_figures():
            if figure.key not in self._values:
                value = self._values[figure.key] = reachable(label(scale=1.05))
                value.setAlignment(Qt.AlignmentFlag.AlignRight)
                self._form.addRow(label(figure.label), value)
            self._values[figure.key].setText(figure_text(figure))
            self._values[figure.key].setAccessibleName(f"{figure.label}: {figure_text(figure)}")
        self._tally.setText(tally_text(run.finished))
        for ending in run.finished[self.games.topLevelItemCount() :]:
            key, *cells = played(run.game, ending)
            self.games.scrollToItem(self.games.add_game(key, cells))
