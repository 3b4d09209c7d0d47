from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QWidget

from gamerack.api import Scene, Table


class Heap(QWidget):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self.stones = table, QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        layout = QGridLayout(self)
        layout.addWidget(self.stones, 0, 0, 1, 3)
        for count in (1, 2, 3):
            button = QPushButton(f"Take {count}", shortcut=str(count))
            button.clicked.connect(lambda _, count=count: table.play(f"take {count}"))
            layout.addWidget(button, 1, count - 1)

    def show_scene(self, scene: Scene[int]) -> None:
        self.stones.setText("\N{BLACK CIRCLE} " * scene.state)
        self.table.announce(scene.narration)
