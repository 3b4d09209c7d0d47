"""Draw the program's icon in the formats of Windows and macOS.

python tools/icons.py    after changing gamerack.svg

An installed icon is known as ours by its bytes, so cli/desktop.py must then know the old ones too.
"""

from pathlib import Path

from PIL import ImageQt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from gamerack.core.wording import icon_path

LAUNCHERS = Path(__file__).resolve().parents[1] / "host/src/gamerack/cli/launchers"

if __name__ == "__main__":
    source = icon_path("gamerack")
    canvas = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    canvas.fill(0)
    with QPainter(canvas) as painter:
        QSvgRenderer(str(source)).render(painter)
    for suffix in (".ico", ".icns"):
        ImageQt.fromqimage(canvas).save(LAUNCHERS / f"gamerack{suffix}")
