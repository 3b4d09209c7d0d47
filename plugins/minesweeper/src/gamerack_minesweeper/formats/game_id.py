"""The game IDs of Simon Tatham's Mines: `WxH:x,y,` then `u` or `m`, then a bitmap in hex."""

import re
from hashlib import sha1
from urllib.parse import unquote

from gamerack_minesweeper.board.layout import Board, bits_of, board_of_bits
from gamerack_minesweeper.board.shape import checked_grid
from gamerack_minesweeper.language import plural, tr

_SHAPE = r"([0-9]{1,9})x([0-9]{1,9})[a-z0-9%,]*"
_SEED_ONLY = tr(
    "this ID holds only a random seed of Simon Tatham's Mines, not the bombs; an ID copied there "
    "after the first click works"
)


def looks_like_id(text: str) -> bool:
    return re.match(r"[0-9]{1,9}(x[0-9]|n[0-9])?[a-z0-9%,]{0,40}[:#]", text.lower()) is not None


def id_in_link(text: str) -> str:
    """Find the ID after the # of a link to the web version. It is empty if there is none."""
    link = re.search(r"(?im)^\W{0,3}https?://[^\s#]*#([^\s>\"')]*)", text)
    return found if link and looks_like_id(found := unquote(link[1])) else ""


def read_id(text: str) -> Board:
    """Read a game ID. Raises ValueError with the cause."""
    text = "".join(text.lower().split())  # mail and chat wrap long lines
    if "#" in text or ":r" in text:
        raise ValueError(_SEED_ONLY)
    match = re.fullmatch(rf"{_SHAPE}:(?:([0-9]{{1,9}}),([0-9]{{1,9}}),)?([um]?)([0-9a-f]*)", text)
    if not match:
        # Translators: "WxH:x,y,", u and m stay as they are
        raise ValueError(tr("a game ID is WxH:x,y, then u or m, then hex digits"))
    width, height, column, row, kind, digits = match.groups()
    grid = checked_grid(int(width), int(height))
    due = -(-grid.area // 4)
    if len(digits) != due:
        raise ValueError(
            plural(
                "a {width}x{height} ID has {count} hex digit, and this has {found}",
                "a {width}x{height} ID has {count} hex digits, and this has {found}",
                due,
                width=width,
                height=height,
                count=due,
                found=len(digits),
            )
        )
    data = bytes.fromhex(digits + "0" * (due % 2))
    if kind == "m":
        data = _crypt(data, grid.area, masking=False)
    bombs = board_of_bits(grid, data).bombs
    if column is None:
        return Board(grid, bombs)
    if int(column) >= grid.width or int(row) >= grid.height:
        raise ValueError(
            tr("the starting cell {column},{row} is off the board", column=column, row=row)
        )
    return Board(grid, bombs, grid.cell(int(row), int(column)))


def write_id(board: Board) -> str:
    grid = board.grid
    digits = _crypt(bits_of(board), grid.area, masking=True).hex()
    start = "" if board.start is None else "{1},{0},".format(*grid.row_column(board.start))
    return f"{grid.width}x{grid.height}:{start}m{digits[: -(-grid.area // 4)]}"


def _crypt(data: bytes, bit_count: int, masking: bool) -> bytes:
    """Mask or unmask the bombs.

    Each half hides the other; masking and unmasking differ only in which goes first.
    """
    front, back = data[: len(data) // 2], data[len(data) // 2 :]
    if masking:
        front = _xor(front, key=back)
    back = _xor(back, key=front)
    back = back[:-1] + bytes([back[-1] & 0xFF << (-bit_count % 8)])
    if not masking:
        front = _xor(front, key=back)
    return front + back


def _xor(data: bytes, key: bytes) -> bytes:
    blocks = range(len(data) // 20 + 1)
    stream = b"".join(sha1(key + b"%d" % at, usedforsecurity=False).digest() for at in blocks)
    return bytes(byte ^ pad for byte, pad in zip(data, stream, strict=False))
