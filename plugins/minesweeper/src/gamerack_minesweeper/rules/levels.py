"""The preferences that choose a board's size and bombs, and the levels that name them."""

from collections.abc import Callable, Mapping
from typing import Any

from gamerack.api import Field, Level, Option, Refused, Section
from gamerack_minesweeper.board.grid import MAX_SIDE, MIN_SIDE
from gamerack_minesweeper.board.shape import STANDARD_SHAPES, Shape, checked_shape, parse_shape
from gamerack_minesweeper.language import tr, tr_in

_CLASSIC = tr_in("level", "Classic")
# Translators: a level, whose size the player gives
_CUSTOM = tr("Custom")
LEVEL_LABELS = {
    "beginner": tr("Beginner"),
    "intermediate": tr("Intermediate"),
    "expert": tr("Expert"),
}
_LEVEL_HELP = {
    "beginner": tr("The usual beginner board."),
    "intermediate": tr("The usual intermediate board."),
    "expert": tr("The usual expert board."),
}


def whole_number(low: int, high: int, fault: Callable[[int, int], str]) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise ValueError(fault(low, high))
        return int(text)

    return parse


def option(name: str, label: str, text: str, value: str = "") -> Option:
    return Option(name=name, value=value, label=label, help=text)


def _bad_size(low: int, high: int) -> str:
    return tr("not a size from {low} to {high}", low=low, high=high)


def _bad_difficulty(low: int, high: int) -> str:
    return tr("not a number of cells per bomb from {low} to {high}", low=low, high=high)


SIZE = Section(
    name="Board Size",
    label=tr("Size"),
    options=[
        option("small", tr_in("board size", "Small"), tr("A quick game."), "8"),
        option("medium", tr_in("board size", "Medium"), tr("A few minutes."), "10"),
        option("large", tr_in("board size", "Large"), tr("A longer game."), "12"),
    ],
    parse=whole_number(MIN_SIDE, MAX_SIDE, _bad_size),
)
DIFFICULTY = Section(
    name="Difficulty",
    label=tr("Difficulty"),
    options=[
        option("easy", tr_in("difficulty", "Easy"), tr("Few bombs, and wide openings."), "8"),
        option(
            "moderate",
            tr_in("difficulty", "Moderate"),
            tr("More bombs, and more to work out."),
            "6",
        ),
        option("hard", tr_in("difficulty", "Hard"), tr("Crowded with bombs."), "4"),
    ],
    parse=whole_number(2, MAX_SIDE * MAX_SIDE, _bad_difficulty),
)
STANDARD = Section(
    name="Standard Board",
    label=tr("Level"),
    options=[
        option("none", _CLASSIC, tr("A square board of the size and difficulty that you pick.")),
        *(
            option(name, LEVEL_LABELS[name], _LEVEL_HELP[name], shape)
            for name, shape in STANDARD_SHAPES.items()
        ),
        Option(
            name="custom",
            value="20x20x65",
            asks=True,
            label=_CUSTOM,
            help=tr("Your own board."),
            fields=[
                Field(label=tr("Width"), low=MIN_SIDE, high=MAX_SIDE),
                Field(label=tr("Height"), low=MIN_SIDE, high=MAX_SIDE),
                Field(label=tr("Bombs"), low=1, high=MAX_SIDE * MAX_SIDE - 1),
            ],
            suggestions=["9x9x10", "20x20x65", "30x20x130", "50x50x500"],
        ),
    ],
    parse=parse_shape,
    overrides=(SIZE.name, DIFFICULTY.name),
)
LEVELS = (
    Level(
        name="classic",
        label=_CLASSIC,
        choices={STANDARD.name: "none"},
        sections=STANDARD.overrides,
    ),
    *(
        Level(
            name=name, label=LEVEL_LABELS[name], choices={STANDARD.name: name}, key=f"Ctrl+{number}"
        )
        for number, name in enumerate(STANDARD_SHAPES, 1)
    ),
    Level(name="custom", label=_CUSTOM, help=tr("Any size"), choices={STANDARD.name: "custom"}),
)


def chosen_shape(preferences: Mapping[str, Any]) -> Shape:
    if isinstance(standard := preferences[STANDARD.name], Shape):
        return standard
    size, difficulty = preferences[SIZE.name], preferences[DIFFICULTY.name]
    try:
        return checked_shape(size, size, size * size // difficulty)
    except ValueError as error:
        raise Refused(
            # Translators: {size} and {difficulty} are numbers
            tr(
                "Size {size} at difficulty {difficulty} makes no game: {cause}.",
                size=size,
                difficulty=difficulty,
                cause=error,
            )
        ) from None
