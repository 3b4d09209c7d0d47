"""The widget check of `gamerack.testing`. It runs in a child, as Qt may take its process down."""

import os
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from gamerack.conformance.trial import type_line
from gamerack.core.run import Run
from gamerack.plugins import discovery
from gamerack.qt.window import GameWindow


def main(name: str, seed: str, data: str) -> None:
    def fail(*details: object) -> None:
        sys.__excepthook__(*details)  # type: ignore[arg-type]
        os._exit(1)

    sys.excepthook = fail  # Qt would print what an event handler raises, and carry on
    app = QApplication([])
    plugin = discovery.find(name)
    assert plugin
    window = GameWindow(Run(plugin, Path(data), int(seed)))
    if clashes := window.menus.view_clashes:
        sys.exit(" ".join(clashes))
    window.show()
    for line in ["", *sys.stdin.read().splitlines()]:
        if line:
            type_line(window.run, line)
        window.refresh(stepped=bool(line))
        window.grab()
        app.processEvents()
    window.close()
