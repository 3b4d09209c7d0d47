"""Boards, positions and pictures in and out of the window: files, the clipboard and dropping."""

from collections.abc import Callable
from pathlib import Path

from PySide6 import QtWidgets  # QFileDialog is slow to load, so is named only where it is used
from PySide6.QtCore import QBuffer, QFileInfo, QMimeData, QPoint, QRect, Qt
from PySide6.QtGui import QGuiApplication, QImage, QImageWriter, QPainter

from gamerack.api import Refused, Reply, Table
from gamerack_minesweeper.formats.files import MAX_PICTURE_BYTES, PICTURE_SUFFIXES, read_bytes
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.qt.canvas import Canvas
from gamerack_minesweeper.qt.drawing.layout import GUTTER, lay_out, natural_side
from gamerack_minesweeper.qt.drawing.marks import paint_labels, sized_font

_FILTERS = {
    tr("Text board ({patterns})", patterns="*.txt"): "txt",
    tr("MBF board ({patterns})", patterns="*.mbf"): "mbf",
    tr("Game ID ({patterns})", patterns="*.id"): "id",
}
_OPENED = " ".join(
    f"*{one}" for one in (".txt", ".mbf", ".id", ".board", ".mine", *PICTURE_SUFFIXES)
)
_REPLAY_SUFFIXES = (".gamerack", ".avf", ".rmv", ".mvf", ".evf", ".evfs", ".rawvf")
_MARGIN, _NARROWEST, _LARGEST = 14, 420, 3000
_TEXT_PIXELS = 16
_WRAPPED = Qt.TextFlag.TextWordWrap


class Exchange:
    def __init__(self, parent: Canvas, table: Table, on_read: Callable[[], None]) -> None:
        self._parent, self._table, self._on_read = parent, table, on_read
        self.picture: Path | QImage | None = None  # the last one that was read

    def open(self) -> None:
        dialog = self._dialog(
            tr("Open a board, a position or a screenshot"),
            [
                tr("Boards and pictures ({patterns})", patterns=_OPENED),
                tr("All files ({patterns})", patterns="*"),
            ],
        )
        dialog.setFileMode(QtWidgets.QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(self._open_file)
        dialog.open()

    def save(self) -> None:
        dialog = self._dialog(tr("Save the board"), list(_FILTERS))
        dialog.setAcceptMode(QtWidgets.QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QtWidgets.QFileDialog.Option.DontConfirmOverwrite)  # the host asks
        dialog.setDefaultSuffix("txt")
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(_FILTERS[chosen]))
        dialog.fileSelected.connect(lambda name: self._table.perform("save", name))
        dialog.open()

    def copy_id(self) -> None:
        def copy(reply: Reply) -> None:
            QGuiApplication.clipboard().setText(reply.detail)
            self._table.say(tr("The board's ID is on the clipboard."))

        self._table.perform("id", then=copy)

    def copy_answer(self, canvas: Canvas) -> None:
        def copy(reply: Reply) -> None:
            QGuiApplication.clipboard().setImage(
                _answer_picture(canvas, reply.overlay, reply.message)
            )
            self._table.say(tr("The answer is on the clipboard, as a picture."))

        self._table.perform("hint", then=copy)

    def pixels(self) -> QImage | None:
        """Give the last picture just as the reader sees it, which Qt might turn another way."""
        if not isinstance(self.picture, Path):
            return self.picture
        from gamerack_minesweeper.pictures.decoding import opened

        try:
            image = opened(read_bytes(str(self.picture), MAX_PICTURE_BYTES))
        except Refused as error:
            self._table.say(str(error))
            return None
        levels = image.tobytes()
        return QImage(levels, *image.size, 3 * image.width, QImage.Format.Format_RGB888).copy()

    def read_again(self, override: str) -> None:
        if self.picture is None:
            self._table.say(tr("Open or paste the picture again first."))
        else:
            self._read_picture(self.picture, override)

    def paste(self) -> None:
        if (content := QGuiApplication.clipboard().mimeData()) and self.accepts(content):
            self.take(content)
        else:
            self._table.say(tr("The clipboard holds no board, position or picture."))

    def accepts(self, content: QMimeData) -> bool:
        return bool(content.text().strip() or content.urls() or content.hasImage())

    def take(self, content: QMimeData) -> None:
        files = [url.toLocalFile() for url in content.urls() if url.isLocalFile()]
        # A screenshot tool may leave a link to a file that it has since deleted.
        if files and (QFileInfo(files[0]).isFile() or not content.hasImage()):
            self._open_file(files[0])
        elif content.hasImage():
            self._read_picture(self._without_ours(QImage(content.imageData())))
        else:
            self._table.perform("board", content.text() or content.urls()[0].toString())

    def _without_ours(self, picture: QImage) -> QImage:
        from gamerack_minesweeper.qt.own_board import without

        board = self._parent
        if not board.mode.edited or picture.isNull():  # hidden behind a page, it still draws
            return picture
        return without(picture, board.grab().toImage(), board.palette().window().color())

    def _open_file(self, name: str) -> None:
        if name.lower().endswith(_REPLAY_SUFFIXES):
            self._table.watch(Path(name))
        elif name.lower().endswith(PICTURE_SUFFIXES):
            self._read_picture(Path(name))
        else:
            self._table.perform("board", name)

    def _read_picture(self, picture: Path | QImage, override: str = "") -> None:
        def keep(_: Reply) -> None:
            self.picture = picture
            self._on_read()

        self._table.perform("analyze", f"{_named(picture)} {override}".strip(), then=keep)

    def _dialog(self, title: str, filters: list[str]) -> "QtWidgets.QFileDialog":
        dialog = QtWidgets.QFileDialog(self._parent, title)
        dialog.setNameFilters(filters)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return dialog


def _named(picture: Path | QImage) -> str:
    """Write a picture as `analyze` takes it: a file's name, or a data link."""
    if isinstance(picture, Path):
        return str(picture)
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    writer.setCompression(15)  # barely at all, to be quick
    writer.write(picture)
    return "data:image/png;base64," + bytes(buffer.data().toBase64().data()).decode()


def _answer_picture(canvas: Canvas, overlay: object, words: str) -> QImage:
    """Draw the whole board with its marks and its cells' names, and the words below it."""
    grid, palette = canvas.state.grid, canvas.palette()
    side = min(natural_side(grid), _LARGEST // max(grid.width, grid.height))
    width = max(grid.width * side + GUTTER + 2 * _MARGIN, _NARROWEST)
    height = grid.height * side + GUTTER + 2 * _MARGIN
    layout = lay_out(grid, 1, side, (width, height), (0, 0), GUTTER)
    image = QImage(width, height + 40 * _TEXT_PIXELS, QImage.Format.Format_RGB32)
    image.fill(palette.window().color())
    with QPainter(image) as painter:
        paint_labels(painter, layout, palette.windowText().color())
        canvas.artist.paint(
            painter,
            canvas.frame._replace(
                layout=layout, overlay=overlay, cursor=None, ripple=None, pencil=None
            ),
            layout.visible,
        )
        painter.setFont(sized_font(painter, _TEXT_PIXELS, bold=False))
        painter.setPen(palette.windowText().color())
        room = QRect(QPoint(_MARGIN, height), image.rect().bottomRight() - QPoint(_MARGIN, 0))
        painter.drawText(room, _WRAPPED, words)
        bottom = painter.boundingRect(room, _WRAPPED, words).bottom()
    return image.copy(0, 0, width, bottom + _MARGIN)
