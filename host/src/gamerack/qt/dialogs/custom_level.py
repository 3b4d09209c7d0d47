"""Ask for the value of a level that is the player's own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gamerack.api import Level, Refused
from gamerack.core import levels
from gamerack.core.run import Run
from gamerack.game.choices import Choices, with_value
from gamerack.qt.dialogs.choosers import ValueFields
from gamerack.qt.speech import announce
from gamerack.qt.widgets import Sheet, button, label, relabel, row


class CustomLevelDialog(Sheet):
    def __init__(
        self, parent: QWidget, run: Run, level: Level, apply: Callable[[Choices, bool], None]
    ) -> None:
        super().__init__(parent, level.label)
        asked = levels.asking(run.choices, level)
        assert asked
        self._run, self._level, self._asked, self._apply = run, level, asked, apply
        self.outcome = label(wrap=True)
        self.outcome.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.fields = ValueFields(asked[1], self._follow)
        self.body.addWidget(self.fields)
        suggestions = [
            button(one, partial(self.fields.set_value, one)) for one in asked[1].suggestions
        ]
        for suggestion in suggestions:
            suggestion.setObjectName("small")
        if suggestions:
            self.body.addLayout(row(label("Or try", "muted"), *suggestions, None))
        self._play = button("Play", self.accept, primary=True)
        self.add_buttons([button("Cancel", self.reject), self._play], self.outcome)
        self._follow()

    def accept(self) -> None:
        try:
            self._apply(self._chosen(), True)
        except Refused:
            announce(self.outcome, self.outcome.text())
        else:
            super().accept()

    def _chosen(self) -> Choices:
        option = with_value(*self._asked, self.fields.value())
        return levels.with_level(self._run.choices, self._level).choose(
            {self._asked[0].name: option}
        )

    def _follow(self) -> None:
        try:
            text, style = self._run.settings.description(self._chosen()), ""
        except Refused as error:
            text, style = str(error), "error"
        relabel(self.outcome, text, style)
