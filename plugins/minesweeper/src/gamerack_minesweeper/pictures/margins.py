"""Take off the lines of a plain page that were read as cells, and doubt those that may be."""

import numpy as np

from gamerack_minesweeper.board.reading import Side
from gamerack_minesweeper.pictures.marks import Marks
from gamerack_minesweeper.pictures.neighbours import Bools
from gamerack_minesweeper.pictures.patches import RIM, TURNS, Floats, Lattice

_FLAT = 4  # the most that a plain page changes, in levels of 255
_WHOLE = 0.085  # the share of a cell that may be missing before it may be a cut one


def without_margins(board: Lattice, read: Marks, patches: Floats) -> Lattice:
    """Give the part of a lattice that is left, which is all of it if its cells have borders."""
    inner = patches[:, :, RIM:-RIM:2, RIM:-RIM:2]
    masks = read.marks == "0", read.digits & ~read.unsure, read.unsure
    off = {
        side: _margin(np.rot90(inner, turns), *(np.rot90(one, turns) for one in masks))
        for side, turns in TURNS.items()
    }
    return board.without(off)


def without_captions(board: Lattice, read: Marks, _: Floats) -> Lattice:
    off = {
        side: _is_astray(read, turns) or _is_a_scale(np.rot90(read.signed, turns))
        for side, turns in TURNS.items()
    }
    return board.without(off)


def doubtful_lines(rooms: dict[Side, float], read: Marks, patches: Floats) -> Bools:
    """Find the outer lines that may not be whole cells of the board: cut, or a part of a page."""
    doubted = np.zeros_like(read.unsure)
    for side, turns in TURNS.items():
        # The far rim counts here, as it shows where a board ends with its last line.
        turned = np.rot90(np.rot90(patches, turns), turns, (2, 3))
        lines, _ = _page(np.rot90(read.digits, turns), turned[:, :, 3 * RIM :: 2, RIM:-RIM:2])
        odd, unsure, marks = (
            np.rot90(one, turns)[-1] for one in (read.odd, read.unsure, read.marks)
        )
        # Where a panel cuts a line, all its hidden cells look wrong.
        is_cut = rooms[side] < -_WHOLE or (odd.sum() > 2 and (odd == (marks == "H")).all())
        is_lettered = unsure.sum() > 2 and (marks[~unsure] == "0").all()
        is_strange = (odd | unsure).mean() > 0.5 and (marks[~unsure] == "H").all()
        if lines := max(lines, int(is_cut or is_lettered or is_strange)):
            np.rot90(doubted, turns)[-lines:] = True
    return doubted


def _page(digits: Bools, pixels: Floats) -> tuple[int, Bools]:
    """Count the last lines that are bare, in about the digits' ground. Also give such cells."""
    page = np.median(pixels[-1], axis=(0, 1, 2))
    if digits[-1].any() or not digits.any():
        return 0, digits
    if (abs(pixels[digits][:20] - page).max(axis=-1) <= 2 * _FLAT).mean() < 0.3:
        return 0, digits
    is_bare = abs(pixels - page).max(axis=(2, 3, 4)) < _FLAT
    # Borders are in the same place in every cell of a line, as a JPEG's specks are not.
    is_even = abs(np.median(pixels, axis=1) - page).max(axis=(1, 2, 3)) < _FLAT
    is_near = abs(pixels - page).mean(axis=(2, 3, 4)) < _FLAT
    is_bare |= is_even[:, None] & is_near
    return int(((is_bare.mean(axis=1) < 0.65) | digits.any(axis=1))[::-1].argmax()), is_bare


def _margin(pixels: Floats, blank: Bools, digits: Bools, unsure: Bools) -> int:
    """Count the last lines that are no part of the board, or cannot be told to be."""
    lines, is_bare = _page(digits, pixels)
    if not lines:
        return 0
    while lines > 1 and not (is_bare | unsure)[-lines].all():  # the board's last, with few drawn
        lines -= 1
    last, first = -lines - 1, -lines
    # A blank never touches a hidden cell.
    clashes = (blank[first] != blank[last]) & ~digits[last] & is_bare[first]
    is_wide_and_hidden = lines > 2 and not blank[first:].any()
    are_blanks_unlike = blank[:first].sum() > 2 and not (blank & is_bare)[:first].any()
    if clashes.any() or is_wide_and_hidden or are_blanks_unlike:
        return lines
    return lines - 1 if lines > 2 else 0  # a board seldom ends with more than one blank line


def _is_astray(read: Marks, turns: int) -> bool:
    """Say whether a side's last line is far more doubtful than the rest, as a caption would be."""
    unsure, digits = np.rot90(read.unsure, turns), np.rot90(read.digits, turns)
    groups = np.rot90(read.groups, turns)
    is_familiar = np.isin(groups[-1], groups[:-1]).all() and np.ptp(groups[-1]) > 0
    if (digits & ~unsure)[-1].any() or len(unsure) < 5 or is_familiar:
        return False
    return bool(unsure[-1].mean() > max(0.45, 3 * unsure[:-2].mean()))


def _is_a_scale(signed: Bools) -> bool:
    """Say whether the last line is mostly dots or the like, as no other is: a ruler's ticks."""
    return bool(signed[-1].mean() > 0.6 and signed[:-1].mean() < 0.02 and len(signed) > 5)
