"""Load a board in whichever form it comes, and save one."""

import os
from pathlib import Path

from gamerack.api import File, Refused, decode_text, printable
from gamerack_minesweeper.board.grid import has
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import checked_shape
from gamerack_minesweeper.formats.files import read_bytes
from gamerack_minesweeper.formats.game_id import looks_like_id, read_id, write_id
from gamerack_minesweeper.formats.mbf import looks_like_mbf, read_mbf, write_mbf
from gamerack_minesweeper.formats.text_board import read_text_board, write_text_board

MAX_BYTES = 1024 * 1024
FORMATS = ("text", "id", "mbf")


def load_board(source: str) -> Board:
    """`source` is a file or a game ID."""
    source = _unquoted(source)
    is_id = looks_like_id(source) and not os.path.exists(source)  # noqa: PTH110 - never raises
    data = b"" if is_id else read_bytes(source, MAX_BYTES)
    try:
        return _playable(read_id(source)) if is_id else read_board(data, Path(source).suffix)
    except (ValueError, Refused) as error:
        name = f"{source[:40]}..." if is_id and len(source) > 40 else source
        raise Refused(printable(f"{name}: {error}")) from None


def read_board(data: bytes, suffix: str = "") -> Board:
    """Goes by the content first. Raises ValueError or Refused with the cause."""
    if looks_like_mbf(data):
        try:
            return _playable(read_mbf(data))
        except ValueError as mbf_error:
            try:
                return _playable(_read_text(decode_text(data)))
            except (ValueError, Refused):
                raise mbf_error from None
    try:
        return _playable(_read_text(decode_text(data)))
    except (ValueError, Refused) as error:
        if suffix.lower() == ".mbf":
            return _playable(read_mbf(data))
        if isinstance(error, Refused):
            raise ValueError("it is not a board: neither text, a game ID nor whole MBF") from None
        raise


def board_bytes(board: Board, form: str) -> bytes:
    if form == "mbf":
        return write_mbf(board)
    return (f"{write_id(board)}\n" if form == "id" else write_text_board(board)).encode()


def board_file(board: Board, target: str) -> File:
    """In the form that the name's ending asks for. It replaces only a board of that form."""
    path = Path(os.path.expanduser(_unquoted(target)))  # noqa: PTH111 - never raises
    ending = path.suffix.lower().lstrip(".")
    form = ending if ending in FORMATS else "text"
    return File(path=path, content=board_bytes(board, form), replaces=_form_at(path) == form)


def _form_at(path: Path) -> str | None:
    if not os.path.isfile(path):  # noqa: PTH113 - never raises
        return None
    try:
        data = read_bytes(str(path.absolute()), MAX_BYTES)
        read_board(data)
    except (ValueError, Refused):
        return None
    return "mbf" if looks_like_mbf(data) else "text" if b"*" in data else "id"


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


def _read_text(text: str) -> Board:
    lines = [_unquoted(line.partition(" #")[0]) for line in text.split("\n")]
    lines = [line for line in lines if line and not line.startswith("#")]
    # A title such as "1: easy" has an ID's start, but an ID goes on without a space.
    ids = [at for at, line in enumerate(lines) if looks_like_id(line) and len(line.split()) == 1]
    if len(ids) > 1:
        raise ValueError("it holds several boards; give one at a time")
    if ids and not any("*" in line for line in lines[ids[0] :]):
        return read_id("".join(lines[ids[0] :]))
    return read_text_board(text)


def _playable(board: Board) -> Board:
    checked_shape(*board.shape)
    if board.start is not None and has(board.bombs, board.start):
        raise ValueError(f"its starting cell, {board.grid.name(board.start)}, is a bomb")
    return board
