from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from gamerack.api import Scene, Table
from lights_out.rules import State, rows


class Lights(QWidget):
    def __init__(self, table: Table) -> None:
        super().__init__()
        grid = QGridLayout(self)
        self.buttons: dict[str, QPushButton] = {}
        for y, row in enumerate(rows(9)):
            for x, cell in enumerate(row):
                button = self.buttons[cell] = QPushButton()
                button.setFixedSize(72, 72)
                button.pressed.connect(partial(table.play, cell))
                grid.addWidget(button, y, x)

    def show_scene(self, scene: Scene[State]) -> None:
        size, lit = scene.state
        for cell, button in self.buttons.items():
            button.setVisible(any(cell in row for row in rows(size)))
            button.setText(f"{cell}\n{'on' if cell in lit else 'off'}")
            button.setStyleSheet("background: gold; color: black" if cell in lit else "")
