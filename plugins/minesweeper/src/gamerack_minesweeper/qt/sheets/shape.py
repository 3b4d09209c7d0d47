"""The analysis board's size, and its bomb total if that is known."""

from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from gamerack_minesweeper.board.grid import MAX_SIDE, MIN_SIDE
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.qt.sheets.parts import CoachDialog, Perform, button


class ShapeDialog(CoachDialog):
    def __init__(
        self, parent: QWidget, shape: Shape, perform: Perform, play: Callable[[str], None]
    ) -> None:
        super().__init__(parent, "Size and bombs", perform)
        self._play = play
        self.fields = [QSpinBox(minimum=MIN_SIDE, maximum=MAX_SIDE) for _ in range(2)]
        self.fields.append(QSpinBox(maximum=MAX_SIDE**2))
        self.fields[-1].setSpecialValueText("Unknown")
        form = QFormLayout()
        for name, field, value in zip(
            ("Width", "Height", "Bombs"), self.fields, shape, strict=True
        ):
            field.setValue(value)
            field.setAccessibleName(name)
            form.addRow(name, field)
        self.body.addLayout(form)
        unknown = button("Total unknown", lambda: self.fields[-1].setValue(0))
        blank = button("Start blank", lambda: self.leave_for("analyze", "new"))
        self.add_buttons(button("OK", self._apply), unknown, blank)
        self.fields[-1].setFocus()
        self.fields[-1].selectAll()

    def _apply(self) -> None:
        self.accept()
        self._play(f"shape {' '.join(str(field.value()) for field in self.fields)}")
