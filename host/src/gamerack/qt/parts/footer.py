"""The strip below the board: the message, a finished game's figures, and what to do next."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QVBoxLayout, QWidget

from gamerack.api import Outcome, Suggestion, printable
from gamerack.core.commands import Do
from gamerack.core.run import Run
from gamerack.qt.parts.panels import MessageBar, Stepper, Suggestions
from gamerack.qt.speech import reachable
from gamerack.qt.widgets import button, label, native_name, row, tooltip

if TYPE_CHECKING:
    from gamerack.core.records.endings import Shown

_BUTTONS = {Do.RESUME: "Resume", Do.RESTART: "Try again", Do.UNDO: "Undo", Do.REVIEW: "Review"}


class Footer(QWidget):
    """It keeps one height, so that the board never moves under the player's hand."""

    def __init__(
        self,
        messages: MessageBar,
        actions: Mapping[Do, QAction],
        take: Callable[[Suggestion], None],
    ) -> None:
        super().__init__()
        self._actions = actions
        self._stepper = Stepper(actions[Do.PREVIOUS_STEP], actions[Do.NEXT_STEP])
        messages.add(self._stepper)
        self._about_the_message = Suggestions(take)
        messages.add(self._about_the_message)
        self.figures = _Figures()
        self._buttons: dict[Do, QPushButton] = {}
        self._wanted: list[Do] = []
        self._suggestions = Suggestions(take)
        self._row = row(self.figures, self._suggestions)
        self._row.setStretch(0, 1)
        self._row.setSpacing(6)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(messages, stretch=1)
        layout.addLayout(self._row)
        self.setMinimumHeight(self.fontMetrics().lineSpacing() * 5 + 10)

    def show_run(self, run: Run) -> None:
        play = run.play
        lost = play.status.over and play.status.outcome is Outcome.LOST
        wanted = [Do.RESUME] if run.keeper.offered and (play.practice or not play.moved) else []
        wanted += [Do.RESTART] if lost else []
        if play.status.over and not (play.practice and (lost or play.status.suggestions)):
            wanted += [Do.UNDO, Do.REVIEW] if lost else [Do.REVIEW]
        if wanted != self._wanted:
            self._wanted = wanted
            self._show_buttons()
        self._suggestions.offer(run.suggestions, "quiet" if run.welcome else "next")
        self._about_the_message.offer(() if run.showing.at else run.showing.suggestions)
        self._stepper.show_place(run.showing)
        self.figures.show_figures(run.ending.in_full(run.game.ranking) if run.ending else [])

    def _show_buttons(self) -> None:
        """They are made when first wanted, which is never on a first screen."""
        if not self._buttons:
            for do, text in _BUTTONS.items():
                made = self._buttons[do] = button(text, self._actions[do].trigger)
                made.setObjectName("small")
                made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                made.setToolTip(tooltip(f"{text} ({native_name(self._actions[do].shortcut())})"))
                self._row.insertWidget(self._row.count() - 1, made)
        for do, made in self._buttons.items():
            made.setVisible(do in self._wanted)


class _Figures(QWidget):
    """As many as there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: Sequence[Shown] = []
        self._blocks: list[QWidget] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_figures(self, figures: "Sequence[Shown]") -> None:
        if figures == self._shown:
            return
        self._shown = figures
        for block in self._blocks:
            block.setParent(None)
            block.deleteLater()
        self._blocks = [self._block(figure) for figure in figures]
        self.setMinimumHeight(max((block.height() for block in self._blocks), default=0))
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _block(self, figure: "Shown") -> QWidget:
        block, name = QWidget(self), printable(figure.label)
        value = reachable(label(figure.text, scale=1.05))
        value.setAccessibleName(f"{name}: {value.text()}")
        value.setAccessibleDescription(printable(figure.help))
        layout = QVBoxLayout(block)
        layout.setContentsMargins(4, 0, 9, 0)
        layout.setSpacing(0)
        layout.addWidget(value)
        layout.addWidget(label(name, "muted"))
        block.setToolTip(tooltip(f"{name}. {figure.help}" if figure.help else name))
        block.adjustSize()
        return block

    def _place(self) -> None:
        left = 0
        for block in self._blocks:
            block.move(left, (self.height() - block.height()) // 2)
            left += block.width()
            block.setVisible(left <= self.width())
        self.setToolTip(tooltip(", ".join(f"{one.label}: {one.text}" for one in self._shown)))
