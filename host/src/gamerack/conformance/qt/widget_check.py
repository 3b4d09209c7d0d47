"""The widget check of `gamerack.testing`. It runs in a child, as Qt may take its process down."""

import os
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from gamerack.conformance.checks import play_line
from gamerack.core.control.front_end import Change
from gamerack.core.run.run import Launch
from gamerack.plugins import discovery
from gamerack.qt.screen import GameScreen


def main(name: str, seed: str, data: str) -> None:
    def fail(*details: object) -> None:
        sys.__excepthook__(*details)  # type: ignore[arg-type]
        os._exit(1)

    sys.excepthook = fail  # Qt would print what an event handler raises, and carry on
    app = QApplication([])
    plugin = discovery.find(name)
    assert plugin
    window = GameScreen(Launch(plugin, Path(data), int(seed)), lambda _: QWidget())
    if clashes := window.menus.view_clashes:
        sys.exit(" ".join(clashes))
    window.resize(900, 600)
    window.show()
    for line in ["", *sys.stdin.read().splitlines()]:
        if line:
            play_line(window.run, line)
        window.draw(Change.MOVE if line else Change.OTHER)
        window.grab()
        app.processEvents()
    window.close()
