"""Boards in the links of PTTACG's ZiNi calculator and Llama Sweeper. A link is never opened."""

import re

from gamerack_minesweeper.board.layout import Board, board_of_digits
from gamerack_minesweeper.board.shape import checked_grid
from gamerack_minesweeper.language import plural, tr

_LLAMA = "https://llamasweeper.com/#/game/board-editor"
_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_LONGEST_SIDE = 100


def looks_like_link(text: str) -> bool:
    return (
        re.search(r"(?im)^\W{0,3}https?://|(?:^|[?&#])b=[0-9]+&|&(?:amp;)?b=[0-9]", text)
        is not None
    )


def read_link(text: str) -> Board:
    """Read the board in a link. Raises ValueError with the cause."""
    sizes, bombs = (re.findall(rf"(?m)(?:^|[?&#;]){key}=([0-9a-z]*)", text.lower()) for key in "bm")
    if len(sizes) > 1:
        raise ValueError(tr("it holds several boards; give one at a time"))
    if not (sizes and bombs):
        raise ValueError(
            tr("a board's link has b= and m= in it, as Llama Sweeper's do, or a game ID after a #")
        )
    size, digits, half = sizes[0], bombs[0], len(sizes[0]) // 2
    if size not in _LEVELS and not (size.isdigit() and 2 <= len(size) <= 6):
        raise ValueError(tr("b= is 1, 2 or 3, or the width and then the height, as 1209 is 12x9"))
    width, height = _LEVELS.get(size) or (int(size[:half]), int(size[half:]))
    grid = checked_grid(*_within_limit(width, height))
    if len(digits) < (due := -(-grid.area // 5)):  # mail and chat wrap long lines
        digits = re.split("[^0-9a-z]", "".join(text.lower().split()).rpartition("m=")[2])[0]
    if len(digits) != due or max(digits) > _DIGITS[-1]:
        raise ValueError(
            plural(
                "for a {width}x{height} board, m= has {count} digit, 0 to 9 or a to v",
                "for a {width}x{height} board, m= has {count} digits, each 0 to 9 or a to v",
                due,
                width=width,
                height=height,
                count=due,
            )
        )
    return board_of_digits(grid, format(int(digits, 32), f"0{5 * due}b"))


def write_link(board: Board) -> str:
    width, height = _within_limit(board.grid.width, board.grid.height)
    half = len(str(max(width, height)))
    levels = {sides: level for level, sides in _LEVELS.items()}
    size = levels.get((width, height), f"{width:0{half}}{height:0{half}}")
    bits = "".join(board.grid.rows(board.bombs))
    digits = (_DIGITS[int(bits[at : at + 5].ljust(5, "0"), 2)] for at in range(0, len(bits), 5))
    return f"{_LLAMA}?b={size}&m={''.join(digits)}"


def _within_limit(width: int, height: int) -> tuple[int, int]:
    if max(width, height) > _LONGEST_SIDE:
        raise ValueError(
            tr(
                "a link holds sides of up to {limit}, not {width}x{height}",
                limit=_LONGEST_SIDE,
                width=width,
                height=height,
            )
        )
    return width, height
