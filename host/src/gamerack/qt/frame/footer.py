"""The strip below the board: the message, a finished game's figures, and what to do next."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from gamerack.core.commands import Callback, Do
from gamerack.core.control.controller import Controller
from gamerack.language import tr, tr_in
from gamerack.qt.facts import Facts
from gamerack.qt.frame.panels import MessageBar, Stepper, Suggestions
from gamerack.qt.widgets import column, row

_LEFT = Qt.AlignmentFlag.AlignLeft
_BUTTONS = {
    Do.RESUME: tr("Resume saved game"),
    Do.RESTART: tr("Try again"),
    Do.UNDO: tr("Undo"),
    # Translators: a button: look back over this game.
    Do.REVIEW: tr_in("button", "Review"),
}


class Footer(QWidget):
    """Keeps one height, so that the board never moves under the player's hand."""

    def __init__(
        self, controller: Controller, messages: MessageBar, actions: Mapping[Do, QAction]
    ) -> None:
        super().__init__()
        self._controller = controller
        self._stepper = Stepper(actions[Do.PREVIOUS_STEP], actions[Do.NEXT_STEP], controller.follow)
        self._commands, self._next = Suggestions(controller.follow), Suggestions(controller.follow)
        self.figures = _Figures()
        self._messages = messages
        self._above = row(messages, self._stepper, grow=messages)
        self._below = row(self.figures, self._commands, self._next, grow=self.figures)
        self.setLayout(column(self._above, self._below, spacing=2, grow=self._above))
        self.arrange(1)

    def arrange(self, scale: float) -> None:
        """Lie below the board; or, in larger type, stand upright in the panel beside it."""
        upright, direction = scale > 1, QBoxLayout.Direction
        self._above.setDirection(direction.TopToBottom if upright else direction.LeftToRight)
        self._above.setAlignment(self._stepper, _LEFT if upright else Qt.AlignmentFlag(0))
        self._below.setContentsMargins(0, 8 * upright, 0, 0)
        self._messages.set_scale(scale)
        self.setMinimumHeight(0 if upright else self.fontMetrics().lineSpacing() * 5 + 10)

    def follow(self) -> None:
        controller = self._controller
        commands = [
            Callback(label=_BUTTONS[do], call=partial(controller.do, do))
            for do in controller.next_commands()
        ]
        self._commands.offer(commands, "small")
        self._next.offer(controller.suggestions(), "quiet" if controller.run.welcome else "next")
        self._stepper.show_place(controller.explanation)
        self.figures.show_items(controller.figures)
        self.figures.fit()


class _Figures(Facts):
    """Shows as many figures as there is room for."""

    def __init__(self) -> None:
        super().__init__(scale=1.05, style="")
        self.grid.setContentsMargins(4, 0, 0, 0)
        self.grid.setSpacing(12)
        self.grid.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def fit(self) -> None:
        right = 4
        for cell in self.cells:
            right += cell.sizeHint().width() + self.grid.horizontalSpacing()
            cell.setVisible(right - self.grid.horizontalSpacing() <= self.width())
