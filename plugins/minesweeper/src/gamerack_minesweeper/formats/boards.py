"""Load a board in whichever form it comes, and save one."""

import os
import re
from pathlib import Path

from gamerack.api import File, Refused, decode_text, printable
from gamerack_minesweeper.board.grid import has
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import checked_shape
from gamerack_minesweeper.formats.discord import looks_like_discord, read_discord, write_discord
from gamerack_minesweeper.formats.files import read_bytes
from gamerack_minesweeper.formats.game_id import id_in_link, looks_like_id, read_id, write_id
from gamerack_minesweeper.formats.links import looks_like_link, read_link, write_link
from gamerack_minesweeper.formats.mbf import hex_bytes, looks_like_mbf, read_mbf, write_mbf
from gamerack_minesweeper.formats.metasweeper import looks_like_metasweeper, read_real
from gamerack_minesweeper.formats.text_board import read_text_board, write_text_board
from gamerack_minesweeper.language import as_sentence, narrowed, number, tr

MAX_BYTES = 1024 * 1024
_WRITERS = {"text": write_text_board, "id": write_id, "link": write_link, "discord": write_discord}
FORMATS = (*_WRITERS, "mbf")
_ENDINGS = ("id", "mbf")
_NOT_A_BOARD = tr(
    "that is no file, and no board either: give rows of * and ., a game ID, a link, MBF in hex, "
    "Metasweeper's board text or a Discord grid"
)


def load_board(source: str) -> Board:
    """Load a board from a file's name, or from the board itself in any form that is text."""
    source = unquoted(source)
    is_text = not names_a_file(source)
    if len(source) > MAX_BYTES:
        raise Refused(
            tr("That board is over the limit of {limit} KB.", limit=number(MAX_BYTES // 1024))
        )
    source = narrowed(source) if is_text else source
    data = b"" if is_text else read_bytes(source, MAX_BYTES)
    try:
        if not is_text:
            return read_board(data, Path(source).suffix)
        if looks_like_id(source) and "*" not in source:
            return _playable(read_id(source))
        return _playable(_read_text(decode_text(source.encode(errors="replace")), _NOT_A_BOARD))
    except (ValueError, Refused) as error:
        name = f"{source[:40]}..." if is_text and len(source) > 40 else source
        raise Refused(printable(tr("{file}: {cause}", file=name, cause=error))) from None


def names_a_file(source: str) -> bool:
    """Return whether some text names a file, or was surely meant to."""
    if source == "-" or os.path.lexists(os.path.expanduser(source)):  # noqa: PTH111 - never raises
        return True
    if re.search(r"[\n*|]", source) or looks_like_link(source) or looks_like_id(source):
        return False
    return re.search(r"[/\\]|\.[A-Za-z]\w{0,7}$", source) is not None


def read_board(data: bytes, suffix: str = "") -> Board:
    """Read a board in any format, going by its content first. Raises ValueError or Refused."""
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
            raise ValueError(tr("it is not a board: neither text nor whole MBF")) from None
        raise


def board_bytes(board: Board, form: str) -> bytes:
    if form == "mbf":
        return write_mbf(board)
    try:
        return f"{_WRITERS[form](board).rstrip()}\n".encode()
    except ValueError as error:
        raise Refused(as_sentence(str(error))) from None


def board_file(board: Board, target: str) -> File:
    """Write a board in the form that the name's ending asks for."""
    path = Path(os.path.expanduser(unquoted(target)))  # noqa: PTH111 - never raises
    ending = path.suffix.lower().lstrip(".")
    form = ending if ending in _ENDINGS else "text"
    return File(path=path, content=board_bytes(board, form))


def unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


def _read_text(text: str, if_nothing: str = "") -> Board:
    if looks_like_metasweeper(text):
        return read_real(text)
    if looks_like_discord(text):
        return read_discord(text)
    if "*" not in text:
        if game_id := id_in_link(text):
            return read_id(game_id)
        if looks_like_link(re.sub(r"(?m)^\s*#\s.*", "", text)):
            return read_link(text)
        if data := hex_bytes(text):
            return read_mbf(data)
    lines = [unquoted(line.partition(" #")[0]) for line in text.split("\n")]
    lines = [line for line in lines if line and not line.startswith("#")]
    # A title such as "1: easy" has an ID's start, but an ID goes on without a space.
    ids = [at for at, line in enumerate(lines) if looks_like_id(line) and len(line.split()) == 1]
    if len(ids) > 1:
        raise ValueError(tr("it holds several boards; give one at a time"))
    if ids and not any("*" in line for line in lines[ids[0] :]):
        return read_id("".join(lines[ids[0] :]))
    if if_nothing and not re.search(r"[*.0-9] ?\*|\* ?[.0-9]", text):
        raise ValueError(if_nothing)
    # On one line, as at a prompt, spaces part the rows.
    return read_text_board(
        text if "\n" in text.strip() or not if_nothing else "\n".join(text.split())
    )


def _playable(board: Board) -> Board:
    checked_shape(*board.shape)
    if board.start is not None and has(board.bombs, board.start):
        raise ValueError(
            tr("its starting cell, {cell}, is a bomb", cell=board.grid.name(board.start))
        )
    return board
