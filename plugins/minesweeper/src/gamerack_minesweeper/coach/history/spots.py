"""Places in a player's own wins that were slow, or that cost clicks, kept to be drilled."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gamerack.api import Shelf
from gamerack_minesweeper.board.grid import mask_of
from gamerack_minesweeper.coach.puzzles.cutouts import Cutout, rectangle_around
from gamerack_minesweeper.coach.speed.savings import Saving, badly_chorded
from gamerack_minesweeper.solver.explaining.steps import Pattern

_KEY, _KEPT = "spots", 40
_MARGIN = 5  # wide enough for several chords to choose among


class Spot(NamedTuple):
    picture: str  # of a cutout
    pattern: str = ""  # that a slow move took
    ms: int = 0  # likewise
    fewest: int = 0  # clicks, for the chord that was missed or misjudged


def costliest(savings: Sequence[Saving]) -> list[Spot]:
    """Cut out the place where a game lost most clicks, if it lost any."""
    if (worst := max(badly_chorded(savings), key=lambda one: one.clicks, default=None)) is None:
        return []
    state, number = worst.click.before, 1 << worst.number
    flags = state.flags & state.bombs & ~mask_of(worst.flags)
    whole = Cutout(state.grid, state.bombs, state.revealed, flags)
    box = rectangle_around(state.grid, number).grown([_MARGIN] * 4, state.grid)
    return [Spot(whole.cut(box).picture, fewest=worst.fewest)]


def add(shelf: Shelf, spots: Sequence[Spot]) -> None:
    shelf.put(_KEY, [*spots, *shelf.get(_KEY, [])][:_KEPT])


def given_last(shelf: Shelf, count: int) -> list[Spot]:
    return [Spot(*one) for one in shelf.get(_KEY, [])[::-1][:count]]


def take_next(shelf: Shelf, is_wanted: Callable[[Spot], bool]) -> Spot | None:
    """Give the wanted spot whose turn it is, and put it last."""
    stored = shelf.get(_KEY, [])
    if (found := next((one for one in stored if is_wanted(Spot(*one))), None)) is None:
        return None
    shelf.put(_KEY, [*(one for one in stored if one is not found), found])
    return Spot(*found)


def sound_part(stored: list[Any]) -> list[Any]:
    def is_sound(picture: str, pattern: str, ms: int, fewest: int) -> bool:
        rows = picture.split()
        is_a_grid = len(set(map(len, rows))) == 1 and set(picture) <= set(" .-*@nsb")
        return is_a_grid and pattern in ("", *Pattern) and type(ms) is type(fewest) is int

    return [one for one in stored if is_sound(*one)]
