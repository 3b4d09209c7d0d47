"""The board's size, and the tile that wins."""

from gamerack.api import Option, Section

SIZES = range(4, 7)
GOALS = [2**power for power in range(3, 18)]


def _size(text: str) -> int:
    if not (text.isdecimal() and int(text) in SIZES):
        raise ValueError(f"not a size from {SIZES[0]} to {SIZES[-1]}")
    return int(text)


def _goal(text: str) -> int:
    if not (text.isdecimal() and int(text) in GOALS):
        raise ValueError(f"not a power of two from {GOALS[0]} to {GOALS[-1]}")
    return int(text)


def _options(help_text: str, **values: int) -> list[Option]:
    return [
        Option(name=name, value=str(value), label=name.title(), help=help_text.format(value))
        for name, value in values.items()
    ]


SIZE = Section(
    name="Board Size",
    label="Size",
    options=_options("{0} by {0} cells.", classic=4, big=5, huge=6),
    parse=_size,
)
GOAL = Section(
    name="Goal",
    options=_options(
        "Make a {} tile to win.",
        classic=2048,
        quick=256,
        short=512,
        easy=1024,
        long=4096,
        epic=8192,
    ),
    parse=_goal,
)
SCHEMA = (SIZE, GOAL)
