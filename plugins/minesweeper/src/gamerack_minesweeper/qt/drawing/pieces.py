"""The pictures of cells: ours or the player's, drawn at exactly the size that they are shown."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPen, QPixmap
from PySide6.QtSvg import QSvgRenderer

from gamerack.api import printable
from gamerack_minesweeper.images import FOLDER
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.qt.drawing.colours import PLATE, BoardColours
from gamerack_minesweeper.qt.drawing.marks import paint_safe
from gamerack_minesweeper.rules.display import Face

MAX_BACKGROUND_BYTES = 256 * 1024
MAX_PIECE_BYTES = 1024 * 1024
PRESSED, START = "p", "s"  # faces that only the window has
# A number may be dimmed, or be shown where a lost game had it still hidden. These go before it.
DIM, UNSEEN = "d", "u"
_STRENGTH = {DIM: 0.3, UNSEEN: 0.75}
_UNSEEN_TILE = 0.3

_LAYERS: dict[str, tuple[str, ...]] = {
    Face.HIDDEN: ("hidden",),
    Face.FLAG: ("hidden", "flag"),
    Face.QUESTION: ("hidden", "question"),
    Face.BOMB: ("bomb",),
    Face.EXPLODED: ("exploded",),
    Face.WRONG_FLAG: ("wrong-flag",),
    Face.TICKED: ("hidden",),
    START: ("hidden", "start"),
    **{digit: (digit,) for digit in "012345678"},
}
NAMES = frozenset({"background", *(name for layers in _LAYERS.values() for name in layers)})

Picture = QSvgRenderer | QImage


class _Tiles(dict[str, QPixmap]):
    """Each face's picture, drawn when it is first looked up."""

    def __init__(self, draw: Callable[[str], QPixmap]) -> None:
        self._draw = draw

    def __missing__(self, face: str) -> QPixmap:
        self[face] = self._draw(face)
        return self[face]


class Pieces:
    def __init__(self, folder: Path) -> None:
        self.notices: list[str] = []
        self._custom: dict[str, Picture] = {}
        self.tiles = _Tiles(self._draw_tile)
        self._look: tuple[int, BoardColours, bool] | None = None
        with suppress(OSError):
            for path in sorted(folder.iterdir()):
                if not path.name.startswith("."):
                    self._adopt(path)

    def set_look(self, side: int, colours: BoardColours, plates: bool) -> None:
        """Choose how tiles are drawn.

        `side` is in device pixels; `plates` backs the numbers against a bright background.
        """
        old, self._look = self._look, (side, colours, plates)
        if old != self._look:
            only_plates = old == (side, colours, not plates)
            for face in [face for face in self.tiles if face[-1].isdigit() or not only_plates]:
                del self.tiles[face]

    def background(self, size: QSize) -> QPixmap:
        """Return the background, cropped to fill `size`."""
        picture = self._custom.get("background") or _built_in("background")
        natural = picture.size() if isinstance(picture, QImage) else picture.defaultSize()
        filled = natural.scaled(size, Qt.AspectRatioMode.KeepAspectRatioByExpanding)
        area = QRectF(0, 0, filled.width(), filled.height())
        area.translate((size.width() - area.width()) / 2, (size.height() - area.height()) / 2)
        pixmap = _clear_pixmap(size)
        with QPainter(pixmap) as painter:
            _draw(painter, picture, area)
        return pixmap

    def _adopt(self, path: Path) -> None:
        name, file = path.stem.lower(), printable(f"images/{path.name}")
        if name not in NAMES:
            # Translators: a piece is one of the pictures that cells are drawn with
            self.notices.append(tr("{file} is not the name of a piece.", file=file))
            return
        limit = MAX_BACKGROUND_BYTES if name == "background" else MAX_PIECE_BYTES
        fault = tr("{file} cannot be read; using the built-in picture.", file=file)
        with suppress(OSError):
            if path.stat().st_size > limit:
                fault = tr(
                    "{file} is over {size} KB; using the built-in picture.",
                    file=file,
                    size=limit // 1024,
                )
            elif path.is_file() and (picture := _load(path)):
                self._custom[name] = picture
                return
        self.notices.append(fault)

    def _draw_tile(self, face: str) -> QPixmap:
        assert self._look
        side, colours, plates = self._look
        if plates and face == "0" and not (face in self._custom or colours.classic):
            return QPixmap()  # nothing but the background, and a null picture costs nothing
        pixmap = _clear_pixmap(QSize(side, side))
        area = QRectF(0, 0, side, side)
        variant, face = face[:-1], face[-1]
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if face == PRESSED or face.isdigit():
                _draw_floor(painter, side, colours, face, plates)
            if variant == UNSEEN:
                painter.setOpacity(1 if colours.classic else _UNSEEN_TILE)
                _draw(painter, self._picture("hidden", colours), area)
            painter.setOpacity(_STRENGTH.get(variant, 1))
            for name in _LAYERS.get(face, ()):
                if name != "0" or name in self._custom:
                    _draw(painter, self._picture(name, colours, grey=variant == UNSEEN), area)
            if face == Face.TICKED:
                paint_safe(painter, area)
        return pixmap

    def _picture(self, name: str, colours: BoardColours, grey: bool = False) -> Picture:
        if custom := self._custom.get(name):
            return custom
        if name.isdigit():
            unseen = colours.ink if colours.classic else colours.numbers[-1]
            return _built_in(name, unseen if grey else colours.numbers[int(name) - 1])
        return _built_in(f"classic/{name}" if colours.classic else name, colours.hidden)


def _draw_floor(
    painter: QPainter, side: int, colours: BoardColours, face: str, plate: bool
) -> None:
    if colours.classic:
        painter.fillRect(0, 0, side, side, QColor(colours.line))
        edge = max(1, round(side / 32))
        painter.fillRect(edge, edge, side, side, QColor(colours.ground))
        return
    fill = QColor(colours.hidden if face == PRESSED else colours.ground)
    fill.setAlphaF(0.3 if face == PRESSED else PLATE if plate and face != "0" else 0)
    inset = max(1, round(side / 32)) + 0.5
    painter.setPen(Qt.PenStyle.NoPen if plate else QPen(QColor(colours.line), 1))
    painter.setBrush(fill)
    inner = side - 2 * inset
    painter.drawRoundedRect(QRectF(inset, inset, inner, inner), side * 0.15, side * 0.15)


def _clear_pixmap(size: QSize) -> QPixmap:
    pixmap = QPixmap(size)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def _built_in(name: str, colour: str = "") -> QSvgRenderer:
    source = (FOLDER / f"{name}.svg").read_bytes()
    return QSvgRenderer(source.replace(b"currentColor", colour.encode()))


def _load(path: Path) -> Picture | None:
    if path.suffix.lower() == ".svg":
        renderer = QSvgRenderer(path.read_bytes())
        return renderer if renderer.isValid() and not renderer.defaultSize().isEmpty() else None
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    image = reader.read()
    return None if image.isNull() else image


def _draw(painter: QPainter, picture: Picture, area: QRectF) -> None:
    if isinstance(picture, QSvgRenderer):
        picture.render(painter, area)
    else:
        # Scaling first averages the pixels; a painter would only sample them.
        smooth = Qt.TransformationMode.SmoothTransformation
        size = area.size().toSize()
        painter.drawImage(area, picture.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, smooth))
