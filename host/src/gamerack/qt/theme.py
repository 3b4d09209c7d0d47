"""The light and dark looks, the scale of type and spacing, and icons to match."""

from functools import lru_cache
from pathlib import Path
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from gamerack.api import Tone
from gamerack.core.wording import icon_path

ICON_SIZE = 20
# The one scale of type, as multiples of the body's size, and of spacing, in pixels.
CAPTION, LARGE, TITLE, HEADING = 0.92, 1.15, 1.2, 1.6
GAP, SPACE, PADDING = 8, 12, 18
_SMALLEST_POINTS = 10


class Colours(NamedTuple):
    """A theme's colours. The defaults are the light one's."""

    window: str = "#edf0f7"
    card: str = "#ffffff"
    text: str = "#1c2336"
    muted: str = "#555f78"
    faint: str = "#a9b1c5"
    line: str = "#d3d9e8"
    accent: str = "#3558c0"
    on_accent: str = "#ffffff"
    tint: str = "#dde5fb"
    well: str = "#e0e5f2"
    danger: str = "#b3202f"
    good: str = "#17703f"

    def of(self, tone: Tone, plain: str) -> str:
        """Give a tone's colour, where `plain` is the usual one."""
        tones = {Tone.QUIET: self.muted, Tone.GOOD: self.good, Tone.BAD: self.danger}
        return tones.get(tone, self.accent if tone is Tone.STRONG else plain)


LIGHT = Colours()
DARK = Colours(
    window="#131722",
    card="#1f2536",
    text="#e9edf8",
    muted="#a3adc6",
    faint="#5a6482",
    line="#343d57",
    accent="#8fadff",
    on_accent="#101627",
    tint="#2c385c",
    well="#2a3247",
    danger="#ff9aa2",
    good="#74d99f",
)


def colours() -> Colours:
    return DARK if QApplication.palette().window().color().name() == DARK.window else LIGHT


def is_dark() -> bool:
    return colours() is DARK


def apply_theme(choice: str) -> None:
    """Give the whole program the light, the dark or the system's look."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    wanted = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    if app.styleSheet() and wanted is colours():
        return
    if 0 < (font := app.font()).pointSizeF() < _SMALLEST_POINTS:
        font.setPointSizeF(_SMALLEST_POINTS)
        app.setFont(font)
    palette = QPalette(QColor(wanted.card), QColor(wanted.window))
    role = QPalette.ColorRole
    for colour, roles in (
        (wanted.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (wanted.card, (role.Base, role.AlternateBase, role.ToolTipBase)),
        (wanted.accent, (role.Highlight, role.Accent, role.Link)),
        (wanted.on_accent, (role.HighlightedText,)),
        (wanted.muted, (role.PlaceholderText,)),
        (wanted.line, (role.Mid,)),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    app.setPalette(palette)
    style = Template(Path(__file__).with_name("style.qss").read_text("utf-8"))
    app.setStyleSheet(style.substitute(wanted._asdict(), icons=icon_path("on").parent.as_posix()))


@lru_cache(maxsize=128)
def picture(path: Path, size: int, colour: str = "", ratio: float = 0) -> QPixmap:
    """Load an image file as a square, with any `currentColor` in an SVG set to `colour`."""
    ratio = ratio or max(screen.devicePixelRatio() for screen in QGuiApplication.screens())
    side = round(size * ratio)
    if path.suffix.lower() == ".svg" and path.is_file():
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            source = path.read_bytes().replace(b"currentColor", (colour or "#808080").encode())
            QSvgRenderer(source).render(painter)
    else:
        pixmap = QIcon(str(path)).pixmap(side, side)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


def line_icon(path: Path, colour: str = "") -> QIcon:
    icon = QIcon(picture(path, ICON_SIZE, colour or colours().text))
    icon.addPixmap(picture(path, ICON_SIZE, colours().faint), QIcon.Mode.Disabled)
    return icon


def app_icon(path: Path | None = None) -> QIcon:
    return QIcon(picture(path or icon_path("gamerack"), 128, ratio=1))
