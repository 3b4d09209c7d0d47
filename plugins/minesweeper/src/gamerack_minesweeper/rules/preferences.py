"""Minesweeper's preference schema, and the game that the choices make."""

from collections.abc import Callable, Mapping
from typing import Any

from gamerack.api import Option, Refused, Section
from gamerack_minesweeper.board.grid import MAX_SIDE, MIN_SIDE
from gamerack_minesweeper.board.shape import STANDARD_SHAPES, Shape, checked_shape, parse_shape
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.rules.state import Terms, WinBy


def _whole_number(what: str, low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise ValueError(f"not a {what} from {low} to {high}")
        return int(text)

    return parse


def _valued(values: Mapping[str, str]) -> list[Option]:
    return [Option(name=name, value=value) for name, value in values.items()]


def _named(*names: str) -> list[Option]:
    return [Option(name=name) for name in names]


SIZE = Section(
    name="Board Size",
    options=_valued({"small": "8", "medium": "10", "large": "12"}),
    parse=_whole_number("size", MIN_SIDE, MAX_SIDE),
)
DIFFICULTY = Section(
    name="Difficulty",
    options=_valued({"easy": "8", "moderate": "6", "hard": "4"}),
    parse=_whole_number("number of cells per bomb", 2, MAX_SIDE * MAX_SIDE),
)
STANDARD = Section(
    name="Standard Board",
    options=[
        Option(name="none"),
        *_valued(STANDARD_SHAPES),
        Option(name="custom", value="20x20x65", asks=True),
    ],
    parse=parse_shape,
    overrides=(SIZE.name, DIFFICULTY.name),
)
DEAL = Section(name="Deal", options=_named(*(deal.value for deal in Deal)), keeps=True)
WIN_BY = Section(name="Win By", options=_named(*(rule.value for rule in WinBy)), keeps=True)
QUESTION_MARKS = Section(name="Question Marks", options=_named("off", "on"), display=True)
CLICK_CHORDS = Section(name="Left Click Chords", options=_named("on", "off"), display=True)

SCHEMA = (SIZE, DIFFICULTY, STANDARD, DEAL, WIN_BY, QUESTION_MARKS, CLICK_CHORDS)


def chosen_terms(preferences: Mapping[str, Any], shape: Shape | None = None) -> Terms:
    """The chosen deal and win rule, on the chosen shape or on a given one."""
    return Terms(
        shape or _chosen_shape(preferences),
        Deal(preferences[DEAL.name]),
        WinBy(preferences[WIN_BY.name]),
    )


def _chosen_shape(preferences: Mapping[str, Any]) -> Shape:
    if isinstance(standard := preferences[STANDARD.name], Shape):
        return standard
    size, difficulty = preferences[SIZE.name], preferences[DIFFICULTY.name]
    try:
        return checked_shape(size, size, size * size // difficulty)
    except ValueError as error:
        raise Refused(f"Size {size} at difficulty {difficulty} makes no game: {error}.") from None
