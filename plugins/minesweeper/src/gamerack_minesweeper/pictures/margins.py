"""Take off the lines of a plain page that were read as cells, where cells have no borders."""

import numpy as np

from gamerack_minesweeper.board.reading import Side
from gamerack_minesweeper.pictures.marks import Marks
from gamerack_minesweeper.pictures.neighbours import Bools
from gamerack_minesweeper.pictures.patches import RIM, TURNS, Floats, Lattice

_FLAT = 4  # the most that a plain page changes, in levels of 255


def without_margins(board: Lattice, read: Marks, patches: Floats) -> Lattice:
    """Give the part of a lattice that is left, which is all of it if its cells have borders."""
    inner = patches[:, :, RIM:-RIM:2, RIM:-RIM:2]
    digits = read.digits
    if not digits.any():
        return board
    ground = np.median(inner[digits], axis=(0, 1, 2))
    is_bare = abs(inner - ground).max(axis=(2, 3, 4)) < _FLAT
    off = {
        side: _margin(*(np.rot90(one, turns) for one in (read.marks == "0", digits, is_bare)))
        or _is_astray(*(np.rot90(one, turns) for one in (read.unsure, digits)))
        for side, turns in TURNS.items()
    }
    across, down = board
    return Lattice(
        across.part(off[Side.LEFT], across.cells - off[Side.RIGHT]),
        down.part(off[Side.TOP], down.cells - off[Side.BOTTOM]),
    )


def _margin(blank: Bools, digits: Bools, is_bare: Bools) -> int:
    """Count the last lines that are no part of the board, or cannot be told to be."""
    lines = int(((is_bare.mean(axis=1) < 0.65) | digits.any(axis=1))[::-1].argmax())
    if not lines:
        return 0
    while lines > 1 and not is_bare[-lines].all():  # the board's last, with few cells drawn
        lines -= 1
    last, first = -lines - 1, -lines
    # A blank never touches a hidden cell.
    clashes = (blank[first] != blank[last]) & ~digits[last] & is_bare[first]
    is_wide_and_hidden = lines > 2 and not blank[first:].any()
    return lines if clashes.sum() > 1 or is_wide_and_hidden else 0


def _is_astray(unsure: Bools, digits: Bools) -> bool:
    """Say whether the last line is far more doubtful than the rest, as a caption would be."""
    if (digits & ~unsure)[-1].any() or len(unsure) < 5:
        return False
    return bool(unsure[-1].mean() > max(0.45, 3 * unsure[:-2].mean()))
